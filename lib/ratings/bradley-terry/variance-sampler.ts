import { type Curvature, dot } from "./curvature.ts";
import { Random } from "./random.ts";
import type { Scores } from "./scores.ts";

/** A variance's standard error is brought under this share of it. A margin's is half that, so 1% is four of them. */
const PRECISION = 0.005;
const SOLVE_TOLERANCE = 1e-4;
/** Enough to foresee the work; and enough to trust a standard error. */
const TRIAL_ROUNDS = 8;
const FEWEST_ROUNDS = 32;

export interface SamplerParts {
  /** H, and scores whose covariance it is. */
  curvature: Curvature;
  root: Scores;
  /** The sandwich's filling, B. */
  filling: Scores;
  /** Each parameter's share in the mean that strengths are measured from. */
  reference: Float64Array;
  onProgress: (share: number) => void;
}

/**
 * Estimates each strength's variance, the diagonal of H⁺BH⁺, without forming the inverse. A strength's error is the
 * pull of its own votes, whose variance is known, plus the mean error of its rivals. Only that second, small part is
 * sampled, so few rounds serve (after Sidén, Lindgren, Bolin and Villani 2018, extended to a sandwich).
 */
export class VarianceSampler {
  readonly #parts: SamplerParts;
  readonly #random = new Random(1);
  readonly #filled: Float64Array;
  readonly #sums: Float64Array;
  readonly #squares: Float64Array;
  #rounds = 0;
  #work = 0;

  constructor(parts: SamplerParts) {
    this.#parts = parts;
    this.#filled = parts.filling.diagonal();
    this.#sums = new Float64Array(this.#filled.length);
    this.#squares = new Float64Array(this.#filled.length);
  }

  /**
   * Each player's variance plus its offset, with null for those that are quicker to solve exactly than to sample.
   * Null for all if the whole would take more than `budget`, in the units of `Curvature.work`.
   */
  estimate(players: number[], offsetOf: (player: number) => number, budget: number): (number | null)[] | null {
    for (let goal = TRIAL_ROUNDS; ; ) {
      while (this.#rounds < goal) this.#draw();
      const variances = players.map((player) => this.#variance(player) + offsetOf(player));
      const needs = players.map((player, index) => {
        const scatter = this.#squares[player]! / this.#rounds - (this.#sums[player]! / this.#rounds) ** 2;
        return variances[index]! > 0 ? scatter / (PRECISION * variances[index]!) ** 2 : Infinity;
      });
      const { rounds, solves } = cheapestPlan(needs, Math.max(this.#rounds, FEWEST_ROUNDS));
      if (solves * (this.#work / this.#rounds / 2) > budget) return null;
      if (rounds <= this.#rounds) return variances.map((variance, index) => (needs[index]! > rounds ? null : variance));
      this.#parts.onProgress((2 * this.#rounds) / solves);
      goal = Math.min(rounds, Math.ceil(1.25 * this.#rounds));
    }
  }

  #variance(player: number): number {
    const bend = this.#parts.curvature.diagonal[player]!;
    const own = (this.#filled[player]! / bend ** 2) * (1 - 2 * this.#parts.reference[player]!);
    return own + this.#sums[player]! / this.#rounds;
  }

  #draw(): void {
    const { curvature, root, filling, reference } = this.#parts;
    const before = curvature.work;
    const respond = (pull: Float64Array): [errors: Float64Array, ofRivals: Float64Array] => {
      const errors = curvature.solve(pull, SOLVE_TOLERANCE);
      const mean = dot(reference, errors);
      return [errors, errors.map((error, player) => error - mean - pull[player]! / curvature.diagonal[player]!)];
    };
    // The two parts are correlated as far as B's row is no multiple of H's, which errors of covariance H⁺ measure.
    const pull = root.draw(this.#random);
    const [errors, modelOfRivals] = respond(pull);
    const [, ofRivals] = filling === root ? [errors, modelOfRivals] : respond(filling.draw(this.#random));
    const filled = filling.times(errors);
    curvature.diagonal.forEach((bend, player) => {
      const unlike = filled[player]! - (this.#filled[player]! / bend) * pull[player]!;
      const sample = ofRivals[player]! ** 2 + (2 * unlike * modelOfRivals[player]!) / bend;
      this.#sums[player]! += sample;
      this.#squares[player]! += sample ** 2;
    });
    this.#rounds++;
    this.#work += curvature.work - before;
  }
}

/** A round takes two solves, and a player that needs more rounds than are drawn takes one of its own. */
function cheapestPlan(needs: number[], leastRounds: number): { rounds: number; solves: number } {
  const over = needs.filter((need) => need > leastRounds).sort((one, other) => other - one);
  return [...over, leastRounds]
    .map((need, exact) => ({ rounds: Math.ceil(need), solves: 2 * Math.ceil(need) + exact }))
    .reduce((best, plan) => (plan.solves < best.solves ? plan : best));
}
