import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { block, FIRST_LINE, GAIN, HEAD, LAUNCH_BOARD, LEAD, lumenFolder } from "../support/lumen.ts";

const calc = (...lines) => block("calc", ...lines);
const claim = (fields) =>
  block("claim", ...Object.entries({ id: "c", source: "launch", ...fields }).map(([key, value]) => `${key}: ${value}`));

test("values are read from the board and the post, in any order", async () => {
  const { values, text } = await lumenFolder(
    `Smaller by \`= percent(smaller)\`.\n\n${calc(
      'ahead = newer.rating - row(images, "Lumen 2").rating',
      "newer = row(images, 1)",
      'earlier = row(on(images, "15 March 2026"), "Lumen 2").rating',
      'smaller = 1 - quote(launch, "has {} billion parameters") / 9',
      'margin = gap(newer, row(images, "Lumen 2")).margin',
    )}`,
  ).build();
  expect(values).toEqual({
    ahead: 64,
    earlier: 1080,
    smaller: expect.closeTo(0.377778, 6),
    margin: expect.closeTo(12.529964, 6),
  });
  expect(text).toMatch(/Smaller by \[38%\]\(#w\d\)/);
});

test("every error is listed once, with its line", async () => {
  const errors = await lumenFolder(
    [
      calc('a = row(images, "Lumen3")', "b = a.rating + 1", "c = 1 +"),
      "Uses `= b`, `= c` and\n`= nope`.",
      block("table", "bord: images"),
    ].join("\n"),
  ).errors();
  expect(errors).toEqual([
    expect.stringMatching(`^audits/lumen.md:${FIRST_LINE + 1}: .*no row named "Lumen3". Did you mean "Lumen 3"`),
    expect.stringMatching(`^audits/lumen.md:${FIRST_LINE + 3}: cannot read`),
    expect.stringMatching(`^audits/lumen.md:${FIRST_LINE + 7}: nothing is named "nope"`),
    expect.stringMatching(`^audits/lumen.md:${FIRST_LINE + 9}: "bord" is not a field here. Did you mean "board"`),
  ]);
});

describe("pools", () => {
  const [early, late] = ['row(on(images, "2026-03-02"), "Lumen 2")', 'row(images, "Lumen 2")'];

  test.each([
    `${late}.rating + gain.value`,
    `${late}.rating - ${early}.rating`,
    `${late}.rating > ${early}.low`,
    `gap(row(images, 1), ${early})`,
    `max(${late}.rating, ${early}.rating)`,
    `round(score(gain.value), 2) - score(${late}.rating - 1000)`,
    `eloUpdate(${late}.rating, row(votes, 1).rating, 1, 32)`,
    `${late}.votes * quote(launch, "gains {} Elo")`,
  ])("%s mixes two", async (source) => {
    expect(await lumenFolder(GAIN + calc(`x = ${source}`)).errors()).toEqual([
      expect.stringContaining("mixes two pools"),
    ]);
  });

  test("counts may cross them, and a post's text goes with its own table", async () => {
    const lumen = lumenFolder(
      calc(`more = ${late}.votes - ${early}.votes`, 'off = row(launch, "Ash").rating - quote(launch, "rated {}")'),
    );
    lumen.store(
      "launch",
      "2026-03-17",
      "Ash is rated 1100.\n\n| Model | Elo |\n|---|---|\n| Ash | 1112 |\n| Elm | 1000 |\n",
    );
    expect((await lumen.build()).values).toEqual({ more: 1234, off: 12 });
  });

  test("change sets a row's move beside the board's shift", async () => {
    const moved = 'change(row(on(images, "2026-03-02"), "Halcyon XL"), row(images, "Halcyon XL"))';
    const { values } = await lumenFolder(
      calc(`c = ${moved}`, "shift = c.shift", "move = c.move", "assert(c.inside)"),
    ).build();
    expect(values).toEqual({ c: -4, shift: -3, move: -1 });
  });

  test("change refuses another row, and another anchor", async () => {
    const lumen = lumenFolder(calc(`x = change(${early}, row(images, "Inkwell"))`));
    expect(await lumen.errors()).toEqual([expect.stringContaining("not the same row")]);
    lumen.edit(calc(`x = change(row(on(images, "2026-03-17"), "Lumen 2"), ${late})`));
    lumen.store("images", "2026-03-17", LAUNCH_BOARD.replace("987,±9", "987,±0"));
    lumen.store("images", "2026-03-18", LAUNCH_BOARD.replace("1109,±6", "1109,±0").replace(/,1(?=\d{3},±)/g, ",2"));
    expect(await lumen.errors()).toEqual([expect.stringMatching(/different scales.*anchor changed/)]);
  });
});

test("a table follows a row through a rename, and says which rows are too close to call", async () => {
  const lumen = lumenFolder(
    block(
      "table",
      "board: images",
      "rows: 2",
      "columns:",
      '  Before: row(on(images, "2026-03-16"), each).name',
      "  Level with: tooClose(each)",
      '  Leads: each.rank == 1 ? "yes" : "no"',
    ),
  );
  lumen.store("images", "2026-03-17", LAUNCH_BOARD.replace("Halcyon XL", "HALCYON XL"));
  const plain = (await lumen.build()).text.replace(/\[([^\]]*)\]\(#[\w-]+\)/g, "$1");
  expect(plain).toContain("| Lumen 3 | HALCYON XL | yes |\n| Halcyon XL | Lumen 3 | no |");
});

test.each([
  ["an unranked row has no first place of its own", "Marlow", 1, {}, "caveat"],
  ["an unranked row takes no place from another", "Ash", 1, {}, "holds"],
  ["a range wholly in the top ten is no caveat", "Elm", 10, { hedge: "over" }, "holds"],
  ["a place that only the range allows has one", "Oak", 2, {}, "caveat"],
])("%s", async (_, subject, value, more, verdict) => {
  const lumen = lumenFolder(
    claim({ transcribed: "a slide", kind: "rank", value, subject, pool: "images", date: "2026-03-17", ...more }),
  );
  lumen.store(
    "images",
    "2026-03-17",
    "rank,name,elo,ci\n,Marlow,1300,±5\n1,Ash,1200,±5\n2,Elm,1100,±5\n3,Oak,1098,±5\n",
  );
  expect((await lumen.build()).claims).toMatchObject([{ verdict }]);
});

test.each([
  [105, "holds"],
  [140, "caveat"],
  [160, "fails"],
])('"about 100" against an actual %i is %s', async (actual, verdict) => {
  const lumen = lumenFolder(
    claim({ transcribed: "a slide", kind: "gap", value: 100, hedge: "about", pool: "unstated", actual }),
  );
  expect((await lumen.build()).claims[0].verdict).toBe(verdict);
});

test("calc can look into an audit that is broken elsewhere", async () => {
  const lumen = lumenFolder(calc("good = 6 * 7", "bad = nope + 1"));
  expect((await lumen.json("calc", "good", "--audit", "lumen")).value).toBe(42);
  expect(await lumen.refuses("calc", "bad", "--audit", "lumen")).toContain(
    'audits/lumen.md:12: nothing is named "nope"',
  );
});

test("a partial board cannot show that a name is absent", async () => {
  const lumen = lumenFolder(calc('assert(not listed(images, "Marlow"))'));
  await lumen.build();
  lumen.store("images", "2026-03-17", LAUNCH_BOARD, { origin: "transcribed" });
  expect(await lumen.errors()).toEqual([expect.stringContaining("partial board")]);
});

test.each([
  ['`= listed(images, "lumen 2")`', /spells "lumen 2" as "Lumen 2"/],
  ["`= row(images, 1).rankRange`", /gives no rank range for "Lumen 3"/],
  ['`= row(images, "Lumen 2 Max")`', /in `= row.*`, .*Did you mean "Lumen 2"/],
  [block("table", "for: r", "in: images", "columns: {A: r}"), /write "board: images"/],
  ["`= row(images, 9)`", /no row 9.*5 rows/],
  ['`= row(on(images, "2026-03-01"), 1)`', /no reading on or before 2026-03-01. Take a snapshot \(option "at"\)/],
  ['`= row(on(images, "03/04/2026"), 1)`', /day\/month or month\/day/],
  ['`= quote(launch, "{} Elo")`', /fits several figures/],
  ['`= quote(launch, "gains 19 Elo over Lumen 2")`', /in no reading of launch. The nearest wording is ".*gains 91/],
  ["`= row(launch, 1)`", /launch has no usable reading/],
  ["`= eloUpdate(1050, 1000, 1, 32)`", /Print one of them: a, b/],
  [calc("1 < 2"), /Put it in assert/],
  ["```calc\nx = 1\n", /never closed/],
  ["<!-- a note\n\nThe rest of the audit.\n", /:10: this comment is never closed/],
  [block("chart", "type: curve").repeat(101), /100 charts at most/],
  [claim({ quote: "ranks #1", kind: "rank", value: 2, pool: "images" }), /value 2 is not stated/],
  [claim({ quote: "ranks #1", kind: "rank", value: 1, pool: "image" }), /Did you mean "images"/],
  [claim({ quote: "ranks #1", kind: "rank", value: 1 }), /"pool" is missing/],
  [claim({ kind: "rank", value: 1, pool: "images" }), /takes "quote", or "transcribed"/],
  [claim({ quote: "64 Elo", kind: "gap", value: 64, pool: "images", interval: "[70, 80]" }), /does not hold the value/],
  [block("chart", "alt: x", "spec: {data: {url: data.csv}, mark: bar}"), /lumen.md:\d+: .*load and link to nothing/],
])("%j is an error", async (body, cause) => {
  expect(await lumenFolder(body).errors()).toEqual([expect.stringMatching(cause)]);
});

test.each(["allowPrivate: true", "key: $HOME", "file: /etc/passwd"])("a source cannot say %s", async (field) => {
  const lumen = lumenFolder();
  lumen.edit("", `---\nsources:\n  a:\n    url: https://boards.example/\n    ${field}\n  b: file:///etc/passwd\n---\n`);
  expect(await lumen.errors()).toEqual([
    expect.stringMatching(/:5: .*is not a field/),
    expect.stringMatching(/:6: .*not an http or https/),
  ]);
});

test("a claim is read as people type it", async () => {
  const { claims } = await lumenFolder(
    claim({
      Quote: "and ranks #1  # the last sentence",
      kind: "Rank",
      value: 1,
      subject: "“Lumen 3”",
      pool: "images",
      date: "March 16, 2026",
      rival: "",
    }) +
      claim({
        id: "size",
        quote: "38% fewer",
        kind: "size",
        value: "-38%",
        pool: "unstated",
        actual: 'quote(launch, "has {} billion") / 9 - 1',
      }) +
      claim({
        id: "seen",
        transcribed: "the launch video",
        kind: "rating",
        value: "1,142",
        subject: "Lumen 3",
        pool: "images",
      }),
  ).build();
  expect(claims.map(({ verdict, quote }) => [verdict, quote])).toEqual([
    ["caveat", "found"],
    ["holds", "found"],
    ["holds", "transcribed"],
  ]);
});

test("an audit saved on Windows, with curly quotes, gives the same report", async () => {
  const body = `${LEAD}\nIt reads \`= row(images, "Lumen 2")\`.\n\n${calc('x = quote(launch, "has {} billion") - 1')}`;
  const lumen = lumenFolder(body);
  const { text } = await lumen.build();
  lumen.write("audits/lumen.md", `\ufeff${(HEAD + body).replaceAll("\n", "\r\n").replace(/"([^"]*)"/g, "“$1”")}`);
  expect((await lumen.build()).text).toBe(text);
  lumen.write("audits/lumen.md", Buffer.from(`${HEAD}café`, "latin1"));
  expect(await lumen.errors()).toEqual([`audits/lumen.md:${FIRST_LINE}: the file is not UTF-8. Save it as UTF-8.`]);
});

test("code, escapes and comments are not evaluated", async () => {
  const { text, claims } = await lumenFolder(
    `\`\` \`= nope\` \`\` and \\\`= nope\\\` and \`== x\`\n\n\`\`\`text\n\`= nope\`\n\`\`\`\n\n<!-- a secret\n\n${LEAD}-->\n\nShown <!-- another secret --> text.\n`,
  ).build();
  expect(claims).toEqual([]);
  expect(text).toContain("```text\n`= nope`\n```\n\nShown  text.");
  expect(text).not.toContain("secret");
});

test("rating-like numbers that trace to nothing are listed", async () => {
  const { untraced } = await lumenFolder(
    `${LEAD}\nIn 2026 Lumen 3 led by 64 Elo, on 2026-03-16.\nIt is rated 1142, up 12 points, with \`= 5\` wins and 3 losses.\n`,
  ).build();
  expect(untraced).toEqual([
    { line: FIRST_LINE + 12, text: "1142" },
    { line: FIRST_LINE + 12, text: "12 points" },
  ]);
});

test("a source of votes is a board like any other", async () => {
  const { values, text } = await lumenFolder(
    calc(
      'wins = headToHead(votes, "Lumen 2", "Lumen 3").wins',
      "ties = diagnostics(votes).tieRate",
      'g = gap(row(votes, "Lumen 3"), row(votes, "Lumen 2"))',
    ) +
      block("diff", "before: images", "after: votes") +
      block("chart", "type: calibration", "board: votes"),
  ).build();
  expect(values).toMatchObject({ wins: 200, ties: expect.closeTo(335 / 1800, 6) });
  expect(text).toMatch(/from the fit's covariance[\s\S]*Bradley-Terry/);
});

test.each([
  ["runs of backticks", Array.from({ length: 1900 }, (_, index) => "`".repeat(index + 1)).join("a")],
  ["brackets", "[".repeat(300_000)],
  ["nested quotes", ">".repeat(300_000)],
  ["tags", "<a ".repeat(300_000)],
  ["unknown names", Array.from({ length: 50_000 }, (_, index) => `\`= x${index}\` `).join("")],
])("an audit of nothing but %s is built or refused", async (_, body) => {
  expect((await lumenFolder(`a ${body}`).errors()).length).toBeLessThanOrEqual(101);
});

test("a heading that opens the text is the title, where the front matter gives none", async () => {
  const lumen = lumenFolder();
  lumen.edit("\n# A *good* question\n\nText.\n", "");
  const { title, text } = await lumen.build();
  expect([title, text]).toEqual(["A good question", "# A good question\n\nText.\n"]);
});

test("any mangling of an audit builds or gets an error with a line", async () => {
  const whole =
    HEAD +
    LEAD +
    calc("x = lead.value * 2") +
    block("table", "for: g", "in: [1, x]", "columns:", "  S: score(g)") +
    block("calculator", "k: 20") +
    "A `= x`.\n";
  const lumen = lumenFolder();
  const insertions = fc.constantFrom(
    "",
    "\n",
    "`",
    "```",
    ": ",
    "[",
    "{",
    '"',
    "#",
    "- ",
    "<!--",
    "  ",
    "null",
    "-1",
    "&a",
    "\t",
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(whole.length), fc.nat(8), insertions), { minLength: 1, maxLength: 3 }),
      async (edits) => {
        lumen.edit(
          "",
          edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), whole),
        );
        const [first = "audits/lumen.md:1: none"] = await lumen.errors();
        expect(first).toMatch(/^audits\/lumen\.md:\d+: /);
      },
    ),
    { seed: 20270102, numRuns: 250 },
  );
});
