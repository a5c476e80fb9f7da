import type { Mention } from "../mention.ts";

/** The board that follows a figure in its own phrase, else the last one named, else the next. */
export function boardOf({ tokens, index, before, after }: Mention): string | null {
  const next = tokens.find(({ symbol }, at) => symbol === "BOARD" && at > index);
  const last = tokens.findLast(({ symbol }, at) => symbol === "BOARD" && at < index);
  const follows = /^(?:(?!and )[a-z]+ |NAME ){0,5}BOARD/.test(after) && !before.endsWith("BOARD (");
  return (follows ? next : (last ?? next))?.text ?? null;
}
