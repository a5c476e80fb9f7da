import { addCell, type CellVisitor, Curvature, curvatureOf, TAME_LOG_ODDS } from "./curvature.ts";
import type { Design, Sample } from "./design.ts";

const MOST_STEPS = 200;

/** An effect of this many log-odds decides every vote by itself: it is on its way to infinity. */
const RUNAWAY_EFFECT = 15;

export interface Precision {
  /** Stop after a step that moves no log-odds by more than this. The error left is about its square. */
  step: number;
  /** How exactly each step is solved for. */
  solve: number;
}

const EXACT: Precision = { step: 1e-7, solve: 1e-7 };

function spreadOf(values: Float64Array): number {
  let [least, most] = [Infinity, -Infinity];
  for (let index = 0; index < values.length; index++) {
    least = Math.min(least, values[index]!);
    most = Math.max(most, values[index]!);
  }
  return most - least;
}

/** The likelihood's curvature, with its slopes added to `slopes`. */
function differentiateCells(design: Design, sample: Sample, parameters: Float64Array, slopes: Float64Array): Curvature {
  const { players, pair, halves, penalties } = design;
  const { count, weight } = sample;
  const bendOf: CellVisitor<number> = (cell, winning, losing) => {
    const votes = count[cell]! * weight[pair[cell]!]!;
    addCell(design, cell, (votes * (halves[cell]! * losing - (2 - halves[cell]!) * winning)) / 2, slopes);
    return votes * winning * losing;
  };
  for (const [index, penalty] of penalties.entries())
    slopes[players + index]! -= penalty * parameters[players + index]!;
  return curvatureOf(design, parameters, bendOf, penalties);
}

/** The same with no covariates. An exponential for each player, not each cell, is what makes a bootstrap quick. */
function differentiatePairs(
  design: Design,
  { won, lost }: Sample,
  strengths: Float64Array,
  slopes: Float64Array,
  bends: Float64Array,
): Curvature {
  const { ends, second } = design;
  const diagonal = new Float64Array(strengths.length);
  const worths = spreadOf(strengths) < TAME_LOG_ODDS && strengths.map((own) => Math.exp(own - strengths[0]!));
  for (let player = 0, pair = 0; player < ends.length; player++) {
    const own = worths ? worths[player]! : 1;
    let sum = 0;
    let bendSum = 0;
    for (const end = ends[player]!; pair < end; pair++) {
      const rival = worths
        ? worths[second[pair]!]!
        : Math.exp(Math.min(strengths[second[pair]!]! - strengths[player]!, TAME_LOG_ODDS));
      const share = 1 / (own + rival);
      const winning = own * share;
      const losing = rival * share;
      const slope = won[pair]! * losing - lost[pair]! * winning;
      sum += slope;
      slopes[second[pair]!]! -= slope;
      const bend = (won[pair]! + lost[pair]!) * winning * losing;
      bends[pair] = bend;
      bendSum += bend;
      diagonal[second[pair]!]! += bend;
    }
    slopes[player]! += sum;
    diagonal[player]! += bendSum;
  }
  return new Curvature(design, bends, diagonal);
}

/** The most that a step changes the gap of any pair that has votes, or a bound on that if it is small. */
function widestChange({ players, first, second }: Design, { won, lost }: Sample, step: Float64Array): number {
  const bound = spreadOf(step.subarray(0, players));
  if (bound < 1) return bound;
  let widest = 0;
  for (let pair = 0; pair < first.length; pair++)
    if (won[pair]! + lost[pair]! > 0) widest = Math.max(widest, Math.abs(step[first[pair]!]! - step[second[pair]!]!));
  return widest;
}

/** Finds the parameters under which a sample is most likely, or null if no finite ones are. */
export type Estimator = (sample: Sample, start?: Float64Array) => Float64Array | null;

/** Newton's method. The strengths that it finds are fixed only up to a common shift. */
export function estimatorOf(design: Design, precision: Precision = EXACT): Estimator {
  const { players, covariates } = design;
  const bends = new Float64Array(design.first.length);
  const extremes = covariates.map((values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0));
  return (sample, start = new Float64Array(players + covariates.length)) => {
    const parameters = start.slice();
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      const slopes = new Float64Array(parameters.length);
      const curvature =
        covariates.length === 0
          ? differentiatePairs(design, sample, parameters, slopes, bends)
          : differentiateCells(design, sample, parameters, slopes);
      const step = curvature.solve(slopes, precision.solve);
      const reach = extremes.reduce(
        (sum, extreme, index) => sum + extreme * Math.abs(step[players + index]!),
        widestChange(design, sample, step),
      );
      // Shortened so, a step of a logistic fit is sure to gain, with no line search (Sun and Tran-Dinh 2019).
      const share = reach < 1 ? 1 : Math.log1p(reach) / reach;
      for (let index = 0; index < step.length; index++) parameters[index]! += share * step[index]!;
      if (!parameters.subarray(players).every((effect) => Math.abs(effect) < RUNAWAY_EFFECT)) return null;
      if (reach < precision.step) return parameters;
    }
    return null;
  };
}
