import { expected } from "../../base/errors.ts";
import { COLUMN_FIELDS } from "../../profiles/profile.ts";
import { type Cell, textOf } from "../../text/documents/document.ts";
import type { Row } from "../board.ts";
import type { DecimalMark } from "../cell-numbers.ts";
import { faultAt, type RecordList } from "../records.ts";
import { CellFault, isBlank, nameIn } from "./cells.ts";
import { columnsFor, whereToName } from "./columns.ts";
import type { Layout } from "./layout.ts";
import { countRanksFromOne, settleRanges } from "./ranks.ts";
import { RecordReader } from "./record-reader.ts";

export interface MappedRows extends Pick<RecordReader, "styleRanks"> {
  /** Highest rating first. */
  rows: Row[];
  decimals: number;
  /** A listed name has no rating, or a rating has no name. */
  incomplete: boolean;
  /** A row of dots stands for rows left out. */
  elided: boolean;
}

/** The upper quartile: some ratings lose their trailing zeros, and six significant digits give a few low ones more places. */
function usualDecimals(rows: readonly Row[], places: readonly number[]): number {
  // A data frame writes whole ratings as 1503.0, which makes them no more exact.
  if (rows.length > 2 && rows.every(({ rating }) => Number.isInteger(rating))) return 0;
  return new Uint8Array(places).sort()[Math.ceil((places.length - 1) * 0.75)] ?? 0;
}

/** Cells that span two lines of a table give the same row twice. */
function isSameRow(row: Row, above: Row | undefined): boolean {
  return row.rating === above?.rating && row.name === above.name && JSON.stringify(row) === JSON.stringify(above);
}

/** The header printed again, or a note that spans the table. */
function isHeading(record: Cell[], { columns, untyped }: RecordList, { name, rating }: Layout): boolean {
  if (typeof record[rating] === "number") return untyped === true && record[rating] === record[name];
  const text = textOf(record[rating]);
  // A data frame prints the name of its index on a line of its own.
  if (text === "" && columns[name] === "" && columnsFor("name", [textOf(record[name])]).length > 0) return true;
  return text === columns[rating] || text === textOf(record[name]);
}

/** A spreadsheet's closing line of sums. */
function isSummary({ name, rank }: Row): boolean {
  return rank === null && /^(?:(?:grand |sub)?totals?|sum|average|mean|median):?$/i.test(name);
}

function fullNameIn(record: Cell[], { name, variant }: Layout): string {
  const family = nameIn(record[name]);
  if (variant === undefined || !family || isBlank(record[variant])) return family;
  const rest = nameIn(record[variant]);
  // "Lumen-3" repeats "Lumen", but "Johnson" is not "John" again.
  return rest.includes(family) && !/^[a-z]/.test(rest.split(family)[1]!) ? rest : `${family} ${rest}`;
}

/** The one mapping from records to rows. `records` are those of one board in the list. */
export function mapRows(list: RecordList, records: readonly Cell[][], layout: Layout, mark: DecimalMark): MappedRows {
  const reader = new RecordReader(list, layout, mark);
  const rows: Row[] = [];
  let [incomplete, elided] = [false, false];
  for (const record of records) {
    const name = fullNameIn(record, layout);
    if (name.includes("\ufffd"))
      throw faultAt(list, record, `the name "${name}" is not UTF-8. Save the file as UTF-8.`);
    try {
      const row = isHeading(record, list, layout) ? null : reader.rowOf(record, name);
      if (row && list.facts.preliminary?.has(name)) row.preliminary = true;
      if (row && name && isSameRow(row, rows.at(-1))) continue;
      if (row && name && !isSummary(row)) rows.push(row);
      else if (record.some((cell) => /^(?:\.{3,}|…|⋮)$/.test(textOf(cell)))) elided = true;
      else if (row ? !name && row.rank !== null : name && !isHeading(record, list, layout)) incomplete = true;
    } catch (error) {
      const { message } = expected(error, CellFault);
      const field = COLUMN_FIELDS.find((field) => layout[field] === reader.column);
      const fix = `Correct the cell or, if the column is something else, name the right one as "${field}" ${whereToName()}.`;
      const cell = `"${textOf(record[reader.column]).slice(0, 60)}" under "${list.columns[reader.column]}"`;
      throw faultAt(list, record, `${cell} ${message}. ${fix}`);
    }
  }
  // Most boards are in order already, and to see that is quicker than to sort.
  if (rows.some(({ rating }, at) => at > 0 && rating > rows[at - 1]!.rating)) rows.sort((a, b) => b.rating - a.rating);
  countRanksFromOne(rows);
  settleRanges(rows, reader.bareRanges);
  return { rows, decimals: usualDecimals(rows, reader.decimals), styleRanks: reader.styleRanks, incomplete, elided };
}
