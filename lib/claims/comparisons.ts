import { type Spot, spotAt } from "./mention.ts";
import type { Sentence } from "./sentences.ts";
import { runAt, sketchOf, type Token } from "./tokens.ts";
import { anyOf, BEATS, ending, FINITE, POINTS, PREPOSITION, starting, TRAILS } from "./words.ts";

/** "Ahead of A and B": one side of each pair is the clause's subject, and these are the others. */
export interface Comparison extends Spot {
  rivals: Token[];
  /** Whether the subject is said to be the one ahead. */
  ahead: boolean;
}

const PLACED = "(?:(?:rank|sit|plac|land|stand|scor|rat|finish|debut)[a-z]* )?";

/** Words that put the subject ahead of what follows them (true), or behind it. */
export const COMPARING: Record<string, { words: RegExp; ahead: boolean }> = {
  "beaten by": { words: starting(`${BEATS}(?: out)? by(?! NUM)`), ahead: false },
  "followed by": { words: starting("(?:followed|trailed|chased)(?: closely)? by(?! NUM)"), ahead: true },
  "second only to": { words: starting("ORD to"), ahead: false },
  trails: { words: starting(`${TRAILS}(?: behind)?`), ahead: false },
  behind: {
    words: starting(`${PLACED}(?:behind|below|beneath|(?:short|shy) of|(?:lower|worse|weaker) than)`),
    ahead: false,
  },
  beats: { words: starting(`${BEATS}(?: out| past| ahead of| over)?`), ahead: true },
  "ahead of": {
    words: starting(`${PLACED}(?:(?:ahead|in front|clear|on top) of|above|past|(?:higher|better|stronger) than)`),
    ahead: true,
  },
};

const ADJECTIVE = `(?!(?:${PREPOSITION}|and|but|it|is|was|that|which|non|every|all|any) )[a-z]+`;
/** "much larger models such as", "Google's own" */
const LEAD_IN = new RegExp(
  `^(?:(?:${ADJECTIVE}|NAME 's|ORD|TIMES|part|(?<=NAME |[a-z] )'s) ){0,6}(?:(?:[,(:—] )?(?:such as|like|including|likes of|notably) )?(?:(?:${ADJECTIVE}|NAME 's) ){0,2}(?:[,:] |NAME (?=NAME))?(?=NAME(?! 's (?:[a-z]+ ){0,2}NAME))`,
);
const ASIDE =
  "(?: \\( [^()]{1,40} \\)| (?:at|on|with) (?:NUM|ORD)| 's NUM| by NUM(?: [a-z]+)?| (?:models?|series|family))?";
const NEXT_ITEM = starting(
  `${ASIDE.replaceAll("(?: ", "(?:").replaceAll("| ", "|")} ?(?:, and|and|,|/|as well as|, as well as|plus|or)(?: (?:${ADJECTIVE}|NAME 's)){0,2}(?: NAME(?= NAME))?(?= NAME(?! 's (?:[a-z]+ ){0,2}NAME))`,
);
const NEW_CLAUSE = starting(`(?:\\( [^()]* \\) )?(?:${FINITE}|ORD)`);

/** The names of a list that starts at `index`, and the place after the last. */
export function listAt(tokens: Token[], index: number): { items: Token[]; end: number } {
  const items = [tokens[index]!];
  let end = index + 1;
  for (let link = runAt(tokens, end, NEXT_ITEM); link?.length; link = runAt(tokens, end, NEXT_ITEM)) {
    // "ahead of A, and B is fourth"
    if (
      runAt(tokens, end + link.length + 1, NEW_CLAUSE) &&
      (items.length > 1 || link.some(({ symbol }) => /^[,a]/.test(symbol)))
    ) {
      const isOpener =
        /^(?:[a-z]+ing|ahead|behind|with)/.test(tokens[0]!.symbol) || link.some(({ symbol }) => symbol === ",");
      if (isOpener || items.length === 1) break;
    }
    end += link.length + 1;
    items.push(tokens[end - 1]!);
  }
  return { items, end };
}

/** "the team behind Gemma", "a step above", "built on top of" */
const NO_ORDER = ending(
  anyOf(
    "team labs? company people folks makers? firm startup researchers? models? tech(?:nology)? story built based engine",
  ),
);
const AFTER_MARGIN = ending(`(?:NUM|PCT|TIMES)(?: \\+)?(?: (?:BOARD|elo|rating|arena|score|${POINTS}))*`);

function comparisonAt(sentence: Sentence, index: number): Comparison | null {
  const { tokens } = sentence;
  for (const { words, ahead } of Object.values(COMPARING)) {
    const verb = runAt(tokens, index, words);
    const leadIn =
      verb &&
      (runAt(tokens, index + verb.length, /^(?=NAME(?! 's| NAME))/) ?? runAt(tokens, index + verb.length, LEAD_IN));
    if (!leadIn) continue;
    const { items, end } = listAt(tokens, index + verb.length + leadIn.length);
    const spot = spotAt(sentence, index, end);
    const said = sketchOf(verb);
    if (
      (/^(?:behind|on top)/.test(said) && NO_ORDER.test(spot.before)) ||
      (said === "ORD to" && tokens[index]!.figure!.value !== 2)
    )
      return null;
    return { ...spot, kind: "order", rivals: items, ahead };
  }
  return null;
}

/** A sentence's comparisons with named rivals, in order. */
export function comparisonsIn(sentence: Sentence): Comparison[] {
  const comparisons: Comparison[] = [];
  if (!sentence.tokens.some(({ symbol }) => symbol === "NAME")) return comparisons;
  for (let index = 0; index < sentence.tokens.length; index++) {
    const comparison = comparisonAt(sentence, index);
    if (!comparison) continue;
    comparisons.push(comparison);
    index = comparison.end - 1;
  }
  return comparisons;
}

/** "20 points ahead of A", "beats A by 20": the comparison only says whose gap it is. */
export function statesMargin(
  { before, after, tokens, index }: Comparison,
  isMargin: (token: Token) => boolean,
): boolean {
  const figure = tokens.slice(0, index).findLast((token) => token.figure);
  const follows = AFTER_MARGIN.test(before) && (isMargin(figure!) || figure!.symbol !== "NUM");
  return (
    follows ||
    /^(?:\( [^()]* \) )?(?:(?:on|in) BOARD )?(?:by|with) (?:(?:margin|gap|lead) of )?(?:\+ )?(?:NUM(?= (?:\+ )?(?:elo|point|pt|score|rating|BOARD|$|[,.;]))|PCT)/.test(
      after.replace(/^with NUM/, ""),
    ) ||
    /^(?:in )?PCT/.test(after)
  );
}
