import { expect, test } from "vitest";
import { pickBoard } from "../../lib/boards/pick-board.ts";
import { boardsIn, fieldsIn, table, tsv } from "./pages.ts";

test.each([
  ["Proprietary", false],
  ["Propretary", false],
  ["closed source", false],
  ["Ｐｒｏｐｒｉｅｔａｒｙ", false],
  ["MIT", true],
  ["CC-BY-NC-4.0", true],
  ["Non-commercial", true],
  ["open", true],
  ["Other", undefined],
  ["N/A", undefined],
  ["Unknown", undefined],
])("a licence of %s makes `open` %s", async (licence, open) => {
  const page = tsv(["Model", "Elo", "Organization", "License"], ["Ash", 1500, "Grove", licence]);
  expect(await fieldsIn(page, "maker", "open")).toEqual([["Grove", open]]);
});

test.each([
  ["Wren-Max-0919", undefined],
  ["Wren2.5-plus", undefined],
  ["Wren2.5-72B", true],
  ["Wren-Plus-72B", true],
])("the licence Wren makes `open` of %s %s", async (name, open) => {
  expect(await fieldsIn(tsv(["Model", "Elo", "License"], [name, 1500, "Wren"]), "open")).toEqual([open]);
});

test("a byline under the name gives the maker and licence", async () => {
  const page = table(["Model", "Elo"], ['<a href="/a">ash-1</a><div>Grove AI · Apache 2.0</div>', 1500]);
  expect(await fieldsIn(page, "name", "maker", "licence", "open")).toEqual([["ash-1", "Grove AI", "Apache 2.0", true]]);
});

test("an empty link to the weights means closed, unless no row has one", async () => {
  const page = (...links) =>
    JSON.stringify(
      links.map((url, at) => ({ name: `m${at}`, elo: 1500, creator: { name: "Grove" }, openWeightsUrl: url })),
    );
  expect(await fieldsIn(page("https://w.example", null), "maker", "open")).toEqual([
    ["Grove", true],
    ["Grove", false],
  ]);
  expect(await fieldsIn(page(null, null), "open")).toEqual([undefined, undefined]);
});

test.each(["rank_stylectrl", "Rank (StyleCtrl)"])("%s is a second board, of ranks alone", async (heading) => {
  const boards = await boardsIn(tsv(["Rank", heading, "Model", "Elo"], [1, 2, "Ash", 1500], [2, 1, "Birch", 1400]));
  expect(boards).toMatchObject([
    { name: "overall", settings: { styleControl: false }, rows: [{ rank: 1 }, { rank: 2 }] },
    { name: "style-control", settings: { styleControl: true }, ranksOnly: true, rows: [{ rank: 2 }, { rank: 1 }] },
  ]);
  expect(pickBoard(boards, null, "page").name).toBe("overall");
});
