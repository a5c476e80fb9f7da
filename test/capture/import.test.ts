import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importFile, importFiles } from "../../lib/capture/import-file.ts";
import { importGit } from "../../lib/capture/import-git.ts";
import { Store } from "../../lib/snapshots/store.ts";
import { newFolder } from "../support/folder.ts";
import { newReader } from "./reader.ts";

const url = "https://boards.example/text";

describe("a saved file", () => {
  test("is stored with its time, origin and note, and not its path", async () => {
    const { folder, everything } = newReader();
    const file = join(folder.path, folder.write("my-copy.csv", "rows"));
    const args = ["import", file, "--url", url, "--at", "2025-04-07T09:30+02:00", "--transcribed", "--note", "a video"];
    const { readings } = await folder.json(...args);
    expect(readings).toMatchObject([{ url, origin: "transcribed", observed: "2025-04-07T07:30:00Z", note: "a video" }]);
    expect(everything()).not.toMatch(/my-copy|elo-audit-test/);
    expect((await folder.run(...args)).stderr).toMatch(/already stored/);
  });

  test("is stored once for the same bytes, time and origin", () => {
    const { folder, store } = newReader();
    const add = (text, options) => importFile(store, join(folder.path, folder.write("a", text)), { url, ...options });
    const at = "2025-04-07";
    expect(add("rows", { at })).toEqual(add("rows", { at: "7 April 2025" }));
    add("rows", { at: "2025-04-07T00:00:00Z" });
    expect(store.ids(url)).toHaveLength(2);
  });

  test("is replaced by a corrected copy, and can be put back", async () => {
    const folder = newFolder({
      "a.csv": "model,rating\nAsh,1300\nElm,1200",
      "b.csv": "model,rating\nAsh,1310\nElm,1200",
    });
    for (const [index, file] of ["a.csv", "b.csv", "a.csv"].entries()) {
      const { replaced } = await folder.json("import", file, "--url", url, "--at", "2025-04-07");
      const store = new Store(folder.path);
      const bodies = store.ids(url).map((id) => String(store.body(store.reading(url, id).parts[0].sha256)));
      expect([replaced, bodies]).toEqual([Math.min(index, 1), [folder.read(file)]]);
      expect(store.recordPaths()).toHaveLength(index + 1);
    }
  });

  test.each([
    ["a.csv", "2999-01-01", /in the future/],
    ["a.csv", "01/02/2025", /day\/month or month\/day/],
    ["empty.csv", "2025-04-07", /is empty/],
    ["missing.csv", "2025-04-07", /no such file/],
    [".", "2025-04-07", /is a folder/],
  ])("%s at %s is refused", async (file, at, cause) => {
    const folder = newFolder({ "a.csv": "rows", "empty.csv": "" });
    expect(await folder.refuses("import", file, "--url", url, "--at", at)).toMatch(cause);
  });

  test.each([[["b.csv", "--git"]], [["--git", "--at", "2025-04-07"]]])("with %o is wrong usage", async (flags) => {
    expect((await newFolder().run("import", "a.csv", "--url", url, ...flags)).code).toBe(2);
  });
});

describe("many files", () => {
  const stated = '{"meta":{"last_updated":"2025-01-01","fetched_at":"2025-04-07T09:30:00.974901+02:00"}}';

  test.each([
    ["2025-04-09/text.json", stated, "2025-04-07T07:30:00Z"],
    ["text.json.gz", gzipSync(stated), "2025-04-07T07:30:00Z"],
    ["text.json", `{"rows":[${"1,".repeat(20_000)}1],"scrapedAt":1744011000000}`, "2025-04-07T07:30:00Z"],
    ["text.csv", "# Retrieved: 2025-04-07\nrows", "2025-04-07"],
    ["2025-04-07/text.json", '{"last_updated":"2025-01-01"}', "2025-04-07"],
    ["2025/04/07/text.csv", "rows", "2025-04-07"],
    ["since-2024-01-01/leaderboard_20250407.csv", "rows", "2025-04-07"],
    ["text-2025-04-07T07-30-00Z.csv", "rows", "2025-04-07T07:30:00Z"],
    ["20250407073000.html", "rows", "2025-04-07T07:30:00Z"],
    ["2025_04_07-2.csv", "rows", "2025-04-07"],
  ])("%s, taken from the workspace, is dated (%#)", (name, content, observed) => {
    const { folder, store } = newReader();
    expect(importFile(store, folder.write(name, content), { url }).observed).toBe(observed);
  });

  test("empty and repeated files are counted, and a second import adds nothing", async () => {
    const files = { "2025-04-03.csv": "B", "2025-04-01.csv": "A", "2025-04-02.csv": "A", "copy/2025-04-03.csv": "B" };
    const folder = newFolder({ ...files, "failed.csv": "\n" });
    const args = ["import", ...Object.keys(files), "failed.csv", "--url", url];
    expect(await folder.succeeds(...args)).toMatch(
      /3 readings from 2025-04-01 to 2025-04-03, 3 new\n {2}2 files the same as the one before\n {2}1 empty file left out/,
    );
    expect(await folder.json(...args)).toMatchObject({ added: 0, replaced: 0, empty: ["failed.csv"] });
  });

  test("an empty file is left out whatever date its name has", async () => {
    const folder = newFolder({ "2025-04-01.csv": "A", "2099-01-01.csv": "" });
    const imported = await folder.json("import", "2025-04-01.csv", "2099-01-01.csv", "--url", url);
    expect(imported).toMatchObject({ added: 1, empty: ["2099-01-01.csv"] });
  });

  test.each([
    ["07-04-2025.csv", /07-04-2025.csv states no fetch time.*option "at"/],
    ["2025-02-30.csv", /no date/],
    ["2099-01-01.csv", /2099-01-01.csv: .* in the future/],
    ["other/2025-04-01.csv", /2025-04-01.csv and .*2025-04-01.csv differ/],
  ])("with %s among them, nothing is stored", async (name, cause) => {
    const { folder, store } = newReader();
    const files = [folder.write("2025-04-01.csv", "A"), folder.write(name, "B")];
    await expect(importFiles(store, files, { url })).rejects.toThrow(cause);
    expect(store.recordPaths()).toEqual([]);
  });

  test("whatever a file states, it gets a valid past time or a refusal", () => {
    const { folder, store } = newReader();
    const pieces = [
      '"fetched_at":',
      '"',
      "2025-04-07",
      "2025-13-45",
      "T",
      "25:61",
      "09:30",
      ".",
      "+99:99",
      "1744011000",
      " ",
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 2 }), (text) => {
        try {
          const { observed } = importFile(store, folder.write("a", `${pieces[0]}${text.join("")}`), { url });
          return Date.parse(observed) <= Date.now();
        } catch (error) {
          return error.name === "EloAuditError";
        }
      }),
      { seed: 1 },
    );
  });
});

describe("a file's history in git", () => {
  const board = (leader) => `${leader}\n${"a row that stays the same\n".repeat(20)}`;

  function newRepository() {
    const { folder, store } = newReader();
    const git = (...args) =>
      execFileSync(
        "git",
        ["-c", "user.name=t", "-c", "user.email=t@t.example", "-c", "commit.gpgsign=false", ...args],
        {
          cwd: folder.path,
          stdio: "pipe",
          encoding: "utf8",
        },
      );
    git("init", "-b", "main");
    folder.write(".git/info/exclude", "snapshots");
    function commit(day, files = {}) {
      for (const [name, content] of Object.entries(files)) folder.write(name, content);
      git("add", "-A");
      git("commit", "-m", "scrape", "--date", `${day}T12:00:00+02:00`);
    }
    const importOf = (file) => importGit(store, join(folder.path, file), { url });
    const versionsOf = async (file) =>
      (await importOf(file)).readings.map(({ observed, parts }) => {
        return `${observed.slice(5, 10)} ${String(store.body(parts[0].sha256)).split("\n")[0]}`;
      });
    return { folder, store, git, commit, importOf, versionsOf };
  }

  test("each version is stored at its commit's time, through a rename, and only once", async () => {
    const { folder, git, commit, versionsOf } = newRepository();
    commit("2025-04-01", { "old.csv": board("A") });
    commit("2025-04-02", { "other.csv": "not this file" });
    commit("2025-04-03", { "old.csv": board("B") });
    git("rm", "old.csv");
    commit("2025-04-04", { "data/new.csv": board("C") });
    expect(await versionsOf("data/new.csv")).toEqual(["04-01 A", "04-03 B", "04-04 C"]);
    commit("2025-04-05", { "data/new.csv": board("D") });
    const args = ["import", "data/new.csv", "--git", "--url", url];
    expect(await folder.succeeds(...args)).toContain("4 versions from 2025-04-01 to 2025-04-05, 1 new");
    const note = `data/new.csv in commit ${git("rev-parse", "HEAD").trim()}`;
    expect((await folder.json(...args)).readings[3]).toMatchObject({
      origin: "git",
      observed: "2025-04-05T10:00:00Z",
      note,
    });
  });

  test("the past of a file that only resembles it is left out", async () => {
    const { commit, versionsOf } = newRepository();
    commit("2025-04-01", { "vision.csv": board("vision") });
    commit("2025-04-02", { "text.csv": board("text") });
    expect(await versionsOf("text.csv")).toEqual(["04-02 text"]);
  });

  test("merged branches count, and so does a merge that makes a version of its own", async () => {
    const { git, commit, versionsOf } = newRepository();
    commit("2025-04-01", { a: "A" });
    git("checkout", "-b", "side");
    commit("2025-04-02", { a: "B" });
    git("checkout", "main");
    commit("2025-04-03", { a: "C" });
    git("merge", "--no-commit", "-s", "ours", "side");
    commit("2025-04-04", { a: "D" });
    git("checkout", "-b", "next");
    commit("2025-04-05", { a: "E" });
    git("checkout", "main");
    git("merge", "--no-commit", "--no-ff", "next");
    commit("2025-04-09");
    expect((await versionsOf("a")).sort()).toEqual(["04-01 A", "04-02 B", "04-03 C", "04-04 D", "04-05 E"]);
  });

  test.each(["--all", "*.csv", "it's $HOME `a` \\ é\n.csv", ":(top)a"])(
    "a file named %j keeps its bytes",
    async (name) => {
      const { store, commit, importOf } = newRepository();
      const bytes = Buffer.from([0, 255, 10, 13, 128]);
      commit("2025-04-01", { "other.csv": "other" });
      commit("2025-04-02", { [name]: bytes });
      expect((await importOf(name)).readings.map(({ parts }) => store.body(parts[0].sha256))).toEqual([bytes]);
    },
  );

  test("a deleted file has a past, less the versions that are no snapshot", async () => {
    const { git, commit, importOf } = newRepository();
    commit("2025-04-01", { "data/a": "A" });
    commit("2025-04-02", { "data/a": "" });
    commit("2025-04-03", { "data/a": "version https://git-lfs.github.com/spec/v1\n" });
    commit("2099-01-01", { "data/a": "B" });
    git("rm", "data/a");
    commit("2025-04-05");
    const { readings, skipped } = await importOf("data/a");
    expect(readings).toHaveLength(1);
    expect(skipped.join()).toMatch(/empty.*LFS pointer.*future/);
  });

  test("a file with no history to trust is refused", async () => {
    const { folder, git, commit, store, importOf } = newRepository();
    commit("2025-04-01", { a: "A" });
    commit("2025-04-02", { b: "B" });
    await expect(importOf("c")).rejects.toThrow(/in no commit/);
    git("clone", "--depth=1", `file://${folder.path}`, "shallow");
    await expect(importOf("shallow/a")).rejects.toThrow(/--unshallow/);
    await expect(importGit(store, join(newFolder({ a: "A" }).path, "a"), { url })).rejects.toThrow(/Git cannot give/);
  });
});
