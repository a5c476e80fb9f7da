import type { Dictionary } from "../dictionary.ts";
import { type Sentence, spellingOf } from "../sketch/sentences.ts";
import { sketchOf, type Token } from "../sketch/tokens.ts";
import { ending, holding, PREPOSITION } from "../sketch/words.ts";
import { type Actor, castOf } from "./cast.ts";
import type { Spot } from "./mention.ts";
import {
  between,
  figuresListed,
  firstBy,
  isModel,
  mayBeRated,
  ownerOf,
  partners,
  type Rule,
  type Subjects,
  tokensOf,
} from "./owners.ts";
import { isAmongLabs } from "./quantifiers.ts";

const PRONOUN = holding(
  "it|its|(?:this|our|new|their) (?:new |latest )?(?:release|version|model|update|engine)|model(?= [a-z]+s| ORD)|^model",
);
const IS_PREPOSITION = ending(PREPOSITION);
const IT = holding("it");
/** "Rook ranks higher, but the smaller model beats Saga" */
const CONTRASTED = holding(
  "(?:but|while|whereas|though) (?:(?!new |its |this )\\S+ ){1,2}(?:model|one)|newcomer|^, which it [^,]*$",
);
const NEW_CLAUSE = holding("while|whereas|but|;|:|and|although|though|it");
const HAS_OWN_SUBJECT = holding("where|who|whose");
/** "that a 27B model is better than Rook" */
const SOME_MODEL = /\b(?:that|has|have|with) an? (?:\S+ ){1,2}model (?:\w+ ){0,3}$/;
const LEADS_TO_VOTES = /(?:^|^\S+|with|after|from|on|across|has|and|[,(])$/;
const ACTS = /^(?:'s(?! (?:[a-z]+ ){0,2}NAME)|[a-z]+)(?: [^:]*)?$/;
const MAKER_ACTS = /^(?:(?!it |its |model |'s )[a-z]+ ?){0,3}(?:ORD (?:, |and )*)*(?:,|and)?$/;
const SUBORDINATE = ending("once|when|after|before|since|because|until|as");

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

/** The models that the text around a sentence has been speaking of, sentence by sentence, the likeliest first. */
function modelsAround({ lead, rest, beyond }: Sentence, fits: (actor: Actor) => boolean): Token[][] {
  const named =
    (parts: Actor["part"][]) =>
    (sentence: Sentence): Token[] => {
      // In "It pushed Saga into second place" the talk is still of it.
      const isBracketed = (index: number): boolean => /\([^)]*$/.test(sketchOf(sentence.tokens.slice(0, index)));
      const cast = castOf(sentence)
        .map((actor): Actor => (isBracketed(actor.index) ? { ...actor, part: "aside" } : actor))
        .filter(({ index }) => !IT.test(sketchOf(sentence.tokens.slice(0, index))) || lead.at(-1) === sentence);
      // A headline's names give way to those of its text.
      const colon = sentence.tokens.findIndex(({ symbol }) => symbol === ":");
      cast.sort((a, b) => Number(a.index < colon) - Number(b.index < colon));
      return parts.flatMap((wanted) =>
        cast.flatMap((actor) => (actor.part === wanted && fits(actor) ? actor.token : [])),
      );
    };
  return (
    [lead, [...rest, ...beyond]]
      .map((ring) =>
        [...ring.map(named(["subject", "other"])), ...ring.map(named(["aside"]))].filter((models) => models.length > 0),
      )
      .find((models) => models.length > 0) ?? []
  );
}

const speaksOfAnother = (spot: Spot, { index }: Actor): boolean => PRONOUN.test(between(spot, index + 1, spot.index));

/** Where rows are known, a name that does not look like one is a subject only if it plainly acts. */
function actorOf(spot: Spot, cast: Actor[], couldBeRow: (actor: Actor) => boolean): Subjects | null {
  const { kind, index } = spot;
  const earlier = cast.filter((each) => each.index < index);
  const actsPlainly = (each: Actor): boolean =>
    each.token.names === "other" &&
    each.part === "subject" &&
    /^[a-z]+(?: \S+){0,3}$/.test(between(spot, each.index + 1, index)) &&
    !speaksOfAnother(spot, each);
  const isPassedOver = (each: Actor): boolean => CONTRASTED.test(between(spot, each.index + 1, index));
  const actors = cast.filter((each) => (couldBeRow(each) || actsPlainly(each)) && !isPassedOver(each));
  // "Rook climbs: fans hailed Rook 5 Mini as third". A headline speaks only where its text names nobody.
  const colon = spot.tokens.findIndex(({ symbol }) => symbol === ":");
  const inText = actors.filter((each) => colon < index && each.index > colon && isModel(each) && each.part !== "aside");
  const namesItsOwn =
    inText.some(
      (each) =>
        each.index < index &&
        (!IS_PREPOSITION.test(between(spot, 0, each.index)) ||
          between(spot, each.index + 1, each.index + 3) === ", which"),
    ) || /^(?:at|with) /.test(between(spot, colon + 1, index + 1));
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
      : !isSure;
  const others =
    kind === "rating"
      ? mayBeRated(spot, isSure && group.length === 1 ? actor : undefined)
      : tokensOf(cast.filter((other) => isModel(other) && !group.includes(other) && mayBe(other)));
  // A name between the subject and its figure is fine in a comparison or in brackets. Otherwise it may be the subject.
  const intrudes = (other: Actor): boolean =>
    other.index > group.at(-1)!.index && (other.part === "subject" || (other.part === "other" && isModel(other)));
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
  if (needsPronoun && !PRONOUN.test(before)) return null;
  const earlier = cast.filter((each) => each.index < index);
  // "Everyone raved over Rook, and now it is 20th"
  const object = earlier.findLast((each) => isModel(each) && speaksOfAnother(spot, each));
  if (object && !sentence.lead.some((each) => castOf(each).some(couldBeRow)))
    return { names: [object.token], others: [], implied: false, guessed: true };
  const rivals = cast.flatMap(({ part, token }) => (part === "rival" ? spellingOf(token) : []));
  const around = modelsAround(sentence, (each) => couldBeRow(each) && !rivals.includes(spellingOf(each.token)));
  // A headline's "Gemini" gives way to the whole name after it.
  const isVague = (token: Token): number => Number(dictionary.rowsMeant(spellingOf(token))[0]?.vague ?? false);
  // "That is a gain of 70" goes on from the last thing said.
  if (/^that (?:is|'s|was|puts?|makes)/.test(before))
    around[0] = around[0]?.toSorted((a, b) => b.start - a.start) ?? [];
  const [first, ...others] = around.flatMap((models) => models.toSorted((a, b) => isVague(a) - isVague(b)));
  const acting = earlier.findLast((each) => each.part !== "rival" && ACTS.test(between(spot, each.index + 1, index)));
  // No board can show that an unlisted model was not the one meant.
  const isUnlisted = (token: Token): boolean =>
    dictionary.isFamily(token.text) && dictionary.rowsMeant(spellingOf(token)).length === 0;
  const guessed =
    SOME_MODEL.test(sentence.text.slice(0, spot.tokens[index]!.start)) ||
    (around[0]?.some(isUnlisted) ?? false) ||
    (acting !== undefined && !speaksOfAnother(spot, acting));
  return {
    names: first ? [first] : [],
    others: kind === "rating" ? mayBeRated(spot) : others,
    implied: first !== undefined,
    guessed,
  };
}

/** "Acme is the #2 lab", "Acme holds #1 and #2", and "Acme is first" where the sentence names no model. */
function makerOf(spot: Spot, cast: Actor[], dictionary: Dictionary): Subjects | null {
  const maker = cast.findLast(({ token, index }) => index < spot.index && dictionary.maker(token.text));
  if (!maker || !dictionary.hasRows || (spot.kind !== "rank" && spot.kind !== "order")) return null;
  const link = between(spot, maker.index + 1, spot.index);
  const acts = maker.part === "subject" && maker.token.names === "maker" && MAKER_ACTS.test(link);
  const isAlone = !cast.some(isModel) || figuresListed(spot).length > 1;
  return isAmongLabs(spot) || (acts && isAlone) ? { names: [maker.token], others: [], implied: false } : null;
}

/** The name that the sentence ties the figure to, else the one that acts in its clause, else the one in the text around. */
export function subjectsOf(spot: Spot, dictionary: Dictionary): Subjects {
  const cast = castOf(spot.sentence);
  const couldBeRow = (actor: Actor): boolean =>
    isModel(actor) || (!dictionary.hasRows && actor.token.names === "other");
  return (
    makerOf(spot, cast, dictionary) ??
    ownerOf(spot, cast) ??
    actorOf(spot, cast, couldBeRow) ??
    impliedBy(spot, cast, couldBeRow, dictionary) ?? { names: [], others: [], implied: false }
  );
}
