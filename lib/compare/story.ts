import { firstIndex } from "../base/collections.ts";
import { type Day, dayOf, daysBetween } from "../base/days.ts";
import { tidy } from "../base/format.ts";
import type { Row } from "../boards/board.ts";
import { type BoardEvent, eventsBetween, isBeyondNoise, leadOf } from "./events.ts";
import { follow } from "./history.ts";
import { firstRows, placeOf } from "./places.ts";
import { boardShift, methodChanges } from "./scale-changes.ts";
import type { BoardReading } from "./timeline.ts";

export interface DatedEvent extends BoardEvent {
  /** The day of the reading that showed it. */
  date: Day;
}

/** One row's unbroken time in first place, from the first reading that showed it there to the last. */
export interface Reign {
  /** The row's latest name. */
  name: string;
  from: Day;
  until: Day;
  /** How many days it was seen to last, and how many it may have, given the days with no reading on either side. */
  days: [least: number, most: number];
  /** In turn, the stretches in which it led by more than noise and did not. Null where the board cannot tell. */
  stretches: { from: Day; until: Day; clear: boolean | null }[];
}

export type RowOnDate = Pick<Row, "rating" | "votes"> & { date: Day; place: number | null };

/** A row that arrived near the top, beside its last reading of the next three months. */
export interface Launch {
  name: string;
  first: RowOnDate;
  last: RowOnDate;
  /** Its change less the whole board's shift. */
  move: number;
  beyondNoise: boolean;
}

export interface Story {
  from: Day;
  to: Day;
  /** How many rows the first and the last reading have. */
  rows: [number, number];
  reigns: Reign[];
  launches: Launch[];
  events: DatedEvent[];
}

/** The places that count as the top of a board. */
export const TOP = 10;
/** A launch is followed across this many readings that lack it. */
const LONGEST_ABSENCE = 3;
/** Over longer, a move says more of the changing field than of the launch. */
export const SETTLING_DAYS = 90;

const dateOf = ({ reading }: BoardReading): Day => dayOf(reading.observed);

function launchOf(readings: readonly BoardReading[], index: number, name: string): Launch[] {
  const start = readings[index]!;
  const row = start.board.rows.find((one) => one.name === name)!;
  const isLate = (at: number): boolean => daysBetween(dateOf(start), dateOf(readings[at]!)) > SETTLING_DAYS;
  const soon = readings.slice(0, firstIndex(readings.length, isLate));
  const trail = follow(soon, { index, row }, 1, LONGEST_ABSENCE);
  const last = trail.findLast((step) => methodChanges(start.board, readings[step.index]!.board).length === 0);
  const end = last && readings[last.index]!;
  const shift = end && boardShift(start.board, end.board);
  if (!last || !end || shift == null || end.board.ranksOnly) return [];
  // With no new votes, nothing has settled.
  if (row.votes === null ? last.row.rating === row.rating : (last.row.votes ?? 0) <= row.votes) return [];
  const on = (when: BoardReading, its: Row): RowOnDate => {
    return { date: dateOf(when), rating: its.rating, votes: its.votes, place: placeOf(its, when.board) };
  };
  const move = tidy(last.row.rating - row.rating - shift);
  const beyondNoise = isBeyondNoise({ before: row, after: last.row }, move);
  return [{ name: last.row.name, first: on(start, row), last: on(end, last.row), move, beyondNoise }];
}

/** Carries the reigns on to a reading, where `leader` took first place if it is given. */
function extend(reigns: Reign[], on: BoardReading, leader: string | undefined): void {
  const date = dateOf(on);
  if (leader !== undefined) reigns.push({ name: leader, from: date, until: date, days: [1, 1], stretches: [] });
  const reign = reigns.at(-1);
  if (!reign || firstRows(on.board).length === 0) return;
  const clear = leadOf(on.board)?.clear ?? null;
  const { stretches } = reign;
  if (stretches.length > 0) stretches.at(-1)!.until = date;
  if (stretches.at(-1)?.clear !== clear) stretches.push({ from: date, until: date, clear });
  reign.until = date;
}

/** What happened over a board's readings, given oldest first. */
export function storyOf(readings: readonly BoardReading[]): Story {
  const [first, last] = [readings[0]!, readings.at(-1)!];
  const [reigns, launches, events]: [Reign[], Launch[], DatedEvent[]] = [[], [], []];
  const listed = new Set<string>();
  readings.forEach((on, index) => {
    const previous = readings[index - 1] ?? on;
    const found = eventsBetween(previous.board, on.board, listed);
    for (const { kind, name, from, place } of found) {
      if (kind === "renamed") for (const reign of reigns) if (reign.name === from) reign.name = name!;
      if (kind === "arrived" && place! <= TOP && !from && !listed.has(name!))
        launches.push(...launchOf(readings, index, name!));
    }
    // A leader that was caught and then drew ahead again never lost its place.
    const holder = reigns.at(-1)?.name;
    const news = found.filter(({ kind, name, from }) => kind !== "leader" || name !== holder || name === from);
    const leader = news.find(({ kind }) => kind === "leader")?.name;
    extend(reigns, on, leader ?? (holder ? undefined : firstRows(on.board)[0]?.name));
    for (const event of news) events.push({ date: dateOf(on), ...event });
    if (on.board !== previous.board || index === 0) for (const { name } of on.board.rows) listed.add(name);
  });
  reigns.forEach((reign, at) => {
    const [earlier, later] = [reigns[at - 1], reigns[at + 1]];
    const unread = (from?: Day, to?: Day): number => (from && to ? Math.max(0, daysBetween(from, to) - 1) : 0);
    const seen = daysBetween(reign.from, reign.until) + 1;
    reign.days = [seen, seen + unread(earlier?.until, reign.from) + unread(reign.until, later?.from)];
  });
  const rows: Story["rows"] = [first.board.rows.length, last.board.rows.length];
  return { from: dateOf(first), to: dateOf(last), rows, reigns, launches, events };
}
