import { oncePer } from "../../base/collections.ts";
import { type Sentence, spellingOf } from "../sketch/sentences.ts";
import { joined, runAt, sketchOf, type Token } from "../sketch/tokens.ts";
import { anyOf, BEATS, BOARD, ending, FINITE, PREPOSITION, starting, TRAILS } from "../sketch/words.ts";
import { type Spot, spotAt } from "./mention.ts";
import { type Group, groupAt } from "./quantifiers.ts";

/** "Ahead of A and B": one side of each pair is the clause's subject, and these are the others. */
export interface Comparison extends Spot {
  rivals: Token[];
  /** Where the subject is said to stand. */
  side: "ahead" | "behind" | "level";
  /** For "every open model", which is then the one rival. */
  group?: Group | undefined;
}

const AFTER_NO_RATING = /^(?!.*NUM(?: elo)?(?: on BOARD)? ,(?: which is)?$)/;

/** Words that put the subject ahead of what follows them, or behind it. The first that fits decides. */
export const COMPARING: Record<string, { words: RegExp; side: Comparison["side"]; unless?: RegExp }> = {
  "tied with": {
    words: starting(
      "(?:tie[ds]?|tying|level|(?:shar(?:es|ing)|joint) (?=ORD))(?: ?(?:for |at |in )?(?:ORD|top)(?: place| spot| overall)?)?(?: (?:on|in) (?:BOARD|part))? with|ties",
    ),
    side: "level",
  },
  "beaten by": {
    words: starting(`${BEATS}(?: out)? by(?! NUM)`),
    side: "behind",
    unless: ending(`${BOARD}(?: , [^,]+ ,)? is`),
  },
  "followed by": { words: starting("(?:followed|trailed|chased)(?: closely)? by(?! NUM)"), side: "ahead" },
  "second only to": { words: starting("ORD to"), side: "behind", unless: ending("from") },
  "second after": {
    words: starting("after"),
    side: "behind",
    unless: /^(?!.*ORD (?:best|highest|place|strongest)(?: [a-z]+| BOARD| part){0,5}(?: ,)?$)/,
  },
  trails: { words: starting(`${TRAILS}(?: behind)?`), side: "behind" },
  behind: {
    words: starting("behind|below|beneath|(?:short|shy) of|(?:lower|worse|weaker)(?: elo| rating| score)? than"),
    side: "behind",
    // "the team behind Gemma"
    unless: ending(
      anyOf("team labs? company people folks makers? firm startup researchers? tech(?:nology)? story (?:is|,)_model"),
    ),
  },
  under: {
    words: starting("under"),
    side: "behind",
    unless: ending("(?!(?:,|is|'s|it|and|but|sits|ranks|lands)$)\\S+"),
  },
  "placed over": { words: starting("over"), side: "ahead", unless: ending("(?!(?:,|it|ranks|ranked|sits)$)\\S+") },
  "enough to pass": {
    words: starting("to (?:edge|pass|top|dethrone|unseat|eclipse)(?: out| past)?"),
    side: "ahead",
    unless: ending("(?!enough$)\\S+"),
  },
  "more than": { words: starting("more than"), side: "ahead", unless: AFTER_NO_RATING },
  "less than": { words: starting("less than"), side: "behind", unless: AFTER_NO_RATING },
  "preferred to": { words: starting("(?:preferred|favou?red) (?:to|over)"), side: "ahead" },
  beats: { words: starting(`${BEATS}(?: out| past| ahead of)?`), side: "ahead" },
  "ahead of": {
    words: starting(
      "(?:ahead|in front|clear) of|well up on|above|past|(?:higher|better|stronger)(?: elo| rating| score)? than",
    ),
    side: "ahead",
  },
};

const NO_ADJECTIVE = anyOf(
  "and but or while whereas though although so it is was that which ahead behind above below beneath past just non every all any",
);
const ADJECTIVE = `(?:(?!(?:${PREPOSITION}|${NO_ADJECTIVE}|${BEATS}|${TRAILS}) )[a-z]+|NAME 's|NAME(?= NAME))`;
const ITEM = "(?=NAME(?! 's (?:[a-z]+ ){0,2}NAME| NAME))";
/** "much larger models such as", "Google's own" */
const LEAD_IN = new RegExp(
  `^(?:(?:that|those) of )?(?:(?:${ADJECTIVE}|ORD|TIMES|part|'s) ){0,6}?(?:(?:[,(:—] )?(?:such as|like|including|likes of|notably) (?:${ADJECTIVE} ){0,2}|(?<=(?:model|leader|predecessor|sibling|ORD)s? )[,:] )?${ITEM}`,
);
const NEXT_ITEM = new RegExp(
  `^(?:\\( [^()]{1,40} \\) |(?:at|on|with) (?:NUM|ORD) |'s NUM |(?:models?|series|family) )?(?:, )?(?:and|,|/|as well as|or) (?:of )?(?:(?![a-z]+(?:[^su]s|ing) )${ADJECTIVE} ){0,2}${ITEM}`,
);
const ACTS = starting(
  `(?:\\( [^()]* \\) )?(?:[a-z]+ly )?(?:${FINITE}|[a-z]+n't|ORD|(?![a-z]+ing )(?:${BEATS}|${TRAILS}))`,
);

/** The names of a list that starts at `index`, and the place after the last. */
export function listAt(tokens: Token[], index: number): { items: Token[]; end: number } {
  const items = [tokens[index]!];
  let end = index + 1;
  for (let link = runAt(tokens, end, NEXT_ITEM); link; link = runAt(tokens, end, NEXT_ITEM)) {
    // "ahead of A, and B is fourth"
    const isClosed = items.length === 1 || /(?:^| )and(?: |$)/.test(sketchOf(tokens.slice(index, end)));
    const opensClause = isClosed && sketchOf(link).includes(", and") && !sketchOf(link).includes("and of");
    if (opensClause || runAt(tokens, end + link.length + 1, ACTS)) break;
    end += link.length + 1;
    items.push(tokens[end - 1]!);
  }
  return { items, end };
}

const EVENT = starting("'s (?:launch|release|listing|debut|arrival)");
const PRONOUN = starting(
  `(?:it|(?:both of )?them(?: both)?|both)(?= (?:[,.;:(—!]|on|in|by|at|with|and|but|overall|there|too)(?: |$)|$)`,
);

/** "Rook is new, and Saga beats it": the models named before the clause's own, if they are as many as the word asks for. */
function pointedTo({ tokens, lead }: Sentence, index: number, pronoun: Token[]): Token[] {
  const modelsIn = (run: Token[]): Token[] =>
    run.filter(({ names }, at) => names === "model" && run[at + 1]?.symbol !== "'s");
  // A headline repeats its text's names, and a rival is not what the talk is of.
  const textOf = (earlier: Sentence): Token[] => {
    const rivals = comparisonsIn(earlier).flatMap((comparison) => comparison.rivals);
    const text = earlier.tokens.slice(earlier.tokens.findIndex(({ symbol }) => symbol === ":") + 1);
    // "Rook is above it. Saga is above it."
    return /\b(?:above|below|behind|of|than) it\b/.test(earlier.text)
      ? []
      : text.filter((token) => !rivals.includes(token));
  };
  const subject = modelsIn(tokens.slice(Math.max(0, index - 5), index)).at(-1);
  if (!subject) return [];
  const isAnother = (token: Token): boolean => spellingOf(token) !== spellingOf(subject);
  // An "it" ahead of every name is of the sentence before, and so is this one.
  const first = tokens.find(({ symbol, names }) => symbol === "it" || names === "model");
  const earlier = [first?.symbol === "it" ? [] : tokens.slice(0, index), ...lead.slice(0, 2).map(textOf)].map((run) =>
    modelsIn(run).filter(isAnother),
  );
  const models = new Map(earlier.find((run) => run.length > 0)?.map((token) => [spellingOf(token), { ...token }]));
  return models.size === (pronoun[0]!.symbol === "it" ? 1 : 2) ? [...models.values()] : [];
}

/** The other side of a comparison whose own words end at `from`. */
function rivalsAt(
  sentence: Sentence,
  index: number,
  from: number,
): (ReturnType<typeof listAt> & { group?: Group }) | null {
  const { text, tokens } = sentence;
  const group = /^(?:every|all|any)$/.test(tokens[from]?.symbol ?? "") && groupAt(text, tokens, from + 1);
  if (group) {
    const end = from + 1 + group.length;
    return { items: [joined(text, tokens.slice(from, end), { symbol: "NAME", names: "model" })], end, group };
  }
  const pronoun = runAt(tokens, from, PRONOUN);
  if (pronoun) return { items: pointedTo(sentence, index, pronoun), end: from + pronoun.length };
  const leadIn = runAt(tokens, from, LEAD_IN);
  const list = leadIn && listAt(tokens, from + leadIn.length);
  // "Ahead of Rook's launch"
  return list && runAt(tokens, list.end, EVENT) ? null : list;
}

function comparisonAt(sentence: Sentence, index: number): Comparison | null {
  const { tokens } = sentence;
  for (const { words, side, unless } of Object.values(COMPARING)) {
    const verb = runAt(tokens, index, words);
    const rivals = verb && rivalsAt(sentence, index, index + verb.length);
    if (!rivals?.items.length || (rivals.group && side !== "ahead")) continue;
    const spot = spotAt(sentence, index, rivals.end);
    return unless?.test(spot.before)
      ? null
      : { ...spot, kind: "order", rivals: rivals.items, side, group: rivals.group };
  }
  return null;
}

/** A sentence's comparisons with named rivals, in order. */
export const comparisonsIn = oncePer((sentence: Sentence): Comparison[] => {
  const comparisons: Comparison[] = [];
  const hasName = sentence.tokens.some(({ symbol }) => symbol === "NAME");
  for (let index = 0; hasName && index < sentence.tokens.length; index++) {
    const comparison = comparisonAt(sentence, index);
    if (!comparison) continue;
    comparisons.push(comparison);
    index = comparison.end - 1;
  }
  return comparisons;
});
