import { expect, test } from "vitest";
import { extractBoards } from "../../lib/boards/boards.ts";
import { loadProfiles } from "../../lib/profiles/load.ts";
import { categoryAt, profileFor, publishedFor, siteBoardFor } from "../../lib/profiles/match.ts";
import { newFolder } from "../support/folder.ts";
import { serve } from "../support/site.ts";
import { answer, inTurn, newReader, pathsOf } from "./reader.ts";

const profiles = loadProfiles();
const SERVER = "https://datasets-server.huggingface.co";
const FILES = "https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve";
const query = (config) => `dataset=lmarena-ai%2Fleaderboard-dataset&config=${config}&split=latest`;
const ROWS = JSON.stringify({
  rows: ["Ash", "Birch", "Cedar"].map((model_name, index) => ({
    row_idx: index,
    row: { model_name, rating: 1300 - index * 20, rank: index + 1, category: "overall" },
  })),
  num_rows_total: 3,
});

/** A reader that takes loopback for the site of a built-in profile. */
const readerAs = (url) => newReader({ profiles: [{ ...profileFor(profiles, url), match: ["*/api"] }] });

test.each([
  [`${SERVER}/rows?${query("text")}`, false, false],
  [`${SERVER}/rows?${query("text_style_control")}`, true, false],
  [`${SERVER}/filter?${query("text_style_control")}&where=rank%3C4`, true, true],
  [`${FILES}/ff77a170/text/latest-00000-of-00001.parquet?download=true`, false, false],
])("%s has style control %s, and is read from that very address", async (url, styleControl, excerpt) => {
  const page = { bodies: [Buffer.from(ROWS)], contentType: null, url, label: url, transcribed: false };
  expect(await extractBoards(page, { profiles })).toMatchObject([{ settings: { styleControl }, excerpt }]);
  expect(publishedFor(profiles, url)).toEqual({});
  expect(profileFor(profiles, url).credit).toContain("CC BY 4.0");
});

test("Arena's page is read from its data set, and its catalog's files from where they are", () => {
  const latest = `${FILES}/main/text_style_control/latest-00000-of-00001.parquet`;
  expect(publishedFor(profiles, "https://lmarena.ai/leaderboard/text").latest).toBe(latest);
  const catalog = "https://raw.githubusercontent.com/lmarena/arena-catalog/main/data/leaderboard-text.json";
  expect(publishedFor(profiles, catalog)).toEqual({});
});

test.each([
  ["arena.ai/leaderboard/text/coding", "text_style_control", "coding"],
  ["lmarena.ai/leaderboard/text/hard-prompts/", "text_style_control", "hard-prompts"],
  ["arena.ai/leaderboard/text/creative-writing-no-style-control", "text", "creative-writing"],
  ["arena.ai/leaderboard/vision/ocr", "vision_style_control", "ocr"],
])("%s is read from the config %s", (address, config, category) => {
  expect(publishedFor(profiles, `https://${address}`).latest).toContain(`/main/${config}/latest`);
  expect(categoryAt(profiles, `https://${address}`).category).toBe(category);
});

test("the data set's server is waited for while its index loads or it asks for fewer requests", async () => {
  const loading = answer(500, {}, '{"error":"the dataset index is loading, this may take longer than usual"}');
  const site = await serve({
    "/api": inTurn(loading, loading, loading, answer(429), answer(429), answer(200, {}, ROWS)),
    "/api/never": loading,
    "/api/broken": answer(500),
  });
  const { read } = readerAs(`${SERVER}/rows?${query("text")}`);
  expect((await read(`${site.origin}/api`)).reading).toMatchObject({
    failure: null,
    note: expect.stringMatching(/CC BY/),
  });
  expect((await read(`${site.origin}/api/never`, { limits: { patience: 30 } })).failure).toMatch(/HTTP 500/);
  await read(`${site.origin}/api/broken`);
  expect(pathsOf(site).filter((path) => path.includes("broken"))).toHaveLength(3);
});

test("Lichess's documented API is read despite robots.txt, which no workspace's profile can claim", async () => {
  const site = await serve({ "/robots.txt": "User-agent: *\nDisallow: /api/", "/api/player": "{}" });
  const url = `${site.origin}/api/player`;
  expect((await readerAs("https://lichess.org/api/player").read(url)).failure).toBeNull();
  const folder = newFolder({ "sources/a.yaml": `name: A\nmatch: ${site.origin}\ndocumentedApi: true` });
  expect((await newReader({ profiles: loadProfiles(folder.path) }).read(url)).failure).toMatch(/disallows/);
});

// The first three are from section 2.2.2 of RFC 9309.
test.each([
  ["/foo/bar/ツ", "/foo/bar/%E3%83%84", true],
  ["/foo/bar/%62%61%7A", "/foo/bar/baz", true],
  ["/foo/bar/baz", "/foo/bar/%62%61%7a", true],
  ["/%7Eash", "/~ash", true],
  ["/a|b", "/a|b", true],
  ["/a%2Fb", "/a/b", false],
])("Disallow: %s against %s is %s", async (rule, path, disallowed) => {
  const site = await serve({ "/robots.txt": `User-agent: *\nDisallow: ${rule}`, [path]: "rows" });
  const { failure } = await newReader().read(site.origin + path);
  expect(failure).toEqual(disallowed ? expect.stringMatching(/disallows/) : null);
});

test("Artificial Analysis's speech page has its profile", () => {
  const url = "https://artificialanalysis.ai/text-to-speech/leaderboard";
  expect(profileFor(profiles, url)).toMatchObject({ name: "Artificial Analysis", rankRule: "ratings" });
  expect(siteBoardFor(profiles, url).entry.board).toBe("text-to-speech");
});
