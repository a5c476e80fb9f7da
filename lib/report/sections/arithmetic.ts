import { groupBy, present, unique } from "../../base/collections.ts";
import { spokenDay } from "../../base/days.ts";
import { listOf } from "../../base/format.ts";
import { titleOf } from "../../checks/summary.ts";
import type { Check, VerdictOnDay } from "../../checks/verdict.ts";
import type { CheckedClaim } from "../../notebook/blocks/claim.ts";
import { display, putIn } from "../../notebook/display.ts";
import { equationText, stepEquations } from "../../notebook/equations.ts";
import { parseExpression } from "../../notebook/expressions/parse.ts";
import { printExpression } from "../../notebook/expressions/print.ts";
import { type Working, wholeBoard } from "../../notebook/origins.ts";
import type { Value } from "../../notebook/values.ts";
import type { Ledger } from "../ledger.ts";
import { escapeText } from "../markdown-text.ts";
import { anchor, blockquote, bullets, joinParagraphs, section, VERDICT_LABELS } from "../wording.ts";
import { laterDay } from "./verdicts.ts";

/** One check that is met does not make a claim hold: a caveat may follow it. */
const CHECK_LABELS: Record<Check["outcome"], string> = { ...VERDICT_LABELS, holds: "✓ Matches", note: "Note" };

const ROUNDING =
  "*Figures in the text are rounded, so they may not add up exactly. The sums here use the unrounded figures.*";

/** Nothing for a value that has too many parts to print. */
function inputWords(value: Value): string | undefined {
  if (value.type === "number") return printExpression(putIn(value));
  if (value.type === "record") return value.shown;
  const parts = value.type === "list" ? value.items : [value];
  return parts.some(({ type }) => type === "record" || type === "absent") ? undefined : display(value);
}

function describeInput(value: Value, ledger: Ledger): string {
  const origin = value.origin!;
  const row = origin.type === "lookup" && value.type !== "text" && origin.row?.name;
  const figure = ledger.linked({ shown: inputWords(value) ?? "these figures", origin });
  return row ? `${figure} for ${escapeText(row)}` : figure;
}

/** Formula, numbers put in and result, then where each number came from. Nothing if it is already printed. */
export function workingMarkdown(working: Working, ledger: Ledger): string {
  const id = ledger.idOf(working);
  if (!ledger.isFirst(id)) return "";
  const inputs = working.inputs.map((input) => ({
    place: ledger.provenance(input.origin!),
    figure: describeInput(input, ledger),
  }));
  // Inputs from one place share its mention.
  const places = [...groupBy(inputs, ({ place }) => place)].map(
    ([place, own]) => `${listOf(unique(own.map(({ figure }) => figure)))} (${escapeText(place)})`,
  );
  return blockquote(
    `${anchor(id)}**Working ${id.slice(1)}**${working.title ? ` · ${escapeText(working.title)}` : ""}`,
    ledger.arithmetic([...working.steps, ...working.results]),
    places.length > 0 && `From ${places.join("; ")}.`,
  );
}

/** A note is printed once in a report, and a sum once for each claim, since each claim's checks are opened alone. */
function checkList(id: string, checks: readonly Check[], ledger: Ledger): string {
  const items = checks
    .filter(({ outcome, sentence }) => outcome !== "note" || ledger.isFirst(sentence))
    .map(({ outcome, sentence, steps }) => {
      const equations = stepEquations(steps, parseExpression).filter((each) => ledger.isFirst(id + equationText(each)));
      return joinParagraphs([`**${CHECK_LABELS[outcome]}.** ${escapeText(sentence)}`, ledger.arithmetic(equations)]);
    });
  return bullets(items);
}

function rowsUsed({ shown: on, rows }: VerdictOnDay, ledger: Ledger): string | null {
  if (!on) return null;
  const origin = wholeBoard(on);
  const links = listOf(rows.map((row) => ledger.linked({ shown: row.name, origin: { ...origin, row } })));
  return `Figures: ${links && `${links} on `}${ledger.linked({ shown: ledger.provenance(origin), origin })}.`;
}

function claimChecks(checked: CheckedClaim, ledger: Ledger): string {
  const { id, claim, actual, judgement } = checked;
  const { onTheDay, now } = judgement;
  const then = joinParagraphs([
    `### ${anchor(`checks-${id.toLowerCase()}`)}${escapeText(titleOf(claim))}`,
    checkList(id, onTheDay.checks, ledger),
    actual && `Compared with ${ledger.linked({ shown: "the author’s own figure", origin: actual })}.`,
    rowsUsed(onTheDay, ledger),
  ]);
  const said = new Set(onTheDay.checks.map(({ sentence }) => sentence));
  const isNews = ({ name, outcome, sentence }: Check): boolean =>
    !said.has(sentence) && (outcome !== "note" || name === "other-pool");
  const day = laterDay(checked);
  const later = day && checkList(id, now.checks.filter(isNews), ledger);
  return later ? joinParagraphs([then, `As of ${spokenDay(day)}:`, later, rowsUsed(now, ledger)]) : then;
}

/** Each claim's checks, then the workings that the text links to and does not print. */
export function arithmeticSection(claims: readonly CheckedClaim[], ledger: Ledger): string {
  const checks = claims.map((claim) => claimChecks(claim, ledger));
  const workings: string[] = [];
  // The list grows on the way, since a working may bring in more as its inputs.
  for (const working of ledger.workings) workings.push(workingMarkdown(working, ledger));
  const heading = present(workings).length > 0 && `### ${anchor("workings")}Workings behind the text`;
  const body = joinParagraphs([...checks, heading, ...workings]);
  return body && section("The arithmetic", ROUNDING, body);
}
