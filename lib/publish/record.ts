import { counted } from "../base/format.ts";
import { changesSince } from "../report/changes.ts";
import { verdictChange } from "../report/sections/changes.ts";
import { departure } from "../workspace/edition.ts";
import { EVIDENCE_FILE, type EvidenceFile, parseEvidence } from "../workspace/evidence-file.ts";
import { type Manifest, type Publication, publicationsOf } from "./manifest.ts";

const MOST_FIGURES = 5;

/** A publication, with what its evidence says of it. */
export interface PublishedEdition extends Publication, Pick<EvidenceFile, "title" | "description" | "results"> {
  /** The names of its report's files. */
  files: string[];
  /** How it differs from the publication before it, in plain sentences. */
  differences: string[];
}

/** Each audit's publications, oldest first. */
export type SiteRecord = Map<string, PublishedEdition[]>;

export type ReadFile = (path: string) => Buffer;

export function evidenceOf({ folder }: Publication, read: ReadFile): EvidenceFile {
  const path = `${folder}/${EVIDENCE_FILE}`;
  return parseEvidence(read(path).toString(), path);
}

async function differences(before: EvidenceFile, after: EvidenceFile): Promise<string[]> {
  const { edited, previous } = await departure(before, after);
  const { verdicts, quotes, figures, removed } = changesSince(previous, after.results);
  const added = after.results.claims.filter(({ id }) => !before.results.claims.some((claim) => claim.id === id));
  const rest = figures.length - MOST_FIGURES;
  const sentences = [
    edited && "The audit’s text was edited.",
    ...removed.map((claim) => `The claim “${claim.title}” was removed.`),
    ...added.map((claim) => `The claim “${claim.title}” was added.`),
    ...verdicts.map(verdictChange),
    ...quotes.map(({ before: was, after: is }) =>
      was.status === "unread"
        ? `The source of “${is.words}” has now been read.`
        : `The source of “${is.words}” was edited.`,
    ),
    ...figures.slice(0, MOST_FIGURES).map(({ label, before, after }) =>
      // A figure with no name of its own goes by the words that lead up to it.
      label.endsWith("…")
        ? `“${label.slice(0, -1)} ${before}” now reads ${after}.`
        : `The figure “${label}” was ${before} and is ${after}.`,
    ),
    rest > 0 && `${counted(rest, "more figure")} changed.`,
  ].filter((sentence) => sentence !== false);
  return sentences.length > 0 ? [...new Set(sentences)] : ["No verdict or quote changed."];
}

/** All that the site's own pages say comes from here, and so from the editions' evidence. */
export async function readRecord(manifest: Manifest, read: ReadFile): Promise<SiteRecord> {
  const record: SiteRecord = new Map(manifest.publications.map(({ audit }) => [audit, []]));
  for (const [audit, editions] of record) {
    let before: EvidenceFile | null = null;
    for (const publication of publicationsOf(manifest, audit)) {
      const evidence = evidenceOf(publication, read);
      const { title, description, results, files } = evidence;
      const changed = before ? await differences(before, evidence) : [];
      editions.push({ ...publication, title, description, results, files: Object.keys(files), differences: changed });
      before = evidence;
    }
  }
  return record;
}
