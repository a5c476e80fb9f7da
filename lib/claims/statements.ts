import { castOf } from "./cast.ts";
import { classify } from "./classify.ts";
import { type Comparison, comparisonsIn, statesMargin } from "./comparisons.ts";
import type { Dictionary } from "./dictionary.ts";
import { isUnasserted } from "./exclusions.ts";
import type { FoundClaim } from "./found.ts";
import { type Mention, mentionsIn, type Spot } from "./mention.ts";
import { type Earlier, isBoard, type Place, placesOf } from "./places.ts";
import { directionOf, hedgeOf, internalSignIn, isExpected, isPast } from "./qualifiers.ts";
import { type Described, describedRival, rivalOf } from "./rivals.ts";
import { type Sentence, spellingOf } from "./sentences.ts";
import { asSize } from "./stated-value.ts";
import { subjectsOf } from "./subjects.ts";
import type { Token } from "./tokens.ts";
import { speaksOfOtherScale, topicOf } from "./topic.ts";

/** A found claim, with all that the text leaves open about it. */
export interface Statement {
  claim: FoundClaim;
  /** Null for an engine's printed result. */
  sentence: Sentence | null;
  place: Place;
  /** Other places that its sentence names, where it has none of its own. */
  otherPlaces: Place[];
  /** Other names that may be the clause's subject. In an order that subject may be the one behind. */
  otherSubjects: string[];
  subjectIsBehind: boolean;
  /** "The gap between A and B" does not say who leads. */
  unsigned: boolean;
  described: Described | null;
}

const WITH_RIVAL = ["gap", "win-rate", "size"];
const OVERTAKES = /^(?:overt|pass|surpass|dethron|leapfrog|unseat|displac)/;
/** What else one model can be ahead of another in. */
const OTHER_MEASURE =
  /\b(?:benchmarks?|evals?|pric\w+|costs?|cheap\w*|speed|latency|faster|tokens?|downloads|tests?|vibes?|usage)\b|[$%]/i;

function measure({ kind, sentence, figure, token }: Mention, sign: number): Pick<FoundClaim, "value" | "interval"> {
  if (kind === "size") return { value: asSize(sentence.text, figure)!.value, interval: null };
  const { interval = null } = token;
  if (kind !== "gap" || sign > 0) return { value: figure.value, interval };
  return { value: 0 - figure.value, interval: interval && [0 - interval[1], 0 - interval[0]] };
}

const isComparison = (spot: Spot): spot is Comparison => spot.kind === "order";
const namesBoard = ({ tokens }: Sentence): boolean => tokens.some(({ symbol }) => symbol === "BOARD");

/** "Beats" is said of anything. It is a rating claim only between rows, where the talk is of a leaderboard. */
function claimsOrder(comparison: Comparison, figures: Mention[]): boolean {
  const { sentence, tokens, index } = comparison;
  const isMargin = (token: Token): boolean => figures.some((each) => each.token === token && each.kind === "gap");
  if (isUnasserted(comparison) || (statesMargin(comparison, isMargin) && !OVERTAKES.test(tokens[index]!.symbol)))
    return false;
  const { text, lead } = sentence;
  const clause =
    text
      .slice(0, tokens[index]!.start)
      .split(/;|, (?:and|but|while|though) |: /)
      .at(-1)! + text.slice(tokens[index]!.start).split(/[;,—] | at | for /)[0]!;
  const standing = figures.some(({ kind }) => kind !== "size" && kind !== "win-rate");
  if (speaksOfOtherScale(clause) || (OTHER_MEASURE.test(clause) && !/arena|lmsys|elo/i.test(clause))) return false;
  if (standing || namesBoard(sentence) || /\b(?:elo|leaderboard|rank)/i.test(text)) return true;
  const isAbove = (each: Sentence): boolean => each === lead[0] || each.block !== sentence.block;
  return (
    !OTHER_MEASURE.test(text) &&
    lead.some((each) => isAbove(each) && (namesBoard(each) || /#\d|\belo\b/i.test(each.text)))
  );
}

/** The grammar's steps, in order: each figure's kind, the comparisons, and then for each whose it is and where. */
export function statementsIn(sentence: Sentence, dictionary: Dictionary): Statement[] {
  const { text, tokens, block } = sentence;
  const mentions = mentionsIn(sentence, topicOf(sentence));
  classify(mentions);
  const figures = mentions.filter(({ kind }) => kind !== null);
  const comparisons = figures.length > 0 || dictionary.hasRows ? comparisonsIn(sentence) : [];
  const orders = dictionary.hasRows ? comparisons.filter((comparison) => claimsOrder(comparison, figures)) : [];
  const spots = [...figures, ...orders].sort((a, b) => a.index - b.index);
  const cast = spots.length > 0 ? castOf(tokens, comparisons) : [];
  const statements: Statement[] = [];
  let direction = 1;
  let lastGap = null as { subject: Token | undefined; rival: Token | null } | null;
  let earlier: (Omit<Earlier, "sameSubject"> & { subject: Token | undefined }) | null = null;
  for (const spot of spots) {
    const kind = spot.kind!;
    const { names, others, implied } = subjectsOf(spot, cast, dictionary.hasRows);
    const { places, end } = placesOf(spot, earlier && { ...earlier, sameSubject: earlier.subject === names[0] });
    const past = isPast(spot);
    if (!past) earlier = { spot, places, end: isComparison(spot) ? spot.index : end, subject: names[0] };
    const limit = figures.find(({ index, kind }) => index > spot.index && kind !== "rank")?.index ?? tokens.length;
    const described = kind === "gap" && names[0] ? describedRival(spot, spellingOf(names[0])) : null;
    const tied = !isComparison(spot) && WITH_RIVAL.includes(kind) ? rivalOf(spot, cast, names[0], limit) : null;
    // "91 Elo over Rook in generation and 70 in editing"
    const isSecond =
      kind === "gap" && !described && lastGap?.subject === names[0] && /^(?:\S+ )?(?:in|on|for|at) /.test(spot.after);
    const named: Token | null = tied ?? (isSecond ? (lastGap?.rival ?? null) : null);
    if (kind === "gap") lastGap = { subject: names[0], rival: named };
    if (!isComparison(spot) && kind === "gap") direction = directionOf(spot, direction);
    const figure = isComparison(spot)
      ? { value: null, interval: null, hedge: null }
      : { ...measure(spot, direction), hedge: hedgeOf(spot) };
    const rivals = isComparison(spot) ? spot.rivals.filter(({ names }) => names === "model") : [named];
    const unsigned = kind === "gap" && /\b(?:between|separat\w+|apart|within)\b/i.test(text);
    const behind = isComparison(spot) && !spot.ahead;
    for (const subject of names.length > 0 ? names.map(spellingOf) : [null]) {
      for (const rival of rivals.map((token) => token && spellingOf(token))) {
        for (const place of places) {
          const isOfRows = (): boolean => [subject, rival].some((name) => dictionary.rowsMeant(name!).length > 0);
          if (
            kind === "order" &&
            (subject === null || subject === rival || place.unexplained.length > 0 || !isOfRows())
          )
            continue;
          const boards = place.terms.filter(isBoard);
          const board = boards.map((term) => term.text).join(" ") || null;
          const claim: FoundClaim = {
            ...{
              kind,
              ...figure,
              subject: behind ? rival : subject,
              rival: behind ? subject : rival,
              board,
              quote: text,
            },
            scope: kind === "size" ? null : place.scope,
            internal: internalSignIn(text) ?? (namesBoard(sentence) ? null : internalSignIn(block.text)),
            expected: kind === "win-rate" && isExpected(spot),
            ...{ past, impliedSubject: implied, unexplained: place.unexplained, page: block.page },
          };
          const otherSubjects = [...new Set(others.map(spellingOf))].filter(
            (name) => name !== subject && name !== rival,
          );
          statements.push({
            claim,
            sentence,
            place,
            otherPlaces: [],
            otherSubjects,
            subjectIsBehind: behind,
            unsigned,
            described,
          });
        }
      }
    }
  }
  const places = [...new Set(statements.map(({ place }) => place))];
  for (const statement of statements) {
    const isOwn =
      statement.claim.kind === "rank" && statement.place.terms.some(({ type }) => type !== "site" && type !== "board");
    if (!isOwn && statement.claim.kind !== "rank")
      statement.otherPlaces = places.filter((place) => place !== statement.place);
  }
  return statements;
}
