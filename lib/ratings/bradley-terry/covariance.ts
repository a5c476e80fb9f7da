import { normalQuantile, tQuantile } from "../distributions.ts";
import { type CellVisitor, type Curvature, curvatureOf, dot, forEachCell } from "./curvature.ts";
import type { Design } from "./design.ts";
import { invert, type Square, squareOf } from "./invert.ts";
import { ClusterScores } from "./scores.ts";

export const NORMAL_95 = normalQuantile(0.975);

/** Standard errors to a 95% half-width: with G clusters, a t quantile and the correction G/(G − 1). */
export function multiplierFor(clusters: number | undefined): number {
  return clusters === undefined ? NORMAL_95 : tQuantile(0.975, clusters - 1) * Math.sqrt(clusters / (clusters - 1));
}

/** 95% half-widths, in log-odds, of one parameter less another. With no other, a strength is less their mean. */
export interface Margins {
  /** From the scatter of the votes themselves. */
  sandwich(parameter: number, less?: number): number;
  /** From the scatter that the model expects of independent votes without ties. */
  model(parameter: number, less?: number): number;
}

/** The variance that the votes give to a sum of their scores, weighted by a row of the inverse curvature. */
type Filling = (influence: Float64Array) => number;

/** Adding a constant to the players' block pins the mean strength, and leaves every gap's variance as it was. */
function pinned(players: number, curvature: Curvature): Square {
  const matrix = squareOf(curvature.diagonal.length);
  const constant = curvature.diagonal.subarray(0, players).reduce((least, value) => Math.min(least, value)) / players;
  for (let row = 0; row < players; row++)
    matrix.values.fill(constant, row * matrix.stride, row * matrix.stride + row + 1);
  curvature.forEachEntry((row, column, value) => {
    matrix.values[row * matrix.stride + column]! += value;
  });
  return matrix;
}

/** The margins of a fit, or the first parameter that the votes cannot tell from the others. */
export function marginsOf(
  design: Design,
  parameters: Float64Array,
  onProgress: (share: number) => void,
): Margins | number {
  const { pair, weight, halves, count, clusters } = design;
  const weightOf = (cell: number): number => weight[pair[cell]!]!;
  const residual: CellVisitor<number> = (cell, winning) => (halves[cell]! / 2 - winning) * weightOf(cell);
  const expected: CellVisitor<number> = (cell, winning, losing) => count[cell]! * winning * losing * weightOf(cell);
  const independent = (variance: CellVisitor<number>): Filling => {
    const form = curvatureOf(design, parameters, variance);
    return (influence) => dot(influence, form.times(influence));
  };
  const clustered = (): Filling => {
    const residuals = new Float64Array(pair.length);
    forEachCell(design, parameters, (cell, winning, losing) => {
      residuals[cell] = count[cell]! * residual(cell, winning, losing);
    });
    const scores = new ClusterScores(design, residuals);
    return (influence) => scores.scatter(influence);
  };

  const inverse = pinned(design.players, curvatureOf(design, parameters, expected));
  const dependent = invert(inverse, onProgress);
  if (dependent !== null) return dependent;
  const rowOf = (row: number): Float64Array =>
    inverse.values.subarray(row * inverse.stride, row * inverse.stride + inverse.size);
  const marginBy =
    (filling: Filling, multiplier: number): Margins["sandwich"] =>
    (parameter, less) => {
      const other = less === undefined ? null : rowOf(less);
      const influence = other ? rowOf(parameter).map((value, index) => value - other[index]!) : rowOf(parameter);
      return multiplier * Math.sqrt(Math.max(0, filling(influence)));
    };
  const observed = clusters
    ? clustered()
    : independent((cell, winning, losing) => count[cell]! * residual(cell, winning, losing) ** 2);
  const modelled = independent((cell, winning, losing) => expected(cell, winning, losing) * weightOf(cell));
  return { sandwich: marginBy(observed, multiplierFor(clusters?.count)), model: marginBy(modelled, NORMAL_95) };
}
