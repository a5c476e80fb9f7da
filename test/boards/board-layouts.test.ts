import { expect, test } from "vitest";
import { boardIn, boardsIn, fieldsIn, table, tsv } from "./pages.ts";

const markdown = (...rows) => rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
const namesOf = (boards) => boards.map(({ name, rows }) => [name, ...rows.map((row) => row.name)]);

test.each([
  ["Acme<br>[lumen-3](https://a.example)", "lumen-3"],
  ["Acme<br>Lumen 3 (high)<br>Acme · Proprietary", "Lumen 3 (high)"],
])("a crawler's %j names %j", async (cell, name) => {
  expect(await fieldsIn(markdown(["Model", "Elo"], [cell, 1500]), "name")).toEqual([name]);
});

test.each([
  ["1535±12 AutoEval", true],
  ["1535 ±12 P", true],
  ["1535+12/-12Deprecated", false],
])("%j keeps its interval", async (cell, preliminary) => {
  const fields = await fieldsIn(tsv(["Model", "Score"], ["a", cell]), "low", "high", "preliminary");
  expect(fields).toEqual([[1523, 1547, preliminary]]);
});

test.each(["1535±12 SD", "1535±12 sigma"])("%j is no 95% interval", async (cell) => {
  await expect(boardsIn(tsv(["Model", "Score"], ["a", cell]))).rejects.toThrow(/is not an interval/);
});

test.each([
  ["Ordo", "   # PLAYER      :  RATING  ERROR  PLAYED\n   1 Kite: 2 >   :     120     14      80"],
  ["BayesElo", "Rank Name      Elo    +    - games score\n   1 Kite: 2   120   14   14    80   75%"],
  ["EloStat", "    Program      Elo    +   -   Games   Score\n\n  1 Kite: 2    : 120   14  14    80    76.3 %"],
  ["a boxed table", "+---+---+\n| Name | Elo | Error | Games |\n+===+===+\n| Kite: 2 | 120 | 14 | 80 |\n+---+---+"],
  ["coloured output", "\u001b[1mname,elo,error,games\u001b[0m\n\u001b[32mKite: 2\u001b[0m,120,14,80"],
])("reads %s, with a colon in a name", async (_, text) => {
  expect(await fieldsIn(text, "name", "rating", "low", "votes")).toEqual([["Kite: 2", 120, 106, 80]]);
});

test("categories inside each name are boards, not rows", async () => {
  const rated = (overall, coding) => ({ overall: { rating: overall }, coding: { rating: coding } });
  expect(namesOf(await boardsIn(JSON.stringify({ a: rated(1500, 1400), b: rated(1300, 1450) })))).toEqual([
    ["overall", "a", "b"],
    ["coding", "b", "a"],
  ]);
});

test("categories that happen to agree are both kept", async () => {
  const rows = { a: { rating: 1500 }, b: { rating: 1400 } };
  expect(await boardsIn(JSON.stringify({ photos: rows, full: rows }))).toHaveLength(2);
});

test("a list that ranks some of another's rows afresh is a board of its own", async () => {
  const header = ["Rank", "Player", "Rating"];
  const page = `<h2>Open</h2>${table(header, [1, "A", 2800], [2, "B", 2700])}<h2>Juniors</h2>${table(header, [1, "B", 2700])}`;
  expect(namesOf(await boardsIn(page))).toEqual([
    ["open", "A", "B"],
    ["juniors", "B"],
  ]);
});

test("a table with a link to the rest is partial", async () => {
  expect((await boardIn(`${table(["Model", "Elo"], ["a", 1500])}<a href="/text">View all</a>`)).partial).toBe(true);
});

test("Python's NaN is an absent figure, and stays in a name", async () => {
  const text = '[{"name": "a \\" NaN", "elo": 1500, "ci": NaN}, {"name": "b", "elo": 1400, "ci": 5}]';
  expect(await fieldsIn(text, "name", "low")).toEqual([
    ['a " NaN', null],
    ["b", 1395],
  ]);
});

test("reads a Next.js stream saved without its page", async () => {
  expect(await fieldsIn('1:"$Sreact.fragment"\n2:{"entries":[{"name":"a","rating":1500}]}\n', "rating")).toEqual([
    1500,
  ]);
});

test("a spreadsheet's error is not rank 0", async () => {
  expect(await fieldsIn("rank,name,elo\n#DIV/0!,a,1500\n2,b,1400", "rank")).toEqual([null, 2]);
});

test("whole ratings written as 1503.0 are whole", async () => {
  expect((await boardIn("name,elo\na,1503.0\nb,1400.0\nc,1300.0")).decimals).toBe(0);
});

test.each([
  ["\n", 2_000_001, /limit of 2,000,000 lines/],
  [",", 25_000_001, /limit of 25,000,000 cells/],
])("too many of %j are refused", async (sign, count, why) => {
  await expect(boardsIn(`name,elo\n${sign.repeat(count)}`)).rejects.toThrow(why);
});

test("merged cells that would fill memory are refused", async () => {
  const page = `<table>${'<tr><td colspan="999999">a'.repeat(6000)}</table>`;
  await expect(boardsIn(page)).rejects.toThrow(/limit of 1,000,000 merged cells/);
});

test("a rating that a bootstrap left outside its interval is read as published", async () => {
  expect(await fieldsIn("name,rating,lower,upper\na,1000,1060,1090", "low", "high")).toEqual([[1060, 1090]]);
});

test("one row's history is a run of excerpts, once its dates are named", async () => {
  const text = "Club,Elo,From\nA,1400,2025-01-01\nA,1410,2025-02-01\nA,1390,2025-03-01";
  await expect(boardsIn(text)).rejects.toThrow(/names recur/);
  const [newest] = await boardsIn(text, { columns: { date: "From" } });
  expect(newest).toMatchObject({ name: "overall", date: "2025-03-01", excerpt: true, rows: [{ rating: 1390 }] });
});
