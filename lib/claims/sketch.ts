import { type Figure, figuresIn } from "../text/numerals.ts";
import { isBoard, isCategory } from "./boards.ts";
import type { KnownNames } from "./known-names.ts";
import { withNames } from "./names.ts";
import { sketchOf, type Token, tokensOf } from "./tokens.ts";
import { FILLER } from "./words.ts";

const HEDGE = /(?:^| )((?:well )?over|(?:more|less|fewer) than|at least|as (?:much|many|high) as|close to|up to|[<>])$/;

/** The words of hedges. The "over" of "gains over 50 Elo" would read as a comparison. */
function hedgesIn(tokens: Token[]): Token[] {
  return tokens.flatMap(({ figure }, index) => {
    if (!figure || figure.form === "ordinal") return [];
    const lead = tokens.slice(Math.max(0, index - 3), index);
    const hedge = HEDGE.exec(sketchOf(lead))?.[1];
    // "+180 over 1.2" compares with a version.
    if (hedge === "over" && lead.at(-2)?.figure?.signed) return [];
    // "moved up to 1490" says where to.
    return !hedge || (hedge === "up to" && figure.value >= 600) ? [] : lead.slice(-hedge.split(" ").length);
  });
}

/** A sentence as the rules see it: names joined, boards told from rows, and no hedges or fillers. */
export function readSentence(sentence: string, known: KnownNames, figures: Figure[] = figuresIn(sentence)): Token[] {
  const named = withNames(sentence, tokensOf(sentence, figures), known);
  const hedges = new Set(hedgesIn(named));
  const tokens = named.filter((token) => !hedges.has(token) && !FILLER.test(token.symbol));
  tokens.forEach((token, index) => {
    if (token.symbol !== "NAME" || known.has(token.text)) return;
    if (isCategory(tokens, index)) token.symbol = "category";
    else if (isBoard(tokens, index)) token.symbol = "BOARD";
  });
  return tokens;
}
