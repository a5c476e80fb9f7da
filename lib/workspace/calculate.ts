import { declareCalc } from "../notebook/blocks/calc.ts";
import { putIn } from "../notebook/display.ts";
import { equation, equationText } from "../notebook/equations.ts";
import { printExpression } from "../notebook/expressions/print.ts";
import { declareAudit } from "../notebook/notebook.ts";
import type { Equation, ValueOrigin, Working } from "../notebook/origins.ts";
import { Problems } from "../notebook/problems.ts";
import { Scope } from "../notebook/scope.ts";
import { type Plain, toPlain, type Value } from "../notebook/values.ts";
import { auditNames, loadAudit } from "./audits.ts";
import { type InWorkspace, Workspace } from "./workspace.ts";

export interface Calculation {
  /** Of the last line. */
  value: Plain;
  shown: string;
  /** Formula, numbers put in and result, an equation an item. */
  working: string[];
}

/** Adds the workings behind a value, inputs first. A loop, since a chain of names may be longer than the call stack. */
function addWorkings(origin: ValueOrigin | null, found: Set<Working>): void {
  const isNew = (each: ValueOrigin | null): each is Working => each?.type === "working" && !found.has(each);
  const waiting = [origin].filter(isNew);
  for (let working = waiting.at(-1); working; working = waiting.at(-1)) {
    const input = working.inputs.map(({ origin }) => origin).find(isNew);
    if (input) waiting.push(input);
    else found.add(waiting.pop()!);
  }
}

/** With the names and calls that the author typed, which a report leaves out. */
function asWritten({ name, expression, steps, results: [sum], inParts }: Working): Equation[] {
  return sum && !inParts
    ? [...steps, equation(name, expression!, ...sum.stages)]
    : [equation(name, expression!), ...steps];
}

/** Only what the expression needs is worked out, so a fault elsewhere in the audit is no obstacle. */
async function openAudit(workspace: Workspace, audit: string): Promise<Scope> {
  const [name] = auditNames(workspace.root, [audit]);
  const loaded = await loadAudit(workspace.root, name!);
  return (await declareAudit(loaded, workspace.evidenceFor(loaded))).scope;
}

export interface CalculateOptions extends InWorkspace {
  /** An audit whose sources and names the expression may use. */
  audit?: string | undefined;
}

/** Works out an expression, or the lines of a calc block. */
export async function calculate(text: string, { workspace, audit }: CalculateOptions = {}): Promise<Calculation> {
  const problems = new Problems("calc");
  const within = audit === undefined ? undefined : await openAudit(new Workspace(workspace), audit);
  const scope = new Scope(problems, within);
  const lines = await declareCalc({ text, line: 1 }, scope);
  if (text.trim() === "") problems.add(1, 'there is nothing to work out. Try "score(91)".');
  const workings = new Set<Working>();
  let last: Value | null = null;
  for (const { line, value } of lines) {
    last = await problems.attempt(line, value);
    addWorkings(last?.origin ?? null, workings);
  }
  if (last?.type === "absent") problems.add(lines.at(-1)!.line, `${last.reason}.`);
  problems.throwIfAny();
  if (last === null) within?.problems.throwIfAny();
  const value = last ?? { type: "text", value: "", origin: null };
  const working = [...workings].flatMap(asWritten).map(equationText);
  const shown =
    ("shown" in value && value.shown) || (value.type === "text" ? value.value : printExpression(putIn(value)));
  return { value: toPlain(value), shown, working };
}
