import type { Board, Row } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { type RankRange, type RankRule, rankRanges } from "../ratings/rank-range.ts";
import { type Step, step } from "../ratings/working.ts";
import { type Listing, soleRow } from "./case.ts";
import type { Claim } from "./claim.ts";

/** Where a row stands, on the whole board or among the rows that a claim names. */
export interface Standing {
  /** The printed rank, else the position; rows level on rating share theirs. Null if it cannot be known. */
  places: RankRange | null;
  /** The published range, else the one that the intervals give. */
  range: RankRange | null;
  /** Rows cut from the foot of the board could make the worst place worse. */
  openEnded: boolean;
  /** On an excerpt, which gives no range: the best place that the rows shown leave possible. */
  atBest: number | null;
  steps: Step[];
}

const COUNTED: Record<RankRule, [string, string]> = {
  intervals: ["whose interval lies wholly above the row's", "whose interval reaches above the foot of the row's"],
  ratings: ["rated above the top of the row's interval", "rated at or above the foot of the row's interval"],
};

export function ruleOf(board: Board): RankRule {
  return board.rankRule ?? "intervals";
}

const ranking = new WeakMap<Row[], boolean>();

/** Listed, but given no place by a board that ranks its other rows. In an excerpt a rank may only be left out. */
export function isUnranked(row: Row, { rows, excerpt }: Board): boolean {
  if (!ranking.has(rows))
    ranking.set(
      rows,
      rows.some(({ rank }) => rank !== null),
    );
  return row.rank === null && !excerpt && ranking.get(rows)!;
}

/** The rows that a rank is counted among. */
export function fieldOf({ among, subject }: Claim, board: Board): Row[] {
  if (!among?.length) return board.rows.filter((row) => row.name === subject || !isUnranked(row, board));
  const names = new Set([subject, ...among]);
  return board.rows.filter((row) => names.has(row.name));
}

function positionOf(row: Row, field: Row[]): RankRange {
  const level = (other: Row): boolean => other.rating === row.rating;
  return [field.findIndex(level) + 1, field.findLastIndex(level) + 1];
}

/** How high a row cut from the foot could reach, if rated no higher than the last and no less sure than any shown. */
export function reachOfMissingRows({ rows, partial }: Board, rule: RankRule): number {
  if (!partial) return -Infinity;
  const widest = rows.reduce((most, { rating, high }) => Math.max(most, (high ?? rating) - rating), 0);
  return rows.at(-1)!.rating + (rule === "intervals" ? widest : 0);
}

function rangeSteps([best, worst]: RankRange, rule: RankRule): Step[] {
  const [ahead, maybeAhead] = COUNTED[rule];
  return [
    step(`Best place, counting rivals ${ahead}`, "1 + rivals", { rivals: best - 1 }, best),
    step(`Worst place, counting rivals ${maybeAhead}`, "1 + rivals", { rivals: worst - 1 }, worst),
  ];
}

function standingOf(claim: Claim, row: Row, { board, reading }: BoardReading): Standing {
  const field = fieldOf(claim, board);
  const whole = !claim.among?.length;
  const position = positionOf(row, field);
  const printed: RankRange | null = whole && row.rank !== null ? [row.rank, row.rank] : null;
  const standing: Standing = { places: printed ?? position, range: null, openEnded: false, atBest: null, steps: [] };
  if (whole && row.rankRange)
    return { ...standing, places: printed ?? (board.excerpt ? null : position), range: row.rankRange };
  const rule = ruleOf(board);
  const range = rankRanges(field, rule)[field.indexOf(row)] ?? null;
  if (whole && board.excerpt) {
    // A page's own selection is at least a table that it published. Rows that someone chose to type are not.
    const places = reading.origin === "transcribed" ? printed : standing.places;
    return { ...standing, places, atBest: range?.[0] ?? (printed ? null : position[0]) };
  }
  if (!range) return standing;
  const openEnded = whole && row.low! <= reachOfMissingRows(board, rule);
  return { ...standing, range, openEnded, steps: rangeSteps(range, rule) };
}

/** Null unless the claim is of a rank, and the board has every row that it is counted among. */
export function claimedStanding(claim: Claim, listing: Listing | null): Standing | null {
  if (claim.kind !== "rank" || !listing?.subject) return null;
  const { board } = listing.at;
  return (claim.among ?? []).every((name) => soleRow(board, name))
    ? standingOf(claim, listing.subject, listing.at)
    : null;
}

/** "#4", "#1 to #4", "#8 to #10 or lower". */
export function describePlaces([best, worst]: RankRange, openEnded = false): string {
  return `#${best}${worst > best ? ` to #${worst}` : ""}${openEnded ? " or lower" : ""}`;
}
