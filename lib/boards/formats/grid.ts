import { type Cell, textOf } from "../../text/documents/document.ts";
import { isHeader } from "../mapping/columns.ts";
import type { Listing, Source } from "../records.ts";
import { factsInNotes } from "./notes.ts";

const MOST_HEADER_ROWS = 10;

/** Under a heading that spans columns, "Elo" over "+" is `Elo +`; a heading that spans rows is said once. */
function stacked(upper: readonly string[], lower: readonly string[]): string[] {
  return lower.map((heading, index) => [...new Set([upper[index], heading])].filter(Boolean).join(" "));
}

function findHeader(
  rows: readonly string[][],
  { columns }: Source,
): { headings: string[]; first: number; last: number } | null {
  for (const [at, row] of rows.entries()) {
    const next = rows[at + 1] ?? [];
    const spans =
      new Set(row).size > 1 &&
      row.some((heading, index) => heading && (heading === row[index + 1] || heading === next[index]));
    const twoRows = spans && next.length > 0 && !next.some((heading) => /^[\d.,]+$/.test(heading));
    const candidates = twoRows
      ? [next.map((heading, index) => heading || row[index] || ""), stacked(row, next)]
      : [row];
    const headings = candidates.findLast((candidate) => isHeader(candidate, columns));
    if (headings) return { headings, first: at, last: twoRows ? at + 1 : at };
  }
  return null;
}

/** Rows of cells, of which some near the top are titles and headings. */
export function listingOfGrid(grid: Cell[][], notes: readonly string[], source: Source): Listing {
  const top = grid.slice(0, MOST_HEADER_ROWS).map((row) => row.map(textOf));
  const { headings, first, last } = findHeader(top, source) ?? { headings: top[0] ?? [], first: 0, last: 0 };
  const titles = top.slice(0, first).map((row) => [...new Set(row)].join(" "));
  return {
    labels: [],
    path: "",
    columns: headings,
    records: grid.slice(last + 1),
    place: (index) => `row ${index + 1}`,
    facts: factsInNotes([...notes, ...titles]),
    printed: true,
  };
}
