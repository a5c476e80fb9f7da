import { step } from "../ratings/working.ts";
import type { Claim } from "./claim.ts";
import { exceeds, withinPrecision } from "./measures.ts";
import type { Verdict, VerdictOnDay } from "./verdict.ts";
import { figure, sentence, theClaim } from "./wording.ts";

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

function outcome(claim: Claim, actual: number, matches: boolean): [Verdict, string] {
  const claimed = theClaim(claim);
  if (matches && isStretched(claim, actual)) return ["caveat", `which only loosely fits ${claimed}`];
  if (!matches && claim.doubt) return ["unknown", `against ${claimed}, but ${claim.doubt}`];
  if (claim.hedge !== "up-to") return matches ? ["holds", `which matches ${claimed}`] : ["fails", `against ${claimed}`];
  return matches
    ? ["caveat", `which matches ${claimed}, but “up to” states only a best case`]
    : ["unknown", `which neither confirms nor refutes ${claimed}, a best case`];
}

/** Compares a claim with a figure that the audit works out, in place of a board. */
export function judgeByActual(claim: Claim, actual: number): VerdictOnDay {
  const matches = withinPrecision({ ...claim, precision: precisionMeant(claim) }, actual) || exceeds(claim, actual);
  const [verdict, comparison] = outcome(claim, actual, matches);
  const reason = sentence(`the figure works out at ${figure(actual, claim, 1)}, ${comparison}`);
  const steps = [
    step("Claim minus actual", "claimed - actual", { claimed: claim.value, actual }, claim.value - actual),
  ];
  const checks = [{ name: "actual", outcome: verdict, sentence: reason, steps }];
  return { verdict, reason, checks, shown: null, rows: [] };
}
