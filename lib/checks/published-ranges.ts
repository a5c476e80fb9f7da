import { oncePer } from "../base/collections.ts";
import type { Board } from "../boards/board.ts";
import { hasInterval } from "../ratings/gap.ts";
import { RANK_RULES, type RankRange, type RankRule, rankRanges } from "../ratings/rank-range.ts";
import { reachOfMissingRows, ruleOf } from "./places.ts";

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
