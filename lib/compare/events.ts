import { counted, listOf, ordinal, roundTo, spaced, tidy, trimmed } from "../base/format.ts";
import type { Board, Row } from "../boards/board.ts";
import { matchBoards, oncePerPair, type RowMatch, type RowPair, sameRow } from "../names/match-rows.ts";
import { type Rename, suggestRenames } from "../names/suggest-renames.ts";
import { clearOfNoise, gapBetween } from "../ratings/gap.ts";
import { belowLastRow, cutOff, firstRows, placeOf } from "./places.ts";
import {
  anchorChange,
  boardShift,
  largeShift,
  medianChange,
  methodChanges,
  ratingChanges,
  scaleChanges,
} from "./scale-changes.ts";

export type EventKind = "rescaled" | "leader" | "shifted" | "arrived" | "left" | "renamed" | "moved";

/** Something that happened between two readings of a board. */
export interface BoardEvent {
  kind: EventKind;
  /** The row, by its latest name. Absent for `shifted` and `rescaled`. */
  name?: string;
  /** For `renamed`, the name that the row had; for `arrived`, one that it may have had; for `leader`, the row that was first. */
  from?: string;
  /** The row's better place in the two readings, where it is known. */
  place?: number;
  /** The lead, the shift or the own move. */
  points?: number;
  sentence: string;
}

/** Whole points on Elo's scale, but never a bare 0 for a real difference. */
function pointsOf(difference: number, { rows }: Board): string {
  const size = Math.abs(difference);
  const rounded = roundTo(size, Math.abs(rows[0]!.rating) >= 100 && size >= 1 ? 0 : 2);
  if (rounded === 0) return "under 0.01 points";
  return Number.isInteger(rounded) ? counted(rounded, "point") : `${rounded} points`;
}

export const ratingOf = ({ rating }: { rating: number }): string => trimmed(rating, Math.abs(rating) >= 100 ? 0 : 2);

/** How far the first row leads the second, and whether by more than noise. Null where the board cannot show it. */
export function leadOf(board: Board): { over: Row; points: number; clear: boolean | null } | null {
  const [first, second] = board.rows;
  if (!first || !second || board.ranksOnly || (board.excerpt && (first.rank !== 1 || second.rank !== 2))) return null;
  const { value } = gapBetween(first, second, board.gapMargin?.(first.name, second.name));
  return { over: second, points: value.gap, clear: clearOfNoise(value) };
}

export const suggestedRenames: (before: Board, after: Board) => Rename[] = oncePerPair((before, after) =>
  suggestRenames(before, after, medianChange(before, after)),
);

/** Two readings, and all that is known of them. */
interface Telling extends RowMatch {
  before: Board;
  after: Board;
  /** The whole board's, or 0 if that cannot be told. */
  shift: number;
  /** The names in still earlier readings. */
  seen: ReadonlySet<string>;
  /** For a new name, the old one that it may stand for. */
  lookalikes: Map<string, string>;
  /** Other readings may lie between the two, so a sentence says how things stand, and not how they came to. */
  apart: boolean;
}

const listOn = ({ partial, rows }: Board): string => (partial ? `top ${rows.length}` : "board");

const doubt = (former: string | undefined): string => (former ? `It may be ${former} under a new name.` : "");

const arrival = ({ name }: Row, seen: ReadonlySet<string>): string => (seen.has(name) ? "came back" : "arrived");

function describeLead(board: Board, formerLeader: Row | null, apart: boolean): string {
  const lead = leadOf(board);
  if (!lead || lead.points === 0) return "";
  const ahead = `It ${apart ? "is" : "was"} ${pointsOf(lead.points, board)} ahead${lead.over === formerLeader ? "" : ` of ${lead.over.name}`}`;
  if (lead.clear === null) return `${ahead}; the board gives no margin to tell that from noise.`;
  return `${ahead}, ${lead.clear ? "more than noise" : "which is within noise"}.`;
}

/** Whether a row that was first still is. Rows that cannot be paired are given the benefit of the doubt. */
function anyStayed(were: Row[], are: Row[], { after, pairs, ambiguous }: Telling): boolean {
  const [wasFirst, isFirst, unpaired] = [new Set(were), new Set(are), new Set(ambiguous)];
  const doubtful = new Set(were.flatMap(({ name }) => (unpaired.has(name) ? name : [])));
  const top = pairs.slice(0, after.rows.indexOf(are.at(-1)!) + 1);
  return (
    top.some((pair) => isFirst.has(pair.after) && wasFirst.has(pair.before)) ||
    are.some(({ name }) => doubtful.has(name))
  );
}

function leader(telling: Telling): BoardEvent[] {
  const { before, after, onlyBefore, onlyAfter, seen, lookalikes, apart } = telling;
  const [were, are] = [firstRows(before), firstRows(after)];
  const [first] = are;
  if (!first || were.length === 0) return [];
  const stayed = anyStayed(were, are, telling);
  const tieBroken = are.length === 1 && were.length > 1 && !after.ranksOnly;
  if (stayed && !tieBroken) return [];
  const from = were.find((row) => sameRow(row, before, after) !== first)!;
  const isNew = onlyAfter.includes(first) && are.length === 1 && !before.partial;
  const left = apart ? ` (gone from the ${listOn(after)})` : `, which left the ${listOn(after)}`;
  const gone = onlyBefore.includes(from) && !after.excerpt ? left : "";
  const former = lookalikes.get(first.name);
  const who = are.length > 3 ? `${first.name} and ${are.length - 1} others` : listOf(are.map(({ name }) => name));
  const deed = (): string => {
    if (former === from.name) return `${apart ? "is now" : "was"} first, and may just be ${from.name} under a new name`;
    if (stayed) return `${apart ? "is now" : "stood"} first alone, after a tie with ${from.name}${gone}`;
    if (apart) {
      const stands = are.length > 1 ? "are now joint" : isNew ? "is new, and is now" : "is now";
      return `${stands} first, where ${from.name}${gone} was`;
    }
    const took = are.length > 1 ? "jointly took" : isNew ? `${arrival(first, seen)} and took` : "took";
    return `${took} first place from ${from.name}${gone}`;
  };
  const lead = describeLead(after, sameRow(from, before, after), apart);
  const sentence = spaced(`${who} ${deed()}.`, lead, former !== from.name && doubt(former));
  return [{ kind: "leader", name: first.name, from: from.name, place: 1, points: leadOf(after)?.points, sentence }];
}

function wholeBoard({ before, after }: Telling): BoardEvent[] {
  const changes = scaleChanges(before, after);
  const anchor = anchorChange(before, after);
  if (anchor && !changes.includes(anchor)) changes.unshift(`${anchor} That moved the board by no more than noise.`);
  const events = changes.map((sentence): BoardEvent => ({ kind: "rescaled", sentence }));
  const points = after.ranksOnly ? null : largeShift(before, after);
  if (points === null) return events;
  const moved = `The whole board ${points > 0 ? "rose" : "fell"} by ${pointsOf(points, after)}`;
  const sentence = `${moved}, so its ratings are on a new scale and cannot be compared with earlier ones as printed.`;
  return [...events, { kind: "shifted", points, sentence }];
}

function better(was: number | null, is: number | null): number | undefined {
  return was && is ? Math.min(was, is) : (was ?? is ?? undefined);
}

/** Some boards give one rank to rows that they cannot tell apart, so a place may not be the rank that is printed. */
const byRating = ({ rank }: Row, place: number): string => (rank !== null && rank !== place ? " by rating" : "");

function cameAndWent(telling: Telling): BoardEvent[] {
  const { before, after, onlyBefore, onlyAfter, renamed, shift, seen, lookalikes, apart } = telling;
  const cut = cutOff(before, after);
  const surelyAbsent = (rows: Row[], from: Board, hidden: Set<Row>, shift: number): Row[] => {
    // A list that keeps its length while rows come and go shows a top N, whether or not it says so.
    const isTop = from.partial || before.rows.length === after.rows.length;
    const crossed = isTop ? belowLastRow(rows, from, shift) : hidden;
    return from.excerpt ? [] : rows.filter((row) => !crossed.has(row));
  };
  const arrived = surelyAbsent(onlyAfter, before, cut.before, -shift).map((row): BoardEvent => {
    const place = placeOf(row, after) ?? undefined;
    const entered = `${apart ? "is new to" : "entered"} the ${listOn(before)}`;
    const how = before.partial || apart ? entered : arrival(row, seen);
    const rated = after.ranksOnly ? "" : ` at ${ratingOf(row)}`;
    const placed = place ? `, in ${ordinal(place)} place${byRating(row, place)}` : "";
    const { name } = row;
    const from = lookalikes.get(name);
    return { kind: "arrived", name, place, sentence: spaced(`${name} ${how}${rated}${placed}.`, doubt(from)), from };
  });
  const taken = new Set(renamed.map((pair) => pair.after.name));
  const left = surelyAbsent(onlyBefore, after, cut.after, shift).map((row): BoardEvent => {
    const place = placeOf(row, before) ?? undefined;
    const was = place && `${ordinal(place)} place${byRating(row, place)}`;
    const what = apart
      ? `${was ? `was in ${was}, and ` : ""}is gone from the ${listOn(after)}`
      : `left the ${listOn(after)}${was ? ` from ${was}` : ""}`;
    const sentence = `${row.name} ${what}.${taken.has(row.name) ? " Another row has its name." : ""}`;
    return { kind: "left", name: row.name, place, sentence };
  });
  return [...arrived, ...left];
}

/** The half of a row's interval above its rating, or below. Null if it has none. */
function halfOf({ rating, low, high }: Row, above: boolean): number | null {
  return low === null || high === null ? null : above ? high - rating : rating - low;
}

const isAnchor = ({ low, high }: Row): boolean => low !== null && low === high;

/** Whether a move is more than the two margins combined, by the halves that face each other. One may stand for both. */
export function isBeyondNoise({ before, after }: RowPair, move: number): boolean {
  const is = halfOf(after, move < 0);
  const was = halfOf(before, move > 0) ?? is;
  return was !== null && move ** 2 > was ** 2 + (is ?? was) ** 2 + 1e-9 && !isAnchor(before) && !isAnchor(after);
}

function renames({ before, after, renamed }: Telling): BoardEvent[] {
  return renamed.map((pair) => {
    const [from, name] = [pair.before.name, pair.after.name];
    const place = better(placeOf(pair.before, before), placeOf(pair.after, after));
    return { kind: "renamed", name, place, sentence: `${from} was renamed ${name}.`, from };
  });
}

function moves({ before, after, pairs, shift }: Telling): BoardEvent[] {
  // Under another method every row may move, and none has got better or worse.
  if (after.ranksOnly || methodChanges(before, after).length > 0) return [];
  const beside = Math.abs(shift) < 0.5 ? "" : " against the rest of the board";
  const eventOf = (pair: RowPair, points: number): BoardEvent => {
    const { name } = pair.after;
    const was = placeOf(pair.before, before);
    const is = placeOf(pair.after, after);
    const step =
      was && is && (was === is ? `but stayed ${ordinal(is)}` : `and went from ${ordinal(was)} to ${ordinal(is)}`);
    const places = step ? `, ${step}${byRating(pair.before, was) || byRating(pair.after, is)}` : "";
    const sentence = `${name} ${points > 0 ? "gained" : "lost"} ${pointsOf(points, after)}${beside}${places}.`;
    return { kind: "moved", name, place: better(was, is), sentence, points };
  };
  const events: BoardEvent[] = [];
  // Apart from the wording, this loop is small enough to be optimised early.
  ratingChanges(before, after).forEach((change, at) => {
    const points = tidy(change - shift);
    if (points !== 0 && isBeyondNoise(pairs[at]!, points)) events.push(eventOf(pairs[at]!, points));
  });
  return events;
}

/**
 * What happened between two readings: to the whole board first, then to rows, each kind from the top down. Give the names
 * `seen` in still earlier ones only if the two are consecutive: rows then arrive, come back and take places from others.
 */
export function eventsBetween(before: Board, after: Board, seen?: ReadonlySet<string>): BoardEvent[] {
  if (before === after || before.rows.length === 0 || after.rows.length === 0) return [];
  const lookalikes = new Map(suggestedRenames(before, after).map(({ from, to }) => [to, from]));
  const shift = boardShift(before, after) ?? 0;
  const telling: Telling = {
    ...matchBoards(before, after),
    before,
    after,
    shift,
    lookalikes,
    seen: seen ?? new Set(),
    apart: !seen,
  };
  return [wholeBoard, leader, cameAndWent, renames, moves].flatMap((events) => events(telling));
}

/** Without the arrivals and departures that another event's sentence tells of. */
export function withoutRepeats<Event extends Pick<BoardEvent, "name" | "from"> & { kind: string }>(
  events: readonly Event[],
): Event[] {
  const leader = events.find(({ kind }) => kind === "leader");
  const replaced = new Set(events.flatMap(({ kind, from }) => (kind === "leader" || kind === "arrived" ? from : [])));
  return events.filter(({ kind, name }) =>
    kind === "arrived" ? name !== leader?.name : kind !== "left" || !replaced.has(name),
  );
}
