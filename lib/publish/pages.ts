import { posix } from "node:path";
import { spokenDay } from "../base/days.ts";
import type { Verdict } from "../checks/verdict.ts";
import { describeEdition } from "../report/edition-name.ts";
import { escapeMarkup } from "../report/html/escape.ts";
import { renderMarkdown } from "../report/html/markdown.ts";
import { htmlPage } from "../report/html/page.ts";
import { fillSlots } from "../report/html/slots.ts";
import { escapeText, link, table } from "../report/markdown-text.ts";
import { asSentence, bullets, joinParagraphs, section, VERDICT_LABELS, VERDICT_SIGNS } from "../report/wording.ts";
import { GIT_ATTRIBUTES } from "../workspace/editions.ts";
import { EVIDENCE_FILE } from "../workspace/evidence-file.ts";
import { claimReviews } from "./claim-review.ts";
import { addressOf, FEED_FILE, type FeedEntry, feedOf } from "./feed.ts";
import { MANIFEST_FILE, type Manifest, type Withdrawal, withdrawalOf } from "./manifest.ts";
import type { PublishedEdition, ReadFile, SiteRecord } from "./record.ts";

export const EARLIER_CORRECTION = "An earlier edition was corrected";
const EDITIONS = "Editions, corrections and data";

// Every link names its file, since a folder has no default page under file://.
const pageIn = (folder: string): string => posix.join(folder, "index.html");

/** One page of the site, at its `path`. Every path given to it is from the site's root, and every link is relative. */
class Page {
  readonly path: string;
  readonly #manifest: Manifest;

  constructor(manifest: Manifest, path: string) {
    this.#manifest = manifest;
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
  fill(
    html: string,
    links: [label: string, path: string][],
    notices: string[] = [],
    edition?: PublishedEdition,
  ): string {
    const { baseUrl, title } = this.#manifest;
    const address = baseUrl && baseUrl + addressOf(this.path.replace(/index\.html$/, ""));
    const head = [
      `<link rel="alternate" type="application/atom+xml" title="${escapeMarkup(title)}" href="${this.to(FEED_FILE)}">`,
      `<meta property="og:site_name" content="${escapeMarkup(title)}">`,
      address &&
        `<link rel="canonical" href="${escapeMarkup(address)}"><meta property="og:url" content="${escapeMarkup(address)}">`,
      edition && claimReviews(edition, address ?? "index.html", title),
    ];
    const anchors = [["All audits", "index.html"] as const, ...links].map(([label, path]) => this.anchor(label, path));
    const navigation = [
      this.path !== "index.html" && `<nav aria-label="Site">${anchors.join(" ")}</nav>`,
      notices.length > 0 && `<blockquote class="notice">${renderMarkdown(joinParagraphs(notices))}</blockquote>`,
    ];
    return fillSlots(html, { head: head.join(""), navigation: navigation.filter(Boolean).join("") });
  }

  /** A page that is wholly the site's own. */
  write(title: string, description: string, paragraphs: string[], links: [string, string][] = []): string {
    const footer = `${this.anchor("Feed", FEED_FILE)}. Made with elo-audit. To recheck every report, save this site with its ${this.anchor("list of files", MANIFEST_FILE)} and run <code>elo-audit verify</code> on its folder.`;
    const main = renderMarkdown(joinParagraphs([`# ${escapeText(title)}`, ...paragraphs]));
    return this.fill(htmlPage({ title, description, main, footer }), links);
  }
}

function describe({ edition, correction }: PublishedEdition): string {
  const name = describeEdition(edition);
  return correction > 0 ? `Correction ${correction} to ${name}` : name[0]!.toUpperCase() + name.slice(1);
}

/** Why it was published, and what it changed. Plain text. */
function news({ reason, differences }: PublishedEdition): string {
  return [reason && asSentence(reason), ...differences].filter(Boolean).join(" ");
}

/** What a visitor to an edition must know first, given those published `later`. */
function noticesFor(page: Page, edition: PublishedEdition, later: PublishedEdition[]): string[] {
  const corrected = (each: PublishedEdition): string => `on ${spokenDay(each.published)}.** ${escapeText(news(each))}`;
  const latest = page.link("Read the latest", pageIn(edition.audit));
  const notices = [
    edition.corrects && `**This report was corrected ${corrected(edition)}`,
    ...later.map((each) => each.corrects && `**The text below is kept as it was. It was corrected ${corrected(each)}`),
    later.some((each) => each.edition !== edition.edition)
      ? `**There is a later edition,** made from newer readings of the sources. ${latest}.`
      : later.length > 0 && `${latest}.`,
    later.length === 0 &&
      edition.readAgain !== null &&
      `The sources were read again on ${spokenDay(edition.readAgain)}: no verdict, quote or figure has changed.`,
  ];
  return notices.filter((notice) => notice !== false);
}

function editionPage(page: Page, html: string, edition: PublishedEdition, later: PublishedEdition[]): string {
  const links: [string, string][] = [
    ["Latest edition", pageIn(edition.audit)],
    [EDITIONS, `${edition.audit}/editions.html`],
  ];
  return page.fill(html, links, noticesFor(page, edition, later), edition);
}

/** The latest edition at the audit's own address, using that edition's files. */
function frontPage(page: Page, html: string, editions: PublishedEdition[]): string {
  const latest = editions.at(-1)!;
  const own = new Set([...latest.files, EVIDENCE_FILE]);
  const moved = fillSlots(html).replace(/(?<= (?:href|src|srcset)=")[^"#]+/g, (target) => {
    const isAudit = /^\.\.\/\.\.\/[^/]+\/index\.html$/.test(target);
    return isAudit ? target.slice(3) : own.has(target) ? page.to(`${latest.folder}/${target}`) : target;
  });
  const links: [string, string][] = [
    ["Permanent link", pageIn(latest.folder)],
    [latest.correction > 0 ? "This edition was corrected" : EDITIONS, `${latest.audit}/editions.html`],
  ];
  const earlier = !latest.corrects && editions.findLast(({ corrects }) => corrects);
  const notices = noticesFor(page, latest, []);
  if (earlier) {
    const why = earlier.reason ? `${escapeText(asSentence(earlier.reason))} ` : "";
    const all = page.link("See what changed", `${latest.audit}/editions.html`);
    notices.push(`**${EARLIER_CORRECTION} on ${spokenDay(earlier.published)}.** ${why}${all}.`);
  }
  return page.fill(moved, links, notices, latest);
}

function editionsPage(page: Page, editions: PublishedEdition[], tables: readonly string[]): string {
  const item = (edition: PublishedEdition, index: number): string => {
    const { folder, published, readAgain, corrects, reason, differences } = edition;
    const paths = [
      `${folder}/report.md`,
      `${folder}/${EVIDENCE_FILE}`,
      ...tables.filter((path) => path.startsWith(`${folder}/`)),
    ];
    const facts = [
      `Published ${spokenDay(published)}`,
      corrects && edition.correction === 0 && "**with a correction**",
      editions.slice(index + 1).some((each) => each.corrects) && "**since corrected**",
      readAgain && `read again on ${spokenDay(readAgain)} and unchanged`,
    ];
    const files = paths.map((path) => page.link(posix.basename(path), path));
    return joinParagraphs([
      `## ${page.link(describe(edition), pageIn(folder))}`,
      `${facts.filter(Boolean).join(", ")}. ${reason ? escapeText(asSentence(reason)) : ""}`.trim(),
      ...differences.map(escapeText),
      `*Files: ${files.join(", ")}.*`,
    ]);
  };
  const { title, description, audit } = editions.at(-1)!;
  const about =
    "The sources are read again from time to time. When that changes the report, it gets a new edition. None is overwritten: a correction goes beside it.";
  return page.write(
    `Editions: ${title}`,
    description,
    [about, ...editions.map(item).reverse()],
    [["Latest edition", pageIn(audit)]],
  );
}

/** Format 1 has no labels. */
function labelled(verdict: Verdict, label: string | undefined): string {
  return `**${label ? `${VERDICT_SIGNS[verdict]} ${escapeText(label)}` : VERDICT_LABELS[verdict]}**`;
}

function indexEntry(
  page: Page,
  { audit, title, description, results, published, readAgain }: PublishedEdition,
): string {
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
    `*Published ${spokenDay(published)}${read}. ${page.link("Editions and data", `${audit}/editions.html`)}.*`,
  ]);
}

const withdrawalWords = ({ at, reason }: Withdrawal): string =>
  `This audit was withdrawn on ${spokenDay(at)}. ${asSentence(reason)}`;
const byTime = (a: { published: string }, b: { published: string }): number =>
  Date.parse(a.published) - Date.parse(b.published);

function indexPage(page: Page, manifest: Manifest, record: SiteRecord): string {
  const latests = [...record.values()].map((editions) => editions.at(-1)!).sort((a, b) => byTime(b, a));
  const corrections = [...record.values()]
    .flat()
    .filter(({ corrects }) => corrects)
    .sort(byTime)
    .map(
      (each) =>
        `${page.link(each.title, pageIn(each.folder))}, ${spokenDay(each.published)}. ${escapeText(news(each))}`,
    );
  const withdrawals = manifest.withdrawals.map(
    (each) => `${page.link(each.audit, pageIn(each.folders.at(-1)!))}. ${escapeText(withdrawalWords(each))}`,
  );
  const description = "Rating claims, checked against dated copies of the leaderboards, with the arithmetic shown.";
  return page.write(manifest.title, description, [
    description,
    ...latests.map((latest) => indexEntry(page, latest)),
    section("Corrections", bullets(corrections.reverse())),
    section("Withdrawn", bullets(withdrawals.reverse())),
  ]);
}

function feedEntries({ withdrawals }: Manifest, record: SiteRecord): FeedEntry[] {
  const editions = [...record.values()].flat().map((each) => ({
    ...each,
    title: each.corrects ? `Correction: ${each.title}` : each.title,
    summary: [news(each), each.description, `${describe(each)}.`].filter(Boolean).join(" "),
  }));
  const notices = withdrawals.map((each) => {
    return {
      folder: each.audit,
      published: each.at,
      title: `Withdrawn: ${each.audit}`,
      summary: withdrawalWords(each),
    };
  });
  return [...editions, ...notices]
    .sort(byTime)
    .map(({ folder, published, title, summary }) => ({ folder, at: published, title, summary }));
}

/** Every file that is written again when the site changes. Of an edition's page, only the slots are. */
export function sitePages(manifest: Manifest, record: SiteRecord, read: ReadFile): Map<string, string> {
  const pages = new Map([
    [FEED_FILE, feedOf(manifest, feedEntries(manifest, record))],
    [".nojekyll", ""],
    [".gitattributes", GIT_ATTRIBUTES],
  ]);
  const add = (path: string, write: (page: Page) => string): unknown =>
    pages.set(path, write(new Page(manifest, path)));
  const frontPagesOf = (audit: string): string[] => [pageIn(audit), `${audit}/editions.html`];
  add("index.html", (page) => indexPage(page, manifest, record));
  for (const withdrawal of manifest.withdrawals) {
    const words = withdrawalWords(withdrawal);
    const isDown = withdrawalOf(manifest, withdrawal.audit) !== null;
    for (const path of [...withdrawal.folders.map(pageIn), ...(isDown ? frontPagesOf(withdrawal.audit) : [])])
      add(path, (page) => page.write("Withdrawn", words, [escapeText(words)]));
  }
  for (const [former, audit] of Object.entries(manifest.moved)) {
    const pointer = (page: Page): string => `${page.link("It has a new address", pageIn(audit))}.`;
    for (const path of frontPagesOf(former))
      add(path, (page) => page.write("This audit has moved", "It has a new address.", [pointer(page)]));
  }
  const tables = Object.keys(manifest.files)
    .filter((path) => path.endsWith(".csv"))
    .sort();
  const htmlOf = ({ folder }: PublishedEdition): string => read(pageIn(folder)).toString();
  for (const [audit, editions] of record) {
    for (const [index, edition] of editions.entries())
      add(pageIn(edition.folder), (page) => editionPage(page, htmlOf(edition), edition, editions.slice(index + 1)));
    add(pageIn(audit), (page) => frontPage(page, htmlOf(editions.at(-1)!), editions));
    add(`${audit}/editions.html`, (page) => editionsPage(page, editions, tables));
  }
  return pages;
}
