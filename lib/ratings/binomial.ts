import jStat from "jstat";
import { EloAuditError } from "../base/errors.ts";
import { percent } from "../base/format.ts";
import { needCount, needOpenFraction } from "./inputs.ts";
import { step, type Worked } from "./working.ts";

export interface SignTest {
  /** The chance of this many wins or more between even rivals. */
  oneSided: number;
  /** The chance of a split this uneven, either way. */
  twoSided: number;
}

export interface RateInterval {
  rate: number;
  low: number;
  high: number;
}

const MOST_TRIALS = 1e9;

function needRecord(wins: number, trials: number): void {
  needCount(wins, "The number of wins");
  needCount(trials, "The number of trials", 1);
  if (wins > trials) throw new EloAuditError(`There cannot be ${wins} wins in ${trials} trials. Give the wins first.`);
  if (trials > MOST_TRIALS) throw new EloAuditError(`An exact test takes at most a billion trials, not ${trials}.`);
}

/** Sums the binomial terms outward from the middle, each relative to the largest, so that none overflows. */
function chanceOfAtLeast(wins: number, trials: number): number {
  let all = 0;
  let tail = 0;
  for (let k = Math.ceil(trials / 2), term = 1; term > 1e-305; term *= (trials - k) / (k + 1), k++) {
    for (const count of new Set([k, trials - k])) {
      all += term;
      if (count >= wins) tail += term;
    }
  }
  return tail / all;
}

/** The exact sign test. Leave ties out of both counts. */
export function signTest(wins: number, trials: number): Worked<SignTest> {
  needRecord(wins, trials);
  const oneSided = chanceOfAtLeast(wins, trials);
  const tail = chanceOfAtLeast(Math.max(wins, trials - wins), trials);
  const twoSided = Math.min(1, 2 * tail);
  return {
    value: { oneSided, twoSided },
    steps: [
      step("Chance of so many heads or more from a fair coin", null, { wins, trials }, oneSided),
      step("Chance of so uneven a split, either way", "min(1, 2 * tail)", { tail }, twoSided),
    ],
  };
}

/** The exact (Clopper-Pearson) interval of a win rate. */
export function binomialInterval(wins: number, trials: number, confidence = 0.95): Worked<RateInterval> {
  needRecord(wins, trials);
  needOpenFraction(confidence, "The confidence");
  const tail = (1 - confidence) / 2;
  const low = wins === 0 ? 0 : jStat.beta.inv(tail, wins, trials - wins + 1);
  const high = wins === trials ? 1 : jStat.beta.inv(1 - tail, wins + 1, trials - wins);
  const inputs = { wins, trials };
  return {
    value: { rate: wins / trials, low, high },
    steps: [
      step("Win rate", "wins / trials", inputs, wins / trials),
      step(`Lowest rate with a ${percent(tail, 1)} chance of so many wins`, null, inputs, low),
      step(`Highest rate with a ${percent(tail, 1)} chance of so few wins`, null, inputs, high),
    ],
  };
}
