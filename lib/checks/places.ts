import { cached, firstIndex, groupBy, oncePer } from "../base/collections.ts";
import type { Board, Row } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { keyOf } from "../names/parts.ts";
import { hasInterval } from "../ratings/gap.ts";
import { RANK_RULES, type RankRange, type RankRule, rankRanges } from "../ratings/rank-range.ts";
import { type Step, step } from "../ratings/working.ts";
import { type Claim, isScoped } from "./claim.ts";
import { figuresGiven, sharingRank, soleRow, wordsIn } from "./rows.ts";

/** Where a row stands, on the whole board or among the rows of a claim's scope. */
export interface RowPlace {
  /** The printed rank, else the position; rows level on rating share theirs. Null if it cannot be known. */
  places: RankRange | null;
  /** Whether the claim is true of `places`, with no help from the range. */
  asClaimed: boolean;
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
  intervals: ["that are ahead by more than both margins of error", "that could be ahead within those margins"],
  ratings: ["rated above its margin of error", "rated within or above its margin of error"],
};

const ruleOf = (board: Board): RankRule => board.rankRule ?? "intervals";

/** Listed, but given no place by a board that ranks its other rows. In an excerpt a rank may only be left out. */
export function isUnranked(row: Row, board: Board): boolean {
  return row.rank === null && !board.excerpt && figuresGiven(board).ranks;
}

/** "Google" is the maker of a row that says "Google DeepMind", and the other way round. */
function isMadeBy({ maker }: Row, wanted: string): boolean | null {
  const isPartOf = (part: string, whole: string): boolean =>
    wordsIn(whole.replaceAll(".", " ")).includes(wordsIn(part.replaceAll(".", " ")));
  return maker ? isPartOf(wanted, maker) || isPartOf(maker, wanted) : null;
}

/** "DeepSeek" and "DeepSeek AI" are one lab. */
export const labOf = (maker = ""): string => keyOf(maker.split(" ")[0]!);

/** A lab stands where its best row does. */
export function bestOfEachLab(rows: Row[]): Row[] {
  const labs = groupBy(rows, ({ maker }) => labOf(maker));
  labs.delete("");
  return [...labs.values()].map(([best]) => best!);
}

/** Null if the board does not say. */
export function isInScope({ among, only, maker, exceptMaker, per }: Claim, row: Row): boolean | null {
  const excepted = exceptMaker ? isMadeBy(row, exceptMaker) : false;
  const tests = [
    !among?.length || among.includes(row.name),
    !only || (row.open === undefined ? null : row.open === (only === "open")),
    !maker || isMadeBy(row, maker),
    excepted === null ? null : !excepted,
    !per || Boolean(row.maker) || null,
  ];
  return tests.includes(false) ? false : tests.includes(null) ? null : true;
}

/** The rows that a rank is counted among, and those of which the board does not say whether they count. */
interface Field {
  rows: Row[];
  unplaced: Row[];
  ranges: (RankRange | null)[];
}

const fieldsOn = oncePer((_: Board) => new Map<string, Field>());

/** Claims with the same scope share one field, so that its rank ranges are worked out once. */
export function fieldOf(claim: Claim, board: Board): Field {
  const { among, only, maker, exceptMaker, per, subject } = claim;
  const counts = (row: Row): boolean =>
    isInScope(claim, row) === true && (Boolean(among?.length) || !isUnranked(row, board));
  const own = soleRow(board, subject);
  const key = JSON.stringify([among, only, maker, exceptMaker, per, own && !counts(own) && subject]);
  return cached(fieldsOn(board), key, () => {
    const inScope = board.rows.filter((row) => row === own || counts(row));
    const rows = per ? bestOfEachLab(inScope) : inScope;
    const unplaced = board.rows.filter((row) => isInScope(claim, row) === null);
    return { rows, unplaced, ranges: rankRanges(rows, ruleOf(board)) };
  });
}

const widestMargin = oncePer((rows: Row[]) =>
  rows.reduce((most, { rating, high }) => Math.max(most, (high ?? rating) - rating), 0),
);

/** How high a row cut from the foot could reach, if rated no higher than the last and no less sure than any shown. */
function reachOfMissingRows({ rows, partial }: Board, rule: RankRule): number {
  return partial ? rows.at(-1)!.rating + (rule === "intervals" ? widestMargin(rows) : 0) : -Infinity;
}

/** The first and last position of the rows with this rating, in a list that has the highest first. */
export function positionIn(rows: Row[], { rating }: Row): RankRange {
  const above = firstIndex(rows.length, (index) => rows[index]!.rating <= rating);
  return [above + 1, firstIndex(rows.length, (index) => rows[index]!.rating < rating)];
}

/** Whether `row` could be the higher of the two, within their margins. */
export const couldTop = (row: Row, other: Row): boolean => (row.high ?? row.rating) >= (other.low ?? other.rating);

function rangeSteps([best, worst]: RankRange, rule: RankRule): Step[] {
  const [ahead, maybeAhead] = COUNTED[rule];
  return [
    step(`Best place, counting rivals ${ahead}`, "1 + rivals", { rivals: best - 1 }, best),
    step(`Worst place, counting rivals ${maybeAhead}`, "1 + rivals", { rivals: worst - 1 }, worst),
  ];
}

/** What one kind of board or another can tell of a row's place. */
function placesOn(
  { board, reading }: BoardReading,
  claim: Claim,
  row: Row,
): Pick<RowPlace, "places"> & Partial<RowPlace> {
  const { rows, ranges } = fieldOf(claim, board);
  const whole = !isScoped(claim);
  const position = positionIn(rows, row);
  const printed: RankRange | null = whole && row.rank !== null ? [row.rank, row.rank] : null;
  const places = printed ?? position;
  if (board.ranksOnly) {
    const { length } = sharingRank(board, row);
    return { places, range: length > 0 ? [places[0], places[0] + length] : null };
  }
  if (whole && row.rankRange) return { places: board.excerpt ? printed : places, range: row.rankRange };
  const range = ranges[rows.indexOf(row, position[0] - 1)];
  const named = Boolean(claim.among?.length);
  if (board.excerpt && !named) {
    // A page's own selection is at least a table that it published. Rows that someone chose to type are not.
    const isPublished = whole && reading.origin !== "transcribed";
    return { places: isPublished ? places : printed, atBest: range?.[0] ?? (printed ? null : position[0]) };
  }
  if (!range) return { places };
  const openEnded = !named && row.low! <= reachOfMissingRows(board, ruleOf(board));
  return { places, range, openEnded, steps: rangeSteps(range, ruleOf(board)) };
}

/** Null unless the claim is of a rank that this board can place: it has every row that is named, and their figures. */
export function claimedPlace(claim: Claim, at: BoardReading, row: Row): RowPlace | null {
  const { board } = at;
  if (claim.kind !== "rank" || claim.among?.some((name) => !soleRow(board, name))) return null;
  if (board.ranksOnly && (isScoped(claim) || row.rank === null)) return null;
  const { unplaced } = fieldOf(claim, board);
  const { places, range = null, openEnded = false, atBest = null, steps = [] } = placesOn(at, claim, row);
  const unsure = unplaced.filter((other) => other !== row && couldTop(other, row));
  const blind = unplaced.length === board.rows.length;
  return { places, asClaimed: allows(places, claim), range, openEnded, atBest, unsure, blind, steps };
}

/** Whether a rank claim is true of some place in this span. Over a place is higher up the board: a smaller number. */
export function allows(span: RankRange | null, { value, hedge }: Claim): boolean {
  return span !== null && span[0] <= value && (value <= span[1] || hedge === "over");
}

/** How well one rule accounts for the rank ranges that a board prints. */
interface RuleTest {
  rule: RankRule;
  /** Rows that have both a published range and an interval. */
  tested: number;
  /** Those whose range the printed figures give as they stand. */
  exact: number;
  /** The names of those whose range no figures within rounding could give. */
  inconsistent: string[];
}

/** The most that rounding can add to the difference between one row's end and what the rule sets it against. */
function roundingSlack({ rows, decimals }: Board, rule: RankRule): number {
  const ratingUnit = 10 ** -decimals;
  // Some boards give ratings to the hundredth and their margins to the point.
  const wholeMargins = rows
    .filter(hasInterval)
    .every(({ rating, high }) => Math.abs(high - rating - Math.round(high - rating)) < 1e-6);
  const marginUnit = wholeMargins ? 1 : ratingUnit;
  return ratingUnit + (rule === "intervals" ? marginUnit : marginUnit / 2);
}

/** Rows cut from the foot of a board can only make the worst place worse, so an open end has no upper limit. */
function liesBetween([best, worst]: RankRange, from: RankRange, to: RankRange, openEnded: boolean): boolean {
  return from[0] <= best && best <= to[0] && from[1] <= worst && (worst <= to[1] || openEnded);
}

function testRule(board: Board, rule: RankRule): RuleTest {
  const slack = roundingSlack(board, rule);
  const [kindest, computed, harshest] = [-slack, 0, slack].map((headStart) => rankRanges(board.rows, rule, headStart));
  const cut = reachOfMissingRows(board, rule);
  const result: RuleTest = { rule, tested: 0, exact: 0, inconsistent: [] };
  board.rows.forEach(({ name, rankRange, low }, index) => {
    const range = computed![index];
    if (!rankRange || !range) return;
    result.tested++;
    if (liesBetween(rankRange, range, range, low! <= cut)) result.exact++;
    else if (!liesBetween(rankRange, kindest![index]!, harshest![index]!, board.partial))
      result.inconsistent.push(name);
  });
  return result;
}

/** Recomputes a board's published rank ranges by each rule, the best fit first. Empty if there is nothing to test. */
export const explainRanges: (board: Board) => RuleTest[] = oncePer((board: Board) => {
  if (board.excerpt || !board.rows.some(({ rankRange }) => rankRange)) return [];
  const stated = ({ rule }: RuleTest): number => Number(rule === ruleOf(board));
  return RANK_RULES.map((rule) => testRule(board, rule))
    .filter(({ tested }) => tested > 0)
    .sort((a, b) => a.inconsistent.length - b.inconsistent.length || b.exact - a.exact || stated(b) - stated(a));
});
