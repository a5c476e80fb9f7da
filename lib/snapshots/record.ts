import type { Moment } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { sha256 } from "../base/files.ts";
import { ORIGINS, READING_VERSION, type Reading } from "./reading.ts";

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
