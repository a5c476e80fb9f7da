import { textOf } from "../../text/documents/document.ts";
import { READERS } from "../../text/documents/open.ts";
import { isBoard, layoutsOf } from "../mapping/layout.ts";
import { overlaid, type PageContext, type RecordList } from "../records.ts";
import { jsonLists } from "./json.ts";
import { isStreamed, nextPayload, streamIn } from "./next-payload.ts";
import { factsInNotes, MOST_NOTES, versionInTitle } from "./notes.ts";
import { listsInString, scriptLists } from "./scripts.ts";

const LONGEST_NOTES = 6000;

interface Element {
  /** The markup since the last such element. */
  before: string;
  tag: string;
  content: string;
}

/** Each `<name>…</name>` of a page, and the rest. Far cheaper than parsing the page. */
function splitAt(html: string, name: string): { found: Element[]; rest: string } {
  const opening = new RegExp(`<(?:${name})(?:\\s[^<>]*)?>`, "gi");
  const closing = new RegExp(`</(?:${name})\\s{0,9}>`, "gi");
  const found: Element[] = [];
  let from = 0;
  for (let start = opening.exec(html); start; start = opening.exec(html)) {
    closing.lastIndex = opening.lastIndex;
    const end = closing.exec(html);
    if (!end) break;
    const content = html.slice(opening.lastIndex, end.index);
    found.push({ before: html.slice(from, start.index), tag: start[0], content });
    from = opening.lastIndex = closing.lastIndex;
  }
  return { found, rest: html.slice(from) };
}

/** The boards in a page's scripts and other holders of data. Linked data is for search engines: its ratings are stars. */
async function embeddedLists(holders: readonly Element[], context: PageContext): Promise<RecordList[]> {
  const isText = ({ tag }: Element): boolean => /^<te|type=["']?\w+\/(?:csv|tsv|tab|plain)/i.test(tag);
  const scripts = holders
    .filter((each) => !isText(each) && !each.tag.includes("ld+json"))
    .map(({ content }) => content);
  const streamed = jsonLists(nextPayload(streamIn(scripts), context), context);
  const plain = scripts.filter((script) => !isStreamed(script));
  const lists = [...streamed.filter(isBoard), ...(await scriptLists(plain, context))];
  for (const { content } of holders.filter(isText)) lists.push(...(await listsInString(content, context)));
  return lists;
}

/** The runs of text between tags. */
const runsIn = (markup: string): string[] => markup.split(/<[^<>]*>/).map((run) => run.trim());

/** If a table's first, last and marked rows show it to be a rounded copy of the list, adds what only it states. */
function absorbTable(list: RecordList, table: string, above: string): boolean {
  const [, , ...rows] = table.split("<tr");
  if (rows.length === 0 || rows.length > list.records.length) return false;
  const { name, rating } = layoutsOf(list)[0]!;
  const ratings = new Map(list.records.map((record) => [textOf(record[name]), Number(record[rating])]));
  const nameIn = (row: string): string | undefined => {
    const runs = runsIn(row);
    const figures = runs.map((run) => Number.parseFloat(run.replace(",", "")));
    const isRated = (run: string): boolean => figures.some((figure) => Math.abs(figure - ratings.get(run)!) <= 0.5);
    return runs.find((run) => ratings.has(run) && isRated(run));
  };
  const preliminary = rows.filter((row) => row.includes("reliminary")).map(nameIn);
  if (![...rows.slice(0, 2), rows.at(-1)!].every(nameIn) || preliminary.includes(undefined)) return false;
  const lines = above
    .slice(-LONGEST_NOTES)
    .split(/<\/(?:div|p|li|h\d)>/)
    .slice(above.length > LONGEST_NOTES ? 1 : 0);
  const notes = lines.map((line) => runsIn(line).filter(Boolean).join(" ")).filter(Boolean);
  const { date, totalVotes } = list.facts.date ? list.facts : factsInNotes(notes.slice(-MOST_NOTES));
  list.facts = overlaid({ date, totalVotes }, list.facts, { preliminary: new Set(preliminary) });
  return true;
}

/** The lists in a page's scripts and in its tables. */
export async function htmlLists(html: string, context: PageContext): Promise<RecordList[]> {
  const { found, rest } = splitAt(html, "script");
  const markup = found.map(({ before }) => before).join("") + rest;
  const embedded = await embeddedLists([...found, ...splitAt(markup, "template|textarea").found], context);
  // Gradio draws only the rows in view, so its tables add nothing to its configuration.
  if (embedded.length > 0 && found.some(({ content }) => /^\s*window\.gradio_config/.test(content))) return embedded;
  const version = versionInTitle(/<title>([^<]*)/i.exec(markup)?.[1]);
  if (version) for (const { facts } of embedded) facts.version ??= version;
  // Beside a payload, the tables are most of the page and almost always copies, so that it need not be parsed.
  const isCopy = ({ before, content }: Element): boolean =>
    embedded.slice(0, 100).some((list) => absorbTable(list, content, before));
  if (embedded.length > 0 && !context.profile?.rows && splitAt(markup, "table").found.every(isCopy)) return embedded;
  const [readHtml, { listsOfDocument }] = [await READERS.html(), await import("./tables.ts")];
  return [...embedded, ...(await listsOfDocument(readHtml(markup, context.label), context))];
}
