import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitRecords } from "../../lib/votes/fit.ts";
import { parseFitOptions } from "../../lib/votes/options.ts";
import { counts, halfWidth, rowOf, simulate, uniforms } from "./support.ts";

const votes = simulate({ seed: 7, taste: 150, edge: 40, wordy: 0.5 });
const near = (figures) => figures.map((figure) => expect.closeTo(figure, 2));

describe("against statsmodels' binomial GLM, as [estimate, 95% half-width]", () => {
  const everything = { cluster: "voter", control: ["words"], advantage: true, reweight: true };
  test.each([
    [{}, [-117.739, 36.947], [170.975, 55.031], []],
    [{ cluster: "voter" }, [-117.739, 47.891], [170.975, 64.904], []],
    [{ advantage: true }, [-118.472, 37.675], [174.694, 55.006], [51.537, 32.004]],
    [{ control: ["words"] }, [-118.195, 36.946], [172.196, 55.378], [30.967, 28.118]],
    [{ reweight: true }, [-119.429, 37.138], [168.547, 55.067], []],
    [everything, [-120.308, 51.301], [173.196, 65.659], [32.751, 32.778, 49.913, 27.432]],
  ])("%j", (options, weakest, gap, effects) => {
    const fit = fitRecords(votes, options);
    const { controls, advantage } = fit.diagnostics;
    expect([rowOf(fit, "p0").rating - 1000, halfWidth(rowOf(fit, "p0"))]).toEqual(near(weakest));
    expect([rowOf(fit, "p4").rating - rowOf(fit, "p1").rating, fit.board.gapMargin("p4", "p1")]).toEqual(near(gap));
    const found = [...controls, advantage].filter(Boolean).flatMap(({ elo }) => [elo.value, halfWidth(elo)]);
    expect(found).toEqual(near(effects));
  });

  test("an anchored interval is that of the gap to the anchor, and rank ranges stay", () => {
    const fit = fitRecords(votes, { anchor: { name: "p1", rating: 1500 } });
    expect(rowOf(fit, "p1")).toMatchObject({ rating: 1500, low: 1500, high: 1500 });
    expect([rowOf(fit, "p4").rating, halfWidth(rowOf(fit, "p4"))]).toEqual(near([1670.975, 55.031]));
    const ranges = ({ board }) => board.rows.map(({ rankRange }) => rankRange);
    expect(ranges(fit)).toEqual(ranges(fitRecords(votes)));
  });

  test("diagnostics", () => {
    const { tieRate, firstPositionScore, calibration } = fitRecords(votes).diagnostics;
    expect([tieRate, firstPositionScore.value]).toEqual([0.111667, 0.567888]);
    expect(calibration.reduce((sum, band) => sum + band.votes, 0)).toBe(600);
  });
});

test("two players are 400 log10 of their odds apart, which the fit predicts exactly", () => {
  const fit = fitRecords(counts(["Ash", "Elm", 80, 20, 0]));
  expect(fit.board.rows.map(({ rating }) => rating)).toEqual(near([1190.849, 809.151]));
  expect(fit.diagnostics.calibration).toEqual([
    { gap: expect.closeTo(381.697), predicted: 0.9, observed: 0.9, votes: 100 },
  ]);
  expect(fit.diagnostics.firstPositionScore).toBeNull();
  expect(fit.headToHead("Elm", "Ash")).toEqual({ wins: 0, ties: 20, losses: 80 });
});

test("a long chain of lopsided results is fitted to the end", () => {
  const chain = Array.from({ length: 300 }, (_, link) => [`p${link}`, `p${link + 1}`, 1000, 0, 1]);
  const { rows } = fitRecords(counts(...chain)).board;
  expect(rows[0].rating - rows.at(-1).rating).toBeCloseTo(300 * 1200, 2);
});

test("one draw gives the model's interval, not the sandwich's zero", () => {
  // 1.959964 × √(1 / 0.25) log-odds.
  const fit = fitRecords(counts(["Ash", "Elm", 0, 1, 0]));
  expect(fit.board.gapMargin("Ash", "Elm")).toBeCloseTo(680.961, 2);
  expect(fit.board.rows).toMatchObject([
    { rank: 1, rankRange: [1, 2] },
    { rank: 1, high: expect.closeTo(1340.48) },
  ]);
});

test("a player whose votes are all in one cluster is not taken to be certain", () => {
  const alone = Array.from({ length: 60 }, (_, n) => ({ a: "solo", b: "p0", winner: n % 2 ? "a" : "b", voter: "one" }));
  const fit = fitRecords([...votes, ...alone], { cluster: "voter" });
  expect(fit.board.gapMargin("solo", "p0")).toBeCloseTo(680.961 / Math.sqrt(60), 2);
  expect(fit.warnings.join()).toContain("solo come from fewer than 5 clusters");
});

test("too few clusters are stated, and one is refused", () => {
  const among = (voters) => fitRecords(simulate({ seed: 1, voters }), { cluster: "voter" });
  expect(among(12).warnings[0]).toMatch(/Only 12 clusters: too few/);
  expect(among(40).warnings).toEqual([]);
  expect(() => among(1)).toThrow(/one cluster gives no interval/);
});

describe("players with no finite rating", () => {
  const core = [
    ["Ash", "Elm", 5, 0, 4],
    ["Elm", "Fir", 3, 1, 3],
  ];
  const fit = fitRecords(
    counts(
      ["Top", "Ash", 5, 0, 0],
      ["Low", "Elm", 0, 0, 2],
      ["Far", "Off", 90, 0, 80],
      ["Up1", "Up2", 1, 0, 1],
      ["Up1", "Fir", 1, 0, 0],
      ...core,
    ),
  );

  test("are listed with the reason, and move no one", () => {
    expect(Object.fromEntries(fit.unrated.map(({ name, reason }) => [name, reason]))).toEqual({
      Top: "never lost or drew",
      Low: "never won or drew",
      Far: expect.stringContaining("not linked"),
      Off: expect.stringContaining("not linked"),
      Up1: expect.stringContaining("group that never lost"),
      Up2: expect.stringContaining("group that never lost"),
    });
    expect(fit.board.rows).toEqual(fitRecords(counts(...core)).board.rows);
    expect(fit.headToHead("Top", "Ash").wins).toBe(5);
    expect(() => fit.board.gapMargin("Top", "Ash")).toThrow(/"Top" has no rating \(never lost or drew\)/);
  });

  test("cannot be all there is", () => {
    expect(() => fitRecords(counts(["Top", "Low", 5, 0, 0]))).toThrow(/no finite ratings exist/);
  });
});

test("on any votes, the rated are a largest connected group, and each scores what the fit expects", () => {
  const player = fc.integer({ min: 0, max: 7 });
  const tally = fc.constantFrom(0, 0, 1, 2, 7, 5000);
  const meetings = fc.array(fc.tuple(player, player, tally, fc.constantFrom(0, 0, 0, 1), tally), {
    minLength: 2,
    maxLength: 14,
  });
  const holds = (all) => {
    const rows = all.filter(([a, b, wins, ties, losses]) => a !== b && wins + ties + losses > 0);
    const everyone = [...Array(8).keys()];
    const leads = everyone.map((from) => everyone.map((to) => from === to));
    for (const [a, b, wins, ties, losses] of rows) {
      leads[a][b] ||= wins + ties > 0;
      leads[b][a] ||= losses + ties > 0;
    }
    for (const via of everyone)
      for (const from of everyone) for (const to of everyone) leads[from][to] ||= leads[from][via] && leads[via][to];
    const largest = Math.max(
      ...everyone.map((one) => everyone.filter((other) => leads[one][other] && leads[other][one]).length),
    );
    fc.pre(largest > 1);
    const fit = fitRecords(counts(...rows), { bootstrap: 40 });
    expect(fit.board.rows).toHaveLength(largest);
    const surplus = everyone.map(() => 0);
    for (const [a, b, wins, ties, losses] of rows) {
      const gap = rowOf(fit, `${a}`)?.rating - rowOf(fit, `${b}`)?.rating;
      const excess = Number.isNaN(gap) ? 0 : wins + ties / 2 - (wins + ties + losses) / (1 + 10 ** (-gap / 400));
      surplus[a] += excess;
      surplus[b] -= excess;
    }
    expect(Math.max(...surplus.map(Math.abs))).toBeLessThan(0.01);
    for (const { rating, low, high } of fit.board.rows)
      expect((low ?? -Infinity) < rating && rating < (high ?? Infinity)).toBe(true);
  };
  fc.assert(fc.property(meetings, holds), { seed: 1, numRuns: 150 });
});

describe("the bootstrap", () => {
  test.each([{}, { cluster: "voter" }, { advantage: true, reweight: true }])(
    "agrees with the sandwich: %j",
    (options) => {
      const [resampled, sandwich] = [fitRecords(votes, { ...options, bootstrap: 1000 }), fitRecords(votes, options)];
      for (const row of sandwich.board.rows)
        expect(Math.abs(halfWidth(rowOf(resampled, row.name)) / halfWidth(row) - 1)).toBeLessThan(0.12);
    },
  );

  test("agrees with it on large counts", () => {
    const large = counts(["Ash", "Elm", 60_000, 700, 40_000], ["Elm", "Fir", 480, 0, 490]);
    const width = (options) => halfWidth(rowOf(fitRecords(large, options), "Fir"));
    expect(width({ bootstrap: 2000 }) / width({})).toBeCloseTo(1, 1);
  });

  test("depends on the seed, and not on the order of the votes", () => {
    const rows = (records, seed) => fitRecords(records, { bootstrap: 100, seed }).board.rows;
    expect(rows(votes.toReversed(), 5)).toEqual(rows(votes, 5));
    expect(rows(votes, 6)).not.toEqual(rows(votes, 5));
  });

  test("leaves an end open where rounds often lose a player's only defeat", () => {
    const fit = fitRecords(counts(["Ash", "Elm", 50, 0, 50], ["Elm", "Fir", 50, 0, 50], ["New", "Ash", 20, 0, 1]), {
      bootstrap: 200,
    });
    expect(rowOf(fit, "New")).toMatchObject({ low: expect.any(Number), high: null });
    expect(rowOf(fit, "Elm")).toMatchObject({ low: expect.any(Number), high: expect.any(Number) });
    expect(fit.warnings.join()).toContain("bound the interval of New");
  });
});

test("online Elo follows the file's order, and shuffles show the other", () => {
  const { online } = fitRecords(
    [
      { a: "Ash", b: "Elm", winner: "a" },
      { a: "Ash", b: "Elm", winner: "b" },
    ],
    { online: 32 },
  );
  expect(online.rows[0]).toEqual({ name: "Ash", rating: 998.5305, low: 998.5305, high: 1001.4695 });
  expect(() => fitRecords(counts(["Ash", "Elm", 2, 0, 1]), { online: true })).toThrow(/one vote a row/);
});

test.each([
  [counts(["Ash", "Elm", 6, 0, 4]), { advantage: true }, /advantage cannot be told apart/],
  [counts(["Ash", "Elm", 6, 0, 0], ["Elm", "Ash", 4, 0, 0]), { advantage: true }, /no finite fit exists/],
  [votes.map((vote) => ({ ...vote, words_a: 3, words_b: 9 })), { control: ["words"] }, /"words" cannot be told apart/],
  [votes, { control: ["words", "words"] }, /"words" cannot be told apart/],
  [votes, { control: ["emoji"] }, /needs the columns "emoji_a" and "emoji_b"/],
  [votes, { cluster: "votre" }, /no column "votre".*Did you mean "voter"/],
  [votes, { anchor: { name: "P-1", rating: 0 } }, /no player is called "P-1". Did you mean "p1"/],
])("a fit that cannot be made is refused: %#", (records, options, message) => {
  expect(() => fitRecords(records, options)).toThrow(message);
});

test("options are understood as a person types them", () => {
  const anchor = { name: "a=b 2", rating: 1114.5 };
  expect(parseFitOptions({ anchor: "a=b 2 = 1114.5", control: "words, lists" })).toEqual({
    anchor,
    control: ["words", "lists"],
  });
  expect(parseFitOptions({ anchor: { "a=b 2": 1114.5 }, columns: { count: null } })).toEqual({
    anchor,
    columns: { count: "" },
  });
  expect(() => parseFitOptions({ clusters: "voter" })).toThrow(/"clusters" is not an option/);
  expect(() => parseFitOptions({ labels: { x: "left" } })).toThrow(/cannot mean "left"/);
});

test("votes are counted alike however many share a cell", () => {
  const many = simulate({ seed: 9, votes: 70_000, voters: 3000 });
  const won = many.filter(({ a, b, winner }) => ({ a: `${a} ${b}`, b: `${b} ${a}` })[winner] === "p3 p1");
  const fit = fitRecords(many, { cluster: "voter" });
  expect(fit.diagnostics).toMatchObject({ votes: 70_000, clusters: 3000 });
  expect(fit.headToHead("p3", "p1").wins).toBe(won.length);
});

describe("Arena's method", () => {
  const battles = votes.map(({ a, b, winner, words_a, words_b }, n) => ({
    model_a: a,
    model_b: b,
    winner,
    conv_metadata: {
      sum_assistant_a_tokens: words_a,
      sum_assistant_b_tokens: words_b,
      header_count_a: n % 6 ? { h1: n % 3, h2: 0 } : null,
      header_count_b: n % 6 ? { h1: 0, h2: n % 2 } : null,
      list_count_a: { ordered: words_a % 4 },
      list_count_b: { ordered: 0 },
      bold_count_a: { "**": n % 5 },
      bold_count_b: { "**": words_b % 3 },
    },
  }));

  test("gives what SciPy's L-BFGS and NumPy make of arena-rank's loss and sandwich", () => {
    const { board, diagnostics } = fitRecords(battles, { arena: true });
    const rows = board.rows.toReversed();
    expect(rows.map(({ rating }) => rating)).toEqual(near([880.298, 958.047, 997.814, 1037.38, 1126.461]));
    expect(rows.map(halfWidth)).toEqual([37.175, 33.229, 34.337, 34.5, 36.61].map((half) => expect.closeTo(half, 1)));
    expect(diagnostics.controls.map(({ logOdds }) => logOdds.value)).toEqual([
      0.034335, -0.012731, -0.009291, 0.000471,
    ]);
  });

  test("says what to do with a log that lacks its measures", () => {
    expect(() => fitRecords(votes, { arena: true })).toThrow(/Name your own measures with option "control"/);
  });
});

test.each([{}, { bootstrap: 400 }])("a player with two votes hardly changes the others: %j", (options) => {
  const busy = counts(...[1, 2, 3, 4].map((n) => [`p${n - 1}`, `p${n}`, 6000, 0, 4000]));
  const before = fitRecords(busy, options).board.rows;
  const after = fitRecords([...busy, ...counts(["new", "p2", 1, 0, 1])], options);
  for (const row of before) {
    const now = rowOf(after, row.name);
    expect(Math.abs(halfWidth(now) / halfWidth(row) - 1)).toBeLessThan(options.bootstrap ? 0.2 : 0.001);
    // The newcomer could be anywhere, which costs each row a place at most.
    expect(now.rankRange).toEqual([row.rankRange[0], row.rankRange[1] + 1]);
  }
  expect(after.method).toContain("the mean of all but 1 player");
});

describe("among thousands of players", () => {
  const next = uniforms(11);
  const below = (limit) => Math.floor(next() * limit);
  const crowd = Array.from({ length: 60_000 }, () => {
    const a = below(2100);
    const b = (a + 1 + below(400)) % 2100;
    return { a, b, winner: ["a", "b", "tie"][below(3)], voter: below(20_000), words_a: below(50), words_b: below(50) };
  });
  const withinOnePercent = (found, expected) => expect(Math.abs(found / expected - 1)).toBeLessThan(0.01);

  test("the intervals are within 1% of NumPy's, from the whole inverse", () => {
    const fit = fitRecords(crowd);
    expect(fit.method).toContain("within 1% of their width");
    for (const [name, half] of Object.entries({
      0: 61.49,
      300: 72.25,
      600: 73.41,
      900: 67.26,
      1200: 70.22,
      1500: 75.08,
      1800: 74.59,
    }))
      withinOnePercent(halfWidth(rowOf(fit, name)), half);
  });

  test("and of each gap's own margin, whatever the options", () => {
    const options = { cluster: "voter", control: ["words"], reweight: true, anchor: { name: "7", rating: 0 } };
    const { board } = fitRecords(crowd, options);
    for (const row of board.rows.filter(({ name }) => name.endsWith("0")))
      withinOnePercent(halfWidth(row), board.gapMargin(row.name, "7"));
  });

  test("a control that repeats another is refused", () => {
    expect(() => fitRecords(crowd, { control: ["words", "words"] })).toThrow(/"words" cannot be told apart/);
  });

  test("a chain too long to work through is refused", () => {
    const chain = Array.from({ length: 50_000 }, (_, a) => ({ a, b: a + 1, wins_a: 2, wins_b: 1 }));
    expect(() => fitRecords(chain)).toThrow("50,001 players are too loosely linked");
  });
});
