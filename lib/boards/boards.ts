import { UnusableError } from "../base/errors.ts";
import { categoryAt, profileFor, siteBoardFor } from "../profiles/match.ts";
import type { ColumnNames, Profile } from "../profiles/profile.ts";
import type { Cell } from "../text/documents/document.ts";
import { openBody } from "../text/documents/open.ts";
import type { Page } from "../text/page.ts";
import type { Board } from "./board.ts";
import { listsIn } from "./formats/formats.ts";
import { dropCutCell, joinPages, joinTables, splitAtHeaders } from "./mapping/joins.ts";
import { isOverall, makeNamesUnique, slugOf } from "./mapping/names.ts";
import { withoutRepeats } from "./mapping/repeats.ts";
import { boardsOf } from "./mapping/to-boards.ts";
import { isAt, type PageContext, type RecordList } from "./records.ts";

export interface BoardOptions {
  /** The first that matches the page's address applies. */
  profiles?: readonly Profile[] | undefined;
  /** Overrides detection and the profile, field by field. */
  columns?: ColumnNames | undefined;
}

/** Gradio and its exports put a link's markup in the cell itself. */
async function readMarkupInCells({ records, context }: RecordList): Promise<void> {
  const isMarkup = (cell: Cell): cell is string =>
    typeof cell === "string" && cell.length > 7 && cell.includes("</") && /<\/(?:a|span|div|p|b)>/.test(cell);
  const marked = records.filter((record) => record.some(isMarkup));
  if (marked.length === 0) return;
  const { readHtmlCell } = await import("../text/documents/html.ts");
  for (const record of marked) {
    for (const [at, cell] of record.entries()) if (isMarkup(cell)) record[at] = readHtmlCell(cell, context.label);
  }
}

type Address = { settings: Board["settings"] | undefined; category: string | undefined };
let lastAsked: (Address & { url: string | null; profiles: readonly Profile[] }) | undefined;

/** An address may be one setting's or one category's, though its data does not say so. A history asks this of each reading. */
function addressOf(url: string | null, profiles: readonly Profile[]): Address {
  if (lastAsked?.url === url && lastAsked.profiles === profiles) return lastAsked;
  const part = url ? categoryAt(profiles, url) : null;
  const settings = url ? (siteBoardFor(profiles, url) ?? part)?.entry.settings : undefined;
  lastAsked = { url, profiles, settings, category: part?.category };
  return lastAsked;
}

/** A data set's file holds every category, whichever page it stands in for. */
function ofCategory(boards: Board[], category: string | undefined, label: string): Board[] {
  if (!category || boards.length < 2 || !boards.some(({ name }) => isOverall(name))) return boards;
  const kept = boards.filter(({ name }) => slugOf(name) === category);
  if (kept.length > 0) return kept;
  const names = boards.map(({ name }) => name).join(", ");
  throw new UnusableError(label, `the data set has no category "${category}". It has: ${names}.`);
}

/** The boards in a page, each with a name of its own. Throws `UnusableError` if there is none, or a figure is ambiguous. */
export async function extractBoards(page: Page, { profiles = [], columns }: BoardOptions = {}): Promise<Board[]> {
  let profile = profileFor(profiles, page.url);
  // Typed rows have their author's columns, whatever the site's own layout.
  if (profile && page.transcribed) profile = { ...profile, rows: "", header: true, columns: {} };
  const context: PageContext = { ...page, profile, given: { ...profile?.columns, ...columns } };
  const contents = await Promise.all(page.bodies.map((body) => openBody(body, page)));
  const lists = joinPages(await Promise.all(contents.map((content) => listsIn(content, context))));
  const text = typeof contents[0] === "string" ? contents[0] : null;
  const named = lists.filter(({ path }) => !profile?.rows || isAt(path, profile.rows));
  const wanted = joinTables(named).flatMap(splitAtHeaders);
  const mayHoldMarkup = text === null || contents.length > 1 || text.includes("<") || text.includes("\\u003");
  for (const list of mayHoldMarkup ? wanted : []) await readMarkupInCells(list);
  if (text && wanted.length > 0) dropCutCell(wanted.at(-1)!, text);
  const boards = withoutRepeats(wanted.map(boardsOf));
  const { settings, category } = addressOf(page.url, profiles);
  if (settings) for (const board of boards) board.settings = { ...settings, ...board.settings };
  makeNamesUnique(boards);
  if (boards.length > 0) return ofCategory(boards, category, page.label);
  const { whyNoBoard } = await import("./no-board.ts");
  throw new UnusableError(page.label, whyNoBoard(text, lists, context));
}
