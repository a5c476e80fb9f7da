import { unique } from "../base/collections.ts";
import { counted, ordinal } from "../base/format.ts";
import type { Board, Row } from "../boards/board.ts";
import { placeOf } from "./places.ts";

export interface RankOnBoard {
  board: string;
  rank: number;
}

/** As the board prints it, else by rating. */
export const rankOf = (row: Row, board: Board): number | null => row.rank ?? placeOf(row, board);

/** A row's rank in each of a page's categories that gives it one. A column of ranks under another setting is none. */
export function ranksAcross(boards: readonly Board[], name: string): RankOnBoard[] {
  return boards.flatMap((board) => {
    const [row, namesake] = board.ranksOnly ? [] : board.rows.filter((one) => one.name === name);
    const rank = row && !namesake ? rankOf(row, board) : null;
    return rank === null ? [] : { board: board.name, rank };
  });
}

function describeNamed(firsts: readonly string[], named: readonly string[]): string {
  const count = firsts.filter((board) => named.includes(board)).length;
  if (count === 0) return "";
  if (count < firsts.length) return `; the claims here name ${count} of them`;
  return `; the post names ${["that one", "those two"][count - 1] ?? `those ${count}`}`;
}

/** "Lumen 3 is first in 2 of the 9 categories that rank it; the post names those two. In the other 7 it is 2nd to 5th." */
export function describeFirsts(name: string, ranks: readonly RankOnBoard[], named: readonly string[] = []): string {
  const firsts = ranks.filter(({ rank }) => rank === 1).map(({ board }) => board);
  const others = ranks.map(({ rank }) => rank).filter((rank) => rank > 1);
  const all = `${counted(ranks.length, "category", "categories")} that rank it`;
  if (others.length === 0) return `${name} is first in all ${all}.`;
  const spread = unique([Math.min(...others), Math.max(...others)])
    .map(ordinal)
    .join(" to ");
  if (firsts.length === 0) return `${name} is first in none of the ${all}: it is ${spread}.`;
  const rest = others.length === 1 ? "the other" : `the other ${others.length}`;
  return `${name} is first in ${firsts.length} of the ${all}${describeNamed(firsts, named)}. In ${rest} it is ${spread}.`;
}
