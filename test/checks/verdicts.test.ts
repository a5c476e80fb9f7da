import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BARE, claim, DAY, finding, ROWS, reading, row, shifted } from "./boards.ts";

const on = (rows, more) => [reading(DAY, rows, more)];
const ranked = (rows) => rows.map((each, index) => ({ ...each, rank: index + 1 }));

/** Each case is a name, a claim, its verdict, the check that must have given it, and the readings if not the usual. */
function cases(table) {
  test.each(table)("%s", async (_, claim, verdict, check, readings) => {
    const found = await finding(claim, readings);
    expect(found.verdict).toBe(verdict);
    expect(found.checks.find(({ outcome }) => outcome === verdict).name).toBe(check);
    expect(found.reason).toMatch(/^[A-Z](?!.*(null|undefined|NaN)).*\.$/);
  });
}

describe("a rating", () =>
  cases([
    ["matches", claim("rating", 1300), "holds", "rating"],
    ["one off a rounded cell is only near", claim("rating", 1301), "caveat", "rating"],
    ["more exact than the board", claim("rating", 1300.4, { precision: 0.1 }), "holds", "rating"],
    ["at the end of the interval", claim("rating", 1308), "caveat", "rating"],
    ["past the end", claim("rating", 1309), "fails", "rating"],
    ["about", claim("rating", 1305, { hedge: "about" }), "holds", "rating"],
    ["over", claim("rating", 1200, { hedge: "over" }), "holds", "rating"],
    ["over, but not", claim("rating", 1400, { hedge: "over" }), "fails", "rating"],
    ["needs no interval", claim("rating", 1300), "holds", "rating", on(BARE)],
    ["an anchor leaves no room", claim("rating", 1001), "fails", "rating", on([row("Ash", 1000, 0)])],
    ["of another variant", claim("rating", 1300, { released: "Elm" }), "caveat", "other-variant"],
    ["of a variant whose release is unlisted", claim("rating", 1300, { released: "Oak" }), "caveat", "other-variant"],
    ["that is only an estimate", claim("rating", 1300), "caveat", "estimated", on([{ ...ROWS[0], estimated: true }])],
    ["released as itself", claim("rating", 1300, { released: "Ash" }), "holds", "rating"],
    ["too sure for the board's votes", claim("rating", 1300, { interval: [1296, 1304] }), "caveat", "narrow-interval"],
    ["as sure as its votes allow", claim("rating", 1300, { interval: [1295, 1305] }), "holds", "rating"],
  ]));

describe("a gap", () =>
  cases([
    ["within a point", claim("gap", 41), "holds", "gap"],
    ["two points off", claim("gap", 42), "caveat", "gap"],
    [
      "no surer than its less-voted row",
      claim("gap", 40, { interval: [30, 50] }),
      "caveat",
      "narrow-interval",
      on([ROWS[0], { ...ROWS[1], votes: 100 }]),
    ],
    ["inside the interval", claim("gap", 50), "caveat", "gap"],
    ["outside it", claim("gap", 51), "fails", "gap"],
    ["the wrong way round", claim("gap", -40), "fails", "gap"],
    ["inside the noise", claim("gap", 5, { subject: "Birch", rival: "Cedar" }), "caveat", "noise"],
    [
      "clear by the fit's covariance",
      claim("gap", 5, { subject: "Birch", rival: "Cedar" }),
      "holds",
      "gap",
      on(ROWS, { gapMargin: () => 2 }),
    ],
    ["with no intervals", claim("gap", 40), "caveat", "noise", on(BARE)],
    ["wrong with no intervals", claim("gap", 90), "fails", "gap", on(BARE)],
    ["trailing by more than", claim("gap", -20, { subject: "Birch", rival: "Ash", hedge: "over" }), "holds", "gap"],
    ["trailing by less", claim("gap", -90, { subject: "Birch", rival: "Ash", hedge: "over" }), "fails", "gap"],
    ["up to, and met", claim("gap", 40, { hedge: "up-to" }), "caveat", "best-case"],
    ["up to, and far off", claim("gap", 200, { hedge: "up-to" }), "unknown", "gap"],
    ["too sure for its own votes", claim("gap", 40, { interval: [30, 50], votes: 100 }), "caveat", "narrow-interval"],
    ["sure enough given its ties", claim("gap", 40, { interval: [20, 60], votes: 100, tieRate: 0.75 }), "holds", "gap"],
  ]));

describe("a win rate", () =>
  cases([
    ["follows from the gap", claim("win-rate", 0.56), "holds", "win-rate"],
    ["follows from its interval", claim("win-rate", 0.57), "caveat", "win-rate"],
    ["does not follow", claim("win-rate", 0.6), "fails", "win-rate"],
    ["on the board's own scale", claim("win-rate", 0.61), "holds", "win-rate", on(ROWS, { scale: 200 })],
    ["too sure", claim("win-rate", 0.56, { interval: [0.558, 0.562] }), "caveat", "narrow-interval"],
    ["observed", claim("win-rate", 0.56, { basis: "observed" }), "unknown", "observed-rate"],
  ]));

describe("a rank", () => {
  const cut = on(ROWS.slice(0, 3), { partial: true });
  const excerpt = on(
    [
      { ...ROWS[0], rank: 1 },
      { ...ROWS[3], rank: 9 },
    ],
    { partial: true, excerpt: true },
  );
  const selection = { partial: true, excerpt: true };
  const scoped = { subject: "Cedar", scope: "open models", among: ["Elm"] };
  cases([
    ["alone in first", claim("rank", 1), "holds", "rank"],
    ["inside a range", claim("rank", 2, { subject: "Cedar" }), "caveat", "shared-rank"],
    ["outside it", claim("rank", 1, { subject: "Cedar" }), "fails", "rank"],
    [
      "by the published range",
      claim("rank", 2),
      "caveat",
      "shared-rank",
      on([{ ...ROWS[0], rankRange: [1, 2] }, ROWS[1]]),
    ],
    [
      "by the board's own rule",
      claim("rank", 1),
      "holds",
      "rank",
      on([row("Ash", 1300, 8), row("Birch", 1290, 8)], { rankRule: "ratings" }),
    ],
    ["by position alone", claim("rank", 1), "caveat", "noise", on(BARE)],
    ["wrong by position", claim("rank", 2), "fails", "rank", on(BARE)],
    ["level on rating", claim("rank", 1), "caveat", "noise", on([row("Birch", 1300), row("Ash", 1300)])],
    ["or better", claim("rank", 3, { hedge: "over" }), "holds", "rank"],
    ["or better, but worse", claim("rank", 3, { subject: "Elm", hedge: "over" }), "fails", "rank"],
    ["among named rows, whatever is printed", claim("rank", 1, scoped), "holds", "rank", on(ranked(ROWS))],
    ["not the printed rank, among named rows", claim("rank", 3, scoped), "fails", "rank", on(ranked(ROWS))],
    ["among a row that is not listed", claim("rank", 1, { ...scoped, among: ["Oak"] }), "unknown", "not-listed"],
    ["in a scope with no rows", claim("rank", 1, { ...scoped, among: null }), "unknown", "no-field"],
    ["far above a cut", claim("rank", 1), "holds", "rank", cut],
    ["perhaps below a cut", claim("rank", 5, { subject: "Cedar" }), "unknown", "rank", cut],
    [
      "within reach of a row that was cut",
      claim("rank", 3),
      "unknown",
      "rank",
      on([row("Ash", 1300, 8), row("Elm", 1286, 2)], { partial: true }),
    ],
    ["too high, whatever was cut", claim("rank", 1, { subject: "Cedar" }), "fails", "rank", cut],
    ["as an excerpt prints it", claim("rank", 9, { subject: "Elm" }), "caveat", "noise", excerpt],
    ["that an excerpt leaves open", claim("rank", 8, { subject: "Elm" }), "unknown", "rank", excerpt],
    ["that an excerpt rules out", claim("rank", 1, { subject: "Elm" }), "fails", "rank", excerpt],
    ["by position in a page's own selection", claim("rank", 1), "caveat", "noise", on(BARE, selection)],
    ["perhaps lower than in a selection", claim("rank", 3), "unknown", "rank", on(BARE, selection)],
    ["never higher than in a selection", claim("rank", 1, { subject: "Elm" }), "fails", "rank", on(BARE, selection)],
    [
      "never by position in typed rows",
      claim("rank", 1),
      "unknown",
      "rank",
      on(BARE, { ...selection, origin: "transcribed" }),
    ],
  ]);
});

describe("a count of votes", () =>
  cases([
    [
      "within its precision",
      claim("votes", 4700, { precision: 100 }),
      "holds",
      "votes",
      on([row("Ash", 1, 1, { votes: 4740 })]),
    ],
    ["within 5%", claim("votes", 5250), "caveat", "votes"],
    ["further off", claim("votes", 5251), "fails", "votes"],
    [
      "the stated total",
      claim("votes", 9000, { subject: null, hedge: "over" }),
      "holds",
      "votes",
      on(ROWS, { totalVotes: 10_000 }),
    ],
    ["never a sum of the rows", claim("votes", 20_000, { subject: null }), "unknown", "votes"],
    ["not printed", claim("votes", 10), "unknown", "votes", on([row("Ash", 1, 1, { votes: null })])],
  ]));

describe("with an actual figure", () => {
  const actual = 5.6 / 9 - 1;
  cases([
    ["to the printed precision", claim("size", -0.38, { actual }), "holds", "actual"],
    ["a gain", claim("size", 0.4, { actual: 5.6 / 4 - 1 }), "holds", "actual"],
    ["one digit off", claim("size", -0.37, { actual }), "fails", "actual"],
    ["more than", claim("size", -0.3, { actual, hedge: "over" }), "holds", "actual"],
    ["about a round figure", claim("size", -0.4, { actual, hedge: "about" }), "holds", "actual"],
    ["about an exact one", claim("size", -0.42, { actual, hedge: "about" }), "fails", "actual"],
    ["a better place", claim("rank", 10, { actual: 3, hedge: "over" }), "holds", "actual"],
    ["a worse place", claim("rank", 10, { actual: 12, hedge: "over" }), "fails", "actual"],
    ["up to", claim("size", -0.38, { actual, hedge: "up-to" }), "caveat", "actual"],
    ["up to, and far off", claim("size", -0.9, { actual, hedge: "up-to" }), "unknown", "actual"],
    ["before every other rule", claim("gap", 91, { actual: 91.2, pool: "internal", date: null }), "holds", "actual"],
  ]);
});

describe("with a record of games", () => {
  // 20,247 wins, 27,579 draws and 12,174 losses score 0.567275, which is 47.03 ± 2.05 points.
  const record = { wins: 20_247, draws: 27_579, losses: 12_174 };
  const engine = (value, more) => claim("gap", value, { pool: "internal", precision: 0.01, record, ...more });
  cases([
    ["that gives the gap", engine(47.03), "holds", "record"],
    ["and the narrower margin of paired games", engine(47.03, { interval: [45.75, 48.31] }), "holds", "record"],
    ["but not so narrow a one", engine(47.03, { interval: [46.5, 47.5] }), "caveat", "record"],
    ["that nearly gives it", engine(48.5), "caveat", "record"],
    ["that does not", engine(50), "fails", "record"],
    ["that could be chance", engine(34.86, { record: { wins: 11, draws: 0, losses: 9 } }), "caveat", "record"],
    ["of nothing but wins", engine(400, { record: { wins: 3, draws: 0, losses: 0 } }), "unknown", "record"],
    ["that disagrees with a board that bears the gap out", claim("gap", 40, { record }), "caveat", "record"],
  ]);
});

describe("what is missing", () =>
  cases([
    ["an internal pool", claim("gap", 40, { pool: "internal" }), "unknown", "internal-pool"],
    ["an unstated pool", claim("gap", 40, { pool: "unstated" }), "unknown", "unstated-pool"],
    ["a size with nothing to compare", claim("size", 0.4), "unknown", "no-actual"],
    ["no subject", claim("rating", 1300, { subject: null }), "unknown", "no-subject"],
    ["no rival", claim("gap", 40, { rival: null }), "unknown", "no-rival"],
    ["a name in another case", claim("rating", 1300, { subject: "ash" }), "unknown", "not-listed"],
    ["a name that two rows share", claim("rating", 1300), "unknown", "not-listed", on([...ROWS, row("Ash", 900)])],
    ["no date", claim("rating", 1300, { date: null }), "unknown", "undated"],
    ["no reading", claim("rating", 1300), "unknown", "no-reading", []],
    ["no usable reading", claim("rating", 1300), "unknown", "no-reading", on(null)],
    ["no evidence given", claim("rating", 1300, { pool: "elsewhere" }), "unknown", "other-board"],
  ]));

test("shifting a whole board changes no verdict on a gap or a rank", async () => {
  const figures = fc.array(fc.tuple(fc.integer({ min: 1200, max: 1240 }), fc.integer({ min: 0, max: 9 })), {
    minLength: 2,
    maxLength: 6,
  });
  const claims = fc.oneof(
    fc.integer({ min: -40, max: 40 }).map((value) => claim("gap", value, { subject: "r0", rival: "r1" })),
    fc.integer({ min: 1, max: 6 }).map((value) => claim("rank", value, { subject: "r0" })),
  );
  const unmoved = fc.asyncProperty(
    figures,
    claims,
    fc.integer({ min: -50_000, max: 50_000 }),
    async (figures, claim, by) => {
      const rows = figures.map((each, index) => row(`r${index}`, ...each)).sort((a, b) => b.rating - a.rating);
      expect((await finding(claim, on(shifted(rows, by / 100)))).verdict).toBe(
        (await finding(claim, on(rows))).verdict,
      );
    },
  );
  await fc.assert(unmoved, { seed: 6, numRuns: 400 });
});
