import { expect, test } from "vitest";
import { rowHistories } from "../../lib/compare/history.ts";
import { board, FIELD, field, raised, row } from "./boards.ts";

const over = (...boards) =>
  boards.map((board, index) => ({
    source: "images",
    board,
    reading: { observed: `2026-10-0${index + 1}`, origin: "imported" },
  }));

test("a row is followed through a rename and a gap, under either name", () => {
  const readings = over(
    board([row("Codename", 1200, { id: "x" }), row("B", 1000), row("C", 900)]),
    board([row("B", 1010), row("C", 910)]),
    board([row("Lumen 3", 1265, { id: "x" }), row("B", 1060), row("C", 960)]),
  );
  for (const { points } of rowHistories(readings, ["codename", "Lumen 3"])) {
    expect(points.map(({ at, listedAs, rating, shift }) => [at, listedAs, rating, shift])).toEqual([
      ["2026-10-01", "Codename", 1200, null],
      ["2026-10-03", "Lumen 3", 1265, 60],
    ]);
  }
});

test("a name that passed to another row means its latest holder", () => {
  const readings = over(
    board([row("Kite", 1000, { id: "old" }), row("Kite (June)", 1100, { id: "new" })]),
    board([row("Kite", 1101, { id: "new" })]),
  );
  expect(rowHistories(readings, ["Kite"])[0].points.map(({ rating }) => rating)).toEqual([1100, 1101]);
});

test("a change of version is marked across a reading that states none", () => {
  const rows = [row("A", 1000)];
  const readings = over(board(rows, { version: "2.0" }), board(rows), board(rows, { version: "2.1" }));
  expect(rowHistories(readings, ["A"])[0].points.map(({ scaleChanges }) => scaleChanges)).toEqual([
    [],
    [],
    ["The version changed from 2.0 to 2.1."],
  ]);
});

test("an unknown or shared name is refused", () => {
  const readings = over(board([row("Lumen 3", 1200), row("Lee", 1100), row("Lee", 1000)]));
  expect(() => rowHistories(readings, ["Lumen3"])).toThrow(
    'No reading of images lists "Lumen3". Did you mean "Lumen 3"?',
  );
  expect(() => rowHistories(readings, ["Lee"])).toThrow('2 rows are named "Lee"');
});

test("a shift of 59.9 is a new scale and one of 0.2 is not, and the own move is apart from both", () => {
  const readings = over(field(FIELD), field(raised(FIELD, 0.2)), field({ ...raised(FIELD, 60.1), Elm: 1230.1 }));
  expect(rowHistories(readings, ["Elm"])[0].points.map(({ shift, move, newScale }) => [shift, move, newScale])).toEqual(
    [
      [null, null, false],
      [0.2, 0, false],
      [59.9, -10, true],
    ],
  );
});

test("an alias joins a row's two names, and a spelling finds it", () => {
  const aliases = { codename: "Lumen 3", l3: "Lumen 3" };
  const readings = over(field({ Codename: 1200, B: 1 }, { aliases }), field({ "Lumen 3": 1201, B: 1 }, { aliases }));
  for (const { points } of rowHistories(readings, ["Codename", "L3"])) {
    expect(points.map(({ listedAs }) => listedAs)).toEqual(["Codename", "Lumen 3"]);
  }
});
