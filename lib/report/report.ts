import { present, unique } from "../base/collections.ts";
import { type Day, spokenDay } from "../base/days.ts";
import { spaced } from "../base/format.ts";
import { plainText } from "../notebook/content.ts";
import type { Notebook } from "../notebook/notebook.ts";
import { boardChanges, type Changes, changesSince, type PreviousEdition } from "./changes.ts";
import { authorsText } from "./exhibits.ts";
import { renderMarkdown } from "./html/markdown.ts";
import { htmlPage } from "./html/page.ts";
import { type Citation, Ledger } from "./ledger.ts";
import { escapeText } from "./markdown-text.ts";
import { type Results, resultsOf } from "./results.ts";
import { arithmeticSection } from "./sections/arithmetic.ts";
import { changesSection } from "./sections/changes.ts";
import { limitsSection } from "./sections/limits.ts";
import { notices } from "./sections/notices.ts";
import { recordSection, sourcesSection, withoutRecord } from "./sections/sources.ts";
import { claimsTable, sequel, tally } from "./sections/verdicts.ts";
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

  citations: Citation[];
}

const FOOTER =
  '<span class="on-screen">Select any underlined figure to see its source or its working.</span> ' +
  '<span class="on-paper">A raised W after a figure is the number of its working, and an S that of its source.</span> ' +
  "Made with elo-audit, from " +
  '<a href="report.md">the Markdown</a> and <a href="evidence.json">the evidence</a> that <code>elo-audit verify</code> rechecks.';

const MOST_HEADLINES = 3;

function byline({ audit: { head }, summaries }: Notebook, readAgain: Day | null): string {
  const lastRead = summaries.flatMap(({ readings }) => readings.at(-1)?.reading.observed ?? []);
  const newest = lastRead.sort().at(-1);
  const line = spaced(
    head.author && `By ${head.author}.`,
    readAgain
      ? `Sources read again on ${spokenDay(readAgain)}: no verdict, quote or figure has changed.`
      : newest && `Sources last read on ${spokenDay(newest)}.`,
  );
  return line && `*${escapeText(line)}*`;
}

/** The summary as the author wrote it, with its values linked, or else what the claims came to, in a sentence each. */
function standfirst({ summary, claims }: Notebook, ledger: Ledger): string {
  const parts = summary.map((part) =>
    part.type === "value" ? ledger.linked(part.cell) : escapeText(part.text).replace(/!$/, "\\!"),
  );
  const headlines = unique(claims.map(({ judgement }) => judgement.headline));
  return parts.join("").trim() || escapeText(headlines.length > MOST_HEADLINES ? tally(claims) : headlines.join(" "));
}

/** A paragraph that opens the text, unless it leads into what follows. The table of claims goes after it. */
const OPENING = /^(?!\d+[.)] )(?:[\p{L}\p{N}"“‘]|\[(?!\^)|\*+\S).*(?:\n.+)*(?<!:)(?:\n\n|$)/u;

/** The same notebook and previous edition always give the same bytes. */
export async function renderReport(
  notebook: Notebook,
  previous: PreviousEdition | null,
  readAgain: Day | null = null,
): Promise<Report> {
  const { claims } = notebook;
  const boards = await boardChanges(notebook, previous);
  const ledger = new Ledger(notebook.summaries);

  // The order is the reader's, since workings and citations are numbered as they are first mentioned.
  const summary = standfirst(notebook, ledger);
  const text = await authorsText(notebook, ledger);
  // A title is stored with the audit, so what bears one is shown, even if the text makes no use of it.
  for (const origin of notebook.titled) ledger.idOf(origin);
  const arithmetic = arithmeticSection(claims, ledger);
  const results = resultsOf(notebook, ledger.citations);
  const changes = previous && changesSince(previous, results);

  const title = plainText(notebook.title);
  // A headline that is one claim's verdict speaks neither for the others nor for today.
  const lead = claims.find(({ id }) =>
    notebook.title.some((part) => part.type === "value" && part.expression === `${id.replaceAll("-", "_")}.headline`),
  );
  const since = lead ? sequel(lead) : "";
  const isAlone = lead && claims.length > 1 && notebook.summary.length > 0;
  const opening = claims.length > 0 ? (OPENING.exec(text)?.[0] ?? "") : "";
  const article = joinParagraphs([
    `# ${escapeText(title)}`,
    summary,
    escapeText(since),
    isAlone && tally(claims),
    byline(notebook, readAgain),
    opening.trim(),
    claimsTable(unique(present([lead, ...claims]))),
    notices(ledger),
    text.slice(opening.length),
    changes && changesSection(changes, boards, ledger),
    limitsSection(notebook),
    arithmetic,
    sourcesSection(ledger),
  ]);
  const description = spaced(plainText(notebook.summary), since, tally(claims));
  const main = renderMarkdown(`${article}\n\n${recordSection(ledger)}`, ledger);
  const scripts = present(["popups.js", ledger.calculators.size > 0 && "calculator.js"]);
  const files = new Map(ledger.charts)
    .set("report.md", `${withoutRecord(article, ledger)}\n`)
    .set("index.html", htmlPage({ title, description, main, footer: FOOTER, scripts }));
  return { title, description, files, results, changes, citations: ledger.citations };
}
