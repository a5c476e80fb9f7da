import { EloAuditError } from "../../base/errors.ts";
import { fixed, grouped, percent, roundTo, signedFixed } from "../../base/format.ts";
import { withInterval } from "../display.ts";
import { need } from "../expressions/operators.ts";
import { numberValue, type Value } from "../values.ts";
import { type AuditFunction, type Parameter, parameters } from "./definition.ts";

const DECIMALS: Parameter = { name: "decimals", optional: true, fallback: 0 };

function placesAsked(decimals: Value | undefined): number {
  const places = decimals ? need("number", decimals, "the number of decimals").value : 0;
  if (Number.isInteger(places) && places >= 0 && places <= 12) return places;
  throw new EloAuditError("the number of decimals is a whole number from 0 to 12.");
}

type Print = (x: number, decimals: number) => string;

/** The number keeps its exact value unless `change` says otherwise, so it is rounded once, in print. */
function printing(
  facts: Pick<AuditFunction, "name" | "summary" | "example">,
  print: Print,
  change: (x: number, decimals: number) => number = (x) => x,
): AuditFunction {
  return {
    ...facts,
    parameters: [...parameters("x"), DECIMALS],
    role: "display",
    call([x, decimals]) {
      const number = need("number", x!, `${facts.name}'s x`);
      const places = placesAsked(decimals);
      return numberValue(change(number.value, places), { ...number, origin: null }, print(number.value, places));
    },
  };
}

export const PRINTING_FUNCTIONS: AuditFunction[] = [
  printing(
    {
      name: "round",
      summary: "Rounds, halves away from zero, and prints every decimal asked for.",
      example: "round(0.6, 2)",
    },
    fixed,
    roundTo,
  ),
  printing({ name: "percent", summary: "Prints a fraction as a percentage.", example: "percent(0.3778, 1)" }, percent),
  printing({ name: "signed", summary: "Prints a change with its sign.", example: "signed(13.713, 1)" }, signedFixed),
  printing({ name: "commas", summary: "Prints with commas between thousands.", example: "commas(225621)" }, grouped),
  {
    name: "interval",
    summary: "Prints a row, a gap or any other result that has `low` and `high`, with its interval.",
    example: 'interval(gap(row(images, "Lumen 3"), row(images, "Lumen 2")))',
    parameters: [...parameters("x"), DECIMALS],
    role: "display",
    call([x, decimals]) {
      const [low, high, ...middles] = ["low", "high", "rating", "elo", "gap", "value"].map((name) =>
        x!.fields?.get(name),
      );
      const middle = x!.type === "number" ? x : middles.find(Boolean);
      if (!middle || !low || !high)
        throw new EloAuditError("interval needs a row, a gap, or a result with low and high.");
      const [value, from, to] = [middle, low, high].map((each) => need("number", each, "each part of an interval"));
      const shown = withInterval({ rating: value!.value, low: from!.value, high: to!.value }, placesAsked(decimals));
      return numberValue(value!.value, { ...value!, origin: null }, shown);
    },
  },
];
