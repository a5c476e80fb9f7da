import type { Row } from "../boards/board.ts";
import { boardShift } from "../compare/scale-changes.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { matchBoards, sameRow } from "../names/match-rows.ts";
import { hasInterval } from "../ratings/gap.ts";
import { type Claim, isAboutAGap } from "./claim.ts";
import { type ClaimRows, claimRowsOn, namesNeeded, pairedOn } from "./claim-rows.ts";
import { CLOSENESS, type Measurement, measure } from "./measures.ts";
import { excused, matching, near, type Outcome, SHIFTED, unrefuted } from "./outcomes.ts";
import { soleRow } from "./rows.ts";
import { isTimely, type NearbyReading, type ReadingsNearDay, scan } from "./timing.ts";
import { dayOfBoard, distance, figure, howFar, nounFor, redirected, theBoard, theClaim } from "./wording.ts";

/** A claim measured on one timely reading. */
type MeasuredReading = NearbyReading & ClaimRows & Measurement;
export type Decision = MeasuredReading & Outcome;

/** Readings searched for the margin that a row last had. */
const MARGIN_LOOKBACK = 5;

/** With fewer rows on both boards, one row's own move passes for the board's. */
const FEWEST_FOR_A_SHIFT = 3;

const UNSETTLED = { label: "Not settled", predicate: "is not settled by the leaderboard" };

const supports = (measured: Measurement | null | undefined): boolean =>
  measured?.closeness === "matches" || measured?.closeness === "near";

/** Nearest first. A board can change within a day, so of equally near readings the claim gets the kindest. */
function measureEach(claim: Claim, nearby: NearbyReading[]): MeasuredReading[] {
  const kindness = ({ closeness }: Measurement): number => CLOSENESS.indexOf(closeness);
  return nearby
    .filter(isTimely)
    .map((each) => Object.assign(claimRowsOn(claim, each.at), each))
    .filter((each) => namesNeeded(each.claim).every((name) => soleRow(each.board, name)))
    .map((each) => Object.assign(each, measure(each)!))
    .sort((a, b) => Math.abs(a.offset) - Math.abs(b.offset) || kindness(a) - kindness(b));
}

/**
 * The rows with the margins of another reading where they have none, and that reading. It is the last before theirs
 * that can lend them, else that of the claim's day, else any other timely one.
 */
async function borrowMargins(
  { claim, at, board, index, subject, rival }: MeasuredReading,
  { timeline, nearby }: ReadingsNearDay,
  first: BoardReading | null,
): Promise<(ClaimRows & { lender: BoardReading }) | null> {
  async function* lenders(): AsyncGenerator<BoardReading> {
    for await (const [earlier] of scan(timeline, index - 1, -1, MARGIN_LOOKBACK)) yield earlier;
    yield* first ? [first] : nearby.filter(isTimely).map(({ at }) => at);
  }
  for await (const lender of lenders()) {
    const lent = (row: Row | null): Row | null => {
      const was = row && !hasInterval(row) && sameRow(row, board, lender.board);
      if (!was || !hasInterval(was)) return row;
      return { ...row, low: row.rating - (was.rating - was.low), high: row.rating + (was.high - was.rating) };
    };
    const paired = pairedOn(claim, at, lent(subject), lent(rival));
    if (paired.rows.every(hasInterval)) return { ...paired, lender };
  }
  return null;
}

/** A rating that differs by no more than every row has moved since the claim's day. */
function shiftedWithBoard({ claim, at, board, subject }: ClaimRows, first: BoardReading): Outcome | null {
  const shift = matchBoards(first.board, board).pairs.length >= FEWEST_FOR_A_SHIFT && boardShift(first.board, board);
  if (!shift) return null;
  // Rounding alone can set one row's move a point apart from the board's.
  const { rating, low, high } = subject!;
  const [foot, top] = [low ?? rating - 1, high ?? rating + 1];
  const before = { ...subject!, rating: rating - shift, low: foot - shift, high: top - shift };
  if (!supports(measure(pairedOn(claim, at, before, null)))) return null;
  const moved = `the whole ${nounFor(board)} has ${shift > 0 ? "risen" : "fallen"} by about ${distance(shift, claim)}`;
  const clause = `but ${moved} since ${dayOfBoard(first)}, and allowing for that it is in line with ${theClaim(claim)}`;
  return { verdict: "caveat", clause, gist: SHIFTED };
}

/** Why a figure that differs may still be no fault of the claim's. `first` is the reading of its day, for `now`. */
async function allowance(
  nearest: MeasuredReading,
  readings: ReadingsNearDay,
  first: BoardReading | null,
): Promise<Outcome | null> {
  const { claim, rows } = nearest;
  if (claim.kind !== "rating" && !isAboutAGap(claim)) return null;
  const lent = rows.every(hasInterval) ? null : await borrowMargins(nearest, readings, first);
  if (lent && supports(measure(lent)))
    return near(claim, `the margin of error that it printed on ${dayOfBoard(lent.lender)}`);
  return claim.kind === "rating" && first ? shiftedWithBoard(lent ?? nearest, first) : null;
}

function whenItDiffers(nearest: MeasuredReading, all: MeasuredReading[], day: string): Outcome {
  const { claim, gap } = nearest;
  const claimed = theClaim(claim);
  // Where the reading begins or ends on the claim's day, the board may have changed on that very day.
  const isNextDoor = (offset: number): boolean => Math.abs(offset) === 1 && nearest.span[offset < 0 ? 0 : 1] === day;
  const nextDoor = all.find(({ offset, closeness }) => closeness === "matches" && isNextDoor(offset));
  if (nextDoor && nearest.offset === 0 && claim.hedge !== "up-to") {
    const when = nextDoor.offset < 0 ? "before" : "after";
    const clause = `against ${claimed}, but it changed at about that time: the claim fits ${theBoard(nextDoor.at, claim)}`;
    const gist = { label: `True the day ${when}`, predicate: `fits the leaderboard of the day ${when}` };
    return { verdict: "caveat", clause, gist };
  }
  const excuse = excused({ ...claim, doubt: claim.doubt ?? redirected(nearest.at) ?? undefined });
  if (excuse) return excuse;
  const fails: Outcome = { verdict: "fails", clause: `which rules out ${claimed}` };
  if (nearest.offset === 0) return fails;
  const opposite = all.find(({ offset }) => offset * nearest.offset < 0);
  if (opposite?.closeness === "differs")
    return { ...fails, clause: `${fails.clause}, as does ${theBoard(opposite.at, claim)}` };
  if (supports(opposite))
    return unrefuted(claim, `it changed at about that time, and ${theBoard(opposite!.at, claim)} allows it`);
  // A whole board can shift overnight, which moves every rating and no gap.
  if (isAboutAGap(claim) && gap && hasInterval(gap.value)) return fails;
  return unrefuted(claim, `that is ${howFar(nearest.offset)} and a leaderboard can move overnight`);
}

function whenItMatches({ claim, gap, place, figure: shown }: MeasuredReading): Outcome {
  const holds = (clause: string): Outcome => ({ verdict: "holds", clause });
  if (place && !place.asClaimed) return holds(`so ${theClaim(claim)} is possible`);
  if (claim.kind === "order") return holds(gap?.value.gap === 0 ? "and ranks it higher" : "as claimed");
  const isSame = place ? place.places?.[0] === claim.value : shown === figure(claim.value, claim);
  return isSame && !claim.hedge ? holds("as claimed") : matching(claim);
}

/** Null if no timely reading lists the claim's rows. The claim must have a day, and no obstacle of its own. */
export async function decide(
  claim: Claim,
  readings: ReadingsNearDay,
  first: BoardReading | null,
): Promise<Decision | null> {
  const all = measureEach(claim, readings.nearby);
  const nearest = all[0];
  if (!nearest) return null;
  const outcomes = {
    matches: () => whenItMatches(nearest),
    near: () => near(claim, claim.kind === "votes" ? "5%" : undefined),
    undecided: (): Outcome => ({ verdict: "unknown", clause: `so it cannot settle ${theClaim(claim)}` }),
    differs: async () => (await allowance(nearest, readings, first)) ?? whenItDiffers(nearest, all, readings.day!),
  };
  const outcome = await outcomes[nearest.closeness]();
  return Object.assign(nearest, outcome, outcome.verdict === "unknown" ? { gist: UNSETTLED } : {});
}
