import type { Mention } from "../mention.ts";

const INTERNAL =
  /\b(?:internal(?:ly)?|in-house|self-?play|self-reported|(?:our|its|their) own|our (?:(?:blind|human|preference|side-by-side|head-to-head|pairwise|user|listening|initial|early|latest|own) ){0,3}(?:tests?|testing|eval\w*|stud(?:y|ies)|benchmarks?|measurements?|raters|annotators|experiments?)|we (?:ran|measured|tested|evaluated|conducted)|in (?:[\w-]+ )?tests|gauntlet|sprt)\b/i;

/** The words that show that the maker ran the evaluation itself. */
export function internalSignIn(text: string): string | null {
  return INTERNAL.exec(text)?.[0] ?? null;
}

/** A win rate that ratings predict, not one that was counted. */
export function isExpected({ before, after }: Mention): boolean {
  return /\b(?:expect|predict|impl(?:y|ie)|translat|correspond|equivalent|works out|amounts to|means)/.test(
    `${before} ${after.slice(0, 24)}`,
  );
}
