import type { RankRange } from "../../ratings/rank-range.ts";
import { type Cell, textOf } from "../../text/documents/document.ts";
import type { Row } from "../board.ts";
import { readNumber } from "../cell-numbers.ts";
import { CellFault, wholeNumberIn } from "./cells.ts";

/** How far rounding can move the difference of two interval ends. */
const ROUNDING = 2;
const MEDALS = ["🥇", "🥈", "🥉"];

/** Reads `3`, `#3`, `3rd`, `=3`, `3 ▲1` and a medal. Of a shared `3-5`, the first place. */
export function rankIn(cell: Cell | undefined): number | null {
  if (cell === null) return null;
  if (typeof cell === "number") return Number.isInteger(cell) && cell >= 0 ? cell : null;
  const whole = wholeNumberIn(cell);
  if (whole >= 0) return whole;
  const text = textOf(cell);
  const written = /^[^\d▲▼↑↓+−/-]{0,5}(\d{1,3}(?:[,.'’\u00a0\u202f]\d{3})+(?!\d)|\d+)/u.exec(text)?.[1];
  if (written) return Number(written.replace(/\D/g, ""));
  return MEDALS.findIndex((medal) => text.includes(medal)) + 1 || null;
}

/** Some payloads count from 0; on other boards 0 marks a row that has no rank. Rows are sorted by rating. */
export function countRanksFromOne(rows: readonly Row[]): void {
  if (!rows.some(({ rank }) => rank === 0)) return;
  const [first, ...rest] = rows.filter(({ rank }) => rank !== null);
  const lacksRange = first?.rankRange === null && rest.some(({ rankRange }) => rankRange);
  const fromZero = first?.rank === 0 && !lacksRange && rest.every(({ rank }) => rank !== 0);
  for (const row of rows) if (row.rank !== null) row.rank = fromZero ? row.rank + 1 : row.rank || null;
}

export function rangeFrom(one: number | null, other: number | null): RankRange | null {
  return one && other ? [Math.min(one, other), Math.max(one, other)] : null;
}

/** Reads `4-6`, `1 ◄─► 4` and `[4, 6]`. Bare digits are left as they are, for `settleRanges`. */
export function rangeIn(cell: Cell | undefined): RankRange | string | null {
  if (cell === null) return null;
  const text = textOf(cell).replace(/^(\d+)[.,]0+$/, "$1");
  if (/^\d{1,12}$/.test(text)) return text;
  const figures = text.match(/\d{1,3}(?:,\d{3})+(?!\d)|\d+/g)?.map((figure) => readNumber(figure)) ?? [];
  if (figures.length === 0) return null;
  if (figures.length > 2 || /[a-z]{3}/i.test(text)) {
    throw new CellFault("is not a range of ranks such as 4-6. A spreadsheet may have turned it into a date");
  }
  return rangeFrom(figures[0]!, figures.at(-1)!);
}

function splitsOf(digits: string): RankRange[] {
  const splits: RankRange[] = [[Number(digits), Number(digits)]];
  for (let at = 1; at < digits.length; at++) {
    if (digits[at] !== "0") splits.push([Number(digits.slice(0, at)), Number(digits.slice(at))]);
  }
  return splits;
}

/** Of the splits that hold the row's rank, the one that the rivals' intervals allow. Null if that leaves a choice. */
function unglued(digits: string, { rank, low, high }: Row, lows: number[], highs: number[]): RankRange | null {
  if (rank === null) return null;
  const splits = splitsOf(digits).filter(([best, worst]) => best >= 1 && best <= rank && rank <= worst);
  const isAllowed = ([best, worst]: RankRange): boolean =>
    low === null ||
    high === null ||
    !(lows[best - 1]! > high + ROUNDING || (highs[worst - 1] ?? highs.at(-1)!) < low - ROUNDING);
  const [only, another] = splits.length > 1 ? splits.filter(isAllowed) : splits;
  return only && !another ? only : null;
}

/** Bare digits are one place in a column that writes other ranges as `4-6`. Where markup was lost, `1012` is 10 to 12. */
export function settleRanges(rows: readonly Row[], bare: ReadonlyMap<Row, string>): void {
  if (bare.size === 0) return;
  const separated = rows.some(({ rankRange }) => rankRange);
  const descending = (end: "low" | "high"): number[] => rows.map((row) => row[end] ?? row.rating).sort((a, b) => b - a);
  const [lows, highs] = [descending("low"), descending("high")];
  for (const [row, digits] of bare) {
    const place = Number(digits);
    row.rankRange = separated || digits.length === 1 ? rangeFrom(place, place) : unglued(digits, row, lows, highs);
  }
}

/** Whether the ranks skip places: tied rows share a rank, but none can be ranked below its position. */
export function skipsRanks(rows: readonly Row[]): boolean {
  if (rows.every(({ rank }, index) => (rank ?? 0) <= index + 1)) return false;
  const ranks = Float64Array.from(rows.map(({ rank }) => rank).filter((rank) => rank !== null)).sort();
  const unranked = rows.length - ranks.length;
  return ranks.some((rank, index) => rank > index + 1 + unranked);
}
