import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fillSlots } from "../lib/report/html/slots.ts";
import { newFolder } from "./support/folder.ts";

// The fixture was written by release 0.1.0 and must never be edited: it stands for what users have on their disks.
const BOARD = "http://127.0.0.1:48211/board";

function firstRelease() {
  const folder = newFolder();
  cpSync(join(import.meta.dirname, "fixtures/workspace-v1"), folder.path, { recursive: true });
  return folder;
}

test("format 1: every reading opens, and the workspace and its site verify", async () => {
  const folder = firstRelease();
  const { readings } = await folder.json("history", BOARD);
  expect(readings.map(({ origin, failure }) => [origin, failure !== null])).toEqual([
    ["transcribed", false],
    ["imported", false],
    ["fetched", false],
    ["fetched", false],
    ["fetched", true],
  ]);
  expect(await folder.json("verify")).toMatchObject({
    readings: 8,
    editions: [{ extracted: true }, { extracted: true }],
    differences: [],
  });
  expect(await folder.json("verify", "site")).toMatchObject({ editions: [{}, {}], differences: [] });
});

test("format 1: a new reading follows on from the old editions, and joins the old site", async () => {
  const folder = firstRelease();
  const [oldest] = readdirSync(join(folder.path, "reports/ash"));
  const text = () => fillSlots(folder.read(`site/ash/${oldest}/index.html`));
  const published = text();
  const board = folder.write("board.csv", "rank,name,rating,95% CI,votes\n1,Ash,1180,±6,990\n2,Elm,1100,±8,880\n");
  await folder.succeeds("import", board, "--url", BOARD, "--at", new Date().toISOString());
  const [audit] = (await folder.json("build")).audits;
  // 60 wins to 40 is a gap of 400 log10(1.5).
  expect(audit.values).toEqual({ latest: 80, typed: 1140, fitted: expect.closeTo(70.44, 2) });
  expect(audit.claims).toMatchObject([{ verdict: "holds", now: "fails", quote: "edited" }]);
  expect(audit.changes.figures).toMatchObject([{ before: "70", after: "80" }]);
  expect((await folder.json("publish", "--out", "site")).added).toMatchObject([{ corrects: false }]);
  expect(text()).toBe(published);
  await folder.succeeds("verify", "site");
});

test("format 1: today's wording is no correction, and the old site keeps its feed", async () => {
  const folder = firstRelease();
  const ids = () => folder.read("site/feed.xml").match(/urn:uuid:[\w-]+/g);
  const before = ids();
  expect((await folder.json("publish", "--out", "site")).added).toEqual([]);
  expect(ids()).toEqual(before);
  expect(readdirSync(join(folder.path, "reports/ash"))).toHaveLength(2);
  await folder.succeeds("verify", "site");
  await folder.succeeds("verify");
});

// Fictional, and never to be edited either. It holds a correction, a rename, a withdrawal and a reading that changed nothing.
test("format 2: the workspace and its site verify, and today's wording is no correction", async () => {
  const folder = newFolder();
  cpSync(join(import.meta.dirname, "fixtures/workspace-v2"), folder.path, { recursive: true });
  expect(await folder.json("verify")).toMatchObject({ differences: [] });
  expect((await folder.json("verify", "site")).editions).toMatchObject([{ extracted: true }, {}, {}]);
  expect(await folder.json("publish", "--out", "site")).toMatchObject({
    added: [],
    renamed: [],
    withdrawn: ["rumour"],
  });
  expect(folder.read("site/ash/2026-03-16/index.html")).toContain("We named the wrong maker.");
  await folder.succeeds("verify", "site");
});
