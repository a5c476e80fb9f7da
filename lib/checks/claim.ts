import type { Day } from "../base/days.ts";

/** What a verdict rests on. Win rates and sizes are fractions; a gap is positive when the subject leads. */
export interface Claim {
  kind: ClaimKind;
  value: number;
  /** The place value of the last digit that the quote prints: 1 for "91", 0.01 for "60%", 100 for "4.7K". */
  precision: number;
  interval: [number, number] | null;
  date: Day | null;
  subject: string | null;
  rival: string | null;
  /** A source's name, `internal` or `unstated`. */
  pool: string;
  /** The row that shipped, if not the subject. */
  released: string | null;
  hedge: Hedge | null;
  scope: string | null;
  among: string[] | null;
  basis: "observed" | "expected";
  /** A figure to compare with, in place of a board. */
  actual: number | null;
  /** The votes behind the claim's own figure and their share of ties, where the post gives them. */
  votes: number | null;
  tieRate: number | null;
}

export const CLAIM_KINDS = ["rating", "gap", "rank", "win-rate", "votes", "size"] as const;
export type ClaimKind = (typeof CLAIM_KINDS)[number];

export const HEDGES = ["over", "about", "up-to"] as const;
export type Hedge = (typeof HEDGES)[number];
