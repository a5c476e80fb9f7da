import { spokenDay } from "../base/days.ts";
import { capitalised, spaced } from "../base/format.ts";
import { hasKnownScale, type Row } from "../boards/board.ts";
import { type Claim, isScoped, isTie } from "./claim.ts";
import { type ClaimRows, claimRowsOn } from "./claim-rows.ts";
import { SHIFTED } from "./outcomes.ts";
import { fieldOf } from "./places.ts";
import type { Judgement, VerdictOnDay } from "./verdict.ts";
import {
  called,
  categoryName,
  contests,
  dayOfBoard,
  describeScope,
  directionOf,
  distance,
  figure,
  hedged,
  inHundred,
  nounFor,
  otherPlaces,
  placeClaimed,
  scopeFact,
  variantName,
} from "./wording.ts";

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
      if (isTie(claim)) return was(`tied with ${rival}`, `tie with ${rival}`);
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
    const place = shown!.board.ranksOnly ? null : claimRowsOn(claim, shown!).place;
    const could = place?.range && place.range[0] < place.range[1] && otherPlaces(place);
    const among = scopeFact(claim) ? ` among ${describeScope(claim)}` : isScoped(claim) ? " among those compared" : "";
    return `put ${it} in ${figure} place${among}${could ? `, with results so close that it could be ${could}` : ""}`;
  }
  // What an order's gap comes to is left to its meaning.
  if (kind === "gap" || kind === "order")
    return `put ${it} ${kind === "order" ? figure.replace(/^.* points? /, "") : figure}`;
  return `gave ${it} ${kind === "rating" ? "a rating of " : kind === "win-rate" ? "an expected score of " : ""}${figure}`;
}

/** "64 points ahead of Lumen 2", "First place among open-weights models". */
export const statementOf = (claim: Claim): string => capitalised(phrases(claim).stated + asides(claim));

const IRREGULAR: Record<string, string> = { is: "was", holds: "held", does: "did", has: "had", fits: "fitted" };

/** A predicate in the past tense. Each of its clauses opens with its verb. */
function inThePast(predicate: string): string {
  const verbs = /^(?:\w+s|could be)\b|(?<=but |though it |the race )(?:is|may be)\b/g;
  return predicate.replace(verbs, (verb) => IRREGULAR[verb] ?? verb.replace(/s$/, "ed").replace(" be", " have been"));
}

/** By the label of the latest verdict. */
const SEQUELS: Record<string, string> = {
  "No longer true": " It no longer stands.",
  "True now": " It is true now.",
  "Not true now": " It is not true now.",
};

/** "Ash’s first place is shared." It goes into the past once the latest reading gives another verdict. */
function headlineOf(claim: Claim, { verdict, predicate }: VerdictOnDay, now: VerdictOnDay): string {
  const who = whoOf(claim);
  const whose = who ? `${who}’s${verdict === "holds" || verdict === "caveat" ? "" : " claimed"}` : "The claimed";
  const thing = `${whose} ${phrases(claim).thing}${asides(claim)}`;
  const sequel = SEQUELS[now.label] ?? "";
  if (verdict === "unknown") return `${thing} ${predicate}${sequel && " for its day"}.${sequel}`;
  if (now.verdict === verdict) return `${thing} ${predicate}.`;
  return `${thing} ${inThePast(predicate)}${verdict === "caveat" ? "" : " at the time"}.${sequel}`;
}

const GONE = "No longer listed";

/** A figure that was true on its day and has since moved did not fail. */
function labelNow({ date }: Claim, onTheDay: VerdictOnDay, now: VerdictOnDay): string {
  if (now.shown?.reading === onTheDay.shown?.reading && now.verdict === onTheDay.verdict) return now.label;
  // A copy that is too stale to show the claim's day shows an earlier one.
  const isStale = now.shown?.reading === onTheDay.shown?.reading && onTheDay.checks[0]?.name === "stale-reading";
  const isEarlier = isStale || (date && now.shown && now.shown.reading.observed < date);
  if (isEarlier && (now.verdict === "holds" || now.verdict === "fails"))
    return now.verdict === "holds" ? "True before it was said" : "Not true before it was said";
  if (now.verdict === "holds") return onTheDay.verdict === "holds" ? "Still holds" : "True now";
  if (now.verdict === "unknown") return onTheDay.figure && now.cell === "Name not found" ? GONE : now.label;
  if (now.verdict === "caveat") return now.label;
  if (onTheDay.verdict === "unknown") return "Not true now";
  return onTheDay.verdict === "fails" ? "Still not true" : "No longer true";
}

/** What was `found` on the latest reading, worded to stand beside the verdict on the day. That reading may be `stale`. */
export function verdictNow(claim: Claim, onTheDay: VerdictOnDay, found: VerdictOnDay, stale = false): VerdictOnDay {
  const label = labelNow(claim, onTheDay, found);
  const isRepeat = stale && found.figure && found.reason !== onTheDay.reason;
  const reason = spaced(found.reason, isRepeat && "That copy only repeats earlier ones, so it may be out of date.");
  const cell = found.verdict === "unknown" ? found.cell : (found.figure ?? found.cell);
  return { ...found, label, reason, cell: label === GONE ? null : cell };
}

/** The row that a place or a rating is best measured against: the leader, or for the leader the runner-up. */
function yardstick(claim: Claim, { board, subject }: ClaimRows): [Row, string] | null {
  const [top, second] = board.excerpt ? [] : fieldOf(claim, board).rows;
  const group = isScoped(claim) ? " in that group" : "";
  return top && second ? (top === subject ? [second, `the next best${group}`] : [top, `the top-rated${group}`]) : null;
}

/** What the gap behind a claim predicts: the claimed one for a gap, else the board's. */
function meaningOf(claim: Claim, { verdict, shown }: VerdictOnDay): string | null {
  const board = shown?.board;
  if (board && !hasKnownScale(board)) return null;
  const own = verdict !== "unknown" && shown && !shown.board.ranksOnly ? claimRowsOn(claim, shown) : null;
  const share = (gap: number): string => inHundred(gap, shown?.source === claim.pool ? board?.scale : undefined);
  const wins = (who: string, gap: number): string =>
    `${who} would win about ${share(gap)} head-to-head ${contests(claim, board)} in 100, a tie counting as half`;
  if (claim.kind === "gap" && !isTie(claim)) {
    const actual = own?.gap?.value.gap;
    const instead =
      actual !== undefined && share(actual) !== share(claim.value)
        ? ` By the ${nounFor(board)}’s own gap, it would win about ${share(actual)}.`
        : "";
    const who = variantName(claim) ?? whoOf(claim) ?? (claim.value < 0 ? "the weaker side" : "the stronger side");
    return `With a ${directionOf(claim.value, claim)} of ${distance(claim.value, claim)}, ${wins(who, claim.value)}.${instead}`;
  }
  if (!own?.subject || !["gap", "order", "rank", "rating"].includes(claim.kind)) return null;
  const [other, title] = own.rival ? [own.rival, null] : (yardstick(claim, own) ?? []);
  if (!other) return null;
  const gap = own.subject.rating - other.rating;
  const variant = variantName(claim);
  const size = Math.abs(gap) < 1 ? "less than a point" : distance(gap, claim);
  const where = gap === 0 ? "level with" : `${size} ${gap < 0 ? "behind" : "ahead of"}`;
  const who = claim.per ? own.subject.name : (variant ?? called(own.subject, own.claim));
  return `${variant ? capitalised(who) : who} was ${where} ${title ? `${title}, ` : ""}${called(other, own.claim)}. At that gap, ${wins(who, gap)}.`;
}

/** "Ash went from 1st on 10 March 2026 to 3rd on 10 April 2026." */
function movementOf(claim: Claim, then: VerdictOnDay, now: VerdictOnDay): string {
  if (!then.shown || !now.shown) return now.shown ? now.reason : "No copy of a leaderboard shows how this has moved.";
  const [from, to] = [dayOfBoard(then.shown), dayOfBoard(now.shown)];
  const [noun, read] = [nounFor(now.shown.board), spokenDay(now.shown.reading.observed)];
  if (then.shown.reading.observed >= now.shown.reading.observed || (from === to && then.figure === now.figure)) {
    const latest = `The ${noun} of ${to}${read === to ? "" : `, read on ${read},`} is the latest copy`;
    return `${latest}, so nothing shows how it has moved since.`;
  }
  // Figures on either side of a shift of the whole board would pass for the row's own move.
  if (!then.figure || !now.figure || now.label === SHIFTED.label) return now.reason;
  const subject = then.rows[0] ? called(then.rows[0], claimRowsOn(claim, then.shown).claim) : `The ${noun}`;
  const rival = claim.rivalNamed ?? claim.rival;
  const about = `${claim.kind === "rating" ? "’s rating" : ""}${rival ? `, set against ${rival},` : ""}`;
  if (then.figure === now.figure)
    return `${subject}${about} stood at ${now.figure}${asides(claim)} on both ${from} and ${to}.`;
  return `${subject}${about} went from ${then.figure}${asides(claim)} on ${from} to ${now.figure} on ${to}.`;
}

export function judgementOf(
  claim: Claim,
  onTheDay: VerdictOnDay,
  now: VerdictOnDay,
  wanted: Judgement["wanted"],
): Judgement {
  const [headline, movement] = [headlineOf(claim, onTheDay, now), movementOf(claim, onTheDay, now)];
  return { onTheDay, now, headline, meaning: meaningOf(claim, onTheDay), movement, wanted };
}
