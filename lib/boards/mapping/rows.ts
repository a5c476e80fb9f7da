import { UnusableError } from "../../base/errors.ts";
import { COLUMN_FIELDS } from "../../profiles/profile.ts";
import { type Cell, textOf } from "../../text/documents/document.ts";
import type { Row } from "../board.ts";
import type { DecimalMark } from "../cell-numbers.ts";
import type { PageContext, RecordList } from "../records.ts";
import { CellFault, isBlank, nameIn } from "./cells.ts";
import { columnsFor, whereToName } from "./columns.ts";
import type { Layout } from "./layout.ts";
import { countRanksFromOne, settleRanges } from "./ranks.ts";
import { RecordReader } from "./record-reader.ts";

export interface MappedRows {
  /** Highest rating first. */
  rows: Row[];
  decimals: number;
  /** Each row's rank under style control, where a column gives it. */
  styleRanks: ReadonlyMap<Row, number | null>;
  /** A listed name has no rating, or a rating has no name. */
  incomplete: boolean;
  /** A row of dots stands for rows left out. */
  elided: boolean;
}

/** The upper quartile: some ratings lose their trailing zeros, and six significant digits give a few low ones more places. */
function usualDecimals(places: readonly number[]): number {
  return new Uint8Array(places).sort()[Math.ceil((places.length - 1) * 0.75)] ?? 0;
}

/** Cells that span two lines of a table give the same row twice. */
function isSameRow(row: Row, above: Row | undefined): boolean {
  return row.name === above?.name && JSON.stringify(row) === JSON.stringify(above);
}

/** The header printed again, or a note that spans the table. */
function isHeading(record: Cell[], { columns }: RecordList, { name, rating }: Layout): boolean {
  if (typeof record[rating] === "number") return false;
  const text = textOf(record[rating]);
  // A data frame prints the name of its index on a line of its own.
  if (text === "" && columns[name] === "" && columnsFor("name", [textOf(record[name])], {}).length > 0) return true;
  return text === columns[rating] || text === textOf(record[name]);
}

/** A spreadsheet's closing line of sums. */
function isSummary(name: string, { rank }: Row): boolean {
  return rank === null && /^(?:(?:grand |sub)?totals?|sum|average|mean|median):?$/i.test(name);
}

function fullNameIn(record: Cell[], { name, variant }: Layout): string {
  const family = nameIn(record[name]);
  if (variant === undefined || !family || isBlank(record[variant])) return family;
  const rest = nameIn(record[variant]);
  // "Lumen-3" repeats "Lumen", but "Johnson" is not "John" again.
  return rest.includes(family) && !/^[a-z]/.test(rest.split(family)[1]!) ? rest : `${family} ${rest}`;
}

/** The one mapping from records to rows. `indexes` picks the records of one board. */
export function mapRows(
  list: RecordList,
  indexes: readonly number[],
  layout: Layout,
  mark: DecimalMark,
  context: PageContext,
): MappedRows {
  const reader = new RecordReader(list, layout, mark);
  const mapped: MappedRows = { rows: [], decimals: 0, styleRanks: reader.styleRanks, incomplete: false, elided: false };
  for (const index of indexes) {
    const record = list.records[index]!;
    const name = fullNameIn(record, layout);
    if (name.includes("\ufffd")) {
      throw new UnusableError(
        context.label,
        `${list.place(index)}: the name "${name}" is not UTF-8. Save the file as UTF-8.`,
      );
    }
    try {
      const row = isHeading(record, list, layout) ? null : reader.rowOf(record, name);
      if (row && list.facts.preliminary?.has(name)) row.preliminary = true;
      if (row && name && isSameRow(row, mapped.rows.at(-1))) continue;
      if (row && name && !isSummary(name, row)) mapped.rows.push(row);
      else if (record.some((cell) => /^(?:\.{3,}|…|⋮)$/.test(textOf(cell)))) mapped.elided = true;
      else if (row ? !name && row.rank !== null : name && !isHeading(record, list, layout)) mapped.incomplete = true;
    } catch (error) {
      if (!(error instanceof CellFault)) throw error;
      const { column } = reader;
      const field = COLUMN_FIELDS.find((field) => layout[field] === column);
      const fix = `Correct the cell or, if the column is something else, name the right one as "${field}" ${whereToName()}.`;
      const cell = `"${textOf(record[column]).slice(0, 60)}" under "${list.columns[column]}"`;
      throw new UnusableError(context.label, `${list.place(index)}: ${cell} ${error.message}. ${fix}`);
    }
  }
  mapped.rows.sort((a, b) => b.rating - a.rating);
  countRanksFromOne(mapped.rows);
  settleRanges(mapped.rows, reader.bareRanges);
  // A data frame writes whole ratings as 1503.0, which makes them no more exact.
  const whole = mapped.rows.length > 2 && mapped.rows.every(({ rating }) => Number.isInteger(rating));
  return { ...mapped, decimals: whole ? 0 : usualDecimals(reader.decimals) };
}
