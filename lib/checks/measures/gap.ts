import { hasInterval } from "../../ratings/gap.ts";
import { lead } from "../wording.ts";
import { fitOf, HAIR, type Measure, roundingMeets, withinPrecision } from "./measure.ts";

/** A writer who subtracts two rounded ratings can be off by this much. */
export const GAP_LEEWAY = 1;

export const measureGap: Measure = (claim, listing) => {
  if (!listing.gap) return null;
  const { value: gap, steps } = listing.gap;
  return {
    fit: fitOf(claim, gap.gap, {
      matches: Math.abs(claim.value - gap.gap) <= GAP_LEEWAY + HAIR || withinPrecision(claim, gap.gap),
      near: hasInterval(gap) && roundingMeets(claim, gap.low, gap.high),
    }),
    says: `puts ${lead(claim.subject!, claim.rival!, gap, claim)}`,
    steps,
  };
};

export const measureOrder: Measure = (claim, { subject, rival, gap: worked }) => {
  if (!subject || !rival || subject === rival) return null;
  const placesAhead = subject.rank !== null && rival.rank !== null ? rival.rank - subject.rank : 0;
  if (!worked) {
    const says = `ranks ${subject.name} at #${subject.rank} and ${rival.name} at #${rival.rank}`;
    return { fit: placesAhead > 0 ? "matches" : placesAhead < 0 ? "differs" : "undecided", says, steps: [] };
  }
  const { value: gap, steps } = worked;
  // Ratings that are level as printed are told apart by the ranks.
  const ahead = (gap.gap || placesAhead) > 0;
  const near = gap.gap === 0 || (hasInterval(gap) && gap.high >= 0);
  return {
    fit: ahead ? "matches" : near ? "near" : "differs",
    says: `puts ${lead(subject.name, rival.name, gap, claim)}`,
    steps,
  };
};
