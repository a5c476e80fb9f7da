import * as v from "valibot";
import type { Block } from "../content.ts";
import { need } from "../expressions/operators.ts";
import { oneOf, readFields, words } from "../fields.ts";
import { combine } from "../pools.ts";
import { type BlockContext, expression, numberAt, valueAt } from "./context.ts";

const SCORES = { win: 1, draw: 0.5, tie: 0.5, loss: 0 };

const FIELDS = {
  a: v.optional(expression, "1050"),
  b: v.optional(expression, "1000"),
  k: v.optional(expression, "32"),
  result: v.optional(oneOf(Object.keys(SCORES) as (keyof typeof SCORES)[]), "win"),
  tieRate: v.optional(expression, "0"),
  caption: v.optional(words),
};

/** The starting figures of a calculator that the reader can change. */
export async function calculatorBlock(context: BlockContext): Promise<Block> {
  const given = readFields(context.fields, FIELDS, context.problems);
  const ratings = [await valueAt(context, "a", given.a), await valueAt(context, "b", given.b)];
  combine(ratings);
  const [ratingA, ratingB] = ratings.map((rating) => need("number", rating, "each rating").value) as [number, number];
  const k = await numberAt(context, "k", given.k);
  const tieRate = await numberAt(context, "tieRate", given.tieRate);
  return {
    exhibit: { type: "calculator", inputs: { ratingA, ratingB, k, result: SCORES[given.result], tieRate } },
    caption: given.caption ?? null,
    basis: ratings.flatMap(({ origin }) => (origin && origin.type !== "typed" ? [origin] : [])),
  };
}
