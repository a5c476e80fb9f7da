import { UnusableError } from "../base/errors.ts";
import type { Board } from "../boards/board.ts";
import type { Contents } from "../notebook/evidence.ts";
import type { ColumnNames, Profile } from "../profiles/profile.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { Store } from "../snapshots/store.ts";
import type { PageText } from "../text/page.ts";
import type { Fit } from "../votes/fit.ts";
import type { FitOptions } from "../votes/options.ts";
import { contentOf, type Extractor, pageOfReading } from "./refs.ts";

const MOST_KEPT = 128;

/** Extracts from a store's bodies, once for however many audits share a page. */
export class StoredContents implements Contents {
  readonly #store: Store;
  readonly #profiles: Profile[];
  readonly #kept = new Map<string, Promise<unknown>>();

  constructor(store: Store, profiles: Profile[]) {
    this.#store = store;
    this.#profiles = profiles;
  }

  boards(reading: Reading, columns?: ColumnNames): Promise<Board[]> {
    return this.#once(reading, ["boards", columns], async (page) =>
      (await import("../boards/boards.ts")).extractBoards(page, { profiles: this.#profiles, columns }),
    );
  }

  text(reading: Reading): Promise<PageText> {
    return this.#once(reading, ["text"], async (page) => (await import("../text/text.ts")).extractText(page));
  }

  fit(reading: Reading, options: FitOptions): Promise<Fit> {
    return this.#once(reading, ["fit", options], async (page) =>
      (await import("../votes/fit.ts")).fitVotes(page, options),
    );
  }

  async #once<Content>(reading: Reading, what: unknown[], extract: Extractor<Content>): Promise<Content> {
    if (reading.failure) throw new UnusableError(reading.url, reading.failure);
    const key = JSON.stringify([contentOf(reading), what]);
    const content =
      (this.#kept.get(key) as Promise<Content> | undefined) ?? extract(pageOfReading(this.#store, reading));
    // A map keeps the order of insertion, so its first key is the one longest unused.
    this.#kept.delete(key);
    this.#kept.set(key, content);
    if (this.#kept.size > MOST_KEPT) this.#kept.delete(this.#kept.keys().next().value!);
    return content;
  }
}
