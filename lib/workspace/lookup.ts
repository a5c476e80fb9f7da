import { type Day, dayOf } from "../base/days.ts";
import { EloAuditError, expected, nullIfUnusable } from "../base/errors.ts";
import { didYouMean } from "../base/nearest.ts";
import type { Board, Row } from "../boards/board.ts";
import { describeFirsts, rankOf, ranksAcross } from "../compare/categories.ts";
import { rowsSpelled, type SpelledRow } from "../names/spellings.ts";
import { siteBoardFor } from "../profiles/match.ts";
import { type RankRange, rankRanges } from "../ratings/rank-range.ts";
import type { Reading } from "../snapshots/reading.ts";
import { type JobOptions, Workspace } from "./workspace.ts";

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

/** An address that holds no board gives null, and is passed over in silence. */
async function latestBoards({ store, contents }: Workspace, url: string): Promise<[Reading, Board[]] | null> {
  let tried = 0;
  for (const id of store.ids(url).toReversed()) {
    const reading = store.reading(url, id);
    const boards = await contents.boards(reading).catch(nullIfUnusable);
    if (boards) return [reading, boards];
    if (!reading.failure && ++tried === MOST_TRIED) break;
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
export async function lookup(name: string, options: JobOptions = {}): Promise<Lookup> {
  const workspace = new Workspace(options.workspace);
  // A site's whole history is one huge file, whose boards are stored under their own addresses when they are needed.
  const urls = workspace.store
    .addresses()
    .filter((url) => siteBoardFor(workspace.profiles, url)?.entry.history !== url);
  const { places, notes }: Lookup = { places: [], notes: [] };
  const listed = new Set<string>();
  for (const [index, url] of urls.sort().entries()) {
    options.onProgress?.("Reading", index, urls.length);
    const latest = await latestBoards(workspace, url).catch(expected);
    if (latest instanceof EloAuditError) options.onSkip?.(`Passed over ${latest.message}`);
    if (!Array.isArray(latest)) continue;
    const [reading, boards] = latest;
    const found = boards.flatMap((board) => rowsSpelled(board, name).map((row) => rowOnBoard(row, board, reading)));
    places.push(...found);
    for (const its of new Set(found.map((place) => place.name))) {
      const ranks = ranksAcross(boards, its);
      if (ranks.length > 1) notes.push({ url, sentence: describeFirsts(its, ranks) });
    }
    if (places.length === 0) for (const { rows } of boards) for (const row of rows) listed.add(row.name);
  }
  if (places.length > 0) return { places, notes };
  if (listed.size === 0)
    throw new EloAuditError('No board is stored here. Take one with "elo-audit snapshot ADDRESS".');
  throw new EloAuditError(`No stored board lists "${name}" in its latest reading.${didYouMean(name, listed)}`);
}
