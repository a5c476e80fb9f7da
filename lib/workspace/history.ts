import { cached } from "../base/collections.ts";
import { dayOf } from "../base/days.ts";
import { EloAuditError, expected, forReaders, option, UnusableError } from "../base/errors.ts";
import { parseDay } from "../base/moments.ts";
import type { Board } from "../boards/board.ts";
import { pickBoard } from "../boards/pick-board.ts";
import { type RowHistory, rowHistories } from "../compare/history.ts";
import { type Story, storyOf } from "../compare/story.ts";
import type { BoardReading } from "../compare/timeline.ts";
import type { ColumnNames } from "../profiles/profile.ts";
import type { Reading } from "../snapshots/reading.ts";
import { Store } from "../snapshots/store.ts";
import { boardReader } from "./board-reader.ts";
import { contentOf, pageOfReading, parseRef, readingIds } from "./refs.ts";
import type { JobOptions } from "./workspace.ts";

export interface HistoryOptions extends JobOptions {
  /** One board of several. */
  board?: string | undefined;
  columns?: ColumnNames | undefined;
}

/** Every reading of an address, failed ones too, oldest first. `ADDRESS@DATE` stops at that day. */
export function readings(ref: string, { workspace = process.cwd() }: HistoryOptions = {}): Reading[] {
  const address = parseRef(ref);
  if ("file" in address) {
    const fix = "To give a file one, import it with its git history.";
    throw new EloAuditError(`"${ref}" is not an address, and only an address has a history. ${fix}`, 2);
  }
  const store = new Store(workspace);
  return readingIds(store, address).map((id) => store.reading(address.url, id));
}

/** Gives a reading's board, or why it has none. A board that is read daily is often unchanged, and is extracted once. */
export function boardFinder(options: HistoryOptions): (reading: Reading) => Promise<Board | EloAuditError> {
  const { workspace = process.cwd(), board = null, columns } = options;
  const [store, readBoards] = [new Store(workspace), boardReader(workspace, columns)];
  const seen = new Map<string, Board>();
  return async (reading) => {
    const key = JSON.stringify(contentOf(reading));
    if (!reading.failure && seen.has(key)) return seen.get(key)!;
    const page = pageOfReading(store, reading);
    if (reading.failure) return new UnusableError(page.label, reading.failure);
    return readBoards(page)
      .then((boards) => cached(seen, key, () => pickBoard(boards, board, page.label)))
      .catch(expected);
  };
}

const MOST_SKIPS_TOLD = 5;

async function boardReadings(all: readonly Reading[], options: HistoryOptions): Promise<BoardReading[]> {
  const boardOf = boardFinder(options);
  const usable: BoardReading[] = [];
  const faults: EloAuditError[] = [];
  for (const [index, reading] of all.entries()) {
    options.onProgress?.("Reading", index, all.length);
    const board = await boardOf(reading);
    if (board instanceof EloAuditError) faults.push(board);
    else usable.push({ source: reading.url, reading, board });
  }
  if (usable.length === 0) throw faults.at(-1);
  for (const { message } of faults.slice(0, MOST_SKIPS_TOLD)) options.onSkip?.(`Passed over ${forReaders(message)}`);
  if (faults.length > MOST_SKIPS_TOLD) options.onSkip?.(`Passed over ${faults.length - MOST_SKIPS_TOLD} more.`);
  return usable;
}

/** The named rows' ratings in every usable reading of an address. */
export async function history(
  ref: string,
  names: readonly string[],
  options: HistoryOptions = {},
): Promise<RowHistory[]> {
  return rowHistories(await boardReadings(readings(ref, options), options), names);
}

export interface StoryOptions extends HistoryOptions {
  /** The first and the last day whose readings count. */
  from?: string | undefined;
  to?: string | undefined;
}

export interface BoardStory extends Story {
  url: string;
  board: string;
  /** How many were usable. */
  readings: number;
}

/** Who led a board when, how launch ratings settled, and every event. */
export async function story(ref: string, options: StoryOptions = {}): Promise<BoardStory> {
  const [from, to] = (["from", "to"] as const).map((end) => options[end] && parseDay(options[end], option(end)));
  const all = readings(ref, options);
  const days = all.map(({ observed }) => dayOf(observed));
  const within = all.filter((_, at) => (!from || days[at]! >= from) && (!to || days[at]! <= to));
  const { url } = all[0]!;
  if (within.length === 0) {
    throw new EloAuditError(`No reading of ${url} is of those days. They run from ${days[0]} to ${days.at(-1)}.`);
  }
  const boards = await boardReadings(within, options);
  return { url, board: boards.at(-1)!.board.name, readings: boards.length, ...storyOf(boards) };
}
