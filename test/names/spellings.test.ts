import fc from "fast-check";
import { expect, test } from "vitest";
import { didYouMeanRow, rowsSpelled } from "../../lib/names/spellings.ts";

const NAMES = `ash-4.1-thinking; ash-4.1; ash-4-1-fast-reasoning; Ash-4-0709; birch-3-pro-preview-0305; birch-3-flash;
  Birch-2.5-Flash-Preview-04-17; Birch-2.5-Flash-Preview-05-20; Birch-2.5-Flash-Lite; cedar-opus-4-5-20260211;
  cedar-opus-4-5-20260211-thinking-32k; cedar-opus-4; Cedar 3.5 Sonnet (20241022); Elm-V3.2; Elm-R1; Elm-4.5V;
  hazel3-235b-a22b-instruct; hazel3-32b; hazel3-vl-235b-a22b; Larch-4-Drover-03-26-Experimental; ChatGPT-9o-latest (2025-03-26);
  GPT-9-0613; Meta-Oak-3.1-405B-Instruct-fp8; Oak-3.1-Quercus-70B-Instruct; FIR.2 [klein] 9B; HappyOtter-1.0;
  Tiny Plum Pro (Birch 3 Pro Image); Yew R+ (08-2024); Yew R (08-2024); Sørli, Åse; 柳-2`;
const board = {
  date: "2026-03-10",
  rows: NAMES.split(/;\s*/).map((name) => ({ name, maker: name.startsWith("Elm") ? "Meadow AI" : undefined })),
};
const meant = (spelling, listed = board) =>
  rowsSpelled(listed, spelling).map(
    ({ row, variant, loose }) => row.name + (variant ? ` +${variant}` : "") + (loose ? "?" : ""),
  );

test.each([
  ["Ash 4.1", ["ash-4.1", "ash-4.1-thinking +thinking"]],
  ["Ash 4.1 (Thinking)", ["ash-4.1-thinking"]],
  ["Ash‑4.1 non-thinking", ["ash-4.1"]],
  ["Ash 4.1 Fast Thinking", ["ash-4-1-fast-reasoning"]],
  ["Ash 4", ["Ash-4-0709"]],
  ["Birch 3.0 Flash", ["birch-3-flash"]],
  ["Birch 3 Pro", ["birch-3-pro-preview-0305"]],
  ["Birch 3", ["birch-3-pro-preview-0305?", "Tiny Plum Pro (Birch 3 Pro Image)?"]],
  ["Birch 2.5 Flash", ["Birch-2.5-Flash-Preview-05-20", "Birch-2.5-Flash-Preview-04-17"]],
  ["Birch 2.5 Flash (April)", ["Birch-2.5-Flash-Preview-04-17"]],
  ["Birch-2.5-Flash-0417", ["Birch-2.5-Flash-Preview-04-17"]],
  ["Opus 4.5", ["cedar-opus-4-5-20260211", "cedar-opus-4-5-20260211-thinking-32k +thinking"]],
  ["Cedar Opus 4", ["cedar-opus-4"]],
  ["Sonnet 3.5", ["Cedar 3.5 Sonnet (20241022)"]],
  ["Meadow Elm 3.2", ["Elm-V3.2"]],
  ["R1", ["Elm-R1"]],
  ["Elm-R1-0528", ["Elm-R1?"]],
  ["Hazel 3 235B", ["hazel3-235b-a22b-instruct"]],
  ["Larch 4 Drover", ["Larch-4-Drover-03-26-Experimental +experimental"]],
  ["OpenAI GPT-9o (20250326)", ["ChatGPT-9o-latest (2025-03-26)"]],
  ["GPT-9", ["GPT-9-0613"]],
  ["Oak 3.1 405B", ["Meta-Oak-3.1-405B-Instruct-fp8"]],
  ["Quercus 70B", ["Oak-3.1-Quercus-70B-Instruct"]],
  ["Fir 2 Klein 9B", ["FIR.2 [klein] 9B"]],
  ["Happy Otter 1", ["HappyOtter-1.0"]],
  ["Tiny Plum Pro", ["Tiny Plum Pro (Birch 3 Pro Image)"]],
  ["Birch 3 Pro Image", ["Tiny Plum Pro (Birch 3 Pro Image)"]],
  ["Yew R+", ["Yew R+ (08-2024)"]],
  ["Yew R", ["Yew R (08-2024)"]],
  ["Ase Sørli", ["Sørli, Åse"]],
  ["柳 2", ["柳-2"]],
])("%s means %j", (spelling, rows) => {
  expect(meant(spelling)).toEqual(rows);
});

test.each([
  "Cedar Opus 4.6",
  "Ash 4.2",
  "Birch 3 Mini",
  "Birch 2.5",
  "Elm 4.5",
  "Hazel3-8B",
  "Fir 2",
  "Birch 2.5 Flash 06-17",
  "Elm V3.2 Thinking",
  "Elm V3.2 Speciale",
  "constructor",
  "",
])("%j is no row", (spelling) => {
  expect(meant(spelling)).toEqual([]);
});

test("a name that a long outdated row has in full is short for its successors too", () => {
  const rows = [
    { name: "Saga 3 Pro", rating: 1480 },
    { name: "Saga Pro", rating: 1110 },
  ];
  expect(rowsSpelled({ rows }, "Saga Pro").map(({ row, loose }) => [row.name, loose])).toEqual([
    ["Saga 3 Pro", true],
    ["Saga Pro", true],
  ]);
});

test("a recorded alias comes before all else", () => {
  expect(meant("ash 4.1", { ...board, aliases: { "Ash-4.1": "Elm-R1" } })).toEqual(["Elm-R1"]);
});

test("a message offers the rows that a name may mean, else those that look like it", () => {
  expect(didYouMeanRow(board, "Opus 4.5")).toBe(
    ' Did you mean "cedar-opus-4-5-20260211" or "cedar-opus-4-5-20260211-thinking-32k"?',
  );
  expect(didYouMeanRow(board, "hazle3-32b")).toBe(' Did you mean "hazel3-32b"?');
});

test("any row's own name means that row first", () => {
  const name = fc.string({ unit: "grapheme", minLength: 1, maxLength: 30 });
  const first = fc.property(
    name,
    (name) => rowsSpelled({ rows: [{ name }, ...board.rows] }, name)[0].row.name === name,
  );
  fc.assert(first, { seed: 11, numRuns: 500 });
});
