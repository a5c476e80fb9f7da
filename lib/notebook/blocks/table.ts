import * as v from "valibot";
import { EloAuditError } from "../../base/errors.ts";
import { fixed, grouped } from "../../base/format.ts";
import type { Row } from "../../boards/board.ts";
import { describeRange } from "../../ratings/rank-range.ts";
import type { Block } from "../content.ts";
import { withInterval } from "../display.ts";
import { need } from "../expressions/operators.ts";
import { oneOf, readFields, words } from "../fields.ts";
import { rowValue } from "../rows.ts";
import { type BlockContext, boardAt, chosenRows, expression, rowChoice, valueAt } from "./context.ts";
import { formulaTable, type RowInput, type Table } from "./formula-table.ts";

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
  caption: v.optional(words),
};

function boardTable(rows: Row[], wanted: BoardColumn[] | undefined): Table {
  const keys = wanted ?? USUAL_COLUMNS.filter((key) => rows.some((row) => BOARD_COLUMNS[key].cell(row) !== null));
  return {
    type: "table",
    columns: keys.map((key) => ({ title: BOARD_COLUMNS[key].title, numeric: key !== "name" })),
    rows: rows.map((row) => keys.map((key) => ({ shown: String(BOARD_COLUMNS[key].cell(row) ?? "–"), origin: null }))),
  };
}

/** Each item is worked out alone, so that it keeps its own origin. A bare date is a date, not a subtraction. */
async function itemsOf(context: BlockContext, given: string | string[] | Record<string, string>): Promise<RowInput[]> {
  if (typeof given === "string") {
    const list = await valueAt(context, "in", given);
    if (list.type === "source")
      throw new EloAuditError(`to go over a board's rows, write "board: ${given}" in place of "in".`);
    return need("list", list, "in").items.map((value) => ({ value }));
  }
  const items: RowInput[] = [];
  for (const [label, written] of Object.entries(given)) {
    const value = await valueAt(context, "in", written.replace(/^\d{4}-\d\d-\d\d$/, '"$&"'));
    items.push(Array.isArray(given) ? { value } : { value, label });
  }
  return items;
}

/** A board's rows, or formulas over a list of inputs. */
export async function tableBlock(context: BlockContext): Promise<Block> {
  const given = readFields(context.fields, FIELDS, context.problems);
  const { columns, caption = null } = given;
  const formulas = columns && !Array.isArray(columns) ? columns : null;
  const limited = <Each>(items: readonly Each[]): readonly Each[] => {
    if (items.length <= LONGEST_TABLE) return items;
    throw new EloAuditError(`the table is over the limit of ${grouped(LONGEST_TABLE)} rows.`);
  };
  if (given.board !== undefined) {
    const on = await boardAt(context, "board", given.board);
    const rows = [...limited(await chosenRows(context, on, given.rows))];
    const exhibit = formulas
      ? await formulaTable(
          context,
          given.for ?? "each",
          rows.map((row) => ({ value: rowValue(on, row) })),
          formulas,
        )
      : boardTable(rows, columns as BoardColumn[] | undefined);
    return { exhibit, caption, basis: [{ type: "lookup", on, row: null }] };
  }
  if (!given.for || given.in === undefined || !formulas) {
    throw new EloAuditError('a table takes "board", or else "for", "in" and "columns" of the form `Title: formula`.');
  }
  const items = limited(await itemsOf(context, given.in));
  return { exhibit: await formulaTable(context, given.for, items, formulas), caption, basis: [] };
}
