import { byEach } from "../base/collections.ts";
import { addDays, DAY_MS, type Day, dayOf, instantOf, type Moment } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { normalAddress } from "../snapshots/address.ts";
import type { NewPart, Reading } from "../snapshots/reading.ts";
import type { Store } from "../snapshots/store.ts";
import { Client } from "./client.ts";
import { looksPrivate } from "./connection.ts";
import { ReadFailure } from "./failure.ts";
import type { Answer } from "./network.ts";
import type { NetworkOptions } from "./options.ts";
import { parsePastMoment, partOf } from "./part.ts";

const WAYBACK = "https://web.archive.org";
/** A much-archived page has thousands of captures a year, so the days nearby are searched first. */
const DAYS_SEARCHED = [3, 366];
const TIMESTAMP = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$/;
const ARCHIVE_ERROR = "x-archive-wayback-runtime-error";
const IMPORT_A_COPY = "If you have a copy, store it with `elo-audit import`.";
const CAPTURES_TRIED = 5;
/** A search can take a minute. */
const STALL_MS = 120_000;

export interface ArchiveOptions extends NetworkOptions {
  store: Store;
  /** The base address of an archive that answers as the Wayback Machine does. By default ELO_AUDIT_ARCHIVE, else that. */
  archive?: string | undefined;
  /** Why a capture is not the page, if it is not. The next nearest is then tried. */
  faultOf?: ((part: NewPart) => string | null) | undefined;
}

interface Listed {
  /** The archive's spelling of a time: 20261015093000. */
  timestamp: string;
  time: number;
  original: string | undefined;
}

/** The captures of a whole page in a CDX answer, whose first row names the columns. */
function capturesIn({ body }: Answer): Listed[] {
  try {
    const [columns, ...rows]: string[][] = JSON.parse(body.toString().trim() || "[]");
    return rows.flatMap((row) => {
      const cell = (name: string): string | undefined => row[columns!.indexOf(name)];
      const timestamp = String(cell("timestamp"));
      const time = Date.parse(timestamp.replace(TIMESTAMP, "$1-$2-$3T$4:$5:$6Z"));
      // A capture that repeats an earlier body is listed with no status.
      const isPage = ["200", "-", undefined].includes(cell("statuscode"));
      return isPage && TIMESTAMP.test(timestamp) && time > 0 ? { timestamp, time, original: cell("original") } : [];
    });
  } catch {
    throw new ReadFailure("The archive's answer is not a list of captures. Try again later.");
  }
}

/** For a day, its own captures come first, from the last. */
function nearestFirst(captures: Listed[], moment: Moment): Listed[] {
  const start = Date.parse(moment);
  const end = moment === dayOf(moment) ? start + DAY_MS - 1 : start;
  return captures.toSorted(byEach(({ time }) => [Math.max(0, start - time, time - end), -time]));
}

function searchPath(url: string, day: Day, reach: number): string {
  const digits = (offset: number): string => addDays(day, offset).replaceAll("-", "");
  const query = { url, output: "json", from: `${digits(-reach)}000000`, to: `${digits(reach)}235959` };
  return `/cdx/search/cdx?${new URLSearchParams(query)}`;
}

async function ask(client: Client, address: string): Promise<Answer> {
  const start = new URL(address);
  const answer = await client.get(start, (hop) => {
    if (hop.origin === start.origin) return { exempt: { pause: client.limits.pause } };
    throw new ReadFailure(`The archive redirects to ${hop.host}, which would not give a past copy.`);
  });
  // With a time, it is what the site answered then.
  if (answer.status === 200 || answer.headers["memento-datetime"]) return answer;
  if (/AccessControlException|Blocked Site|been excluded/i.test(`${answer.headers[ARCHIVE_ERROR]} ${answer.body}`))
    throw new ReadFailure(`The site is excluded from the archive, which shows no copy of it. ${IMPORT_A_COPY}`);
  const advice = answer.status === 429 ? "It asks for fewer requests: wait some minutes" : "Try later, or another date";
  throw new ReadFailure(`The archive answered with HTTP ${answer.status}. ${advice}.`);
}

/** The replay address of each capture, nearest first. The wider search is made only if it comes to that. */
async function* replays(client: Client, base: string, url: string, moment: Moment): AsyncGenerator<string> {
  const given = new Set<string>();
  for (const reach of DAYS_SEARCHED) {
    const captures = capturesIn(await ask(client, base + searchPath(url, dayOf(moment), reach)));
    for (const { timestamp, original } of nearestFirst(captures, moment)) {
      if (!given.has(timestamp)) yield `${base}/web/${timestamp}id_/${original || url}`;
      if (given.add(timestamp).size === CAPTURES_TRIED) return;
    }
  }
}

/**
 * Stores the archive's capture nearest to `at`, under the time of that capture, which may be another day. Throws and
 * stores nothing if there is none, since a fault of the archive says nothing about the page.
 */
export async function readArchive(address: string, at: string, options: ArchiveOptions): Promise<Reading> {
  const url = normalAddress(address);
  const moment = parsePastMoment(at);
  const own = options.archive ?? (options.env ?? process.env).ELO_AUDIT_ARCHIVE;
  if (!own && looksPrivate(new URL(url)))
    throw new EloAuditError(`${url} is not a public address, so the archive was not asked for it.`);
  const base = normalAddress(own || WAYBACK).replace(/\/$/, "");
  // Like a proxy, an archive that the user names may be private. No request leaves it.
  const limits = { stall: STALL_MS, ...options.limits };
  const client = new Client({ ...options, limits, ...(own && { allowPrivate: true }) });
  try {
    let fault: string | null | undefined;
    for await (const replay of replays(client, base, url, moment)) {
      const answer = await ask(client, replay);
      const captured = new Date(answer.headers["memento-datetime"] ?? "");
      if (!(captured <= new Date()))
        throw new ReadFailure(
          "The archive did not say when its copy was made (Memento-Datetime), so it was not stored.",
        );
      const part = partOf(new URL(replay), answer);
      if (answer.status !== 200) fault = `the site had answered with HTTP ${answer.status}.`;
      else fault = answer.body.length === 0 ? "it is empty." : options.faultOf?.(part);
      if (fault) continue;
      const observed = instantOf(captured);
      return options.store.addOnce({ url, origin: "archive", observed, note: part.reached, parts: [part] });
    }
    throw new EloAuditError(
      fault
        ? `None of the archive's captures of ${url} nearest to ${moment} is the page. The last one tried: ${fault}`
        : `The archive has no capture of ${url} within a year of ${moment}. ${IMPORT_A_COPY}`,
    );
  } finally {
    await client.close();
  }
}
