/** Above this mean, a Poisson count is drawn from the normal curve, which is by then as good. */
const LARGEST_TABLE = 500;
const GUIDES = 256;

const tableLength = (mean: number): number => Math.ceil(mean + 10 * Math.sqrt(mean) + 10);
const LONGEST = tableLength(LARGEST_TABLE);

/** For each mean in turn, a Poisson distribution's running totals, and for each 256th of (0, 1) where to start looking. */
const totals = new Float64Array((LARGEST_TABLE + 1) * LONGEST);
const guides = new Uint16Array((LARGEST_TABLE + 1) * GUIDES);

function tabulate(mean: number): void {
  const own = totals.subarray(mean * LONGEST, mean * LONGEST + tableLength(mean));
  for (let count = 0, chance = Math.exp(-mean), sum = 0; count < own.length; chance *= mean / ++count) {
    sum += chance;
    own[count] = count === own.length - 1 ? 1 : sum;
  }
  for (let part = 0; part < GUIDES; part++)
    guides[mean * GUIDES + part] = own.findIndex((total) => total > part / GUIDES);
}

/**
 * Seeded draws, the same on every machine. A bootstrap makes tens of millions of Poisson draws with a few hundred
 * means, so each comes from a table at the cost of one uniform draw, which no library's sampler offers.
 */
export class Random {
  readonly #state = new Int32Array(1);

  constructor(seed: number) {
    this.#state[0] = seed;
    this.#state[0] = this.uniform() * 2 ** 32;
  }

  /** Strictly between 0 and 1: a Weyl sequence, mixed as MurmurHash3 finishes a hash. */
  uniform(): number {
    let bits = (this.#state[0]! + 0x9e3779b9) | 0;
    this.#state[0] = bits;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.uniform() * limit);
  }

  /** `mean` is a whole number. */
  poisson(mean: number): number {
    if (mean > LARGEST_TABLE) return mean + Math.sqrt(mean) * this.#normal();
    const table = mean | 0;
    if (totals[table * LONGEST] === 0) tabulate(table);
    const draw = this.uniform();
    let count = guides[table * GUIDES + ((draw * GUIDES) | 0)]!;
    while (totals[table * LONGEST + count]! < draw) count++;
    return count;
  }

  shuffle(items: Int32Array): void {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last]!;
      items[last] = items[other]!;
      items[other] = item;
    }
  }

  #normal(): number {
    return Math.sqrt(-2 * Math.log(this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }
}
