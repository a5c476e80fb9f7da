import { sha256 } from "../base/files.ts";
import { capitalised } from "../base/format.ts";
import { titleOf } from "../checks/summary.ts";
import type { CheckedClaim } from "../notebook/blocks/claim.ts";
import type { Content } from "../notebook/content.ts";
import { display, spelledOut } from "../notebook/display.ts";
import type { Notebook } from "../notebook/notebook.ts";
import type { Quotation, ValueOrigin } from "../notebook/origins.ts";
import { withoutSecrets } from "../snapshots/address.ts";
import type { Citation } from "./ledger.ts";

function claimResult({ id, claim, judgement, statement, origin, source }: CheckedClaim, { sources }: Notebook) {
  const quotation = origin.type === "quotation" ? origin : null;
  return {
    id,
    title: titleOf(claim),
    kind: claim.kind,
    value: claim.kind === "order" ? null : claim.value,
    /** Rows, as the board spells them. */
    subject: claim.subject,
    rival: claim.rival,
    verdict: judgement.onTheDay.verdict,
    now: judgement.now.verdict,
    /** The verdicts in a few words, such as "Shared first place". */
    label: judgement.onTheDay.label,
    nowLabel: judgement.now.label,
    /** The claim as a person would say it, without its subject. */
    statement,
    /** Its own words, unless it was seen in a picture; and where and when it was made. */
    words: quotation?.words ?? null,
    url: withoutSecrets(sources.get(source)!.url),
    date: claim.date,
    quote: quotation?.status ?? ("transcribed" as const),
  };
}

export type ClaimResult = ReturnType<typeof claimResult>;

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
  quotes: { source: string; words: string; status: Quotation["status"]; wording: string | null }[];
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

export function resultsOf(notebook: Notebook, citations: readonly Citation[]): Results {
  const { audit, title, summary, summaries } = notebook;
  const values: [string, number][] = [];
  const figures = new Map<string, Results["figures"][number]>();
  const named = new Set<ValueOrigin | null>();
  for (const [key, value] of notebook.values) {
    if (value.type !== "number") continue;
    values.push([key, value.value]);
    figures.set(key, { key, label: labelOf(value.origin) ?? capitalised(spelledOut(key)), shown: display(value) });
    named.add(value.origin);
  }
  const content = [...title, ...summary, ...notebook.content];
  for (const [index, part] of content.entries()) {
    if (part.type !== "value" || named.has(part.cell.origin) || figures.has(part.expression)) continue;
    const { expression: key, cell, inWords } = part;
    const label = labelOf(cell.origin) ?? leadIn(content[index - 1]) ?? "In the text";
    figures.set(key, { key, label, shown: cell.shown, ...(inWords && { inWords }) });
  }
  return {
    auditHash: sha256(audit.text),
    values: Object.fromEntries(values),
    figures: [...figures.values()],
    claims: notebook.claims.map((checked) => claimResult(checked, notebook)),
    quotes: citations.flatMap((cited) => {
      if (cited.type !== "quotation") return [];
      const { source, words, status, found, latest } = cited;
      return { source, words, status, wording: (latest ?? found?.passage)?.sentence ?? null };
    }),
    boards: Object.fromEntries(summaries.flatMap(({ name, board }) => (board ? [[name, board.reading.id]] : []))),
  };
}
