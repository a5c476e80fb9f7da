import { load } from "cheerio";
import { expect, test } from "vitest";
import { FUNCTION_GROUPS } from "../../lib/notebook/functions/index.ts";
import { calculate } from "../../lib/workspace/calculate.ts";
import { block, GAIN, HEAD, LAUNCH_BOARD, LEAD, lumenFolder, URLS } from "../support/lumen.ts";

const count = (text, words) => text.split(words).length - 1;
const verdicts = (text) => text.split("\n## ")[0];
const compared = GAIN.replace("pool: internal", "pool: internal\ncompare: [images]");

test("a source with a title goes by it everywhere", async () => {
  const lumen = lumenFolder();
  const head = HEAD.replace(`launch: ${URLS.launch}`, `launch: {url: "${URLS.launch}", title: The post}`).replace(
    `images: ${URLS.images}`,
    `images: {url: "${URLS.images}", title: Pictures}`,
  );
  lumen.edit(
    `${compared}Twice is \`= gain.value * 2\`, one more is \`= row(images, 1).rating + 1\`\n${block("table", "board: images")}`,
    head,
  );
  await lumen.build();
  lumen.store("images", "2026-03-20", LAUNCH_BOARD.replace("1142", "1150"));
  const { text } = await lumen.build();
  expect(text).toContain("“Pictures”");
  expect(text.replace(/\((http|#)\S+|<a id.*?>/g, "")).not.toMatch(/\b(launch|images|gain)\b/);
});

test("a claim's heading names its topic, and states a size in words", async () => {
  const size = "id: size\nsource: launch\nquote: 38% fewer\nkind: size\nvalue: -0.38\nrival: Lumen 2\npool: unstated";
  const { claims } = await lumenFolder(LEAD.replace("kind:", "topic: portraits\nkind:") + block("claim", size)).build();
  expect(claims.map(({ title }) => title)).toEqual([
    expect.stringMatching(/^Lumen 3: 64 points ahead of Lumen 2.*portraits/),
    "38% smaller than Lumen 2",
  ]);
});

test("the latest reading gets a line only for what it adds", async () => {
  const lumen = lumenFolder(LEAD + compared);
  expect(verdicts((await lumen.build()).text)).not.toContain("Now");
  lumen.store("images", "2026-04-20", LAUNCH_BOARD.replace("1142", "1090"));
  const text = verdicts((await lumen.build()).text);
  expect(text).toContain("| On the day (16 March 2026) | The evidence | Now (20 April 2026) |");
  expect(text).toContain("> **✗ No longer true** · Now, 20 April 2026");
  expect(text).toMatch(/\*\*\? .*· Now, 20 April 2026\n>\n> .* by 12 points/);
  expect(count(text, "claimant’s own")).toBe(1);
});

test("a claim's chart shows its subject, and says when it is of another leaderboard", async () => {
  const { text } = await lumenFolder(compared.replace("kind:", "date: 2026-03-02\nkind:")).build();
  expect(verdicts(text)).toMatch(/!\[.*Lumen 3 1142.*\n\n\*For comparison only.* 16 March 2026/);
});

test("a chart goes by its board's own date, and gives the day of reading beside it", async () => {
  const lumen = lumenFolder(LEAD.replace("kind:", "date: 2026-03-15\nkind:"));
  const rows = "<tr><th>Model<th>Elo<tr><td>Lumen 3<td>1142.4<tr><td>Lumen 2<td>1078";
  lumen.store("images", "2026-03-16T12:00:00Z", `<p>Last updated: 2026-03-15</p><table>${rows}</table>`);
  expect((await lumen.build()).text).toMatch(
    /\*Figures are rounded\. Source: .*, 15 March 2026, read on 16 March 2026\]/,
  );
});

test("a note or a chart that two claims share is printed once, and each claim keeps its own sum", async () => {
  const { text } = await lumenFolder(LEAD + LEAD.replace("id: lead", "id: again")).build();
  expect([
    count(text, "Votes needed"),
    count(text, "![Ratings"),
    count(text, "1142 − 1078"),
    count(text, "✓ Matches"),
  ]).toEqual([1, 1, 2, 2]);
});

test("a long quote that several claims share is printed once", async () => {
  const words = "In a long run of blind comparisons on the public board, Lumen 3 finished 64 Elo ahead of Lumen 2";
  const long = LEAD.replace("64 Elo ahead of Lumen 2", words);
  const lumen = lumenFolder(long + long.replace("id: lead", "id: again"));
  lumen.store("launch", "2026-03-17", `<meta property="article:published_time" content="2026-03-16"><p>${words}.`);
  const { text } = await lumen.build();
  expect([count(text, words), count(text, "quoted above")]).toEqual([1, 1]);
});

test("a working reaches its result once, in the order of the sum", async () => {
  const { text } = await lumenFolder(block("calc", "lone = score(1091 - 1000)", "whole = 100 * score(70)")).build();
  expect(text).toMatch(/text\n> Gap = 1091 − 1000 = 91\n> Expected score = .* = 0\.628045\n> ```/);
  expect(text).toMatch(/text\n> Expected score = .* = 0\.599397\n> Result = 100 × 0\.599397 = 59\.939/);
});

test("every function's figure leads to a note that holds that figure, and no code", async () => {
  const examples = Object.values(FUNCTION_GROUPS)
    .flat()
    .filter(({ name }) => name !== "assert");
  const lumen = lumenFolder();
  const printed = [];
  for (const [index, { example }] of examples.entries()) {
    const { value } = await calculate(example, { workspace: lumen.path, audit: "lumen" });
    const parts =
      typeof value === "object" && !Array.isArray(value) && !example.startsWith("row(") ? Object.keys(value) : [];
    printed.push(
      block("calc quiet", `myName${index} = ${example}`),
      ...(parts.length > 0
        ? parts.map((part) => `\`= myName${index}.${part}\` \`= ${example}.${part}\``)
        : [`\`= myName${index}\``]),
    );
  }
  lumen.edit(printed.join("\n\n"));
  const $ = load((await lumen.build()).page);
  $("math *").append(" ");
  const numbersIn = (text) => (text.match(/\d[\d,]*(\.\d+)?/g) ?? []).map((each) => Number(each.replaceAll(",", "")));
  const figures = $("main > p > a.figure").toArray();
  expect(figures.length).toBeGreaterThan(100);
  for (const figure of figures) {
    const [shown, note] = [$(figure).text(), $(figure.attribs.href).closest("li, blockquote").text()];
    const [number] = /^[−+]?[\d,.]+( ±|%|$)/.test(shown) ? numbersIn(shown) : [];
    const scale = shown.endsWith("%") ? 100 : 1;
    const tolerance = 0.5001 * 10 ** -(/\.(\d+)/.exec(shown)?.[1].length ?? 0);
    if (number !== undefined)
      expect(
        numbersIn(note).some((each) => Math.abs(each * scale - number) <= tolerance),
        `${shown} in ${note}`,
      ).toBe(true);
  }
  expect(
    $("main")
      .text()
      .match(/\b[a-z]+[A-Z]\w*|\b(score|gap|odds|percent|commas|interval|row) ?\(/g),
  ).toBeNull();
});

test("a table's working goes by its first cell, and a column's title never names the end of a range", async () => {
  const lead = 'gap(row(images, "Lumen 3"), row(images, name))';
  const { text } = await lumenFolder(
    block("table", "for: name", `in: ['"Lumen 2"']`, "columns:", "  Rival: name", `  Lead: ${lead}`),
  ).build();
  expect(text).toContain("The table’s line for “Lumen 2”");
  expect(text).toMatch(/> Low end of the range = 5\d/);
  expect(text).not.toContain("> Lead =");
});

test("records in a working are lines of words, with no braces", async () => {
  const lines = ["start = {mu: 25, sigma: 25 / 3}", "after = trueSkill([start, start])", "two = [{wins: 1 + 2}, 4]"];
  const { text } = await lumenFolder(block("calc", ...lines)).build();
  expect(text).toContain("> Deviation = 25 / 3 = 8.333333");
  expect(text).toContain("> No. 1: Wins = 3\n> No. 2 = 4");
  expect(text).not.toMatch(/[{}]|sigma/);
});

test("a chart says so when its ranks do not follow its ratings", async () => {
  const lumen = lumenFolder(LEAD);
  const note = "The ranks are the leaderboard’s own";
  expect((await lumen.build()).text).not.toContain(note);
  const rows = "<tr><th>Rank<th>Model<th>Elo<tr><td>1<td>Lumen 3<td>1142<tr><td>1<td>Lumen 2<td>1138";
  lumen.store("images", "2026-03-17", `<table>${rows}</table>`);
  lumen.edit(LEAD.replace("kind:", "date: 2026-03-17\nkind:"));
  expect((await lumen.build()).text).toContain(note);
});

test("a redirect to another page is no edit of a quote, and hides none", async () => {
  const lumen = lumenFolder(LEAD);
  const body = Buffer.from("<title>Acme</title><p>Welcome to Acme, the home of pictures.");
  const parts = [
    { role: "page", asked: URLS.launch, reached: "https://vendor.example/", status: 200, headers: {}, body },
  ];
  lumen.store("launch", "2026-03-20", "", { parts });
  expect((await lumen.build()).claims[0].quote).toBe("found");
  lumen.store("launch", "2026-03-21", "<p>It is 50 Elo ahead of Lumen 2.");
  lumen.store("launch", "2026-03-22", "", { parts });
  expect((await lumen.build()).text).toContain("By 21 March 2026");
});

test("a difference that is only binary error is 0", async () => {
  const sums = [
    "0.3 - 0.1 - 0.2",
    "0.1 + 0.2 + -0.3",
    "sum(0.1, 0.2, -0.3)",
    "outcomes(0.85, 0.3).losses",
    "outcomes(0.7, 0.6).losses",
  ];
  const { text } = await lumenFolder(sums.map((sum) => `\`= ${sum}\``).join(" ")).build();
  expect(text.match(/\[0\]\(#w/g)).toHaveLength(sums.length);
  expect(text).not.toMatch(/\de−\d/);
});

test("a table's rows may be named or dated, and each links to one working", async () => {
  const update = "eloUpdate(1050, 1000, result, 32)";
  const { text } = await lumenFolder(
    block("table", "for: result", "in: {Win: 1, Loss: 0}", "columns:", `  A: ${update}.a`, `  B: ${update}.b`) +
      block("table", "for: day", "in: [2026-03-02]", "columns:", "  Day: day", "  Top: row(on(images, day), 1)"),
  ).build();
  expect(text).toContain("| Result | A | B |");
  expect(text).toContain("| Win | [1063.71](#w1) | [986.29](#w1) |\n| Loss | [1031.71](#w2) | [1018.29](#w2) |");
  expect(count(text, "A's new rating")).toBe(2);
  expect(text).toContain("| 2026-03-02 | [1140 ± 7](#source-2) |");
});

test("a typed excerpt is not taken for the whole board", async () => {
  const change = 'change(row(on(images, "2026-03-17"), "Lumen 3"), row(images, "Lumen 3"))';
  const lumen = lumenFolder(`${LEAD}Inside: \`= ${change}.inside\`.\n\n${block("diff", "source: images")}`);
  const typed = { origin: "transcribed", note: "From a slide" };
  lumen.store("images", "2026-03-16", "name,rating\nLumen 3,1142\nLumen 2,1078\n", {
    ...typed,
    observed: "2026-03-16T12:00:00Z",
  });
  lumen.store("images", "2026-03-17", "name,rating,ci\nLumen 3,1142,11\n", typed);
  lumen.store("images", "2026-03-18", "name,rating,ci\nLumen 3,1190,11\n", typed);
  const { text } = await lumen.build();
  expect(text).toContain("Inside: [no]");
  expect(text).not.toMatch(/Whole-board shift|prints no/);
  expect(text).toContain("The part of the board that is shown shifted by +48");
  expect(count(text, "From a slide.")).toBe(1);
  lumen.edit(`\`= ${change}.move\``);
  expect(await lumen.errors()).toEqual([expect.stringContaining("partial boards")]);
});

test("the page keeps dates and margins on one line, and curls its quotes", async () => {
  const $ = load((await lumenFolder("It's `= row(images, 1)` on 2026-03-16.").build()).page);
  const sentence = $("p:contains('It’s')");
  expect(
    sentence
      .find(".whole")
      .toArray()
      .map((span) => $(span).text()),
  ).toEqual(["1142 ± 11", "2026-03-16"]);
});
