import type { Mention } from "../mention.ts";
import { AHEAD, BEATS, BEHIND, ELO, ending, FALL, MARGIN, POINTS, RISE, starting, TRAILS } from "../words.ts";

const UNIT = `(?:\\+ )?(?:(?:${ELO}|${POINTS}) )?`;
const LOSING_AFTER = starting(`${UNIT}(?:${BEHIND}|${FALL})(?! (?:from|of NUM))`);
const WINNING_AFTER = starting(`${UNIT}(?:(?!over)${AHEAD}|${RISE}|lead|advantage|edge|cushion)`);
const TRAILS_BY = ending(`(?:${TRAILS}|behind)(?: NAME)? by`);
const LEAD_NOW = ending("(?:lead|margin|advantage|cushion) (?:(?!by )\\S+ ){1,5}to");
const OWN_MARGIN = starting(`${UNIT}(?:${MARGIN}|over)`);
const DIRECTION = new RegExp(
  `(?<=^| )(?:(?<down>${TRAILS}|${FALL}|behind|below|within|short|weaker|worse|lower)|${BEATS}|${RISE}|ahead|above|stronger|better|higher|cushion|advantage)(?= |$)`,
  "g",
);

/** 1 if a gap's subject leads, −1 if it trails. `linked` is the direction of the gap before it in the sentence. */
export function directionOf({ figure, before, after }: Mention, linked: number): number {
  if (figure.signed) return figure.value > 0 && TRAILS_BY.test(before) ? -1 : 1;
  if (LOSING_AFTER.test(after)) return -1;
  if (WINNING_AFTER.test(after)) return 1;
  // "its lead is down to 6 points" is still a lead.
  if (LEAD_NOW.test(before)) return 1;
  const clause = before.split(/NUM (?!-)|;|than it loses/).at(-1)!;
  const last = [...clause.matchAll(DIRECTION)].at(-1);
  if (last) return last.groups!.down ? -1 : 1;
  return OWN_MARGIN.test(after) ? 1 : linked;
}
