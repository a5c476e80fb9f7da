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

/** A verdict in a few words, which say what is in doubt. */
export interface Gist {
  /** For a table: "Shared first place". */
  label: string;
  /** To follow "Ash’s first place": "is shared". */
  predicate: string;
}

export interface VerdictOnDay extends Gist {
  verdict: Verdict;
  /** Why, in a sentence or two. */
  reason: string;
  /** What the board showed, to fit a table: "64 ± 13 ahead: 59 votes in 100". */
  cell: string | null;
  /** The claim's figure as its own board gives it, with no margin: "64 points ahead", "3rd". */
  figure: string | null;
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
  /** Both in a sentence or two: "Ash’s first place was shared. It no longer stands." */
  headline: string;
  /** What the gap behind the claim predicts in votes, as a sentence or two. */
  meaning: string | null;
  /** How the figure has moved from the one reading to the other, as a sentence. */
  movement: string;
  /** Set when a reading of this address from this day is what the verdict lacks. */
  wanted: { url: string; day: Day } | null;
}
