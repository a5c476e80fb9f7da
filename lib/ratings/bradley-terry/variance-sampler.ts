import { type Curvature, dot } from "./curvature.ts";
import { Random } from "./random.ts";
import type { Scores } from "./scores.ts";

/** A variance's standard error is brought under this share of it. A margin's is half that, so 1% is four of them. */
const PRECISION = 0.005;
const SOLVE_TOLERANCE = 1e-4;
/** Enough to foresee the work; and enough to trust a standard error. */
const TRIAL_ROUNDS = 8;
const FEWEST_ROUNDS = 32;

/**
 * Each player's variance plus its offset, with null for those that are quicker to solve exactly than to sample.
 * Null for all if the whole would take more than `budget`, in the units of `Curvature.work`.
 */
export type VarianceSampler = (players: number[], offsetOf: (player: number) => number, budget: number) => Variances;
type Variances = (number | null)[] | null;

/**
 * Estimates each strength's variance, the diagonal of H⁺BH⁺, without forming the inverse. H is the `curvature` and the
 * covariance of `root`, and B is that of `filling`. A strength's error is the pull of its own votes, whose variance is
 * known, plus the mean error of its rivals. Only that second, small part is sampled, so few rounds serve (after Sidén,
 * Lindgren, Bolin and Villani 2018, extended to a sandwich).
 */
export function varianceSampler(
  curvature: Curvature,
  root: Scores,
  filling: Scores,
  reference: Float64Array,
  onProgress: (share: number) => void,
): VarianceSampler {
  const random = new Random(1);
  const [bends, filled] = [curvature.diagonal, filling.diagonal()];
  const known = bends.map((bend, player) => (filled[player]! / bend ** 2) * (1 - 2 * reference[player]!));
  const [sums, squares] = [new Float64Array(bends.length), new Float64Array(bends.length)];
  let [drawn, work] = [0, 0];

  function respond(pull: Float64Array): [errors: Float64Array, ofRivals: Float64Array] {
    const before = curvature.work;
    const errors = curvature.solve(pull, SOLVE_TOLERANCE);
    work += curvature.work - before;
    const mean = dot(reference, errors);
    return [errors, errors.map((error, player) => error - mean - pull[player]! / bends[player]!)];
  }

  function drawRound(): void {
    // The two parts are correlated as far as B's row is no multiple of H's, which errors of covariance H⁺ measure.
    const pull = root.draw(random);
    const [errors, modelOfRivals] = respond(pull);
    const ofRivals = filling === root ? modelOfRivals : respond(filling.draw(random))[1];
    const product = filling.times(errors);
    bends.forEach((bend, player) => {
      const unlike = product[player]! - (filled[player]! / bend) * pull[player]!;
      const sample = ofRivals[player]! ** 2 + (2 * unlike * modelOfRivals[player]!) / bend;
      sums[player]! += sample;
      squares[player]! += sample ** 2;
    });
  }

  return (players, offsetOf, budget) => {
    for (let goal = TRIAL_ROUNDS; ; ) {
      for (; drawn < goal; drawn++) drawRound();
      const variances = players.map((player) => known[player]! + sums[player]! / drawn + offsetOf(player));
      const needs = players.map((player, index) => {
        const scatter = squares[player]! / drawn - (sums[player]! / drawn) ** 2;
        return variances[index]! > 0 ? scatter / (PRECISION * variances[index]!) ** 2 : Infinity;
      });
      const { rounds, solves } = cheapestPlan(needs, Math.max(drawn, FEWEST_ROUNDS));
      if (solves * (work / drawn / 2) > budget) return null;
      if (rounds <= drawn) return variances.map((variance, index) => (needs[index]! > rounds ? null : variance));
      onProgress((2 * drawn) / solves);
      goal = Math.min(rounds, Math.ceil(1.25 * drawn));
    }
  };
}

/** A round takes two solves, and a player that needs more rounds than are drawn takes one of its own. */
function cheapestPlan(needs: number[], leastRounds: number): { rounds: number; solves: number } {
  const over = needs.filter((need) => need > leastRounds).sort((one, other) => other - one);
  return [...over, leastRounds]
    .map((need, exact) => ({ rounds: Math.ceil(need), solves: 2 * Math.ceil(need) + exact }))
    .reduce((best, plan) => (plan.solves < best.solves ? plan : best));
}
