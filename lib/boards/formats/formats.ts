import { type Document, markupOf } from "../../text/documents/document.ts";
import { READERS } from "../../text/documents/open.ts";
import type { Page } from "../../text/page.ts";
import type { PageContext, RecordList } from "../records.ts";
import { gradioLists, isGradioConfig } from "./gradio.ts";
import { htmlLists } from "./html.ts";
import { jsonLists, looksLikeJson, parseJson } from "./json.ts";
import { isNextStream, nextPayload } from "./next-payload.ts";

const hasPipeTable = (text: string): boolean => text.includes("|") && /^ {0,3}\|.*\||^[ :]*-{3,}[ :]*\|/m.test(text);

/** Every list of records in a body, whether or not it is a board. Each parser is loaded when it is tried. */
export async function listsIn(content: string | Document, page: Page, context: PageContext): Promise<RecordList[]> {
  if (typeof content !== "string") return (await import("./tables.ts")).listsOfDocument(content, context);
  if (looksLikeJson(content)) {
    const value = parseJson(content, page.label);
    return isGradioConfig(value) ? gradioLists(value, context) : jsonLists(value, context);
  }
  if (isNextStream(content)) return jsonLists(nextPayload(content, context), context);
  // Before the markup is judged, since a CSV's comments look like Markdown's headings, and its cells may hold HTML.
  if (!/^\s*</.test(content) && !hasPipeTable(content)) {
    const lists = (await import("./delimited.ts")).delimitedLists(content, context);
    if (lists.length > 0) return lists;
  }
  const markup = markupOf(content, page);
  if (markup === "html") return htmlLists(content, context);
  if (markup === "plain" || !(hasPipeTable(content) || /^```|<table/im.test(content))) {
    const lists = (await import("./fixed-width.ts")).fixedWidthLists(content, context);
    if (lists.length > 0 || markup === "plain") return lists;
  }
  return listsIn((await READERS[markup]())(content, page.label), page, context);
}
