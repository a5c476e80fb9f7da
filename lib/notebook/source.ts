import { cached, firstIndex } from "../base/collections.ts";
import { type Day, dayOf, describeMoment } from "../base/days.ts";
import { EloAuditError, expected, forReaders, option, UnusableError } from "../base/errors.ts";
import { pickBoard } from "../boards/pick-board.ts";
import type { BoardReading, Timeline } from "../compare/timeline.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { PageText } from "../text/page.ts";
import type { Fit } from "../votes/fit.ts";
import type { Contents, Evidence, Question } from "./evidence.ts";
import type { SourceEntry } from "./front-matter.ts";
import type { ValueOrigin } from "./origins.ts";

export type FitFacts = Pick<Fit, "method" | "warnings" | "unrated" | "diagnostics" | "headToHead">;

/** A board, with its reading's place among the source's, and how it was fitted if it came from votes. */
export type SourceBoard = BoardReading & { index: number; fit: FitFacts | null };

/** A reading that has text, with what the page says of itself. */
export type SourcePage = Omit<PageText, "blocks"> & { index: number; reading: Reading };

/** Why none of the boards that a reading holds can be taken. */
type Refusal = { refusal: string };
type Picked = Pick<SourceBoard, "board" | "fit"> | Refusal;

export const hashesOf = ({ parts }: Reading): string[] => parts.map(({ sha256 }) => sha256);

/** A reading's board, straight from the bodies and with nothing recorded. */
export async function pickFrom(contents: Contents, reading: Reading, entry: SourceEntry): Promise<Picked> {
  if (entry.votes) {
    const fit = await contents.fit(reading, entry.votes);
    return { board: fit.board, fit };
  }
  const boards = await contents.boards(reading, entry.columns);
  try {
    return { board: pickBoard(boards, entry.board ?? null, reading.url), fit: null };
  } catch (error) {
    return { refusal: expected(error).message };
  }
}

/** The same, through the evidence. */
async function pickRecorded(evidence: Evidence, reading: Reading, entry: SourceEntry): Promise<Picked> {
  const { board, columns, votes } = entry;
  const question = ["board", board ?? null, columns ?? null] as const;
  if (!votes) return evidence.answer(reading, question, (contents) => pickFrom(contents, reading, entry));
  // A covariance matrix is too large to record, so only the pairs that the audit asks about are.
  let live: Fit;
  const recorded = await evidence.answer(reading, ["fit", votes], async (contents) => {
    live = await contents.fit(reading, votes);
    const { gapMargin, ...board } = live.board;
    const { method, warnings, unrated, diagnostics } = live;
    return { board, covariance: gapMargin !== undefined, method, warnings, unrated, diagnostics };
  });
  const gapMargin = (a: string, b: string): number =>
    evidence.answerNow(reading, ["margin", votes, a, b], () => live.board.gapMargin!(a, b));
  const headToHead: Fit["headToHead"] = (a, b) =>
    evidence.answerNow(reading, ["head-to-head", votes, a, b], () => live.headToHead(a, b));
  return { board: { ...recorded.board, ...(recorded.covariance && { gapMargin }) }, fit: { ...recorded, headToHead } };
}

/** What is first found on going back through `count` readings. */
export async function lastFound<Found>(
  count: number,
  at: (index: number) => Promise<Found | null>,
): Promise<Found | null> {
  for (let index = count - 1; index >= 0; index--) {
    const found = await at(index);
    if (found) return found;
  }
  return null;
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
  readonly #boards = new Map<string, Promise<SourceBoard | Refusal | null>>();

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

  open(id: string): Reading {
    return cached(this.opened, id, () => this.evidence.reading(this.url, id));
  }

  readingAt(index: number): Reading {
    return this.open(this.ids[index]!);
  }

  /** The origin of what is known of a reading itself. */
  cite(reading: Reading): ValueOrigin {
    return { type: "reading", source: this.source, reading };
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
  async lastBoard(count: number = this.ids.length): Promise<SourceBoard | null> {
    this.uses.add("board");
    const picked = await lastFound(count, (index) => this.#picked(index));
    if (picked && "refusal" in picked) throw new EloAuditError(picked.refusal);
    return picked;
  }

  /** An answer about one reading's text. Null if the reading failed or has none. */
  textAt<Answer>(index: number, question: Question, work: (text: PageText) => Answer): Promise<Answer | null> {
    this.uses.add("text");
    return this.#attempt(index, (reading) => {
      return this.evidence.answer(reading, question, async (contents) => work(await contents.text(reading)));
    });
  }

  /** The last reading with text among the first `count`. */
  lastPage(count: number = this.ids.length): Promise<SourcePage | null> {
    return lastFound(count, async (index) => {
      const page = await this.textAt(index, ["page"], ({ title, published }) => ({ title, published }));
      return page && { ...page, index, reading: this.readingAt(index) };
    });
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

  #picked(index: number, category?: string): Promise<SourceBoard | Refusal | null> {
    if (category) this.categories.add(category);
    else this.uses.add("board");
    const entry = category ? { ...this.entry, board: category } : this.entry;
    const pick = async (reading: Reading): Promise<SourceBoard | Refusal> => {
      const picked = await pickRecorded(this.evidence, reading, entry);
      return "board" in picked ? { ...picked, source: this.source, title: this.title, reading, index } : picked;
    };
    return cached(this.#boards, `${index} ${entry.board}`, () => this.#attempt(index, pick));
  }

  async #attempt<Result>(index: number, use: (reading: Reading) => Promise<Result>): Promise<Result | null> {
    const reading = this.readingAt(index);
    try {
      if (reading.failure) throw new UnusableError(this.url, reading.failure);
      return await use(reading);
    } catch (error) {
      this.faults.set(reading.id, forReaders(expected(error, UnusableError).reason));
      return null;
    }
  }
}
