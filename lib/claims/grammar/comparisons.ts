import { type Sentence, spellingOf } from "../sketch/sentences.ts";
import { runAt, sketchOf, type Token } from "../sketch/tokens.ts";
import { anyOf, BEATS, BOARD, ending, FINITE, PREPOSITION, starting, TRAILS } from "../sketch/words.ts";
import { type Spot, spotAt } from "./mention.ts";

/** "Ahead of A and B": one side of each pair is the clause's subject, and these are the others. */
export interface Comparison extends Spot {
  rivals: Token[];
  /** Whether the subject is said to be the one ahead. */
  ahead: boolean;
}

const AFTER_NO_RATING = /^(?!.*NUM(?: elo)?(?: on BOARD)? ,(?: which is)?$)/;

/** Words that put the subject ahead of what follows them, or behind it. The first that fits decides. */
export const COMPARING: Record<string, { words: RegExp; ahead: boolean; unless?: RegExp }> = {
  "beaten by": {
    words: starting(`${BEATS}(?: out)? by(?! NUM)`),
    ahead: false,
    unless: ending(`${BOARD}(?: , [^,]+ ,)? is`),
  },
  "followed by": { words: starting("(?:followed|trailed|chased)(?: closely)? by(?! NUM)"), ahead: true },
  "second only to": { words: starting("ORD to"), ahead: false, unless: ending("from") },
  "second after": {
    words: starting("after"),
    ahead: false,
    unless: /^(?!.*ORD (?:best|highest|place|strongest)(?: [a-z]+| BOARD| part){0,5}(?: ,)?$)/,
  },
  trails: { words: starting(`${TRAILS}(?: behind)?`), ahead: false },
  behind: {
    words: starting("behind|below|beneath|(?:short|shy) of|(?:lower|worse|weaker)(?: elo| rating| score)? than"),
    ahead: false,
    // "the team behind Gemma"
    unless: ending(
      anyOf("team labs? company people folks makers? firm startup researchers? tech(?:nology)? story (?:is|,)_model"),
    ),
  },
  under: { words: starting("under"), ahead: false, unless: ending("(?!(?:,|is|it|but|sits|ranks|lands)$)\\S+") },
  "placed over": { words: starting("over"), ahead: true, unless: ending("(?!(?:,|it|ranks|ranked|sits)$)\\S+") },
  "enough to pass": {
    words: starting("to (?:edge|pass|top|dethrone|unseat|eclipse)(?: out| past)?"),
    ahead: true,
    unless: ending("(?!enough$)\\S+"),
  },
  "more than": { words: starting("more than"), ahead: true, unless: AFTER_NO_RATING },
  "less than": { words: starting("less than"), ahead: false, unless: AFTER_NO_RATING },
  "preferred to": { words: starting("(?:preferred|favou?red) (?:to|over)"), ahead: true },
  beats: { words: starting(`${BEATS}(?: out| past| ahead of)?`), ahead: true },
  "ahead of": {
    words: starting("(?:ahead|in front|clear) of|above|past|(?:higher|better|stronger)(?: elo| rating| score)? than"),
    ahead: true,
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
function rivalsAt(sentence: Sentence, index: number, from: number): ReturnType<typeof listAt> | null {
  const { tokens } = sentence;
  const pronoun = runAt(tokens, from, PRONOUN);
  if (pronoun) return { items: pointedTo(sentence, index, pronoun), end: from + pronoun.length };
  const leadIn = runAt(tokens, from, LEAD_IN);
  const list = leadIn && listAt(tokens, from + leadIn.length);
  // "Ahead of Rook's launch"
  return list && runAt(tokens, list.end, EVENT) ? null : list;
}

function comparisonAt(sentence: Sentence, index: number): Comparison | null {
  const { tokens } = sentence;
  for (const { words, ahead, unless } of Object.values(COMPARING)) {
    const verb = runAt(tokens, index, words);
    const rivals = verb && rivalsAt(sentence, index, index + verb.length);
    if (!rivals?.items.length) continue;
    const spot = spotAt(sentence, index, rivals.end);
    return unless?.test(spot.before) ? null : { ...spot, kind: "order", rivals: rivals.items, ahead };
  }
  return null;
}

const found = new WeakMap<Sentence, Comparison[]>();

/** A sentence's comparisons with named rivals, in order. */
export function comparisonsIn(sentence: Sentence): Comparison[] {
  if (found.has(sentence)) return found.get(sentence)!;
  const comparisons: Comparison[] = [];
  const hasName = sentence.tokens.some(({ symbol }) => symbol === "NAME");
  for (let index = 0; hasName && index < sentence.tokens.length; index++) {
    const comparison = comparisonAt(sentence, index);
    if (!comparison) continue;
    comparisons.push(comparison);
    index = comparison.end - 1;
  }
  found.set(sentence, comparisons);
  return comparisons;
}
