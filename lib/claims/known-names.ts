import type { Token } from "./tokens.ts";

const MOST_TOKENS_IN_NAME = 12;

/** A board's row names, to be spotted however they are spelled. */
export class KnownNames {
  readonly #names: Set<string>;

  constructor(names: readonly string[]) {
    this.#names = new Set(names.map(KnownNames.#key));
  }

  /** A row called "Command" or "Chad" must not be seen in ordinary words, so plain words keep their case. */
  static #key(name: string): string {
    return /^\p{L}+$/u.test(name) ? name : name.toLowerCase();
  }

  has(name: string): boolean {
    return this.#names.has(KnownNames.#key(name));
  }

  /** How many tokens the longest name at `index` takes. */
  lengthAt(sentence: string, tokens: Token[], index: number): number {
    if (this.#names.size === 0) return 0;
    const run = tokens.slice(index, index + MOST_TOKENS_IN_NAME);
    return run.findLastIndex(({ end }) => this.has(sentence.slice(run[0]!.start, end))) + 1;
  }
}
