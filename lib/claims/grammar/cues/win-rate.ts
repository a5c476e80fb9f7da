import { CONTESTS, ending, FALL, MARGIN, PREFERS, RISE, starting, WIN_RATE, words } from "../../sketch/words.ts";
import type { Mention } from "../mention.ts";
import { isAtLeast, speaksOfOtherScale } from "../topic.ts";
import { adjectives, BARE, type Cues, LINKING, NO_NOUN } from "./cue.ts";

const SOME = "(?:(?:[a-z]+|NUM|BOARD|NAME) )";
const CHANGED = ending(`${RISE}|${FALL}|(?:${RISE}|${FALL}|${MARGIN}) of|by`);

/** "picks the correct tool" */
const NO_ROW_WINS = /(?:pick|cho|select)[a-z]* (?:correct|right|wrong|first|longer)(?: |$)/;

/** A rate, and not a change in one. */
const isLevel = ({ figure, before }: Mention): boolean => !figure.signed && figure.value <= 1 && !CHANGED.test(before);

export const winRate: Cues = {
  is: /^PCT$/,
  cues: {
    // "a 66% pairwise win rate"
    "a win rate": {
      topic: "unknown",
      after: starting(
        `(?:\\+ )?(?!higher|lower|better|more)${adjectives(3)}(?:${WIN_RATE}|preference|wins)(?! (?:gain|increase|improvement))`,
      ),
      when: ({ figure, after, topic }) => !figure.signed && (!after.startsWith("chance") || isAtLeast(topic, "likely")),
    },
    // "win rate against Rook of 54%", "an expected score of 0.63"
    "a win rate of": {
      topic: "unknown",
      before: ending(
        `${WIN_RATE}(?: (?:against|vs|versus|over|on|in) (?:[a-z]+ |NAME ){0,3}(?:NAME|[a-z]+))?(?: ,(?= at))?${LINKING}`,
      ),
      is: /^(?:PCT|NUM)$/,
      when: (mention) => isLevel(mention) && (mention.token.symbol === "PCT" || mention.figure.precision < 1),
    },
    "a win rate, later": {
      topic: "unknown",
      before: ending(`${WIN_RATE}(?: (?!PCT|NUM|and |but |;)\\S+){1,8} (?:is|was|at|to|:)`),
      after: BARE,
      when: (mention) => isLevel(mention) && !speaksOfOtherScale(mention.sentence.text),
    },
    // "was preferred 63% of the time", "beat Rook in 57% of judged pairs"
    "preferred so often": {
      topic: "unknown",
      before: ending(`${PREFERS}(?: (?!PCT|but |and |;)\\S+){0,12}`),
      after: starting(`(?:\\+ )?of ${SOME}{0,5}${CONTESTS}|${adjectives(2)}(?:comparisons|battles|match ?ups|duels)`),
      when: ({ before }) => !NO_ROW_WINS.test(before),
    },
    "rated higher so often": {
      topic: "named",
      before: ending(`(?:(?:better|higher|more) than|above|over|ahead of) NAME(?: 's)?(?: [a-z]+)?`),
      after: starting(`of ${SOME}{0,5}${CONTESTS}`),
    },
    // "58% of raters chose Cadence", "in 58% of battles, Cadence won"
    "a share of raters": {
      topic: "named",
      after: starting(
        `of ${SOME}{1,5}(?:${PREFERS}|went to) ${words(3)}NAME|of ${SOME}{1,4}, ${words(1)}(?:NAME (?:was )?${PREFERS}|${PREFERS} NAME)`,
      ),
    },
    // "wins 61% against Rook", "preferred by 58% of listeners"
    "wins so much": {
      topic: "named",
      before: ending(
        `(?!outperform|beat|defeat)${PREFERS}(?: NAME)?(?: (?:over|to|against) NAME)?(?: (?:by|in|at|with))?|(?:beats?|defeat(?:s|ed)) NAME(?: in)?`,
      ),
      after: starting(`${NO_NOUN}|${adjectives(2)}${CONTESTS}|times`),
    },
    // "won 312 of 500 comparisons (62.4%)"
    "won so many of": {
      topic: "unknown",
      before: ending(`${PREFERS} .*NUM (?:out )?of NUM ${adjectives(2)}${CONTESTS} [(,](?: or)?`),
    },
    // "scored 58% against Rook", as engine authors put it
    "scored against": {
      topic: "likely",
      before: ending("scor(?:es?|ed|ing)(?: of)?"),
      when: ({ before, after }) =>
        /expected to score$|games (?:against|vs) /.test(before) ||
        (/^(?:against|vs|versus)/.test(after) && !after.includes("PCT")),
    },
  },
};
