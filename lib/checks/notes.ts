import { firstIndex, oncePer } from "../base/collections.ts";
import { counted, grouped, listOf, percent, trimmed } from "../base/format.ts";
import { nearestNames } from "../base/nearest.ts";
import { hasKnownScale, type Row } from "../boards/board.ts";
import { expectedOdds, expectedScore, votesNeeded } from "../ratings/expectation.ts";
import { clearOfNoise, hasInterval } from "../ratings/gap.ts";
import { ELO_SCALE, score } from "../ratings/score.ts";
import { canTie, splitByTies } from "../ratings/ties.ts";
import type { Step } from "../ratings/working.ts";
import { type CheckInput, MOST_NAMED } from "./caveats.ts";
import { isAboutAGap } from "./claim.ts";
import { measure } from "./measures.ts";
import { fieldOf } from "./places.ts";
import { explainRanges } from "./published-ranges.ts";
import { type ClaimRows, gapOn, indexBy, namesNeeded, rowsOf, wordsIn } from "./rows.ts";
import type { Check } from "./verdict.ts";
import {
  absence,
  called,
  contests,
  describeScope,
  distance,
  lead,
  lettersOf,
  likelyBetween,
  missingIntervals,
  nounFor,
  points,
  rating,
  scopeFact,
  sentence,
  testAssumes,
  theBoard,
  theOtherBoard,
} from "./wording.ts";

/** Something that a reader should know, and that changes no verdict: sentences, each with its working if it has any. */
type Note = (input: CheckInput) => (string | [string, Step[]])[];

/** What a board says of a claim's rows, to follow "the leaderboard": the claim's own figure, else their ratings. */
function figuresOn(rows: ClaimRows): { says: string; steps: Step[] } | null {
  const { claim, at } = rows;
  const ratings = at.board.ranksOnly ? [] : rowsOf(rows).map((row) => `${called(row, claim)} at ${rating(row, claim)}`);
  return measure(rows) ?? (ratings.length > 0 ? { says: `rates ${listOf(ratings)}`, steps: [] } : null);
}

/** A verdict of unknown still shows what the board does say. */
const nearestFigure: Note = ({ claim, own, decided }) => {
  const figures = own && !decided && (own.subject || own.rival || !claim.subject) && figuresOn(own);
  return figures ? [[sentence(`${theBoard(own.at, claim)} ${figures.says}`), figures.steps]] : [];
};

const otherPool: Note = ({ others }) =>
  others.flatMap((rows) => {
    const { claim, at } = rows;
    const figures = figuresOn(rows);
    const says = [...(figures ? [figures.says] : []), ...namesNeeded(claim).flatMap((name) => absence(at, name) ?? [])];
    if (says.length === 0) return [];
    const warning = figures ? " That is a separate contest, so it neither confirms nor refutes the claim." : "";
    // A claim is never subtracted from another pool's figure, so only a gap has working to show.
    const steps = figures && isAboutAGap(claim) ? figures.steps : [];
    return [[sentence(`${theOtherBoard(at)} ${listOf(says)}`) + warning, steps]];
  });

const listedAs: Note = ({ claim, own }) =>
  (own ? rowsOf(own) : [])
    .filter((row) => lettersOf(called(row, claim)) !== lettersOf(row.name))
    .map((row) => `The post’s ${called(row, claim)} is listed as ${row.name}.`);

const FEWEST_LISTED = 12;

const whoWasCounted: Note = ({ claim, own, place }) => {
  if (!scopeFact(claim) || place?.blind !== false) return [];
  const { rows } = fieldOf(claim, own!.at.board);
  const names = rows.slice(0, Math.max(FEWEST_LISTED, rows.indexOf(own!.subject!) + 2)).map(({ name }) => name);
  if (rows.length > names.length) names.push(`${grouped(rows.length - names.length)} more below them`);
  return [`Counted as ${describeScope(claim)}, from the top: ${listOf(names)}.`];
};

const clearGap: Note = ({ claim, own }) => {
  if (!isAboutAGap(claim) || !own?.gap || !clearOfNoise(own.gap.value)) return [];
  const [subject, rival] = [own.subject!, own.rival!];
  const overlap = hasInterval(subject) && hasInterval(rival) && subject.low < rival.high && rival.low < subject.high;
  const although = overlap ? ", although the two ratings’ own margins overlap" : "";
  const clear = `The ${nounFor(own.at.board)}’s gap is more than chance: it is larger than its margin of error${although}.`;
  return [`${clear} ${testAssumes(own)}`];
};

/** For a gap or a rank this is a caveat. */
const noIntervals: Note = ({ claim, own }) => {
  const missing = claim.kind === "rating" && own?.subject && !own.at.board.ranksOnly && missingIntervals(own);
  return missing ? [`The ${nounFor(own.at.board)} ${missing}, so it does not say how sure the rating is.`] : [];
};

/** Of the board's gap if there is one, else of the claim's. */
const expectation: Note = ({ claim, own }) => {
  if (claim.kind !== "gap" && !(claim.kind === "order" && own?.gap)) return [];
  if (own && !hasKnownScale(own.at.board)) return [];
  const scale = own?.at.board.scale ?? ELO_SCALE;
  const gap = own?.gap?.value ?? {
    gap: claim.value,
    low: claim.interval?.[0] ?? null,
    high: claim.interval?.[1] ?? null,
  };
  const expected = expectedScore(gap.gap, scale);
  const odds = expectedOdds(Math.abs(gap.gap), scale);
  const shown = (points: number): string => percent(score(points, scale), 1);
  const ends = hasInterval(gap) ? likelyBetween(shown(gap.low), shown(gap.high)) : "";
  const { tieRate } = claim;
  const split = tieRate && canTie(expected.value, tieRate) ? splitByTies(expected.value, tieRate) : null;
  const wins = split ? `: if ${percent(split.value.ties)} are ties, it wins ${percent(split.value.wins, 1)}` : "";
  const whose = own?.gap ? `${nounFor(own.at.board)}’s` : "claimed";
  const sentence =
    `The ${whose} gap of ${distance(gap.gap, claim)} gives ${claim.named ?? claim.subject ?? "its subject"} an expected score of ` +
    `${shown(gap.gap)}${ends}, or odds of ${trimmed(odds.value)} to 1${gap.gap < 0 ? " against" : ""}. ` +
    `That counts a tie as half a win${wins}.`;
  return [[sentence, [...expected.steps, ...odds.steps, ...(split?.steps ?? [])]]];
};

const votesToShow: Note = ({ claim, own, others }) => {
  if (claim.kind !== "gap" || claim.value === 0 || (own && !hasKnownScale(own.at.board))) return [];
  const { value, steps } = votesNeeded(claim.value, own?.at.board.scale);
  const needed = `${grouped(value)} head-to-head ${contests(claim, (own ?? others[0])?.at.board)}`;
  return [[`A gap of ${distance(claim.value, claim)} takes about ${needed} to stand out from chance.`, steps]];
};

/** A lead looks larger against a rival picked from further down. */
const runnerUp: Note = ({ claim, own }) => {
  if (!own?.gap || own.at.board.excerpt) return [];
  const [subject, rival] = [own.subject!, own.rival!];
  const { rows } = fieldOf(claim, own.at.board);
  const next = rows[rows.indexOf(subject) + 1];
  if (!next || next.rating <= rival.rating) return [];
  const { value: gap, steps } = gapOn(own.at.board, subject, next);
  const title = rows[0] === subject ? "the runner-up" : "the next one down";
  const leads = lead(called(subject, claim), next.name, gap, claim);
  return [[`For comparison, ${title} is ${next.name}: the ${nounFor(own.at.board)} puts ${leads}.`, steps]];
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

const similarNames: Note = ({ claim, own }) => {
  if (!own || own.at.board.ranksOnly) return [];
  const named = [claim.subject, claim.rival, claim.released];
  return rowsOf(own).flatMap(({ name }) => {
    const others = rowsAlike(own.at.board.rows, name).filter((row) => !named.includes(row.name));
    const ratings = new Map(others.sort((a, b) => b.rating - a.rating).map((row) => [row.name, row.rating]));
    const alike = nearestNames(name, ratings.keys()).map((other) => `${other} (${points(ratings.get(other)!, claim)})`);
    return alike.length > 0
      ? `The ${nounFor(own.at.board)} also lists ${listOf(alike)}, easily taken for ${name}.`
      : [];
  });
};

const preliminary: Note = ({ own }) => {
  const names = (own ? rowsOf(own) : []).flatMap((row) => (row.preliminary ? row.name : []));
  return names.length > 0 ? [`The leaderboard marks ${listOf(names)} as preliminary.`] : [];
};

const rankRule: Note = ({ claim, own }) => {
  // Only a fit has a covariance, and its ranges are our own.
  const board = claim.kind === "rank" ? own?.at.board : null;
  const [best] = board && !board.gapMargin && !board.ranksOnly ? explainRanges(board) : [];
  if (!best) return [];
  const { rule, tested, exact, inconsistent } = best;
  const share = exact === tested ? `all ${grouped(tested)}` : `${grouped(exact)} of the ${grouped(tested)}`;
  const rounded = tested - exact - inconsistent.length;
  const rounding = rounded > 0 ? `, and ${grouped(rounded)} more within rounding` : "";
  const names = listOf(inconsistent.slice(0, MOST_NAMED));
  const which = inconsistent.length > MOST_NAMED ? `among them those of ${names}` : `for ${names}`;
  const rest = inconsistent.length > 0 ? ` It cannot explain ${counted(inconsistent.length, "range")}, ${which}.` : "";
  const method = `Setting each row’s interval against its rivals’ ${rule}`;
  return [`${method} gives ${share} rank ranges that the leaderboard prints${rounding}.${rest}`];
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
  return Object.entries(NOTES).flatMap(([name, note]) =>
    note(input).map((said): Check => {
      const [sentence, steps] = typeof said === "string" ? [said, []] : said;
      return { name, outcome: "note", sentence, steps };
    }),
  );
}
