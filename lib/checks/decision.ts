import { hasInterval } from "../ratings/gap.ts";
import type { Claim } from "./claim.ts";
import { CLOSENESS, type Measurement, measure } from "./measures.ts";
import { howFar } from "./obstacles.ts";
import { claimedPlace } from "./places.ts";
import { type ClaimRows, claimRowsOn, isAboutAGap, namesNeeded, soleRow } from "./rows.ts";
import { isTimely, type NearbyReading } from "./timing.ts";
import type { Verdict } from "./verdict.ts";
import { theBoard, theClaim } from "./wording.ts";

/** A claim measured on one timely reading. */
interface MeasuredReading extends Measurement {
  rows: ClaimRows;
  offset: number;
}

/** What the figure itself earns, before any caveat. */
export interface Decision extends MeasuredReading {
  verdict: Verdict;
  clause: string;
}

/** Nearest first. A board can change within a day, so of equally near readings the claim gets the kindest. */
function measureEach(claim: Claim, nearby: NearbyReading[]): MeasuredReading[] {
  const listed = ({ at }: NearbyReading): boolean => namesNeeded(claim).every((name) => soleRow(at.board, name));
  return nearby
    .filter((each) => isTimely(each) && listed(each))
    .map(({ at, offset }) => {
      const rows = claimRowsOn(claim, at);
      return { ...measure(claim, rows)!, rows, offset };
    })
    .sort(
      (a, b) =>
        Math.abs(a.offset) - Math.abs(b.offset) || CLOSENESS.indexOf(a.closeness) - CLOSENESS.indexOf(b.closeness),
    );
}

function whenItDiffers(claim: Claim, nearest: MeasuredReading, measured: MeasuredReading[]): [Verdict, string] {
  const claimed = theClaim(claim);
  if (claim.hedge === "up-to") return ["unknown", `which neither confirms nor refutes ${claimed}, a best case`];
  if (claim.doubt) return ["unknown", `against ${claimed}, but ${claim.doubt}`];
  // A whole board can shift overnight, which moves every rating and no gap.
  const gap = isAboutAGap(claim) && nearest.rows.gap?.value;
  if (nearest.offset === 0 || (gap && hasInterval(gap))) return ["fails", `which rules out ${claimed}`];
  const opposite = measured.find(({ offset }) => offset * nearest.offset < 0);
  if (opposite?.closeness === "differs") {
    return ["fails", `which rules out ${claimed}, as does ${theBoard(opposite.rows.at)}`];
  }
  return ["unknown", `against ${claimed}, but that is ${howFar(nearest.offset)} and a board can move overnight`];
}

function onlyInRange(claim: Claim, rows: ClaimRows): boolean {
  if (claim.kind !== "rank") return false;
  const [best = 0, worst = Infinity] = claimedPlace(claim, rows)?.places ?? [];
  return claim.value < best || (claim.value > worst && claim.hedge !== "over");
}

function outcome(claim: Claim, nearest: MeasuredReading, measured: MeasuredReading[]): [Verdict, string] {
  const claimed = theClaim(claim);
  switch (nearest.closeness) {
    case "matches":
      if (onlyInRange(claim, nearest.rows))
        return ["holds", `so ${claimed}, though not its place, is within its range`];
      return [
        "holds",
        `which ${claim.hedge || claim.kind === "rank" || claim.kind === "order" ? "fits" : "matches"} ${claimed}`,
      ];
    case "near":
      return [
        "caveat",
        `so ${claimed} is off, but ${claim.kind === "votes" ? "within 5%" : "within the margin of error"}`,
      ];
    case "undecided":
      return ["unknown", `so it cannot settle ${claimed}`];
    case "differs":
      return whenItDiffers(claim, nearest, measured);
  }
}

/** Null if no timely reading lists the claim's rows. The claim must have no obstacle of its own. */
export function decide(claim: Claim, nearby: NearbyReading[]): Decision | null {
  const measured = measureEach(claim, nearby);
  const nearest = measured[0];
  if (!nearest) return null;
  const [verdict, comparison] = outcome(claim, nearest, measured);
  return { ...nearest, verdict, clause: `${theBoard(nearest.rows.at)} ${nearest.says}, ${comparison}` };
}
