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

/** Lines end in `\n`. Papa's core is called directly, since `Papa.parse` keeps a copy of the rows. */
export function splitCells(text: string, delimiter: string): Pick<Papa.ParseResult<string[]>, "data" | "errors"> {
  // The "fast" mode is the slower one on short cells.
  const parser = new Papa.Parser({ delimiter, newline: "\n", fastMode: false });
  const { data, errors } = parser.parse(text.replace(/^\ufeff/, ""), 0, false);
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
