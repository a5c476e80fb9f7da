import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { EloAuditError } from "../../lib/base/errors.ts";
import { quickNumber } from "../../lib/boards/cell-numbers.ts";
import { extractText } from "../../lib/text/text.ts";
import { boardIn, boardsIn, pageOf, streamed, table, tsv } from "./pages.ts";

const RUNS = { seed: 20261015, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };

const soup = (pieces, maxLength) => fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(""));
const refused = (error) => {
  if (!(error instanceof EloAuditError)) throw error;
  return [];
};

/** A page gives sound boards or a message of ours, and never any other error. */
async function expectSound(page) {
  for (const { rows } of await boardsIn(page).catch(refused)) {
    for (const { name, rating, low, high, rankRange } of rows) {
      expect(name && Number.isFinite(rating) && (low === null ? high === null : low <= high)).toBe(true);
      if (rankRange) expect(rankRange[0]).toBeLessThanOrEqual(rankRange[1]);
    }
  }
  await extractText(pageOf(page)).catch(refused);
}

test("figures written for any locale read back exactly, or are refused", async () => {
  const row = fc.record({
    rating: fc.integer({ min: 30_000, max: 350_000 }),
    half: fc.integer({ min: 100, max: 9000 }),
    votes: fc.nat(3e6),
  });
  const locales = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE");
  const style = fc.record({ locale: locales, useGrouping: fc.boolean(), places: fc.nat(2), inline: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(
      fc.array(row, { minLength: 1, maxLength: 4 }),
      style,
      async (rows, { locale, useGrouping, places, inline }) => {
        const { format } = new Intl.NumberFormat(locale, { useGrouping });
        const exact = (hundredths) => Number((hundredths / 100).toFixed(places));
        const cells = rows.map(({ rating, half, votes }, at) => [
          `m${at}`,
          `${format(exact(rating))}${inline ? "" : "\t"}±${format(exact(half))}`,
          format(votes),
        ]);
        const board = await boardIn(tsv(["name", inline ? "elo" : "elo\tci", "votes"], ...cells)).catch((error) => {
          expect(error.message).toMatch(/is ambiguous/);
        });
        for (const { name, rating, high, votes } of board?.rows ?? []) {
          const written = rows[Number(name.slice(1))];
          expect([rating, votes]).toEqual([exact(written.rating), written.votes]);
          expect(high - rating).toBeCloseTo(exact(written.half), 6);
        }
      },
    ),
    RUNS,
  );
});

test("a CSV reads the same with no quotes as with each cell in them", async () => {
  const cell = fc.constantFrom("", "0", "7", "007", "1500", "1400", "1400.5", "12345678901", " 3", "a", "b");
  const read = (rows, quote) => {
    const lines = rows.map((row) => row.map((text) => quote + text + quote).join());
    return boardsIn(["id,name,blitz elo,rapid elo", ...lines, ""].join("\n")).catch(({ message }) => message);
  };
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(cell, cell, cell, cell), { maxLength: 4 }), async (rows) => {
      expect(await read(rows, "")).toEqual(await read(rows, '"'));
    }),
    RUNS,
  );
});

test("any cells", async () => {
  const cell = soup([..."0159,.±+-−/ ()[]%e", "1503", "1e999", "Preliminary"], 6);
  const header = ["rank", "range", "name", "elo", "ci", "votes"];
  const row = fc.tuple(cell, cell, fc.constantFrom("a", "b", ""), fc.oneof(cell, fc.constant("1503")), cell, cell);
  await fc.assert(
    fc.asyncProperty(fc.array(row, { maxLength: 2 }), (rows) => expectSound(tsv(header, ...rows))),
    RUNS,
  );
});

test("any markup or text", async () => {
  const html = [
    "<table>",
    "</table>",
    "<tr>",
    "<td>",
    "<td rowspan=3 colspan=2>",
    "</td>",
    "<caption>",
    "<pre>",
    "<a>",
    "<script>",
    "</script>",
    "<title>",
  ];
  const text = [
    "name",
    "elo",
    "1500",
    "a",
    "\n",
    "\n\n",
    "|",
    "|---|---|\n",
    ",",
    '"',
    " ",
    "  ",
    "# ",
    " : ",
    "```\n",
    "---\n",
  ];
  const start = fc.constantFrom(
    "",
    "<table><tr><td>name<td>elo<tr>",
    "name,elo\n",
    "|name|elo|\n",
    "Rank Name Elo\n1 a 9\n",
  );
  await fc.assert(
    fc.asyncProperty(start, soup([...html, ...text, ...text], 30), (head, rest) => expectSound(head + rest)),
    RUNS,
  );
});

test("any JSON, alone or streamed", async () => {
  const key = fc.constantFrom(
    "name",
    "elo",
    "ci",
    "rank",
    "data",
    "headers",
    "components",
    "layout",
    "children",
    "meta",
    "category",
    "date",
    "__proto__",
  );
  const leaf = fc.constantFrom(
    "a",
    "name",
    "elo",
    1500,
    3,
    -1,
    null,
    true,
    "$",
    "$0",
    "$0:data",
    "$0:__proto__",
    "$undefined",
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      leaf,
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value"), { maxKeys: 4 }),
      fc.record({ name: leaf, elo: leaf, data: tie("value") }),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(value, async (data) => {
      await expectSound(JSON.stringify(data));
      await expectSound(streamed(`0:${JSON.stringify(data)}\n`));
    }),
    RUNS,
  );
});

test.each([
  ["HTML", `<html>${"<div>".repeat(100_000)}`, /nested over the limit of 1000/],
  ["JSON", `${"[".repeat(100_000)}${"]".repeat(100_000)}`, /nested over the limit of 500/],
  ["gzip", Buffer.concat(Array(257).fill(gzipSync(Buffer.alloc(2 ** 20)))), /over the limit of 256 MB/],
])("%s past its limit is refused", async (_, page, message) => {
  await expect(boardsIn(page)).rejects.toThrow(message);
});

test("a cell that spans a billion columns is cut to size", async () => {
  const page = table(["Name", "Elo"], ["a", 1500]).replace("</table>", "<tr><td colspan=1000000000>x</table>");
  expect((await boardIn(page)).rows).toHaveLength(1);
});

test("the quick reader of plain figures agrees with Number, or declines", () => {
  const figure = fc.stringMatching(/^[0-9]{0,12}\.?[0-9]{0,8}\.?$/);
  const agrees = (text) =>
    Object.is(quickNumber(text), /^\d*\.?\d+$/.test(text) && text.length <= 15 ? Number(text) : Number.NaN);
  fc.assert(fc.property(figure, agrees), { seed: 1, numRuns: 3000 });
});

test.each([
  [
    "LaTeX",
    ["\\begin{tabular}{ll} name & elo \\\\ a & 1500 \\\\"],
    [
      "\\end{tabular}",
      "\\begin{tabular}",
      "\\multicolumn{999}{c}",
      "\\multirow{9}{*}",
      "\\caption",
      "\\pm",
      "\\constructor",
      "\\\\",
      ..."{}&$^_%\\[]\n",
    ],
  ],
  [
    "script",
    ["const rows = ", "<html><script>x = "],
    ["[{name:'a',elo:1500}", "{elo:", "name,elo\\n", "JSON.parse(", "//", ..."{}[]\"'`\\,=\n"],
  ],
  ["list with no header", ["a,1500\nb,1400\nc,1300\n", "1. a - 1500\n"], ["name,elo\n", "# ", " ± ", ...',;:="\t\n ']],
  [
    "joined export",
    ["rank,name,elo\n1,a,1500\n"],
    ["elo,name\n", "name,rank,elo,se\n", "model,version,", "1,", ...',\n"'],
  ],
  ["aligned list", ["ID Number  Name    OCT26 Gms\n"], ["1          Ash     1500  3\n", "   ", "----", ...":\n "]],
])("any %s", async (_, starts, pieces) => {
  const rest = soup([...pieces, "a", "1500", "7"], 25);
  const page = fc.tuple(fc.constantFrom(...starts), rest, fc.constantFrom("", "\\end{tabular}", "</script>"));
  await fc.assert(
    fc.asyncProperty(page, (parts) => expectSound(parts.join(""))),
    RUNS,
  );
});
