import { sketchOf, type Token } from "../tokens.ts";
import { AHEAD, anyOf, BEATS, BEHIND, ending, FALL, MARGIN, POINTS, RATING, RISE, TRAILS, whole } from "../words.ts";

/**
 * No list can hold every way of narrowing, dating or doubting a claim ("excluding proprietary systems", "until this
 * week", "could"). So this lists the words that are known to do none of that, and every other one is pointed out.
 */
const PLAIN = whole(
  `[-,.;:!()—|/+]|${BEATS}|${TRAILS}|${RISE}|${FALL}|${AHEAD}|${BEHIND}|${MARGIN}|${POINTS}|${RATING}|` +
    anyOf(`
  of in on at to for from with across against vs versus than as into and or while that it its our we is are has have 's we['’]re
  according compared based after within least today new latest newest flagship overall world ai llm models? engine all
  leaderboards? boards? arena table rankings? standings ranks? ranked rated scores? scoring plac(?:es?|ing) spot position top atop
  number tied? ties joint holds? holding sits? sitting stands? lands? landing debuts? debuting enters? takes? taking taken
  claims? claiming reach(?:es|ed|ing) achiev(?:es|ed|ing) earn(?:s|ed|ing) posts? hits? comes? remains? retains? keeps? secures?
  votes battles blind human community expected win rate
  announc(?:e|ing) introduc(?:e|ing) releasing launching meet share excited thrilled proud happy pleased`),
);
const PAST_VERB = whole(anyOf("[a-z]{3,}ed led rose fell lost shot leapt slid sank grew gave"));
const PRESENT = ending(anyOf("^ is are has have 's we['’]re and [,:(]"));
const NO_TENSE = whole(anyOf("compared based expected tied"));

/** "Topped LMArena" may have been any day, unlike "has topped" and "is rated". */
function isPlain(tokens: Token[], index: number): boolean {
  const { symbol } = tokens[index]!;
  const before = sketchOf(tokens.slice(Math.max(0, index - 2), index));
  if (symbol === "which") return before === "NAME ,";
  // "first by votes" names another order.
  if (symbol === "by") return /^[A-Z]/.test(tokens[index + 1]?.symbol ?? "");
  const isOver = PAST_VERB.test(symbol) && !NO_TENSE.test(symbol) && !PRESENT.test(before);
  return PLAIN.test(symbol) && !isOver;
}

/** The runs of words that are neither plain nor part of what was `read`, as the sentence spells them. */
export function unexplainedIn(sentence: string, tokens: Token[], read: (token: Token) => boolean): string[] {
  const runs: [start: number, end: number][] = [];
  let open = false;
  tokens.forEach((token, index) => {
    const unexplained = !read(token) && !isPlain(tokens, index);
    if (unexplained && open) runs.at(-1)![1] = token.end;
    else if (unexplained) runs.push([token.start, token.end]);
    open = unexplained;
  });
  return runs.map((run) => sentence.slice(...run));
}
