import type { Board } from "../boards/board.ts";
import type { Contents } from "../notebook/evidence.ts";
import type { ColumnNames, Profile } from "../profiles/profile.ts";
import type { Reading } from "../snapshots/reading.ts";
import { pagesOf } from "../snapshots/reading.ts";
import type { Store } from "../snapshots/store.ts";
import type { PageText } from "../text/page.ts";
import type { Fit } from "../votes/fit.ts";
import type { FitOptions } from "../votes/options.ts";
import type { RecordedAnswer } from "./evidence-file.ts";
import { pageOfReading } from "./refs.ts";

const MOST_KEPT = 128;

/** All that extraction depends on. Readings that agree in it give the same answers. */
export function contentOf(reading: Reading): Omit<RecordedAnswer, "question"> {
  const pages = pagesOf(reading);
  return {
    url: reading.url,
    bodies: pages.map(({ sha256 }) => sha256),
    type: pages[0]?.headers["content-type"] ?? null,
    transcribed: reading.origin === "transcribed",
  };
}

/** Extracts from a store's bodies, once for however many audits share a page. */
export class StoredContents implements Contents {
  readonly #store: Store;
  readonly #profiles: Profile[];
  readonly #kept = new Map<string, Promise<unknown>>();

  constructor(store: Store, profiles: Profile[]) {
    this.#store = store;
    this.#profiles = profiles;
  }

  boards(reading: Reading, columns: ColumnNames | undefined): Promise<Board[]> {
    return this.#once(reading, ["boards", columns], async () => {
      const { extractBoards } = await import("../boards/boards.ts");
      return extractBoards(pageOfReading(this.#store, reading), { profiles: this.#profiles, columns });
    });
  }

  text(reading: Reading): Promise<PageText> {
    return this.#once(reading, ["text"], async () => {
      const { extractText } = await import("../text/text.ts");
      return extractText(pageOfReading(this.#store, reading));
    });
  }

  fit(reading: Reading, options: FitOptions): Promise<Fit> {
    return this.#once(reading, ["fit", options], async () => {
      const { fitVotes } = await import("../votes/fit.ts");
      return fitVotes(pageOfReading(this.#store, reading), options);
    });
  }

  #once<Content>(reading: Reading, what: unknown[], extract: () => Promise<Content>): Promise<Content> {
    const key = JSON.stringify([contentOf(reading), what]);
    const content = (this.#kept.get(key) as Promise<Content> | undefined) ?? extract();
    // A map keeps the order of insertion, so its first key is the one longest unused.
    this.#kept.delete(key);
    this.#kept.set(key, content);
    if (this.#kept.size > MOST_KEPT) this.#kept.delete(this.#kept.keys().next().value!);
    return content;
  }
}
