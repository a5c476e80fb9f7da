import { expect, test } from "vitest";
import { withoutSecrets } from "../../lib/snapshots/address.ts";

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
  ["https://local.invalid/0a1b2c3d/notes%20(draft).md", "https://local.invalid/0a1b2c3d/file"],
  ["https://a.example/key?sort_key=elo&author=me&design=2&keyword=x", null],
])("%s", (text, shown) => {
  expect(withoutSecrets(text)).toBe(shown ?? text);
});
