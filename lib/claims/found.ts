import { grouped, signed, spaced, trimmed } from "../base/format.ts";
import type { Claim, Hedge } from "../checks/claim.ts";

/** A claim as a text makes it. Win rates and sizes are fractions; a gap is positive when the subject leads. */
export interface FoundClaim {
  kind: Claim["kind"];
  /** Null for an order, whose subject is the one ahead. */
  value: number | null;
  /** As the text spells it. */
  subject: string | null;
  rival: string | null;
  interval: [number, number] | null;
  /** The leaderboard that the passage names. */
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
  /** The sentence does not name its subject, which was taken from the text around it. */
  impliedSubject: boolean;
  /** Words that narrow the claim in a way that no board can show: "in technical areas". */
  unexplained: string[];
  /** In a PDF, counted from 1. */
  page: number | null;
}

export const isTie = ({ kind, value }: FoundClaim): boolean => kind === "gap" && value === 0;

const FORMATS: Record<Claim["kind"], (value: number) => string> = {
  rating: (value) => trimmed(value),
  gap: (value) => signed(value),
  rank: (value) => `#${value}`,
  order: () => "ahead",
  "win-rate": (value) => `${trimmed(value * 100)}%`,
  votes: (value) => grouped(value),
  size: (value) => `${signed(value * 100)}%`,
};

/** "up to +50", "1391 (1384 to 1398)". */
export function describeFigure({
  kind,
  value,
  hedge,
  interval,
}: Pick<FoundClaim, "kind" | "value"> & Partial<FoundClaim>): string {
  const figure = FORMATS[kind](value ?? 0);
  if (kind === "rank") return hedge ? `${figure} or better` : figure;
  const range = interval && `(${interval.map(FORMATS[kind]).join(" to ")})`;
  return spaced(hedge?.replace("-", " "), figure, range);
}
