import type { Moment } from "../base/days.ts";
import { readMoment } from "../base/moments.ts";

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
const DAY = "\\d{1,2}(?:st|nd|rd|th)?";
const TIME = "(?:[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(?: ?(?:Z|UTC|[+-]\\d\\d:?\\d\\d))?)?";
const SPELLINGS = [
  `\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?${TIME}`,
  "\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}",
  `${MONTH} ${DAY},? \\d{4}`,
  `${DAY}[ -]${MONTH},?[ -]\\d{4}`,
];
// Not the tail of a name, such as gpt-4o-2024-05-13.
const DATE = new RegExp(`(?<![\\w-])(?:${SPELLINGS.join("|")})(?!\\d)`, "gi");

export interface DateInText {
  moment: Moment;
  before: string;
  after: string;
}

/** The dates in a short text, but for any that could be day/month or month/day. */
export function datesIn(text: string): DateInText[] {
  return [...text.matchAll(DATE)].flatMap(({ 0: written, index }) => {
    const moment = readMoment(written);
    return moment ? [{ moment, before: text.slice(0, index), after: text.slice(index + written.length) }] : [];
  });
}

export function withoutDates(text: string): string {
  return text.replace(DATE, " ");
}
