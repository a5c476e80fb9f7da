import type { Hedge } from "../../checks/claim.ts";
import { leadInOf, type Sentence } from "../sketch/sentences.ts";
import { sketchOf, type Token } from "../sketch/tokens.ts";
import {
  AHEAD,
  anyOf,
  BEATS,
  BEHIND,
  ELO,
  ending,
  FALL,
  MARGIN,
  POINTS,
  RISE,
  starting,
  TRAILS,
} from "../sketch/words.ts";
import type { Mention, Spot } from "./mention.ts";

const TRIAL =
  "(?:tests?|testing|eval\\w*|stud(?:y|ies)|benchmarks?|measurements?|raters|annotators|experiments?|comparisons?|arena|rerun|elo|leaderboard|rankings?)";
const INTERNAL = new RegExp(
  String.raw`\b(?:(?:internal|in-house|(?:our|its|their) own)(?=(?: [\w-]+){0,3} ${TRIAL})|internally|self-?play|self-reported|our (?:(?:blind|human|preference|side-by-side|head-to-head|pairwise|user|listening|initial|early|latest) ){0,3}(?!arena|elo|leaderboard|rank)${TRIAL}|we (?:ran|measured|tested|evaluated|conducted)|in (?:[\w-]+ )?tests|gauntlet|sprt)\b`,
  "i",
);

const isSite = ({ terms }: Token): boolean => terms?.some(({ type }) => type === "site" || type === "board") ?? false;

/** In a site's own post, "we" is the site. */
function isSitesOwn(sentence: Sentence): boolean {
  const { tokens } = sentence.lead.findLast(({ block }) => block === sentence.block) ?? sentence;
  return tokens.some(({ terms }, at) => at < 5 && tokens[at - 1]?.symbol === "from" && terms?.[0]?.type === "site");
}

/** The words that show that the maker ran the evaluation itself. They hold until a board is named. */
export function internalSignIn({ sentence, tokens: own, index }: Spot): string | null {
  // "It wins our own tests, and is third on the Arena"
  const signAt = INTERNAL.exec(sentence.text)?.index ?? -1;
  const next = own.findIndex(({ symbol, start }) => start > signAt && /^(?:[,;]|but|while)$/.test(symbol));
  if (signAt >= 0 && next >= 0 && next < index && own.slice(next).some(isSite)) return null;
  for (const { text, tokens, block } of [sentence, ...sentence.lead]) {
    const sign = block === sentence.block ? INTERNAL.exec(text)?.[0] : undefined;
    const namesSite = tokens.some(isSite);
    // "We ran it on the Arena"
    const followsSite = /^in /i.test(sign ?? "") && sentence.lead[0]?.tokens.some(isSite);
    if (sign && !((namesSite || followsSite || isSitesOwn(sentence)) && /^(?:we|in) /i.test(sign))) return sign;
    if (namesSite || tokens.some(({ symbol }) => symbol === "BOARD") || /\bpublic (?:leader)?board/i.test(text))
      return null;
  }
  return null;
}

/** A win rate that ratings predict, not one that was counted. */
export function isExpected({ before, after }: Spot): boolean {
  return /\b(?:expect|predict|impl(?:y|ie)|translat|correspond|equivalent|works out|amounts to|means)/.test(
    `${before} ${after.slice(0, 24)}`,
  );
}

const HEDGE_WORDS: [Hedge, RegExp][] = [
  ["up-to", /(?:\b(?:up to|as (?:much|many|high) as|at most)(?: an?| about| roughly| just)? |\d ?[-–] ?)$/i],
  [
    "under",
    /(?:\b(?:within|(?:less|fewer) than|under|below|(?:shy|short) of)(?: an?| about| roughly| just)? |[<≤] ?)$/i,
  ],
  [
    "over",
    /(?:\b(?:over|more than|at least|above|upwards of|north of|in excess of|exceed\w*|surpass\w*|pass\w*|past|clear\w*|top(?:s|p\w+)?|cross\w*|crack\w*|br(?:eak\w*|oken?))(?: an?| the| new)? |[>≥] ?)$/i,
  ],
  [
    "about",
    /(?:\b(?:about|around|roughly|by like|approx(?:imately|\.)?|nearly|almost|some|circa|close to|estimated(?: at)?)(?: an?)? |[~≈] ?)$/i,
  ],
];
const OR_MORE =
  /^(?:\+(?![-/\d])|(?: \w+){0,2} or (?:more|higher|better|above)\b|-plus| (?:elo )?(?:barrier|mark|threshold))/i;

export function hedgeOf({ sentence: { text }, figure, kind, before }: Mention): Hedge | null {
  // For a rank, "over" means "or better".
  if (kind === "rank") return /(?:^| )top$/.test(before) ? "over" : null;
  if (OR_MORE.test(text.slice(figure.end))) return "over";
  if (kind === "gap" && /(?<!from )NUM to$/.test(before)) return "up-to";
  const lead = text.slice(Math.max(0, figure.start - 24), figure.start);
  const hedge =
    HEDGE_WORDS.find(([, wording]) => wording.test(figure.signed ? lead.replace(/[-–] ?$/, "") : lead))?.[0] ?? null;
  // "Less than half the size" is a cut of more than half.
  if (kind === "size" && hedge === "under") return "up-to";
  // "moved up to 1490" says where to.
  return kind === "rating" && /[a-z]+(?:ed|s) up to$/.test(before) ? null : hedge;
}

const UNIT = `(?:\\+ )?(?:(?:${ELO}|${POINTS}) )?(?:further )?`;
const LOSING_AFTER = starting(`${UNIT}(?:${BEHIND}|${FALL}|from(?= top| lead| ORD))(?! (?:from|of NUM))`);
const WINNING_AFTER = starting(`${UNIT}(?:(?!over)${AHEAD}|${RISE}|lead|advantage|edge|cushion)`);
const TRAILS_BY = ending(`(?:${TRAILS}|behind)(?: NAME)? by`);
const LEAD_NOW = ending("(?:lead|margin|advantage|cushion) (?:(?!by )\\S+ ){1,8}to");
const OWN_MARGIN = starting(`${UNIT}(?:${MARGIN}|over)`);
const DIRECTION = new RegExp(
  `(?<=^| )(?:(?<down>${BEATS}(?: out)? by(?= (?!NUM))|${TRAILS}(?! by (?:NAME|[a-z]))|${FALL}|behind|below|within|short|weaker|worse|lower)|${TRAILS} by|followed|${BEATS}|${RISE}|ahead|above|stronger|better|higher|cushion|advantage)(?= |$)`,
  "g",
);

/** 1 if a gap's subject leads, −1 if it trails. `linked` is the direction of the gap before it in the sentence. */
export function directionOf({ figure, before, after }: Mention, linked: number): number {
  if (figure.signed) return figure.value > 0 && TRAILS_BY.test(before) ? -1 : 1;
  if (LOSING_AFTER.test(after)) return -1;
  if (WINNING_AFTER.test(after)) return 1;
  // "its lead is down to 6 points" is still a lead.
  if (LEAD_NOW.test(before)) return 1;
  const clause = before
    .replace(/\( [^()]* \) /g, "")
    .split(/NUM (?!-)|;|than it loses/)
    .at(-1)!;
  const last = [...clause.matchAll(DIRECTION)].at(-1);
  if (last) return last.groups!.down ? -1 : 1;
  return OWN_MARGIN.test(after) ? 1 : linked;
}

const NEARBY = "(?: (?![,;]|(?<=briefly ):|and|but|to|NUM|ORD)\\S+){0,4}";
const EARLIER = anyOf(
  "previously former(?:ly)? once originally briefly spent(?:_NUM)? reign initially used_to peak(?:ed)?",
);
const WHEN =
  "last (?:week|month|year|time|DATE)(?! 's (?:[a-z]+ )?NAME)|(?:back )?in (?:DATE|spring|summer|autumn|fall|winter|NUM(?= [,.]| NAME|$))|(?:\\S+ ){1,2}ago|at (?:its )?(?:launch|release)";
const FROM = ending(
  `from(?: (?:its|${ELO}|rating|score|of|rank|previous|NAME 's))*|${EARLIER}${NEARBY}|(?:previous|earlier|prior|old)(?: (?:best|high|score|rank|rating|of))*`,
);
const WAS = ending(
  `(?:was|were|had)(?! (?:[a-z]+ed|(?<=had )NAME|said|taken|risen|put|shown|seen|found)(?: |$))${NEARBY}`,
);
const DATED = starting(
  `(?:(?![,;(]|and|but|to|since|from|over|than|after)\\S+ ){0,5}(?:${WHEN}|previously|before|earlier(?= this|$| [,.)])|at time)`,
);
const OPENING = starting(
  `${WHEN}|when (?:it|NAME) (?:was |first )?(?:launched|released|debuted|arrived|appeared|came out)`,
);
const BESIDE = ending("(?:last (?:month|year|DATE)|back in DATE|ago) (?:with|at|on)");
const ENTERED = ending("(?:debuted|entered|started|launched|opened)(?: \\S+){0,2} (?:at|in)");

/** Signs that a figure is of another day than the post's. */
export const PAST: Record<string, (spot: Spot) => boolean> = {
  // "up from #21", "previously #21"
  "from a figure": ({ kind, before }) => (kind === "votes" ? /(?:up|down) from$/ : FROM).test(before),
  // "#21 → #2"
  "before an arrow": ({ after }) => after.startsWith("→"),
  // A standing that "was" is over. A test's result is told in the past tense and still stands.
  "it was": ({ kind, before, tokens, index }) =>
    (kind === "rank" || kind === "rating" || kind === "order") &&
    WAS.test(before) &&
    !before.endsWith("NAME (") &&
    !/^(?:dethroned|overtaken|passed|surpassed)$/.test(tokens[index]!.symbol),
  // "#1 last month"
  "a time after it": ({ kind, after }) => kind !== "votes" && DATED.test(after),
  // "held first place until May"
  until: ({ before, after }) =>
    /^(?:[^,;(]* )?until/.test(after) && !/(?:^| )(?:is|remains|stays|'s)(?: |$)/.test(before),
  // "Last month it ranked", "When it launched it scored"
  "a time before it": ({ tokens, index, sentence }) =>
    OPENING.test(sketchOf(tokens.slice(0, Math.min(index, 5)))) &&
    !/\b(?:now|today|later|since|this week)\b/.test(sentence.text.slice(0, tokens[index]!.start)),
  // "held first place for two weeks", "said in November that"
  "a spell that is over": ({ before, after }) =>
    (/(?<!has |have )\b(?:took|held)$/.test(before) &&
      /^(?:\S+ ){0,4}for (?:NUM )?(?:hour|day|week|month)/.test(after)) ||
    /\bsaid in DATE\b/.test(before),
  // "Standings last December:"
  "a dated list": ({ sentence }) => leadInOf(sentence, /\b(?:last (?:week|month|year|[A-Z]\w+)|ago)\W*$/),
  // "took first place last March with 1253"
  "a time beside it": ({ before }) => BESIDE.test(before),
  // "debuted at #9, then slid to 13th"
  "since moved": ({ before, after, tokens, index }) =>
    ENTERED.test(before) &&
    new RegExp(
      `^(?:(?!NAME)\\S+ )+(?:to|is|sits(?: at)?) ${tokens[index]!.symbol}(?! (?:with|without|under|in|on) part)`,
    ).test(after),
};

export function isPast(spot: Spot): boolean {
  return spot.kind !== "size" && Object.values(PAST).some((shows) => shows(spot));
}
