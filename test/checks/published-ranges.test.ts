import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { extractBoards } from "../../lib/boards/boards.ts";
import { explainRanges } from "../../lib/checks/places.ts";
import { clearOfNoise, gapBetween } from "../../lib/ratings/gap.ts";
import { RANK_RULES, rankRanges } from "../../lib/ratings/rank-range.ts";
import { board } from "../compare/boards.ts";
import { realTest, sharedFile } from "../support/shared.ts";
import { claim, DAY, finding, ROWS, reading, row, said } from "./boards.ts";

const ARENA = "arena-html/text-2026-02-28.html";

async function realBoard(path, edit = (text) => text) {
  const bodies = [Buffer.from(edit(readFileSync(sharedFile(`boards/${path}`), "utf8")))];
  return (await extractBoards({ bodies, contentType: null, url: null, label: path, transcribed: false }))[0];
}

realTest("a saved Arena page: all 316 published ranges follow from its intervals", async () => {
  const { rows } = await realBoard(ARENA);
  expect(rows).toHaveLength(316);
  expect(rankRanges(rows, "intervals")).toEqual(rows.map(({ rankRange }) => rankRange));

  const table = await realBoard(ARENA, (html) => html.replace(/<script.*?<\/script>/gs, ""));
  expect(explainRanges(table)[0]).toEqual({ rule: "intervals", tested: 316, exact: 135, inconsistent: [] });

  const overlapping = rows.flatMap((a, index) =>
    rows
      .slice(index + 1)
      .filter((b) => b.high >= a.low)
      .map((b) => gapBetween(a, b).value),
  );
  expect([overlapping.length, overlapping.filter(clearOfNoise).length]).toEqual([3260, 881]);
});

realTest("Artificial Analysis's ranges follow the other rule", async () => {
  const [best, other] = explainRanges(await realBoard("transcribed/aa-image-v2.0-2026-10-07-top20.tsv"));
  expect(best).toMatchObject({ rule: "ratings", tested: 20, inconsistent: [] });
  expect(other.inconsistent.length).toBeGreaterThan(10);
});

test("neither rounding nor cutting a board short makes a true range look inconsistent", () => {
  const hundredths = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((figure) => figure / 100);
  const figures = fc.array(fc.tuple(hundredths(1000, 1060), hundredths(1, 12)), { minLength: 2, maxLength: 30 });
  const fair = fc.property(
    figures,
    fc.constantFrom(...RANK_RULES),
    fc.integer({ min: 1, max: 30 }),
    fc.boolean(),
    (figures, rule, kept, whole) => {
      const exact = figures.sort((a, b) => b[0] - a[0]).map((each) => row("", ...each));
      const ranges = rankRanges(exact, rule);
      const cells = figures.map(([rating, half], index) =>
        row(`r${index}`, whole ? Math.round(rating) : rating, Math.round(half), { rankRange: ranges[index] }),
      );
      const fits = explainRanges(
        board(cells.slice(0, kept), { partial: kept < cells.length, decimals: whole ? 0 : 2 }),
      );
      expect(fits.find((fit) => fit.rule === rule).inconsistent).toEqual([]);
    },
  );
  fc.assert(fair, { seed: 8, numRuns: 500 });
});

test("a range that no rounding gives is named, unless the board is an excerpt", async () => {
  const ranges = [
    [1, 1],
    [2, 3],
    [2, 3],
    [1, 4],
  ];
  const rows = ROWS.map((each, index) => ({ ...each, rankRange: ranges[index] }));
  expect(said(await finding(claim("rank", 1), [reading(DAY, rows)]), "rank-rule")).toMatch(
    /3 of the 4.*1 range, for Elm/,
  );
  expect(explainRanges(board(rows, { partial: true, excerpt: true }))).toEqual([]);
});
