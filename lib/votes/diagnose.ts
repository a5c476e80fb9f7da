import { calibrationOf, type Estimate, firstPositionScore } from "../ratings/bradley-terry/diagnostics.ts";
import type { Intervals } from "../ratings/bradley-terry/intervals.ts";
import { hasBothOrders } from "../ratings/bradley-terry/pairings.ts";
import { ELO_PER_LOG_ODDS } from "../ratings/bradley-terry/scale.ts";
import type { Intake } from "./intake.ts";
import type { FitOptions } from "./options.ts";
import type { Diagnostics, Effect } from "./result.ts";
import type { Solution } from "./solve.ts";

/** A winner is always first, and counts that give each pair one way round are in whatever order they were sorted. */
function orderMeansSomething({ tally, mapping: { layout } }: Intake): boolean {
  return layout === "scores" || (layout !== "winner and loser" && hasBothOrders(tally));
}

function effectOf(logOdds: number, eloMargin: number): Effect {
  const around = (value: number, margin: number): Estimate => ({ value, low: value - margin, high: value + margin });
  return { logOdds: around(logOdds, eloMargin / ELO_PER_LOG_ODDS), elo: around(logOdds * ELO_PER_LOG_ODDS, eloMargin) };
}

export function diagnosticsOf(
  intake: Intake,
  { design, parameters }: Solution,
  intervals: Intervals,
  options: FitOptions,
): Diagnostics {
  const effects = Array.from(parameters.subarray(design.players), (logOdds, covariate) =>
    effectOf(logOdds, intervals.effectMargin(covariate)),
  );
  const calibration = calibrationOf(design, parameters);
  const votes = calibration.reduce((sum, band) => sum + band.votes, 0);
  return {
    votes,
    tieRate: design.ties.reduce((sum, ties) => sum + ties, 0) / votes,
    firstPositionScore: orderMeansSomething(intake)
      ? firstPositionScore(intake.tally, intake.clusters.names.length)
      : null,
    advantage: options.advantage ? effects.at(-1)! : null,
    controls: (options.control ?? []).map((name, index) => ({ name, ...effects[index]! })),
    calibration,
    clusters: design.clusters?.count ?? null,
  };
}
