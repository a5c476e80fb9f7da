import { multiplierFor } from "./covariance.ts";
import { forEachCell } from "./curvature.ts";
import type { Design } from "./design.ts";
import { ELO_PER_LOG_ODDS } from "./intervals.ts";
import type { Tally } from "./tally.ts";

/** Where each band of rating gaps ends. */
const BANDS = [25, 50, 75, 100, 150, 200, 250, 300, 400, 600, Infinity];

/** A figure with the ends of its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** The higher-rated side's score over the votes in one band of gaps. */
export interface CalibrationBand {
  /** The band's mean gap. */
  gap: number;
  predicted: number;
  observed: number;
  votes: number;
}

export function calibrationOf(design: Design, parameters: Float64Array): CalibrationBand[] {
  const { first, second, pair, halves, count } = design;
  const sums = BANDS.map(() => ({ gap: 0, predicted: 0, observed: 0, votes: 0 }));
  forEachCell(design, parameters, (cell, winning, losing) => {
    const lead = (parameters[first[pair[cell]!]!]! - parameters[second[pair[cell]!]!]!) * ELO_PER_LOG_ODDS;
    let band = 0;
    while (Math.abs(lead) >= BANDS[band]!) band++;
    const sum = sums[band]!;
    const votes = count[cell]!;
    sum.gap += Math.abs(lead) * votes;
    sum.predicted += (lead < 0 ? losing : winning) * votes;
    sum.observed += ((lead < 0 ? 2 - halves[cell]! : halves[cell]!) / 2) * votes;
    sum.votes += votes;
  });
  const bands = sums.filter(({ votes }) => votes > 0);
  for (const band of bands) for (const mean of ["gap", "predicted", "observed"] as const) band[mean] /= band.votes;
  return bands;
}

/**
 * The mean score of the side named first, neutral ground aside, with no allowance for who that was. Null if there
 * are no such votes. `clusters` is how many the tally has, or 0.
 */
export function firstPositionScore(tally: Tally, clusters: number): Estimate | null {
  const [points, counts] = [new Float64Array(clusters), new Float64Array(clusters)];
  let [scored, squared, votes] = [0, 0, 0];
  for (let cell = 0; cell < tally.cells; cell++) {
    if (tally.isNeutral(cell)) continue;
    const score = tally.halves(cell) / 2;
    const count = tally.count[cell]!;
    scored += score * count;
    squared += score * score * count;
    votes += count;
    if (clusters === 0) continue;
    points[tally.cluster(cell)]! += score * count;
    counts[tally.cluster(cell)]! += count;
  }
  if (votes === 0) return null;
  const value = scored / votes;
  const squares =
    clusters > 0
      ? points.reduce((sum, own, cluster) => sum + (own - value * counts[cluster]!) ** 2, 0)
      : squared - votes * value ** 2;
  // A win and a loss are added to the scatter, so that a few like results do not look certain.
  const margin = (multiplierFor(clusters) * Math.sqrt(squares + value ** 2 + (1 - value) ** 2)) / votes;
  return { value, low: Math.max(0, value - margin), high: Math.min(1, value + margin) };
}
