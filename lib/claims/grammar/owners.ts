import { abbreviates } from "../../names/siblings.ts";
import { firstOf } from "../sketch/rules.ts";
import { spellingOf } from "../sketch/sentences.ts";
import { sketchOf, type Token } from "../sketch/tokens.ts";
import {
  anyOf,
  BEATS,
  ELO,
  ending,
  POINTS,
  PREFERS,
  PREPOSITION,
  starting,
  TRAILS,
  WIN_RATE,
  words,
} from "../sketch/words.ts";
import { type Actor, castOf } from "./cast.ts";
import type { Spot } from "./mention.ts";

/** Whose claim it is. */
export interface Subjects {
  /** Several where they share it: "A and B tie for first". */
  names: Token[];
  /** Other names that the words could be about, where the sentence does not tie the figure to one. */
  others: Token[];
  /** Taken from the text around the sentence. */
  implied: boolean;
  /** Taken though another name may act in the clause: "Acme reclaims first place". */
  guessed?: boolean;
}

const MEASURE = `(?:(?:${ELO}|${POINTS}|${WIN_RATE}|votes|rating|place|spot|position|overall) )*`;
const ON_BOARD = "(?:(?:on|in) (?:BOARD|part) )?";
const OWNER_FOLLOWS = starting(
  `(?:${MEASURE}${ON_BOARD}(?:for(?: released| original| standard| plain)?|(?:goes|went|belongs) to|(?:is |was )?(?:held|taken|occupied) by) |by (?:NAME 's )?|(?:placed?|ranked|rated|seed) (?!(?:${PREPOSITION}|and|but|while|behind|above|below|${BEATS}) )${words(1)}|of ${words(3)}${PREFERS} )NAME`,
);
const OF_OWNER = starting(`${MEASURE}of NAME(?! 's)`);
const PLACE_HOLDER = starting(
  `(?:(?:(?!${PREPOSITION} )[a-z]+ ){0,3}${ON_BOARD}(?:is(?: new)?|remains|:|(?<=(?:model|leader) ),) )?NAME`,
);
const IS_PREDICATE = ending(`NAME (?:is|(?!${BEATS}|${TRAILS})[a-z]+s)?(?: at| to)?|NAME`);
const TIES = anyOf(`
  \\( [:—=→-] 's at on in in_at (?:(?:follows|following|next|close|well|far|further|way|right|not)_){1,2}(?:behind_|back_)?(?:at|on|with|in) (?:behind|back)_(?:at|on|with|in) ,_(?:at|on|with|rated) ,_(?:whose|which|who)(?!_it_)(?:_[a-z]+){1,5}`);
const OWNER_PRECEDES = ending(
  `NAME(?: ${TIES})?(?: (?:elo|rating|rated|score|rank|ranked|of|:|ORD(?: overall)? (?:[,(]|(?:, )?(?:at|on|with))|NUM(?: elo)? [,(]))*`,
);
/** "Overtakes Rook at #1" and "level with Rook at #2" are about the one before. */
const PLACE_NOT_ITS = ending(
  `(?:${BEATS}|replac[a-z]+) NAME (?:at|on|in|, with)|(?:(?<![,;] )with|alongside|joining) NAME (?:at|in)`,
);
const PUSHES = ending("(?:displac|push|bump|knock|relegat|demot)[a-z]* NAME(?: down| back)? (?:to|into)");
const BOTH = ending("(?:both|, each)(?: (?!NAME|and)[a-z]+){0,4}");
const STARTS_SUBJECT = ending(
  "^|(?:[,:;—]|both|and|that|has|puts|with|while|ranks|places|says|said|show(?:s|ed)|leaves|BOARD)(?: NAME(?: 's)?)?",
);

export const isModel = ({ token }: Actor): boolean => token.names === "model";

export const between = ({ tokens }: Spot, from: number, to: number): string => sketchOf(tokens.slice(from, to));

/** The names that are joined to this one by "and", with it, as one subject. */
export function partners(last: Actor, cast: Actor[], spot: Spot): Actor[] {
  const group = [last];
  for (const actor of cast.filter(({ index, part }) => index < last.index && part !== "aside").reverse()) {
    const link = between(spot, actor.index + 1, group[0]!.index).replace(
      /\( [^()]* \) | (?:NAME 's|NAME|its|new)$/g,
      "",
    );
    const isJoined = (group.length > 1 ? /^,$/ : /^(?:, )?and$/).test(link);
    if (actor.part === "rival" || !isJoined || !STARTS_SUBJECT.test(between(spot, 0, actor.index))) break;
    group.unshift(actor);
  }
  // "Level with Rook, and Saga is third": a comma joins three names, and parts two.
  return group.length === 2 && /, and/.test(between(spot, group[0]!.index, last.index)) ? [last] : group;
}

/** The places of the figures that stand in one list with the one at `index`. */
export function figuresListed({ tokens, index }: Spot): number[] {
  const { symbol } = tokens[index]!;
  const inList = (at: number): boolean => [symbol, ",", "and", "/"].includes(tokens[at]?.symbol ?? "");
  let at = index;
  while (inList(at - 1)) at--;
  const places: number[] = [];
  for (; inList(at); at++) if (tokens[at]!.symbol === symbol) places.push(at);
  return places;
}

/** `earlier` and `later` are the names on each side of the spot. */
export type Rule = (spot: Spot, earlier: Actor[], later: Actor[]) => Actor | undefined;

/** Ways in which a sentence ties a figure to one name, the most particular first. */
export const OWNERS: Record<string, Rule> = {
  // "Alder, Birch and Cedar score 1410, 1398 and 1371"
  respectively(spot, earlier) {
    const figures = figuresListed(spot);
    const isSaid = /\brespectively/.test(spot.after) && figures.length > 1;
    const group = isSaid
      ? earlier.filter(({ part }) => part !== "aside").slice(-figures.length)
      : figures.length > 1 && earlier.length > 0
        ? partners(earlier.at(-1)!, earlier, spot)
        : [];
    return group.length === figures.length ? group[figures.indexOf(spot.index)] : undefined;
  },
  // "61% for Saga 5", "first place goes to Dray", "the #1 model is Dray"
  "owner after"({ kind, after, before }, _, later) {
    const owner = later.find(({ part }) => part !== "aside") ?? later[0];
    const holdsPlace = kind === "rank" && PLACE_HOLDER.test(after) && !IS_PREDICATE.test(before);
    return OWNER_FOLLOWS.test(after) || (kind === "rating" && OF_OWNER.test(after)) || holdsPlace ? owner : undefined;
  },
  // "Pylon leads Gantry (1388 vs. 1369)"
  scoreline(spot, earlier) {
    const opens = (at: number): boolean =>
      at > 0 && /^(?:[(,:—]|rating|elo) (NUM|PCT) (?:vs|versus|to) \1$/.test(between(spot, at - 1, at + 3));
    const side = [spot.index, spot.index - 2].findIndex(opens);
    const named = earlier.filter(({ part }) => part !== "aside");
    const sides = (named.filter(isModel).length > 1 ? named.filter(isModel) : named).slice(-2);
    return sides.length === 2 ? sides[side] : undefined;
  },
  // "45 above Wren, the best open model"
  apposition({ kind, sentence, tokens, index }, earlier) {
    const last = earlier.at(-1);
    const link = last ? sentence.text.slice(last.token.end, tokens[index]!.start) : "";
    return kind === "rank" && /^(?: \([^()]*\))?(?:, | \(| ?— ?)(?:now |currently |still )?the (?:\w+ )?$/.test(link)
      ? last
      : undefined;
  },
  // "Rook displaces Saga to third"
  "pushed down": ({ kind, before }, earlier) => (kind === "rank" && PUSHES.test(before) ? earlier.at(-1) : undefined),
  // "Stencil V3 (1168)", "r2 at 1,366", "Rook 4, whose rank was #29"
  "owner before"({ kind, before, after }, earlier) {
    const last = earlier.at(-1);
    if (!last || kind === "gap" || kind === "size") return undefined;
    if (isModel(last) && kind !== "win-rate" && /NAME \( (?:(?!NAME)[^()])*$/.test(before)) return last;
    if (!OWNER_PRECEDES.test(before)) return undefined;
    // "Highlights: #2", "Rook from Acme at #2"
    if (last.part !== "rival" && !isModel(last) && (last.part === "aside" || /[:—-]$/.test(before))) return undefined;
    if (kind === "votes" && last.part === "rival") return undefined;
    // "beat Rook in 57% of pairs" gives Rook nothing.
    const isNotIts =
      kind === "win-rate"
        ? !/(?:'s|\(|at)$/.test(before) || after.startsWith("of")
        : kind === "rank"
          ? PLACE_NOT_ITS.test(before)
          : /NAME , with(?: (?:elo|rating|score|of))*$/.test(before);
    return last.part === "rival" && isNotIts ? undefined : last;
  },
};

export function firstBy(rules: Record<string, Rule>, spot: Spot, cast: Actor[]): Actor | undefined {
  const [earlier, later] = [
    cast.filter(({ index }) => index < spot.index),
    cast.filter(({ index }) => index >= spot.end),
  ];
  return firstOf(rules, spot, earlier, later);
}

export const tokensOf = (actors: Actor[]): Token[] => actors.map(({ token }) => token);

/**
 * The models of a passage whose rating a figure may be, since the board can say whose. Where the words plainly give it
 * to `holder`, a stranger that happens to be rated so is no reason to doubt them.
 */
export function mayBeRated({ sentence, index }: Spot, holder?: Actor): Token[] {
  const isNear = (actor: Actor): boolean =>
    abbreviates(spellingOf(holder!.token), spellingOf(actor.token)) ||
    (castOf(sentence).includes(actor) && actor.index > holder!.index && actor.index < index);
  const models = [sentence, ...sentence.lead].flatMap(castOf).filter(isModel);
  return tokensOf(holder && isModel(holder) ? models.filter(isNear) : models);
}

/** The name that the sentence ties a figure to, if it ties it to one. */
export function ownerOf(spot: Spot, cast: Actor[]): Subjects | null {
  const { kind, index, before, sentence } = spot;
  const owner = kind === "order" ? undefined : firstBy(OWNERS, spot, cast);
  if (owner) {
    const isShared =
      kind === "rank" && owner.index < index && owner.part !== "rival" && /NAME(?: at| in)?$/.test(before);
    // "Passing Saga at 1361" may give the rating to either.
    const guessed = kind === "rating" && owner.index < index && PLACE_NOT_ITS.test(before);
    const others =
      kind === "rating" && figuresListed(spot).length < 2 && !/\([^()]*$/.test(before)
        ? mayBeRated(spot, guessed ? undefined : owner)
        : [];
    return { names: tokensOf(isShared ? partners(owner, cast, spot) : [owner]), others, implied: false, guessed };
  }
  const led = sentence.lead.slice(0, 2).toReversed().flatMap(castOf);
  const recent = [...led.filter(({ part }) => part !== "rival"), ...cast.filter((each) => each.index < index)];
  const pair = BOTH.test(before) ? recent.filter(isModel).slice(-2) : [];
  return pair.length === 2 ? { names: tokensOf(pair), others: [], implied: !cast.includes(pair[0]!) } : null;
}
