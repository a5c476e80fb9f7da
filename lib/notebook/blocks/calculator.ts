import * as v from "valibot";
import { oneOf } from "../fields.ts";
import { combine, need } from "../values.ts";
import { type ExhibitBlock, exhibitBlock, expression } from "./context.ts";

const SCORES = { win: 1, draw: 0.5, tie: 0.5, loss: 0 };

const FIELDS = {
  a: v.optional(expression, "1050"),
  b: v.optional(expression, "1000"),
  k: v.optional(expression, "32"),
  result: v.optional(oneOf(Object.keys(SCORES) as (keyof typeof SCORES)[]), "win"),
  tieRate: v.optional(expression, "0"),
};

/** The starting figures of a calculator that the reader can change. */
export const calculatorBlock: ExhibitBlock = exhibitBlock(FIELDS, async (given, block) => {
  const ratings = [await block.value("a", given.a), await block.value("b", given.b)];
  combine(ratings);
  const [ratingA, ratingB] = ratings.map((rating) => need("number", rating, "each rating").value) as [number, number];
  const { value: k } = await block.need("number", "k", given.k);
  const { value: tieRate } = await block.need("number", "tieRate", given.tieRate);
  return {
    exhibit: { type: "calculator", inputs: { ratingA, ratingB, k, result: SCORES[given.result], tieRate } },
    basis: ratings.flatMap(({ origin }) => (origin && origin.type !== "typed" ? [origin] : [])),
  };
});
