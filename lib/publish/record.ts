// What a site tells of its editions. It all comes from their evidence, so that `verify` can tell it again.
import { present, unique } from "../base/collections.ts";
import { spokenDay } from "../base/days.ts";
import { capitalised, counted, spaced } from "../base/format.ts";
import { changesSince } from "../report/changes.ts";
import { describeEdition } from "../report/edition-name.ts";
import { verdictChange } from "../report/sections/changes.ts";
import { asSentence } from "../report/wording.ts";
import { departure } from "../workspace/edition.ts";
import type { EvidenceFile } from "../workspace/evidence-file.ts";
import type { Publication, Withdrawal } from "./manifest.ts";
import type { Site } from "./site.ts";

const MOST_FIGURES = 5;

/** A publication, with what its evidence says of it. */
export interface PublishedEdition
  extends Publication,
    Pick<EvidenceFile, "title" | "description" | "results" | "files"> {
  /** How it differs from the publication before it, in plain sentences. */
  differences: string[];
}

async function differencesBetween(before: EvidenceFile, after: EvidenceFile): Promise<string[]> {
  const { edited, previous } = await departure(before, after);
  const { verdicts, quotes, figures, removed } = changesSince(previous, after.results);
  const added = after.results.claims.filter(({ id }) => !before.results.claims.some((claim) => claim.id === id));
  const rest = figures.length - MOST_FIGURES;
  const sentences = present([
    edited && "The audit’s text was edited.",
    ...removed.map((claim) => `The claim “${claim.title}” was removed.`),
    ...added.map((claim) => `The claim “${claim.title}” was added.`),
    ...verdicts.map(verdictChange),
    ...quotes.map(
      ({ before: was, after: is }) =>
        `The source of “${is.words}” ${was.status === "unread" ? "has now been read" : "was edited"}.`,
    ),
    ...figures.slice(0, MOST_FIGURES).map(({ label, before, after }) =>
      // A figure with no name of its own goes by the words that lead up to it.
      label.endsWith("…")
        ? `“${label.slice(0, -1)} ${before}” now reads ${after}.`
        : `The figure “${label}” was ${before} and is ${after}.`,
    ),
    rest > 0 && `${counted(rest, "more figure")} changed.`,
  ]);
  return sentences.length > 0 ? unique(sentences) : ["No verdict or quote changed."];
}

/** Every publication: audit by audit, and each one's oldest first. */
export async function readRecord(site: Site): Promise<PublishedEdition[]> {
  const record: PublishedEdition[] = [];
  for (const audit of site.audits) {
    let before: EvidenceFile | null = null;
    for (const publication of site.publicationsOf(audit)) {
      const evidence = site.evidenceOf(publication);
      const { title, description, results, files } = evidence;
      const differences = before ? await differencesBetween(before, evidence) : [];
      record.push({ ...publication, title, description, results, files, differences });
      before = evidence;
    }
  }
  return record;
}

export function editionTitle({ edition, correction }: Publication): string {
  const name = describeEdition(edition);
  return correction > 0 ? `Correction ${correction} to ${name}` : capitalised(name);
}

/** Why it was published, and what it changed. Plain text. */
export function news({ reason, differences }: PublishedEdition): string {
  return spaced(reason && asSentence(reason), ...differences);
}

export function withdrawalNotice({ at, reason }: Withdrawal): string {
  return `This audit was withdrawn on ${spokenDay(at)}. ${asSentence(reason)}`;
}

export function byTime(a: { published: string }, b: { published: string }): number {
  return Date.parse(a.published) - Date.parse(b.published);
}
