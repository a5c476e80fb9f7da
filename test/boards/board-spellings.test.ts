import { expect, test } from "vitest";
import { boardIn, fieldsIn, table, tsv } from "./pages.ts";

const NAMES = ["Heron 4", "Osprey", "Tern"];
const RATINGS = [1412, 1377, 1290];
const rowsOf = (rowOf) => NAMES.map((name, at) => rowOf(name, RATINGS[at], at));
const OBJECTS = rowsOf((name, elo) => ({ name, elo }));

test.each([
  'Heron 4 <span class="x">by Acme</span>',
  '<span>Heron 4</span><span class="text-gray-500">Acme</span>',
  '<span class="text-gray-500">Heron 4</span>',
  "Heron 4<br><em>Acme</em>",
  "<b>Heron 4</b><br>Acme",
  "Heron<br>4",
  "<div>A</div><div><div>Heron 4</div><div>Acme</div></div>",
  "Heron 4</div></span>",
  `<span ${Array.from({ length: 100_000 }, (_, at) => `a${at}`).join(" ")}>Heron 4`,
])("cell %# names its row", async (cell) => {
  const page = `<div><span>${table(["Model", "Elo"], [cell, 1412], ["Tern", 1290])}`;
  expect(await fieldsIn(page, "name")).toEqual(["Heron 4", "Tern"]);
});

test("omitted end tags do not nest a long table", async () => {
  const rows = Array.from({ length: 1200 }, (_, at) => `<tr><td><b>m${at}<th>${3000 - at}<sup>1`);
  const { rows: read } = await boardIn(`<table><thead><tr><th>Model<th>Elo<tbody>${rows.join("")}</table>`);
  expect([read.length, read.at(-1).name, read.at(-1).rating]).toEqual([1200, "m1199", 1801]);
});

test.each([
  ["Gold 1", "Gold 2", "Gold 3"],
  ["1段", "2段", "3段"],
  ["1.5", "2.5", "3.0"],
  ["1.125", "2.375", "2.500"],
])("%s is no place", async (...ranks) => {
  const file = tsv(["name", "elo", "rank"], ...rowsOf((name, elo, at) => [name, elo, ranks[at]]));
  expect(await fieldsIn(file, "rank")).toEqual([null, null, null]);
});

test.each([
  ["elo", "ci95_min", "ci95_max"],
  ["elo", "ci_l", "ci_u"],
  ["elo_median", "elo_p025", "elo_p975"],
  ["50%", "2.5%", "97.5%"],
])("%s lies between %s and %s", async (...headings) => {
  const file = tsv(["model", ...headings], ...rowsOf((name, elo) => [name, elo, elo - 9, elo + 5]));
  expect((await fieldsIn(file, "low", "rating", "high"))[0]).toEqual([1403, 1412, 1417]);
});

test.each([
  "model,rating,bootstrap_se\nHeron,1412,10",
  `${table(["Model", "Elo"], ["Heron", "1412 ± 10"])}<p>± is one standard error.</p>`,
])("%j gives a standard error", async (page) => {
  expect(await fieldsIn(page, "low", "high")).toEqual([[1392.4, 1431.6]]);
});

test.each([
  "model,elo,rating type\nHeron,1412,Provisional\nTern,1290,Established",
  "model,elo,status\nHeron,1412,Preliminary (few votes)\nTern,1290,Final",
  "model,elo\nHeron (provisional),1412\nTern,1290",
])("%j marks one row", async (file) => {
  expect((await fieldsIn(file, "name", "preliminary")).flat()).toEqual(["Heron", true, "Tern", false]);
});

test.each(
  Object.entries({
    "a screen name": tsv(["user", "screen_name", "elo"], ...rowsOf((name, elo, at) => [`u${at}`, name, elo])),
    "a submission": tsv(["Team Name", "Submission Name", "Elo"], ...rowsOf((name, elo, at) => [`t${at}`, name, elo])),
    "a series": `,0\n${rowsOf((name, elo) => `${name},${elo}`).join("\n")}`,
    "maps of one": JSON.stringify(rowsOf((name, elo) => ({ [name]: elo }))),
    "labelled columns": JSON.stringify({
      cols: [{ label: "Model" }, { label: "Elo" }],
      rows: rowsOf((n, r) => [n, r]),
    }),
    "a frozen list": `window["LB"] = Object.freeze(${JSON.stringify(OBJECTS)});`,
    "minified code": `(function(){var d=[${rowsOf((name, elo) => `{name:"${name}",elo:${elo},a:!0,b:void 0}`)}]})()`,
    "players across the top": table(["Model", ...NAMES], ["Elo", ...RATINGS]),
    "a note below": table(["Model", "Elo"], ...rowsOf((name, elo) => [name, elo]), ["", ""], ["Source: us", ""]),
    "two tables":
      table(["#", "Model", "Elo"], [1, "Heron 4", 1412], [2, "Osprey", 1377]) +
      table(["#", "Model", "Elo"], [3, "Tern", 1290]),
  }),
)("%s is one whole board", async (_, file) => {
  expect(await boardIn(file)).toMatchObject({ partial: false, rows: rowsOf((name, rating) => ({ name, rating })) });
});

test.each([
  [20, 0, true],
  [17, 0, false],
  [20, 200, false],
])("a scraper's %i rows with a tail of %i are partial: %s", async (length, tail, partial) => {
  const models = Array.from({ length }, (_, at) => ({ rank: at + 1, model: `m${at}`, score: 1500 - at }));
  models.at(-1).score -= tail;
  const meta = { source_url: "https://boards.example/text", model_count: length };
  expect(await boardIn(JSON.stringify({ meta, models }))).toMatchObject({ partial, excerpt: false });
});

test("a profile of a partial list keeps its voters", async () => {
  const profiles = [{ name: "Club", match: ["club.example"], partial: true, voters: "members" }];
  const board = await boardIn(JSON.stringify(OBJECTS), { profiles, url: "https://club.example/top" });
  expect(board).toMatchObject({ partial: true, voters: "members" });
});
