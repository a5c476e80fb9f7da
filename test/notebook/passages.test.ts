import { expect, test } from "vitest";
import { closestSentence, findPassages } from "../../lib/text/passages.ts";

const page = (...texts) => ({
  title: null,
  published: null,
  blocks: texts.map((text) => ({ text, kind: "paragraph", page: null })),
});
const figures = (text, words) =>
  findPassages(page(text), words).map((passage) => passage.figures.map(({ value }) => value));

test.each([
  ["It gains 91\u00a0Elo.", "gains  91\nElo"],
  ["The maker’s “best” model", `maker's "best" model`],
  ["It gains 91 Elo", "gains **91 Elo**"],
  ["See the board for more", "the [board](https://boards.example) for"],
  ["a 38 % cut", "38% cut"],
  ["leader\u00adboard", "leaderboard"],
  ["costs $5 (or more)?", "$5 (or more)?"],
])("%j holds %j", (text, words) => {
  expect(findPassages(page(text), words)).toHaveLength(1);
});

test.each([
  ["It gains 91 Elo", "gains 19 Elo"],
  ["It gains 91 Elo", "1 Elo"],
  ["a change of −5 Elo", "5 Elo"],
  ["a change of 1.5 Elo", "5 Elo"],
  ["rated 1503", "rated 150"],
  ["rated 150.3", "rated 150"],
  ["rated 1 503", "rated 1503"],
  ["It Gains 91 Elo", "gains 91 Elo"],
  ["unbeaten by all", "beaten by all"],
  ["10² votes", "102 votes"],
])("%j does not hold %j", (text, words) => {
  expect(findPassages(page(text), words)).toEqual([]);
});

test.each([
  ["has 5.6 billion parameters", "has {} billion parameters", [[5.6]]],
  ["has 5.6 billion parameters", "has {} parameters", [[5.6e9]]],
  ["over 130,000 votes, and counting", "over {} votes", [[130_000]]],
  ["from 4.7K votes", "from {}", [[4700]]],
  ["with 38% fewer", "with {} fewer", [[0.38]]],
  ["with 38% fewer", "with {}% fewer", [[38]]],
  ["a lead of −35.", "lead of {}", [[-35]]],
  ["rated nine models", "rated {} models", [[9]]],
  ["rated 1503 ± 8", "rated {} ± {}", [[1503, 8]]],
  ["GPT-4 Turbo", "{} Turbo", []],
  ["many Elo, then 5 Elo, 7 Elo and 5 Elo", "{} Elo", [[5], [7]]],
])("in %j, %j reads %j", (text, words, expected) => {
  expect(figures(text, words)).toEqual(expected);
});

test("a passage comes with its own sentence and its page", () => {
  const text = page("Intro.", "First sentence. It gains 91 Elo over v2.5 today. Last one.");
  for (const [index, block] of text.blocks.entries()) block.page = index + 1;
  expect(findPassages(text, "91 Elo")[0]).toMatchObject({ sentence: "It gains 91 Elo over v2.5 today.", page: 2 });
  expect(findPassages(text, "It gains 91 Elo over v2.5 today.")[0].sentence).toBe("It gains 91 Elo over v2.5 today.");
});

test("a sentence that stood before the edit is never its new wording", () => {
  const other = "ash-3 ranks #7 on the Arena. elm-5 is the #1 open model on the Arena.";
  const was = "ash-3 ranks #2 on the Arena, and oak-3 is in the top 10 on the Arena.";
  const left = "oak-3 is in the top 10 on the Arena.";
  expect(closestSentence(page(left, other), was, page(was, other))).toBe(left);
  expect(closestSentence(page(other), was, page(was, other))).toBeNull();
  expect(findPassages(page(other), "ranks #7")[0].sentence).toBe("ash-3 ranks #7 on the Arena.");
});

test("the closest sentence is the edited one, and an unrelated page has none", () => {
  const was = "Lumen 3 gains 91 Elo over Lumen 2.";
  expect(closestSentence(page("Hello there. Lumen 3 gains 73 Elo over Lumen 2. Bye."), was)).toBe(
    "Lumen 3 gains 73 Elo over Lumen 2.",
  );
  expect(
    closestSentence(page("We are hiring engineers and designers in all of our offices around the world."), was),
  ).toBeNull();
});
