import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseYaml } from "../../lib/base/yaml.ts";
import { draftAudit } from "../../lib/workspace/draft/draft.ts";
import { boardCalled, partOf } from "../../lib/workspace/draft/pools.ts";
import { newFolder } from "../support/folder.ts";
import { readLabelled } from "../support/labelled.ts";
import { serve } from "../support/site.ts";

const BOARD = `name,rating,low,high,votes
rook-5,1500,1495,1505,9000
saga-2,1450,1445,1455,8000
Tarn 4,1400,1395,1405,7000
`;
const DAY = "2026-03-02";

/** Drafts and builds from files, and gives the claim blocks' fields and the verdicts. */
async function draft(post, head = `title: Launch\ndate: ${DAY}`) {
  const folder = newFolder({ "launch.md": `---\n${head}\n---\n\n${post}\n`, "board.csv": BOARD });
  const {
    draft: { file },
    audits,
    errors,
  } = await draftAudit({
    workspace: folder.path,
    post: { ref: join(folder.path, "launch.md") },
    boards: [{ ref: join(folder.path, "board.csv"), url: "https://duelboard.example/text", at: DAY }],
  });
  expect(errors).toEqual([]);
  const text = folder.read(file);
  const blocks = [...text.matchAll(/^```claim\n(.*?)\n```$/gms)].map(([, yaml]) => parseYaml(yaml, file));
  return { text, blocks, built: audits[0], verdicts: audits[0].claims.map(({ verdict }) => verdict), folder };
}

test("two addresses make a report, and a second try overwrites nothing", async () => {
  const today = new Date().toISOString().slice(0, 10);
  const { origin } = await serve({
    "/blog/rook-5": `<title>Rook 5</title><meta property="article:published_time" content="${today}">
      <p>Rook-5 is <b>50 Elo</b> ahead of saga-2 on Duelboard.</p>`,
    "/duelboard": (_, response) => response.writeHead(200, { "content-type": "text/csv" }).end(BOARD),
  });
  const folder = newFolder();
  const args = ["new", `${origin}/blog/rook-5`, "--board", `${origin}/duelboard`, "--allow-private"];
  const { draft, audits } = await folder.json(...args);
  expect(draft).toMatchObject({ file: "audits/rook-5.md", claims: 1, doubts: 0 });
  expect(audits[0].claims).toMatchObject([{ verdict: "holds", quote: "found" }]);
  folder.write(draft.file, "Mine.\n");
  expect(await folder.refuses(...args)).toContain("audits/rook-5.md already exists");
  expect(folder.read(draft.file)).toBe("Mine.\n");
});

test("a row is filled in on an exact or case-only match, and otherwise only suggested", async () => {
  const { blocks, text, verdicts } = await draft(
    "ROOK-5 is rated 1500 on Duelboard. Saga 2 is rated 1450 on Duelboard.",
  );
  expect(blocks.map(({ subject }) => subject)).toEqual(["rook-5", "Saga 2"]);
  expect(text).toContain('# TODO No row has this name. Is it "saga-2"?');
  expect(verdicts).toEqual(["holds", "unknown"]);
});

test.each([
  ["no board is named", "rook-5 is rated 1700."],
  ["another board is named", "rook-5 is rated 1700 on Easel."],
  ["another category is named", "rook-5 is rated 1700 on Duelboard Vision."],
  ["the evaluation is internal", "In our internal rerun of the prompts, rook-5 is rated 1700 on Duelboard."],
  ["it has a scope", "Tarn 4 is #1 among open models on Duelboard."],
  ["it is about a variant", "An experimental build of Tarn 4 is rated 1700 on Duelboard."],
  ["the subject is a guess", "Tarn 4 is out today. It is rated 1700 on Duelboard."],
  ["the count may be one row's", "Our newest entry has 7,000 votes on Duelboard."],
  ["the count may be a week's", "rook-5 has 2,000 new votes on Duelboard."],
  ["the count may be the board's", "rook-5 is on Duelboard, with 24,000 votes in all."],
  ["brackets narrow it", "On Duelboard, Tarn 4 is #1 (open weights)."],
  ["a condition narrows it", "Excluding proprietary systems, Tarn 4 ranks first on Duelboard."],
  ["a heading narrows it", "## Coding\n\nTarn 4 is rated 1700 on Duelboard."],
  ["the line above a list narrows it", "Results for open models:\n\n- Tarn 4 is #1 on Duelboard."],
  ["the sentence before narrows it", "Now for vision. Tarn 4 is #1 on Duelboard."],
  ["it ranks by something else", "Tarn 4 ranks first on Duelboard by votes."],
  ["it is told in the past tense", "Tarn 4 debuted at #1 on Duelboard."],
  ["it has a date of its own", "As of 2025-11-18, Tarn 4 is rated 1700 on Duelboard."],
  ["it is denied", "It is false that Tarn 4 is #1 on Duelboard."],
  ["it is about a relative", "The successor to Tarn 4 scores 1700 on Duelboard."],
  ["a gap has no direction", "The gap between saga-2 and rook-5 on Duelboard is 50 points."],
  ["a rise is no lead", "saga-2 is up 14 points on Duelboard, ahead of Tarn 4."],
])("no verdict is reached when %s", async (_, post) => {
  expect((await draft(post)).verdicts).toEqual(["unknown"]);
});

test.each([
  ["Today we are releasing rook-5, which ranks #1 on Duelboard with a score of 1500.", ["holds", "holds"]],
  ["We're thrilled to share that Northlight's Tarn 4 has taken the top spot on Duelboard!", ["fails"]],
  ["rook-5 leads saga-2 by 20 points or more on Duelboard.", ["holds"]],
  ["rook-5 is 40 to 90 points ahead of saga-2 on Duelboard.", ["unknown"]],
  ["rook-5 has 9,000 votes on Duelboard.", ["holds"]],
])("%s is judged %j", async (post, verdicts) => {
  expect((await draft(post)).verdicts).toEqual(verdicts);
});

test("a note names the words that kept a claim from its board", async () => {
  const { text } = await draft("Excluding proprietary systems, Tarn 4 ranks first on Duelboard.");
  expect(text).toContain('# TODO The text also says "Excluding proprietary systems".');
});

test("of a page's several boards, a side board is the pool only where the sentence names it", async () => {
  const table = (name, first, second) => `<h2>${name}</h2><table><tr><th>Model<th>Elo
    <tr><td>${first}<td>1500<tr><td>${second}<td>1450<tr><td>Tarn 4<td>1400</table>`;
  const folder = newFolder({
    "post.md": "rook-5 is #1 on Duelboard. saga-2 is #1 in poetry on Duelboard.\n",
    "page.html": `<title>Duelboard</title>${table("Text", "rook-5", "saga-2")}${table("Poetry", "saga-2", "rook-5")}`,
  });
  const pools = async (name, ...boards) => {
    const picks = boards.flatMap((board) => ["--board", "page.html", "--board-name", board, "--board-at", DAY]);
    const { draft } = await folder.json("new", "post.md", "--name", name, ...picks);
    return folder.read(draft.file).match(/(?<=^pool: ).*/gm);
  };
  expect(await pools("one", "poetry")).toEqual(["unstated", "poetry"]);
  expect(await pools("both", "text", "poetry")).toEqual(["text", "poetry"]);
});

test("a past figure is listed, not drafted", async () => {
  const { blocks, text } = await draft("saga-2 is #2 on Duelboard, up from #21.");
  expect(blocks.map(({ value }) => value)).toEqual([2]);
  expect(text).toContain("The rank #21 was not drafted");
});

test("a post with no date or no claims still builds, with a note", async () => {
  expect((await draft("rook-5 is rated 1500 on Duelboard.", "title: Launch")).text).toContain("states no date");
  expect((await draft("Hello.")).text).toContain("No rating claim was found");
});

test("a post's text stays text", async () => {
  const hostile = String.raw`\`\`\` \`= 7 * 191\` --> \<script> "x": y # z \\ ${"\u0085 \ufffd"}`;
  const { blocks, built, folder } = await draft(
    `saga-2 is #2 on Duelboard ${hostile}, up from #21 ${hostile}.`,
    `title: '\`= 7 * 191\` <script>'\ndate: ${DAY}`,
  );
  expect(blocks).toHaveLength(1);
  expect(built.claims[0].quote).toBe("found");
  expect(folder.read(built.markdown)).not.toMatch(/1,?337|not drafted/);
  expect(folder.read(built.html)).not.toMatch(/191.*<script>/);
});

test("every labelled sentence drafts into an audit that builds", async () => {
  const batches = join(import.meta.dirname, "../fixtures/claims");
  for (const file of readdirSync(batches)) {
    const sentences = readLabelled(join(batches, file)).map(({ text }) => text);
    const { blocks, text } = await draft(sentences.join("\n\n"));
    expect(blocks.length).toBeGreaterThan(30);
    expect(text).not.toContain("cannot be quoted");
  }
}, 60_000);

test("files are imported under a placeholder, and those of one name stay apart", async () => {
  const folder = newFolder({ "a/README.md": "rook-5 is rated 1500.\n", "b/README.md": "rook-5 is rated 1400.\n" });
  const [first] = (await folder.json("new", "a/README.md")).audits;
  await folder.succeeds("new", "b/README.md", "--name", "second");
  expect(folder.read(first.markdown)).toContain("imported");
  expect(folder.read(first.markdown)).not.toContain("fetched");
  expect((await folder.json("run")).audits.map(({ claims }) => claims[0].quote)).toEqual(["found", "found"]);
});

test("nothing is drafted from a post or a board that cannot be used", async () => {
  const { origin } = await serve({ "/post": "<p>rook-5 is rated 1500.</p>" });
  const folder = newFolder({ "post.md": "rook-5 is rated 1500.\n" });
  expect(await folder.refuses("new", `${origin}/post`, "--board", `${origin}/gone`, "--allow-private")).toContain(
    "404",
  );
  expect(await folder.refuses("new", `${origin}/post`)).toContain("--allow-private");
  expect(await folder.refuses("new", "post.md", "--board", "post.md")).toContain("post.md");
  expect((await folder.run("new", "post.md", "--name", "../out")).code).toBe(2);
  expect((await folder.run("new", "post.md", "--board-at", DAY)).code).toBe(2);
  expect(existsSync(join(folder.path, "audits"))).toBe(false);
});

test.each([
  ["LMArena", ["text"], "text"],
  ["Chatbot Arena", ["text", "text-to-image"], null],
  ["Text Arena", ["text", "text-to-image"], "text"],
  ["Text Arena", ["text-to-image"], null],
  ["Image Arena", ["image-edit", "text-to-image"], "text-to-image"],
  ["Code Arena", ["text"], null],
  ["LMArena", ["vision"], null],
  ["Vision Arena", ["text", "vision"], "vision"],
  ["Artificial Analysis Image Arena", ["text-to-image"], null],
])("%s, of Arena's boards %j, is %s", (name, paths, expected) => {
  const boards = paths.map((path) => ({
    source: path,
    board: { name: path },
    label: `https://arena.ai/leaderboard/${path}`,
    part: partOf(`https://arena.ai/leaderboard/${path}`, path, false),
  }));
  expect(boardCalled(name, boards)?.source ?? null).toBe(expected);
});

test("a board file with no date decides nothing, and no archive is suggested for a file with no address", async () => {
  const today = new Date().toISOString().slice(0, 10);
  const folder = newFolder({
    "launch.md": `---\ndate: ${today}\n---\n\nrook-5 is rated 1600 on Duelboard.\n`,
    "board.csv": BOARD,
  });
  const { draft, audits } = await folder.json(
    "new",
    "launch.md",
    "--board",
    "board.csv",
    "--board-url",
    "https://duelboard.example/",
  );
  expect(audits[0].claims).toMatchObject([{ verdict: "unknown", now: "unknown" }]);
  expect(folder.read(draft.file)).toContain("--board-at");
  const bare = (await folder.json("new", "launch.md", "--board", "board.csv", "--board-at", DAY, "--name", "bare"))
    .draft.file;
  folder.write(bare, folder.read(bare).replace("pool: unstated", "pool: leaderboard"));
  expect((await folder.json("build", "bare")).audits[0].claims).toMatchObject([{ verdict: "unknown", recovery: null }]);
});
