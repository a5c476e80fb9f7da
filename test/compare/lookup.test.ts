import { expect, test } from "vitest";
import { describeFirsts } from "../../lib/compare/categories.ts";
import { newFolder } from "../support/folder.ts";
import { addReading, BOARD, csvOf } from "./readings.ts";

const LUMEN = { overall: 1250, portraits: 1350, signs: 1340, maps: 1150 };
const CATEGORIES = `category,name,rating,95% CI\n${Object.entries(LUMEN)
  .map(([name, rating]) => `${name},Lumen 3,${rating},±6\n${name},Kite,1300,±6\n${name},Owl,1245,±6\n`)
  .join("")}`;

function stocked() {
  const folder = newFolder();
  addReading(folder, "2026-10-01", CATEGORIES);
  addReading(folder, "2026-10-01", csvOf({ "lumen-3": 1, Kite: 2 }), "https://other.example/code");
  addReading(
    folder,
    "2026-10-02",
    csvOf({ "lumen-3": 1100, "lumen-3-thinking": 1150, "lumen-2": 1000 }),
    "https://other.example/code",
  );
  addReading(folder, "2026-10-03", null, "https://other.example/code");
  addReading(
    folder,
    "2026-10-01",
    "# Lumen 3\n\nLumen 3 is #1 in portraits and #1 in signs.",
    "https://vendor.example/post",
  );
  return folder;
}

test("finds a model and its variants on every board and category, as last read", async () => {
  const folder = stocked();
  const { places } = await folder.json("lookup", "Lumen 3");
  expect(
    places.map(({ board, name, rank, rankRange, date }) => [board, name, rank, rankRange, date].join(" ")).sort(),
  ).toEqual([
    "maps Lumen 3 3 3,3 2026-10-01",
    "overall Lumen 3 2 2,3 2026-10-01",
    "overall lumen-3 2 2,2 2026-10-02",
    "overall lumen-3-thinking 1 1,1 2026-10-02",
    "portraits Lumen 3 1 1,1 2026-10-01",
    "signs Lumen 3 1 1,1 2026-10-01",
  ]);
  expect(await folder.run("lookup", "Lumen", "3")).toMatchObject({
    stdout: expect.stringMatching(/overall +2 of 3 +2 to 3 +1250 ± 6 [\s\S]*first in 2 of the 4 categories/),
    stderr: "",
  });
  expect(await folder.refuses("lookup", "Kyte")).toContain('Did you mean "Kite"?');
  expect(await newFolder().refuses("lookup", "Kite")).toContain("No board is stored");
});

test.each([
  [
    [1, 1, 2, 5],
    ["b0", "b1"],
    "X is first in 2 of the 4 categories that rank it; the post names those two. In the other 2 it is 2nd to 5th.",
  ],
  [
    [1, 1, 3],
    ["b0"],
    "X is first in 2 of the 3 categories that rank it; the claims here name 1 of them. In the other it is 3rd.",
  ],
  [[2, 11], ["b0"], "X is first in none of the 2 categories that rank it: it is 2nd to 11th."],
  [[1, 1], [], "X is first in all 2 categories that rank it."],
])("ranks %j, of which %j are named", (ranks, named, sentence) => {
  expect(
    describeFirsts(
      "X",
      ranks.map((rank, at) => ({ board: `b${at}`, rank })),
      named,
    ),
  ).toBe(sentence);
});

test("a report says when a post names only the categories that it wins", async () => {
  const folder = stocked();
  const claim = (category) =>
    `\`\`\`claim\nid: ${category}\nsource: post\nquote: "#1 in ${category}"\nkind: rank\nvalue: 1\nsubject: Lumen 3\npool: board\ncategory: ${category}\ndate: 2026-10-01\n\`\`\`\n`;
  const head = `---\ntitle: A\nsources:\n  post: https://vendor.example/post\n  board: ${BOARD}\n---\n\n`;
  folder.write("audits/a.md", head + ["portraits", "signs"].map(claim).join("\n"));
  const report = folder.read((await folder.json("build")).audits[0].markdown);
  expect(report.match(/Lumen 3 is first in 2 of.*?3rd\./g)).toEqual([
    "Lumen 3 is first in 2 of the 4 categories that rank it; the post names those two. In the other 2 it is 2nd to 3rd.",
  ]);
  await folder.succeeds("verify");
});
