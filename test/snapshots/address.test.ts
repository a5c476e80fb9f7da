import { expect, test } from "vitest";
import { withoutSecrets } from "../../lib/snapshots/address.ts";
import { movedTo } from "../../lib/snapshots/reading.ts";
import { newReader, redirect } from "../capture/reader.ts";
import { serve } from "../support/site.ts";

const SECRETS = `key token secret sig X-Amz-Signature X-Amz-Credential subscription-key Key-Pair-Id rlkey accessToken
  auth %6Bey user[token] jsessionid`.split(/\s+/);

test.each(SECRETS)("the value of %s is hidden", (name) => {
  const shown = withoutSecrets(`https://a.example/b?page=2&${name}=Zm9v%2B/1==&style=off`);
  expect(shown).toBe(`https://a.example/b?page=2&${name}=hidden&style=off`);
  expect(withoutSecrets(shown)).toBe(shown);
});

test.each([
  ["Read https://a.example/b?key=abc. Then stop.", "Read https://a.example/b?key=hidden. Then stop."],
  ["https://a.example/?to=b.example%3Ftoken%3Dabc%26x%3D1", "https://a.example/?to=b.example%3Ftoken%3Dhidden%26x%3D1"],
  ["https://local.invalid/0a1b2c3d/notes%20(draft).md", "https://local.invalid/0a1b2c3d/file.md"],
  ["(https://local.invalid/0a1b2c3d/my.notes.csv.gz).", "(https://local.invalid/0a1b2c3d/file.csv.gz)."],
  ["https://a.example/key?sort_key=elo&author=me&design=2&keyword=x", null],
])("%s", (text, shown) => {
  expect(withoutSecrets(text)).toBe(shown ?? text);
});

test.each([
  ["/text", "/vision", "/vision"],
  ["/text/overall", "/vision/overall", "/vision/overall"],
  ["/text", "/", "/"],
  ["/text", "/tv/text", "/tv/text"],
  ["/text", "/text/?type=vision", "/text/?type=vision"],
  ["/text", "/text/?category=coding&visit=91f2", "/text/?category=coding"],
  ["/text?category=coding", "/text/", "/text/"],
  ["/text?utm_source=feed", "/en-us/Text/index.html", null],
  ["/main/text.csv", "/cache/4be1/text.csv", null],
  ["/text.csv", `/store/${"4be1".repeat(16)}`, null],
  ["/latest.csv", "/2026-03-01.csv", null],
])("a redirect from %s to %s is a move to %s", async (from, to, moved) => {
  const { origin } = await serve({ [from]: redirect(to), [to]: "rows" });
  const { reading } = await newReader().read(origin + from);
  expect(movedTo(reading)).toBe(moved && origin + moved);
});
