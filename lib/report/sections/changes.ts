import { dayOf } from "../../base/days.ts";
import type { BoardChange, Changes } from "../changes.ts";
import { describeBoardDiff } from "../diff-board-prose.ts";
import { describeEdition } from "../edition-name.ts";
import type { Ledger } from "../ledger.ts";
import { escapeText, table } from "../markdown-text.ts";
import { proseMarkdown } from "../prose.ts";
import { bullets, joinParagraphs, quoted, section } from "../wording.ts";

const MOST_LISTED = 5;

function verdictChange({ before, after }: Changes["verdicts"][number]): string {
  const moves = [
    before.verdict !== after.verdict && `on its own date, from ${before.verdict} to **${after.verdict}**`,
    before.now !== after.now && `on the latest reading, from ${before.now} to **${after.now}**`,
  ];
  return `${escapeText(after.title)}. The verdict changed ${moves.filter(Boolean).join("; ")}.`;
}

function quoteChange({ before, after }: Changes["quotes"][number], ledger: Ledger): string {
  const source = quoted(ledger.titleOf(after.source));
  const now = after.wording ? `It now says ${quoted(after.wording)}` : "The passage is gone.";
  if (before.status === "unread") return `The source ${source} has now been read. ${now}`;
  return `The source ${source} was edited. ${before.wording ? `It said ${quoted(before.wording)} ` : ""}${now}`;
}

function boardChange({ before, after, diff }: BoardChange, ledger: Ledger): string {
  const days = [before, after].map(({ reading }) => dayOf(reading.observed));
  const span = days[0] === days[1] ? `read again on ${days[1]}` : `from ${days[0]} to ${days[1]}`;
  return joinParagraphs([
    `**The board ${quoted(ledger.titleOf(after.source))}, ${span}.**`,
    proseMarkdown(describeBoardDiff(diff, MOST_LISTED)),
  ]);
}

export function changesSection(changes: Changes, boards: readonly BoardChange[], ledger: Ledger): string {
  const { since, auditEdited, verdicts, quotes, figures } = changes;
  const items = [...verdicts.map(verdictChange), ...new Set(quotes.map((quote) => quoteChange(quote, ledger)))];
  const still = items.length + figures.length === 0 ? ", no verdict, quote or figure in this report has changed." : ":";
  return section(
    "What changed",
    `Since ${describeEdition(since)}${still}`,
    bullets(items),
    figures.length > 0 &&
      table(
        [{ title: "Figure" }, { title: "Was", align: "right" }, { title: "Is", align: "right" }],
        figures.map(({ label, before, after }) => [label, before, after].map(escapeText)),
      ),
    auditEdited && "The audit’s own text was also edited between the two.",
    ...boards.map((board) => boardChange(board, ledger)),
  );
}
