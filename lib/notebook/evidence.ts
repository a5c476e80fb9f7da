import type { Board } from "../boards/board.ts";
import type { ColumnNames } from "../profiles/profile.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { PageText } from "../text/page.ts";
import type { Fit } from "../votes/fit.ts";
import type { FitOptions } from "../votes/options.ts";

/** What a reading's bodies hold. Each method throws an `UnusableError` if they hold no such thing. */
export interface Contents {
  boards(reading: Reading, columns: ColumnNames | undefined): Promise<Board[]>;
  text(reading: Reading): Promise<PageText>;
  fit(reading: Reading, options: FitOptions): Promise<Fit>;
}

/** What is asked of a reading, and the particulars: `["passages", "gains {} Elo"]`. */
export type Question = readonly [string, ...unknown[]];

/**
 * All that an audit can know of the world. A build works each answer out from the snapshots and records it; `verify`
 * gives the recorded answers back. So a report can be recomputed without other people's pages.
 */
export interface Evidence {
  /** An address's reading ids, oldest first. */
  ids(url: string): readonly string[];
  reading(url: string, id: string): Reading;
  /** As `reading`, but it is not recorded. Only for use within the `work` of an answer. */
  peek(url: string, id: string): Reading;
  /** The answer must be plain JSON. */
  answer<Answer>(reading: Reading, question: Question, work: (contents: Contents) => Promise<Answer>): Promise<Answer>;
  /** For a follow-up that needs no further reading of the bodies. */
  answerNow<Answer>(reading: Reading, question: Question, work: () => Answer): Answer;
}
