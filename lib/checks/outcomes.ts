import type { Claim } from "./claim.ts";
import type { Gist, Verdict } from "./verdict.ts";
import { theClaim } from "./wording.ts";

/** What a figure earns before any caveat, whether it is set against a board, a calculation or the post's own games. */
export interface Outcome {
  verdict: Verdict;
  /** To follow the figure that was found, after a comma. */
  clause: string;
  gist?: Gist;
}

export const CLOSE: Gist = { label: "Close, not exact", predicate: "is close, but not exact" };
export const SHIFTED: Gist = { label: "Whole board shifted", predicate: "has only moved with the whole leaderboard" };
const TOO_CLOSE: Gist = { label: "Too close to call", predicate: "is too close to call" };

export function matching(claim: Claim): Outcome {
  return { verdict: "holds", clause: `which ${claim.hedge ? "fits" : "matches"} ${theClaim(claim)}` };
}

export function near(claim: Claim, within = "the margin of error"): Outcome {
  if (claim.kind === "order")
    return { verdict: "caveat", clause: `so it is not ahead, but the gap is within ${within}`, gist: TOO_CLOSE };
  return { verdict: "caveat", clause: `so ${theClaim(claim)} is off, but within ${within}`, gist: CLOSE };
}

export function unrefuted(claim: Claim, why: string): Outcome {
  return { verdict: "unknown", clause: `against ${theClaim(claim)}, but ${why}` };
}

/** A best case and a claim in doubt cannot fail. Null for any other. */
export function excused(claim: Claim): Outcome | null {
  if (claim.hedge === "up-to")
    return { verdict: "unknown", clause: `which neither confirms nor refutes ${theClaim(claim)}, a best case` };
  return claim.doubt ? unrefuted(claim, claim.doubt) : null;
}
