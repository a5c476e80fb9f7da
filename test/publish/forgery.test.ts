import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { unsupported } from "../../lib/publish/statements.ts";
import { newFolder } from "../support/folder.ts";
import { block, GAIN, LAUNCH_BOARD, LEAD, lumenFolder, post } from "../support/lumen.ts";
import { asAnotherBuild, withSite } from "./site.ts";

const BODY = `${LEAD}${GAIN}A score of \`= round(score(ahead), 3)\`.\n\n${block("calc", 'ahead = row(images, "Lumen 3").rating - row(images, "Lumen 2").rating')}`;
const LATEST = "site/lumen/2026-04-01";
const OLD = "site/ash/2027-01-02T175405Z";

/** Two editions, between which a verdict, a quote and a figure changed. */
async function published(options = {}) {
  const lumen = withSite(lumenFolder(BODY));
  await lumen.publish(options);
  lumen.store("images", "2026-04-01", LAUNCH_BOARD.replace("1142", "1170"));
  lumen.store("launch", "2026-04-01", post(73));
  await lumen.publish(options);
  return lumen;
}

function firstRelease() {
  const folder = newFolder();
  cpSync(join(import.meta.dirname, "../fixtures/workspace-v1"), folder.path, { recursive: true });
  return withSite(folder);
}

/** The verdicts and figures in a page's text, outside its tags, styles, scripts, link targets, dates and hashes. */
function visibleTokens(text) {
  const hidden =
    /<(style|script)[\s\S]*?<\/\1>|<[^>]*>|\]\([^)]*\)|\d+ \p{Lu}\p{L}+ \d{4}|\d{4}-\d\d-\d\d[\w:]*|[0-9a-f-]{16,}|[Ww]orking \d+/gu;
  return [
    ...text
      .replace(hidden, (found) => " ".repeat(found.length))
      .matchAll(/(?<![\w.-])(?<!Lumen |Brightwater )\d+(?![\w%-])|\b(holds|fails)\b/gi),
  ];
}

test.each([
  ["this build's", undefined],
  ["another build's", asAnotherBuild],
])("any changed verdict or figure fails, with hashes renewed and the site passed off as %s", async (_, claim) => {
  const lumen = await published();
  cpSync(join(lumen.path, "site"), join(lumen.path, "honest"), { recursive: true });
  const pages = [
    `${LATEST}/report.md`,
    `${LATEST}/index.html`,
    `${LATEST}/chart-1.svg`,
    "site/lumen/index.html",
    "site/index.html",
    "site/feed.xml",
  ];
  const places = pages.map((page) =>
    fc.constantFrom(...visibleTokens(lumen.read(page)).map((token) => ({ page, at: token.index, was: token[0] }))),
  );
  const forgeries = fc.asyncProperty(
    fc.oneof(...places),
    fc.integer({ min: 3, max: 9 }),
    async ({ page, at, was }, by) => {
      cpSync(join(lumen.path, "honest"), join(lumen.path, "site"), { recursive: true });
      const is = { holds: "fails", fails: "holds", Holds: "Fails", Fails: "Holds" }[was] ?? String(Number(was) + by);
      lumen.forge([page], (text) => text.slice(0, at) + is + text.slice(at + was.length), claim);
      expect(await lumen.differences(), lumen.read(page).slice(Math.max(0, at - 80), at + 40)).not.toBe("");
    },
  );
  await fc.assert(forgeries, { seed: 13, numRuns: Number(process.env.RUNS ?? 30), endOnFailure: true });
});

test("an honest site of another build verifies, in other words and another style, and says what is not checked", async () => {
  const lumen = await published({ baseUrl: "https://me.example/a/" });
  const pages = lumen.files().filter((file) => /\.(html|md)$/.test(file));
  lumen.forge(
    pages,
    (text) => text.replaceAll("leaderboard", "league table").replace("<style>", "<style>p{}"),
    asAnotherBuild,
  );
  expect(await lumen.succeeds("verify", "site")).toMatch(/Not checked: the wording.*2 editions.*0\.0\.9/);
  expect((await lumen.publish()).added).toEqual([]);
  expect(await lumen.differences()).toBe("");
});

describe.each([
  ["this build's", undefined],
  ["another build's", asAnotherBuild],
])("in a site passed off as %s", (_, claim) => {
  test.each([
    ["the tally, wherever it stands", /./, /1 holds/g, "1 fails", /evidence\.json|report\.md|index\.html/],
    ["HTML on the navigation line", /01\/index\.html/, "</nav>", "</nav><h1>Retracted</h1>", /01\/index\.html/],
    [
      "a second navigation line",
      /01\/index\.html/,
      "</main>",
      "</main>\n<!--navigation--><p>Retracted</p>",
      /01\/index\.html/,
    ],
    ["a script in the head", /01\/index\.html/, "<!--head-->", "<!--head--><script>1</script>", /01\/index\.html/],
    ["the data for search engines", /01\/index\.html/, '"ratingValue":3', '"ratingValue":1', /01\/index\.html/],
    ["a board's figures", /\.csv$/, "1170", "1270", /\.csv/],
    [
      "the label that the index takes",
      /01\/evidence\.json|site\/index/,
      /"nowLabel": "[^"]*"/,
      '"nowLabel": "Holds"',
      /evidence\.json/,
    ],
    [
      "what a figure was before",
      /01\/(evidence|report|index)|lumen\/index/,
      /(?<=\| |>|"shown": ")0\.591\b/g,
      "0.291",
      /not the one on the site/,
    ],
  ])("verify catches %s", async (_, which, from, to, cause) => {
    const lumen = await published();
    lumen.forge(
      lumen.files().filter((file) => which.test(file)),
      (text) => text.replace(from, to),
      claim,
    );
    expect(await lumen.differences()).toMatch(cause);
  });
});

test("an edition that the manifest does not list fails, whether or not its files are listed", async () => {
  const lumen = await published();
  lumen.write("site/CNAME", "me.example");
  expect(await lumen.differences()).toBe("");
  cpSync(join(lumen.path, LATEST), join(lumen.path, "site/lumen/2026-05-01"), { recursive: true });
  expect(await lumen.differences()).toContain("lumen/2026-05-01/report.md is not listed");
  rmSync(join(lumen.path, "site/lumen/2026-05-01"), { recursive: true });
  const manifest = JSON.parse(lumen.read("site/site.json"));
  manifest.files["lumen/extra.html"] = manifest.files[".nojekyll"];
  lumen.write("site/lumen/extra.html", "");
  lumen.write("site/site.json", JSON.stringify(manifest));
  expect(await lumen.differences()).toBe("lumen/extra.html belongs to no edition.");
});

test("a workspace's page has nothing in its slots", async () => {
  const lumen = lumenFolder(BODY);
  const { html, page } = await lumen.build();
  lumen.write(html, page.replace("<!--navigation-->", "<!--navigation--><p>Retracted</p>"));
  expect(await lumen.refuses("verify")).toContain("index.html");
});

describe("in format 1, with its Markdown and its pages forged alike, verify catches", () => {
  test.each([
    ["a verdict, changed to the one that it has now", "✓ Holds", "✗ Fails"],
    ["the verdict now", "no longer true", "still holds"],
    ["a check's outcome", "which rules out", "which matches"],
    ["the tally", "1 holds", "1 fails"],
    ["a gap, changed to the one that it has now", "by 50 points", "by 70 points"],
    ["an interval", "40 to 60", "50 to 60"],
    ["the figure claimed", "lead of 50", "lead of 70"],
    ["a rating, changed to an earlier one", "rating 1170", "rating 1150"],
    ["a margin", "1150 ± 6", "1150 ± 8"],
    ["a rank", "800 votes, rank 2", "800 votes, rank 1"],
    ["a count of votes", "900 votes", "950 votes"],
    ["an expected score", "57.1%", "67.1%"],
    ["a sum", "1100 = 50", "1100 = 70"],
    ["a quote", "Ash is 70 Elo", "Ash is 90 Elo"],
    ["a claim's title", "a gap of 50", "a gap of 60"],
    ["a change in the table", "+20", "+25"],
  ])("%s", async (what, from, to) => {
    const old = firstRelease();
    const isRecord = /title|tally/.test(what);
    old.forge(
      old.files().filter((file) => /\.(md|html|svg|xml)$/.test(file) || (isRecord && /\.json$/.test(file))),
      (text) => text.replaceAll(from, to),
    );
    expect(await old.differences()).not.toBe("");
  });

  test.each([
    ["site/ash/index.html", "✓ Holds", "✗ Fails"],
    ["site/index.html", "1 holds", "1 fails"],
    ["site/feed.xml", "1 holds", "1 fails"],
    ["site/ash/editions.html", "1 holds", "1 fails"],
    [`${OLD}/index.html`, "All audits", "Retracted"],
    [`${OLD}/index.html`, "</nav>", "</nav><b>Retracted</b>"],
    [`${OLD}/report.md`, "about 189", "about 400"],
  ])("a change to %s alone (%s)", async (path, from, to) => {
    const old = firstRelease();
    old.forge([path], (text) => text.replace(from, to));
    expect(await old.differences()).toContain(path.slice("site/".length));
  });

  test("a recorded verdict that today's rules do not give, and says so", async () => {
    const old = firstRelease();
    old.forge([`${OLD}/evidence.json`], (text) => text.replace('"now": "fails"', '"now": "holds"'));
    expect(await old.differences()).toContain("by today's rules, the claim lead is recorded as holds, now holds");
  });
});

// Release 0.1.0's report on FLUX had as many steps of this shape as today's has, all in other sums.
test("a step of another build's sum is held to today's of the same shape only if they share a figure", () => {
  const facts = { claims: [], given: "", names: [], about: () => [{ kind: "number", values: [100, 0.628, 1.96] }] };
  const faultIn = (line) => unsupported([line], ["= 1.96 × 0.5"], facts);
  expect(faultIn("= 100 × 0.628")).toBeNull();
  expect(faultIn("= 1.96 × 0.628")).toContain('the evidence gives "= 1.96 × 0.5"');
  expect(faultIn("= 100 × 0.728")).toContain("does not follow");
});

test("an edition cannot be listed under another date", async () => {
  const lumen = await published();
  lumen.forge(["site/site.json"], (text) => text.replace('"edition": "2026-04-01"', '"edition": "2026-05-01"'));
  expect(await lumen.differences()).toContain("does not describe that edition");
});

test("another build's wording is still held to its hashes", async () => {
  const old = firstRelease();
  const path = "reports/ash/2027-01-02T175402Z/report.md";
  old.write(path, old.read(path).replace("more than chance", "beyond all doubt"));
  expect(await old.refuses("verify")).toContain(`${path}: it is not as it was built.`);
});
