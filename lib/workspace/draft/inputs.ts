import { statSync } from "node:fs";
import { extname } from "node:path";
import { type Day, dayOf, instantOf } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { sha256 } from "../../base/files.ts";
import type { Board } from "../../boards/board.ts";
import { ownTimeOf } from "../../capture/import-file.ts";
import type { NetworkOptions } from "../../capture/options.ts";
import { parsePastMoment } from "../../capture/part.ts";
import { normalAddress } from "../../snapshots/address.ts";
import { READING_VERSION, type Reading } from "../../snapshots/reading.ts";
import { namedPath } from "../../snapshots/store.ts";
import type { Page, PageText } from "../../text/page.ts";
import { extractText } from "../../text/text.ts";
import { extractRef, pageOfFile, parseRef } from "../refs.ts";
import type { Workspace } from "../workspace.ts";

/** A post or a board to work from. */
export interface Input {
  /** An address to read now, ADDRESS@DATE for a reading already stored, or a file. */
  ref: string;
  /** The address that a file is a copy of. */
  url?: string | undefined;
  /** When a file was saved. */
  at?: string | undefined;
  /** Read an address in a browser. */
  render?: boolean | undefined;
}

export interface BoardInput extends Input {
  /** Picks one board of a page's several. */
  board?: string | undefined;
}

/** An input, read. A file is not stored until a draft needs it. */
export interface Opened<Content> {
  reading: Reading;
  content: Content;
  /** For a file: its path, and whether its time is only the time at which it was modified. */
  file: { path: string; undated: boolean } | null;
  /** The day of ADDRESS@DATE. */
  day: Day | null;
}

async function openFile<Content>(
  workspace: Workspace,
  { ref: path, url, at }: Input,
  extract: (page: Page) => Promise<Content>,
  datesOf: (content: Content) => string[],
): Promise<Opened<Content>> {
  const page = pageOfFile(path, url ? normalAddress(url) : null, workspace.root);
  const content = await extract(page);
  // The hash keeps two files from passing for two readings of one source. The file's name is private.
  const address =
    page.url ?? `https://local.invalid/${sha256(page.bodies[0]!).slice(0, 8)}/file${encodeURIComponent(extname(path))}`;
  // A saved board shows its own day and no later one, however lately the file was copied.
  const modified = instantOf(new Date(Math.min(statSync(namedPath(workspace.root, path)).mtimeMs, Date.now())));
  const stated = datesOf(content)
    .sort()
    .findLast((date) => date <= modified);
  const guess = `When it was saved is not known: this is ${stated ? "the board's own date" : "the file's modification time"}.`;
  const known =
    at === undefined
      ? ownTimeOf(workspace.root, path, page.bodies[0] as Buffer)
      : { observed: parsePastMoment(at), dating: null };
  const { observed, dating: note } = known ?? { observed: stated ?? modified, dating: guess };
  const reading: Reading = {
    ...{ version: READING_VERSION, id: observed, url: address, origin: "imported", observed, stored: modified },
    ...{ note, failure: null, parts: [] },
  };
  return { reading, content, file: { path, undated: !known && !stated }, day: null };
}

/** Null for a file. */
async function readingOf(
  workspace: Workspace,
  input: Input,
  network: NetworkOptions,
): Promise<Omit<Opened<never>, "content"> | null> {
  const { ref, url, at, render } = input;
  const address = parseRef(ref);
  if ("file" in address) return null;
  if ((url ?? at) !== undefined)
    throw new EloAuditError(`${ref} is an address. Only a file can be given an origin and a time.`, 2);
  if (address.day) {
    const { reading } = await extractRef(workspace.store, ref, async () => null);
    return { reading: reading!, day: address.day, file: null };
  }
  const { reading, failure } = (await workspace.read([{ url: address.url, render }], network))[0]!;
  if (failure) throw new EloAuditError(`${address.url}: ${failure}`);
  return { reading: reading!, day: address.day, file: null };
}

export async function openPost(workspace: Workspace, input: Input, network: NetworkOptions): Promise<Opened<PageText>> {
  const read = await readingOf(workspace, input, network);
  if (read) return { ...read, content: await workspace.contents.text(read.reading) };
  return openFile(workspace, input, extractText, () => []);
}

export async function openBoard(workspace: Workspace, input: Input, network: NetworkOptions): Promise<Opened<Board[]>> {
  const read = await readingOf(workspace, input, network);
  if (read) return { ...read, content: await workspace.contents.boards(read.reading) };
  const { extractBoards } = await import("../../boards/boards.ts");
  const extract = (page: Page): Promise<Board[]> => extractBoards(page, { profiles: workspace.profiles });
  return openFile(workspace, input, extract, (boards) => boards.flatMap(({ date }) => date ?? []));
}

/** The day that a board given as ADDRESS@DATE or as a file stands for. */
export function dayGiven({ day, file, reading }: Opened<Board[]>): Day | null {
  return day ?? (file ? dayOf(reading.observed) : null);
}
