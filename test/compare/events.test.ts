import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { eventsBetween } from "../../lib/compare/events.ts";
import { headlines } from "../../lib/report/headlines.ts";
import { board, FIELD, field, raised, row } from "./boards.ts";

const { Ash, Elm, Oak, ...REST } = FIELD;
const brief = (before, after) => eventsBetween(before, after).map(({ kind, name }) => `${kind} ${name ?? ""}`.trim());
const since = (ratings, facts) => brief(field(FIELD), field(ratings, facts));
const sentences = (before, after) => eventsBetween(before, after, new Set()).map(({ sentence }) => sentence);

describe("first place", () => {
  // Two margins of 6 combine to 8.49.
  test.each([
    [1309, 6, "Birch took first place from Ash. It was 9 points ahead, more than noise."],
    [1308, 6, "Birch took first place from Ash. It was 8 points ahead, which is within noise."],
    [
      1301,
      null,
      "Birch took first place from Ash. It was 1 point ahead; the board gives no margin to tell that from noise.",
    ],
  ])("at %d ± %s", (Birch, margin, sentence) => {
    expect(sentences(field(FIELD, {}, margin), field({ ...FIELD, Birch }, {}, margin))[0]).toBe(sentence);
  });

  test("the lead is over whoever is second now", () => {
    expect(sentences(field(FIELD), field({ ...FIELD, Yew: 1340, Pine: 1339 }))[0]).toBe(
      "Yew arrived and took first place from Ash. It was 1 point ahead of Pine, which is within noise.",
    );
  });

  test("drawing level is no event, and breaking the tie is", () => {
    const [close, level, past] = [1299, 1300, 1301].map((Birch) => field({ ...FIELD, Birch }));
    expect(brief(close, level)).toEqual([]);
    expect(sentences(level, past)[0]).toMatch(/^Birch stood first alone, after a tie with Ash\./);
  });

  test("a leader under a new name is the same leader, by its id or an alias", () => {
    const renamed = { ...REST, Elm, Oak, "Ash 1.0": Ash };
    expect(since(renamed, { aliases: { Ash: "Ash 1.0" } })).toEqual(["renamed Ash 1.0"]);
    expect(sentences(field(FIELD), field(renamed))).toContain(
      "Ash 1.0 arrived at 1300, in 1st place. It may be Ash under a new name.",
    );
  });

  test("namesakes at the top, and an excerpt that lacks it, change no leader", () => {
    const twins = () => board([row("Lee", 1300), row("Lee", 1200)]);
    expect(brief(twins(), twins())).toEqual([]);
    expect(since({ Elm, Oak }, { partial: true, excerpt: true })).toEqual([]);
  });

  test("a board of ranks alone has a leader, and no moves of its own", () => {
    const ranked = (first, Birch) =>
      board([row("Ash", 1300, { margin: 2, rank: 3 - first }), row("Birch", Birch, { margin: 2, rank: first })], {
        ranksOnly: true,
      });
    expect(sentences(ranked(2, 1200), ranked(1, 1250))).toEqual(["Birch took first place from Ash."]);
  });
});

describe("coming and going", () => {
  test("on a whole board, every row counts", () => {
    expect(since({ ...FIELD, Yew: 900 })).toEqual(["arrived Yew"]);
    expect(since({ ...REST, Ash, Elm })).toEqual(["left Oak"]);
  });

  test("on a top N, a row that only crossed the cut does not", () => {
    expect(since({ ...REST, Ash, Elm, Yew: 1200 })).toEqual(["arrived Yew"]);
    expect(since({ ...REST, Ash, Oak, Yew: 1000 })).toEqual(["left Elm"]);
    expect(since({ ...REST, Ash, Elm, Yew: 1022 })).toEqual([]);
    expect(since({ ...REST, Ash, Elm }, { partial: true })).toEqual([]);
    expect(since({ Ash, Birch: 1260, Cedar: 1220, Elm })).toEqual([]);
  });

  test("a list that says it is a top N is not said to have lost a row for good", () => {
    expect(sentences(field(FIELD), field({ ...REST, Ash, Oak }, { partial: true }))).toEqual([
      "Elm left the top 7 from 4th place.",
    ]);
  });
});

describe("moves", () => {
  test("must pass the two margins combined, once the board's shift is taken out", () => {
    expect(since({ ...FIELD, Elm: Elm + 8 })).toEqual([]);
    expect(since({ ...FIELD, Elm: Elm - 9 })).toEqual(["moved Elm"]);
    expect(since(raised(FIELD, 6))).toEqual([]);
    expect(since(raised(FIELD, 7))).toEqual(["shifted"]);
    expect(sentences(field(FIELD), field({ ...raised(FIELD, 60), Elm }))[1]).toBe(
      "Elm lost 60 points against the rest of the board, and went from 4th to 5th.",
    );
  });

  test("take the halves of lopsided intervals that face each other", () => {
    const with_ = (rating) => board([...field(REST).rows, row("Elm", rating, { low: rating - 2, high: rating + 20 })]);
    const early = board([...field(REST).rows, row("Elm", 1180, { low: 1178, high: 1182 })]);
    expect([brief(early, with_(1184)), brief(early, with_(1176))]).toEqual([["moved Elm"], []]);
  });

  test("are not told of the anchor, without margins, or across a change of method", () => {
    const anchored = (by) => board([...field(raised(REST, by)).rows, row("Oak", 1000, { margin: 0 })]);
    expect(brief(anchored(0), anchored(20))).toEqual(["shifted"]);
    expect(brief(field(FIELD, {}, null), field({ ...FIELD, Elm: 1200 }, {}, null))).toEqual([]);
    expect(brief(field(FIELD, { version: "1" }), field({ ...FIELD, Elm: 1200 }, { version: "2" }))).toEqual([
      "rescaled",
    ]);
  });

  test("a new anchor is told even if it moved nothing", () => {
    const anchored = (name, by) => field(raised(FIELD, by), { anchor: { name, rating: FIELD[name] } });
    expect(sentences(anchored("Oak", 0), anchored("Elm", 0.2))).toEqual([
      "The anchor changed from Oak at 1020 to Elm at 1180. That moved the board by no more than noise.",
    ]);
  });
});

test("drift within noise is never an event, and nor is an empty board", () => {
  const drifts = fc.array(fc.integer({ min: -4, max: 4 }), { minLength: 8, maxLength: 8 });
  const drifted = (by) =>
    Object.fromEntries(Object.entries(FIELD).map(([name, rating], at) => [name, rating + by[at]]));
  fc.assert(
    fc.property(drifts, (by) => since(drifted(by)).length === 0),
    { seed: 7 },
  );
  expect(since({})).toEqual([]);
});

test("a paragraph tells the highest rows and counts the rest", () => {
  const later = field({ ...FIELD, Yew: 1340, Pine: 1270, Lime: 1230, Box: 1190, Bay: 1110, Oak: 1000 });
  expect(headlines(eventsBetween(field(FIELD), later, new Set()), { lowest: 5, apart: false })).toBe(
    "Yew arrived and took first place from Ash. It was 40 points ahead, more than noise. Pine arrived in 3rd place and Lime in 5th. Besides that, 2 more rows arrived and 1 moved by more than noise.",
  );
});

test("a board on which thousands of rows are level has no change of leader", () => {
  const level = () => board(Array.from({ length: 5000 }, (_, at) => row(`m${at}`, 1000)));
  expect(brief(level(), level())).toEqual([]);
});

test("of two readings that may have others between them, it says only how things stand", () => {
  const later = field({ ...REST, Oak, Yew: 1340, Pine: 1270, Lime: 1230, Box: 1190, Bay: 1110 });
  expect(headlines(eventsBetween(field(FIELD), later))).toBe(
    "Yew is new, and is now first, where Ash (gone from the board) was. It is 70 points ahead of Pine, more than noise. Pine is new in 2nd place, Lime in 4th and Box in 6th. Elm was in 4th place, and is gone from the board. Besides that, 1 more row is new.",
  );
});

test("a code name that gives way to a real one is told as a likely rename, if its figures carry on", () => {
  const led = (name, rating, more) => board([row(name, rating, { margin: 9, ...more }), ...field(REST).rows]);
  const before = led("night-owl", 1302, { votes: 3600, maker: "Acme" });
  const told = (...top) => headlines(eventsBetween(before, led("Lumen 3", ...top)));
  for (const top of [
    [1302, { votes: 9000, maker: "Acme" }],
    [1302, { votes: 4200 }],
    [1305, { votes: 4200, maker: "Acme" }],
  ])
    expect(told(...top)).toMatch(/^Lumen 3 is now first, and may just be night-owl under a new name\. It is [^.]*\.$/);
  for (const top of [
    [1302, { votes: 900, maker: "Acme" }],
    [1305, { votes: 4200, maker: "Birdco" }],
  ])
    expect(told(...top)).not.toContain("new name");
});
