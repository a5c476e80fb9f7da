import { present } from "../base/collections.ts";
import { daysBetween, spokenDay } from "../base/days.ts";
import { capitalised, counted, grouped, listOf, ordinal, percent, spaced, trimmed } from "../base/format.ts";
import { type Board, isFit, type Row } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { nearestRows } from "../names/spellings.ts";
import { type Gap, hasInterval, type Rated } from "../ratings/gap.ts";
import { ELO_SCALE, score } from "../ratings/score.ts";
import { movedTo } from "../snapshots/reading.ts";
import { type Claim, isTie } from "./claim.ts";
import type { ClaimRows } from "./claim-rows.ts";
import type { RowPlace } from "./places.ts";
import { figuresGiven, rowsNamed, wordsIn } from "./rows.ts";
import { TIMELY_DAYS } from "./timing.ts";

/** Makes a sentence of a clause. No clause opens with a row's name, whose case must stay as it is. */
export const sentence = (clause: string): string => `${capitalised(clause)}.`;

/** The day that a board is known by: its own date if it states one, else the day it was read. */
export function dayOfBoard({ reading, board }: BoardReading): string {
  return spokenDay(board.date && board.date < reading.observed ? board.date : reading.observed);
}

/** Ratings that were fitted here must not pass for published ones. */
export const nounFor = (board?: Board | null): string => (board && isFit(board) ? "refit" : "leaderboard");

/** The day of reading is given only where the board's own date is well before it. */
function dated(name: string | null, at: BoardReading): string {
  const { observed } = at.reading;
  const read =
    daysBetween(at.board.date ?? observed, observed) > TIMELY_DAYS ? ` (read on ${spokenDay(observed)})` : "";
  return `the ${spaced(name, nounFor(at.board))} of ${dayOfBoard(at)}${read}`;
}

/** The post's words for a claim's category, else the board's key for it made readable. */
export function categoryName({ category, topic }: Claim): string | null {
  return category ? (topic ?? category.replace(/^.*\/|_\d+$/g, "").replace(/[_-]/g, " ")) : null;
}

/** "the leaderboard of 10 March 2026". */
export const theBoard = (at: BoardReading, claim: Claim): string => dated(categoryName(claim), at);

/** A compare board, which needs its name. */
export function theOtherBoard(at: BoardReading): string {
  const name = `“${at.title ?? at.source}”`;
  return isFit(at.board) ? `${dated(null, at)} (${name})` : dated(name, at);
}

/** "3 days after the claim". */
export function howFar(offset: number): string {
  return `${counted(Math.abs(offset), "day")} ${offset < 0 ? "before" : "after"} the claim`;
}

/** That a reading's address led to another page, as a clause. Null if it did not. */
export function redirected({ reading }: BoardReading): string | null {
  const address = movedTo(reading);
  return address && `the leaderboard’s address led on to ${address}, which may be another leaderboard`;
}

/** "with style control". */
export function settingInWords([key, value]: [string, unknown]): string {
  if (typeof value !== "boolean") return "under another setting";
  return `${value ? "with" : "without"} ${key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)}`;
}

/** The setting that tells a board from the usual one. */
export function describeSetting({ settings }: Board, usual?: Board): string {
  return settingInWords(Object.entries(settings).find(([key, value]) => usual?.settings[key] !== value) ?? ["", null]);
}

/** "the thinking variant". Null if the subject is the very model that the post names. */
export function variantName({ variant, released, subject }: Claim): string | null {
  return variant ? `the ${variant} variant` : released && released !== subject ? "the variant" : null;
}

/** A row as the post calls it. A variant keeps the board's name, since the post's is that of another model. */
export function called({ name }: Row, claim: Claim): string {
  if (name === claim.rival) return claim.rivalNamed || name;
  return (name === claim.subject && !variantName(claim) && claim.named) || name;
}

export const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** As `called`, but by the board's name where that only adds to the post's, and by both where they are unlike. */
export function listed(row: Row, claim: Claim): string {
  if (claim.per && row.name === claim.subject && row.maker) return `${row.maker} (by its best entry, ${row.name})`;
  const name = called(row, claim);
  const [ours, theirs] = [lettersOf(name), lettersOf(row.name)];
  if (ours === theirs) return name;
  const words = wordsIn(name).trim().split(" ");
  const onlyAdds = theirs.includes(ours) || words.every((word) => wordsIn(row.name).includes(` ${word} `));
  return onlyAdds ? row.name : `${name} (listed as ${row.name})`;
}

/** The decimal places of a figure whose last digit is worth `precision`. */
export function placesOf(precision: number): number {
  return Math.min(12, Math.max(0, Math.ceil(-Math.log10(precision) - 1e-9)));
}

/** Rating points, as finely as the claim gives them. A fraction of a point is never shown as 0. */
export function points(value: number, claim: Claim): string {
  const places = claim.kind === "rating" || claim.kind === "gap" ? placesOf(claim.precision) : 0;
  return trimmed(value, Math.max(places, Math.abs(value) < 1 ? 2 : 0));
}

/** "91 points", without a sign. */
export function distance(gap: number, claim: Claim): string {
  const size = points(Math.abs(gap), claim);
  return `${size} ${size === "1" ? "point" : "points"}`;
}

const likelyBetween = (low: string, high: string): string => ` (likely between ${low} and ${high})`;

/** A gap's expected score and the ends of its interval, each as `shown`. */
export function scoreOf(gap: Gap, scale: number, shown: (score: number) => string): string {
  const at = (points: number): string => shown(score(points, scale));
  return at(gap.gap) + (hasInterval(gap) ? likelyBetween(at(gap.low), at(gap.high)) : "");
}

/** What follows a figure to give its 95% interval, in a sentence or `tersely` in a table. */
export function margin(figure: Rated, claim: Claim, tersely = false): string {
  if (!hasInterval(figure) || figure.low === figure.high) return "";
  const [below, above] = [figure.rating - figure.low, figure.high - figure.rating].map((half) => points(half, claim));
  if (below === above) return tersely ? ` ± ${above}` : ` (give or take ${above})`;
  const [low, high] = [points(figure.low, claim), points(figure.high, claim)];
  return tersely ? ` (${low} to ${high})` : likelyBetween(low, high);
}

/** "1503 (give or take 8)". */
export const rating = (row: Rated, claim: Claim): string => points(row.rating, claim) + margin(row, claim);

/** A gap as a distance, with its interval in the direction stated. */
export function unsigned({ gap, low, high }: Gap): Rated {
  return gap >= 0 ? { rating: gap, low, high } : { rating: -gap, low: high && -high, high: low && -low };
}

/** "A ahead of B by 37 points (give or take 5)": the figure is kept apart from the names, which often end in digits. */
export function lead(subject: string, rival: string, gap: Gap, claim: Claim): string {
  const where = `${gap.gap < 0 ? "behind" : "ahead of"} ${rival} by ${distance(gap.gap, claim)}`;
  return `${subject} ${gap.gap === 0 ? `level with ${rival}` : where}${margin(unsigned(gap), claim)}`;
}

/** What a board's ratings were earned in. With no board to go by, a word that fits votes and games alike. */
export function contests(claim: Claim, board?: Board | null): string {
  if (claim.record || /game|match|played/i.test(board?.columns.votes ?? "")) return "games";
  return claim.votes || board?.voters || (board && figuresGiven(board).votes) ? "votes" : "match-ups";
}

/** The expected score of a gap, as so many in 100. No gap makes a result certain. */
export function inHundred(gap: number, scale: number = ELO_SCALE): string {
  return String(Math.min(99, Math.max(1, Math.round(100 * score(gap, scale)))));
}

/** Where else a row could stand, to follow "could be": "6th", "anywhere from 1st to 4th", or `tersely` "1st to 4th". */
export function otherPlaces({ places, range, openEnded }: RowPlace, tersely = false): string {
  const [best, worst] = range!;
  const own = places?.[0];
  // The foot of the list is missing, so the worst place is not known.
  if (openEnded) return own === best ? "lower" : `as high as ${ordinal(best)}${own ? ", or lower than listed" : ""}`;
  if (best === worst) return ordinal(best);
  if (worst === best + 1) return [best, worst].flatMap((end) => (end === own ? [] : ordinal(end))).join(" or ");
  if (own === best || own === worst)
    return own === best ? `as low as ${ordinal(worst)}` : `as high as ${ordinal(best)}`;
  return `${tersely ? "" : "anywhere from "}${ordinal(best)} to ${ordinal(worst)}`;
}

/** "first place", "3rd place", "place in the top 10". */
export function placeClaimed({ value, hedge }: Claim): string {
  if (value === 1) return "first place";
  return hedge === "over" ? `place in the top ${value}` : `${ordinal(value)} place`;
}

/** "open-weights models not made by Acme", "labs". */
export function describeScope({ only, maker, exceptMaker, per }: Claim): string {
  const kind = spaced(only === "open" ? "open-weights" : only, "models");
  const models = spaced(kind, maker && `made by ${maker}`, exceptMaker && `not made by ${exceptMaker}`);
  if (!per) return models;
  return models === "models" ? "labs" : `labs with ${models}`;
}

/** What a board must say of a row to put it in the scope or out of it. Empty if the scope is not of that kind. */
export function scopeFact({ only, maker, exceptMaker, per }: Claim): string {
  return present([only && "licence", (maker || exceptMaker || per) && "maker"]).join(" or ");
}

/** A figure in the claim's own terms, with `extra` more decimal places than the claim has. */
export function figure(value: number, { kind, precision }: Claim, extra = 0): string {
  if (kind === "win-rate" || kind === "size") return percent(value, placesOf(precision * 100) + extra);
  if (kind === "rank" && Number.isInteger(value)) return ordinal(value);
  return kind === "votes" ? grouped(value) : trimmed(value, placesOf(precision) + extra);
}

const HEDGE_WORDS = { over: "more than", under: "less than", about: "about", "up-to": "up to" };

export const hedged = (stated: string, { hedge }: Claim): string => spaced(hedge && HEDGE_WORDS[hedge], stated);

/** The word that stands for the sign of a gap or a change of size. Null for other kinds. */
export function directionOf(value: number, { kind }: Claim): string | null {
  if (kind === "gap") return value < 0 ? "deficit" : "lead";
  return kind === "size" ? (value < 0 ? "cut" : "rise") : null;
}

/** "the claimed 1503", "the claimed lead of more than 25". */
export function theClaim(claim: Claim): string {
  const { kind, value, hedge } = claim;
  if (kind === "order") return "the claimed lead";
  if (kind === "rank") return `the claimed ${placeClaimed(claim)}`;
  if (isTie(claim)) return "the claimed tie";
  const direction = directionOf(value, claim);
  if (direction) return `the claimed ${direction} of ${hedged(figure(Math.abs(value), claim), claim)}`;
  return `${hedge ? "the claim of" : "the claimed"} ${hedged(figure(value, claim), claim)}`;
}

/** Why a name picks out no row, to follow "the leaderboard". Null if it picks out one. `misspelt`: it may be a slip. */
export function absence(board: Board, name: string, misspelt = true): string | null {
  const count = rowsNamed(board, name).length;
  if (count === 1) return null;
  if (count > 1) return `has ${count} rows named ${name}, with no way to tell which is meant`;
  const nearest = misspelt ? nearestRows(board, name) : [];
  const hint = nearest.length > 0 ? ` (nearest ${nearest.length > 1 ? "names" : "name"}: ${listOf(nearest)})` : "";
  // The model may be listed under another spelling.
  if (misspelt && !board.partial) return `has no entry spelled “${name}”${hint}`;
  return board.partial ? `does not show ${name}${hint}, but is only a partial list` : `does not list ${name}`;
}

/** "prints no", to follow "the leaderboard". What a typed excerpt lacks, the site may well print. */
export function lacks({ reading }: BoardReading): string {
  return reading.origin === "transcribed" ? "was transcribed with no" : "prints no";
}

/** Which intervals the rows lack, to follow "the leaderboard". Null if they lack none. */
export function missingIntervals({ at, board, rows }: ClaimRows): string | null {
  if (board.ranksOnly) return `gives no margins of error ${describeSetting(board)}`;
  if (!figuresGiven(board).intervals) return `${lacks(at)} margins of error`;
  const names = rows.flatMap((row) => (hasInterval(row) ? [] : row.name));
  return names.length > 0 ? `${lacks(at)} margin of error for ${listOf(names, "or")}` : null;
}

export function testAssumes({ gapMargin }: Board): string {
  return `The test assumes that ${gapMargin ? "the votes" : "the two ratings’ errors"} are independent.`;
}
