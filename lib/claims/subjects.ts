import { type Actor, castOf } from "./cast.ts";
import { comparisonsIn } from "./comparisons.ts";
import type { Spot } from "./mention.ts";
import type { Sentence } from "./sentences.ts";
import { sketchOf, type Token } from "./tokens.ts";
import {
  anyOf,
  BEATS,
  ELO,
  ending,
  holding,
  POINTS,
  PREFERS,
  PREPOSITION,
  starting,
  WIN_RATE,
  words,
} from "./words.ts";

/** Whose claim it is. */
export interface Subjects {
  /** Several where they share it: "A and B tie for first". */
  names: Token[];
  /** Other names that the words could be about, where the sentence does not tie the figure to one. */
  others: Token[];
  /** Taken from the text around the sentence. */
  implied: boolean;
}

const MEASURE = `(?:(?:${ELO}|${POINTS}|${WIN_RATE}|votes|rating|place|spot|position|overall) )*`;
const ON_BOARD = "(?:(?:on|in) (?:BOARD|part) )?";
const OWNER_FOLLOWS = starting(
  `(?:${MEASURE}${ON_BOARD}(?:for|(?:goes|went|belongs) to|(?:is |was )?(?:held|taken|occupied) by) |(?:placed?|ranked|rated|seed) (?!${PREPOSITION} )${words(1)}|of ${words(3)}${PREFERS} )NAME`,
);
const OF_OWNER = starting(`${MEASURE}of NAME(?! 's)`);
const PLACE_HOLDER = starting(
  `(?:(?:(?!${PREPOSITION} )[a-z]+ ){0,3}${ON_BOARD}(?:is(?: new)?|remains|:|(?<=(?:model|leader) ),) )?NAME`,
);
const TIES = anyOf(`
  \\( [:—=-] 's at on in in_at (?:follows|following|next|close_behind)_(?:at|on|with|in) ,_(?:at|on|with|rated) ,_(?:whose|which|who)(?:_[a-z]+){1,5}`);
const OWNER_PRECEDES = ending(
  `NAME(?: ${TIES})?(?: (?:elo|rating|rated|score|rank|ranked|of|:|ORD(?: overall)? (?:[,(]|(?:, )?(?:at|on|with))|NUM(?: elo)? [,(]))*`,
);
const OVERTAKEN = ending(`${BEATS} NAME (?:at|on|in|, with)`);
const PRONOUN = holding(
  "it|its|it's|(?:this|our|new|their) (?:new |latest )?(?:release|version|model|update|engine)|model(?= [a-z]+s| ORD)|^model",
);

/** The places of the tokens that stand in one list with the token at `index`. */
function listAround(tokens: Token[], index: number): number[] {
  const { symbol } = tokens[index]!;
  const inList = (at: number): boolean => [symbol, ",", "and", "/"].includes(tokens[at]?.symbol ?? "");
  let at = index;
  while (inList(at - 1)) at--;
  const places: number[] = [];
  for (; inList(at); at++) if (tokens[at]!.symbol === symbol) places.push(at);
  return places;
}

/** The names that are joined to this one by "and", with it, as one subject. */
function partners(last: Actor, cast: Actor[], { tokens }: Spot): Actor[] {
  const group = [last];
  for (const actor of cast.filter(({ index, part }) => index < last.index && part !== "aside").reverse()) {
    const link = sketchOf(tokens.slice(actor.index + 1, group[0]!.index)).replace(
      /\( [^()]* \) | (?:NAME 's|NAME|its)$/g,
      "",
    );
    const isAlone =
      /^(?:$|(?:.* )?(?:[,:;—]|both|and|that|has|puts|with|while|ranks|places|says|said|BOARD)(?: NAME 's)?$)/.test(
        sketchOf(tokens.slice(0, actor.index)),
      );
    if (actor.part === "rival" || !isAlone || !(group.length > 1 ? /^,$/ : /^(?:, )?and$/).test(link)) break;
    group.unshift(actor);
  }
  return group;
}

type Rule = (spot: Spot, cast: Actor[]) => Actor | undefined;

/** Ways in which a sentence ties a figure to one name, the most particular first. */
export const OWNERS: Record<string, Rule> = {
  // "Alder, Birch and Cedar score 1410, 1398 and 1371"
  respectively(spot, cast) {
    const figures = listAround(spot.tokens, spot.index);
    const last = cast.findLast((name) => name.index < figures[0]!);
    const names = last && figures.length > 1 ? listAround(spot.tokens, last.index) : [];
    const group =
      names.length === figures.length
        ? cast.filter(({ index }) => names.includes(index))
        : last && figures.length > 1
          ? partners(last, cast, spot)
          : [];
    return group.length === figures.length ? group[figures.indexOf(spot.index)] : undefined;
  },
  // "61% for Saga 5", "first place goes to Dray", "the #1 model is Dray"
  "owner after"({ kind, after, index, before }, cast) {
    const owned =
      OWNER_FOLLOWS.test(after) ||
      (kind === "rating" && OF_OWNER.test(after)) ||
      (kind === "rank" &&
        PLACE_HOLDER.test(after) &&
        !/NAME (?:is |[a-z]+s )?$/.test(`${before} `.replace(/ (?:at|to) $/, " ")));
    const later = cast.filter((name) => name.index > index);
    // "Oriole 2 places 3rd for English"
    if (
      /^(?:\S+ )?for NAME/.test(after) &&
      kind === "rank" &&
      cast[0]!.index < index &&
      later[0]!.token.names !== "model"
    )
      return undefined;
    return owned ? (later.find(({ part }) => part !== "aside") ?? later[0]) : undefined;
  },
  // "Pylon leads Gantry (1388 vs. 1369)"
  scoreline({ tokens, index }, cast) {
    const opens = (at: number): boolean =>
      at > 0 && /^(?:[(,:—]|rating|elo) (NUM|PCT) (?:vs|versus|to) \1$/.test(sketchOf(tokens.slice(at - 1, at + 3)));
    const first = [index, index - 2].find(opens) ?? 0;
    const sides = cast.filter((name) => name.index < first && name.part !== "aside").slice(-2);
    return sides.length === 2 ? sides[first === index ? 0 : 1] : undefined;
  },
  // "Stencil V3 (1168)", "r2 at 1,366", "Rook 4, whose rank was #29"
  "owner before"({ kind, before, after, index }, cast) {
    const last = cast.findLast((name) => name.index < index);
    if (
      kind === "gap" ||
      kind === "size" ||
      !OWNER_PRECEDES.test(before) ||
      (/(?:in|across|from|by) NAME (?:at|on)$/.test(before) && last?.part !== "rival")
    )
      return undefined;
    // "beat Rook in 57% of pairs" and "overtakes Rook at #1" give Rook nothing.
    const lost =
      kind === "win-rate"
        ? !/(?:'s|\(|at)$/.test(before) || after.startsWith("of")
        : kind === "rank" && (OVERTAKEN.test(before) || /(?:with|alongside) NAME (?:at|in)$/.test(before));
    return last?.part === "rival" && lost ? undefined : last;
  },
};

const isModel = ({ token }: Actor): boolean => token.names === "model";

/** The models that the text has been speaking of, the likeliest first. */
function modelsAround(sentences: Sentence[]): Token[] {
  return sentences.flatMap((sentence) => {
    const cast = castOf(sentence.tokens, comparisonsIn(sentence)).filter(({ part }) => part !== "rival");
    const order = ["subject", "other", "aside"];
    return cast.sort((a, b) => order.indexOf(a.part) - order.indexOf(b.part)).map(({ token }) => token);
  });
}

/** The one who acts in the clause of `spot`. Where rows are known, makers and bystanders give way to models. */
function subjectOfClause(spot: Spot, cast: Actor[], knowsRows: boolean): Actor | undefined {
  const { index, tokens } = spot;
  const speaksOfAnother = ({ index: at }: Actor): boolean => PRONOUN.test(sketchOf(tokens.slice(at + 1, index)));
  const fits = (actor: Actor): boolean =>
    isModel(actor) ||
    (!knowsRows &&
      !cast.some(
        (other) =>
          isModel(other) &&
          other.part === "other" &&
          other.index > actor.index &&
          other.index < index &&
          !/^(?:of|on|in|to|from|with|for)$/.test(tokens[other.index - 1]!.symbol),
      )) ||
    (actor.token.names === "other" &&
      actor.part === "subject" &&
      index - actor.index < 5 &&
      tokens[actor.index + 1]!.symbol !== ":" &&
      !speaksOfAnother(actor));
  const [earlier, later] = [cast.filter((name) => name.index < index), cast.filter((name) => name.index >= spot.end)];
  const relative = earlier.findLast((name) =>
    /^(?:\( [^()]* \) )?, (?:which|who)(?: [a-z]+){0,4}$/.test(sketchOf(tokens.slice(name.index + 1, index))),
  );
  const is = (wanted: Actor["part"]) => (name: Actor) => name.part === wanted && fits(name);
  const before = relative ?? earlier.findLast(is("subject")) ?? earlier.find(is("other"));
  if (before || PRONOUN.test(spot.before))
    return (
      before ??
      (knowsRows ? earlier.find((name) => isModel(name) && name.part !== "rival") : undefined) ??
      (/^(?:with|at|after|thanks)/.test(tokens[0]!.symbol) ? later.find(is("subject")) : undefined)
    );
  // "Currently #5, while Rook is #6" has left its subject out.
  const same = later.filter(
    (name) =>
      !/(?:^| )(?:while|whereas|but|;|and)(?: |$)/.test(sketchOf(tokens.slice(spot.end, name.index))) || !knowsRows,
  );
  return same.find(is("subject")) ?? same.find(is("other"));
}

export function subjectsOf(spot: Spot, cast: Actor[], knowsRows: boolean): Subjects {
  const { sentence, kind, index, before } = spot;
  const rules = kind === "order" ? [] : Object.entries(OWNERS);
  for (const [name, rule] of rules) {
    const owner = rule(spot, cast);
    if (
      !owner ||
      (knowsRows && !isModel(owner) && owner.part !== "rival" && name === "owner before" && !/(?:\(|at)$/.test(before))
    )
      continue;
    const shared = name === "owner before" && kind === "rank" && !/\($/.test(before) && owner.part !== "rival";
    return {
      names: (shared ? partners(owner, cast, spot) : [owner]).map(({ token }) => token),
      others: [],
      implied: false,
    };
  }
  const actor = subjectOfClause(spot, cast, knowsRows);
  if (actor) {
    const group = kind === "rank" || kind === "order" || kind === "rating" ? partners(actor, cast, spot) : [actor];
    const nearer = cast.filter(
      (other) => isModel(other) && other.index < index && other.index > actor.index && other.part !== "rival",
    );
    const earlier =
      actor.part === "subject" &&
      actor.index < index &&
      !PRONOUN.test(sketchOf(spot.tokens.slice(actor.index + 1, index)))
        ? []
        : cast.filter((other) => isModel(other) && other.part !== "rival");
    const others = [...nearer, ...earlier].filter((other) => !group.includes(other));
    return { names: group.map(({ token }) => token), others: others.map(({ token }) => token), implied: false };
  }
  if (!knowsRows && (kind === "votes" || !PRONOUN.test(before))) return { names: [], others: [], implied: false };
  const rivals = cast.filter(({ part }) => part === "rival").map(({ token }) => token.text);
  const fits = (token: Token): boolean =>
    (token.names === "model" || (!knowsRows && token.names === "other")) && !rivals.includes(token.text);
  const isRelease = /\bthis (?:new )?(?:release|version)/i.test(sentence.text) && !knowsRows;
  const [near, far] = [sentence.lead, [...sentence.rest, ...sentence.beyond]].map((around) =>
    modelsAround(around).filter(fits),
  );
  const [first, ...others] =
    near!.length > 0 && !isRelease ? near! : isRelease ? modelsAround(sentence.beyond.slice(-1)) : far!;
  return { names: first ? [first] : [], others, implied: first !== undefined };
}
