import { listOf } from "../base/format.ts";
import { display, putIn } from "../notebook/display.ts";
import { printExpression } from "../notebook/expressions/print.ts";
import type { Working } from "../notebook/origins.ts";
import type { Value } from "../notebook/values.ts";
import { provenance } from "./citations.ts";
import type { Ledger } from "./ledger.ts";
import { escapeText } from "./markdown-text.ts";
import { anchor, blockquote } from "./wording.ts";

function describeInput(value: Value, ledger: Ledger): string {
  const origin = value.origin!;
  const row = origin.type === "lookup" && origin.row && value.type !== "text" ? origin.row.name : null;
  const isPlain = [value, ...(value.type === "list" ? value.items : [])].every(
    ({ type }) => !/record|absent/.test(type),
  );
  const words = value.type === "record" ? value.shown : isPlain ? display(value) : undefined;
  const shown = value.type === "number" ? printExpression(putIn(value)) : (words ?? "these figures");
  return ledger.linked({ shown, origin }) + (row ? ` for ${escapeText(row)}` : "");
}

/** Inputs from one place share its mention. */
function describeInputs(inputs: Working["inputs"], ledger: Ledger): string {
  const places = new Map<string, Set<string>>();
  for (const input of inputs) {
    const place = provenance(input.origin!, ledger);
    places.set(place, (places.get(place) ?? new Set<string>()).add(describeInput(input, ledger)));
  }
  return [...places].map(([place, figures]) => `${listOf([...figures])} (${escapeText(place)})`).join("; ");
}

/** Formula, numbers put in and result, then where each number came from. Nothing if it is already printed. */
export function workingMarkdown(working: Working, ledger: Ledger): string {
  const id = ledger.idOf(working);
  if (!ledger.isFirst(id)) return "";
  return blockquote(
    `${anchor(id)}**Working ${id.slice(1)}**${working.title ? ` · ${escapeText(working.title)}` : ""}`,
    ledger.arithmetic([...working.steps, ...working.results]),
    working.inputs.length > 0 && `From ${describeInputs(working.inputs, ledger)}.`,
  );
}

/** The workings that the text refers to and does not print. Each may bring in more, as its inputs. */
export function remainingWorkings(ledger: Ledger): string[] {
  const printed: string[] = [];
  for (const { origin } of ledger.workings) printed.push(workingMarkdown(origin, ledger));
  return printed.filter(Boolean);
}
