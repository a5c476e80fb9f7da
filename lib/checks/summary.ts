import type { Board, Row } from "../boards/board.ts";
import { type Claim, isScoped } from "./claim.ts";
import { SHIFTED } from "./outcomes.ts";
import { claimedPlace, fieldOf } from "./places.ts";
import { claimRowsOn } from "./rows.ts";
import type { Gist, Verdict, VerdictOnDay } from "./verdict.ts";
import {
  called,
  capitalised,
  categoryName,
  contests,
  dayOfBoard,
  describePlaces,
  describeScope,
  directionOf,
  distance,
  figure,
  hedged,
  inHundred,
  placeClaimed,
  scopeFact,
  variantName,
} from "./wording.ts";

const PLAIN: Record<Verdict, Gist> = {
  holds: { label: "Holds", predicate: "holds" },
  caveat: { label: "Caveat", predicate: "needs a caveat" },
  fails: { label: "Does not hold", predicate: "does not hold" },
  unknown: { label: "Cannot be checked", predicate: "cannot be checked" },
};

/** The subject as people write it. */
export const whoOf = ({ named, subject }: Claim): string | null => named ?? subject;

/** What tells a claim from its neighbours: " among open models in coding". */
function asides(claim: Claim): string {
  const category = categoryName(claim);
  const scope = scopeFact(claim) ? ` among ${describeScope(claim)}` : claim.scope && ` (${claim.scope})`;
  return (scope ?? "") + (category ? ` in ${category}` : claim.topic ? ` (${claim.topic})` : "");
}

/** A claim without its subject: as a person states it, with the verb that leads to that, and as a thing it has. */
function phrases(claim: Claim): { verb: string; stated: string; thing: string } {
  const { kind, value } = claim;
  const rival = claim.rivalNamed ?? claim.rival;
  const and = (word: string): string => (rival ? ` ${word} ${rival}` : "");
  const size = kind === "gap" ? distance(value, claim) : figure(kind === "size" ? Math.abs(value) : value, claim);
  const amount = hedged(size, claim);
  const had = (thing: string): ReturnType<typeof phrases> => ({ verb: "had", stated: `a ${thing}`, thing });
  const was = (stated: string, thing: string): ReturnType<typeof phrases> => ({ verb: "was", stated, thing });
  switch (kind) {
    case "rating":
      return had(`rating of ${amount}`);
    case "gap":
      if (!rival) return had(`${value < 0 ? "loss" : "gain"} of ${amount}`);
      if (value < 0) return was(`${amount} behind ${rival}`, `deficit of ${amount} to ${rival}`);
      return was(`${amount} ahead of ${rival}`, `lead of ${amount} over ${rival}`);
    case "order":
      return was(`ahead of ${rival ?? "a rival"}`, `lead${and("over")}`);
    case "rank": {
      const thing = placeClaimed(claim);
      return thing.startsWith("place") ? had(thing) : { verb: "was in", stated: thing, thing };
    }
    case "win-rate":
      return had(`win rate of ${amount}${and("against")}`);
    case "votes":
      return { ...had(`count of ${amount} votes`), stated: `${amount} votes` };
    case "size":
      return was(
        `${amount} ${value < 0 ? "smaller" : "larger"}${and("than")}`,
        `${directionOf(value, claim)} in size of ${amount}`,
      );
  }
}

/** "Lumen 3: 64 points ahead of Lumen 2". */
export function titleOf(claim: Claim): string {
  return whoOf(claim) ? `${whoOf(claim)}: ${phrases(claim).stated}${asides(claim)}` : statementOf(claim);
}

/** What a post said, to follow the subject's name: "was 64 points ahead of Lumen 2". */
export const saidOf = (claim: Claim): string => `${phrases(claim).verb} ${phrases(claim).stated}${asides(claim)}`;

/** What a board showed on the day, to follow its name: "showed it in 3rd place". */
export function showedOf(claim: Claim, { verdict, figure, shown }: VerdictOnDay): string {
  const { kind, hedge } = claim;
  if (verdict === "unknown" || !figure) return verdict === "fails" ? "ruled that out" : "cannot settle that";
  if (verdict === "holds" && !hedge) return "agreed";
  const it = variantName(claim) ?? "it";
  if (kind === "rank") {
    const { range, openEnded } = (!shown!.board.ranksOnly && claimedPlace(claimRowsOn(claim, shown!))) || {};
    const could = range && range[0] < range[1] && describePlaces(range, openEnded);
    return `put ${it} in ${figure} place${could ? `, with results so close that it could be ${could}` : ""}`;
  }
  // What an order's gap comes to is left to its meaning.
  if (kind === "gap" || kind === "order")
    return `put ${it} ${kind === "order" ? figure.replace(/^.* points? /, "") : figure}`;
  return `gave ${it} ${kind === "rating" ? "a rating of " : kind === "win-rate" ? "an expected score of " : ""}${figure}`;
}

/** "64 points ahead of Lumen 2", "First place among open-weights models". */
export const statementOf = (claim: Claim): string => capitalised(phrases(claim).stated + asides(claim));

/** A verdict's label, and its one sentence: "Ash’s first place is shared." */
export function summaryOf(
  claim: Claim,
  verdict: Verdict,
  gist: Gist = PLAIN[verdict],
): Pick<VerdictOnDay, "verdict" | "label" | "headline"> {
  const who = whoOf(claim);
  const whose = who ? `${who}’s${verdict === "holds" || verdict === "caveat" ? "" : " claimed"}` : "The claimed";
  return {
    verdict,
    label: gist.label,
    headline: `${whose} ${phrases(claim).thing}${asides(claim)} ${gist.predicate}.`,
  };
}

/** A figure that was true on its day and has since moved did not fail. */
export function labelNow({ date }: Claim, onTheDay: VerdictOnDay, now: VerdictOnDay): string {
  if (now.shown?.reading === onTheDay.shown?.reading && now.verdict === onTheDay.verdict) return now.label;
  const isEarlier = date && now.shown && now.shown.reading.observed < date;
  if (isEarlier && (now.verdict === "holds" || now.verdict === "fails"))
    return now.verdict === "holds" ? "True before it was said" : "Not true before it was said";
  if (now.verdict === "holds") return onTheDay.verdict === "holds" ? "Still holds" : "True now";
  if (now.verdict === "unknown") return onTheDay.figure && now.cell === "Not listed" ? "No longer listed" : now.label;
  if (now.verdict === "caveat") return now.label;
  return { holds: "No longer true", caveat: "No longer true", fails: "Still not true", unknown: "Not true now" }[
    onTheDay.verdict
  ];
}

/** The row that a place or a rating is best measured against: the leader, or for the leader the runner-up. */
function yardstick(claim: Claim, subject: Row, board: Board): [Row, string] | null {
  const [top, second] = board.excerpt ? [] : fieldOf(claim, board).rows;
  const group = isScoped(claim) ? " in that group" : "";
  return top && second ? (top === subject ? [second, `the next best${group}`] : [top, `the top-rated${group}`]) : null;
}

/** What the gap behind a claim predicts: the claimed one for a gap, else the board's. */
export function meaningOf(claim: Claim, { verdict, shown }: VerdictOnDay): string | null {
  const board = shown?.board;
  const own = verdict !== "unknown" && shown && !shown.board.ranksOnly ? claimRowsOn(claim, shown) : null;
  const share = (gap: number): string => inHundred(gap, shown?.source === claim.pool ? board?.scale : undefined);
  const winning = (gap: number): string =>
    `winning about ${share(gap)} head-to-head ${contests(claim, board)} in 100, a tie counting as half`;
  if (claim.kind === "gap") {
    const actual = own?.gap?.value.gap;
    const instead =
      actual !== undefined && share(actual) !== share(claim.value)
        ? ` The leaderboard’s own gap predicts about ${share(actual)}.`
        : "";
    return `A ${claim.value < 0 ? "deficit" : "lead"} of ${distance(claim.value, claim)} predicts ${winning(claim.value)}.${instead}`;
  }
  if (!own?.subject || !["order", "rank", "rating"].includes(claim.kind)) return null;
  const [other, title] = own.rival ? [own.rival, null] : (yardstick(claim, own.subject, board!) ?? []);
  if (!other) return null;
  const gap = own.subject.rating - other.rating;
  const variant = variantName(claim);
  const size = Math.abs(gap) < 1 ? "less than a point" : distance(gap, claim);
  const where = gap === 0 ? "level with" : `${size} ${gap < 0 ? "behind" : "ahead of"}`;
  return `${variant ? capitalised(variant) : called(own.subject, claim)} was ${where} ${title ? `${title}, ` : ""}${called(other, claim)}. That predicts ${winning(gap)}.`;
}

/** "Ash went from 1st on 10 March 2026 to 3rd on 10 April 2026." */
export function movementOf(claim: Claim, then: VerdictOnDay, now: VerdictOnDay): string {
  if (!then.shown || !now.shown) return now.shown ? now.reason : "No copy of a leaderboard shows how this has moved.";
  if (then.shown.reading.observed >= now.shown.reading.observed) {
    return `The leaderboard of ${dayOfBoard(then.shown)} is the latest that has been read, so nothing shows how it has moved since.`;
  }
  // Figures on either side of a shift of the whole board would pass for the row's own move.
  if (!then.figure || !now.figure || now.label === SHIFTED.label) return now.reason;
  const subject = then.rows[0] ? called(then.rows[0], claim) : "The leaderboard";
  const rival = claim.rivalNamed ?? claim.rival;
  const [from, to] = [dayOfBoard(then.shown), dayOfBoard(now.shown)];
  const about = `${claim.kind === "rating" ? "’s rating" : ""}${rival ? `, set against ${rival},` : ""}`;
  if (then.figure === now.figure)
    return `${subject}${about} stood at ${now.figure}${asides(claim)} on both ${from} and ${to}.`;
  return `${subject}${about} went from ${then.figure}${asides(claim)} on ${from} to ${now.figure} on ${to}.`;
}
