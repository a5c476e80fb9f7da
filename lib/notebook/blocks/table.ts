import * as v from "valibot";
import { EloAuditError } from "../../base/errors.ts";
import { capitalised, fixed, grouped } from "../../base/format.ts";
import type { Row } from "../../boards/board.ts";
import { describeRange } from "../../ratings/rank-range.ts";
import type { Exhibit, PrintedValue } from "../content.ts";
import { display, spelledOut, withInterval } from "../display.ts";
import { equationText } from "../equations.ts";
import { oneOf, words } from "../fields.ts";
import { type Working, wholeBoard } from "../origins.ts";
import { rowValue } from "../rows.ts";
import { need, type Value } from "../values.ts";
import { type BlockContext, type ExhibitBlock, exhibitBlock, expression, rowChoice } from "./context.ts";

const LONGEST_TABLE = 2000;

const BOARD_COLUMNS = {
  rank: { title: "Rank", cell: ({ rank }: Row) => rank },
  name: { title: "Name", cell: ({ name }: Row) => name },
  rating: { title: "Rating", cell: (row: Row) => withInterval(row) },
  low: { title: "Low", cell: ({ low }: Row) => (low === null ? null : fixed(low)) },
  high: { title: "High", cell: ({ high }: Row) => (high === null ? null : fixed(high)) },
  votes: { title: "Votes", cell: ({ votes }: Row) => (votes === null ? null : grouped(votes)) },
  rankrange: { title: "Rank range", cell: ({ rankRange }: Row) => rankRange && describeRange(rankRange) },
};
type BoardColumn = keyof typeof BOARD_COLUMNS;
const USUAL_COLUMNS: BoardColumn[] = ["rank", "name", "rating", "votes", "rankrange"];

const FIELDS = {
  board: v.optional(expression),
  rows: v.optional(rowChoice, 10),
  for: v.optional(words),
  in: v.optional(v.union([expression, v.array(expression), v.record(v.string(), expression)])),
  columns: v.optional(
    v.union([v.array(oneOf(Object.keys(BOARD_COLUMNS) as BoardColumn[])), v.record(v.string(), expression)]),
  ),
};

function boardTable(rows: Row[], wanted: BoardColumn[] | undefined): Exhibit {
  const keys = wanted ?? USUAL_COLUMNS.filter((key) => rows.some((row) => BOARD_COLUMNS[key].cell(row) !== null));
  return {
    type: "table",
    columns: keys.map((key) => ({ title: BOARD_COLUMNS[key].title, numeric: key !== "name" })),
    rows: rows.map((row) => keys.map((key) => ({ shown: String(BOARD_COLUMNS[key].cell(row) ?? "–"), origin: null }))),
  };
}

/** What one row is worked out from. `label` is the author's name for the row, which heads it. */
type RowInput = { value: Value; label?: string };

/** Each item is worked out alone, so that it keeps its own origin. A bare date is a date, not a subtraction. */
async function itemsOf(block: BlockContext, given: string | string[] | Record<string, string>): Promise<RowInput[]> {
  if (typeof given === "string") {
    const list = await block.value("in", given);
    if (list.type === "source")
      throw new EloAuditError(`to go over a board's rows, write "board: ${given}" in place of "in".`);
    return need("list", list, "in").items.map((value) => ({ value }));
  }
  const items: RowInput[] = [];
  for (const [label, written] of Object.entries(given)) {
    const value = await block.value("in", written.replace(/^\d{4}-\d\d-\d\d$/, '"$&"'));
    items.push(Array.isArray(given) ? { value } : { value, label });
  }
  return items;
}

/** What is typed in the block itself is there for all to see. */
const isTraced = ({ origin }: Value): boolean => origin?.type !== "typed" || origin.name !== null;

/** One working for a row, since its cells often share steps. */
function rowCells({ value: item, label }: RowInput, values: Value[], titles: string[]): PrintedValue[] {
  // A cell's own working, as against that of the row's item or of a name that it only repeats.
  const own = values.map(({ origin }) =>
    origin?.type === "working" && origin.name === null && origin !== item.origin ? origin : null,
  );
  const lines = own.flatMap((working, column) => {
    if (!working) return [];
    const { steps, results, inParts } = working;
    // The column's title names the cell's own sum.
    return [...steps, ...results.map((line) => (inParts ? line : { ...line, label: titles[column]! }))];
  });
  const merged: Working = {
    type: "working",
    name: null,
    title: `The table’s line for “${label ?? (values[0] && display(values[0]))}”`,
    expression: null,
    steps: [...new Map(lines.map((line) => [equationText(line), line])).values()],
    results: [],
    inParts: true,
    inputs: own.flatMap((working) => working?.inputs ?? []).filter(isTraced),
  };
  const cells = values.map((value, column) => ({
    shown: display(value),
    origin: own[column] ? merged : isTraced(value) ? value.origin : null,
  }));
  return label === undefined ? cells : [{ shown: label, origin: null }, ...cells];
}

/** A column for each formula and a row for each item, which the formulas know as `variable`. */
async function formulaTable(
  block: BlockContext,
  variable: string,
  items: RowInput[],
  formulas: Record<string, string>,
): Promise<Exhibit> {
  const { scope } = block;
  const filled: Value[][] = items.map(() => []);
  const columns = items[0]?.label === undefined ? [] : [{ title: capitalised(spelledOut(variable)), numeric: false }];
  for (const [title, formula] of Object.entries(formulas)) {
    await block.at(title, async () => {
      for (const [row, item] of items.entries()) {
        const value = await scope.evaluate(formula, async (name) =>
          name === variable ? item.value : scope.names(name),
        );
        // A value that cannot be printed is blamed on its column.
        display(value);
        filled[row]!.push(value);
      }
    });
    columns.push({ title, numeric: filled.every((values) => values.at(-1)!.type !== "text") });
  }
  return {
    type: "table",
    columns,
    rows: items.map((item, row) => rowCells(item, filled[row]!, Object.keys(formulas))),
  };
}

function limited<Item>(items: Item[]): Item[] {
  if (items.length <= LONGEST_TABLE) return items;
  throw new EloAuditError(`the table is over the limit of ${grouped(LONGEST_TABLE)} rows.`);
}

/** A board's rows, or formulas over a list of inputs. */
export const tableBlock: ExhibitBlock = exhibitBlock(FIELDS, async (given, block) => {
  const { columns } = given;
  if (given.board !== undefined) {
    const on = await block.board(given.board);
    const rows = limited(await block.rows(on, given.rows));
    const basis = [wholeBoard(on)];
    if (!columns || Array.isArray(columns)) return { exhibit: boardTable(rows, columns), basis };
    const items = rows.map((row) => ({ value: rowValue(on, row) }));
    return { exhibit: await formulaTable(block, given.for ?? "each", items, columns), basis };
  }
  if (!given.for || given.in === undefined || !columns || Array.isArray(columns))
    throw new EloAuditError('a table takes "board", or else "for", "in" and "columns" of the form `Title: formula`.');
  const items = limited(await itemsOf(block, given.in));
  return { exhibit: await formulaTable(block, given.for, items, columns), basis: [] };
});
