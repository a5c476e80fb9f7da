import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findClaims } from "../../lib/claims/find.ts";
import { figureStating } from "../../lib/claims/stated-value.ts";
import { newFolder } from "../support/folder.ts";
import { readLabelled, score, textOf } from "../support/labelled.ts";
import { realTest, sharedFile } from "../support/shared.ts";

const BATCHES = join(import.meta.dirname, "../fixtures/claims");
const labelled = readdirSync(BATCHES).flatMap((file) => readLabelled(join(BATCHES, file)));
const found = (text, options) => findClaims(textOf(text), options);

test("keeps its score on the labelled sentences", () => {
  const { tallies, faults } = score(labelled);
  for (const [measure, least] of Object.entries({ precision: 0.98, recall: 0.97, names: 0.95, intervals: 0.98 })) {
    const share = tallies[measure].filter(Boolean).length / tallies[measure].length;
    expect(share, `${measure}\n${faults.join("\n")}`).toBeGreaterThanOrEqual(least);
  }
});

test.each([
  ["Rook 5 gains up to 50 Elo.", { hedge: "up-to" }],
  ["Rook 5 gains over 50 Elo.", { hedge: "over", rival: null }],
  ["Rook 5 has 8K+ votes.", { hedge: "over", value: 8000 }],
  ["Rook 5 is ~50 Elo behind Saga 2.", { hedge: "about", value: -50 }],
  ["Rook 5 is 30 ± 4 Elo behind Saga 2.", { value: -30, interval: [-34, -26] }],
  ["Rook 5 gains 25 Elo in 100 games.", { kind: "gap", value: 25 }],
  ["Rook 5 trails Saga 2 by +30 Elo.", { value: -30 }],
  ["Rook 5 moved up to 1490 Elo.", { kind: "rating", hedge: null }],
  ["Rook 5 enters the top 10 on Duelboard.", { kind: "rank", value: 10, hedge: "over" }],
  ["Rook 5 is third among open models on Duelboard.", { scope: "among open models", board: "Duelboard" }],
  ["Among open models, Rook 5 ranks third.", { scope: "among open models" }],
  ["Rook 5 is the #1 open-weights model on Duelboard.", { scope: "among open models" }],
  ["Rook 5 is #2 in coding on Duelboard.", { scope: "in coding" }],
  ["In the creative writing category, Rook 5 ranks second.", { scope: "in creative writing" }],
  ["Rook 5 is #2 in Hard Prompts on LMArena.", { scope: "in Hard Prompts", board: "LMArena" }],
  ["Rook 5 is #2 on the LMArena coding leaderboard.", { scope: "in coding", board: "LMArena" }],
  ["Rook 5 is #2 overall on Duelboard.", { scope: null, past: false, internal: null }],
  ["Rook 5 is #2 on Duelboard.", { unexplained: [] }],
  ["Rook 5 is #2 on Duelboard (open weights).", { scope: "among open models" }],
  ["Rook 5 is #2 in technical areas on Duelboard.", { unexplained: ["in technical areas"] }],
  ["Rook 5 is 20 to 40 Elo ahead of Saga 2.", { value: 40, hedge: "up-to" }],
  ["Rook 5 gained 14 Elo, overtaking Saga 2.", { value: 14, rival: null }],
  ["In our in-house tests Rook 5 ranks first.", { internal: "in-house" }],
  ["That implies a 66% win rate.", { expected: true }],
  ["Rook 5 has a 66% win rate.", { expected: false }],
  ["Last month Rook 5 ranked #21.", { past: true }],
  ["Rook 5 was rated 1400 in March.", { past: true }],
  ["Rook 5 is new. It is rated 1400.", { subject: "Rook 5", impliedSubject: true, quote: "It is rated 1400." }],
  ["Rook 5 is No. 4 vs. the field on Duelboard. Try it.", { quote: "Rook 5 is No. 4 vs. the field on Duelboard." }],
])("%s", (text, claim) => {
  expect(found(text)).toMatchObject([claim]);
});

test.each([
  "Rook 5 is #2 on Duelboard, up from #21.",
  "Rook 5 is now #2 on Duelboard (previously #21).",
  "Rook 5 climbs to #2 from #21 on Duelboard.",
])("tells the past figure from the present one: %s", (text) => {
  expect(found(text).map(({ value, past }) => [value, past])).toEqual([
    [2, false],
    [21, true],
  ]);
});

test.each([
  "Rook 5 has 12 345 votes on Duelboard.",
  "Rook 5 has 12.345 votes on Duelboard.",
  "Rook 5 has two hundred thousand votes.",
  "Rook 5 has half a million votes.",
  "Rook 5 lost the top spot on Duelboard.",
])("finds nothing sooner than a wrong figure: %s", (text) => {
  expect(found(text)).toEqual([]);
});

describe("a board's names", () => {
  test("find a subject that looks like plain words", () => {
    const text = "This week night owl is rated 1400.";
    expect(found(text)[0].subject).toBe(null);
    expect(found(text, { names: ["Night Owl"] })[0].subject).toBe("night owl");
  });

  test("do not cut a longer name short", () => {
    expect(found("Rook-4 Turbo is rated 1400.", { names: ["rook-4"] })[0].subject).toBe("Rook-4 Turbo");
  });
});

test("reads engine output in a code block, and no other code", () => {
  const block = (text) => ({ title: null, published: null, blocks: [{ text, kind: "code", page: null }] });
  const output = "Results of dev vs base (8+0.08):\nElo: 2.50 +/- 3.25, nElo: 4.00 +/- 5.00\nLOS: 93.00 %";
  expect(findClaims(block(output))).toMatchObject([
    { value: 2.5, subject: "dev", rival: "base", interval: [-0.75, 5.75] },
  ]);
  expect(findClaims(block("elo = 1500"))).toEqual([]);
});

test("any jumble of words gives only claims that their own quotes state", () => {
  const words = [...new Set(labelled.flatMap(({ text }) => text.split(" ")))];
  const jumble = fc.array(
    fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...words) }, fc.string({ unit: "binary" })),
    {
      maxLength: 30,
      size: "max",
    },
  );
  const holds = fc.property(jumble, (parts) => {
    const text = parts.join(" ");
    for (const { quote, kind, value, interval, subject, rival } of found(text)) {
      expect(text).toContain(quote);
      expect(figureStating(quote, kind, value)).not.toBe(null);
      if (interval) expect(interval[0] <= value && value <= interval[1]).toBe(true);
      if (rival) expect(rival).not.toBe(subject);
    }
  });
  fc.assert(holds, { seed: 3, numRuns: 1500 });
});

test.each([
  "1",
  "1,",
  "a",
  "a-",
  "A ",
  "(",
  "#1 ",
  "± ",
  "1400 Elo, ",
  "Rook 5, ",
  "rating of ",
  "Elo: 1 +- 1 LOS ",
  " ",
])("finishes on a long run of %j", (piece) => {
  expect(found(piece.repeat(20_000 / piece.length)).length).toBeLessThan(100);
});

test("the command lists each sentence with its claims", async () => {
  const folder = newFolder({
    "post.md": "So far **night owl** is rated `1,400` ± 5 on Duelboard.\n",
    "board.csv": "name,rating\nnight owl,1400\nlark,1300\nwren,1200\n",
    "other.md": "Nothing to see.\n",
  });
  expect(await folder.succeeds("claims", "post.md", "--board", "board.csv")).toBe(
    '1 claim\n\n"So far night owl is rated 1,400 ± 5 on Duelboard."\n  rating    1400 (1395 to 1405) · night owl · on Duelboard\n',
  );
  expect(await folder.succeeds("claims", "other.md")).toContain("No rating claims found in other.md");
  expect(await folder.refuses("claims", "missing.md")).toContain("missing.md");
});

realTest.each([
  ["posts/stockfish-16.md", ["gap 50", "rank 1"]],
  ["posts/stockfish-17.md", ["gap 46"]],
  ["boards/lmsys-blog/2023-05-03.md", ["votes 4700", "votes 4700"]],
  [
    "boards/lmsys-blog/2023-12-07.md",
    "votes 130000,votes 130000,votes 25000,votes 1500,rating 1201,rating 1152,votes 1000,rating 1112,rating 1106,votes 5000".split(
      ",",
    ),
  ],
])("finds the claims in %s, and nothing else", async (file, figures) => {
  const { claims } = await newFolder().json("claims", sharedFile(file));
  expect(claims.map(({ kind, value }) => `${kind} ${value}`)).toEqual(figures);
});
