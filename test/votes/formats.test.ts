import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { EloAuditError } from "../../lib/base/errors.ts";
import { fitRecords } from "../../lib/votes/fit.ts";
import { csvOf, fitBytes, fitChunks, simulate } from "./support.ts";

const votes = simulate({ seed: 2, votes: 3000 }).map((vote) => ({ ...vote, a: `${vote.a} é`, b: `${vote.b} é` }));
const names = Object.keys(votes[0]);
const columnOf = (name) => votes.map((vote) => vote[name]);
const jsonLines = (records) => records.map((record) => JSON.stringify(record)).join("\n");
const parquet = (columnData, more) => parquetWriteBuffer({ columnData, rowGroupSize: 700, ...more });

const RESULTS = { a: "1-0", b: "0-1", tie: "1/2-1/2" };
const game = ({ a, b, winner, voter = 0 }, moves = "1. e4") =>
  `[Event "?"]\n[WhiteTeam "Reds"]\n[BlackTeam "Blues"]\n[White "${a}"]\n[Black "${b}"]\n[Result "${RESULTS[winner] ?? winner}"]\n[Voter "${voter}"]\n\n${moves} ${RESULTS[winner] ?? winner}\n\n`;

const nested = votes.map(({ a, b, winner, voter }) => ({
  model_a: { name: a },
  model_b: { name: b },
  winner,
  meta: { voter, total: 9 },
  text: '}"\\',
}));
const FILES = {
  CSV: csvOf(votes),
  "CSV from a spreadsheet": `\ufeffOur votes;;\r\n;;\r\n${Papa.unparse(votes, { delimiter: ";" })}\r\n;;;;;;\r\n`,
  "TSV in UTF-16": Buffer.from(`\ufeff${csvOf(votes).replaceAll(",", "\t")}`, "utf16le"),
  "CSV with bare returns": csvOf(votes).replaceAll("\n", "\r"),
  "CSV that holds PGN": Papa.unparse(votes.map((vote) => ({ ...vote, pgn: game(vote) }))),
  "JSON Lines, nested": jsonLines(nested),
  "JSON on one line": JSON.stringify(nested),
  "JSON, indented": JSON.stringify(nested, null, 2),
  "JSON with Python's NaN": jsonLines(votes).replaceAll("{", '{"time": NaN, '),
  "JSON, wrapped": JSON.stringify({ version: 1, data: { battles: votes } }),
  "JSON by id": JSON.stringify({ ...votes }),
  "JSON by column": JSON.stringify(Object.fromEntries(names.map((name) => [name, { ...columnOf(name) }]))),
  "JSON, split": JSON.stringify({ columns: names, data: votes.map(Object.values) }),
  Parquet: parquet(names.map((name) => ({ name, data: columnOf(name) }))),
  PGN: votes.map((vote) => game(vote, '{a [White "x"]\n; b} 1. e4 ; {\n%[x\n(1. d4 $1) e5')).join(""),
};

describe.each(Object.entries(FILES))("%s", (_, content) => {
  const options = { cluster: "voter" };
  const { rows } = fitRecords(votes, options).board;

  test("gives the same fit, whole or gzipped or in small pieces", async () => {
    expect((await fitBytes(content, options)).board.rows).toEqual(rows);
    expect((await fitBytes(gzipSync(Buffer.from(content)), options)).board.rows).toEqual(rows);
    expect((await fitChunks(content, 211, options)).board.rows).toEqual(rows);
  });
});

test("pages of Hugging Face rows are one set of votes", async () => {
  const page = (part) => JSON.stringify({ features: [], rows: part.map((row, row_idx) => ({ row_idx, row })) });
  const fit = await fitBytes([page(votes.slice(0, 100)), page(votes.slice(100))]);
  expect(fit.board.rows).toEqual(fitRecords(votes).board.rows);
});

test("nested controls are found, and their parts summed, in JSON and in Parquet", async () => {
  const metadata = votes.map(({ words_a, words_b }) => ({
    count_a: { h1: words_a, h2: 1 },
    count_b: { h1: 1, h2: words_b },
  }));
  const plain = votes.map((vote) => ({ ...vote, words_a: vote.words_a + 1, words_b: vote.words_b + 1 }));
  const { rows } = fitRecords(plain, { control: ["words"] }).board;
  const json = jsonLines(votes.map(({ a, b, winner }, index) => ({ a, b, winner, meta: metadata[index] })));
  const group = (name, num_children) => ({ name, num_children, repetition_type: "OPTIONAL" });
  const leaf = (name) => ({ name, type: "INT32", repetition_type: "OPTIONAL" });
  const text = ["a", "b", "winner"];
  const schema = [
    { name: "root", num_children: 4 },
    ...text.map((name) => ({ name, type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" })),
    group("meta", 2),
    ...["count_a", "count_b"].flatMap((name) => [group(name, 2), leaf("h1"), leaf("h2")]),
  ];
  const columns = [...text.map((name) => ({ name, data: columnOf(name) })), { name: "meta", data: metadata }];
  for (const content of [json, parquet(columns, { schema })])
    expect((await fitBytes(content, { control: ["count"] })).board.rows).toEqual(rows);
});

test("PGN: escaped names, games without moves, unfinished games and unknown players", async () => {
  const [a, b] = ['Ash \\"Rook\\"', "Elm"];
  const bare = `[White "${a}"][Black "${b}"][Result "0-1"]`;
  const fit = await fitBytes(
    bare + bare + game({ a, b, winner: "a" }) + game({ a, b, winner: "*" }) + game({ a: "?", b, winner: "a" }),
  );
  expect(fit.headToHead('Ash "Rook"', "Elm")).toEqual({ wins: 1, ties: 0, losses: 2 });
  expect(fit.warnings).toContain("Skipped 2 rows with no result.");
});

const one = { a: "Ash", b: "Elm", winner: "tie" };
const bad = { ...one, winner: "eh" };
test.each([
  ['a,b,winner,note\nAsh,Elm,a,"two\nlines"\nAsh,Elm,eh,\n', /:4: the winner "eh"/],
  [`${csvOf(votes)}Ash,Elm\np1,p2,a,1,1,1,true\n`, /:3002: this row has 2 cells, and the header has 7/],
  ["a,b,winner\nAsh, Jr,Elm,a\n", /:2: this row has 4 cells/],
  ['a,b,winner\nAsh,Elm,a\n"Ash,Elm,b\n', /:3: a quote is never closed/],
  ['a,b,winner\n"Ash,Elm,a\n"Ash",Elm,b\n', /:2: text follows a closing quote/],
  [Buffer.from("a,b,winner\nAsé,Elm,a\n", "latin1"), /:2: .* Save the file as UTF-8/],
  [jsonLines([one, one, bad]), /:3: the winner "eh"/],
  [JSON.stringify([one, bad], null, 1), /:7: the winner "eh"/],
  [JSON.stringify([one, one, bad]), /: vote 3: the winner "eh"/],
  [JSON.stringify([one, one]).slice(0, -1), /list is never closed/],
  [jsonLines([one, one]).slice(0, -4), /:2: the JSON stops in the middle/],
  [`${jsonLines([one])}\n{"a": Ash}\n`, /:2: .*not valid JSON/],
  [JSON.stringify({ train: [one], test: [one] }), /several lists of votes/],
  [parquet(Object.keys(one).map((name) => ({ name, data: [one[name], bad[name]] }))), /: row 2: the winner "eh"/],
  [Buffer.from(FILES.Parquet).subarray(0, 500), /Parquet file cannot be read/],
  [gzipSync(FILES.CSV).subarray(0, -20), /gzip file is damaged or cut short/],
  [game(one) + game(bad), /:16: the winner "eh"/],
  [game(one, "{ oops") + game(one, "{ fine }"), /:9: a comment opens with \{ and runs into the next game/],
  [game(one) + game(one).replace(/\[Black ".*\n/, ""), /:11: this game has no Black tag/],
  ["", /it is empty/],
])("a damaged file is refused, with the place: %#", async (content, message) => {
  await expect(fitBytes(content)).rejects.toThrow(message);
});

describe("limits and pathological input", () => {
  const many = (text) => text.repeat(300_000);
  test.each([
    [
      `a,b,winner\n${Array.from({ length: 32_501 }, (_, n) => `a${n},b${n},tie\n`).join("")}`,
      /:32502: over the limit of 65,000 players/,
    ],
    [`a,b,winner\n${"x".repeat(301)},y,a\n`, /over the limit of 300 characters/],
    [`a,b,winner\n"${"x".repeat(65 * 2 ** 20)}`, /:2: one record is over the limit of 64 MB/],
    [`a,b,winner\n${many("\n")}${many(",")}${many('""')}`, /no vote|this row has/],
    [many("c,"), /over the limit of 2000 columns/],
    [`{"a":${many("[")}`, /nested over the limit of 200 levels/],
    [`{"a":${many("[")}${many("]")}}\n`, /nested over the limit/],
    [many("{}"), /no votes were recognised/],
    [`[White "x${many('" ')}`, /tag cannot be read/],
    [`${game(one)}${many("[")}${many("{")}`, /never closed/],
    [many(" \t"), /it is empty/],
  ])("%#", async (content, message) => {
    await expect(fitBytes(content)).rejects.toThrow(message);
  });
});

describe("fuzzing", () => {
  test("whatever Papa Parse writes is read back", async () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab ,;\t"\n\r#é'), maxLength: 8 });
    const dialect = fc.record({
      delimiter: fc.constantFrom(",", ";", "\t"),
      newline: fc.constantFrom("\n", "\r\n"),
      quotes: fc.boolean(),
    });
    const readsBack = async (cells, settings) => {
      const rows = cells.map(([before, name, after]) => ({ before, a: `<${name}>`, winner: "tie", b: "Elm", after }));
      const fit = await fitBytes(Papa.unparse(rows, settings));
      expect(fit.diagnostics.votes).toBe(rows.length);
      expect(new Set(fit.board.rows.map(({ name }) => name))).toEqual(new Set(["Elm", ...rows.map(({ a }) => a)]));
    };
    await fc.assert(fc.asyncProperty(fc.array(fc.tuple(text, text, text), { minLength: 1 }), dialect, readsBack), {
      seed: 1,
      numRuns: 200,
    });
  });

  test("any cells, under any options, give a fit or a message of ours", async () => {
    const oneOf = (text) => fc.constantFrom(...text.split("|"));
    const [name, odd] = [oneOf("Ash|Elm|Fir|1|2"), oneOf('|NaN|-1|1e300|0.5|{|"|__proto__|a')];
    const rarely = (usual) => fc.oneof({ arbitrary: usual, weight: 150 }, odd);
    const cells = [name, name, oneOf("a|b|tie"), oneOf("0|1|90"), oneOf("0|5"), oneOf("true|true|false"), name];
    const header = oneOf(
      "a,b,winner,x_a,x_b,anony,voter\n|a,b,result,x_a,x_b,neutral,voter\n|a,b,c,wins_a,wins_b,x,voter\n|",
    );
    const [on, columns] = [fc.constant(true), fc.constantFrom({ a: 1, b: 2, winner: 3 }, { winner: "Ash", loser: 2 })];
    const options = fc.oneof(
      fc.record({ columns, online: on }, { requiredKeys: [] }),
      fc.record(
        { advantage: on, arena: on, control: oneOf("x"), cluster: oneOf("voter"), bootstrap: fc.constant(40) },
        { requiredKeys: [] },
      ),
    );
    const survives = async (head, rows, chosen) => {
      const outcome = await fitBytes(head + rows.join("\n"), chosen).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(EloAuditError);
      else
        for (const { rating, low, high } of outcome.board.rows)
          expect((low ?? -Infinity) < rating && rating < (high ?? Infinity)).toBe(true);
    };
    const rows = fc.array(fc.tuple(...cells.map(rarely)), { maxLength: 25, size: "max" });
    await fc.assert(fc.asyncProperty(header, rows, options, survives), { seed: 1, numRuns: 400 });
  });

  const few = votes.slice(0, 12);
  test.each([
    ["CSV", Papa.unparse(few, { quotes: true })],
    ["JSON", JSON.stringify({ battles: nested.slice(0, 12) })],
    ["JSON Lines", jsonLines(few)],
    ["PGN", few.map((vote) => game(vote, "1. e4 {a\nb} ; c\n")).join("")],
    ["Parquet", parquet(names.map((name) => ({ name, data: few.map((vote) => vote[name]) })))],
  ])("damaged %s gives a fit or a message of ours", async (_, content) => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...'"\\{}[],;:\n\r\0 0ÿ')), {
      minLength: 1,
      maxLength: 4,
    });
    const survives = async (changes) => {
      const bytes = Buffer.from(Buffer.from(content));
      for (const [place, character] of changes) bytes[place % bytes.length] = character.charCodeAt(0);
      const outcome = await fitBytes(bytes).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(EloAuditError);
      else expect(outcome.board.rows.every(({ rating, low, high }) => low < rating && rating < high)).toBe(true);
    };
    await fc.assert(fc.asyncProperty(edits, survives), { seed: 1, numRuns: 150 });
  });
});
