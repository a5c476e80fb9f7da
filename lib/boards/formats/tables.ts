import { present, unique } from "../../base/collections.ts";
import { withoutDates } from "../../text/dates-in-text.ts";
import { type Cell, type Document, textOf } from "../../text/documents/document.ts";
import { columnsFor, isHeader } from "../mapping/columns.ts";
import { slugOf } from "../mapping/names.ts";
import { type Facts, overlaid, type PageContext, printedList, type RecordList } from "../records.ts";
import { fixedWidthLists } from "./fixed-width.ts";
import { factsInNotes, MOST_NOTES, versionInTitle } from "./notes.ts";
import { listsInString } from "./scripts.ts";

const MOST_HEADER_ROWS = 50;
/** With this many characters of prose, a page is an article, whose tables show the rows that its author chose. */
const ARTICLE = 3000;
const MORE_ROWS = /^\W*(?:(?:view|see|show|load) (?:all|more|(?:the )?full)\b.{0,30}|next(?: page)?\W*)$/i;

/** Without the date and the version, which change between readings. */
function labelOf(title: string): string {
  return (
    title &&
    slugOf(withoutDates(title.slice(0, 200)).replace(/\bv\d+(?:\.\d+)+|^table \d+|\b(?:as of|updated)\b.*/gi, ""))
  );
}

/** Under a heading that spans columns, "Elo" over "+" is `Elo +`; a heading that spans rows is said once. */
function stacked(upper: readonly string[], lower: readonly string[]): string[] {
  return lower.map((heading, index) => present(unique([upper[index], heading])).join(" "));
}

/** The headings, and the first and last of the rows that they stand in. */
function findHeader(rows: readonly string[][], { given }: PageContext): [string[], number, number] | null {
  for (const [at, row] of rows.entries()) {
    const next = rows[at + 1] ?? [];
    const spans =
      new Set(row).size > 1 &&
      row.some((heading, index) => heading && (heading === row[index + 1] || heading === next[index]));
    const twoRows = spans && next.length > 0 && !next.some((heading) => /^[\d.,]+$/.test(heading));
    const candidates = twoRows
      ? [next.map((heading, index) => heading || row[index] || ""), stacked(row, next)]
      : [row];
    const headings = candidates.findLast((candidate) => isHeader(candidate, given));
    if (headings) return [headings, at, twoRows ? at + 1 : at];
  }
  return null;
}

/** Rows of cells, of which some near the top are titles and headings. */
function listOfGrid(grid: Cell[][], notes: readonly string[], context: PageContext): RecordList {
  const top = grid.slice(0, MOST_HEADER_ROWS).map((row) => row.map(textOf));
  const header = findHeader(top, context);
  // A paper may set the players across the top.
  const down = top.map(([first = ""], at) => first || (at === 0 ? "name" : ""));
  const isWide = !header && grid.length < 10 && (top[0]?.length ?? 0) > 3;
  if (isWide && isHeader(down, context.given) && columnsFor("name", down, context.given)[0] === 0) {
    const records = top[0]!.slice(1).map((_, at) => grid.map((row) => row[at + 1] ?? null));
    return listOfGrid([down, ...records], notes, context);
  }
  const [columns, first, last] = header ?? [top[0] ?? [], 0, 0];
  // Notes stand under an empty row, and fill one cell each.
  const end = grid.findLastIndex((row) => row.filter(textOf).length > 1) + 1;
  const titles = top.slice(0, first).map((row) => unique(row).join(" ").trim());
  const records = grid.slice(last + 1, grid[end]?.some(textOf) ? undefined : end);
  const facts = factsInNotes([...notes, ...titles]);
  return printedList({ context, columns, records, place: (index) => `row ${index + 1}`, facts });
}

/** A block of code may be a program's output, CSV or JSON. */
async function listsOfCode(code: string, notes: string[], alone: boolean, context: PageContext): Promise<RecordList[]> {
  const lists = fixedWidthLists(code, context, notes);
  if (lists.length > 0) return lists;
  // A few rows of data in a manual are an example, or the start of a file.
  const data = await listsInString(code, context);
  return alone ? data : data.map((list) => ({ ...list, facts: { ...list.facts, picked: true, partial: true } }));
}

/** What holds for all of a page's boards. One "Last updated" line, above or below, dates them. */
function factsOfPage({ items, title }: Document): Facts {
  const paragraphs = items.flatMap((item) => (item.kind === "paragraph" ? [item.text] : []));
  const prose = paragraphs.reduce((sum, { length }) => sum + (length > 200 ? length : 0), 0);
  const version = versionInTitle(title);
  if (prose > ARTICLE) return { version, picked: true };
  const updates = unique(paragraphs.filter((text) => /^\W*(?:last )?updated\b/i.test(text)));
  return { version, date: updates.length === 1 ? factsInNotes(updates).date : undefined };
}

/** The tables and preformatted lists of an HTML or Markdown document, each named by its caption or heading. */
export async function listsOfDocument(document: Document, context: PageContext): Promise<RecordList[]> {
  const wholePage = factsOfPage(document);
  const lists: RecordList[] = [];
  let heading = "";
  let notes: string[] = [];
  for (const [at, item] of document.items.entries()) {
    if (item.kind === "heading") [heading, notes] = [item.text, []];
    else if (item.kind === "paragraph") notes.push(item.text);
    else {
      const [caption, id] = item.kind === "table" ? [item.caption, item.id] : ["", ""];
      const above = [heading, ...notes.slice(-MOST_NOTES), caption];
      const found =
        item.kind === "table"
          ? [listOfGrid(item.rows, above, context)]
          : await listsOfCode(item.text, above, document.items.length <= 2, context);
      const next = document.items[at + 1];
      const below = next?.kind === "paragraph" ? next.text : "";
      const stated = { spread: factsInNotes([below]).spread, partial: MORE_ROWS.test(below) };
      for (const list of found) {
        const title = caption || heading;
        lists.push({
          ...list,
          labels: [labelOf(title || id)],
          path: id && `#${id}`,
          place: (index) => `${list.place(index)} of the table${title && ` "${title.slice(0, 60)}"`}`,
          facts: overlaid(wholePage, stated, list.facts),
        });
      }
      if (found.some(({ columns }) => isHeader(columns, context.given))) notes = [];
    }
  }
  return lists;
}
