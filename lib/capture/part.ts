import { present } from "../base/collections.ts";
import { describeMoment, instantOf, type Moment } from "../base/days.ts";
import { EloAuditError, option } from "../base/errors.ts";
import { parseMoment } from "../base/moments.ts";
import { BOARD_PARAMETER } from "../snapshots/address.ts";
import type { NewPart, NewReading } from "../snapshots/reading.ts";
import type { Answer, HeaderMap } from "./network.ts";

/** A reading while it is taken. Parts join it as they arrive, so that a failure keeps what came before it. */
export type Capture = Omit<NewReading, "observed"> & { serverTime?: number };

const KEPT_HEADERS = ["content-type", "etag", "last-modified", "x-revision", "memento-datetime"];

/** The server's clock, or NaN. A cache gives the time at which it took its copy, and that copy's age. */
export function serverTime({ date = "", age }: HeaderMap): number {
  return Date.parse(date) + (Number(age) || 0) * 1000;
}

/** Each `name=value` of a query, as it is spelled. */
export function parametersOf({ search }: URL): string[] {
  return present(search.slice(1).split("&"));
}

/** Where a request ended up, less the parameters that a redirect added, unless they choose a board. */
function reachedAddress(asked: URL, reached: URL): string {
  const known = parametersOf(asked);
  const isKept = (each: string): boolean => known.includes(each) || BOARD_PARAMETER.test(each.split("=")[0]!);
  const query = parametersOf(reached).filter(isKept).join("&");
  const path = reached.pathname === asked.pathname ? asked.pathname : reached.pathname.replace(/;[^/]*/g, "");
  return `${reached.origin}${path}${query && `?${query}`}`;
}

export function partOf(asked: URL, { url, status, headers, body }: Answer): NewPart {
  const kept = Object.fromEntries(Object.entries(headers).filter(([name]) => KEPT_HEADERS.includes(name)));
  return { role: "page", asked: asked.href, reached: reachedAddress(asked, url), status, headers: kept, body };
}

/** A body that did not come over HTTP. */
export function savedPart(url: string, body: Uint8Array): NewPart {
  return { role: "page", asked: url, reached: url, status: null, headers: {}, body };
}

/** The time of a past copy. A reading dated in the future would pass for the latest until that day came. */
export function parsePastMoment(written: string, place: string = option("at")): Moment {
  const moment = parseMoment(written, place);
  const now = instantOf(new Date());
  if (moment <= now) return moment;
  throw new EloAuditError(
    `${place}: ${written} is in the future: it is now ${describeMoment(now)}. Give a time in UTC.`,
  );
}
