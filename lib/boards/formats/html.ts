import { readHtml } from "../../text/documents/html.ts";
import { layoutsOf } from "../mapping/layout.ts";
import type { Listing, Source } from "../records.ts";
import { gradioListings, isGradioConfig } from "./gradio.ts";
import { jsonListings } from "./json.ts";
import { splitAt, splitScripts } from "./scripts.ts";
import { listingsOfDocument, versionInTitle } from "./tables.ts";

const SAMPLE_ROWS = 3;
const SAMPLE_ABOVE = 6000;

/** The page cut down to its title, the lines above each table, a few rows, and those with a mark that a payload lacks. */
function sampleOf(markup: string, { above }: { above: boolean }): { html: string; mostRows: number } {
  let mostRows = 0;
  const tables = splitAt(markup, "table").found.map(({ before, element }) => {
    const [head = "", ...rows] = element.split("<tr");
    mostRows = Math.max(mostRows, rows.length - 1);
    const kept = rows.filter((row, at) => at < SAMPLE_ROWS || at === rows.length - 1 || row.includes("reliminary"));
    const notes = above ? before.slice(-SAMPLE_ABOVE).replace(/^[^<]*/, "") : "";
    return notes + [head, ...kept].join("<tr");
  });
  const title = /<title>[^<]*<\/title>/i.exec(markup)?.[0] ?? "";
  return { html: title + tables.join(""), mostRows };
}

/** The lists in a page's scripts and in its tables. */
export function htmlListings(html: string, source: Source): Listing[] {
  const { markup, data } = splitScripts(html, source);
  // Gradio draws only the rows in view, so its tables add nothing to its configuration.
  const gradio = data.find(isGradioConfig);
  if (gradio) return gradioListings(gradio, source);
  const embedded = jsonListings(data, source).filter((listing) => layoutsOf(listing, source).length > 0);
  const readTables = (): Listing[] => listingsOfDocument(readHtml(markup, source.label), source);
  if (embedded.length === 0 || source.profile?.rows) return [...embedded, ...readTables()];

  // Beside a payload, the table is most of the page and almost always a rounded copy. A sample is enough to tell.
  const { html: sample, mostRows } = sampleOf(markup, { above: embedded.every(({ facts }) => !facts.date) });
  const document = readHtml(sample, source.label);
  const version = versionInTitle(document);
  return [
    ...embedded.map((listing) => ({ ...listing, facts: { ...(version && { version }), ...listing.facts } })),
    ...listingsOfDocument(document, source).map((listing) => ({
      ...listing,
      whole: { size: mostRows, read: readTables },
    })),
  ];
}
