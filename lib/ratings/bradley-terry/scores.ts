import { type CellVisitor, forEachCell } from "./curvature.ts";
import { type Design, sortByKey } from "./design.ts";
import type { Random } from "./random.ts";

/**
 * How hard each cluster's votes pull on each parameter: a sparse matrix S with a row for each cluster, or with no
 * clusters for each cell. SᵀS is the covariance of the total pull.
 */
export class Scores {
  readonly #size: number;
  readonly #ends: Int32Array;
  readonly #parameters: Uint16Array;
  readonly #scores: Float32Array;

  constructor(design: Design, fitted: Float64Array, scoreOf: CellVisitor<number>, clusters?: Design["clusters"]) {
    const { players, first, second, pair, covariates } = design;
    const byCell = new Float32Array(pair.length);
    forEachCell(design, fitted, (cell, winning, losing) => {
      byCell[cell] = scoreOf(cell, winning, losing);
    });
    const { count, of } = clusters ?? { count: pair.length, of: pair.map((index, cell) => (index < 0 ? -1 : cell)) };
    const { starts, sorted: cells } = sortByKey(of, count);
    const capacity = Math.min(2 * cells.length, count * players) + count * covariates.length;
    const [parameters, scores] = [new Uint16Array(capacity), new Float32Array(capacity)];
    const latestEntry = new Int32Array(players + covariates.length).fill(-1);
    let [entries, rowStart] = [0, 0];
    const add = (parameter: number, score: number): void => {
      if (latestEntry[parameter]! < rowStart) {
        parameters[entries] = parameter;
        latestEntry[parameter] = entries++;
      }
      scores[latestEntry[parameter]!]! += score;
    };
    this.#ends = new Int32Array(count).map((_, row) => {
      rowStart = entries;
      for (let place = starts[row]!; place < starts[row + 1]!; place++) {
        const cell = cells[place]!;
        add(first[pair[cell]!]!, byCell[cell]!);
        add(second[pair[cell]!]!, -byCell[cell]!);
        for (let index = 0; index < covariates.length; index++)
          add(players + index, byCell[cell]! * covariates[index]![cell]!);
      }
      return entries;
    });
    this.#size = latestEntry.length;
    this.#parameters = parameters.subarray(0, entries);
    this.#scores = scores.subarray(0, entries);
  }

  /** vᵀSᵀSv. */
  scatter(vector: Float64Array): number {
    let total = 0;
    for (let row = 0; row < this.#ends.length; row++) total += this.#along(row, vector) ** 2;
    return total;
  }

  /** SᵀSv. */
  times(vector: Float64Array): Float64Array {
    return this.#sumOfRows((row) => this.#along(row, vector));
  }

  diagonal(): Float64Array {
    const sums = new Float64Array(this.#size);
    for (let entry = 0; entry < this.#scores.length; entry++)
      sums[this.#parameters[entry]!]! += this.#scores[entry]! ** 2;
    return sums;
  }

  /** A random pull whose covariance is SᵀS. */
  draw(random: Random): Float64Array {
    return this.#sumOfRows(() => 2 * random.below(2) - 1);
  }

  #along(row: number, vector: Float64Array): number {
    const parameters = this.#parameters;
    const scores = this.#scores;
    let sum = 0;
    for (let entry = row > 0 ? this.#ends[row - 1]! : 0, end = this.#ends[row]!; entry < end; entry++)
      sum += scores[entry]! * vector[parameters[entry]!]!;
    return sum;
  }

  #sumOfRows(factorOf: (row: number) => number): Float64Array {
    const [ends, parameters, scores] = [this.#ends, this.#parameters, this.#scores];
    const sums = new Float64Array(this.#size);
    for (let row = 0, entry = 0; row < ends.length; row++) {
      const factor = factorOf(row);
      for (const end = ends[row]!; entry < end; entry++) sums[parameters[entry]!]! += factor * scores[entry]!;
    }
    return sums;
  }
}
