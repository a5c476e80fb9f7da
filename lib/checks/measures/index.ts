import { rowsOf } from "../case.ts";
import { type Claim, isScoped } from "../claim.ts";
import { measureGap, measureOrder } from "./gap.ts";
import type { Measure } from "./measure.ts";
import { measureRank } from "./rank.ts";
import { measureRating } from "./rating.ts";
import { measureVotes } from "./votes.ts";
import { measureWinRate } from "./win-rate.ts";

const MEASURES: Record<Claim["kind"], Measure> = {
  rating: measureRating,
  gap: measureGap,
  rank: measureRank,
  order: measureOrder,
  "win-rate": measureWinRate,
  votes: measureVotes,
  size: () => null,
};

export const measure: Measure = (claim, listing) => {
  const byPrintedRank = claim.kind === "order" || (claim.kind === "rank" && !isScoped(claim));
  if (listing.at.board.ranksOnly && !(byPrintedRank && rowsOf(listing).every(({ rank }) => rank !== null))) {
    const says = byPrintedRank
      ? "gives no rank to go by under this setting"
      : "gives only overall ranks under this setting";
    return { fit: "undecided", says, steps: [] };
  }
  return MEASURES[claim.kind](claim, listing);
};
