import { dayOf } from "../base/days.ts";
import { grouped, listOf, percent, trimmed } from "../base/format.ts";
import { nearestNames } from "../base/nearest.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { type Gap, hasInterval, type Rated } from "../ratings/gap.ts";
import type { Claim } from "./claim.ts";
import { type ClaimRows, rowsNamed, rowsOf } from "./rows.ts";

/** Makes a sentence of a clause. No clause opens with a row's name, whose case must stay as it is. */
export function sentence(clause: string): string {
  return `${clause[0]!.toUpperCase()}${clause.slice(1)}.`;
}

function dated(noun: string, { reading, board }: BoardReading): string {
  const read = dayOf(reading.observed);
  const own = board.date && dayOf(board.date);
  return own && own < read ? `the ${noun} of ${own} (read on ${read})` : `the ${noun} read on ${read}`;
}

/** "the board read on 2026-10-15". */
export function theBoard(at: BoardReading): string {
  return dated("board", at);
}

/** A compare board, which needs its name. */
export function theOtherBoard(at: BoardReading): string {
  return dated(`“${at.title ?? at.source}” board`, at);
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

export function interval(low: string, high: string): string {
  return ` (95% interval ${low} to ${high})`;
}

/** "1503 (95% interval 1496 to 1511)". */
export function rating(row: Rated, claim: Claim): string {
  const ends = hasInterval(row) && row.low < row.high ? interval(points(row.low, claim), points(row.high, claim)) : "";
  return points(row.rating, claim) + ends;
}

/**
 * "A ahead of B by 37 points (95% interval 32 to 42)": the figure is kept apart from the names, which often end in
 * digits. The interval is of the distance in the direction stated.
 */
export function lead(subject: string, rival: string, gap: Gap, claim: Claim): string {
  const behind = gap.gap < 0;
  const where =
    gap.gap === 0 ? `level with ${rival}` : `${behind ? "behind" : "ahead of"} ${rival} by ${distance(gap.gap, claim)}`;
  if (!hasInterval(gap)) return `${subject} ${where}`;
  const [low, high] = behind ? [-gap.high, -gap.low] : [gap.low, gap.high];
  return `${subject} ${where}${interval(points(low, claim), points(high, claim))}`;
}

/** A figure in the claim's own terms, with `extra` more decimal places than the claim has. */
export function figure(value: number, { kind, precision }: Claim, extra = 0): string {
  if (kind === "win-rate" || kind === "size") return percent(value, placesOf(precision * 100) + extra);
  if (kind === "votes") return grouped(value);
  return (kind === "rank" ? "#" : "") + trimmed(value, placesOf(precision) + extra);
}

/** "the claimed 1503", "the claimed lead of more than 25". */
export function theClaim(claim: Claim): string {
  const { kind, value, hedge } = claim;
  if (kind === "order") return "the claimed order";
  const stated = figure(kind === "gap" ? Math.abs(value) : value, claim);
  const noun =
    kind === "gap" ? `the claimed ${value < 0 ? "deficit" : "lead"} of` : hedge ? "the claim of" : "the claimed";
  if (kind === "rank" && hedge === "over") return `${noun} ${stated} or better`;
  return `${noun} ${hedge ? { over: "more than ", about: "about ", "up-to": "up to " }[hedge] : ""}${stated}`;
}

/** Why a name picks out no row, to follow "the board". Null if it picks out one. */
export function absence({ board }: BoardReading, name: string): string | null {
  const count = rowsNamed(board, name).length;
  if (count === 1) return null;
  if (count > 1) return `has ${count} rows named ${name}, with no way to tell which is meant`;
  const nearest = nearestNames(name, new Set(board.rows.map((row) => row.name)));
  const hint = nearest.length > 0 ? ` (nearest ${nearest.length > 1 ? "names" : "name"}: ${listOf(nearest)})` : "";
  return board.partial ? `shows no row for ${name}${hint}, but is only a partial list` : `does not list ${name}${hint}`;
}

/** "prints no", to follow "the board". What a typed excerpt lacks, the site may well print. */
export function lacks({ reading }: BoardReading): string {
  return reading.origin === "transcribed" ? "was transcribed with no" : "prints no";
}

/** Which intervals a listing lacks, to follow "the board". Null if it lacks none. */
export function missingIntervals(rows: ClaimRows): string | null {
  if (rows.at.board.ranksOnly) return "gives only ranks under this setting";
  if (!rows.at.board.rows.some(hasInterval)) return `${lacks(rows.at)} intervals`;
  const names = rowsOf(rows)
    .filter((row) => !hasInterval(row))
    .map((row) => row.name);
  return names.length > 0 ? `${lacks(rows.at)} interval for ${listOf(names, "or")}` : null;
}

export function testAssumes({ at }: ClaimRows): string {
  return at.board.gapMargin
    ? "The test assumes that the votes are independent."
    : "The test assumes that the two ratings' errors are independent.";
}
