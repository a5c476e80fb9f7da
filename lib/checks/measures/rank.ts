import { counted } from "../../base/format.ts";
import type { RankRange } from "../../ratings/rank-range.ts";
import type { Listing } from "../case.ts";
import { type Claim, isScoped } from "../claim.ts";
import {
  claimedStanding,
  describePlaces,
  describeScope,
  fieldOf,
  isUnranked,
  type Standing,
  scopeFact,
} from "../standing.ts";
import { lacks } from "../wording.ts";
import type { Fit, Measure } from "./measure.ts";

function fitOfRank({ value, hedge }: Claim, standing: Standing): Fit {
  const { places, range, openEnded, atBest, unsure, blind } = standing;
  // Over a place is higher up the board, which is a smaller number.
  const allows = (span: RankRange | null): boolean =>
    span !== null && span[0] <= value && (value <= span[1] || hedge === "over");
  const [best = 0, worst = 0] = range ?? places ?? [];
  if (!(blind && unsure.length > 0) && (allows(places) || allows(range))) return "matches";
  if (unsure.length > 0 && value >= best && (value <= worst + unsure.length || hedge === "over")) return "undecided";
  if (range) return openEnded && value > range[1] ? "undecided" : "differs";
  return atBest !== null && value >= atBest ? "undecided" : "differs";
}

function amongWhom(claim: Claim, { at: { board }, subject }: Listing): string {
  const field = fieldOf(claim, board);
  if (isScoped(claim) && !claim.among?.length) return ` among ${describeScope(claim)}`;
  if (claim.among?.length) return ` among the ${field.length} rows compared${claim.scope ? ` (${claim.scope})` : ""}`;
  return board.excerpt && subject!.rank === null ? ` among the ${field.length} rows that it shows` : "";
}

export const measureRank: Measure = (claim, listing) => {
  const standing = claimedStanding(claim, listing);
  if (!standing) return null;
  const { places, range, openEnded, steps } = standing;
  const fit = fitOfRank(claim, standing);
  const placing = isUnranked(listing.subject!, listing.at.board)
    ? `gives ${claim.subject} no rank, but its rating would put it`
    : `ranks ${claim.subject}`;
  const place = places
    ? `${placing} at ${describePlaces(places)}${amongWhom(claim, listing)}`
    : `${lacks(listing.at)} rank for ${claim.subject}`;
  const source = steps.length > 0 ? "its intervals allow" : "rank range";
  const spread =
    range && (openEnded || String(range) !== String(places)) ? ` (${source} ${describePlaces(range, openEnded)})` : "";
  const { length: unsure } = standing.unsure;
  const silent = `gives no ${scopeFact(claim)} for ${counted(unsure, "row")} that could be above it`;
  if (standing.blind && unsure > 0) return { fit, says: silent, steps: [] };
  return {
    fit,
    says: `${place}${spread}${fit === "undecided" ? ` and ${unsure > 0 ? silent : "has rows missing"}` : ""}`,
    steps,
  };
};
