import { textOf } from "../../text/documents/document.ts";
import { READERS } from "../../text/documents/open.ts";
import { layoutsOf } from "../mapping/layout.ts";
import type { PageContext, RecordList } from "../records.ts";
import { gradioLists, isGradioConfig } from "./gradio.ts";
import { jsonLists } from "./json.ts";
import { factsInNotes, MOST_NOTES, versionInTitle } from "./notes.ts";
import { splitAt, splitScripts } from "./scripts.ts";

const LONGEST_NOTES = 6000;

/** The runs of text between tags. */
const runsIn = (markup: string): string[] => markup.split(/<[^<>]*>/).map((run) => run.trim());

/** If a table's first, last and marked rows show it to be a rounded copy of the list, adds what only it states. */
function absorbTable(list: RecordList, table: string, above: string, context: PageContext): boolean {
  const [, , ...rows] = table.split("<tr");
  if (rows.length === 0 || rows.length > list.records.length) return false;
  const { name, rating } = layoutsOf(list, context)[0]!;
  const ratings = new Map(list.records.map((record) => [textOf(record[name]), Number(record[rating])]));
  const nameIn = (row: string): string | undefined => {
    const runs = runsIn(row);
    const figures = runs.map((run) => Number.parseFloat(run.replace(",", "")));
    return runs.find(
      (run) => ratings.has(run) && figures.some((figure) => Math.abs(figure - ratings.get(run)!) <= 0.5),
    );
  };
  const preliminary = rows.filter((row) => row.includes("reliminary")).map(nameIn);
  if (![...rows.slice(0, 2), rows.at(-1)!].every(nameIn) || preliminary.includes(undefined)) return false;
  const lines = above
    .slice(-LONGEST_NOTES)
    .split(/<\/(?:div|p|li|h\d)>/)
    .slice(above.length > LONGEST_NOTES ? 1 : 0);
  const notes = lines.map((line) => runsIn(line).filter(Boolean).join(" ")).filter(Boolean);
  const { date, totalVotes } = factsInNotes(notes.slice(-MOST_NOTES));
  list.facts = {
    ...(date && { date }),
    ...(totalVotes && { totalVotes }),
    ...list.facts,
    preliminary: new Set(preliminary),
  };
  return true;
}

/** The lists in a page's scripts and in its tables. */
export async function htmlLists(html: string, context: PageContext): Promise<RecordList[]> {
  const { markup, data } = splitScripts(html, context);
  // Gradio draws only the rows in view, so its tables add nothing to its configuration.
  const gradio = data.find(isGradioConfig);
  if (gradio) return gradioLists(gradio, context);
  const embedded = jsonLists(data, context).filter((list) => layoutsOf(list, context).length > 0);
  const version = versionInTitle(/<title>([^<]*)/i.exec(markup)?.[1]);
  if (version) for (const { facts } of embedded) facts.version ??= version;
  // Beside a payload, the tables are most of the page and almost always copies, so that it need not be parsed.
  const isCopy = ({ before, element }: { before: string; element: string }): boolean =>
    embedded.slice(0, 100).some((list) => absorbTable(list, element, before, context));
  if (embedded.length > 0 && !context.profile?.rows && splitAt(markup, "table").found.every(isCopy)) return embedded;
  const [readHtml, { listsOfDocument }] = [await READERS.html(), await import("./tables.ts")];
  return [...embedded, ...listsOfDocument(readHtml(markup, context.label), context)];
}
