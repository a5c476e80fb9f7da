import { cached, unique } from "../base/collections.ts";
import { dayOf, spokenDay } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { spaced } from "../base/format.ts";
import type { PrintedValue } from "../notebook/content.ts";
import { equationText } from "../notebook/equations.ts";
import type { Equation, ValueOrigin, Working } from "../notebook/origins.ts";
import type { SourceSummary } from "../notebook/source-summary.ts";
import type { Chart } from "./charts/chart.ts";
import { renderChart } from "./charts/render.ts";
import { escapeText, fence, link } from "./markdown-text.ts";

const MOST_CHARTS = 100;

export type Citation = Exclude<ValueOrigin, Working>;

/** Origins that would print alike share one entry. */
function keyOf(origin: ValueOrigin): string {
  switch (origin.type) {
    case "working":
      return [...origin.steps, ...origin.results].map(equationText).join("\n");
    case "lookup":
      return `${origin.on.source} ${origin.on.reading.id} ${origin.on.board.name} ${origin.row ? [origin.row.rating, origin.row.name] : origin.fact}`;
    case "quotation":
      return `${origin.source} ${origin.found?.reading.id} ${origin.words}`;
    case "reading":
      return `${origin.source} ${origin.reading.id}`;
    case "typed":
      return `${origin.name} ${origin.shown}`;
  }
}

/** What a report refers to as it is written: its sources, workings and citations numbered at first mention, and charts. */
export class Ledger {
  readonly sources: readonly SourceSummary[];
  readonly workings: Working[] = [];
  readonly citations: Citation[] = [];
  /** Each chart's SVG, by its file name. */
  readonly charts = new Map<string, string>();
  /** The trees behind each block of arithmetic, by its text, for the HTML to typeset. */
  readonly equations = new Map<string, Equation[]>();
  /** What each calculator needs in the reader's browser, by its id. */
  readonly calculators = new Map<string, unknown>();
  readonly #ids = new Map<ValueOrigin | string, string>();
  readonly #printed = new Set<string>();

  constructor(sources: readonly SourceSummary[]) {
    this.sources = sources;
  }

  /** What the report calls a source. Plain text. */
  titleOf(source: string): string {
    return this.sources.find(({ name }) => name === source)!.title;
  }

  /** "w3" for the third working, and "s3" for the third citation. */
  idOf(origin: ValueOrigin): string {
    const enter = (): string =>
      origin.type === "working" ? `w${this.workings.push(origin)}` : `s${this.citations.push(origin)}`;
    return cached(this.#ids, origin, () => cached(this.#ids, `${origin.type} ${keyOf(origin)}`, enter));
  }

  /** True only the first time that it is asked of a working, a note or a chart, so that each is printed once. */
  isFirst(key: string): boolean {
    return !this.#printed.has(key) && Boolean(this.#printed.add(key));
  }

  /** Where a figure came from, in a few words of plain text. A board goes by its own date. */
  provenance(origin: ValueOrigin): string {
    if (origin.type === "working")
      return `working ${this.idOf(origin).slice(1)}${origin.title ? `, “${origin.title}”` : ""}`;
    if (origin.type === "quotation") return this.titleOf(origin.source);
    if (origin.type === "typed")
      return origin.seen ? `typed in from ${this.titleOf(origin.seen.source)}` : "typed in by the author";
    const { source, reading, board } = origin.type === "lookup" ? origin.on : { ...origin, board: null };
    const day = dayOf(board?.date ?? reading.observed);
    const read = day === dayOf(reading.observed) ? "" : `, read on ${spokenDay(reading.observed)}`;
    return `${this.titleOf(source)}, ${spokenDay(day)}${read}${reading.origin === "transcribed" ? ", typed out" : ""}`;
  }

  /** A printed value, linked to its source or its working. */
  linked({ shown, origin }: PrintedValue): string {
    return origin ? link(escapeText(shown), `#${this.idOf(origin)}`) : escapeText(shown);
  }

  /** The line under a table or chart: some plain words, and what it draws on. */
  caption(words: string | null, basis: readonly ValueOrigin[]): string {
    const links = unique(basis.map((origin) => this.linked({ shown: this.provenance(origin), origin })));
    const text = spaced(words && escapeText(words).trim(), links.length > 0 && `Source: ${links.join("; ")}.`);
    return text && `*${text}*`;
  }

  /** Arithmetic as plain text, which reads anywhere that Markdown is pasted. */
  arithmetic(equations: Equation[]): string {
    if (equations.length === 0) return "";
    const text = equations.map(equationText).join("\n");
    this.equations.set(text, equations);
    return fence(text);
  }

  async chart(chart: Chart): Promise<string> {
    if (this.charts.size === MOST_CHARTS) throw new EloAuditError(`a report can hold ${MOST_CHARTS} charts at most.`);
    const file = `chart-${this.charts.size + 1}.svg`;
    this.charts.set(file, await renderChart(chart));
    return `!${link(escapeText(chart.alt), file)}`;
  }
}
