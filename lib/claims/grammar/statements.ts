import { unique } from "../../base/collections.ts";
import type { Dictionary } from "../dictionary.ts";
import { type FoundClaim, isTie } from "../found.ts";
import { modelsIn, rankingOf, type Sentence, spellingOf } from "../sketch/sentences.ts";
import { sketchOf, type Token } from "../sketch/tokens.ts";
import { asSize } from "../stated-value.ts";
import { castOf } from "./cast.ts";
import { classify } from "./classify.ts";
import { type Comparison, comparisonsIn, listAt } from "./comparisons.ts";
import { isExcluded } from "./exclusions.ts";
import { type Mention, mentionsIn, type Spot } from "./mention.ts";
import { claimsOrder } from "./orders.ts";
import type { Subjects } from "./owners.ts";
import { phraseOf } from "./phrase.ts";
import { isBoard, type Place, placesOf } from "./places.ts";
import { directionOf, hedgeOf, internalSignIn, isExpected, isPast } from "./qualifiers.ts";
import { type Quantifiers, quantifiersOf } from "./quantifiers.ts";
import { type Described, describedRival, pointsToRival, rivalOf } from "./rivals.ts";
import { subjectsOf } from "./subjects.ts";
import { topicOf } from "./topic.ts";
import { unreadAround } from "./unread.ts";

/** A found claim, with all that the text leaves open about it. */
export interface Statement {
  claim: FoundClaim;
  /** Null for an engine's printed result. */
  sentence: Sentence | null;
  place: Place;
  /** Other places that its sentence names, and other names that may be its clause's subject. */
  otherPlaces?: Place[];
  otherSubjects?: string[];
  /** Another name may act in its clause. */
  guessed?: boolean;
  /** Words in its clause that may change its meaning. */
  unread?: string | null;
  /** In an order, the clause's subject may be the one behind. */
  subjectIsBehind?: boolean;
  /** "The gap between A and B" does not say who leads. */
  unsigned?: boolean;
  /** A bare number, which no word calls a rating. */
  bare?: boolean;
  described?: Described | null;
  /** For a gap whose words point to a rival that was not found: the passage's models. */
  mayBeRivals?: string[];
  quantifiers?: Quantifiers;
}

/** A figure or a comparison, with whose it is and where. */
interface Parsed {
  spot: Mention | Comparison;
  subjects: Subjects;
  /** The subject by grammar alone. */
  read: Token | undefined;
  rivals: (Token | null)[];
  described: Described | null;
  /** For a gap: 1 if its subject leads, and −1 if it trails. */
  direction: number;
  places: Place[];
  /** Where its phrase ends. */
  end: number;
  past: boolean;
}

const OF_A_ROW = ["rank", "gap", "rating"];
const UNSIGNED = /\b(?:between|separat\w+|apart|within|(?:gap|difference|distance) (?:to|with|from))\b/i;
const RATING_WORD = /elo|rat(?:ed|ing)|scor/;

const isBare = ({ kind, before, after }: Spot): boolean =>
  kind === "rating" && !RATING_WORD.test(`${before.slice(-32)} ${after.slice(0, 12)}`);
const isComparison = (spot: Parsed["spot"]): spot is Comparison => spot.kind === "order";

/** Where grammar leaves a choice, a rating belongs to the row that has it, and so does the rest of its clause. */
function corrected(subjects: Subjects, spot: Parsed["spot"], earlier: Parsed[], dictionary: Dictionary): Subjects {
  const { names, others } = subjects;
  const rates = (token: Token): boolean =>
    !isComparison(spot) && spot.kind === "rating" && dictionary.rates(spellingOf(token), spot.figure.value);
  if (names.some(rates)) return { ...subjects, guessed: false };
  const owner = others.find(rates);
  if (owner) return { names: [owner], others: [], implied: !spot.tokens.includes(owner) };
  // "Rook (rook-5-chat) scores 1273, below Saga"
  const last = earlier.at(-1);
  const [holder] = last?.subjects.names ?? [];
  const runsOn =
    last &&
    /^(?:elo |so far )?[,(](?: which(?: [a-z]+){0,3}| [a-z]+)?$/.test(
      sketchOf(spot.tokens.slice(last.spot.end, spot.index)),
    );
  const isRival = castOf(spot.sentence).some(({ token, part }) => token === holder && part === "rival");
  if ((spot.kind === "order" || spot.kind === "gap") && runsOn && last.spot.kind === "rating" && holder && !isRival)
    return last.subjects;
  const shown = earlier.findLast(
    (each) => each.spot.kind === "rating" && each.read === names[0] && each.subjects.implied,
  );
  return shown && names.length < 2 && spot.kind !== "rating" ? shown.subjects : subjects;
}

/** `earlier` are the sentence's claims so far, and `limit` the place where its next starts. */
function parse(
  spot: Parsed["spot"],
  earlier: Parsed[],
  limit: number,
  isRated: boolean,
  dictionary: Dictionary,
): Parsed {
  const read = subjectsOf(spot, dictionary);
  const subjects = corrected(read, spot, earlier, dictionary);
  const [subject] = subjects.names;
  const last = earlier.findLast(({ past }) => !past);
  const placed = placesOf(spot, last ? { ...last, sameSubject: last.subjects.names[0] === subject } : null, isRated);
  const parsed = {
    spot,
    subjects,
    read: read.names[0],
    ...placed,
    past: isPast(spot),
    described: null,
    direction: 1,
    rivals: [null],
  };
  if (isComparison(spot)) {
    const rivals = spot.rivals.filter(({ names }) => names === "model" || names === subject?.names);
    return { ...parsed, end: spot.index, rivals, described: spot.group ? { is: "best", group: spot.group } : null };
  }
  if (spot.kind === "win-rate" || spot.kind === "size") return { ...parsed, rivals: [rivalOf(spot, subject, limit)] };
  if (spot.kind !== "gap") return parsed;
  // "followed by Saga (−37)" is Saga's gap.
  const bracketed = spot.figure.signed && spot.before.endsWith("NAME (") ? spot.tokens[spot.index - 2]! : subject;
  if (subject && bracketed !== subject)
    return { ...parsed, subjects: { names: [bracketed!], others: [], implied: false }, rivals: [subject] };
  const lastGap = earlier.findLast((each) => each.spot.kind === "gap");
  const ahead =
    last?.subjects.names[0] ??
    spot.sentence.lead.flatMap(castOf).find(({ part, token }) => part === "subject" && token.names === "model")?.token;
  const described = subject
    ? describedRival(
        spot,
        spellingOf(subject),
        ahead && spellingOf(ahead) !== spellingOf(subject) ? spellingOf(ahead) : null,
      )
    : null;
  // "91 Elo over Rook in generation and 70 in editing"
  const isSecond =
    !described && lastGap?.subjects.names[0] === subject && /^(?:\S+ )?(?:in|on|for|at) /.test(spot.after);
  const rival = rivalOf(spot, subject, limit) ?? (isSecond ? (lastGap?.rivals[0] ?? null) : null);
  // "40 points over A and B"
  const at = rival ? spot.tokens.indexOf(rival) : -1;
  const hasOwnFigure = (item: Token): boolean =>
    /^(?:by|\()$/.test(spot.tokens[spot.tokens.indexOf(item) + 1]?.symbol ?? "");
  const listed = at > spot.index ? listAt(spot.tokens, at).items.slice(1) : [];
  const rivals = [rival, ...listed.filter((item) => item.names === "model" && !hasOwnFigure(item))];
  return { ...parsed, described, rivals, direction: directionOf(spot, lastGap?.direction ?? 1) };
}

function figureOf({ spot, direction }: Parsed): Pick<FoundClaim, "value" | "interval" | "hedge"> {
  if (isComparison(spot)) return { value: spot.side === "level" ? 0 : null, interval: null, hedge: null };
  const { kind, sentence, figure, token } = spot;
  const { interval = null } = token;
  const hedge = hedgeOf(spot);
  if (kind === "size") return { value: asSize(sentence.text, figure)!.value, interval: null, hedge };
  if (direction > 0) return { value: figure.value, interval, hedge };
  return { value: 0 - figure.value, interval: interval && [0 - interval[1], 0 - interval[0]], hedge };
}

/** One statement for each subject, rival and place: a list shares its figure. */
function statementsOf(parsed: Parsed, all: Parsed[]): Statement[] {
  const { spot, subjects, rivals, places, described, past } = parsed;
  const { sentence } = spot;
  const { text, block, tokens } = sentence;
  // A tie is a gap of nothing.
  const kind = isComparison(spot) && spot.side === "level" ? "gap" : spot.kind!;
  const subjectIsBehind = isComparison(spot) && spot.side === "behind";
  const namesBoard = tokens.some(({ symbol }) => symbol === "BOARD");
  // "The best open model" may be an opinion, unless its own sentence has a board or a figure.
  const isPraise =
    /^(?:best|top|leading|strongest)$/.test(tokens[spot.index]!.symbol) && !namesBoard && all.length === 1;
  const isPlaced = kind === "rank" || /^(?:elo )?(?:overall|(?:in|on|for) part)/.test(spot.after);
  const common = {
    ...{ kind, ...figureOf(parsed), quote: text, past, impliedSubject: subjects.implied, page: block.page },
    internal: internalSignIn(spot),
    expected: kind === "win-rate" && isExpected(spot),
  };
  const open = {
    sentence,
    subjectIsBehind,
    described,
    guessed: subjects.guessed ?? false,
    unsigned: kind === "gap" && UNSIGNED.test(text),
    bare: isBare(spot),
    unread:
      isComparison(spot) && spot.group?.unsure
        ? spot.rivals[0]!.text
        : unreadAround(spot, subjects.names, all[all.indexOf(parsed) - 1]?.spot.end ?? 0),
    mayBeRivals: kind === "gap" && pointsToRival(spot) ? unique(modelsIn([sentence, ...sentence.lead])) : [],
    quantifiers: quantifiersOf(spot, phraseOf(spot).tokens, subjects.names.length),
    otherPlaces: isPlaced ? [] : all.flatMap((other) => other.places).filter((place) => !places.includes(place)),
  };
  const names = subjects.names.length > 0 ? subjects.names.map(spellingOf) : [null];
  const pairs = names.flatMap((own) => rivals.map((rival) => [own, rival && spellingOf(rival)] as const));
  return pairs.flatMap(([own, other]) =>
    places.map((place) => {
      const [subject, rival] = subjectIsBehind ? [other, own] : [own, other];
      const board = place.terms.flatMap((term) => (isBoard(term) ? term.text : [])).join(" ") || null;
      const narrowing = { scope: kind === "size" ? null : place.scope, unexplained: place.unexplained };
      const otherSubjects = unique(subjects.others.map(spellingOf)).filter((name) => name !== own && name !== other);
      return {
        claim: { ...common, subject, rival, board, ...narrowing },
        place: isPraise ? { ...place, sure: false } : place,
        otherSubjects,
        ...open,
      };
    }),
  );
}

/** A list's numbers are not in its text, but an item under "Top 5:" is said to be in the top five. */
function membershipOf(item: Sentence, dictionary: Dictionary): Statement[] {
  const leadIn = item.block.depth ? rankingOf(item) : undefined;
  const name = item.tokens.find(({ names }) => names === "model");
  if (!leadIn || !name || item.tokens[0]!.figure || item.lead[0]!.block === item.block) return [];
  const top = mentionsIn(leadIn, "ratings", dictionary).find(({ before }) => /(?:^| )top$/.test(before));
  if (top?.token.symbol !== "NUM" || isExcluded(top) || isPast({ ...top, kind: "rank" })) return [];
  const parsed = parse({ ...top, kind: "rank" }, [], Infinity, false, dictionary);
  return statementsOf({ ...parsed, subjects: { names: [name], others: [], implied: true } }, [parsed]);
}

/** The grammar's steps, in order: each figure's kind, the comparisons, and then for each whose it is and where. */
export function statementsIn(sentence: Sentence, dictionary: Dictionary): Statement[] {
  const mentions = mentionsIn(sentence, topicOf(sentence), dictionary);
  classify(mentions);
  // A number that nothing calls a rating is one only if the board could hold it.
  const figures = mentions.filter(
    (mention) => mention.kind !== null && !(isBare(mention) && mention.onBoard === "off"),
  );
  const orders = dictionary.hasRows ? comparisonsIn(sentence).filter((each) => claimsOrder(each, figures)) : [];
  const isRated = figures.some(({ kind, onBoard }) => kind === "rating" && onBoard === "rating");
  const parsed: Parsed[] = [];
  for (const spot of [...figures, ...orders].sort((a, b) => a.index - b.index)) {
    const next = figures.find(({ index, kind }) => index > spot.index && kind !== "rank");
    parsed.push(parse(spot, parsed, next?.index ?? Infinity, isRated, dictionary));
  }
  const isOfRows = ({ subject, rival, unexplained }: FoundClaim): boolean =>
    subject !== null &&
    rival !== null &&
    subject !== rival &&
    unexplained.length === 0 &&
    [subject, rival].some((name) => dictionary.rowsMeant(name).length > 0 || dictionary.maker(name));
  return parsed
    .flatMap((each) => statementsOf(each, parsed))
    .concat(membershipOf(sentence, dictionary))
    .filter(({ claim }) =>
      claim.kind === "order" || isTie(claim)
        ? isOfRows(claim)
        : !OF_A_ROW.includes(claim.kind) || claim.subject !== null || !dictionary.hasRows,
    );
}
