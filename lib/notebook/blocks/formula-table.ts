import { capitalised } from "../../base/format.ts";
import type { Block, PrintedValue } from "../content.ts";
import { display, spelledOut } from "../display.ts";
import { equationText } from "../equations.ts";
import type { ValueOfName } from "../expressions/evaluate.ts";
import type { Equation, Working } from "../origins.ts";
import type { Value } from "../values.ts";
import { atField, type BlockContext } from "./context.ts";

export type Table = Block["exhibit"] & { type: "table" };

/** What one row is worked out from. */
export interface RowInput {
  value: Value;
  /** The author's name for the row, which heads it. */
  label?: string;
}

/** A cell's own working, as against that of the row's item or of a name that it only repeats. */
function ownWorking({ origin }: Value, item: RowInput): Working | null {
  return origin?.type === "working" && origin.name === null && origin !== item.value.origin ? origin : null;
}

/** The column's title names the cell's own sum. */
function cellEquations({ steps, results, inParts }: Working, column: string): Equation[] {
  return [...steps, ...results.map((line) => (inParts ? line : { ...line, label: column }))];
}

/** One working for a row, since its cells often share steps. */
function rowCells(item: RowInput, values: Value[], columns: string[]): PrintedValue[] {
  const own = values.map((value) => ownWorking(value, item));
  const lines = own.flatMap((working, index) => (working ? cellEquations(working, columns[index]!) : []));
  const steps = [...new Map(lines.map((line) => [equationText(line), line])).values()];
  // What is typed in the block itself is there for all to see.
  const isTraced = ({ origin }: Value): boolean => origin?.type !== "typed" || origin.name !== null;
  const inputs = own.flatMap((working) => working?.inputs ?? []).filter(isTraced);
  const title = `The table’s line for “${item.label ?? (values[0] && display(values[0]))}”`;
  const merged: Working = {
    type: "working",
    name: null,
    title,
    expression: null,
    steps,
    results: [],
    inParts: true,
    inputs,
  };
  return values.map((value, index) => ({
    shown: display(value),
    origin: own[index] ? merged : isTraced(value) ? value.origin : null,
  }));
}

/** A column for each formula and a row for each item, which the formulas know as `variable`. */
export async function formulaTable(
  context: BlockContext,
  variable: string,
  items: readonly RowInput[],
  formulas: Record<string, string>,
): Promise<Table> {
  const { scope } = context;
  const filled: Value[][] = items.map(() => []);
  const columns: Table["columns"] = [];
  for (const [title, formula] of Object.entries(formulas)) {
    await atField(context, title, async () => {
      for (const [row, item] of items.entries()) {
        const names: ValueOfName = async (name) => (name === variable ? item.value : scope.names(name));
        const value = await scope.evaluate(formula, names);
        // A value that cannot be printed is blamed on its column.
        display(value);
        filled[row]!.push(value);
      }
    });
    columns.push({ title, numeric: filled.every((values) => values.at(-1)!.type !== "text") });
  }
  const titles = Object.keys(formulas);
  const rows = items.map((item, row) => [
    ...(item.label === undefined ? [] : [{ shown: item.label, origin: null }]),
    ...rowCells(item, filled[row]!, titles),
  ]);
  const heading = { title: capitalised(spelledOut(variable)), numeric: false };
  return { type: "table", columns: items[0]?.label === undefined ? columns : [heading, ...columns], rows };
}
