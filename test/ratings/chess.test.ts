import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fideGap, fideK, fidePeriod, fideScore } from "../../lib/ratings/fide.ts";
import { score } from "../../lib/ratings/score.ts";
import { usChessEffectiveGames, usChessEvent, usChessK, usChessOldK } from "../../lib/ratings/us-chess.ts";
import { realTest, sharedFile } from "../support/shared.ts";
import { checked, near } from "../support/working.ts";

const games = (count, opponent, result) => Array.from({ length: count }, () => ({ opponent, result }));

describe("FIDE", () => {
  realTest("both ends of every line of table 8.1.2", () => {
    const lines = readFileSync(sharedFile("boards/fide-8.1.2/table.tsv"), "utf8").trim().split("\n").slice(1);
    expect(lines).toHaveLength(51);
    for (const [from, to, higher, lower] of lines.map((line) => line.split("\t").map(Number))) {
      for (const gap of [from, to || 2000])
        expect([fideScore(gap).value, fideScore(-gap).value]).toEqual([higher, lower]);
    }
  });

  test("the table strays from the formula", () => {
    expect(checked(fideScore(392)) - score(392)).toBeCloseTo(0.0148, 4);
    expect(checked(fideScore(560)) - score(560)).toBeCloseTo(0.0183, 4);
  });

  test.each([
    [{ rating: 1800, games: 29 }, 40],
    [{ rating: 1800, games: 30 }, 20],
    [{ rating: 2299, games: 200, age: 18 }, 40],
    [{ rating: 2300, games: 200, age: 18 }, 20],
    [{ rating: 2299, games: 200, age: 19 }, 20],
    [{ rating: 2399, games: 200 }, 20],
    [{ rating: 2400, games: 200 }, 10],
    [{ rating: 2350, games: 200, peak: 2400 }, 10],
  ])("K for %o is %d", (player, k) => expect(checked(fideK(player))).toBe(k));

  test.each([
    [2700, 2000, "2025-09-30", 400],
    [2650, 2000, "2025-10-01", 650],
    [2649, 2000, "2025-10-01", 400],
    [2000, 2700, "2025-10-01", -400],
    [2000, 2100, "2025-10-01", -100],
  ])("%d against %d on %s counts as %d", (rating, opponent, day, gap) => {
    expect(checked(fideGap(rating, opponent, day))).toBe(gap);
  });

  test("a period's change is rounded once, halves away from zero", () => {
    const change = (played) => checked(fidePeriod(2500, played, 10, "2025-01-01")).change;
    expect(change(games(1, 2465, 0.5))).toBe(-1);
    expect(change(games(1, 2535, 0.5))).toBe(1);
    expect(change(games(3, 2530, 0.5))).toBe(1);
    expect(change(games(5, 1500, 1))).toBe(4);
  });

  test("until 2022 a half was rounded up", () => {
    const change = (opponent, day) => checked(fidePeriod(2500, games(1, opponent, 0.5), 10, day)).change;
    expect([change(2465, "2021-12-31"), change(2535, "2021-12-31"), change(2465, "2022-01-01")]).toEqual([0, 1, -1]);
  });

  test.each([
    ["2012-06-30", 1200],
    ["2024-02-29", 1000],
    ["2024-03-01", 1400],
  ])("on %s a player who falls under %d is unrated", (day, floor) => {
    const losing = (rating) => fidePeriod(rating, games(1, rating, 0), 20, day);
    expect(losing(floor + 10).value.rating).toBe(floor);
    expect(() => losing(floor + 9)).toThrow(`to ${floor - 1} leaves the player unrated`);
    expect(() => losing(floor - 1)).toThrow("no player had");
  });

  test("K times games stays within 700", () => {
    expect(checked(fidePeriod(1800, games(18, 1800, 1), 40, "2025-01-01"))).toMatchObject({ k: 38, rating: 2142 });
  });

  test("refuses days whose rule it cannot apply", () => {
    expect(() => fideGap(2000, 1000, "2005-01-01")).toThrow("2009-07-01");
    expect(() => fidePeriod(2500, games(2, 1500, 1), 10, "2023-01-01")).toThrow("only once an event");
  });
});

describe("US Chess", () => {
  test("the old K", () => {
    expect([2099, 2100, 2400, 2401].map((rating) => checked(usChessOldK(rating)))).toEqual([32, 24, 24, 16]);
  });

  test("the current K rests on the games played, up to a limit set by the rating", () => {
    expect(checked(usChessEffectiveGames(1700))).toBeCloseTo(20.011787, 6);
    expect(checked(usChessK({ rating: 1700, games: 100 }, 4))).toBeCloseTo(800 / 24.011787, 5);
    expect(checked(usChessK({ rating: 1700, games: 12 }, 4))).toBe(50);
    expect(checked(usChessK({ rating: 2356, games: 100 }, 14))).toBe(12.5);
  });

  test("a bonus needs three opponents and a gain past the threshold", () => {
    const event = (played, ...rest) =>
      checked(usChessEvent({ rating: 1700, games: 16 - played.length }, played, ...rest));
    expect(event(games(3, 1700, 1))).toMatchObject(near({ k: 50, bonus: 55, rating: 1830 }));
    expect(event(games(3, 1700, 1), 14).bonus).toBe(47);
    expect(event(games(2, 1700, 1))).toMatchObject({ bonus: 0, rating: 1750 });
    expect(event(games(4, 1700, 0))).toMatchObject({ bonus: 0, rating: 1600 });
  });

  test("refuses a provisional player", () => {
    expect(() => usChessEvent({ rating: 1700, games: 8 }, games(3, 1700, 1))).toThrow("more than 8");
  });
});
