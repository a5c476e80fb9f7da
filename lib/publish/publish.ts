import { relative, resolve, sep } from "node:path";
import { instantOf } from "../base/days.ts";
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
import {
  type Addition,
  addEdition,
  additionFor,
  type Candidate,
  explainLatest,
  followRename,
  withdraw,
} from "./editions.ts";
import { MANIFEST_VERSION, type Manifest, readManifest, uuidFor, withdrawalOf } from "./manifest.ts";
import { sitePages } from "./pages.ts";
import { type PublishedEdition, readRecord } from "./record.ts";
import { inTurn, SiteFolder } from "./site-folder.ts";
import { settleSnapshots } from "./snapshots.ts";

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

function openSite(path: string, { title, baseUrl }: SiteOptions, now: string): SiteFolder {
  const earlier = readManifest(path);
  const empty = { id: uuidFor(`feed ${title} ${now}`), title: "Rating audits", baseUrl: null };
  const written = { version: MANIFEST_VERSION, tool: VERSION, build: thisBuild() } as const;
  const manifest: Manifest = {
    ...written,
    ...empty,
    publications: [],
    withdrawals: [],
    moved: {},
    files: {},
    strays: [],
    ...earlier,
  };
  const site = new SiteFolder(path, manifest);
  Object.assign(manifest, written);
  if (title !== undefined) manifest.title = title;
  if (baseUrl !== undefined) manifest.baseUrl = normalAddress(baseUrl).replace(/\/?$/, "/");
  return site;
}

/** Why a built audit cannot go out, with `others` on the site beside it. */
function obstacles({ name, todo, links }: BuiltAudit, others: ReadonlySet<string>): string[] {
  const file = `audits/${name}.md`;
  return [
    todo.length > 0 &&
      `${file}:${todo[0]}: it is still a draft. Settle its ${counted(todo.length, "TODO note")}, and delete each one.`,
    SITES_OWN_NAMES.test(name) && `${file}: a site needs that name itself. Rename the audit.`,
    ...links.map(
      (link) => !others.has(link) && `${file}: it links to ${link}.md, which is not on the site. Publish both.`,
    ),
  ].filter((obstacle) => obstacle !== false);
}

/** Builds those asked for or else all that are not withdrawn, and throws unless every one is fit to go out. */
async function candidatesFor(
  { manifest }: SiteFolder,
  { builder, root }: { builder: Builder; root: string },
  { audits: named = [], withdraw: leaving = [], onProgress }: SiteOptions,
): Promise<{ candidates: Candidate[]; withdrawn: string[] }> {
  const names = named.length === 0 && leaving.length > 0 ? [] : auditNames(root, named);
  const withdrawn = names.filter((name) => named.length === 0 && withdrawalOf(manifest, name));
  const downTexts = manifest.withdrawals.flatMap(({ audit }) => withdrawalOf(manifest, audit)?.textHash ?? []);
  const errors: AuditError[] = [];
  const wanted = names.filter((name) => !withdrawn.includes(name));
  const built = await eachAudit(wanted, errors, async (name, index): Promise<Candidate[]> => {
    onProgress?.(`Building ${name}`, index, wanted.length);
    const audit = await builder.build(name);
    const evidence = readEvidence(root, editionFolder(name, audit.edition));
    const isDown = named.length === 0 && downTexts.includes(sha256(await wordsOf(evidence)));
    if (isDown) withdrawn.push(name);
    return isDown ? [] : [{ built: audit, evidence }];
  });
  const candidates = built.flat();
  const onSite = [...manifest.publications, ...manifest.withdrawals].map(({ audit }) => audit);
  const others = new Set([...onSite, ...wanted.filter((name) => !withdrawn.includes(name))]);
  const faults = [
    ...errors.map(({ message }) => message),
    ...candidates.flatMap(({ built }) => obstacles(built, others)),
  ];
  if (faults.length > 0) throw new EloAuditError([...faults, "Nothing was published."].join("\n"));
  return { candidates, withdrawn };
}

async function publishTo(path: string, workspace: Workspace, options: SiteOptions): Promise<Published> {
  const now = instantOf(new Date());
  const site = openSite(path, options, now);
  const from = { builder: new Builder(workspace), root: workspace.root };
  const [leaving, reason] = [[...new Set(options.withdraw?.map(auditName))], options.reason?.trim() || null];
  for (const name of leaving) await withdraw(site, name, now, reason!);
  const { candidates, withdrawn } = await candidatesFor(site, from, options);

  const renamed: Published["renamed"] = [];
  const additions: Addition[] = [];
  for (const candidate of candidates) {
    const former = await followRename(site, from.root, candidate);
    if (former) renamed.push({ from: former, to: candidate.built.name });
    const addition = await additionFor(site, from.builder, candidate);
    if (addition) additions.push(addition);
  }
  // With nothing else to explain, a reason says that the new readings put something right.
  if (reason && leaving.length === 0 && !additions.some(({ corrects }) => corrects))
    for (const addition of additions) addition.corrects = addition.previous !== null;
  const audits = candidates.map(({ built }) => built);
  const explained =
    reason && leaving.length + additions.length === 0
      ? explainLatest(
          site,
          audits.map(({ name }) => name),
          reason,
        )
      : [];
  const folders = new Set<string>();
  for (const addition of additions)
    folders.add(
      (await addEdition(site, from, addition, { published: now, reason: addition.corrects ? reason : null })).folder,
    );

  if (options.withSnapshots || leaving.length > 0)
    await settleSnapshots(site, workspace.store, options.withSnapshots ? audits.map(({ name }) => name) : []);
  const read = (name: string): Buffer => site.read(name);
  const record = await readRecord(site.manifest, read);
  for (const [name, content] of sitePages(site.manifest, record, read)) site.put(name, content);
  site.write();
  const added = [...record.values()]
    .flat()
    .flatMap(({ results: _results, files: _files, ...each }) => (folders.has(each.folder) ? [each] : []));
  return { added, explained, renamed, withdrawn: [...leaving, ...withdrawn], audits };
}

/** Builds the audits, and adds to a static site what they now say that it does not. */
export async function publishSite(out: string, options: SiteOptions = {}): Promise<Published> {
  return publishIn(new Workspace(options.workspace), out, options);
}

/** As `publishSite`, in a workspace that is kept open. */
export async function publishIn(workspace: Workspace, out: string, options: SiteOptions = {}): Promise<Published> {
  const path = resolve(workspace.root, out);
  if (OWN_FOLDERS.includes(relative(workspace.root, path).split(sep)[0]!)) {
    throw new EloAuditError(`${out} is part of the workspace. Publish to a folder of its own, such as site.`);
  }
  const leaving = options.withdraw?.map(auditName) ?? [];
  if (leaving.length > 0 && !options.reason?.trim())
    throw new EloAuditError(`A withdrawal leaves a notice that says why. Add ${option("reason")}.`, 2);
  const both = options.audits?.map(auditName).find((name) => leaving.includes(name));
  if (both) throw new EloAuditError(`"${both}" is named both to publish and to withdraw.`, 2);
  return inTurn(path, () => publishTo(path, workspace, options));
}
