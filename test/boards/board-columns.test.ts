import { describe, expect, test } from "vitest";
import { loadProfiles } from "../../lib/profiles/load.ts";
import { boardIn, boardsIn, fieldsIn, streamed, table } from "./pages.ts";

const csv = (...lines) => `${lines.join("\n")}\n`;
const namesOf = (boards) => boards.map(({ name, rows }) => [name, ...rows.map((row) => row.name)]);

describe("places", () => {
  test.each([
    ["grades", ["3p", "7d", "2k"]],
    ["grades in words", ["1 dan", "2 kyu", "5 kyu"]],
    ["mean ranks", [1.41, 2.08, 2.93]],
    ["places by something else", [3, 2, 1]],
  ])("%s are none", async (_, ranks) => {
    const page = csv("name,rank,elo", ...ranks.map((rank, at) => `m${at},${rank},${1500 - at * 100}`));
    expect(await fieldsIn(page, "rank")).toEqual([null, null, null]);
  });

  test("come from the column whose values are places", async () => {
    const page = csv("Pos,Name,Rank,Elo", "1,Ash,3p,2700", "2,Birch,7d,2600", "3,Cedar,2k,1900");
    expect(await fieldsIn(page, "rank")).toEqual([1, 2, 3]);
  });
});

describe("names", () => {
  test.each([
    ["a member's number", csv("player,handle,elo", "17,Ash 2,1500", "4,Ash 1,1400", "9,Birch,1300")],
    ["a number, under no known heading", csv("player,who,elo", "17,Ash 2,1500", "4,Ash 1,1400", "9,Birch,1300")],
    ["a team", csv("Team,Model,Elo", "North,Ash 2,1500", "South,Ash 1,1400", "East,Birch,1300")],
    ["a family", csv("model,release,elo", "Ash,Ash 2,1500", "Ash,Ash 1,1400", "Birch,Birch,1300")],
    ["a family that a version completes", csv("model,version,elo", "Ash,2,1500", "Ash,1,1400", "Birch,,1300")],
    ["a model that several entries use", csv("model,agent name,elo", "X,Ash 2,1500", "X,Ash 1,1400", "Y,Birch,1300")],
    ["R's missing heading", csv('"elo","games"', '"Ash 2",1500,3', '"Ash 1",1400,3', '"Birch",1300,3')],
    ["R's row numbers", csv('"name","elo"', '"1","Ash 2",1500', '"2","Ash 1",1400', '"3","Birch",1300')],
    ["an index with no heading", csv(",elo", "Ash 2,1500", "Ash 1,1400", "Birch,1300")],
    ["an index read back", csv("Unnamed: 0,elo", "Ash 2,1500", "Ash 1,1400", "Birch,1300")],
  ])("are found beside %s", async (_, page) => {
    expect(await fieldsIn(page, "name")).toEqual(["Ash 2", "Ash 1", "Birch"]);
  });

  test("are refused if two columns fit alike, until one is named", async () => {
    const page = csv("Player,Engine,Elo", "Ann,Ash,1500", "Bo,Birch,1400", "Cy,Cedar,1300");
    await expect(boardsIn(page)).rejects.toThrow('"Player" and "Engine" could each hold the names');
    expect((await boardIn(page, { columns: { name: "Engine" } })).rows[0].name).toBe("Ash");
  });

  test.each([
    ['<span>ash-2</span> <span class="model_org">Grove</span>', "ash-2", "Grove"],
    ['<span class="vendor">Grove</span> <b>ash-2</b>', "ash-2", "Grove"],
    ["ash-2 <small>Grove</small>", "ash-2", undefined],
    ['<a href="/">ash-2 <span class="text-xs">Grove</span></a>', "ash-2", undefined],
    ['ash-2 <span class="muted">(high)</span>', "ash-2 (high)", undefined],
  ])("are parted from the byline in %s", async (cell, ...expected) => {
    expect(await fieldsIn(table(["Model", "Elo"], [cell, 1500]), "name", "maker")).toEqual([expected]);
  });

  test("lose their control characters", async () => {
    const page = JSON.stringify({ "a\u0007b": [{ name: "A\u0008sh\u202e\uffff", elo: 1500, org: "G\u009brove" }] });
    expect(await boardIn(page)).toMatchObject({ name: "ab", rows: [{ name: "Ash", maker: "Grove" }] });
  });
});

describe("intervals", () => {
  test.each([
    ["elo,se", "1500,10", 1480.4],
    ["elo,Std. Error", "1500,10", 1480.4],
    ["elo,elo_stderr", "1500,10", 1480.4],
    ["Elo,Elo (SE)", "1500,10", 1480.4],
    ["elo,± 1 SE", "1500,±10", 1480.4],
    ["Elo ± s.e.", "1500 ± 10", 1480.4],
    ["Elo (SE)", "1500 (10)", 1480.4],
    ["elo,se,95% CI", "1500,10,±21", 1479],
    ["Elo ± SD", "1500 ± 10", null],
    ["Elo (90% CI)", "1500 ± 10", null],
    ["elo,ci", "1500,+12 | -10", 1490],
    ["elo_norm,ci_low,ci_high,ci_low_norm,ci_high_norm", "1500,1100,1200,1490,1512", 1490],
    ["elo,boot_ci_lo,boot_ci_hi", "1500,1490,1512", 1490],
    ["elo,ci_low_acc,ci_high_acc", "1500,61,64", null],
    ["elo,acc,games,lower,upper", "1500,0.6,9,0.5,0.7", null],
    ["lower,median,upper", "1490,1500,1512", 1490],
  ])("under %s, %s starts at %s", async (headings, cells, low) => {
    expect(await fieldsIn(csv(`name,${headings}`, `a,${cells}`), "rating", "low")).toEqual([[1500, low]]);
  });

  test("a caption may say that they are standard errors", async () => {
    const page = `<p>Ratings ± one standard error.</p>${table(["Model", "Elo"], ["a", "1500 ± 10"])}`;
    expect(await fieldsIn(page, "low", "high")).toEqual([[1480.4, 1519.6]]);
  });

  test("go with their own rating, as do games", async () => {
    const page = csv("name,blitz rating,blitz ci,blitz games,rapid rating,rapid ci,games", "a,1500,5,70,1600,9,99");
    expect((await boardsIn(page)).map(({ rows: [row] }) => [row.low, row.votes])).toEqual([
      [1495, 70],
      [1591, null],
    ]);
  });

  test("a median with no bounds is no rating", async () => {
    await expect(boardsIn(csv("name,median", "a,1500", "b,900"))).rejects.toThrow("no board");
  });
});

test("a status marks a row only by its word", async () => {
  const page = (first) => csv("name,elo,status", `a,1500,${first}`, "b,1400,active");
  expect(await fieldsIn(page("Provisional"), "preliminary")).toEqual([true, false]);
  expect(await fieldsIn(page("1"), "preliminary")).toEqual([false, false]);
});

test("Arena's automatic estimates and joint releases are marked", async () => {
  const entries = [
    { rank: 0, modelDisplayName: "a", rating: 1600, releaseType: null, isDay1: true },
    { rank: 1, rankUpper: 1, rankLower: 2, modelDisplayName: "b", rating: 1500, releaseType: "co_release" },
    { rank: 2, rankUpper: 1, rankLower: 2, modelDisplayName: "c", rating: 1400, releaseType: null },
  ];
  expect(await fieldsIn(streamed(`1:${JSON.stringify({ entries })}\n`), "rank", "preliminary", "estimated")).toEqual([
    [null, true, true],
    [1, true, undefined],
    [2, false, undefined],
  ]);
});

describe("a second header", () => {
  const first = ["rank,model,elo,votes", "1,a,1500,900", "2,b,1400,800"];

  test.each([
    ["in another order", ["rank,model,votes,elo", "3,c,700,1300"]],
    ["in other words", ["Name,Games,Rating,#,Licence", "c,700,1300,3,MIT"]],
    ["after an empty line", ["", "elo,model,rank,votes", "1300,c,3,700"]],
  ])("%s continues the board", async (_, rest) => {
    const board = await boardIn(csv(...first, ...rest));
    expect([board.partial, board.rows[2]]).toMatchObject([false, { name: "c", rating: 1300, votes: 700, rank: 3 }]);
  });

  test("starts another board if the ranks start again", async () => {
    expect(namesOf(await boardsIn(csv(...first, "", "Juniors", "rank,model,elo", "1,c,1300", "2,d,1200")))).toEqual([
      ["overall", "a", "b"],
      ["juniors", "c", "d"],
    ]);
  });
});

describe("a file that is cut off", () => {
  test.each([
    "rank,name,elo,votes\n1,a,1300,90\n2,b,1260,80\n3,c,1",
    "rank,name,elo,votes\n1,a,1300,90\n2,b,1260,80\n3,c,12\n",
    "rank,name,elo,votes\n1,a,1300.25,90\n2,b,1260.75,80\n3,c,1200.",
    "rank,name,elo\n1,a,1300\n2,b,1260\n3,c,120",
    "rank,name,elo\n1,a,1300\n2,b,1260\n3,Ced",
    "rank,name,elo\n1,a,1300\n2,b,1260\n3",
    "| name | elo | votes |\n|--|--|--|\n| a | 1300 | 9 |\n| b | 1260 | 9 |\n| c | 12",
    "<table><tr><td>name<td>elo<tr><td>a<td>1300<tr><td>b<td>1260<tr><td>c<td>12",
  ])("%j loses its last row, and is partial", async (page) => {
    expect(await boardIn(page)).toMatchObject({ partial: true, rows: [{ name: "a" }, { name: "b" }] });
  });

  test("keeps the cells before the cut", async () => {
    const board = await boardIn("name,elo,votes,org\na,1300,9000,x\nb,1260,90");
    expect(board).toMatchObject({ partial: true, rows: [{ votes: 9000 }, { rating: 1260, votes: null }] });
  });

  test.each(["name,elo\na,1300\nb,987", "name,elo\na,1300\nrandom,0", "name,elo\na,1300\nrandom,50\n"])(
    "%j is whole",
    async (page) => {
      expect(await boardIn(page)).toMatchObject({ partial: false, rows: { length: 2 } });
    },
  );
});

describe("what an address says", () => {
  const profiles = loadProfiles();
  const page = csv("model_name,rating,rank", "a,1500,1", "b,1400,2");
  const split = (config) =>
    `https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/${config}/latest-00000-of-00001.parquet`;

  test.each([
    ["text_style_control", true],
    ["text", false],
  ])("the data set's %s has styleControl: %s", async (config, styleControl) => {
    expect((await boardIn(page, { profiles, url: split(config) })).settings).toEqual({ styleControl });
  });

  test("a profile may say that its answers are excerpts", async () => {
    const filtering = [{ name: "A filter", match: ["boards.example"], excerpt: true }];
    expect(await boardIn(page, { profiles: filtering, url: "https://boards.example/f" })).toMatchObject({
      partial: true,
      excerpt: true,
    });
  });
});
