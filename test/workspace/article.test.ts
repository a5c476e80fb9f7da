import { expect, test } from "vitest";
import { asAnotherBuild, withSite } from "../publish/site.ts";
import { newFolder } from "../support/folder.ts";

const POST = "https://vendor.example/post";
const BOARD = "https://duelboard.example/text";
const FIELD = { "ash-2": 1300, "birch-1": 1236, "cedar-1": 1200, "elm-1": 1150 };

async function storeBoard(folder, day, ratings) {
  const rows = Object.entries(ratings).map(([name, rating]) => ({ name, rating, ci95: 6, votes: 9000 }));
  await folder.succeeds("import", folder.write("board.json", JSON.stringify(rows)), "--url", BOARD, "--at", day);
}

/** The report's words, without its links. */
function wordsOf(folder, { audits: [audit] }) {
  expect(audit.untraced).toEqual([]);
  return folder.read(audit.markdown).replace(/\[([^[\]]*)\]\([^)]*\)/g, "$1");
}

async function draft(text, title = "Launch") {
  const folder = newFolder({ "post.md": `---\ntitle: "${title}"\ndate: 2026-03-10\n---\n\n${text}\n` });
  await folder.succeeds("import", "post.md", "--url", POST, "--at", "2026-03-10");
  await storeBoard(folder, "2026-03-10", FIELD);
  const drafted = await folder.json("new", `${POST}@2026-03-10`, "--board", `${BOARD}@2026-03-10`);
  return { folder, words: wordsOf(folder, drafted) };
}

test("a draft is an article, and stays true as its board changes", async () => {
  const { folder, words } = await draft("On Duelboard, Ash 2 is 64 Elo ahead of Birch 1.");
  const [headline, opening] = words.split("\n\n");
  expect(headline).toBe("# Ash 2’s lead of 64 points over Birch 1 holds.");
  expect(opening).toMatch(/^On 10 March 2026 a post said that Ash 2 was 64 points ahead of Birch 1\..* agreed\..* 59 /);
  for (const heading of [
    "Ash 2: 64 points ahead of Birch 1",
    "How the leaderboard has moved",
    "What the evidence cannot tell",
  ]) {
    expect(words).toContain(`\n## ${heading}\n`);
  }
  expect(words).toContain("nothing shows how it has moved since");

  await storeBoard(folder, "2026-04-10", { ...FIELD, "ash-2": 1256 });
  const later = wordsOf(folder, await folder.json("build"));
  expect(later).toContain("from 64 points ahead on 10 March 2026 to 20 points ahead on 10 April 2026");
  expect(later).not.toMatch(/^The leaderboard .* is the latest copy/m);
  expect(later).toMatch(
    /^# .* held at the time\. It no longer stands\.\n\n.*\n\nThings have changed since\. .* by 20 points/,
  );

  const { "ash-2": _, ...rest } = FIELD;
  await storeBoard(folder, "2026-05-10", rest);
  expect(wordsOf(folder, await folder.json("build"))).toContain("The leaderboard of 10 May 2026 does not list ash-2");
});

test("the headline is the claim that fails, wherever it stands", async () => {
  const { words } = await draft("Ash 2 is #1 on Duelboard. On Duelboard, Cedar 1 is rated 1290.");
  expect(words).toMatch(/^# Cedar 1’s claimed rating of 1290 does not hold\.\n\n.* gave it a rating of 1200\./);
  expect(words).toMatch(/\n\n2 claims checked: 1 holds and 1 fails\.\n[\s\S]*--- \|\n\| Cedar 1: /);
});

test("a post's title is never worked out", async () => {
  const { words } = await draft("Nothing to see.", "`= 6 * 7`");
  expect(words).toMatch(/^# The rating claims in “= 6 \\?\* 7”/);
});

test("a figure that is only a little off is not the headline", async () => {
  const { words } = await draft("On Duelboard, Ash 2 is 60 Elo ahead of Birch 1. Elm 1 is #4 on Duelboard.");
  expect(words).toMatch(/^# Elm 1’s 4th place holds\./);
});

test("a row that is listed only later is judged there, and the table says why not on the day", async () => {
  const { folder } = await draft("Yew 3 is #1 on Duelboard.");
  await storeBoard(folder, "2026-04-10", { ...FIELD, "Yew 3": 1260 });
  const words = wordsOf(folder, await folder.json("build"));
  expect(words).toContain("| **? Cannot be checked** | Name not found | **✗ Not true now** 2nd |");
});

test("a leaderboard goes by its page's title", async () => {
  const rows = Object.entries(FIELD).map(([name, rating]) => `<tr><td>${name}<td>${rating}`);
  const folder = newFolder({
    "post.md": "Ash 2 is rated 1300 on Picture Arena.",
    "board.html": `<title>Leaderboard | Picture Arena</title><table><tr><th>Model<th>Elo${rows.join("")}</table>`,
  });
  await folder.succeeds("import", "board.html", "--url", BOARD, "--at", "2026-03-10");
  const drafted = await folder.json("new", "post.md", "--date", "2026-03-10", "--board", `${BOARD}@2026-03-10`);
  expect(wordsOf(folder, drafted)).toMatch(/The Picture Arena leaderboard agreed[\s\S]*## The top of Picture Arena/);
});

test("a draft that another build worded otherwise verifies, unless it miscounts", async () => {
  const folder = withSite((await draft("Ash 2 is #1 on Duelboard. On Duelboard, Cedar 1 is rated 1290.")).folder);
  await storeBoard(folder, "2026-04-10", { ...FIELD, "ash-2": 1100 });
  await folder.publish();
  const reword = (from, to) => folder.forge(folder.holding(from), (text) => text.replaceAll(from, to), asAnotherBuild);
  reword("At that gap, Cedar 1 would win", "That predicts winning");
  expect(await folder.differences()).toBe("");
  reword("Now 2 fail", "Now 1 fails");
  expect(await folder.differences()).toContain("Now 1 fails");
});

test("a row that only the next day's copy lists is found, however the post spells it", async () => {
  const folder = newFolder({ "post.md": "Yew 3 is #1 on Duelboard." });
  await storeBoard(folder, "2026-03-10", FIELD);
  await storeBoard(folder, "2026-03-11", { ...FIELD, "yew-3": 1350 });
  const { claims } = await folder.json("check", "post.md", "--date", "2026-03-10", "--board", `${BOARD}@2026-03-10`);
  expect(claims).toMatchObject([{ subject: "yew-3", verdict: "holds" }]);
});
