/** A UTC day, `2026-10-15`. */
export type Day = string;

/** An instant, `2026-10-15T09:30:00Z`, or only a day where the time is not known. */
export type Moment = string;

export const DAY_MS = 86_400_000;

export function dayOf(moment: Moment): Day {
  return moment.slice(0, 10);
}

export function addDays(day: Day, count: number): Day {
  return dayOf(new Date(Date.parse(day) + count * DAY_MS).toISOString());
}

/** Positive when `to` is the later one. */
export function daysBetween(from: Moment, to: Moment): number {
  return (Date.parse(dayOf(to)) - Date.parse(dayOf(from))) / DAY_MS;
}

/** To the second. */
export function instantOf(date: Date): Moment {
  return `${date.toISOString().slice(0, 19)}Z`;
}

/** "2026-10-15 09:30:00 UTC", or the bare day. */
export function describeMoment(moment: Moment): string {
  return moment.length > 10 ? `${dayOf(moment)} ${moment.slice(11, 19)} UTC` : moment;
}

/** A table, since `Intl` takes long to start. */
export const MONTHS: readonly string[] =
  "January February March April May June July August September October November December".split(" ");

/** "4 January 2027". */
export function spokenDay(moment: Moment): string {
  return `${Number(moment.slice(8, 10))} ${MONTHS[Number(moment.slice(5, 7)) - 1]} ${moment.slice(0, 4)}`;
}

export function today(): Day {
  return dayOf(new Date().toISOString());
}
