import { type Day, dayOf, daysBetween } from "../base/days.ts";
import { firstIndex } from "../base/search.ts";
import type { Row } from "../boards/board.ts";
import type { BoardReading, Timeline } from "../compare/timeline.ts";

const TIMELY_DAYS = 2;

/** Readings opened in one direction. Scans skip none, so a timeline cut down to those opened gives the same result. */
const SCAN_LIMIT = 100;

/** A reading, as it stands to the day of a claim. */
export interface NearbyReading {
  at: BoardReading;
  /** Days from the claim to the span that the reading covers: 0 inside it, negative if the span is earlier. */
  offset: number;
  /** Imported, with the rows of the reading before. Scrapers go stale, so it covers nothing new. */
  stale: boolean;
}

export function isTimely({ offset, stale }: NearbyReading): boolean {
  return !stale && Math.abs(offset) <= TIMELY_DAYS;
}

export function coversTheDay({ offset, stale }: NearbyReading): boolean {
  return !stale && offset === 0;
}

async function* scan(timeline: Timeline, start: number, direction: 1 | -1): AsyncGenerator<[BoardReading, number]> {
  for (let opened = 0; opened < SCAN_LIMIT; opened++) {
    const index = start + opened * direction;
    if (index < 0 || index >= timeline.days.length) return;
    const at = await timeline.boardAt(index);
    if (at) yield [at, index];
  }
}

async function lastBefore(timeline: Timeline, end: number): Promise<BoardReading | null> {
  for await (const [at] of scan(timeline, end - 1, -1)) return at;
  return null;
}

function sameRows(rows: Row[], others: Row[]): boolean {
  const figures = ["name", "rating", "low", "high", "votes"] as const;
  return rows.length === others.length && rows.every((row, i) => figures.every((key) => row[key] === others[i]![key]));
}

function offsetFrom(day: Day, { reading, board }: BoardReading): number {
  const observed = daysBetween(day, reading.observed);
  if (observed <= 0 || board.date === null) return observed;
  return Math.min(observed, Math.max(0, daysBetween(day, board.date)));
}

/** Walks away from `day`, as far as the first reading that is past it and either says something new or is too far off. */
async function walk(timeline: Timeline, day: Day, start: number, direction: 1 | -1): Promise<NearbyReading[]> {
  const nearby: NearbyReading[] = [];
  for await (const [at, index] of scan(timeline, start, direction)) {
    const imported = at.reading.origin === "imported" || at.reading.origin === "git";
    const previous = imported ? await lastBefore(timeline, index) : null;
    const stale = previous !== null && sameRows(at.board.rows, previous.board.rows);
    nearby.push({ at, offset: offsetFrom(day, at), stale });
    const away = Math.abs(daysBetween(day, at.reading.observed));
    if (away > TIMELY_DAYS || (!stale && (direction < 0 || away > 0))) break;
  }
  return nearby;
}

function nearestFirst(nearby: NearbyReading[]): NearbyReading[] {
  return nearby.toSorted(
    (a, b) => Number(isTimely(b)) - Number(isTimely(a)) || Math.abs(a.offset) - Math.abs(b.offset),
  );
}

/** What a source can say about one day. The day is null if none was given and the source has no usable reading. */
export interface ReadingsNearDay {
  day: Day | null;
  /** Timely ones first, then by distance. */
  nearby: NearbyReading[];
}

/** Every reading of `day` and the nearest on each side. */
export async function readingsNear(timeline: Timeline, day: Day): Promise<ReadingsNearDay> {
  const start = firstIndex(timeline.days.length, (index) => timeline.days[index]! >= day);
  const later = await walk(timeline, day, start, 1);
  const earlier = later.some(coversTheDay) ? [] : await walk(timeline, day, start - 1, -1);
  return { day, nearby: nearestFirst([...earlier, ...later]) };
}

/** The latest usable reading, on its own day. */
export async function readingsNearLatest(timeline: Timeline): Promise<ReadingsNearDay> {
  const latest = await lastBefore(timeline, timeline.days.length);
  if (!latest) return { day: null, nearby: [] };
  const day = dayOf(latest.reading.observed);
  return { day, nearby: nearestFirst(await walk(timeline, day, timeline.days.length - 1, -1)) };
}
