import { normalQuantile, tQuantile } from "../distributions.ts";
import { type CellVisitor, type Curvature, curvatureOf, dot, forEachCell, MOST_DENSE, tooLoose } from "./curvature.ts";
import type { Design } from "./design.ts";
import { invert, type Square, squareOf } from "./invert.ts";
import { Scores } from "./scores.ts";
import { VarianceSampler } from "./variance-sampler.ts";

export const NORMAL_95 = normalQuantile(0.975);

/** Up to this many players, the whole inverse takes a few seconds at most, and every margin is exact. */
const ALWAYS_EXACT = 2000;
/** A few minutes, in the units of `Curvature.work`. */
const MOST_WORK = 1e11;
const SOLVE_TOLERANCE = 1e-5;
/** Sampling takes more solves than this. */
const FEW_PLAYERS = 64;
/** A share of a variance: 2% of an interval's width. */
const NOTICEABLE = 0.04;

/** Standard errors to a 95% half-width: with G clusters, a t quantile and the correction G/(G − 1). */
export function multiplierFor(clusters: number | undefined): number {
  return clusters === undefined ? NORMAL_95 : tQuantile(0.975, clusters - 1) * Math.sqrt(clusters / (clusters - 1));
}

/** 95% half-widths, in log-odds, of a parameter less a rival's strength. With no rival, less the reference's mean. */
export interface Margins {
  exact(parameter: number, rival?: number): number;
  /** Among very many players, these may be estimates. */
  each(players: number[], rival?: number): number[];
}

export interface Covariance {
  /** From the scatter of the votes themselves. */
  sandwich: Margins;
  /** From the scatter that the model expects of independent votes without ties. */
  model: Margins;
  /** Each parameter's share in the mean that strengths are measured from. */
  reference: Float64Array;
  /** Some margin given so far was an estimate. */
  estimated: boolean;
}

/** Everyone, but for players with few decisive votes whose noise alone would widen another's interval noticeably. */
function referenceOf(fewDecisive: boolean[], curvature: Curvature, model: Curvature): Float64Array {
  const variances = fewDecisive.map((_, player) => model.diagonal[player]! / curvature.diagonal[player]! ** 2);
  const tolerated = NOTICEABLE * variances.reduce((least, own) => Math.min(least, own)) * variances.length ** 2;
  const comparable = fewDecisive.filter((few) => !few).length > 1;
  const members = fewDecisive.map((few, player) => !(comparable && few && variances[player]! > tolerated));
  const share = 1 / members.filter(Boolean).length;
  return curvature.diagonal.map((_, parameter) => (members[parameter] ? share : 0));
}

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

/** The inverse curvature: a column at a time by conjugate gradients, until it is worked out whole. */
class Inverse {
  readonly #players: number;
  readonly #curvature: Curvature;
  readonly #reference: Float64Array;
  #whole: { row: (parameter: number) => Float64Array; ofReference: Float64Array } | null = null;

  constructor(players: number, curvature: Curvature, reference: Float64Array) {
    this.#players = players;
    this.#curvature = curvature;
    this.#reference = reference;
  }

  get isWhole(): boolean {
    return this.#whole !== null;
  }

  /** Returns the first parameter that the votes cannot tell from those before it, or null if all went well. */
  complete(onProgress: (share: number) => void): number | null {
    const matrix = pinned(this.#players, this.#curvature);
    const dependent = invert(matrix, onProgress);
    const { values, stride, size } = matrix;
    const row = (parameter: number): Float64Array => values.subarray(parameter * stride, parameter * stride + size);
    const ofReference = this.#reference.map((_, parameter) => dot(row(parameter), this.#reference));
    if (dependent === null) this.#whole = { row, ofReference };
    return dependent;
  }

  /** How a pull on each parameter moves this one less a rival, or a strength less the reference's mean. */
  influence(parameter: number, rival?: number): Float64Array {
    const share = rival === undefined && parameter < this.#players ? 1 : 0;
    if (this.#whole) {
      const { row, ofReference } = this.#whole;
      const [influence, less] = [row(parameter).slice(), rival === undefined ? ofReference : row(rival)];
      if (parameter < this.#players)
        for (let index = 0; index < less.length; index++) influence[index]! -= less[index]!;
      return influence;
    }
    const contrast = this.#reference.map((part) => -share * part);
    contrast[parameter]! += 1;
    if (rival !== undefined) contrast[rival]! -= 1;
    return this.#curvature.solve(contrast, SOLVE_TOLERANCE);
  }
}

/** The margins of a fit, or the first parameter that the votes cannot tell from the others. */
export function covarianceOf(
  design: Design,
  parameters: Float64Array,
  fewDecisive: boolean[],
  onProgress: (share: number) => void,
): Covariance | number {
  const { players, first, pair, weight, halves, count, clusters } = design;
  const weightOf = (cell: number): number => weight[pair[cell]!]!;
  const residual: CellVisitor<number> = (cell, winning) => (halves[cell]! / 2 - winning) * weightOf(cell);
  const bend: CellVisitor<number> = (cell, winning, losing) => count[cell]! * winning * losing * weightOf(cell);
  const observed: CellVisitor<number> = (cell, winning, losing) => count[cell]! * residual(cell, winning, losing) ** 2;
  const expected: CellVisitor<number> = (cell, winning, losing) => bend(cell, winning, losing) * weightOf(cell);
  const scoresOf = (scoreOf: CellVisitor<number>, rows: Design["clusters"]): Scores => {
    const byCell = new Float32Array(pair.length);
    forEachCell(design, parameters, (cell, winning, losing) => {
      byCell[cell] = scoreOf(cell, winning, losing);
    });
    return new Scores(design, byCell, rows);
  };
  const rootOf = (variance: CellVisitor<number>): Scores =>
    scoresOf((cell, winning, losing) => Math.sqrt(variance(cell, winning, losing)), null);

  const curvature = curvatureOf(design, parameters, bend);
  const model = weight.every((factor) => factor === 1) ? curvature : curvatureOf(design, parameters, expected);
  let ofCurvature: Scores | undefined;
  const root = (): Scores => {
    ofCurvature ??= rootOf(bend);
    return ofCurvature;
  };
  const reference = referenceOf(fewDecisive, curvature, model);
  const inverse = new Inverse(players, curvature, reference);
  const dependent = players <= ALWAYS_EXACT ? inverse.complete(onProgress) : curvature.firstDependentEffect();
  if (dependent !== null) return dependent;
  const budget = players <= MOST_DENSE ? players ** 3 / 4 + players * first.length : MOST_WORK;

  const marginsBy = (filling: Curvature | Scores, asScores: () => Scores, multiplier: number): Margins => {
    const marginOf = (variance: number): number => multiplier * Math.sqrt(Math.max(0, variance));
    const exact: Margins["exact"] = (parameter, rival) =>
      marginOf(filling.scatter(inverse.influence(parameter, rival)));
    /** What measuring from a rival adds to a player's variance: the rival's own, less twice their covariance. */
    const offsetsFrom = (rival: number): ((player: number) => number) => {
      const shared = curvature.solve(filling.times(inverse.influence(rival)), SOLVE_TOLERANCE);
      const mean = dot(reference, shared);
      return (player) => shared[rival]! - mean - 2 * (shared[player]! - mean);
    };
    let sampler: VarianceSampler | undefined;
    const estimates = (wanted: number[], rival?: number): (number | null)[] => {
      sampler ??= new VarianceSampler({ curvature, root: root(), filling: asScores(), reference, onProgress });
      const variances = sampler.estimate(wanted, rival === undefined ? () => 0 : offsetsFrom(rival), budget);
      if (!variances && players > MOST_DENSE) throw tooLoose(players);
      if (!variances) inverse.complete(onProgress);
      return variances ?? [];
    };
    const each: Margins["each"] = (wanted, rival) => {
      const variances = inverse.isWhole || wanted.length <= FEW_PLAYERS ? [] : estimates(wanted, rival);
      return wanted.map((player, index) => {
        onProgress(index / wanted.length);
        const variance = player === rival ? null : (variances[index] ?? null);
        covariance.estimated ||= variance !== null;
        return variance === null ? exact(player, rival) : marginOf(variance);
      });
    };
    return { exact, each };
  };
  const clustered = clusters && scoresOf((cell, ...chances) => count[cell]! * residual(cell, ...chances), clusters);
  const covariance: Covariance = {
    sandwich: clustered
      ? marginsBy(clustered, () => clustered, multiplierFor(clusters.count))
      : marginsBy(curvatureOf(design, parameters, observed), () => rootOf(observed), NORMAL_95),
    model: marginsBy(model, model === curvature ? root : () => rootOf(expected), NORMAL_95),
    reference,
    estimated: false,
  };
  return covariance;
}
