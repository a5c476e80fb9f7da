import { oncePer } from "../../base/collections.ts";
import type { Term } from "../dictionary.ts";
import type { Sentence } from "../sketch/sentences.ts";
import { runAt, sketchOf, type Token } from "../sketch/tokens.ts";
import { anyOf, ending, starting } from "../sketch/words.ts";
import type { Spot } from "./mention.ts";
import { phraseOf } from "./phrase.ts";
import { type Scope, scopeOf } from "./scope.ts";

/** Where a claim says that its figure is from, and among whom. */
export interface Place extends Scope {
  terms: Term[];
  /** Whether the passage ties the figure to its board, or the board is only named somewhere near. */
  sure: boolean;
  /** The words that narrow it: "among open models", "in coding". */
  scope: string | null;
  /** A category or setting that the clause names and ties to no figure. */
  nearby?: string;
  /** Taken over from the figure before. */
  carried?: boolean;
}

/** What the claim before lends to one that names no place of its own. */
export interface Earlier {
  spot: Spot;
  places: Place[];
  /** Where its phrase ended. */
  end: number;
  sameSubject: boolean;
}

export const isBoard = ({ type }: Term): boolean => type === "site" || type === "board" || type === "other";
/** "Vision", "text-to-image": a board of whichever site. */
const isBoardWord = ({ type, category }: Term): boolean => type === "part" && !category;
const has = (terms: Term[], ...types: Term["type"][]): boolean => terms.some(({ type }) => types.includes(type));

const RATED = /\b(?:scores|at|with|Elo of) 1,?\d{3}\b/;
const LEADS_IN = ending(
  "(?:^|[,;:—(]|and|but|while|whereas|that|where|because) ?(?:in|on|for|with|without|under|among)(?: (?!NAME )\\S+){0,3}",
);
const FILTERS = ending(
  "(?:filter|switch|sort|restrict|narrow|look)[a-z]*(?: (?:BOARD|it|[a-z]*board))? (?:to|by|for|at)",
);
const NEXT_CLAUSE = starting(anyOf("; while whereas but yet which that despite given though although ,_and and_BOARD"));
const IS_LABEL =
  /^(?:[:(—-] ?|(?:categor\S+ )?: .*|(?:(?:categor\S+|tab|view|section|on|of|in|BOARD) )*, where .*|(?:(?:elo|rank|score|rating|of|is|at|to|\() ?)*)$/;

/** Categories and settings that are named ahead of a figure as its own: "In coding, it is", "Math: #3". */
function termsAhead({ tokens, index }: Spot, from: number): Term[] {
  return tokens.slice(from, index).flatMap(({ symbol, terms }, offset) => {
    const at = from + offset;
    const [before, after] = [sketchOf(tokens.slice(Math.max(0, at - 5), at)), sketchOf(tokens.slice(at + 1, index))];
    if (!terms || after.includes(";")) return [];
    // "whereas in Code Arena it scores 1643 (Arena)"
    if (symbol === "BOARD")
      return LEADS_IN.test(before) && !after.includes("BOARD") ? terms.filter(({ type }) => type === "board") : [];
    const isOwn =
      symbol === "overall"
        ? /(?:^|[;:]|though|but|while)$/.test(before)
        : (terms[0]!.type === "setting" && !after.includes(":")) || LEADS_IN.test(before) || FILTERS.test(before);
    // A headline's last word labels nothing where a board follows.
    const isHeadline = at > 2 && /^: .*BOARD/.test(after);
    return (IS_LABEL.test(after) && !isHeadline) || (isOwn && !/^(?:models?|with)/.test(after)) ? terms : [];
  });
}

/** A setting that opens a sentence holds for all its figures. "There" and "the same setting" point to the last ones named. */
function termsCarried({ sentence, tokens, index }: Spot, phrase: Token[], earlier: Earlier | null): Term[] {
  const termsIn = (run: Token[]): Term[] =>
    run.flatMap(({ terms = [] }) => terms.filter(({ type, category }) => type === "setting" || category));
  // "By writing more" is no place to point back to.
  const placesIn = (run: Token[] = []): Token[] =>
    run.filter((_, at) => !/^(?:by|and|of)$/.test(run[at - 1]?.symbol ?? ""));
  if (/(?:^| )(?:there|(?:same|that|this) (?:setting|filter|control|categor))/.test(sketchOf(phrase)))
    return earlier
      ? []
      : (tokens.slice(0, index).findLast(({ symbol }) => symbol === "part")?.terms ??
          termsIn(placesIn(sentence.lead.find((each) => each.tokens.some(({ terms }) => terms))?.tokens)).slice(-1));
  // "Filter to math and Rook is first. Saga is second."
  const [last] = sentence.lead;
  const filtered = last?.tokens.filter((_, at) => FILTERS.test(sketchOf(last.tokens.slice(Math.max(0, at - 3), at))));
  if (filtered?.some(({ terms }) => terms) && !tokens.some(({ terms }) => terms)) return termsIn(filtered);
  const opening = earlier
    ? tokens.slice(
        0,
        tokens.findIndex(({ symbol }) => symbol === "NAME"),
      )
    : [];
  // A headline's words are not the sentence's own.
  return termsIn(opening.slice(opening.findLastIndex(({ symbol }, at) => symbol === ":" && at > 2) + 1))
    .filter(({ type }) => type === "setting")
    .slice(-1);
}

/** A heading or a parent bullet that is only a label: "Coding", "With style control:". */
function termsOfLabels({ lead }: Sentence): Term[] {
  const isLabel = ({ tokens }: Sentence): boolean =>
    tokens.length <= 5 && !tokens.some(({ symbol, figure }) => symbol === "NAME" || figure?.form === "ordinal");
  const terms = lead
    .filter(isLabel)
    .flatMap(({ tokens }) => tokens.flatMap(({ symbol, terms }) => (symbol === "part" ? terms! : [])));
  // "Documents and vision" heads both, and so says which of neither.
  return terms.filter(({ type }) => type === "part").length > 1 ? terms.filter(({ type }) => type !== "part") : terms;
}

const boardTerms = (tokens: Token[]): Term[][] =>
  tokens.filter(({ symbol }) => symbol === "BOARD").map(({ terms }) => terms!.filter(({ type }) => type !== "overall"));

const boardsOf = oncePer(({ tokens }: Sentence) => boardTerms(tokens));

/** The boards named around a figure, in rings: its clause, what leads up to it, what follows it, and looser context. */
function boardsAround({ sentence, tokens, index }: Spot, end: number): Term[][][] {
  const backwards = (sentences: Sentence[]): Term[][] => sentences.flatMap((each) => boardsOf(each).toReversed());
  const later = tokens.slice(end);
  const clause = later.findIndex((_, at) => runAt(tokens, end + at, NEXT_CLAUSE));
  return [
    boardTerms([...tokens.slice(0, index).reverse(), ...(clause < 0 ? later : later.slice(0, clause))]),
    backwards(sentence.lead),
    [...boardTerms(later), ...sentence.rest.flatMap(boardsOf)],
    backwards(sentence.beyond),
  ];
}

/** What is left of a board's name for a figure that has a board of its own: "#1 in Text Arena and #5 in Vision". */
function sitesOf(named: Term[]): Term[] {
  const stated = named.filter(({ type }) => type === "site" || type === "other");
  const [site, ...others] = named.flatMap(({ sites }) => sites ?? []);
  return stated.length === 0 && site && others.length === 0 ? [{ type: "site", key: site, text: site }] : stated;
}

const boardsIn = (ring: Term[][]): number =>
  new Set(ring.flat().flatMap((term) => (term.type === "board" || isBoardWord(term) ? term.key : []))).size;

/** Adds the board to a figure whose own phrase names none, and the site to one that names only a board. */
function withBoard(spot: Spot, own: Term[], end: number, isRated: boolean): Pick<Place, "terms" | "sure"> {
  const terms = [...own];
  let sure = own.some(isBoard);
  // A benchmark that is scored in percent has places, but no ratings, votes or settings.
  const isOrdinal =
    (spot.kind === "rank" || spot.kind === "order") && !has(own, "setting") && !RATED.test(spot.sentence.text);
  let interrupted = false;
  for (const [distance, ring] of boardsAround(spot, end).entries()) {
    for (const named of ring) {
      if (has(terms, "other")) return { terms, sure };
      const [site, ownSite] = [named, terms].map((each) => each.find(({ type }) => type === "site"));
      // "The Hugging Face release" says nothing of where a figure is from, but leaves it less sure.
      const isPassed = isRated && has(named, "other");
      if (isPassed || named.some(({ aside }) => aside === "passing" || (aside && !isOrdinal))) interrupted = true;
      else if (!terms.some(isBoard)) {
        // "Overall" leaves a category behind, and so does a category of its own.
        const isLeftBehind = (term: Term): boolean => Boolean(term.category) && has(own, "part", "overall");
        terms.push(...(terms.some(isBoardWord) ? sitesOf(named) : named.filter((term) => !isLeftBehind(term))));
        sure ||= (distance < 2 && !interrupted) || (distance === 2 && !has(ring.flat(), "other"));
      } else if (site && ownSite?.generic) terms[terms.indexOf(ownSite)] = site;
      else if (site && !ownSite && distance < 3 && terms.every(({ sites }) => sites?.includes(site.key) ?? true))
        terms.push(site);
      // "Code Arena results: … Arena has it at #2"
      const isSiteAlone = ownSite && !has(terms, "board", "part", "overall") && (!site || site.key === ownSite.key);
      if (isSiteAlone && !interrupted && distance < 2 && boardsIn(ring) === 1)
        terms.push(...named.filter((term) => term.type === "board" || isBoardWord(term)));
    }
  }
  return { terms, sure };
}

/** "#1 in coding with 1520", "A is #1 in math and B is #2". But "#1 in math and #4 on the board" are two places. */
function carriesOn({ tokens, index, kind }: Spot, phrase: Token[], earlier: Earlier): boolean {
  const between = sketchOf(tokens.slice(earlier.end, index));
  const isSecondRank = kind === "rank" && earlier.spot.kind === "rank" && earlier.sameSubject;
  const namesWholeBoard = /^(?:\S+ ){0,2}(?:leaderboard|board|ranking)/.test(sketchOf(phrase));
  return (
    kind !== "votes" &&
    !isSecondRank &&
    !namesWholeBoard &&
    !/;|BOARD|\b(?:but|although|though|and that)\b/.test(between)
  );
}

function carriedFrom(earlier: Earlier, { kind }: Spot, isRated: boolean): Place {
  const { only, maker, ...place } = earlier.places.find(({ terms }) => has(terms, "overall")) ?? earlier.places[0]!;
  // Among whom a model is first says nothing of its rating.
  const areRanks = kind === "rank" && earlier.spot.kind === "rank";
  if (!areRanks && (isRated || !place.unexplained.some((words) => /^(?:in|for|on) /.test(words))))
    place.unexplained = [];
  if (only && areRanks && earlier.spot.tokens[earlier.spot.index]!.symbol === "ORD") return { ...place, only };
  return { ...place, carried: true, scope: place.unexplained[0] ?? ((only ?? maker) ? null : place.scope) };
}

/** A figure's own terms, with those from further out that say something else. */
function withOuter(terms: Term[], outer: Term[]): Term[] {
  const isSaid = (term: Term): boolean => {
    if (isBoardWord(term) || term.type === "board") return has(terms, "board", "other") || terms.some(isBoardWord);
    return term.type === "part" ? has(terms, "part", "overall") : has(terms, term.type);
  };
  return [...terms, ...outer.filter((term) => !isSaid(term))];
}

/**
 * The places that a claim is made of: one, or one for each item of a list. Also where its phrase ends.
 * `isRated` says that the sentence gives some row's very rating.
 */
export function placesOf(spot: Spot, earlier: Earlier | null, isRated = false): { places: Place[]; end: number } {
  const { tokens: phrase, items, end } = phraseOf(spot);
  const from = Math.min(earlier?.end ?? 0, spot.index);
  const scope = scopeOf(spot, phrase, from);
  const own = termsAhead(spot, from);
  const ahead = [...own, ...termsCarried(spot, phrase, earlier).filter(({ type }) => !has(own, type))];
  // A link to the site, in brackets, names no place of its own.
  const isCited =
    /\( BOARD \)$/.test(sketchOf(spot.tokens.slice(spot.end, end))) &&
    items[0]!.every(({ type, key }) => type === "site" && earlier?.places[0]?.terms.some((term) => term.key === key));
  const isBare = (isCited ? 0 : items[0]!.length) + own.length + scope.unexplained.length === 0 && !scope.only;
  if (isBare && earlier && carriesOn(spot, phrase, earlier)) {
    return { places: [carriedFrom(earlier, spot, isRated)], end };
  }
  // A category that no figure has taken may be this one's.
  const clause = spot.tokens.slice(from, spot.index);
  const opens = clause.findLastIndex(({ symbol }) => /^[;:]$/.test(symbol));
  const nearby = clause.slice(opens + 1).find(({ terms }) => terms?.[0]?.category)?.text;
  const places = items.map((item): Place => {
    const terms = withOuter(withOuter(item, ahead), termsOfLabels(spot.sentence));
    const { unexplained, only, maker } = scope;
    const part = terms.find(({ type }) => type === "part");
    const words = only ? `among ${only} models` : maker ? `among ${maker}'s models` : part ? `in ${part.text}` : null;
    return {
      ...withBoard(spot, terms, items.length > 1 ? spot.end : end, isRated),
      ...scope,
      scope: unexplained[0] ?? words,
      ...(!part && !has(terms, "overall") && nearby && { nearby }),
    };
  });
  return { places, end };
}
