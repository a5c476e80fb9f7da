import { firstIndex } from "../base/collections.ts";
import { type Day, dayOf, describeMoment } from "../base/days.ts";
import { EloAuditError, forReaders, option, UnusableError } from "../base/errors.ts";
import type { BoardReading, Timeline } from "../compare/timeline.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { PageText } from "../text/page.ts";
import type { Evidence, Question } from "./evidence.ts";
import type { SourceEntry } from "./front-matter.ts";
import { type FitFacts, pickRecorded } from "./source-board.ts";

/** A board, with how it was fitted if it came from votes. */
export interface SourceBoard extends BoardReading {
  fit: FitFacts | null;
}

/** One of an audit's sources. It opens readings on demand, and remembers which it opened and which were of no use. */
export class Source implements Timeline {
  readonly source: string;
  /** What a report calls it. */
  readonly title: string;
  readonly url: string;
  readonly entry: SourceEntry;
  readonly evidence: Evidence;
  readonly ids: readonly string[];
  readonly days: readonly Day[];
  readonly opened = new Map<string, Reading>();
  /** Why a reading could not be used, by its id. */
  readonly faults = new Map<string, string>();
  readonly uses = new Set<"board" | "text">();
  /** The page's other boards that were opened. */
  readonly categories = new Set<string>();
  readonly #boards = new Map<string, Promise<SourceBoard | { refusal: string } | null>>();

  constructor(name: string, entry: SourceEntry, evidence: Evidence, title: string) {
    this.source = name;
    this.title = title;
    this.url = entry.url;
    this.entry = entry;
    this.evidence = evidence;
    this.ids = evidence.ids(entry.url);
    this.days = this.ids.map(dayOf);
  }

  /** How many readings were observed on or before `day`. */
  countThrough(day: Day | null): number {
    return day === null ? this.ids.length : firstIndex(this.days.length, (index) => this.days[index]! > day);
  }

  readingAt(index: number): Reading {
    const id = this.ids[index]!;
    if (!this.opened.has(id)) this.opened.set(id, this.evidence.reading(this.url, id));
    return this.opened.get(id)!;
  }

  async boardAt(index: number, category?: string): Promise<SourceBoard | null> {
    const picked = await this.#picked(index, category);
    return picked && "board" in picked ? picked : null;
  }

  /** Another named board of the same page. A reading that lacks it has no board; what is opened counts to this source. */
  category(name: string): Timeline {
    return { source: this.source, url: this.url, days: this.days, boardAt: (index) => this.boardAt(index, name) };
  }

  /** The last usable board among the first `count` readings. Throws if that reading holds only other boards. */
  async lastBoard(count: number = this.ids.length, category?: string): Promise<SourceBoard | null> {
    if (!category) this.uses.add("board");
    for (let index = count - 1; index >= 0; index--) {
      const picked = await this.#picked(index, category);
      if (picked && "refusal" in picked) throw new EloAuditError(picked.refusal);
      if (picked) return picked;
    }
    return null;
  }

  /** An answer about one reading's text. Null if the reading failed or has none. */
  textAt<Answer>(index: number, question: Question, work: (text: PageText) => Answer): Promise<Answer | null> {
    this.uses.add("text");
    return this.#attempt(index, (reading) => {
      return this.evidence.answer(reading, question, async (contents) => work(await contents.text(reading)));
    });
  }

  /** The last reading with text among the first `count`, with what the page says of itself. */
  async lastPage(count: number = this.ids.length): Promise<(Omit<PageText, "blocks"> & { index: number }) | null> {
    for (let index = count - 1; index >= 0; index--) {
      const page = await this.textAt(index, ["page"], ({ title, published }) => ({ title, published }));
      if (page) return { ...page, index };
    }
    return null;
  }

  /** The error for an expression that needs a usable reading on or before `day`, when there is none. */
  unread(day: Day | null): EloAuditError {
    const count = this.countThrough(day);
    const when = day ? ` on or before ${day}` : "";
    if (count === 0) {
      const fix = day ? ` (${option("at", `elo-audit snapshot ${this.url} --at ${day}`)})` : "";
      return new EloAuditError(`${this.source} has no reading${when}. Take a snapshot${fix}, or import a saved copy.`);
    }
    const { id, observed } = this.readingAt(count - 1);
    const last = `The last, of ${describeMoment(observed)}: ${this.faults.get(id)}`;
    return new EloAuditError(`${this.source} has no usable reading${when}. ${last}`);
  }

  #picked(index: number, category?: string): Promise<SourceBoard | { refusal: string } | null> {
    if (category) this.categories.add(category);
    else this.uses.add("board");
    const entry = category ? { ...this.entry, board: category } : this.entry;
    const pick = async (reading: Reading): Promise<SourceBoard | { refusal: string }> => {
      const picked = await pickRecorded(this.evidence, reading, entry);
      return "board" in picked ? { ...picked, source: this.source, title: this.title, reading } : picked;
    };
    const key = `${index} ${entry.board}`;
    if (!this.#boards.has(key)) this.#boards.set(key, this.#attempt(index, pick));
    return this.#boards.get(key)!;
  }

  async #attempt<Result>(index: number, use: (reading: Reading) => Promise<Result>): Promise<Result | null> {
    const reading = this.readingAt(index);
    try {
      if (reading.failure) throw new UnusableError(this.url, reading.failure);
      return await use(reading);
    } catch (error) {
      if (!(error instanceof UnusableError)) throw error;
      this.faults.set(reading.id, forReaders(error.reason));
      return null;
    }
  }
}
