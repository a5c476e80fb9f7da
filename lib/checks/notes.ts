import { type Absent, firstIndex, oncePer, present } from "../base/collections.ts";
import { counted, grouped, listOf, percent, spaced, trimmed } from "../base/format.ts";
import { nearestNames } from "../base/nearest.ts";
import { hasKnownScale, type Row } from "../boards/board.ts";
import { expectedOdds, expectedScore, votesNeeded } from "../ratings/expectation.ts";
import { clearOfNoise, hasInterval } from "../ratings/gap.ts";
import { ELO_SCALE } from "../ratings/score.ts";
import { canTie, splitByTies } from "../ratings/ties.ts";
import type { Step } from "../ratings/working.ts";
import { MOST_NAMED } from "./caveats.ts";
import { isAboutAGap } from "./claim.ts";
import { type CheckInput, type ClaimRows, namesNeeded } from "./claim-rows.ts";
import { measure } from "./measures.ts";
import { explainRanges, fieldOf } from "./places.ts";
import { gapOn, indexBy, wordsIn } from "./rows.ts";
import type { Check } from "./verdict.ts";
import {
  absence,
  called,
  contests,
  describeScope,
  distance,
  lead,
  lettersOf,
  missingIntervals,
  nounFor,
  points,
  rating,
  scopeFact,
  scoreOf,
  sentence,
  testAssumes,
  theBoard,
  theOtherBoard,
} from "./wording.ts";

/** A sentence or two, with the working behind it if there is any. */
type Said = string | Pick<Check, "sentence" | "steps">;

/** Something that a reader should know, and that changes no verdict. */
type Note = (input: CheckInput) => Said | Absent | (Said | Absent)[];

/** What a board says of a claim's rows, to follow "the leaderboard": the claim's own figure, else their ratings. */
function figuresOn(on: ClaimRows): { says: string; steps: Step[] } | null {
  const { claim, board, rows } = on;
  const ratings = board.ranksOnly ? [] : rows.map((row) => `${called(row, claim)} at ${rating(row, claim)}`);
  return measure(on) ?? (ratings.length > 0 ? { says: `rates ${listOf(ratings)}`, steps: [] } : null);
}

/** A verdict of unknown still shows what the board does say. */
const nearestFigure: Note = (own) => {
  const { claim, at, rows, decided } = own;
  const figures = at && !decided && (rows.length > 0 || !claim.subject) && figuresOn(own);
  return figures && { sentence: sentence(`${theBoard(at, claim)} ${figures.says}`), steps: figures.steps };
};

const otherPool: Note = ({ others }) =>
  others.map((other) => {
    const { claim, at, board } = other;
    const figures = figuresOn(other);
    const says = listOf(present([figures?.says, ...namesNeeded(claim).map((name) => absence(board, name))]));
    const warning = figures && "That is a separate contest, so it neither confirms nor refutes the claim.";
    // A claim is never subtracted from another pool's figure, so only a gap has working to show.
    const steps = figures && isAboutAGap(claim) ? figures.steps : [];
    return says && { sentence: spaced(sentence(`${theOtherBoard(at)} ${says}`), warning), steps };
  });

const listedAs: Note = ({ claim, rows }) =>
  rows
    .filter((row) => lettersOf(called(row, claim)) !== lettersOf(row.name))
    .map((row) => `The post’s ${called(row, claim)} is listed as ${row.name}.`);

const FEWEST_LISTED = 12;

const whoWasCounted: Note = ({ claim, board, subject, place }) => {
  if (!scopeFact(claim) || !place || place.blind) return null;
  const { rows } = fieldOf(claim, board);
  const names = rows.slice(0, Math.max(FEWEST_LISTED, rows.indexOf(subject!) + 2)).map(({ name }) => name);
  if (rows.length > names.length) names.push(`${grouped(rows.length - names.length)} more below them`);
  return `Counted as ${describeScope(claim)}, from the top: ${listOf(names)}.`;
};

const clearGap: Note = ({ claim, board, subject, rival, gap }) => {
  if (!isAboutAGap(claim) || !gap || !subject || !rival || !clearOfNoise(gap.value)) return null;
  const overlap = hasInterval(subject) && hasInterval(rival) && subject.low < rival.high && rival.low < subject.high;
  const although = overlap ? ", although the two ratings’ own margins overlap" : "";
  return `The ${nounFor(board)}’s gap is more than chance: it is larger than its margin of error${although}. ${testAssumes(board)}`;
};

/** For a gap or a rank this is a caveat. */
const noIntervals: Note = (own) => {
  const missing = own.claim.kind === "rating" && own.subject && !own.board.ranksOnly && missingIntervals(own);
  return missing && `The ${nounFor(own.board)} ${missing}, so it does not say how sure the rating is.`;
};

/** Of the board's gap if there is one, else of the claim's. */
const expectation: Note = ({ claim, board, gap: found }) => {
  const { kind, value, interval, tieRate } = claim;
  if (!(kind === "gap" || (kind === "order" && found)) || (board && !hasKnownScale(board))) return null;
  const scale = board?.scale ?? ELO_SCALE;
  const gap = found?.value ?? { gap: value, low: interval?.[0] ?? null, high: interval?.[1] ?? null };
  const expected = expectedScore(gap.gap, scale);
  const odds = expectedOdds(Math.abs(gap.gap), scale);
  const split = tieRate && canTie(expected.value, tieRate) ? splitByTies(expected.value, tieRate) : null;
  const wins = split ? `: if ${percent(split.value.ties)} are ties, it wins ${percent(split.value.wins, 1)}` : "";
  const whose = found ? `${nounFor(board)}’s` : "claimed";
  const sentence =
    `The ${whose} gap of ${distance(gap.gap, claim)} gives ${claim.named ?? claim.subject ?? "its subject"} an expected score of ` +
    `${scoreOf(gap, scale, (share) => percent(share, 1))}, or odds of ${trimmed(odds.value)} to 1${gap.gap < 0 ? " against" : ""}. ` +
    `That counts a tie as half a win${wins}.`;
  return { sentence, steps: [...expected.steps, ...odds.steps, ...(split?.steps ?? [])] };
};

const votesToShow: Note = ({ claim, board, others }) => {
  if (claim.kind !== "gap" || claim.value === 0 || (board && !hasKnownScale(board))) return null;
  const { value, steps } = votesNeeded(claim.value, board?.scale);
  const needed = `${grouped(value)} head-to-head ${contests(claim, board ?? others[0]?.board)}`;
  return {
    sentence: `A gap of ${distance(claim.value, claim)} takes about ${needed} to stand out from chance.`,
    steps,
  };
};

/** A lead looks larger against a rival picked from further down. */
const runnerUp: Note = ({ claim, board, subject, rival, gap }) => {
  if (!gap || !subject || !rival || board.excerpt) return null;
  const { rows } = fieldOf(claim, board);
  const next = rows[rows.indexOf(subject) + 1];
  if (!next || next.rating <= rival.rating) return null;
  const { value, steps } = gapOn(board, subject, next);
  const title = rows[0] === subject ? "the runner-up" : "the next one down";
  const leads = lead(called(subject, claim), next.name, value, claim);
  return { sentence: `For comparison, ${title} is ${next.name}: the ${nounFor(board)} puts ${leads}.`, steps };
};

const byWords = indexBy(({ name }) => wordsIn(name));
const sortedWords = oncePer((rows: Row[]) => [...byWords(rows).keys()].sort());

/** One name is the other with more words, as "grok-4.1-thinking" is to "grok-4.1". */
function rowsAlike(rows: Row[], name: string): Row[] {
  const [wanted, sorted] = [wordsIn(name), sortedWords(rows)];
  const from = (words: string): number => firstIndex(sorted.length, (index) => sorted[index]! > words);
  const shorter = [...wanted.matchAll(/ /g)].map(({ index }) => wanted.slice(0, index + 1));
  const longer = sorted.slice(from(wanted), from(`${wanted}\uffff`));
  return [...shorter, ...longer].flatMap((words) => byWords(rows).get(words) ?? []);
}

const similarNames: Note = ({ claim, board, rows }) => {
  if (!board || board.ranksOnly) return null;
  const named = [claim.subject, claim.rival, claim.released];
  return rows.map(({ name }) => {
    const others = rowsAlike(board.rows, name).filter((row) => !named.includes(row.name));
    const ratings = new Map(others.sort((a, b) => b.rating - a.rating).map((row) => [row.name, row.rating]));
    const alike = nearestNames(name, ratings.keys()).map((other) => `${other} (${points(ratings.get(other)!, claim)})`);
    return alike.length > 0 && `The ${nounFor(board)} also lists ${listOf(alike)}, easily taken for ${name}.`;
  });
};

const preliminary: Note = ({ rows }) => {
  const names = rows.flatMap((row) => (row.preliminary ? row.name : []));
  return names.length > 0 && `The leaderboard marks ${listOf(names)} as preliminary.`;
};

const rankRule: Note = ({ claim, board }) => {
  // Only a fit has a covariance, and its ranges are our own.
  const [best] = claim.kind === "rank" && board && !board.gapMargin && !board.ranksOnly ? explainRanges(board) : [];
  if (!best) return null;
  const { rule, tested, exact, inconsistent } = best;
  const share = exact === tested ? `all ${grouped(tested)}` : `${grouped(exact)} of the ${grouped(tested)}`;
  const rounded = tested - exact - inconsistent.length;
  const rounding = rounded > 0 ? `, and ${grouped(rounded)} more within rounding` : "";
  const names = listOf(inconsistent.slice(0, MOST_NAMED));
  const which = inconsistent.length > MOST_NAMED ? `among them those of ${names}` : `for ${names}`;
  const rest = inconsistent.length > 0 ? ` It cannot explain ${counted(inconsistent.length, "range")}, ${which}.` : "";
  const method = `Setting each row’s interval against its rivals’ ${rule}`;
  return `${method} gives ${share} rank ranges that the leaderboard prints${rounding}.${rest}`;
};

const NOTES: Record<string, Note> = {
  "nearest-figure": nearestFigure,
  "other-pool": otherPool,
  "listed-as": listedAs,
  counted: whoWasCounted,
  "clear-of-noise": clearGap,
  "no-intervals": noIntervals,
  "expected-score": expectation,
  "votes-needed": votesToShow,
  "runner-up": runnerUp,
  "similar-names": similarNames,
  preliminary,
  "rank-rule": rankRule,
};

export function notesOn(input: CheckInput): Check[] {
  const checks: Check[] = [];
  for (const name in NOTES) {
    const found = NOTES[name]!(input);
    for (const said of Array.isArray(found) ? found : [found])
      if (said)
        checks.push({ name, outcome: "note", ...(typeof said === "string" ? { sentence: said, steps: [] } : said) });
  }
  return checks;
}
