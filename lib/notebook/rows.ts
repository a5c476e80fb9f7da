import { describeMoment } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { counted, grouped } from "../base/format.ts";
import type { Row } from "../boards/board.ts";
import { rowsNamed } from "../checks/rows.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { sameRow } from "../names/match-rows.ts";
import { didYouMeanRow } from "../names/spellings.ts";
import { describeRange } from "../ratings/rank-range.ts";
import { withInterval } from "./display.ts";
import { need } from "./expressions/operators.ts";
import { boardPool } from "./pools.ts";
import type { SourceBoard } from "./source.ts";
import type { FitFacts } from "./source-board.ts";
import { numberValue, type RecordValue, type Value } from "./values.ts";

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
  const ranked = excerpt ? rows.filter(({ rank }) => rank === position) : [];
  const row = excerpt ? (ranked.length === 1 ? ranked[0] : undefined) : rows[position - 1];
  if (row) return row;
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
  if (named.length > 1) {
    const positions = named.map((row) => on.board.rows.indexOf(row) + 1).join(", ");
    throw new EloAuditError(
      `${describeBoard(on)} has several rows named "${key}". Pick one by position: ${positions}.`,
    );
  }
  throw new EloAuditError(`${describeBoard(on)} has no row named "${key}".${didYouMeanRow(on.board, key)}`);
}

/** The same row in another reading, matched as a diff does. */
export function followRow(on: BoardReading, from: NonNullable<RecordValue["place"]>): Row {
  const row = sameRow(from.row, from.on.board, on.board);
  if (row) return row;
  throw new EloAuditError(`${describeBoard(on)} has no row that is "${from.row.name}" of ${describeBoard(from.on)}.`);
}

const rowValues = new WeakMap<Row, RecordValue>();

export function rowValue(on: BoardReading, row: Row): RecordValue {
  // Several sources, or readings with one body, may share the very same row.
  if (rowValues.get(row)?.place?.on !== on) rowValues.set(row, newRowValue(on, row));
  return rowValues.get(row)!;
}

function newRowValue(on: BoardReading, row: Row): RecordValue {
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
    margin: rated(low === null || high === null ? null : (high - low) / 2),
    votes: count(row.votes, "vote count"),
    rank: count(row.rank, "rank"),
    rankRange: rankRange
      ? { type: "list", items: rankRange.map((rank) => count(rank, "rank")), shown: describeRange(rankRange), origin }
      : absent("rank range"),
  };
  const shown = withInterval(row);
  return { type: "record", fields: new Map(Object.entries(fields)), shown, place: { on, row }, origin };
}

export function placeOf(value: Value, what: string): NonNullable<RecordValue["place"]> {
  if (value.type === "record" && value.place) return value.place;
  throw new EloAuditError(`${what} must be a board's row, such as row(board, "name").`);
}
