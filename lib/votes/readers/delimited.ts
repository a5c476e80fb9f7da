import { UnusableError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import { findHeaderRow, type HeaderRow } from "../../boards/header-row.ts";
import { isPlace } from "../column-finder.ts";
import { faultAt, lineOf, type Receiver, type Sheet } from "../sheet.ts";
import { Cutter } from "./cutter.ts";
import { linesBetween, type Scanner, scanAll, type TextSource } from "./scan.ts";

const QUOTE = 0x22;
const SPACE = 0x20;
const RETURN = 0x0d;
const UNFINISHED = -1;

function indexOrEnd(text: string, wanted: string, from: number): number {
  const index = text.indexOf(wanted, from);
  return index < 0 ? text.length : index;
}

function unescaped(cell: string): string {
  return cell.includes('"') ? cell.replaceAll('""', '"') : cell;
}

/**
 * Splits RFC 4180 rows, cutting out only the wanted cells. Reading is most of a fit's time, and neither library
 * serves: uDSV runs a short row into the next without a word, and Papa Parse is too slow and counts no lines.
 */
class RowScanner implements Scanner {
  line: number;
  readonly #label: string;
  readonly #sheet: Sheet;
  readonly #delimiter: string;
  readonly #newline: string;
  readonly #wanted: boolean[];
  readonly #cells: string[];
  readonly #cutter = new Cutter();
  /** The cells that a row must have: a spreadsheet may pad the header with nameless ones. */
  readonly #width: number;
  #unread: number;
  #nextDelimiter = 0;

  constructor(label: string, header: HeaderRow, newline: string, sheet: Sheet) {
    this.line = header.line + 1;
    this.#label = label;
    this.#sheet = sheet;
    this.#delimiter = header.delimiter;
    this.#newline = newline;
    this.#wanted = header.columns.map((_, column) => sheet.wanted.includes(column));
    this.#cells = header.columns.map(() => "");
    this.#width = header.columns.findLastIndex(Boolean) + 1;
    this.#unread = header.end;
  }

  scan(piece: string, last: boolean): number {
    const text = last ? piece + this.#newline : piece;
    let start = this.#unread;
    this.#unread = 0;
    this.#nextDelimiter = -1;
    this.#cutter.load(text);
    while (start < text.length) {
      const end = this.#readRow(text, start);
      if (end === UNFINISHED && last)
        throw this.#fault("a quote is never closed. Close it, or double it if it is part of the text.");
      if (end === UNFINISHED) break;
      start = end + 1;
    }
    return start;
  }

  /** Returns where the row's closing newline is. */
  #readRow(text: string, start: number): number {
    let lineEnd = text.indexOf(this.#newline, start);
    let column = 0;
    let lines = 1;
    let filled = false;
    let overflows = false;
    for (let at = start; at <= lineEnd; column++) {
      while (text.charCodeAt(at) === SPACE) at++;
      const close = text.charCodeAt(at) === QUOTE ? this.#closingQuote(text, at) : at - 1;
      if (close > lineEnd) {
        lines += linesBetween(text, at, close, this.#newline);
        lineEnd = text.indexOf(this.#newline, close);
      }
      if (lineEnd < 0) return UNFINISHED;
      // Remembering the next delimiter spares a row without one from searching all that follow it.
      if (this.#nextDelimiter <= close) this.#nextDelimiter = indexOrEnd(text, this.#delimiter, close + 1);
      const next = Math.min(this.#nextDelimiter, lineEnd);
      const end = next > at && text.charCodeAt(next - 1) === RETURN ? next - 1 : next;
      const quoted = close > at;
      if (quoted && end > close + 1 && text.slice(close + 1, end).trim() !== "")
        throw this.#fault("text follows a closing quote. Inside a quoted cell, write a quote twice.");
      if (this.#wanted[column])
        this.#cells[column] = quoted ? unescaped(this.#cutter.cut(at + 1, close)) : this.#cutter.cut(at, end);
      if (end - at > (quoted ? 2 : 0)) {
        filled = true;
        if (column >= this.#cells.length) overflows = true;
      }
      at = next + 1;
    }
    if (lineEnd < 0) return UNFINISHED;
    if (filled && (overflows || column < this.#width)) this.#ragged(text.slice(start, lineEnd), column);
    else if (filled) this.#sheet.take(this.#cells, this.line);
    this.line += lines;
    return lineEnd;
  }

  /** The text's end, if the quote is not closed within it. */
  #closingQuote(text: string, open: number): number {
    let close = indexOrEnd(text, '"', open + 1);
    while (text.charCodeAt(close + 1) === QUOTE) close = indexOrEnd(text, '"', close + 2);
    return close;
  }

  #ragged(row: string, cells: number): void {
    if (row.trim() === "" || row.startsWith("#")) return;
    const fix =
      cells > this.#width ? "Put a name that holds the separator in quotes." : "Complete the row, or remove it.";
    throw this.#fault(`this row has ${counted(cells, "cell")}, and the header has ${this.#width}. ${fix}`);
  }

  #fault(reason: string): Error {
    return faultAt(`${this.#label}:${this.line}`, reason);
  }
}

export async function read(source: TextSource, receiver: Receiver): Promise<void> {
  const { label, head } = source;
  const { chosen } = receiver;
  const byPlace = chosen.length > 0 && chosen.every(isPlace);
  // Any row will do for the message that says which columns are missing.
  const header =
    findHeaderRow(head, (columns) => !byPlace && receiver.recognises(columns)) ??
    findHeaderRow(head, (columns) => columns.filter(Boolean).length > 1);
  if (!header) throw new UnusableError(label, "no votes were recognised. Give CSV or TSV, JSON, Parquet or PGN.");
  const { columns: cells, line: place } = header;
  // pandas heads nameless columns 0, 1, 2 and so on.
  const isHeader =
    receiver.recognises(cells, []) || (cells.length > 2 && cells.every((cell, index) => cell === `${index}`));
  const likely = byPlace && !isHeader;
  const sheet = receiver.open({
    columns: likely ? cells.map((_, index) => `${index + 1}`) : cells,
    where: lineOf(label),
    decimalMark: header.delimiter === ";" ? "," : ".",
    doubtful: isHeader ? undefined : { cells, place, likely },
  });
  await scanAll(source, new RowScanner(label, header, head[header.end - 1] === "\r" ? "\r" : "\n", sheet));
  sheet.close();
}
