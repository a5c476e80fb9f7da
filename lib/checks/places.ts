import type { Board, Row } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { type RankRange, type RankRule, rankRanges } from "../ratings/rank-range.ts";
import { type Step, step } from "../ratings/working.ts";
import { type Claim, isScoped } from "./claim.ts";
import { type ClaimRows, soleRow } from "./rows.ts";

/** Where a row stands, on the whole board or among the rows that a claim names. */
export interface RowPlace {
  /** The printed rank, else the position; rows level on rating share theirs. Null if it cannot be known. */
  places: RankRange | null;
  /** The published range, else the one that the intervals give. */
  range: RankRange | null;
  /** Rows cut from the foot of the board could make the worst place worse. */
  openEnded: boolean;
  /** On an excerpt, which gives no range: the best place that the rows shown leave possible. */
  atBest: number | null;
  /** Rows that could be above it, and that the board puts neither in the scope nor out of it. */
  unsure: Row[];
  /** The board says of no row whether it is in the scope. */
  blind: boolean;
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

function isMadeBy({ maker }: Row, wanted: string): boolean | null {
  if (!maker) return null;
  // "Google" is the maker of a row that says "Google DeepMind".
  const [printed, asked] = [maker, wanted].map(
    (name) =>
      ` ${name
        .toLowerCase()
        .split(/[^\p{L}\p{N}]+/u)
        .join(" ")
        .trim()} `,
  );
  return printed!.includes(asked!) || asked!.includes(printed!);
}

/** Null if the board does not say. */
export function isInScope({ among, only, maker, exceptMaker }: Claim, row: Row): boolean | null {
  const excepted = exceptMaker ? isMadeBy(row, exceptMaker) : false;
  const tests = [
    !among?.length || among.includes(row.name),
    !only || (row.open === undefined ? null : row.open === (only === "open")),
    !maker || isMadeBy(row, maker),
    excepted === null ? null : !excepted,
  ];
  return tests.includes(false) ? false : tests.includes(null) ? null : true;
}

/** "open-weights models not made by Acme". */
export function describeScope({ only, maker, exceptMaker }: Claim): string {
  const models = only ? `${only === "open" ? "open-weights" : only} models` : "models";
  return `${models}${maker ? ` made by ${maker}` : ""}${exceptMaker ? ` not made by ${exceptMaker}` : ""}`;
}

/** What a board must say of a row to put it in the scope or out of it. */
export function scopeFact({ only, maker, exceptMaker }: Claim): string {
  return [only && "licence", (maker || exceptMaker) && "maker"].filter(Boolean).join(" or ");
}

const fields = new WeakMap<Row[], Map<string, Row[]>>();

/** The rows that a rank is counted among. Claims with the same scope share one list, and so its rank ranges. */
export function fieldOf(claim: Claim, board: Board): Row[] {
  const { among, only, maker, exceptMaker, subject } = claim;
  const counts = (row: Row): boolean =>
    isInScope(claim, row) === true && (Boolean(among?.length) || !isUnranked(row, board));
  const own = soleRow(board, subject);
  const key = JSON.stringify([among, only, maker, exceptMaker, own && !counts(own) && subject]);
  const known = fields.get(board.rows) ?? fields.set(board.rows, new Map()).get(board.rows)!;
  if (!known.has(key))
    known.set(
      key,
      board.rows.filter((row) => row === own || counts(row)),
    );
  return known.get(key)!;
}

const ranges = {
  intervals: new WeakMap<Row[], (RankRange | null)[]>(),
  ratings: new WeakMap<Row[], (RankRange | null)[]>(),
};

function rangeIn(field: Row[], row: Row, rule: RankRule): RankRange | null {
  if (!ranges[rule].has(field)) ranges[rule].set(field, rankRanges(field, rule));
  return ranges[rule].get(field)![field.indexOf(row)] ?? null;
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

function placeOf(claim: Claim, row: Row, { board, reading }: BoardReading): RowPlace {
  const field = fieldOf(claim, board);
  const whole = !isScoped(claim);
  const position = positionOf(row, field);
  const printed: RankRange | null = whole && row.rank !== null ? [row.rank, row.rank] : null;
  const unplaced = whole ? [] : board.rows.filter((other) => isInScope(claim, other) === null);
  const place: RowPlace = {
    ...{ places: printed ?? position, range: null, openEnded: false, atBest: null, steps: [] },
    unsure: unplaced.filter((other) => other !== row && (other.high ?? other.rating) >= (row.low ?? row.rating)),
    blind: unplaced.length === board.rows.length,
  };
  if (board.ranksOnly) {
    const level = board.rows.filter(({ rank }) => rank === row.rank).length;
    return { ...place, range: printed && level > 1 ? [printed[0], printed[0] + level - 1] : null };
  }
  if (whole && row.rankRange)
    return { ...place, places: printed ?? (board.excerpt ? null : position), range: row.rankRange };
  const rule = ruleOf(board);
  const range = rangeIn(field, row, rule);
  const everyRival = !claim.among?.length;
  if (everyRival && board.excerpt) {
    // A page's own selection is at least a table that it published. Rows that someone chose to type are not.
    const places = reading.origin === "transcribed" || !whole ? printed : place.places;
    return { ...place, places, atBest: range?.[0] ?? (printed ? null : position[0]) };
  }
  if (!range) return place;
  const openEnded = everyRival && row.low! <= reachOfMissingRows(board, rule);
  return { ...place, range, openEnded, steps: rangeSteps(range, rule) };
}

/** Null unless the claim is of a rank, and the board has every row that it is counted among. */
export function claimedPlace(claim: Claim, rows: ClaimRows | null): RowPlace | null {
  if (claim.kind !== "rank" || !rows?.subject) return null;
  const { board } = rows.at;
  return (claim.among ?? []).every((name) => soleRow(board, name)) ? placeOf(claim, rows.subject, rows.at) : null;
}

/** "#4", "#1 to #4", "#8 to #10 or lower". */
export function describePlaces([best, worst]: RankRange, openEnded = false): string {
  return `#${best}${worst > best ? ` to #${worst}` : ""}${openEnded ? " or lower" : ""}`;
}
