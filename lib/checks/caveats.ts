import { type Absent, present } from "../base/collections.ts";
import { capitalised, counted, listOf, ordinal, spaced, trimmed } from "../base/format.ts";
import type { Row } from "../boards/board.ts";
import { evenMargin } from "../ratings/expectation.ts";
import { clearOfNoise } from "../ratings/gap.ts";
import { ELO_SCALE, gapFor } from "../ratings/score.ts";
import type { Step } from "../ratings/working.ts";
import { type Claim, isAboutAGap, isTie } from "./claim.ts";
import { type CheckInput, type ClaimRows, claimRowsOn, type OtherRows } from "./claim-rows.ts";
import { measure } from "./measures.ts";
import { allows, couldTop, fieldOf, isInScope, isUnranked, positionIn, type RowPlace } from "./places.ts";
import { gapOn, sharingRank, soleRow } from "./rows.ts";
import type { Check, Gist } from "./verdict.ts";
import {
  absence,
  called,
  describeScope,
  describeSetting,
  lead,
  missingIntervals,
  nounFor,
  otherPlaces,
  placeClaimed,
  rating,
  redirected,
  scopeFact,
  sentence,
  testAssumes,
  theOtherBoard,
} from "./wording.ts";

/** Why a figure that matches still does not tell the whole story. */
export interface Objection extends Gist {
  /** To follow "But". */
  clause: string;
  /** A further sentence, for the list of checks. */
  detail?: string | Absent;
  /** It changes what the figure is a figure of, so it is the news even where the figure is only near. */
  foremost?: true;
  /** The reason says as much without it. */
  implied?: boolean;
  steps?: Step[];
}

type Caveat = (input: CheckInput) => Objection | null;

export const MOST_NAMED = 3;

/** Rows on each side that are searched for the few whose margins overlap a row's. */
const NEIGHBOURS = 100;

const nameOrCount = (rows: Row[]): string =>
  rows.length > MOST_NAMED ? `${rows.length} others` : listOf(rows.map(({ name }) => name));

/** Where the model that shipped stands, in the claim's own terms if it has a rank or a rival. */
function releasedRow(
  { claim, at, board, subject }: ClaimRows,
  released: string,
): { says: string; steps?: Step[] } | null {
  const row = soleRow(board, released);
  if (!row) return null;
  const plain = { ...claim, subject: released, named: undefined };
  const measured = claim.kind !== "rating" && claim.kind !== "votes" && measure(claimRowsOn(plain, at));
  if (measured) return { says: measured.says };
  if (board.ranksOnly) return null;
  const gap = subject && gapOn(board, row, subject);
  const beside = gap ? `, which puts ${lead("it", "the variant", gap.value, claim)}` : "";
  return { says: `rates ${released} at ${rating(row, claim)}${beside}`, steps: gap?.steps };
}

const otherVariant: Caveat = (own) => {
  const { claim, board } = own;
  const { subject, variant } = claim;
  const released = claim.released === subject ? null : claim.released;
  if (subject === null || !(released || variant)) return null;
  const which = variant
    ? `the ${variant} variant, which the claim does not mention`
    : `a variant, and what was released is ${released}`;
  const plain = board && released ? releasedRow(own, released) : null;
  const missing = board && released && absence(board, released);
  return {
    label: variant ? `${capitalised(variant)} variant` : "Not the released model",
    predicate: `belongs to ${variant ? `its ${variant} variant` : "a variant, not to the released model"}`,
    clause: `the figure is for ${which}${plain ? `: the ${nounFor(board)} ${plain.says}` : ""}`,
    detail: missing && `The ${nounFor(board)} ${missing}.`,
    foremost: true,
    steps: plain?.steps,
  };
};

const otherSetting: Caveat = ({ claim, board, place, usual }) => {
  if (!board || !(claim.usual || usual)) return null;
  const measured = usual?.timely ? measure(usual) : null;
  // A setting flatters nobody whom the default view places as high or higher.
  const asHigh = usual?.timely && allows(usual.place?.places ?? null, { ...claim, hedge: "over" });
  if (asHigh || measured?.closeness === "matches") return null;
  const setting = spaced(
    measured && measured.closeness !== "undecided" && "only",
    describeSetting(board, usual?.board),
  );
  const byDefault = measured ? `: the site’s default view ${measured.says}` : "";
  return {
    label: capitalised(setting),
    predicate: `${place && !place.asClaimed ? "is possible" : "holds"} ${setting}`,
    clause: `that is ${setting}, which the claim does not mention${byDefault}`,
    foremost: true,
  };
};

const moved: Caveat = ({ at, decided }) => {
  const clause = at && decided && redirected(at);
  if (!clause) return null;
  return {
    label: "Address has moved",
    predicate: "fits a page that may be another leaderboard",
    clause,
    foremost: true,
  };
};

const estimated: Caveat = ({ claim, rows }) => {
  const names = listOf(rows.flatMap((row) => (row.estimated ? called(row, claim) : [])));
  const clause = `the leaderboard rates ${names} by an automatic estimate, and not from people’s votes`;
  return names ? { label: "Only an estimate", predicate: "rests on an automatic estimate", clause } : null;
};

const unranked: Caveat = ({ board, subject, place }) => {
  if (!place || !isUnranked(subject!, board)) return null;
  const clause = "the leaderboard itself leaves it out of its ranking";
  return { label: "Not ranked", predicate: "is not one that the leaderboard awards", clause };
};

const outOfScope: Caveat = ({ claim, subject, place }) => {
  if (!place) return null;
  const counts = isInScope({ ...claim, among: null }, subject!);
  // A board that says so of no row casts no doubt on this one.
  if (counts || (counts === null && place.blind)) return null;
  const clause = `the leaderboard does not ${counts === null ? "show that it is" : "list it"} among ${describeScope(claim)}`;
  return { label: "Not listed as one", predicate: "depends on counting it as one", clause };
};

const unsureScope: Caveat = ({ claim, place }) => {
  const span = place?.range ?? place?.places;
  if (!span || !place?.unsure.length) return null;
  const lowest = span[1] + place.unsure.length;
  if (claim.hedge === "over" && lowest <= claim.value) return null;
  const clause = `the leaderboard gives no clear ${scopeFact(claim)} for ${nameOrCount(place.unsure)}, so it could be as low as ${ordinal(lowest)}`;
  return { label: "Depends who counts", predicate: "depends on who is counted", clause };
};

function gistOfRange(claim: Claim, { places, asClaimed }: RowPlace, tied: boolean): Gist {
  if (!asClaimed) {
    const label = `Could be ${claim.hedge === "over" && claim.value > 1 ? `top ${claim.value}` : ordinal(claim.value)}`;
    return { label, predicate: `is possible${places ? `, though it is listed ${ordinal(places[0])}` : ""}` };
  }
  if (claim.value === 1 || (tied && !claim.hedge))
    return { label: `Shared ${placeClaimed(claim)}`, predicate: "is shared" };
  return { label: "Place not certain", predicate: "is right, but the race is close" };
}

const sharedRank: Caveat = ({ claim, board, subject, place }) => {
  if (!subject || !place?.range) return null;
  const { range, openEnded, asClaimed } = place;
  // "In the top 10" does not claim one place.
  if (!openEnded && (range[0] === range[1] || (claim.hedge === "over" && range[1] <= claim.value))) return null;
  const gist = gistOfRange(claim, place, Boolean(board.ranksOnly));
  if (board.ranksOnly)
    return { ...gist, clause: `it shares that rank with ${nameOrCount(sharingRank(board, subject))}` };
  const { rows } = fieldOf(claim, board);
  const [position] = positionIn(rows, subject);
  const close = rows
    .slice(Math.max(0, position - NEIGHBOURS), position + NEIGHBOURS)
    .filter((row) => row !== subject && couldTop(row, subject) && couldTop(subject, row));
  // A published range may follow another rule, and then these rows are not the ones behind it.
  const named = close.length > 0 && close.length === range[1] - range[0];
  const why = named ? `it is too close to ${nameOrCount(close)} to be sure` : "the results are too close to be sure";
  return {
    ...gist,
    clause: asClaimed ? `${why}: it could be ${otherPlaces(place)}` : why,
    // Where only the range bears the claim out, the verdict has given it already.
    implied: !asClaimed,
    detail: openEnded && "Rows are missing from the foot of the leaderboard, so the worst place is not known.",
  };
};

export const CHANCE: Objection = {
  label: "Could be chance",
  predicate: "could be chance",
  clause: "a gap that small could be chance",
};

const noise: Caveat = (own) => {
  const { claim, board, subject, rival, gap, place } = own;
  const paired = isAboutAGap(claim) && subject && rival && (gap || claim.kind === "order");
  if (!board || place?.range || !(place || paired)) return null;
  const clear = !place && gap ? clearOfNoise(gap.value) : null;
  // A gap that could be chance is just what a tie claims.
  if (clear || (clear === false && isTie(claim))) return null;
  if (clear === false)
    return {
      ...CHANCE,
      detail: `Its margin of error takes in 0, so either could be the stronger. ${testAssumes(board)}`,
    };
  const missing = missingIntervals(own);
  return {
    label: missing ? "As listed, no margin" : "Only part was read",
    predicate: "is right, but may be chance",
    clause: `the ${nounFor(board)} ${missing ?? "has rows missing"}, so that could be chance`,
  };
};

/** The named rival, here and on another board. A claim of first place that names none is a claim to lead them all. */
function rivalsOn({ claim, board, subject, rival }: ClaimRows, other: OtherRows): [Row, Row | null][] {
  if (rival) return [[rival, other.rival]];
  const field = claim.kind === "rank" && claim.value === 1 ? fieldOf(claim, board).rows : [];
  return field.filter((row) => row !== subject).map((row) => [row, other.find(row.name)]);
}

const reversal: Caveat = (own) => {
  const { claim, others } = own;
  if (!own.subject || claim.kind === "votes" || own.board.ranksOnly) return null;
  for (const other of others) {
    const { at, board, subject } = other;
    if (!subject || !other.timely || board.ranksOnly) continue;
    for (const [rivalHere, rival] of rivalsOn(own, other)) {
      if (!rival || (own.subject.rating - rivalHere.rating) * (subject.rating - rival.rating) >= 0) continue;
      const { value: gap, steps } = gapOn(board, subject, rival);
      // A board with no margins of its own is held to those of the claim's.
      const { gap: here, high } = gapOn(own.board, own.subject, rivalHere).value;
      if (!(clearOfNoise(gap) ?? (high !== null && Math.abs(gap.gap) > high - here))) continue;
      const there = lead(called(subject, other.claim), called(rival, other.claim), gap, claim);
      const clause = `the order reverses: ${theOtherBoard(at)} puts ${there}`;
      return { label: "Reversed elsewhere", predicate: "is reversed on another leaderboard", clause, steps };
    }
  }
  return null;
};

/** The post's own count, else the board's. A gap is no surer than its less-voted row. */
function votesBehind({ claim, subject, rows }: CheckInput): number | null {
  if (claim.votes !== null || !subject) return claim.votes;
  const counts = (isAboutAGap(claim) ? rows : [subject]).flatMap(({ votes }) => votes ?? []);
  return counts.length > 0 ? Math.min(...counts) : null;
}

/** Paired tests are rightly somewhat tighter than independent votes, so only under half the usual is suspect. */
export const SUSPECT_SHARE = 0.5;

export const TOO_SURE: Gist = { label: "Margin too small", predicate: "is less sure than stated" };

const narrowInterval: Caveat = (input) => {
  const { claim, board } = input;
  const votes = votesBehind(input);
  if (!claim.interval || !votes || !(claim.kind === "rating" || isAboutAGap(claim))) return null;
  const scale = board?.scale ?? ELO_SCALE;
  const [low, high] = claim.interval.map((end) => (claim.kind === "win-rate" ? gapFor(end, scale) : end));
  const claimed = Math.abs(high! - low!) / 2;
  const { value: usual, steps } = evenMargin(votes, claim.tieRate ?? 0, scale);
  if (!(claimed < usual * SUSPECT_SHARE)) return null;
  const even = `${counted(votes, "independent vote")} between even rivals`;
  const clause = `the claim’s margin of error, ±${trimmed(claimed, 1)} points, is under half of the ±${trimmed(usual, 1)} that ${even} would give`;
  return { ...TOO_SURE, clause, steps };
};

export const BEST_CASE: Objection = {
  label: "Best case only",
  predicate: "is only a best case",
  clause: "the words “up to” state a best case, and say nothing of the usual one",
};

/** The first that applies goes into the verdict's label and reason. */
const CAVEATS: Record<string, Caveat> = {
  "other-variant": otherVariant,
  "other-setting": otherSetting,
  moved,
  estimated,
  unranked,
  "out-of-scope": outOfScope,
  "unsure-scope": unsureScope,
  "shared-rank": sharedRank,
  noise,
  reversal,
  "narrow-interval": narrowInterval,
  "best-case": ({ claim }) => (claim.hedge === "up-to" ? BEST_CASE : null),
};

export function caveatsOf(input: CheckInput): (Objection & { name: string })[] {
  const found = Object.keys(CAVEATS).map((name) => {
    const objection = CAVEATS[name]!(input);
    return objection && { name, ...objection };
  });
  return present(found);
}

/** A caveat or an obstacle, as it stands in the list of checks. */
export function checkOf(
  found: Partial<Objection> & { name: string; clause: string },
  outcome: Check["outcome"],
): Check {
  const { name, clause, detail, steps = [] } = found;
  return { name, outcome, sentence: spaced(sentence(clause), detail), steps };
}
