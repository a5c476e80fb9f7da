import { describeMoment, type Moment } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { didYouMean } from "../base/nearest.ts";
import type { Board, Row } from "../boards/board.ts";
import { matchBoards } from "../names/match-rows.ts";
import type { Origin } from "../snapshots/reading.ts";
import { type Figures, figuresOf, shiftOf } from "./diff-boards.ts";
import { scaleChanges } from "./scale-changes.ts";
import type { BoardReading } from "./timeline.ts";

export interface HistoryPoint extends Figures {
  /** When the reading was observed. */
  at: Moment;
  origin: Origin;
  /** The date that the board stated. */
  boardDate: Moment | null;
  /** The row's name in this reading. */
  listedAs: string;
  /** The whole board's shift since the point before. Null at the first. */
  shift: number | null;
  /** What changed the scale since the point before. */
  scaleChanges: string[];
}

export interface RowHistory {
  name: string;
  /** Oldest first, for the readings that list the row. */
  points: HistoryPoint[];
}

interface RowInReading {
  index: number;
  row: Row;
}

/** The last reading that lists the name as written or, if none does, in another case. */
function lastListed(readings: readonly BoardReading[], name: string): RowInReading {
  const folded = name.toLowerCase();
  for (const isNamed of [(row: Row) => row.name === name, (row: Row) => row.name.toLowerCase() === folded]) {
    const index = readings.findLastIndex(({ board }) => board.rows.some(isNamed));
    if (index < 0) continue;
    const { board, reading } = readings[index]!;
    const [row, ...others] = board.rows.filter(isNamed);
    if (others.length === 0) return { index, row: row! };
    const when = describeMoment(reading.observed);
    throw new EloAuditError(`${others.length + 1} rows are named "${name}" on ${when}, so none can be followed.`);
  }
  const known = new Set(readings.flatMap(({ board }) => board.rows.map((row) => row.name)));
  throw new EloAuditError(
    `No reading of ${readings[0]?.source ?? "the source"} lists "${name}".${didYouMean(name, known)}`,
  );
}

/** Follows a row from reading to reading in one direction. Each step has the board's shift from the last. */
function follow(
  readings: readonly BoardReading[],
  from: RowInReading,
  step: 1 | -1,
): (RowInReading & { shift: number })[] {
  const trail: (RowInReading & { shift: number })[] = [];
  for (let index = from.index + step; readings[index]; index += step) {
    const last = trail.at(-1) ?? from;
    const { pairs } = matchBoards(readings[last.index]!.board, readings[index]!.board);
    const row = pairs.find(({ before }) => before === last.row)?.after;
    if (row) trail.push({ index, row, shift: shiftOf(pairs)! });
  }
  return trail;
}

/** For each reading, how its scale differs from what was last stated, so that a silent reading hides no change. */
function scaleChangesAt(readings: readonly BoardReading[]): string[][] {
  let known: Board | null = null;
  return readings.map(({ board }) => {
    const changes = known ? scaleChanges(known, board) : [];
    const carried = changes.length === 0 ? known : null;
    known = {
      ...board,
      version: board.version ?? carried?.version ?? null,
      anchor: board.anchor ?? carried?.anchor ?? null,
      settings: { ...carried?.settings, ...board.settings },
    };
    return changes;
  });
}

/** The named rows over readings given oldest first. A row is followed through renames, under any name it has had. */
export function rowHistories(readings: readonly BoardReading[], names: readonly string[]): RowHistory[] {
  const changesAt = scaleChangesAt(readings);
  return names.map((name) => {
    const found = lastListed(readings, name);
    const [earlier, later] = [follow(readings, found, -1).reverse(), follow(readings, found, 1)];
    const trail = [...earlier, found, ...later];
    const shifts = [null, ...earlier.map(({ shift }) => 0 - shift), ...later.map(({ shift }) => shift)];
    const points = trail.map(({ index, row }, place): HistoryPoint => {
      const { reading, board } = readings[index]!;
      const previous = trail[place - 1]?.index ?? index;
      return {
        at: reading.observed,
        origin: reading.origin,
        boardDate: board.date,
        listedAs: row.name,
        ...figuresOf(row),
        shift: shifts[place] ?? null,
        scaleChanges: changesAt.slice(previous + 1, index + 1).flat(),
      };
    });
    return { name: found.row.name, points };
  });
}
