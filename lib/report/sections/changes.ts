import { present, unique } from "../../base/collections.ts";
import { spokenDay } from "../../base/days.ts";
import type { BoardChange, Changes } from "../changes.ts";
import { parseEditionName } from "../edition-name.ts";
import { headlines } from "../headlines.ts";
import type { Ledger } from "../ledger.ts";
import { escapeText, rightAligned, table } from "../markdown-text.ts";
import type { ClaimResult } from "../results.ts";
import { bullets, quoted, section, VERDICT_LABELS } from "../wording.ts";

/** Rows below this place are counted, and not named. */
const LOWEST_PLACE = 10;

/** Plain text. */
export function verdictChange({ before, after }: Changes["verdicts"][number]): string {
  // Format 1 has no labels.
  const labelOf = (claim: ClaimResult, time: "verdict" | "now"): string =>
    (time === "now" ? claim.nowLabel : claim.label) ?? VERDICT_LABELS[claim[time]].slice(2);
  const move = (time: "verdict" | "now", when: string): string | false =>
    before[time] !== after[time] && `${when}, from “${labelOf(before, time)}” to “${labelOf(after, time)}”`;
  const moves = present([move("verdict", "for the day it was made"), move("now", "on the latest figures")]);
  return `The verdict on “${after.title}” changed ${moves.join("; ")}.`;
}

function quoteChange({ before, after }: Changes["quotes"][number], ledger: Ledger): string {
  const source = quoted(ledger.titleOf(after.source));
  const now = after.wording ? `It now says ${quoted(after.wording)}` : "The passage is gone.";
  if (before.status === "unread") return `The source ${source} has now been read. ${now}`;
  return `The source ${source} was edited. ${before.wording ? `It said ${quoted(before.wording)} ` : ""}${now}`;
}

function boardChange({ before, after, diff }: BoardChange, ledger: Ledger): string {
  const [from, to] = [before, after].map(({ reading }) => spokenDay(reading.observed));
  const span = from === to ? `on ${to}` : `from ${from} to ${to}`;
  const news = headlines(diff.events, { lowest: LOWEST_PLACE }) || "No rating moved by more than its margin of error.";
  return `**${escapeText(ledger.titleOf(after.source))}, ${span}.** ${escapeText(news)}`;
}

/** What happened on the boards, and then what that did to the report. */
export function changesSection(changes: Changes, boards: readonly BoardChange[], ledger: Ledger): string {
  const { since, auditEdited, removed, verdicts, quotes, figures } = changes;
  const { time } = parseEditionName(since);
  const items = [
    ...verdicts.map(verdictChange).map(escapeText),
    ...removed.map(({ title }) => `The claim ${quoted(title)} was removed.`),
    ...unique(quotes.map((quote) => quoteChange(quote, ledger))),
  ];
  const rows = figures.map(({ label, before, after }) => [label, before, after].map(escapeText));
  return section(
    "What changed",
    ...boards.map((board) => boardChange(board, ledger)),
    `Since this report’s ${time ? `version of ${spokenDay(time)}` : "first version"}${items.length + figures.length === 0 ? ", no verdict or quote has changed." : ":"}`,
    bullets(items),
    rows.length > 0 && table([{ title: "Figure" }, rightAligned("Was"), rightAligned("Is")], rows),
    auditEdited && "The author also edited the text between the two.",
  );
}
