import { EloAuditError } from "../base/errors.ts";
import { needAtLeastZero, needCount, needNumber } from "./inputs.ts";
import { type Game, needPeriod, type RatingChange, total } from "./period.ts";
import { score } from "./score.ts";
import { type Step, step, type Worked, workedBy } from "./working.ts";

/** In force from 2025. */
export const BONUS_THRESHOLD = 10;

/** US Chess rates a player with no more games than this by another formula. */
const PROVISIONAL_GAMES = 8;

export interface UsChessPlayer {
  rating: number;
  /** Rated games before this event. */
  games: number;
}

export function usChessOldK(rating: number): Worked<number> {
  needNumber(rating, "The rating");
  const k = rating < 2100 ? 32 : rating <= 2400 ? 24 : 16;
  return workedBy(step("US Chess's old K: 32 under 2100, 24 to 2400, 16 above", null, { rating }, k));
}

/** N*: the most games that a rating is taken to rest on, however many were played. */
export function usChessEffectiveGames(rating: number): Worked<number> {
  needNumber(rating, "The rating");
  if (rating > 2355) return workedBy(step("Most games that count, above 2355", null, { rating }, 50));
  const most = 50 / Math.sqrt(0.662 + 0.00000739 * (2569 - rating) ** 2);
  return workedBy(step("Most games that count", "50 / sqrt(0.662 + 0.00000739 * (2569 - rating)^2)", { rating }, most));
}

export function usChessK({ rating, games }: UsChessPlayer, eventGames: number): Worked<number> {
  needCount(games, "The number of games played");
  needCount(eventGames, "The number of games in the event", 1);
  const { value: most, steps } = usChessEffectiveGames(rating);
  const k = 800 / (Math.min(games, most) + eventGames);
  return workedBy(...steps, step("K", "800 / (min(games, most) + eventGames)", { games, most, eventGames }, k));
}

function bonusStep(gain: number, eventGames: number, threshold: number): Step {
  if (eventGames < 3) return step("Bonus: none for fewer than three opponents", null, {}, 0);
  const bonus = Math.max(0, gain - threshold * Math.sqrt(Math.max(eventGames, 4)));
  return step("Bonus", "max(0, gain - threshold * sqrt(max(eventGames, 4)))", { gain, threshold, eventGames }, bonus);
}

/** One event by the standard formula, each game against a different opponent. */
export function usChessEvent(
  player: UsChessPlayer,
  games: readonly Game[],
  threshold = BONUS_THRESHOLD,
): Worked<RatingChange & { bonus: number }> {
  const { rating } = player;
  needPeriod(rating, games);
  needAtLeastZero(threshold, "The bonus threshold");
  const { value: k, steps } = usChessK(player, games.length);
  if (player.games <= PROVISIONAL_GAMES) {
    throw new EloAuditError(`US Chess's standard formula needs more than 8 earlier games, not ${player.games}.`);
  }
  const expectations = games.map(({ opponent }, index) =>
    step(
      `Game ${index + 1}: expected score`,
      "1 / (1 + 10^((opponent - rating) / 400))",
      { opponent, rating },
      score(rating - opponent),
    ),
  );
  const scored = total(games.map(({ result }) => result));
  const expected = total(expectations.map(({ result }) => result));
  const gain = k * total([scored, -expected]);
  const bonusLine = bonusStep(gain, games.length, threshold);
  const bonus = bonusLine.result;
  return {
    value: { rating: rating + gain + bonus, change: gain + bonus, k, expected, bonus },
    steps: [
      ...steps,
      ...expectations,
      step("Gain", "k * (scored - expected)", { k, scored, expected }, gain),
      bonusLine,
      step("New rating", "rating + gain + bonus", { rating, gain, bonus }, rating + gain + bonus),
    ],
  };
}
