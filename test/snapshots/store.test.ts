import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { savedPart } from "../../lib/capture/part.ts";
import { readingId } from "../../lib/snapshots/reading.ts";
import { bodyPath, Store } from "../../lib/snapshots/store.ts";
import { newFolder } from "../support/folder.ts";

const url = "https://boards.example/text";

function newStore() {
  const folder = newFolder();
  const store = new Store(folder.path);
  const add = (text, observed = "2025-04-07", address = url) => {
    const parts = [savedPart(address, Buffer.from(text))];
    return store.add({ url: address, origin: "imported", observed, note: null, failure: null, parts });
  };
  const textOf = (id) => String(store.body(store.reading(url, id).parts[0].sha256));
  return { folder, store, add, textOf };
}

test("readings list by the time observed, and the last copy stored for a time replaces the others", () => {
  const { store, add, textOf } = newStore();
  add("e", "2025-04-08");
  add("d", "2025-04-07T09:00:00Z");
  for (const text of "abc") add(text);
  add("another board", "2025-04-07", `${url}?style=off`);
  expect(store.ids("HTTPS://Boards.example:443/text#top").map(textOf).join("")).toBe("cde");
  expect(store.recordPaths()).toHaveLength(6);
});

test("a body is kept once, under its SHA-256", () => {
  const { folder, add } = newStore();
  add("rows");
  add("rows", "2025-04-08", "https://other.example/");
  const hash = createHash("sha256").update("rows").digest("hex");
  const files = readdirSync(join(folder.path, "snapshots/bodies"), { recursive: true });
  expect(files).toEqual([hash.slice(0, 2), join(hash.slice(0, 2), `${hash}.gz`)]);
});

describe("damage", () => {
  test.each([
    ["other content", gzipSync("1530"), /does not match its hash/],
    ["a cut file", gzipSync("1503").subarray(0, 12), /does not match its hash/],
    ["no file", null, /is missing/],
  ])("a body with %s is refused, and storing it again mends it", (_name, content, cause) => {
    const { folder, add, textOf } = newStore();
    const { id, parts } = add("1503");
    const path = bodyPath(parts[0].sha256);
    if (content) folder.write(path, content);
    else rmSync(join(folder.path, path));
    expect(() => textOf(id)).toThrow(cause);
    add("1503");
    expect(textOf(id)).toBe("1503");
  });

  const forged = (changes) => (text) => {
    const { id: _id, ...facts } = { ...JSON.parse(text), ...changes };
    return JSON.stringify({ id: readingId(facts), ...facts });
  };

  test.each([
    ["another origin", (text) => text.replace("imported", "fetched"), /no longer matches/],
    ["half its text", (text) => text.slice(0, 99), /not a reading's record/],
    ["null", () => "null", /not a reading's record/],
    ["a path for a hash", forged({ parts: [{ sha256: "../../outside", headers: {} }] }), /not a reading's record/],
    ["a path for a time", forged({ observed: "../outside" }), /not a reading's record/],
    ["a later version", () => '{"version":2}', /Upgrade/],
  ])("a record with %s is refused", (_name, change, cause) => {
    const { folder, store, add } = newStore();
    add("rows");
    const [path] = store.recordPaths();
    folder.write(path, change(folder.read(path)));
    expect(() => store.readingAt(path)).toThrow(cause);
  });

  test("a record cannot be moved to another day or address", () => {
    const { folder, store, add } = newStore();
    const { id } = add("rows");
    add("other rows", "2025-04-07", "https://other.example/");
    const [path, other] = store.recordPaths();
    for (const moved of [path.replace("04-07", "04-01"), `${dirname(other)}/${id}.json`]) {
      renameSync(join(folder.path, path), join(folder.path, moved));
      expect(() => store.readingAt(moved)).toThrow(/out of place/);
      renameSync(join(folder.path, moved), join(folder.path, path));
    }
  });

  test("CRLF from a checkout and stray files do no harm", () => {
    const { folder, store, add } = newStore();
    const reading = add("rows");
    const [path] = store.recordPaths();
    folder.write(path, folder.read(path).replaceAll("\n", "\r\n"));
    for (const stray of ["snapshots/readings/Thumbs.db", `${dirname(path)}/.draft.tmp`]) folder.write(stray, "");
    expect(store.recordPaths().map((each) => store.readingAt(each))).toEqual([reading]);
  });
});

test("two writers at once, killed at any moment, lose and corrupt nothing", async () => {
  const { folder, store } = newStore();
  const contents = `import { writeSync } from "node:fs";
    import { Store } from "../../lib/snapshots/store.ts";
    const store = new Store(".");
    for (let count = 0; ; count++) {
      const parts = [{ role: "page", headers: {}, body: Buffer.alloc(2e5, process.argv[2] + count) }];
      const reading = { url: "${url}", origin: "fetched", observed: "2025-04-07", note: process.argv[3], failure: null, parts };
      writeSync(1, store.add(reading).id + " ");
    }`;
  const outfile = join(folder.path, "writer.cjs");
  buildSync({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, platform: "node", outfile });
  let confirmed = "";
  async function write(round, name) {
    const writer = spawn(process.execPath, [outfile, round, name], { cwd: folder.path });
    await once(
      writer.stdout.on("data", (ids) => (confirmed += ids)),
      "data",
    );
    await sleep(round * 7);
    writer.kill("SIGKILL");
    await once(writer, "close");
  }
  for (let round = 0; round < 6; round++) await Promise.all([write(round, "one"), write(round, "two")]);
  const ids = store.ids(url);
  expect(ids).toEqual(expect.arrayContaining(confirmed.trim().split(" ")));
  for (const id of ids) expect(store.body(store.reading(url, id).parts[0].sha256)).toHaveLength(2e5);
});

test("among 10,000 readings, the last is found without opening the others", () => {
  const { folder, store, add, textOf } = newStore();
  add("latest");
  const [path] = store.recordPaths();
  for (let count = 1; count < 10_000; count++) folder.write(`${dirname(path)}/2020-01-01-${count}.json`, "");
  const ids = store.ids(url);
  expect(ids).toHaveLength(10_000);
  expect(textOf(ids.at(-1))).toBe("latest");
});
