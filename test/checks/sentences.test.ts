import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays } from "../../lib/base/days.ts";
import { BARE, claim, DAY, finding, judge, ROWS, reading, row, said } from "./boards.ts";

const REVERSED = [row("Birch", 1013, 4), row("Ash", 1000, 3)];

test("a reason gives the figure, its interval and the day", async () => {
  expect((await finding(claim("gap", 90), [reading(DAY, ROWS, { date: "2026-03-07T01:00:00Z" })])).reason).toBe(
    "The leaderboard of 7 March 2026 (read on 10 March 2026) puts Ash ahead of Birch by 40 points (give or take 10), which rules out the claimed lead of 90.",
  );
});

test.each([claim("rating", 1300), claim("gap", 40), claim("rank", 1)])(
  "a bare board is said to be so, once: $kind",
  async (claim) => {
    const { checks } = await finding(claim, [reading(DAY, BARE)]);
    expect(checks.filter(({ sentence }) => sentence.includes("prints no margins of error"))).toHaveLength(1);
  },
);

test("an unlisted name gets suggestions, and a partial board does not call it absent", async () => {
  const typo = claim("rating", 1260, { subject: "Burch" });
  expect((await finding(typo)).reason).toContain("has no entry spelled “Burch” (nearest name: Birch)");
  expect((await finding(typo, [reading(DAY, ROWS, { partial: true })])).reason).toContain("only a partial list");
});

test("a lead that reverses on a timely compare board is a caveat", async () => {
  for (const led of [claim("gap", 40), claim("rank", 1)]) {
    const found = await finding(led, undefined, [reading(DAY, REVERSED)]);
    expect(found.verdict).toBe("caveat");
    expect(said(found, "reversal")).toContain("Ash behind Birch by 13 points (give or take 5)");
    expect((await finding(led, undefined, [reading("2026-06-01", REVERSED)])).verdict).toBe("holds");
  }
});

test("an internal figure stands beside another pool's, and is explained", async () => {
  const found = await finding(claim("gap", 91, { pool: "internal", tieRate: 0.2 }), [], [reading(DAY)]);
  expect([found.verdict, found.shown.source, found.rows]).toEqual(["unknown", "shrubs", ROWS.slice(0, 2)]);
  expect(found.reason).toMatch(/own tests.*\. In a separate contest, the “shrubs” leaderboard.*by 40 points/);
  expect(said(found, "other-pool")).toMatch(/Ash ahead of Birch by 40 points.*separate contest/);
  expect(said(found, "expected-score")).toMatch(/62\.8%.*1\.69 to 1.*tie as half.*wins 52\.8%/);
  expect(said(found, "votes-needed")).toContain("59 head-to-head votes");
});

test("overlapping intervals can hide a real gap", async () => {
  const found = await finding(claim("gap", 10), [reading(DAY, [row("Ash", 1310, 6), row("Birch", 1300, 6)])]);
  expect(found.verdict).toBe("holds");
  expect(said(found, "clear-of-noise")).toMatch(/margins overlap.*independent/);
});

test("notes name the runner-up, look-alikes and a preliminary mark, and change no verdict", async () => {
  const rows = [{ ...ROWS[0], preliminary: true }, ...ROWS.slice(1), row("Ash (mini)", 900, 5), row("Ashen", 800, 5)];
  const found = await finding(claim("gap", 200, { rival: "Elm" }), [reading(DAY, rows)]);
  expect(found.verdict).toBe("holds");
  expect(said(found, "runner-up")).toContain("the runner-up is Birch");
  expect(said(found, "similar-names")).toBe("The leaderboard also lists Ash (mini) (900), easily taken for Ash.");
  expect(said(found, "preliminary")).toContain("Ash");
});

test("a caveat beside a refutation is only a note", async () => {
  const { verdict, checks } = await finding(claim("rating", 1500, { released: "Elm" }));
  expect([verdict, checks.find(({ name }) => name === "other-variant").outcome]).toEqual(["fails", "note"]);
});

test("an order that reverses within noise is no caveat", async () => {
  const beside = async (...rows) => (await finding(claim("gap", 40), undefined, [reading(DAY, rows)])).verdict;
  expect(await beside(row("Birch", 1301, 6), row("Ash", 1300, 6))).toBe("holds");
  // With no margins of its own, the other board is held to the ± 10 of this one.
  expect(await beside(row("Birch", 1309), row("Ash", 1300))).toBe("holds");
  expect(await beside(row("Birch", 1311), row("Ash", 1300))).toBe("caveat");
});

test("a row is called as the post calls it, and its key is given once", async () => {
  const { onTheDay: found, headline } = await judge(claim("gap", 40, { named: "Ash 2", rivalNamed: "BIRCH" }));
  expect(found.reason).toContain("puts Ash 2 (listed as Ash) ahead of BIRCH by");
  expect(headline).toBe("Ash 2’s lead of 40 points over BIRCH holds.");
});

test("a name that only adds to the post's stands alone, and a note ties the two", async () => {
  const found = await finding(claim("rating", 1300, { subject: "ash-2-0310", named: "Ash 2" }), [
    reading(DAY, [row("ash-2-0310", 1300)]),
  ]);
  expect(found.reason).toBe("The leaderboard of 10 March 2026 rates ash-2-0310 at 1300, as claimed.");
  expect(said(found, "listed-as")).toBe("The post’s Ash 2 is listed as ash-2-0310.");
});

test("so does one that adds a word in the middle", async () => {
  const about = claim("rating", 1300, { subject: "Ash-latest (0310)", named: "Ash (0310)" });
  expect((await finding(about, [reading(DAY, [row(about.subject, 1300)])])).reason).toContain(
    "rates Ash-latest (0310) at",
  );
});

test("a category is named in the post's words", async () => {
  const { onTheDay: found, headline } = await judge(claim("rank", 1, { category: "hard_6", topic: "hard prompts" }));
  expect(headline).toBe("Ash’s first place in hard prompts holds.");
  expect(found.reason).not.toContain("hard_6");
});

test("a gap is put in the board's own contests", async () => {
  const meaning = async (...args) => (await judge(...args)).meaning;
  expect(await meaning(claim("gap", 91))).toMatch(
    /Ash would win about 63 head-to-head votes in 100.*own gap.* about 56/,
  );
  expect(await meaning(claim("gap", 40), [reading(DAY, ROWS, { columns: { votes: "Games" } })])).toContain(
    "games in 100",
  );
  expect(await meaning(claim("gap", 40), [reading(DAY, ROWS, { scale: 200 })])).toContain("about 61 ");
  expect(await meaning(claim("rank", 4, { subject: "Elm" }))).toMatch(/200 points behind the top-rated, Ash.* 24 /);
});

const BEHIND = { subject: "Birch", rival: "Ash" };
const CASES = [
  ["rating", {}, [1300, 1305, 1200, 1400]],
  ["gap", {}, [40, 45, 20, 90, -40]],
  ["gap", BEHIND, [-40, -45, -20, -90, 40]],
  ["win-rate", {}, [0.56, 0.57, 0.52, 0.7]],
  ["votes", {}, [5000, 5200, 3000, 9000]],
  ["rank", { subject: "Cedar" }, [3, 2, 1, 4]],
  ["rank", {}, [1, 2]],
  ["size", { actual: -0.38 }, [-0.38, -0.3, -0.6, 0.38]],
].flatMap(([kind, more, values]) =>
  values.flatMap((value) => [null, "over", "about", "up-to"].map((hedge) => claim(kind, value, { ...more, hedge }))),
);
const ORDERS = ["Ash Birch", "Birch Cedar", "Cedar Birch", "Birch Ash"].map((pair) => {
  const [subject, rival] = pair.split(" ");
  return claim("order", 0, { subject, rival });
});

test("the sentences for each kind, sign, hedge and outcome", async () => {
  const lines = [];
  for (const each of [...CASES, ...ORDERS]) {
    const { onTheDay, headline } = await judge(each);
    const { verdict, label, reason, cell } = onTheDay;
    expect(/rules out|^The figure works out at [^,]+, against/.test(reason), reason).toBe(verdict === "fails");
    expect(/does not hold/.test(headline), headline).toBe(verdict === "fails");
    expect(label).not.toBe("Caveat");
    if (each.kind !== "rank") expect(reason).not.toMatch(/place|range/);
    if (each.kind === "gap") expect(reason).toContain(each.value < 0 ? "claimed deficit" : "claimed lead");
    lines.push(`${verdict} | ${label} | ${cell} | ${headline}\n  ${reason}\n`);
  }
  await expect(lines.join("")).toMatchFileSnapshot("sentences.txt");
});

test("any claim on any boards gets whole sentences", async () => {
  const maybe = (...values) => fc.constantFrom(undefined, undefined, ...values);
  const name = fc.constantFrom("Ash", "Ash", "Birch", "Birch", "Cedar", "Oak", null);
  const anyRow = fc.record({
    rating: fc.integer({ min: 1295, max: 1310 }),
    margin: fc.constantFrom(null, 0, 4, 4),
    rank: fc.constantFrom(null, 1, 2, 3),
    votes: fc.constantFrom(null, 0, 900),
    open: maybe(true, false),
    maker: maybe("Acme", "Bolt"),
  });
  const anyReading = fc
    .tuple(
      fc.integer({ min: -3, max: 3 }),
      fc.array(anyRow, { minLength: 1, maxLength: 4 }),
      fc.constantFrom({}, {}, { partial: true }, { partial: true, excerpt: true }, { ranksOnly: true }),
    )
    .map(([at, rows, more]) => {
      const named = rows.map(({ rating, margin, ...rest }, index) => row(ROWS[index].name, rating, margin, rest));
      return reading(addDays(DAY, at), named, more);
    });
  const readings = fc.array(anyReading, { maxLength: 3 }).map((all) => all.sort((a, b) => a.day.localeCompare(b.day)));
  const figures = [
    ["rating", 1300],
    ["gap", 5],
    ["gap", -5],
    ["gap", 0],
    ["rank", 1],
    ["rank", 3],
    ["order", 0],
    ["win-rate", 0.5],
    ["votes", 900],
    ["size", 0.4],
  ];
  const fields = fc.record({
    subject: name,
    rival: name,
    released: fc.constantFrom(null, null, "Cedar", "Oak"),
    hedge: fc.constantFrom(null, null, "over", "about", "up-to"),
    pool: fc.constantFrom("trees", "trees", "trees", "trees", "internal", "elsewhere"),
    among: fc.constantFrom(null, null, null, ["Birch"]),
    only: maybe("open"),
    maker: maybe("Acme"),
    variant: maybe("thinking"),
    usual: maybe("plain"),
    doubt: maybe("it may mean chess"),
  });
  const whole = fc.asyncProperty(
    fc.constantFrom(...figures),
    fields,
    readings,
    readings,
    async (figure, more, own, other) => {
      const { onTheDay, now, headline, meaning, movement } = await judge(claim(...figure, more), own, other);
      const sentences = [onTheDay, now].flatMap(({ reason, checks }) => [
        headline,
        reason,
        ...checks.map(({ sentence }) => sentence),
      ]);
      for (const sentence of [...sentences, movement, meaning ?? "None."]) expect(sentence).toMatch(/^[A-Z].*[^.]\.$/);
      expect([...sentences, movement, meaning ?? "", onTheDay.cell ?? "", now.label].join("\n")).not.toMatch(
        /null|undefined|NaN|false|Infinity|\b0th| {2}| [,.]/,
      );
      if (more.doubt || more.hedge === "up-to") expect([onTheDay.verdict, now.verdict]).not.toContain("fails");
    },
  );
  await fc.assert(whole, { seed: 9, numRuns: 1000 });
});

test("a printed rank that others share is called joint", async () => {
  const rows = [row("Birch", 1304, 6, { rank: 1 }), row("Ash", 1300, 6, { rank: 1 })];
  expect((await finding(claim("rank", 1), [reading(DAY, rows)])).cell).toBe("joint 1st, could be 2nd");
});
