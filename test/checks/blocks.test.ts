import { expect, test } from "vitest";
import { newFolder } from "../support/folder.ts";

const POST = "Ash is ahead of Birch. Birch is #1 in coding. Our engine gains 47.03 Elo.";
const rows = (...names) => names.map((name, index) => ({ name, rating: 1300 - 40 * index, ci95: 6, votes: 9000 }));

async function withClaims(...claims) {
  const blocks = claims.map(
    (fields, index) => `\`\`\`claim\nid: c${index}\nsource: post\ndate: 2026-03-10\n${fields}\n\`\`\`\n`,
  );
  const sources = "  post: https://vendor.example/post\n  trees: https://boards.example/trees";
  const folder = newFolder({
    "post.md": POST,
    "board.json": JSON.stringify({ overall: rows("Ash", "Birch", "Elm"), coding: rows("Birch", "Ash", "Elm") }),
    "audits/trees.md": `---\ntitle: Trees\nsources:\n${sources}\n---\n\n${blocks.join("\n")}`,
  });
  await folder.succeeds("import", "post.md", "--url", "https://vendor.example/post", "--at", "2026-03-10");
  await folder.succeeds("import", "board.json", "--url", "https://boards.example/trees", "--at", "2026-03-10");
  return folder;
}

const ORDER = "quote: Ash is ahead of Birch\nkind: order\nsubject: Ash\nrival: Birch";
const FIRST = 'quote: "Birch is #1 in coding"\nkind: rank\nvalue: 1\nsubject: Birch\npool: trees';
const ENGINE = "quote: gains 47.03 Elo\nkind: gap\nvalue: 47.03\npool: internal";

test("an audit's fields reach the checks", async () => {
  const folder = await withClaims(
    `${ORDER}\npool: trees`,
    `${ORDER}\npool: elsewhere\ndoubt: the post is about chess.`,
    `${FIRST}\ncategory: coding`,
    `${FIRST}\ncategory: math`,
    FIRST,
    `${ENGINE}\nwins: 20,247\ndraws: 27579\nlosses: 12174`,
  );
  expect((await folder.json("build")).audits[0].claims).toMatchObject([
    { verdict: "holds", value: null, subject: "Ash", rival: "Birch" },
    { verdict: "unknown", reason: "The post is about chess." },
    { verdict: "holds" },
    { verdict: "unknown", reason: expect.stringContaining("“math” category") },
    { verdict: "fails" },
    { verdict: "holds" },
  ]);
  await folder.succeeds("verify");
});

test("fields that do not go together are refused, each in its place", async () => {
  const folder = await withClaims(
    `${ORDER}\npool: trees\nvalue: 40`,
    FIRST.replace("value: 1\n", ""),
    `${ENGINE}\nwins: 3`,
  );
  const errors = await folder.refuses("build");
  for (const words of ['takes no "value"', '"value" is missing', 'both "wins" and "losses"'])
    expect(errors).toContain(words);
});
