import { UnusableError } from "../base/errors.ts";
import { profileFor } from "../profiles/match.ts";
import type { ColumnNames, Profile } from "../profiles/profile.ts";
import type { Cell } from "../text/documents/document.ts";
import { openBody } from "../text/documents/open.ts";
import type { Page } from "../text/page.ts";
import type { Board } from "./board.ts";
import { listsIn } from "./formats/formats.ts";
import { withUniqueNames } from "./mapping/names.ts";
import { withoutRepeats } from "./mapping/repeats.ts";
import { boardsOf } from "./mapping/to-boards.ts";
import { isAt, type PageContext, type RecordList } from "./records.ts";

export interface BoardOptions {
  /** The first that matches the page's address applies. */
  profiles?: readonly Profile[] | undefined;
  /** Overrides detection and the profile, field by field. */
  columns?: ColumnNames | undefined;
}

/** The pages of paged data continue one another's lists. */
function joinPages([first = [], ...later]: RecordList[][]): RecordList[] {
  if (later.length === 0) return first;
  return first.map((list) => {
    const parts = [list, ...later.flatMap((page) => page.find(({ path }) => path === list.path) ?? [])];
    const columns = [...new Set(parts.flatMap((part) => part.columns))];
    const records = parts.flatMap((part) => {
      const positions = columns.map((column) => part.columns.indexOf(column));
      return part.records.map((record) => positions.map((position) => record[position] ?? null));
    });
    const partial = parts.length <= later.length || parts.some(({ facts }) => facts.partial);
    return { ...list, columns, records, facts: { ...list.facts, partial } };
  });
}

/** Gradio and its exports put a link's markup in the cell itself. */
async function readMarkupInCells({ records }: RecordList, label: string): Promise<void> {
  const isMarkup = (cell: Cell): cell is string =>
    typeof cell === "string" && cell.length > 7 && cell.includes("</") && /<\/(?:a|span|div|p|b)>/.test(cell);
  const marked = records.filter((record) => record.some(isMarkup));
  if (marked.length === 0) return;
  const { readHtmlCell } = await import("../text/documents/html.ts");
  for (const record of marked) {
    for (const [at, cell] of record.entries()) if (isMarkup(cell)) record[at] = readHtmlCell(cell, label);
  }
}

/** The boards in a page, each with a name of its own. Throws `UnusableError` if there is none, or a figure is ambiguous. */
export async function extractBoards(page: Page, { profiles = [], columns }: BoardOptions = {}): Promise<Board[]> {
  const profile = profileFor(profiles, page.url);
  // Typed rows have their author's columns, whatever the site's own layout.
  const layoutless = profile && page.transcribed ? { ...profile, rows: "", header: true, columns: {} } : profile;
  const context: PageContext = {
    label: page.label,
    transcribed: page.transcribed,
    profile: layoutless,
    columns: { ...layoutless?.columns, ...columns },
  };
  const contents = await Promise.all(page.bodies.map((body) => openBody(body, page)));
  const lists = joinPages(await Promise.all(contents.map((content) => listsIn(content, page, context))));
  const rows = context.profile?.rows;
  const wanted = rows ? lists.filter(({ path }) => isAt(path, rows)) : lists;
  for (const list of wanted) await readMarkupInCells(list, page.label);
  const boards = withoutRepeats(wanted.map((list) => boardsOf(list, context)));
  if (boards.length > 0) return withUniqueNames(boards);
  const { whyNoBoard } = await import("./no-board.ts");
  throw new UnusableError(page.label, whyNoBoard(typeof contents[0] === "string" ? contents[0] : null, lists, context));
}
