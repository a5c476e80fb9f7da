import { firstIndex } from "../base/collections.ts";
import { dayOf, type Moment } from "../base/days.ts";
import { tidy } from "../base/format.ts";
import { type Board, isFit, type Row } from "../boards/board.ts";
import { matchBoards, oncePerPair, sameRow } from "../names/match-rows.ts";
import { rowsSpelled } from "../names/spellings.ts";
import type { Rename } from "../names/suggest-renames.ts";
import { hasInterval } from "../ratings/gap.ts";
import { type BoardEvent, eventsBetween, suggestedRenames } from "./events.ts";
import { cutOff, placeOf } from "./places.ts";
import { medianChange, scaleChanges } from "./scale-changes.ts";

/** A row's figures in one reading. Where a board prints no ranks, `rank` is the row's place by rating. */
export type Figures = Pick<Row, "rating" | "low" | "high" | "votes" | "rank" | "rankRange">;

export interface RowChange {
  /** As the later board has it. */
  name: string;
  before: Row;
  after: Row;
  /** The later rating less the earlier. */
  change: number;
  /** The change less the whole board's shift. */
  move: number;
  /** Whether the move ends outside the earlier interval. Null if there was none, or the row was the anchor. */
  leftInterval: boolean | null;
  /** The places lost to newly listed rows that now rank above it. Null if an excerpt hides them, or ranks are not places. */
  newRivals: number | null;
  /** The places gained from rows that ranked above it and are no longer listed. */
  goneRivals: number | null;
}

export interface BoardSummary {
  name: string;
  date: Moment | null;
  rows: number;
  /** It says that rows are missing, or was cut short beside the other. */
  partial: boolean;
}

export interface BoardDiff {
  before: BoardSummary;
  after: BoardSummary;
  /** The side that is a fit of votes, if the other is a published board. Nothing has then happened: there are no events. */
  refit: "before" | "after" | null;
  /** Beside a fit, the published board's top row, if nothing in the fit was matched with it. */
  unmatchedLeader?: string;
  events: BoardEvent[];
  /** How many rows both boards hold. */
  shared: number;
  /** The median change of those rows. Null if there are none. */
  shift: number | null;
  added: string[];
  removed: string[];
  /** Not on the earlier board, which is partial: they may not be new. */
  firstSeen: string[];
  /** Not on the later board, which is partial: they may still be listed. */
  missing: string[];
  /** The figures of the rows in `added` and `firstSeen`. */
  arrivals: (Figures & { name: string })[];
  renamed: Rename[];
  /** Unmatched rows that look alike. They still count as having left and come. */
  suggestedRenames: Rename[];
  /** Names on both boards whose rows could not be paired, and are left out of everything else. */
  ambiguous: string[];
  /** The shared rows of which any figure differs, largest own move first. */
  changed: RowChange[];
  /** How many shared rows have fewer votes than they had. */
  fewerVotes: number;
  /** Sentences on a changed anchor, version or setting. */
  scaleChanges: string[];
  /** Every row is as it was. */
  identical: boolean;
  /** Identical although the board states a new date, as when a scraper has gone stale. */
  redated: boolean;
}

const printsRanks = (board: Board): boolean => board.rows.some(({ rank }) => rank !== null);

function counterAbove(rivals: readonly Row[]): (row: Row) => number | null {
  const ranks = Float64Array.from(rivals.flatMap(({ rank }) => rank ?? [])).sort();
  return ({ rank }) => (rank === null ? null : firstIndex(ranks.length, (index) => ranks[index]! >= rank));
}

export function figuresOf({ rating, low, high, votes, rank, rankRange }: Row): Figures {
  return { rating, low, high, votes, rank, rankRange };
}

function sameFigures(a: Row, b: Row): boolean {
  const sameRating = a.rating === b.rating && a.low === b.low && a.high === b.high;
  const sameRange = a.rankRange?.[0] === b.rankRange?.[0] && a.rankRange?.[1] === b.rankRange?.[1];
  return sameRating && a.votes === b.votes && a.rank === b.rank && sameRange;
}

export function leavesInterval(row: Row, move: number): boolean | null {
  if (!hasInterval(row) || row.low === row.high) return null;
  return move < tidy(row.low - row.rating) || move > tidy(row.high - row.rating);
}

function summaryOf({ name, date, rows, partial }: Board, cut: Set<Row>): BoardSummary {
  return { name, date, rows: rows.length, partial: partial || cut.size > 0 };
}

/** The names of the rows that a board surely lacks, and of those that it may only not show. */
function sure(rows: readonly Row[], { partial }: Board, cut: Set<Row>): [string[], string[]] {
  const names = (hidden: boolean): string[] =>
    rows.filter((row) => hidden === (partial || cut.has(row))).map(({ name }) => name);
  return [names(false), names(true)];
}

/** Whether rows a point or more apart share a rank. Such ranks are not places, and a new rival need not cost one. */
function groupsRanks({ rows }: Board): boolean {
  return rows.some(({ rank, rating }, index) => {
    const above = rows[index - 1];
    return rank !== null && rank === above?.rank && above.rating - rating >= 1;
  });
}

/** Each is looked up among all the others. */
const MOST_SPELLED = 300;

/** A vote log has a model's API name where the board has its display name. The fit, with those as aliases. */
function spelledAs(fit: Board, published: Board): Board {
  const { onlyBefore, onlyAfter: rows } = matchBoards(fit, published);
  const aliases = onlyBefore.slice(0, MOST_SPELLED).flatMap(({ name }) => {
    const [meant, other] = rowsSpelled({ rows }, name).filter(({ exact, loose }) => exact && !loose);
    return meant && !other ? [[name, meant.row.name]] : [];
  });
  return { ...fit, aliases: { ...Object.fromEntries(aliases), ...fit.aliases } };
}

/** What makes a row of one board a row of another: the aliases of both, and beside a fit its spellings. */
export const aliasesAcross: (one: Board, other: Board) => Record<string, string> = oncePerPair((one, other) => {
  const [first, second] = isFit(other) ? [other, one] : [one, other];
  return { ...(isFit(first) && !isFit(second) ? spelledAs(first, second) : first).aliases, ...second.aliases };
});

/** What changed between two readings of a board. The shift aligns their scales, so either may be fitted from votes. */
export function diffBoards(earlier: Board, later: Board): BoardDiff {
  const refit = isFit(earlier) === isFit(later) ? null : isFit(earlier) ? "before" : "after";
  const before = refit === "before" ? spelledAs(earlier, later) : earlier;
  const after = refit === "after" ? spelledAs(later, earlier) : later;
  // A printed rank may allow for noise, so it is never set against a bare place.
  const grouped = groupsRanks(before);
  const printed = printsRanks(before) && printsRanks(after) && grouped === groupsRanks(after);
  const match = matchBoards(before, after);
  const ranked = (row: Row, board: Board): Row => (printed ? row : { ...row, rank: placeOf(row, board) });
  const gone = match.onlyBefore.map((row) => ranked(row, before));
  const come = match.onlyAfter.map((row) => ranked(row, after));
  const cut = cutOff(before, after);
  const [added, firstSeen] = sure(match.onlyAfter, before, cut.before);
  const [removed, missing] = sure(match.onlyBefore, after, cut.after);
  const shift = medianChange(before, after);
  const rivalsKnown = !refit && !before.excerpt && !after.excerpt && !(printed && grouped);
  const [newAbove, goneAbove] = [counterAbove(come), counterAbove(gone)];

  // Most rows of a long board have no move of their own, and need no sorting.
  const [moved, still]: [RowChange[], RowChange[]] = [[], []];
  let fewerVotes = 0;
  match.pairs.forEach((pair) => {
    const was = ranked(pair.before, before);
    const is = ranked(pair.after, after);
    if (shift === 0 && sameFigures(was, is)) return;
    const change = tidy(is.rating - was.rating);
    const move = tidy(change - shift!);
    const leftInterval = leavesInterval(was, move);
    const newRivals = rivalsKnown ? newAbove(is) : null;
    const goneRivals = rivalsKnown ? goneAbove(was) : null;
    const list = move === 0 ? still : moved;
    list.push({ name: is.name, before: was, after: is, change, move, leftInterval, newRivals, goneRivals });
    if (is.votes !== null && is.votes < (was.votes ?? 0)) fewerVotes++;
  });
  const changed = moved.sort((a, b) => Math.abs(b.move) - Math.abs(a.move)).concat(still);
  const renamed = match.renamed.map((pair) => ({ from: pair.before.name, to: pair.after.name }));
  const repeated = new Set(match.ambiguous);
  const repeatsOf = ({ rows }: Board): string =>
    JSON.stringify(rows.filter(({ name }) => repeated.has(name)).map(figuresOf));
  const identical =
    changed.length + renamed.length + gone.length + come.length === 0 && repeatsOf(before) === repeatsOf(after);
  const [published, fit] = refit === "after" ? [before, after] : [after, before];
  const [top] = refit ? published.rows : [];
  return {
    before: summaryOf(before, cut.before),
    after: summaryOf(after, cut.after),
    refit,
    ...(top && !sameRow(top, published, fit) && { unmatchedLeader: top.name }),
    events: refit ? [] : eventsBetween(before, after),
    shared: match.pairs.length,
    shift,
    added,
    removed,
    firstSeen,
    missing,
    arrivals: come.map((row) => ({ name: row.name, ...figuresOf(row) })),
    renamed,
    suggestedRenames: suggestedRenames(before, after),
    ambiguous: match.ambiguous,
    changed,
    fewerVotes,
    scaleChanges: refit ? [] : scaleChanges(before, after),
    identical,
    redated: identical && before.date !== null && after.date !== null && dayOf(before.date) !== dayOf(after.date),
  };
}
