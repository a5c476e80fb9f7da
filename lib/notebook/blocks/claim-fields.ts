import * as v from "valibot";
import { EloAuditError } from "../../base/errors.ts";
import { CLAIM_KINDS, type Claim, HEDGES, WEIGHTS } from "../../checks/claim.ts";
import { figureStating } from "../../claims/stated-value.ts";
import { figuresIn } from "../../text/numerals.ts";
import { day, type Given, oneOf, oneOrMany, readWith, words } from "../fields.ts";
import { identifier } from "../front-matter.ts";

/** A number, or one typed as people print it: 1,417 or 60%. */
function readFigure(given: string | number): number {
  if (typeof given === "number" && Number.isFinite(given)) return given;
  const figures = figuresIn(String(given));
  if (figures.length === 1) return figures[0]!.value;
  throw new EloAuditError(`"${given}" is not one figure.`);
}

const figure = v.pipe(v.union([v.number(), v.string()]), readWith(readFigure));

const count = v.pipe(figure, v.integer("a count of games is a whole number."), v.minValue(0));

/** `[low, high]`, or the one figure that follows ±. */
const interval = v.pipe(
  oneOrMany(figure),
  v.maxLength(2, "write [low, high], or the one figure that follows ±."),
  v.minLength(1),
);

export const CLAIM_FIELDS = {
  id: identifier,
  source: words,
  quote: v.optional(words),
  transcribed: v.optional(words),
  date: v.optional(day("the claim")),
  kind: oneOf(CLAIM_KINDS),
  value: v.optional(figure),
  interval: v.optional(interval),
  subject: v.nullish(words, null),
  rival: v.nullish(words, null),
  pool: words,
  category: v.optional(words),
  usual: v.optional(words),
  doubt: v.optional(words),
  named: v.optional(words),
  rivalNamed: v.optional(words),
  variant: v.optional(words),
  only: v.optional(oneOf(WEIGHTS)),
  maker: v.optional(words),
  exceptMaker: v.optional(words),
  per: v.optional(oneOf(["maker"])),
  compare: v.optional(oneOrMany(words), []),
  released: v.nullish(words, null),
  hedge: v.nullish(oneOf(HEDGES), null),
  scope: v.nullish(words, null),
  topic: v.optional(words),
  among: v.nullish(oneOrMany(words), null),
  basis: v.optional(oneOf(["observed", "expected"]), "observed"),
  actual: v.optional(words),
  votes: v.nullish(v.pipe(figure, v.minValue(1)), null),
  wins: v.optional(count),
  draws: v.optional(count),
  losses: v.optional(count),
  tieRate: v.nullish(v.pipe(figure, v.minValue(0), v.ltValue(1)), null),
};

export type ClaimFields = Given<typeof CLAIM_FIELDS>;

/** The place value of the last digit that the quote prints. With no quote, of the last digit typed. */
export function precisionOf({ quote, kind, value }: ClaimFields): number {
  if (kind === "order") {
    if (value === undefined) return 1;
    throw new EloAuditError('an order says only who is ahead, so it takes no "value". For a figure, use "kind: gap".');
  }
  if (value === undefined) throw new EloAuditError('"value" is missing.');
  if (kind === "win-rate" && (value < 0 || value > 1)) {
    throw new EloAuditError(`a win rate is a fraction from 0 to 1, not ${value}. Write 60% or 0.6.`);
  }
  if (quote === undefined) {
    const typed = figuresIn(String(Math.abs(value)))[0]?.precision ?? 1;
    return kind === "win-rate" || kind === "size" ? Math.min(typed, 0.01) : typed;
  }
  const figure = figureStating(quote, kind, value);
  if (figure) return figure.precision;
  const hint = kind === "size" ? ' A size is a signed fraction: "38% fewer" is -0.38.' : "";
  throw new EloAuditError(`the value ${value} is not stated in the quote "${quote}" as a ${kind}.${hint}`);
}

export function intervalOf({ interval, value = 0 }: ClaimFields): Claim["interval"] {
  if (!interval) return null;
  const [first, second] = interval as [number, number?];
  const [low, high] = second === undefined ? [value - first, value + first] : [first, second];
  if (low <= value && value <= high) return [low, high];
  throw new EloAuditError(`the interval ${low} to ${high} does not hold the value ${value}. Write it as [low, high].`);
}

export function recordOf({ kind, wins, draws, losses }: ClaimFields): Claim["record"] {
  if (wins === undefined && draws === undefined && losses === undefined) return undefined;
  if (kind === "gap" && wins !== undefined && losses !== undefined) return { wins, draws: draws ?? 0, losses };
  throw new EloAuditError('a record of games goes with "kind: gap", and takes both "wins" and "losses".');
}
