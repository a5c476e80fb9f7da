import { rmSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { bodyPath } from "../../lib/snapshots/store.ts";
import { serve } from "../support/site.ts";
import { answer, inTurn, newReader, pathsOf, redirect } from "./reader.ts";

test("a reading keeps the body and the headers that matter, and no cookie", async () => {
  const headers = { "content-type": "text/csv", etag: '"1"', "set-cookie": "session=hush", server: "any" };
  const site = await serve({ "/board": answer(200, headers, "abc") });
  const { reading, failure } = await newReader().read(`${site.origin}/board#top`);
  const url = `${site.origin}/board`;
  expect(failure).toBeNull();
  expect(reading).toMatchObject({ url, origin: "fetched", note: null });
  expect(reading.parts).toEqual([
    {
      role: "page",
      asked: url,
      reached: url,
      status: 200,
      headers: { "content-type": "text/csv", etag: '"1"' },
      // The test vector of FIPS 180.
      sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
      size: 3,
    },
  ]);
  expect(site.requests[1].headers["user-agent"]).toMatch(/^elo-audit\/\d/);
});

test("an address wanted twice is read once, and a bad one spoils no other", async () => {
  const site = await serve({ "/a": "A" });
  const urls = [`${site.origin}/a`, "file:///board.html", `${site.origin}/a#part`, "http://nowhere.invalid/"];
  const told = [];
  const outcomes = await newReader({ onReading: (reading) => told.push(reading) }).readAll(
    urls.map((url) => ({ url })),
  );
  expect(new Set(told)).toEqual(new Set([outcomes[0].reading, outcomes[3].reading]));
  expect(outcomes.map(({ url }) => url)).toEqual(urls);
  expect(outcomes[0].reading).toBe(outcomes[2].reading);
  expect(outcomes[1]).toMatchObject({ reading: null, failure: expect.stringMatching(/not an http/) });
  expect(outcomes[3].reading.failure).toMatch(/name was not found/);
  expect(pathsOf(site)).toEqual(["/a"]);
});

test.each([
  [403, /blocked.*import/, 1],
  [404, /no such page/, 1],
  [206, /did not send the page/, 1],
  [429, /fewer requests/, 3],
  [500, /HTTP 500/, 3],
  [503, /blocked.*import/, 3],
])("status %i is a failed reading that keeps the error page", async (status, cause, tries) => {
  const site = await serve({ "/a": answer(status, {}, "Sorry") });
  const reader = newReader();
  const outcome = await reader.read(`${site.origin}/a`);
  expect(outcome.reading.failure).toMatch(cause);
  expect(reader.text(outcome)).toBe("Sorry");
  expect(pathsOf(site)).toHaveLength(tries);
});

describe("bodies", () => {
  const zeros = Buffer.alloc(2 ** 22);
  const stalled = (_request, response) => response.write("<table>");
  const cut = (headers) => (request, response) =>
    response.writeHead(200, headers).write("<table>", () => request.socket.destroy());
  const gzipped = (body) => answer(200, { "content-encoding": "gzip" }, body);

  test.each([
    ["gzip", gzipSync],
    ["br", brotliCompressSync],
    ["deflate", deflateSync],
  ])("%s is undone", async (encoding, compress) => {
    const site = await serve({ "/a": answer(200, { "content-encoding": encoding }, compress("1503 ± 8")) });
    const reader = newReader();
    expect(reader.text(await reader.read(`${site.origin}/a`))).toBe("1503 ± 8");
  });

  test.each([
    ["a gzip bomb", gzipped(gzipSync(zeros)), /limit of 1 MB/],
    ["a brotli bomb", answer(200, { "content-encoding": "br" }, brotliCompressSync(zeros)), /limit of 1 MB/],
    ["a large body", answer(200, {}, zeros), /limit of 1 MB/],
    ["a large promised body", cut({ "content-length": 2 ** 30 }), /limit of 1 MB/],
    ["a body short of its length", cut({ "content-length": 99 }), /cut off/],
    ["a chunked body with no end", cut({}), /cut off/],
    ["half a gzip stream", gzipped(gzipSync("1503 ± 8").subarray(0, -6)), /cut off/],
    [
      "an unknown compression",
      answer(200, { "content-encoding": "constructor" }, Buffer.from([0x1f, 0x9d, 0x90])),
      /not asked for/,
    ],
    ["an empty body", answer(200), /empty/],
    ["a 304 that was not asked for", answer(304), /HTTP 304/],
    ["what is not HTTP", (request) => request.socket.end("hello\r\n"), /request failed/],
  ])("%s is no snapshot", async (_name, handler, cause) => {
    const site = await serve({ "/a": handler });
    const { reading } = await newReader().read(`${site.origin}/a`, { limits: { size: 2 ** 20 } });
    expect(reading).toMatchObject({ failure: expect.stringMatching(cause), parts: [] });
  });

  test.each([
    ["no answer", () => {}, { stall: 500 }],
    ["a stalled body", stalled, { stall: 500 }],
    ["a body that outlasts the deadline", stalled, { request: 500 }],
  ])("%s times out", async (_name, handler, limits) => {
    const site = await serve({ "/a": handler });
    expect((await newReader().read(`${site.origin}/a`, { limits })).failure).toMatch(/timed out/);
  });

  test("a fault that passes is got over", async () => {
    const site = await serve({ "/a": inTurn(cut({}), answer(502), answer(200, {}, "whole")) });
    const reader = newReader();
    expect(reader.text(await reader.read(`${site.origin}/a`))).toBe("whole");
  });
});

describe("redirects", () => {
  test("the address reached is stored without what a redirect added", async () => {
    const site = await serve({
      "/a": redirect("b;jsessionid=hush?board=text&sig=hush#hush"),
      "/b;jsessionid=hush": "B",
    });
    const reader = newReader();
    const { reading } = await reader.read(`${site.origin}/a?board=text`);
    expect(reading).toMatchObject({ failure: null, parts: [{ reached: `${site.origin}/b?board=text` }] });
    expect(reader.everything()).not.toContain("hush");
  });

  test("a loop ends", async () => {
    const site = await serve({ "/a": redirect("/b"), "/b": redirect("/a") });
    expect((await newReader().read(`${site.origin}/a`)).failure).toMatch(/loop/);
    expect(pathsOf(site)).toHaveLength(11);
  });

  test.each(["file:///board.html", "http://", "http://me:hush@site.example/"])("%s is not followed", async (target) => {
    const site = await serve({ "/a": redirect(target) });
    expect((await newReader().read(`${site.origin}/a`)).failure).toMatch(/not a plain http/);
  });
});

describe("conditional requests", () => {
  const LONG_AGO = "Thu, 15 Oct 2020 09:30:00 GMT";
  const validated = (header, condition, value) => (request, response) =>
    request.headers[condition] === value
      ? response.writeHead(304).end()
      : response.writeHead(200, { [header]: value, "content-type": "text/csv" }).end("rows");

  test.each([
    ["etag", "if-none-match", '"v1"'],
    ["last-modified", "if-modified-since", LONG_AGO],
  ])("by %s, a 304 makes a new reading of the earlier body", async (header, condition, value) => {
    const page = validated(header, condition, value);
    const site = await serve({ "/a": redirect("/b"), "/b": inTurn(page, answer(404), page) });
    const reader = newReader();
    const read = async () => (await reader.read(`${site.origin}/a`)).reading;
    const [first, , ...later] = [await read(), await read(), await read(), await read()];
    for (const reading of later)
      expect(reading).toMatchObject({ failure: null, parts: [{ ...first.parts[0], status: 304 }] });
    expect(reader.store.ids(first.url)).toHaveLength(4);
    expect(site.requests.filter(({ url, headers }) => url === "/a" && headers[condition])).toEqual([]);
  });

  test("a lost body is fetched again in full", async () => {
    const site = await serve({ "/a": validated("etag", "if-none-match", '"v1"') });
    const reader = newReader();
    const first = await reader.read(`${site.origin}/a`);
    rmSync(join(reader.folder.path, bodyPath(first.reading.parts[0].sha256)));
    expect((await reader.read(`${site.origin}/a`)).reading.parts[0].status).toBe(200);
    expect(reader.text(first)).toBe("rows");
  });

  test("a date that is not clearly before the reading is no validator", async () => {
    const site = await serve({
      "/a": validated("last-modified", "if-modified-since", "Fri, 01 Jan 2100 00:00:00 GMT"),
    });
    const reader = newReader();
    await reader.read(`${site.origin}/a`);
    expect((await reader.read(`${site.origin}/a`)).reading.parts[0].status).toBe(200);
  });
});
