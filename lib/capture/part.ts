import { describeMoment, instantOf, type Moment } from "../base/days.ts";
import { EloAuditError, option } from "../base/errors.ts";
import { parseMoment } from "../base/moments.ts";
import { BOARD_PARAMETER } from "../snapshots/address.ts";
import type { NewPart, NewReading } from "../snapshots/reading.ts";
import type { Answer, HeaderMap } from "./network.ts";

/** What an attempt brought back. */
export type Capture = Pick<NewReading, "parts" | "failure" | "note"> & { serverTime?: number };

const KEPT_HEADERS = ["content-type", "etag", "last-modified", "x-revision", "memento-datetime"];

function keptHeaders(headers: HeaderMap): HeaderMap {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => KEPT_HEADERS.includes(name)));
}

/** Where a request ended up, less the parameters that a redirect added, unless they choose a board. */
function reachedAddress(asked: URL, reached: URL): string {
  const known = asked.search.slice(1).split("&");
  const query = reached.search
    .slice(1)
    .split("&")
    .filter((parameter) => parameter && (known.includes(parameter) || BOARD_PARAMETER.test(parameter.split("=")[0]!)));
  const path = reached.pathname === asked.pathname ? asked.pathname : reached.pathname.replace(/;[^/]*/g, "");
  return `${reached.origin}${path}${query.length > 0 ? `?${query.join("&")}` : ""}`;
}

export function partOf(asked: URL, { url, status, headers, body }: Answer): NewPart {
  return {
    role: "page",
    asked: asked.href,
    reached: reachedAddress(asked, url),
    status,
    headers: keptHeaders(headers),
    body,
  };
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
