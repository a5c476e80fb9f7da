import { firstIndex } from "../base/collections.ts";
import { hasInterval, type Rated } from "./gap.ts";

/** A row's interval is set against its rivals' intervals (Arena) or against their ratings (Artificial Analysis). */
export const RANK_RULES = ["intervals", "ratings"] as const;
export type RankRule = (typeof RANK_RULES)[number];

/** [best, worst], counted from 1. */
export type RankRange = [number, number];

/** Far below any printed digit, and far above the error in 1503.45 − 7.59. */
const TIE = 1e-9;

function counterAbove(figures: number[]): (threshold: number) => number {
  const sorted = Float64Array.from(figures).sort();
  return (threshold) => sorted.length - firstIndex(sorted.length, (index) => sorted[index]! > threshold);
}

/**
 * The places that each row could hold among these rows. One with no interval has no range, and stands as a rival at
 * its rating alone. `headStart` is added to every rival, which shows how far rounding could move a range.
 */
export function rankRanges(rows: readonly Rated[], rule: RankRule = "intervals", headStart = 0): (RankRange | null)[] {
  const floors = rows.map((row) => (rule === "intervals" ? row.low : null) ?? row.rating);
  const ceilings = rows.map((row) => (rule === "intervals" ? row.high : null) ?? row.rating);
  const floorsAbove = counterAbove(floors);
  const ceilingsAbove = counterAbove(ceilings);
  return rows.map((row, index) => {
    if (!hasInterval(row)) return null;
    const top = row.high - headStart + TIE;
    const bottom = row.low - headStart + (rule === "intervals" ? TIE : -TIE);
    const surelyAhead = floorsAbove(top) - Number(floors[index]! > top);
    const maybeAhead = ceilingsAbove(bottom) - Number(ceilings[index]! > bottom);
    return [1 + surelyAhead, 1 + maybeAhead];
  });
}

/** "4", or "1 to 4". */
export function describeRange([best, worst]: Readonly<RankRange>, between = " to "): string {
  return best === worst ? String(best) : `${best}${between}${worst}`;
}
