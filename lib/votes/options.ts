import * as v from "valibot";
import { EloAuditError } from "../base/errors.ts";

/** The fields that say who met and who won. */
const MATCH = ["a", "b", "winner", "loser", "wins_a", "wins_b", "ties", "score_a", "score_b", "count"] as const;
/** The fields that describe a vote, whichever way its result is given. */
export const CONDITIONS = ["neutral", "anony", "sampled"] as const;
/** What a column can be taken for. */
export const VOTE_FIELDS = [...MATCH, ...CONDITIONS] as const;
export type VoteField = (typeof VOTE_FIELDS)[number];

/** The mean rating, where there is no anchor. */
export const CENTRE = 1000;
export const DEFAULT_SEED = 1;
export const DEFAULT_K = 4;

/** The measures of style in Arena's vote logs. */
export const ARENA_STYLE: string[] = ["sum_assistant_tokens", "header_count", "bold_count", "list_count"];

/** What a winner label can mean. */
export const MEANINGS = ["a", "b", "tie", "skip"] as const;
export type Meaning = (typeof MEANINGS)[number];

/** Fewer rounds have no 2.5th percentile. */
const FEWEST_ROUNDS = 40;
const MOST_ROUNDS = 10_000;
const MOST_CONTROLS = 50;

/** YAML reads a name such as 2024 as a number. */
const name = (message: string): v.GenericSchema<unknown, string> =>
  v.pipe(v.union([v.string(), v.number()], message), v.transform(String), v.trim());
const within = (least: number, most: number, message: string): v.GenericSchema<number> =>
  v.pipe(v.number(message), v.minValue(least, message), v.maxValue(most, message));
const whole = (least: number, most: number, option: string): v.GenericSchema<number> => {
  const message = `${option} must be a whole number from ${least} to ${most}`;
  return v.pipe(within(least, most, message), v.integer(message));
};

function spelledOut(anchor: unknown): unknown {
  if (typeof anchor === "string") {
    const [, name, rating] = /^(.+)=\s*(-?\d+(?:\.\d+)?)\s*$/.exec(anchor) ?? [];
    return name ? { name, rating: Number(rating) } : anchor;
  }
  const [only, ...others] = Object.entries(anchor ?? {});
  return only && others.length === 0 ? { name: only[0], rating: only[1] } : anchor;
}

const ANCHOR = "anchor must be written NAME=RATING, such as Lumen 2=1000";
const CONTROL = "control must list names, such as words,lists";
const ONLINE = "online must be true, or a K from 0.01 to 400";

const entries = {
  /** Fixes one player's rating. Otherwise the mean is 1000. */
  anchor: v.pipe(
    v.unknown(),
    v.transform(spelledOut),
    v.strictObject({ name: name(ANCHOR), rating: within(-1e6, 1e6, ANCHOR) }, ANCHOR),
  ),
  /** The column whose equal values mark votes that are not independent: a voter or a prompt. */
  cluster: v.pipe(name("cluster must name a column"), v.nonEmpty("cluster must name a column")),
  /** Take the ratings' intervals from this many bootstrap rounds. */
  bootstrap: whole(FEWEST_ROUNDS, MOST_ROUNDS, "bootstrap"),
  /** For the bootstrap and for online Elo's shuffles. 1 by default. */
  seed: whole(0, 2 ** 32 - 1, "seed"),
  /** Style covariates: `words` stands for the columns `words_a` and `words_b`. */
  control: v.pipe(
    v.unknown(),
    v.transform((names) => (typeof names === "string" ? names.split(",") : names)),
    v.array(v.pipe(name(CONTROL), v.nonEmpty(CONTROL)), CONTROL),
    v.maxLength(MOST_CONTROLS, `control may list at most ${MOST_CONTROLS} names`),
  ),
  /** Fit an advantage for the side that is named first or plays at home. */
  advantage: v.boolean("advantage must be true or false"),
  /** Weight each vote by one over its pair's votes, as Arena does. */
  reweight: v.boolean("reweight must be true or false"),
  /** Arena's style control: its contrasts, reweighting and ridge, on its own measures unless `control` names others. */
  arena: v.boolean("arena must be true or false"),
  /** Also run classic online Elo: with this K, or with 4 if true. */
  online: v.union([v.boolean(), within(0.01, 400, ONLINE)], ONLINE),
  /** The column to take for a field. An empty name takes none, and a number takes the column in that place. */
  columns: v.record(
    v.picklist(VOTE_FIELDS, ({ received }) => `${received} is not a field. The fields are ${VOTE_FIELDS.join(", ")}`),
    v.nullable(name("columns must give a column's name for each field"), ""),
    "columns must map fields to columns, such as winner: verdict",
  ),
  /** What a winner label means. */
  labels: v.record(
    v.string(),
    v.picklist(MEANINGS, ({ received }) => `a label cannot mean ${received}. It can mean ${MEANINGS.join(", ")}`),
    "labels must map labels to meanings, such as neither: tie",
  ),
};

export type FitOptions = { [Name in keyof typeof entries]?: v.InferOutput<(typeof entries)[Name]> | undefined };

/** The options as a person types them: `anchor: Lumen 2=1000` and `control: words, lists` are understood. */
export const fitOptionsSchema: v.GenericSchema<unknown, FitOptions> = v.partial(
  v.strictObject(
    entries,
    ({ received }) => `${received} is not an option. The options are ${Object.keys(entries).join(", ")}`,
  ),
);

/** Options as typed, checked and in their plain form. */
export function parseFitOptions(written: unknown): FitOptions {
  const result = v.safeParse(fitOptionsSchema, written);
  if (result.success) return result.output;
  throw new EloAuditError(`${result.issues[0].message}.`, 2);
}
