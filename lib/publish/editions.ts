// How a site's list of editions changes: by a new edition, a correction, a rename or a withdrawal.
import { unique } from "../base/collections.ts";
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
import { boardFiles } from "./data-files.ts";
import { folderFor, type Publication } from "./manifest.ts";
import type { Site } from "./site.ts";

/** One publish: to where, from which workspace, and when. */
export interface Job {
  site: Site;
  builder: Builder;
  root: string;
  now: Moment;
}

/** An audit as it was just built in `reports/`. */
export interface Candidate {
  built: BuiltAudit;
  evidence: EvidenceFile;
}

/** The same words, or the same title or quotes on the same sources. */
async function isSameAudit(a: EvidenceFile, b: EvidenceFile): Promise<boolean> {
  const alike = (of: (evidence: EvidenceFile) => string[]): boolean =>
    of(a).length > 0 && String(unique(of(a)).sort()) === String(unique(of(b)).sort());
  if ((await wordsOf(a)) === (await wordsOf(b))) return true;
  const quotes = alike(({ results }) => results.quotes.map(({ words }) => words));
  return alike(({ readings }) => readings.map(({ url }) => url)) && (a.title === b.title || quotes);
}

/** An audit that is new to the site takes over the editions of one whose file is gone, if it is the same audit. */
export async function followRename({ site, root }: Job, { built, evidence }: Candidate): Promise<string | null> {
  const { moved } = site.manifest;
  if (site.audits.includes(built.name)) return null;
  delete moved[built.name];
  const files = auditFiles(root);
  for (const former of site.audits.filter((name) => !files.has(name))) {
    const publications = site.publicationsOf(former);
    if (!(await isSameAudit(site.evidenceOf(publications.at(-1)!), evidence))) continue;
    for (const publication of publications) publication.audit = built.name;
    for (const earlier of Object.keys(moved)) if (moved[earlier] === former) moved[earlier] = built.name;
    moved[former] = built.name;
    return former;
  }
  return null;
}

/** The name that it was built under, unless the site has had that or a later one at this address. */
async function nameFor({ site, builder }: Job, { name, edition }: BuiltAudit): Promise<string> {
  const { publications, withdrawals } = site.manifest;
  const folders = [...publications.map(({ folder }) => folder), ...withdrawals.flatMap((each) => each.folders)];
  const taken = [
    ...site.publicationsOf(name).map((each) => each.edition),
    ...folders.flatMap((folder) => (folder.startsWith(`${name}/`) ? folder.split(/\/|-correction-/)[1]! : [])),
  ];
  if (taken.every((each) => compareEditions(each, edition) < 0)) return edition;
  return nextEdition(taken, newestReading(await builder.load(name), builder.readings));
}

/** The files as they were built, or made again where the site's editions are not those of `reports/`. */
async function filesAt(
  { builder, root }: Job,
  { built, evidence }: Candidate,
  place: Place,
): Promise<[string, string][]> {
  const isAsBuilt =
    place.edition === built.edition && JSON.stringify(place.previous) === JSON.stringify(evidence.previous);
  const files = isAsBuilt && intactFiles(root, editionFolder(built.name, built.edition), evidence);
  if (files) return [...files, ...boardFiles(evidence)];
  const made = await builder.make(await builder.load(built.name), place);
  return [...filesOf(made), ...boardFiles(made.evidence)];
}

/**
 * Adds a new edition where new readings changed an audit, and a correction where anything else changed its substance.
 * Editions that were never published count for nothing, so none of their text can get out.
 */
export async function addEdition(job: Job, candidate: Candidate): Promise<Publication | null> {
  const { site, now: published } = job;
  const { built, evidence } = candidate;
  const audit = built.name;
  async function add({ edition, previous }: Place, correction: number, corrects: boolean): Promise<Publication> {
    const folder = folderFor(audit, edition, correction);
    for (const [name, text] of await filesAt(job, candidate, { edition, previous }))
      site.put(`${folder}/${name}`, text);
    const publication = { audit, edition, correction, folder, published, corrects, reason: null, readAgain: null };
    site.manifest.publications.push(publication);
    return publication;
  }

  const last = site.publicationsOf(audit).at(-1);
  if (!last) return add({ edition: await nameFor(job, built), previous: null }, 0, false);
  const before = site.evidenceOf(last);
  const { edited, reread, changed, previous } = await departure(before, evidence);
  if (reread && changed) return add({ edition: await nameFor(job, built), previous }, 0, edited);
  if (edited || (!reread && contradictions(before.results, evidence.results).length > 0))
    return add({ edition: last.edition, previous: before.previous }, last.correction + 1, true);
  if (reread && built.lastRead) last.readAgain = built.lastRead;
  return null;
}

/** The latest corrections of `audits` that were published with no reason. */
export function unexplained({ manifest }: Site, audits: readonly string[]): Publication[] {
  const bare = manifest.publications.filter((each) => each.corrects && !each.reason && audits.includes(each.audit));
  // One publish may have corrected several audits, but each only once.
  const together = bare.filter(({ published }) => published === bare.at(-1)!.published);
  return [...new Map(together.map((each) => [each.audit, each])).values()];
}

/** Deletes an audit's editions. Its pages become notices. */
export async function withdraw({ site, now }: Job, audit: string, reason: string): Promise<void> {
  const { manifest } = site;
  const own = site.publicationsOf(audit);
  if (own.length === 0)
    throw new EloAuditError(`The site has no audit "${audit}" to withdraw.${didYouMean(audit, site.audits)}`);
  const folders = own.map(({ folder }) => folder);
  const textHash = sha256(await wordsOf(site.evidenceOf(own.at(-1)!)));
  manifest.withdrawals.push({ audit, at: now, reason, folders, textHash });
  manifest.publications = manifest.publications.filter((each) => each.audit !== audit);
  site.removeWhere((path) => folders.some((folder) => path.startsWith(`${folder}/`)));
}
