import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { boardIn, boardsIn, fieldsIn, streamed, table } from "./pages.ts";

const ROWS = [
  { name: "Lumen 3", elo: 1503, ci: 8, votes: 6583 },
  { name: "Mélodie", elo: 1412, ci: 5, votes: 900 },
  { name: "Ember", elo: 987, ci: 11, votes: 42 },
];
const GRID = [Object.keys(ROWS[0]), ...ROWS.map(Object.values)];
const CSV = GRID.join("\n");
const json = JSON.stringify;
const byName = (valueOfRow) => Object.fromEntries(ROWS.map((row) => [row.name, valueOfRow(row)]));
const zip = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

function workbook(sheets) {
  const cell = (value, column, row) =>
    `<c r="${"ABCDEF"[column]}${row}"${typeof value === "number" ? `><v>${value}</v>` : ` t="inlineStr"><is><t>${value}</t></is>`}</c>`;
  const rowsOf = (grid) =>
    grid
      .map(
        (cells, at) => `<row r="${at + 1}">${cells.map((value, column) => cell(value, column, at + 1)).join("")}</row>`,
      )
      .join("");
  const each = (write) => Object.keys(sheets).map(write).join("");
  const kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  return zip({
    "xl/workbook.xml": `<workbook xmlns:r="${kind}"><sheets>${each((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, at) => `<Relationship Id="r${at}" Type="${kind}/worksheet" Target="worksheets/${at}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(
      Object.values(sheets).map((grid, at) => [
        `xl/worksheets/${at}.xml`,
        `<worksheet><sheetData>${typeof grid === "string" ? grid : rowsOf(grid)}</sheetData></worksheet>`,
      ]),
    ),
  });
}

const parquet = (records, types = {}) =>
  new Uint8Array(
    parquetWriteBuffer({
      columnData: Object.keys(records[0]).map((name) => ({
        name,
        data: records.map((record) => record[name]),
        ...(types[name] && { type: types[name] }),
      })),
    }),
  );

/** A PDF with a page for each grid, in 10-point Helvetica. */
function pdf(...grids) {
  const pageOf = (grid, at) => {
    const text = grid
      .flatMap((cells, row) =>
        cells.map((cell, column) => `BT /F 10 Tf ${50 + column * 90} ${700 - row * 12} Td (${cell}) Tj ET`),
      )
      .join("\n");
    return `${10 + at} 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents ${20 + at} 0 R/Resources<</Font<</F 3 0 R>>>>>> endobj\n${20 + at} 0 obj <</Length ${text.length}>> stream\n${text}\nendstream endobj`;
  };
  const objects = [
    "1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj",
    `2 0 obj <</Type/Pages/Count ${grids.length}/Kids[${grids.map((_, at) => `${10 + at} 0 R`).join(" ")}]>> endobj`,
    "3 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>> endobj",
    ...grids.map(pageOf),
  ];
  return Buffer.from(`%PDF-1.4\n${objects.join("\n")}\ntrailer <</Root 1 0 R>>\n%%EOF`, "latin1");
}

const mhtml = (encoding, body) =>
  `From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n--b\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: ${encoding}\r\n\r\n${body}\r\n--b--\r\n`;

test.each(
  Object.entries({
    "a workbook with a title and notes": workbook({ Notes: [["About"]], Sheet2: [["Our ratings"], [], ...GRID] }),
    "a zipped CSV": zip({ "ratings.csv": CSV }),
    Parquet: parquet(ROWS),
    "Parquet with long integers": parquet(
      ROWS.map((row) => ({ ...row, votes: BigInt(row.votes) })),
      { votes: "INT64" },
    ),
    "a PDF": pdf([["Ratings"], ...GRID, ["Page 1"]]),
    "a PDF with a subheading": pdf([GRID[0], GRID[1], ["Open models"], GRID[2], GRID[3]]),
    "a PDF over two pages": pdf(GRID.slice(0, 3), [GRID[0], GRID[3]]),
    "quoted-printable MHTML": mhtml(
      "quoted-printable",
      table(...GRID)
        .replace("é", "=C3=A9")
        .replace("1503", "15=\r\n03"),
    ),
    "base64 MHTML": mhtml("base64", Buffer.from(table(...GRID)).toString("base64")),
    "HTML with unclosed marks": `<table>${GRID.map(([name, ...rest]) => `<tr><td>${name}<sup class="reference">1<td>${rest.join("<td>")}`).join("")}</table>`,
    LaTeX: String.raw`\begin{table*}\caption{Ratings}\begin{tabularx}{\linewidth}{@{}l|p{2cm}r@{}} \hline % a & b \\
      \textbf{Model} & \makecell{Arena\\Elo $\uparrow$} & \# Votes \\ \cmidrule(lr){1-2}
      \multicolumn{3}{c}{\emph{Closed}} \\
      \rowcolor{gray!10} Lumen~3~\citep{l3} & $\mathbf{1503}_{\pm 8}$ & 6{,}583 \\[2pt]
      M\'{e}lodie$^\dagger$ & $1412^{+5}_{-5}$ & 900 \\
      \textsc{Ember} & \cellcolor{red}987 {\scriptsize $\pm$11} & 42 \\ \hline \end{tabularx}\end{table*}`,
    "columns with empty cells": [
      "ID Number  Name      Tit  SRtng ci  Gms",
      "100001     Lumen 3   GM   1503  8   6583",
      "100002     Mélodie        1412  5   900",
      "100003     Ember          987   11  42",
    ].join("\n"),
    "a terminal's boxes": `┏━┳━┓\n${GRID.map((row) => `│ ${row.join(" │ ")} │`).join("\n├─┼─┤\n")}\n└─┴─┘\n`,
    "JSON in a fence": `\`\`\`json\n${json(ROWS)}\n\`\`\``,
    "a data frame with a named index": table(["", ...GRID[0].slice(1)], ["model", "", "", ""], ...GRID.slice(1)),
    "a script with CRLF": `// nightly\r\nvar rows = ${json(ROWS)};\r\n`,
    "a script": `/* nightly */\nexport default ${json(ROWS)};`,
    "a script's own literals": `window.rows = [ // it's nightly\n${ROWS.map((row) => `{ name: '${row.name}', elo: ${row.elo}, ci: ${row.ci}, votes: ${row.votes}, url: 'https://a.example' },`).join("\n")}\n];`,
    "a call": `show(${json({ rows: ROWS })})`,
    "data among code": `<html><script>new App({ el: "#a", data: { rows: ${json(ROWS)} }, draw() { return 1; } })</script>`,
    "JSON in a string": `<html><script>const rows = JSON.parse(${json(json(ROWS))});</script>`,
    "CSV in a string": `<html><script>var rows = parse(${json(CSV)});</script>`,
    "CSV in a template literal": `<html><script>const rows = \`\n  ${CSV.replaceAll("\n", "\n  ")}\n\`;</script>`,
    "CSV in a script element": `<html><script type="text/csv">${CSV}</script>`,
    "CSV in a template element": `<html><template id="rows">${CSV}</template>`,
    "nested ratings by name": json(byName(({ elo, ci, votes }) => ({ elo: { mean: elo, ci }, votes }))),
    "statistics by name": json({ models: byName(({ elo, ci, votes }) => ({ stats: { elo, ci, votes } })) }),
    "a data frame's columns, by name": json(
      Object.fromEntries(GRID[0].slice(1).map((key) => [key, byName((row) => row[key])])),
    ),
    "a data frame, split": json({
      columns: GRID[0].slice(1),
      index: ROWS.map(({ name }) => name),
      data: GRID.slice(1).map((row) => row.slice(1)),
    }),
  }),
)("%s gives the same rows", async (_, page) => {
  expect(await fieldsIn(page, "name", "rating", "low", "high", "votes")).toEqual([
    ["Lumen 3", 1503, 1495, 1511, 6583],
    ["Mélodie", 1412, 1407, 1417, 900],
    ["Ember", 987, 976, 998, 42],
  ]);
  expect((await boardIn(page)).partial).toBe(false);
});

describe("several boards", () => {
  const [first, second] = [byName(({ elo }) => elo), byName(({ elo }) => 2500 - elo)];
  const reversed = ROWS.map((row) => ({ ...row, elo: 2500 - row.elo }));
  const groups = (rows) => json([[null, rows]]);

  test.each([
    ["sheets", workbook({ Shape: GRID, Texture: [GRID[0], ...reversed.map(Object.values)] }), "shape", "texture"],
    ["maps beside their names", json({ criteria: ["Shape", "Texture"], ratings: [first, second] }), "Shape", "Texture"],
    ["maps by category", json({ ratings: { shape: first, texture: second } }), "shape", "texture"],
    [
      "lists of pairs",
      json({ ratings: { shape: Object.entries(first), texture: Object.entries(second) } }),
      "shape",
      "texture",
    ],
    ["variables", `const shape = ${json(ROWS)}, texture = ${json(reversed)};`, "shape", "texture"],
    [
      "maps that a stream refers to",
      streamed(`a:${groups(reversed)}\nb:${groups(ROWS)}\nc:{"withAudioData":"$Qb","withoutAudioData":"$Qa"}\n`),
      "with-audio",
      "without-audio",
    ],
    [
      "maps within maps",
      streamed(`a:${groups(reversed)}\nb:${groups(ROWS)}\nc:[[null,"$Qb"],["uk","$Qa"]]\nd:{"data":"$Qc"}\n`),
      "overall",
      "uk",
    ],
  ])("are named by %s", async (_, page, one, other) => {
    expect((await boardsIn(page)).map(({ name, rows }) => [name, rows[0].name])).toEqual([
      [one, "Lumen 3"],
      [other, "Ember"],
    ]);
  });

  test("Parquet gives one for each category and date", async () => {
    const records = ["2026-01-01", "2026-02-01"].flatMap((day) =>
      ["overall", "coding"].flatMap((category) =>
        [1288.42, 1100].map((rating, at) => ({
          model_name: `m${at}`,
          rating,
          rank: at + 1,
          category,
          leaderboard_publish_date: new Date(day),
        })),
      ),
    );
    const boards = await boardsIn(parquet(records, { rating: "FLOAT" }));
    expect(boards.map(({ name, date, rows }) => [name, date, rows[0].rating])).toEqual([
      ["overall", "2026-02-01", 1288.42],
      ["overall/2026-01-01", "2026-01-01", 1288.42],
      ["coding", "2026-02-01", 1288.42],
      ["coding/2026-01-01", "2026-01-01", 1288.42],
    ]);
  });
});

describe("files that would fill memory, or are damaged", () => {
  test("a zip bomb is refused, whatever size it states", async () => {
    const megabyte = gzipSync(Buffer.alloc(2 ** 20), { finishFlush: 3 }).subarray(10);
    const head = Buffer.from(zip({ "xl/workbook.xml": "" }).subarray(0, 30 + "xl/workbook.xml".length));
    head.writeUInt32LE(megabyte.length * 4000, 18);
    await expect(boardsIn(Buffer.concat([head, ...Array(4000).fill(megabyte)]))).rejects.toThrow(
      "over the limit of 256 MB",
    );
  }, 20_000);

  test.each([
    [workbook({ Far: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' }), "over the limit of 25,000,000 cells"],
    [workbook({ Sheet1: GRID }).subarray(0, 300), "zip archive cannot be read"],
    [zip({ "a.csv": CSV, "b.csv": CSV }), "a zip archive of 2 files"],
    [parquet(ROWS).subarray(0, 100), "Parquet file cannot be read"],
    [Buffer.from("d0cf11e0a1b11ae10000", "hex"), "old Office file"],
  ])("file %# is refused", async (page, why) => {
    await expect(boardsIn(page)).rejects.toMatchObject({ name: "UnusableError", reason: expect.stringContaining(why) });
  });
});

describe("names and ratings with no header", () => {
  test.each([
    "Lumen 3,1503\nMélodie,1412\nEmber,987\n",
    '"Lumen 3";"1.503,0"\n;\nMélodie;1412,0\nEmber;987,0',
    "# Ratings\nLumen 3=1503\nMélodie=1412\nEmber=987",
    "Ratings:\n1. Lumen 3 - 1503 Elo\n2. Mélodie - 1412 Elo\n3. Ember - 987 Elo",
    "Lumen 3 \t\t1503\t12 wins\nMélodie \t1412\t9 wins\nEmber\t987\t1 win\n",
    json({ chess: byName(({ elo }) => elo) }),
  ])("%j", async (page) => {
    expect(await fieldsIn(page, "name", "rating")).toEqual(ROWS.map(({ name, elo }) => [name, elo]));
  });

  test.each([
    ["two columns that could be ratings", "a,1503,900\nb,1412,800\nc,987,700\n"],
    ["years", "Ash,1998\nBirch,2004\nCedar,2011\n"],
    ["sentences", "It gained 300 points.\nWe ran 1200 games.\nIt cost 450 dollars.\n"],
    ["a script's sizes", "<html><script>const breakpoints = { sm: 640, md: 768, lg: 1024 };</script>"],
    ["a payload's sizes", streamed('1:{"sm":640,"md":768,"lg":1024}\n')],
  ])("%s are no board", async (_, page) => {
    await expect(boardsIn(page)).rejects.toThrow("no board");
  });

  test("keep their first row when columns are named by position", async () => {
    const board = await boardIn("a,1503,900\nb,1412,800\n", { columns: { name: 1, rating: 2, votes: 3 } });
    expect(board.rows.map(({ name }) => name)).toEqual(["a", "b"]);
  });
});

test("dated maps of the same rows are a history", async () => {
  const on = (date, shift) => ({ date, ratings: byName(({ elo }) => elo + shift) });
  const boards = await boardsIn(json({ history: [on("2026-01-01", 0), on("2026-02-01", 9)] }));
  expect(boards.map(({ name }) => name)).toEqual(["history/2026-01-01", "history"]);
});
