import { AHEAD, BEHIND, ELO, ending, FALL, MARGIN, POINTS, RATING, RISE, starting, words } from "../../sketch/words.ts";
import type { Mention } from "../mention.ts";
import { speaksOfOtherScale } from "../topic.ts";
import { BARE, between, type Cues, NO_NOUN } from "./cue.ts";

const CHANGE = `(?:${RISE}|${FALL}|${MARGIN})`;
const COMPARED = `(?:${CHANGE}|${AHEAD}|${BEHIND}|from (?:top|lead|ORD)|apart|separat[a-z]+|between|in front|favou?rite|underdog)`;
const OR_MORE = "(?:\\+ )?";
const RATED = ending(
  `${RATING}(?: score)? (?:of|is|was|to|from)|rated(?: at)?|(?:plays|playing|sits|stands|in) at|scor(?:es|ed|ing)(?: of)?`,
);
/** "up 11 points, to 73" */
const SMALL_SCORE = /^ p\w+,? \(?(?:from \d\d(?:\.\d+)? )?to \d\d(?:\.\d+)?(?![,.]?\d|\w)/;
const isSmall = between(-599, 599);

/** Not the points of a benchmark named in the same clause, nor a rank's rise: "#2 (+5)". */
function isInRatingPoints({ sentence, figure, token, before, topic }: Mention): boolean {
  const clause =
    sentence.text
      .slice(0, figure.start)
      .split(topic === "ratings" ? /[;:,] / : /[;:]|, (?:and|while|but) /)
      .at(-1)! + sentence.text.slice(figure.start).split(/[;,] | and /)[0]!;
  const inPercent =
    clause.includes("%") && !/win|prefer|chance|expected|fewer|smaller|larger|bigger|cheaper|param|CI|Elo/.test(clause);
  const inPlaces = /ORD(?: overall)? \($/.test(before) && /^.\d+\)/.test(sentence.text.slice(figure.start));
  const inScore =
    speaksOfOtherScale(clause) ||
    (topic !== "ratings" &&
      (/bench/i.test(clause) || (figure.precision < 1 && !token.interval)) &&
      Math.abs(figure.value) < 40);
  const onSmallScale = topic !== "ratings" && SMALL_SCORE.test(sentence.text.slice(figure.end));
  return Math.abs(figure.value) < 1000 && !onSmallScale && !inPercent && !inPlaces && !inScore;
}

const isBareGap = (mention: Mention): boolean =>
  isSmall(mention) && !mention.figure.spelled && isInRatingPoints(mention);

export const gap: Cues = {
  is: /^NUM$/,
  cues: {
    // "+91 Elo"
    "signed Elo": { topic: "other", after: starting(ELO), when: ({ figure }) => figure.signed },
    // "91 Elo ahead", "a 700 Elo gain", but not "1400 Elo, up from"
    "Elo ahead": {
      topic: "other",
      after: starting(`${OR_MORE}${ELO} ${COMPARED}`),
      when: (mention) =>
        isSmall(mention) || !/^(?:elo|rating|points|pts| )+(?:over|under|up|down|back|off|lead)/.test(mention.after),
    },
    // "gains 91 Elo", "by 91 Elo"
    "gains Elo": {
      topic: "other",
      before: ending(`${CHANGE}(?: of)?|by`),
      after: starting(`${OR_MORE}${ELO}`),
      when: (mention) => isSmall(mention) || !/(?:^| )(?:up|down)$/.test(mention.before),
    },
    // "an Elo gain of 46"
    "an Elo gain of": {
      topic: "unknown",
      before: ending(`${RATING}(?: score)? (?:(?:${CHANGE}|change)(?: (?:of|is|was|[:=]))?|(?:${RISE}|${FALL}) by)`),
      after: starting(`${POINTS}|${NO_NOUN}`),
      when: isSmall,
    },
    // "worth 25 Elo": too small for a rating, unless it is called one
    "too small for a rating": {
      topic: "other",
      after: starting(`${OR_MORE}${ELO}`),
      when: (mention) => isSmall(mention) && !(mention.figure.value >= 100 && RATED.test(mention.before)),
    },
    // "Elo: 6.5 ± 3.1", "Elo +12"
    "a result line": {
      topic: "other",
      before: ending("elo(?: [:=|(])?"),
      after: BARE,
      when: (mention) => mention.figure.signed || (between(0, 299)(mention) && Boolean(mention.token.interval)),
    },
    // "28 points clear", "a 28-point lead"
    "points clear": { topic: "named", after: starting(`${OR_MORE}${POINTS} ${COMPARED}`), when: isInRatingPoints },
    // "a 40+ score leap"
    "a score jump": { topic: "likely", after: starting(`${OR_MORE}score ${CHANGE}`), when: isBareGap },
    // "trails by 12 points", "the gap has narrowed to 11 points"
    "by points": {
      topic: "named",
      before: ending(`${CHANGE}(?:(?: (?!NUM|PCT)\\S+){0,7} (?:of|to|from|is|was|at))?|by(?: NUM (?:-|to))?|within`),
      after: starting(`${OR_MORE}${POINTS}`),
      when: (mention) => isSmall(mention) && isInRatingPoints(mention),
    },
    // "+38 over Rook 4": more than a benchmark in percent moves
    "plus over a rival": {
      topic: "named",
      after: starting("(?:over|vs|versus|against) NAME"),
      when: (mention) => mention.figure.signed && Math.abs(mention.figure.value) >= 25 && isBareGap(mention),
    },
    // "+129 vs Lumen"
    "signed among ratings": {
      topic: "likely",
      after: starting(`${POINTS}|${CHANGE}|${NO_NOUN}`),
      when: (mention) => mention.figure.signed && isInRatingPoints(mention),
    },
    // "12 ahead of Rook", "leads Rook by 12"
    "ahead with no unit": {
      topic: "likely",
      after: starting(
        `ahead|behind|clear|adrift|(?:higher|lower|back)(?! than)(?= (?:${NO_NOUN})(?: |$)|$)|(?:above|below|over|under|off|(?:up|down) on|(?:higher|lower|better|worse|more|fewer|less) than|(?:short|shy) of) (?:${words(3)}(?:NAME 's )?NAME|it)`,
      ),
      when: isBareGap,
    },
    "by with no unit": {
      topic: "likely",
      before: ending(
        `within|(?:NAME|BOARD|leads|trails) by|${MARGIN} (?:${words(1)}of|is|to)|(?:gain|improvement|jump|rise|increase|drop) of|up|down|gain(?:ed|s)`,
      ),
      after: BARE,
      when: isBareGap,
    },
  },
};
