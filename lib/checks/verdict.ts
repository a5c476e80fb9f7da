import type { Day } from "../base/days.ts";
import type { Row } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import type { Step } from "../ratings/working.ts";

export type Verdict = "holds" | "caveat" | "fails" | "unknown";

/** One thing that was looked at. Its text is plain, and the report escapes it. */
export interface Check {
  /** The check's name in docs/checks.md. */
  name: string;
  /** A note changes no verdict. */
  outcome: Verdict | "note";
  /** One or two sentences that a non-statistician can follow. */
  sentence: string;
  steps: Step[];
}

export interface VerdictOnDay {
  verdict: Verdict;
  /** One plain sentence of why, and one more if another pool's figure is all there is to show. */
  reason: string;
  checks: Check[];
  /** The reading whose figures are shown: the one that decided, else the nearest, which may be of a compare board. */
  shown: BoardReading | null;
  /** The rows in question on that board. */
  rows: Row[];
}

export interface Judgement {
  /** On the claim's own date. */
  onTheDay: VerdictOnDay;
  /** On the latest reading, as if the claim were made that day. */
  now: VerdictOnDay;
  /** Set when a reading of this address from this day is what the verdict lacks. */
  wanted: { url: string; day: Day } | null;
}

export type Finding = VerdictOnDay;
