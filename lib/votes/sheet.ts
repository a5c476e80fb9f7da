import { EloAuditError } from "../base/errors.ts";
import type { DecimalMark } from "../boards/cell-numbers.ts";
import type { FitOptions } from "./options.ts";

export const MOST_COLUMNS = 2000;
const SAMPLE_ROWS = 1000;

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
export interface Sheet<Row = unknown[]> {
  /** The reader may reuse a list of cells for the next row. */
  take(row: Row, place: number): void;
  close(): void;
}

/**
 * Holds the first rows back, so that `open` can see from them how the file is written. It then takes on the methods of
 * the sheet that was opened, so that the later rows pay for no detour.
 */
export function afterSample<Row>(open: (sample: Row[]) => Sheet<Row>): Sheet<Row> {
  const held: { row: Row; place: number }[] = [];
  const release = (): Sheet<Row> => {
    Object.assign(sheet, open(held.map(({ row }) => row)));
    for (const { row, place } of held.splice(0)) sheet.take(row, place);
    return sheet;
  };
  const sheet: Sheet<Row> = {
    take(row, place) {
      if (held.push({ row: Array.isArray(row) ? ([...row] as Row) : row, place }) === SAMPLE_ROWS) release();
    },
    close: () => release().close(),
  };
  return sheet;
}

/** A fault in one row. Whoever knows the row's place catches it and adds that. */
export class RowFault extends Error {}

export function faultAt(place: string, reason: string): EloAuditError {
  return new EloAuditError(`${place}: ${reason}`);
}

/** A cell as a message shows it. */
export function shown(cell: unknown): string {
  const text = typeof cell === "object" && cell !== null ? "(a list or an object)" : String(cell ?? "");
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
