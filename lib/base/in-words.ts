import type { Moment } from "./days.ts";
import { grouped } from "./format.ts";

/** "1st", "12th", "1,002nd". */
export function ordinal(place: number): string {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return grouped(place) + ((!isTeen && ["st", "nd", "rd"][(place % 10) - 1]) || "th");
}

export const MONTHS: readonly string[] =
  "January February March April May June July August September October November December".split(" ");

/** "15 October 2026". */
export function dayInWords(moment: Moment): string {
  return `${Number(moment.slice(8, 10))} ${MONTHS[Number(moment.slice(5, 7)) - 1]} ${moment.slice(0, 4)}`;
}
