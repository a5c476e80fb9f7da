import { anyOf, FALL, PREPOSITION, RISE, starting } from "../../sketch/words.ts";
import type { Mention } from "../mention.ts";
import type { Topic } from "../topic.ts";

/** One way of marking a figure as a claim. Every part that is given must fit. */
export interface Cue {
  /** The least sure topic in which the cue counts. */
  topic: Topic;
  before?: RegExp;
  /** The figure's own symbol, where it is not the usual one for its kind. */
  is?: RegExp;
  after?: RegExp;
  when?: (mention: Mention) => boolean;
}

export interface Cues {
  /** The usual symbol for a figure of this kind. */
  is: RegExp;
  cues: Record<string, Cue>;
}

/** What may follow a figure that does not count some other thing. */
export const NO_NOUN = `$|[,.;:()!—→|/>=-]|\\+(?! (?!elo|on |in |and )[a-z]+s)|${PREPOSITION}|BOARD|NAME|${anyOf(`
  and or but yet while whereas vs versus overall respectively today yesterday so which compared alongside ahead behind above below when since
  x?high max it lol lmao btw tbh imo anyway there too now here last this once whilst although up down if though despite thanks following is was runs? would means puts? gives? makes? places? [a-z]+ly`)}`;
export const BARE = starting(NO_NOUN);

/** What may stand between a measure's name and its figure: "rating on Easel rose to". */
export const LINKING = `(?: (?:${RISE}|${FALL}|${anyOf(`
  of is was as at to from [:=|(] \\) stands sits stood sat reach(?:es|ed) hits? has went goes moved? comes came rang(?:es?|ing) between averag(?:es|ing) on in for over against vs versus BOARD NAME`)}))*`;

/** Up to `most` words that describe a noun: "valid anonymous". */
export const adjectives = (most: number): string =>
  `(?:(?:(?!(?:${PREPOSITION}|and|or|elo|points?|pts) )[a-z]+|head to head|side by side|BOARD|NAME) ){0,${most}}`;

export const between =
  (low: number, high: number) =>
  ({ figure }: Mention): boolean =>
    figure.value >= low && figure.value <= high;
