import { dayOf, spokenDay } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import type { Board } from "../boards/board.ts";
import type { PrintedValue } from "../notebook/content.ts";
import { equationText } from "../notebook/equations.ts";
import type { Equation, ValueOrigin, Working } from "../notebook/origins.ts";
import type { SourceSummary } from "../notebook/source-summary.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { Chart } from "./charts/chart.ts";
import { renderChart } from "./charts/render.ts";
import { escapeText, fence, link } from "./markdown-text.ts";

const MOST_CHARTS = 100;

export type Citation = Exclude<ValueOrigin, Working>;

export interface NumberedOrigin<Kind extends ValueOrigin = ValueOrigin> {
  id: string;
  origin: Kind;
}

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

/** What a report refers to as it is written: workings and citations, numbered at first mention, and charts. */
export class Ledger {
  readonly workings: NumberedOrigin<Working>[] = [];
  readonly citations: NumberedOrigin<Citation>[] = [];
  readonly #printed = new Set<string>();
  /** Each chart's SVG, by its file name. */
  readonly charts = new Map<string, string>();
  /** The trees behind each block of arithmetic, by its text, for the HTML to typeset. */
  readonly equations = new Map<string, Equation[]>();
  /** What each calculator needs in the reader's browser, by its id. */
  readonly calculators = new Map<string, unknown>();
  readonly #ids = new Map<ValueOrigin | string, string>();
  readonly #titles: ReadonlyMap<string, string>;

  constructor(sources: readonly SourceSummary[]) {
    this.#titles = new Map(sources.map(({ name, title }) => [name, title]));
  }

  /** What the report calls a source. Plain text. */
  titleOf(source: string): string {
    return this.#titles.get(source)!;
  }

  /** "Picture Arena, 15 October 2026, read on 16 October 2026": a board goes by its own date. Plain text. */
  dated({ source, reading, board }: { source: string; reading: Reading; board?: Board }): string {
    const day = dayOf(board?.date ?? reading.observed);
    const read = day === dayOf(reading.observed) ? "" : `, read on ${spokenDay(reading.observed)}`;
    const typed = reading.origin === "transcribed" ? ", typed out" : "";
    return `${this.titleOf(source)}, ${spokenDay(day)}${read}${typed}`;
  }

  idOf(origin: ValueOrigin): string {
    const known = this.#ids.get(origin);
    if (known) return known;
    const key = `${origin.type} ${keyOf(origin)}`;
    const id = this.#ids.get(key) ?? this.#enter(origin);
    this.#ids.set(key, id).set(origin, id);
    return id;
  }

  /** True only the first time that it is asked of a working, a note or a chart, so that each is printed once. */
  isFirst(key: string): boolean {
    return !this.#printed.has(key) && Boolean(this.#printed.add(key));
  }

  /** A printed value, linked to its source or its working. */
  linked({ shown, origin }: PrintedValue): string {
    return origin ? link(escapeText(shown), `#${this.idOf(origin)}`) : escapeText(shown);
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

  #enter(origin: ValueOrigin): string {
    const id = origin.type === "working" ? `w${this.workings.length + 1}` : `s${this.citations.length + 1}`;
    if (origin.type === "working") this.workings.push({ id, origin });
    else this.citations.push({ id, origin });
    return id;
  }
}
