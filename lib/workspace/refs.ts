import { type Day, dayOf, describeMoment } from "../base/days.ts";
import { EloAuditError, expected, forReaders, UnusableError } from "../base/errors.ts";
import { readNamedFile } from "../base/files.ts";
import { parseDay, readMoment } from "../base/moments.ts";
import { normalAddress } from "../snapshots/address.ts";
import { pagesOf, type Reading } from "../snapshots/reading.ts";
import { namedPath, type Store } from "../snapshots/store.ts";
import type { Page } from "../text/page.ts";
import type { RecordedAnswer } from "./evidence-file.ts";

const LARGEST_FILE = 256 * 2 ** 20;

/** An address, or `ADDRESS@DATE`. */
export interface AddressRef {
  url: string;
  day: Day | null;
}

export type Ref = { file: string } | AddressRef;

export function parseRef(written: string): Ref {
  if (!/^[a-z][a-z0-9+.-]+:\/\//i.test(written)) return { file: written };
  // An address may hold an @ of its own, as in /@author/post or /package@2.
  const [, url, date = ""] = /^(.+)@([^@]+)$/.exec(written) ?? [];
  const dated = url && (readMoment(date) || /^(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d{4})$/.test(date));
  return dated ? { url: normalAddress(url), day: parseDay(date, written) } : { url: normalAddress(written), day: null };
}

/** The ids of an address's readings up to the day, oldest first. Throws if there is none. */
export function readingIds(store: Store, { url, day }: AddressRef): string[] {
  const ids = store.ids(url).filter((id) => !day || dayOf(id) <= day);
  if (ids.length > 0) return ids;
  const [when, ref] = day ? [` on or before ${day}`, `${url}@${day}`] : ["", url];
  throw new EloAuditError(`No reading of ${url}${when}. Take one: elo-audit snapshot ${ref}`);
}

/** `url` names the file's origin, to pick a profile. */
export function pageOfFile(file: string, url: string | null = null, workspace = "."): Page {
  const bodies = [readNamedFile(namedPath(workspace, file), LARGEST_FILE)];
  return { bodies, contentType: null, url, label: file, transcribed: false };
}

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

export function pageOfReading(store: Store, reading: Reading): Page {
  const { url, bodies, type: contentType = null, transcribed } = contentOf(reading);
  const label = `${url} (${describeMoment(reading.observed)})`;
  return { bodies: bodies.map((hash) => store.body(hash)), contentType, url, label, transcribed };
}

export type Extractor<Content> = (page: Page) => Promise<Content>;

export interface Extracted<Content> {
  content: Content;
  label: string;
  /** Null for a file. */
  reading: Reading | null;
}

export interface RefOptions {
  /** A file's origin. */
  url?: string | undefined;
  /** Told of each reading that is passed over. */
  onSkip?: ((message: string) => void) | undefined;
}

/** What `extract` makes of a file, or of an address's usable readings, newest first. Yields at least once, or throws. */
export async function* extractEach<Content>(
  store: Store,
  written: string,
  extract: Extractor<Content>,
  { url, onSkip }: RefOptions = {},
): AsyncGenerator<Extracted<Content>> {
  const ref = parseRef(written);
  if ("file" in ref) {
    const page = pageOfFile(ref.file, url ? normalAddress(url) : null, store.workspace);
    yield { content: await extract(page), label: page.label, reading: null };
    return;
  }
  const ids = readingIds(store, ref);
  const skipped: UnusableError[] = [];
  for (const id of ids.toReversed()) {
    const reading = store.reading(ref.url, id);
    const page = pageOfReading(store, reading);
    try {
      if (reading.failure) throw new UnusableError(page.label, reading.failure);
      const content = await extract(page);
      for (const { message } of skipped.splice(0)) onSkip?.(`Passed over ${forReaders(message)}`);
      yield { content, label: page.label, reading };
    } catch (error) {
      skipped.push(expected(error, UnusableError));
    }
  }
  if (skipped.length === ids.length) throw skipped[0];
}

/** What `extract` makes of a file, or of an address's last usable reading. */
export async function extractRef<Content>(
  store: Store,
  written: string,
  extract: Extractor<Content>,
  options: RefOptions = {},
): Promise<Extracted<Content>> {
  return (await extractEach(store, written, extract, options).next()).value;
}
