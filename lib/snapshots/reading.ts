import type { Moment } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { sha256 } from "../base/files.ts";
import { isOtherPage } from "./address.ts";

export const READING_VERSION = 1;

/** In bytes, uncompressed. */
export const LARGEST_BODY = 2 ** 30;

export const ORIGINS = ["fetched", "rendered", "archive", "git", "imported", "transcribed"] as const;
export type Origin = (typeof ORIGINS)[number];

/** Copies that the user brought, and can correct by bringing another for the same time. */
export const IMPORTED_ORIGINS: readonly Origin[] = ["git", "imported", "transcribed"];

/** One body of a reading: the page, one page of paged data, or a screenshot. */
export interface Part {
  role: "page" | "screenshot";
  asked: string;
  reached: string;
  /** Null when the body did not come over HTTP. */
  status: number | null;
  /** Lower-case names: type, validators and revision. Never cookies or keys. */
  headers: Record<string, string>;
  sha256: string;
  size: number;
}

/** One attempt to read an address. It holds facts only: whether a body is a usable board is judged at build time. */
export interface Reading {
  version: typeof READING_VERSION;
  /** Unique within its address, and sorts by the time observed. */
  id: string;
  url: string;
  origin: Origin;
  observed: Moment;
  /** An instant, to the millisecond. */
  stored: string;
  /** Where a reading that was not fetched came from: a commit, an archive's address, the source of typed figures. */
  note: string | null;
  /** Why the attempt failed. Null for a snapshot. */
  failure: string | null;
  parts: Part[];
}

export type NewPart = Omit<Part, "sha256" | "size"> & { body: Uint8Array };

export interface NewReading extends Pick<Reading, "url" | "origin" | "observed"> {
  note?: string | null;
  failure?: string | null;
  parts: NewPart[];
}

/** The parts that are read for figures and text: all but a screenshot. */
export function pagesOf({ parts }: Reading): Part[] {
  return parts.filter(({ role }) => role === "page");
}

export const bytesOf = (reading: Reading): number => pagesOf(reading).reduce((total, { size }) => total + size, 0);

/** The address of the site's own data set, if the rows came from there and not from the page that the reading is of. */
export function dataSetOf({ url, origin, parts: [part] }: Reading): string | null {
  if (!part || part.headers["memento-datetime"] || !["fetched", "archive"].includes(origin)) return null;
  // Paged data is asked for with a query of its own.
  return part.asked.split("?")[0] === url.split("?")[0] ? null : part.asked;
}

/** The address that a redirect led to, if that is another page than the one asked for. */
export function movedTo({ parts: [part] }: Reading): string | null {
  if (!part) return null;
  const original = (address: string): string => address.replace(/^.*?\/web\/\d+id_\//, "");
  const [asked, reached] = [original(part.asked), original(part.reached)];
  return URL.canParse(asked) && URL.canParse(reached) && isOtherPage(new URL(asked), new URL(reached)) ? reached : null;
}

export const RESTORE = "Restore it from version control or a backup.";

/** What the id of every reading observed at that moment starts with. */
export function idStart(observed: string): string {
  return `${observed.replaceAll(":", "")}-`;
}

/** When a reading was observed, from its id alone. */
export function timeOfId(id: string): Moment {
  return id.replace(/-\w{9}-\w{12}$/, "").replace(/T(\d\d)(\d\d)/, "T$1:$2:");
}

/** Clocks that differ by less agree. */
export const CLOCK_SLACK_MS = 600_000;

/**
 * Those of an address's ids, oldest first, that were dated by a clock that ran ahead. None if it is rather the present
 * clock that is behind: it is earlier than all that is stored, or a server's has already overruled it.
 */
export function datedAhead(ids: readonly string[]): string[] {
  const now = Date.now();
  const storedAt = (id: string): number => Number.parseInt(id.split("-").at(-2)!, 36);
  const isAfter = (id: string, time: number): boolean => Date.parse(timeOfId(id)) > time + CLOCK_SLACK_MS;
  const ahead = ids.slice(ids.findLastIndex((id) => !isAfter(id, now)) + 1);
  if (ahead.length === 0 || ahead.some((id) => isAfter(id, storedAt(id)))) return [];
  return ids.some((id) => storedAt(id) <= now) ? ahead : [];
}

/** Time observed, then time stored, so that a folder's listing is its history; then a hash of the record itself. */
export function readingId(facts: Omit<Reading, "id">): string {
  const stored = Date.parse(facts.stored).toString(36).padStart(9, "0");
  return `${idStart(facts.observed)}${stored}-${sha256(JSON.stringify(facts)).slice(0, 12)}`;
}

/** Whether a record still says what it said when it was stored. */
export function isIntact({ id, ...facts }: Reading): boolean {
  return id === readingId(facts);
}

/** A stranger's workspace can hold a record with a true id and any content, and some of its fields become paths. */
function isWellFormed({ url, origin, observed, failure, parts }: Reading): boolean {
  return (
    URL.canParse(url) &&
    ORIGINS.includes(origin) &&
    /^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(\.\d+)?Z)?$/.test(observed) &&
    (failure !== null || parts.length > 0) &&
    parts.every((part) => /^[0-9a-f]{64}$/.test(part.sha256) && part.headers)
  );
}

export function parseRecord(text: string, path: string): Reading {
  let fault = `is damaged: it is not a reading's record. ${RESTORE}`;
  try {
    const reading: Reading = JSON.parse(text);
    if (reading.version > READING_VERSION)
      fault = `has format version ${reading.version}, from a later release. Upgrade elo-audit.`;
    else if (!isIntact(reading)) fault = `is damaged: it no longer matches the hash in its id. ${RESTORE}`;
    else if (isWellFormed(reading)) return reading;
  } catch {
    // It is not JSON, or lacks a record's fields.
  }
  throw new EloAuditError(`${path} ${fault}`);
}
