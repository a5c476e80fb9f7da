// What a sentence says beyond its figure: "the only", "every", "just over", "three places behind".
import type { Weights } from "../../checks/claim.ts";
import { spellingOf } from "../sketch/sentences.ts";
import { runAt, sketchOf, type Token, textOf } from "../sketch/tokens.ts";
import { anyOf, holding, LAB, starting } from "../sketch/words.ts";
import type { Comparison } from "./comparisons.ts";
import type { Spot } from "./mention.ts";
import { isPlain, weightsIn } from "./unread.ts";

/** The rows that a phrase takes in: "open model", "Claude", "non-Google model". */
export interface Group {
  words: string;
  only?: Weights | undefined;
  /** A maker or a family. */
  kin?: string | undefined;
  except?: string | undefined;
  /** It also has words that no board can show, so it may take in fewer. */
  unsure: boolean;
}

export interface Quantifiers {
  /** No more than so many of a group do the same: "the only open model in the top 10", "trails only A and B". */
  alone?: { most: number; group: Group } | undefined;
  /** "In every category" is meant to the letter, and "across the board" need not be. */
  everywhere?: "strictly" | "loosely" | undefined;
  /** "Just over 1400", "right behind Rook". */
  close?: boolean;
  /** "Three places behind". */
  places?: number | undefined;
  /** "The #2 lab": each maker counts once. */
  labs?: boolean;
}

const NOUN = `(?:${anyOf("models? llms? ones? entry entries variants?")}|${LAB})`;
const GROUP = starting(
  `(?:(?!(?:in|on|at|to|of|that|with|and|by) )\\S+ ){0,4}?(?:${NOUN}(?: (?:from|by) NAME)?|NAME(?! ${NOUN}| 's))`,
);

/** The group that the words from `index` on describe, and how many tokens they take. */
export function groupAt(text: string, tokens: Token[], index: number): (Group & { length: number }) | null {
  const run = runAt(tokens, index, GROUP);
  if (!run) return null;
  const words = textOf(text, run);
  const name = run.find(({ symbol }) => symbol === "NAME");
  const isExcepted = /^non-\p{Lu}/u.test(words) || run.some(({ symbol }) => symbol === "non");
  const isKnown = (token: Token): boolean =>
    /^(?:other|single|non|ones?|entries|variants?)$/.test(token.symbol) ||
    (token === name ? token.names !== "other" : !token.terms && isPlain(token, undefined));
  return {
    words,
    only: weightsIn(words),
    [isExcepted ? "except" : "kin"]: name && name.names !== "other" ? spellingOf(name) : undefined,
    unsure: !run.every(isKnown),
    length: run.length,
  };
}

const ANY_MODEL: Group = { words: "model", unsure: false };
/** Tokens leave out "only" and "just", so these are for the text. */
const THE_ONLY =
  /\b(?:(?:the|['’]s) (?:only|sole|lone)|one of (?:only|just)(?= \w+ )) (?=(?:(?! and | but )[^,;:])*$)/i;
const ONLY_FIRST = /(?:^|[,;:] )only (?:\S+ ){1,8}$/i;
const CLOSE = /\b(?:just|right|directly|narrowly|barely|slightly|a (?:little|bit|hair|touch|shade)) /;
const CLOSE_ORDER = new RegExp(`${CLOSE.source}$`);
const CLOSE_FIGURE = new RegExp(
  `${CLOSE.source}(?:over|above|past|under|below|(?:more|less|fewer) than|(?:shy|short) of) $`,
);

function aloneAt(spot: Spot | Comparison, subjects: number, lead: string): Quantifiers["alone"] {
  const { sentence, tokens, index, end } = spot;
  // "Second, behind only Rook" is as true as its place is, and places may be shared.
  if (spot.kind === "order" && tokens.some(({ symbol }) => symbol === "ORD")) return undefined;
  const marker = THE_ONLY.exec(lead);
  if (marker) {
    const at = tokens.findIndex(({ start }) => start >= marker.index + marker[0].length);
    const count = /^one/i.test(marker[0]) ? tokens[at]!.figure : undefined;
    const group = groupAt(sentence.text, tokens, at + Number(count !== undefined));
    return { most: count?.value ?? subjects, group: group ?? { ...ANY_MODEL, unsure: true } };
  }
  const isBehind = "rivals" in spot && spot.side === "behind";
  if (!(isBehind ? /\bonly\b/.test(textOf(sentence.text, tokens.slice(index, end))) : ONLY_FIRST.test(lead)))
    return undefined;
  return { most: isBehind ? spot.rivals.length : subjects, group: { ...ANY_MODEL, only: weightsIn(sentence.text) } };
}

const EVERY_CATEGORY = holding("(?:in|across|on) (?:every|all|each)(?: single)? (?:BOARD )?categor[a-z]+");
const MOST_CATEGORIES = holding("across board|(?:every|all|each)(?: [a-z]+){1,2} categor[a-z]+");
const AMONG_LABS = starting(
  `(?:(?!in |on |at |for |with )[a-z]+ |part ){0,3}${LAB}|(?:[a-z]+ |BOARD ){0,3}among (?:[a-z]+ |part ){0,2}${LAB}`,
);

export const isAmongLabs = ({ kind, after }: Spot): boolean => kind === "rank" && AMONG_LABS.test(after);

/** `phrase` are the words after the figure that belong to it. */
export function quantifiersOf(spot: Spot | Comparison, phrase: Token[], subjects: number): Quantifiers {
  const { sentence, tokens, index, kind, before } = spot;
  const [lead, words] = [sentence.text.slice(0, tokens[index]!.start), sketchOf(phrase)];
  const isStrict = EVERY_CATEGORY.test(words) && !/\b(?:nearly|almost|except|but)\b/.test(sentence.text);
  const isEverywhere = EVERY_CATEGORY.test(words) || MOST_CATEGORIES.test(words);
  return {
    alone: aloneAt(spot, subjects, lead),
    everywhere: isStrict ? "strictly" : isEverywhere ? "loosely" : undefined,
    close: (kind === "order" ? CLOSE_ORDER : CLOSE_FIGURE).test(lead),
    places: /NUM (?:places?|spots?|ranks?|positions?)$/.test(before) ? tokens[index - 2]!.figure!.value : undefined,
    labs: isAmongLabs(spot),
  };
}
