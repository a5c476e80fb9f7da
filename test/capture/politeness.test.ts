import { describe, expect, test } from "vitest";
import { retryAfter } from "../../lib/capture/client.ts";
import { serve } from "../support/site.ts";
import { answer, inTurn, newReader, pathsOf, redirect } from "./reader.ts";

const wanted = (site, ...paths) => paths.map((path) => ({ url: site.origin + path }));

/** A page that notes when it is asked for. Only least waits are tested, which a slow machine cannot break. */
function clocked(handler = answer(200, {}, "rows")) {
  const times = [];
  const page = (request, response) => {
    times.push(performance.now());
    handler(request, response);
  };
  return { page, gap: () => times[1] - times[0] };
}

test("hosts are read in parallel", async () => {
  // Neither site answers until both have been asked.
  const waiting = [];
  const meet = (_request, response) => waiting.push(response) === 2 && waiting.map((each) => each.end("rows"));
  const sites = [await serve({ "/": meet }), await serve({ "/": meet })];
  const outcomes = await newReader().readAll(sites.flatMap((site) => wanted(site, "/")));
  expect(outcomes.map(({ failure }) => failure)).toEqual([null, null]);
});

test("a host gets one request at a time, with a pause between, and one for robots.txt", async () => {
  const { page, gap } = clocked((_request, response) => setTimeout(() => response.end("rows"), 60));
  const site = await serve({ "/a": page, "/b": page });
  await newReader().readAll(wanted(site, "/a", "/b"), { limits: { pause: 100 } });
  expect(site.requests.map(({ url }) => url)).toEqual(["/robots.txt", "/a", "/b"]);
  expect(gap()).toBeGreaterThan(150);
});

test.each([
  ["0.2", 30_000],
  ["86400", 200],
])("a Crawl-delay of %s is kept, up to the longest wait", async (delay, wait) => {
  const { page, gap } = clocked();
  const site = await serve({ "/robots.txt": `User-agent: *\nCrawl-delay: ${delay}`, "/a": page, "/b": page });
  await newReader().readAll(wanted(site, "/a", "/b"), { limits: { wait } });
  expect(gap()).toBeGreaterThanOrEqual(200);
});

describe("Retry-After", () => {
  test.each([
    [{ "retry-after": "120" }, 120_000],
    [{ "retry-after": "Thu, 15 Oct 2020 09:30:07 GMT", date: "Thu, 15 Oct 2020 09:30:00 GMT" }, 7000],
    [{ "retry-after": "Thu, 15 Oct 2020 09:30:07 GMT" }, 0],
    [{ "retry-after": "soon" }, 0],
    [{}, 0],
  ])("%o is %i ms", (headers, time) => expect(retryAfter(headers)).toBe(time));

  test("is waited for", async () => {
    const { page, gap } = clocked(inTurn(answer(429, { "retry-after": "1" }), answer(200, {}, "rows")));
    const site = await serve({ "/a": page });
    expect((await newReader().read(`${site.origin}/a`)).failure).toBeNull();
    expect(gap()).toBeGreaterThanOrEqual(1000);
  });

  test("of an hour ends the run's requests to that host", async () => {
    const site = await serve({ "/a": answer(429, { "retry-after": "3600" }), "/b": "B" });
    const [first, second] = await newReader().readAll(wanted(site, "/a", "/b"));
    expect(first.failure).toMatch(/HTTP 429/);
    expect(second.failure).toMatch(/no requests for 3,600 s/);
    expect(pathsOf(site)).toEqual(["/a"]);
  });
});

test("a bot challenge is not asked for again", async () => {
  const site = await serve({ "/a": answer(503, { "cf-mitigated": "challenge" }, "Just a moment...") });
  expect((await newReader().read(`${site.origin}/a`)).failure).toMatch(/blocked/);
  expect(pathsOf(site)).toEqual(["/a"]);
});

describe("robots.txt", () => {
  test.each([
    ["a rule for all", "User-agent: *\nDisallow: /board", false],
    ["a rule for us", "User-agent: *\nAllow: /\n\nUser-agent: Elo-Audit\nDisallow: /", false],
    ["a rule for another", "User-agent: other\nDisallow: /", true],
    ["a longer Allow", "User-agent: *\nDisallow: /\nAllow: /board$", true],
    ["a byte-order mark and CRLF", "\ufeffUser-agent: *\r\nDisallow: /b*d\r\n", false],
    ["a rule after 500 KiB", `${"# filler\n".repeat(56_000)}User-agent: *\nDisallow: /`, false],
    ["a 403", answer(403, {}, "User-agent: *\nDisallow: /"), true],
    ["a 500", answer(500), false],
    ["a 429", answer(429), false],
    ["a redirect to rules", redirect("/rules"), false],
  ])("with %s", async (_name, robots, allowed) => {
    const site = await serve({ "/robots.txt": robots, "/rules": "User-agent: *\nDisallow: /", "/board": "rows" });
    const { reading } = await newReader().read(`${site.origin}/board`);
    expect(reading.failure).toEqual(allowed ? null : expect.stringContaining("robots.txt"));
    expect(pathsOf(site).includes("/board")).toBe(allowed);
  });

  test("that cannot be read allows nothing", async () => {
    const site = await serve({ "/robots.txt": (request) => request.socket.destroy(), "/board": "rows" });
    expect((await newReader().read(`${site.origin}/board`)).failure).toMatch(/robots.txt.*cut off/);
    expect(pathsOf(site)).toEqual([]);
  });

  test("holds at a redirect's target", async () => {
    const target = await serve({ "/robots.txt": "User-agent: *\nDisallow: /", "/board": "rows" });
    const site = await serve({ "/a": redirect(`${target.origin}/board`) });
    expect((await newReader().read(`${site.origin}/a`)).failure).toContain(`Line 2 of ${target.origin}/robots.txt`);
    expect(pathsOf(target)).toEqual([]);
  });
});
