import { present } from "../../base/collections.ts";
import { UnusableError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import { findHeaderRow, type HeaderRow } from "../../boards/header-row.ts";
import { isPlace } from "../header.ts";
import type { Intake } from "../intake.ts";
import { couldBeHeader } from "../mapping.ts";
import type { Sheet } from "../sheet.ts";
import { Cutter } from "./cutter.ts";
import { faultIn, linesBetween, type Scanner, scanAll, type TextFile } from "./scan.ts";

const QUOTE = 0x22;
const SPACE = 0x20;
const RETURN = 0x0d;

function indexOrEnd(text: string, wanted: string, from: number): number {
  const index = text.indexOf(wanted, from);
  return index < 0 ? text.length : index;
}

/** The text's end, if the quote is not closed within it. */
function closingQuote(text: string, open: number): number {
  let close = indexOrEnd(text, '"', open + 1);
  while (text.charCodeAt(close + 1) === QUOTE) close = indexOrEnd(text, '"', close + 2);
  return close;
}

function unescaped(cell: string): string {
  return cell.includes('"') ? cell.replaceAll('""', '"') : cell;
}

/**
 * Splits RFC 4180 rows, cutting out only the wanted cells. Reading is most of a fit's time, and neither library
 * serves: uDSV runs a short row into the next without a word, and Papa Parse is too slow and counts no lines.
 */
function rowScanner(file: TextFile, header: HeaderRow, sheet: Sheet, wanted: number[]): Scanner {
  const { columns, delimiter } = header;
  const newline = file.head[header.end - 1] === "\r" ? "\r" : "\n";
  const isWanted = columns.map((_, column) => wanted.includes(column));
  const cells = columns.map(() => "");
  const cutter = new Cutter();
  // The cells that a row must have: a spreadsheet may pad the header with nameless ones.
  const width = columns.findLastIndex(Boolean) + 1;
  let nextDelimiter = -1;

  function refuseRagged(row: string, length: number): void {
    if (row.trim() === "" || row.startsWith("#")) return;
    const fix = length > width ? "Put a name that holds the separator in quotes." : "Complete the row, or remove it.";
    throw faultIn(file, `this row has ${counted(length, "cell")}, and the header has ${width}. ${fix}`);
  }

  /** Returns where the row's closing newline is, or −1 if that is past the text. */
  function readRow(text: string, start: number): number {
    let lineEnd = text.indexOf(newline, start);
    let column = 0;
    let lines = 1;
    // The cells up to the last that is not empty.
    let filled = 0;
    for (let at = start; at <= lineEnd; column++) {
      while (text.charCodeAt(at) === SPACE) at++;
      const close = text.charCodeAt(at) === QUOTE ? closingQuote(text, at) : at - 1;
      if (close > lineEnd) {
        lines += linesBetween(text, at, close, newline);
        lineEnd = text.indexOf(newline, close);
      }
      if (lineEnd < 0) break;
      // Remembering the next delimiter spares a row without one from searching all that follow it.
      if (nextDelimiter <= close) nextDelimiter = indexOrEnd(text, delimiter, close + 1);
      const next = Math.min(nextDelimiter, lineEnd);
      const end = next > at && text.charCodeAt(next - 1) === RETURN ? next - 1 : next;
      const quoted = close > at;
      if (quoted && end > close + 1 && text.slice(close + 1, end).trim() !== "")
        throw faultIn(file, "text follows a closing quote. Inside a quoted cell, write a quote twice.");
      if (isWanted[column]) cells[column] = quoted ? unescaped(cutter.cut(at + 1, close)) : cutter.cut(at, end);
      if (end - at > (quoted ? 2 : 0)) filled = column + 1;
      at = next + 1;
    }
    if (lineEnd < 0) return -1;
    if (filled > cells.length || (filled > 0 && column < width)) refuseRagged(text.slice(start, lineEnd), column);
    else if (filled > 0) sheet.take(cells, file.line);
    file.line += lines;
    return lineEnd;
  }

  return (piece, last) => {
    const text = last ? piece + newline : piece;
    let start = 0;
    nextDelimiter = -1;
    cutter.load(text);
    while (start < text.length) {
      const end = readRow(text, start);
      if (end < 0 && last)
        throw faultIn(file, "a quote is never closed. Close it, or double it if it is part of the text.");
      if (end < 0) break;
      start = end + 1;
    }
    return start;
  };
}

export async function read(file: TextFile, intake: Intake): Promise<void> {
  const { label, head } = file;
  const chosen = present(Object.values(intake.options.columns ?? {}));
  const byPlace = chosen.length > 0 && chosen.every(isPlace);
  // Any row will do for the message that says which columns are missing.
  const header =
    findHeaderRow(head, (columns) => !byPlace && couldBeHeader(columns, intake.options.columns)) ??
    findHeaderRow(head, (columns) => present(columns).length > 1);
  if (!header) throw new UnusableError(label, "no votes were recognised. Give CSV or TSV, JSON, Parquet or PGN.");
  const { columns: cells, line: place } = header;
  // pandas heads nameless columns 0, 1, 2 and so on.
  const isHeader = couldBeHeader(cells) || (cells.length > 2 && cells.every((cell, index) => cell === `${index}`));
  const likely = byPlace && !isHeader;
  const { sheet, wanted } = intake.open({
    columns: likely ? cells.map((_, index) => `${index + 1}`) : cells,
    where: (line) => `${label}:${line}`,
    decimalMark: header.delimiter === ";" ? "," : ".",
    doubtful: isHeader ? undefined : { cells, place, likely },
  });
  file.line = header.line + 1;
  await scanAll(file, rowScanner(file, header, sheet, wanted), header.end);
  sheet.close();
}
