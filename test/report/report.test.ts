import { createHash } from "node:crypto";
import { load } from "cheerio";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { renderMarkdown } from "../../lib/report/html/markdown.ts";
import { escapeText } from "../../lib/report/markdown-text.ts";
import { newFolder } from "../support/folder.ts";
import { block, EARLY_BOARD, GAIN, HEAD, LAUNCH_BOARD, LEAD, lumenFolder, post } from "../support/lumen.ts";
import { realTest, sharedFile } from "../support/shared.ts";

const BODY = `${LEAD}${GAIN}
## What it means

It leads by \`= ahead\`, a score of \`= round(score(ahead), 3)\`, with K at \`= k\`.

${block("calc", 'ahead = row(images, 1).rating - row(images, "Lumen 2").rating', "k = 32")}
${block("table", "for: points", "in: [50, 200]", "columns:", "  Gap: points", "  Score: round(score(points), 3)")}`;

test("the finding and its table come first, each claim stands with its chart, and the sums and sources close", async () => {
  const { text } = await lumenFolder(`An opening.\n\n## The lead\n\n${BODY}`).build();
  const outline = text.match(/^(## .*|An opening|\| Claim|\*A leaderboard|> <a id="claim-\w+|!\[Ratings)/gm);
  expect(outline).toEqual([
    "An opening",
    "| Claim",
    "*A leaderboard",
    "## The lead",
    '> <a id="claim-lead',
    "![Ratings",
    '> <a id="claim-gain',
    "## What it means",
    "## What the evidence cannot tell",
    "## The arithmetic",
    "## Sources",
  ]);
  const [, finding] = text.split("\n\n");
  expect(finding).toMatch(/^Lumen 3’s .*lead/);
  expect(text).toMatch(/\(#claim-lead\) \| \*\*✓ Holds\*\* \| 64 ± 13.* 59 votes in 100 \|/);
  expect(text).toMatch(/\(#claim-gain\) \| \*\*\? .* 63 [\w-]+ in 100 \|/);
  expect(text).toContain("1142 − 1078 = 64");
  expect(text).toContain("1 / (1 + 10^(−64 / 400)) = 0.591076");
  expect(text).toMatch(/\| 200 \| \[0\.760\]\(#w\d\) \|/);
  expect(text).toContain("**32**: typed in by the author.");
  expect(text).toMatch(/Not found in the text of “vendor.example”: a margin of error, the number of votes/);
});

test("the Markdown lists its sources in a line each, and the page has every copy and figure", async () => {
  const { text, page } = await lumenFolder(BODY).build();
  const listed = text.split("## Sources\n\n")[1].split("\n\n")[0];
  expect(listed.split("\n")).toHaveLength(3);
  expect(text).toContain("(https://vendor.example/blog/lumen-3#:~:text=64%20Elo%20ahead%20of%20Lumen%202)");
  for (const [, id] of text.matchAll(/\]\(#([\w-]+)\)/g)) expect(text).toContain(`<a id="${id}">`);
  const hashes = [EARLY_BOARD, LAUNCH_BOARD].map((board) =>
    createHash("sha256").update(board).digest("hex").slice(0, 12),
  );
  expect(hashes.map((hash) => text.includes(hash))).toEqual([false, true]);
  expect(hashes.map((hash) => page.includes(hash))).toEqual([true, true]);
});

test("a title, a summary and a caption may hold live values", async () => {
  const lumen = lumenFolder();
  const head = HEAD.replace(
    "title: Lumen 3",
    "title: `= row(images, 1).name` leads\nsummary: By `= lead.value`! It is `= standing`.",
  );
  const standing = 'standing = row(images, 1).votes > 5000 ? "settled" : "new, on " + row(images, 1).votes + " votes"';
  lumen.edit(
    LEAD + block("calc quiet", standing) + block("table", "board: images", "caption: All `= about(images).rows`."),
    head,
  );
  const { title, text, page } = await lumen.build();
  expect(title).toBe("Lumen 3 leads");
  expect(text).toMatch(/^By \[64\]\(\S+\)! It is new, on 3,120 votes\.$/m);
  expect(text).toContain("*All 5. Source");
  expect(page).toContain('content="By 64! It is new, on 3,120 votes. 1 claim checked: 1 holds."');
  lumen.edit("# Up `= 6 * 7` points\n\nText.", "");
  expect((await lumen.build()).text).toBe("# Up 42 points\n\nText.\n");
  lumen.edit("", HEAD.replace("sources:", "summary: Is `= nope`\nsources:"));
  expect(await lumen.errors()).toEqual([expect.stringMatching(/:3: nothing is named "nope"/)]);
});

test("a key in an address, and a local file's name, are not shown", async () => {
  const [keyed, local] = ["https://boards.example/text?token=HUSH&page=2", "https://local.invalid/0a1b2c/HUSH.html"];
  const lumen = lumenFolder();
  lumen.store(keyed, "2026-03-16", LAUNCH_BOARD, { note: `Saved from ${keyed}` });
  lumen.store(keyed, "2026-03-17", "", { failure: `${keyed} did not answer.` });
  lumen.store(local, "2026-03-16", post());
  lumen.edit(LEAD, `---\nsources:\n  images: ${keyed}\n  launch: ${local}\n---\n`);
  const { text, page, claims } = await lumen.build();
  expect(text + page + JSON.stringify(claims)).not.toContain("HUSH");
  expect(text).toContain("token=hidden&page=2");
});

test("every link within the page leads to one place, and the arithmetic is typeset", async () => {
  const $ = load((await lumenFolder(BODY).build()).page);
  const targets = $('a[href^="#"]')
    .map((_, link) => link.attribs.href)
    .get();
  expect(targets.length).toBeGreaterThan(10);
  for (const target of targets) expect($(`[id="${target.slice(1)}"]`), target).toHaveLength(1);
  expect($("math mfrac").length).toBeGreaterThan(2);
  expect($("img").attr("alt")).toMatch(/Lumen 3 1142/);
});

test("escaped text reads back as typed, in a paragraph and in a table, even where HTML and links are on", () => {
  const markdown = new MarkdownIt({ html: true, linkify: true });
  const pieces = [..."\\`*_[]()<>|~$&#+-=!:. 1a", "&amp;", "<b>", "https://a.example", "1. ", "---"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }), (parts) => {
      const typed = parts.join("").replace(/\s+/g, " ").trim();
      fc.pre(typed !== "");
      const $ = load(markdown.render(`${escapeText(typed)}\n\n| x |\n|---|\n| ${escapeText(typed)} |`));
      expect([$("body > p").text(), $("td").text()]).toEqual([typed, typed]);
    }),
    { seed: 20270102, numRuns: 1500 },
  );
});

test("text from a page or an author never becomes markup", async () => {
  const name = "</math><img src=x onerror=alert(1)> [z](javascript:alert(2)) ``` | *b*";
  const lumen = lumenFolder(
    `Wow!\`= row(images, 1).name\` <script>alert(3)</script> <<!-- -->script>alert(4) ![p](https://pictures.example/p.png)\n\n` +
      block("calc", "g = gap(row(images, 1), row(images, 2))") +
      block("table", "board: images") +
      block("chart", "board: images") +
      block("diff", "source: images"),
  );
  lumen.store("images", "2026-03-17", LAUNCH_BOARD.replace("Lumen 3", `"${name}"`), { note: name });
  const { text, page, html } = await lumen.build();
  for (const $ of [load(page), load(new MarkdownIt({ html: true }).render(text))]) {
    expect(
      $("td")
        .map((_, cell) => $(cell).text())
        .get(),
    ).toContain(name);
    expect($('[onerror], a[href^="javascript"], img[src^="#"], script:contains("alert")')).toHaveLength(0);
  }
  expect(page).not.toContain('src="https:');
  expect(lumen.read(html.replace("index.html", "chart-1.svg"))).not.toContain("<img");
});

test("a claimed rating is drawn only on the reading that decided it", async () => {
  const fields =
    "id: r\nsource: launch\ntranscribed: a slide\nkind: rating\nvalue: 1150\nsubject: Lumen 3\npool: images";
  const textOn = async (date) => (await lumenFolder(block("claim", fields, `date: ${date}`)).build()).text;
  expect(await textOn("2026-03-16")).toContain("marks the claimed 1150");
  expect(await textOn("2026-06-01")).toMatch(/!\[(?!.*claimed)/);
});

test("a block inside a list stays inside it, and a value inside a link adds no link", async () => {
  const { page } = await lumenFolder(
    "1. First\n\n   ```calc\n   x = 1 + 1\n   ```\n\n2. See [`= x` more](https://a.example/)[^1]\n\n[^1]: A note.\n",
  ).build();
  const $ = load(page);
  expect($("main > ol > li:first-child .working")).toHaveLength(1);
  expect($('main > ol a[href="https://a.example/"]').text()).toBe("2 more");
  expect($(".footnotes").text()).toContain("A note.");
});

test("a source that has not been read is named at the top", async () => {
  const folder = newFolder({ "audits/lumen.md": HEAD + LEAD.replace("kind:", "date: 2026-03-16\nkind:") });
  const [audit] = (await folder.json("build")).audits;
  expect(audit.claims[0]).toMatchObject({ verdict: "unknown", quote: "unread" });
  expect(audit.claims[0].recovery).toBe("elo-audit snapshot https://boards.example/text-to-image --at 2026-03-16");
  expect(folder.read(audit.markdown).split('id="claim-')[0]).toContain("“vendor.example” has not been read yet");
});

realTest("the LMSYS post of 2023-12-07 is its own board", async () => {
  const url = "https://lmsys.org/blog/2023-12-07-leaderboard/";
  const folder = newFolder({
    "audits/lmsys.md": `---\nsources:\n  post: ${url}\n---\n
${block("claim", "id: turbo", "source: post", "quote: has slightly higher rating than gpt-3.5-turbo-0314 (1112 vs 1106)", "kind: rating", "value: 1112", "subject: GPT-3.5-Turbo-0613", "pool: post")}
${block("calc", 'votes = quote(post, "over {} votes that")')}`,
  });
  await folder.succeeds("import", sharedFile("boards/lmsys-blog/2023-12-07.md"), "--url", url, "--at", "2023-12-07");
  const [audit] = (await folder.json("build")).audits;
  expect(audit.values.votes).toBe(130_000);
  expect(audit.claims[0]).toMatchObject({ verdict: "holds", quote: "found" });
  expect(folder.read(audit.markdown)).toContain("No margins of error are given by");
});

test("plain text gives way to every kind of inline markup", () => {
  const markup = ["*b*", "_b_", "~~b~~", "`b`", "[b: c](#d)", "<https://b.example/>", "&copy;", "\\*", "\\\nb", "\n b"];
  const text = markup.map((each) => `a-z: 5% ${each} {+z}`).join("\n\n");
  expect(renderMarkdown(text)).toBe(new MarkdownIt().render(text));
  expect(renderMarkdown("a ![b](c.png) d^[e]")).toMatch(/^<p>a <a href="c.png">b<\/a> d<sup class="footnote-ref">/);
});
