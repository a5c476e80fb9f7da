import { EloAuditError, expected } from "../../base/errors.ts";
import { derive } from "../derive.ts";
import { parseStatement } from "../expressions/parse.ts";
import type { Expression } from "../expressions/syntax.ts";
import { type Fields, splitComment } from "../fields.ts";
import { functionNamed } from "../functions/index.ts";
import type { Working } from "../origins.ts";
import type { Scope } from "../scope.ts";
import type { Value } from "../values.ts";

interface CalcLine {
  name: string | null;
  line: number;
  expression: Expression;
  value(): Promise<Value>;
}

interface WrittenLine {
  line: number;
  code: string;
  title: string | null;
  titleLine: number;
}

/** One statement a line, running on while a bracket is open. A comment beside or just above it is its title. */
export function writtenLines(text: string, firstLine: number): WrittenLine[] {
  const statements: WrittenLine[] = [];
  let [open, titleLine] = [0, 0];
  let title: string | null = null;
  for (const [index, written] of text.split("\n").entries()) {
    const { code: untrimmed, comment = "" } = splitComment(written);
    const [code, line] = [untrimmed.trim(), firstLine + index];
    if (comment.trim() && !/^\s*TODO\b/.test(comment)) [title, titleLine] = [comment.trim(), line];
    else if (!code) title = null;
    if (!code) continue;
    if (open > 0 && !/^\w+\s*=[^=]/.test(code)) statements.at(-1)!.code += ` ${code}`;
    else statements.push({ line, code, title, titleLine });
    const bare = statements
      .at(-1)!
      .code.slice(0, 20_000)
      .replace(/"(?:\\.|[^"\\])*"|'[^']*'|“[^”]*”/g, "");
    open = bare.split(/[([{]/).length - bare.split(/[)\]}]/).length;
    title = null;
  }
  return statements;
}

/** It works something out or is typed in. What is only looked up, or asserted, has no working to bear a title. */
function takesTitle(node: Expression): boolean {
  if (node.type === "field" || node.type === "item") return takesTitle(node.type === "field" ? node.record : node.list);
  if (node.type === "choice") return takesTitle(node.yes) && takesTitle(node.no);
  if (node.type !== "call") return node.type !== "name";
  return node.name !== "assert" && functionNamed(node.name, node.args.length).role !== "lookup";
}

export function isTitled({ code, title }: WrittenLine): boolean {
  try {
    return title !== null && takesTitle(parseStatement(code).expression);
  } catch (error) {
    // The fault is listed when the block is declared.
    expected(error);
    return false;
  }
}

/** Puts a calc block's names in scope. Nothing is worked out yet. */
export async function declareCalc(fields: Fields, scope: Scope): Promise<CalcLine[]> {
  const lines: CalcLine[] = [];
  for (const { line, code, title } of writtenLines(fields.text, fields.line)) {
    const declared = await scope.problems.attempt(line, () => {
      const { name, expression } = parseStatement(code);
      const work = (): Promise<Value> => derive(expression, scope.names, { name, title });
      if (name !== null) scope.define(name, line, work);
      return lines.push({ name, line, expression, value: name === null ? work : () => scope.names(name) });
    });
    const name = /^(\w+)\s*=[^=]/.exec(code)?.[1];
    if (declared === null && name) scope.defineBroken(name, line);
  }
  return lines;
}

/** The working that a line prints where it stands. A lookup has none, and an assertion is silent while it holds. */
export function workingOf({ expression, name }: CalcLine, value: Value): Working | null {
  const asserts = expression.type === "call" && expression.name === "assert";
  if (!asserts && name === null && value.type === "truth") {
    throw new EloAuditError("this condition checks nothing by itself. Put it in assert(...), or give it a name.");
  }
  const own = value.origin?.type === "working" && value.origin.expression === expression;
  return own && !asserts ? (value.origin as Working) : null;
}
