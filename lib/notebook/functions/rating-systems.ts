import * as v from "valibot";
import { parseDay } from "../../base/moments.ts";
import { eloSequence, eloUpdate, orderEffect } from "../../ratings/elo.ts";
import { fideGap, fideK, fidePeriod, fideScore } from "../../ratings/fide.ts";
import { glicko, glicko2, USUAL_TAU } from "../../ratings/glicko.ts";
import { NEW_SKILL, trueSkill } from "../../ratings/trueskill.ts";
import { BONUS_THRESHOLD, usChessEffectiveGames, usChessEvent, usChessK, usChessOldK } from "../../ratings/us-chess.ts";
import { type AuditFunction, mathematics, number, numbers } from "./definition.ts";

/** A record with just these parts, so that a misspelt optional one is never passed over. */
function record<Parts extends v.ObjectEntries>(parts: Parts): v.StrictObjectSchema<Parts, string> {
  return v.strictObject(parts, `expected a record with the parts ${Object.keys(parts).join(", ")}`);
}

/** The games of a rating period. */
function games<Parts extends v.ObjectEntries>(
  parts: Parts,
): v.ArraySchema<v.StrictObjectSchema<Parts, string>, string> {
  return v.array(record(parts), "must be a list of games, in square brackets");
}

const players = { a: number, b: number };
const factors = { k: number, kB: v.optional(number) };

const date = v.string("must be a date, in quotes");
const chessGames = games({ opponent: number, result: number });

const glickoGames = games({ opponent: number, rd: number, result: number });
const GLICKMANS_GAMES =
  "[{opponent: 1400, rd: 30, result: 1}, {opponent: 1550, rd: 100, result: 0}, {opponent: 1700, rd: 300, result: 0}]";

const player = record({ mu: v.optional(number, NEW_SKILL.mu), sigma: v.optional(number, NEW_SKILL.sigma) });
const side = v.lazy((given) => (Array.isArray(given) ? v.array(player) : player));

/** How Elo, FIDE, US Chess, Glicko and TrueSkill move a rating. */
export const RATING_SYSTEM_FUNCTIONS: AuditFunction[] = [
  mathematics({
    name: "eloUpdate",
    summary:
      "The new ratings `a` and `b` after one game, with `changeA`, `changeB` and A's `expected` score. `result` is A's: 1, 0.5 or 0. B moves by `kB` if it is given, else by `k`.",
    example: "eloUpdate(1050, 1000, 1, 32)",
    parameters: { ...players, result: number, ...factors },
    compute: ({ a, b, result, k, kB = k }) => eloUpdate({ a, b }, result, { a: k, b: kB }),
  }),
  mathematics({
    name: "eloSequence",
    summary: "The ratings `a` and `b` after a list of A's results, updated game by game.",
    example: "eloSequence(1000, 1000, [1, 0], 32)",
    parameters: { ...players, results: numbers, ...factors },
    compute: ({ a, b, results, k, kB = k }) => eloSequence({ a, b }, results, { a: k, b: kB }),
  }),
  mathematics({
    name: "orderEffect",
    summary:
      "A's `highest` and `lowest` final rating over every order of the same results, and the `spread` between them.",
    example: "orderEffect(1000, 1000, [1, 1, 0.5, 0, 0], 32)",
    parameters: { ...players, results: numbers, ...factors },
    compute: ({ a, b, results, k, kB = k }) => orderEffect({ a, b }, results, { a: k, b: kB }),
  }),
  mathematics({
    name: "fideScore",
    summary:
      "The expected score by FIDE's table 8.1.2, which differs a little from `score`. It does not apply the 400-point rule.",
    example: "fideScore(392)",
    parameters: { gap: number },
    compute: ({ gap }) => fideScore(gap),
  }),
  mathematics({
    name: "fideGap",
    summary:
      "A gap as FIDE counts it on that date: at most 400, except from 2025-10-01 for a player rated 2650 or more.",
    example: 'fideGap(2700, 2100, "2025-09-30")',
    parameters: { rating: number, opponent: number, date },
    compute: ({ rating, opponent, date }) => fideGap(rating, opponent, parseDay(date, "fideGap's date")),
  }),
  mathematics({
    name: "fideK",
    summary:
      "FIDE's K after `played` rated games. `player` may give the `age` reached this calendar year and the `peak` published rating. The FIDE and US Chess rules here were read in third parties' copies of the regulations.",
    example: "fideK(2250, 120, {age: 17})",
    parameters: {
      rating: number,
      played: number,
      player: v.optional(record({ age: v.optional(number), peak: v.optional(number) })),
    },
    compute: ({ rating, played, player }) => fideK({ rating, games: played, ...player }),
  }),
  mathematics({
    name: "fidePeriod",
    summary:
      "One FIDE rating period: the new `rating`, the `change` (rounded once: halves up before 2022, and away from zero since), the points `expected`, and the `k` used, lowered so that K × games is at most 700. A rating under that date's floor is refused.",
    example: 'fidePeriod(2000, [{opponent: 2100, result: 1}, {opponent: 1500, result: 0.5}], 20, "2026-01-01")',
    parameters: { rating: number, games: chessGames, k: number, date },
    compute: ({ rating, games, k, date }) => fidePeriod(rating, games, k, parseDay(date, "fidePeriod's date")),
  }),
  mathematics({
    name: "usChessOldK",
    summary: "The K that US Chess used before its current formula: 32, 24 or 16.",
    example: "usChessOldK(2200)",
    parameters: { rating: number },
    compute: ({ rating }) => usChessOldK(rating),
  }),
  mathematics({
    name: "usChessEffectiveGames",
    summary: "N*, the most games that US Chess takes a rating to rest on.",
    example: "usChessEffectiveGames(1700)",
    parameters: { rating: number },
    compute: ({ rating }) => usChessEffectiveGames(rating),
  }),
  mathematics({
    name: "usChessK",
    summary: "US Chess's current K, after `played` rated games, for an event of `eventGames`.",
    example: "usChessK(1700, 100, 4)",
    parameters: { rating: number, played: number, eventGames: number },
    compute: ({ rating, played, eventGames }) => usChessK({ rating, games: played }, eventGames),
  }),
  mathematics({
    name: "usChessEvent",
    summary:
      "One event by US Chess's standard formula, each game against a different opponent: the new `rating`, `change`, `k`, `expected` and `bonus`. The default `threshold` is that of 2025. Floors, and the second pass with opponents' updated ratings, are left out.",
    example:
      "usChessEvent(1700, 100, [{opponent: 1750, result: 1}, {opponent: 1800, result: 1}, {opponent: 1900, result: 0.5}])",
    parameters: { rating: number, played: number, games: chessGames, threshold: v.optional(number, BONUS_THRESHOLD) },
    compute: ({ rating, played, games, threshold }) => usChessEvent({ rating, games: played }, games, threshold),
  }),
  mathematics({
    name: "glicko",
    summary:
      "The new `rating` and deviation `rd` after one Glicko rating period. Give the deviation at its start, after any growth for time away.",
    example: `glicko(1500, 200, ${GLICKMANS_GAMES})`,
    parameters: { rating: number, rd: number, games: glickoGames },
    compute: ({ rating, rd, games }) => glicko({ rating, rd }, games),
  }),
  mathematics({
    name: "glicko2",
    summary: "The new `rating`, `rd` and `volatility` after one Glicko-2 rating period.",
    example: `glicko2(1500, 200, 0.06, ${GLICKMANS_GAMES})`,
    parameters: {
      rating: number,
      rd: number,
      volatility: number,
      games: glickoGames,
      tau: v.optional(number, USUAL_TAU),
    },
    compute: ({ rating, rd, volatility, games, tau }) => glicko2({ rating, rd, volatility }, games, tau),
  }),
  mathematics({
    name: "trueSkill",
    summary:
      "Each player's `mu` and `sigma` after one match, in the shape given. A side is a player or a list of players, and " +
      "`{}` is a new player (25, 25/3). Sides finish in the order given or by `places`, where equal places draw. " +
      "`settings` may give `beta` (25/6), `tau` (25/300) and `drawRate` (0.1).",
    example: "trueSkill([{}, {mu: 30, sigma: 4}])[1].mu",
    parameters: {
      sides: v.array(side, "must be a list of sides, in square brackets"),
      places: v.optional(numbers),
      settings: v.optional(record({ beta: v.optional(number), tau: v.optional(number), drawRate: v.optional(number) })),
    },
    async compute({ sides, places, settings }) {
      const { value, steps } = await trueSkill(
        sides.map((each) => [each].flat()),
        places,
        settings,
      );
      return { value: value.map((team, index) => (Array.isArray(sides[index]) ? team : team[0])), steps };
    },
  }),
];
