import { type Design, sortByKey } from "./design.ts";

/** How hard each cluster's votes pull on each parameter, held as a sparse matrix with a row for each cluster. */
export class ClusterScores {
  readonly #ends: Int32Array;
  readonly #parameters: Uint16Array;
  readonly #scores: Float64Array;

  constructor(design: Design, residuals: Float64Array) {
    const { players, first, second, pair, covariates } = design;
    const { count, of } = design.clusters!;
    const { starts, sorted: cells } = sortByKey(of, count);
    const capacity = Math.min(2 * cells.length, count * players) + count * covariates.length;
    const [parameters, scores] = [new Uint16Array(capacity), new Float64Array(capacity)];
    const latestEntry = new Int32Array(players + covariates.length).fill(-1);
    let [entries, rowStart] = [0, 0];
    const add = (parameter: number, score: number): void => {
      if (latestEntry[parameter]! < rowStart) {
        parameters[entries] = parameter;
        latestEntry[parameter] = entries++;
      }
      scores[latestEntry[parameter]!]! += score;
    };
    this.#ends = new Int32Array(count).map((_, cluster) => {
      rowStart = entries;
      for (let place = starts[cluster]!; place < starts[cluster + 1]!; place++) {
        const cell = cells[place]!;
        add(first[pair[cell]!]!, residuals[cell]!);
        add(second[pair[cell]!]!, -residuals[cell]!);
        for (let index = 0; index < covariates.length; index++)
          add(players + index, residuals[cell]! * covariates[index]![cell]!);
      }
      return entries;
    });
    this.#parameters = parameters;
    this.#scores = scores;
  }

  /** The sum over clusters of the square of their scores, weighted by `influence`. */
  scatter(influence: Float64Array): number {
    const [ends, parameters, scores] = [this.#ends, this.#parameters, this.#scores];
    let total = 0;
    for (let cluster = 0, entry = 0; cluster < ends.length; cluster++) {
      let sum = 0;
      for (const end = ends[cluster]!; entry < end; entry++) sum += scores[entry]! * influence[parameters[entry]!]!;
      total += sum * sum;
    }
    return total;
  }
}
