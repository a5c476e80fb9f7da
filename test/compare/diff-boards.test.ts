import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffBoards } from "../../lib/compare/diff-boards.ts";
import { scaleChanges } from "../../lib/compare/scale-changes.ts";
import { newFolder } from "../support/folder.ts";
import { board, row } from "./boards.ts";

const changeOf = (diff, name) => diff.changed.find((change) => change.name === name);
const shifted = (from, by) => ({
  ...from,
  rows: from.rows.map((one) => ({
    ...one,
    rating: one.rating + by,
    low: one.low && one.low + by,
    high: one.high && one.high + by,
  })),
});
const three = (facts) => board([row("A", 1300), row("B", 1200), row("C", 1100)], facts);

describe("matching", () => {
  test("an id outranks a name that another row has taken over", () => {
    const before = board([row("Lumen", 1200, { id: "old" }), row("Lumen (June)", 1250, { id: "new" }), row("Z", 9)]);
    const after = board([row("Lumen", 1251, { id: "new" }), row("Z", 10)]);
    expect(diffBoards(before, after)).toMatchObject({
      shift: 1,
      added: [],
      removed: ["Lumen"],
      renamed: [{ from: "Lumen (June)", to: "Lumen" }],
    });
  });

  test("an exact name comes before one in another case", () => {
    const diff = diffBoards(
      board([row("kite", 900), row("Kite", 1000), row("owl", 800)]),
      board([row("Kite", 1000), row("OWL", 800)]),
    );
    expect(diff).toMatchObject({ removed: ["kite"], renamed: [{ from: "owl", to: "OWL" }] });
  });

  test("ids that are line numbers are not followed", () => {
    const numbered = (...rows) => board(rows.map((one, index) => ({ ...one, id: String(index + 1) })));
    const before = numbered(row("A", 1300), row("B", 1200), row("C", 1100));
    const after = numbered(row("New", 1400), row("A", 1300), row("B", 1200), row("C", 1100));
    expect(diffBoards(before, after)).toMatchObject({ shift: 0, added: ["New"], renamed: [] });
  });

  test("namesakes are neither matched nor said to have come or gone", () => {
    const before = board([row("Lee", 1500), row("Lee", 1100), row("Kim", 1200)]);
    const diff = diffBoards(before, board([row("Lee", 1105), row("Kim", 1200)]));
    expect(diff).toMatchObject({ ambiguous: ["Lee"], added: [], removed: [], shared: 1, identical: false });
    expect(diffBoards(before, before).identical).toBe(true);
  });

  test("a looser rename is only suggested, and only at a like rating and with the same numbers", () => {
    const before = board([row("A", 1300), row("lumen_3_pro", 1200), row("Kite", 1000), row("Owl 13B", 900)]);
    const after = board([row("A", 1360), row("Lumen 3 Pro", 1262), row("Kite 2", 1250), row("Owl 33B", 960)]);
    expect(diffBoards(before, after)).toMatchObject({
      renamed: [],
      suggestedRenames: [{ from: "lumen_3_pro", to: "Lumen 3 Pro" }],
      added: ["Lumen 3 Pro", "Kite 2", "Owl 33B"],
      removed: ["lumen_3_pro", "Kite", "Owl 13B"],
    });
  });
});

describe("moves", () => {
  test("the shift is taken out before a move is held against its interval", () => {
    const rows = (...ratings) => board(ratings.map((rating, index) => row("ABCDE"[index], rating, { margin: 5 })));
    const diff = diffBoards(rows(1400, 1300, 1200, 1100, 1000), rows(1460, 1365, 1260, 1140, 1060));
    expect(diff.shift).toBe(60);
    expect(diff.changed[0]).toMatchObject({ name: "D", change: 40, move: -20, leftInterval: true });
    expect(changeOf(diff, "B")).toMatchObject({ move: 5, leftInterval: false });
    expect(changeOf(diff, "A")).toMatchObject({ change: 60, move: 0, leftInterval: false });
  });

  test("a move to either end of the interval has not left it", () => {
    const moves = [-6, -5, 5, 6].map((by) => {
      const with_ = (rating) => board([...three().rows, row("D", rating, { margin: 5 })]);
      return changeOf(diffBoards(with_(900), with_(900 + by)), "D").leftInterval;
    });
    expect(moves).toEqual([true, false, false, true]);
  });

  test("votes alone are a change, and only a smaller count has fallen", () => {
    const voted = (...counts) => board(counts.map((votes, at) => row("ABC"[at], 1300 - at, { votes })));
    expect(diffBoards(voted(50, 50, 50), voted(49, 50, 51))).toMatchObject({
      identical: false,
      fewerVotes: 1,
      events: [],
    });
  });

  test("the anchor, and a row with no interval, have none to leave", () => {
    const before = board([row("A", 1200), row("B", 1100), row("Anchor", 1000, { margin: 0 })]);
    const diff = diffBoards(before, board([row("A", 1211), row("B", 1111), row("Anchor", 1000, { margin: 0 })]));
    expect(diff.changed.map(({ leftInterval }) => leftInterval)).toEqual([null, null, null]);
  });

  test("boards with no row in common have no shift", () => {
    expect(diffBoards(three(), board([row("Z", 5)]))).toMatchObject({ shift: null, shared: 0, changed: [] });
  });

  test("a change of rank is traced to rivals that came and went", () => {
    const diff = diffBoards(
      three(),
      board([row("X", 1400), row("Y", 1250), row("B", 1200), row("C", 1100), row("Z", 1)]),
    );
    expect(changeOf(diff, "C")).toMatchObject({ before: { rank: 3 }, after: { rank: 4 }, newRivals: 2, goneRivals: 1 });
  });

  test("printed ranks are not set against bare places", () => {
    const tied = board([row("A", 1300, { rank: 1 }), row("B", 1200, { rank: 1 }), row("C", 1100, { rank: 3 })]);
    expect(diffBoards(tied, three()).changed).toEqual([]);
  });
});

test("a partial board shows no removal, and no addition after it", () => {
  const top = board([row("A", 1300)], { partial: true });
  expect(diffBoards(three(), top)).toMatchObject({ removed: [], missing: ["B", "C"] });
  expect(diffBoards(top, three())).toMatchObject({ added: [], firstSeen: ["B", "C"] });
});

describe("a board that does not say that it was cut", () => {
  const names = [..."ABCDEFGH"];
  const only = (kept) =>
    board(names.flatMap((name, at) => (kept.includes(name) ? row(name, 1300 - 40 * at, { margin: 6 }) : [])));

  test.each([
    ["ABCD", "", "EFGH"],
    ["ABCDEF", "", "GH"],
    ["ABCDEFG", "H", ""],
    ["ACEG", "BDFH", ""],
    ["ACD", "B", "EFGH"],
  ])("with only %s left, it removed [%s] and does not show [%s]", (kept, removed, missing) => {
    expect(diffBoards(only(names), shifted(only(kept), -200))).toMatchObject({
      removed: [...removed],
      missing: [...missing],
    });
  });

  test("adds nobody when it is whole again, though a small board may grow", () => {
    expect(diffBoards(only("ABCD"), shifted(only(names), 200))).toMatchObject({
      added: [],
      firstSeen: [..."EFGH"],
      events: [{ kind: "shifted" }],
    });
    expect(diffBoards(only("ABC"), only("ABCD")).added).toEqual(["D"]);
  });
});

test("an excerpt gives no places and no count of rivals", () => {
  const diff = diffBoards(three(), board([row("C", 1105)], { partial: true, excerpt: true }));
  expect(diff.changed).toMatchObject([{ after: { rank: null }, newRivals: null, goneRivals: null }]);
});

test("the same rows under a new date are flagged", () => {
  expect(diffBoards(three({ date: "2026-08-01" }), three({ date: "2026-08-22" }))).toMatchObject({
    identical: true,
    redated: true,
  });
  expect(diffBoards(three({ date: "2026-08-01" }), three({ date: "2026-08-01" })).redated).toBe(false);
});

describe("scale changes", () => {
  const anchor = (name, rating) => ({ anchor: { name, rating } });

  test.each([
    [anchor("A", 1300), anchor("B", 1200), "The anchor changed from A at 1300 to B at 1200."],
    [anchor("A", 1300), anchor("A", 1000), "The anchor changed from A at 1300 to A at 1000."],
    [{ scale: 400 }, { scale: 561 }, "The number of points that multiply the odds by ten changed from 400 to 561."],
    [{ version: "2.0" }, { version: "2.1" }, "The version changed from 2.0 to 2.1."],
    [
      { settings: { styleControl: true } },
      { settings: { styleControl: false } },
      "The setting styleControl changed from true to false.",
    ],
  ])("%j to %j", (before, after, sentence) => {
    expect(scaleChanges(three(before), shifted(three(after), -300))).toEqual([sentence]);
  });

  test("an anchor that changed or came loose is a new scale if the board moved by 59.9, and not by 0.2", () => {
    const field = [row("A", 1300, { margin: 5 }), row("B", 1200, { margin: 5 })];
    const fixed = board([...field, row("C", 1000, { margin: 0 })], anchor("C", 1000));
    const loose = board([...field, row("C", 1000, { margin: 2 })]);
    for (const later of [loose, { ...loose, ...anchor("A", 1300) }]) {
      expect(scaleChanges(fixed, shifted(later, 0.2))).toEqual([]);
      expect(scaleChanges(fixed, shifted(later, 59.9))).toHaveLength(1);
    }
  });

  test("silence is no change", () => {
    const stated = three({ ...anchor("A", 1300), version: "2", settings: { styleControl: true } });
    expect([...scaleChanges(stated, three()), ...scaleChanges(three(), stated)]).toEqual([]);
  });

  test("an anchor that has gained an interval is no longer fixed, and a renamed one still is", () => {
    const fixed = (name) => board([row(name, 1000, { id: "a", margin: 0 })], anchor(name, 1000));
    expect(scaleChanges(fixed("A"), board([row("A", 1154, { margin: 7 })]))).toHaveLength(1);
    expect(scaleChanges(fixed("A"), fixed("A (2025)"))).toEqual([]);
  });
});

describe("on any two boards", () => {
  const boards = fc
    .uniqueArray(fc.tuple(fc.integer({ min: 0, max: 30 }), fc.integer({ min: 800, max: 1600 })), {
      selector: ([name]) => name,
      minLength: 1,
      maxLength: 25,
    })
    .map((pairs) => board(pairs.map(([name, rating]) => row(`m${name}`, rating, { margin: 20 }))));
  const lost = ({ removed, missing }) => [...removed, ...missing].sort();
  const gained = ({ added, firstSeen }) => [...added, ...firstSeen].sort();
  const holds = (property) => fc.assert(fc.property(boards, boards, property), { seed: 4 });

  test("every row is accounted for, and the reverse diff is the mirror image", () =>
    holds((a, b) => {
      const [forth, back] = [diffBoards(a, b), diffBoards(b, a)];
      expect([forth.shared + lost(forth).length, forth.shared + gained(forth).length]).toEqual([
        a.rows.length,
        b.rows.length,
      ]);
      expect([gained(back), (back.shift ?? 0) + (forth.shift ?? 0)]).toEqual([lost(forth), 0]);
      expect(JSON.parse(JSON.stringify(forth))).toEqual(forth);
    }));

  test("raising the whole board changes no row's own move", () =>
    holds((a, b) => {
      const raised = board(b.rows.map(({ name, rating }) => row(name, rating + 5000, { margin: 20 })));
      const moves = ({ changed }) =>
        changed.filter(({ move }) => move !== 0).map(({ name, move, leftInterval }) => [name, move, leftInterval]);
      expect(moves(diffBoards(a, raised))).toEqual(moves(diffBoards(a, b)));
    }));
});

test("ranks that group rows are not counted as places, and the prose names the anchor and fallen votes", async () => {
  const csv = (...rows) => `rank,name,elo,ci,votes\n${rows.join("\n")}\n`;
  const folder = newFolder({
    "a.csv": csv("1,Ash,1200,±9,500", "1,Elm,1195,±9,500", "3,Oak,1100,±9,500", "4,Yew,1000,±0,500"),
    "b.csv": csv(
      "1,Fir,1192,±9,90",
      "1,Ash,1190,±9,480",
      "1,Elm,1185,±9,600",
      "4,Oak,1090,±9,600",
      "5,Yew,1000,±0,600",
    ),
  });
  const text = await folder.succeeds("diff", "a.csv", "b.csv");
  expect(text).toMatch(/Yew is the anchor[\s\S]*1 row has fewer votes/);
  expect(text).not.toContain("new above");
});
