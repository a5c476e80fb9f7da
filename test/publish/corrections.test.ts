import { existsSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { load } from "cheerio";
import { expect, test } from "vitest";
import { GAIN, HEAD, LAUNCH_BOARD, LEAD, lumenFolder, URLS } from "../support/lumen.ts";
import { withSite } from "./site.ts";

const FIRST = "lumen/2026-03-16";
const LATER_BOARD = LAUNCH_BOARD.replace("1142", "1170");
const BODY = `${LEAD}${GAIN}Lumen was made by Timber.\n`;

async function published(options = {}) {
  const lumen = withSite(lumenFolder(BODY));
  await lumen.publish(options);
  const feed = () => {
    const $ = load(lumen.read("site/feed.xml"), { xml: true });
    return $("entry")
      .toArray()
      .map((entry) => `${$("title", entry).text()} | ${$("summary", entry).text()}`);
  };
  return { ...lumen, feed };
}

test("the index, the feed and link previews give the verdicts then and now, and an old page tells of the new", async () => {
  const lumen = await published({ baseUrl: "https://me.example/a" });
  expect(lumen.visible(`${FIRST}/index.html`)).not.toContain("later edition");
  lumen.store("images", "2026-04-01", LATER_BOARD);
  expect((await lumen.publish()).added).toMatchObject([{ folder: "lumen/2026-04-01", corrects: false }]);
  const cells = load(lumen.read("site/index.html"))("tbody tr").first().find("td").toArray();
  expect(cells.map((cell) => load(cell).text())).toEqual([
    expect.stringMatching(/64.*Lumen 2/),
    "✓ Holds",
    expect.stringMatching(/^✗/),
  ]);
  expect(lumen.feed()[0]).toMatch(/changed on the latest figures, from “Holds” to “No longer true”/);
  expect(lumen.visible(`${FIRST}/index.html`)).toContain("There is a later edition");
  expect(lumen.visible("lumen/index.html")).not.toContain("later edition");

  const $ = load(lumen.read(`site/${FIRST}/index.html`));
  expect($("link[rel=canonical]").attr("href")).toBe(`https://me.example/a/${FIRST}/`);
  expect($("link[rel=alternate]").attr("href")).toBe("../../feed.xml");
  const [lead, gain] = JSON.parse($('script[type="application/ld+json"]').text());
  expect(lead).toMatchObject({
    "@type": "ClaimReview",
    url: `https://me.example/a/${FIRST}/#claim-lead`,
    claimReviewed: "64 Elo ahead of Lumen 2",
    reviewRating: { ratingValue: 3, bestRating: 3 },
    itemReviewed: { datePublished: "2026-03-16", appearance: { url: URLS.launch } },
  });
  expect($("#claim-lead")).toHaveLength(1);
  expect(gain.reviewRating).not.toHaveProperty("ratingValue");
});

test("a re-read that changes nothing is shown, and adds no folder or feed entry", async () => {
  const lumen = await published();
  const [files, feed, report] = [lumen.files(), lumen.read("site/feed.xml"), lumen.read(`site/${FIRST}/report.md`)];
  lumen.store("images", "2026-04-01", LAUNCH_BOARD.replace("3120", "3190").replace("987", "990"));
  expect((await lumen.publish()).added).toEqual([]);
  expect([lumen.files(), lumen.read("site/feed.xml"), lumen.read(`site/${FIRST}/report.md`)]).toEqual([
    files,
    feed,
    report,
  ]);
  expect(lumen.visible("lumen/index.html")).toContain("read again on 1 April 2026");
  lumen.store("images", "2026-04-02", "", { failure: "It timed out.", parts: [] });
  expect((await lumen.publish()).added).toEqual([]);
  expect(lumen.visible("lumen/index.html")).toContain("read again on 1 April 2026");
  expect(await lumen.differences()).toBe("");
});

test("a private note or other spacing is no correction", async () => {
  const lumen = await published();
  lumen.edit(`<!-- Ask about\nthis. -->\n\n${BODY.replace("kind:", "# Sure of it.\nkind:").replace("by ", "by\n")}`);
  expect((await lumen.publish()).added).toEqual([]);
});

test("a correction gives its reason and names a removed claim, on the old page too", async () => {
  const lumen = await published();
  lumen.edit(`${LEAD}Lumen was made by Northwood.\n`);
  const reason = "We named the <b>wrong</b> maker";
  expect(await lumen.succeeds("publish", "--out", "site", "--reason", reason)).toContain(
    `Corrected ${FIRST}-correction-1`,
  );
  for (const page of [`${FIRST}/index.html`, "lumen/index.html", "lumen/editions.html", "index.html"])
    expect(lumen.visible(page), page).toMatch(/We named the <b>wrong<\/b> maker\.\s.*The claim “.*91.*” was removed/s);
  expect(lumen.visible(`${FIRST}/index.html`)).toContain("Timber");
  expect(lumen.feed()[0]).toContain(`Correction: Lumen 3 | ${reason}.`);
  expect(await lumen.differences()).toBe("");
  expect((await lumen.run("publish", "--out", "site", "--reason", "None.")).stderr).toContain("--reason was not used");
});

test("a correction with no reason is pointed out, can be given one later, and shows above a later edition", async () => {
  const lumen = await published();
  lumen.edit(BODY.replace("Timber", "Northwood"));
  expect((await lumen.run("publish", "--out", "site")).stderr).toContain("a correction with no reason");
  lumen.store("images", "2026-04-01", LATER_BOARD);
  await lumen.publish();
  expect(await lumen.publish({ reason: "Wrong maker" })).toMatchObject({
    added: [],
    explained: [`${FIRST}-correction-1`],
  });
  expect(lumen.visible("lumen/index.html")).toMatch(/An earlier edition was corrected on .*\. Wrong maker\./);
  expect(lumen.visible(`${FIRST}/index.html`)).toContain("Wrong maker.");
  expect((await lumen.publish({ reason: "Another" })).explained).toEqual([]);
  expect(await lumen.differences()).toBe("");
});

test("a fix made after a new reading is still a correction", async () => {
  const lumen = await published();
  lumen.store("images", "2026-04-01", LATER_BOARD);
  await lumen.build();
  lumen.edit(BODY.replace("Timber", "Northwood"));
  expect((await lumen.publish()).added).toMatchObject([{ folder: "lumen/2026-04-01", corrects: true }]);
  expect(lumen.visible(`${FIRST}/index.html`)).toMatch(/It was corrected on .*text was edited/);
  expect(await lumen.differences()).toBe("");
});

test("a reason makes a correction of a mended import, and a new profile's other verdict is one by itself", async () => {
  const lumen = await published();
  lumen.store("images", "2026-03-16", LAUNCH_BOARD.replace("1142", "1242"));
  expect((await lumen.publish({ reason: "A typing slip." })).added).toMatchObject([
    { corrects: true, reason: "A typing slip." },
  ]);
  // As an earlier release with other rules would have left it.
  lumen.forge(
    lumen.files().filter((file) => /_2\/evidence/.test(file)),
    (text) => text.replace('"verdict": "fails"', '"verdict": "caveat"'),
  );
  expect((await lumen.publish()).added).toMatchObject([
    { correction: 1, differences: [expect.stringMatching(/verdict on .* changed for the day/)] },
  ]);
});

test("a withdrawn audit leaves notices and nothing else, under any name, until it is named again", async () => {
  const lumen = await published({ withSnapshots: true });
  expect((await lumen.run("publish", "--out", "site", "--withdraw", "lumen")).code).toBe(2);
  expect(await lumen.refuses("publish", "--out", "site", "--withdraw", "lumin", "--reason", "x")).toContain(
    'Did you mean "lumen"',
  );
  lumen.edit("`= broken`");
  await lumen.publish({ withdraw: ["lumen"], reason: "Published by mistake." });
  await lumen.publish();
  lumen.edit(BODY);
  lumen.write("audits/again.md", HEAD + BODY);
  expect(await lumen.publish()).toMatchObject({ added: [], withdrawn: ["lumen", "again"] });
  expect([
    ...lumen.holding("Timber"),
    ...lumen.holding("Lumen 3"),
    ...lumen.files().filter((file) => file.endsWith(".gz")),
  ]).toEqual([]);
  for (const page of [`${FIRST}/index.html`, "lumen/index.html"])
    expect(lumen.visible(page)).toContain("Published by mistake.");
  expect(await lumen.differences()).toBe("");

  expect((await lumen.publish({ audits: ["lumen"] })).added).toMatchObject([{ folder: `${FIRST}_2`, corrects: false }]);
  expect(lumen.visible("lumen/index.html")).toContain("Timber");
  expect(lumen.visible(`${FIRST}/index.html`)).toContain("Published by mistake.");
  expect(await lumen.differences()).toBe("");
});

function expectLinksToWork(site) {
  for (const page of site.files().filter((file) => file.endsWith(".html"))) {
    const $ = load(site.read(page));
    for (const { attribs } of $("a[href], img[src]").toArray()) {
      const [target] = (attribs.href ?? attribs.src).split("#");
      if (target && !target.includes(":"))
        expect(existsSync(join(site.path, dirname(page), decodeURIComponent(target))), `${target} in ${page}`).toBe(
          true,
        );
    }
  }
}

test("a renamed audit is listed once, and its old addresses lead to it", async () => {
  const lumen = await published();
  for (const [from, to] of [
    ["lumen", "launch"],
    ["launch", "the launch"],
  ]) {
    renameSync(join(lumen.path, `audits/${from}.md`), join(lumen.path, `audits/${to}.md`));
    expect(await lumen.publish()).toMatchObject({ added: [], renamed: [{ from, to }] });
  }
  expect(
    load(lumen.read("site/index.html"))("h2 a")
      .toArray()
      .map(({ attribs }) => attribs.href),
  ).toEqual(["the%20launch/index.html"]);
  for (const page of ["lumen", "launch"])
    expect(lumen.read(`site/${page}/index.html`)).toContain('href="../the%20launch/index.html"');
  expect(lumen.visible("the launch/index.html")).toContain("Timber");
  lumen.store("images", "2026-04-01", LATER_BOARD);
  expect((await lumen.publish()).added).toMatchObject([{ folder: "the launch/2026-04-01" }]);
  expectLinksToWork(lumen);
  expect(await lumen.differences()).toBe("");
});

test("another audit on the same sources is no rename", async () => {
  const lumen = await published();
  rmSync(join(lumen.path, "audits/lumen.md"));
  lumen.write("audits/other.md", HEAD.replace("Lumen 3", "Other") + GAIN);
  expect(await lumen.publish()).toMatchObject({ renamed: [], added: [{ folder: "other/2026-03-16" }] });
});

test("links between audits work from every edition and in reports/, and a broken one is an error", async () => {
  const lumen = withSite(
    lumenFolder("See [the primer](primer.md#terms), [it again][p] and `[code](nowhere.md)`.\n\n[p]: ./primer.md\n"),
  );
  expect(await lumen.errors()).toEqual([
    expect.stringMatching(/lumen\.md:10: it links to primer\.md, which is not in audits/),
  ]);
  lumen.write("audits/primer.md", "# A primer\n\n## Terms\n");
  await expect(lumen.publish({ audits: ["lumen"] })).rejects.toThrow("primer.md, which is not on the site");
  await lumen.publish();
  expect(lumen.read("site/lumen/index.html")).toContain('href="../primer/index.html#terms"');
  expectLinksToWork(lumen);
  expect(lumen.read("reports/primer/index.html")).toContain('href="undated/index.html"');
  expect(await lumen.differences()).toBe("");
  rmSync(join(lumen.path, "audits/primer.md"));
  expect(await lumen.errors()).toHaveLength(1);
});

test("publishes at once both land", async () => {
  const lumen = withSite(lumenFolder(BODY));
  const names = ["a", "b", "c"];
  for (const name of names) lumen.write(`audits/${name}.md`, `# ${name}\n`);
  await Promise.all([
    lumen.succeeds("publish", "lumen", "--out", "site"),
    ...names.map((name) => lumen.publish({ audits: [name] })),
  ]);
  expect(
    JSON.parse(lumen.read("site/site.json"))
      .publications.map(({ audit }) => audit)
      .sort(),
  ).toEqual([...names, "lumen"]);
  expect(await lumen.differences()).toBe("");
});

test("a publish that was cut short blocks nothing, and leaves nothing behind", async () => {
  const lumen = await published();
  lumen.edit(BODY.replace("Timber", "A slip"));
  // A file where a folder is needed stops it among its writes.
  lumen.write("audits/z.md", "# Z\n");
  lumen.write("site/z", "");
  await expect(lumen.publish()).rejects.toThrow();
  expect(lumen.holding("A slip")).not.toEqual([]);
  rmSync(join(lumen.path, "site/z"));
  // No process has this id.
  lumen.write("site/.publishing", String(2 ** 22 + 1));
  lumen.edit(BODY);
  await lumen.publish();
  expect(lumen.holding("A slip")).toEqual([]);
  expect(await lumen.differences()).toBe("");
});

test("no character in a title or a reason breaks the feed or a page", async () => {
  const lumen = withSite(lumenFolder());
  lumen.edit(LEAD, HEAD.replace("Lumen 3", '"A\\uFFFF \\e[31m</script> & B"'));
  await lumen.publish({ title: "C\uffff\u001b</script>" });
  for (const file of ["feed.xml", "index.html", "lumen/index.html", `${FIRST}/report.md`]) {
    const text = lumen.read(`site/${file}`);
    expect([text.includes("\uffff"), text.includes("\u001b")], file).toEqual([false, false]);
  }
  expect(
    JSON.parse(load(lumen.read("site/lumen/index.html"))('script[type="application/ld+json"]').text()),
  ).toHaveLength(1);
});

test("an edit that draws on an old reading is a correction, and no new edition", async () => {
  const lumen = withSite(lumenFolder(GAIN));
  for (let day = 10; day < 25; day++) lumen.store("images", `2026-04-${day}`, LAUNCH_BOARD);
  await lumen.publish();
  lumen.edit(`${GAIN}In March the leader had \`= row(on(images, "2026-03-02"), 1)\`.\n`);
  expect((await lumen.publish()).added).toMatchObject([{ folder: "lumen/2026-04-24-correction-1" }]);
});

test("a copy of an audit is no rename while the first is there", async () => {
  const lumen = await published();
  lumen.write("audits/copy.md", HEAD + BODY);
  expect(await lumen.publish()).toMatchObject({ renamed: [], added: [{ folder: "copy/2026-03-16" }] });
});

test("a reason goes with the correction, and not with another audit's new edition", async () => {
  const lumen = withSite(lumenFolder(BODY));
  lumen.write("audits/note.md", "# A note\n\nTimber.\n");
  await lumen.publish();
  lumen.store("images", "2026-04-01", LATER_BOARD);
  lumen.write("audits/note.md", "# A note\n\nNorthwood.\n");
  expect((await lumen.publish({ reason: "The wrong maker." })).added).toMatchObject([
    { audit: "lumen", corrects: false, reason: null },
    { audit: "note", corrects: true, reason: "The wrong maker." },
  ]);
});
