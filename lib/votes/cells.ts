import { option } from "../base/errors.ts";
import { isObject } from "../base/json.ts";
import { type DecimalMark, readNumber } from "../boards/cell-numbers.ts";
import { RowFault, shown } from "./sheet.ts";

const MOST_VOTES_A_ROW = 1e12;
const MISSING = /^(?:|na|n\/a|#n\/a|nan|null|none|\\n|[-–—?])$/i;
/** What programs write for a missing name, in their own case: Nan and Null may be people. */
const NO_NAME = /^(?:|NaN|nan|NAN|NULL|null|\(null\)|None|undefined|NA|<NA>|#?N\/A|n\/a|\\N|[-–—?])$/;
const YES = /^(?:true|t|yes|y|1|1\.0)$/i;
const NO = /^(?:false|f|no|n|0|0\.0)$/i;

export function textOf(cell: unknown): string {
  if (cell instanceof Date) return String(cell.toJSON());
  return typeof cell === "object" && cell !== null ? "(a list or an object)" : String(cell ?? "").trim();
}

/**
 * The engine's one copy of a text, as it keeps for the names of properties. Two of those compare by address, and
 * unlike a slice, one does not hold the whole text that it was cut from in memory.
 */
export function interned(text: string): string {
  const holder = Object.create(null);
  holder[text] = true;
  return Object.keys(holder)[0]!;
}

/** Without the differences that no reader can see. */
export function plainName(name: string): string {
  return name
    .replace(/\p{Zs}/gu, " ")
    .replace(/[\u200b\ufeff]/g, "")
    .trim()
    .normalize();
}

export function isNoName(name: string): boolean {
  return NO_NAME.test(name) || name === textOf({});
}

/** Reads one column's cell of a row, and says what is wrong with one that cannot be read. */
export class Column {
  readonly name: string;
  /** Counted from 0. */
  readonly place: number;
  mark: DecimalMark = ".";

  constructor(name: string, place: number) {
    this.name = name;
    this.place = place;
  }

  text(row: unknown[]): string {
    return textOf(row[this.place]);
  }

  isMissing(row: unknown[]): boolean {
    return MISSING.test(this.text(row));
  }

  /** Null if the cell is empty or says NA. */
  number(row: unknown[]): number | null {
    const cell = row[this.place];
    const value =
      typeof cell === "string" ? readNumber(cell, this.mark) : typeof cell === "object" ? null : Number(cell);
    if (value !== null && Number.isFinite(value)) return value;
    if (this.isMissing(row)) return null;
    if (YES.test(textOf(cell)) || NO.test(textOf(cell))) return Number(this.flag(row));
    throw this.fault(row, "is not a number. Correct it");
  }

  count(row: unknown[]): number {
    const value = this.number(row);
    if (value === null) throw this.fault(row, "gives no count. Write 0 if there were none");
    if (Number.isInteger(value) && value >= 0 && value <= MOST_VOTES_A_ROW) return value;
    throw this.fault(row, "is not a count of votes. Give whole numbers, with ties in a column of their own");
  }

  /** A control's measure. One given in parts, as Arena gives headings by level, is their sum. */
  amount(row: unknown[]): number {
    const cell = row[this.place];
    const parts = typeof cell === "object" && cell !== null && Object.values(cell);
    const value = parts ? parts.reduce<number>((sum, part) => sum + Number(part ?? 0), 0) : this.number(row);
    if (value !== null && value >= 0 && value < Infinity) return value;
    throw this.fault(row, "cannot be a control, which needs a number of 0 or more for every vote");
  }

  flag(row: unknown[]): boolean {
    const text = this.text(row);
    if (YES.test(text)) return true;
    if (NO.test(text) || MISSING.test(text)) return false;
    const fix = `Correct it, or choose another with ${option("columns", "--column")}`;
    throw this.fault(row, `is neither true nor false. ${fix}`);
  }

  /** Arena's `dedup_tag.sampled`, or the whole tag, which pandas writes into CSV as text. */
  sampled(row: unknown[]): boolean {
    const cell = row[this.place];
    if (isObject(cell)) return cell.sampled === true;
    return textOf(cell).startsWith("{") ? /["']sampled["']: ?true/i.test(textOf(cell)) : this.flag(row);
  }

  fault(row: unknown[], what: string): RowFault {
    return new RowFault(`${shown(row[this.place])} in column ${shown(this.name)} ${what}.`);
  }
}

/** Numbers the distinct values of a column, such as players or voters. Space around a value does not count. */
export class Register {
  readonly names: string[] = [];
  readonly #numbers = new Map<unknown, number>();

  /** `check` is shown each new name, and may throw. */
  numberOf(cell: unknown, check: (name: string) => void): number {
    return this.#numbers.get(cell) ?? this.#enter(cell, check);
  }

  find(name: string): number | undefined {
    return this.#numbers.get(plainName(name));
  }

  #enter(cell: unknown, check: (name: string) => void): number {
    const name = interned(plainName(textOf(cell)));
    let number = this.#numbers.get(name);
    if (number === undefined) {
      check(name);
      number = this.names.push(name) - 1;
      this.#numbers.set(name, number);
    }
    if (cell !== name && typeof cell !== "object")
      this.#numbers.set(typeof cell === "string" ? interned(cell) : cell, number);
    return number;
  }
}
