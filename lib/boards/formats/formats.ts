import { type Markup, markupOf } from "../../text/documents/document.ts";
import type { Page } from "../../text/page.ts";
import type { Listing, Source } from "../records.ts";
import { fixedWidthListings } from "./fixed-width.ts";
import { gradioListings, isGradioConfig } from "./gradio.ts";
import { htmlListings } from "./html.ts";
import { jsonListings, looksLikeJson, parseJson } from "./json.ts";
import { isNextStream, nextPayload } from "./next-payload.ts";
import { listingsOfDocument } from "./tables.ts";

interface Format {
  fits: (text: string, markup: () => Markup) => boolean;
  read: (text: string, source: Source) => Listing[] | Promise<Listing[]>;
}

const hasPipeTable = (text: string): boolean => text.includes("|") && /^ {0,3}\|.*\||^[ :]*-{3,}[ :]*\|/m.test(text);

/** Formats that are not JSON, in the order tried. The first to find a list wins. Heavy parsers load when tried. */
const TEXT_FORMATS: Format[] = [
  {
    // Early, since a CSV's comments look like Markdown's headings, and its cells may hold HTML.
    fits: (text) => !/^\s*</.test(text) && !hasPipeTable(text),
    read: async (text, source) => (await import("./delimited.ts")).delimitedListings(text, source),
  },
  { fits: (_, markup) => markup() === "html", read: htmlListings },
  {
    fits: (text, markup) =>
      markup() === "plain" || (markup() === "markdown" && !hasPipeTable(text) && !/^```|<table/im.test(text)),
    read: fixedWidthListings,
  },
  {
    fits: (_, markup) => markup() === "markdown",
    async read(text, source) {
      const { readMarkdown } = await import("../../text/documents/markdown.ts");
      return listingsOfDocument(readMarkdown(text, source.label), source);
    },
  },
];

/** Every list of records in a page, whether or not it is a board. */
export async function listingsIn(text: string, page: Page, source: Source): Promise<Listing[]> {
  if (looksLikeJson(text)) {
    const value = parseJson(text, source.label);
    return isGradioConfig(value) ? gradioListings(value, source) : jsonListings(value, source);
  }
  if (isNextStream(text)) return jsonListings(nextPayload(text, source), source);
  // Judging the markup takes a pass over the text, which a long CSV is spared.
  let judged: Markup | undefined;
  const markup = (): Markup => (judged ??= markupOf(text, page));
  for (const { fits, read } of TEXT_FORMATS) {
    const listings = fits(text, markup) ? await read(text, source) : [];
    if (listings.length > 0) return listings;
  }
  return [];
}
