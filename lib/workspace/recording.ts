import { cached } from "../base/collections.ts";
import { expected, UnusableError } from "../base/errors.ts";
import type { Contents, Evidence, Question } from "../notebook/evidence.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { EvidenceFile, RecordedAnswer } from "./evidence-file.ts";
import { contentOf } from "./refs.ts";

/** Where readings come from: a store, or the ones that an edition pinned. */
export type Readings = Pick<Evidence, "ids" | "reading">;

export function answerKey({ url, bodies, type, transcribed, question }: RecordedAnswer): string {
  return JSON.stringify([url, bodies, transcribed, question, { type }]);
}

/** Evidence that works each answer out from the bodies, and keeps what it hands out. */
export class Recording implements Evidence {
  readonly answers = new Map<string, RecordedAnswer>();
  readonly #opened = new Map<string, Map<string, Reading>>();
  readonly #from: Readings;
  readonly #contents: Contents;

  constructor(from: Readings, contents: Contents) {
    this.#from = from;
    this.#contents = contents;
  }

  /** Those that were opened, with each address's in their order. */
  get readings(): Reading[] {
    return [...this.#opened].flatMap(([url, opened]) => this.ids(url).flatMap((id) => opened.get(id) ?? []));
  }

  ids(url: string): readonly string[] {
    if (!this.#opened.has(url)) this.#opened.set(url, new Map());
    return this.#from.ids(url);
  }

  reading(url: string, id: string): Reading {
    return cached(this.#opened.get(url)!, id, () => this.peek(url, id));
  }

  peek(url: string, id: string): Reading {
    return this.#from.reading(url, id);
  }

  async answer<Answer>(reading: Reading, question: Question, work: Work<Answer>): Promise<Answer> {
    const asked = { ...contentOf(reading), question };
    const key = answerKey(asked);
    try {
      if (!this.answers.has(key)) this.answers.set(key, { ...asked, answer: await work(this.#contents) });
    } catch (error) {
      this.answers.set(key, { ...asked, unusable: expected(error, UnusableError).reason });
    }
    return answerOf(this.answers.get(key)!);
  }

  answerNow<Answer>(reading: Reading, question: Question, work: () => Answer): Answer {
    const asked = { ...contentOf(reading), question };
    return answerOf(cached(this.answers, answerKey(asked), () => ({ ...asked, answer: work() })));
  }
}

function answerOf<Answer>({ url, answer, unusable }: RecordedAnswer): Answer {
  if (unusable !== undefined) throw new UnusableError(url, unusable);
  return answer as Answer;
}

type Work<Answer> = (contents: Contents) => Promise<Answer>;

class PageAbsent extends Error {}

/** An edition's evidence, given back. An answer is worked out again if its pages are among those `held`. */
export class Replay extends Recording {
  readonly #recorded: ReadonlyMap<string, RecordedAnswer>;
  readonly #held: (reading: Reading) => boolean;

  constructor({ readings, answers }: EvidenceFile, pages?: { contents: Contents; held(reading: Reading): boolean }) {
    const byId = new Map(readings.map((reading) => [`${reading.url} ${reading.id}`, reading]));
    const open = (reading: Reading): Contents => {
      if (pages?.held(reading)) return pages.contents;
      throw new PageAbsent();
    };
    super(
      {
        ids: (url) => readings.flatMap((reading) => (reading.url === url ? [reading.id] : [])),
        reading: (url, id) => byId.get(`${url} ${id}`)!,
      },
      {
        boards: (reading, columns) => open(reading).boards(reading, columns),
        text: (reading) => open(reading).text(reading),
        fit: (reading, options) => open(reading).fit(reading, options),
      },
    );
    this.#recorded = new Map(answers.map((answer) => [answerKey(answer), answer]));
    this.#held = pages?.held ?? (() => false);
  }

  override answer<Answer>(reading: Reading, question: Question, work: Work<Answer>): Promise<Answer> {
    return super.answer(reading, question, async (contents) => {
      try {
        if (this.#held(reading)) return await work(contents);
      } catch (error) {
        expected(error, PageAbsent);
      }
      return this.#recall(reading, question);
    });
  }

  override answerNow<Answer>(reading: Reading, question: Question, work: () => Answer): Answer {
    return super.answerNow(reading, question, this.#held(reading) ? work : () => this.#recall(reading, question));
  }

  /** Today's rules may ask what an earlier release did not. To them, that reading is of no use. */
  #recall<Answer>(reading: Reading, question: Question): Answer {
    const asked = { ...contentOf(reading), question };
    const recorded =
      this.#recorded.get(answerKey(asked)) ?? this.#recorded.get(answerKey({ ...asked, type: undefined }));
    return answerOf(recorded ?? { ...asked, unusable: "The evidence does not hold what it says." });
  }
}
