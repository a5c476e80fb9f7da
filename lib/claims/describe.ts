import { grouped, signed, trimmed } from "../base/format.ts";
import type { ClaimKind } from "../checks/claim.ts";
import type { FoundClaim } from "./found.ts";

const FORMATS: Record<ClaimKind, (value: number) => string> = {
  rating: (value) => trimmed(value),
  gap: (value) => signed(value),
  rank: (value) => `#${value}`,
  "win-rate": (value) => `${trimmed(value * 100)}%`,
  votes: (value) => grouped(value),
  size: (value) => `${signed(value * 100)}%`,
};

/** "up to +50", "1391 (1384 to 1398)". */
export function describeFigure({ kind, value, hedge, interval }: FoundClaim): string {
  const figure = FORMATS[kind](value);
  if (kind === "rank") return hedge ? `${figure} or better` : figure;
  const range = interval && `(${interval.map(FORMATS[kind]).join(" to ")})`;
  return [hedge?.replace("-", " "), figure, range].filter(Boolean).join(" ");
}
