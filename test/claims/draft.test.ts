import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseYaml } from "../../lib/base/yaml.ts";
import { checkClaims } from "../../lib/workspace/draft/check.ts";
import { draftAudit } from "../../lib/workspace/draft/draft.ts";
import { newFolder } from "../support/folder.ts";
import { readLabelled } from "../support/labelled.ts";
import { serve } from "../support/site.ts";

const boardWith = (rook) => `name,rating,low,high,votes
rook-5,${rook},${rook - 5},${rook + 5},9000
saga-2,1450,1445,1455,8000
Tarn 4,1400,1395,1405,7000
`;
const BOARD = boardWith(1500);
const URL = "https://duelboard.example/text";
const DAY = "2026-03-02";
const today = () => new Date().toISOString().slice(0, 10);
const page = (day, text) =>
  `<title>Rook 5</title><meta property="article:published_time" content="${day}"><p>${text}</p>`;

/** Drafts and builds from files, and gives the claim blocks' fields and the verdicts. */
async function draft(post, head = `title: Launch\ndate: ${DAY}`) {
  const folder = newFolder({ "launch.md": `---\n${head}\n---\n\n${post}\n`, "board.csv": BOARD });
  const options = {
    workspace: folder.path,
    post: { ref: "launch.md" },
    boards: [{ ref: "board.csv", url: URL, at: DAY }],
  };
  const checked = await checkClaims(options);
  const { draft, audits, errors } = await draftAudit(options);
  expect(errors).toEqual([]);
  const text = folder.read(draft.file);
  const blocks = [...text.matchAll(/^```claim\n(.*?)\n```$/gms)].map(([, yaml]) => parseYaml(yaml, draft.file));
  return { text, blocks, built: audits[0], checked, folder };
}

test("two addresses make a report, and a second try overwrites nothing", async () => {
  const { origin } = await serve({
    "/blog/rook-5": page(today(), "Rook 5 is <b>50 Elo</b> ahead of Saga 2 on Duelboard."),
    "/duelboard": (_, response) => response.writeHead(200, { "content-type": "text/csv" }).end(BOARD),
  });
  const folder = newFolder();
  const args = ["new", `${origin}/blog/rook-5`, "--board", `${origin}/duelboard`, "--allow-private"];
  const { draft, audits } = await folder.json(...args);
  expect(draft).toMatchObject({ file: "audits/rook-5.md", claims: 1, doubts: 0 });
  expect(audits[0].claims).toMatchObject([{ verdict: "holds", quote: "found", subject: "rook-5", rival: "saga-2" }]);
  folder.write(draft.file, "Mine.\n");
  expect(await folder.refuses(...args)).toContain("audits/rook-5.md already exists");
  expect(folder.read(draft.file)).toBe("Mine.\n");
});

test("two saved copies of one board are one source with two readings", async () => {
  const post = `---\ndate: ${DAY}\n---\n\nRook 5 scores 1500 on Duelboard.\n`;
  const folder = newFolder({ "launch.md": post, "then.csv": BOARD, "later.csv": boardWith(1460) });
  const boards = [
    { ref: "later.csv", url: URL, at: "2026-04-01" },
    { ref: "then.csv", url: URL, at: DAY },
  ];
  const { draft, audits } = await draftAudit({ workspace: folder.path, post: { ref: "launch.md" }, boards });
  expect(folder.read(draft.file).split(URL)).toHaveLength(2);
  expect(audits[0].claims).toMatchObject([{ verdict: "holds", now: "fails" }]);
});

test("a model that only the next day's copy lists is still found", async () => {
  const folder = newFolder({ "then.csv": BOARD.replace(/rook.*\n/, ""), "next.csv": BOARD });
  const boards = [
    { ref: "then.csv", url: URL, at: DAY },
    { ref: "next.csv", url: URL, at: "2026-03-03" },
  ];
  const { claims } = await checkClaims({
    workspace: folder.path,
    text: "Rook 5 scores 1500 on Duelboard.",
    boards,
    date: DAY,
  });
  expect(claims).toMatchObject([{ subject: "rook-5", verdict: "holds" }]);
});

test("ratings that are not in Elo points give no win rate, and no leeway of a point", async () => {
  const post = `---\ndate: ${DAY}\n---\n\nOn Duelboard Rook 5 is #1, ahead of Saga 2, and leads Tarn 4 by 3 points.\n`;
  const board = "Model,BT score,95% CI\nrook-5,1.24,±0.06\nsaga-2,0.20,±0.06\nTarn 4,-0.9,±0.1\n";
  const folder = newFolder({ "launch.md": post, "board.csv": board });
  const boards = [{ ref: "board.csv", url: URL, at: DAY }];
  const { audits, errors } = await draftAudit({ workspace: folder.path, post: { ref: "launch.md" }, boards });
  expect(errors).toEqual([]);
  expect(audits[0].claims.map(({ verdict }) => verdict)).toEqual(["holds", "holds", "fails"]);
  expect(folder.read(audits[0].markdown)).not.toMatch(/in 100|expected score/);
});

test("a draft's fields are the board's own spellings, and the post's are kept beside them", async () => {
  const { blocks } = await draft("On Duelboard, Rook 5 overtakes Saga 2, and is #1, up from #21.");
  expect(blocks).toMatchObject([
    { kind: "order", subject: "rook-5", named: "Rook 5", rival: "saga-2", rivalNamed: "Saga 2", pool: "duelboard" },
    { kind: "rank", value: 1, subject: "rook-5" },
  ]);
  expect(blocks[0]).not.toHaveProperty("value");
});

test("a past figure is listed, not drafted", async () => {
  expect((await draft("saga-2 is #2 on Duelboard, up from #21.")).text).toContain("The rank #21 was not drafted");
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

test("every labelled sentence drafts into an audit that builds, with the verdicts that check gives", async () => {
  const batches = join(import.meta.dirname, "../fixtures/claims");
  const results = (claims) => claims.map(({ kind, value, verdict, reason }) => [kind, value, verdict, reason]);
  for (const file of readdirSync(batches)) {
    const sentences = readLabelled(join(batches, file)).map(({ text }) => text);
    const { blocks, text, built, checked } = await draft(["Rook 5 is #2 on Duelboard.", ...sentences].join("\n\n"));
    expect(blocks.length).toBeGreaterThan(20);
    expect(text).not.toContain("cannot be quoted");
    expect(results(built.claims).sort()).toEqual(results(checked.claims.slice(0, 100)).sort());
  }
});

test("files are imported under a placeholder, and those of one name stay apart", async () => {
  const folder = newFolder({ "a/README.md": "rook-5 is rated 1500.\n", "b/README.md": "rook-5 is rated 1400.\n" });
  await folder.succeeds("new", "a/README.md");
  await folder.succeeds("new", "b/README.md", "--name", "second");
  expect(folder.read("audits/second.md")).not.toContain("README");
  expect((await folder.json("run")).audits.map(({ claims }) => claims[0].quote)).toEqual(["found", "found"]);
});

test("nothing is drafted or imported where the post or a board cannot be used", async () => {
  const { origin } = await serve({ "/post": "<p>rook-5 is rated 1500.</p>" });
  const folder = newFolder({ "post.md": "rook-5 is rated 1500.\n" });
  expect(await folder.refuses("new", "post.md", "--board", "post.md")).toContain("post.md");
  expect(existsSync(join(folder.path, "snapshots"))).toBe(false);
  expect(await folder.refuses("new", `${origin}/post`, "--board", `${origin}/gone`, "--allow-private")).toContain(
    "404",
  );
  expect(await folder.refuses("new", `${origin}/post`)).toContain("--allow-private");
  expect((await folder.run("new", "post.md", "--name", "../out")).code).toBe(2);
  expect((await folder.run("new", "post.md", "--board-at", DAY)).code).toBe(2);
  expect(existsSync(join(folder.path, "audits"))).toBe(false);
});

test("nothing fails on a board file with no date", async () => {
  const folder = newFolder({
    "launch.md": `---\ndate: ${today()}\n---\n\nrook-5 is rated 1600 on Duelboard.\n`,
    "board.csv": BOARD,
  });
  const { audits } = await folder.json("new", "launch.md", "--board", "board.csv", "--board-url", URL);
  expect(audits[0].claims).toMatchObject([{ verdict: "unknown", reason: expect.stringContaining("has no date") }]);
});

test("ADDRESS@DATE dates an undated post, and the draft's table", async () => {
  const folder = newFolder({
    "launch.md": "rook-5 is rated 1500 on Duelboard.\n",
    "then.csv": BOARD,
    "now.csv": boardWith(1777),
  });
  await folder.succeeds("import", "then.csv", "--url", URL, "--at", DAY);
  await folder.succeeds("import", "now.csv", "--url", URL, "--at", "2026-05-01");
  const [audit] = (await folder.json("new", "launch.md", "--board", `${URL}@${DAY}`)).audits;
  expect(audit.claims).toMatchObject([{ verdict: "holds", now: "fails" }]);
  expect(folder.read(audit.markdown)).toMatch(/^\|.*rook-5 *\| \[?1500/m);
});

test("check prints verdicts, writes nothing, and says so when there is no claim", async () => {
  const folder = newFolder({ "board.csv": BOARD });
  const check = (text) => folder.succeeds("check", text, "--board", "board.csv", "--board-url", URL);
  expect(await check("Tarn 4 is #1 on Duelboard.")).toMatch(/^"Tarn 4 is #1 on Duelboard."\n {2}Fails .*3rd place/);
  expect(await check("Tarn 4 is a fine model.")).toContain("No rating claim was found");
  expect(readdirSync(folder.path)).toEqual(["board.csv"]);
  expect(await folder.refuses("check", "missing.md")).toContain("missing.md");
});

test("an alias is recorded once, and then drafts use it", async () => {
  const folder = newFolder({ "board.csv": BOARD });
  await folder.succeeds("import", "board.csv", "--url", URL, "--at", DAY);
  const check = async () =>
    (await folder.json("check", "Night Owl is #1 on Duelboard.", "--board", `${URL}@${DAY}`)).claims;
  expect(await check()).toMatchObject([{ verdict: "unknown" }]);
  expect(await folder.refuses("alias", URL, "night owl", "Rook 5")).toContain('Did you mean "rook-5"?');
  await folder.succeeds("alias", URL, "night owl", "rook-5");
  expect(await check()).toMatchObject([{ verdict: "holds", subject: "rook-5" }]);
  folder.write("sources/aliases.yaml", "night owl: rook-5\n");
  expect(await folder.refuses("check", "It is #1.")).toContain("sources/aliases.yaml");
});
