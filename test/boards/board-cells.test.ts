import { describe, expect, test } from "vitest";
import { boardIn, boardsIn, fieldsIn, table, tsv } from "./pages.ts";

describe("intervals", () => {
  test.each([
    ["8", 1495, 1511],
    ["± 5", 1498, 1508],
    ["+/- 14.2", 1488.8, 1517.2],
    ["+4/-5", 1498, 1507],
    ["'+4/-5", 1498, 1507],
    ["+14 / -15", 1488, 1517],
    ["−9/+7", 1494, 1510],
    ["+4 -5", 1498, 1507],
    ["-10/11", 1493, 1514],
    ["(-2.0, 1.9)", 1501, 1504.9],
    ["[1495, 1512]", 1495, 1512],
    ["[1495,1512]", 1495, 1512],
    ["(1,495, 1,512)", 1495, 1512],
    ["1495–1512", 1495, 1512],
    ["1495 to 1512", 1495, 1512],
    ["0/0", 1503, 1503],
    ["N/A", null, null],
  ])("%s in its own column", async (cell, low, high) => {
    expect(await fieldsIn(tsv(["Model", "Elo", "95% CI"], ["a", 1503, cell]), "low", "high")).toEqual([[low, high]]);
  });

  test.each([
    ["1503±8", 1495, 1511, false],
    ["1,503 (±8)", 1495, 1511, false],
    ["1503+14/-13Preliminary", 1490, 1517, true],
    ["1503 (1495-1510)", 1495, 1510, false],
    ["1503 (+12)", null, null, false],
    ["1503 ▲3", null, null, false],
    ["1503?", null, null, true],
    ["<span>1503</span><span>±12</span><span>95%</span>", 1491, 1515, false],
    ["1503<sup>2</sup>", null, null, false],
    ['<span style="display:none">0009</span>1503', null, null, false],
  ])("%s in the rating's cell", async (cell, ...expected) => {
    const page = table(["Model", "Score"], ["a", cell]);
    expect(await fieldsIn(page, "rating", "low", "high", "preliminary")).toEqual([[1503, ...expected]]);
  });

  test.each([
    ["signed changes", tsv(["Team", "Elo", "+/-"], ["a", 1503, "12"], ["b", 1490, "-3"])],
    ["TrueSkill's σ", tsv(["Team", "Rating", "sigma"], ["a", 25.1, 8.3], ["b", 24, 2])],
    [
      "a win rate's interval",
      tsv(["Team", "Elo", "Win rate", "95% CI"], ["a", 1503, 61, "+2/-2"], ["b", 1490, 39, "+1/-2"]),
    ],
    ["a 90% interval", tsv(["Team", "Elo", "90% CI"], ["a", 1503, 4], ["b", 1490, 5])],
  ])("%s is not taken for one", async (_, page) => {
    expect(await fieldsIn(page, "low")).toEqual([null, null]);
  });

  test.each(["4/5", "[900, 950]", "-7", "8 or 9"])("%s is refused, with its place", async (cell) => {
    await expect(boardsIn(tsv(["Model", "Elo", "CI"], ["a", 1503, cell]))).rejects.toThrow(
      `line 2: "${cell}" under "CI"`,
    );
  });
});

describe("ranks", () => {
  test("are read in their usual spellings", async () => {
    const rows = ["🥇", "#2", "3rd", "=4", "4 ▲2", "None"].map((rank, at) => [rank, `m${at}`, 1500 - at]);
    expect(await fieldsIn(tsv(["Rank", "Name", "Elo"], ...rows), "rank")).toEqual([1, 2, 3, 4, 4, null]);
  });

  test("count from 1, though the page counts from 0", async () => {
    expect(await fieldsIn("rank,name,elo\n0,a,1500\n1,b,1400", "rank")).toEqual([1, 2]);
  });

  test("of 0 mark an unranked row, even at the top", async () => {
    const page = "rank,rankUpper,rankLower,name,elo\n0,0,0,a,1600\n1,1,2,b,1500\n2,1,2,c,1499";
    expect(await fieldsIn(page, "rank", "rankRange")).toEqual([
      [null, null],
      [1, [1, 2]],
      [2, [1, 2]],
    ]);
  });

  test.each([
    [5, "4-6", [4, 6]],
    [3, "3", [3, 3]],
    [2, "1 ◄─► 4", [1, 4]],
    [11, "1012", [10, 12]],
    [5, "112", [1, 12]],
    [11, "11", [11, 11]],
    [1, "11", [1, 1]],
    [11, "1120", null],
  ])("at rank %i, the range %s is %j", async (rank, range, expected) => {
    expect(await fieldsIn(tsv(["Rank", "Rank Spread", "Model", "Elo"], [rank, range, "a", 1500]), "rankRange")).toEqual(
      [expected],
    );
  });

  test("a range that splits two ways is settled by the rivals' intervals", async () => {
    const rows = Array.from({ length: 30 }, (_, at) => [
      at + 1,
      at === 10 ? "1120" : "",
      `m${at}`,
      at < 10 ? 1600 - at : 1500 - at,
      5,
    ]);
    const ranges = await fieldsIn(tsv(["Rank", "Rank Spread", "Model", "Elo", "CI"], ...rows), "rankRange");
    expect(ranges[10]).toEqual([11, 20]);
  });

  test("bare digits are not split without a rank to go by", async () => {
    expect(await fieldsIn("rank,range,name,elo\n,17,a,1500", "rankRange")).toEqual([null]);
    expect(await fieldsIn("rank,range,name,elo\n,17,a,1500\n,18-23,b,1400", "rankRange")).toEqual([
      [17, 17],
      [18, 23],
    ]);
  });

  test("may stand under a sort arrow, but a data frame's index is none", async () => {
    expect(await fieldsIn("↑↓,name,elo\n1,a,1500\n3,b,1400", "rank")).toEqual([1, 3]);
    expect(await fieldsIn(",name,elo\n0,a,1500\n1,b,1400", "rank")).toEqual([null, null]);
  });

  test("a range that a spreadsheet made into a date is refused", async () => {
    await expect(boardsIn("rank,range,name,elo\n4,04-Jun,a,1500")).rejects.toThrow("turned it into a date");
  });
});

describe("figures saved from a spreadsheet", () => {
  test.each([
    ['name,elo,votes\na,"1,503","6,583"', 1503, 6583],
    ["name;elo;votes\na;1503,5;6.583", 1503.5, 6583],
    ["name;elo;votes\na;1.503,5;6 583", 1503.5, 6583],
    ["name;elo;votes\na;1.503;6.583", 1503, 6583],
    ["name;elo;votes\na;1.503;12\nb;987;9", 1503, 12],
    ["name,elo,se,votes\na,1.503E+03,1.0E+01,１２", 1503, 12],
    ["name;elo;se\na;1503;12,5", 1503, null],
    ["name;elo;ci\na;1.503;7,5", 1503, null],
    ["name;elo;votes\na;1'503.5;6583.0", 1503.5, 6583],
    ["name,score,votes\n<b>a</b>,1.503E+03,1.2E+03\n<b>b</b>,1.4E+03,5", 1503, 1200],
    ["name;elo;votes\na;952,506;12.000", 952.506, 12000],
    ["name,elo,votes\na,952.506,4.7K", 952.506, null],
    ['name, elo, votes\na, 1503, "6,583"', 1503, 6583],
  ])("%j", async (page, rating, votes) => {
    expect((await fieldsIn(page, "rating", "votes"))[0]).toEqual([rating, votes]);
  });

  test.each([
    ["name;elo\na;1.503\nb;1.498", 'line 2: the rating "1.503" is ambiguous'],
    ["name;elo\na;1503,5\nb;1498.25", 'line 3: "1498.25" under "elo" is not a number with a decimal comma'],
    ["name,elo,votes\na,1,503,200", "line 2: it has 4 cells under 3 headings"],
    ['name,elo\na,1500\n"b,1400\nc,1300', "line 3: a quote is not closed"],
    [Buffer.from("name,elo\nJosé,1500", "latin1"), /line 2: the name .* is not UTF-8/],
  ])("%j is refused", async (page, message) => {
    await expect(boardsIn(page)).rejects.toThrow(message);
  });

  test("decimals are those of most ratings", async () => {
    expect((await boardIn("name,elo\na,1503.45\nb,1400.5\nc,1300.25\nd,1000\ne,952.506")).decimals).toBe(2);
    expect((await boardIn("name,elo\na,1503.0\nb,1400.0")).decimals).toBe(1);
  });
});

describe("names", () => {
  test.each([
    ['<svg><title>Acme</title></svg><div><a href="/">lumen-3</a></div><span>Acme · MIT</span>', "lumen-3"],
    ['Acme<br><a href="/">lumen-3</a><br>Acme · MIT', "lumen-3"],
    ['<a href="/"><img alt="Norway"></a> <a href="/">Ada Byrne</a><sup class="reference">[1]</sup>', "Ada Byrne"],
    ['<a href="/">Lumen 3</a> (0613)', "Lumen 3 (0613)"],
    ['<a href="/">Lumen 3</a> Turbo', "Lumen 3 Turbo"],
    ['Lumen 3 (<a href="/">paper</a>)', "Lumen 3"],
    ["<span>Lumen 3</span><span>NEW</span>", "Lumen 3"],
    ['Lumen 3 <a href="/"><img> Open Weights</a>', "Lumen 3"],
    ['<span>GM</span> <a href="/">Ada Byrne</a>', "Ada Byrne"],
    ["<div>Lumen 3</div><div>Acme</div>", "Lumen 3"],
    ["🥇 <b>Lumen</b>-3", "Lumen-3"],
    ["Lumen 10²", "Lumen 10²"],
    ["DALL·E 3", "DALL·E 3"],
    ["Acme Labs lumen-3 Acme Labs · MIT", "lumen-3"],
    ["lumen-3 (high) Acme Labs · MIT", "lumen-3 (high)"],
    ["NA", "NA"],
  ])("%s", async (cell, name) => {
    expect(await fieldsIn(table(["Model", "Elo"], [cell, 1500]), "name")).toEqual([name]);
  });

  test("namesakes stay apart", async () => {
    expect(await fieldsIn("name,elo\nLi,1500\nLi,1400\nWu,1300", "name", "rating")).toEqual([
      ["Li", 1500],
      ["Li", 1400],
      ["Wu", 1300],
    ]);
  });

  test("a log of ratings is not a board", async () => {
    await expect(boardsIn("name,elo\na,1500\nb,1400\na,1510\nb,1390")).rejects.toThrow("most of its names recur");
  });
});

test.each(["ci", "se"])("an infinite number under %s is no interval", async (heading) => {
  const script = `const rows = [{ name: "a", elo: 1500, ${heading}: Infinity }, { name: "b", elo: 1400, ${heading}: 0 }]`;
  expect(await fieldsIn(script, "low")).toEqual([null, 1400]);
});

test.each([" ", "\u202f", "'"])("ranks are kept beside ratings whose thousands are parted by %j", async (mark) => {
  const rows = [
    [1, "a", `1${mark}221`],
    [2, "b", `1${mark}042`],
    [75, "c", "929"],
  ];
  const { excerpt, columns } = await boardIn(tsv(["rank", "name", "elo"], ...rows));
  expect([excerpt, columns.rank]).toEqual([true, "rank"]);
});
