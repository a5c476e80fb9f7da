import { oncePer } from "../base/collections.ts";
import { addDays, type Day, daysBetween, type Moment } from "../base/days.ts";
import { EloAuditError, nullIfUnusable } from "../base/errors.ts";
import { sha256 } from "../base/files.ts";
import { grouped } from "../base/format.ts";
import type { Board } from "../boards/board.ts";
import { rowHistories } from "../compare/history.ts";
import type { BoardReading } from "../compare/timeline.ts";
import type { Rated } from "../ratings/gap.ts";
import type { Contents, Question } from "./evidence.ts";
import { pickFrom, type Source } from "./source.ts";
import type { SourceValue } from "./values.ts";

const MOST_READINGS = 2000;
/** A level stretch that is a smaller share of a chart's width cannot be told from a slope. */
const VISIBLE_SHARE = 0.02;

export interface Series {
  name: string;
  points: (Rated & { at: Moment; newScale: boolean })[];
}

async function usableBoards(source: Source, ids: readonly string[], contents: Contents): Promise<BoardReading[]> {
  const boards: BoardReading[] = [];
  for (const id of ids) {
    const reading = source.evidence.peek(source.url, id);
    const picked = !reading.failure && (await pickFrom(contents, reading, source.entry).catch(nullIfUnusable));
    if (picked && "board" in picked) boards.push({ source: source.source, reading, board: picked.board });
  }
  return boards;
}

/**
 * An answer about a source's boards from the day `from`. Of a run of boards with the same ratings, `work` sees the first
 * and, unless the run is brief, the last. The evidence records the answer and those readings, so it grows with the changes and not with the days.
 */
export async function overTime<Answer>(
  { source, day }: SourceValue,
  from: Day | undefined,
  question: Question,
  work: (boards: BoardReading[]) => Answer,
): Promise<Answer> {
  const [start, end] = [from ? source.countThrough(addDays(from, -1)) : 0, source.countThrough(day)];
  if (end - start > MOST_READINGS) {
    throw new EloAuditError(`this would draw on over ${grouped(MOST_READINGS)} readings. Start it later, with "from".`);
  }
  if (end <= start)
    throw from ? new EloAuditError(`${source.source} has no reading from ${from} on.`) : source.unread(day);
  const { evidence, entry } = source;
  const [all, first, last] = [source.ids.slice(start, end), source.readingAt(start), source.readingAt(end - 1)];
  const asked = [...question, { board: entry.board, columns: entry.columns, votes: entry.votes }] as const;
  let kept: BoardReading[] | undefined;
  const findChanges = async (contents: Contents): Promise<string[]> => {
    const boards = await usableBoards(source, all, contents);
    // Readings with the same bytes share one board.
    const keys = boards.map(({ board }) => board).map(oncePer(ratingsOf));
    const shortest = daysBetween(first.observed, last.observed) * VISIBLE_SHARE;
    let since = "";
    kept = boards.filter(({ reading: { observed } }, index) => {
      const [starts, ends] = [keys[index] !== keys[index - 1], keys[index] !== keys[index + 1]];
      if (starts) since = observed;
      return starts || (ends && (index === keys.length - 1 || daysBetween(since, observed) >= shortest));
    });
    return kept.map(({ reading }) => reading.id);
  };
  const changes = evidence.answer(last, ["changes", asked, first.id, last.id], findChanges);
  // Format 1 did not ask this, and kept every reading.
  const ids = (await changes.catch(nullIfUnusable)) ?? all;
  if (ids.length === 0) throw source.unread(day);
  for (const id of ids) source.open(id);
  return evidence.answer(last, [...asked, sha256(ids.join())], async (contents) =>
    work(kept ?? (await usableBoards(source, ids, contents))),
  );
}

/** All that a history or a story depends on. Votes tick up every day, and are no part of either. */
function ratingsOf({ version, anchor, settings, aliases, partial, rows }: Board): string {
  const rated = rows.map(({ id, name, rating, low, high, rank }) => [id, name, rating, low, high, rank]);
  return JSON.stringify([version, anchor, settings, aliases, partial, rated]);
}

/** Rows' ratings over time, from the day `from`. */
export async function historyOf(
  value: SourceValue,
  names: string[],
  from: Day | undefined,
): Promise<{ series: Series[]; first: BoardReading }> {
  const { series, firstId } = await overTime(value, from, ["history", names], (boards) => {
    const series = rowHistories(boards, names).map(({ name, points }) => ({
      name,
      points: points.map(({ at, rating, low, high, newScale }) => ({ at, rating, low, high, newScale })),
    }));
    return { series, firstId: boards[0]!.reading.id };
  });
  return { series, first: (await value.source.boardAt(value.source.ids.lastIndexOf(firstId)))! };
}
