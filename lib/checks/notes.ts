import { counted, grouped, listOf, percent, trimmed } from "../base/format.ts";
import { nearestNames } from "../base/nearest.ts";
import type { Row } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { expectedOdds, expectedScore, votesNeeded } from "../ratings/expectation.ts";
import { clearOfNoise, type Gap, hasInterval } from "../ratings/gap.ts";
import type { RankRule } from "../ratings/rank-range.ts";
import { ELO_SCALE, score } from "../ratings/score.ts";
import { canTie, splitByTies } from "../ratings/ties.ts";
import type { Step } from "../ratings/working.ts";
import type { Claim } from "./claim.ts";
import { measure } from "./measures.ts";
import { claimedPlace, describeScope, fieldOf, scopeFact } from "./places.ts";
import { explainRanges } from "./published-ranges.ts";
import { type CheckInput, claimRowsOn, gapOn, isAboutAGap, namesNeeded, rowsOf } from "./rows.ts";
import type { Check } from "./verdict.ts";
import {
  absence,
  distance,
  interval,
  lead,
  missingIntervals,
  points,
  rating,
  sentence,
  testAssumes,
  theBoard,
  theOtherBoard,
} from "./wording.ts";

interface Remark {
  sentence: string;
  steps?: Step[];
}

/** Something that a reader should know, and that changes no verdict. */
type Note = (input: CheckInput) => Remark[];

/** What a board says of a claim's rows, to follow "the board": the claim's own figure, else their ratings. */
function figuresOn(claim: Claim, at: BoardReading): Required<Remark> | null {
  const rows = claimRowsOn(claim, at);
  const measurement = measure(claim, rows);
  if (measurement) return { sentence: measurement.says, steps: measurement.steps };
  if (at.board.ranksOnly) return null;
  const ratings = rowsOf(rows).map((row) => `${row.name} at ${rating(row, claim)}`);
  return ratings.length > 0 ? { sentence: `rates ${listOf(ratings)}`, steps: [] } : null;
}

/** A verdict of unknown still shows what the board does say. */
const nearestFigure: Note = ({ claim, own, decided }) => {
  const figures = own && !decided && figuresOn(claim, own.at);
  return figures ? [{ ...figures, sentence: sentence(`${theBoard(own.at)} ${figures.sentence}`) }] : [];
};

const otherPool: Note = ({ claim, others }) =>
  others.flatMap(({ at }) => {
    const figures = figuresOn(claim, at);
    const missing = namesNeeded(claim).flatMap((name) => absence(at, name) ?? []);
    const says = [...(figures ? [figures.sentence] : []), ...missing];
    if (says.length === 0) return [];
    const warning = figures ? " That is another pool, so it neither confirms nor refutes the claim." : "";
    // A claim is never subtracted from another pool's figure, so only a gap has working to show.
    const steps = figures && isAboutAGap(claim) ? figures.steps : [];
    return [{ sentence: sentence(`${theOtherBoard(at)} ${listOf(says)}`) + warning, steps }];
  });

const MOST_NAMED = 12;

const whoWasCounted: Note = ({ claim, own }) => {
  if (!scopeFact(claim) || own?.at.board.ranksOnly || claimedPlace(claim, own)?.blind !== false) return [];
  const field = fieldOf(claim, own!.at.board);
  const names = field.slice(0, Math.max(MOST_NAMED, field.indexOf(own!.subject!) + 2)).map(({ name }) => name);
  if (field.length > names.length) names.push(`${grouped(field.length - names.length)} more below them`);
  return [{ sentence: `Counted as ${describeScope(claim)}, from the top: ${listOf(names)}.` }];
};

const clearGap: Note = ({ claim, own }) => {
  if (!isAboutAGap(claim) || !own?.gap || !clearOfNoise(own.gap.value)) return [];
  const [subject, rival] = [own.subject!, own.rival!];
  const overlap =
    Math.max(subject.low ?? Infinity, rival.low ?? Infinity) < Math.min(subject.high ?? 0, rival.high ?? 0);
  const although = overlap ? ", although the two ratings' own intervals overlap" : "";
  return [
    { sentence: `The board's gap is more than chance: its interval leaves out 0${although}. ${testAssumes(own)}` },
  ];
};

/** For a gap or a rank this is a caveat. */
const noIntervals: Note = ({ claim, own }) => {
  const missing = claim.kind === "rating" && own?.subject && missingIntervals(own);
  return missing ? [{ sentence: `The board ${missing}, so it does not say how sure the rating is.` }] : [];
};

function meaning(whose: string, gap: Gap, scale: number, claim: Claim): Remark {
  const expected = expectedScore(gap.gap, scale);
  const odds = expectedOdds(Math.abs(gap.gap), scale);
  const shown = (points: number): string => percent(score(points, scale), 1);
  const ends = hasInterval(gap) ? interval(shown(gap.low), shown(gap.high)) : "";
  const { tieRate } = claim;
  const split = tieRate && canTie(expected.value, tieRate) ? splitByTies(expected.value, tieRate) : null;
  const wins = split
    ? `: if ${percent(split.value.ties)} of votes are ties, it wins ${percent(split.value.wins, 1)}`
    : "";
  return {
    sentence:
      `${whose} gap of ${distance(gap.gap, claim)} gives ${claim.subject ?? "its subject"} an expected score of ` +
      `${shown(gap.gap)}${ends}, or odds of ${trimmed(odds.value)} to 1${gap.gap < 0 ? " against" : ""}. ` +
      `That counts a tie as half a win${wins}.`,
    steps: [...expected.steps, ...odds.steps, ...(split?.steps ?? [])],
  };
}

/** Of the board's gap if there is one, else of the claim's. */
const expectation: Note = ({ claim, own }) => {
  if (claim.kind !== "gap" && !(claim.kind === "order" && own?.gap)) return [];
  const scale = own?.at.board.scale ?? ELO_SCALE;
  if (own?.gap) return [meaning("The board's", own.gap.value, scale, claim)];
  const [low, high] = claim.interval ?? [null, null];
  return [meaning("The claimed", { gap: claim.value, low, high }, scale, claim)];
};

const votesToShow: Note = ({ claim, own }) => {
  if (claim.kind !== "gap" || claim.value === 0) return [];
  const { value, steps } = votesNeeded(claim.value, own?.at.board.scale);
  const votes = counted(value, "head-to-head vote");
  return [
    { sentence: `A gap of ${distance(claim.value, claim)} takes about ${votes} to stand out from chance.`, steps },
  ];
};

/** A lead looks larger against a rival picked from further down. */
const runnerUp: Note = ({ claim, own }) => {
  if (!own?.subject || !own.rival || own.at.board.excerpt || own.at.board.ranksOnly) return [];
  const { at, subject, rival } = own;
  const field = fieldOf(claim, at.board);
  const next = field[field.indexOf(subject) + 1];
  if (!next || next.rating <= rival.rating) return [];
  const { value: gap, steps } = gapOn(at.board, subject, next);
  const title = field[0] === subject ? "The runner-up" : "The next row down";
  const sentence = `${title} is ${next.name}, not ${rival.name}. The board puts ${lead(subject.name, next.name, gap, claim)}.`;
  return [{ sentence, steps }];
};

function words(name: string): string {
  return `${name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}.]+/gu, " ")
    .trim()} `;
}

/** One name is the other with more words, as "grok-4.1-thinking" is to "grok-4.1". */
function isVariant(name: string, other: string): boolean {
  return name.startsWith(other) || other.startsWith(name);
}

const wordsOfRows = new WeakMap<Row[], string[]>();

const similarNames: Note = ({ claim, own }) => {
  if (!own || own.at.board.ranksOnly) return [];
  const { rows } = own.at.board;
  const spelled =
    wordsOfRows.get(rows) ??
    wordsOfRows
      .set(
        rows,
        rows.map(({ name }) => words(name)),
      )
      .get(rows)!;
  const named = [claim.subject, claim.rival, claim.released];
  return rowsOf(own).flatMap(({ name }) => {
    const wanted = words(name);
    const variants = new Map(
      rows
        .filter((row, index) => isVariant(wanted, spelled[index]!) && !named.includes(row.name))
        .map((row) => [row.name, row]),
    );
    const alike = nearestNames(name, variants.keys()).map(
      (other) => `${other} (${points(variants.get(other)!.rating, claim)})`,
    );
    return alike.length > 0 ? [{ sentence: `The board also lists ${listOf(alike)}, easily taken for ${name}.` }] : [];
  });
};

const preliminary: Note = ({ own }) => {
  const names = (own ? rowsOf(own) : []).filter((row) => row.preliminary).map((row) => row.name);
  return names.length > 0 ? [{ sentence: `The board marks ${listOf(names)} as preliminary.` }] : [];
};

const RULE_WORDS: Record<RankRule, string> = {
  intervals: "Setting each row's interval against its rivals' intervals",
  ratings: "Setting each row's interval against its rivals' ratings",
};

const NAMES_SHOWN = 3;

const rankRule: Note = ({ claim, own }) => {
  // Only a fit has a covariance, and its ranges are our own.
  const [best] =
    claim.kind === "rank" && own && !own.at.board.gapMargin && !own.at.board.ranksOnly
      ? explainRanges(own.at.board)
      : [];
  if (!best) return [];
  const { rule, tested, exact, inconsistent } = best;
  const share = exact === tested ? `all ${grouped(tested)}` : `${grouped(exact)} of the ${grouped(tested)}`;
  const rounded = tested - exact - inconsistent.length;
  const rounding = rounded > 0 ? `, and ${grouped(rounded)} more within rounding` : "";
  const names = listOf(inconsistent.slice(0, NAMES_SHOWN));
  const which = inconsistent.length > NAMES_SHOWN ? `among them those of ${names}` : `for ${names}`;
  const rest = inconsistent.length > 0 ? ` It cannot explain ${counted(inconsistent.length, "range")}, ${which}.` : "";
  return [{ sentence: `${RULE_WORDS[rule]} gives ${share} rank ranges that the board prints${rounding}.${rest}` }];
};

const NOTES: Record<string, Note> = {
  "nearest-figure": nearestFigure,
  "other-pool": otherPool,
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
    note(input).map(({ sentence, steps = [] }): Check => ({ name, outcome: "note", sentence, steps })),
  );
}
