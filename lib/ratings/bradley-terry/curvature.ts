import { min } from "d3-array";
import { EloAuditError } from "../../base/errors.ts";
import { grouped } from "../../base/format.ts";
import type { Design } from "./design.ts";
import { identity } from "./invert.ts";

/** The most players whose covariance can be held whole: it then takes 800 MB, and minutes to work out. */
export const MOST_DENSE = 10_000;

/** Beyond that many players, a solve that needs more rounds than this shows that the fit would take hours. */
const MOST_ROUNDS_OF_MANY = 400;

export function tooLoose(players: number): EloAuditError {
  return new EloAuditError(
    `These ${grouped(players)} players are too loosely linked to fit in reasonable time. Fit one league or period, of at most ${grouped(MOST_DENSE)} players.`,
  );
}

export function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += left[index]! * right[index]!;
  return sum;
}

/** With log-odds no larger than this, their exponential is in range. */
export const TAME_LOG_ODDS = 600;

/** Told of a cell, and of the chances that the first player of its pair wins and loses. */
export type CellVisitor<Result> = (cell: number, winning: number, losing: number) => Result;

export function forEachCell(design: Design, parameters: Float64Array, visit: CellVisitor<void>): void {
  const { players, first, second, pair, covariates } = design;
  for (let cell = 0; cell < pair.length; cell++) {
    if (pair[cell]! < 0) continue;
    let logOdds = parameters[first[pair[cell]!]!]! - parameters[second[pair[cell]!]!]!;
    for (let index = 0; index < covariates.length; index++)
      logOdds += parameters[players + index]! * covariates[index]![cell]!;
    // Working out both chances from the odds keeps the smaller one exact.
    const against = Math.exp(Math.min(-logOdds, TAME_LOG_ODDS));
    const winning = 1 / (1 + against);
    visit(cell, winning, against * winning);
  }
}

/** Adds a cell's row of the design matrix X, times `amount`, to sums by parameter. */
export function addCell(design: Design, cell: number, amount: number, sums: Float64Array): void {
  const { players, first, second, pair, covariates } = design;
  sums[first[pair[cell]!]!]! += amount;
  sums[second[pair[cell]!]!]! -= amount;
  for (let index = 0; index < covariates.length; index++) sums[players + index]! += amount * covariates[index]![cell]!;
}

/** XᵀDX, where `amountOf` gives each cell's entry in the diagonal D. `penalties` add to the effects' own entries. */
export function curvatureOf(
  design: Design,
  parameters: Float64Array,
  amountOf: CellVisitor<number>,
  penalties: number[] = [],
): Curvature {
  const { players, first, second, pair, covariates } = design;
  const byPair = new Float64Array(first.length);
  const borders = covariates.map(() => new Float64Array(parameters.length));
  for (const [index, penalty] of penalties.entries()) borders[index]![players + index] = penalty;
  forEachCell(design, parameters, (cell, winning, losing) => {
    const amount = amountOf(cell, winning, losing);
    byPair[pair[cell]!]! += amount;
    for (let index = 0; index < borders.length; index++)
      addCell(design, cell, amount * covariates[index]![cell]!, borders[index]!);
  });
  const diagonal = new Float64Array(parameters.length);
  for (let index = 0; index < byPair.length; index++) {
    diagonal[first[index]!]! += byPair[index]!;
    diagonal[second[index]!]! += byPair[index]!;
  }
  return new Curvature(design, byPair, diagonal, borders);
}

/**
 * XᵀDX for a diagonal D, held sparsely: one figure for each pair of players and one full row for each covariate.
 * The likelihood's curvature has this form, and so has the sandwich's filling.
 */
export class Curvature {
  readonly diagonal: Float64Array;
  /** The pairs visited so far: a measure of time that is the same on every machine. */
  work = 0;
  readonly #design: Design;
  readonly #byPair: Float64Array;
  readonly #borders: Float64Array[];

  /** `diagonal` has the players' entries filled in: each one's sum of `byPair`. */
  constructor(design: Design, byPair: Float64Array, diagonal: Float64Array, borders: Float64Array[] = []) {
    const { players } = design;
    for (const [index, border] of borders.entries()) diagonal[players + index] = border[players + index]!;
    this.diagonal = diagonal;
    this.#design = design;
    this.#byPair = byPair;
    this.#borders = borders;
  }

  times(vector: Float64Array, product: Float64Array = new Float64Array(vector.length)): Float64Array {
    const { players, ends, second } = this.#design;
    const byPair = this.#byPair;
    this.work += second.length;
    product.fill(0);
    for (let player = 0, pair = 0; player < ends.length; player++) {
      const own = vector[player]!;
      let sum = 0;
      for (const end = ends[player]!; pair < end; pair++) {
        const flow = byPair[pair]! * (own - vector[second[pair]!]!);
        sum += flow;
        product[second[pair]!]! -= flow;
      }
      product[player]! += sum;
    }
    this.#borders.forEach((border, index) => {
      for (let player = 0; player < players; player++) product[player]! += border[player]! * vector[players + index]!;
      product[players + index] = dot(border, vector);
    });
    return product;
  }

  /** vᵀ·this·v. With no covariates it is a sum over the gaps, which is quicker than the product. */
  scatter(vector: Float64Array): number {
    if (this.#borders.length > 0) return dot(vector, this.times(vector));
    const { first, second } = this.#design;
    const byPair = this.#byPair;
    let sum = 0;
    for (let pair = 0; pair < first.length; pair++) {
      const gap = vector[first[pair]!]! - vector[second[pair]!]!;
      sum += byPair[pair]! * gap * gap;
    }
    return sum;
  }

  /** The first effect that the parameters before it account for in full, or null. */
  firstDependentEffect(): number | null {
    for (const [index, border] of this.#borders.entries()) {
      const effect = this.#design.players + index;
      const shared = dot(border, this.solve(border, 1e-8, effect));
      if (!(shared < (1 - 1e-9) * border[effect]!)) return effect;
    }
    return null;
  }

  /** The lower triangle, plus a constant in the players' block. That pins their mean, and changes no gap's variance. */
  pinned(): Float64Array[] {
    const { players, first, second } = this.#design;
    const rows = identity(this.diagonal.length);
    const constant = min(this.diagonal.subarray(0, players))! / players;
    for (let player = 0; player < players; player++)
      rows[player]!.fill(constant, 0, player + 1)[player]! += this.diagonal[player]!;
    for (let pair = 0; pair < first.length; pair++) rows[second[pair]!]![first[pair]!]! -= this.#byPair[pair]!;
    for (const [index, border] of this.#borders.entries()) rows[players + index]!.set(border);
    return rows;
  }

  /**
   * Conjugate gradients, preconditioned by the diagonal, until the residual has shrunk by `tolerance`.
   * Only the first `free` parameters may move.
   */
  solve(target: Float64Array, tolerance: number, free = target.length): Float64Array {
    const { players } = this.#design;
    const size = target.length;
    const inverse = this.diagonal.map((value, index) => (value > 0 && index < free ? 1 / value : 0));
    // Only gaps matter, so a solution exists only if the players' entries sum to 0. Rounding upsets that.
    const sum = (values: Float64Array): number => values.subarray(0, players).reduce((all, one) => all + one, 0);
    const excess = sum(target) / sum(this.diagonal);
    const residual = target.map((value, index) => (index < players ? value - excess * this.diagonal[index]! : value));
    const direction = residual.map((value, index) => value * inverse[index]!);
    const [solution, image] = [new Float64Array(size), new Float64Array(size)];
    let error = dot(residual, direction);
    const enough = error * tolerance ** 2;
    for (let round = 0; round < 4 * size + 100 && error > enough; round++) {
      if (round === MOST_ROUNDS_OF_MANY && players > MOST_DENSE) throw tooLoose(players);
      const stride = error / dot(direction, this.times(direction, image));
      if (!(stride > 0 && stride < Infinity)) break;
      let remaining = 0;
      for (let index = 0; index < size; index++) {
        solution[index]! += stride * direction[index]!;
        residual[index]! -= stride * image[index]!;
        remaining += residual[index]! * residual[index]! * inverse[index]!;
      }
      for (let index = 0; index < size; index++)
        direction[index] = residual[index]! * inverse[index]! + (remaining / error) * direction[index]!;
      error = remaining;
    }
    return solution;
  }
}
