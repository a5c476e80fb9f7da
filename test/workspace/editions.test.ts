import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { bodyPath } from "../../lib/snapshots/store.ts";
import { CLI, newFolder } from "../support/folder.ts";
import { block, GAIN, HEAD, LAUNCH_BOARD, LEAD, lumenFolder, post, URLS } from "../support/lumen.ts";
import { serve } from "../support/site.ts";

const BODY = `${LEAD}${GAIN}${block("calc", "# The leader's rating", "top = row(images, 1).rating + 0")}`;
const LATER_BOARD = LAUNCH_BOARD.replace("1142", "1170").replace("5,Inkwell", "5,Marlow,1000,±9,500\n6,Inkwell");
const editions = ({ path }) => readdirSync(join(path, "reports/lumen"));

test("a new reading makes a new edition, which says what changed, and leaves the old one", async () => {
  const lumen = lumenFolder(BODY);
  const first = await lumen.build();
  lumen.store("images", "2026-04-01T09:30:00Z", LATER_BOARD);
  lumen.store("launch", "2026-04-01", post(73));
  const second = await lumen.build();
  expect(editions(lumen)).toEqual(["2026-03-16", "2026-04-01T093000Z"]);
  expect(lumen.read(first.markdown)).toBe(first.text);
  expect(second.claims).toMatchObject([{ verdict: "holds", now: "fails" }, { quote: "edited" }]);
  const changed = second.text.split("## What changed")[1].split("Working")[0];
  for (const part of [
    "from “Holds” to “No longer true”",
    /It said “.*91 Elo.*” It now says “.*73 Elo/,
    "| The leader's rating | 1142 | 1170 |",
    /^\s*\*\*boards.*Marlow is new/,
  ]) {
    expect(changed).toMatch(part);
  }
  expect((await lumen.build()).text).toBe(second.text);
  expect((await lumen.run("build", "--check")).code).toBe(3);
});

test("an edit rebuilds the newest edition and drops its stale charts", async () => {
  const lumen = lumenFolder(BODY);
  await lumen.build();
  lumen.edit("Only words.\n");
  expect((await lumen.build()).text).toContain("Only words.");
  expect(editions(lumen)).toEqual(["2026-03-16"]);
  expect(readdirSync(join(lumen.path, "reports/lumen/2026-03-16"))).toEqual([
    "evidence.json",
    "index.html",
    "report.md",
  ]);
});

test("a board of launch day that is imported later makes an edition of its own", async () => {
  const lumen = lumenFolder(LEAD.replace("kind:", "date: 2026-03-09\nkind:"));
  expect((await lumen.build()).claims[0].verdict).toBe("unknown");
  lumen.store("images", "2026-03-09", LAUNCH_BOARD);
  expect((await lumen.build()).claims[0].verdict).toBe("holds");
  expect(editions(lumen)).toEqual(["2026-03-16", "2026-03-16_2"]);
});

test("--as-of ignores later readings, and never rewrites an older edition in other words", async () => {
  const lumen = lumenFolder(BODY);
  const first = await lumen.build();
  lumen.store("images", "2026-04-01", LATER_BOARD);
  await lumen.build();
  expect(await lumen.build({ asOf: "2026-03-31" })).toMatchObject({
    edition: "2026-03-16",
    values: { top: 1142 },
    text: first.text,
  });
  lumen.edit(`${BODY}More.\n`);
  expect((await lumen.build({ asOf: "2026-03-31" })).edition).toBe("2026-03-16_2");
  expect(lumen.read(first.markdown)).toBe(first.text);
  expect(await lumen.build()).toMatchObject({ edition: "2026-04-01", values: { top: 1170 } });
});

test("only the readings that matter are opened, however many there are", async () => {
  const lumen = lumenFolder(BODY);
  for (let day = 0; day < 200; day++)
    lumen.store("images", new Date(Date.UTC(2026, 4, 1 + day)).toISOString().slice(0, 10), LATER_BOARD, {
      origin: "fetched",
    });
  const { markdown, claims } = await lumen.build();
  expect(claims[0]).toMatchObject({ verdict: "holds", now: "fails" });
  expect(JSON.parse(lumen.read(markdown.replace("report.md", "evidence.json"))).readings.length).toBeLessThan(20);
  await lumen.succeeds("verify");
});

test("a damaged body stops the build and is named", async () => {
  const lumen = lumenFolder(BODY);
  const path = bodyPath(lumen.store("images", "2026-04-01", LATER_BOARD).parts[0].sha256);
  writeFileSync(join(lumen.path, path), readFileSync(join(lumen.path, path)).subarray(0, 40));
  expect(await lumen.refuses("build")).toContain(`${path} is damaged`);
  expect(await lumen.refuses("verify")).toContain(`${path} is damaged`);
});

test("a folder that cannot be written to is named, and nothing stored is lost", async () => {
  const lumen = lumenFolder(BODY);
  const { markdown, text } = await lumen.build();
  lumen.edit(`${BODY}More.\n`);
  const folder = join(lumen.path, dirname(markdown));
  chmodSync(lumen.path, 0o755);
  chmodSync(folder, 0o555);
  // Root may write anywhere, so there the command runs as nobody, from a copy within that user's reach.
  for (const name of ["dist", "sources", "package.json"])
    cpSync(join(CLI, "../..", name), join(lumen.path, "tool", name), { recursive: true });
  const options = { cwd: lumen.path, encoding: "utf8", uid: process.getuid() === 0 ? 65534 : undefined };
  const { status, stderr } = spawnSync(process.execPath, ["tool/dist/cli.js", "build"], options);
  chmodSync(folder, 0o755);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/report\.md: permission was denied/)]);
  expect(lumen.read(markdown)).toBe(text);
});

test("one audit's errors do not hold up the others", async () => {
  const lumen = lumenFolder(BODY);
  lumen.write("audits/broken.md", "`= nope`\n");
  const { code, stdout, stderr } = await lumen.run("build");
  expect([code, stderr.trim()]).toEqual([1, 'audits/broken.md:1: nothing is named "nope".']);
  expect(stdout).toContain("reports/lumen/2026-03-16/index.html");
  expect(await lumen.refuses("build", "lumin")).toContain('Did you mean "lumen"');
});

test("an audit cannot be a link to a file outside the workspace", async () => {
  const [lumen, outside] = [lumenFolder(), newFolder({ "secret.md": "secret" })];
  symlinkSync(join(outside.path, "secret.md"), join(lumen.path, "audits/link.md"));
  expect(await lumen.refuses("build", "link")).toContain("leaves the workspace");
});

test("run reads a shared address once, keeps the last good reading, and checks for changes", async () => {
  const pages = { "/post": post(), "/board": LAUNCH_BOARD };
  const { origin, requests } = await serve(pages);
  const audit =
    HEAD.replace(URLS.launch, `${origin}/post`)
      .replace(URLS.images, `${origin}/board`)
      .replace(/ {2}votes:\n.*\n.*\n/, "") + BODY;
  const folder = newFolder({ "audits/a.md": audit, "audits/b.md": audit });
  const run = (...more) => folder.run("run", "--allow-private", ...more);
  expect((await run("--check")).code).toBe(0);
  expect(requests.filter(({ url }) => url === "/board")).toHaveLength(1);

  pages["/board"] = "<html><body><div id=app></div><script src=app.js></script></body></html>";
  const empty = await run("--json");
  expect(empty.code).toBe(1);
  const [built] = JSON.parse(empty.stdout).audits;
  expect(built.values.top).toBe(1142);
  expect(folder.read(built.markdown)).toMatch(
    /\*\*Note\.\*\*.*not used: the page has no table.* An earlier one of the same day is used/,
  );

  Object.assign(pages, { "/board": LAUNCH_BOARD, "/post": post(73) });
  expect((await run("--check")).code).toBe(3);
  expect((await run("--check")).code).toBe(0);
});

test("the demo reports, re-reads and diffs", async () => {
  const folder = newFolder();
  const output = await folder.succeeds("demo", "work");
  for (const part of ["✓ Holds", "△ Caveat", "✗ Fails", "? Unknown", "Marlow One", "91 → 73"])
    expect(output).toContain(part);
  const reports = [...output.matchAll(/Report: (.*)/g)].map(([, path]) => folder.read(path));
  expect(reports.map((page) => page.includes("What changed"))).toEqual([false, true]);
  await folder.succeeds("verify", "work");
});

test.each([["nope"], ["build", "--nope"], ["publish"], ["calc"], []])(
  "wrong usage exits with 2: %j",
  async (...args) => {
    expect((await newFolder().run(...args.filter((arg) => typeof arg === "string"))).code).toBe(2);
  },
);
