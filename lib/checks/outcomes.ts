import type { Absent } from "../base/collections.ts";
import { spaced } from "../base/format.ts";
import type { Claim } from "./claim.ts";
import type { Finding } from "./measures.ts";
import type { Gist, Verdict, VerdictOnDay } from "./verdict.ts";
import { sentence, theClaim } from "./wording.ts";

/** What a figure earns before any caveat, whether it is set against a board, a calculation or the post's own games. */
export interface Outcome {
  verdict: Verdict;
  /** To follow the figure that was found, after a comma. */
  clause: string;
  gist?: Gist;
}

export const PLAIN: Record<Verdict, Gist> = {
  holds: { label: "Holds", predicate: "holds" },
  caveat: { label: "Caveat", predicate: "needs a caveat" },
  fails: { label: "Does not hold", predicate: "does not hold" },
  unknown: { label: "Cannot be checked", predicate: "cannot be checked" },
};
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

/** The verdict of one check, which is so named. `board` is what `says` it, if that is a board. */
export function verdictOf(name: string, found: Finding & Outcome, board = ""): VerdictOnDay {
  const { says, figure, cell, steps, verdict, clause, gist = PLAIN[verdict] } = found;
  const reason = sentence(`${spaced(board, says)}, ${clause}`);
  const checks = [{ name, outcome: verdict, sentence: reason, steps }];
  return { verdict, label: gist.label, predicate: gist.predicate, reason, cell, figure, checks, shown: null, rows: [] };
}

/** A verdict made a caveat, with a further sentence if its reason needs one. */
export function spoiled(found: VerdictOnDay, { label, predicate }: Gist, why: string | Absent): VerdictOnDay {
  return { ...found, verdict: "caveat", label, predicate, reason: spaced(found.reason, why) };
}
