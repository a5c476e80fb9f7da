import type * as mathjs from "mathjs";
import { create, parseDependencies } from "mathjs/number";
import { oncePerText } from "../../base/collections.ts";
import { EloAuditError, messageOf } from "../../base/errors.ts";
import { BINARY_OPERATORS, type Expression } from "./syntax.ts";

const LONGEST_EXPRESSION = 10_000;
const DEEPEST_EXPRESSION = 200;
const SIGNS: Record<string, string> = { "−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "\u00a0": " " };

// Only the parser is taken: the rest of mathjs is slow to load, and its evaluator reaches far more than an audit needs.
const { parse } = create({ parseDependencies: parseDependencies! });

/** Undoes what a word processor does to quotes and signs, outside strings. */
function straighten(source: string): string {
  return source.replace(
    /"(?:\\.|[^"\\])*"|'[^']*'|[“”„]([^“”]*)[“”]|[‘’]([^‘’]*)’|[−×÷≤≥\u00a0]/g,
    (found, double, single) =>
      (double ?? single) === undefined ? (SIGNS[found] ?? found) : JSON.stringify(double ?? single),
  );
}

function constant(value: unknown): Expression {
  if (typeof value === "string") return { type: "text", value };
  if (typeof value === "boolean") return { type: "truth", value };
  if (Number.isFinite(value)) return { type: "number", value: value as number, shown: String(value) };
  throw new EloAuditError(
    value === undefined ? "the expression is empty." : `${value} is not a value an audit can use.`,
  );
}

function isPercentage(node: mathjs.MathNode | undefined): boolean {
  return node !== undefined && "isPercentage" in node && node.isPercentage === true;
}

function operation(node: mathjs.OperatorNode, inner: (node: mathjs.MathNode) => Expression): Expression {
  const operator: string = node.op;
  if (node.implicit)
    throw new EloAuditError(`"${node}" has no operator. Write * to multiply, and numbers without units.`);
  // mathjs has already turned 100 + 38% into 100 + 100 * 38%, reusing the left-hand node.
  const [first, second] = node.args as [mathjs.MathNode, mathjs.OperatorNode | undefined];
  if (second?.args?.[0] === first && isPercentage(second.args[1])) {
    throw new EloAuditError("adding or taking away a percentage is ambiguous. Write x * 1.38, or x + 0.38.");
  }
  const [left, right] = node.args.map(inner) as [Expression, Expression | undefined];
  if (isPercentage(node) && left.type === "number") {
    // Through text, so that 57.2% is the same number as 0.572.
    const [digits, exponent] = left.value.toExponential().split("e");
    return { type: "number", value: Number(`${digits}e${Number(exponent) - 2}`), shown: `${left.shown}%` };
  }
  const binary = BINARY_OPERATORS.find((each) => each === operator);
  if (right && binary) return { type: "binary", operator: binary, left, right };
  if (!right && operator === "+") return left;
  if (!right && (operator === "-" || operator === "not")) return { type: "unary", operator, operand: left };
  throw new EloAuditError(`the operator ${operator} is not allowed in an audit.`);
}

function convert(node: mathjs.MathNode, depth = 0): Expression {
  if (depth > DEEPEST_EXPRESSION) throw new EloAuditError(`the expression is over ${DEEPEST_EXPRESSION} levels deep.`);
  const inner = (child: mathjs.MathNode): Expression => convert(child, depth + 1);
  switch (node.type) {
    case "ConstantNode":
      return constant((node as mathjs.ConstantNode).value);
    case "SymbolNode":
      return { type: "name", name: (node as mathjs.SymbolNode).name };
    case "ParenthesisNode":
      return inner((node as mathjs.ParenthesisNode).content);
    case "OperatorNode":
      return operation(node as mathjs.OperatorNode, inner);
    case "ConditionalNode": {
      const { condition, trueExpr, falseExpr } = node as mathjs.ConditionalNode;
      return { type: "choice", condition: inner(condition), yes: inner(trueExpr), no: inner(falseExpr) };
    }
    case "FunctionNode": {
      const { fn, args } = node as mathjs.FunctionNode;
      if (fn.type === "SymbolNode") return { type: "call", name: fn.name, args: args.map(inner) };
      break;
    }
    case "AccessorNode": {
      const { object, index } = node as mathjs.AccessorNode;
      if (index.dimensions.length !== 1) break;
      const key = inner(index.dimensions[0]!);
      if (key.type === "text") return { type: "field", record: inner(object), name: key.value };
      return { type: "item", list: inner(object), position: key };
    }
    case "ArrayNode":
      return { type: "list", items: (node as mathjs.ArrayNode).items.map(inner) };
    case "ObjectNode": {
      const fields = Object.entries((node as mathjs.ObjectNode).properties);
      return { type: "record", fields: fields.map(([name, value]) => [name, inner(value)]) };
    }
    case "RelationalNode":
      throw new EloAuditError("write a chain of comparisons as a < b and b < c.");
  }
  throw new EloAuditError(`"${node}" is not allowed in an audit. docs/audits.md lists what an expression may hold.`);
}

function parseTree(source: string): mathjs.MathNode {
  if (source.length > LONGEST_EXPRESSION) {
    throw new EloAuditError(`the expression is over the limit of ${LONGEST_EXPRESSION} characters.`);
  }
  try {
    return parse(straighten(source));
  } catch (error) {
    const cause = error instanceof RangeError ? "it is nested too deeply" : messageOf(error);
    const hint = /\d,\d{3}\b/.test(source) ? " Write numbers without thousands separators." : "";
    throw new EloAuditError(`cannot read "${source.trim().slice(0, 80)}": ${cause}.${hint}`);
  }
}

/** Trees are kept, since the same few come up again and again: our own formulas, a table's columns, a preview's values. */
export const parseExpression: (source: string) => Expression = oncePerText((source) => convert(parseTree(source)));

/** An expression, or `name = expression`. */
export function parseStatement(source: string): { name: string | null; expression: Expression } {
  const tree = parseTree(source);
  const { type, object, index, value } = tree as mathjs.AssignmentNode;
  if (type !== "AssignmentNode" || index || object.type !== "SymbolNode")
    return { name: null, expression: convert(tree) };
  return { name: object.name, expression: convert(value) };
}
