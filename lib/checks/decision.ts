import type { Row } from "../boards/board.ts";
import { boardShift } from "../compare/scale-changes.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { matchBoards, sameRow } from "../names/match-rows.ts";
import { hasInterval } from "../ratings/gap.ts";
import { type Claim, isAboutAGap } from "./claim.ts";
import { CLOSENESS, type Measurement, measure } from "./measures.ts";
import { excused, matching, near, type Outcome, SHIFTED, unrefuted } from "./outcomes.ts";
import { allows, claimedPlace } from "./places.ts";
import { type ClaimRows, claimRowsOn, namesNeeded, pairedOn, rowsOf, soleRow } from "./rows.ts";
import { isTimely, type NearbyReading, type ReadingsNearDay, scan } from "./timing.ts";
import { dayOfBoard, distance, figure, howFar, nounFor, redirected, theBoard, theClaim } from "./wording.ts";

/** A claim measured on one timely reading. */
interface MeasuredReading extends Measurement, NearbyReading {
  rows: ClaimRows;
}

export type Decision = MeasuredReading & Outcome;

/** Readings searched for the margin that a row last had. */
const MARGIN_LOOKBACK = 5;

/** With fewer rows on both boards, one row's own move passes for the board's. */
const FEWEST_FOR_A_SHIFT = 3;

const supports = (measured: Measurement | null | undefined): boolean =>
  measured?.closeness === "matches" || measured?.closeness === "near";

/** Nearest first. A board can change within a day, so of equally near readings the claim gets the kindest. */
function measureEach(claim: Claim, nearby: NearbyReading[]): MeasuredReading[] {
  const kindness = ({ closeness }: Measurement): number => CLOSENESS.indexOf(closeness);
  return nearby
    .filter(isTimely)
    .map((each) => ({ ...each, rows: claimRowsOn(claim, each.at) }))
    .filter(({ at, rows }) => namesNeeded(rows.claim).every((name) => soleRow(at.board, name)))
    .map((each) => ({ ...each, ...measure(each.rows)! }))
    .sort((a, b) => Math.abs(a.offset) - Math.abs(b.offset) || kindness(a) - kindness(b));
}

/** The rows with the margins that another reading gives them, where they have none of their own. */
function withMarginsOf(other: BoardReading, { claim, at, subject, rival }: ClaimRows): ClaimRows | null {
  const lent = (row: Row | null): Row | null => {
    const was = row && !hasInterval(row) && sameRow(row, at.board, other.board);
    if (!was || !hasInterval(was)) return row;
    return { ...row, low: row.rating - (was.rating - was.low), high: row.rating + (was.high - was.rating) };
  };
  const rows = pairedOn(claim, at, lent(subject), lent(rival));
  return rowsOf(rows).every(hasInterval) ? rows : null;
}

/** Where a reading with no margins may borrow them: the last before it, that of the claim's day, any other timely one. */
async function* lenders(
  { timeline, nearby }: ReadingsNearDay,
  index: number,
  first: BoardReading | null,
): AsyncGenerator<BoardReading> {
  for await (const [earlier] of scan(timeline, index - 1, -1, MARGIN_LOOKBACK)) yield earlier;
  yield* first ? [first] : nearby.filter(isTimely).map(({ at }) => at);
}

/** A rating that differs by no more than every row has moved since the claim's day. */
function shiftedWithBoard({ claim, at, subject }: ClaimRows, first: BoardReading): Outcome | null {
  const shift =
    matchBoards(first.board, at.board).pairs.length >= FEWEST_FOR_A_SHIFT && boardShift(first.board, at.board);
  if (!shift) return null;
  // Rounding alone can set one row's move a point apart from the board's.
  const { rating, low, high } = subject!;
  const [foot, top] = [low ?? rating - 1, high ?? rating + 1];
  const before = { ...subject!, rating: rating - shift, low: foot - shift, high: top - shift };
  if (!supports(measure(pairedOn(claim, at, before, null)))) return null;
  const moved = `the whole ${nounFor(at.board)} has ${shift > 0 ? "risen" : "fallen"} by about ${distance(shift, claim)}`;
  const clause = `but ${moved} since ${dayOfBoard(first)}, and allowing for that it is in line with ${theClaim(claim)}`;
  return { verdict: "caveat", clause, gist: SHIFTED };
}

/** Why a figure that differs may still be no fault of the claim's. `first` is the reading of its day, for `now`. */
async function allowance(
  claim: Claim,
  readings: ReadingsNearDay,
  nearest: MeasuredReading,
  first: BoardReading | null,
): Promise<Outcome | null> {
  if (claim.kind !== "rating" && !isAboutAGap(claim)) return null;
  let { rows } = nearest;
  for await (const other of rowsOf(rows).every(hasInterval) ? [] : lenders(readings, nearest.index, first)) {
    const lent = withMarginsOf(other, rows);
    if (!lent) continue;
    if (supports(measure(lent))) return near(claim, `the margin of error that it printed on ${dayOfBoard(other)}`);
    rows = lent;
    break;
  }
  return claim.kind === "rating" && first ? shiftedWithBoard(rows, first) : null;
}

function whenItDiffers(claim: Claim, day: string, nearest: MeasuredReading, all: MeasuredReading[]): Outcome {
  const claimed = theClaim(claim);
  // Where the reading begins or ends on the claim's day, the board may have changed on that very day.
  const isNextDoor = (offset: number): boolean => Math.abs(offset) === 1 && nearest.span[offset < 0 ? 0 : 1] === day;
  const nextDoor = all.find(({ offset, closeness }) => closeness === "matches" && isNextDoor(offset));
  if (nextDoor && nearest.offset === 0 && claim.hedge !== "up-to") {
    const when = nextDoor.offset < 0 ? "before" : "after";
    return {
      verdict: "caveat",
      clause: `against ${claimed}, but it changed at about that time: the claim fits ${theBoard(nextDoor.at, claim)}`,
      gist: { label: `True the day ${when}`, predicate: `fits the leaderboard of the day ${when}` },
    };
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
  const gap = isAboutAGap(claim) && nearest.rows.gap?.value;
  if (gap && hasInterval(gap)) return fails;
  return unrefuted(claim, `that is ${howFar(nearest.offset)} and a leaderboard can move overnight`);
}

function whenItMatches(claim: Claim, { rows, figure: shown }: MeasuredReading): Outcome {
  const holds = (clause: string): Outcome => ({ verdict: "holds", clause });
  const place = claimedPlace(rows);
  if (place && !allows(place.places, claim)) return holds(`so ${theClaim(claim)} is possible`);
  if (claim.kind === "order") return holds(rows.gap?.value.gap === 0 ? "and ranks it higher" : "as claimed");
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
    matches: () => whenItMatches(claim, nearest),
    near: () => near(claim, claim.kind === "votes" ? "5%" : undefined),
    undecided: (): Outcome => ({ verdict: "unknown", clause: `so it cannot settle ${theClaim(claim)}` }),
    differs: async () =>
      (await allowance(claim, readings, nearest, first)) ?? whenItDiffers(claim, readings.day!, nearest, all),
  };
  return { ...nearest, ...(await outcomes[nearest.closeness]()) };
}
