import { EloAuditError } from "../base/errors.ts";
import { counted, trimmed } from "../base/format.ts";
import { gapFromRecord, type MatchGap } from "../ratings/match.ts";
import { type Step, step, type Worked } from "../ratings/working.ts";
import { BEST_CASE, CHANCE, SUSPECT_SHARE, TOO_SURE } from "./caveats.ts";
import type { Claim } from "./claim.ts";
import { CLOSE, type Outcome } from "./decision.ts";
import { closenessOf, exceeds, roundingMeets, withinPrecision } from "./measures.ts";
import { summaryOf } from "./summary.ts";
import type { VerdictOnDay } from "./verdict.ts";
import { directionOf, figure, sentence, theClaim } from "./wording.ts";

function verdictOf(
  claim: Claim,
  name: string,
  says: string,
  cell: string | null,
  outcome: Outcome,
  steps: Step[],
): VerdictOnDay {
  const reason = sentence(`${says}, ${outcome.clause}`);
  const checks = [{ name, outcome: outcome.verdict, sentence: reason, steps }];
  return {
    ...summaryOf(claim, outcome.verdict, outcome.gist),
    reason,
    cell,
    figure: null,
    checks,
    shown: null,
    rows: [],
  };
}

/** A best case and a claim in doubt cannot fail. */
function plainOutcome(claim: Claim, matches: boolean): Outcome {
  const claimed = theClaim(claim);
  if (matches) {
    const clause = `which ${claim.hedge ? "fits" : "matches"} ${claimed}`;
    return claim.hedge === "up-to"
      ? { verdict: "caveat", clause: `${clause}, but ${BEST_CASE.clause}`, gist: BEST_CASE }
      : { verdict: "holds", clause };
  }
  if (claim.hedge === "up-to")
    return { verdict: "unknown", clause: `which neither confirms nor refutes ${claimed}, a best case` };
  return claim.doubt
    ? { verdict: "unknown", clause: `against ${claimed}, but ${claim.doubt}` }
    : { verdict: "fails", clause: `against ${claimed}` };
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
  const steps = [
    step("Claim minus actual", "claimed - actual", { claimed: claim.value, actual }, claim.value - actual),
  ];
  return verdictOf(claim, "actual", `the figure works out at ${shown}`, `Works out at ${shown}`, outcome, steps);
}

function outcomeOfRecord(claim: Claim, { gap, low, high, margin }: MatchGap): Outcome {
  const closeness = closenessOf(claim, gap, {
    matches: withinPrecision(claim, gap),
    near: roundingMeets(claim, low, high),
  });
  if (closeness === "near")
    return { verdict: "caveat", clause: `so ${theClaim(claim)} is off, but within the margin of error`, gist: CLOSE };
  const outcome = plainOutcome(claim, closeness === "matches");
  if (outcome.verdict !== "holds") return outcome;
  if (low <= 0 && 0 <= high)
    return { verdict: "caveat", clause: `${outcome.clause}, but a gap that small could be chance`, gist: CHANCE };
  const stated = claim.interval ? (claim.interval[1] - claim.interval[0]) / 2 : margin;
  if (stated < margin * SUSPECT_SHARE) {
    return {
      verdict: "caveat",
      clause: `${outcome.clause}, but not its margin of error of ±${trimmed(stated)}`,
      gist: TOO_SURE,
    };
  }
  return {
    ...outcome,
    gist: { label: "Follows from its games", predicate: "follows from the games that the post reports" },
  };
}

/** Compares a gap with the wins, draws and losses that the post gives beside it. */
export function judgeByRecord(claim: Claim, { wins, draws, losses }: NonNullable<Claim["record"]>): VerdictOnDay {
  const games = `the post’s ${counted(wins, "win")}, ${counted(draws, "draw")} and ${counted(losses, "loss", "losses")}`;
  let worked: Worked<MatchGap>;
  try {
    worked = gapFromRecord(wins, draws, losses);
  } catch (error) {
    if (!(error instanceof EloAuditError)) throw error;
    const outcome: Outcome = { verdict: "unknown", clause: `so they cannot settle ${theClaim(claim)}` };
    return verdictOf(claim, "record", `${games} are too few or too alike to give a gap`, null, outcome, []);
  }
  const [gap, margin] = [figure(worked.value.gap, claim), figure(worked.value.margin, claim)];
  const says = `${games} give a gap of ${gap} points (give or take ${margin})`;
  return verdictOf(
    claim,
    "record",
    says,
    `Its games give ${gap} ± ${margin}`,
    outcomeOfRecord(claim, worked.value),
    worked.steps,
  );
}
