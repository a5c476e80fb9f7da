import Papa from "papaparse";

const DELIMITERS = ["\t", ";", ",", "|"];
const MOST_TITLE_LINES = 50;
const LONGEST_HEADER = 65_536;

/** The header of a CSV or TSV file, which a spreadsheet may have saved under titles and empty rows. */
export interface HeaderRow {
  delimiter: string;
  columns: string[];
  /** Counted from 1. */
  line: number;
  /** Where the header's line starts in the text, and where the next line starts. */
  start: number;
  end: number;
}

/** Collecting garbage is most of the cost of a long file, and these rows take half the room of Papa's, which grow. */
function splitUnquoted(text: string, delimiter: string): string[][] {
  const rows: string[][] = [];
  const cells: string[] = [];
  let next = text.indexOf(delimiter);
  for (let start = 0, end = 0; end < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    let count = 0;
    for (; next >= 0 && next < end; next = text.indexOf(delimiter, start)) {
      cells[count++] = text.slice(start, next);
      start = next + 1;
    }
    cells[count++] = text.slice(start, end);
    rows.push(cells.slice(0, count));
  }
  return rows;
}

/** Lines end in `\n`. Papa's core is called directly, since `Papa.parse` keeps a copy of the rows. */
export function splitCells(written: string, delimiter: string): Pick<Papa.ParseResult<string[]>, "data" | "errors"> {
  const text = written.replace(/^\ufeff/, "");
  if (!text.includes('"')) return { data: splitUnquoted(text, delimiter), errors: [] };
  const { data, errors } = new Papa.Parser({ delimiter, newline: "\n" }).parse(text, 0, false);
  // The parser lasts until a full collection, and so would every cell left with it.
  return { data: data.splice(0), errors };
}

/** The first line near the top that `isHeader` accepts, split by whichever delimiter gives it the most columns. */
export function findHeaderRow(text: string, isHeader: (columns: string[]) => boolean): HeaderRow | null {
  let line = 0;
  for (const { 0: whole, 1: content = "", index: start } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (++line > MOST_TITLE_LINES || content.length > LONGEST_HEADER) break;
    const [best] = DELIMITERS.filter((delimiter) => content.includes(delimiter))
      .map((delimiter) => {
        const [cells = []] = splitCells(content, delimiter).data;
        return { delimiter, columns: cells.map((cell) => cell.trim()) };
      })
      .filter(({ columns }) => isHeader(columns))
      .sort((a, b) => b.columns.length - a.columns.length);
    if (best) return { ...best, line, start, end: start + whole.length };
  }
  return null;
}
