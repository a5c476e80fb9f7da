import type { StructuredTextItem } from "unpdf";
import { collapsed, newTable, raised, type Table } from "./document.ts";

/** The least gap between cells, in sizes of the type: as most tables are set, and in one with no padding. */
const CELL_GAPS = [0.6, 0.3];
const LONGEST_CELL = 80;

/** Text that stands together, on one line or wrapped. Its place is its last line's. */
interface PlacedCell {
  lines: string[];
  left: number;
  right: number;
  y: number;
  size: number;
}

type Span = Pick<PlacedCell, "left" | "right">;

/** A table is written cell by cell, so a row ends where the text goes back to the left. */
function rowsOf(runs: readonly StructuredTextItem[], cellGap: number): PlacedCell[][] {
  const rows: PlacedCell[][] = [];
  for (const { str, x, y, width, fontSize: size } of runs.filter(({ str }) => str.trim())) {
    const row = rows.at(-1) ?? [];
    const last = row.at(-1);
    const cell: PlacedCell = { lines: [str], left: x, right: x + width, y, size };
    const [gap, drop] = last ? [(x - last.right) / last.size, (last.y - y) / last.size] : [0, 0];
    const isBelow = last && drop > 0.6 && drop < 1.45 && cell.right > last.left && x > (row.at(-2)?.right ?? -1);
    if (last && Math.abs(drop) < 0.6 && gap > -1.5 && gap < cellGap) {
      const isMark =
        size < last.size * 0.85 && drop < -0.15 && !/^[+±]/.test(str) && !/\+[\d.]*$/.test(last.lines.at(-1)!);
      last.lines[last.lines.length - 1] += (gap > 0.15 ? " " : "") + (isMark ? raised(str) : str);
      last.right = Math.max(last.right, cell.right);
    } else if (last && gap >= cellGap && Math.abs(drop) < 3) {
      // Lines above a row's first cell are not part of it if the row is level with the last of them.
      if (row.length === 1 && last.lines.length > 1 && Math.abs(drop) < 0.2) {
        rows.splice(-1, 0, [{ ...last, lines: last.lines.splice(0, last.lines.length - 1) }]);
      }
      row.push(cell);
    } else if (isBelow && size === last.size) {
      Object.assign(last, { y, lines: [...last.lines, str], left: x, right: cell.right });
    } else if (isBelow && size < last.size && row.length > 1) {
      // Small print under a name is a byline. Under a figure, it is its interval.
      if (!/^[a-z]/i.test(str)) last.lines.push(str);
    } else rows.push([cell]);
  }
  return rows;
}

const textIn = ({ lines }: PlacedCell): string => collapsed(lines.join("\n").replace(/(?<=\w-)\n/g, ""));

/** The stretches of the page that the cells of full rows cover. */
function columnsOf(full: readonly PlacedCell[][]): Span[] {
  const columns: Span[] = [];
  for (const { left, right } of full.flat().sort((a, b) => a.left - b.left)) {
    const last = columns.at(-1);
    if (last && left < last.right) last.right = Math.max(last.right, right);
    else columns.push({ left, right });
  }
  return columns;
}

function gridOf(rows: readonly PlacedCell[][]): string[][] {
  const widths = rows
    .map(({ length }) => length)
    .filter((width) => width > 1)
    .sort((a, b) => a - b);
  const usual = widths[widths.length >> 1] ?? Number.POSITIVE_INFINITY;
  const isFull = ({ length }: PlacedCell[]): boolean => length >= usual;
  if (rows.filter(isFull).length < 2) return [];
  const columns = columnsOf(rows.filter(isFull));
  // What follows the last row of about the usual width is the foot of the page.
  return rows.slice(0, rows.findLastIndex(({ length }) => length > Math.max(usual * 0.6, 1)) + 1).map((row) => {
    if (row.length === 1) return columns.map(() => textIn(row[0]!));
    const cells = columns.map(() => "");
    for (const cell of row) {
      const overlaps = columns.map(({ left, right }) => Math.min(right, cell.right) - Math.max(left, cell.left));
      const at = overlaps.indexOf(Math.max(...overlaps));
      cells[at] = `${cells[at]} ${textIn(cell)}`.trim();
    }
    return cells;
  });
}

/** The most rows that have one number of cells. */
function regularity(rows: readonly PlacedCell[][]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  return Math.max(0, ...counts.values());
}

/** Rows of cells between a page's paragraphs. */
function gridsOn(runs: readonly StructuredTextItem[]): { caption: string; rows: string[][] }[] {
  const stretches: { caption: string; rows: PlacedCell[][] }[] = [{ caption: "", rows: [] }];
  const [wide, tight] = CELL_GAPS.map((gap) => rowsOf(runs, gap));
  for (const row of regularity(tight!) > regularity(wide!) ? tight! : wide!) {
    const text = row.map(textIn).join(" ");
    const isCaption = /^Table \w+[.:]/.test(text);
    if (isCaption || row.length > 50 || row.some((cell) => textIn(cell).length > LONGEST_CELL))
      stretches.push({ caption: isCaption ? text : "", rows: [] });
    else stretches.at(-1)!.rows.push(row);
  }
  return stretches.map(({ caption, rows }) => ({ caption, rows: gridOf(rows) })).filter(({ rows }) => rows.length > 0);
}

/** The tables that the placing of a PDF's text shows. One that a page break cuts is joined again. */
export function tablesIn(pages: readonly StructuredTextItem[][]): Table[] {
  const tables: Table[] = [];
  let open: Table | undefined;
  for (const grids of pages.map(gridsOn)) {
    for (const [at, { caption, rows }] of grids.entries()) {
      const width = rows[0]!.length;
      const start = rows.findIndex((row) => new Set(row.filter(Boolean)).size > width * 0.6);
      if (at === 0 && !caption && open && open.rows[0]!.length === width)
        open.rows.push(...rows.slice(Math.max(start, 0)));
      // Its words are already among the paragraphs.
      else tables.push(newTable(rows, caption, true));
    }
    open = grids.length > 0 ? tables.at(-1) : undefined;
  }
  return tables;
}
