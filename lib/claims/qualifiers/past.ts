import type { Mention } from "../mention.ts";
import { sketchOf } from "../tokens.ts";
import { anyOf, ELO, ending, starting } from "../words.ts";

const NEARBY = "(?: (?![,;]|and|but|to|NUM|ORD)\\S+){0,4}";
const EARLIER = anyOf("previous(?:ly)? former(?:ly)? earlier once originally initially used_to peak(?:ed)?");
const BEFORE = ending(`from(?: (?:its|${ELO}|rating|score|of|rank))*|${EARLIER}${NEARBY}`);
/** A standing that "was" is over. A test's result is told in the past tense and still stands. */
const PAST_TENSE = ending(`(?:was|were|had)${NEARBY}`);

const WHEN =
  "last (?:week|month|year|time|DATE)|(?:back )?in (?:DATE|NUM(?= [,.]| NAME|$))|(?:\\S+ ){1,2}ago|at launch";
const AFTER = starting(
  `→|(?:(?![,;(]|and|but|to|since|from|over|than)\\S+ ){0,5}(?:${WHEN}|previously|before|earlier)`,
);
const OPENING = starting(WHEN);

/** "debuted at #9, then slid to 13th" */
const ENTERED = ending("(?:debuted|entered|started|launched|opened)(?: \\S+){0,2} (?:at|in)");
const MOVED_ON = / (?:to|at|is|sits) (?:ORD|NUM)(?: |$)/;

/** "up from #21": a figure of another day than the post's. */
export function isPast({ kind, before, after, tokens, index, token }: Mention): boolean {
  if (kind === "size") return false;
  // "1400 from 9,000 votes" is no change.
  if (kind === "votes") return /(?:up|down) from$/.test(before) || /^(?:votes )?to NUM/.test(after);
  const isStanding = kind === "rank" || kind === "rating" || tokens.some(({ symbol }) => symbol === "BOARD");
  if (isStanding && kind !== "win-rate" && PAST_TENSE.test(before)) return true;
  const movedOn = ENTERED.test(before) && MOVED_ON.test(` ${after}`) && after.includes(token.symbol);
  return (
    movedOn || BEFORE.test(before) || AFTER.test(after) || OPENING.test(sketchOf(tokens.slice(0, Math.min(index, 5))))
  );
}
