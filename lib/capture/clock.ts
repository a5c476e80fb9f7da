import { describeMoment, instantOf, type Moment } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { CLOCK_SLACK_MS, timeOfId } from "../snapshots/record.ts";
import type { Store } from "../snapshots/store.ts";
import type { HeaderMap } from "./network.ts";
import type { Capture } from "./part.ts";

/** The server's clock, or NaN. A cache gives the time at which it took its copy, and that copy's age. */
export function serverTime({ date = "", age }: HeaderMap): number {
  return Date.parse(date) + (Number(age) || 0) * 1000;
}

/**
 * The time of a reading that was just taken, which must come after all that are stored or it would go unseen. If one
 * is dated later than now, a clock was wrong then or is wrong now, and the server's tells which.
 */
export function timeReading(store: Store, url: string, capture: Capture): Moment {
  const now = Date.now();
  const timeOf = (id: string): number => Date.parse(timeOfId(id));
  const said = (time: number): string => describeMoment(instantOf(new Date(time)));
  const later = store.idsOfAnyTime(url).filter((id) => timeOf(id) > now);
  const trusted = Math.max(now, capture.serverTime || 0);
  const misdated = later.filter((id) => timeOf(id) > trusted + CLOCK_SLACK_MS);
  if (misdated.length > 0 && !capture.serverTime) {
    throw new EloAuditError(
      `The clock says ${said(now)}, but the stored reading ${misdated[0]} is later, and the site gave no time to tell which is wrong. Set the clock, or delete that reading from snapshots/.`,
    );
  }
  for (const id of misdated)
    store.setAside(url, id, `Dated by a clock that ran ahead: it was still in the future at ${said(trusted)}.`);
  const last = Math.max(now, ...later.filter((id) => !misdated.includes(id)).map(timeOf));
  if (last - now <= CLOCK_SLACK_MS) return instantOf(new Date(last));
  capture.note = `${capture.note ?? ""} Dated by the server's clock, since this computer's was behind.`.trim();
  return instantOf(new Date(Math.max(last, trusted)));
}
