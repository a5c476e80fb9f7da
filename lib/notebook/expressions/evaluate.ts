import { EloAuditError } from "../../base/errors.ts";
import { cancelled, capitalised, grouped } from "../../base/format.ts";
import { didYouMean } from "../../base/nearest.ts";
import { type Step, step } from "../../ratings/working.ts";
import { display, putIn, spelledOut } from "../display.ts";
import { functionNamed } from "../functions/index.ts";
import { AUTHORS_OWN, combine, leavesOf, need, numberValue, toPlain, truthValue, type Value } from "../values.ts";
import { printExpression } from "./print.ts";
import type { BinaryOperator, Expression } from "./syntax.ts";

const LARGEST_LIST = 100_000;
const LONGEST_TEXT = 10_000;

/** The value of a name. */
export type ValueOfName = (name: string) => Promise<Value>;

interface ValueAndSum {
  value: Value;
  /** The expression with the numbers put in. */
  filled: Expression;
}

/** A value that stands in the sum as its own figures. */
const standing = (value: Value): ValueAndSum => ({ value, filled: putIn(value) });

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

function joined(first: string, second: string): Value {
  if (first.length + second.length <= LONGEST_TEXT) return { type: "text", value: first + second, origin: null };
  throw new EloAuditError(`the text is over the limit of ${grouped(LONGEST_TEXT)} characters.`);
}

function applyOperator(operator: keyof typeof ON_NUMBERS, left: Value, right: Value): Value {
  if (operator === "+" && (left.type === "text" || right.type === "text")) return joined(display(left), display(right));
  const provenance = combine([left, right]);
  const what = `each side of ${operator}`;
  if ((operator === "==" || operator === "!=") && left.type !== "number" && left.type !== "absent") {
    const same = JSON.stringify(toPlain(left)) === JSON.stringify(toPlain(need(left.type, right, what)));
    return truthValue(same === (operator === "=="));
  }
  const [a, b] = [need("number", left, what).value, need("number", right, what).value];
  const result = ON_NUMBERS[operator](a, b);
  if (typeof result === "boolean") return truthValue(result);
  if (!Number.isFinite(result)) throw new EloAuditError(`${a} ${operator} ${b} has no finite result.`);
  return numberValue(result, provenance);
}

function partOf(whole: Value, name: string): Value {
  const { fields } = whole.fields ? whole : need("record", whole, `what stands before .${name}`);
  const field = fields!.get(name);
  if (field) return field;
  const names = [...fields!.keys()];
  throw new EloAuditError(
    `there is no part named "${name}".${didYouMean(name, names)} The parts: ${names.join(", ")}.`,
  );
}

function itemOf(list: Value, position: Value): Value {
  const { items } = need("list", list, "what stands before [ ]");
  const item = items[need("number", position, "a position").value - 1];
  if (item) return item;
  throw new EloAuditError(`a position in this list is a whole number from 1 to ${items.length}.`);
}

/** Lists of lists can double with every line. */
function bounded(value: Value): Value {
  if (leavesOf(value).length <= LARGEST_LIST) return value;
  throw new EloAuditError(`the list is over the limit of ${grouped(LARGEST_LIST)} values.`);
}

/** Works out one expression, and keeps what its working must show. */
export class Evaluation {
  readonly steps: Step[] = [];
  /** The named and looked-up values that went in. */
  readonly inputs = new Set<Value>();
  readonly #names: ValueOfName;

  constructor(names: ValueOfName) {
    this.#names = names;
  }

  async run(node: Expression): Promise<ValueAndSum> {
    const evaluated = await this.#evaluate(node);
    const { value } = evaluated;
    const fetched = node.type === "name" || node.type === "field" || node.type === "item" || node.type === "call";
    if (fetched && value.origin) this.inputs.add(value);
    return evaluated;
  }

  /** In order, so that steps and errors come in the order written. */
  async #runAll(nodes: readonly Expression[]): Promise<ValueAndSum[]> {
    const all: ValueAndSum[] = [];
    for (const node of nodes) all.push(await this.run(node));
    return all;
  }

  async #evaluate(node: Expression): Promise<ValueAndSum> {
    switch (node.type) {
      case "number":
        return { value: numberValue(node.value, AUTHORS_OWN, node.shown), filled: node };
      case "text":
      case "truth":
        return { value: { ...node, origin: null }, filled: node };
      case "name":
        return standing(await this.#names(node.name));
      case "field":
        return standing(partOf((await this.#evaluate(node.record)).value, node.name));
      case "item":
        return standing(itemOf((await this.#evaluate(node.list)).value, (await this.run(node.position)).value));
      case "unary": {
        const operand = await this.run(node.operand);
        const filled = { ...node, operand: operand.filled };
        if (node.operator === "not")
          return { value: truthValue(!need("truth", operand.value, "what follows not").value), filled };
        const number = need("number", operand.value, "what follows a minus sign");
        return { value: numberValue(0 - number.value, { ...number, origin: null }), filled };
      }
      case "binary":
        return this.#binary(node);
      case "choice": {
        const { value } = need("truth", (await this.run(node.condition)).value, "the condition before ?");
        return this.run(value ? node.yes : node.no);
      }
      case "call":
        return this.#call(node);
      case "list": {
        const items = await this.#runAll(node.items);
        const value = bounded({ type: "list", items: items.map(({ value }) => value), origin: null });
        return { value, filled: { ...node, items: items.map(({ filled }) => filled) } };
      }
      case "record": {
        const parts = await this.#runAll(node.fields.map(([, field]) => field));
        const fields = new Map(node.fields.map(([name], index) => [name, parts[index]!.value]));
        const filled = node.fields.map(([name], index): [string, Expression] => [name, parts[index]!.filled]);
        return { value: bounded({ type: "record", fields, origin: null }), filled: { ...node, fields: filled } };
      }
    }
  }

  async #binary(node: Expression & { type: "binary" }): Promise<ValueAndSum> {
    const { operator } = node;
    const left = await this.run(node.left);
    const logical = operator === "and" || operator === "or";
    // A guard such as `listed(...) and row(...)` must stop at its first half.
    if (logical && need("truth", left.value, `each side of ${operator}`).value === (operator === "or")) return left;
    const right = await this.run(node.right);
    const value = logical
      ? { ...need("truth", right.value, `each side of ${operator}`), origin: null }
      : applyOperator(operator, left.value, right.value);
    return { value, filled: { ...node, left: left.filled, right: right.filled } };
  }

  async #call(node: Expression & { type: "call" }): Promise<ValueAndSum> {
    const called = functionNamed(node.name, node.args.length);
    // A lookup stands in a working as the figure that it finds, so its own arguments are no inputs.
    const args = await (called.role === "lookup" ? new Evaluation(this.#names) : this).#runAll(node.args);
    const steps: Step[] = [];
    const values = args.map(({ value }) => value);
    const value = await called.call(values, steps);
    if (called.role === "lookup") return standing(value);
    if (called.role === "display" && node.name !== "round") return { value, filled: args[0]!.filled };
    if (steps.length === 0) return { value, filled: { ...node, args: args.map(({ filled }) => filled) } };
    // A call with steps of its own stands as its result, so a sum that was one of its arguments becomes a step too.
    for (const [index, { value: given, filled }] of args.entries()) {
      const label = capitalised(spelledOut(called.parameters[index]!.name));
      if (given.type === "number" && filled.type === "binary")
        this.steps.push(step(label, printExpression(filled), {}, given.value));
    }
    for (const each of steps) this.steps.push(each);
    return standing(value);
  }
}
