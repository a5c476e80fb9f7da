import { expect, test } from "vitest";
import { boardShift } from "../../lib/compare/scale-changes.ts";
import { sameRow } from "../../lib/names/match-rows.ts";
import { board, row } from "./boards.ts";

const others = ["B", "C", "D"].map((name, at) => row(name, 1100 - at, { id: name }));
const follow = (was, now, facts = {}) => {
  const [before, after] = [board([was, ...others]), board([...now, ...others], facts)];
  const found = sameRow(was, before, after);
  if (found) expect(sameRow(found, after, before)).toBe(was);
  return found?.rating ?? null;
};

test.each([
  ["its id", row("Ash", 1300, { id: "a" }), [row("Ash (March)", 1, { id: "a" }), row("Ash", 2, { id: "b" })], {}, 1],
  ["its name", row("Ash", 1300), [row("Ash", 1), row("ash", 2)], {}, 1],
  ["its name in another case", row("Ash", 1300), [row("ASH", 1)], {}, 1],
  ["an alias", row("Ash", 1300), [row("Oak", 1)], { aliases: { ash: "Oak" } }, 1],
  ["an alias of an alias", row("Ash", 1300), [row("Yew", 1)], { aliases: { Ash: "Oak", Oak: "Yew" } }, 1],
  ["aliases in a ring", row("Ash", 1300), [row("Oak", 1)], { aliases: { Ash: "Oak", Oak: "Ash" } }, 1],
  ["an alias, over ids", row("Ash", 1300, { id: "a" }), [row("Oak", 1, { id: "b" })], { aliases: { Ash: "Oak" } }, 1],
  ["no alias to a row that was there already", row("Ash", 1300), [], { aliases: { Ash: "B" } }, null],
  ["no name that passed to another id", row("Ash", 1300, { id: "a" }), [row("Ash", 1, { id: "b" })], {}, null],
])("a row is followed by %s", (_, was, now, facts, rating) => {
  expect(follow(was, now, facts)).toBe(rating);
});

test("names decide when a site has renewed all its ids", () => {
  const renewed = board(others.map((one) => ({ ...one, id: `new ${one.id}` })));
  expect(sameRow(others[0], board(others), renewed)?.id).toBe("new B");
});

test("the board's shift is the median change, which a few rows of a partial board do not show", () => {
  const raised = others.map((one, at) => ({ ...one, rating: one.rating + [59, 60, 200][at] }));
  expect(boardShift(board(others), board(raised))).toBe(60);
  expect(boardShift(board(others), board(raised, { partial: true }))).toBeNull();
});
