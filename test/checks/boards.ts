import { judgeClaim } from "../../lib/checks/judge.ts";
import { row as anyRow, board } from "../compare/boards.ts";
import { expectSoundWorking } from "../support/working.ts";

export const DAY = "2026-03-10";
const URL = "https://boards.example/trees";

export const row = (name, rating, margin = null, more = {}) => anyRow(name, rating, { margin, votes: 5000, ...more });

/** Ash is clear of the rest, Birch and Cedar overlap, and Elm is far behind. */
export const ROWS = [row("Ash", 1300, 8), row("Birch", 1260, 6), row("Cedar", 1255, 6), row("Elm", 1100, 10)];
export const BARE = ROWS.map(({ name, rating }) => row(name, rating));

export const shifted = (rows, by) =>
  rows.map((old) => ({
    ...old,
    rating: old.rating + by,
    low: old.low && old.low + by,
    high: old.high && old.high + by,
  }));

/** Null rows make a failed reading. */
export const reading = (day, rows = ROWS, { origin = "fetched", asked = URL, reached = asked, ...more } = {}) => ({
  day,
  reading: { url: URL, origin, observed: `${day}T12:00:00Z`, parts: [{ asked, reached, headers: {} }] },
  board: rows && board(rows, more),
});

export function timeline(readings, source = "trees") {
  const opened = new Set();
  const boardAt = async (index) => {
    opened.add(index);
    const { board } = readings[index];
    return board && { source, board, reading: readings[index].reading };
  };
  return { source, url: `https://boards.example/${source}`, days: readings.map(({ day }) => day), boardAt, opened };
}

export const claim = (kind, value, more = {}) => ({
  kind,
  value,
  precision: kind === "win-rate" || kind === "size" ? 0.01 : 1,
  interval: null,
  date: DAY,
  subject: "Ash",
  rival: kind === "gap" || kind === "win-rate" ? "Birch" : null,
  pool: "trees",
  released: null,
  hedge: null,
  scope: null,
  among: null,
  basis: "expected",
  actual: null,
  votes: null,
  tieRate: null,
  ...more,
});

/** Every judgement that a test asks for has its working checked too. */
export async function judge(claim, readings = [reading(DAY)], compare = null) {
  const judgement = await judgeClaim(claim, {
    pool: claim.pool === "trees" ? timeline(readings) : null,
    compare: compare ? [timeline(compare, "shrubs")] : [],
  });
  for (const { checks } of [judgement.onTheDay, judgement.now])
    expectSoundWorking(checks.flatMap(({ steps }) => steps));
  return judgement;
}

export const finding = async (...args) => (await judge(...args)).onTheDay;

export const said = ({ checks }, name) =>
  checks
    .filter((check) => check.name === name)
    .map(({ sentence }) => sentence)
    .join(" ");
