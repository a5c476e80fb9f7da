import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkClaims } from "../../lib/workspace/draft/check.ts";
import { draftAudit } from "../../lib/workspace/draft/draft.ts";
import { newFolder } from "../support/folder.ts";

// An invented site and board. The ratings are 20 apart and the margins 6, so no two rows overlap.
const DAY = "2026-03-10";
const URL = "https://duelboard.example/text";
const MODELS = [
  ["rook-5.1-thinking", "Rook 5.1 Thinking", "Northlight", "Proprietary"],
  ["saga-3-pro-preview-0305", "Saga 3 Pro", "Grove", "Proprietary"],
  ["rook-5.1", "Rook 5.1", "Northlight", "Proprietary"],
  ["tarn-opus-4-5-20260211", "Tarn Opus 4.5", "Copse", "Proprietary"],
  ["Wren-V3.2", "Wren v3.2", "Meadow", "MIT"],
  ["saga-2.5-flash", "Saga 2.5 Flash", "Grove", "Proprietary"],
  ["heron3-235b-a22b-instruct", "Heron3-235B", "Fen", "Apache 2.0"],
  ["tarn-opus-4-20250601", "Tarn Opus 4", "Copse", "Proprietary"],
].map(([row, said, maker, licence], index) => ({
  row,
  said,
  maker,
  licence,
  rank: index + 1,
  rating: 1480 - 20 * index,
}));
const STYLE_RANKS = [2, 3, 4, 1, 5, 6, 7, 8];
const BOARD = `rank,rank_stylectrl,model,score,95% CI,votes,organization,license
${MODELS.map(({ rank, row, rating, maker, licence }) => `${rank},${STYLE_RANKS[rank - 1]},${row},${rating},±6,${rank}000,${maker},${licence}`).join("\n")}\n`;
const CATEGORIES = JSON.stringify(
  Object.fromEntries(
    Object.entries({ overall: MODELS, coding: MODELS.toReversed(), math: MODELS }).map(([category, models]) => [
      category,
      models.map(({ row }, index) => ({
        name: row,
        rating: { overall: 1480, coding: 1533, math: 1511 }[category] - 20 * index,
        ci95: 6,
      })),
    ]),
  ),
);

function checker(files = { "board.csv": BOARD }) {
  const { path } = newFolder(files);
  const boards = Object.keys(files).map((ref) => ({ ref, url: URL, at: DAY }));
  return (text, options) => checkClaims({ workspace: path, text, boards, date: DAY, ...options });
}

const brief = ({ claims }) =>
  claims.map(({ verdict, kind, value, subject, rival, category }) =>
    [verdict, kind, value, subject, rival, category].filter(Boolean).join(" "),
  );

test.each([
  ["Wren v3.2 is the #1 open model on Duelboard.", ["holds rank 1 Wren-V3.2"]],
  ["Excluding proprietary systems, Heron3-235B ranks first on Duelboard.", ["fails rank 1 heron3-235b-a22b-instruct"]],
  ["Saga 3 Pro is 20 Elo behind the leader on Duelboard.", ["holds gap -20 saga-3-pro-preview-0305 rook-5.1-thinking"]],
  ["On Duelboard, Opus 4.5 is +80 on the last version.", ["holds gap 80 tarn-opus-4-5-20260211 tarn-opus-4-20250601"]],
  ["Saga 2.5 Flash has a Duelboard score above 1300.", ["holds rating 1300 saga-2.5-flash"]],
  [
    "The gap between Wren v3.2 and Saga 3 Pro on Duelboard is 60 points.",
    ["holds gap -60 Wren-V3.2 saga-3-pro-preview-0305"],
  ],
  ["Tarn Opus 4.5 is #1 on Duelboard with style control.", ["caveat rank 1 tarn-opus-4-5-20260211"]],
  [
    "Saga 3 Pro is out. On Duelboard it is #2. Its thinking variant is #1.",
    ["holds rank 2 saga-3-pro-preview-0305", "unknown rank 1 Saga 3 Pro thinking"],
  ],
  [
    "On Duelboard, Rook 5.1 is third and the thinking variant is first.",
    ["holds rank 3 rook-5.1", "holds rank 1 rook-5.1-thinking"],
  ],
  [
    "On Duelboard Saga 3 Pro beats Opus 4.5 and Wren 3.2.",
    ["holds order saga-3-pro-preview-0305 tarn-opus-4-5-20260211", "holds order saga-3-pro-preview-0305 Wren-V3.2"],
  ],
  ["Rook 5.1 and Wren v3.2 share third place on Duelboard.", ["holds rank 3 rook-5.1", "fails rank 3 Wren-V3.2"]],
  [
    "- **Duelboard news**\n  - Saga 3 Pro is out.\n  - It has 2,000 votes.",
    ["holds votes 2000 saga-3-pro-preview-0305"],
  ],
  ["Saga 3 Pro is #2 on Duelboard. Yes: Saga 3 Pro is #2 on Duelboard!", ["holds rank 2 saga-3-pro-preview-0305"]],
  ["Duelboard UpdateSaga 3 Pro is Top 5", ["holds rank 5 saga-3-pro-preview-0305"]],
  ["Wren v3.2 is out. On Duelboard, Saga 3 Pro is ahead of it.", ["holds order saga-3-pro-preview-0305 Wren-V3.2"]],
  [
    "Wren v3.2 and Opus 4.5 are new on Duelboard, and Heron3-235B trails both.",
    ["holds order Wren-V3.2 heron3-235b-a22b-instruct", "holds order tarn-opus-4-5-20260211 heron3-235b-a22b-instruct"],
  ],
  ["Wren v3.2 got rated on Duelboard and it's... 5th lol", ["holds rank 5 Wren-V3.2"]],
  ["I don't see why the MIT-licensed Wren v3.2 (a 9B model!) is 5th on Duelboard.", ["holds rank 5 Wren-V3.2"]],
  ["Wren v3.2, now in Easel Studio, is #1 on Duelboard.", ["fails rank 1 Wren-V3.2"]],
  ["Duelboard update\n\nThe order changed:\n\n- Wren v3.2 is #1", ["fails rank 1 Wren-V3.2"]],
  ["Wren v3.2 scores 1400 in blind listening on Duelboard.", ["holds rating 1400 Wren-V3.2"]],
  // 1460 happens to be Saga's rating.
  ["Saga 3 Pro is on Duelboard. Wren v3.2 is close behind at 1460.", ["fails rating 1460 Wren-V3.2"]],
  [
    "Wren v3.2 is on Duelboard. The gap to Saga 3 Pro is still 60 points.",
    ["holds gap -60 Wren-V3.2 saga-3-pro-preview-0305"],
  ],
  [
    "Opus 4.5 debuted at #4 on Duelboard, and rises to #1 with style control.",
    ["holds rank 4 tarn-opus-4-5-20260211", "caveat rank 1 tarn-opus-4-5-20260211"],
  ],
  [
    "On Duelboard Saga 3 Pro is ahead of Opus 4.5, and Wren v3.2 is fifth.",
    ["holds order saga-3-pro-preview-0305 tarn-opus-4-5-20260211", "holds rank 5 Wren-V3.2"],
  ],
  ["From Duelboard: results! We ran Wren v3.2 for a week and it scores 1400.", ["holds rating 1400 Wren-V3.2"]],
  [
    "Duelboard has Saga 3 Pro in second place and Wren v3.2 in fifth.",
    ["holds rank 2 saga-3-pro-preview-0305", "holds rank 5 Wren-V3.2"],
  ],
  ["Wren v3.2 is, surprisingly, #5 on Duelboard.", ["holds rank 5 Wren-V3.2"]],
  ["On Duelboard Wren v3.2 is no better than Saga 3 Pro.", []],
  [
    "Wren v3.2's Duelboard score of 1400 puts it in front of the pricier Opus 4.",
    ["holds rating 1400 Wren-V3.2", "holds order Wren-V3.2 tarn-opus-4-20250601"],
  ],
  ["Tarn Opus 4 5 20260211 scores 1420 on Duelboard.", ["holds rating 1420 tarn-opus-4-5-20260211"]],
  ["Tarn Opus 4-5 is #8 on Duelboard.", ["fails rank 8 tarn-opus-4-5-20260211"]],
  [
    "On Duelboard Heron3-30B trails Opus 4, and the 235B is at 1360.",
    ["unknown order tarn-opus-4-20250601 Heron3-30B", "holds rating 1360 heron3-235b-a22b-instruct"],
  ],
  [
    "Saga 3 Pro is out on Duelboard, while the open one (Wren-V3.2) scores 1400, below Opus 4.5.",
    ["holds rating 1400 Wren-V3.2", "holds order tarn-opus-4-5-20260211 Wren-V3.2"],
  ],
  [
    "On Duelboard Wren v3.2 trails Opus 4.5, with Saga 2.5 Flash 20 Elo behind it.",
    ["holds order tarn-opus-4-5-20260211 Wren-V3.2", "holds gap -20 saga-2.5-flash Wren-V3.2"],
  ],
  [
    "On Duelboard nobody is near Saga 3 Pro, whose lead over Wren v3.2 is 60 points.",
    ["holds gap 60 saga-3-pro-preview-0305 Wren-V3.2"],
  ],
  [
    "In a week of two open weights launches, Opus 4.5 is somehow 4th on Duelboard.",
    ["holds rank 4 tarn-opus-4-5-20260211"],
  ],
  ["On Duelboard Wren v3.2 is within 70 points of Saga 3 Pro.", ["holds gap -70 Wren-V3.2 saga-3-pro-preview-0305"]],
  ["On Duelboard Wren v3.2 is within 5 points of Saga 3 Pro.", ["fails gap -5 Wren-V3.2 saga-3-pro-preview-0305"]],
  ["On Duelboard Wren v3.2 has an Elo below 1450.", ["holds rating 1450 Wren-V3.2"]],
  ["On Duelboard Wren v3.2 has an Elo below 1350.", ["fails rating 1350 Wren-V3.2"]],
  ["On Duelboard Wren v3.2 is three places behind Saga 3 Pro.", ["holds order saga-3-pro-preview-0305 Wren-V3.2"]],
  ["On Duelboard Wren v3.2 is ten places behind Saga 3 Pro.", ["unknown order saga-3-pro-preview-0305 Wren-V3.2"]],
  ["Wren v3.2 did well in our own tests, and it is 5th on Duelboard.", ["holds rank 5 Wren-V3.2"]],
  ["Opus 4.5 is Copse's best model on Duelboard.", ["holds rank 1 tarn-opus-4-5-20260211"]],
  ["Rook 5.1 Thinking is on Duelboard, 40 points over the chat build.", ["holds gap 40 rook-5.1-thinking rook-5.1"]],
  ["Tarn is #8 on Duelboard.", ["holds rank 8 tarn-opus-4-20250601"]],
  ["Tarn is #6 on Duelboard.", ["unknown rank 6 Tarn"]],
  ["Opus 4.5 is out on Duelboard!\n\n- Surpasses Wren v3.2", ["holds order tarn-opus-4-5-20260211 Wren-V3.2"]],
  ["**Rook 5.1 climbs**: fans hailed Rook 5.1 Thinking as #1 on Duelboard.", ["holds rank 1 rook-5.1-thinking"]],
  [
    "Wren v3.2 is 5th on the Duelboard Leaderboard after Opus 4.5's arrival, at 1400 Elo.",
    ["holds rank 5 Wren-V3.2", "holds rating 1400 Wren-V3.2"],
  ],
  [
    "On Duelboard Heron3-235B is 40 points behind the 744B Wren v3.2.",
    ["holds gap -40 heron3-235b-a22b-instruct Wren-V3.2"],
  ],
  [
    "On Duelboard Wren v3.2 beats Opus 4, with a score of 1,300.",
    ["holds order Wren-V3.2 tarn-opus-4-20250601", "fails rating 1300 Wren-V3.2"],
  ],
  ["Ahead of Opus 4's launch, Duelboard has Wren v3.2 at #5.", ["holds rank 5 Wren-V3.2"]],
  ["Saga 3 Pro (03-05) is #2 on Duelboard.", ["holds rank 2 saga-3-pro-preview-0305"]],
  ["## Open models\n\nWren v3.2 is #5 on Duelboard.", ["holds rank 5 Wren-V3.2"]],
  ["## Open models\n\nWren v3.2 is #1 on Duelboard.", ["holds rank 1 Wren-V3.2"]],
  [
    "On Duelboard Saga 3 Pro beats Wren v3.2, and the latter beats Opus 4.",
    ["holds order saga-3-pro-preview-0305 Wren-V3.2", "holds order Wren-V3.2 tarn-opus-4-20250601"],
  ],
  ["Duelboard top three: it is all change. Wren v3.2 is new.", []],
  [
    "Opus 4.5 on Duelboard:\nOverall (StyleCtrl): #1\nOverall: #4",
    ["caveat rank 1 tarn-opus-4-5-20260211", "holds rank 4 tarn-opus-4-5-20260211"],
  ],
  ["Saga 3 Pro trails only Rook 5.1 Thinking on Duelboard.", ["holds order rook-5.1-thinking saga-3-pro-preview-0305"]],
  ["Opus 4 is Copse's second-best model on Duelboard.", ["holds rank 2 tarn-opus-4-20250601"]],
  ["Rook 5.1 without thinking is #1 on Duelboard.", ["fails rank 1 rook-5.1"]],
  ["Saga 3 Pro leads Wren v3.2 by 50-60 points on Duelboard.", ["caveat gap 60 saga-3-pro-preview-0305 Wren-V3.2"]],
  [
    "Wren v3.2 trails #2 Saga 3 Pro by 60 points on Duelboard.",
    ["holds rank 2 saga-3-pro-preview-0305", "holds gap -60 Wren-V3.2 saga-3-pro-preview-0305"],
  ],
  ["Saga 3 Pro was overtaken by Wren v3.2 on Duelboard.", ["fails order Wren-V3.2 saga-3-pro-preview-0305"]],
  ["Wren v3.2, an open-weights model, is now #1 on Duelboard.", ["fails rank 1 Wren-V3.2"]],
  [
    "Opus 4.5 and Tarn Opus 4 score 1340 and 1420 respectively on Duelboard.",
    ["fails rating 1340 tarn-opus-4-5-20260211", "fails rating 1420 tarn-opus-4-20250601"],
  ],
  [
    "Saga 3 Pro is #2 on Duelboard, followed by Wren v3.2 (-60).",
    [
      "holds rank 2 saga-3-pro-preview-0305",
      "holds order saga-3-pro-preview-0305 Wren-V3.2",
      "holds gap -60 Wren-V3.2 saga-3-pro-preview-0305",
    ],
  ],
  [
    "Saga 3 Pro's lead over Wren v3.2 on Duelboard is down to 60 points.",
    ["holds gap 60 saga-3-pro-preview-0305 Wren-V3.2"],
  ],
  ["Opus 4.5 is #1 on Duelboard (no style control).", ["fails rank 1 tarn-opus-4-5-20260211"]],
  ["Saga 3 Pro replaces Wren v3.2 at #2 on Duelboard.", ["holds rank 2 saga-3-pro-preview-0305"]],
  ["Big news!Saga 3 Pro joins Duelboard.It ranks #2", ["holds rank 2 saga-3-pro-preview-0305"]],
])("%s", async (text, claims) => {
  expect(brief(await checker()(text))).toEqual(claims);
});

test.each([
  ["Wren v3.2 is the only open model in the top 5 on Duelboard.", ["holds rank 5 Wren-V3.2"]],
  ["Wren v3.2 is one of only two open models in the top 8 on Duelboard.", ["holds rank 8 Wren-V3.2"]],
  ["Saga 3 Pro is the only non-Northlight model in the Duelboard top 3.", ["holds rank 3 saga-3-pro-preview-0305"]],
  ["Wren v3.2 is the only open model above 1380 on Duelboard.", ["holds rating 1380 Wren-V3.2"]],
  ["Wren v3.2 is the only open model above 1300 on Duelboard.", ["fails rating 1300 heron3-235b-a22b-instruct"]],
  ["Only Saga 3 Pro is above 1450 Elo on Duelboard.", ["fails rating 1450 rook-5.1-thinking"]],
  ["Opus 4.5 beats every open model on Duelboard.", ["holds order tarn-opus-4-5-20260211 Wren-V3.2"]],
  ["Wren v3.2 beats every Copse model on Duelboard.", ["fails order Wren-V3.2 tarn-opus-4-5-20260211"]],
  ["Wren v3.2 is ahead of every Saga on Duelboard.", ["fails order Wren-V3.2 saga-3-pro-preview-0305"]],
  ["Wren v3.2 outranks all other open models on Duelboard.", ["holds order Wren-V3.2 heron3-235b-a22b-instruct"]],
  ["Wren v3.2 is tied with Saga 3 Pro on Duelboard.", ["fails gap Wren-V3.2 saga-3-pro-preview-0305"]],
  [
    "Saga 3 Pro shares second place with Wren v3.2 on Duelboard.",
    ["fails gap saga-3-pro-preview-0305 Wren-V3.2", "holds rank 2 saga-3-pro-preview-0305"],
  ],
  ["Wren v3.2 scores just over 1390 on Duelboard.", ["holds rating 1390 Wren-V3.2"]],
  ["Wren v3.2 scores just over 1300 on Duelboard.", ["fails rating 1300 Wren-V3.2"]],
  ["Wren v3.2 scores just shy of 1410 on Duelboard.", ["holds rating 1410 Wren-V3.2"]],
  ["Wren v3.2 scores just under 1500 on Duelboard.", ["fails rating 1500 Wren-V3.2"]],
  ["Wren v3.2 has a little over 1,000 votes on Duelboard.", ["fails votes 1000 Wren-V3.2"]],
  [
    "Duelboard standings: 1. Rook 5.1 Thinking (1480) 2. Wren v3.2",
    ["holds rank 1 rook-5.1-thinking", "holds rating 1480 rook-5.1-thinking", "fails rank 2 Wren-V3.2"],
  ],
  [
    "Duelboard's top 2:\n\n1. Rook 5.1 Thinking\n2. Wren v3.2",
    ["holds rank 2 rook-5.1-thinking", "fails rank 2 Wren-V3.2"],
  ],
  ["Just outside the Duelboard top 2:\n\n1. Wren v3.2", []],
  ["Rook 5.1 Thinking is #1 on Duelboard by a mile.", ["holds rank 1 rook-5.1-thinking"]],
  ["Wren v3.2 is fifth on Duelboard. When it launched in November it scored 1450.", ["holds rank 5 Wren-V3.2"]],
  [
    "Wren v3.2 is fifth on Duelboard. It sits above Heron3-235B, although Grove's Saga 3 Pro is 60 points ahead of it.",
    [
      "holds rank 5 Wren-V3.2",
      "holds order Wren-V3.2 heron3-235b-a22b-instruct",
      "holds gap 60 saga-3-pro-preview-0305 Wren-V3.2",
    ],
  ],
  [
    "# Wren v3.2\n\nWe fine-tuned Heron3-235B on chat logs. On Duelboard it ranks above Saga 2.5 Flash.",
    ["holds order Wren-V3.2 saga-2.5-flash"],
  ],
  ["Meadow is the #4 lab on Duelboard.", ["holds rank 4 Wren-V3.2"]],
  ["Wren v3.2 lifts Meadow to second among labs on Duelboard.", ["fails rank 2 Wren-V3.2"]],
  ["Fen is the #2 open lab on Duelboard.", ["holds rank 2 heron3-235b-a22b-instruct"]],
  ["Wren v3.2 is old news. Grove reclaims #1 on Duelboard.", ["fails rank 1 saga-3-pro-preview-0305"]],
  ["Grove holds #2 and #6 on Duelboard.", ["holds rank 2 saga-3-pro-preview-0305", "holds rank 6 saga-2.5-flash"]],
  ["Grove is ahead of Copse on Duelboard.", ["holds order saga-3-pro-preview-0305 tarn-opus-4-5-20260211"]],
])("beyond the figure: %s", async (text, claims) => {
  expect(brief(await checker()(text))).toEqual(claims);
});

test("a draft of a place among labs gets the verdict that `check` gives, and names the lab", async () => {
  const { path } = newFolder({ "board.csv": BOARD, "post.md": "Meadow is the #4 lab on Duelboard.\n" });
  const boards = [{ ref: "board.csv", url: URL, at: DAY }];
  const { audits } = await draftAudit({ workspace: path, post: { ref: "post.md" }, boards, date: DAY });
  expect(audits[0].claims).toMatchObject([{ verdict: "holds", title: "Meadow: 4th place among labs" }]);
});

test("an overall score after a list of categories is no item of that list", async () => {
  const text =
    "On Duelboard, Tarn Opus 4 is first in both coding and vision, and its overall score of 1340 is no surprise.";
  const { claims } = await checker({ "board.json": CATEGORIES })(text);
  expect(claims.filter(({ verdict }) => verdict === "fails")).toEqual([]);
  expect(brief({ claims })).toContain("holds rank 1 tarn-opus-4-20250601 coding");
});

test.each([
  "Wren v3.2 joined Duelboard ahead of Rook 5.1.",
  "Wren v3.2 beats Rook 5.1 to the Duelboard leaderboard.",
  "Wren v3.2 at one point ranked #1 on Duelboard.",
  "Wren v3.2 topped out at 1490 on Duelboard.",
  "Wren v3.2 ended January in 2nd place on Duelboard.",
  "Wren v3.2 costs a tenth of the #1 model on Duelboard.",
  "Wren v3.2 is decent. The top model on Duelboard scores 1480.",
  "Wren v3.2 is old. The next one is #2 on Duelboard.",
  "On long tasks Wren v3.2 ranks first on Duelboard.",
  "When it comes to games, Wren v3.2 is #1 on Duelboard.",
  "Of the three new models, Wren v3.2 ranks first on Duelboard.",
  "Dollar for dollar, Wren v3.2 beats Rook 5.1 on Duelboard.",
  "By next month Wren v3.2 is #1 on Duelboard.",
])("what is not said of today's whole board is not refuted: %s", async (text) => {
  const { claims } = await checker()(text);
  expect(claims.map(({ verdict }) => verdict)).not.toContain("fails");
});

test("a claim of every category is as true as in its worst", async () => {
  const check = checker({ "board.json": CATEGORIES });
  const verdictOn = async (words) => brief(await check(`Rook 5.1 Thinking is ${words} on Duelboard.`));
  expect(await verdictOn("#1 in every category")).toEqual(["fails rank 1 rook-5.1-thinking coding"]);
  expect(await verdictOn("#1 across the board")).toEqual(["unknown rank 1 rook-5.1-thinking coding"]);
  expect(await verdictOn("top 8 in all categories")).toEqual(["holds rank 8 rook-5.1-thinking"]);
});

test("a family's name for a licence does not show that its hosted tier is open", async () => {
  const check = checker({ "board.csv": BOARD.replace("Wren-V3.2", "Wren-Max").replace("MIT", "Wren") });
  const caveat = (words) => [{ verdict: "caveat", reason: expect.stringContaining(words) }];
  const best = async (name) => (await check(`${name} is the best open model on Duelboard.`)).claims;
  expect(await best("Wren Max")).toMatchObject(caveat("does not show that it is among open-weights models"));
  expect(await best("Heron3-235B")).toMatchObject(caveat("no clear licence for Wren-Max"));
});

test("a site's bare name may mean any of its boards that were given", async () => {
  const board = (rows) => `model,score,95% CI\n${rows.map((row) => `${row},±6`).join("\n")}\n`;
  const { path } = newFolder({
    "text.csv": board(["rook-5,1480", "saga-3,1460", "wren-2,1440"]),
    "code.csv": board(["wren-2,1555", "saga-3,1525", "rook-5,1505"]),
  });
  const boards = ["text", "code"].map((name) => ({
    ref: `${name}.csv`,
    url: `https://arena.ai/leaderboard/${name}`,
    at: DAY,
  }));
  const check = async (text) => (await checkClaims({ workspace: path, text, boards, date: DAY })).claims;
  expect(await check("Wren 2 scores 1555 on Arena.")).toMatchObject([{ verdict: "holds", board: "Code Arena" }]);
  expect(await check("Wren 2 is #3 on Arena.")).toMatchObject([{ verdict: "holds", board: "Text Arena" }]);
  expect(await check("Wren 2 is #1 on Arena.")).toMatchObject([{ verdict: "unknown", choices: { length: 2 } }]);
  expect(await check("Saga 3 is #1 on Arena.")).toMatchObject([{ verdict: "fails" }]);
});

// Each is true of the board, or says nothing of it, or is false in a way that no claim can hold.
test.each([
  "Opus 4 briefly topped the Duelboard leaderboard.",
  "Opus 4 spent two weeks at #1 on Duelboard.",
  "Opus 4's reign at #1 on Duelboard is over.",
  "Opus 4 lost its #1 spot on Duelboard.",
  "Saga 3 Pro has fallen out of the Duelboard top 5.",
  "Saga 3 Pro falls just short of the top spot on Duelboard.",
  "Wren v3.2 almost beats Opus 4.5 on Duelboard.",
  "Wren v3.2 is closing in on 1450 Elo on Duelboard.",
  "Wren v3.2 is on track to take #1 on Duelboard.",
  "Wren v3.2 is poised to overtake Opus 4.5 on Duelboard.",
  "Bettors give Wren v3.2 a 12% chance of being #1 on Duelboard.",
  "My predictions for Duelboard:\n\n- Wren v3.2: #1",
  "Opus 4.5 is the best Tarn on Duelboard.",
  "Duelboard is fun, but in my experience Wren v3.2 beats Opus 4.5.",
  "Wren v3.2 deserves to be #1 on Duelboard.",
  "Neither Opus 4 nor Opus 4.5 beats Wren v3.2 on Duelboard.",
  "I doubt Wren v3.2 is #1 on Duelboard.",
  "Opus 4 trails only Saga 3 Pro on Duelboard.",
  "Only Saga 3 Pro beats Opus 4 on Duelboard.",
  "Opus 4 sits right behind Rook 5.1 Thinking on Duelboard.",
  "The distilled version of Wren v3.2 is #5 on Duelboard.",
  "Wren v3.2 is #1 on Duelboard's search leaderboard.",
  "Wren v3.2 is #1 on price on Duelboard.",
  "Rook aside, Saga 3 Pro is #1 on Duelboard.",
  "Wren v3.2 is the best Chinese model on Duelboard.",
  "A fine-tune of Wren v3.2 is #1 on Duelboard.",
  "Heron3-235B ranks second to last on Duelboard.",
  "Wren v3.2 is chasing the #1 spot on Duelboard.",
  "Wren v3.2 is far from being #1 on Duelboard.",
  "Wren v3.2 struggles to beat Saga 3 Pro on Duelboard.",
  "Wren v3.2's replacement scores 1500 on Duelboard.",
  "A rival to Wren v3.2 has taken #1 on Duelboard.",
  "Wren v3.2 is fine, but the leader scores 1490 on Duelboard.",
  "Rook 5.1 Thinking is #1 on Duelboard per dollar.",
  "Wren v3.2 is the #1 budget pick on Duelboard.",
  "Wren v3.2 is #1 on Duelboard, apart from the closed ones.",
  "Sorted by price, Wren v3.2 is #1 on Duelboard.",
  "For legal work, Wren v3.2 beats Saga 3 Pro on Duelboard.",
  "Duelboard news. #1: Wren v3.2 got cheaper.",
])("%s gets no verdict", async (text) => {
  expect((await checker()(text)).claims.filter(({ verdict }) => verdict !== "unknown")).toEqual([]);
});

describe("what users most want to hear", () => {
  test("true only of a variant", async () => {
    const [claim] = (await checker()("Rook 5.1 is #1 on Duelboard.")).claims;
    expect(claim).toMatchObject({ verdict: "caveat", subject: "rook-5.1-thinking" });
    expect(claim.reason).toMatch(/thinking variant/);
  });

  test("true only under a setting", async () => {
    const [claim] = (await checker()("Tarn Opus 4.5 is #1 on Duelboard.")).claims;
    expect(claim.verdict).toBe("caveat");
    expect(claim.reason).toMatch(/style control/);
  });
});

test("one figure for a list is a claim for each category, and a rating shows which category it is of", async () => {
  const check = checker({ "board.json": CATEGORIES });
  expect(brief(await check("Tarn Opus 4 is #1 in coding, math and poetry on Duelboard."))).toEqual([
    "holds rank 1 tarn-opus-4-20250601 coding",
    "fails rank 1 tarn-opus-4-20250601 math",
  ]);
  expect(brief(await check("Duelboard is odd. Filter to coding and Opus 4 is first. Heron3-235B is second."))).toEqual([
    "holds rank 1 tarn-opus-4-20250601 coding",
    "holds rank 2 heron3-235b-a22b-instruct coding",
  ]);
  expect(brief(await check("Tarn Opus 4 scores 1371 in coding and 1533 in math on Duelboard."))).toEqual([
    "fails rating 1371 tarn-opus-4-20250601 coding",
    "fails rating 1533 tarn-opus-4-20250601 math",
  ]);
  expect(brief(await check("Duelboard has added coding prompts to its site. Tarn Opus 4 scores 1533."))).toEqual([
    "holds rating 1533 tarn-opus-4-20250601 coding",
  ]);
});

test.each([
  ["Saga 3 Pro is rated 1600.", /does not name this leaderboard/],
  ["Saga 3 Pro is rated 1600 on Easel.", /about Easel/],
  ["Saga 3 Pro is rated 1600 on Duelboard Vision.", /Vision/],
  ["In our internal tests Saga 3 Pro is rated 1600.", /own tests/],
  ["Saga 3.1 Pro is rated 1460 on Duelboard.", /no entry spelled “Saga 3.1 Pro”/],
  ["Saga 3 is rated 1600 on Duelboard.", /may mean a model that is not listed/],
  ["An experimental build of Wren v3.2 is rated 1600 on Duelboard.", /may mean a model that is not listed/],
  ["Wren v3.2 is #1 among small models on Duelboard.", /part of the field/],
  ["Wren v3.2 ranks first on Duelboard by speed.", /part of the field/],
  ["Duelboard has Wren v3.2 at #1 on the with-audio board.", /part of the field/],
  ["Apart from Wren v3.2, Heron3-235B is the best open model on Duelboard.", /words “Apart from Wren v3.2”/],
  ["Heron3-235B is the best open model on Duelboard that fits on one card.", /that fits on one card” may change/],
  ["Heron3-235B is the #1 open model on Duelboard under 300B parameters.", /under 300B/],
  ["Heron3-235B is the best non-reasoning open model on Duelboard.", /part of the field/],
  ["Wren v3.2 is on Duelboard. In Portraits it is #1.", /part of the field/],
  ["Wren v3.2 has 200 new votes on Duelboard.", /other votes/],
  ["Wren v3.2 is up 14 points on Duelboard.", /no rival/],
  ["## Coding\n\nWren v3.2 is rated 1600 on Duelboard.", /Coding/],
  ["Wren v3.2 is on Duelboard. night owl ranks #1.", /words “night owl ranks”/],
  ["Wren v3.2 is the only open model in the top 7 on Duelboard.", /says “only”, .* heron3-235b/],
  ["Saga 3 Pro is the only model ahead of Wren v3.2 on Duelboard.", /says “only”, .* tarn-opus-4-5/],
  ["Wren v3.2 is the only European model in the top 5 on Duelboard.", /whether another “European model”/],
  ["Wren v3.2 beats every European model on Duelboard.", /words “every European model”/],
  ["Rook 5.1 Thinking is #1 across the board on Duelboard.", /about every category/],
  ["Wren v3.2 is ten places behind Saga 3 Pro on Duelboard.", /3 places apart/],
  ["Grove is #4 on Duelboard.", /names a lab/],
])("%s is unknown, for its true reason", async (text, reason) => {
  expect((await checker()(text)).claims).toMatchObject([{ verdict: "unknown", reason: expect.stringMatching(reason) }]);
});

test("a saved board is of the day in its name, as an imported one is", async () => {
  const { path } = newFolder({ [`board-${DAY}.csv`]: BOARD });
  const boards = [{ ref: `board-${DAY}.csv`, url: URL }];
  const result = await checkClaims({ workspace: path, text: "Saga 3 Pro is #2 on Duelboard.", boards, date: DAY });
  expect(brief(result)).toEqual(["holds rank 2 saga-3-pro-preview-0305"]);
});

test("ways of reading that disagree are listed with their results", async () => {
  const [claim] = (await checker({ "board.json": CATEGORIES })("Tarn Opus 4 shines at coding. It is #1 on Duelboard."))
    .claims;
  expect(claim.verdict).toBe("unknown");
  expect(claim.choices).toEqual([
    "False of tarn-opus-4-20250601 (Duelboard)",
    "True of tarn-opus-4-20250601 (Duelboard, coding)",
  ]);
});

test("a newsletter's counters, prices, handles and other benchmarks are no claims, and one model can be picked out", async () => {
  const check = checker();
  const newsletter = `# Weekly
- **[Wren v3.2 runs on a laptop](https://forum.example/1)** (Activity: 1401): it costs $1,400 and needs a 3090.
- @rook_fan says Rook 5.1 is #1 on SWE-bench with 74.2%, ahead of Saga 3 Pro.
- **Duelboard**: Saga 3 Pro is #2, up from #7. Heron3-235B scores 1360.
- Saga 3 Pro's OfficeBench Elo is 1711.`;
  const all = await check(newsletter);
  expect(brief(all)).toEqual(["holds rank 2 saga-3-pro-preview-0305", "holds rating 1360 heron3-235b-a22b-instruct"]);
  expect(all.leftOut.map(({ value }) => value)).toEqual(expect.arrayContaining([7, 1711]));
  expect(brief(await check(newsletter, { about: "Heron 3" }))).toEqual(["holds rating 1360 heron3-235b-a22b-instruct"]);
});

test("true and false things about a board, active and passive, get no wrong verdict", async () => {
  const check = checker();
  // Rook 5.1 is left out: what is false of it may be true of its variant.
  const model = fc.constantFrom(...MODELS.filter(({ row }) => row !== "rook-5.1"));
  const ordinal = (place) => ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"][place - 1];
  const wordings = {
    rating: (a, _, n) => [
      `${a} is rated ${n}`,
      `${a} scores ${n} Elo`,
      `a rating of ${n} was earned by ${a}`,
      `${a} sits at ${n}`,
    ],
    rank: (a, _, n) => [
      `${a} is #${n}`,
      `${a} ranks ${ordinal(n)}`,
      `${ordinal(n)} place is held by ${a}`,
      `${a} has taken the #${n} spot`,
    ],
    order: (a, b) => [
      `${a} beats ${b}`,
      `${b} is beaten by ${a}`,
      `${b} trails ${a}`,
      `${a} is trailed by ${b}`,
      `${b} has been overtaken by ${a}`,
      `${a} ranks above ${b}`,
      `${b} is rated lower than ${a}`,
    ],
    gap: (a, b, n) => [
      `${a} leads ${b} by ${n} Elo`,
      `${b} is outscored by ${a} by ${n} Elo`,
      `${b} is ${n} points behind ${a}`,
      `${a} is trailed by ${b} by ${n} points`,
      `${b} is led by ${a} by ${n} points`,
      `${a} has a ${n}-point lead over ${b}`,
    ],
  };
  const frames = [
    (words) => `On Duelboard, ${words}.`,
    (words) => `${words} on Duelboard.`,
    (words) => `- **Duelboard update**: at $3 per million tokens, ${words}, people say.`,
    (words) => `Duelboard has new results. Oddly, ${words}.`,
  ];
  const statement = fc
    .tuple(fc.constantFrom(...Object.keys(wordings)), model, model, fc.boolean(), fc.nat(), fc.constantFrom(...frames))
    .filter(([, a, b]) => a !== b);
  let decided = 0;
  const RUNS = 400;
  const neverWrong = fc.asyncProperty(statement, async ([kind, a, b, honest, pick, frame]) => {
    const lead = a.rating - b.rating;
    const figure = {
      rating: a.rating + (honest ? 0 : 47),
      rank: honest ? a.rank : ((a.rank + 3) % 8) + 1,
      gap: Math.abs(lead) + (honest ? 0 : 47),
    }[kind];
    const isTrue = kind === "order" ? lead > 0 : honest && (kind !== "gap" || lead > 0);
    const options = wordings[kind](a.said, b.said, figure);
    const text = frame(options[pick % options.length]);
    const { claims } = await check(text);
    const trueUnderSetting =
      (kind === "rank" && STYLE_RANKS[a.rank - 1] === figure) ||
      (kind === "order" && STYLE_RANKS[a.rank - 1] < STYLE_RANKS[b.rank - 1]);
    for (const { verdict, subject, rival } of claims.filter(({ verdict }) => verdict !== "unknown")) {
      expect(isTrue ? ["holds", "caveat"] : trueUnderSetting ? ["caveat"] : ["fails"], text).toContain(verdict);
      expect([subject, rival], text).toContain(a.row);
    }
    decided += Number(claims.some(({ verdict }) => verdict !== "unknown"));
  });
  await fc.assert(neverWrong, { seed: 2026, numRuns: RUNS });
  expect(decided / RUNS).toBeGreaterThan(0.95);
});
