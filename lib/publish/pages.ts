import { posix } from "node:path";
import { groupBy, present } from "../base/collections.ts";
import { spokenDay } from "../base/days.ts";
import { spaced } from "../base/format.ts";
import type { Verdict } from "../checks/verdict.ts";
import { escapeMarkup } from "../report/html/escape.ts";
import { renderMarkdown } from "../report/html/markdown.ts";
import { htmlPage } from "../report/html/page.ts";
import { fillSlots } from "../report/html/slots.ts";
import { escapeText, link, table } from "../report/markdown-text.ts";
import { asSentence, bullets, joinParagraphs, section, VERDICT_LABELS, VERDICT_SIGNS } from "../report/wording.ts";
import { GIT_ATTRIBUTES } from "../workspace/editions.ts";
import { EVIDENCE_FILE } from "../workspace/evidence-file.ts";
import { MANIFEST_FILE } from "./manifest.ts";
import { addressOf, claimReviews, FEED_FILE, feedOf } from "./metadata.ts";
import { byTime, editionTitle, news, type PublishedEdition, withdrawalNotice } from "./record.ts";
import type { Site } from "./site.ts";

export const EARLIER_CORRECTION = "An earlier edition was corrected";
const EDITIONS = "Editions, corrections and data";

// Every link names its file, since a folder has no default page under file://.
const pageIn = (folder: string): string => posix.join(folder, "index.html");
const editionsOf = (audit: string): string => `${audit}/editions.html`;

/** Paths by their labels. */
type Links = Record<string, string>;

/** One page of the site, at its `path`. Every path given to it is from the site's root, and every link is relative. */
class Page {
  readonly site: Site;
  readonly path: string;

  constructor(site: Site, path: string) {
    this.site = site;
    this.path = path;
  }

  to(path: string): string {
    return addressOf(posix.relative(`/${posix.dirname(this.path)}`, `/${path}`));
  }

  /** In Markdown. */
  link(label: string, path: string): string {
    return link(escapeText(label), this.to(path));
  }

  anchor(label: string, path: string): string {
    return `<a href="${escapeMarkup(this.to(path))}">${label}</a>`;
  }

  /** Fills a page's slots: its addresses and claims in the head, and links and notices above its text. */
  fill(html: string, links: Links, notices: string[] = [], edition?: PublishedEdition): string {
    const { baseUrl, title } = this.site.manifest;
    const address = baseUrl && baseUrl + addressOf(this.path.replace(/index\.html$/, ""));
    const head = [
      `<link rel="alternate" type="application/atom+xml" title="${escapeMarkup(title)}" href="${this.to(FEED_FILE)}">`,
      `<meta property="og:site_name" content="${escapeMarkup(title)}">`,
      address && `<link rel="canonical" href="${escapeMarkup(address)}">`,
      address && `<meta property="og:url" content="${escapeMarkup(address)}">`,
      edition && claimReviews(edition, address ?? "index.html", title),
    ];
    const anchors = Object.entries({ "All audits": "index.html", ...links }).map((each) => this.anchor(...each));
    const navigation = [
      this.path !== "index.html" && `<nav aria-label="Site">${anchors.join(" ")}</nav>`,
      notices.length > 0 && `<blockquote class="notice">${renderMarkdown(joinParagraphs(notices))}</blockquote>`,
    ];
    return fillSlots(html, { head: head.join(""), navigation: present(navigation).join("") });
  }

  /** A page that is wholly the site's own. */
  write(title: string, description: string, paragraphs: string[], links: Links = {}): string {
    const footer = `${this.anchor("Feed", FEED_FILE)}. Made with elo-audit. To recheck every report, save this site with its ${this.anchor("list of files", MANIFEST_FILE)} and run <code>elo-audit verify</code> on its folder.`;
    const main = renderMarkdown(joinParagraphs([`# ${escapeText(title)}`, ...paragraphs]));
    return this.fill(htmlPage({ title, description, main, footer }), links);
  }
}

/** What a visitor to an edition must know first, given those published `later`. */
function noticesFor(page: Page, edition: PublishedEdition, later: PublishedEdition[]): string[] {
  const corrected = (each: PublishedEdition): string => `on ${spokenDay(each.published)}.** ${escapeText(news(each))}`;
  const hasLaterEdition = later.some((each) => each.edition !== edition.edition);
  const superseded = spaced(
    hasLaterEdition && "**There is a later edition,** made from newer readings of the sources.",
    `${page.link("Read the latest", pageIn(edition.audit))}.`,
  );
  const unchanged =
    edition.readAgain &&
    `The sources were read again on ${spokenDay(edition.readAgain)}: no verdict, quote or figure has changed.`;
  return present([
    edition.corrects && `**This report was corrected ${corrected(edition)}`,
    ...later.map((each) => each.corrects && `**The text below is kept as it was. It was corrected ${corrected(each)}`),
    later.length > 0 ? superseded : unchanged,
  ]);
}

function editionPage(page: Page, edition: PublishedEdition, later: PublishedEdition[]): string {
  const links = { "Latest edition": pageIn(edition.audit), [EDITIONS]: editionsOf(edition.audit) };
  return page.fill(page.site.read(page.path).toString(), links, noticesFor(page, edition, later), edition);
}

/** The latest edition at the audit's own address, using that edition's files. */
function frontPage(page: Page, editions: PublishedEdition[]): string {
  const latest = editions.at(-1)!;
  const { audit, folder, files, correction, corrects } = latest;
  const html = fillSlots(page.site.read(pageIn(folder)).toString());
  const moved = html.replace(/(?<= (?:href|src|srcset)=")[^"#]+/g, (target) => {
    if (/^\.\.\/\.\.\/[^/]+\/index\.html$/.test(target)) return target.slice("../".length);
    return Object.hasOwn(files, target) || target === EVIDENCE_FILE ? page.to(`${folder}/${target}`) : target;
  });
  const label = correction > 0 ? "This edition was corrected" : EDITIONS;
  const notices = noticesFor(page, latest, []);
  const earlier = !corrects && editions.findLast((each) => each.corrects);
  if (earlier) {
    const why = earlier.reason ? `${escapeText(asSentence(earlier.reason))} ` : "";
    const all = page.link("See what changed", editionsOf(audit));
    notices.push(`**${EARLIER_CORRECTION} on ${spokenDay(earlier.published)}.** ${why}${all}.`);
  }
  return page.fill(moved, { "Permanent link": pageIn(folder), [label]: editionsOf(audit) }, notices, latest);
}

function editionsPage(page: Page, editions: PublishedEdition[]): string {
  const tables = Object.keys(page.site.manifest.files).filter((path) => path.endsWith(".csv"));
  const item = (edition: PublishedEdition, index: number): string => {
    const { folder, published, readAgain, corrects, reason, differences } = edition;
    const facts = present([
      `Published ${spokenDay(published)}`,
      corrects && edition.correction === 0 && "**with a correction**",
      editions.slice(index + 1).some((each) => each.corrects) && "**since corrected**",
      readAgain && `read again on ${spokenDay(readAgain)} and unchanged`,
    ]);
    const own = tables.filter((path) => path.startsWith(`${folder}/`)).sort();
    const paths = [`${folder}/report.md`, `${folder}/${EVIDENCE_FILE}`, ...own];
    return joinParagraphs([
      `## ${page.link(editionTitle(edition), pageIn(folder))}`,
      `${facts.join(", ")}. ${reason ? escapeText(asSentence(reason)) : ""}`.trim(),
      ...differences.map(escapeText),
      `*Files: ${paths.map((path) => page.link(posix.basename(path), path)).join(", ")}.*`,
    ]);
  };
  const { title, description, audit } = editions.at(-1)!;
  const about =
    "The sources are read again from time to time. When that changes the report, it gets a new edition. None is overwritten: a correction goes beside it.";
  const paragraphs = [about, ...editions.map(item).reverse()];
  return page.write(`Editions: ${title}`, description, paragraphs, { "Latest edition": pageIn(audit) });
}

/** Format 1 has no labels. */
function labelled(verdict: Verdict, label: string | undefined): string {
  return `**${label ? `${VERDICT_SIGNS[verdict]} ${escapeText(label)}` : VERDICT_LABELS[verdict]}**`;
}

function indexEntry(page: Page, latest: PublishedEdition): string {
  const { audit, title, description, results, published, readAgain } = latest;
  const verdicts = results.claims.map((claim) => [
    escapeText(claim.title),
    labelled(claim.verdict, claim.label),
    labelled(claim.now, claim.nowLabel),
  ]);
  const read = readAgain ? `, and read again on ${spokenDay(readAgain)}` : "";
  return joinParagraphs([
    `## ${page.link(title, pageIn(audit))}`,
    escapeText(description),
    verdicts.length > 0 && table([{ title: "Claims" }, { title: "On the day" }, { title: "Now" }], verdicts),
    `*Published ${spokenDay(published)}${read}. ${page.link("Editions and data", editionsOf(audit))}.*`,
  ]);
}

function indexPage(page: Page, record: PublishedEdition[]): string {
  const { title, withdrawals } = page.site.manifest;
  const latests = record.filter(({ audit }, index) => audit !== record[index + 1]?.audit).sort((a, b) => byTime(b, a));
  const corrections = record.filter(({ corrects }) => corrects).sort(byTime);
  const corrected = corrections.map(
    (each) => `${page.link(each.title, pageIn(each.folder))}, ${spokenDay(each.published)}. ${escapeText(news(each))}`,
  );
  const withdrawn = withdrawals.map(
    (each) => `${page.link(each.audit, pageIn(each.folders.at(-1)!))}. ${escapeText(withdrawalNotice(each))}`,
  );
  const description = "Rating claims, checked against dated copies of the leaderboards, with the arithmetic shown.";
  return page.write(title, description, [
    description,
    ...latests.map((latest) => indexEntry(page, latest)),
    section("Corrections", bullets(corrected.reverse())),
    section("Withdrawn", bullets(withdrawn.reverse())),
  ]);
}

/** Every file that is written again when the site changes. Of an edition's page, only the slots are. */
export function sitePages(site: Site, record: PublishedEdition[]): Map<string, string> {
  const pages = new Map([
    [FEED_FILE, feedOf(site.manifest, record)],
    [".nojekyll", ""],
    [".gitattributes", GIT_ATTRIBUTES],
  ]);
  const add = (path: string, write: (page: Page) => string): unknown => pages.set(path, write(new Page(site, path)));
  add("index.html", (page) => indexPage(page, record));
  // An audit that has been published again takes its own two pages back, below.
  for (const withdrawal of site.manifest.withdrawals) {
    const words = withdrawalNotice(withdrawal);
    for (const path of [...withdrawal.folders.map(pageIn), pageIn(withdrawal.audit), editionsOf(withdrawal.audit)])
      add(path, (page) => page.write("Withdrawn", words, [escapeText(words)]));
  }
  for (const [former, audit] of Object.entries(site.manifest.moved)) {
    const words = "It has a new address";
    for (const path of [pageIn(former), editionsOf(former)])
      add(path, (page) => page.write("This audit has moved", `${words}.`, [`${page.link(words, pageIn(audit))}.`]));
  }
  for (const [audit, editions] of groupBy(record, (each) => each.audit)) {
    for (const [index, edition] of editions.entries())
      add(pageIn(edition.folder), (page) => editionPage(page, edition, editions.slice(index + 1)));
    add(pageIn(audit), (page) => frontPage(page, editions));
    add(editionsOf(audit), (page) => editionsPage(page, editions));
  }
  return pages;
}
