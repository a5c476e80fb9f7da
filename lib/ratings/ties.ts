import { EloAuditError } from "../base/errors.ts";
import { trimmed } from "../base/format.ts";
import { needFraction } from "./inputs.ts";
import { total } from "./period.ts";
import { step, type Worked } from "./working.ts";

/** One side's results, as counts or as shares of all games. */
export interface Outcomes {
  wins: number;
  ties: number;
  losses: number;
}

/** Every tie gives the weaker side half a point, so its score sets a limit. */
function mostTies(score: number): number {
  return 2 * Math.min(score, 1 - score);
}

export function canTie(score: number, tieRate: number): boolean {
  return tieRate <= mostTies(score) + 1e-12;
}

/** The wins, ties and losses behind a score, which counts a tie as half. */
export function splitByTies(score: number, tieRate: number): Worked<Outcomes> {
  needFraction(score, "The score");
  needFraction(tieRate, "The tie rate");
  if (!canTie(score, tieRate)) {
    const most = trimmed(mostTies(score), 4);
    throw new EloAuditError(`A score of ${trimmed(score, 4)} allows a tie rate of at most ${most}, not ${tieRate}.`);
  }
  const wins = Math.max(0, total([score, -tieRate / 2]));
  const losses = Math.max(0, total([1, -score, -tieRate / 2]));
  return {
    value: { wins, ties: tieRate, losses },
    steps: [
      step("Share won", "score - tieRate / 2", { score, tieRate }, wins),
      step("Share lost", "1 - score - tieRate / 2", { score, tieRate }, losses),
    ],
  };
}
