import { EloAuditError } from "../../base/errors.ts";
import { fixed, grouped, percent, roundTo, signedFixed } from "../../base/format.ts";
import { total } from "../../ratings/period.ts";
import { withInterval } from "../display.ts";
import { AUTHORS_OWN, combine, need, numberValue, type Value } from "../values.ts";
import { type AuditFunction, define, mathematics } from "./definition.ts";

function ofOne(name: string, summary: string, example: string, apply: (x: number) => number): AuditFunction {
  return mathematics(`${name}(x)`, { summary, example, compute: (x) => ({ value: apply(x), steps: [] }) });
}

function ofMany(name: string, summary: string, apply: (numbers: number[]) => number): AuditFunction {
  return define("arithmetic", `${name}(numbers…)`, {
    summary: `${summary} of several numbers, or of a list.`,
    example: `${name}(1172, 1166, 1164)`,
    call(args) {
      const items = args.flatMap((arg) => (arg.type === "list" ? arg.items : [arg]));
      if (items.length === 0) throw new EloAuditError(`${name} needs at least one number.`);
      const numbers = items.map((item) => need("number", item, `each of ${name}'s arguments`).value);
      return numberValue(apply(numbers), combine(items));
    },
  });
}

export const ARITHMETIC_FUNCTIONS: AuditFunction[] = [
  ofOne("abs", "The size of a number, without its sign.", "abs(-35)", Math.abs),
  ofOne("sqrt", "The square root.", "sqrt(12^2 + 10^2)", Math.sqrt),
  ofOne("exp", "e to the power x.", "exp(0.302)", Math.exp),
  ofOne("ln", "The natural logarithm.", "ln(10) / 400", Math.log),
  ofOne("log10", "The logarithm to base 10.", "400 * log10(2)", Math.log10),
  ofOne("floor", "The next whole number down.", "floor(58.6)", Math.floor),
  ofOne("ceil", "The next whole number up.", "ceil(58.6)", Math.ceil),
  define("arithmetic", "count(list)", {
    summary: "How many items of a list there are, not counting those that are false.",
    example: "count([1 < 2, 2 < 1, 3 < 4])",
    call([list]) {
      const counted = need("list", list!, "count's list").items.filter((item) => item.type !== "truth" || item.value);
      return numberValue(counted.length, AUTHORS_OWN);
    },
  }),
  ofMany("min", "The least", (numbers) => numbers.reduce((a, b) => Math.min(a, b))),
  ofMany("max", "The greatest", (numbers) => numbers.reduce((a, b) => Math.max(a, b))),
  ofMany("sum", "The total", total),
  ofMany("mean", "The average", (numbers) => total(numbers) / numbers.length),
];

function placesAsked(decimals: Value | undefined): number {
  const places = decimals ? need("number", decimals, "the number of decimals").value : 0;
  if (Number.isInteger(places) && places >= 0 && places <= 12) return places;
  throw new EloAuditError("the number of decimals is a whole number from 0 to 12.");
}

/** Only `round` changes the number. The others keep its exact value, so it is rounded once, in print. */
function printing(name: string, summary: string, example: string, print: typeof fixed): AuditFunction {
  return define("display", `${name}(x, decimals = 0)`, {
    summary,
    example,
    call([x, decimals]) {
      const { value, pools, rated } = need("number", x!, `${name}'s x`);
      const places = placesAsked(decimals);
      const kept = name === "round" ? roundTo(value, places) : value;
      return numberValue(kept, { origin: null, pools, rated }, print(value, places));
    },
  });
}

export const PRINTING_FUNCTIONS: AuditFunction[] = [
  printing("round", "Rounds, halves away from zero, and prints every decimal asked for.", "round(0.6, 2)", fixed),
  printing("percent", "Prints a fraction as a percentage.", "percent(0.3778, 1)", percent),
  printing("signed", "Prints a change with its sign.", "signed(13.713, 1)", signedFixed),
  printing("commas", "Prints with commas between thousands.", "commas(225621)", grouped),
  define("display", "interval(x, decimals = 0)", {
    summary: "Prints a row, a gap or any other result that has `low` and `high`, with its interval.",
    example: 'interval(gap(row(images, "Lumen 3"), row(images, "Lumen 2")))',
    call([x, decimals]) {
      const part = (name: string): Value | undefined => x!.fields?.get(name);
      const middle = x!.type === "number" ? x : ["rating", "elo", "gap", "value"].map(part).find(Boolean);
      const parts = [middle, part("low"), part("high")];
      if (parts.includes(undefined))
        throw new EloAuditError("interval needs a row, a gap, or a result with low and high.");
      const [rating, low, high] = parts.map((each) => need("number", each!, "each part of an interval"));
      const shown = withInterval({ rating: rating!.value, low: low!.value, high: high!.value }, placesAsked(decimals));
      return numberValue(rating!.value, { ...rating!, origin: null }, shown);
    },
  }),
];
