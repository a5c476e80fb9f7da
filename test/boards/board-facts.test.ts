import { describe, expect, test } from "vitest";
import { pickBoard } from "../../lib/boards/pick-board.ts";
import { loadProfiles } from "../../lib/profiles/load.ts";
import { boardIn, boardsIn, table } from "./pages.ts";

const json = JSON.stringify;
const names = async (...page) => (await boardsIn(...page)).map(({ name }) => name);
const RANKED = "rank,name,elo\n1,a,1500\n2,b,1400";

describe("whether rows are missing", () => {
  test.each([
    ["a whole board", RANKED, {}, false, false],
    ["tied ranks", "rank,name,elo\n1,a,1500\n1,b,1499\n3,c,1400", {}, false, false],
    ["a hole in the ranks", "rank,name,elo\n1,a,1500\n5,b,1400", {}, true, true],
    ["a row of dots", "name,elo\na,1500\n...,...\nb,1400", {}, true, true],
    ["a top-N title", `Top 2 players\n${RANKED}`, {}, true, false],
    ["a stated total", `# 69 models\n${RANKED}`, {}, true, false],
    ["a range past the last row", "rank,range,name,elo\n1,1-4,a,1500", {}, true, false],
    ["a name with no rating", "name,elo\na,1500\nb,N/A", {}, true, false],
    ["a rating that is a word", "name,elo\na,1500\nb,inf", {}, true, false],
    ["a header printed again", `${RANKED}\nrank,name,elo\n3,c,1300`, {}, false, false],
    ["a next page", json({ has_more: true, rows: [{ name: "a", elo: 1500 }] }), {}, true, false],
    ["typed top rows", RANKED, { transcribed: true }, true, false],
    ["typed rows with a blank rank", "rank,name,elo\n,a,1500\n,b,1400", { transcribed: true }, true, true],
    [
      "an article's table",
      `<p>${"Long prose. ".repeat(300)}</p>${table(["Model", "Elo"], ["a", 1500])}`,
      {},
      true,
      true,
    ],
  ])("%s", async (_, page, options, partial, excerpt) => {
    expect(await boardIn(page, options)).toMatchObject({ partial, excerpt });
  });
});

describe("lines above the header", () => {
  const stated = {
    date: "2026-10-15",
    version: "2.1",
    anchor: { name: "Lumen 2 [dev]", rating: 1000 },
    totalVotes: 12345,
  };

  test.each([
    `# date: 2026-10-15\n# version: 2.1\n# anchor: Lumen 2 [dev] = 1000\n# votes: 12,345\n${RANKED}`,
    `Image board v2.1, as of 15 October 2026\nLumen 2 [dev] is fixed at 1000\n12,345 votes\n${RANKED}`,
    `date;2026-10-15\nversion;v2.1\nanchor;Lumen 2 [dev] (1000)\nvotes;12345\n${RANKED.replaceAll(",", ";")}`,
    "# Images v2.1\nOct 15, 2026\n12,345 votes\nAnchor: Lumen 2 [dev] at 1000\n\n| Name | Elo |\n|--|--|\n| a | 1500 |",
    "# Images v2.1\n\nUpdated 2026-10-15. Total votes: 12,345. Anchor: Lumen 2 [dev] = 1000.\n\n| Name | Elo |\n|--|--|\n| a | 1500 |",
  ])("%j", async (page) => {
    expect(await boardIn(page)).toMatchObject(stated);
  });

  test.each(["Exported 2026-10-15", "Read on 2026-10-15", "With lumen-2026-10-15", "Updated 01/02/2026"])(
    "%s is not the board's date",
    async (line) => {
      expect((await boardIn(`${line}\n${RANKED}`)).date).toBeNull();
    },
  );
});

test("JSON states a board's date, totals and settings, but its fetch time is not its date", async () => {
  const entries = [{ id: "k1", name: "a", elo: 1000, ciDelta: 0, releaseType: "pre_release" }];
  const leaderboard = {
    params: { category: "overall", styleControl: true },
    entries,
    voteCutoffISOString: "2026-02-26T13:00:00.000Z",
    totalVotes: 77,
  };
  expect(await boardIn(json({ leaderboard }))).toMatchObject({
    date: "2026-02-26T13:00:00Z",
    totalVotes: 77,
    settings: { styleControl: true },
    anchor: { name: "a", rating: 1000 },
    rows: [{ id: "k1", preliminary: true }],
  });
  expect((await boardIn(json({ fetched_at: "2026-02-26", entries }))).date).toBeNull();
});

test("Ordo's anchor is the row with no error", async () => {
  const page = " # PLAYER : RATING ERROR\n 1 Alpha 2 : 71.0 22.0\n 2 Beta : 0.0 ----";
  expect((await boardIn(page)).anchor).toEqual({ name: "Beta", rating: 0 });
});

describe("several boards", () => {
  const profiles = loadProfiles();
  const url = "https://datasets-server.huggingface.co/rows?dataset=lmarena-ai%2Fleaderboard-dataset&config=text";
  const record = (category, day, model_name, rating, rank) => ({
    row: { model_name, rating, rank, category, leaderboard_publish_date: day },
  });
  const rows = ["2026-01-01", "2026-02-01"].flatMap((day) =>
    ["overall", "coding"].flatMap((category) => [
      record(category, day, "a", 1500, 1),
      record(category, day, "b", 1400, 2),
    ]),
  );
  const paged = (total, partial) =>
    [rows.slice(0, 3), rows.slice(3)].map((rows) => json({ rows, num_rows_total: total, partial }));

  test("paged data is one board for each category and date", async () => {
    const boards = await boardsIn(paged(8, false), { url, profiles });
    expect(boards.map(({ name, date, rows, partial }) => [name, date, rows.length, partial])).toEqual([
      ["overall", "2026-02-01", 2, false],
      ["overall/2026-01-01", "2026-01-01", 2, false],
      ["coding", "2026-02-01", 2, false],
      ["coding/2026-01-01", "2026-01-01", 2, false],
    ]);
    expect(pickBoard(boards, null, "page")).toMatchObject({
      date: "2026-02-01",
      name: "overall",
      rankRule: "intervals",
    });
  });

  test.each([
    [9, false],
    [8, true],
  ])("paged data of %i rows with partial: %s is partial", async (total, partial) => {
    expect((await boardsIn(paged(total, partial), { url, profiles })).map((board) => board.partial)).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  test("a category that only describes each row parts nothing", async () => {
    expect(await names("rank,name,category,elo\n1,a,junior,1500\n2,b,senior,1400")).toEqual(["overall"]);
  });

  test("each of several rating columns is a board, and none is chosen", async () => {
    const boards = await boardsIn("name,blitz rating,rapid rating,peak rating\na,1500,1600,1700");
    expect(() => pickBoard(boards, null, "page")).toThrow(/several boards.*: blitz-rating, rapid-rating\.$/);
    expect(pickBoard(boards, "Rapid Rating", "page").rows[0].rating).toBe(1600);
    expect(() => pickBoard(boards, "bullet", "page")).toThrow('page has no board named "bullet"');
  });

  test("a row's own categories are boards within the main one", async () => {
    const data = [{ name: "a", elo: 1200, categories: [{ style_category: "anime", elo: 1100 }] }];
    const boards = await boardsIn(json({ meta: { endpoint: "images" }, data }));
    expect(boards.map(({ name, rows }) => [name, rows[0].rating])).toEqual([
      ["images", 1200],
      ["images/anime", 1100],
    ]);
    expect(pickBoard(boards, null, "page").name).toBe("images");
  });

  test("a history beside a board is passed over", async () => {
    const history = table(["Year", "Player", "Rating"], ...[1, 2, 3, 4].map((year) => [2000 + year, "a", 2800 + year]));
    expect(await names(`<h2>Now</h2>${table(["Player", "Rating"], ["a", 2830])}<h2>Then</h2>${history}`)).toEqual([
      "now",
    ]);
  });

  test("names leave out dates and versions, and are unique", async () => {
    const board = (elo) => table(["Name", "Elo"], ["a", elo]);
    expect(await names(`${board(1500)}${board(1400)}<h2>Blitz v1.2 (3 May 2026)</h2>${board(1300)}`)).toEqual([
      "board-1",
      "board-2",
      "blitz",
    ]);
  });
});

describe("named columns", () => {
  const page = "Member,Strength,Elo,Error\na,1500,900,7";

  test("override detection", async () => {
    const board = await boardIn(page, { columns: { name: "member", rating: 2, interval: "none" } });
    expect(board).toMatchObject({
      columns: { name: "Member", rating: "Strength" },
      rows: [{ rating: 1500, low: null }],
    });
  });

  test("must exist", async () => {
    await expect(boardsIn(page, { columns: { rating: "Strenght" } })).rejects.toThrow('Did you mean "Strength"?');
  });

  test("of a profile do not apply to typed rows, but its other facts do", async () => {
    const options = { url: "https://www.eloratings.net/World.tsv", profiles: loadProfiles() };
    expect((await boardIn("1\t1\tNA\t1400\t−3", options)).rows).toMatchObject([{ name: "NA", rating: 1400 }]);
    expect((await boardIn(RANKED, { ...options, transcribed: true })).voters).toMatch(/football/);
  });
});
