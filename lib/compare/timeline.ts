import type { Day } from "../base/days.ts";
import type { Board } from "../boards/board.ts";
import type { Reading } from "../snapshots/reading.ts";

export interface BoardReading {
  /** The source's name in the audit. */
  source: string;
  /** What a report calls the source, if not by that name. */
  title?: string | undefined;
  reading: Reading;
  board: Board;
}

/**
 * A source's readings, oldest first, opened only on demand. An edition pins just the readings that were opened and
 * is verified against those alone, so a result must not depend on the days or number of the others.
 */
export interface Timeline {
  source: string;
  url: string;
  /** The day on which each reading was observed. */
  days: readonly Day[];
  /** Null if that reading failed or holds no usable board. */
  boardAt(index: number): Promise<BoardReading | null>;
}
