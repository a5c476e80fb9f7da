import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays } from "../../lib/base/days.ts";
import { judgeClaim } from "../../lib/checks/judge.ts";
import { BARE, claim, DAY, finding, judge, ROWS, reading, row, said, shifted, timeline } from "./boards.ts";

const day = (offset) => addDays(DAY, offset);
const RATING = claim("rating", 1300);
const MOVED = shifted(ROWS, 50);
const FALLEN = [row("Ash", 1280, 8), ...ROWS.slice(1)];
const imported = { origin: "imported" };
const DATA_SET = { asked: "https://data.example/rows" };
const MOVED_AWAY = { reached: "https://boards.example/shrubs" };

test.each([
  ["a match two days off holds", RATING, [reading(day(2))], "holds"],
  ["a match three days off proves nothing", RATING, [reading(day(-3))], "unknown"],
  ["the next day cannot refute a rating", RATING, [reading(day(1), MOVED)], "unknown"],
  ["the next day refutes a gap", claim("gap", 90), [reading(day(1))], "fails"],
  ["but not without intervals", claim("gap", 90), [reading(day(1), BARE)], "unknown"],
  ["both sides refute", RATING, [reading(day(-2), MOVED), reading(day(1), MOVED)], "fails"],
  ["not if one is too far", RATING, [reading(day(-3), MOVED), reading(day(1), MOVED)], "unknown"],
  ["nor if one agrees", RATING, [reading(day(-2)), reading(day(1), MOVED)], "unknown"],
  ["nor if both are on one side", RATING, [reading(day(1), MOVED), reading(day(2), MOVED)], "unknown"],
  ["the nearest decides", RATING, [reading(day(-2)), reading(DAY, MOVED)], "fails"],
  ["a board that changed during the day", RATING, [reading(DAY, MOVED), reading(DAY), reading(DAY, MOVED)], "holds"],
  ["a board covers the days since its own date", RATING, [reading(day(30), MOVED, { date: day(-1) })], "fails"],
  ["and is timely just before it", RATING, [reading(day(30), ROWS, { date: day(2) })], "holds"],
  ["a date after the reading adds nothing", RATING, [reading(day(-5), MOVED, { date: DAY })], "unknown"],
  ["failed readings are passed over", RATING, [reading(DAY, null), reading(day(1), null), reading(day(2))], "holds"],
  ["a row listed the day after its launch", RATING, [reading(DAY, ROWS.slice(1)), reading(day(1))], "holds"],
  [
    "or two days after",
    RATING,
    [reading(DAY, ROWS.slice(1)), reading(day(1), ROWS.slice(1)), reading(day(2))],
    "holds",
  ],
  ["a board that changed later that day", RATING, [reading(DAY, MOVED), reading(day(1))], "caveat"],
  ["or earlier that day", RATING, [reading(day(-1)), reading(DAY, MOVED)], "caveat"],
  ["but not one dated before it", RATING, [reading(day(-1)), reading(DAY, MOVED, { date: day(-1) })], "fails"],
  ["nor one seen unchanged the day after", RATING, [reading(day(1), MOVED, { date: DAY }), reading(day(1))], "fails"],
  ["a gap that the other side allows", claim("gap", 20), [reading(day(-1)), reading(day(2), FALLEN)], "unknown"],
  [
    "an import covers two days past its first",
    RATING,
    [-2, -1, 0].map((at) => reading(day(at), MOVED, imported)),
    "fails",
  ],
  ["two copies alike are no run", RATING, [-30, 0, 0].map((at) => reading(day(at), MOVED, imported)), "fails"],
  ["and no more", RATING, [-3, -1, 0].map((at) => reading(day(at), MOVED, imported)), "unknown"],
  ["it is timely for two more", RATING, [-4, -2, 0].map((at) => reading(day(at), ROWS, imported)), "holds"],
  ["and then confirms nothing", RATING, [-5, -4, 0].map((at) => reading(day(at), ROWS, { origin: "git" })), "unknown"],
  ["new figures start a new run", RATING, [reading(day(-9), MOVED, imported), reading(DAY, ROWS, imported)], "holds"],
  ["a data set confirms the day it was fetched", RATING, [reading(DAY, ROWS, DATA_SET)], "holds"],
  ["but may trail it", RATING, [reading(DAY, MOVED, { ...DATA_SET, date: day(-1) })], "unknown"],
  [
    "a day cut from its history does not",
    RATING,
    [reading(DAY, MOVED, { ...DATA_SET, origin: "archive", date: day(-1) })],
    "fails",
  ],
  ["unless that is its own date", RATING, [reading(DAY, MOVED, { ...DATA_SET, date: DAY })], "fails"],
  ["another page cannot refute", RATING, [reading(DAY, MOVED, MOVED_AWAY)], "unknown"],
  ["nor simply confirm", RATING, [reading(DAY, ROWS, MOVED_AWAY)], "caveat"],
  ["within the last margin", claim("rating", 1308), [reading(day(-9)), reading(DAY, BARE)], "caveat"],
  ["or the next day's", claim("rating", 1308), [reading(DAY, BARE), reading(day(1))], "caveat"],
  ["beyond it", claim("rating", 1309), [reading(day(-9)), reading(DAY, BARE)], "fails"],
  ["a gap within the last margins", claim("gap", 50), [reading(day(-9)), reading(DAY, BARE)], "caveat"],
  ["a gap beyond them", claim("gap", 51), [reading(day(-9)), reading(DAY, BARE)], "fails"],
  ["an unchanged fetch can", RATING, [reading(day(-9)), reading(DAY)], "holds"],
])("%s", async (_, claim, readings, verdict) => expect((await finding(claim, readings)).verdict).toBe(verdict));

test("held then, and no longer does", async () => {
  const { onTheDay, now, wanted } = await judge(RATING, [
    reading(DAY),
    reading(day(40), FALLEN),
    reading(day(41), null),
  ]);
  expect([onTheDay.verdict, now.verdict, wanted]).toEqual(["holds", "fails", null]);
});

test("cannot tell for then, true now, and names the reading that it lacks", async () => {
  const { onTheDay, now, wanted } = await judge(RATING, [reading(day(40))]);
  expect([onTheDay.verdict, now.verdict]).toEqual(["unknown", "holds"]);
  expect(wanted).toEqual({ url: "https://boards.example/trees", day: DAY });
  expect(onTheDay.reason).toContain("40 days after the claim");
  expect(said(onTheDay, "nearest-figure")).toContain("rates Ash at 1300");
});

test("an undated claim can still be true now", async () => {
  const { now, wanted } = await judge({ ...RATING, date: null });
  expect([now.verdict, wanted]).toEqual(["holds", null]);
});

const repeats = (...offsets) => offsets.map((at) => reading(day(at), ROWS, imported));

test("a latest reading that only repeats earlier ones keeps the verdict, and says that it may be stale", async () => {
  const { now } = await judge(RATING, repeats(0, 8, 9));
  expect([now.label, now.reason]).toEqual(["Still holds", expect.stringContaining("only repeats earlier ones")]);
});

test("a repeat cannot show the day of a claim, and is not called that day's leaderboard", async () => {
  const { onTheDay, now } = await judge(RATING, repeats(-9, -8, 0));
  expect(onTheDay.reason).toMatch(/nothing shows how it stood on 10 March 2026\. That copy rates/);
  expect(now.label).toBe("True before it was said");
});

test.each([
  [RATING, ROWS, ROWS, "Ash’s rating of 1300 holds."],
  [RATING, ROWS, FALLEN, "Ash’s rating of 1300 held at the time. It no longer stands."],
  [RATING, ROWS, ROWS.slice(1), "Ash’s rating of 1300 held at the time."],
  [RATING, FALLEN, ROWS, "Ash’s claimed rating of 1300 did not hold at the time. It is true now."],
  [RATING, ROWS.slice(1), ROWS, "Ash’s claimed rating of 1300 cannot be checked for its day. It is true now."],
  [
    claim("rank", 2, { subject: "Birch" }),
    ROWS,
    [row("Yew", 1400, 5), ...ROWS],
    "Birch’s 2nd place was right, but the race was close. It no longer stands.",
  ],
])("a headline goes into the past when its verdict changes: %#", async (each, then, now, headline) => {
  expect((await judge(each, [reading(DAY, then), reading(day(40), now)])).headline).toBe(headline);
});

test("a board that is read again under the same date has not moved, and both days are given", async () => {
  const { movement } = await judge(
    RATING,
    [0, 1].map((at) => reading(day(at), ROWS, { date: DAY })),
  );
  expect(movement).toMatch(/^The leaderboard of 10 March 2026, read on 11 March 2026, is the latest copy/);
});

test("of ten thousand readings it opens two", async () => {
  const pool = timeline(Array.from({ length: 10_000 }, (_, index) => reading(day(index - 5000))));
  await judgeClaim(RATING, { pool, compare: [] });
  expect(pool.opened.size).toBe(2);
});

test("the readings that were opened, with any others, give the same judgement", async () => {
  const offset = fc.integer({ min: -8, max: 8 });
  const entry = fc.record({
    at: offset,
    rows: fc.constantFrom(ROWS, MOVED, BARE, ROWS.slice(1), null),
    origin: fc.constantFrom("fetched", "imported"),
    date: fc.option(offset.map(day)),
    pinnedAnyway: fc.boolean(),
  });
  const claims = fc.constantFrom(RATING, claim("gap", 90), claim("rank", 1), { ...RATING, date: null });
  const repeatable = fc.asyncProperty(fc.array(entry, { maxLength: 12 }), claims, async (entries, claim) => {
    entries.sort((a, b) => a.at - b.at);
    const readings = entries.map(({ at, rows, origin, date }) => reading(day(at), rows, { origin, date }));
    const pool = timeline(readings);
    const whole = await judgeClaim(claim, { pool, compare: [] });
    const kept = readings.filter((_, index) => pool.opened.has(index) || entries[index].pinnedAnyway);
    expect(await judgeClaim(claim, { pool: timeline(kept), compare: [] })).toEqual(whole);
  });
  await fc.assert(repeatable, { seed: 7, numRuns: 1000 });
});

const withIds = (rows, ids = {}) => rows.map((each) => ({ ...each, id: ids[each.name] ?? each.name }));
const REST = ROWS.slice(1);
const RENAMED = [row("Ash 1.0", 1300, 8), ...REST];
const bareWithAsh = (rating) => [row("Ash", rating), ...BARE.slice(1)];

test.each([
  ["a new name", withIds(RENAMED, { "Ash 1.0": "Ash" }), {}, "Still holds", "rates Ash 1.0 at 1300"],
  ["a recorded alias", RENAMED, { aliases: { Ash: "Ash 1.0" } }, "Still holds", "rates Ash 1.0"],
  [
    "a name that passed on",
    withIds([...ROWS, row("Old", 1200, 8)], { Ash: "new", Old: "Ash" }),
    {},
    "No longer true",
    "at 1200",
  ],
  ["a namesake alone", withIds(ROWS, { Ash: "new" }), {}, "No longer listed", "another entry under the name Ash"],
  ["a row that left", REST, {}, "No longer listed", "does not list Ash"],
  ["a row below a cut", REST, { partial: true }, "Cannot be checked", "only a partial list"],
  ["a shift of the whole board", MOVED, {}, "Whole board shifted", "risen by about 50 points since 10 March 2026"],
  ["a shift and a fall", shifted(FALLEN, 50), {}, "No longer true", "at 1330"],
  ["a row alone is no whole board", MOVED.slice(0, 1), {}, "No longer true", "at 1350"],
  ["no margin, within the last", bareWithAsh(1307), {}, "Close, not exact", "printed on 10 March 2026"],
  ["no margin, beyond the last", bareWithAsh(1310), {}, "No longer true", "at 1310"],
  ["a redirect", ROWS, MOVED_AWAY, "Cannot be checked", "led on to https://boards.example/shrubs"],
])("now, after %s", async (_, rows, more, label, words) => {
  const { now } = await judge(RATING, [reading(DAY, withIds(ROWS)), reading(day(40), rows, more)]);
  expect([now.label, now.reason]).toEqual([label, expect.stringContaining(words)]);
});

test("with no margins at all, a row may be a point of rounding apart from the whole board's shift", async () => {
  const nowAt = async (rating) =>
    (await judge(RATING, [reading(DAY, BARE), reading(day(40), shifted(bareWithAsh(rating), 60))])).now.verdict;
  expect([await nowAt(1301), await nowAt(1302)]).toEqual(["caveat", "fails"]);
});

test("the margin of the claim's day serves however many bare readings follow", async () => {
  const bare = Array.from({ length: 9 }, (_, index) => reading(day(index + 5), bareWithAsh(1307)));
  expect((await judge(RATING, [reading(DAY), ...bare])).now.verdict).toBe("caveat");
});

test("a movement runs from the claim's day to the latest reading", async () => {
  const { movement, now } = await judge(claim("gap", 40), [reading(DAY), reading(day(31), FALLEN)]);
  expect(movement).toMatch(/from 40 points ahead on 10 March 2026 to 20 points ahead on 10 April 2026/);
  expect(now.cell).toBe("20 points ahead");
  expect((await judge(RATING)).movement).toContain("10 March 2026 is the latest copy");
});

test("a reading from before the claim is not called now", async () => {
  expect((await judge(RATING, [reading(day(-30), FALLEN)])).now.label).toBe("Not true before it was said");
});

test("a reading that agrees with the others never weakens a verdict", async () => {
  const timely = fc.record({
    at: fc.integer({ min: -2, max: 2 }),
    origin: fc.constantFrom("imported", "git", "fetched"),
  });
  const entry = fc.oneof(
    timely,
    fc.record({ at: fc.integer({ min: -20, max: 20 }), origin: fc.constantFrom("fetched", "imported") }),
  );
  const claims = fc.constantFrom(
    ...[1300, 1305, 1400].map((value) => claim("rating", value)),
    ...[40, 45, 90].map((value) => claim("gap", value)),
    ...[1, 3].map((value) => claim("rank", value)),
  );
  const verdictOn = async (claim, rows, entries) => {
    const readings = entries
      .toSorted((a, b) => a.at - b.at)
      .map(({ at, origin }) => reading(day(at), rows, { origin }));
    return (await judgeClaim(claim, { pool: timeline(readings), compare: [] })).onTheDay.verdict;
  };
  const steady = fc.asyncProperty(
    claims,
    fc.constantFrom(ROWS, BARE),
    fc.array(entry, { maxLength: 4 }),
    entry,
    async (claim, rows, entries, added) => {
      // Imports on three days that begin well before the claim are a run, which may have gone stale.
      const days = new Set([...entries, added].flatMap(({ at, origin }) => (origin === "fetched" ? [] : at)));
      fc.pre(days.size < 3 || Math.min(...days) >= -2);
      const before = await verdictOn(claim, rows, entries);
      if (before !== "unknown") expect(await verdictOn(claim, rows, [...entries, added])).toBe(before);
    },
  );
  await fc.assert(steady, { seed: 8, numRuns: 1000 });
});

test("a rival is followed through a rename too", async () => {
  const later = withIds([ROWS[0], row("Birch 1.0", 1260, 6)], { "Birch 1.0": "Birch" });
  expect((await judge(claim("gap", 40), [reading(DAY, withIds(ROWS)), reading(day(40), later)])).now.verdict).toBe(
    "holds",
  );
});

test("a compare board is followed through its own renames, and lends no namesake's figures", async () => {
  const reversed = (ash, ids) => withIds([row("Birch", 1013, 4), row(ash, 1000, 3), row("Elm", 900, 3)], ids);
  const beside = async (later) => {
    const on = (then, now) => [reading(DAY, then), reading(day(40), now)];
    return (await judge(claim("gap", 40), on(ROWS, ROWS), on(reversed("Ash"), later))).now.label;
  };
  expect(await beside(reversed("Ash v1", { "Ash v1": "Ash" }))).toBe("Reversed elsewhere");
  expect(await beside(reversed("Ash", { Ash: "another" }))).toBe("True now");
});

test("a board that has since changed its setting is another contest", async () => {
  const under = (styleControl) => ({ settings: { styleControl } });
  const { now } = await judge(RATING, [reading(DAY, ROWS, under(false)), reading(day(40), FALLEN, under(true))]);
  expect([now.verdict, now.reason]).toEqual(["unknown", expect.stringContaining("now rated with style control")]);
});

test("a shift of the whole board is not told as the row's own move", async () => {
  expect((await judge(RATING, [reading(DAY), reading(day(40), MOVED)])).movement).toContain(
    "whole leaderboard has risen",
  );
});

test("no reading is asked for where none could decide", async () => {
  expect((await judge(claim("gap", 40, { rival: null }), [reading(day(40))])).wanted).toBeNull();
});
