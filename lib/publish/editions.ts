import type { Moment } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { sha256 } from "../base/files.ts";
import { didYouMean } from "../base/nearest.ts";
import { contradictions } from "../report/changes.ts";
import { compareEditions } from "../report/edition-name.ts";
import { auditFiles } from "../workspace/audits.ts";
import { type Builder, type BuiltAudit, newestReading } from "../workspace/build.ts";
import { departure, filesOf, type Place, wordsOf } from "../workspace/edition.ts";
import { editionFolder, intactFiles, nextEdition } from "../workspace/editions.ts";
import type { EvidenceFile } from "../workspace/evidence-file.ts";
import { boardFiles } from "./board-files.ts";
import { folderFor, type Publication, publicationsOf } from "./manifest.ts";
import { evidenceOf } from "./record.ts";
import type { SiteFolder } from "./site-folder.ts";

/** An audit as it was just built in `reports/`. */
export interface Candidate {
  built: BuiltAudit;
  evidence: EvidenceFile;
}

/** What is to go on the site for it. */
export interface Addition extends Candidate, Place, Pick<Publication, "correction" | "corrects"> {}

function lastEvidence(site: SiteFolder, audit: string): EvidenceFile | null {
  const last = publicationsOf(site.manifest, audit).at(-1);
  return last ? evidenceOf(last, (path) => site.read(path)) : null;
}

/** The same words, or the same title or quotes on the same sources. */
async function isSameAudit(a: EvidenceFile, b: EvidenceFile): Promise<boolean> {
  const alike = (of: (evidence: EvidenceFile) => string[]): boolean =>
    of(a).length > 0 && String([...new Set(of(a))].sort()) === String([...new Set(of(b))].sort());
  if ((await wordsOf(a)) === (await wordsOf(b))) return true;
  const quotes = alike(({ results }) => results.quotes.map(({ words }) => words));
  return alike(({ readings }) => readings.map(({ url }) => url)) && (a.title === b.title || quotes);
}

/** An audit that is new to the site takes over the editions of one whose file is gone, if it is the same audit. */
export async function followRename(
  site: SiteFolder,
  root: string,
  { built: { name }, evidence }: Candidate,
): Promise<string | null> {
  const { publications, moved } = site.manifest;
  const published = new Set(publications.map(({ audit }) => audit));
  if (published.has(name)) return null;
  delete moved[name];
  const files = auditFiles(root);
  for (const former of published) {
    if (files.has(former) || !(await isSameAudit(lastEvidence(site, former)!, evidence))) continue;
    for (const publication of publications) if (publication.audit === former) publication.audit = name;
    for (const earlier of Object.keys(moved)) if (moved[earlier] === former) moved[earlier] = name;
    moved[former] = name;
    return former;
  }
  return null;
}

/**
 * What a build adds to the site: a new edition where new readings changed it, and a correction where anything else
 * changed its substance. Editions that were never published count for nothing, so none of their text can get out.
 */
export async function additionFor(site: SiteFolder, builder: Builder, candidate: Candidate): Promise<Addition | null> {
  const { built, evidence } = candidate;
  const { publications, withdrawals } = site.manifest;
  const own = publicationsOf(site.manifest, built.name);
  const folders = [...publications.map(({ folder }) => folder), ...withdrawals.flatMap((each) => each.folders)];
  const taken = [
    ...own.map(({ edition }) => edition),
    ...folders.flatMap((folder) => (folder.startsWith(`${built.name}/`) ? folder.split(/\/|-correction-/)[1]! : [])),
  ];
  const next = async (): Promise<string> =>
    taken.every((edition) => compareEditions(edition, built.edition) < 0)
      ? built.edition
      : nextEdition(taken, newestReading(await builder.load(built.name), builder.readings));
  const [last, before] = [own.at(-1), lastEvidence(site, built.name)];
  if (!last || !before) return { ...candidate, edition: await next(), previous: null, correction: 0, corrects: false };

  const { edited, reread, changed, previous } = await departure(before, evidence);
  if (reread && changed) return { ...candidate, edition: await next(), previous, correction: 0, corrects: edited };
  if (edited || (!reread && contradictions(before.results, evidence.results).length > 0))
    return {
      ...candidate,
      edition: last.edition,
      previous: before.previous,
      correction: last.correction + 1,
      corrects: true,
    };
  if (reread && built.lastRead) last.readAgain = built.lastRead;
  return null;
}

export async function addEdition(
  site: SiteFolder,
  { builder, root }: { builder: Builder; root: string },
  { built, evidence: asBuilt, edition, previous, correction, corrects }: Addition,
  { published, reason }: Pick<Publication, "published" | "reason">,
): Promise<Publication> {
  const audit = built.name;
  const isAsBuilt = edition === built.edition && JSON.stringify(previous) === JSON.stringify(asBuilt.previous);
  let [evidence, files] = [asBuilt, isAsBuilt && intactFiles(root, editionFolder(audit, edition), asBuilt)];
  if (!files) {
    const made = await builder.make(await builder.load(audit), { edition, previous });
    [evidence, files] = [made.evidence, filesOf(made)];
  }
  const folder = folderFor({ audit, edition, correction });
  for (const [name, content] of [...files, ...boardFiles(evidence)]) site.put(`${folder}/${name}`, content);
  const publication = { audit, edition, correction, folder, published, corrects, reason, readAgain: null };
  site.manifest.publications.push(publication);
  return publication;
}

/** Gives a reason to the latest correction that has none, as if it had been given when that was published. */
export function explainLatest({ manifest }: SiteFolder, audits: readonly string[], reason: string): string[] {
  const bare = manifest.publications.filter((each) => each.corrects && !each.reason && audits.includes(each.audit));
  // One publish may have corrected several audits, but each only once.
  const together = bare.filter(({ published }) => published === bare.at(-1)!.published);
  const latest = [...new Map(together.map((each) => [each.audit, each])).values()];
  for (const each of latest) each.reason = reason;
  return latest.map(({ folder }) => folder);
}

/** Deletes an audit's editions. Its pages become notices. */
export async function withdraw(site: SiteFolder, audit: string, at: Moment, reason: string): Promise<void> {
  const { manifest } = site;
  const last = lastEvidence(site, audit);
  if (!last) {
    const hint = didYouMean(audit, new Set(manifest.publications.map((each) => each.audit)));
    throw new EloAuditError(`The site has no audit "${audit}" to withdraw.${hint}`);
  }
  const folders = publicationsOf(manifest, audit).map(({ folder }) => folder);
  manifest.withdrawals.push({ audit, at, reason, folders, textHash: sha256(await wordsOf(last)) });
  manifest.publications = manifest.publications.filter((each) => each.audit !== audit);
  for (const path of Object.keys(manifest.files))
    if (folders.some((folder) => path.startsWith(`${folder}/`))) site.remove(path);
}
