import type { Day } from "../base/days.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { Source, SourceBoard } from "./source.ts";

/** Beside those that an audit draws on. A source may have thousands. */
const RECENT_READINGS = 10;

/** What a report says of a source. */
export interface SourceSummary {
  name: string;
  /** What the report calls it. */
  title: string;
  url: string;
  pageTitle: string | null;
  published: Day | null;
  /** The latest usable board, if the audit reads the source as one. */
  board: SourceBoard | null;
  /** Oldest first. */
  readings: { reading: Reading; fault: string | null }[];
  /** Set when the newest reading cannot be used. `good` is the one that stands in for it. */
  setback: { reading: Reading; fault: string; good: Reading | null } | null;
}

/** Call this last: it lists the readings that were opened. */
export async function summarise(source: Source): Promise<SourceSummary> {
  const count = source.ids.length;
  const { board: named, columns, votes } = source.entry;
  const [category] = source.uses.has("board") ? [] : source.categories;
  const asBoard = source.uses.has("board") || Boolean(named || columns || votes || category);
  let board = asBoard && !category ? await source.lastBoard() : null;
  for (let index = count - 1; category && !board && index >= 0; index--) board = await source.boardAt(index, category);
  const page = source.uses.has("text") || !asBoard ? await source.lastPage() : null;
  for (let index = Math.max(0, count - RECENT_READINGS); index < count; index++) source.readingAt(index);
  const readings = [...source.opened.keys()].sort().map((id) => {
    const reading = source.opened.get(id)!;
    return { reading, fault: source.faults.get(id) ?? reading.failure };
  });
  const newest = readings.at(-1);
  const good = asBoard ? (board?.reading ?? null) : page && source.readingAt(page.index);
  return {
    name: source.source,
    title: source.title,
    url: source.url,
    pageTitle: page?.title ?? null,
    published: page?.published ?? null,
    board,
    readings,
    setback: newest?.fault ? { reading: newest.reading, fault: newest.fault, good } : null,
  };
}
