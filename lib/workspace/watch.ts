import { groupBy } from "../base/collections.ts";
import { dayOf } from "../base/days.ts";
import { EloAuditError, expected, forReaders, UnusableError } from "../base/errors.ts";
import { counted, spaced } from "../base/format.ts";
import type { Board } from "../boards/board.ts";
import type { NetworkOptions } from "../capture/options.ts";
import { type BoardEvent, eventsBetween, withoutRepeats } from "../compare/events.ts";
import { TOP } from "../compare/story.ts";
import { didYouMeanRow, rowsSpelled } from "../names/spellings.ts";
import type { Reading } from "../snapshots/reading.ts";
import { boardFinder } from "./history.ts";
import {
  type BoardTold,
  readWatchList,
  readWatchState,
  type WatchEvent,
  type WatchedBoard,
  writeWatchState,
} from "./watch-files.ts";
import { type InWorkspace, Workspace } from "./workspace.ts";

export interface WatchOptions extends NetworkOptions, InWorkspace {
  /** Take no reading, and look only at those stored since the last watch. */
  stored?: boolean | undefined;
}

export interface WatchResult {
  /** Since the last watch. */
  events: WatchEvent[];
  /** What may mend itself, such as one failed reading. */
  warnings: string[];
  /** What was not done: a board that has never been read, a message that was not delivered. */
  errors: string[];
}

/** A site is often down for a moment. After this many failed readings in a row, it is news. */
const MOST_FAILURES = 3;
const MOST_UNDELIVERED = 500;
/** Chat tools cut or refuse a long message. */
const MOST_LINES_POSTED = 25;

/** A line an event, but none for what another line of that board and day has told. */
export function eventLines(events: readonly WatchEvent[]): string[] {
  const days = groupBy(events, ({ date, title }) => `${date} ${title}`);
  const told = new Set([...days.values()].flatMap(withoutRepeats));
  return events.filter((event) => told.has(event)).map(({ date, title, sentence }) => `${date}  ${title}: ${sentence}`);
}

/** The events of the whole board, of its top and of the rows that are followed, whose new names are noted in `told`. */
function newsBetween(before: Board, after: Board, { rows }: WatchedBoard, told: BoardTold): BoardEvent[] {
  const followed = rows.flatMap((spelling) => {
    const spelled = [before, after].flatMap((board) => rowsSpelled(board, spelling).filter(({ loose }) => !loose));
    return spelled.map(({ row }): [string, string] => [spelling, row.name]);
  });
  followed.push(...told.renamed.filter(([spelling]) => rows.includes(spelling)));
  return eventsBetween(before, after, new Set()).filter(({ kind, name, from, place = 1 }) => {
    const spelling = followed.find(([, its]) => its === name || its === from)?.[0];
    if (spelling !== undefined && kind === "renamed") told.renamed.push([spelling, name!]);
    return place <= TOP || spelling !== undefined;
  });
}

/** Adds one board's news to `result`, and says how far it has now been told. `earlier` are the ids from before this watch. */
async function followBoard(
  { root, store }: Workspace,
  watched: WatchedBoard,
  known: BoardTold | undefined,
  earlier: readonly string[],
  result: WatchResult,
): Promise<BoardTold> {
  const { url, board: name } = watched;
  const title = watched.title ?? spaced(url.replace(/^https?:\/\//, ""), name && `(${name})`);
  const boardOf = boardFinder({ workspace: root, board: name });
  const told: BoardTold = { reading: null, unreadable: false, renamed: [], ...known };
  const tell = ({ observed }: Reading, event: Omit<WatchEvent, "date" | "url" | "title">): void => {
    result.events.push({ date: dayOf(observed), url, title, ...event });
  };
  const ids = store.ids(url);
  // A first watch starts from the last usable reading that is already stored.
  let start = ids.indexOf(told.reading && ids.includes(told.reading) ? told.reading : (earlier.at(-1) ?? ""));
  let last: Board | null = null;
  while (start >= 0 && !last) {
    const board = await boardOf(store.reading(url, ids[start]!));
    if (board instanceof EloAuditError) start--;
    else [last, told.reading] = [board, ids[start]!];
  }
  let failures: { reading: Reading; reason: string }[] = [];
  for (const id of ids.slice(start + 1)) {
    const reading = store.reading(url, id);
    const board = await boardOf(reading);
    if (board instanceof EloAuditError) {
      failures.push({ reading, reason: board instanceof UnusableError ? forReaders(board.reason) : board.message });
      continue;
    }
    if (told.unreadable) tell(reading, { kind: "readable", sentence: "The board can be read again." });
    for (const event of last ? newsBetween(last, board, watched, told) : []) tell(reading, event);
    [last, failures, told.reading, told.unreadable] = [board, [], id, false];
  }
  const failed = failures.at(-1);
  if (!last) result.errors.push(`${title} has no usable reading yet${failed ? `: ${failed.reason}` : "."}`);
  else if (failed && failures.length >= MOST_FAILURES && !told.unreadable) {
    const since = `${counted(failures.length, "time")} in a row, since ${dayOf(failures[0]!.reading.observed)}`;
    tell(failed.reading, {
      kind: "unreadable",
      sentence: `The board could not be read ${since}. The latest cause: ${failed.reason}`,
    });
    told.unreadable = true;
  } else if (failed) result.warnings.push(`${title} could not be read this time: ${failed.reason}`);
  for (const spelling of last && !known ? watched.rows : []) {
    if (rowsSpelled(last!, spelling).some(({ loose }) => !loose)) continue;
    result.warnings.push(`${title} does not list "${spelling}" yet.${didYouMeanRow(last!, spelling)}`);
  }
  return told;
}

/** A row's name is a stranger's text, which must not link anywhere or call a whole channel. */
function chatText(events: readonly WatchEvent[]): string {
  const lines = eventLines(events);
  const rest = lines.length - MOST_LINES_POSTED;
  return [...lines.slice(0, MOST_LINES_POSTED), ...(rest > 0 ? [`And ${rest} more.`] : [])]
    .join("\n")
    .replace(/[&<>]/g, (sign) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[sign]!)
    .replace(/@(?=\w)|\](?=\()/g, "$&\u200b");
}

async function deliver(events: readonly WatchEvent[], notify: string, options: NetworkOptions): Promise<void> {
  const address = notify.includes("://") ? notify : (options.env ?? process.env)[notify];
  if (!address) throw new EloAuditError(`"notify" names the environment variable ${notify}, which is not set.`);
  if (events.length === 0) return;
  const { postJson } = await import("../capture/network.ts");
  await postJson(address, { text: chatText(events), events }, options);
}

/** Reads the boards that `watch.yaml` lists, and gives each event once. With `notify`, it posts them until they arrive. */
export async function watch(options: WatchOptions = {}): Promise<WatchResult> {
  const workspace = new Workspace(options.workspace);
  const { root, store } = workspace;
  const { boards, notify } = await readWatchList(root);
  const known = readWatchState(root);
  const result: WatchResult = { events: [], warnings: [], errors: [] };
  const earlier = boards.map(({ url }) => store.ids(url));
  const outcomes = options.stored ? [] : await workspace.read(boards, options);
  const told: Record<string, BoardTold> = {};
  for (const [index, watched] of boards.entries()) {
    const key = spaced(watched.url, watched.board);
    const refusal = outcomes[index]?.reading === null && outcomes[index].failure;
    if (refusal) result.errors.push(`${watched.url} was not read: ${refusal}`);
    if (key in told || (refusal && earlier[index]!.length === 0)) continue;
    const rows = boards.flatMap(({ url, board, rows }) => (url === watched.url && board === watched.board ? rows : []));
    told[key] = await followBoard(workspace, { ...watched, rows }, known.boards[key], earlier[index]!, result);
  }
  // Saved before it is posted, so that a watch that is stopped sends it later.
  const undelivered = notify ? [...known.undelivered, ...result.events].slice(-MOST_UNDELIVERED) : [];
  writeWatchState(root, { boards: told, undelivered });
  try {
    if (notify) await deliver(undelivered, notify, options);
    if (undelivered.length > 0) writeWatchState(root, { boards: told, undelivered: [] });
  } catch (error) {
    const kept = undelivered.length > 0 && `The next watch will send ${counted(undelivered.length, "event")} again.`;
    result.errors.push(spaced(expected(error).message, kept));
  }
  return result;
}
