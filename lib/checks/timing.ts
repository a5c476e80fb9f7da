import { firstIndex } from "../base/collections.ts";
import { addDays, type Day, dayOf, daysBetween } from "../base/days.ts";
import type { Row } from "../boards/board.ts";
import type { BoardReading, Timeline } from "../compare/timeline.ts";
import { dataSetOf } from "../snapshots/reading.ts";

export const TIMELY_DAYS = 2;

/** Readings opened in one direction. Scans skip none, so a timeline cut down to those opened gives the same result. */
const SCAN_LIMIT = 100;

/** Two copies that are alike are only a quiet board seen twice. */
const FEWEST_IN_A_RUN = 3;

/** A reading, as it stands to the day of a claim. */
export interface NearbyReading {
  at: BoardReading;
  index: number;
  /** The first and last day that it covers. */
  span: [Day, Day];
  /** Days from the claim to that span: 0 inside it, negative if the span is earlier. */
  offset: number;
  /** It is more than two days into a run of identical imported readings, so its span ends early. */
  stale: boolean;
}

/** What a source can say about one day. The day is null if none was given. */
export interface ReadingsNearDay {
  timeline: Timeline;
  day: Day | null;
  /** Nearest first. */
  nearby: NearbyReading[];
}

export const isTimely = ({ offset }: NearbyReading): boolean => Math.abs(offset) <= TIMELY_DAYS;

export const coversTheDay = ({ offset }: NearbyReading): boolean => offset === 0;

/** The usable readings from `start` on, in one direction. */
export async function* scan(
  timeline: Timeline,
  start: number,
  direction: 1 | -1,
  limit: number = SCAN_LIMIT,
): AsyncGenerator<[BoardReading, number]> {
  for (let opened = 0; opened < limit; opened++) {
    const index = start + opened * direction;
    if (index < 0 || index >= timeline.days.length) return;
    const at = await timeline.boardAt(index);
    if (at) yield [at, index];
  }
}

function sameRows(rows: Row[], others: Row[]): boolean {
  const figures = ["name", "rating", "low", "high", "votes"] as const;
  return rows.length === others.length && rows.every((row, i) => figures.every((key) => row[key] === others[i]![key]));
}

const isImported = ({ reading }: BoardReading): boolean => reading.origin === "imported" || reading.origin === "git";

/** The day on which a run of identical imported readings began, followed back only as far as matters to `day`. */
async function startOfRun(timeline: Timeline, at: BoardReading, index: number, day: Day): Promise<Day> {
  const days = [dayOf(at.reading.observed)];
  if (!isImported(at)) return days[0]!;
  for await (const [earlier] of scan(timeline, index - 1, -1)) {
    if (!isImported(earlier) || !sameRows(at.board.rows, earlier.board.rows)) break;
    if (dayOf(earlier.reading.observed) < days[0]!) days.unshift(dayOf(earlier.reading.observed));
    if (days.length >= FEWEST_IN_A_RUN && daysBetween(days[0]!, day) > 2 * TIMELY_DAYS) break;
  }
  return days.at(days.length < FEWEST_IN_A_RUN ? -1 : 0)!;
}

const earliest = (...days: Day[]): Day => days.sort()[0]!;

/** A site's data set trails its page, so it vouches for the last days before it was fetched only by its own date. */
function lastDayShown({ reading, board }: BoardReading): Day {
  const observed = dayOf(reading.observed);
  if (reading.origin !== "fetched" || !dataSetOf(reading)) return observed;
  const trailing = addDays(observed, -TIMELY_DAYS);
  return board.date && dayOf(board.date) > trailing ? earliest(dayOf(board.date), observed) : trailing;
}

async function placed(timeline: Timeline, at: BoardReading, index: number, day: Day): Promise<NearbyReading> {
  const shown = lastDayShown(at);
  // A reading that is too late in any case does not become timely by being stale.
  const tooLate = daysBetween(day, earliest(shown, dayOf(at.board.date ?? shown))) > TIMELY_DAYS;
  const until = tooLate ? shown : earliest(shown, addDays(await startOfRun(timeline, at, index, day), TIMELY_DAYS));
  const from = earliest(until, dayOf(at.board.date ?? until));
  const offset = day > until ? daysBetween(day, until) : Math.max(0, daysBetween(day, from));
  return { at, index, span: [from, until], offset, stale: until < shown };
}

/** The latest usable reading, on the last day that it shows. A repeat still counts: reading again must not undo a verdict. */
export async function latestReading(timeline: Timeline): Promise<ReadingsNearDay> {
  for await (const [at, index] of scan(timeline, timeline.days.length - 1, -1)) {
    const day = lastDayShown(at);
    return { timeline, day, nearby: [{ ...(await placed(timeline, at, index, day)), offset: 0 }] };
  }
  return { timeline, day: null, nearby: [] };
}

/**
 * The readings within two days of `day`, and the first beyond, whose own date may reach back. It stops at one that
 * covers the day and `settles` the matter. With no day, the latest reading is there to be shown and decides nothing.
 */
export async function readingsNear(
  timeline: Timeline,
  day: Day | null,
  settles: (at: BoardReading) => boolean = () => true,
): Promise<ReadingsNearDay> {
  if (!day) return { ...(await latestReading(timeline)), day: null };
  const start = firstIndex(timeline.days.length, (index) => timeline.days[index]! >= day);
  const nearby: NearbyReading[] = [];
  for (const direction of [1, -1] as const) {
    for await (const [at, index] of scan(timeline, direction > 0 ? start : start - 1, direction)) {
      const each = await placed(timeline, at, index, day);
      if (coversTheDay(each) && settles(at)) return { timeline, day, nearby: [each] };
      nearby.push(each);
      if (Math.abs(daysBetween(day, at.reading.observed)) > TIMELY_DAYS) break;
    }
  }
  return { timeline, day, nearby: nearby.sort((a, b) => Math.abs(a.offset) - Math.abs(b.offset) || a.index - b.index) };
}
