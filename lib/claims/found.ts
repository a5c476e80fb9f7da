import type { ClaimKind, Hedge } from "../checks/claim.ts";

/** A claim as a text makes it. Win rates and sizes are fractions; a gap is positive when the subject leads. */
export interface FoundClaim {
  kind: ClaimKind;
  value: number;
  /** As the text spells it. */
  subject: string | null;
  rival: string | null;
  interval: [number, number] | null;
  /** The leaderboard that the sentence names. */
  board: string | null;
  /** The sentence, word for word. */
  quote: string;
  hedge: Hedge | null;
  /** The words that narrow the claim: "among open models", "in coding". */
  scope: string | null;
  /** The words that show an evaluation of the maker's own: "in-house", "self-play". */
  internal: string | null;
  /** A win rate that ratings predict, not one that was counted. */
  expected: boolean;
  /** A figure of an earlier day: "up from #21". */
  past: boolean;
  /** The sentence says "it" or "this release", and the subject was taken from the text before. */
  impliedSubject: boolean;
  /** Words in the sentence, or a category named just before it, that may change what is claimed. */
  unexplained: string[];
  /** In a PDF, counted from 1. */
  page: number | null;
}
