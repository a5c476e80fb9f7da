import { counted, listOf, trimmed } from "../base/format.ts";
import type { Board, Row } from "../boards/board.ts";
import { evenMargin } from "../ratings/expectation.ts";
import { clearOfNoise } from "../ratings/gap.ts";
import { ELO_SCALE, gapFor } from "../ratings/score.ts";
import type { Step } from "../ratings/working.ts";
import type { Claim } from "./claim.ts";
import { measure } from "./measures.ts";
import { claimedPlace, describePlaces, describeScope, fieldOf, isInScope, isUnranked, scopeFact } from "./places.ts";
import { type CheckInput, type ClaimRows, claimRowsOn, gapOn, isAboutAGap, rowsOf, soleRow } from "./rows.ts";
import { isTimely } from "./timing.ts";
import { absence, lead, missingIntervals, rating, sentence, testAssumes, theBoard, theOtherBoard } from "./wording.ts";

/** Why a figure that matches still does not tell the whole story. */
interface Objection {
  /** The gist, to end the verdict's one sentence after "but". */
  but: string;
  sentence: string;
  steps: Step[];
}

type Caveat = (input: CheckInput) => Objection | null;

const otherVariant: Caveat = ({ claim, own }) => {
  const { subject, variant } = claim;
  const released = claim.released === subject ? null : claim.released;
  if (subject === null || !(released || variant)) return null;
  const unsaid = variant && `the ${variant} variant, which the post does not mention`;
  const opening = `The figure is for ${subject}, ${unsaid || `and what was released is ${released}`}.`;
  const but = unsaid ? `that is ${unsaid}` : `what was released is ${released}`;
  if (!own || !released) return { but, sentence: opening, steps: [] };
  const { at } = own;
  const row = soleRow(at.board, released);
  const plain = { ...claim, subject: released };
  const measured = row && measure(plain, claimRowsOn(plain, at));
  const gap = row && own.subject && !at.board.ranksOnly ? gapOn(at.board, row, own.subject) : null;
  const says = gap
    ? `rates ${released} at ${rating(row!, claim)}, which puts ${lead("it", subject, gap.value, claim)}`
    : (measured?.says ?? absence(at, released));
  return {
    but: variant && measured ? `${but}: it ${measured.says}` : but,
    sentence: says ? `${opening} ${sentence(`${theBoard(at)} ${says}`)}` : opening,
    steps: gap?.steps ?? [],
  };
};

/** "with style control". */
function describeSetting({ settings }: Board, usual: Board | undefined): string {
  const [key, value] = Object.entries(settings).find(([key, value]) => usual?.settings[key] !== value) ?? [];
  if (typeof value !== "boolean") return "under a setting";
  return `${value ? "with" : "without"} ${key!.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)}`;
}

const otherSetting: Caveat = ({ claim, own, usual }) => {
  if (!own || !(claim.usual || usual)) return null;
  const measured = usual && isTimely(usual) ? measure(claim, claimRowsOn(claim, usual.at)) : null;
  if (measured?.closeness === "matches") return null;
  const setting = describeSetting(own.at.board, usual?.at.board);
  const only = measured && measured.closeness !== "undecided" ? "true only " : "";
  const byDefault = measured ? `: the site's default board ${measured.says}` : "";
  const but = `that is ${only}${setting}, which the post does not mention${byDefault}`;
  return { but, sentence: `The figure ${but.slice("that ".length)}.`, steps: [] };
};

const unranked: Caveat = ({ claim, own }) => {
  if (!claimedPlace(claim, own) || !isUnranked(own!.subject!, own!.at.board)) return null;
  return {
    but: "the board itself leaves it out of its ranking",
    sentence: `The board lists ${claim.subject} but gives it no rank, although it ranks other rows.`,
    steps: [],
  };
};

const outOfScope: Caveat = ({ claim, own }) => {
  if (!claimedPlace(claim, own) || isInScope({ ...claim, among: null }, own!.subject!) !== false) return null;
  const but = `the board does not list it among ${describeScope(claim)}`;
  return { but, sentence: `The board does not list ${claim.subject} among ${describeScope(claim)}.`, steps: [] };
};

const unsureScope: Caveat = ({ claim, own }) => {
  const place = claimedPlace(claim, own);
  const span = place?.range ?? place?.places;
  if (!span || !place?.unsure.length) return null;
  const { unsure } = place;
  const names = unsure.length > 3 ? counted(unsure.length, "row") : listOf(unsure.map(({ name }) => name));
  const but = `it gives no ${scopeFact(claim)} for ${names}, which could be above it`;
  const places = describePlaces([span[0], span[1] + unsure.length]);
  return {
    but,
    sentence: `The board gives no ${scopeFact(claim)} for ${names}, so the place could be anywhere from ${places}.`,
    steps: [],
  };
};

const sharedRank: Caveat = ({ claim, own }) => {
  const place = claimedPlace(claim, own);
  if (!place?.range) return null;
  const { range, openEnded } = place;
  if (range[0] === range[1] && !openEnded) return null;
  // "In the top 10" does not claim one place.
  if (claim.hedge === "over" && range[1] <= claim.value && !openEnded) return null;
  const cut = openEnded ? " Rows are missing from the foot of the board, so the worst place is not known." : "";
  return {
    but: "the results are too close to fix one place",
    sentence: `Within the margins of error, ${claim.subject} could stand anywhere from ${describePlaces(range, openEnded)}.${cut}`,
    steps: [],
  };
};

function untestable(own: ClaimRows, what: string): Objection {
  const missing = missingIntervals(own);
  const cause = missing ?? "has rows missing";
  return {
    but: `it ${cause}, so ${what} may be down to chance`,
    sentence: `The board ${cause}, so there is no telling whether ${what} is more than chance.`,
    steps: [],
  };
}

const noise: Caveat = ({ claim, own }) => {
  if (!own) return null;
  const place = claimedPlace(claim, own);
  if (place) return place.range ? null : untestable(own, "the order");
  if (claim.kind === "order" && own.at.board.ranksOnly) return untestable(own, "the order");
  if (!isAboutAGap(claim) || !own.gap) return null;
  const clear = clearOfNoise(own.gap.value);
  if (clear === null) return untestable(own, "the gap");
  if (clear) return null;
  const gap = lead(claim.subject!, claim.rival!, own.gap.value, claim);
  return {
    but: "a gap that small could be chance",
    sentence: `The board puts ${gap}; that interval includes 0, so either could be the stronger. ${testAssumes(own)}`,
    steps: [],
  };
};

/** The named rival. A claim of first place that names none is a claim to lead them all. */
function rivalsOf(claim: Claim, { at, rival }: ClaimRows): Row[] {
  if (rival) return [rival];
  return claim.kind === "rank" && claim.value === 1
    ? fieldOf(claim, at.board).filter((row) => row.name !== claim.subject)
    : [];
}

const reversal: Caveat = ({ claim, own, others }) => {
  if (!own?.subject || claim.kind === "votes" || own.at.board.ranksOnly) return null;
  const { name, rating } = own.subject;
  const here = new Map(rivalsOf(claim, own).map((row) => [row.name, rating - row.rating]));
  for (const { at } of others.filter(isTimely)) {
    const subject = soleRow(at.board, name);
    if (!subject || at.board.ranksOnly) continue;
    const rival = at.board.rows.find(
      (row) => (here.get(row.name) ?? 0) * (subject.rating - row.rating) < 0 && soleRow(at.board, row.name),
    );
    if (!rival) continue;
    const { value: gap, steps } = gapOn(at.board, subject, rival);
    const there = `${theOtherBoard(at)} puts ${lead(name, rival.name, gap, claim)}`;
    return {
      but: `the order reverses on the “${at.source}” board`,
      sentence: sentence(`the order reverses: ${there}`),
      steps,
    };
  }
  return null;
};

/** Paired tests are rightly somewhat tighter than independent votes, so only under half the usual is suspect. */
const SUSPECT_SHARE = 0.5;

/** The post's own count, else the board's. A gap is no surer than its less-voted row. */
function votesBehind({ claim, own }: CheckInput): number | null {
  if (claim.votes !== null || !own?.subject) return claim.votes;
  const counts = (isAboutAGap(claim) ? rowsOf(own) : [own.subject]).flatMap(({ votes }) => votes ?? []);
  return counts.length > 0 ? Math.min(...counts) : null;
}

const narrowInterval: Caveat = (input) => {
  const { claim, own } = input;
  const votes = votesBehind(input);
  if (!claim.interval || !votes || !(claim.kind === "rating" || isAboutAGap(claim))) return null;
  const scale = own?.at.board.scale ?? ELO_SCALE;
  const [low, high] = claim.interval.map((end) => (claim.kind === "win-rate" ? gapFor(end, scale) : end));
  const claimed = Math.abs(high! - low!) / 2;
  const { value: usual, steps } = evenMargin(votes, claim.tieRate ?? 0, scale);
  if (!(claimed < usual * SUSPECT_SHARE)) return null;
  return {
    but: `its stated margin of error is too small for ${counted(votes, "vote")}`,
    sentence: `The claim gives a margin of ±${trimmed(claimed, 1)} points, under half of the ±${trimmed(usual, 1)} that ${counted(votes, "independent vote")} between even rivals would give.`,
    steps,
  };
};

const bestCase: Caveat = ({ claim }) => {
  if (claim.hedge !== "up-to") return null;
  return {
    but: "“up to” states only a best case",
    sentence: "“Up to” states a best case, and says nothing of the usual one.",
    steps: [],
  };
};

/** The first that applies goes into the verdict's reason. */
const CAVEATS: Record<string, Caveat> = {
  "other-variant": otherVariant,
  "other-setting": otherSetting,
  unranked,
  "out-of-scope": outOfScope,
  "unsure-scope": unsureScope,
  "shared-rank": sharedRank,
  noise,
  reversal,
  "narrow-interval": narrowInterval,
  "best-case": bestCase,
};

export function caveatsOf(input: CheckInput): (Objection & { name: string })[] {
  return Object.entries(CAVEATS).flatMap(([name, caveat]) => {
    const objection = caveat(input);
    return objection ? [{ name, ...objection }] : [];
  });
}
