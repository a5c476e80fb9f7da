import type { Day } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { roundTo } from "../base/format.ts";
import { needCount, needNumber, needPositive } from "./inputs.ts";
import { type Game, needPeriod, type RatingChange, total } from "./period.ts";
import { step, type Worked, workedBy } from "./working.ts";

/** Table 8.1.2 of FIDE's rating regulations: the gaps at which the favourite's score rises to 0.51, 0.52, … 1. */
const STEPS_UP = [
  4, 11, 18, 26, 33, 40, 47, 54, 62, 69, 77, 84, 92, 99, 107, 114, 122, 130, 138, 146, 154, 163, 171, 180, 189, 198,
  207, 216, 226, 236, 246, 257, 268, 279, 291, 303, 316, 329, 345, 358, 375, 392, 412, 433, 457, 485, 518, 560, 620,
  736,
];

const CAP = 400;
const CAP_SINCE = "2009-07-01";
const ONCE_AN_EVENT = { from: "2022-01-01", until: "2024-03-01" };
const UNCAPPED = { from: "2025-10-01", rating: 2650 };
const HALVES_UP_UNTIL = "2022-01-01";
/** The lowest rating that is published, latest first. */
const FLOORS = [
  { from: "2024-03-01", rating: 1400 },
  { from: "2012-07-01", rating: 1000 },
  { from: CAP_SINCE, rating: 1200 },
];
const MOST_K_TIMES_GAMES = 700;

export interface FidePlayer {
  rating: number;
  /** Rated games completed before this period. */
  games: number;
  /** The age reached in this calendar year. An adult if left out. */
  age?: number;
  /** The highest published rating, if above the present one. */
  peak?: number;
}

/** The expected score by FIDE's table, which is drawn from the normal curve and so differs a little from the formula. */
export function fideScore(gap: number): Worked<number> {
  needNumber(gap, "The gap");
  const hundredths = STEPS_UP.filter((from) => from <= roundTo(Math.abs(gap))).length;
  const expected = (50 + Math.sign(gap) * hundredths) / 100;
  return workedBy(step("Expected score, from FIDE's table 8.1.2", null, { gap }, expected));
}

/** The gap as FIDE counts it for the player with `rating`, under the 400-point rule in force on that day. */
export function fideGap(rating: number, opponent: number, day: Day): Worked<number> {
  for (const figure of [rating, opponent]) needNumber(figure, "A rating");
  if (day < CAP_SINCE) throw new EloAuditError(`FIDE's 400-point rule dates from ${CAP_SINCE}, and ${day} is earlier.`);
  const [inputs, gap] = [{ rating, opponent }, rating - opponent];
  if (Math.abs(gap) <= CAP) return workedBy(step("Gap", "rating - opponent", inputs, gap));
  if (day >= UNCAPPED.from && rating >= UNCAPPED.rating) {
    return workedBy(step("Gap, counted in full for a player rated 2650 or more", "rating - opponent", inputs, gap));
  }
  const formula = gap > 0 ? "min(rating - opponent, 400)" : "max(rating - opponent, -400)";
  return workedBy(step("Gap, under the 400-point rule", formula, inputs, Math.sign(gap) * CAP));
}

function kByStanding({ rating, games, age = Infinity, peak = rating }: FidePlayer): [number, string] {
  if (games < 30) return [40, "until 30 games are complete"];
  if (Math.max(rating, peak) >= 2400) return [10, "once 2400 has been reached"];
  if (age <= 18 && rating < 2300) return [40, "under 2300, through the year of the 18th birthday"];
  return [20, "under 2400"];
}

export function fideK(player: FidePlayer): Worked<number> {
  needNumber(player.rating, "The rating");
  needCount(player.games, "The number of games played");
  if (player.age !== undefined) needCount(player.age, "The age", 1);
  if (player.peak !== undefined) needNumber(player.peak, "The peak rating");
  const [k, why] = kByStanding(player);
  return workedBy(step(`FIDE's K, ${why}`, null, { rating: player.rating, games: player.games }, k));
}

function refuseOnceAnEvent(rating: number, games: readonly Game[], day: Day): void {
  const { from, until } = ONCE_AN_EVENT;
  if (day < from || day >= until || games.filter(({ opponent }) => rating - opponent > CAP).length < 2) return;
  throw new EloAuditError(
    `On ${day} FIDE allowed the 400-point rule only once an event, and a list of games does not show the events. ` +
      "Work out each game with FIDE's table instead.",
  );
}

function refuseUnderFloor(rating: number, change: number, day: Day): void {
  const floor = FLOORS.find(({ from }) => day >= from)!.rating;
  const rule = `On ${day} FIDE published no rating under ${floor}`;
  if (rating < floor) throw new EloAuditError(`${rule}, so no player had ${rating}. Check the rating and the date.`);
  if (rating + change < floor)
    throw new EloAuditError(`${rule}: a fall of ${-change} to ${rating + change} leaves the player unrated.`);
}

/** One rating period. K is lowered so that K × games is at most 700, and the change is rounded once. */
export function fidePeriod(rating: number, games: readonly Game[], usualK: number, day: Day): Worked<RatingChange> {
  needPeriod(rating, games);
  needPositive(usualK, "K");
  refuseOnceAnEvent(rating, games, day);
  const lookups = games.map(({ opponent }, index) => {
    const gap = fideGap(rating, opponent, day).value;
    const capped = gap === rating - opponent ? "" : ", the gap counted as 400";
    return step(`Game ${index + 1}: expected score from FIDE's table${capped}`, null, { gap }, fideScore(gap).value);
  });
  const k = Math.min(usualK, Math.floor(MOST_K_TIMES_GAMES / games.length));
  const lowered = step("K, lowered so that K × games is at most 700", null, { k: usualK, games: games.length }, k);
  const scored = total(games.map(({ result }) => result));
  const expected = roundTo(total(lookups.map(({ result }) => result)), 2);
  const unrounded = k * roundTo(scored - expected, 2);
  const halvesUp = day < HALVES_UP_UNTIL;
  const change = halvesUp ? Math.floor(roundTo(unrounded + 0.5, 6)) : roundTo(unrounded);
  refuseUnderFloor(rating, change, day);
  return {
    value: { rating: rating + change, change, k, expected },
    steps: [
      ...lookups,
      ...(k < usualK ? [lowered] : []),
      step("Change, before rounding", "k * (scored - expected)", { k, scored, expected }, unrounded),
      step(`Change, with a half rounded ${halvesUp ? "up" : "away from zero"}`, null, { unrounded }, change),
      step("New rating", "rating + change", { rating, change }, rating + change),
    ],
  };
}
