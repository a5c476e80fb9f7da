import { leadInOf, rankingOf } from "../sketch/sentences.ts";
import { anyOf, ending, starting } from "../sketch/words.ts";
import { LIST_NUMBER } from "../stated-value.ts";
import { NO_NOUN } from "./cues/cue.ts";
import type { Mention, Spot } from "./mention.ts";
import { isAtLeast, speaksOfOtherScale } from "./topic.ts";

const LABEL = new RegExp(
  String.raw`(?:[$€£¥^*×]|--[a-z-]+=?|\^\(|\b${anyOf(`
  issues? prs? requests? fix(?:es|ed)? close[sd] resolve[sd] see bugs? tickets? commit figure fig table section step page line chapter
  activity: comments: upvotes: rtx gtx rx episode version build port seed room item tip reason (?<!nice_|a_)round k k_= factor(?:_of)? lora_rank`)}) ?$`,
  "i",
);
const UNASSERTED = ending(
  `${anyOf(`
  aim(?:s|ing)? hop(?:es?|ing) goal target(?:s|ing)? wants?_to plans?_to needs? must requir(?:es?|ed|ement) minimum eligible qualify
  threshold limited_to open_to whether unless if suppose imagine assum(?:e|ing) bet odds_that predict_that wish
  start(?:s|ing)?_(?:at|with|from|out|elo|rating) begins? initial(?:i[sz]ed?)? defaults? ^set set_(?:to|at|it|its) (?:scale|formula|system)_uses? fixed_at capped floor option
  neither nor den(?:y|ies|ied)_that doubts? myth_that deserves?_to not never no_longer cannot [a-z]+n['’]t fail(?:s|ed)_to yet_to miss(?:es|ed)`)}(?: (?![,;:—]|but|and|why|how|believe|NAME [a-z]+s )\\S+){0,6}|(?:anchor|cut ?off|pinn|normali[sz]|calibrat)[a-z]*(?: [^ ,;]+){0,7}`,
);
const SHARES_NOUN = starting(
  `(?:to|and|or|x|×|→|/) NUM (?!(?:${NO_NOUN}|elo|rating|points?|pts|votes|battles)(?: |$))[a-z]+`,
);
const SOMEONE_ELSES = ending(
  "ORD|(?:NUM|points?|pts|elo) of|among|near|behind|off|below|(?:short|shy) of|(?:los(?:es|t|ing)|ced(?:es|ed)|g[ai]ves? up)(?: its| their)?",
);
const FORECAST = ending(
  "(?:will|'ll|could|might|may|(?<=it )would(?! (?:put|place|make))|expect[a-z]* (?:NAME |it )?to|(?:rumou?red|set|likely|poised|on track|going) to|(?:chances?|odds) of)(?: (?![,;:—]|but |NAME [a-z]+s )\\S+){0,8}|(?:expect|predict)s? top",
);
const CHANGES_GAP = ending(
  "(?:extend|widen|cut|narrow|clos|trim|shr|reduc|increas|stretch)[a-z]* (?:its |NAME 's )?(?:lead|gap|deficit)(?: [^ ,;]+){0,5} by",
);
const OUTSIDE = ending(
  "(?:outside(?: of)?|(?:out|short) of|(?:missing|absent|dropped|fell) from|below|off|lost its)(?: BOARD| part| 's)* top|clos(?:es|ing) in on|approach(?:es|ing)|near(?:s|ing)",
);
/** What the writer thinks or rejects is no claim about a board. */
const OPINION =
  /\b(?:in my (?:experience|opinion|book|view|use)|for my|for me|imh?o|personally)\b(?:(?!\bbut\b|arena|lmsys)[^;])*$/i;
const REJECTED = /^[^,;]* (?:is|are|was|were) (?:simply |just )?(?:false|wrong|untrue|nonsense|over)\W*$/;
const THRESHOLD = ending(
  "(?:players|games|users|opponents|accounts|models|those|anyone) (?:rated|with (?:elo|ratings?))(?: (?:above|below|under|between))?",
);
const BOUND = ending(
  "(?:interval|ci) (?:\\S+ ){0,8}(?:runs|spans|ranges|stretches|extends) (?:from|between)(?: NUM (?:to|and))?",
);
const DATED = ending("DATE|DATE NUM ,|in|since");

const textBefore = ({ sentence, figure }: Mention): string =>
  sentence.text.slice(Math.max(0, figure.start - 16), figure.start);
const textAfter = ({ sentence, figure }: Mention): string => sentence.text.slice(figure.end, figure.end + 5);
const clauseAround = ({ sentence: { text }, figure }: Mention): string =>
  text
    .slice(0, figure.start)
    .split(/; |: (?=\p{L})/u)
    .at(-1) + text.slice(figure.start).split("; ")[0]!;
const isPlace = ({ figure }: Mention): boolean => figure.form === "ordinal";

/** A number in brackets or after a comma is a place only beside a row, a board or a rating. */
function isReference({ token, before, after, topic }: Mention): boolean {
  if (!token.text.startsWith("#") || !/(?:[(,]|by|ORD ,)$/.test(before) || !/^(?:$|[),.]|by )/.test(after))
    return false;
  if (/at NUM \($/.test(before)) return false;
  return !isAtLeast(topic, "likely") || !/(?:NAME|BOARD|part|NUM|(?:NAME|[(:]|at|with) NUM elo) [(,]$/.test(before);
}

function isPiece(mention: Mention): boolean {
  const { figure, token, before, after } = mention;
  if (figure.spelled) return /(?:NUM|half)$/.test(before) || /^(?:(?:and )?NUM|thousand|million)/.test(after);
  return /^\d{3}$/.test(token.text) && before.endsWith("NUM") && /\d $/.test(textBefore(mention));
}

function isNotHeld({ sentence, tokens, index }: Spot): boolean {
  const { start } = tokens[index]!;
  return (
    OPINION.test(sentence.text.slice(0, start)) ||
    REJECTED.test(sentence.text.slice(start)) ||
    leadInOf(sentence, /\b(?:predictions?|forecasts?|guess(?:es)?)\b/i)
  );
}

/** Figures that are no claim, whatever cue stands beside them. */
export const EXCLUSIONS: Record<string, (mention: Mention) => boolean> = {
  // "$1,450", "issue #91", "K = 32"
  "a label": (mention) => /^[A-Z]/.test(mention.token.symbol) && LABEL.test(textBefore(mention)),
  // A table's cells run together, so only a word or the board itself can say which column a number is in.
  "a table's cell": ({ sentence, before, after, onBoard }) =>
    sentence.block.kind === "row" &&
    onBoard !== "rating" &&
    /(?:NAME|NUM|ORD)$/.test(before) &&
    !/^(?:elo|votes)/.test(after),
  // "(Score: 322, Comments: 101)"
  "a forum counter": ({ after }) => /^, comments/i.test(after) || /^, NAME : NUM \)/.test(after),
  // "the 0613 version", "12 March", "since 1970"
  "a date": ({ token, before, after }) =>
    /^0\d/.test(token.text) || /^DATE/.test(after) || (/^(?:19|20)\d\d$/.test(token.text) && DATED.test(before)),
  // "1 / (1 + x)", "78/100"
  "a formula": (mention) => /^(?: ?[/^*] ?\(| [+×] \d|\/\d{1,3}\b)/.test(textAfter(mention)),
  // "1400–1500", "ranks 2–6": a band
  "a band": (mention) =>
    (mention.figure.value >= 600 && /\d{3}[-–]$/.test(textBefore(mention))) ||
    ((mention.figure.value >= 600 || /(?:ranks?|by)$/.test(mention.before)) && /^[-–]\d/.test(textAfter(mention))),
  // "rated between 1250 and 1300", and the 20 of "by 20 to 30 points"
  "the ends of a range": ({ before, after, figure }) =>
    figure.value >= 600
      ? /(?:^| )between(?: NUM and)?$/.test(before)
      : before.endsWith(" by") && /^to NUM (?:elo|points|pts)/.test(after),
  // "extends its lead over Rook by 10 points"
  "a change in a gap": ({ before }) => CHANGES_GAP.test(before),
  // "the interval runs from 1,178 to 1,203"
  "the ends of an interval": ({ before }) => BOUND.test(before),
  // "12 345", "two hundred thousand": only a piece of the figure was read
  "a piece of a figure": isPiece,
  // "released 1,000 sample battles"
  "a sample of votes": ({ before, after }) =>
    /(?:^| )(?:releas|publish|shar|review|read|analy[sz]|inspect|through)[a-z]*$/.test(before) &&
    /^(?:\+ )?(?:[a-z]+ ){0,3}(?:battles|votes)/.test(after),
  // "within three points of each other"
  "the spread of a group": ({ after }) => /^(?:\S+ ){0,2}of each other/.test(after),
  // "+18 places"
  "places gained": ({ after, figure }) =>
    figure.form === "number" && figure.value < 600 && /^(?:places|spots|positions|ranks)/.test(after),
  // "from 1024 to 2048 tokens"
  "a shared noun": ({ after }) => SHARES_NOUN.test(after),
  // A wish, a rule, a setting or a denial: "we hope to reach 3000 Elo". "Needs 60% fewer parameters" is a claim.
  "not asserted": ({ before, after }) =>
    UNASSERTED.test(before) && !before.endsWith("NAME (") && !/^(?:fewer|less|more|smaller)/.test(after),
  // "#1417", "9 points off first place"
  "the place of another": (mention) =>
    isPlace(mention) &&
    (mention.figure.value > 999 || (mention.figure.value === 1 && SOMEONE_ELSES.test(mention.before))),
  // "outside the Arena top 10", "closing in on 1300"
  "not reached": ({ before }) => OUTSIDE.test(before),
  // "second to last"
  "counted from the bottom": (mention) =>
    isPlace(mention) && /^(?:(?:to|from) (?:last|bottom)|worst|lowest)/.test(mention.after),
  "an opinion, a prediction or a denial": isNotHeld,
  // "1. Rook got cheaper". Only a list of names under the title of a ranking gives places.
  "a list's number": ({ index, sentence }) => index === 0 && LIST_NUMBER.test(sentence.text) && !rankingOf(sentence),
  // "1114 was #1", of Rook-1114
  "a name in digits": ({ before, after }) => /(?:^|[,;:]|and|but)$/.test(before) && /^(?:is|was) ORD/.test(after),
  // "our #1 request"
  "our number one": (mention) =>
    isPlace(mention) &&
    /(?:^| )(?:our|my|your)$/.test(mention.before) &&
    !/^(?:rank|spot|position|place)/.test(mention.after),
  // "the continent's best entry"
  "the best of a group": ({ token, before }) =>
    /^(?:best|top|leading|strongest)$/.test(token.symbol) &&
    /(?:^| )(?!(?:it|that|he|she|world|planet|today|board|leaderboard|arena) )[a-z]+ 's$/.test(before),
  // "Fix the cache (#122)"
  "a reference": isReference,
  // "will be #1 by June", "could reach 1520"
  "a forecast": (mention) =>
    (isPlace(mention) || mention.before.endsWith("top") || mention.figure.value >= 600) &&
    FORECAST.test(mention.before),
  // "players rated above 2200"
  "a threshold": ({ before }) => THRESHOLD.test(before),
  // "in the first place"
  "in the first place": (mention) =>
    /\bin the $/i.test(textBefore(mention)) && /^first place\W/.test(mention.sentence.text.slice(mention.figure.start)),
  // "leads on SWE-bench"
  "placed on a benchmark": (mention) =>
    isPlace(mention) && mention.topic !== "ratings" && speaksOfOtherScale(clauseAround(mention)),
};

export function isExcluded(mention: Mention): boolean {
  return Object.values(EXCLUSIONS).some((applies) => applies(mention));
}

/** A comparison that is only wished for, foretold or denied. */
export function isUnasserted(spot: Spot): boolean {
  const { before, sentence, tokens, index } = spot;
  return (
    isNotHeld(spot) ||
    /\b(?:almost|nearly|close to) $/.test(sentence.text.slice(0, tokens[index]!.start)) ||
    UNASSERTED.test(before) ||
    FORECAST.test(before) ||
    /(?:^| )(?:expect[a-z]*|should|would(?! (?:put|place) it)|without(?! part)|can)(?: \S+){0,3}$|(?:^| )no$/.test(
      before,
    )
  );
}
