import { expect, test } from "vitest";
import { addDays } from "../../lib/base/days.ts";
import { judgeClaim } from "../../lib/checks/judge.ts";
import { BARE, claim, DAY, finding, judge, ROWS, reading, row, said, timeline } from "./boards.ts";

const on = (rows, more) => [reading(DAY, rows, more)];
const order = (subject, rival, more) => claim("order", 0, { subject, rival, ...more });
const having = (key, ...values) => ROWS.map((each, index) => ({ ...each, [key]: values[index] }));
const open = (value, subject = "Cedar") => claim("rank", value, { subject, scope: "open models", only: "open" });
const STYLED = on(having("rank", 3, 1, 1, 4), { ranksOnly: true });
const OPEN = having("open", false, false, true, true);
const UNSURE = having("open", undefined, false, true, true);
const MAKERS = having("maker", "Acme Labs", "Acme", "Bolt", "Acme");

test.each([
  ["ahead", order("Ash", "Birch"), undefined, "holds"],
  ["ahead within noise", order("Birch", "Cedar"), undefined, "caveat"],
  ["behind within noise", order("Cedar", "Birch"), undefined, "caveat"],
  ["behind", order("Birch", "Ash"), undefined, "fails"],
  ["behind on the day before", order("Birch", "Ash"), [reading(addDays(DAY, -1))], "fails"],
  ["behind with no intervals", order("Cedar", "Birch"), on(BARE), "fails"],
  ["level, with nothing to part them", order("Ash", "Birch"), on([row("Ash", 1300), row("Birch", 1300)]), "caveat"],
  ["the last place that a shared rank takes in", claim("rank", 2, { subject: "Cedar" }), STYLED, "caveat"],
  ["the place after it", claim("rank", 3, { subject: "Cedar" }), STYLED, "fails"],
  ["ahead of nobody", order("Ash", null), undefined, "unknown"],
  ["ahead by rank alone", order("Birch", "Ash"), STYLED, "caveat"],
  ["behind by rank alone", order("Ash", "Birch"), STYLED, "fails"],
  ["level by rank alone", order("Birch", "Cedar"), STYLED, "unknown"],
  ["a rank under a setting", claim("rank", 3), STYLED, "caveat"],
  ["the main board's rank under a setting", claim("rank", 1), STYLED, "fails"],
  ["the main board's rating under a setting", claim("rating", 1300), STYLED, "unknown"],
  ["the main board's gap under a setting", claim("gap", 40), STYLED, "unknown"],
  ["a scoped rank under a setting", open(1), STYLED, "unknown"],
  ["first open", open(1), on(OPEN), "holds"],
  ["not third open", open(3), on(OPEN), "fails"],
  ["first open above a cut", open(1), on(OPEN, { partial: true }), "holds"],
  ["first open in an excerpt", open(1), on(OPEN, { partial: true, excerpt: true }), "unknown"],
  ["first open below a row of unknown licence", open(1), on(UNSURE), "caveat"],
  ["second open below one", open(2), on(UNSURE), "unknown"],
  ["never third open below one", open(3), on(UNSURE), "fails"],
  ["first open with no licences", open(1), undefined, "unknown"],
  ["first of all, so first open", open(1, "Ash"), undefined, "holds"],
  ["first open, but proprietary", open(1, "Ash"), on(OPEN), "caveat"],
  ["a maker's third", claim("rank", 3, { subject: "Elm", maker: "acme" }), on(MAKERS), "holds"],
  ["first but for a maker", claim("rank", 1, { subject: "Cedar", exceptMaker: "Acme" }), on(MAKERS), "holds"],
  ["true, with a doubt", claim("rating", 1300, { doubt: "it may mean chess" }), undefined, "holds"],
  ["false, with a doubt", claim("rating", 1400, { doubt: "it may mean chess" }), undefined, "unknown"],
])("%s", async (_, claim, readings, verdict) => expect((await finding(claim, readings)).verdict).toBe(verdict));

test("ranks under a setting cite none of the main board's ratings", async () => {
  for (const each of [claim("rank", 3, { released: "Elm" }), claim("rating", 1), order("Birch", "Ash")]) {
    const { checks } = await finding(each, STYLED);
    expect(checks.map(({ sentence }) => sentence).join()).not.toMatch(/1300|1260|1100|points/);
  }
});

test("a scope says who was counted", async () => {
  expect(said(await finding(open(1), on(OPEN)), "counted")).toContain("Cedar and Elm");
});

test("a doubt is the reason where there is no board or no row named", async () => {
  for (const more of [{ pool: "elsewhere" }, { pool: "unstated" }, { subject: null }]) {
    const { reason } = await finding(claim("rating", 1300, { doubt: "the post is about chess", ...more }));
    expect(reason).toMatch(/^The post is about chess\./);
  }
});

test("a variant is named, with where the plain row stands", async () => {
  const { verdict, reason } = await finding(claim("rank", 1, { variant: "thinking", released: "Elm" }));
  expect(verdict).toBe("caveat");
  expect(reason).toMatch(/thinking variant.*Elm.*(#4|4th)/);
});

test("a setting is a caveat only while the default board disagrees", async () => {
  const pool = timeline(on(ROWS, { settings: { styleControl: true } }));
  const against = async (rows) =>
    (await judgeClaim(claim("rank", 1, { usual: "plain" }), { pool, compare: [], usual: timeline(on(rows), "plain") }))
      .onTheDay;
  expect((await against([row("Birch", 1400, 5), ROWS[0]])).reason).toMatch(/only with style control.*Ash.*(#2|2nd)/);
  expect((await against(ROWS)).verdict).toBe("holds");
});

test("ratings that are level as printed are ordered by their ranks, or not at all", async () => {
  const level = (...ranks) => on(["Ash", "Birch"].map((name, index) => row(name, 1300, 5, { rank: ranks[index] })));
  expect((await finding(order("Ash", "Birch"), level(1, 2))).reason).toContain("ranks it higher");
  expect((await finding(order("Ash", "Birch"), level(1, 1))).label).toBe("Too close to call");
});

test("two scopes on one board are counted apart", async () => {
  const readings = on(OPEN);
  expect((await finding(claim("rank", 4, { subject: "Elm" }), readings)).verdict).toBe("holds");
  expect((await finding(open(2, "Elm"), readings)).verdict).toBe("holds");
});

test("a variant is the news even where the figure is only near", async () => {
  expect((await finding(claim("rating", 1305, { variant: "thinking" }))).label).toBe("Thinking variant");
});

test("a default board of another month clears no setting", async () => {
  const boards = { pool: timeline(on(ROWS)), compare: [], usual: timeline([reading(addDays(DAY, 30))], "plain") };
  expect((await judgeClaim(claim("rank", 1, { usual: "plain" }), boards)).onTheDay.verdict).toBe("caveat");
});

test("a row that is not listed is the reason, whatever the doubt", async () => {
  const { reason } = await finding(claim("rating", 1300, { doubt: "the post is about chess", subject: "Oak" }));
  expect(reason).toContain("has no entry spelled “Oak”");
});

test("a refit decides a rating only if it has an anchor, and is never called a leaderboard", async () => {
  for (const value of [1300, 1400]) {
    const { verdict, reason } = await finding(claim("rating", value), on(ROWS, { name: "fit" }));
    expect([verdict, reason]).toEqual(["unknown", expect.stringContaining("“anchor”")]);
  }
  const anchored = on(ROWS, { name: "fit", anchor: { name: "Elm", rating: 1100 } });
  expect((await finding(claim("rating", 1400), anchored)).verdict).toBe("fails");
  const { onTheDay, meaning, movement } = await judge(claim("gap", 90, { rival: "Elm" }), on(ROWS, { name: "fit" }));
  expect(onTheDay.reason).toMatch(/^The refit of 10 March 2026 puts/);
  expect([meaning, movement, ...onTheDay.checks.map(({ sentence }) => sentence)].join()).not.toMatch(/leaderboard/i);
});

test("an alias gives a claim its row under either name, and nothing else does", async () => {
  const aliases = { Ash: "Lumen 3" };
  const renamed = [{ ...ROWS[0], name: "Lumen 3" }, ...ROWS.slice(1)];
  const readings = [reading(DAY, ROWS, { aliases }), reading(addDays(DAY, 9), renamed, { aliases })];
  for (const subject of ["Ash", "Lumen 3"]) {
    const { onTheDay, now } = await judge(claim("gap", 40, { subject }), readings);
    expect([onTheDay.verdict, now.verdict]).toEqual(["holds", "holds"]);
  }
  expect((await finding(claim("rank", 1, { subject: "Lumen 3" }), readings)).reason).toContain(
    "Lumen 3 (listed as Ash)",
  );
  expect((await finding(claim("rating", 1260, { subject: "birch" }), readings)).verdict).toBe("unknown");
});

test("a compare board's rows are matched as a diff matches them", async () => {
  const other = on([row("birch", 1050, 4), row("ash-api", 1000, 4)]);
  for (const each of [claim("gap", 40), claim("rank", 1)])
    expect((await finding(each, on(ROWS, { aliases: { "ash-api": "Ash" } }), other)).label).toBe("Reversed elsewhere");
});

test("a lab's place is that of its best row, on each reading", async () => {
  const lab = (value, subject) => claim("rank", value, { subject, scope: "among labs", per: "maker" });
  const makers = (rows, ...names) => rows.map((each, index) => ({ ...each, maker: names[index] }));
  const first = reading(
    DAY,
    makers([ROWS[0], row("Birch", 1280, 2), ...ROWS.slice(2)], "Acme", "Acme AI", "Bolt", "Fen"),
  );
  expect((await finding(lab(2, "Cedar"), [first])).verdict).toBe("holds");
  expect((await finding(lab(3, "Cedar"), [first])).verdict).toBe("fails");
  expect((await finding(lab(1, "Birch"), [first])).reason).toContain(
    "Acme (by its best entry, Ash) in 1st place among labs",
  );
  // Bolt's row has gone, and a new one of Bolt's leads.
  const later = reading(addDays(DAY, 30), makers([row("Oak", 1400, 5), ROWS[0]], "Bolt", "Acme"));
  const { now } = await judge(lab(2, "Cedar"), [first, later]);
  expect(now.verdict).toBe("fails");
  expect(now.reason).toContain("Bolt (by its best entry, Oak) in 1st place among labs");
  expect((await finding(lab(1, "Ash"), on(ROWS))).verdict).toBe("unknown");
});

test("a gap of nothing is called a tie", async () => {
  const { headline, onTheDay } = await judge(claim("gap", 0));
  expect(onTheDay.reason).toContain("rules out the claimed tie");
  expect(headline).toBe("Ash’s claimed tie with Birch does not hold.");
  expect((await finding(claim("gap", 0), on([row("Ash", 1300, 8), row("Birch", 1299, 8)]))).verdict).toBe("holds");
});
