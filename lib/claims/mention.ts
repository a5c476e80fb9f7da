import type { ClaimKind } from "../checks/claim.ts";
import type { Figure } from "../text/numerals.ts";
import { sketchOf, type Token } from "./tokens.ts";
import type { Topic } from "./topic.ts";

const REACH = 14;

/** A figure in its sentence: all that a rule may look at. */
export interface Mention {
  figure: Figure;
  token: Token;
  /** The token's place in `tokens`. */
  index: number;
  tokens: Token[];
  sentence: string;
  topic: Topic;
  /** The sketch on each side of the figure. */
  before: string;
  after: string;
  /** What the cues made of it. */
  kind: ClaimKind | null;
}

export function mentionsIn(sentence: string, tokens: Token[], topic: Topic): Mention[] {
  return tokens.flatMap((token, index) => {
    if (!token.figure) return [];
    const before = sketchOf(tokens.slice(Math.max(0, index - REACH), index));
    const after = sketchOf(tokens.slice(index + 1, index + 1 + REACH));
    return { figure: token.figure, token, index, tokens, sentence, topic, before, after, kind: null };
  });
}
