import { describeMoment, spokenDay } from "../base/days.ts";
import { capitalised, counted, trimmed } from "../base/format.ts";
import type { Board, Row } from "../boards/board.ts";
import { describeSettings } from "../notebook/display.ts";
import type { BoardLookup, Quotation, ValueOrigin } from "../notebook/origins.ts";
import { describeRange } from "../ratings/rank-range.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { Citation, Ledger } from "./ledger.ts";
import { escapeText } from "./markdown-text.ts";
import { asSentence, howObtained, linkOut, passageAddress, quoted, quotedLast } from "./wording.ts";

/** Where a figure came from, in a few words of plain text. */
export function provenance(origin: ValueOrigin, ledger: Ledger): string {
  switch (origin.type) {
    case "working":
      return `working ${ledger.idOf(origin).slice(1)}${origin.title ? `, “${origin.title}”` : ""}`;
    case "lookup":
      return ledger.dated(origin.on);
    case "quotation":
      return ledger.titleOf(origin.source);
    case "reading":
      return ledger.dated(origin);
    case "typed":
      return origin.seen ? `typed in from ${ledger.titleOf(origin.seen.source)}` : "typed in by the author";
  }
}

/** The line under a table or chart: the author's words, and what it draws on. */
export function captionOf(caption: string | null, basis: readonly ValueOrigin[], ledger: Ledger): string {
  const links = new Set(basis.map((origin) => ledger.linked({ shown: provenance(origin, ledger), origin })));
  const from = links.size > 0 && `Source: ${[...links].join("; ")}.`;
  const text = [caption && escapeText(caption).trim(), from].filter(Boolean);
  return text.length > 0 ? `*${text.join(" ")}*` : "";
}

/** "Picture Arena, read on 15 October 2026 at 09:30:00 UTC, from the site." */
function readingLine(title: string, reading: Reading, address: string = reading.url): string {
  const time = describeMoment(reading.observed).slice(11);
  const when = `${spokenDay(reading.observed)}${time && ` at ${time}`}`;
  return `${linkOut(escapeText(title), address)}, read on ${when}, ${howObtained(reading)}.`;
}

function describeRow(
  { name, rating, low, high, votes, rank, rankRange, preliminary }: Row,
  { ranksOnly }: Board,
): string {
  const margin =
    low === null || high === null
      ? "no margin of error given"
      : `give or take ${trimmed((high - low) / 2, 6)} (95% sure to lie between ${trimmed(low, 6)} and ${trimmed(high, 6)})`;
  const facts = [
    !ranksOnly && `rating ${trimmed(rating, 6)}, ${margin}`,
    votes !== null && counted(votes, "vote"),
    rank !== null && `rank ${rank}`,
    rankRange && `could rank ${describeRange(rankRange)}`,
    preliminary && "marked preliminary",
  ];
  return `**${escapeText(name)}**: ${facts.filter(Boolean).join(", ")}.`;
}

function describeBoard({ on: { board }, fact }: BoardLookup): string {
  if (fact) return `**${escapeText(capitalised(fact))}**.`;
  const facts = [
    `${board.partial ? "a partial list of " : ""}${counted(board.rows.length, "entry", "entries")}`,
    board.date && `dated ${spokenDay(board.date)}`,
    board.version && `version ${board.version}`,
    board.anchor && `${board.anchor.name} fixed at ${trimmed(board.anchor.rating)}`,
    ...describeSettings(board),
    board.totalVotes !== null && `${counted(board.totalVotes, "vote")} in all`,
  ];
  return `**The leaderboard**: ${escapeText(facts.filter(Boolean).join(", "))}.`;
}

/** How an edited passage reads now. */
export function editNote({ latest }: Quotation): string {
  if (!latest) return "";
  const now = latest.sentence ? `the closest wording was ${quotedLast(latest.sentence)}` : "the passage was gone.";
  return `By ${spokenDay(latest.reading.observed)} ${now}`;
}

function describeQuotation(quotation: Quotation, title: string): string {
  if (!quotation.found) return `${quoted(quotation.words)} The source has not been read, so the quote is unchecked.`;
  const { reading, passage } = quotation.found;
  const page = passage.page === null ? "" : `Page ${passage.page} of `;
  const edit = quotation.latest ? ` **Since edited.** ${editNote(quotation)}` : "";
  return `${quoted(passage.sentence)} ${page}${readingLine(title, reading, passageAddress(reading, passage))}${edit}`;
}

export function citationMarkdown(citation: Citation, ledger: Ledger): string {
  switch (citation.type) {
    case "lookup": {
      const { row, on } = citation;
      return `${row ? describeRow(row, on.board) : describeBoard(citation)} ${readingLine(on.title ?? ledger.titleOf(on.source), on.reading)}`;
    }
    case "quotation":
      return describeQuotation(citation, ledger.titleOf(citation.source));
    case "reading":
      return readingLine(ledger.titleOf(citation.source), citation.reading);
    case "typed": {
      const { shown, seen, title } = citation;
      const what = title ? `${asSentence(title)} Typed` : "typed";
      return `**${escapeText(shown)}**: ${escapeText(`${what} in by the author${seen ? `, who saw it in: ${seen.where}` : ""}.`)}`;
    }
  }
}

/** The source that a citation is listed under. Null for the author's own inputs. */
export function sourceOf(citation: Citation): string | null {
  if (citation.type === "lookup") return citation.on.source;
  return citation.type === "typed" ? (citation.seen?.source ?? null) : citation.source;
}
