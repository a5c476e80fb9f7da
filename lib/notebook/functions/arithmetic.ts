import * as v from "valibot";
import { EloAuditError } from "../../base/errors.ts";
import { total } from "../../ratings/period.ts";
import { need } from "../expressions/operators.ts";
import { combine } from "../pools.ts";
import { AUTHORS_OWN, numberValue } from "../values.ts";
import { type AuditFunction, mathematics, parameters } from "./definition.ts";

function ofOne(name: string, summary: string, example: string, apply: (x: number) => number): AuditFunction {
  return mathematics({
    name,
    summary,
    example,
    parameters: { x: v.number() },
    compute: ({ x }) => ({ value: apply(x), steps: [] }),
  });
}

function ofMany(name: string, summary: string, apply: (numbers: number[]) => number): AuditFunction {
  return {
    name,
    summary: `${summary} of several numbers, or of a list.`,
    example: `${name}(1172, 1166, 1164)`,
    parameters: [{ name: "numbers", optional: false, repeats: true }],
    role: "arithmetic",
    call(args) {
      const items = args.flatMap((arg) => (arg.type === "list" ? arg.items : [arg]));
      if (items.length === 0) throw new EloAuditError(`${name} needs at least one number.`);
      const numbers = items.map((item) => need("number", item, `each of ${name}'s arguments`).value);
      return numberValue(apply(numbers), combine(items));
    },
  };
}

export const ARITHMETIC_FUNCTIONS: AuditFunction[] = [
  ofOne("abs", "The size of a number, without its sign.", "abs(-35)", Math.abs),
  ofOne("sqrt", "The square root.", "sqrt(12^2 + 10^2)", Math.sqrt),
  ofOne("exp", "e to the power x.", "exp(0.302)", Math.exp),
  ofOne("ln", "The natural logarithm.", "ln(10) / 400", Math.log),
  ofOne("log10", "The logarithm to base 10.", "400 * log10(2)", Math.log10),
  ofOne("floor", "The next whole number down.", "floor(58.6)", Math.floor),
  ofOne("ceil", "The next whole number up.", "ceil(58.6)", Math.ceil),
  {
    name: "count",
    summary: "How many items of a list there are, not counting those that are false.",
    example: "count([1 < 2, 2 < 1, 3 < 4])",
    parameters: parameters("list"),
    role: "arithmetic",
    call([list]) {
      const counted = need("list", list!, "count's list").items.filter((item) => item.type !== "truth" || item.value);
      return numberValue(counted.length, AUTHORS_OWN);
    },
  },
  ofMany("min", "The least", (numbers) => numbers.reduce((a, b) => Math.min(a, b))),
  ofMany("max", "The greatest", (numbers) => numbers.reduce((a, b) => Math.max(a, b))),
  ofMany("sum", "The total", total),
  ofMany("mean", "The average", (numbers) => total(numbers) / numbers.length),
];
