import { sketchOf } from "../sketch/tokens.ts";
import { anyOf, starting, whole } from "../sketch/words.ts";
import type { Mention } from "./mention.ts";
import { speaksOfOtherScale } from "./topic.ts";

const CONJUNCTION = anyOf(
  "and or to → vs versus against compared_(?:with|to) (?:up_|down_)?from while whereas (?<=,_)(?:well_|far_)?(?:behind|ahead_of|above|below|beating|topping) [,;/]",
);
const LINK = whole(
  `(?:(?!but |while |and )[a-z]+ |NAME |BOARD ){0,8}(?:\\) )?(?:[,(] )?${CONJUNCTION} (?:NAME (?:'s |at |with |\\( |[a-z]+s )?|(?:[a-z]+ ){0,3}(?:NAME )?by |(?:to|over|against) NAME )?`,
);
const TIGHT_LINK = /^(?:and|to|→|vs) $/;
const ENDS_PHRASE = starting(
  "$|[,.;)]|of time|for|on|in|at|after|across|against|vs|over|and|respectively|with|without|when|last|before|previously|NAME",
);
const NAMED_PLACE = /(?:on|in) (?:BOARD|NAME)/;

function linkBetween(earlier: Mention, later: Mention): string {
  return `${sketchOf(earlier.tokens.slice(earlier.index + 1, later.index))} `;
}

/** Of one form and, for plain numbers, of a size that the other's kind can have. */
function isAlike(cued: Mention, bare: Mention): boolean {
  if (cued.token.symbol !== bare.token.symbol || cued.kind === "size") return false;
  if (bare.token.symbol !== "NUM") return true;
  const ratio = bare.figure.value / cued.figure.value;
  if (cued.kind === "rating") return ratio > 0.5 && ratio < 2;
  return !bare.figure.spelled && Math.abs(bare.figure.value) < 600 === Math.abs(cued.figure.value) < 600;
}

/** The 19 of "22 Elo behind for generation and 19 for edits". */
export function continues(cued: Mention, bare: Mention): boolean {
  const link = linkBetween(cued, bare);
  if (!isAlike(cued, bare) || !LINK.test(link) || !ENDS_PHRASE.test(bare.after)) return false;
  if (cued.kind === "rating" || TIGHT_LINK.test(link)) return true;
  // "a 60% win rate, and 88% on ToolTalk" has moved on to a benchmark.
  const movesOn = cued.kind === "win-rate" && bare.after.search(NAMED_PLACE) === 0 && !NAMED_PLACE.test(link);
  return !movesOn && !speaksOfOtherScale(bare.sentence.text.slice(cued.figure.end, bare.figure.end + 24));
}

/** The 12 of "from 12 to 37 Elo". In "20 to 30 Elo" it is only the low end of one claim. */
export function leadsUpTo(bare: Mention, cued: Mention): boolean {
  const link = linkBetween(bare, cued);
  const isRange = cued.kind === "gap" && link === "to " && !bare.before.endsWith("from");
  return isAlike(cued, bare) && TIGHT_LINK.test(link) && !isRange;
}
