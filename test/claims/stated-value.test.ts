import fc from "fast-check";
import { expect, test } from "vitest";
import { figureStating } from "../../lib/claims/stated-value.ts";
import { disclosuresIn } from "../../lib/text/disclosures.ts";
import { figuresIn } from "../../lib/text/numerals.ts";

test.each([
  ["1,417", 1417, 1],
  ["−35", -35, 1],
  ["+91", 91, 1],
  ["60%", 0.6, 0.01],
  ["57.2 percent", 0.572, 0.001],
  ["57,2 %", 0.572, 0.001],
  ["4.7K", 4700, 100],
  ["130,000", 130000, 1],
  ["1.5 million", 1500000, 100000],
  ["a million", 1000000, 1000000],
  ["#1", 1, 1],
  ["No. 2", 2, 1],
  ["No.2", 2, 1],
  ["number one", 1, 1],
  ["First", 1, 1],
  ["3rd", 3, 1],
  ["tops", 1, 1],
  ["twenty-five", 25, 1],
  ["2.5×", 2.5, 0.1],
  ["half", 0.5, 0.1],
  ["63 votes in 100", 0.63, 0.01],
])("reads %s", (printed, value, precision) => {
  expect(figuresIn(`is ${printed}.`)).toMatchObject([{ value, precision, start: 3, end: 3 + printed.length }]);
});

test.each([
  ["GPT-3.5-Turbo-0613, gemini-3-pro, v1.6.2, 4o, FLUX.2, 1.7.0 and 2026-10-15", []],
  ["741-903, 741–903 and 741 – 903", [741, 903, 741, 903, 741, 903]],
  ["1342 (+9/-7), 6.48 +- 3.12", [1342, 9, 7, 6.48, 3.12]],
  ["25 Elo in 10 games, and Rook 2 in 5 categories", [25, 10, 2, 5]],
  ["1,400ms, 1.5GB and 10²", []],
  ["a 100-point gap, 50Elo, dev -12", [100, 50, -12]],
])("figures in %s", (text, values) => {
  expect(figuresIn(text).map(({ value }) => value)).toEqual(values);
});

test.each([
  ["35 points behind", "gap", -35, 1],
  ["Gains 91 Elo", "gap", 91, 1],
  ["38% fewer parameters", "size", -0.38, 0.01],
  ["half the size", "size", -0.5, 0.1],
  ["a third of the parameters", "size", -0.67, 0.1],
  ["4x smaller", "size", -0.75, 1 / 16],
  ["twice the size", "size", 1, 1],
  ["tops the board", "rank", 1, 1],
  ["at rank 3", "rank", 3, 1],
  ["an expected score of 0.628", "win-rate", 0.628, 0.001],
  ["Lumen 3 is ranked", "rank", 3, null],
  ["Lumen 3 gains 91 Elo", "gap", 3, null],
  ["gains 91 Elo", "gap", 19, null],
  ["38% fewer parameters", "size", 0.38, null],
  ["wins 60%", "win-rate", 60, null],
  ["in the top 10", "rank", 1, null],
])("%s, as a %s of %d", (quote, kind, value, precision) => {
  expect(figureStating(quote, kind, value)?.precision ?? null).toBe(precision);
});

test("reads back any number that Intl prints", () => {
  const printed = fc.record({ digits: fc.integer({ min: -1e9, max: 1e9 }), places: fc.nat(3), commas: fc.boolean() });
  const readsBack = fc.property(printed, ({ digits, places, commas }) => {
    const value = digits / 10 ** places;
    const text = value.toLocaleString("en-US", { minimumFractionDigits: places, useGrouping: commas });
    expect(figuresIn(`rated ${text} today`)).toMatchObject([{ value, precision: 1 / 10 ** places }]);
  });
  fc.assert(readsBack, { seed: 1, numRuns: 300 });
});

test("says what a text discloses", () => {
  const of = (text) =>
    disclosuresIn({ title: null, published: null, blocks: [{ text, kind: "paragraph", page: null }] });
  expect(Object.values(of("Lumen 3 gains 91 Elo over Lumen 2."))).toEqual([false, false, false, false, false]);
  expect(of("A Bradley-Terry fit to 4,000 blind votes by paid raters, ties as half, gives 91 ± 11.")).toEqual({
    interval: true,
    votes: true,
    voters: true,
    ties: true,
    method: true,
  });
});
