import { withoutDates } from "../../text/dates-in-text.ts";
import type { Document } from "../../text/documents/document.ts";
import { isHeader } from "../mapping/columns.ts";
import { slugOf } from "../mapping/names.ts";
import type { Facts, Listing, Source } from "../records.ts";
import { fixedWidthListings } from "./fixed-width.ts";
import { listingOfGrid } from "./grid.ts";
import { factsInNotes } from "./notes.ts";

const MOST_NOTES = 8;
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

/** The version in a page's title is the board's, if the page is a board. */
export function versionInTitle({ title }: Document): string | undefined {
  return title && /leaderboard|arena|rankings?|ratings?/i.test(title) ? factsInNotes([title]).version : undefined;
}

/** One "Last updated" line, above or below, dates all of a page's boards. */
function lastUpdate({ items }: Document): Facts {
  const lines = items.flatMap((item) =>
    item.kind === "paragraph" && /^\W*(?:last )?updated\b/i.test(item.text) ? [item.text] : [],
  );
  const { date } = new Set(lines).size === 1 ? factsInNotes(lines) : {};
  return date ? { date } : {};
}

/** The tables and preformatted lists of an HTML or Markdown document, each named by its caption or heading. */
export function listingsOfDocument(document: Document, source: Source): Listing[] {
  const prose = document.items.reduce(
    (sum, item) => sum + (item.kind === "paragraph" && item.text.length > 200 ? item.text.length : 0),
    0,
  );
  const wholePage: Facts = prose > ARTICLE ? { picked: true } : lastUpdate(document);
  const version = versionInTitle(document);
  const listings: Listing[] = [];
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
          ? [listingOfGrid(item.rows, above, source)]
          : fixedWidthListings(item.text, source, above);
      const below = document.items[at + 1];
      const continues = below?.kind === "paragraph" && MORE_ROWS.test(below.text);
      for (const listing of found) {
        const title = caption || heading;
        listings.push({
          ...listing,
          labels: [labelOf(title || id)],
          path: id && `#${id}`,
          place: (index) => `${listing.place(index)} of the table${title && ` "${title.slice(0, 60)}"`}`,
          facts: { ...(version && { version }), ...wholePage, ...listing.facts, ...(continues && { partial: true }) },
        });
      }
      if (found.some(({ columns }) => isHeader(columns, source.columns))) notes = [];
    }
  }
  return listings;
}
