import { capitalised } from "../base/format.ts";
import type { Step } from "../ratings/working.ts";
import { display, putIn, spelledOut } from "./display.ts";
import { equation, stepEquations } from "./equations.ts";
import { Evaluation, type ValueOfName } from "./expressions/evaluate.ts";
import { parseExpression } from "./expressions/parse.ts";
import { printExpression } from "./expressions/print.ts";
import type { Expression } from "./expressions/syntax.ts";
import { functionNamed } from "./functions/index.ts";
import type { Equation } from "./origins.ts";
import { type Value, withOrigin } from "./values.ts";

interface NameAndTitle {
  name: string | null;
  title: string | null;
}

const UNNAMED: NameAndTitle = { name: null, title: null };

const PART_LABELS: Record<string, string> = {
  low: "Low end of the range",
  high: "High end of the range",
  clear: "Larger than its margin of error",
  inside: "Within the earlier margin of error",
  margin: "Margin of error",
  votes: "Votes gained",
  changeA: "A’s change",
  changeB: "B’s change",
  mu: "Skill",
  sigma: "Deviation",
  rd: "Deviation",
};

const labelOf = (part: string): string => PART_LABELS[part] ?? capitalised(spelledOut(part));

function resultEquation(label: string | null, value: Value, filled = putIn(value)): Equation {
  const inWords = value.type === "truth" || value.type === "text";
  if (!inWords) return equation(label, filled, putIn(value));
  const words = { type: "name", name: display(value) } as const;
  return filled.type === value.type ? equation(label, words) : equation(label, filled, words);
}

const reaches = (steps: readonly Step[], value: Value): boolean =>
  value.type === "absent" ||
  (value.type === "number" && steps.some(({ result }) => result.toPrecision(10) === value.value.toPrecision(10)));

/** A line for each part of a record, or of a list of records, that no step reaches. Null for a value with no parts. */
function partEquations(
  value: Value,
  filled: Expression | undefined,
  steps: readonly Step[],
  of = "",
): Equation[] | null {
  const isNested = value.type === "list" && value.items.some(({ type }) => type === "record" || type === "list");
  if (isNested)
    return value.items.flatMap((item, index) => {
      const label = `${of}No. ${index + 1}`;
      return partEquations(item, undefined, steps, `${label}: `) ?? resultEquation(label, item);
    });
  if (!value.fields || (value.type === "record" && value.place)) return null;
  const sums = new Map(filled?.type === "record" ? filled.fields : []);
  return [...value.fields].flatMap(([name, part]) => {
    const [label, sum] = [of + labelOf(name), sums.get(name)];
    if (reaches(steps, part)) return [];
    return (
      (part.type !== "number" && partEquations(part, sum, steps, `${label}: `)) || resultEquation(label, part, sum)
    );
  });
}

/** An expression's own sum, unless a step ends in it. */
function sumEquations(expression: Expression, value: Value, filled: Expression, steps: readonly Step[]): Equation[] {
  if (filled.type === "number" && reaches(steps, value)) return [];
  if (filled.type === "unary" && filled.operand.type === "number")
    return [equation("With its sign reversed", putIn(value))];
  const label = expression.type === "field" ? labelOf(expression.name) : steps.length > 0 ? "Result" : null;
  return [resultEquation(label, value, filled)];
}

function typedAs(value: Value, expression: Expression): string {
  const isFlat = value.type === "list" && value.items.every(({ type }) => type === "number" || type === "text");
  return value.type === "text" || isFlat ? display(value) : printExpression(expression);
}

function isLiteral(node: Expression): boolean {
  if (node.type === "list") return node.items.every(isLiteral);
  if (node.type === "record") return node.fields.every(([, field]) => isLiteral(field));
  if (node.type === "unary") return node.operand.type === "number";
  return node.type === "number" || node.type === "text" || node.type === "truth";
}

/**
 * Evaluates an expression into a value that knows its origin: its source if it was only looked up, the author if it
 * was only typed, and otherwise a new working.
 */
export async function derive(
  expression: Expression,
  names: ValueOfName,
  { name, title }: NameAndTitle = UNNAMED,
): Promise<Value> {
  // Rounding for print is no calculation, so the printed figure links to whatever the unrounded one does.
  if (expression.type === "call" && name === null) {
    const called = functionNamed(expression.name, expression.args.length);
    if (called.role === "display") {
      const args: Value[] = [];
      for (const arg of expression.args) args.push(await derive(arg, names));
      return withOrigin(await called.call(args, []), args[0]!.origin!);
    }
  }
  const evaluation = new Evaluation(names);
  const { value, filled } = await evaluation.run(expression);
  if (value.origin || value.type === "source") return value;
  if (isLiteral(expression)) {
    const shown = typedAs(value, expression);
    return withOrigin(value, { type: "typed", name, title, shown, seen: null });
  }
  const parts = partEquations(value, filled, evaluation.steps);
  return withOrigin(value, {
    type: "working",
    name,
    title,
    expression,
    steps: stepEquations(evaluation.steps, parseExpression),
    results: parts ?? sumEquations(expression, value, filled, evaluation.steps),
    inParts: parts !== null,
    inputs: [...evaluation.inputs],
  });
}
