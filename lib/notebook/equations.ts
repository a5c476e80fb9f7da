import { cancelled } from "../base/format.ts";
import type { Step } from "../ratings/working.ts";
import { exactly, spelledOut } from "./display.ts";
import { printExpression } from "./expressions/print.ts";
import type { Expression } from "./expressions/syntax.ts";
import type { Equation } from "./origins.ts";

const LONGEST_LINE = 88;

/** Stages that would print the same are shown once. */
export function equation(label: string | null, ...stages: Expression[]): Equation {
  const printed = stages.map(printExpression);
  return { label, stages: stages.filter((_, index) => printed[index] !== printed[index - 1]) };
}

/** A step's formula holds only names, numbers, operators and calls. */
function withNames(node: Expression, change: (name: string) => Expression): Expression {
  const inner = (child: Expression): Expression => withNames(child, change);
  if (node.type === "binary") return { ...node, left: inner(node.left), right: inner(node.right) };
  if (node.type === "unary") return { ...node, operand: inner(node.operand) };
  if (node.type === "call") return { ...node, args: node.args.map(inner) };
  return node.type === "name" ? change(node.name) : node;
}

const inWords = new WeakMap<Expression, Expression>();

function stepEquation({ label, formula, inputs, result }: Step, treeOf: (formula: string) => Expression): Equation {
  if (formula === null) return equation(label, exactly(result));
  const tree = treeOf(formula);
  const spelled = inWords.get(tree) ?? withNames(tree, (name) => ({ type: "name", name: spelledOut(name) }));
  inWords.set(tree, spelled);
  const filled = withNames(tree, (name) =>
    Object.hasOwn(inputs, name) ? exactly(inputs[name]!) : { type: "name", name },
  );
  const isSum = tree.type === "binary" && (tree.operator === "+" || tree.operator === "-");
  return equation(label, spelled, filled, exactly(isSum ? cancelled(result, Object.values(inputs)) : result));
}

/**
 * A formula is spelled out once, and after that only the numbers are put in. `treeOf` is passed in so that a reader's
 * browser can show steps without loading a parser.
 */
export function stepEquations(steps: readonly Step[], treeOf: (formula: string) => Expression): Equation[] {
  const spelled = new Set<string | null>();
  return steps.map((step) => {
    const { label, stages } = stepEquation(step, treeOf);
    const again = spelled.has(step.formula) && stages.length > 2;
    spelled.add(step.formula);
    return { label, stages: again ? stages.slice(1) : stages };
  });
}

/** On one line if it fits, else one stage a line. */
export function equationText({ label, stages }: Equation): string {
  const parts = [...(label === null ? [] : [label]), ...stages.map(printExpression)];
  const line = parts.join(" = ");
  return line.length <= LONGEST_LINE ? line : parts.join("\n    = ");
}
