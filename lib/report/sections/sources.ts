import { describeMoment, spokenDay } from "../../base/days.ts";
import { counted, listOf } from "../../base/format.ts";
import { describeSettings } from "../../notebook/display.ts";
import type { SourceSummary } from "../../notebook/source-summary.ts";
import { isPlaceholder, withoutSecrets } from "../../snapshots/address.ts";
import type { Reading } from "../../snapshots/reading.ts";
import { citationMarkdown, sourceOf } from "../citations.ts";
import type { Citation, Ledger, NumberedOrigin } from "../ledger.ts";
import { escapeText, link, table } from "../markdown-text.ts";
import {
  anchor,
  asSentence,
  bullets,
  howObtained,
  joinParagraphs,
  linkOut,
  passageAddress,
  section,
  shortHash,
} from "../wording.ts";
import { causeOf } from "./notices.ts";

const daysOf = (readings: readonly Reading[]): string[] => [
  ...new Set(readings.map(({ observed }) => spokenDay(observed))),
];

/** "Read on 2 March 2026 (from a saved copy)." */
function describeReadings({ readings }: SourceSummary): string {
  const good = readings.flatMap(({ reading, fault }) => (fault ? [] : [reading]));
  if (good.length === 0) return "Not read yet.";
  const days = daysOf(good);
  const when = days.length > 3 ? `between ${days[0]} and ${days.at(-1)}` : `on ${listOf(days)}`;
  const how = listOf([...new Set(good.map(howObtained))], "or");
  return how === "from the site" ? `Read ${when}.` : `Read ${when} (${how}).`;
}

/** Each note on where copies came from is printed once. `printed` has the source that it stands under. */
function notesOn({ readings, title }: SourceSummary, printed: Map<string, string>): string[] {
  const noted = new Map<string, Reading[]>();
  for (const { reading } of readings) {
    if (!reading.note) continue;
    const under = printed.get(reading.note) ?? title;
    printed.set(reading.note, under);
    const words = under === title ? asSentence(withoutSecrets(reading.note)) : `Obtained as noted for “${under}”.`;
    noted.set(words, [...(noted.get(words) ?? []), reading]);
  }
  return [...noted].map(([words, some]) =>
    some.length < readings.length ? `${listOf(daysOf(some))}: ${words}` : words,
  );
}

function describeSource(source: SourceSummary, notes: Map<string, string>): string {
  const { title, pageTitle, url, published, board: on } = source;
  const settings = on && !on.fit ? describeSettings(on.board) : [];
  const unrated = on?.fit?.unrated.length;
  const facts = [
    pageTitle && pageTitle !== title && asSentence(`“${pageTitle}”`),
    published && `Published on ${spokenDay(published)}.`,
    describeReadings(source),
    settings.length > 0 && `Settings: ${listOf(settings)}.`,
    on?.board.voters && `Who votes: ${asSentence(on.board.voters)}`,
    on?.fit?.method,
    on?.fit && "Two players can share a range of ranks and still differ by more than chance.",
    unrated && `${counted(unrated, "player")} cannot be rated.`,
    ...notesOn(source, notes),
  ];
  const host = new URL(url).host.replace(/^www\./, "");
  const where = isPlaceholder(url) || title.includes(host) ? "" : `, ${escapeText(host)}`;
  const latest = source.readings.findLast(({ fault }) => !fault)?.reading;
  const copy = latest
    ? ` Last copy: ${describeMoment(latest.observed)}, fingerprint (SHA-256) ${hashesOf(latest)}.`
    : "";
  return `${linkOut(escapeText(title), url)}${where}. ${escapeText(facts.filter(Boolean).join(" "))}${copy}`;
}

const citationsOf = (source: string | null, ledger: Ledger): NumberedOrigin<Citation>[] =>
  ledger.citations.filter(({ origin }) => sourceOf(origin) === source);

const listed = (citations: readonly NumberedOrigin<Citation>[], ledger: Ledger): string =>
  bullets(citations.map(({ id, origin }) => anchor(id) + citationMarkdown(origin, ledger)));

/** A short list, fit to paste. Call it last, when everything has been cited. */
export function sourcesSection(sources: readonly SourceSummary[], ledger: Ledger): string {
  const inputs = listed(citationsOf(null, ledger), ledger);
  const notes = new Map<string, string>();
  const items = sources.map((source, index) => anchor(`source-${index + 1}`) + describeSource(source, notes));
  return section("Sources", bullets(items), inputs && "### Figures typed in by the author", inputs);
}

function hashesOf({ parts }: Reading): string {
  if (parts.length > 3) return `${shortHash(parts[0]!.sha256)} and ${counted(parts.length - 1, "more part")}`;
  return parts.map(({ sha256 }) => shortHash(sha256)).join(" ") || "–";
}

/** For the HTML page alone: each figure and quote that was cited, and each copy with its fingerprint. */
export function recordSection(sources: readonly SourceSummary[], ledger: Ledger): string {
  const records = sources.flatMap(({ name, title, readings }) => {
    const rows = readings.map(({ reading, fault }) => [
      describeMoment(reading.observed),
      escapeText(howObtained(reading) + (fault ? `. Not used: ${causeOf(fault)}` : "")),
      hashesOf(reading),
    ]);
    const copies = table([{ title: "Read" }, { title: "How" }, { title: "Fingerprint (SHA-256)" }], rows);
    const cited = listed(citationsOf(name, ledger), ledger);
    return [`#### ${escapeText(title)}`, cited, rows.length > 0 && copies];
  });
  return records.length > 0 ? joinParagraphs([`### ${anchor("record")}Every figure and copy`, ...records]) : "";
}

/** With no record to link to, a quote leads to its place on the page, and a figure to its source in the list. */
export function withoutRecord(markdown: string, sources: readonly SourceSummary[], ledger: Ledger): string {
  return markdown.replace(/\]\(#s(\d+)\)/g, (target, number: string) => {
    const cited = ledger.citations[Number(number) - 1]?.origin;
    const index = sources.findIndex(({ name }) => cited && name === sourceOf(cited));
    const found = cited?.type === "quotation" && !cited.latest && cited.found;
    if (found && !isPlaceholder(found.reading.url))
      return link("", passageAddress(found.reading, found.passage)).slice(1);
    return index < 0 ? target : `](#source-${index + 1})`;
  });
}
