import { counted } from "../base/format.ts";
import { expectedScore } from "../ratings/expectation.ts";
import { hasInterval } from "../ratings/gap.ts";
import type { RankRange } from "../ratings/rank-range.ts";
import { score } from "../ratings/score.ts";
import { type Step, step } from "../ratings/working.ts";
import { type Claim, isScoped } from "./claim.ts";
import {
  claimedPlace,
  describePlaces,
  describeScope,
  fieldOf,
  isUnranked,
  type RowPlace,
  scopeFact,
} from "./places.ts";
import { type ClaimRows, rowsOf } from "./rows.ts";
import { figure, interval, lacks, lead, rating } from "./wording.ts";

/** Most favourable first. `undecided`: the board lacks the figure, or the rows, that would tell. */
export const CLOSENESS = ["matches", "near", "undecided", "differs"] as const;
type Closeness = (typeof CLOSENESS)[number];

/** A claim set against one reading, with no regard to its date. */
export interface Measurement {
  closeness: Closeness;
  /** What the board says, to follow "the board": "rates A at 1503". */
  says: string;
  steps: Step[];
}

/** Null if the rows that it takes are not there. */
type Measure = (claim: Claim, rows: ClaimRows) => Measurement | null;

/** Room for the error of binary fractions, far below any printed digit. */
const HAIR = 1e-9;

/** Whether a figure in this range would be printed as the claim's. Ranges that only touch do not meet. */
function roundingMeets({ value, precision }: Claim, low: number, high: number): boolean {
  return value + precision / 2 > low + HAIR && value - precision / 2 < high - HAIR;
}

export function withinPrecision({ value, precision }: Claim, actual: number): boolean {
  return Math.abs(actual - value) <= (precision / 2) * (1 + HAIR);
}

/** Whether a "more than" is met. Trailing by 30 is more than trailing by 20, and #3 is over #10. */
export function exceeds({ kind, hedge, value }: Claim, actual: number): boolean {
  return hedge === "over" && (value < 0 || kind === "rank" ? actual < value : actual > value);
}

function closenessOf(claim: Claim, actual: number, tests: { matches: boolean; near: boolean }): Closeness {
  if (tests.matches || exceeds(claim, actual)) return "matches";
  if (!tests.near) return "differs";
  return claim.hedge === "about" ? "matches" : "near";
}

const measureRating: Measure = (claim, { at, subject }) => {
  if (!subject) return null;
  const rounding = 10 ** -at.board.decimals / 2;
  const inputs = { claimed: claim.value, rating: subject.rating };
  return {
    closeness: closenessOf(claim, subject.rating, {
      matches: roundingMeets(claim, subject.rating - rounding, subject.rating + rounding),
      near: hasInterval(subject) && roundingMeets(claim, subject.low, subject.high),
    }),
    says: `rates ${subject.name} at ${rating(subject, claim)}`,
    steps: [step("Claim minus board", "claimed - rating", inputs, claim.value - subject.rating)],
  };
};

/** A writer who subtracts two rounded ratings can be off by this much. */
const GAP_LEEWAY = 1;

const measureGap: Measure = (claim, rows) => {
  if (!rows.gap) return null;
  const { value: gap, steps } = rows.gap;
  return {
    closeness: closenessOf(claim, gap.gap, {
      matches: Math.abs(claim.value - gap.gap) <= GAP_LEEWAY + HAIR || withinPrecision(claim, gap.gap),
      near: hasInterval(gap) && roundingMeets(claim, gap.low, gap.high),
    }),
    says: `puts ${lead(claim.subject!, claim.rival!, gap, claim)}`,
    steps,
  };
};

const measureOrder: Measure = (claim, { subject, rival, gap: worked }) => {
  if (!subject || !rival || subject === rival) return null;
  const placesAhead = subject.rank !== null && rival.rank !== null ? rival.rank - subject.rank : 0;
  if (!worked) {
    const says = `ranks ${subject.name} at #${subject.rank} and ${rival.name} at #${rival.rank}`;
    return { closeness: placesAhead > 0 ? "matches" : placesAhead < 0 ? "differs" : "undecided", says, steps: [] };
  }
  const { value: gap, steps } = worked;
  // Ratings that are level as printed are told apart by the ranks.
  const ahead = (gap.gap || placesAhead) > 0;
  const near = gap.gap === 0 || (hasInterval(gap) && gap.high >= 0);
  return {
    closeness: ahead ? "matches" : near ? "near" : "differs",
    says: `puts ${lead(subject.name, rival.name, gap, claim)}`,
    steps,
  };
};

const measureWinRate: Measure = (claim, rows) => {
  if (!rows.gap) return null;
  const { value: gap, steps } = rows.gap;
  const { scale } = rows.at.board;
  const meets = (low: number, high: number): boolean => roundingMeets(claim, score(low, scale), score(high, scale));
  const shown = (points: number): string => figure(score(points, scale), claim, 1);
  const ends = hasInterval(gap) ? interval(shown(gap.low), shown(gap.high)) : "";
  const expected = expectedScore(gap.gap, scale);
  return {
    closeness: closenessOf(claim, expected.value, {
      matches: meets(gap.gap - GAP_LEEWAY, gap.gap + GAP_LEEWAY),
      near: hasInterval(gap) && meets(gap.low, gap.high),
    }),
    says: `gives ${claim.subject} an expected score of ${shown(gap.gap)}${ends} against ${claim.rival}, counting a tie as half`,
    steps: [...steps, ...expected.steps],
  };
};

function closenessOfRank({ value, hedge }: Claim, place: RowPlace): Closeness {
  const { places, range, openEnded, atBest, unsure, blind } = place;
  // Over a place is higher up the board, which is a smaller number.
  const allows = (span: RankRange | null): boolean =>
    span !== null && span[0] <= value && (value <= span[1] || hedge === "over");
  const [best = 0, worst = 0] = range ?? places ?? [];
  if (!(blind && unsure.length > 0) && (allows(places) || allows(range))) return "matches";
  if (unsure.length > 0 && value >= best && (value <= worst + unsure.length || hedge === "over")) return "undecided";
  if (range) return openEnded && value > range[1] ? "undecided" : "differs";
  return atBest !== null && value >= atBest ? "undecided" : "differs";
}

function amongWhom(claim: Claim, { at: { board }, subject }: ClaimRows): string {
  const field = fieldOf(claim, board);
  if (isScoped(claim) && !claim.among?.length) return ` among ${describeScope(claim)}`;
  if (claim.among?.length) return ` among the ${field.length} rows compared${claim.scope ? ` (${claim.scope})` : ""}`;
  return board.excerpt && subject!.rank === null ? ` among the ${field.length} rows that it shows` : "";
}

const measureRank: Measure = (claim, rows) => {
  const place = claimedPlace(claim, rows);
  if (!place) return null;
  const { places, range, openEnded, steps } = place;
  const closeness = closenessOfRank(claim, place);
  const placing = isUnranked(rows.subject!, rows.at.board)
    ? `gives ${claim.subject} no rank, but its rating would put it`
    : `ranks ${claim.subject}`;
  const placed = places
    ? `${placing} at ${describePlaces(places)}${amongWhom(claim, rows)}`
    : `${lacks(rows.at)} rank for ${claim.subject}`;
  const source = steps.length > 0 ? "its intervals allow" : "rank range";
  const spread =
    range && (openEnded || String(range) !== String(places)) ? ` (${source} ${describePlaces(range, openEnded)})` : "";
  const { length: unsure } = place.unsure;
  const silent = `gives no ${scopeFact(claim)} for ${counted(unsure, "row")} that could be above it`;
  if (place.blind && unsure > 0) return { closeness, says: silent, steps: [] };
  return {
    closeness,
    says: `${placed}${spread}${closeness === "undecided" ? ` and ${unsure > 0 ? silent : "has rows missing"}` : ""}`,
    steps,
  };
};

const NEAR_SHARE = 0.05;

const measureVotes: Measure = (claim, { at, subject }) => {
  if (claim.subject !== null && !subject) return null;
  const votes = subject ? subject.votes : at.board.totalVotes;
  if (votes === null) {
    const says = subject ? `${lacks(at)} vote count for ${subject.name}` : `${lacks(at)} total of votes`;
    return { closeness: "undecided", says, steps: [] };
  }
  return {
    closeness: closenessOf(claim, votes, {
      matches: withinPrecision(claim, votes),
      near: Math.abs(claim.value - votes) <= NEAR_SHARE * votes,
    }),
    says: `counts ${counted(votes, "vote")} ${subject ? `for ${subject.name}` : "in all"}`,
    steps: [step("Claim minus board", "claimed - votes", { claimed: claim.value, votes }, claim.value - votes)],
  };
};

const MEASURES: Record<Claim["kind"], Measure> = {
  rating: measureRating,
  gap: measureGap,
  rank: measureRank,
  order: measureOrder,
  "win-rate": measureWinRate,
  votes: measureVotes,
  size: () => null,
};

export const measure: Measure = (claim, rows) => {
  const byPrintedRank = claim.kind === "order" || (claim.kind === "rank" && !isScoped(claim));
  if (rows.at.board.ranksOnly && !(byPrintedRank && rowsOf(rows).every(({ rank }) => rank !== null))) {
    const says = byPrintedRank
      ? "gives no rank to go by under this setting"
      : "gives only overall ranks under this setting";
    return { closeness: "undecided", says, steps: [] };
  }
  return MEASURES[claim.kind](claim, rows);
};
