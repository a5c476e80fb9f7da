import { UnusableError } from "../base/errors.ts";
import type { Contents, Evidence, Question } from "../notebook/evidence.ts";
import type { Reading } from "../snapshots/reading.ts";
import { contentOf } from "./contents.ts";
import type { RecordedAnswer } from "./evidence-file.ts";

/** Where readings come from: a store, or the ones that an edition pinned. */
export type Readings = Pick<Evidence, "ids" | "reading">;

export function findingKey({ url, bodies, transcribed, question }: RecordedAnswer): string {
  return JSON.stringify([url, bodies, transcribed, question]);
}

export function pinnedReadings(readings: readonly Reading[]): Readings {
  return {
    ids: (url) => readings.flatMap((reading) => (reading.url === url ? [reading.id] : [])).sort(),
    reading: (url, id) => readings.find((reading) => reading.url === url && reading.id === id)!,
  };
}

/**
 * Evidence that keeps what it hands out. Given `Contents`, it works each answer out from the bodies; given an
 * edition's findings, it answers from those alone.
 */
export class Recording implements Evidence {
  readonly readings = new Map<string, Reading>();
  readonly findings = new Map<string, RecordedAnswer>();
  readonly #from: Readings;
  readonly #answers: Contents | Map<string, RecordedAnswer>;

  constructor(from: Readings, answers: Contents | readonly RecordedAnswer[]) {
    this.#from = from;
    this.#answers = "boards" in answers ? answers : new Map(answers.map((finding) => [findingKey(finding), finding]));
  }

  ids(url: string): readonly string[] {
    return this.#from.ids(url);
  }

  reading(url: string, id: string): Reading {
    if (!this.readings.has(id)) this.readings.set(id, this.#from.reading(url, id));
    return this.readings.get(id)!;
  }

  peek(url: string, id: string): Reading {
    return this.#from.reading(url, id);
  }

  async answer<Answer>(
    reading: Reading,
    question: Question,
    work: (contents: Contents) => Promise<Answer>,
  ): Promise<Answer> {
    const asked = { ...contentOf(reading), question };
    if (!this.#isKnown(asked)) {
      try {
        this.#keep({ ...asked, answer: await work(this.#answers as Contents) });
      } catch (error) {
        if (!(error instanceof UnusableError)) throw error;
        this.#keep({ ...asked, unusable: error.reason });
      }
    }
    return this.#give(asked);
  }

  answerNow<Answer>(reading: Reading, question: Question, work: () => Answer): Answer {
    const asked = { ...contentOf(reading), question };
    if (!this.#isKnown(asked)) this.#keep({ ...asked, answer: work() });
    return this.#give(asked);
  }

  #keep(finding: RecordedAnswer): void {
    this.findings.set(findingKey(finding), finding);
  }

  #isKnown(asked: RecordedAnswer): boolean {
    const key = findingKey(asked);
    if (this.findings.has(key)) return true;
    if (!(this.#answers instanceof Map)) return false;
    const recorded = this.#answers.get(key);
    if (!recorded) throw new UnusableError(asked.url, "It is not in the evidence.");
    this.#keep(recorded);
    return true;
  }

  #give<Answer>(asked: RecordedAnswer): Answer {
    const { answer, unusable } = this.findings.get(findingKey(asked))!;
    if (unusable !== undefined) throw new UnusableError(asked.url, unusable);
    return answer as Answer;
  }
}
