import { expect, test } from "vitest";
import { boardIn, boardsIn, fieldsIn, tsv } from "./pages.ts";

test.each([
  ["-300–60", 40, -300, 60],
  ["-300 - 60", 40, -300, 60],
  ["-20 to +30", 5, -20, 30],
  ["-20–+30", 5, -20, 30],
  ["-20, +30", 1500, 1480, 1530],
  ["-70 to -10", -40, -70, -10],
  ["±12 (1488–1512)", 1500, 1488, 1512],
  ["[+401, inf)", 600, null, null],
  ["+401 to unbounded", 600, null, null],
])("the interval %j around %d is %s to %s", async (cell, rating, low, high) => {
  expect(await fieldsIn(tsv(["Model", "Elo", "95% CI"], ["a", rating, cell]), "low", "high")).toEqual([[low, high]]);
});

test("a margin and ends that disagree are refused", async () => {
  await expect(boardsIn(tsv(["Model", "Elo"], ["a", "1500 ±6 (1488–1512)"]))).rejects.toThrow(/two intervals/);
});

test.each(["Elo [95% CI]", "Elo (95% CI)"])("%j heads a rating with its interval, or the interval", async (heading) => {
  for (const rows of [
    [
      ["Model", heading],
      ["a", "900 [850, 960]"],
    ],
    [
      ["Model", "Elo", heading],
      ["a", 900, "[850, 960]"],
    ],
    [
      ["Model", "Elo", heading],
      ["a", 900, "850–960"],
    ],
    [
      ["Model", "Elo", heading],
      ["a", 900, "+60/-50"],
    ],
  ])
    expect(await fieldsIn(tsv(...rows), "rating", "low", "high")).toEqual([[900, 850, 960]]);
});

test.each([
  ["Range", "1410-1590", "1320-1480"],
  ["Spread", "-3.5", "2.5"],
  ["Confidence", "0.87", "0.55"],
  ["Confidence", "High", "Low"],
  ["Margin", "2.5", "-0.5"],
  ["$/game", "0.313", "1.25"],
  ["Elo before → after", "1450 → 1500", "1420 → 1400"],
])("%j over %j is not taken for anything", async (heading, one, other) => {
  const { columns } = await boardIn(tsv(["Name", "Elo", heading], ["a", 1500, one], ["b", 1400, other]));
  expect(columns).toEqual({ name: "Name", rating: "Elo" });
});

test("a first name and a surname make one name", async () => {
  const text = tsv(["Standing", "Surname", "First name", "Club", "Rating"], [1, "Johnson", "John", "Oak", 1500]);
  expect(await fieldsIn(text, "name", "rank")).toEqual([["John Johnson", 1]]);
});

test("a country that recurs yields to the one column that tells the rows apart", async () => {
  const rows = [
    ["NL", "Ash", "7B", 1500],
    ["BE", "Birch", "3B", 1400],
    ["NL", "Cedar", "1B", 1300],
  ];
  const text = tsv(["Country", "Speler", "Grootte", "Elo"], ...rows);
  expect(await fieldsIn(text, "name")).toEqual(["Ash", "Birch", "Cedar"]);
});

test.each([
  ["ranked", "Rank Name    Elo  games\n   1 Ash    1500     80\n\n \n   2 Birch  1400     80\n\n2026 was a good year"],
  ["unranked", "Name    Elo  games\nAsh    1500     80\n\nBirch  1400     80\n\nWhite advantage  4.5  1.5"],
])("a %s list goes on after empty lines", async (_, text) => {
  expect(await fieldsIn(text, "name")).toEqual(["Ash", "Birch"]);
});

test("headings that run on to a second line are no second header", async () => {
  const text = tsv(
    ["Model", "Elo", "Mean", "Worst"],
    ["", "", "score", "rank"],
    ["a", 1500, 0.7, 3],
    ["b", 1400, 0.4, 9],
  );
  expect(await fieldsIn(text, "name", "rating")).toEqual([
    ["a", 1500],
    ["b", 1400],
  ]);
});

test("a table may be a LaTeX array in Markdown", async () => {
  const array = String.raw`\begin{array}{lr} \textbf{Team} & Elo \\ \hline \text{Ash} & 1500 \end{array}`;
  expect(await fieldsIn(`# Ladder\n\n$$\n${array}\n$$\n`, "name", "rating")).toEqual([["Ash", 1500]]);
});

test("the ratings kept with each game are no boards", async () => {
  const games = [{ winner: "a", ratings: { a: 1216.5, b: 1183.5 } }];
  const text = JSON.stringify({ ratings: { a: 1250.5, b: 1190.5, c: 1159 }, games });
  expect(await fieldsIn(text, "rating")).toEqual([1250.5, 1190.5, 1159]);
});

test("a LaTeX table in Markdown does not hide the others", async () => {
  const array = "\\begin{array}{lr}\nTeam & Elo \\\\\nAsh & 1300\n\\end{array}";
  const boards = await boardsIn(`# Ladder\n\n| Model | Elo |\n|-|-|\n| R&D 2 | 1500 |\n\n\`\`\`\n${array}\n\`\`\`\n`);
  expect(boards.map(({ name, rows }) => `${name}: ${rows[0].name}`)).toEqual(["ladder: R&D 2", "latex: Ash"]);
});

test("raw strengths yield to the same on the Elo scale", async () => {
  const text = tsv(["name", "bt_score", "bt_elo"], ["a", 0.4213, 1073], ["b", -0.4213, 927]);
  expect(await fieldsIn(text, "rating")).toEqual([1073, 927]);
});

test.each([
  ["❌ No", false],
  ["No (API)", false],
  ["否", false],
  ["Non-commercial", true],
])("open weights %j is %s", async (cell, open) => {
  const text = tsv(["Model", "Elo", "Open weights"], ["a", 1500, cell], ["b", 1400, "Yes"]);
  expect(await fieldsIn(text, "open")).toEqual([open, true]);
});

test("an Elo that is merely small does not yield", async () => {
  expect(await fieldsIn(tsv(["Name", "Elo", "nElo"], ["a", 6.5, 14.1], ["b", -6.5, -14.1]), "rating")).toEqual([
    6.5, -6.5,
  ]);
});
