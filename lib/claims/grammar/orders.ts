import type { Sentence } from "../sketch/sentences.ts";
import { ending, POINTS, starting } from "../sketch/words.ts";
import type { Comparison } from "./comparisons.ts";
import { isUnasserted } from "./exclusions.ts";
import type { Mention } from "./mention.ts";
import { speaksOfOtherScale } from "./topic.ts";

const OVERTAKES = /^(?:overt|pass|surpass|dethron|leapfrog|unseat|displac)/;
const POSITIONAL = /^(?:ahead|above|behind|below|overt|trail|outrank|dethron|leapfrog)/;
const MARGIN_BEFORE = ending(`(?:NUM|PCT|TIMES)(?: \\+)?(?: (?:BOARD|elo|rating|arena|score|${POINTS}))*`);
const MARGIN_AFTER = starting(
  "(?:\\( [^()]* \\) )?(?:(?:on|in) BOARD )?(?:by (?:[a-z]+ of )?NUM|(?:by |in |with )?PCT)",
);
/** What else one model can be ahead of another in. */
const OTHER_MEASURE =
  /\b(?:benchmarks?|evals?|pric\w+|costs?|cheap\w*|speed|latency|faster|tokens?|downloads|tests?|vibes?|usage)\b|[$%]/i;

function clauseOf({ sentence: { text }, tokens, index, end }: Comparison): string {
  const { start } = tokens[index]!;
  const opening = text
    .slice(0, start)
    .split(
      tokens.some(({ symbol }) => symbol === "BOARD")
        ? /[;,:] | and (?=is |it |sits |ranks )/
        : /;|, (?:and|but|while|though) |: /,
    )
    .at(-1);
  // In "ahead of the pricier Rook", price is not what is compared.
  return (
    opening + text.slice(tokens[end - 1]!.end).split(/[;,—] | (?:at|for|while|despite|without|using|that|which) /)[0]!
  );
}

const isOfBoards = ({ tokens, text }: Sentence): boolean =>
  tokens.some(({ symbol }) => symbol === "BOARD") || /\b(?:elo|leaderboard|arena|rank|rated|blind votes)/i.test(text);

/** Why a comparison is no claim of order. `figures` are its sentence's claims. */
export const NO_ORDER: Record<string, (comparison: Comparison, figures: Mention[]) => boolean> = {
  "an order that is not asserted": isUnasserted,
  // "20 points ahead of A" is a gap. "Overtakes A by 20" is news twice over.
  "a comparison with a margin"({ before, after, tokens, index }, figures) {
    const isRating = figures.findLast((figure) => figure.index < index)?.kind === "rating";
    return (
      ((MARGIN_BEFORE.test(before) && !isRating) || MARGIN_AFTER.test(after)) && !OVERTAKES.test(tokens[index]!.symbol)
    );
  },
  // "beat Rook on Sunday"
  "a match": ({ after, tokens, index }) =>
    /^(?:beat|defeated)$/.test(tokens[index]!.symbol) && /^(?:on DATE|NUM - NUM|yesterday|last night)/.test(after),
  // "beats A on price"
  "ahead in something else"(comparison) {
    const clause = clauseOf(comparison);
    return speaksOfOtherScale(clause) || (OTHER_MEASURE.test(clause) && !/arena|lmsys|elo/i.test(clause));
  },
  // "Beats" is said of anything. It counts in a sentence about a leaderboard, or straight after or beneath one.
  "no talk of a leaderboard"({ sentence, tokens, index }, figures) {
    const { text, lead, block } = sentence;
    if (isOfBoards(sentence) || figures.some(({ kind }) => kind !== "size" && kind !== "win-rate")) return false;
    const pointsBack =
      POSITIONAL.test(tokens[index]!.symbol) || /\bthere\b(?! (?:is|are|was))|\bsame (?:board|list|table)/i.test(text);
    return !lead.some((each) => (pointsBack || each === lead[0] || each.block !== block) && isOfBoards(each));
  },
};

export function claimsOrder(comparison: Comparison, figures: Mention[]): boolean {
  return !Object.values(NO_ORDER).some((applies) => applies(comparison, figures));
}
