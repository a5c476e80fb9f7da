import { display, putIn } from "./display.ts";
import { equation, stepEquations } from "./equations.ts";
import { Evaluation, type Names } from "./expressions/evaluate.ts";
import { parseExpression } from "./expressions/parse.ts";
import { printExpression } from "./expressions/print.ts";
import type { Expression } from "./expressions/syntax.ts";
import { functionNamed } from "./functions/index.ts";
import type { Working } from "./origins.ts";
import { type Value, withOrigin } from "./values.ts";

interface Naming {
  name: string | null;
  title: string | null;
}

const UNNAMED: Naming = { name: null, title: null };

/** A call that shows its own steps, or a part of one. `round(score(91), 3)` is not one: the last thing it does is to round. */
function isSteppedCall(node: Expression): boolean {
  if (node.type === "field") return isSteppedCall(node.record);
  return node.type === "call" && functionNamed(node.name, node.args.length).role === "arithmetic";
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
export async function derive(expression: Expression, names: Names, { name, title }: Naming = UNNAMED): Promise<Value> {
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
    const shown = value.type === "text" ? display(value) : printExpression(expression);
    return withOrigin(value, { type: "typed", name, title, shown, seen: null });
  }
  const steps = stepEquations(evaluation.steps, parseExpression);
  // A call heads the steps that reach its result. Any other sum comes after the steps that it builds on.
  const reached = evaluation.steps.some(({ result }) =>
    value.type === "number" ? result === value.value : value.type === "record",
  );
  const equations =
    isSteppedCall(expression) && reached
      ? [equation(name, expression, filled), ...steps]
      : [...steps, equation(name, expression, filled, putIn(value))];
  const inputs = [...evaluation.inputs].map(([label, input]) => ({ label, value: input }));
  const working: Working = { type: "working", name, title, expression, equations, inputs };
  return withOrigin(value, working);
}
