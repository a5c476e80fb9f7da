import { EloAuditError } from "../../base/errors.ts";
import { cancelled, grouped } from "../../base/format.ts";
import { display } from "../display.ts";
import { combine } from "../pools.ts";
import { numberValue, toPlain, type Value } from "../values.ts";
import type { BinaryOperator } from "./syntax.ts";

const WORDS: Record<Value["type"], string> = {
  number: "a number",
  text: "text",
  truth: "true or false",
  list: "a list",
  record: "a record",
  source: "a source",
  absent: "nothing",
};

/** The value, if it is of the type that `what` needs. */
export function need<Type extends Value["type"]>(type: Type, value: Value, what: string): Value & { type: Type } {
  if (value.type === type) return value as Value & { type: Type };
  if (value.type === "absent") throw new EloAuditError(`${value.reason}.`);
  const hint = value.type === "record" ? ` Its parts are ${[...value.fields.keys()].join(", ")}.` : "";
  throw new EloAuditError(`${what} must be ${WORDS[type]}, not ${WORDS[value.type]}.${hint}`);
}

const order = (a: number, b: number): number => cancelled(a - b, [a, b]);

const ON_NUMBERS: Record<Exclude<BinaryOperator, "and" | "or">, (a: number, b: number) => number | boolean> = {
  "+": (a, b) => cancelled(a + b, [a, b]),
  "-": order,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => a ** b,
  "==": (a, b) => order(a, b) === 0,
  "!=": (a, b) => order(a, b) !== 0,
  "<": (a, b) => order(a, b) < 0,
  "<=": (a, b) => order(a, b) <= 0,
  ">": (a, b) => order(a, b) > 0,
  ">=": (a, b) => order(a, b) >= 0,
};

const LONGEST_TEXT = 10_000;

function joined(first: string, second: string): Value {
  if (first.length + second.length <= LONGEST_TEXT) return { type: "text", value: first + second, origin: null };
  throw new EloAuditError(`the text is over the limit of ${grouped(LONGEST_TEXT)} characters.`);
}

export function applyOperator(operator: keyof typeof ON_NUMBERS, left: Value, right: Value): Value {
  if (operator === "+" && (left.type === "text" || right.type === "text")) return joined(display(left), display(right));
  const provenance = combine([left, right]);
  const what = `each side of ${operator}`;
  if ((operator === "==" || operator === "!=") && left.type !== "number" && left.type !== "absent") {
    const same = JSON.stringify(toPlain(left)) === JSON.stringify(toPlain(need(left.type, right, what)));
    return { type: "truth", value: same === (operator === "=="), origin: null };
  }
  const [a, b] = [need("number", left, what).value, need("number", right, what).value];
  const result = ON_NUMBERS[operator](a, b);
  if (typeof result === "boolean") return { type: "truth", value: result, origin: null };
  if (!Number.isFinite(result)) throw new EloAuditError(`${a} ${operator} ${b} has no finite result.`);
  return numberValue(result, provenance);
}
