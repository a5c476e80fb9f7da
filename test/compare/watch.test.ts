import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { eventLines, watch } from "../../lib/workspace/watch.ts";
import { newFolder } from "../support/folder.ts";
import { serve } from "../support/site.ts";
import { FIELD } from "./boards.ts";
import { addReading, BOARD, csvOf } from "./readings.ts";

const LONG = { ...FIELD, Pine: 980, Lime: 940, "box-2": 900, Bay: 860 };
const brief = ({ events }) => events.map(({ kind, name }) => `${kind} ${name ?? ""}`.trim());

/** Each call stores the next day's readings, and watches. */
function watching(more = "", options = {}) {
  const folder = newFolder({ "watch.yaml": `boards:\n  - url: ${BOARD}\n${more}` });
  let day = 10;
  const next = (...boards) => {
    for (const board of boards)
      addReading(folder, `2026-10-${day++}`, board && (typeof board === "string" ? board : csvOf(board)));
    return watch({ workspace: folder.path, stored: true, ...options });
  };
  return { folder, next };
}

test("reads a site, is silent until something happens, and says it once", async () => {
  const pages = { "/board": csvOf(FIELD) };
  const { origin } = await serve(pages);
  const folder = newFolder({ "watch.yaml": `boards:\n  - url: ${origin}/board\n    title: Trees\n` });
  expect(await folder.refuses("watch")).toContain("--allow-private");
  const run = () => folder.run("watch", "--allow-private");
  expect(await run()).toEqual({ code: 0, stdout: "", stderr: "" });
  pages["/board"] = csvOf({ ...FIELD, Ash: 1295, Birch: 1265, Yew: 1200 });
  expect(await run()).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/^[\d-]{10} {2}Trees: Yew arrived at 1200, in 4th place\.\n$/),
  });
  expect(await run()).toEqual({ code: 0, stdout: "", stderr: "" });
});

test("tells all that was stored since the last watch, and no earlier history", async () => {
  const { folder, next } = watching("    title:\n    rows:\n");
  expect(brief(await next({ ...FIELD, Elm: 1100 }, FIELD))).toEqual([]);
  addReading(folder, "2026-01-01", csvOf({ ...FIELD, Oak: 1500 }));
  expect(brief(await next({ ...FIELD, Yew: 1000 }, null, FIELD))).toEqual(["arrived Yew", "left Yew"]);
  expect(JSON.parse(folder.read("watch-state.json")).version).toBe(1);
});

test("below the top ten it follows only the rows that are named, through a rename", async () => {
  const { folder, next } = watching("    rows: [Box 2, Bey]\n");
  expect((await next(LONG)).warnings).toEqual([
    expect.stringContaining('does not list "Bey" yet. Did you mean "Bay"?'),
  ]);
  expect(brief(await next({ ...LONG, Lime: 960, "box-2": 920, Bay: 840 }))).toEqual(["moved Lime", "moved box-2"]);
  folder.write("sources/trees.yaml", "name: Trees\nmatch: boards.example\naliases:\n  box-2: Crate\n");
  const { "box-2": _, ...rest } = { ...LONG, Lime: 960 };
  expect(brief(await next({ ...rest, Crate: 920 }))).toEqual(["renamed Crate"]);
  folder.write("sources/trees.yaml", "name: Trees\nmatch: boards.example\n");
  expect(brief(await next({ ...rest, Crate: 900 }))).toEqual(["moved Crate"]);
});

test("a board that stays unreadable is news once, and so is its return", async () => {
  const { next } = watching();
  expect((await next(null)).errors).toEqual([expect.stringContaining("no usable reading yet: status 503")]);
  await next(FIELD);
  expect(await next(null, "[]")).toMatchObject({ events: [], errors: [], warnings: [expect.any(String)] });
  expect((await next(null)).events).toMatchObject([
    { kind: "unreadable", sentence: expect.stringMatching(/3 times in a row, since 2026-10-12.*503/) },
  ]);
  expect(brief(await next(null))).toEqual([]);
  expect(brief(await next({ ...FIELD, Yew: 1000 }))).toEqual(["readable", "arrived Yew"]);
});

describe("notify", () => {
  async function receiver() {
    const hook = { status: 200, got: [] };
    const { origin } = await serve({
      "/secret": async (request, response) => {
        const body = JSON.parse(await text(request));
        if (hook.status === 200) hook.got.push(body);
        response.writeHead(hook.status).end();
      },
    });
    return Object.assign(hook, { url: `${origin}/secret` });
  }

  test("a failed delivery is sent again, but not told again", async () => {
    const hook = await receiver();
    const { folder, next } = watching("notify: HOOK\n", { allowPrivate: true, env: { HOOK: hook.url } });
    await next(FIELD);
    hook.status = 500;
    const failed = await next({ ...FIELD, Yew: 1000 });
    expect([brief(failed), failed.errors]).toEqual([
      ["arrived Yew"],
      [expect.stringMatching(/500.*send 1 event again/)],
    ]);
    expect(failed.errors[0] + folder.read("watch-state.json")).not.toContain("secret");
    hook.status = 200;
    expect(await next()).toEqual({ events: [], warnings: [], errors: [] });
    await next();
    expect(hook.got).toMatchObject([
      {
        text: "2026-10-11  boards.example/images: Yew arrived at 1000, in 9th place.",
        events: [{ kind: "arrived", url: BOARD }],
      },
    ]);
  });

  test("passes the address guard, and a variable that is not set is an error from the start", async () => {
    const hook = await receiver();
    const { next } = watching(`notify: ${hook.url}\n`, { env: {} });
    await next(FIELD);
    expect([(await next({ ...FIELD, Yew: 1000 })).errors.length, hook.got]).toEqual([1, []]);
    expect((await watching("notify: HOOK\n", { env: {} }).next(FIELD)).errors[0]).toContain("HOOK, which is not set");
  });

  test("a row's name cannot call a channel or make a link", async () => {
    const hook = await receiver();
    const { next } = watching(`notify: ${hook.url}\n`, { allowPrivate: true, env: {} });
    await next(FIELD);
    const rows = Object.entries({ ...FIELD, "Yew <!here> @channel": 1000 }).map(([name, rating]) => ({ name, rating }));
    await next(JSON.stringify(rows));
    expect(hook.got[0].text).toMatch(/Yew .*channel/);
    expect(hook.got[0].text).not.toMatch(/<|@channel/);
  });
});

test.each([
  [{}, "There is no watch.yaml"],
  [{ "watch.yaml": "" }, 'watch.yaml:1: "boards" is missing'],
  [{ "watch.yaml": "boards: []" }, "at least one board"],
  [{ "watch.yaml": `boards:\n  - url: ${BOARD}\n    row: Ash` }, /watch.yaml:3: .*row" is not a field/],
  [{ "watch.yaml": "boards:\n  - url: boards.example" }, "not an http or https address"],
  [{ "watch.yaml": `boards: [${BOARD}]\nnotify: hooks.example/x` }, /watch.yaml:2: notify: give an http/],
  [{ "watch.yaml": `boards: [${BOARD}]`, "watch-state.json": '{"version":2}' }, "from a later release"],
  [{ "watch.yaml": `boards: [${BOARD}]`, "watch-state.json": "<<<<<<<" }, "watch-state.json is damaged"],
])("refuses %j", async (files, message) => {
  await expect(watch({ workspace: newFolder(files).path, stored: true })).rejects.toThrow(message);
});

test("a leader's leaving is told once", async () => {
  const { next } = watching("    title: Trees\n");
  const { Ash: _, ...rest } = FIELD;
  await next(FIELD);
  expect(eventLines((await next(rest)).events)).toEqual([expect.stringContaining("from Ash, which left the board")]);
});
