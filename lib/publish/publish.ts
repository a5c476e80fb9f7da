import { relative, resolve, sep } from "node:path";
import { present, unique } from "../base/collections.ts";
import { instantOf, type Moment } from "../base/days.ts";
import { EloAuditError, option } from "../base/errors.ts";
import { sha256 } from "../base/files.ts";
import { counted } from "../base/format.ts";
import { VERSION } from "../base/package.ts";
import { normalAddress } from "../snapshots/address.ts";
import { type AuditError, auditName, auditNames, eachAudit } from "../workspace/audits.ts";
import { Builder, type BuildOptions, type BuiltAudit } from "../workspace/build.ts";
import { thisBuild, wordsOf } from "../workspace/edition.ts";
import { editionFolder, readEvidence } from "../workspace/editions.ts";
import { Workspace } from "../workspace/workspace.ts";
import { settleSnapshots } from "./data-files.ts";
import { addEdition, type Candidate, followRename, type Job, unexplained, withdraw } from "./editions.ts";
import { MANIFEST_VERSION, type Publication, readManifest, uuidFor } from "./manifest.ts";
import { sitePages } from "./pages.ts";
import { type PublishedEdition, readRecord } from "./record.ts";
import { inTurn, Site } from "./site.ts";

const OWN_FOLDERS = ["", "audits", "reports", "snapshots", "sources"];
const SITES_OWN_NAMES = /^(snapshots|index\.html|feed\.xml|site\.json|snapshots\.warc\.gz)$/i;

export interface SiteOptions extends Omit<BuildOptions, "asOf"> {
  /** The site's name. It is remembered. */
  title?: string | undefined;
  /** Where the site will be served, for the feed and link previews. It is remembered. */
  baseUrl?: string | undefined;
  /** Adds the pages themselves, which may be other people's, so that readers can redo the extraction too. */
  withSnapshots?: boolean | undefined;
  /** Why a correction was made, or an audit withdrawn. Visitors see it. */
  reason?: string | undefined;
  /** Audits to take down. Then only those named in `audits` are published. */
  withdraw?: readonly string[] | undefined;
}

export interface Published {
  /** The editions and corrections that are new to the site. */
  added: Omit<PublishedEdition, "results" | "files">[];
  /** The folders of earlier corrections that had no reason, and now have. */
  explained: string[];
  renamed: { from: string; to: string }[];
  /** The audits that were taken down, now or before, and so were left out. */
  withdrawn: string[];
  /** As they were built for it. */
  audits: BuiltAudit[];
}

function openSite(path: string, { title, baseUrl }: SiteOptions, now: Moment): Site {
  const writer = { version: MANIFEST_VERSION, tool: VERSION, build: thisBuild() } as const;
  const identity = { id: uuidFor(`feed ${title} ${now}`), title: "Rating audits", baseUrl: null };
  const contents = { publications: [], withdrawals: [], moved: {}, files: {}, strays: [] };
  const site = new Site(path, { ...writer, ...identity, ...contents, ...readManifest(path) });
  Object.assign(site.manifest, writer);
  if (title !== undefined) site.manifest.title = title;
  if (baseUrl !== undefined) site.manifest.baseUrl = normalAddress(baseUrl).replace(/\/?$/, "/");
  return site;
}

/** Why a built audit cannot go out, with `others` on the site beside it. */
function obstacles({ name, todo, links }: BuiltAudit, others: readonly string[]): string[] {
  const file = `audits/${name}.md`;
  const broken = links.filter((link) => !others.includes(link));
  return present([
    todo.length > 0 &&
      `${file}:${todo[0]}: it is still a draft. Settle its ${counted(todo.length, "TODO note")}, and delete each one.`,
    SITES_OWN_NAMES.test(name) && `${file}: a site needs that name itself. Rename the audit.`,
    ...broken.map((link) => `${file}: it links to ${link}.md, which is not on the site. Publish both.`),
  ]);
}

/** Builds those asked for or else all that are not withdrawn, and throws unless every one is fit to go out. */
async function candidatesFor(
  { site, builder, root }: Job,
  { audits: named = [], withdraw: leaving = [], onProgress }: SiteOptions,
): Promise<{ candidates: Candidate[]; withdrawn: string[] }> {
  const { withdrawals } = site.manifest;
  const names = named.length === 0 && leaving.length > 0 ? [] : auditNames(root, named);
  const keptDown = named.length > 0 ? [] : withdrawals.filter(({ audit }) => !site.audits.includes(audit));
  const downTexts = new Map(keptDown.map(({ audit, textHash }) => [audit, textHash]));
  const withdrawn = names.filter((name) => downTexts.has(name));
  const wanted = names.filter((name) => !downTexts.has(name));
  const candidates: Candidate[] = [];
  const errors: AuditError[] = [];
  await eachAudit(wanted, errors, async (name, index) => {
    onProgress?.(`Building ${name}`, index, wanted.length);
    const built = await builder.build(name);
    const evidence = readEvidence(root, editionFolder(name, built.edition));
    if ([...downTexts.values()].includes(sha256(await wordsOf(evidence)))) withdrawn.push(name);
    else candidates.push({ built, evidence });
  });
  const going = wanted.filter((name) => !withdrawn.includes(name));
  const others = [...site.audits, ...withdrawals.map(({ audit }) => audit), ...going];
  const faults = [
    ...errors.map(({ message }) => message),
    ...candidates.flatMap(({ built }) => obstacles(built, others)),
  ];
  if (faults.length > 0) throw new EloAuditError([...faults, "Nothing was published."].join("\n"));
  return { candidates, withdrawn };
}

/** Builds the audits, and adds to a static site what they now say that it does not. */
export async function publishSite(out: string, options: SiteOptions = {}): Promise<Published> {
  return publishIn(new Workspace(options.workspace), out, options);
}

/** As `publishSite`, in a workspace that is kept open. */
export async function publishIn(workspace: Workspace, out: string, options: SiteOptions = {}): Promise<Published> {
  const { root, store } = workspace;
  const path = resolve(root, out);
  const leaving = unique(options.withdraw?.map(auditName) ?? []);
  const reason = options.reason?.trim() || null;
  if (OWN_FOLDERS.includes(relative(root, path).split(sep)[0]!))
    throw new EloAuditError(`${out} is part of the workspace. Publish to a folder of its own, such as site.`);
  if (leaving.length > 0 && !reason)
    throw new EloAuditError(`A withdrawal leaves a notice that says why. Add ${option("reason")}.`, 2);
  const both = options.audits?.map(auditName).find((name) => leaving.includes(name));
  if (both) throw new EloAuditError(`"${both}" is named both to publish and to withdraw.`, 2);

  return inTurn(path, async () => {
    const now = instantOf(new Date());
    const site = openSite(path, options, now);
    const job = { site, builder: new Builder(workspace), root, now };
    for (const name of leaving) await withdraw(job, name, reason!);
    const { candidates, withdrawn } = await candidatesFor(job, options);
    const audits = candidates.map(({ built }) => built);
    const names = audits.map(({ name }) => name);

    const renamed: Published["renamed"] = [];
    const publications: Publication[] = [];
    for (const candidate of candidates) {
      const former = await followRename(job, candidate);
      if (former) renamed.push({ from: former, to: candidate.built.name });
      const publication = await addEdition(job, candidate);
      if (publication) publications.push(publication);
    }
    // With nothing else to explain, a reason says that the new readings put something right.
    const isSpare = reason && leaving.length === 0 && !publications.some(({ corrects }) => corrects);
    if (isSpare) for (const each of publications) each.corrects = site.publicationsOf(each.audit).length > 1;
    // With nothing new either, it is one that an earlier correction lacks.
    const earlier = isSpare && publications.length === 0 ? unexplained(site, names) : [];
    for (const each of [...publications, ...earlier]) if (each.corrects) each.reason = reason;

    if (options.withSnapshots || leaving.length > 0)
      await settleSnapshots(site, store, options.withSnapshots ? names : []);
    const record = await readRecord(site);
    for (const [name, content] of sitePages(site, record)) site.put(name, content);
    site.write();
    const added = record
      .filter(({ folder }) => publications.some((each) => each.folder === folder))
      .map(({ results: _results, files: _files, ...told }) => told);
    const explained = earlier.map(({ folder }) => folder);
    return { added, explained, renamed, withdrawn: [...leaving, ...withdrawn], audits };
  });
}
