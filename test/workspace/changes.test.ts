import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays } from "../../lib/base/days.ts";
import { verify } from "../../lib/publish/verify.ts";
import { bodyPath } from "../../lib/snapshots/store.ts";
import { withSite } from "../publish/site.ts";
import { block, GAIN, HEAD, LAUNCH_BOARD, LEAD, lumenFolder, post, URLS } from "../support/lumen.ts";

const board = (rating, votes = 3120) => LAUNCH_BOARD.replace("1142", String(rating)).replace("3120", String(votes));
const editions = ({ path }, name = "lumen") => readdirSync(join(path, "reports", name));
const evidenceOf = (folder, { markdown }) => JSON.parse(folder.read(markdown.replace("report.md", "evidence.json")));
const differences = async ({ path }) => (await verify(path)).differences;

const PARTS = {
  claim: LEAD,
  quote: GAIN,
  value: "It is rated `= row(images, 1)`.\n\n",
  table: block("table", "board: images"),
  history: block("chart", "type: history", "board: images", "rows: [Lumen 3]"),
  story: block("story", "board: images"),
  diff: block("diff", "source: images"),
  fit: "The fit gives `= interval(gap(row(votes, 1), row(votes, 3)))`.\n\n",
};

test("whatever audit and readings are built, the workspace and its site verify", async () => {
  const reading = fc.oneof(
    fc.tuple(
      fc.constantFrom("images", "https://other.example/board"),
      fc.constantFrom(board(1142), board(1142, 4000), board(1190), "<p>Gone.</p>"),
    ),
    fc.tuple(fc.constant("launch"), fc.constantFrom(post(), post(73))),
  );
  const step = fc.record({
    parts: fc.subarray(Object.values(PARTS), { minLength: 1 }),
    readings: fc.array(fc.tuple(reading, fc.integer({ min: 1, max: 30 })), { maxLength: 4 }),
    publish: fc.boolean(),
  });
  const history = fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 3 }), async (steps) => {
    const lumen = withSite(lumenFolder());
    // A source that nothing uses.
    const head = HEAD.replace(
      "sources:",
      "sources:\n  other:\n    url: https://other.example/board\n    board: overall",
    );
    for (const { parts, readings, publish } of steps) {
      for (const [[source, content], days] of readings) lumen.store(source, addDays("2026-03-16", days), content);
      lumen.edit(parts.join(""), head);
      await (publish ? lumen.publish({ withSnapshots: true }) : lumen.build());
    }
    await lumen.publish();
    expect([await differences(lumen), await lumen.differences()]).toEqual([[], ""]);
  });
  await fc.assert(history, { seed: 12, numRuns: Number(process.env.RUNS ?? 8), endOnFailure: true });
});

test("a quiet month extends one edition, whose evidence does not grow with the days", async () => {
  const lumen = lumenFolder([PARTS.claim, PARTS.value, PARTS.history, PARTS.story].join(""));
  let built = await lumen.build();
  for (let day = 1; day <= 30; day++) {
    lumen.store("images", addDays("2026-03-16", day), board(1142, 3120 + day), { origin: "fetched" });
    if (day % 10 === 1 || day === 30) built = await lumen.build();
  }
  expect(editions(lumen)).toEqual(["2026-03-16"]);
  expect(built.text).toMatch(/read again on 15 April 2026/i);
  expect(built.changes).toMatchObject({ verdicts: [], quotes: [], figures: [] });
  expect(evidenceOf(lumen, built).readings.length).toBeLessThan(18);
  expect(await differences(lumen)).toEqual([]);
});

test("an unedited draft gets no edition from votes that tick up", async () => {
  const lumen = lumenFolder();
  rmSync(join(lumen.path, "audits/lumen.md"));
  lumen.write("post.html", post());
  await lumen.succeeds("new", "post.html", "--board", URLS.images, "--name", "draft");
  const after = async (day) => {
    lumen.store("images", addDays("2026-03-16", day), board(1142, 3120 + day), { origin: "fetched" });
    return (await lumen.build()).edition;
  };
  const first = await after(1);
  expect([await after(2), await after(9), await after(40)]).toEqual([first, first, first]);
});

test.each([
  ["a claim's rows", PARTS.claim, LAUNCH_BOARD.replace("±11", "±9")],
  ["a value", PARTS.value, board(1144)],
  ["a table's cell", PARTS.table, LAUNCH_BOARD.replace("987", "990")],
  ["a history", PARTS.history, board(1144)],
  ["a word", "`= row(images, 1).name` leads.\n", LAUNCH_BOARD.replace("Lumen 3", "Lumen Three")],
])("a change to %s makes an edition, and no alarm", async (_, body, later) => {
  const lumen = lumenFolder(body);
  await lumen.build();
  lumen.store("images", "2026-04-01", later);
  expect(await lumen.build()).toMatchObject({ edition: "2026-04-01", changes: { verdicts: [], quotes: [] } });
});

test("a failed reading makes no edition, and is not called a reading again", async () => {
  const lumen = lumenFolder(LEAD);
  await lumen.build();
  lumen.store("images", "2026-04-01", "<p>Gone.</p>");
  const built = await lumen.build();
  expect(built).toMatchObject({ edition: "2026-03-16", lastRead: null, notices: [expect.any(String)] });
  expect(built.text).not.toMatch(/read again/i);
});

test("the same bytes served with a wrong charset do not spoil the reading before", async () => {
  const lumen = lumenFolder(
    '`= row(on(images, "2026-04-02"), 1).name` and `= row(on(images, "2026-04-01"), 1).name`.\n',
  );
  const body = Buffer.from(LAUNCH_BOARD.replace("Lumen 3", "Lumi\xe8re").replaceAll("±", "+/-"), "latin1");
  for (const [day, charset] of [
    ["01", "iso-8859-1"],
    ["02", "koi8-r"],
  ]) {
    const headers = { "content-type": `text/csv; charset=${charset}` };
    const part = { role: "page", asked: URLS.images, reached: URLS.images, status: 200, headers, body };
    lumen.store("images", `2026-04-${day}`, "", { parts: [part] });
  }
  expect((await lumen.build()).text).toMatch(/LumiХre.* and .*Lumière/);
  expect(await differences(lumen)).toEqual([]);
});

test("an audit is built again only when its text, readings, profiles, snapshots or report are touched", async () => {
  const lumen = lumenFolder(PARTS.value);
  const { markdown, text } = await lumen.build();
  const isBuiltAgain = async () => {
    const before = statSync(join(lumen.path, ".elo-audit/lumen.json")).ino;
    await lumen.build();
    return statSync(join(lumen.path, ".elo-audit/lumen.json")).ino !== before;
  };
  expect(await isBuiltAgain()).toBe(false);
  lumen.write(markdown, "Scribbled on.");
  expect([await isBuiltAgain(), lumen.read(markdown)]).toEqual([true, text]);
  lumen.write("sources/own.yaml", "name: Own\nmatch: [other.example]\n");
  expect(await isBuiltAgain()).toBe(true);
  lumen.edit(PARTS.value.replace("1)", "2)"));
  expect((await lumen.build()).text).toContain("1136");
  const { parts } = lumen.store("images", "2026-04-01", board(1100));
  expect((await lumen.build()).text).toContain("1109");
  lumen.write(bodyPath(parts[0].sha256), "Damaged.");
  expect(await lumen.errors()).toEqual([expect.stringContaining("damaged")]);
});

test("a rebuild that was cut short is mended when a new reading comes", async () => {
  const lumen = withSite(lumenFolder(LEAD));
  const { markdown, text } = await lumen.build();
  lumen.write(markdown, "The first file of a rebuild.");
  lumen.store("images", "2026-04-01", board(1190));
  await lumen.publish();
  expect([lumen.read(markdown), await differences(lumen)]).toEqual([text, []]);
});

function gitIn(cwd) {
  const settings = ["-c", "user.name=Test", "-c", "user.email=test@mail.example", "-c", "commit.gpgsign=false"];
  return (...args) => execFileSync("git", [...settings, ...args], { cwd, stdio: "pipe" });
}

test.each([[false], [true]])(
  "a merge that leaves evidence in conflict is mended (a later edition too: %s)",
  async (later) => {
    const lumen = withSite(lumenFolder(LEAD));
    const git = gitIn(lumen.path);
    const commit = async () => {
      await lumen.build();
      git("add", "-A");
      git("commit", "-m", "Read");
    };
    git("init", "--initial-branch=main");
    await commit();
    git("branch", "theirs");
    lumen.store("images", "2026-04-01", board(1190));
    await commit();
    git("checkout", "theirs");
    lumen.store("images", "2026-04-01", board(1191));
    await commit();
    if (later) {
      lumen.store("images", "2026-04-02", board(1250));
      await commit();
    }
    expect(() => git("merge", "main")).toThrow();
    expect(lumen.read("reports/lumen/2026-04-01/evidence.json")).toContain("<<<<<<<");
    await lumen.publish();
    expect([await differences(lumen), await lumen.differences()]).toEqual([[], ""]);
  },
);

test("a clone that converts line endings verifies and publishes, and holds no cache", async () => {
  const lumen = lumenFolder(LEAD);
  await lumen.build();
  const git = gitIn(lumen.path);
  git("init");
  git("add", "-A");
  git("commit", "-m", "Audit");
  git("clone", "-c", "core.autocrlf=true", ".", "clone");
  expect(lumen.read("clone/audits/lumen.md")).toContain("\r\n");
  expect(readdirSync(join(lumen.path, "clone"))).not.toContain(".elo-audit");
  expect((await verify(join(lumen.path, "clone"))).differences).toEqual([]);
  expect((await withSite({ ...lumen, path: join(lumen.path, "clone") }).publish()).added).toHaveLength(1);
});

test("an audit whose extension is in capitals is built", async () => {
  const lumen = lumenFolder(LEAD);
  cpSync(join(lumen.path, "audits/lumen.md"), join(lumen.path, "audits/Other.MD"));
  expect((await lumen.build({ audits: ["Other"] })).markdown).toBe("reports/Other/2026-03-16/report.md");
});

test("a history's edition follows each move, back again too, and not the quiet day after one", async () => {
  const lumen = lumenFolder(PARTS.history);
  const shifted = LAUNCH_BOARD.replace(/,(\d+),±/g, (_, rating) => `,${Number(rating) + 60},±`);
  await lumen.build();
  for (const [index, content] of [shifted, shifted, LAUNCH_BOARD, shifted].entries()) {
    lumen.store("images", `2026-04-0${index + 1}`, content);
    await lumen.build();
  }
  expect(editions(lumen)).toEqual(["2026-03-16", "2026-04-01", "2026-04-03", "2026-04-04"]);
});
