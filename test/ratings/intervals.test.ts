import fc from "fast-check";
import { expect, test } from "vitest";
import { multiplierFor } from "../../lib/ratings/bradley-terry/covariance.ts";
import { clearOfNoise, gapBetween } from "../../lib/ratings/gap.ts";
import { rankRanges } from "../../lib/ratings/rank-range.ts";
import { checked, near } from "../support/working.ts";

const rated = (rating, below, above = below) => ({ rating, low: rating - below, high: rating + above });

test("quantiles agree with scipy.stats", () => {
  expect(multiplierFor()).toBeCloseTo(1.959964, 6);
  expect(multiplierFor(10) / Math.sqrt(10 / 9)).toBeCloseTo(2.262157, 6);
});

test("margins add in squares", () => {
  expect(checked(gapBetween(rated(1042.68, 12), rated(929.45, 10)))).toEqual(
    near({ gap: 113.23, low: 97.61, high: 128.85 }, 2),
  );
});

test("each end of a lopsided gap takes the halves that face it", () => {
  expect(checked(gapBetween(rated(1100, 3, 5), rated(1000, 12, 4)))).toEqual({ gap: 100, low: 95, high: 113 });
});

test("an anchor adds no margin, a missing interval leaves none, and a fit's own margin wins", () => {
  expect(checked(gapBetween(rated(1100, 9), rated(1000, 0)))).toEqual({ gap: 100, low: 91, high: 109 });
  expect(clearOfNoise(gapBetween(rated(1100, 9), { rating: 1000, low: null, high: null }).value)).toBeNull();
  expect(checked(gapBetween(rated(1100, 9), rated(1000, 9), 2))).toEqual({ gap: 100, low: 98, high: 102 });
});

test("between equals, the gap test raises a false alarm about one time in twenty", () => {
  let state = 20;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const measured = () => {
    const error = 2 + 10 * uniform();
    return rated(1200 + error * Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()), 1.96 * error);
  };
  const alarms = Array.from({ length: 20_000 }, () => clearOfNoise(gapBetween(measured(), measured()).value));
  expect(alarms.filter(Boolean).length / alarms.length).toBeCloseTo(0.05, 2);
});

test("rank ranges equal a count over every rival, ties included", () => {
  const half = fc.integer({ min: 0, max: 6 });
  const board = fc.array(fc.tuple(fc.integer({ min: 0, max: 30 }), half, half).map((figures) => rated(...figures)));
  const counts = fc.property(board, (rows) => {
    const by = (ahead, maybe) =>
      rows.map((me) =>
        [ahead, maybe].map((beats) => 1 + rows.filter((rival) => rival !== me && beats(rival, me)).length),
      );
    expect(rankRanges(rows, "intervals")).toEqual(
      by(
        (rival, me) => rival.low > me.high,
        (rival, me) => rival.high > me.low,
      ),
    );
    expect(rankRanges(rows, "ratings")).toEqual(
      by(
        (rival, me) => rival.rating > me.high,
        (rival, me) => rival.rating >= me.low,
      ),
    );
  });
  fc.assert(counts, { seed: 5, numRuns: 300 });
});
