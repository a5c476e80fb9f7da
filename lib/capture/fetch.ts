import { EloAuditError } from "../base/errors.ts";
import { profileFor, publishedFor, standIn } from "../profiles/match.ts";
import type { Profile } from "../profiles/profile.ts";
import type { NewPart } from "../snapshots/reading.ts";
import type { Store } from "../snapshots/store.ts";
import { keyFor } from "./api-key.ts";
import type { Client } from "./client.ts";
import { serverTime } from "./clock.ts";
import { IMPORT_INSTEAD, ReadFailure, statusFailure } from "./failure.ts";
import type { HeaderMap } from "./network.ts";
import { readPages } from "./paging.ts";
import { type Capture, partOf } from "./part.ts";

const KEY_ECHOED = "The server repeated the API key, which was removed from the body.";
const READINGS_SEARCHED = 20;

/** A body that we hold, and the headers that ask a server whether it still stands. */
interface Held {
  part: NewPart;
  conditions: HeaderMap;
}

function conditionsOf({ etag, "last-modified": modified = "" }: HeaderMap, observed: string): HeaderMap | null {
  if (etag) return { "if-none-match": etag };
  // A page read in the second of its last change may have changed again under the same date.
  return Date.parse(observed) - Date.parse(modified) > 1000 ? { "if-modified-since": modified } : null;
}

/** The last fetched snapshot of an address, if a conditional request can rest on it. */
function heldCopy(store: Store, url: string): Held | null {
  try {
    for (const id of store.ids(url).slice(-READINGS_SEARCHED).reverse()) {
      const { origin, failure, parts, observed, note } = store.reading(url, id);
      if (origin !== "fetched" || failure) continue;
      const [part] = parts;
      const conditions = part && parts.length === 1 && note !== KEY_ECHOED && conditionsOf(part.headers, observed);
      if (!conditions) return null;
      const { sha256, size: _size, ...facts } = part;
      return { part: { ...facts, body: store.body(sha256) }, conditions };
    }
  } catch (error) {
    // With a damaged copy, read the page in full: that mends it.
    if (!(error instanceof EloAuditError)) throw error;
  }
  return null;
}

/** Reads an address over HTTP. Parts join `capture` as they arrive, so that a failure keeps what came before it. */
export async function fetchInto(
  capture: Capture,
  address: string,
  client: Client,
  store: Store,
  profiles: readonly Profile[],
): Promise<void> {
  const url = new URL(publishedFor(profiles, address).latest ?? address);
  const dataSet = standIn(profiles, url.href);
  if (dataSet)
    throw new ReadFailure(
      `The site forbids automated access, and this page is not in ${dataSet.name}. ${IMPORT_INSTEAD}`,
    );
  const profile = profileFor(profiles, url.href);
  const route = url.href !== address && `Read from ${url}, where the site publishes this board, not from the page.`;
  capture.note = [route, profile?.credit && `Source: ${profile.credit}.`].filter(Boolean).join(" ") || null;
  const { key, advice } = keyFor(url, profile?.apiKey, client.network.env);

  async function readPage(asked: URL, held: Held | null = null): Promise<NewPart> {
    // Validators belong to the address that gave them, which a redirect may no longer lead to.
    const heldFor = (hop: URL): Held | null => (hop.href === held?.part.reached ? held : null);
    const answer = await client.get(
      asked,
      (hop) => ({ ...heldFor(hop)?.conditions, ...key?.headersFor(hop) }),
      profile,
    );
    const { status } = answer;
    capture.serverTime = serverTime(answer.headers);
    const fresh = partOf(asked, key?.removeFrom(answer) ?? answer);
    const unchanged = status === 304 && heldFor(answer.url)?.part;
    const part = unchanged ? { ...unchanged, status } : fresh;
    if (key?.echoed) capture.note = KEY_ECHOED;
    if (part.body.length > 0) capture.parts.push(part);
    if (advice && (status === 401 || status === 403))
      throw new ReadFailure(`The site blocked the request (HTTP ${status}). ${advice} ${IMPORT_INSTEAD}`);
    const failure = unchanged ? null : statusFailure(status);
    if (failure) throw new ReadFailure(failure);
    if (part.body.length === 0) throw new ReadFailure("The site sent an empty page. Try again later.");
    return part;
  }

  if (profile?.paging) await readPages(url, profile.paging, client.network.limits, readPage);
  else await readPage(url, heldCopy(store, address));
}
