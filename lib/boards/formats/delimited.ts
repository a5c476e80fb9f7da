import { expected, UnusableError } from "../../base/errors.ts";
import { type Cell, textOf } from "../../text/documents/document.ts";
import { findHeaderRow, type HeaderRow, splitCells } from "../header-row.ts";
import { columnsFor, isHeader } from "../mapping/columns.ts";
import { isHeaderRecord } from "../mapping/joins.ts";
import { type PageContext, printedList, type RecordList } from "../records.ts";
import { factsInNotes } from "./notes.ts";

const LONGEST_HEADING = 60;
const QUOTE_IT = "Put quotes around a cell that holds the separator.";

const isFilled = (cell: Cell | undefined): boolean => textOf(cell) !== "";

/** In a file with no header, the columns are named by their positions. */
function headerOf(text: string, { given, profile }: PageContext): HeaderRow | null {
  const isTitle = (cells: string[]): boolean => /^# \S.* /.test(cells[0]!) || cells[0]!.length > LONGEST_HEADING;
  const first = findHeaderRow(text, (cells) => isHeader(cells, given) && !isTitle(cells));
  if (!first) return null;
  const startsWithRow = typeof given.rating === "number" && /^[-−]?\d[\d.,]*$/.test(first.columns[given.rating - 1]!);
  if (!(profile?.header === false || startsWithRow)) return first;
  return { ...first, columns: first.columns.map((_, at) => String(at + 1)), line: first.line - 1, end: first.start };
}

/** The titles and comments above the header, less the empty cells and the quotes that a spreadsheet adds. */
function notesAbove(text: string, { start, delimiter }: HeaderRow): string[] {
  const { data } = splitCells(text.slice(0, start), delimiter);
  // A comma was typed as part of a sentence or a figure, unless a word follows it at once: `date,2026-10-15`.
  const rejoin = (line: string, cell: string): string =>
    delimiter === "," && /^ |^\d{3}(?!\d)/.test(cell) ? `${line},${cell}` : `${line.replace(/:$/, "")}: ${cell}`;
  return data.map((cells) => cells.filter(isFilled)).flatMap((cells) => (cells.length > 0 ? cells.reduce(rejoin) : []));
}

function isComment(cells: readonly Cell[]): boolean {
  const first = cells[0];
  return typeof first === "string" && first.startsWith("#") && /^# \D/.test(first);
}

/** R writes no heading for the rows' own names, or their numbers. */
function isIndexed(headings: string[], data: Cell[][], { given }: PageContext): boolean {
  const rows = data.slice(0, 100).filter((cells) => cells.some(isFilled));
  const areLonger = rows.length >= 2 && rows.every(({ length }) => length === headings.length + 1);
  if (!areLonger || !rows.some((cells) => isFilled(cells.at(-1)))) return false;
  if (columnsFor("name", headings, given).length === 0) return true;
  return columnsFor("rank", headings).length === 0 && rows.every(([first], at) => String(first) === String(at + 1));
}

/** A whole number that would be written back the same takes no memory as a number. Any other cell stays text. */
function cellBetween(text: string, start: number, end: number): Cell {
  let value = end > start && end - start <= 9 && text[start] !== "0" ? 0 : -1;
  for (let at = start; at < end && value >= 0; at++) {
    const digit = text.charCodeAt(at) - 0x30;
    value = digit >= 0 && digit <= 9 ? value * 10 + digit : -1;
  }
  return value >= 0 ? value : text.slice(start, end);
}

/** Collecting garbage is most of the cost of a long file, and these rows take under half the room of Papa Parse's. */
function splitUnquoted(text: string, delimiter: string): Cell[][] {
  const rows: Cell[][] = [];
  const cells: Cell[] = [];
  let next = text.indexOf(delimiter);
  for (let start = 0, end = 0; end < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    let count = 0;
    for (; next >= 0 && next < end; next = text.indexOf(delimiter, start)) {
      cells[count++] = cellBetween(text, start, next);
      start = next + 1;
    }
    cells[count++] = cellBetween(text, start, end);
    rows.push(cells.slice(0, count));
  }
  return rows;
}

/** CSV or TSV, as programs write it and as spreadsheets save it. */
export function delimitedLists(written: string, context: PageContext): RecordList[] {
  const text = written.replace(/\r\n?/g, "\n");
  const header = headerOf(text, context);
  if (!header) return [];
  const { delimiter } = header;
  // Someone who types a space after each comma types one before a quote too, where it would undo the quoting.
  const spaced = text.slice(header.start, header.end).includes(`${delimiter} `);
  const body = spaced ? text.slice(header.end).replaceAll(`${delimiter} "`, `${delimiter}"`) : text.slice(header.end);
  const parsed = body.includes('"') || body.startsWith("\ufeff") ? splitCells(body, delimiter) : null;
  const data: Cell[][] = parsed?.data ?? splitUnquoted(body, delimiter);
  const lineOf = (index: number): string =>
    `line ${data.slice(0, index).reduce((line, cells) => line + cells.join("").split("\n").length, header.line + 1)}`;

  const refuse = (index: number, fault: string): never => {
    throw new UnusableError(context.label, `${lineOf(index)}: ${fault}`);
  };
  const [error] = parsed?.errors ?? [];
  if (error) refuse(error.row ?? 0, 'a quote is not closed where its cell ends. Inside a cell, write " as "".');
  const columns = isIndexed(header.columns, data, context) ? ["", ...header.columns] : header.columns;
  // A note under the last row fills one cell.
  const last = data.findLastIndex((cells) => cells.filter(isFilled).length > 1 || /^(?:\.{3}|…)$/.test(`${cells[0]}`));
  let width = columns.length;
  const records = data.filter((cells, index) => {
    if (isComment(cells)) return false;
    if (cells.length !== width && isHeaderRecord(cells, context)) width = cells.length;
    if (cells.length > width && cells.slice(width).some(isFilled))
      refuse(index, `it has ${cells.length} cells under ${width} headings. ${QUOTE_IT}`);
    return index <= last;
  });
  const place = (index: number): string => lineOf(data.indexOf(records[index]!));
  const facts = factsInNotes(notesAbove(text, header));
  // The text stops in the first cell of a row.
  if (last < data.length - 1 && !text.endsWith("\n") && /^\d+$/.test(`${data.at(-1)![0]}`)) facts.partial = true;
  return [printedList({ context, columns, records, place, facts, untyped: true })];
}

/** CSV in a script or a block of code, where most text is something else and its faults are no concern. */
export function embeddedDelimitedLists(text: string, context: PageContext): RecordList[] {
  try {
    return delimitedLists(text.trim(), context).filter(({ records }) => records.length > 1);
  } catch (error) {
    expected(error, UnusableError);
    return [];
  }
}

/** The headings of a file that is no board, for the message. */
export function delimitedHeadings(text: string): string[] {
  const isHeadings = (cells: string[]): boolean =>
    cells.filter(isFilled).length > 1 && cells.every(({ length }) => length < LONGEST_HEADING / 2);
  return findHeaderRow(text, isHeadings)?.columns ?? [];
}
