import { isDeepStrictEqual } from "node:util";
import { byEach, groupBy, oncePer } from "../../base/collections.ts";
import type { Board, Row } from "../board.ts";

/** A repeat is looked for among this many of the fullest boards, which keeps a page of thousands linear. */
const MOST_COMPARED = 20;

const rowsByName = oncePer((board: Board) => groupBy(board.rows, ({ name }) => name));

/** Whether `copy` only repeats some of `board`'s names and ratings. If so, `board` takes what only it states. */
function absorbs(board: Board, copy: Board): boolean {
  if (copy.rows.length > board.rows.length || copy.ranksOnly !== board.ranksOnly) return false;
  const rounding = 0.5001 * 10 ** -Math.min(board.decimals, copy.decimals, 2);
  const originalOf = ({ name, rating }: Row): Row | undefined =>
    rowsByName(board)
      .get(name)
      ?.slice(0, 10)
      .find((row) => Math.abs(row.rating - rating) <= rounding);
  if (!copy.rows.every(originalOf)) return false;
  // Lists of one layout are boards side by side if they are keyed categories, or each has its own ranks.
  const ranksAfresh = copy.rows.some((row) => row.rank !== originalOf(row)!.rank);
  const sameLayout = board.name !== copy.name && isDeepStrictEqual(board.columns, copy.columns);
  if (sameLayout && (ranksAfresh || copy.columns.name === "key")) return false;
  for (const row of copy.rows) if (row.preliminary) originalOf(row)!.preliminary = true;
  if (copy.rows.length === board.rows.length && board.rows.every(({ rank }) => rank === null))
    for (const row of copy.rows) originalOf(row)!.rank = row.rank;
  board.date ??= copy.date;
  board.totalVotes ??= copy.totalVotes;
  return true;
}

function fullnessOf({ rows, decimals }: Board): number[] {
  return [rows.length, decimals, Object.values(rows[0]!).filter((value) => value !== null).length];
}

/** Drops each board that repeats a fuller one from another list: the visible table, a chart's data. Keeps the order. */
export function withoutRepeats(lists: readonly Board[][]): Board[] {
  const listOf = new Map(lists.flatMap((boards) => boards.map((board) => [board, boards])));
  const kept: Board[] = [];
  for (const board of lists.flat().sort(byEach((board) => fullnessOf(board).map((figure) => -figure)))) {
    const isOriginal = (fuller: Board): boolean => listOf.get(fuller) !== listOf.get(board) && absorbs(fuller, board);
    if (kept.slice(0, MOST_COMPARED).some(isOriginal)) listOf.delete(board);
    else kept.push(board);
  }
  return [...listOf.keys()];
}
