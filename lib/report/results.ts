import type { Day } from "../base/days.ts";
import { sha256 } from "../base/files.ts";
import { capitalised } from "../base/format.ts";
import type { Claim } from "../checks/claim.ts";
import { titleOf } from "../checks/summary.ts";
import type { Verdict } from "../checks/verdict.ts";
import type { Content } from "../notebook/content.ts";
import { display, spelledOut } from "../notebook/display.ts";
import type { Notebook } from "../notebook/notebook.ts";
import type { ValueOrigin } from "../notebook/origins.ts";
import { withoutSecrets } from "../snapshots/address.ts";
import type { Ledger } from "./ledger.ts";

export interface ClaimResult {
  id: string;
  title: string;
  kind: Claim["kind"];
  /** Null for a claim of order. */
  value: number | null;
  /** Rows, as the board spells them. */
  subject: string | null;
  rival: string | null;
  verdict: Verdict;
  now: Verdict;
  /** The verdicts in a few words, such as "Shared first place". */
  label: string;
  nowLabel: string;
  /** The claim as a person would say it, without its subject. */
  statement: string;
  /** Its own words, unless it was seen in a picture; and where and when it was made. */
  words: string | null;
  url: string;
  date: Day | null;
  quote: "found" | "edited" | "unread" | "transcribed";
}

/** What an edition found. The next edition says what changed from it. */
export interface Results {
  /** Of the audit's text. */
  auditHash: string;
  /** The numbers that calc blocks name. */
  values: Record<string, number>;
  /** Every figure that the text names or prints, by its name or expression. `inWords` marks a phrase or a sentence. */
  figures: { key: string; label: string; shown: string; inWords?: true }[];
  claims: ClaimResult[];
  /** `wording` is the sentence in the latest reading, or null if it is gone or unread. */
  quotes: { source: string; words: string; status: "found" | "edited" | "unread"; wording: string | null }[];
  /** The id of the reading behind each source's latest board. */
  boards: Record<string, string>;
}

function labelOf(origin: ValueOrigin | null): string | null {
  if (origin?.type === "lookup") return origin.row && `${origin.row.name} on ${origin.on.title ?? origin.on.source}`;
  return origin?.type === "working" || origin?.type === "typed" ? origin.title : null;
}

/** The words that lead up to a printed value, which tell a reader more than its expression does. */
function leadIn(before: Content | undefined): string | null {
  if (before?.type !== "markdown") return null;
  const words = /(?<![\p{L}\p{N}])(?:[\p{L}\p{N}][\p{L}\p{N}’',.-]*\s+){2,6}$/u.exec(before.text.slice(-80));
  return words && `…${words[0].trim().replace(/\s+/g, " ")}…`;
}

function figuresOf({ values, title, summary, content: body }: Notebook): Results["figures"] {
  const content = [...title, ...summary, ...body];
  const named = [...values].filter(([, value]) => value.type === "number");
  const covered = new Set(named.map(([, { origin }]) => origin));
  const figures = new Map<string, Results["figures"][number]>(
    named.map(([key, value]) => [
      key,
      { key, label: labelOf(value.origin) ?? capitalised(spelledOut(key)), shown: display(value) },
    ]),
  );
  for (const [index, part] of content.entries()) {
    if (part.type !== "value" || covered.has(part.cell.origin)) continue;
    const key = part.expression;
    if (!figures.has(key))
      figures.set(key, {
        key,
        label: labelOf(part.cell.origin) ?? leadIn(content[index - 1]) ?? "In the text",
        shown: part.cell.shown,
        ...(part.inWords && { inWords: true }),
      });
  }
  return [...figures.values()];
}

export function resultsOf(notebook: Notebook, ledger: Ledger, boards: Results["boards"]): Results {
  const numbers = [...notebook.values].flatMap(([name, value]) =>
    value.type === "number" ? [[name, value.value]] : [],
  );
  return {
    auditHash: sha256(notebook.audit.text),
    values: Object.fromEntries(numbers),
    figures: figuresOf(notebook),
    claims: notebook.claims.map((checked) => ({
      id: checked.id,
      title: titleOf(checked.claim),
      kind: checked.claim.kind,
      value: checked.claim.kind === "order" ? null : checked.claim.value,
      subject: checked.claim.subject,
      rival: checked.claim.rival,
      verdict: checked.judgement.onTheDay.verdict,
      now: checked.judgement.now.verdict,
      label: checked.judgement.onTheDay.label,
      nowLabel: checked.judgement.now.label,
      statement: checked.statement,
      words: checked.origin.type === "quotation" ? checked.origin.words : null,
      url: withoutSecrets(notebook.sources.get(checked.source)!.url),
      date: checked.claim.date,
      quote: checked.origin.type === "quotation" ? checked.origin.status : "transcribed",
    })),
    quotes: ledger.citations.flatMap(({ origin }) => {
      if (origin.type !== "quotation") return [];
      const { source, words, status, found, latest } = origin;
      return [{ source, words, status, wording: latest ? latest.sentence : (found?.passage.sentence ?? null) }];
    }),
    boards,
  };
}
