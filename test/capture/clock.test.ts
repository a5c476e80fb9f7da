import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../support/site.ts";
import { newReader } from "./reader.ts";

/** A site that keeps true time, and a reader whose clock is set for each reading. */
async function newClocks() {
  let [body, date] = [];
  const site = await serve({
    "/a": (_request, response) => {
      response.sendDate = false;
      response.writeHead(200, date ? { date: new Date(date).toUTCString() } : {}).end(body);
    },
  });
  const url = `${site.origin}/a`;
  const { store, read, text } = newReader();
  onTestFinished(() => vi.useRealTimers());
  return {
    store,
    listed: () => store.ids(url).map((id) => `${id.slice(0, 10)} ${text({ reading: store.reading(url, id) })}`),
    readAt(ours, theirs, content) {
      [body, date] = [content, theirs];
      vi.setSystemTime(ours);
      return read(url);
    },
  };
}

test("a reading under a clock that ran ahead is set aside for good, and its record kept", async () => {
  const { readAt, listed, store } = await newClocks();
  await readAt("2026-03-01", "2026-03-01", "A");
  await readAt("2026-09-02", "2026-03-02", "B");
  await readAt("2026-03-03", "2026-03-03", "C");
  await readAt("2026-10-01", "2026-10-01", "D");
  expect(listed()).toEqual(["2026-03-01 A", "2026-03-03 C", "2026-10-01 D"]);
  expect(store.recordPaths()).toHaveLength(4);
});

test("a reading from the future hides no other, even before the next fetch", async () => {
  const { readAt, listed } = await newClocks();
  await readAt("2026-03-01", "2026-03-01", "A");
  await readAt("2026-09-02", "2026-03-02", "B");
  vi.setSystemTime("2026-03-03");
  expect(listed()).toEqual(["2026-03-01 A"]);
  // A clock that is earlier than every reading is itself the wrong one.
  vi.setSystemTime("2020-01-01");
  expect(listed()).toHaveLength(2);
});

test("a clock a few days behind does not hide the reading that the server dated", async () => {
  const { readAt, listed } = await newClocks();
  await readAt("2026-03-01", "2026-03-01", "A");
  await readAt("2026-03-09", "2026-03-09", "B");
  await readAt("2026-03-05", "2026-03-10", "C");
  expect(listed()).toEqual(["2026-03-01 A", "2026-03-09 B", "2026-03-10 C"]);
});

test("a reading under a clock that is behind takes the server's time, and says so", async () => {
  const { readAt, listed } = await newClocks();
  await readAt("2026-03-01", "2026-03-01", "A");
  expect((await readAt("2020-01-01", "2026-03-02", "B")).reading.note).toMatch(/server's clock/);
  expect(listed()).toEqual(["2026-03-01 A", "2026-03-02 B"]);
});

test("with no time from the server, a small lag is made up and a large one is refused", async () => {
  const { readAt, listed } = await newClocks();
  await readAt("2026-03-01T00:01Z", null, "A");
  await readAt("2026-02-28T23:59Z", null, "B");
  expect(await readAt("2020-01-01", null, "C")).toMatchObject({
    reading: null,
    failure: expect.stringMatching(/Set the clock/),
  });
  expect(listed()).toEqual(["2026-03-01 A", "2026-03-01 B"]);
});
