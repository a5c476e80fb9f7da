import { type Case, type Listing, listingOf, rowsOf } from "./case.ts";
import { caveatsOf } from "./caveats/index.ts";
import type { Claim } from "./claim.ts";
import { type Decision, decide } from "./decision.ts";
import { measure } from "./measures/index.ts";
import { notesOn } from "./notes/index.ts";
import { claimObstacles, doubtObstacles, noReading, rowObstacles, timeObstacles } from "./obstacles.ts";
import type { View } from "./sightings.ts";
import type { Check, Finding } from "./verdict.ts";
import { sentence, theOtherBoard } from "./wording.ts";

export type Beside = Pick<Case, "others" | "usual">;

/** A caveat can spoil only a claim that would otherwise stand. Beside any other verdict it is a note. */
function caveatChecks(inHand: Case, outcome: "caveat" | "note"): Check[] {
  return caveatsOf(inHand).map(({ name, sentence, steps }) => ({ name, outcome, sentence, steps }));
}

function decided(claim: Claim, decision: Decision, beside: Beside): Finding {
  const { listing, clause, steps } = decision;
  const inHand: Case = { claim, own: listing, ...beside, decided: true };
  const stands = decision.verdict === "holds" || decision.verdict === "caveat";
  const [spoiler] = decision.verdict === "holds" ? caveatsOf(inHand) : [];
  return {
    verdict: spoiler ? "caveat" : decision.verdict,
    reason: sentence(spoiler ? `${clause}, but ${spoiler.but}` : clause),
    checks: [
      { name: claim.kind, outcome: decision.verdict, sentence: sentence(clause), steps },
      ...caveatChecks(inHand, stands ? "caveat" : "note"),
      ...notesOn(inHand),
    ],
    shown: listing.at,
    rows: rowsOf(listing),
  };
}

/** A claim with no board of its own has another's figure as its best evidence, so the reason gives it. */
function withOtherPool(reason: string, claim: Claim, other: Listing): string {
  const measurement = other.subject && measure(claim, other);
  if (!measurement || measurement.fit === "undecided") return reason;
  return `${reason} In another pool, ${theOtherBoard(other.at)} ${measurement.says}.`;
}

function undecided(claim: Claim, view: View | null, beside: Beside): Finding {
  const nearest = view?.sightings[0];
  const own = nearest ? listingOf(claim, nearest.at) : null;
  const inHand: Case = { claim, own, ...beside, decided: false };
  const obstacles = [
    ...doubtObstacles(claim, own),
    ...claimObstacles(claim),
    ...(view ? timeObstacles(claim, view) : []),
    ...(own ? rowObstacles(claim, own.at) : []),
  ];
  if (obstacles.length === 0) obstacles.push(noReading(claim, view));
  const elsewhere = beside.others.map(({ at }) => listingOf(claim, at));
  const shown = own ?? elsewhere.find(({ subject }) => subject) ?? elsewhere[0];
  return {
    verdict: "unknown",
    reason: own || !shown ? obstacles[0]!.sentence : withOtherPool(obstacles[0]!.sentence, claim, shown),
    checks: [...obstacles, ...caveatChecks(inHand, "note"), ...notesOn(inHand)],
    shown: shown?.at ?? null,
    rows: shown ? rowsOf(shown) : [],
  };
}

/** The verdict on one day. `view` is of the claim's own board, and null if it has none. */
export function findingOn(claim: Claim, view: View | null, beside: Beside): Finding {
  const decision = view?.day && claimObstacles(claim).length === 0 ? decide(claim, view.sightings) : null;
  return decision ? decided(claim, decision, beside) : undecided(claim, view, beside);
}
