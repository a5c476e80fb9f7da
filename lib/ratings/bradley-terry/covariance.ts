import { min } from "d3-array";
import jStat from "jstat";
import { oncePer } from "../../base/collections.ts";
import { type CellVisitor, type Curvature, curvatureOf, dot, MOST_DENSE, tooLoose } from "./curvature.ts";
import type { Design } from "./design.ts";
import { invert } from "./invert.ts";
import { Scores } from "./scores.ts";
import { type VarianceSampler, varianceSampler } from "./variance-sampler.ts";

export const NORMAL_95 = jStat.normal.inv(0.975, 0, 1);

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
export function multiplierFor(clusters = 0): number {
  return clusters === 0 ? NORMAL_95 : jStat.studentt.inv(0.975, clusters - 1) * Math.sqrt(clusters / (clusters - 1));
}

/** 95% half-widths, in log-odds, of a parameter less a rival's strength. With no rival, less the reference's mean. */
interface Margins {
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
  const tolerated = NOTICEABLE * min(variances)! * variances.length ** 2;
  const comparable = fewDecisive.filter((few) => !few).length > 1;
  const members = fewDecisive.map((few, player) => !(comparable && few && variances[player]! > tolerated));
  const share = 1 / members.filter(Boolean).length;
  return curvature.diagonal.map((_, parameter) => (members[parameter] ? share : 0));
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
  const weighted: CellVisitor<number> = (cell, winning, losing) => bend(cell, winning, losing) * weightOf(cell);
  const expected = weight.every((factor) => factor === 1) ? bend : weighted;
  // A variance for each cell gives a matrix, and scores whose covariance that matrix is.
  const matrixOf = oncePer((variance: CellVisitor<number>) => curvatureOf(design, parameters, variance));
  const rootOf = oncePer((variance: CellVisitor<number>) => {
    return new Scores(design, parameters, (cell, winning, losing) => Math.sqrt(variance(cell, winning, losing)));
  });
  const curvature = matrixOf(bend);
  const reference = referenceOf(fewDecisive, curvature, matrixOf(expected));

  let inverse: { rows: Float64Array[]; ofReference: Float64Array } | undefined;
  const invertWhole = (): number | null => {
    const rows = curvature.pinned();
    const dependent = invert(rows, onProgress);
    if (dependent === null) inverse = { rows, ofReference: reference.map((_, row) => dot(reference, rows[row]!)) };
    return dependent;
  };
  const dependent = players <= ALWAYS_EXACT ? invertWhole() : curvature.firstDependentEffect();
  if (dependent !== null) return dependent;

  /** How a pull on each parameter moves an effect, or a strength less a rival's or less the reference's mean. */
  function influence(parameter: number, rival?: number): Float64Array {
    const share = parameter < players ? 1 : 0;
    if (inverse) {
      const moves = inverse.rows[parameter]!.slice(0, reference.length);
      const origin = rival === undefined ? inverse.ofReference : inverse.rows[rival]!;
      for (let index = 0; index < moves.length; index++) moves[index]! -= share * origin[index]!;
      return moves;
    }
    const origin = rival === undefined ? reference : reference.map((_, index) => Number(index === rival));
    const contrast = origin.map((part, index) => Number(index === parameter) - share * part);
    return curvature.solve(contrast, SOLVE_TOLERANCE);
  }

  function marginsBy(filling: Curvature | Scores, asScores: () => Scores, multiplier = NORMAL_95): Margins {
    const marginOf = (variance: number): number => multiplier * Math.sqrt(Math.max(0, variance));
    const exact: Margins["exact"] = (parameter, rival) => marginOf(filling.scatter(influence(parameter, rival)));
    /** What measuring from a rival adds to a player's variance: the rival's own, less twice their covariance. */
    const offsetsFrom = (rival: number): ((player: number) => number) => {
      const shared = curvature.solve(filling.times(influence(rival)), SOLVE_TOLERANCE);
      const mean = dot(reference, shared);
      return (player) => shared[rival]! - mean - 2 * (shared[player]! - mean);
    };
    let sampler: VarianceSampler | undefined;
    const estimates = (wanted: number[], rival?: number): (number | null)[] => {
      const budget = players <= MOST_DENSE ? players ** 3 / 4 + players * first.length : MOST_WORK;
      sampler ??= varianceSampler(curvature, rootOf(bend), asScores(), reference, onProgress);
      const variances = sampler(wanted, rival === undefined ? () => 0 : offsetsFrom(rival), budget);
      if (!variances && players > MOST_DENSE) throw tooLoose(players);
      if (!variances) invertWhole();
      return variances ?? [];
    };
    const each: Margins["each"] = (wanted, rival) => {
      const variances = inverse || wanted.length <= FEW_PLAYERS ? [] : estimates(wanted, rival);
      return wanted.map((player, index) => {
        onProgress(index / wanted.length);
        const variance = player === rival ? null : (variances[index] ?? null);
        covariance.estimated ||= variance !== null;
        return variance === null ? exact(player, rival) : marginOf(variance);
      });
    };
    return { exact, each };
  }

  const pull: CellVisitor<number> = (cell, winning, losing) => count[cell]! * residual(cell, winning, losing);
  const clustered = clusters && new Scores(design, parameters, pull, clusters);
  const sandwich = clustered
    ? marginsBy(clustered, () => clustered, multiplierFor(clusters.count))
    : marginsBy(matrixOf(observed), () => rootOf(observed));
  const model = marginsBy(matrixOf(expected), () => rootOf(expected));
  const covariance = { sandwich, model, reference, estimated: false };
  return covariance;
}
