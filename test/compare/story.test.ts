import { readdirSync, readFileSync } from "node:fs";
import { load } from "cheerio";
import { expect, test } from "vitest";
import { storyOf } from "../../lib/compare/story.ts";
import { renderChart } from "../../lib/report/charts/render.ts";
import { storyChart } from "../../lib/report/charts/time.ts";
import { proseMarkdown } from "../../lib/report/prose.ts";
import { describeStory } from "../../lib/report/story-prose.ts";
import { story } from "../../lib/workspace/history.ts";
import { newFolder } from "../support/folder.ts";
import { realTest, sharedFile } from "../support/shared.ts";
import { FIELD, field, raised } from "./boards.ts";
import { addReading, BOARD, csvOf, withReadings } from "./readings.ts";

const dayAt = (index) => new Date(Date.UTC(2026, 0, 1 + index)).toISOString().slice(0, 10);
const daily = (boards) => storyOf(boards.map((board, index) => ({ board, reading: { observed: dayAt(index) } })));
const told = (found) => proseMarkdown(Object.values(describeStory(found, 30)).flat());

const LAUNCH = [
  csvOf(FIELD),
  csvOf(FIELD),
  csvOf({ ...FIELD, Yew: 1340 }, { Yew: 1000 }),
  csvOf({ ...FIELD, Yew: 1304 }, { Yew: 3000 }),
  csvOf(raised({ ...FIELD, Yew: 1290 }, 60), { Yew: 8000 }),
];

test("tells who led, how a launch settled and what happened", async () => {
  expect(await withReadings(...LAUNCH).succeeds("story", BOARD)).toBe(
    `From 1 October 2026 to 5 October 2026 the leaderboard grew from 8 rows to 9. First place changed hands twice. Ash and Yew had the longest run, of 2 days. Ash led on the last day.

Who led
-------

Leader  First seen  Last seen   Days  Lead
Ash     2026-10-01  2026-10-02     2  clear
Yew     2026-10-03  2026-10-04     2  clear, then within noise
Ash     2026-10-05  2026-10-05     1  clear

A lead is clear if it is more than noise, that is, more than the margin of error of the two ratings combined.

How launch ratings settled
--------------------------

Yew arrived at 1340 on 1,000 votes, and by 5 October 2026 stood at 1350 on 8,000 votes, which is −50 once the whole board's shift is taken out. That is more than noise.

What happened
-------------

3 October 2026: Yew arrived and took first place from Ash. It was 40 points ahead, more than noise.

4 October 2026: Yew lost 36 points, but stayed 1st.

5 October 2026: The whole board rose by 60 points, so its ratings are on a new scale and cannot be compared with earlier ones as printed. Ash took first place from Yew. It was 10 points ahead, more than noise. Yew lost 14 points against the rest of the board, and went from 1st to 2nd.

From 5 readings of ${BOARD}, board overall.
`,
  );
});

test("keeps to the days asked for, and writes Markdown with its chart", async () => {
  const folder = withReadings(...LAUNCH);
  const { events, readings } = await folder.json("story", BOARD, "--from", "2026-10-03", "--to", "2026-10-04");
  expect([readings, events]).toMatchObject([2, [{ date: "2026-10-04", kind: "moved", name: "Yew" }]]);
  expect(await folder.succeeds("story", BOARD, "--markdown", "--chart", "led.svg")).toMatch(
    /!\[Who was first .*Ash, 3 days; Yew, 2 days\.\]\(led\.svg\)\n\n\*\*Who led\*\*\n\n\| Leader/,
  );
  expect(await folder.refuses("story", BOARD, "--from", "2027-01-01")).toContain("from 2026-10-01 to 2026-10-05");
});

test("a failed, empty, cut or repeated reading is no event", async () => {
  const { Ash, Birch, Cedar, Elm } = FIELD;
  const { path } = withReadings(
    csvOf(FIELD),
    null,
    "[]",
    csvOf({ Ash, Birch, Cedar, Elm }),
    csvOf(FIELD),
    csvOf(FIELD),
  );
  expect(await story(BOARD, { workspace: path })).toMatchObject({
    events: [],
    reigns: [{ name: "Ash", days: [6, 6] }],
  });
});

test("days with no reading are credited to nobody", () => {
  const on = (observed, Birch) => ({ board: field({ ...FIELD, Birch }), reading: { observed } });
  const found = storyOf([on("2026-01-01", 1260), on("2026-01-03", 1260), on("2026-01-31", 1320)]);
  expect(found.reigns.map(({ days }) => days)).toEqual([
    [3, 30],
    [1, 28],
  ]);
  expect(told(found)).toMatch(/changed hands at least once[\s\S]*\| 3 to 30 \|[\s\S]*not read every day/);
});

test("a run goes on through a rename and a tie, and a row that returns is no launch", () => {
  const { Ash, Elm, ...rest } = FIELD;
  const aliases = { Ash: "Ash 2" };
  const named = (more) => field({ ...more, ...rest, "Ash 2": Ash, ...more }, { aliases });
  const found = daily([field(FIELD), named({}), named({ Birch: 1300 }), named({ Elm }), named({ Elm: 1183 })]);
  expect(found).toMatchObject({ reigns: [{ name: "Ash 2", days: [5, 5] }], launches: [] });
  expect(told(found)).toContain("Elm came back at 1180");
});

test("a launch that has had no new votes has not settled", async () => {
  const { path } = withReadings(csvOf(FIELD), csvOf({ ...FIELD, Yew: 1250 }), csvOf({ ...FIELD, Yew: 1251 }));
  expect((await story(BOARD, { workspace: path })).launches).toEqual([]);
});

test("a launch is followed for 90 days", () => {
  const days = Array.from({ length: 120 }, (_, day) => field({ ...FIELD, Yew: 1250 - day / 10 }));
  expect(daily([field(FIELD), ...days]).launches).toMatchObject([{ name: "Yew", move: -9, beyondNoise: true }]);
});

test("a year with a new leader each week makes a chart of 16 lanes, and a table that is cut short", async () => {
  const year = daily(
    Array.from({ length: 365 }, (_, day) => field({ ...FIELD, [`Model ${Math.floor(day / 7)}`]: 1400 })),
  );
  const $ = load(await renderChart(storyChart(year)), { xml: true });
  const texts = $("text")
    .map((_, text) => $(text).text())
    .get();
  expect(texts.filter((text) => / days?$/.test(text))).toHaveLength(16);
  expect(texts).toEqual(expect.arrayContaining(["Model 52, 1 day", "38 others, 266 days", "Jan 2026", "Oct 2026"]));
  expect(told(year)).toContain("23 shorter runs are left out");
});

realTest("a real series has its known leaders, and one new scale", async () => {
  const folder = newFolder();
  for (const name of readdirSync(sharedFile("boards/lmsys-csv"))) {
    addReading(folder, name.slice(5, 15), readFileSync(sharedFile(`boards/lmsys-csv/${name}`)));
  }
  const { reigns, events, launches } = await story(BOARD, { workspace: folder.path });
  expect(reigns.find(({ from }) => from === "2025-03-28").name).toBe("Gemini-2.5-Pro-Exp-03-25");
  expect(events.filter(({ name }) => !name)).toMatchObject([{ date: "2025-06-17", kind: "shifted", points: 18 }]);
  expect(launches.find(({ name }) => /Maverick/.test(name))).toMatchObject({
    first: { rating: 1417 },
    last: { rating: 1403 },
  });
});

test("a block tells the story in an audit, which verifies and is not renewed by a quiet day", async () => {
  const folder = withReadings(...LAUNCH);
  folder.write("audits/a.md", `---\ntitle: A\nsources:\n  trees: ${BOARD}\n---\n\n\`\`\`story\nboard: trees\n\`\`\`\n`);
  const report = async () => folder.read((await folder.json("build")).audits[0].markdown);
  const told = (markdown) => /From 1 October[\s\S]*went from 1st to 2nd/.exec(markdown)[0];
  const first = told(await report());
  expect(first).toMatch(/changed hands twice[\s\S]*!\[Who was first[\s\S]*Yew arrived at 1340/);
  addReading(folder, "2026-10-06", LAUNCH.at(-1).replaceAll("9000", "9100"));
  expect(told(await report())).toMatch(
    /^From 1 October 2026 to 6 October 2026[\s\S]*\| Ash \| 2026-10-05 \| 2026-10-06 /,
  );
  expect((await folder.json("build")).audits[0].edition).toMatch(/^2026-10-05/);
  await folder.succeeds("verify");
});
