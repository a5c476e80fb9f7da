import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { load } from "cheerio";
import { describe, expect, test } from "vitest";
import { WARCParser } from "warcio";
import { publishSite } from "../../lib/publish/publish.ts";
import { verify } from "../../lib/publish/verify.ts";
import { fillSlots } from "../../lib/report/html/slots.ts";
import { newFolder } from "../support/folder.ts";
import { block, EARLY_BOARD, GAIN, LAUNCH_BOARD, LEAD, lumenFolder, post } from "../support/lumen.ts";

const BODY = `${LEAD}${GAIN}<!-- a private note -->

A score of \`= round(score(ahead), 3)\`, and a fitted gap of \`= interval(gap(row(votes, 1), row(votes, 3)))\`.

${block("calc", 'ahead = row(images, "Lumen 3").rating - row(images, "Lumen 2").rating')}
${block("chart", "type: history", "board: images", "rows: [Lumen 2]")}
${block("diff", "source: images")}`;

const EDITION = "site/lumen/2026-03-16";

async function published(options = {}) {
  const lumen = lumenFolder(BODY);
  const publish = (more = {}) => publishSite("site", { workspace: lumen.path, ...options, ...more });
  await publish();
  const files = () =>
    readdirSync(join(lumen.path, "site"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
  const change = (path, from, to) => lumen.write(path, lumen.read(path).replaceAll(from, to));
  return { ...lumen, publish, files, change, verify: () => verify(join(lumen.path, "site")) };
}

test("every link is relative and leads to a file, so the site works under any path", async () => {
  const lumen = await published();
  const pages = lumen.files().filter((file) => file.endsWith(".html"));
  expect(pages).toHaveLength(4);
  for (const page of pages) {
    const $ = load(readFileSync(page, "utf8"));
    const targets = $("[href], [src]")
      .map((_, { attribs }) => attribs.href ?? attribs.src)
      .get();
    for (const target of targets.filter((each) => !/^(#|data:|https:\/\/\w+\.example)/.test(each))) {
      expect(
        existsSync(join(dirname(page), decodeURIComponent(target))) && !target.startsWith("/"),
        `${target} in ${page}`,
      ).toBe(true);
    }
    expect($('meta[property="og:title"]').attr("content")).toBeTruthy();
  }
  const tables = lumen.files().filter((file) => file.endsWith(".csv"));
  expect(tables.map((file) => readFileSync(file, "utf8"))).toContainEqual(
    expect.stringContaining("Lumen 3,1142,1131,1153,3120,1"),
  );
});

test("by default a site holds no whole page, private note or local path, and says what that leaves unproved", async () => {
  const lumen = await published();
  for (const file of lumen.files())
    expect(readFileSync(file, "utf8"), file).not.toMatch(new RegExp(`no audit quotes|private note|${lumen.path}`));
  const elsewhere = newFolder();
  cpSync(join(lumen.path, "site"), join(elsewhere.path, "copy"), { recursive: true });
  expect(await elsewhere.succeeds("verify", "copy")).toMatch(
    /Proved: the arithmetic.*\nNot checked: .*read rightly.*\nNever proved/,
  );
  await elsewhere.succeeds("verify", "copy/lumen/2026-03-16");
});

test("with snapshots, extraction is proved too, and the WARC holds the bodies", async () => {
  const lumen = await published({ withSnapshots: true });
  expect(await lumen.verify()).toMatchObject({ differences: [], editions: [{ extracted: true }] });
  const packed = readFileSync(join(lumen.path, "site/snapshots.warc.gz"));
  const bodies = [];
  for await (const record of new WARCParser([packed])) bodies.push(await record.contentText());
  expect(bodies).toEqual(expect.arrayContaining([EARLY_BOARD, LAUNCH_BOARD, post()]));
  expect(
    gunzipSync(packed)
      .toString()
      .match(/^WARC\/1\.1\r\n/gm),
  ).toHaveLength(4);
});

test("a new edition is added, a rebuilt one is a correction beside the first, and the rest changes nothing", async () => {
  const lumen = await published({ baseUrl: "https://me.example/audits", title: "A & B" });
  const text = () => fillSlots(lumen.read(`${EDITION}/index.html`));
  const first = text();
  const before = lumen.files().map((file) => readFileSync(file, "utf8"));
  expect((await lumen.publish()).added).toEqual([]);
  expect(lumen.files().map((file) => readFileSync(file, "utf8"))).toEqual(before);

  lumen.edit(BODY.replace('"Lumen 2").rating', '"Inkwell").rating'));
  expect((await lumen.publish()).added).toMatchObject([{ folder: "lumen/2026-03-16-correction-1" }]);
  for (const page of ["site/index.html", "site/lumen/editions.html"])
    expect(lumen.read(page)).toContain("was 64 and is 155");

  lumen.store("launch", "2026-04-01", post(73));
  expect((await lumen.publish()).added).toMatchObject([{ folder: "lumen/2026-04-01" }]);
  expect(lumen.read("site/lumen/index.html")).toMatch(
    /og:url" content="https:\/\/me.example\/audits\/lumen\/"[\s\S]*73 Elo/,
  );
  expect(text()).toBe(first);
  const feed = load(lumen.read("site/feed.xml"), { xml: true });
  expect(feed("feed > title").text()).toBe("A & B");
  expect(feed("entry link").first().attr("href")).toBe("https://me.example/audits/lumen/2026-04-01/index.html");
  expect(new Set(feed("id").map((_, id) => feed(id).text())).size).toBe(4);

  rmSync(join(lumen.path, "reports"), { recursive: true });
  await lumen.publish();
  expect(text()).toBe(first);
  expect((await lumen.verify()).differences).toEqual([]);
});

test("other people's files are neither deleted nor overwritten", async () => {
  const lumen = lumenFolder(BODY);
  lumen.write("site/CNAME", "me.example");
  lumen.write("site/index.html", "mine");
  expect(await lumen.refuses("publish", "--out", "site")).toContain("index.html that elo-audit did not write");
  expect(readdirSync(join(lumen.path, "site"))).toEqual(["CNAME", "index.html"]);
  rmSync(join(lumen.path, "site/index.html"));
  await lumen.succeeds("publish", "--out", "site");
  expect(lumen.read("site/CNAME")).toBe("me.example");
  expect(await lumen.refuses("publish", "--out", "reports")).toContain("part of the workspace");
});

test("an audit with an error publishes nothing", async () => {
  const lumen = lumenFolder("`= nope`");
  expect(await lumen.refuses("publish", "--out", "site")).toMatch(/lumen.md:10.*\nNothing was published/);
  expect(existsSync(join(lumen.path, "site"))).toBe(false);
});

describe("verify names", () => {
  test.each([
    [`${EDITION}/report.md`, "0.591", "0.691", /report\.md:\d+: it has ".*0\.691.*evidence gives ".*0\.591/],
    [`${EDITION}/index.html`, "0.591", "0.691", /16\/index\.html:\d+/],
    [`${EDITION}/index.html`, "All audits", "Retracted", /16\/index\.html/],
    [`${EDITION}/chart-1.svg`, "1142", "1242", /chart-1\.svg/],
    [`${EDITION}/evidence.json`, ",1142,", ",1242,", /the figure ahead is recorded as 64, and comes out as 164/],
    [`${EDITION}/evidence.json`, '"origin":"imported"', '"origin":"fetched"', /no longer matches the hash/],
    [`${EDITION}/evidence.json`, '"rows":[', '"rows":null,"x":[', /is damaged/],
    [`${EDITION}/evidence.json`, '"report.md"', '"../../report.md"', /evidence\.json is damaged/],
    ["site/lumen/index.html", "0.591", "0.691", /lumen\/index\.html:\d+/],
  ])("a change to %s (%s)", async (path, from, to, cause) => {
    const lumen = await published();
    const hashOf = () => createHash("sha256").update(lumen.read(path)).digest("hex");
    const old = hashOf();
    lumen.change(path, from, to);
    // A forger would mend the list of hashes as well.
    lumen.change("site/site.json", old, hashOf());
    expect((await lumen.verify()).differences.join("\n")).toMatch(cause);
  });

  test("a recorded figure that the snapshot does not give, even one that the report does not print", async () => {
    const lumen = await published({ withSnapshots: true });
    lumen.change(`${EDITION}/evidence.json`, ",7348,", ",7349,");
    expect((await lumen.verify()).differences.join("\n")).toMatch(/snapshot of https:.*text-to-image does not give/);
  });

  test("a format from a later release, which build leaves alone", async () => {
    const lumen = lumenFolder(BODY);
    const path = (await lumen.build()).markdown.replace("report.md", "evidence.json");
    lumen.write(path, lumen.read(path).replace('"version": 2', '"version": 99'));
    for (const command of ["verify", "build"]) expect(await lumen.refuses(command)).toContain("Upgrade elo-audit");
  });
});
