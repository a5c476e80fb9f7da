import { counted, ordinal } from "../base/format.ts";
import { hasKnownScale } from "../boards/board.ts";
import { expectedScore } from "../ratings/expectation.ts";
import { hasInterval } from "../ratings/gap.ts";
import { score } from "../ratings/score.ts";
import { type Step, step } from "../ratings/working.ts";
import { type Claim, isScoped } from "./claim.ts";
import type { ClaimRows } from "./claim-rows.ts";
import { allows, fieldOf, isUnranked, type RowPlace } from "./places.ts";
import { sharingRank } from "./rows.ts";
import {
  contests,
  describeScope,
  describeSetting,
  distance,
  figure,
  inHundred,
  lacks,
  lead,
  listed,
  margin,
  otherPlaces,
  points,
  rating,
  scopeFact,
  scoreOf,
  unsigned,
} from "./wording.ts";

/** Most favourable first. `undecided`: the board lacks the figure, or the rows, that would tell. */
export const CLOSENESS = ["matches", "near", "undecided", "differs"] as const;
type Closeness = (typeof CLOSENESS)[number];

/** The figure that a claim is set against. */
export interface Finding {
  /** What the board says, to follow "the leaderboard": "rates A at 1503". */
  says: string;
  /** The board's figure alone, and as a table gives it. Null if it has none. */
  figure: string | null;
  cell: string | null;
  steps: Step[];
}

/** A claim set against one reading, with no regard to its date. */
export type Measurement = Finding & { closeness: Closeness };

/** Null if the rows that it takes are not there. */
type Measure = (on: ClaimRows) => Measurement | null;

/** Room for the error of binary fractions, far below any printed digit. */
const HAIR = 1e-9;

/** A writer who subtracts two rounded ratings can be off by this much. */
const GAP_LEEWAY = 1;

const NEAR_SHARE_OF_VOTES = 0.05;

/** Whether a figure in this range would be printed as the claim's. Ranges that only touch do not meet. */
export function roundingMeets({ value, precision }: Claim, low: number, high: number): boolean {
  return value + precision / 2 > low + HAIR && value - precision / 2 < high - HAIR;
}

export function withinPrecision({ value, precision }: Claim, actual: number): boolean {
  return Math.abs(actual - value) <= (precision / 2) * (1 + HAIR);
}

/** Whether a "more than" or a "less than" is met. Trailing by 30 is more than trailing by 20, and #3 is over #10. */
export function exceeds({ kind, hedge, value }: Claim, actual: number): boolean {
  if (hedge === "under") return actual * value >= 0 && Math.abs(actual) < Math.abs(value);
  return hedge === "over" && (value < 0 || kind === "rank" ? actual < value : actual > value);
}

export function closenessOf(claim: Claim, actual: number, tests: { matches: boolean; near: boolean }): Closeness {
  if (tests.matches || exceeds(claim, actual)) return "matches";
  if (!tests.near) return "differs";
  return claim.hedge === "about" ? "matches" : "near";
}

function undecided(says: string): Measurement {
  return { closeness: "undecided", says, figure: null, cell: null, steps: [] };
}

const measureRating: Measure = ({ claim, board, subject }) => {
  if (!subject) return null;
  const rounding = 10 ** -board.decimals / 2;
  const inputs = { claimed: claim.value, rating: subject.rating };
  return {
    closeness: closenessOf(claim, subject.rating, {
      matches: roundingMeets(claim, subject.rating - rounding, subject.rating + rounding),
      near: hasInterval(subject) && roundingMeets(claim, subject.low, subject.high),
    }),
    says: `rates ${listed(subject, claim)} at ${rating(subject, claim)}`,
    figure: points(subject.rating, claim),
    cell: points(subject.rating, claim) + margin(subject, claim, true),
    steps: [step("Claim minus leaderboard", "claimed - rating", inputs, claim.value - subject.rating)],
  };
};

function describeGap({ claim, board, subject, rival, gap: worked }: ClaimRows): Finding {
  const { value: gap, steps } = worked!;
  const side = gap.gap < 0 ? "behind" : "ahead";
  const terse = margin(unsigned(gap), claim, true);
  const size = terse.startsWith(" (")
    ? `${distance(gap.gap, claim)} ${side}${terse}`
    : `${points(Math.abs(gap.gap), claim)}${terse} ${side}`;
  return {
    says: `puts ${lead(listed(subject!, claim), listed(rival!, claim), gap, claim)}`,
    figure: gap.gap === 0 ? "level" : `${distance(gap.gap, claim)} ${side}`,
    cell: `${gap.gap === 0 ? "Level" : size}${hasKnownScale(board) ? `: ${inHundred(gap.gap, board.scale)} ${contests(claim, board)} in 100` : ""}`,
    steps,
  };
}

const measureGap: Measure = (on) => {
  if (!on.gap) return null;
  const { claim, board } = on;
  const gap = on.gap.value;
  const leeway = hasKnownScale(board) ? GAP_LEEWAY : 10 ** -board.decimals;
  const closeness = closenessOf(claim, gap.gap, {
    matches: Math.abs(claim.value - gap.gap) <= leeway + HAIR || withinPrecision(claim, gap.gap),
    near: hasInterval(gap) && roundingMeets(claim, gap.low, gap.high),
  });
  return { closeness, ...describeGap(on) };
};

const measureOrder: Measure = (on) => {
  const { claim, board, subject, rival } = on;
  if (!subject || !rival || subject === rival) return null;
  const placesAhead = subject.rank !== null && rival.rank !== null ? rival.rank - subject.rank : 0;
  if (!on.gap) {
    const [ours, theirs] = [ordinal(subject.rank!), ordinal(rival.rank!)];
    const both = `${listed(subject, claim)} in ${ours} place and ${listed(rival, claim)} in ${theirs}`;
    const closeness = placesAhead > 0 ? "matches" : placesAhead < 0 ? "differs" : "undecided";
    const figure = `${ours} against ${theirs}`;
    return { closeness, says: `puts ${both} ${describeSetting(board)}`, figure, cell: figure, steps: [] };
  }
  const gap = on.gap.value;
  // Ratings that are level as printed are told apart by the ranks.
  const ahead = (gap.gap || placesAhead) > 0;
  const near = (gap.high ?? gap.gap) >= 0;
  return { closeness: ahead ? "matches" : near ? "near" : "differs", ...describeGap(on) };
};

const measureWinRate: Measure = ({ claim, board, subject, rival, gap: worked }) => {
  if (!worked) return null;
  const { scale } = board;
  const { value: gap, steps } = worked;
  const meets = (low: number, high: number): boolean => roundingMeets(claim, score(low, scale), score(high, scale));
  const shown = (share: number): string => figure(share, claim, 1);
  const expected = expectedScore(gap.gap, scale);
  return {
    closeness: closenessOf(claim, expected.value, {
      matches: meets(gap.gap - GAP_LEEWAY, gap.gap + GAP_LEEWAY),
      near: hasInterval(gap) && meets(gap.low, gap.high),
    }),
    says: `gives ${listed(subject!, claim)} an expected score of ${scoreOf(gap, scale, shown)} against ${listed(rival!, claim)}, counting a tie as half`,
    figure: shown(expected.value),
    cell: `${shown(expected.value)} expected`,
    steps: [...steps, ...expected.steps],
  };
};

function closenessOfRank(claim: Claim, { places, asClaimed, range, openEnded, atBest, unsure }: RowPlace): Closeness {
  if (asClaimed || allows(range, claim)) return "matches";
  const known = range ?? places;
  if (known && unsure.length > 0 && allows([known[0], known[1] + unsure.length], claim)) return "undecided";
  if (range) return openEnded && claim.value > range[1] ? "undecided" : "differs";
  return atBest !== null && claim.value >= atBest ? "undecided" : "differs";
}

function amongWhom({ claim, board, subject }: ClaimRows): string {
  const { length } = fieldOf(claim, board).rows;
  if (board.ranksOnly) return ` ${describeSetting(board)}`;
  if (claim.among?.length) return ` among the ${length} compared${claim.scope ? ` (${claim.scope})` : ""}`;
  if (isScoped(claim)) return ` among ${describeScope(claim)}`;
  return board.excerpt && subject!.rank === null ? ` among the ${length} rows that it shows` : "";
}

const measureRank: Measure = (on) => {
  const { claim, at, board, subject, place } = on;
  if (!subject || !place) return null;
  const { places, range, openEnded, unsure, blind, steps } = place;
  const name = listed(subject, claim);
  if (claim.per && !subject.maker) return undecided(`names no lab for ${name}`);
  const closeness = closenessOfRank(claim, place);
  const silent = `gives no ${blind ? "" : "clear "}${scopeFact(claim)} for ${counted(unsure.length, "row")} that could be above`;
  if (blind && unsure.length > 0) {
    if (closeness !== "differs") return undecided(`${silent} ${name}`);
    const lowest = ordinal(unsure.length + 1);
    const says = `puts ${name} no lower than ${lowest}, even among all its rows`;
    return { closeness, says, figure: null, cell: `${lowest} or better`, steps: [] };
  }
  const tied = !isScoped(claim) && sharingRank(board, subject).length > 0;
  const where = places && `${tied || places[0] < places[1] ? "joint " : ""}${ordinal(places[0])}`;
  const isWider = range && !board.ranksOnly && (openEnded || String(range) !== String(places));
  const could = isWider ? otherPlaces(place) : null;
  const puts = isUnranked(subject, board) ? `gives ${name} no rank, but its rating would put it` : `puts ${name}`;
  const placed = where ? `${puts} in ${where} place${amongWhom(on)}` : `${lacks(at)} rank for ${name}`;
  // Beside a place that is the claimed one, the range is a caveat of its own.
  const spread = could && !place.asClaimed ? ` (it could be ${could})` : "";
  const wanting = closeness === "undecided" ? ` and ${unsure.length > 0 ? `${silent} it` : "has rows missing"}` : "";
  const cell = could ? `${where ? `${where}, could` : "Could"} be ${otherPlaces(place, true)}` : where;
  return { closeness, says: placed + spread + wanting, figure: where, cell, steps };
};

const measureVotes: Measure = ({ claim, at, board, subject }) => {
  if (claim.subject !== null && !subject) return null;
  const votes = subject ? subject.votes : board.totalVotes;
  const whose = subject ? `for ${listed(subject, claim)}` : "in all";
  if (votes === null) return { ...undecided(`${lacks(at)} count of votes ${whose}`), cell: "No count given" };
  return {
    closeness: closenessOf(claim, votes, {
      matches: withinPrecision(claim, votes),
      near: Math.abs(claim.value - votes) <= NEAR_SHARE_OF_VOTES * votes,
    }),
    says: `counts ${counted(votes, "vote")} ${whose}`,
    figure: counted(votes, "vote"),
    cell: counted(votes, "vote"),
    steps: [step("Claim minus leaderboard", "claimed - votes", { claimed: claim.value, votes }, claim.value - votes)],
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

export const measure: Measure = (on) => {
  const { claim, board } = on;
  if (board.ranksOnly) {
    const setting = describeSetting(board);
    const byPrintedRank = claim.kind === "order" || (claim.kind === "rank" && !isScoped(claim));
    if (!byPrintedRank) return undecided(`gives only overall ranks ${setting}`);
    const unranked = on.rows.find(({ rank }) => rank === null);
    if (unranked) return undecided(`gives ${listed(unranked, claim)} no rank ${setting}`);
  }
  if (claim.kind === "win-rate" && !hasKnownScale(board))
    return undecided("is not in Elo points, so its gaps give no win rate");
  return MEASURES[claim.kind](on);
};
