import { roundTo } from "../base/format.ts";
import type { Row } from "../boards/board.ts";
import type { Evidence } from "../ratings/bradley-terry/evidence.ts";
import type { Intervals } from "../ratings/bradley-terry/intervals.ts";
import type { Scale } from "../ratings/bradley-terry/scale.ts";
import { rankRanges } from "../ratings/rank-range.ts";
import type { OnProgress } from "./result.ts";

/** Far below any interval, and far above the last bits in which two machines might differ. */
export const DECIMALS = 4;

export type Player = Evidence & { name: string };

/** Highest rating first. Equal ratings share a rank. */
export function rowsOf(
  players: Player[],
  ratings: Float64Array,
  intervals: Intervals,
  { anchor }: Scale,
  onProgress: OnProgress,
): Row[] {
  const around = (player: number, rival?: number): { rating: number; low: number; high: number } => {
    const rating = ratings[player]!;
    const [low, high] = intervals.reach(player, rival).map((reach) => roundTo(rating + reach, DECIMALS));
    return { rating: roundTo(rating, DECIMALS), low: low!, high: high! };
  };
  const centred = players.map((_, player) => {
    onProgress("Working out the intervals", player / players.length);
    return around(player);
  });
  // The choice of anchor must not change who can be told apart, so the ranges come from the centred intervals.
  const ranges = rankRanges(centred);
  const closed = (end: number): number | null => (Number.isFinite(end) ? end : null);
  const rows = players.map(({ name, votes }, player): Row => {
    const { rating, low, high } = anchor === undefined ? centred[player]! : around(player, anchor);
    const rankRange = ranges[player]!;
    return {
      name,
      id: null,
      rating,
      low: closed(low),
      high: closed(high),
      votes,
      rank: null,
      rankRange,
      preliminary: false,
    };
  });
  rows.sort((one, other) => other.rating - one.rating);
  rows.forEach((row, place) => {
    row.rank = row.rating === rows[place - 1]?.rating ? rows[place - 1]!.rank : place + 1;
  });
  return rows;
}
