import { EloAuditError } from "../base/errors.ts";
import { oneAtATime } from "../base/queue.ts";
import type { Profile } from "../profiles/profile.ts";
import { normalAddress, withoutFragment } from "../snapshots/address.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { Store } from "../snapshots/store.ts";
import { Client } from "./client.ts";
import { timeReading } from "./clock.ts";
import { ReadFailure, Refusal } from "./failure.ts";
import { fetchInto } from "./fetch.ts";
import type { NetworkOptions } from "./options.ts";
import type { Capture } from "./part.ts";
import { renderInto } from "./render.ts";

export interface Wanted {
  url: string;
  /** Read it in a browser, for a page that scripts fill in. */
  render?: boolean | undefined;
}

export interface ReadOptions extends NetworkOptions {
  store: Store;
  /** They name API keys and paging. */
  profiles?: Profile[] | undefined;
  /** Told of each reading as soon as it is stored, so that work on it need not wait for the slowest host. */
  onReading?: ((reading: Reading) => void) | undefined;
}

export interface Outcome {
  url: string;
  /** Null if the address is not valid, the guard refused it, there is no browser, or the clock cannot be trusted. */
  reading: Reading | null;
  failure: string | null;
}

/**
 * Takes one reading of each address, and gives an outcome for each entry of `wanted`, in order. An address that is
 * wanted twice is read once, in the browser if either entry asks for that. Only a fault of the store is thrown.
 */
export async function readAddresses(wanted: readonly Wanted[], options: ReadOptions): Promise<Outcome[]> {
  const { store, profiles = [], onProgress, onReading } = options;
  const started = new Map<string, Promise<Reading>>();
  const inBrowser = oneAtATime();
  const rendered = wanted.flatMap(({ url, render }) => (render && URL.canParse(url) ? withoutFragment(url) : []));
  let done = 0;
  const client = new Client({
    ...options,
    onProgress: (text) => onProgress?.(wanted.length > 1 ? `[${done}/${wanted.length}] ${text}` : text),
  });

  async function takeReading(url: string): Promise<Reading> {
    const render = rendered.includes(url);
    const capture: Capture = { parts: [], failure: null, note: null };
    try {
      if (render) await inBrowser(() => renderInto(capture, new URL(url), client));
      else await fetchInto(capture, url, client, store, profiles);
    } catch (error) {
      if (!(error instanceof ReadFailure) || error instanceof Refusal) throw error;
      capture.failure = error.message;
    }
    const observed = timeReading(store, url, capture);
    const reading = store.add({ url, origin: render ? "rendered" : "fetched", observed, ...capture });
    onReading?.(reading);
    return reading;
  }

  async function outcomeOf({ url }: Wanted): Promise<Outcome> {
    try {
      const address = normalAddress(url);
      if (!started.has(address)) started.set(address, takeReading(address));
      const reading = await started.get(address)!;
      return { url, reading, failure: reading.failure };
    } catch (error) {
      if (!(error instanceof EloAuditError)) throw error;
      return { url, reading: null, failure: error.message };
    } finally {
      done++;
    }
  }

  const outcomes = wanted.map(outcomeOf);
  // Closing early would make the requests still under way look like their sites' faults.
  await Promise.allSettled(outcomes);
  await client.network.close();
  return Promise.all(outcomes);
}
