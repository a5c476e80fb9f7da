import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { diffBoards } from "../../lib/compare/diff-boards.ts";
import { diffTexts } from "../../lib/compare/diff-texts.ts";
import { toCsv } from "../../lib/report/csv.ts";
import { describeBoardDiff } from "../../lib/report/diff-board-prose.ts";
import { describeTextDiff } from "../../lib/report/diff-text-prose.ts";
import { proseMarkdown } from "../../lib/report/prose.ts";
import { board, row } from "./boards.ts";

const boardDiffMarkdown = (diff, most = 10) => proseMarkdown(describeBoardDiff(diff, most));
const textDiffMarkdown = (diff) => proseMarkdown(describeTextDiff(diff));
const html = (markdown) => new MarkdownIt({ html: true }).render(markdown);

test("a board diff reads as prose and tables, and a long list is counted", () => {
  const kept = (shift, own) => [
    row("A", 1300 + shift, { margin: 5 }),
    row("B", 1200 + shift + own, { margin: 5 }),
    row("C", 1100 + shift),
  ];
  const before = board([...kept(0, 0), row("Gone", 1190), row("Lost", 1180), row("Out", 1170)]);
  const after = board([row("Newcomer", 1500), ...kept(60, -12)]);
  expect(boardDiffMarkdown(diffBoards(before, after), 2).replaceAll("\\", "")).toBe(
    `The whole board rose by 60 points, so its ratings are on a new scale and cannot be compared with earlier ones as printed. Newcomer is new, and is now first, where A was. It is 140 points ahead; the board gives no margin to tell that from noise. Gone is gone from 3rd place, Lost from 4th and Out from 5th. B lost 12 points against the rest of the board, and went from 2nd to 3rd.

The whole board shifted by +60, the median change of the 3 rows on both boards. A row's own move is its change less that shift. 1 row moved outside its earlier interval, once the shift is taken out.

| Row | Before | After | Change | Own move | Rank |
| --- | --: | --: | --: | --: | --- |
| B | 1200 ± 5 | 1248 ± 5 | +48 | † −12 | 2 → 3 (1 new above) |
| A | 1300 ± 5 | 1360 ± 5 | +60 | 0 | 1 → 2 (1 new above) |

† Outside the earlier interval, once the shift is taken out. “New above” counts the places lost to newly listed rows. 1 more row moved or changed rank.

Added (1):

| Row | Rating | Rank |
| --- | --: | --: |
| Newcomer | 1500 | 1 |

Removed (3): Gone; Lost; and 1 more.`,
  );
});

test("names and passages stay text in Markdown", () => {
  const name = "<img src=x> | [a](https://x.example) **b**";
  const boards = boardDiffMarkdown(diffBoards(board([row(`${name}!`, 1)]), board([row(name, 900)])));
  expect(html(boards)).toContain("<td>&lt;img src=x&gt; | [a](https://x.example) **b**</td>");
  const post = (text) => ({ title: null, published: null, blocks: [{ text }] });
  const texts = textDiffMarkdown(diffTexts(post(`${name} gains (91) Elo`), post(`${name} gains (87) Elo`)));
  expect(html(texts)).toContain(
    "Changed 91 → 87: &lt;img src=x&gt; | [a](https://x.example) **b** gains <s>(91)</s> <strong>(87)</strong> Elo",
  );
});

test("CSV disarms formulas and leaves numbers alone", () => {
  const cells = ["=1+1", " @SUM(A1)", "-2+3", "\t=1", -12.5, "-7", 'say "hi", twice', "a;=1", null];
  expect(
    toCsv(
      ["x"],
      cells.map((cell) => [cell]),
    ).split("\n"),
  ).toEqual(["x", "'=1+1", "' @SUM(A1)", "'-2+3", `"'\t=1"`, "-12.5", "-7", '"say ""hi"", twice"', '"a;=1"', "", ""]);
});

test("a fit beside a published board has no events, and is matched by spelling", () => {
  const published = board([
    row("Lumen 3 (2026-01-05)", 1300, { margin: 5 }),
    row("Kite", 1200, { margin: 5 }),
    row("Owl", 1100, { margin: 5 }),
    row("Wren", 1150),
  ]);
  const fit = board([row("lumen-3-2026-01-05", 1202), row("kite", 1100), row("owl", 1000), row("lark", 1050)], {
    name: "fit",
  });
  for (const diff of [diffBoards(published, fit), diffBoards(fit, published)]) {
    expect(diff.events).toEqual([]);
    expect(boardDiffMarkdown(diff)).toMatch(
      /^The fit and .* 3 rows in common\. That leaves out 1 row of the leaderboard and 1 row of the fit.* The fit's ratings run 100 points lower.*largest difference is 2 points[\s\S]*Only in the fit \(1\): lark[\s\S]*leaderboard \(1\): Wren/,
    );
  }
  const withoutLeader = { ...fit, rows: fit.rows.slice(1) };
  expect(boardDiffMarkdown(diffBoards(published, withoutLeader))).toContain(
    "(among them its leader, Lumen 3 (2026-01-05))",
  );
});
