import { partsOf } from "../../names/parts.ts";
import type { Dictionary } from "../dictionary.ts";
import { type Sentence, spellingOf } from "../sketch/sentences.ts";
import { sketchOf, type Token } from "../sketch/tokens.ts";
import {
  anyOf,
  BEATS,
  ELO,
  ending,
  FINITE,
  holding,
  POINTS,
  PREFERS,
  PREPOSITION,
  starting,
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
  `(?:${MEASURE}${ON_BOARD}(?:for|(?:goes|went|belongs) to|(?:is |was )?(?:held|taken|occupied) by) |by (?:NAME 's )?|(?:placed?|ranked|rated|seed) (?!(?:${PREPOSITION}|and|but|while|behind|above|below|${BEATS}) )${words(1)}|of ${words(3)}${PREFERS} )NAME`,
);
const OF_OWNER = starting(`${MEASURE}of NAME(?! 's)`);
const PLACE_HOLDER = starting(
  `(?:(?:(?!${PREPOSITION} )[a-z]+ ){0,3}${ON_BOARD}(?:is(?: new)?|remains|:|(?<=(?:model|leader) ),) )?NAME`,
);
const IS_PREDICATE = ending("NAME (?:is|[a-z]+s)?(?: at| to)?|NAME");
const TIES = anyOf(`
  \\( [:—=→-] 's at on in in_at (?:(?:follows|following|next|close|well|far|further|way|right|not)_){1,2}(?:behind_|back_)?(?:at|on|with|in) (?:behind|back)_(?:at|on|with|in) ,_(?:at|on|with|rated) ,_(?:whose|which|who)(?!_it_)(?:_[a-z]+){1,5}`);
const OWNER_PRECEDES = ending(
  `NAME(?: ${TIES})?(?: (?:elo|rating|rated|score|rank|ranked|of|:|ORD(?: overall)? (?:[,(]|(?:, )?(?:at|on|with))|NUM(?: elo)? [,(]))*`,
);
/** "Overtakes Rook at #1" and "level with Rook at #2" are about the one before. */
const PLACE_NOT_ITS = ending(`${BEATS} NAME (?:at|on|in|, with)|(?:(?<![,;] )with|alongside|joining) NAME (?:at|in)`);
const PUSHES = ending("(?:displac|push|bump|knock|relegat|demot)[a-z]* NAME(?: down| back)? (?:to|into)");
const PRONOUN = holding(
  "it|its|(?:this|our|new|their) (?:new |latest )?(?:release|version|model|update|engine)|model(?= [a-z]+s| ORD)|^model",
);
const IS_PREPOSITION = ending(PREPOSITION);
const IT = holding("it");
/** "Rook ranks higher, but the smaller model beats Saga" */
const CONTRASTED = holding(
  "(?:but|while|whereas|though) (?:(?!new |its |this )\\S+ ){1,2}(?:model|one)|newcomer|^, which it [^,]*$",
);
const BOTH = ending("(?:both|, each)(?: (?!NAME|and)[a-z]+){0,4}");
const STARTS_SUBJECT = ending(
  "^|(?:[,:;—]|both|and|that|has|puts|with|while|ranks|places|says|said|BOARD)(?: NAME 's)?",
);
const NEW_CLAUSE = holding("while|whereas|but|;|:|and|although|though|it");
const OPENS_CLAUSE = ending(", and|;|while|whereas|but");
const HAS_OWN_SUBJECT = holding("where|who|whose");
/** "journey scores 1200": a name that was not recognised. */
const STRANGE_SUBJECT = new RegExp(`^(?!${PREPOSITION} |${FINITE} )[a-z][^,;:]* ${FINITE}(?: at| to)?$`);
/** "that a 27B model is better than Rook" */
const SOME_MODEL = /\b(?:that|has|have|with) an? (?:\S+ ){1,2}model (?:\w+ ){0,3}$/;
const STANDS_FOR_MODEL = holding(
  anyOf(
    "it its they this that which we models? versions? releases? checkpoints? variants? one scores?(?=_) rating elo rank BOARD part",
  ),
);
const LEADS_TO_VOTES = /(?:^|^\S+|with|after|from|on|across|has|and|[,(])$/;
const ACTS = /^(?:'s(?! (?:[a-z]+ ){0,2}NAME)|[a-z]+)(?: [^:]*)?$/;
const SUBORDINATE = ending("once|when|after|before|since|because|until|as");

const isModel = ({ token }: Actor): boolean => token.names === "model";
const between = ({ tokens }: Spot, from: number, to: number): string => sketchOf(tokens.slice(from, to));

/** The names that are joined to this one by "and", with it, as one subject. */
function partners(last: Actor, cast: Actor[], spot: Spot): Actor[] {
  const group = [last];
  for (const actor of cast.filter(({ index, part }) => index < last.index && part !== "aside").reverse()) {
    const link = between(spot, actor.index + 1, group[0]!.index).replace(/\( [^()]* \) | (?:NAME 's|NAME|its)$/g, "");
    const isJoined = (group.length > 1 ? /^,$/ : /^(?:, )?and$/).test(link);
    if (actor.part === "rival" || !isJoined || !STARTS_SUBJECT.test(between(spot, 0, actor.index))) break;
    group.unshift(actor);
  }
  // "Level with Rook, and Saga is third": a comma joins three names, and parts two.
  return group.length === 2 && /, and/.test(between(spot, group[0]!.index, last.index)) ? [last] : group;
}

/** The places of the figures that stand in one list with the one at `index`. */
function figuresListed({ tokens, index }: Spot): number[] {
  const { symbol } = tokens[index]!;
  const inList = (at: number): boolean => [symbol, ",", "and", "/"].includes(tokens[at]?.symbol ?? "");
  let at = index;
  while (inList(at - 1)) at--;
  const places: number[] = [];
  for (; inList(at); at++) if (tokens[at]!.symbol === symbol) places.push(at);
  return places;
}

/** `earlier` and `later` are the names on each side of the spot. */
type Rule = (spot: Spot, earlier: Actor[], later: Actor[]) => Actor | undefined;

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
  "owner after"({ kind, after, before }, earlier, later) {
    const owner = later.find(({ part }) => part !== "aside") ?? later[0];
    // "Oriole 2 places 3rd for Japan"
    if (!owner || (kind === "rank" && earlier.length > 0 && !isModel(owner) && /^(?:\S+ )?for /.test(after)))
      return undefined;
    const holdsPlace = kind === "rank" && PLACE_HOLDER.test(after) && !IS_PREDICATE.test(before);
    return OWNER_FOLLOWS.test(after) || (kind === "rating" && OF_OWNER.test(after)) || holdsPlace ? owner : undefined;
  },
  // "Pylon leads Gantry (1388 vs. 1369)"
  scoreline(spot, earlier) {
    const opens = (at: number): boolean =>
      at > 0 && /^(?:[(,:—]|rating|elo) (NUM|PCT) (?:vs|versus|to) \1$/.test(between(spot, at - 1, at + 3));
    const side = [spot.index, spot.index - 2].findIndex(opens);
    const sides = earlier.filter(({ part }) => part !== "aside").slice(-2);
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
    if (
      last &&
      isModel(last) &&
      kind !== "win-rate" &&
      kind !== "size" &&
      kind !== "gap" &&
      /NAME \( [^()]*$/.test(before) &&
      !/NAME \( [^()]*NAME/.test(before)
    )
      return last;
    if (!last || kind === "gap" || kind === "size" || !OWNER_PRECEDES.test(before)) return undefined;
    // "Highlights: #2", "Rook from Acme at #2"
    if (last.part !== "rival" && !isModel(last) && (last.part === "aside" || /[:—-]$/.test(before))) return undefined;
    if (kind === "votes" && last.part === "rival") return undefined;
    // "beat Rook in 57% of pairs" gives Rook nothing.
    const isNotIts =
      kind === "win-rate"
        ? !/(?:'s|\(|at)$/.test(before) || after.startsWith("of")
        : kind === "rank" && PLACE_NOT_ITS.test(before);
    return last.part === "rival" && isNotIts ? undefined : last;
  },
};

/** Ways of finding who acts in a clause, the surest first. They see only names that could be rows. */
export const ACTORS: Record<string, Rule> = {
  // "ahead of Rook, which trails Saga"
  "relative clause": (spot, earlier) =>
    earlier.findLast(({ index }) =>
      /^(?:\( [^()]* \) )?, (?:(?:which|who)(?! it )(?: (?!and |but )(?:[a-z]+|NUM)){0,9}|whose(?: [a-z]+){1,3} NAME (?:is|was))$/.test(
        between(spot, index + 1, spot.index),
      ),
    ),
  // "Rook fell once Saga was added, though it stays ahead"
  "a pronoun passes over an aside"(spot, earlier) {
    const isMain = ({ index, part }: Actor): boolean =>
      part === "subject" && !SUBORDINATE.test(between(spot, 0, index));
    const last = earlier.findLast(({ part }) => part === "subject");
    return last && PRONOUN.test(between(spot, last.index + 1, spot.index)) ? earlier.findLast(isMain) : undefined;
  },
  "the last to act": (_, earlier) => earlier.findLast(({ part }) => part === "subject"),
  // "Big day for fans of Rook: #1 on Duelboard"
  "any name before": (_, earlier) =>
    earlier.find(({ part }) => part === "other") ?? earlier.find((actor) => actor.part === "aside" && isModel(actor)),
  // "With a score of 1477, Rook ranks third"
  "a name later in the clause"(spot, _, later) {
    const opensWithFigure = /(?:^|: )(?:with|at|after|thanks|although|its)(?: \S+){0,6}$/.test(
      between(spot, 0, spot.index),
    );
    const near = later.filter(({ index }) => !NEW_CLAUSE.test(between(spot, spot.end, index)));
    if (PRONOUN.test(spot.before) && !opensWithFigure) return undefined;
    return (
      near.find(({ part }) => part === "subject") ??
      (PRONOUN.test(spot.before)
        ? undefined
        : near.find(
            ({ part, index }) => part === "other" && (opensWithFigure || !between(spot, spot.end, index).includes(",")),
          ))
    );
  },
};

function firstBy(rules: Record<string, Rule>, spot: Spot, cast: Actor[]): Actor | undefined {
  const [earlier, later] = [
    cast.filter(({ index }) => index < spot.index),
    cast.filter(({ index }) => index >= spot.end),
  ];
  return Object.values(rules).reduce<Actor | undefined>(
    (found, rule) => found ?? rule(spot, earlier, later),
    undefined,
  );
}

/** The models that the text around a sentence has been speaking of, sentence by sentence, the likeliest first. */
function modelsAround({ lead, rest, beyond, text }: Sentence, fits: (actor: Actor) => boolean): Token[][] {
  const named =
    (parts: Actor["part"][]) =>
    (sentence: Sentence): Token[] => {
      // In "It pushed Saga into second place" the talk is still of it.
      const cast = castOf(sentence).filter(
        ({ index }) => !IT.test(sketchOf(sentence.tokens.slice(0, index))) || lead.at(-1) === sentence,
      );
      return parts.flatMap((wanted) =>
        cast.flatMap((actor) => (actor.part === wanted && fits(actor) ? actor.token : [])),
      );
    };
  // "This release" is what the title names.
  const rings = [/\bthis (?:new )?release/i.test(text) ? beyond.slice(-1) : [], lead, [...rest, ...beyond]];
  return (
    rings
      .map((ring) =>
        [...ring.map(named(["subject", "other"])), ...ring.map(named(["aside"]))].filter((models) => models.length > 0),
      )
      .find((models) => models.length > 0) ?? []
  );
}

const tokensOf = (actors: Actor[]): Token[] => actors.map(({ token }) => token);
const speaksOfAnother = (spot: Spot, { index }: Actor): boolean => PRONOUN.test(between(spot, index + 1, spot.index));

/**
 * The models of a passage whose rating a figure may be, since the board can say whose. Where the words plainly give it
 * to `holder`, a stranger that happens to be rated so is no reason to doubt them.
 */
function mayBeRated({ sentence, index }: Spot, holder?: Actor): Token[] {
  const family = ({ token }: Actor): string | undefined => partsOf(spellingOf(token)).words[0];
  const isNear = (actor: Actor): boolean =>
    family(actor) === family(holder!) ||
    (castOf(sentence).includes(actor) && actor.index > holder!.index && actor.index < index);
  const models = [sentence, ...sentence.lead].flatMap(castOf).filter(isModel);
  return tokensOf(holder && isModel(holder) ? models.filter(isNear) : models);
}

function ownerOf(spot: Spot, cast: Actor[]): Subjects | null {
  const { kind, index, before, sentence } = spot;
  const owner = kind === "order" ? undefined : firstBy(OWNERS, spot, cast);
  if (owner) {
    const isShared =
      kind === "rank" && owner.index < index && owner.part !== "rival" && /NAME(?: at| in)?$/.test(before);
    // "Passing Saga at 1361" may give the rating to either.
    const guessed = kind === "rating" && owner.index < index && PLACE_NOT_ITS.test(before);
    const others = kind === "rating" && !/\([^()]*$/.test(before) ? mayBeRated(spot, guessed ? undefined : owner) : [];
    return { names: tokensOf(isShared ? partners(owner, cast, spot) : [owner]), others, implied: false, guessed };
  }
  const led = sentence.lead.slice(0, 2).toReversed().flatMap(castOf);
  const recent = [...led.filter(({ part }) => part !== "rival"), ...cast.filter((each) => each.index < index)];
  const pair = BOTH.test(before) ? recent.filter(isModel).slice(-2) : [];
  return pair.length === 2 ? { names: tokensOf(pair), others: [], implied: !cast.includes(pair[0]!) } : null;
}

/** Where rows are known, a name that does not look like one is a subject only if it plainly acts. */
function actorOf(spot: Spot, cast: Actor[], couldBeRow: (actor: Actor) => boolean): Subjects | null {
  const { kind, index } = spot;
  const earlier = cast.filter((each) => each.index < index);
  const actsPlainly = (each: Actor): boolean =>
    each.token.names === "other" &&
    each.part === "subject" &&
    /^[a-z]+(?: \S+){0,3}$/.test(between(spot, each.index + 1, index)) &&
    !speaksOfAnother(spot, each);
  // "It scores 1188, against 1191 for Rook, and it beats Saga": both are the same "it".
  const isPassedOver = (each: Actor): boolean =>
    CONTRASTED.test(between(spot, each.index + 1, index)) ||
    (IT.test(between(spot, each.index + 1, index)) &&
      IT.test(between(spot, 0, each.index)) &&
      !earlier.some((other) => other.index < each.index && isModel(other) && other.part === "subject"));
  const actors = cast.filter((each) => (couldBeRow(each) || actsPlainly(each)) && !isPassedOver(each));
  // "Rook climbs: fans hailed Rook 5 Mini as third". A headline speaks only where its text names nobody.
  const colon = spot.tokens.findIndex(({ symbol }) => symbol === ":");
  const inText = actors.filter((each) => colon < index && each.index > colon && isModel(each) && each.part !== "aside");
  const namesItsOwn =
    inText.some((each) => each.index < index && !IS_PREPOSITION.test(spot.tokens[each.index - 1]!.symbol)) ||
    /^(?:at|with) /.test(between(spot, colon + 1, index + 1));
  const actor = (namesItsOwn ? firstBy(ACTORS, spot, inText) : undefined) ?? firstBy(ACTORS, spot, actors);
  if (!actor) return null;
  const groups = kind === "gap" || kind === "votes" ? [] : earlier.map((each) => partners(each, cast, spot));
  const group = groups.findLast((each) => each.includes(actor)) ?? [actor];
  const isSure = actor.part === "subject" && actor.index < index && !speaksOfAnother(spot, actor);
  const mayBe = (other: Actor): boolean =>
    other.part === "rival"
      ? other.index > actor.index &&
        other.index < index &&
        kind !== "order" &&
        kind !== "gap" &&
        !/^(?:to|for|and) /.test(between(spot, other.index + 1, index + 1))
      : !isSure || (kind === "gap" && other.index < index);
  const others =
    kind === "rating"
      ? mayBeRated(spot, isSure && group.length === 1 ? actor : undefined)
      : tokensOf(cast.filter((other) => isModel(other) && !group.includes(other) && mayBe(other)));
  // A name between the subject and its figure is fine in a comparison or in brackets. Otherwise it may be the subject.
  const intrudes = (other: Actor): boolean =>
    other.index > group.at(-1)!.index &&
    (other.part === "subject" ||
      (other.part === "other" && isModel(other)) ||
      OPENS_CLAUSE.test(between(spot, 0, other.index)));
  return {
    names: tokensOf(group),
    others,
    implied: false,
    guessed: earlier.some(intrudes) && !speaksOfAnother(spot, actor),
  };
}

function impliedBy(
  spot: Spot,
  cast: Actor[],
  couldBeRow: (actor: Actor) => boolean,
  dictionary: Dictionary,
): Subjects | null {
  const { sentence, kind, index, before } = spot;
  // "the contest, where first place wins a prize" has a subject of its own.
  const needsPronoun =
    !dictionary.hasRows || HAS_OWN_SUBJECT.test(before) || (kind === "votes" && !LEADS_TO_VOTES.test(before));
  if ((!dictionary.hasRows && kind === "votes") || (needsPronoun && !PRONOUN.test(before))) return null;
  const earlier = cast.filter((each) => each.index < index);
  // "Everyone raved over Rook, and now it is 20th"
  const object = earlier.findLast((each) => isModel(each) && speaksOfAnother(spot, each));
  if (object && !sentence.lead.some((each) => castOf(each).some(couldBeRow)))
    return { names: [object.token], others: [], implied: false, guessed: true };
  const rivals = cast.flatMap(({ part, token }) => (part === "rival" ? spellingOf(token) : []));
  const around = modelsAround(sentence, (each) => couldBeRow(each) && !rivals.includes(spellingOf(each.token)));
  // A headline's "Gemini" gives way to the whole name after it.
  const isVague = (token: Token): number =>
    Number(
      dictionary.rowsMeant(spellingOf(token))[0]?.vague ||
        around[0]!.some(({ text }) => text !== token.text && text.startsWith(token.text) && !/\d/.test(token.text)),
    );
  // "That is a gain of 70" goes on from the last thing said.
  if (/^that (?:is|'s|was|puts?|makes)/.test(before))
    around[0] = around[0]?.toSorted((a, b) => b.start - a.start) ?? [];
  const [first, ...others] = around.flatMap((models) => models.toSorted((a, b) => isVague(a) - isVague(b)));
  const acting = earlier.findLast((each) => each.part !== "rival" && ACTS.test(between(spot, each.index + 1, index)));
  // No board can show that an unlisted model was not the one meant.
  const isUnlisted = (token: Token): boolean =>
    dictionary.isFamily(token.text) && dictionary.rowsMeant(spellingOf(token)).length === 0;
  const isAnothers =
    (STRANGE_SUBJECT.test(before) && !STANDS_FOR_MODEL.test(before)) ||
    SOME_MODEL.test(sentence.text.slice(0, spot.tokens[index]!.start));
  const guessed =
    isAnothers || (around[0]?.some(isUnlisted) ?? false) || (acting !== undefined && !speaksOfAnother(spot, acting));
  return {
    names: first ? [first] : [],
    others: kind === "rating" ? mayBeRated(spot) : others,
    implied: first !== undefined,
    guessed,
  };
}

/** The name that the sentence ties the figure to, else the one that acts in its clause, else the one in the text around. */
export function subjectsOf(spot: Spot, dictionary: Dictionary): Subjects {
  const cast = castOf(spot.sentence);
  const couldBeRow = (actor: Actor): boolean =>
    isModel(actor) || (!dictionary.hasRows && actor.token.names === "other");
  return (
    ownerOf(spot, cast) ??
    actorOf(spot, cast, couldBeRow) ??
    impliedBy(spot, cast, couldBeRow, dictionary) ?? { names: [], others: [], implied: false }
  );
}
