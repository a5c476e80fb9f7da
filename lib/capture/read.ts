import { cached } from "../base/collections.ts";
import { describeMoment, instantOf, type Moment } from "../base/days.ts";
import { EloAuditError, expected } from "../base/errors.ts";
import { spaced } from "../base/format.ts";
import { oneAtATime } from "../base/queue.ts";
import type { Profile } from "../profiles/profile.ts";
import { normalAddress, withoutFragment } from "../snapshots/address.ts";
import { CLOCK_SLACK_MS, type Reading, timeOfId } from "../snapshots/reading.ts";
import type { Store } from "../snapshots/store.ts";
import { Client } from "./client.ts";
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
 * The time of a reading that was just taken, which must come after all that are stored or it would go unseen. If one
 * is dated later than now, a clock was wrong then or is wrong now, and the server's tells which.
 */
function timeReading(store: Store, capture: Capture): Moment {
  const now = Date.now();
  const timeOf = (id: string): number => Date.parse(timeOfId(id));
  const said = (time: number): string => describeMoment(instantOf(new Date(time)));
  const later = store.idsOfAnyTime(capture.url).filter((id) => timeOf(id) > now);
  const trusted = Math.max(now, capture.serverTime || 0);
  const misdated = later.filter((id) => timeOf(id) > trusted + CLOCK_SLACK_MS);
  if (misdated.length > 0 && !capture.serverTime) {
    throw new EloAuditError(
      `The clock says ${said(now)}, but the stored reading ${misdated[0]} is later, and the site gave no time to tell which is wrong. Set the clock, or delete that reading from snapshots/.`,
    );
  }
  for (const id of misdated)
    store.setAside(capture.url, id, `Dated by a clock that ran ahead: it was still in the future at ${said(trusted)}.`);
  const last = Math.max(now, ...later.filter((id) => !misdated.includes(id)).map(timeOf));
  if (last - now <= CLOCK_SLACK_MS) return instantOf(new Date(last));
  capture.note = spaced(capture.note, "Dated by the server's clock, since this computer's was behind.");
  return instantOf(new Date(Math.max(last, trusted)));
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
    const capture: Capture = { url, origin: render ? "rendered" : "fetched", parts: [] };
    try {
      await (render ? inBrowser(() => renderInto(capture, client)) : fetchInto(capture, client, store, profiles));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      capture.failure = expected(error, ReadFailure).message;
    }
    const observed = timeReading(store, capture);
    const reading = store.add({ ...capture, observed });
    onReading?.(reading);
    return reading;
  }

  async function outcomeOf({ url }: Wanted): Promise<Outcome> {
    try {
      const address = normalAddress(url);
      const reading = await cached(started, address, () => takeReading(address));
      return { url, reading, failure: reading.failure };
    } catch (error) {
      return { url, reading: null, failure: expected(error).message };
    } finally {
      done++;
    }
  }

  const outcomes = wanted.map(outcomeOf);
  // Closing early would make the requests still under way look like their sites' faults.
  await Promise.allSettled(outcomes);
  await client.close();
  return Promise.all(outcomes);
}
