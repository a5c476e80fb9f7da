import { groupBy, oncePer } from "../base/collections.ts";
import type { Board, Row } from "../boards/board.ts";
import { type Gap, gapBetween, hasInterval } from "../ratings/gap.ts";
import type { Worked } from "../ratings/working.ts";

/** A board's rows by some key of theirs, so that no claim has to go through them all. */
export function indexBy<Key>(keyOf: (row: Row) => Key): (rows: Row[]) => Map<Key, Row[]> {
  return oncePer((rows) => groupBy(rows, keyOf));
}

const byName = indexBy(({ name }): string | null => name);
const byRank = indexBy(({ rank }) => rank);

export const rowsNamed = ({ rows }: Board, name: string | null): Row[] => byName(rows).get(name) ?? [];

export function soleRow(board: Board, name: string | null): Row | null {
  const rows = rowsNamed(board, name);
  return rows.length === 1 ? rows[0]! : null;
}

/** The other rows with the same printed rank as this one. */
export function sharingRank({ rows }: Board, row: Row): Row[] {
  const ranked = row.rank === null ? [] : byRank(rows).get(row.rank)!;
  return ranked.filter((other) => other !== row);
}

/** What a board gives for at least one of its rows. */
export const figuresGiven: (board: Board) => Record<"ranks" | "votes" | "intervals", boolean> = oncePer(({ rows }) => ({
  ranks: rows.some(({ rank }) => rank !== null),
  votes: rows.some(({ votes }) => votes !== null),
  intervals: rows.some(hasInterval),
}));

/** A name's words in lower case, each between spaces. */
export const wordsIn = (name: string): string => ` ${name.toLowerCase()} `.replace(/[^\p{L}\p{N}.]+/gu, " ");

export function gapOn(board: Board, subject: Row, rival: Row): Worked<Gap> {
  return gapBetween(subject, rival, board.gapMargin?.(subject.name, rival.name));
}
