import { spokenDay } from "../../base/days.ts";
import { listOf } from "../../base/format.ts";
import { titleOf } from "../../checks/summary.ts";
import type { Check, VerdictOnDay } from "../../checks/verdict.ts";
import type { CheckedClaim } from "../../notebook/blocks/claim.ts";
import { equationText, stepEquations } from "../../notebook/equations.ts";
import { parseExpression } from "../../notebook/expressions/parse.ts";
import type { Ledger } from "../ledger.ts";
import { escapeText } from "../markdown-text.ts";
import { anchor, bullets, joinParagraphs, section, VERDICT_LABELS } from "../wording.ts";
import { remainingWorkings } from "../workings.ts";
import { laterDay } from "./verdicts.ts";

/** One check that is met does not make a claim hold: a caveat may follow it. */
const CHECK_LABELS: Record<Check["outcome"], string> = { ...VERDICT_LABELS, holds: "✓ Matches", note: "Note" };

const ROUNDING =
  "*Figures in the text are rounded, so they may not add up exactly. The sums here use the unrounded figures.*";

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
  const links = rows.map((row) => ledger.linked({ shown: row.name, origin: { type: "lookup", on, row } }));
  const board = ledger.linked({ shown: ledger.dated(on), origin: { type: "lookup", on, row: null } });
  return `Figures: ${links.length > 0 ? `${listOf(links)} on ` : ""}${board}.`;
}

function claimChecks(checked: CheckedClaim, ledger: Ledger): string {
  const { onTheDay, now } = checked.judgement;
  const said = new Set(onTheDay.checks.map(({ sentence }) => sentence));
  const news = now.checks.filter(({ name, outcome, sentence }) => {
    return !said.has(sentence) && (outcome !== "note" || name === "other-pool");
  });
  const then = [
    `### ${anchor(`checks-${checked.id.toLowerCase()}`)}${escapeText(titleOf(checked.claim))}`,
    checkList(checked.id, onTheDay.checks, ledger),
    checked.actual && `Compared with ${ledger.linked({ shown: "the author’s own figure", origin: checked.actual })}.`,
    rowsUsed(onTheDay, ledger),
  ];
  const day = laterDay(checked);
  const later = day && checkList(checked.id, news, ledger);
  return joinParagraphs([...then, ...(later ? [`As of ${spokenDay(day)}:`, later, rowsUsed(now, ledger)] : [])]);
}

/** Each claim's checks, then the workings that the text links to. */
export function arithmeticSection(claims: readonly CheckedClaim[], ledger: Ledger): string {
  const checks = claims.map((claim) => claimChecks(claim, ledger));
  const workings = remainingWorkings(ledger);
  const heading = workings.length > 0 && `### ${anchor("workings")}Workings behind the text`;
  const body = joinParagraphs([...checks, heading, ...workings]);
  return body && section("The arithmetic", ROUNDING, body);
}
