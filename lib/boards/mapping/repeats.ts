import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../base/collections.ts";
import type { Board, Row } from "../board.ts";

/** A repeat is looked for among this many of the fullest boards, which keeps a page of thousands linear. */
const MOST_COMPARED = 20;

const rowsByName = new WeakMap<Board, Map<string, Row[]>>();

function namesakes(board: Board, name: string): Row[] {
  const index = rowsByName.get(board) ?? groupBy(board.rows, (row) => row.name);
  rowsByName.set(board, index);
  return index.get(name)?.slice(0, 10) ?? [];
}

/** Whether `copy` only repeats some of `board`'s names and ratings. If so, `board` takes what only it states. */
function absorbs(board: Board, copy: Board): boolean {
  if (copy.rows.length > board.rows.length || copy.ranksOnly !== board.ranksOnly) return false;
  const rounding = 0.5001 * 10 ** -Math.min(board.decimals, copy.decimals, 2);
  const originalOf = ({ name, rating }: Row): Row | undefined =>
    namesakes(board, name).find((row) => Math.abs(row.rating - rating) <= rounding);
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

function detailOf({ rows: [row] }: Board): number {
  return Object.values(row!).filter((value) => value !== null).length;
}

/** Drops each board that repeats a fuller one from another list: the visible table, a chart's data. Keeps the order. */
export function withoutRepeats(lists: readonly Board[][]): Board[] {
  const entries = lists.flatMap((boards) => boards.map((board) => ({ board, boards })));
  const fullestFirst = entries.toSorted(
    ({ board: a }, { board: b }) =>
      b.rows.length - a.rows.length || b.decimals - a.decimals || detailOf(b) - detailOf(a),
  );
  const kept: typeof entries = [];
  for (const entry of fullestFirst) {
    const repeats = kept
      .slice(0, MOST_COMPARED)
      .some(({ board, boards }) => boards !== entry.boards && absorbs(board, entry.board));
    if (!repeats) kept.push(entry);
  }
  const keeps = new Set(kept);
  return entries.filter((entry) => keeps.has(entry)).map(({ board }) => board);
}
