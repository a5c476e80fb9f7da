import type { Claim } from "../checks/claim.ts";
import type { Figure } from "../text/numerals.ts";
import type { Sentence } from "./sentences.ts";
import { sketchOf, type Token } from "./tokens.ts";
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
}

export function spotAt(sentence: Sentence, index: number, end: number = index + 1): Spot {
  const { tokens } = sentence;
  const before = sketchOf(tokens.slice(Math.max(0, index - REACH), index));
  return { sentence, tokens, index, end, before, after: sketchOf(tokens.slice(end, end + REACH)), kind: null };
}

export function mentionsIn(sentence: Sentence, topic: Topic): Mention[] {
  return sentence.tokens.flatMap((token, index) =>
    token.figure ? { ...spotAt(sentence, index), figure: token.figure, token, topic } : [],
  );
}
