import { expect, test } from "vitest";
import { Store } from "../../lib/snapshots/store.ts";
import { readArchive } from "../../lib/workspace/archive.ts";
import { newFolder } from "../support/folder.ts";
import { serve } from "../support/site.ts";
import { answer, inTurn, newReader, redirect } from "./reader.ts";

const BOARD = "https://boards.example/text?style=off";
const replayPath = (timestamp) => `/web/${timestamp}id_/${BOARD}`;

const CHALLENGE = "<title>Just a moment...</title>";
const replay = (body, headers = {}, status = 200) =>
  answer(status, { "memento-datetime": "Mon, 07 Apr 2025 06:00:00 GMT", ...headers }, body);

/** An archive as the CDX and Memento documents describe it. `captures` maps a timestamp to its status. */
async function serveArchive(captures) {
  const pages = {
    "/cdx/search/cdx": (request, response) => {
      const { url, from, to } = Object.fromEntries(new URLSearchParams(request.url.split("?")[1]));
      const rows = Object.entries(captures)
        .filter(([timestamp]) => url === BOARD && from <= timestamp && timestamp <= to)
        .map(([timestamp, status]) => ["example,boards)/text", timestamp, BOARD, "text/html", status]);
      response.end(
        JSON.stringify(rows.length ? [["urlkey", "timestamp", "original", "mimetype", "statuscode"], ...rows] : []),
      );
    },
  };
  for (const timestamp of Object.keys(captures)) {
    const date = new Date(timestamp.replace(/(....)(..)(..)(..)(..)(..)/, "$1-$2-$3T$4:$5:$6Z")).toUTCString();
    pages[replayPath(timestamp)] = answer(200, { "memento-datetime": date }, `board of ${timestamp}`);
  }
  const folder = newFolder();
  const store = new Store(folder.path);
  const site = await serve(pages);
  folder.env = { ELO_AUDIT_ARCHIVE: site.origin };
  const read = (at) => readArchive(BOARD, at, { store, archive: site.origin, env: {}, limits: { pause: 1 } });
  return { ...site, pages, folder, store, read };
}

test.each([
  ["2025-04-07", "2025-04-07T18:00:00Z"],
  ["2025-04-07T07:00:00Z", "2025-04-07T06:00:00Z"],
  ["2025-04-09", "2025-04-08T00:00:01Z"],
  ["2025-01-01", "2025-04-07T06:00:00Z"],
])("for %s the capture of %s is stored, once", async (at, observed) => {
  const captures = { 20250407060000: "200", 20250407180000: "-", 20250407230000: "403", 20250408000001: "200" };
  const { read, store, origin } = await serveArchive(captures);
  const reading = await read(at);
  const timestamp = observed.replace(/\D/g, "");
  expect(reading).toMatchObject({ url: BOARD, origin: "archive", observed, note: origin + replayPath(timestamp) });
  expect(String(store.body(reading.parts[0].sha256))).toBe(`board of ${timestamp}`);
  expect(await read(at)).toEqual(reading);
});

test("a replay of another moment is stored under that moment, and the command says so", async () => {
  const { pages, folder } = await serveArchive({ 20250407060000: "200", 20250424120000: "200" });
  pages[replayPath("20250407060000")] = redirect(replayPath("20250424120000"));
  const { code, stdout, stderr } = await folder.run("snapshot", BOARD, "--at", "7 April 2025");
  expect(code).toBe(0);
  expect(stdout).toContain("2025-04-24 12:00:00 UTC (archive)");
  expect(stderr).toContain("of 2025-04-24, not 2025-04-07");
});

test("a 429 is tried again", async () => {
  const { pages, read } = await serveArchive({ 20250407060000: "200" });
  pages["/cdx/search/cdx"] = inTurn(answer(429), pages["/cdx/search/cdx"]);
  expect((await read("2025-04-07")).observed).toBe("2025-04-07T06:00:00Z");
});

test.each([
  ["/cdx/search/cdx", answer(200, {}, "[]"), /no capture.*import/],
  ["/cdx/search/cdx", "<h1>Maintenance</h1>", /not a list of captures/],
  ["/cdx/search/cdx", answer(429, { "retry-after": "3600" }), /fewer requests/],
  ["/cdx/search/cdx", answer(403, {}, "AdministrativeAccessControlException: Blocked Site Error"), /excluded from/],
  [replayPath("20250407060000"), replay(CHALLENGE), /None of the archive's captures.*Cloudflare/],
  [replayPath("20250407060000"), "today's board", /did not say when/],
  [replayPath("20250407060000"), answer(404), /HTTP 404/],
  [replayPath("20250407060000"), redirect("http://127.0.0.1:1/"), /redirects to 127.0.0.1:1/],
])("a fault at %s stores nothing (%#)", async (path, page, cause) => {
  const { pages, read, store } = await serveArchive({ 20250407060000: "200" });
  pages[path] = page;
  await expect(read("2025-04-07")).rejects.toThrow(cause);
  expect(store.recordPaths()).toEqual([]);
});

test("a challenge, an error page and an empty capture are passed over for the next nearest", async () => {
  const times = ["20250407060000", "20250408060000", "20250409060000", "20250501060000"];
  const { pages, read } = await serveArchive(Object.fromEntries(times.map((time) => [time, "-"])));
  for (const [index, page] of [replay(CHALLENGE), replay("No", {}, 403), replay("")].entries())
    pages[replayPath(times[index])] = page;
  expect((await read("2025-04-07")).observed).toBe("2025-05-01T06:00:00Z");
});

// "1503 rows" in one raw block, by RFC 8878.
const ZSTD = Buffer.concat([Buffer.from("28b52ffd2009490000", "hex"), Buffer.from("1503 rows")]);

test.each([
  ["", "1503 rows"],
  ["false", "1503 rows"],
  ["gzip", "1503 rows"],
  ["br", "1503 rows"],
  ["zstd", "1503 rows"],
  ["zstd", ZSTD],
  ["", ZSTD],
])("a replay whose encoding is given as %j is read (%#)", async (encoding, body) => {
  const { pages, read, store } = await serveArchive({ 20250407060000: "200" });
  pages[replayPath("20250407060000")] = replay(body, { "content-encoding": encoding });
  expect(String(store.body((await read("2025-04-07")).parts[0].sha256))).toBe("1503 rows");
});

test("a private address is not given away to the public archive", async () => {
  const { store, lookedUp, resolve } = newReader();
  const reading = readArchive("http://wiki.internal/board", "2025-04-07", { store, resolve, env: {} });
  await expect(reading).rejects.toThrow(/not a public address/);
  expect(lookedUp).toEqual([]);
});
