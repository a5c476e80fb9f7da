import { type Moment, spokenDay } from "../base/days.ts";

const UNDATED = "undated";
const NAME = /^(?:undated|(\d{4}-\d\d-\d\d)(?:T(\d\d)(\d\d)(\d\d)Z)?)(?:_(\d+))?$/;

/** An edition is named by the time of its newest reading, and numbered when an earlier one has the same time. */
export interface EditionName {
  time: Moment | null;
  number: number;
}

/** With no colon, which Windows forbids: `2026-10-21T093000Z`, then `2026-10-21T093000Z_2`. */
export function editionName({ time, number }: EditionName): string {
  return (time?.replaceAll(":", "") ?? UNDATED) + (number > 1 ? `_${number}` : "");
}

export function isEditionName(name: string): boolean {
  return NAME.test(name);
}

export function parseEditionName(name: string): EditionName {
  const [, day, hours, minutes, seconds, number = "1"] = NAME.exec(name)!;
  return { time: day ? day + (hours ? `T${hours}:${minutes}:${seconds}Z` : "") : null, number: Number(number) };
}

/** Oldest first. */
export function compareEditions(a: string, b: string): number {
  const [first, second] = [parseEditionName(a), parseEditionName(b)];
  if (first.time === second.time) return first.number - second.number;
  return (first.time ?? "") < (second.time ?? "") ? -1 : 1;
}

/** "the edition of 21 October 2026, 09:30 UTC". */
export function describeEdition(name: string): string {
  const { time, number } = parseEditionName(name);
  const edition = number > 1 ? `edition ${number}` : "the edition";
  const clock = time?.includes("T") ? `, ${time.slice(11, 16)} UTC` : "";
  return time ? `${edition} of ${spokenDay(time)}${clock}` : `${edition} with no readings`;
}
