import { describe, expect, test } from "vitest";
import { newFolder } from "../support/folder.ts";
import { realTest, sharedFile } from "../support/shared.ts";
import { BOARD, withReadings } from "./readings.ts";

const csv = (shift, name = "Lumen 3") =>
  `id,name,rating,95% CI\nl3,${name},${1200 + 2 * shift},±5\nl2,Lumen 2,${1100 + shift},±5\nk,=Kite,${1000 + shift},±5\n`;
const post = (gain, more = "") => `# Lumen 3\n\nIt gains ${gain} Elo over Lumen 2.\n\n${more}`;
const TABLE = "| Model | Elo |\n| --- | --- |\n| Lumen 3 | 1200 |\n| Lumen 2 | 1100 |\n| Kite | 1000 |\n";
const CHALLENGE = "<html><head><title>Just a moment...</title></head><body>Wait</body></html>";

describe("diff", () => {
  test("one address means its last two usable readings", async () => {
    const { stdout, stderr } = await withReadings(csv(0), csv(1), null, csv(11), CHALLENGE).run("diff", BOARD);
    expect(stdout).toMatch(/Before: .*2026-10-02.*fetched, SHA-256 \w{12}.*\nAfter: .*2026-10-04/);
    expect(stdout).toMatch(/shifted by \+10[\s\S]*Lumen 3 .* \+20 +† \+10/);
    expect(stderr).toMatch(/Passed over .*challenge[\s\S]*Passed over .*status 503/);
  });

  test("a reading is not compared with itself", async () => {
    const folder = withReadings(csv(0), CHALLENGE);
    expect(await folder.refuses("diff", BOARD)).toContain("only usable reading");
    expect(await folder.refuses("diff", `${BOARD}@2026-10-01`, `${BOARD}@2026-10-02`)).toContain("same reading");
  });

  test("the same rows on another day are called stale", async () => {
    expect(await withReadings(csv(0), csv(0)).succeeds("diff", BOARD)).toContain("may be stale");
  });

  test("a board against a page that has none is an error, and so are two broken data files", async () => {
    const folder = newFolder({
      "a.csv": csv(0),
      "post.md": post(91),
      "wall.html": CHALLENGE,
      "a.json": "[]",
      "b.json": "[]",
    });
    expect(await folder.refuses("diff", "a.csv", "post.md")).toContain("post.md: no board");
    expect(await folder.refuses("diff", "wall.html", "a.csv")).toContain("challenge");
    expect(await folder.refuses("diff", "a.json", "b.json")).toContain("a.json: no board");
    expect((await folder.run("diff", "a.csv")).code).toBe(2);
  });

  test("posts are compared as text, and --text does so for one with a table", async () => {
    expect(await withReadings(post(91), post(87)).succeeds("diff", BOARD)).toContain(
      "Changed 91 → 87:\n  It gains [-91-] {+87+} Elo",
    );
    const folder = newFolder({ "a.md": post(91, TABLE), "b.md": post(87, TABLE) });
    expect(await folder.json("diff", "a.md", "b.md")).toMatchObject({ kind: "board", identical: true });
    expect(await folder.json("diff", "a.md", "b.md", "--text")).toMatchObject({
      kind: "text",
      passages: [{ figures: [{ from: "91", to: "87" }] }],
    });
  });

  test("an audit's evidence holds no more of a text than its report shows", async () => {
    const paragraphs = (word) =>
      Array.from(
        { length: 200 },
        (_, at) => `Part${at}x ${"filler ".repeat(30)}hidden ${"filler ".repeat(30)}${word}.`,
      ).join("\n\n");
    const folder = withReadings(paragraphs("before"), paragraphs("after"));
    folder.write(
      "audits/a.md",
      `---\ntitle: A\nsources:\n  post: ${BOARD}\n---\n\n\`\`\`diff\nsource: post\ntext: true\n\`\`\`\n`,
    );
    await folder.succeeds("build");
    const edition = (file) => folder.read(`reports/a/2026-10-02/${file}`);
    expect(edition("report.md")).toMatch(/200 passages changed[\s\S]*180 more passages/);
    expect(edition("evidence.json")).not.toMatch(/hidden|Part\d/);
    expect(edition("evidence.json").match(/"spans"/g)).toHaveLength(20);
    await folder.succeeds("verify");
  });

  test("an alias confirms a suggested rename, in diffs and histories", async () => {
    const plain = (name) => `name,elo\n${name},1200\nOwl,1100\nKite,1000\n`;
    const folder = withReadings(plain("lumen-3-preview"), plain("Lumen 3"));
    expect(await folder.succeeds("diff", BOARD)).toMatch(
      /Perhaps renamed.*lumen-3-preview → Lumen 3[\s\S]*elo-audit alias/,
    );
    await folder.succeeds("alias", BOARD, "lumen-3-preview", "Lumen 3");
    expect((await folder.json("diff", BOARD)).events).toMatchObject([{ kind: "renamed", name: "Lumen 3" }]);
    expect((await folder.json("history", BOARD, "Lumen 3")).rows[0].points).toHaveLength(2);
  });

  test("Markdown draws its chart in text, or points to the file", async () => {
    const folder = newFolder({ "a.csv": csv(0), "b.csv": csv(10) });
    const moved = newFolder({
      "a.csv": "name,elo\nA,1300\nB,1200\nC,1100",
      "b.csv": "name,elo\nA,1320\nB,1200\nC,1090",
    });
    expect(await moved.succeeds("diff", "a.csv", "b.csv", "--markdown")).toMatch(
      /\n\n {4}Row +Own move\n {4}A +\+20 +│█{20}\n {4}C +−10 {2}█{10}│\s*$/,
    );
    expect(await folder.succeeds("diff", "a.csv", "b.csv", "--markdown", "--chart", "moves.svg")).toContain(
      "](moves.svg)",
    );
    expect(folder.read("moves.svg")).toMatch(/<svg/);
    expect((await folder.run("diff", "a.csv", "b.csv", "--chart", "b.csv")).code).toBe(2);
  });

  realTest("a real board that moved 11 points overnight", async () => {
    const files = ["2026-04-21", "2026-04-22"].map((day) => sharedFile(`boards/aa-image-editing/${day}.json`));
    const { shift, shared, added, removed } = await newFolder().json("diff", ...files);
    expect([shift.toFixed(2), shared, added, removed]).toEqual(["-10.89", 53, [], []]);
  });
});

describe("history", () => {
  test("lists every reading, failed ones too", async () => {
    const folder = withReadings(csv(0), csv(0), null);
    expect(await folder.succeeds("history", BOARD)).toMatch(
      /10-01 +fetched +(\w{12}).*\n.*10-02 +fetched +\1.*same bytes.*\n.*10-03.*failed: status 503/,
    );
    expect((await folder.json("history", `${BOARD}@2026-10-02`)).readings).toHaveLength(2);
    expect(await folder.refuses("history", "https://other.example/")).toContain(
      "elo-audit snapshot https://other.example/",
    );
  });

  test("follows rows as a table, as CSV and as a chart that is the same everywhere", async () => {
    const folder = withReadings(csv(0, "Codename"), CHALLENGE, csv(10));
    expect(await folder.succeeds("history", BOARD, "Lumen 3", "--chart", "here.svg")).toMatch(
      /1200 .* Codename\n.*1220 +1215 to 1225 +\+10 +\+10/,
    );
    expect((await folder.succeeds("history", BOARD, "=Kite", "--csv")).split("\n")[2]).toBe(
      "'=Kite,2026-10-03,fetched,,'=Kite,1010,1005,1015,,,10,,0",
    );
    folder.env = { TZ: "Pacific/Kiritimati", LC_ALL: "de_DE.UTF-8" };
    await folder.succeeds("history", BOARD, "Lumen 3", "--chart", "there.svg");
    expect(folder.read("there.svg")).toBe(folder.read("here.svg"));
  });
});
