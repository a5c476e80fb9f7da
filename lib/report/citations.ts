import { describeMoment } from "../base/days.ts";
import { counted, trimmed } from "../base/format.ts";
import type { Board, Row } from "../boards/board.ts";
import type { BoardLookup, Quotation } from "../notebook/origins.ts";
import { describeRange } from "../ratings/rank-range.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { Citation } from "./ledger.ts";
import { escapeText } from "./markdown-text.ts";
import { asSentence, describeReading, linkOut, passageAddress, quoted, quotedLast, shortHash } from "./wording.ts";

function readingLine(reading: Reading, address: string = reading.url): string {
  const hash = reading.parts[0] ? `, ${shortHash(reading.parts[0].sha256)}` : "";
  return `${linkOut(escapeText(new URL(reading.url).host), address)}, ${describeReading(reading)}${hash}.`;
}

function describeRow({ name, rating, low, high, votes, rank, rankRange, preliminary }: Row): string {
  const facts = [
    `rating ${trimmed(rating, 6)}`,
    low === null || high === null ? "no interval given" : `95% interval ${trimmed(low, 6)} to ${trimmed(high, 6)}`,
    votes !== null && counted(votes, "vote"),
    rank !== null && `rank ${rank}`,
    rankRange && `rank range ${describeRange(rankRange)}`,
    preliminary && "marked preliminary",
  ];
  return `**${escapeText(name)}**: ${facts.filter(Boolean).join(", ")}.`;
}

/** "styleControl on". */
export function describeSettings({ settings }: Board): string[] {
  return Object.entries(settings).map(
    ([name, value]) => `${name} ${value === true ? "on" : value === false ? "off" : value}`,
  );
}

function describeBoard({ on: { board } }: BoardLookup): string {
  const facts = [
    `${board.partial ? "a partial list of " : ""}${counted(board.rows.length, "row")}`,
    board.date && `dated ${describeMoment(board.date)}`,
    board.version && `version ${board.version}`,
    board.anchor && `${board.anchor.name} fixed at ${trimmed(board.anchor.rating)}`,
    ...describeSettings(board),
    board.totalVotes !== null && `${counted(board.totalVotes, "vote")} in all`,
  ];
  return `**The board**: ${escapeText(facts.filter(Boolean).join(", "))}.`;
}

/** How an edited passage reads now. */
export function editNote({ latest }: Quotation): string {
  if (!latest) return "";
  const now = latest.sentence ? `the closest new wording is ${quotedLast(latest.sentence)}` : "the passage is gone.";
  return `In the reading of ${describeMoment(latest.reading.observed)} ${now}`;
}

function describeQuotation(quotation: Quotation): string {
  if (!quotation.found) return `${quoted(quotation.words)} The source has not been read, so the quote is unchecked.`;
  const { reading, passage } = quotation.found;
  const page = passage.page === null ? "" : `Page ${passage.page}, `;
  const edit = quotation.latest ? ` **Since edited.** ${editNote(quotation)}` : "";
  return `${quoted(passage.sentence)} ${page}${readingLine(reading, passageAddress(reading, passage))}${edit}`;
}

export function citationMarkdown(citation: Citation): string {
  switch (citation.type) {
    case "lookup":
      return `${citation.row ? describeRow(citation.row) : describeBoard(citation)} ${readingLine(citation.on.reading)}`;
    case "quotation":
      return describeQuotation(citation);
    case "reading":
      return `A reading of ${readingLine(citation.reading)}`;
    case "typed": {
      const figure = `**${escapeText(citation.shown)}**`;
      if (citation.seen)
        return `${figure}: transcribed by the author, who saw it in: ${escapeText(citation.seen.where)}.`;
      const what = citation.title ? `${escapeText(asSentence(citation.title))} ` : "";
      return `${figure}: ${what}${what ? "Typed" : "typed"} in by the author${citation.name ? ` as \`${citation.name}\`` : ""}.`;
    }
  }
}

/** The source that a citation is listed under. Null for the author's own inputs. */
export function sourceOf(citation: Citation): string | null {
  if (citation.type === "lookup") return citation.on.source;
  return citation.type === "typed" ? (citation.seen?.source ?? null) : citation.source;
}
