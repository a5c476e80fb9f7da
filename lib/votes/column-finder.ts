import { EloAuditError } from "../base/errors.ts";
import { didYouMean } from "../base/nearest.ts";
import { shown } from "./sheet.ts";

/** The words that tell one side's column from the other's, most trusted first. `x` and `y` are often mere ids. */
const SIDES = [
  ["a", "b"],
  ["left", "right"],
  ["home", "away"],
  ["home", "visitor"],
  ["home", "visiting"],
  ["white", "black"],
  ["first", "second"],
  ["1", "2"],
  ["one", "two"],
  ["0", "1"],
  ["x", "y"],
] as const;

/** A database may have lost the capitals that parted two words: `modela`, `HOMETEAM`. */
const RUN_TOGETHER = /^(?:(?:model|player|team|wins|score)[ab]|(?:home|away)(?:team|score|goals|wins))$/;
const SIDE_WITHIN = /^home|^away|[ab]$/;

/** `homeTeam`, `Home Team` and `home.team` are all `home`, `team`. */
export function wordsOf(name: string): string[] {
  const spaced = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return spaced.replace(RUN_TOGETHER, (word) => word.replace(SIDE_WITHIN, " $& ")).match(/\p{L}+|\p{N}+/gu) ?? [];
}

export function keyOf(name: string): string {
  return wordsOf(name).join("");
}

/** Whether a user gave a column by its place, counted from 1. */
export function isPlace(name: string): boolean {
  return /^[1-9]\d{0,3}$/.test(name);
}

/** Finds columns by name, whatever their case and punctuation. A nested field also answers to its own name alone. */
export class ColumnFinder {
  readonly all: string[];
  /** Whole names first, so that they win. */
  readonly #spellings: { column: number; words: string[]; key: string }[];

  constructor(all: string[]) {
    this.all = all;
    const whole = all.map((name, column) => ({ column, words: wordsOf(name) }));
    const nested = all.flatMap((name, column) =>
      name.includes(".") ? [{ column, words: wordsOf(name.slice(name.lastIndexOf("."))) }] : [],
    );
    this.#spellings = [...whole, ...nested].map((spelling) => ({ ...spelling, key: spelling.words.join("") }));
  }

  /** The columns whose key matches the first of `patterns` that any does. */
  matching(...patterns: RegExp[]): number[] {
    for (const pattern of patterns) {
      const found = this.#spellings.filter(({ key }) => pattern.test(key));
      if (found.length > 0) return [...new Set(found.map(({ column }) => column))];
    }
    return [];
  }

  /** Two columns that differ only in their side, and whose other words make a key that `accepts` likes. */
  sided(accepts: (stem: string) => boolean): [number, number] | null {
    for (const [first, second] of SIDES) {
      const rivals = this.#stems(second);
      for (const [stem, column] of this.#stems(first))
        if (accepts(stem) && rivals.has(stem)) return [column, rivals.get(stem)!];
    }
    return null;
  }

  /** A column that the user named. */
  named(name: string, purpose: string, label: string): number {
    const exact = this.all.indexOf(name);
    const column = exact >= 0 ? exact : this.#spellings.find(({ key }) => key === keyOf(name))?.column;
    if (column !== undefined) return column;
    if (isPlace(name) && Number(name) <= this.all.length) return Number(name) - 1;
    const hint = didYouMean(name, this.all) || ` ${this.listed()}`;
    throw new EloAuditError(`${label}: there is no column ${shown(name)} for ${purpose}.${hint}`);
  }

  listed(): string {
    return `Its columns are ${this.all.slice(0, 20).map(shown).join(", ")}${this.all.length > 20 ? " and more" : ""}.`;
  }

  #stems(side: string): Map<string, number> {
    const stems = new Map<string, number>();
    for (const { column, words } of this.#spellings) {
      const stem = words.includes(side) ? words.filter((word) => word !== side).join("") : null;
      if (stem !== null && !stems.has(stem)) stems.set(stem, column);
    }
    return stems;
  }
}
