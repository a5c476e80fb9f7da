import * as v from "valibot";
import { parseDay } from "../../base/moments.ts";
import { eloSequence, eloUpdate, orderEffect } from "../../ratings/elo.ts";
import {
  evenMargin,
  expectedOdds,
  expectedScore,
  gapFromOdds,
  gapFromScore,
  votesNeeded,
} from "../../ratings/expectation.ts";
import { fideGap, fideK, fidePeriod, fideScore } from "../../ratings/fide.ts";
import { glicko, glicko2, USUAL_TAU } from "../../ratings/glicko.ts";
import { gapFromPairs, gapFromRecord } from "../../ratings/match.ts";
import { ELO_SCALE } from "../../ratings/score.ts";
import { splitByTies } from "../../ratings/ties.ts";
import { NEW_SKILL, trueSkill } from "../../ratings/trueskill.ts";
import { BONUS_THRESHOLD, usChessEffectiveGames, usChessEvent, usChessK, usChessOldK } from "../../ratings/us-chess.ts";
import { type AuditFunction, mathematics, number } from "./definition.ts";

/** The exact tests bring a statistics package, which most audits never need. */
const exact = (): Promise<typeof import("../../ratings/binomial.ts")> => import("../../ratings/binomial.ts");

/** A record with just these parts, so that a misspelt optional one is never passed over. */
function record<Parts extends v.ObjectEntries>(parts: Parts): v.StrictObjectSchema<Parts, string> {
  return v.strictObject(parts, `expected a record with the parts ${Object.keys(parts).join(", ")}`);
}

const numbers = v.array(number, "must be a list of numbers, in square brackets");
const date = v.string("must be a date, in quotes");

const NOT_GAMES = "must be a list of games, in square brackets";
const chessGames = v.array(record({ opponent: number, result: number }), NOT_GAMES);
const glickoGames = v.array(record({ opponent: number, rd: number, result: number }), NOT_GAMES);
const GLICKMANS_GAMES =
  "[{opponent: 1400, rd: 30, result: 1}, {opponent: 1550, rd: 100, result: 0}, {opponent: 1700, rd: 300, result: 0}]";

const player = record({ mu: v.optional(number, NEW_SKILL.mu), sigma: v.optional(number, NEW_SKILL.sigma) });
const side = v.lazy((given) => (Array.isArray(given) ? v.array(player) : player));
const sides = v.array(side, "must be a list of sides, in square brackets");
const skillSettings = record({ beta: v.optional(number), tau: v.optional(number), drawRate: v.optional(number) });

/** What a gap means, how sure a count of votes can make it, and how each system moves a rating. */
export const RATING_FUNCTIONS: AuditFunction[] = [
  mathematics(`score(gap, scale = ${ELO_SCALE})`, {
    summary:
      "The expected score of the side that leads by `gap`, a tie counting as half. Every `scale` points multiply the odds by ten.",
    example: "score(91)",
    compute: expectedScore,
  }),
  mathematics(`gapFor(score, scale = ${ELO_SCALE})`, {
    summary: "The gap at which `score` is the expected score.",
    example: "gapFor(0.6)",
    compute: gapFromScore,
  }),
  mathematics(`odds(gap, scale = ${ELO_SCALE})`, {
    summary: "The odds, to one, of the side that leads by `gap`.",
    example: "odds(91)",
    compute: expectedOdds,
  }),
  mathematics(`gapForOdds(odds, scale = ${ELO_SCALE})`, {
    summary: "The gap that gives these odds, to one.",
    example: "gapForOdds(2)",
    compute: gapFromOdds,
  }),
  mathematics("outcomes(score, tieRate)", {
    summary: "The shares of `wins`, `ties` and `losses` behind an expected score, if `tieRate` of the games are ties.",
    example: "outcomes(score(91), 0.2)",
    compute: splitByTies,
  }),
  mathematics(`votesNeeded(gap, scale = ${ELO_SCALE})`, {
    summary:
      "The head-to-head votes at which a gap just clears its 95% margin. A true gap of that size shows about half the time.",
    example: "votesNeeded(91)",
    compute: votesNeeded,
  }),
  mathematics(`marginFromVotes(votes, tieRate = 0, scale = ${ELO_SCALE})`, {
    summary: "The 95% margin, in points, that so many independent votes between even rivals give.",
    example: "marginFromVotes(10344)",
    compute: evenMargin,
  }),
  mathematics("signTest(wins, trials)", {
    summary:
      "The exact chance, between even rivals, of so many wins or more (`oneSided`), and of so uneven a split either way (`twoSided`). Leave ties out of both counts.",
    example: "signTest(5, 6)",
    compute: async (wins, trials) => (await exact()).signTest(wins, trials),
  }),
  mathematics("binomialInterval(wins, trials, confidence = 0.95)", {
    summary: "A win `rate` with the `low` and `high` ends of its exact (Clopper-Pearson) interval.",
    example: "binomialInterval(3, 6)",
    compute: async (wins, trials, confidence) => (await exact()).binomialInterval(wins, trials, confidence),
  }),
  mathematics("gapFromRecord(wins, draws, losses)", {
    summary:
      "The `gap` that a record of independent games implies, with its 95% `low`, `high` and `margin`, and the `score`. It uses the normal approximation, so for a few games use `binomialInterval`.",
    example: "gapFromRecord(20247, 27579, 12174)",
    compute: gapFromRecord,
  }),
  mathematics("gapFromPairs(pairs)", {
    summary:
      "As `gapFromRecord`, from pairs of games with sides swapped: how many pairs scored 0, ½, 1, 1½ and 2 points.",
    example: "gapFromPairs([26, 2938, 16102, 10805, 129])",
    takes: [numbers],
    compute: gapFromPairs,
  }),
  mathematics("eloUpdate(a, b, result, k, kB?)", {
    summary:
      "The new ratings `a` and `b` after one game, with `changeA`, `changeB` and A's `expected` score. `result` is A's: 1, 0.5 or 0. B moves by `kB` if it is given, else by `k`.",
    example: "eloUpdate(1050, 1000, 1, 32)",
    compute: (a, b, result, k, kB = k) => eloUpdate({ a, b }, result, { a: k, b: kB }),
  }),
  mathematics("eloSequence(a, b, results, k, kB?)", {
    summary: "The ratings `a` and `b` after a list of A's results, updated game by game.",
    example: "eloSequence(1000, 1000, [1, 0], 32)",
    takes: [number, number, numbers, number, number],
    compute: (a, b, results, k, kB = k) => eloSequence({ a, b }, results, { a: k, b: kB }),
  }),
  mathematics("orderEffect(a, b, results, k, kB?)", {
    summary:
      "A's `highest` and `lowest` final rating over every order of the same results, and the `spread` between them.",
    example: "orderEffect(1000, 1000, [1, 1, 0.5, 0, 0], 32)",
    takes: [number, number, numbers, number, number],
    compute: (a, b, results, k, kB = k) => orderEffect({ a, b }, results, { a: k, b: kB }),
  }),
  mathematics("fideScore(gap)", {
    summary:
      "The expected score by FIDE's table 8.1.2, which differs a little from `score`. It does not apply the 400-point rule.",
    example: "fideScore(392)",
    compute: fideScore,
  }),
  mathematics("fideGap(rating, opponent, date)", {
    summary:
      "A gap as FIDE counts it on that date: at most 400, except from 2025-10-01 for a player rated 2650 or more.",
    example: 'fideGap(2700, 2100, "2025-09-30")',
    takes: [number, number, date],
    compute: (rating, opponent, date) => fideGap(rating, opponent, parseDay(date, "fideGap's date")),
  }),
  mathematics("fideK(rating, played, player?)", {
    summary:
      "FIDE's K after `played` rated games. `player` may give the `age` reached this calendar year and the `peak` published rating. The FIDE and US Chess rules here were read in third parties' copies of the regulations.",
    example: "fideK(2250, 120, {age: 17})",
    takes: [number, number, record({ age: v.optional(number), peak: v.optional(number) })],
    compute: (rating, games, player) => fideK({ rating, games, ...player }),
  }),
  mathematics("fidePeriod(rating, games, k, date)", {
    summary:
      "One FIDE rating period: the new `rating`, the `change` (rounded once: halves up before 2022, and away from zero since), the points `expected`, and the `k` used, lowered so that K × games is at most 700. A rating under that date's floor is refused.",
    example: 'fidePeriod(2000, [{opponent: 2100, result: 1}, {opponent: 1500, result: 0.5}], 20, "2026-01-01")',
    takes: [number, chessGames, number, date],
    compute: (rating, games, k, date) => fidePeriod(rating, games, k, parseDay(date, "fidePeriod's date")),
  }),
  mathematics("usChessOldK(rating)", {
    summary: "The K that US Chess used before its current formula: 32, 24 or 16.",
    example: "usChessOldK(2200)",
    compute: usChessOldK,
  }),
  mathematics("usChessEffectiveGames(rating)", {
    summary: "N*, the most games that US Chess takes a rating to rest on.",
    example: "usChessEffectiveGames(1700)",
    compute: usChessEffectiveGames,
  }),
  mathematics("usChessK(rating, played, eventGames)", {
    summary: "US Chess's current K, after `played` rated games, for an event of `eventGames`.",
    example: "usChessK(1700, 100, 4)",
    compute: (rating, games, eventGames) => usChessK({ rating, games }, eventGames),
  }),
  mathematics(`usChessEvent(rating, played, games, threshold = ${BONUS_THRESHOLD})`, {
    summary:
      "One event by US Chess's standard formula, each game against a different opponent: the new `rating`, `change`, `k`, `expected` and `bonus`. The default `threshold` is that of 2025. Floors, and the second pass with opponents' updated ratings, are left out.",
    example:
      "usChessEvent(1700, 100, [{opponent: 1750, result: 1}, {opponent: 1800, result: 1}, {opponent: 1900, result: 0.5}])",
    takes: [number, number, chessGames, number],
    compute: (rating, played, games, threshold) => usChessEvent({ rating, games: played }, games, threshold),
  }),
  mathematics("glicko(rating, rd, games)", {
    summary:
      "The new `rating` and deviation `rd` after one Glicko rating period. Give the deviation at its start, after any growth for time away.",
    example: `glicko(1500, 200, ${GLICKMANS_GAMES})`,
    takes: [number, number, glickoGames],
    compute: (rating, rd, games) => glicko({ rating, rd }, games),
  }),
  mathematics(`glicko2(rating, rd, volatility, games, tau = ${USUAL_TAU})`, {
    summary: "The new `rating`, `rd` and `volatility` after one Glicko-2 rating period.",
    example: `glicko2(1500, 200, 0.06, ${GLICKMANS_GAMES})`,
    takes: [number, number, number, glickoGames, number],
    compute: (rating, rd, volatility, games, tau) => glicko2({ rating, rd, volatility }, games, tau),
  }),
  mathematics("trueSkill(sides, places?, settings?)", {
    summary:
      "Each player's `mu` and `sigma` after one match, in the shape given. A side is a player or a list of players, and " +
      "`{}` is a new player (25, 25/3). Sides finish in the order given or by `places`, where equal places draw. " +
      "`settings` may give `beta` (25/6), `tau` (25/300) and `drawRate` (0.1).",
    example: "trueSkill([{}, {mu: 30, sigma: 4}])[1].mu",
    takes: [sides, numbers, skillSettings],
    compute: async (sides, places, settings) => {
      const teams = sides.map((each) => [each].flat());
      const { value, steps } = await trueSkill(teams, places, settings);
      return { value: value.map((team, index) => (Array.isArray(sides[index]) ? team : team[0])), steps };
    },
  }),
];
