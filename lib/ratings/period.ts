import { cancelled } from "../base/format.ts";
import { needGames, needNumber, needResult } from "./inputs.ts";

/** One game of a rating period, from the side of the player being rated. */
export interface Game {
  /** The opponent's rating. */
  opponent: number;
  /** 1, ½ or 0. */
  result: number;
}

export function needPeriod(rating: number, games: readonly Game[]): void {
  needNumber(rating, "The rating");
  needGames(games);
  for (const { opponent, result } of games) {
    needNumber(opponent, "An opponent's rating");
    needResult(result);
  }
}

export function total(figures: readonly number[]): number {
  const sum = figures.reduce((before, figure) => before + figure, 0);
  return cancelled(sum, figures);
}

export interface RatingChange {
  rating: number;
  change: number;
  k: number;
  /** The points expected from all the games. */
  expected: number;
}
