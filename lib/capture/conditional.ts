import { EloAuditError } from "../base/errors.ts";
import type { NewPart } from "../snapshots/reading.ts";
import type { Store } from "../snapshots/store.ts";
import { KEY_ECHOED } from "./api-key.ts";
import type { HeaderMap } from "./network.ts";

const READINGS_SEARCHED = 20;

/** A body that we hold, and the headers that ask a server whether it still stands. */
export interface Held {
  part: NewPart;
  conditions: HeaderMap;
}

function conditionsOf({ etag, "last-modified": modified = "" }: HeaderMap, observed: string): HeaderMap | null {
  if (etag) return { "if-none-match": etag };
  // A page read in the second of its last change may have changed again under the same date.
  return Date.parse(observed) - Date.parse(modified) > 1000 ? { "if-modified-since": modified } : null;
}

/** The last fetched snapshot of an address, if a conditional request can rest on it. */
export function heldCopy(store: Store, url: string): Held | null {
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
