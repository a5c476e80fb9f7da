import type { Board, Row } from "../boards/board.ts";
import { type Claim, isScoped } from "./claim.ts";
import { fieldOf } from "./places.ts";
import { claimRowsOn } from "./rows.ts";
import type { Gist, Verdict, VerdictOnDay } from "./verdict.ts";
import {
  called,
  capitalised,
  categoryName,
  contests,
  dayOfBoard,
  describeScope,
  distance,
  figure,
  hedged,
  inHundred,
  placeClaimed,
  scopeFact,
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

/** A claim without its subject: as a person states it, and as a thing that the subject has. */
function phrases(claim: Claim): [stated: string, thing: string] {
  const { kind, value } = claim;
  const rival = claim.rivalNamed ?? claim.rival;
  const and = (word: string): string => (rival ? ` ${word} ${rival}` : "");
  const amount = hedged(
    kind === "gap" ? distance(value, claim) : figure(kind === "size" ? Math.abs(value) : value, claim),
    claim,
  );
  switch (kind) {
    case "rating":
      return [`a rating of ${amount}`, `rating of ${amount}`];
    case "gap":
      if (!rival)
        return [`a ${value < 0 ? "loss" : "gain"} of ${amount}`, `${value < 0 ? "loss" : "gain"} of ${amount}`];
      return value < 0
        ? [`${amount} behind ${rival}`, `deficit of ${amount} to ${rival}`]
        : [`${amount} ahead of ${rival}`, `lead of ${amount} over ${rival}`];
    case "order":
      return [`ahead of ${rival ?? "a rival"}`, `lead${and("over")}`];
    case "rank":
      return [placeClaimed(claim).replace(/^place /, ""), placeClaimed(claim)];
    case "win-rate":
      return [`a win rate of ${amount}${and("against")}`, `win rate of ${amount}${and("against")}`];
    case "votes":
      return [`${amount} votes`, `count of ${amount} votes`];
    case "size":
      return [
        `${amount} ${value < 0 ? "smaller" : "larger"}${and("than")}`,
        `${value < 0 ? "cut" : "rise"} in size of ${amount}`,
      ];
  }
}

/** "Lumen 3: 64 points ahead of Lumen 2". */
export function titleOf(claim: Claim): string {
  return whoOf(claim) ? `${whoOf(claim)}: ${phrases(claim)[0]}${asides(claim)}` : statementOf(claim);
}

const VERBS: Partial<Record<Claim["kind"], string>> = { rating: "had", "win-rate": "had", votes: "had" };

/** What a post said, to follow the subject's name: "was 64 points ahead of Lumen 2". */
export function saidOf(claim: Claim): string {
  const [stated] = phrases(claim);
  const verb =
    VERBS[claim.kind] ??
    (stated.startsWith("a ") ? "had made" : claim.kind === "rank" && !stated.startsWith("in ") ? "was in" : "was");
  return `${verb} ${stated}${asides(claim)}`;
}

/** "64 points ahead of Lumen 2", "First place among open-weights models". */
export const statementOf = (claim: Claim): string => capitalised(phrases(claim)[0] + asides(claim));

/** A verdict's label, and its one sentence: "Ash’s first place is shared." */
export function summaryOf(
  claim: Claim,
  verdict: Verdict,
  gist: Gist = PLAIN[verdict],
): Pick<VerdictOnDay, "verdict" | "label" | "headline"> {
  const who = whoOf(claim);
  const whose = who ? `${who}’s${verdict === "holds" || verdict === "caveat" ? "" : " claimed"}` : "The claimed";
  return { verdict, label: gist.label, headline: `${whose} ${phrases(claim)[1]}${asides(claim)} ${gist.predicate}.` };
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
  const where = gap === 0 ? "level with" : `${distance(gap, claim)} ${gap < 0 ? "behind" : "ahead of"}`;
  return `${called(own.subject, claim)} was ${where} ${title ? `${title}, ` : ""}${called(other, claim)}. That predicts ${winning(gap)}.`;
}

/** "Ash went from 1st on 10 March 2026 to 3rd on 10 April 2026." */
export function movementOf(claim: Claim, then: VerdictOnDay, now: VerdictOnDay): string {
  if (!then.shown || !now.shown) return now.shown ? now.reason : "No copy of a leaderboard shows how this has moved.";
  if (then.shown.reading.observed >= now.shown.reading.observed) {
    return `The leaderboard of ${dayOfBoard(then.shown)} is the latest that has been read, so nothing shows how it has moved since.`;
  }
  if (!then.figure || !now.figure) return now.reason;
  const subject = then.rows[0] ? called(then.rows[0], claim) : "The leaderboard";
  const rival = claim.rivalNamed ?? claim.rival;
  const [from, to] = [dayOfBoard(then.shown), dayOfBoard(now.shown)];
  const about = `${claim.kind === "rating" ? "’s rating" : ""}${rival ? `, set against ${rival},` : ""}`;
  if (then.figure === now.figure)
    return `${subject}${about} stood at ${now.figure}${asides(claim)} on both ${from} and ${to}.`;
  return `${subject}${about} went from ${then.figure}${asides(claim)} on ${from} to ${now.figure} on ${to}.`;
}
