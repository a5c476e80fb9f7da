import { firstIndex } from "../base/collections.ts";
import type { Board, Row } from "../boards/board.ts";
import { matchBoards } from "../names/match-rows.ts";
import { assumedMargin, marginOf, medianChange } from "./scale-changes.ts";

/** A row's place by rating, which equal ratings share. Where the ratings cannot give one, its printed rank. */
export function placeOf(row: Row, { rows, excerpt, ranksOnly }: Board): number | null {
  if (excerpt || ranksOnly) return row.rank;
  return 1 + firstIndex(rows.length, (index) => rows[index]!.rating <= row.rating);
}

/** The rows in first place: several if they tie, and none if an excerpt does not show it. */
export function firstRows({ rows, excerpt, ranksOnly }: Board): Row[] {
  if (excerpt || ranksOnly) return rows.filter(({ rank }) => rank === 1);
  const tied = firstIndex(rows.length, (index) => rows[index]!.rating < rows[0]!.rating);
  return rows.slice(0, tied);
}

/** Of the rows that `other` lacks, those that stand so low that a cut at its last row would hide them. */
export function belowLastRow(lacking: readonly Row[], other: Board, shift: number): Set<Row> {
  const last = other.rows.at(-1)?.rating ?? Number.POSITIVE_INFINITY;
  // A row just above the cut on one day may be just below it on the other.
  const noise = (row: Row): number => Math.SQRT2 * (marginOf(row) ?? assumedMargin(other));
  return new Set(lacking.filter((row) => row.rating + shift - noise(row) <= last));
}

/** A young board grows by a third with a row or two, so an earlier board counts as cut only if it lacks this many. */
const FEWEST_RESTORED = 3;

/**
 * The rows that each board lacks only because it was cut: it is a quarter shorter than the other or more, by rows that
 * stand below its last one.
 */
export function cutOff(before: Board, after: Board): { before: Set<Row>; after: Set<Row> } {
  const { onlyBefore, onlyAfter } = matchBoards(before, after);
  const lostTo = (short: Board, long: Board, lacking: Row[], sign: number, fewest: number): Set<Row> => {
    const shift = short.rows.length <= 0.75 * long.rows.length ? medianChange(before, after) : null;
    const below = belowLastRow(shift === null ? [] : lacking, short, sign * (shift ?? 0));
    return below.size >= Math.max(fewest, long.rows.length / 4) ? below : new Set();
  };
  return {
    before: lostTo(before, after, onlyAfter, -1, FEWEST_RESTORED),
    after: lostTo(after, before, onlyBefore, 1, 1),
  };
}
