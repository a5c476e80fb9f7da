import { addDays, type Day, daysBetween, type Moment } from "../base/days.ts";
import { EloAuditError, UnusableError } from "../base/errors.ts";
import { sha256 } from "../base/files.ts";
import { grouped } from "../base/format.ts";
import type { Board } from "../boards/board.ts";
import { rowHistories } from "../compare/history.ts";
import type { BoardReading } from "../compare/timeline.ts";
import type { Rated } from "../ratings/gap.ts";
import type { Contents, Question } from "./evidence.ts";
import type { Source } from "./source.ts";
import { pickFrom } from "./source-board.ts";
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
    try {
      const picked = !reading.failure && (await pickFrom(contents, reading, source.entry));
      if (picked && "board" in picked) boards.push({ source: source.source, reading, board: picked.board });
    } catch (error) {
      if (!(error instanceof UnusableError)) throw error;
    }
  }
  return boards;
}

/**
 * An answer about a source's boards from the day `from`. Of a run of boards with the same ratings, `work` sees the first
 * and, unless the run is brief, the last. The evidence records the answer and those readings, so it grows with the changes and not with the days.
 */
export async function overTime<Answer>(
  { source, day }: SourceValue,
  from: Day | null,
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
    const distinct = [...new Set(boards.map(({ board }) => board))];
    const known = new Map(distinct.map((board) => [board, ratingsOf(board)]));
    const keys = boards.map(({ board }) => known.get(board));
    const shortest = daysBetween(first.observed, last.observed) * VISIBLE_SHARE;
    let since = "";
    kept = boards.filter(({ reading: { observed } }, index) => {
      const [starts, ends] = [keys[index] !== keys[index - 1], keys[index] !== keys[index + 1]];
      if (starts) since = observed;
      return starts || (ends && (index === keys.length - 1 || daysBetween(since, observed) >= shortest));
    });
    return kept.map(({ reading }) => reading.id);
  };
  const ids = await evidence.answer(last, ["changes", asked, first.id, last.id], findChanges).catch((error) => {
    // Format 1 did not ask this, and kept every reading.
    if (error instanceof UnusableError) return all;
    throw error;
  });
  if (ids.length === 0) throw source.unread(day);
  for (const id of ids) source.readingAt(source.ids.lastIndexOf(id));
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
  from: Day | null,
): Promise<{ series: Series[]; first: BoardReading }> {
  const { series, firstId } = await overTime(value, from, ["history", names], (boards) => {
    const series = rowHistories(boards, names).map(({ name, points }) => ({
      name,
      points: points.map(({ at, rating, low, high, newScale }) => {
        return { at, rating, low, high, newScale };
      }),
    }));
    return { series, firstId: boards[0]!.reading.id };
  });
  return { series, first: (await value.source.boardAt(value.source.ids.lastIndexOf(firstId)))! };
}
