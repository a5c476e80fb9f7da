import { anyOf, ELO, ending, POINTS, RATING, starting, words } from "../../sketch/words.ts";
import type { Mention } from "../mention.ts";
import { between, type Cues, LINKING, NO_NOUN } from "./cue.ts";

const SCORES = "scor(?:es?|ed|ing)(?: of)?";
const STANDS_ALONE = `${POINTS}|scores?|did|does|has|mark|barrier|performance|(?!NAME)(?:${NO_NOUN})`;
const ALONE = starting(STANDS_ALONE);
/** What a rating can follow when nothing calls it one. */
const INTRODUCED = ending(
  `^|${SCORES}|NAME|BOARD|[,:(=>→|—/-]|${anyOf(`
  (?:with|at)(?:_[a-z]+ly)?_[a-z]+ manag(?:es?|ing) at to from with on of and vs versus against is was 's its his her their post(?:s|ed|ing)? hits? reach(?:es|ed|ing) gets? got earns? earned
  achiev(?:es|ed|ing) manag(?:es|ed) cross(?:es|ed) pass(?:es|ed) past breaks? broke has had holds? reads? shows? records? notch(?:es|ed) above below`)}`,
);

/** Four digits that could be a year are a rating only where a word or their company says so. */
function isYear({ token, before, sentence }: Mention): boolean {
  if (!/^(?:19[5-9]|20[0-3])\d$/.test(token.text) || token.interval) return false;
  if (ending(`(?:rated|${RATING}|${SCORES}|at|with)(?: (?:of|is|was|[:(]))?`).test(before)) return false;
  const company = /\b(?:1,?[5-9]|2,?[0-4])\d\d\b(?<!(?:19[5-9]|20[0-3])\d)|\d (?:Elo|points)/.test(sentence.text);
  return !(company && ending("NAME \\(|on|to|NAME 's").test(before));
}

const COUNTS = starting("votes|battles|tokens|requests|samples|mhz|ms|px|x|×|[a-z]+s (?:of|per|each)");

const isPlain = (mention: Mention): boolean => /^[\d,.]+$/.test(mention.token.text) && !isYear(mention);
const looksLikeRating = (mention: Mention): boolean => between(600, 3900)(mention) && isPlain(mention);

export const rating: Cues = {
  is: /^NUM$/,
  cues: {
    // "Rook has not caught Saga, stuck on 1207": the board itself says whose rating it is
    "a row has it": {
      topic: "named",
      when: (mention) => mention.onBoard === "rating" && isPlain(mention) && !COUNTS.test(mention.after),
    },
    // "Rook is out of reach at 1388"
    "on the scale of the board": {
      topic: "named",
      after: starting(`${STANDS_ALONE}|raw|because|looks|seems|feels|beats|leads|trails|sits|remains`),
      before: /NAME|(?:^| )its?(?: |$)/,
      when: (mention) =>
        mention.onBoard === "scale" &&
        isPlain(mention) &&
        /(?:at|on|to|than|with|shares?|model|is|has|had)$/.test(mention.before),
    },
    // "an Elo of 1391", "rated 941"
    "called a rating": {
      topic: "unknown",
      before: ending(`${RATING}(?: scores?| rating| estimate)?${LINKING}|rate[ds](?: NAME| it| him| her)?(?: at)?`),
      after: starting(`${ELO}|${POINTS}|${NO_NOUN}|[a-z]+(?:ed|ing)`),
      when: (mention) => between(100, 5000)(mention) && isPlain(mention),
    },
    // "1461 Elo", "a 2700-rated player"
    "in Elo": {
      topic: "unknown",
      after: starting(
        `(?:\\+ )?(?:(?:BOARD |NAME |live |peak |blitz |rapid |classical |performance )?${RATING}|${ELO}|rated)`,
      ),
      when: (mention) =>
        between(100, 5000)(mention) && (!isYear(mention) || /^elo(?! (?:rat|sys|upd|list|rank))/.test(mention.after)),
    },
    // "918 ±11"
    "with an interval": {
      topic: "unknown",
      after: ALONE,
      when: (mention) => looksLikeRating(mention) && Boolean(mention.token.interval),
    },
    // "Stencil V3 (1168)", "on 1383 pts"
    "beside a name": { topic: "likely", before: INTRODUCED, after: ALONE, when: looksLikeRating },
    // "Rook 4 scores 1163": the range that arenas use
    "in the range of arenas": {
      topic: "named",
      before: ending(
        `${SCORES}|hits?|reach(?:es|ed)|post(?:s|ed)|NAME (?:[(:—]|(?:(?:,|is|sits|stands|lands|debuts|in) )*at)|NAME 's score ${words(3)}(?:at|to)|${SCORES} (?:for|of) NAME ${words(1)}(?:at|is|to)|^with|(?:is|was|sits) on|ORD (?:at|with|on)|NAME ${words(2)}from|from NUM to`,
      ),
      after: ALONE,
      when: (mention) => between(800, 1950)(mention) && isPlain(mention),
    },
  },
};
