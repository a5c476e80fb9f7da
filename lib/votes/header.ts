import { unique } from "../base/collections.ts";
import { didYouMean } from "../base/nearest.ts";
import { Column } from "./cells.ts";
import { faultAt, shown } from "./sheet.ts";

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
export class Header {
  readonly #names: string[];
  /** Whole names first, in their order, so that they win. */
  readonly #spellings: { column: Column; words: string[]; key: string }[];

  constructor(names: string[]) {
    const columns = names.map((name, place) => new Column(name, place));
    const whole = columns.map((column) => ({ column, words: wordsOf(column.name) }));
    const nested = columns
      .filter(({ name }) => name.includes("."))
      .map((column) => ({ column, words: wordsOf(column.name.slice(column.name.lastIndexOf("."))) }));
    this.#names = names;
    this.#spellings = [...whole, ...nested].map((spelling) => ({ ...spelling, key: spelling.words.join("") }));
  }

  /** The columns whose key matches the first of `patterns` that any does. */
  matching(...patterns: RegExp[]): Column[] {
    const pattern = patterns.find((tried) => this.#spellings.some(({ key }) => tried.test(key)));
    return unique(this.#spellings.filter(({ key }) => pattern?.test(key)).map(({ column }) => column));
  }

  /** Two columns that differ only in their side, and whose other words make a key that `accepts` likes. */
  sided(accepts: (stem: string) => boolean): [Column, Column] | null {
    for (const [first, second] of SIDES) {
      const rivals = this.#stems(second);
      for (const [stem, column] of this.#stems(first))
        if (accepts(stem) && rivals.has(stem)) return [column, rivals.get(stem)!];
    }
    return null;
  }

  /** A column that the user named. */
  named(name: string, purpose: string, label: string): Column {
    const found =
      this.#spellings.find(({ column }) => column.name === name) ??
      this.#spellings.find(({ key }) => key === keyOf(name)) ??
      this.#spellings.find(({ column }) => isPlace(name) && column.place === Number(name) - 1);
    if (found) return found.column;
    const hint = didYouMean(name, this.#names) || ` ${this.listed()}`;
    throw faultAt(label, `there is no column ${shown(name)} for ${purpose}.${hint}`);
  }

  listed(): string {
    const more = this.#names.length > 20 ? " and more" : "";
    return `Its columns are ${this.#names.slice(0, 20).map(shown).join(", ")}${more}.`;
  }

  #stems(side: string): Map<string, Column> {
    const stems = new Map<string, Column>();
    for (const { column, words } of this.#spellings) {
      const stem = words.includes(side) ? words.filter((word) => word !== side).join("") : null;
      if (stem !== null && !stems.has(stem)) stems.set(stem, column);
    }
    return stems;
  }
}
