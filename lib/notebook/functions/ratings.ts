import * as v from "valibot";
import {
  evenMargin,
  expectedOdds,
  expectedScore,
  gapFromOdds,
  gapFromScore,
  votesNeeded,
} from "../../ratings/expectation.ts";
import { gapFromPairs, gapFromRecord } from "../../ratings/match.ts";
import { ELO_SCALE } from "../../ratings/score.ts";
import { splitByTies } from "../../ratings/ties.ts";
import { type AuditFunction, mathematics, number, numbers } from "./definition.ts";

const scale = v.optional(number, ELO_SCALE);

/** The exact tests bring a statistics package, which most audits never need. */
const exact = (): Promise<typeof import("../../ratings/binomial.ts")> => import("../../ratings/binomial.ts");

/** What a gap means, and how sure a count of votes can make it. */
export const RATING_FUNCTIONS: AuditFunction[] = [
  mathematics({
    name: "score",
    summary:
      "The expected score of the side that leads by `gap`, a tie counting as half. Every `scale` points multiply the odds by ten.",
    example: "score(91)",
    parameters: { gap: number, scale },
    compute: ({ gap, scale }) => expectedScore(gap, scale),
  }),
  mathematics({
    name: "gapFor",
    summary: "The gap at which `score` is the expected score.",
    example: "gapFor(0.6)",
    parameters: { score: number, scale },
    compute: ({ score, scale }) => gapFromScore(score, scale),
  }),
  mathematics({
    name: "odds",
    summary: "The odds, to one, of the side that leads by `gap`.",
    example: "odds(91)",
    parameters: { gap: number, scale },
    compute: ({ gap, scale }) => expectedOdds(gap, scale),
  }),
  mathematics({
    name: "gapForOdds",
    summary: "The gap that gives these odds, to one.",
    example: "gapForOdds(2)",
    parameters: { odds: number, scale },
    compute: ({ odds, scale }) => gapFromOdds(odds, scale),
  }),
  mathematics({
    name: "outcomes",
    summary: "The shares of `wins`, `ties` and `losses` behind an expected score, if `tieRate` of the games are ties.",
    example: "outcomes(score(91), 0.2)",
    parameters: { score: number, tieRate: number },
    compute: ({ score, tieRate }) => splitByTies(score, tieRate),
  }),
  mathematics({
    name: "votesNeeded",
    summary:
      "The head-to-head votes at which a gap just clears its 95% margin. A true gap of that size shows about half the time.",
    example: "votesNeeded(91)",
    parameters: { gap: number, scale },
    compute: ({ gap, scale }) => votesNeeded(gap, scale),
  }),
  mathematics({
    name: "marginFromVotes",
    summary: "The 95% margin, in points, that so many independent votes between even rivals give.",
    example: "marginFromVotes(10344)",
    parameters: { votes: number, tieRate: v.optional(number, 0), scale },
    compute: ({ votes, tieRate, scale }) => evenMargin(votes, tieRate, scale),
  }),
  mathematics({
    name: "signTest",
    summary:
      "The exact chance, between even rivals, of so many wins or more (`oneSided`), and of so uneven a split either way (`twoSided`). Leave ties out of both counts.",
    example: "signTest(5, 6)",
    parameters: { wins: number, trials: number },
    compute: async ({ wins, trials }) => (await exact()).signTest(wins, trials),
  }),
  mathematics({
    name: "binomialInterval",
    summary: "A win `rate` with the `low` and `high` ends of its exact (Clopper-Pearson) interval.",
    example: "binomialInterval(3, 6)",
    parameters: { wins: number, trials: number, confidence: v.optional(number, 0.95) },
    compute: async ({ wins, trials, confidence }) => (await exact()).binomialInterval(wins, trials, confidence),
  }),
  mathematics({
    name: "gapFromRecord",
    summary:
      "The `gap` that a record of independent games implies, with its 95% `low`, `high` and `margin`, and the `score`. It uses the normal approximation, so for a few games use `binomialInterval`.",
    example: "gapFromRecord(20247, 27579, 12174)",
    parameters: { wins: number, draws: number, losses: number },
    compute: ({ wins, draws, losses }) => gapFromRecord(wins, draws, losses),
  }),
  mathematics({
    name: "gapFromPairs",
    summary:
      "As `gapFromRecord`, from pairs of games with sides swapped: how many pairs scored 0, ½, 1, 1½ and 2 points.",
    example: "gapFromPairs([26, 2938, 16102, 10805, 129])",
    parameters: { pairs: numbers },
    compute: ({ pairs }) => gapFromPairs(pairs),
  }),
];
