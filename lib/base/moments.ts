import { type Day, dayOf, instantOf, MONTHS, type Moment } from "./days.ts";
import { EloAuditError } from "./errors.ts";

const YEAR_FIRST =
  /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?)?$/i;
const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})$/;
const DAY_MONTH = /^(?:[a-z]+,? )?(\d{1,2})(?:st|nd|rd|th)?[ .-]+([a-z]{3,9})[ .,-]+(\d{4})$/i;
const MONTH_DAY = /^(?:[a-z]+,? )?([a-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})$/i;

function calendarDay(year: string, month: number, day: number): Day | null {
  const date = new Date(Date.UTC(Number(year), month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? dayOf(date.toISOString()) : null;
}

function monthNumber(name: string): number {
  return MONTHS.findIndex((month) => month.toLowerCase().startsWith(name.toLowerCase())) + 1;
}

/** Reads a date as people write it; a time with no zone is UTC. Null if it is no date, or ambiguous (01/02/2026). */
export function readMoment(written: string): Moment | null {
  const text = written.trim().replace(/\s+/g, " ");
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) {
    const [, year, month, dayOfMonth, time, zone = "Z"] = yearFirst;
    const day = calendarDay(year!, Number(month), Number(dayOfMonth));
    if (!day || !time) return day;
    const date = new Date(`${day}T${time}${/^[zu]/i.test(zone) ? "Z" : zone}`);
    return Number.isNaN(date.getTime()) ? null : instantOf(date);
  }
  const yearLast = YEAR_LAST.exec(text);
  if (yearLast) {
    const [, first, second, year] = yearLast;
    const days = [calendarDay(year!, Number(first), Number(second)), calendarDay(year!, Number(second), Number(first))];
    const possible = new Set(days.filter((day) => day !== null));
    return possible.size === 1 ? [...possible][0]! : null;
  }
  const dayMonth = DAY_MONTH.exec(text);
  if (dayMonth) return calendarDay(dayMonth[3]!, monthNumber(dayMonth[2]!), Number(dayMonth[1]));
  const monthDay = MONTH_DAY.exec(text);
  return monthDay && calendarDay(monthDay[3]!, monthNumber(monthDay[1]!), Number(monthDay[2]));
}

/** As `readMoment`, for a date that a user typed into `what`. */
export function parseMoment(written: string, what: string): Moment {
  const moment = readMoment(written);
  if (moment) return moment;
  const cause = YEAR_LAST.test(written.trim()) ? "could be day/month or month/day" : "is not a date";
  throw new EloAuditError(`${what}: "${written}" ${cause}. Write it as 2026-10-15 or 2026-10-15T09:30:00Z.`);
}

export function parseDay(written: string, what: string): Day {
  return dayOf(parseMoment(written, what));
}
