import * as v from "valibot";
import { EloAuditError } from "../../base/errors.ts";
import { CLAIM_KINDS, HEDGES, WEIGHTS } from "../../checks/claim.ts";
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
  subject: v.optional(words),
  rival: v.optional(words),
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
  compare: v.optional(oneOrMany(words), []),
  released: v.optional(words),
  hedge: v.optional(oneOf(HEDGES)),
  scope: v.optional(words),
  topic: v.optional(words),
  among: v.optional(oneOrMany(words)),
  basis: v.optional(oneOf(["observed", "expected"]), "observed"),
  actual: v.optional(words),
  votes: v.optional(v.pipe(figure, v.minValue(1))),
  wins: v.optional(count),
  draws: v.optional(count),
  losses: v.optional(count),
  tieRate: v.optional(v.pipe(figure, v.minValue(0), v.ltValue(1))),
};

export type ClaimFields = Given<typeof CLAIM_FIELDS>;
