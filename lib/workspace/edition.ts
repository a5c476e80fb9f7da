import { readFileSync, statSync } from "node:fs";
import { unique } from "../base/collections.ts";
import { dayOf, type Moment } from "../base/days.ts";
import { listFolder, sha256 } from "../base/files.ts";
import { packaged, VERSION } from "../base/package.ts";
import { type Audit, readAudit } from "../notebook/audit.ts";
import { evaluateAudit, type Notebook } from "../notebook/notebook.ts";
import { profileFor } from "../profiles/match.ts";
import type { Profile } from "../profiles/profile.ts";
import { changesSince, drawnBy, type PreviousEdition } from "../report/changes.ts";
import { parseEditionName } from "../report/edition-name.ts";
import { type Report, renderReport } from "../report/report.ts";
import { withLinksResolved, withSecretsHidden } from "./audits.ts";
import { EVIDENCE_FILE, EVIDENCE_VERSION, type EvidenceFile, evidenceText } from "./evidence-file.ts";
import type { Recording } from "./recording.ts";

let fingerprint: string | undefined;

/** Tells this build of the tool from any other, with no version to raise. A chunk's name holds a hash of its code. */
export function thisBuild(): string {
  const code = (): unknown[] =>
    listFolder(packaged("dist")).flatMap((name) =>
      name.endsWith(".js") ? [name, statSync(packaged("dist", name)).size] : [],
    );
  const assets = (): string[] =>
    listFolder(packaged("dist/browser")).map((name) => readFileSync(packaged("dist/browser", name), "utf8"));
  fingerprint ??= sha256([code(), assets()].join()).slice(0, 16);
  return fingerprint;
}

/** An edition's name, and the one that it follows. */
export type Place = Pick<EvidenceFile, "edition" | "previous">;

export interface Edition {
  notebook: Notebook;
  report: Report;
  evidence: EvidenceFile;
}

export function latestOf(moments: readonly (Moment | null | undefined)[]): Moment | null {
  return moments.reduce<Moment | null>((latest, each) => (each && each > (latest ?? "") ? each : latest), null);
}

/** When the sources were last read, if that was after the edition's own time and each of them could be used. */
export function lastGoodReading({ summaries }: Notebook): Moment | null {
  if (summaries.some(({ setback }) => setback)) return null;
  return latestOf(summaries.map(({ readings }) => readings.at(-1)?.reading.observed));
}

function citedIds({ claims }: Notebook, { citations, results }: Report, recording: Recording): string[] {
  const quoted = citations.flatMap((citation) => {
    if (citation.type === "quotation") return [citation.found?.reading, citation.latest?.reading];
    return citation.type === "lookup" ? citation.on.reading : citation.type === "reading" ? citation.reading : [];
  });
  const judged = claims.flatMap(({ judgement: { onTheDay, now } }) => [onTheDay.shown?.reading, now.shown?.reading]);
  const ids = new Set([
    ...[...quoted, ...judged].map((reading) => reading?.id),
    ...Object.values(results.boards),
    ...[...recording.answers.values()].flatMap(({ question, answer }) => (question[0] === "changes" ? answer : [])),
  ]);
  return recording.readings.flatMap(({ id }) => (ids.has(id) ? [id] : []));
}

/** The one way from an audit and its evidence to an edition: `build`, `publish` and `verify` all take it. */
export async function makeEdition(
  audit: Audit,
  recording: Recording,
  place: Place,
  profiles: Profile[],
): Promise<Edition> {
  const notebook = await evaluateAudit(withLinksResolved(audit), recording);
  const read = lastGoodReading(notebook);
  const readAgain = read && read > (parseEditionName(place.edition).time ?? "") ? dayOf(read) : null;
  const report = await renderReport(notebook, place.previous, readAgain);
  const evidence: EvidenceFile = {
    version: EVIDENCE_VERSION,
    tool: VERSION,
    build: thisBuild(),
    edition: place.edition,
    title: report.title,
    description: report.description,
    audit: { name: audit.name, text: audit.text },
    files: Object.fromEntries([...report.files].map(([name, content]) => [name, sha256(content)])),
    results: report.results,
    drawn: sha256(drawnBy(notebook)),
    cited: citedIds(notebook, report, recording),
    previous: place.previous,
    profiles: unique(notebook.summaries.flatMap(({ url }) => profileFor(profiles, url) ?? [])),
    readings: recording.readings,
    answers: [...recording.answers.values()],
  };
  return { notebook, report, evidence };
}

/** An edition again, from the audit that it pinned. */
export async function remakeEdition(evidence: EvidenceFile, replay: Recording): Promise<Edition> {
  return makeEdition(await readAudit(evidence.audit.name, evidence.audit.text), replay, evidence, evidence.profiles);
}

/** They end with the evidence, which makes a folder an edition. */
export function filesOf({ report, evidence }: Edition): Map<string, string> {
  return new Map([...report.files, [EVIDENCE_FILE, evidenceText(evidence)]]);
}

/** An audit's words, whatever its spacing and private notes, and whichever release stored them. */
export async function wordsOf({ audit: { name, text }, build }: EvidenceFile): Promise<string> {
  const shown = build === thisBuild() ? text : (await readAudit(name, withSecretsHidden(text))).text;
  return shown
    .replace(/<!--\s*-->/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** What sets a build apart from an edition before it, wording and style aside. */
export interface Departure {
  /** The author's text differs. */
  edited: boolean;
  /** It has a reading that was taken since. */
  reread: boolean;
  /** A verdict, a quote or a figure differs. */
  changed: boolean;
  /** The earlier one, as an edition that follows it records it. */
  previous: PreviousEdition;
}

export async function departure(before: EvidenceFile, after: EvidenceFile): Promise<Departure> {
  const edited = before.audit.text !== after.audit.text && (await wordsOf(before)) !== (await wordsOf(after));
  const { auditHash } = (edited ? before : after).results;
  const previous = { edition: before.edition, results: { ...before.results, auditHash } };
  const known = new Set(before.readings.map(({ id }) => id));
  const latest = (time: "stored" | "observed"): Moment => latestOf(before.readings.map((each) => each[time])) ?? "";
  const [stored, observed] = [latest("stored"), latest("observed")];
  // An edit or a new release may open old readings. A wrong clock makes a new one look old, but it is its source's last.
  const reread = after.readings.some((reading, index) => {
    const isLast = after.readings[index + 1]?.url !== reading.url;
    const isLater = reading.stored > stored || reading.observed > observed;
    return !known.has(reading.id) && (isLater || (isLast && !edited));
  });
  const { verdicts, quotes, figures } = changesSince(previous, after.results);
  const changed = verdicts.length + quotes.length + figures.length > 0 || before.drawn !== after.drawn;
  return { edited, reread, changed, previous };
}
