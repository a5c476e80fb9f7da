import type { Day } from "../base/days.ts";
import type { Reading } from "../snapshots/reading.ts";
import { lastFound, type Source, type SourceBoard } from "./source.ts";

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
  const { board: named, columns, votes } = source.entry;
  const [category] = source.uses.has("board") ? [] : source.categories;
  const asBoard = source.uses.has("board") || Boolean(named || columns || votes || category);
  const lastBoard = (): Promise<SourceBoard | null> =>
    category ? lastFound(source.ids.length, (index) => source.boardAt(index, category)) : source.lastBoard();
  const board = asBoard ? await lastBoard() : null;
  const page = source.uses.has("text") || !asBoard ? await source.lastPage() : null;
  for (const id of source.ids.slice(-RECENT_READINGS)) source.open(id);
  const readings = [...source.opened.keys()].sort().map((id) => {
    const reading = source.open(id);
    return { reading, fault: source.faults.get(id) ?? reading.failure };
  });
  const newest = readings.at(-1);
  const good = (asBoard ? board : page)?.reading ?? null;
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
