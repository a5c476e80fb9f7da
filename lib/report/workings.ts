import { listOf } from "../base/format.ts";
import { putIn } from "../notebook/display.ts";
import { printExpression } from "../notebook/expressions/print.ts";
import type { ValueOrigin, Working } from "../notebook/origins.ts";
import type { Ledger } from "./ledger.ts";
import { escapeText } from "./markdown-text.ts";
import { anchor, blockquote } from "./wording.ts";

/** Where a figure came from, in a few words of plain text. */
export function provenance(origin: ValueOrigin, ledger: Ledger): string {
  switch (origin.type) {
    case "working":
      return `working ${ledger.idOf(origin).slice(1)}`;
    case "lookup":
      return ledger.dated(origin.on);
    case "quotation":
      return ledger.titleOf(origin.source);
    case "reading":
      return ledger.dated(origin);
    case "typed":
      return origin.seen ? `transcribed from ${ledger.titleOf(origin.seen.source)}` : "typed in by the author";
  }
}

function describeInput({ label, value }: Working["inputs"][number], ledger: Ledger): string {
  const origin = value.origin!;
  const figure = value.type === "number" ? printExpression(putIn(value)) : value.type === "record" && value.shown;
  const whose = figure && origin.type === "lookup" && origin.row ? ` for ${escapeText(origin.row.name)}` : "";
  return ledger.linked({ shown: figure || label, origin }) + whose;
}

/** Inputs from one place share its mention. */
function describeInputs(inputs: Working["inputs"], ledger: Ledger): string {
  const places = new Map<string, Set<string>>();
  for (const input of inputs) {
    const place = provenance(input.value.origin!, ledger);
    places.set(place, (places.get(place) ?? new Set<string>()).add(describeInput(input, ledger)));
  }
  return [...places].map(([place, figures]) => `${listOf([...figures])} (${escapeText(place)})`).join("; ");
}

/** Formula, numbers put in and result, then where each number came from. */
export function workingMarkdown(working: Working, ledger: Ledger): string {
  const id = ledger.idOf(working);
  return blockquote(
    `${anchor(id)}**Working ${id.slice(1)}**${working.title ? ` · ${escapeText(working.title)}` : ""}`,
    ledger.arithmetic(working.equations),
    working.inputs.length > 0 && `From ${describeInputs(working.inputs, ledger)}.`,
  );
}

/** The workings that the text refers to and does not print. Each may bring in more, as its inputs. */
export function remainingWorkings(ledger: Ledger): string[] {
  const printed: string[] = [];
  for (const { origin } of ledger.workings) if (ledger.place(origin)) printed.push(workingMarkdown(origin, ledger));
  return printed;
}
