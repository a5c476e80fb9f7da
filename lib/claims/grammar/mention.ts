import type { Claim } from "../../checks/claim.ts";
import type { Figure } from "../../text/numerals.ts";
import type { Dictionary } from "../dictionary.ts";
import { modelsIn, type Sentence } from "../sketch/sentences.ts";
import { sketchOf, type Token } from "../sketch/tokens.ts";
import type { Topic } from "./topic.ts";

const REACH = 14;

/** The words that may make a claim, a figure or a comparison, in their sentence: all that a rule may look at. */
export interface Spot {
  sentence: Sentence;
  tokens: Token[];
  /** The place in `tokens` of the first of its words, and of the token after its last. */
  index: number;
  end: number;
  /** The sketch on each side of it. */
  before: string;
  after: string;
  /** What the rules made of it. */
  kind: Claim["kind"] | null;
}

export interface Mention extends Spot {
  figure: Figure;
  token: Token;
  topic: Topic;
  /** What the boards say of it: a row that the passage names is rated so, or it lies on or off their scale. */
  onBoard: "rating" | "scale" | "off" | null;
}

export function spotAt(sentence: Sentence, index: number, end: number = index + 1): Spot {
  const { tokens } = sentence;
  const before = sketchOf(tokens.slice(Math.max(0, index - REACH), index));
  return { sentence, tokens, index, end, before, after: sketchOf(tokens.slice(end, end + REACH)), kind: null };
}

export function mentionsIn(sentence: Sentence, topic: Topic, dictionary: Dictionary): Mention[] {
  const models = modelsIn([sentence, ...sentence.lead]);
  const onBoard = ({ value }: Figure): Mention["onBoard"] => {
    if (!dictionary.hasRatings) return null;
    return !dictionary.spans(value) ? "off" : models.some((name) => dictionary.rates(name, value)) ? "rating" : "scale";
  };
  return sentence.tokens.flatMap((token, index) =>
    token.figure
      ? { ...spotAt(sentence, index), figure: token.figure, token, topic, onBoard: onBoard(token.figure) }
      : [],
  );
}
