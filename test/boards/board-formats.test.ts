import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { boardIn, boardsIn, fieldsIn, streamed, table } from "./pages.ts";

const ROWS = [
  { name: "Lumen 3", elo: 1503, ci: 8, votes: 6583 },
  { name: "Lumen 2", elo: 1412, ci: 5, votes: 900 },
  { name: "Ember", elo: 987, ci: 11, votes: 42 },
];
const GRID = [Object.keys(ROWS[0]), ...ROWS.map(Object.values)];
const json = JSON.stringify;
const joined = (separator) => GRID.map((row) => row.join(separator)).join("\n");
const piped = GRID.map((row) => `| ${row.join(" | ")} |`);
const column = (key) => ROWS.map((row) => row[key]);

test.each(
  Object.entries({
    CSV: joined(","),
    "UTF-16": Buffer.from(`\ufeff${joined("\t")}`, "utf16le"),
    "gzipped TSV": gzipSync(joined("\t")),

    "a spreadsheet's CSV": `\ufeffsep=;\r\nMy ratings;;;\r\n;;;\r\nNAME;Elo;CI;Votes\r\n${joined(";").split("\n").slice(1).join("\r\n;;;\r\n")}\r\nTotal;3902;;7525\r\nSource: us;;;\r\n`,
    Markdown: `# Ratings\n${[piped[0], "|:--|--:|--|--|", ...piped.slice(1)].join("\n")}`,
    "Markdown with no rule": piped.join("\n"),
    HTML: table(...GRID),
    "HTML with no end tags": `<table>${GRID.map((row) => `<tr><td><font>${row.join("<td>")}`).join("")}</table>`,
    "HTML in a layout table": table(["Menu", table(...GRID)]),
    "HTML beside decoys":
      table(["Model", "Score"], ["a", "88.1"]) + table(["Name", "Rating"], ["Cafe", "4.5"]) + table(...GRID),
    "an ARIA grid": `<div role="table">${GRID.map((row) => `<div role="row"><div role="cell">${row.join('</div><div role="cell">')}</div></div>`).join("")}</div>`,
    JSON: json({ a: { b: [{ data: ROWS }] } }),
    "JSON Lines": `${ROWS.map((row) => json(row)).join("\r\n")}\r\n`,
    "JSON by name": json(Object.fromEntries(ROWS.map(({ name, ...row }) => [name, row]))),
    "JSON rows": json(GRID),
    "JSON columns": json(Object.fromEntries(GRID[0].map((key) => [key, column(key)]))),
    "nested JSON fields": json(
      ROWS.map(({ name, elo, ci, votes }) => ({
        creator: { name: "Acme" },
        model: { name },
        stats: { elo, votes },
        ci: { lower: elo - ci, upper: elo + ci },
      })),
    ),
    __NEXT_DATA__: `<html><script id="__NEXT_DATA__" type="application/json">${json({ props: { pageProps: { rows: ROWS } } })}</script>`,
    "an assignment": `<html><script>let a = [1]; window.board = ${json(ROWS)}; draw({"x": "}"});</script>`,
    "a Next.js stream": streamed(
      `1:T5,é\n{["2:${json(ROWS[1])}\n3:${json([ROWS[0], "$2", { ...ROWS[2], rank: "$undefined" }])}\n`.replace(
        '["2',
        "[2",
      ),
    ),
    "aligned text":
      "Name     Elo   95% CI  Vote count\nLumen 3  1503  ±8      6,583\nLumen 2  1412  ±5      900\nEmber    987   ±11     42",
    BayesElo:
      "ResultSet>ratings\nRank Name Elo + - games score\n 1 Lumen 3 1503 8 8 6583 75%\n 2 Lumen 2 1412 5 5 900 50%\n 3 Ember 987 11 11 42 9%\nResultSet>",
    "Ordo in Markdown":
      "# Results\n```\n # PLAYER : RATING ERROR POINTS PLAYED\n 1 Lumen 3 : 1503 8 1.5 6583\n 2 Lumen 2 : 1412 5 2 900\n 3 Ember : 987 11 3 42\n```",
    "EloStat in HTML":
      "<pre>  Program  Elo + - Games Score\n\n 1 Lumen 3 : 1503 8 8 6583 60.5 %\n 2 Lumen 2 : 1412 5 5 900 50.0 %\n 3 Ember : 987 11 11 42 9.1 %</pre>",
    fastchess:
      "Rank Name Elo +/- nElo +/- Games Ptnml(0-2)\n 1 Lumen 3 1503 8 9 9 6583 [1, 2, 3]\n 2 Lumen 2 1412 5 9 9 900 [1, 2, 3]\n 3 Ember 987 11 9 9 42 [1, 2, 3]",
  }),
)("%s gives the same rows", async (_, page) => {
  expect(await fieldsIn(page, "name", "rating", "low", "high", "votes")).toEqual([
    ["Lumen 3", 1503, 1495, 1511, 6583],
    ["Lumen 2", 1412, 1407, 1417, 900],
    ["Ember", 987, 976, 998, 42],
  ]);
  expect((await boardIn(page)).partial).toBe(false);
});

test("a figure in a name is not taken for the rating when headings and cells differ in number", async () => {
  const page = "Rank Name           Elo Games Win rate\n   1 Stockfish 17  3600   100 55%";
  await expect(boardsIn(page)).rejects.toThrow("no board");
});

test("merged cells: two header rows, rows two lines high, and a shared rank", async () => {
  const tall = (...cells) => cells.map((cell) => `<td rowspan=2>${cell}`).join("");
  const page = `<table><tr><th colspan=6>Engines<tr>${tall("Rank", "Name")}<td colspan=3>Rating${tall("LOS")}
    <tr><td>Elo<td>+<td>&minus;<tr>${tall(1, "Alpha", 3650, "+16", "−15")}<td><tr><td>60%
    <tr><td rowspan=2>2<td>Beta<td rowspan=2>3600<td>+9<td>−9<td><tr><td>Gamma<td>+7<td>−6<td></table>`;
  expect(await fieldsIn(page, "rank", "name", "low", "high")).toEqual([
    [1, "Alpha", 3635, 3666],
    [2, "Beta", 3591, 3609],
    [2, "Gamma", 3594, 3607],
  ]);
});

describe("a payload and a table", () => {
  const entries = Array.from({ length: 20 }, (_, at) => ({ modelDisplayName: `m${at}`, rating: 1500.25 - at }));
  const payload = (rows) =>
    streamed(
      `0:${json(["$", "div", null, { leaderboard: { arenaSlug: "text", leaderboardSlug: "overall", entries: rows } }])}\n`,
    );
  const shown = (shift) =>
    table(
      ["Model", "Score"],
      ...entries.map((_, at) => [`m${at}`, `${1500 - at + shift}${at === 12 ? " Preliminary" : ""}`]),
    );

  test("are one board, with the payload's figures and the table's marks and date", async () => {
    const board = await boardIn(`<p>Feb 26, 2026</p>${shown(0)}${payload(entries)}`);
    expect(board).toMatchObject({ name: "text", date: "2026-02-26" });
    expect(board.rows.filter((row) => row.preliminary)).toMatchObject([{ name: "m12", rating: 1488.25 }]);
  });

  test("are two if their ratings differ", async () => {
    expect((await boardsIn(shown(30) + payload(entries))).map(({ rows }) => rows.length)).toEqual([20, 20]);
  });

  test("give way to the longer", async () => {
    expect((await boardIn(shown(0) + payload(entries.slice(0, 10)))).rows).toHaveLength(20);
  });
});

test("a Gradio app's boards are named by their tabs and dated by the text above", async () => {
  const frame = (elo) => ({
    value: {
      headers: ["🤖 Model", "⭐ Arena Elo"],
      data: [
        ['<a href="/">A &amp; B</a>', elo],
        ["[C](https://c.example)", 900],
      ],
    },
  });
  const components = [
    { id: 1, type: "tabitem", props: { label: "💬 Chat" } },
    {
      id: 2,
      type: "markdown",
      props: { value: "Total #models: **3**.&nbsp; Total #votes: **1,200**.&nbsp; Last updated: 2025-03-25." },
    },
    { id: 3, type: "dataframe", props: frame(1200) },
    { id: 4, type: "tabitem", props: { label: "Vision" } },
    { id: 5, type: "dataframe", props: frame(1100) },
  ];
  const layout = {
    children: [
      { id: 1, children: [{ id: 2 }, { id: 3 }] },
      { id: 4, children: [{ id: 5 }] },
    ],
  };
  expect(
    await boardsIn(`<html><script>window.gradio_config = ${json({ components, layout })};</script>`),
  ).toMatchObject([
    { name: "chat", date: "2025-03-25", totalVotes: 1200, partial: true, rows: [{ name: "A & B" }, { name: "C" }] },
    { name: "vision", date: null, totalVotes: null, partial: false },
  ]);
});

test.each([
  ["<html><title>Just a moment...</title><script>window._cf_chl_opt={}</script>", /challenge page by which Cloudflare/],
  ['<html><div id="root"></div><script src="app.js"></script>', /option "render"/],
  ["<html><h1>Leaderboard Not Found</h1><script></script>", /not found/],
  [`<html>${table(["Model", "Elo"])}<script></script>`, /is empty.*option "render"/],
  ['{"models": []}', /the list "models" is empty/],
  ["name,elo\n", /is empty/],
  ["Member,Strength\na,1500", /Columns seen: "Member", "Strength".*option "columns"/],
  ['[{"who": "a", "accuracy": 0.9}]', /Columns seen: "who", "accuracy"/],
  ['{"models": [{"name": "a", "elo": 1', /not valid JSON/],
  ['{"name": "a", "elo": 1500}\n{"name":', /line 2: it is not valid JSON/],
  ["PK\u0003\u0004", /zip archive cannot be read/],
  [gzipSync("name,elo").subarray(0, 15), /gzip file is damaged/],
  ["", /it is empty/],
])("says why %j is no board", async (page, why) => {
  await expect(boardsIn(page)).rejects.toMatchObject({ name: "UnusableError", reason: expect.stringMatching(why) });
});
