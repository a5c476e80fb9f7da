import { dayOf } from "../base/days.ts";
import { plainText } from "../notebook/content.ts";
import type { Notebook } from "../notebook/notebook.ts";
import type { SourceSummary } from "../notebook/source-summary.ts";
import { boardChanges, type Changes, changesSince, type PreviousEdition } from "./changes.ts";
import { renderMarkdown } from "./html/markdown.ts";
import { htmlPage } from "./html/page.ts";
import { Ledger } from "./ledger.ts";
import { escapeText } from "./markdown-text.ts";
import { type Results, resultsOf } from "./results.ts";
import { arithmeticSection } from "./sections/arithmetic.ts";
import { authorsText } from "./sections/authors-text.ts";
import { changesSection } from "./sections/changes.ts";
import { cannotSaySection, undisclosedSection } from "./sections/limits.ts";
import { notices } from "./sections/notices.ts";
import { sourcesSection } from "./sections/sources.ts";
import { tally, verdictsSection } from "./sections/verdicts.ts";
import { joinParagraphs } from "./wording.ts";

export interface Report {
  title: string;
  /** One or two plain sentences, for link previews and the feed. */
  description: string;
  /** `report.md`, `index.html` and the charts, by name. */
  files: Map<string, string>;
  results: Results;
  /** Null for a first edition. */
  changes: Changes | null;
  sources: SourceSummary[];
}

const FOOTER =
  "Every linked figure leads to its source or its working. Made with elo-audit, from " +
  '<a href="report.md">the Markdown</a> and <a href="evidence.json">the evidence</a> that <code>elo-audit verify</code> rechecks.';

function byline(author: string | undefined, sources: readonly SourceSummary[]): string {
  const newest = sources
    .flatMap(({ readings }) => readings.at(-1)?.reading.observed ?? [])
    .sort()
    .at(-1);
  const line = [author && `By ${author}.`, newest && `Sources last read on ${dayOf(newest)}.`]
    .filter(Boolean)
    .join(" ");
  return line && `*${escapeText(line)}*`;
}

/** The same notebook and previous edition always give the same bytes. */
export async function renderReport(notebook: Notebook, previous: PreviousEdition | null): Promise<Report> {
  const { audit, claims, summaries: sources } = notebook;
  const boards = await boardChanges(notebook, previous);
  const ledger = new Ledger(sources);

  // The order is the reader's, since workings and citations are numbered as they are first mentioned.
  const verdicts = await verdictsSection(claims, ledger);
  const text = await authorsText(notebook, ledger);
  const arithmetic = arithmeticSection(claims, ledger);
  const latestBoards = sources.flatMap(({ name, board }) => (board ? [[name, board.reading.id]] : []));
  const results = resultsOf(notebook, ledger, Object.fromEntries(latestBoards));
  const changes = previous && changesSince(previous, results);

  const { author } = audit.head;
  const [title, summary] = [plainText(notebook.title), plainText(notebook.summary)];
  const opening = joinParagraphs([verdicts, changes && changesSection(changes, boards, ledger)]);
  const markdown = `${joinParagraphs([
    `# ${escapeText(title)}`,
    summary && escapeText(summary).trim(),
    byline(author, sources),
    notices(sources, ledger),
    opening,
    opening && text && !text.startsWith("## ") && "---",
    text,
    arithmetic,
    undisclosedSection(sources, claims),
    cannotSaySection(sources, claims),
    sourcesSection(sources, ledger),
  ])}\n`;
  const description = summary || tally(claims);
  const scripts = ["popups.js", ...(ledger.calculators.size > 0 ? ["calculator.js"] : [])];
  const page = htmlPage({ title, description, main: renderMarkdown(markdown, ledger), footer: FOOTER, scripts });
  const files = new Map(ledger.charts).set("report.md", markdown).set("index.html", page);
  return { title, description, files, results, changes, sources };
}
