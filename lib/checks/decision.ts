import { hasInterval } from "../ratings/gap.ts";
import { isAboutAGap, type Listing, listingOf, namesNeeded, soleRow } from "./case.ts";
import type { Claim } from "./claim.ts";
import { measure } from "./measures/index.ts";
import { FITS, type Measurement } from "./measures/measure.ts";
import { howFar } from "./obstacles.ts";
import { isTimely, type Sighting } from "./sightings.ts";
import { claimedStanding } from "./standing.ts";
import type { Verdict } from "./verdict.ts";
import { theBoard, theClaim } from "./wording.ts";

/** A claim measured on one timely reading. */
interface Trial extends Measurement {
  listing: Listing;
  offset: number;
}

/** What the figure itself earns, before any caveat. */
export interface Decision extends Trial {
  verdict: Verdict;
  clause: string;
}

/** Nearest first. A board can change within a day, so of equally near readings the claim gets the kindest. */
function trialsOf(claim: Claim, sightings: Sighting[]): Trial[] {
  const listed = ({ at }: Sighting): boolean => namesNeeded(claim).every((name) => soleRow(at.board, name));
  return sightings
    .filter((sighting) => isTimely(sighting) && listed(sighting))
    .map(({ at, offset }) => {
      const listing = listingOf(claim, at);
      return { ...measure(claim, listing)!, listing, offset };
    })
    .sort((a, b) => Math.abs(a.offset) - Math.abs(b.offset) || FITS.indexOf(a.fit) - FITS.indexOf(b.fit));
}

function whenItDiffers(claim: Claim, nearest: Trial, trials: Trial[]): [Verdict, string] {
  const claimed = theClaim(claim);
  if (claim.hedge === "up-to") return ["unknown", `which neither confirms nor refutes ${claimed}, a best case`];
  if (claim.doubt) return ["unknown", `against ${claimed}, but ${claim.doubt}`];
  // A whole board can shift overnight, which moves every rating and no gap.
  const gap = isAboutAGap(claim) && nearest.listing.gap?.value;
  if (nearest.offset === 0 || (gap && hasInterval(gap))) return ["fails", `which rules out ${claimed}`];
  const opposite = trials.find(({ offset }) => offset * nearest.offset < 0);
  if (opposite?.fit === "differs") {
    return ["fails", `which rules out ${claimed}, as does ${theBoard(opposite.listing.at)}`];
  }
  return ["unknown", `against ${claimed}, but that is ${howFar(nearest.offset)} and a board can move overnight`];
}

function onlyInRange(claim: Claim, listing: Listing): boolean {
  if (claim.kind !== "rank") return false;
  const [best = 0, worst = Infinity] = claimedStanding(claim, listing)?.places ?? [];
  return claim.value < best || (claim.value > worst && claim.hedge !== "over");
}

function outcome(claim: Claim, nearest: Trial, trials: Trial[]): [Verdict, string] {
  const claimed = theClaim(claim);
  switch (nearest.fit) {
    case "matches":
      if (onlyInRange(claim, nearest.listing))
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
      return whenItDiffers(claim, nearest, trials);
  }
}

/** Null if no timely reading lists the claim's rows. The claim must have no obstacle of its own. */
export function decide(claim: Claim, sightings: Sighting[]): Decision | null {
  const trials = trialsOf(claim, sightings);
  const nearest = trials[0];
  if (!nearest) return null;
  const [verdict, comparison] = outcome(claim, nearest, trials);
  return { ...nearest, verdict, clause: `${theBoard(nearest.listing.at)} ${nearest.says}, ${comparison}` };
}
