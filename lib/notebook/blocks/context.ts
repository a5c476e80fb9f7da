import * as v from "valibot";
import type { Row } from "../../boards/board.ts";
import { need } from "../expressions/operators.ts";
import { type Fields, lineOf, oneOrMany, words } from "../fields.ts";
import type { Problems } from "../problems.ts";
import { boardOf, findRow } from "../rows.ts";
import type { Scope } from "../scope.ts";
import type { SourceBoard } from "../source.ts";
import type { SourceValue, Value } from "../values.ts";

export interface BlockContext {
  fields: Fields;
  scope: Scope;
  problems: Problems;
}

/** A field that holds an expression, which YAML may have read as a number. */
export const expression: v.GenericSchema<unknown, string> = words;

/** A count of rows from the top, or their names. */
export const rowChoice: v.GenericSchema<unknown, number | string[]> = v.union([
  v.pipe(v.number(), v.integer(), v.minValue(1)),
  oneOrMany(words),
]);

/** Runs `work`, and blames the field's line if it fails. */
export function atField<Result>(
  context: BlockContext,
  field: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  return context.problems.at(lineOf(context.fields, field), work);
}

export function valueAt(context: BlockContext, field: string, source: string): Promise<Value> {
  return atField(context, field, () => context.scope.evaluate(source));
}

export function numberAt(context: BlockContext, field: string, source: string): Promise<number> {
  return atField(context, field, async () => need("number", await context.scope.evaluate(source), field).value);
}

export function sourceAt(context: BlockContext, field: string, source: string): Promise<SourceValue> {
  return atField(context, field, async () => need("source", await context.scope.evaluate(source), field));
}

export function boardAt(context: BlockContext, field: string, source: string): Promise<SourceBoard> {
  return atField(context, field, async () => boardOf(await context.scope.evaluate(source), field));
}

export function chosenRows(
  context: BlockContext,
  on: SourceBoard,
  choice: number | string[],
  field = "rows",
): Promise<Row[]> {
  return atField(context, field, () =>
    typeof choice === "number" ? on.board.rows.slice(0, choice) : choice.map((name) => findRow(on, name)),
  );
}
