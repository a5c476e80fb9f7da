import { cached, groupBy, present, unique } from "../../base/collections.ts";
import { describeMoment, spokenDay } from "../../base/days.ts";
import { capitalised, counted, listOf, spaced, trimmed } from "../../base/format.ts";
import type { Board, Row } from "../../boards/board.ts";
import { describeSettings } from "../../notebook/display.ts";
import type { BoardLookup, Quotation } from "../../notebook/origins.ts";
import type { SourceSummary } from "../../notebook/source-summary.ts";
import { describeRange } from "../../ratings/rank-range.ts";
import { isPlaceholder, withoutSecrets } from "../../snapshots/address.ts";
import { dataSetOf, type Reading } from "../../snapshots/reading.ts";
import type { Citation, Ledger } from "../ledger.ts";
import { escapeText, link, table } from "../markdown-text.ts";
import { anchor, asSentence, bullets, joinParagraphs, quoted, quotedLast, section } from "../wording.ts";
import { causeOf } from "./notices.ts";

const HOW_OBTAINED: Record<Reading["origin"], string> = {
  fetched: "from the site",
  rendered: "from the site, in a browser",
  archive: "from a web archive",
  git: "from a git history",
  imported: "from a saved copy",
  transcribed: "typed out, not saved from the site",
};

function howObtained(reading: Reading): string {
  return dataSetOf(reading) ? "from the site’s data set" : HOW_OBTAINED[reading.origin];
}

function linkOut(title: string, url: string): string {
  return isPlaceholder(url) ? escapeText(title) : link(escapeText(title), withoutSecrets(url));
}

/** The address of a passage: a PDF's page, or a text fragment whose terms each lie within one block. */
function passageAddress({ reading, passage: { exact, page } }: NonNullable<Quotation["found"]>): string {
  const address = withoutSecrets((reading.origin === "archive" && reading.parts[0]?.reached) || reading.url);
  if (page !== null) return `${address}#page=${page}`;
  const blocks = exact.split("\n");
  const terms = blocks.length > 1 ? [blocks[0]!, blocks.at(-1)!] : blocks;
  const encoded = terms.map((term) => encodeURIComponent(term.trim()).replaceAll("-", "%2D"));
  return `${address}#:~:text=${encoded.join(",")}`;
}

function fingerprintOf({ parts }: Reading): string {
  const hashes = parts.map(({ sha256 }) => `\`${sha256.slice(0, 16)}\``);
  return hashes.length > 3 ? `${hashes[0]} and ${counted(hashes.length - 1, "more part")}` : hashes.join(" ") || "–";
}

/** "Picture Arena, read on 15 October 2026 at 09:30:00 UTC, from the site." */
function readingLine(title: string, reading: Reading, address: string = reading.url): string {
  const time = describeMoment(reading.observed).slice(11);
  const when = `${spokenDay(reading.observed)}${time && ` at ${time}`}`;
  return `${linkOut(title, address)}, read on ${when}, ${howObtained(reading)}.`;
}

function describeRow(row: Row, { ranksOnly }: Board): string {
  const { name, rating, low, high, votes, rank, rankRange, preliminary } = row;
  const margin =
    low === null || high === null
      ? "no margin of error given"
      : `give or take ${trimmed((high - low) / 2, 6)} (95% sure to lie between ${trimmed(low, 6)} and ${trimmed(high, 6)})`;
  const facts = present([
    !ranksOnly && `rating ${trimmed(rating, 6)}, ${margin}`,
    votes !== null && counted(votes, "vote"),
    rank !== null && `rank ${rank}`,
    rankRange && `could rank ${describeRange(rankRange)}`,
    preliminary && "marked preliminary",
  ]);
  return `**${escapeText(name)}**: ${facts.join(", ")}.`;
}

function describeLookup({ on: { board }, row, fact }: BoardLookup): string {
  if (row) return describeRow(row, board);
  if (fact) return `**${escapeText(capitalised(fact))}**.`;
  const facts = present([
    `${board.partial ? "a partial list of " : ""}${counted(board.rows.length, "entry", "entries")}`,
    board.date && `dated ${spokenDay(board.date)}`,
    board.version && `version ${board.version}`,
    board.anchor && `${board.anchor.name} fixed at ${trimmed(board.anchor.rating)}`,
    ...describeSettings(board),
    board.totalVotes !== null && `${counted(board.totalVotes, "vote")} in all`,
  ]);
  return `**The leaderboard**: ${escapeText(facts.join(", "))}.`;
}

/** How an edited passage reads now. */
export function editNote({ latest }: Quotation): string {
  if (!latest) return "";
  const now = latest.sentence ? `the closest wording was ${quotedLast(latest.sentence)}` : "the passage was gone.";
  return `**Since edited.** By ${spokenDay(latest.reading.observed)} ${now}`;
}

function describeQuotation(quotation: Quotation, title: string): string {
  const { words, found } = quotation;
  if (!found) return `${quoted(words)} The source has not been read, so the quote is unchecked.`;
  const { sentence, page } = found.passage;
  const where = readingLine(title, found.reading, passageAddress(found));
  return spaced(quoted(sentence), page !== null && `Page ${page} of`, where, editNote(quotation));
}

function describeCitation(citation: Citation, ledger: Ledger): string {
  switch (citation.type) {
    case "lookup": {
      const { source, title = ledger.titleOf(source), reading } = citation.on;
      return `${describeLookup(citation)} ${readingLine(title, reading)}`;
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
function sourceOf(citation: Citation): string | null {
  if (citation.type === "lookup") return citation.on.source;
  return citation.type === "typed" ? (citation.seen?.source ?? null) : citation.source;
}

function citationsUnder(source: string | null, ledger: Ledger): string {
  const own = ledger.citations.filter((citation) => sourceOf(citation) === source);
  return bullets(own.map((citation) => anchor(ledger.idOf(citation)) + describeCitation(citation, ledger)));
}

const daysOf = (readings: readonly Reading[]): string[] => unique(readings.map(({ observed }) => spokenDay(observed)));

/** "Read on 2 March 2026 (from a saved copy)." */
function describeReadings(good: readonly Reading[]): string {
  if (good.length === 0) return "Not read yet.";
  const days = daysOf(good);
  const when = days.length > 3 ? `between ${days[0]} and ${days.at(-1)}` : `on ${listOf(days)}`;
  const how = listOf(unique(good.map(howObtained)), "or");
  return how === HOW_OBTAINED.fetched ? `Read ${when}.` : `Read ${when} (${how}).`;
}

/** Each note on where copies came from is printed once. `printed` has the source that it stands under. */
function notesOn({ readings, title }: SourceSummary, printed: Map<string, string>): string[] {
  const noted = readings.map(({ reading }) => reading).filter(({ note }) => note);
  const byWords = groupBy(noted, ({ note }) => {
    const under = cached(printed, note!, () => title);
    return under === title ? asSentence(withoutSecrets(note!)) : `Obtained as noted for “${under}”.`;
  });
  return [...byWords].map(([words, own]) =>
    own.length < readings.length ? `${listOf(daysOf(own))}: ${words}` : words,
  );
}

function describeSource(source: SourceSummary, notes: Map<string, string>): string {
  const { title, pageTitle, url, published, readings, board: on } = source;
  const settings = on && !on.fit && listOf(describeSettings(on.board));
  const good = readings.flatMap(({ reading, fault }) => (fault ? [] : reading));
  const facts = spaced(
    pageTitle && pageTitle !== title && asSentence(`“${pageTitle}”`),
    published && `Published on ${spokenDay(published)}.`,
    describeReadings(good),
    settings && `Settings: ${settings}.`,
    on?.board.voters && `Who votes: ${asSentence(on.board.voters)}`,
    on?.fit?.method,
    on?.fit && "Two players can share a range of ranks and still differ by more than chance.",
    on?.fit?.unrated.length && `${counted(on.fit.unrated.length, "player")} cannot be rated.`,
    ...notesOn(source, notes),
  );
  const host = new URL(url).host.replace(/^www\./, "");
  const where = isPlaceholder(url) || title.includes(host) ? "" : `, ${escapeText(host)}`;
  const last = good.at(-1);
  const copy = last && `Last copy: ${describeMoment(last.observed)}, fingerprint (SHA-256) ${fingerprintOf(last)}.`;
  return spaced(`${linkOut(title, url)}${where}.`, escapeText(facts), copy);
}

/** A short list, fit to paste. Call it last, when everything has been cited. */
export function sourcesSection(ledger: Ledger): string {
  const inputs = citationsUnder(null, ledger);
  const notes = new Map<string, string>();
  const items = ledger.sources.map((source, index) => anchor(`source-${index + 1}`) + describeSource(source, notes));
  return section("Sources", bullets(items), inputs && "### Figures typed in by the author", inputs);
}

/** For the HTML page alone: each figure and quote that was cited, and each copy with its fingerprint. */
export function recordSection(ledger: Ledger): string {
  const records = ledger.sources.flatMap(({ name, title, readings }) => {
    const rows = readings.map(({ reading, fault }) => [
      describeMoment(reading.observed),
      escapeText(howObtained(reading) + (fault ? `. Not used: ${causeOf(fault)}` : "")),
      fingerprintOf(reading),
    ]);
    const copies = table([{ title: "Read" }, { title: "How" }, { title: "Fingerprint (SHA-256)" }], rows);
    return [`#### ${escapeText(title)}`, citationsUnder(name, ledger), rows.length > 0 && copies];
  });
  return records.length > 0 ? joinParagraphs([`### ${anchor("record")}Every figure and copy`, ...records]) : "";
}

/** With no record to link to, a quote leads to its place on the page, and a figure to its source in the list. */
export function withoutRecord(markdown: string, { sources, citations }: Ledger): string {
  return markdown.replace(/\]\(#s(\d+)\)/g, (target, number: string) => {
    const cited = citations[Number(number) - 1];
    const found = cited?.type === "quotation" && !cited.latest && cited.found;
    if (found && !isPlaceholder(found.reading.url)) return link("", passageAddress(found)).slice(1);
    const index = sources.findIndex(({ name }) => cited && name === sourceOf(cited));
    return index < 0 ? target : `](#source-${index + 1})`;
  });
}
