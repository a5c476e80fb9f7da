import { readdirSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { present, unique } from "../base/collections.ts";
import { readIfPresent, sha256 } from "../base/files.ts";
import { fillSlots, slotsOf } from "../report/html/slots.ts";
import { thisBuild } from "../workspace/edition.ts";
import { EVIDENCE_FILE, type EvidenceFile } from "../workspace/evidence-file.ts";
import { boardFiles, isSnapshotFile } from "./data-files.ts";
import { linesOf, plain } from "./lines.ts";
import { MANIFEST_FILE, type Manifest } from "./manifest.ts";
import { EARLIER_CORRECTION, sitePages } from "./pages.ts";
import { type PublishedEdition, readRecord } from "./record.ts";
import { Site } from "./site.ts";
import { factsIn, statedClaims, unsupported } from "./statements.ts";
import { approximately, firstDifference } from "./verify-edition.ts";

/** "What changed" quotes the edition before, so that must be one which the site holds. */
function followsOn({ previous, version }: EvidenceFile, earlier: readonly EvidenceFile[]): boolean {
  const said = (each: EvidenceFile["previous"]): string =>
    approximately([each?.edition, { ...each?.results, auditHash: null }]);
  if (!previous || earlier.some((each) => [each, each.previous].map(said).includes(said(previous)))) return true;
  // Format 1 may follow an edition that was deleted before it was published.
  return version === 1 && earlier.every(({ edition }) => edition !== previous.edition);
}

/** A page of the site as it was found, and as this build makes it. */
interface Versions {
  found: string;
  made: string;
}

/** A verdict or a figure that the editions do not give, in a text that another build wrote for the site. */
function unsupportedIn(path: string, page: Versions, manifest: Manifest, record: PublishedEdition[]): string | null {
  const { title, baseUrl, publications, withdrawals } = manifest;
  const editionAt = (target: string): PublishedEdition | undefined => {
    const folder = posix.dirname(posix.join(posix.dirname(path), percentDecode(target.replace(baseUrl ?? "", ""))));
    return record.find((each) => each.folder === folder) ?? record.findLast((each) => each.audit === folder);
  };
  // Each part is about the first edition that it links to, or else the page's own.
  const partsOf = (page: string): { html: string; edition: PublishedEdition | undefined }[] =>
    page.split(/(?=<(?:h2|li|entry)[ >])/).map((html) => {
      const links = /^<(h2|li|entry)/.test(html) ? (html.match(/(?<= href=")[^"]+(?=")/g) ?? []) : [];
      return { html, edition: [...links, "index.html"].map(editionAt).find(Boolean) };
    });
  const given = plain(JSON.stringify([title, publications, withdrawals]));
  const todays = partsOf(page.made);
  for (const { html, edition } of partsOf(page.found)) {
    const editions = record.filter(({ audit }) => audit === edition?.audit);
    const before = editions[editions.indexOf(edition!) - 1];
    // These were checked with the edition, come from its evidence, or are the publisher's own words.
    const texts = present([
      edition?.title,
      edition?.description,
      ...editions.flatMap((each) => [each.reason, ...(each.corrects || each === edition ? each.differences : [])]),
      title,
      ...withdrawals.map(({ reason }) => reason),
    ]).map(plain);
    const rest = (html: string): string[] =>
      linesOf(path, html).map((line) => texts.reduce((left, text) => left.replaceAll(text, ""), line));
    const shown = [edition, before].flatMap((each) => each?.results.figures.map(({ shown }) => shown) ?? []);
    const today = todays.flatMap((each) => (each.edition === edition ? rest(each.html) : []));
    const fault = unsupported(rest(html), today, {
      claims: edition ? statedClaims(edition.results, before?.results) : [],
      given: `${given} ${plain(JSON.stringify(edition?.results ?? ""))}`,
      names: [],
      about: (_line, topic) =>
        present(topic ? [topic.claim.title, topic.claim.label, topic.claim.nowLabel] : shown).flatMap(factsIn),
    });
    if (fault) return fault;
  }
  return null;
}

/** Another build may word what it puts in a page's slots otherwise, but the markup is that of a known release. */
function unlikeSlots({ found, made }: Versions, { version }: Manifest): string | null {
  const [slots, { head, navigation = "" }] = [slotsOf(found), slotsOf(made)];
  const markup = (html = ""): string => html.replace(/(?<=<\/nav>.*>)[^<]+/g, "");
  // Release 0.1.0 did not tell of an earlier edition's correction.
  const untold = navigation
    .replace(new RegExp(`<p><strong>${EARLIER_CORRECTION}.*?</p>\\s*`), "")
    .replace(/<blockquote[^>]*>\s*<\/blockquote>/, "");
  const known = [navigation, untold, ...(version === 1 ? [navigation.replace(/(?<=<\/nav>).*/, "")] : [])];
  const tags = slots.head?.split(/(?=<(?!\/))/) ?? [];
  const isKnown = known.map(markup).includes(markup(slots.navigation)) && tags.every((tag) => head?.includes(tag));
  return isKnown ? null : "its links to the rest of the site are not those that publishing writes.";
}

function slotsAlone(html: string): string {
  const slots = Object.entries(slotsOf(html)).map(([name, text]) => `<!--${name}-->${text}`);
  return slots.join("\n");
}

/** Files that could pass for the site's own: any among an audit's editions, and any report. */
function unlisted(root: string, { files, publications }: Manifest): string[] {
  const folders = new Set(publications.flatMap(({ audit, folder }) => [audit, folder.split("/")[0]]));
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith("."))
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .filter((path) => !Object.hasOwn(files, path))
    .filter((path) => folders.has(path.split("/")[0]) || [EVIDENCE_FILE, "report.md"].includes(posix.basename(path)));
}

/** The site's own files: each against its hash, and those made from the editions against the editions, which have verified. */
export async function checkSite(root: string, manifest: Manifest): Promise<string[]> {
  const site = new Site(root, manifest);
  const record = await readRecord(site);
  const pages = sitePages(site, record);
  const tables = new Map<string, string>();
  const reports = new Set<string>();
  const differences = unlisted(root, manifest).map((path) => `${path} is not listed in ${MANIFEST_FILE}.`);
  for (const audit of site.audits) {
    const earlier: EvidenceFile[] = [];
    for (const publication of site.publicationsOf(audit)) {
      const [{ folder, edition }, evidence] = [publication, site.evidenceOf(publication)];
      if (edition !== evidence.edition)
        differences.push(`${MANIFEST_FILE}: its entry for ${folder} does not describe that edition.`);
      if (!followsOn(evidence, earlier))
        differences.push(`${folder}/${EVIDENCE_FILE}: the edition that it says it follows is not the one on the site.`);
      for (const [name, csv] of boardFiles(evidence)) tables.set(`${folder}/${name}`, csv);
      for (const name of [...Object.keys(evidence.files), EVIDENCE_FILE]) reports.add(`${folder}/${name}`);
      earlier.push(evidence);
    }
  }
  const faultIn = (path: string, found: string): string | null => {
    const made = tables.get(path) ?? pages.get(path);
    if (made === undefined) return reports.has(path) || isSnapshotFile(path) ? null : `${path} belongs to no edition.`;
    const exact = firstDifference(path, found, made);
    if (!exact || manifest.build === thisBuild() || !pages.has(path)) return exact;
    // A report's page is its edition's, whichever build filled its slots.
    const isReport = reports.has(path) || site.audits.some((audit) => path === `${audit}/index.html`);
    const outsideSlots = isReport && firstDifference(path, fillSlots(found), fillSlots(made));
    if (outsideSlots) return outsideSlots;
    const page = isReport ? { found: slotsAlone(found), made: slotsAlone(made) } : { found, made };
    const fault = unsupportedIn(path, page, manifest, record) ?? unlikeSlots(page, manifest);
    return fault && `${path}: ${fault}`;
  };
  for (const path of unique([...Object.keys(manifest.files), ...pages.keys(), ...tables.keys()])) {
    const content = readIfPresent(join(root, path));
    // No page links to the hidden files, so a saved copy of the site may lack them.
    if (!content && path.startsWith(".")) continue;
    const altered = content && sha256(content) !== manifest.files[path] ? `${path} is not as it was published.` : null;
    const difference = content ? (faultIn(path, content.toString()) ?? altered) : `${path} is missing.`;
    if (difference) differences.push(difference);
  }
  return differences;
}
