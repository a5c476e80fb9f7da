import { readdirSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { readIfPresent, sha256 } from "../base/files.ts";
import { fillSlots, slotsOf } from "../report/html/slots.ts";
import { thisBuild } from "../workspace/edition.ts";
import { EVIDENCE_FILE, type EvidenceFile } from "../workspace/evidence-file.ts";
import { boardFiles } from "./board-files.ts";
import { statedClaims } from "./edition-facts.ts";
import { linesOf, plain } from "./lines.ts";
import { MANIFEST_FILE, type Manifest, publicationsOf } from "./manifest.ts";
import { EARLIER_CORRECTION, sitePages } from "./pages.ts";
import { evidenceOf, type PublishedEdition, readRecord, type SiteRecord } from "./record.ts";
import { isSnapshotFile } from "./snapshots.ts";
import { factsIn, unsupported } from "./statements.ts";
import { approximately, firstDifference } from "./verify-edition.ts";

/** "What changed" quotes the edition before, so that must be one which the site holds. */
function followsOn({ previous, version }: EvidenceFile, earlier: readonly EvidenceFile[]): boolean {
  const said = (each: EvidenceFile["previous"]): string =>
    approximately([each?.edition, { ...each?.results, auditHash: null }]);
  if (!previous || earlier.some((each) => [each, each.previous].map(said).includes(said(previous)))) return true;
  // Format 1 may follow an edition that was deleted before it was published.
  return version === 1 && earlier.every(({ edition }) => edition !== previous.edition);
}

/** The edition that a part of a site's page is about: the first that it links to, or else the page's own. */
function editionIn(
  part: string,
  path: string,
  { baseUrl }: Manifest,
  record: SiteRecord,
): PublishedEdition | undefined {
  const links = /^<(h2|li|entry)/.test(part) ? [...part.matchAll(/ href="([^"]+)"/g)].map(([, target]) => target!) : [];
  const folders = [...links, "index.html"].map((target) =>
    posix.dirname(posix.join(posix.dirname(path), percentDecode(target.replace(baseUrl ?? "", "")))),
  );
  const all = [...record.values()].flat();
  return folders
    .map((folder) => all.find((each) => each.folder === folder) ?? record.get(folder)?.at(-1))
    .find(Boolean);
}

/** A verdict or a figure that the editions do not give, in a text that another build wrote for the site. */
function unsupportedIn(
  path: string,
  found: string,
  expected: string,
  manifest: Manifest,
  record: SiteRecord,
): string | null {
  const given = plain(JSON.stringify([manifest.title, manifest.publications, manifest.withdrawals]));
  const partsOf = (html: string): string[] => html.split(/(?=<(?:h2|li|entry)[ >])/);
  const todaysParts = partsOf(expected).map((part) => ({ part, about: editionIn(part, path, manifest, record) }));
  for (const part of partsOf(found)) {
    const edition = editionIn(part, path, manifest, record);
    const editions = edition ? record.get(edition.audit)! : [];
    const before = editions[editions.indexOf(edition!) - 1];
    // These were checked with the edition, or come from its evidence.
    const checked = [
      edition?.title,
      edition?.description,
      ...editions.flatMap((each) => [each.reason, ...(each.corrects || each === edition ? each.differences : [])]),
    ];
    const texts = [...checked, manifest.title, ...manifest.withdrawals.map(({ reason }) => reason)].flatMap((text) =>
      text ? [plain(text)] : [],
    );
    const rest = (html: string): string[] =>
      linesOf(path, html).map((line) => texts.reduce((left, text) => left.replaceAll(text, ""), line));
    const shown = [edition, before].flatMap((each) => each?.results.figures.map(({ shown }) => shown) ?? []);
    const today = todaysParts.flatMap((each) => (each.about === edition ? rest(each.part) : []));
    const fault = unsupported(rest(part), today, {
      claims: edition ? statedClaims(edition.results, before?.results) : [],
      given: `${given} ${plain(JSON.stringify(edition?.results ?? ""))}`,
      names: [],
      about: (_line, topic) => {
        const claim = edition?.results.claims.find(({ id }) => id === topic?.claim.id);
        return (claim ? [claim.title, claim.label ?? "", claim.nowLabel ?? ""] : shown).flatMap(factsIn);
      },
    });
    if (fault) return fault;
  }
  const [slots, todays] = [slotsOf(found), slotsOf(expected)];
  const markup = (html = ""): string => html.replace(/(?<=<\/nav>.*>)[^<]+/g, "");
  const isNavigation = [
    todays.navigation,
    // Release 0.1.0 did not tell of an earlier edition's correction.
    todays.navigation
      ?.replace(new RegExp(`<p><strong>${EARLIER_CORRECTION}.*?</p>\\s*`), "")
      .replace(/<blockquote[^>]*>\s*<\/blockquote>/, ""),
    manifest.version === 1 && todays.navigation?.replace(/(?<=<\/nav>).*/, ""),
  ].some((each) => each !== false && markup(each) === markup(slots.navigation));
  const tags = slots.head?.split(/(?=<(?!\/))/) ?? [];
  return isNavigation && tags.every((tag) => todays.head?.includes(tag))
    ? null
    : "its links to the rest of the site are not those that publishing writes.";
}

/** Files that could pass for the site's own: any among an audit's editions, and any report. */
function unlisted(site: string, { files, publications }: Manifest): string[] {
  const folders = new Set(publications.flatMap(({ audit, folder }) => [audit, folder.split("/")[0]]));
  return readdirSync(site, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith("."))
    .map((entry) => relative(site, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .filter((path) => !Object.hasOwn(files, path))
    .filter((path) => folders.has(path.split("/")[0]) || [EVIDENCE_FILE, "report.md"].includes(posix.basename(path)));
}

/** The site's own files: each against its hash, and those made from the editions against the editions, which have verified. */
export async function checkSite(site: string, manifest: Manifest): Promise<string[]> {
  const read = (path: string): Buffer => readIfPresent(join(site, path)) ?? Buffer.alloc(0);
  const record = await readRecord(manifest, read);
  const expected = sitePages(manifest, record, read);
  const pages = new Set(expected.keys());
  const reports = new Set<string>();
  const differences = unlisted(site, manifest).map((path) => `${path} is not listed in ${MANIFEST_FILE}.`);
  for (const audit of record.keys()) {
    const earlier: EvidenceFile[] = [];
    for (const publication of publicationsOf(manifest, audit)) {
      const [{ folder, edition }, evidence] = [publication, evidenceOf(publication, read)];
      if (edition !== evidence.edition)
        differences.push(`${MANIFEST_FILE}: its entry for ${folder} does not describe that edition.`);
      if (!followsOn(evidence, earlier))
        differences.push(`${folder}/${EVIDENCE_FILE}: the edition that it says it follows is not the one on the site.`);
      for (const [name, csv] of boardFiles(evidence)) expected.set(`${folder}/${name}`, csv);
      for (const name of [...Object.keys(evidence.files), EVIDENCE_FILE]) reports.add(`${folder}/${name}`);
      earlier.push(evidence);
    }
  }
  const faultIn = (path: string, found: string): string | null => {
    const made = expected.get(path);
    if (made === undefined) return reports.has(path) || isSnapshotFile(path) ? null : `${path} belongs to no edition.`;
    const exact = firstDifference(path, found, made);
    if (!exact || manifest.build === thisBuild() || !pages.has(path)) return exact;
    // A report's page is its edition's, whichever build filled its slots.
    const isReport = reports.has(path) || (record.has(posix.dirname(path)) && path.endsWith("/index.html"));
    const inSlots = (html: string): string =>
      Object.entries(slotsOf(html))
        .map(([name, text]) => `<!--${name}-->${text}`)
        .join("\n");
    const fault = unsupportedIn(
      path,
      isReport ? inSlots(found) : found,
      isReport ? inSlots(made) : made,
      manifest,
      record,
    );
    return (
      (isReport ? firstDifference(path, fillSlots(found), fillSlots(made)) : null) ?? (fault && `${path}: ${fault}`)
    );
  };
  for (const path of new Set([...Object.keys(manifest.files), ...expected.keys()])) {
    const content = readIfPresent(join(site, path));
    // No page links to the hidden files, so a saved copy of the site may lack them.
    if (!content && path.startsWith(".")) continue;
    const altered = content && sha256(content) !== manifest.files[path] ? `${path} is not as it was published.` : null;
    const difference = content ? (faultIn(path, content.toString()) ?? altered) : `${path} is missing.`;
    if (difference) differences.push(difference);
  }
  return differences;
}
