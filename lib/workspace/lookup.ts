import { type Day, dayOf } from "../base/days.ts";
import { EloAuditError, UnusableError } from "../base/errors.ts";
import { didYouMean } from "../base/nearest.ts";
import type { Board, Row } from "../boards/board.ts";
import { describeFirsts, rankOf, ranksAcross } from "../compare/categories.ts";
import { rowsSpelled, type SpelledRow } from "../names/spellings.ts";
import { siteBoardFor } from "../profiles/match.ts";
import { type RankRange, rankRanges } from "../ratings/rank-range.ts";
import type { Reading } from "../snapshots/reading.ts";
import { type InWorkspace, Workspace } from "./workspace.ts";

export interface LookupOptions extends InWorkspace {
  /** Told of each address that is passed over for a fault. One that holds no board is passed over in silence. */
  onSkip?: ((message: string) => void) | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
}

/** A row on one board. A board of ranks alone gives no rating. */
export interface RowOnBoard extends Pick<Row, "name" | "low" | "high" | "votes"> {
  url: string;
  board: string;
  settings: Board["settings"];
  /** The board's own date, else the day on which it was read. */
  date: Day;
  rank: number | null;
  /** As published, else as the intervals give it on a whole board. */
  rankRange: RankRange | null;
  /** How many rows the board shows. */
  rows: number;
  rating: number | null;
  /** The name may as well mean a model that is not listed. */
  loose: boolean;
}

export interface Lookup {
  places: RowOnBoard[];
  /** For each page with several categories, in how many a row is first. */
  notes: { url: string; sentence: string }[];
}

/** A post may have been read hundreds of times, and none of them holds a board. */
const MOST_TRIED = 5;

async function latestBoards(
  { store, contents }: Workspace,
  url: string,
): Promise<{ reading: Reading; boards: Board[] } | null> {
  let tried = 0;
  for (const id of store.ids(url).toReversed()) {
    const reading = store.reading(url, id);
    if (reading.failure) continue;
    try {
      return { reading, boards: await contents.boards(reading, undefined) };
    } catch (error) {
      if (!(error instanceof UnusableError)) throw error;
      if (++tried === MOST_TRIED) break;
    }
  }
  return null;
}

function rowOnBoard({ row, loose }: SpelledRow, board: Board, { url, observed }: Reading): RowOnBoard {
  const { name, rating, low, high, votes } = row;
  const { rows, partial, ranksOnly, rankRule } = board;
  const computed = (): RankRange | null => rankRanges(rows, rankRule ?? undefined)[rows.indexOf(row)]!;
  return {
    ...{ url, board: board.name, settings: board.settings, date: dayOf(board.date ?? observed), name },
    rank: rankOf(row, board),
    rankRange: row.rankRange ?? (partial || ranksOnly ? null : computed()),
    rows: rows.length,
    ...(ranksOnly ? { rating: null, low: null, high: null, votes: null } : { rating, low, high, votes }),
    loose,
  };
}

/** The rows that a name may mean, on every board of each stored address's latest usable reading. */
export async function lookup(name: string, options: LookupOptions = {}): Promise<Lookup> {
  const workspace = new Workspace(options.workspace);
  // A site's whole history is one huge file, whose boards are stored under their own addresses when they are needed.
  const urls = workspace.store
    .addresses()
    .filter((url) => siteBoardFor(workspace.profiles, url)?.entry.history !== url);
  const { places, notes }: Lookup = { places: [], notes: [] };
  const listed = new Set<string>();
  for (const [index, url] of urls.sort().entries()) {
    options.onProgress?.(index, urls.length);
    const latest = await latestBoards(workspace, url).catch((error) => {
      if (!(error instanceof EloAuditError)) throw error;
      options.onSkip?.(`Passed over ${error.message}`);
    });
    if (!latest) continue;
    const found = latest.boards.flatMap((board) =>
      rowsSpelled(board, name).map((row) => rowOnBoard(row, board, latest.reading)),
    );
    places.push(...found);
    for (const its of new Set(found.map((place) => place.name))) {
      const ranks = ranksAcross(latest.boards, its);
      if (ranks.length > 1) notes.push({ url, sentence: describeFirsts(its, ranks) });
    }
    if (places.length === 0) for (const { rows } of latest.boards) for (const row of rows) listed.add(row.name);
  }
  if (places.length > 0) return { places, notes };
  if (listed.size === 0)
    throw new EloAuditError('No board is stored here. Take one with "elo-audit snapshot ADDRESS".');
  throw new EloAuditError(`No stored board lists "${name}" in its latest reading.${didYouMean(name, listed)}`);
}
