import { clearOfNoise } from "../../ratings/gap.ts";
import { isAboutAGap, type Listing } from "../case.ts";
import { claimedStanding } from "../standing.ts";
import { lead, missingIntervals, testAssumes } from "../wording.ts";
import type { Caveat, Objection } from "./caveat.ts";

function untestable(own: Listing, what: string): Objection {
  const missing = missingIntervals(own);
  const cause = missing ?? "has rows missing";
  return {
    but: `it ${cause}, so ${what} may be down to chance`,
    sentence: `The board ${cause}, so there is no telling whether ${what} is more than chance.`,
    steps: [],
  };
}

export const noise: Caveat = ({ claim, own }) => {
  if (!own) return null;
  const standing = claimedStanding(claim, own);
  if (standing) return standing.range ? null : untestable(own, "the order");
  if (claim.kind === "order" && own.at.board.ranksOnly) return untestable(own, "the order");
  if (!isAboutAGap(claim) || !own.gap) return null;
  const clear = clearOfNoise(own.gap.value);
  if (clear === null) return untestable(own, "the gap");
  if (clear) return null;
  const gap = lead(claim.subject!, claim.rival!, own.gap.value, claim);
  return {
    but: "a gap that small could be chance",
    sentence: `The board puts ${gap}; that interval includes 0, so either could be the stronger. ${testAssumes(own)}`,
    steps: [],
  };
};
