import { oncePer } from "../base/collections.ts";
import { describeMoment } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { counted, grouped } from "../base/format.ts";
import type { Row } from "../boards/board.ts";
import { rowsNamed } from "../checks/rows.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { didYouMeanRow } from "../names/spellings.ts";
import { describeRange } from "../ratings/rank-range.ts";
import { withInterval } from "./display.ts";
import type { FitFacts, SourceBoard } from "./source.ts";
import { boardPool, need, numberValue, type Value } from "./values.ts";

export function describeBoard({ source, reading }: BoardReading): string {
  return `${source} (${describeMoment(reading.observed)})`;
}

/** The board that a source, or `on(source, date)`, stands for. */
export async function boardOf(value: Value, what: string): Promise<SourceBoard> {
  const { source, day } = need("source", value, what);
  const board = await source.lastBoard(source.countThrough(day));
  if (board) return board;
  throw source.unread(day);
}

export function fitOf({ fit, source }: SourceBoard): FitFacts {
  if (fit) return fit;
  throw new EloAuditError(`${source} is not fitted from votes. Give the source "votes: true" if it holds them.`);
}

function rowAt(on: BoardReading, position: number): Row {
  const { rows, excerpt } = on.board;
  const [row, another] = excerpt ? rows.filter(({ rank }) => rank === position) : [rows[position - 1]];
  if (row && !another) return row;
  const why = excerpt
    ? "is an excerpt, with no one row of that rank"
    : `has ${counted(rows.length, "row")}, counted from 1`;
  throw new EloAuditError(`there is no row ${position}: ${describeBoard(on)} ${why}.`);
}

/** By its exact name, or its position from 1. A near miss is suggested and never taken. */
export function findRow(on: BoardReading, key: string | number): Row {
  if (typeof key === "number") return rowAt(on, key);
  const named = rowsNamed(on.board, key);
  if (named.length === 1) return named[0]!;
  if (named.length === 0)
    throw new EloAuditError(`${describeBoard(on)} has no row named "${key}".${didYouMeanRow(on.board, key)}`);
  const positions = named.map((row) => on.board.rows.indexOf(row) + 1).join(", ");
  throw new EloAuditError(`${describeBoard(on)} has several rows named "${key}". Pick one by position: ${positions}.`);
}

/** Half an interval's width. */
export function marginOf({ low, high }: Pick<Row, "low" | "high">): number | null {
  return low === null || high === null ? null : (high - low) / 2;
}

// By board first, since several sources, or readings with one body, may share the very same row.
const rowValues = oncePer((on: BoardReading) => oncePer((row: Row) => newRowValue(on, row)));

export const rowValue = (on: BoardReading, row: Row): Value => rowValues(on)(row);

function newRowValue(on: BoardReading, row: Row): Value {
  const origin = { type: "lookup", on, row } as const;
  const pools = [boardPool(on)];
  const absent = (what: string): Value => {
    return { type: "absent", reason: `${describeBoard(on)} gives no ${what} for "${row.name}"`, origin };
  };
  const rated = (figure: number | null): Value =>
    figure === null ? absent("interval") : numberValue(figure, { origin, pools, rated: true });
  const count = (figure: number | null, what: string): Value =>
    figure === null ? absent(what) : numberValue(figure, { origin, pools, rated: false }, grouped(figure));
  const { name, rating, low, high, rankRange } = row;
  const fields: Record<string, Value> = {
    name: { type: "text", value: name, origin },
    rating: rated(rating),
    low: rated(low),
    high: rated(high),
    margin: rated(marginOf(row)),
    votes: count(row.votes, "vote count"),
    rank: count(row.rank, "rank"),
    rankRange: rankRange
      ? { type: "list", items: rankRange.map((rank) => count(rank, "rank")), shown: describeRange(rankRange), origin }
      : absent("rank range"),
  };
  const shown = withInterval(row);
  return { type: "record", fields: new Map(Object.entries(fields)), shown, place: { on, row }, origin };
}
