import { expected } from "../base/errors.ts";
import { counted, trimmed } from "../base/format.ts";
import { gapFromRecord, type MatchGap } from "../ratings/match.ts";
import { step, type Worked } from "../ratings/working.ts";
import { BEST_CASE, CHANCE, SUSPECT_SHARE, TOO_SURE } from "./caveats.ts";
import type { Claim } from "./claim.ts";
import { closenessOf, exceeds, roundingMeets, withinPrecision } from "./measures.ts";
import { CLOSE, excused, matching, near, type Outcome, spoiled, verdictOf } from "./outcomes.ts";
import type { Gist, VerdictOnDay } from "./verdict.ts";
import { directionOf, figure, theClaim } from "./wording.ts";

function matchingBut(claim: Claim, gist: Gist & { clause: string }): Outcome {
  return { verdict: "caveat", clause: `${matching(claim).clause}, but ${gist.clause}`, gist };
}

function plainOutcome(claim: Claim, matches: boolean): Outcome {
  if (!matches) return excused(claim) ?? { verdict: "fails", clause: `against ${theClaim(claim)}` };
  return claim.hedge === "up-to" ? matchingBut(claim, BEST_CASE) : matching(claim);
}

/** In "about 40%" the zero only holds a place. */
function precisionMeant({ value, precision, hedge }: Claim): number {
  const zeros = hedge === "about" && value !== 0 ? /0*$/.exec(String(Math.round(value / precision)))![0].length : 0;
  return precision * 10 ** zeros;
}

/** 140 rounds to "about 100", but no reader would expect it. */
function isStretched(claim: Claim, actual: number): boolean {
  const far = Math.abs(actual - claim.value) > Math.abs(claim.value) / 8;
  return claim.hedge === "about" && far && !withinPrecision(claim, actual);
}

/** Compares a claim with a figure that the audit works out, in place of a board. */
export function judgeByActual(claim: Claim, actual: number): VerdictOnDay {
  const matches = withinPrecision({ ...claim, precision: precisionMeant(claim) }, actual) || exceeds(claim, actual);
  const loose: Outcome = { verdict: "caveat", clause: `which only loosely fits ${theClaim(claim)}`, gist: CLOSE };
  const outcome = matches && isStretched(claim, actual) ? loose : plainOutcome(claim, matches);
  const direction = directionOf(actual, claim);
  const shown = direction ? `a ${direction} of ${figure(Math.abs(actual), claim, 1)}` : figure(actual, claim, 1);
  const says = `the figure works out at ${shown}`;
  const claimed = claim.value;
  const steps = [step("Claim minus actual", "claimed - actual", { claimed, actual }, claimed - actual)];
  return verdictOf("actual", { ...outcome, says, figure: null, cell: `Works out at ${shown}`, steps });
}

function outcomeOfRecord(claim: Claim, { gap, low, high, margin }: MatchGap): Outcome {
  const closeness = closenessOf(claim, gap, {
    matches: withinPrecision(claim, gap),
    near: roundingMeets(claim, low, high),
  });
  if (closeness === "near") return near(claim);
  const outcome = plainOutcome(claim, closeness === "matches");
  if (outcome.verdict !== "holds") return outcome;
  if (low <= 0 && 0 <= high) return matchingBut(claim, CHANCE);
  const stated = claim.interval ? (claim.interval[1] - claim.interval[0]) / 2 : margin;
  if (stated < margin * SUSPECT_SHARE)
    return matchingBut(claim, { ...TOO_SURE, clause: `not its margin of error of ±${trimmed(stated)}` });
  const gist = { label: "Follows from its games", predicate: "follows from the games that the post reports" };
  return { ...outcome, gist };
}

/** Compares a gap with the wins, draws and losses that the post gives beside it. */
export function judgeByRecord(claim: Claim, { wins, draws, losses }: NonNullable<Claim["record"]>): VerdictOnDay {
  const games = `the post’s ${counted(wins, "win")}, ${counted(draws, "draw")} and ${counted(losses, "loss", "losses")}`;
  let worked: Worked<MatchGap>;
  try {
    worked = gapFromRecord(wins, draws, losses);
  } catch (error) {
    expected(error);
    const says = `${games} are too few or too alike to give a gap`;
    const clause = `so they cannot settle ${theClaim(claim)}`;
    return verdictOf("record", { verdict: "unknown", clause, says, figure: null, cell: null, steps: [] });
  }
  const { value, steps } = worked;
  const [gap, margin] = [figure(value.gap, claim), figure(value.margin, claim)];
  const says = `${games} give a gap of ${gap} points (give or take ${margin})`;
  const cell = `Its games give ${gap} ± ${margin}`;
  return verdictOf("record", { ...outcomeOfRecord(claim, value), says, figure: null, cell, steps });
}

/** A board decides the verdict, but games that do not give the post's own figure are a caveat. */
export function withRecord(claim: Claim, byBoard: VerdictOnDay): VerdictOnDay {
  if (!claim.record) return byBoard;
  const { verdict, reason, checks } = judgeByRecord(claim, claim.record);
  const spoils = verdict === "fails" && byBoard.verdict === "holds";
  byBoard.checks.push({ ...checks[0]!, outcome: spoils ? "caveat" : "note" });
  const gist = { label: "Games disagree", predicate: "does not follow from the games that the post reports" };
  return spoils ? spoiled(byBoard, gist, reason) : byBoard;
}
