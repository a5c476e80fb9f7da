import { relative } from "node:path";
import { constants, gunzipSync } from "node:zlib";
import { instantOf, type Moment } from "../base/days.ts";
import { EloAuditError, option } from "../base/errors.ts";
import { readNamedFile, sha256 } from "../base/files.ts";
import { readMoment } from "../base/moments.ts";
import { normalAddress } from "../snapshots/address.ts";
import { LARGEST_BODY, type NewReading, type Reading } from "../snapshots/reading.ts";
import { namedPath, type Store } from "../snapshots/store.ts";
import { parsePastMoment, savedPart } from "./part.ts";

const FILES_A_BATCH = 64;
/** A file states its fetch time within so many bytes of its start or its end. */
const BYTES_SEARCHED = 2 ** 14;
const FETCH_TIME =
  /\b(?:fetch|scrape|retrieve|capture|crawl|download|collect)(?:e?d)?[_ -]?(?:at|on|time|date|timestamp)?(?:_?utc)?["']?\s*[:=]\s*["']?(\d{4}-\d\d-\d\d(?:[T ][\d:.]+ ?(?:Z|UTC|[+-]\d\d:?\d\d)?)?|1\d{9}(?=(?:\d{3})?\b))/i;
const PATH_TIME =
  /(?<!\d)((?:19|20)\d\d)([-_./\\]?)(\d\d)\2(\d\d)(?:(?:[T_ -]|(?<=\d{8}))([01]\d|2[0-3])[-_:.]?([0-5]\d)(?:[-_:.]?([0-5]\d))?)?(?!\d)/g;

export interface ImportOptions {
  /** The address that the files are copies of. */
  url: string;
  /** When the page was seen: a day or an instant. By default, the fetch time that a file states, else its path's date. */
  at?: string | undefined;
  /** The figures were typed, not saved. */
  transcribed?: boolean | undefined;
  /** Where the copy or the figures came from. Reports print it. */
  note?: string | undefined;
  onProgress?: ((label: string, done: number, total: number) => void) | undefined;
}

export interface Imported {
  /** One for each time, oldest first, whether it was stored now or before. */
  readings: Reading[];
  /** How many of them were stored now, and how many of those replaced another copy for their time. */
  added: number;
  replaced: number;
  /** Files that were left out, since they hold nothing. */
  empty: string[];
  /** Files with the same bytes as the one before. Each is still a reading of its own time. */
  repeated: string[];
}

interface Dating {
  observed: Moment;
  /** How the time was found, unless it was given. */
  dating: string;
}

type DatedFile = Dating & { file: string; hash: string };

/** The start of a gzip file, unpacked. A damaged one is for its reader to refuse. */
function unpackedStart(body: Buffer): Buffer {
  try {
    return gunzipSync(body.subarray(0, BYTES_SEARCHED), { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return body;
  }
}

function statedTime(body: Buffer): Moment | null {
  const text = body[0] === 0x1f ? unpackedStart(body) : body;
  const ends = Buffer.concat([text.subarray(0, BYTES_SEARCHED), text.subarray(-BYTES_SEARCHED)]);
  const written = FETCH_TIME.exec(ends.toString("latin1"))?.[1] ?? "";
  return /^\d+$/.test(written) ? instantOf(new Date(Number(written) * 1000)) : readMoment(written);
}

/** The last date in a path, year first, with its time of day if it has one. */
function timeInPath(path: string): Moment | null {
  const times = [...path.matchAll(PATH_TIME)].map(([, year, , month, day, hour, minute, second = "00"]) =>
    readMoment(`${year}-${month}-${day}${hour ? `T${hour}:${minute}:${second}` : ""}`),
  );
  return times.findLast(Boolean) ?? null;
}

/** When a saved file was fetched, if it or its path says so, and a sentence on how that is known. */
export function ownTimeOf(workspace: string, file: string, body: Buffer): Dating | null {
  const stated = statedTime(body);
  // A date in the name of a folder that holds the workspace too says nothing of the file.
  const observed = stated ?? timeInPath(relative(workspace, namedPath(workspace, file)));
  const dating = `Dated by ${stated ? "the fetch time that the file states" : "the file's name or folder"}.`;
  return observed ? { observed: parsePastMoment(observed, file), dating } : null;
}

function readFile({ workspace }: Store, file: string): Buffer {
  return readNamedFile(namedPath(workspace, file), LARGEST_BODY);
}

type Sorted = Pick<Imported, "empty" | "repeated"> & { kept: DatedFile[] };

/** Keeps one file for each time, oldest first. Throws if any has no time. */
function dateFiles(store: Store, files: readonly string[], options: ImportOptions): Sorted {
  const given = options.at === undefined ? null : { observed: parsePastMoment(options.at), dating: "" };
  const [empty, repeated]: [string[], string[]] = [[], []];
  const dated: DatedFile[] = [];
  for (const [index, file] of files.entries()) {
    options.onProgress?.("Importing", index, files.length * 2);
    const body = readFile(store, file);
    if (body.length < 100 && !String(body).trim()) {
      empty.push(file);
      continue;
    }
    const time = given ?? ownTimeOf(store.workspace, file, body);
    if (!time) {
      const fix = `Rename it, or say when it was seen with ${option("at")}.`;
      throw new EloAuditError(`${file} states no fetch time, and its path has no date such as 2026-10-15. ${fix}`);
    }
    dated.push({ file, hash: sha256(body), ...time });
  }
  if (dated.length === 0)
    throw new EloAuditError(`${files.length === 1 ? files[0] : "Every file"} is empty. Save the page again.`);
  dated.sort((a, b) => Number(a.observed > b.observed) - Number(a.observed < b.observed));
  const kept = dated.filter(({ file, hash, observed }, index) => {
    const before = dated[index - 1];
    if (before?.hash === hash) repeated.push(file);
    else if (before?.observed === observed)
      throw new EloAuditError(`${before.file} and ${file} differ, but both are of ${observed}. Import one of them.`);
    return before?.observed !== observed;
  });
  return { kept, empty, repeated };
}

function readingOf(store: Store, { file, observed, dating }: DatedFile, options: ImportOptions): NewReading {
  const url = normalAddress(options.url);
  const own = options.note?.trim();
  const note = (own && dating ? `${own.replace(/\.?$/, ".")} ${dating}` : own || dating) || null;
  const origin = options.transcribed ? "transcribed" : "imported";
  return { url, origin, observed, note, parts: [savedPart(url, readFile(store, file))] };
}

/** Stores a saved page or export. It replaces any other import for its time. */
export function importFile(store: Store, file: string, options: ImportOptions): Reading {
  return store.addOnce(readingOf(store, dateFiles(store, [file], options).kept[0]!, options));
}

/** As `importFile`, for many. Nothing is stored unless every file can be dated. */
export async function importFiles(store: Store, files: readonly string[], options: ImportOptions): Promise<Imported> {
  const held = store.ids(options.url);
  const { kept, empty, repeated } = dateFiles(store, files, options);
  const readings: Reading[] = [];
  const add = (file: DatedFile): Reading => store.addOnce(readingOf(store, file, options), held);
  while (readings.length < kept.length) {
    options.onProgress?.("Importing", kept.length + readings.length, kept.length * 2);
    const batch = kept.slice(readings.length, readings.length + FILES_A_BATCH);
    readings.push(...(await store.together(() => batch.map(add))));
  }
  const before = new Set(held);
  const added = readings.filter(({ id }) => !before.has(id)).length;
  return { readings, added, replaced: held.length + added - store.ids(options.url).length, empty, repeated };
}
