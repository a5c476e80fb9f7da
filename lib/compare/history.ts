import { describeMoment, type Moment } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { tidy } from "../base/format.ts";
import type { Board, Row } from "../boards/board.ts";
import { sameRow } from "../names/match-rows.ts";
import { didYouMeanRow } from "../names/spellings.ts";
import type { Origin } from "../snapshots/reading.ts";
import { type Figures, figuresOf } from "./diff-boards.ts";
import { largeShift, medianChange, scaleChanges } from "./scale-changes.ts";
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
  /** The row's change since then, less that shift. Null at the first, and across one of the `scaleChanges`. */
  move: number | null;
  /** The anchor, version or setting that changed since the point before. */
  scaleChanges: string[];
  /** One of those changed, or the whole board moved by more than its median margin. */
  newScale: boolean;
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

/** The last reading that lists the name as written, else in another case, else the row of which it is an alias. */
function lastListed(readings: readonly BoardReading[], name: string): RowInReading {
  const folded = name.toLowerCase();
  const aliases = Object.entries(readings.at(-1)?.board.aliases ?? {});
  const meant = aliases.find(([spelling]) => spelling.toLowerCase() === folded)?.[1];
  for (const isNamed of [
    (row: Row) => row.name === name,
    (row: Row) => row.name.toLowerCase() === folded,
    (row: Row) => row.name === meant,
  ]) {
    const index = readings.findLastIndex(({ board }) => board.rows.some(isNamed));
    if (index < 0) continue;
    const { board, reading } = readings[index]!;
    const [row, ...others] = board.rows.filter(isNamed);
    if (others.length === 0) return { index, row: row! };
    const when = describeMoment(reading.observed);
    throw new EloAuditError(`${others.length + 1} rows are named "${name}" on ${when}, so none can be followed.`);
  }
  const hint = readings.length > 0 ? didYouMeanRow(readings.at(-1)!.board, name) : "";
  throw new EloAuditError(`No reading of ${readings[0]?.source ?? "the source"} lists "${name}".${hint}`);
}

/** Follows a row from reading to reading in one direction, across up to `longestAbsence` that do not list it. */
export function follow(
  readings: readonly BoardReading[],
  from: RowInReading,
  step: 1 | -1,
  longestAbsence: number = readings.length,
): RowInReading[] {
  const trail: RowInReading[] = [];
  for (let index = from.index + step; readings[index]; index += step) {
    const last = trail.at(-1) ?? from;
    if (Math.abs(index - last.index) > longestAbsence + 1) break;
    const row = sameRow(last.row, readings[last.index]!.board, readings[index]!.board);
    if (row) trail.push({ index, row });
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
    const trail = [...follow(readings, found, -1).reverse(), found, ...follow(readings, found, 1)];
    const points = trail.map(({ index, row }, step): HistoryPoint => {
      const { reading, board } = readings[index]!;
      const previous = trail[step - 1];
      const earlier = previous && readings[previous.index]!.board;
      const shift = earlier ? medianChange(earlier, board) : null;
      const changes = changesAt.slice((previous?.index ?? index) + 1, index + 1).flat();
      return {
        at: reading.observed,
        origin: reading.origin,
        boardDate: board.date,
        listedAs: row.name,
        ...figuresOf(row),
        shift,
        move: shift === null || changes.length > 0 ? null : tidy(row.rating - previous!.row.rating - shift),
        scaleChanges: changes,
        newScale: changes.length > 0 || (earlier !== undefined && largeShift(earlier, board) !== null),
      };
    });
    return { name: found.row.name, points };
  });
}
