import { EloAuditError } from "../base/errors.ts";
import type { DecimalMark } from "../boards/cell-numbers.ts";
import type { FitOptions } from "./options.ts";

export const MOST_COLUMNS = 2000;

/** What a reader finds at the top of a file. Every format is turned into columns, then rows. */
export interface Heading {
  /** A nested field is named by its path: `meta.voter`. */
  columns: string[];
  /** How a message names a row's place: `votes.csv:12`. */
  where: (place: number) => string;
  /** The mark to assume if the numbers do not show one. */
  decimalMark?: DecimalMark;
  /** The first line, if its words are not the usual ones, so that it may be a vote. `likely`: no name was taken from it. */
  doubtful?: { cells: string[]; place: number; likely: boolean } | undefined;
  /** The columns that the format itself lays down. */
  standard?: FitOptions["columns"];
}

/** Takes one file's rows. */
export interface Sheet {
  /** The only columns whose cells need be filled in. */
  wanted: number[];
  /** The reader may reuse `cells` for the next row. */
  take(cells: unknown[], place: number): void;
  close(): void;
}

export interface Receiver {
  readonly label: string;
  /** The columns that the user chose. */
  readonly chosen: string[];
  /** Whether these could be the columns of votes: by their usual names, or else by one of `named`. */
  recognises(columns: string[], named?: string[]): boolean;
  /** Throws if the columns are not those of votes. */
  open(heading: Heading): Sheet;
}

/** A fault in one row. Whoever knows the row's place catches it and adds that. */
export class RowFault extends Error {}

export function faultAt(place: string, reason: string): EloAuditError {
  return new EloAuditError(`${place}: ${reason}`);
}

export function lineOf(label: string): Heading["where"] {
  return (line) => `${label}:${line}`;
}

/** A cell as a message shows it. */
export function shown(cell: unknown): string {
  const text = typeof cell === "object" && cell !== null ? "(a list or an object)" : String(cell ?? "");
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
