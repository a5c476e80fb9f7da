import type { Mention } from "../mention.ts";
import { sketchOf, type Token } from "../tokens.ts";
import { anyOf, BEATS, ELO, ending, POINTS, PREFERS, PREPOSITION, starting, WIN_RATE, words } from "../words.ts";
import type { Name } from "./cast.ts";

const MEASURE = `(?:(?:${ELO}|${POINTS}|${WIN_RATE}|votes|rating|place|spot|position|overall) )*`;
const ON_BOARD = "(?:(?:on|in) BOARD )?";

/** "61% for Saga 5", "first place goes to Dray", "the 2705-rated Marek", "58% of raters chose Cadence" */
const OWNER_FOLLOWS = starting(
  `(?:${MEASURE}${ON_BOARD}(?:for|(?:goes|went|belongs) to|(?:is |was )?held by) |(?:placed?|ranked|rated|seed) (?!${PREPOSITION} )${words(1)}|of ${words(3)}${PREFERS} )NAME`,
);
/** "the 1460 of Saga 5" */
const OF_OWNER = starting(`${MEASURE}of NAME(?! 's)`);
/** "world No. 1 Solheim", "the #1 model on Easel is Dray" */
const PLACE_HOLDER = starting(`(?:(?:(?!${PREPOSITION} )[a-z]+ ){0,3}${ON_BOARD}(?:is|:(?= NAME [,(])) )?NAME`);

const TIES = anyOf(`
  \\( [:—=-] 's at on in in_at (?:follows|following|next|close_behind)_(?:at|on|with|in) ,_(?:at|on|with|rated) ,_(?:whose|which|who)(?:_[a-z]+){1,5}`);
/** "Stencil V3 (1168)", "r2 at 1,366", "Rook 4, whose rank was #29" */
const OWNER_PRECEDES = ending(
  `NAME(?: ${TIES})?(?: (?:elo|rating|rated|score|rank|ranked|of|:|ORD (?:[,(]|(?:, )?(?:at|on|with))|NUM [,(]))*`,
);
const OVERTAKEN = ending(`${BEATS} NAME (?:at|on|in|, with)`);
const IS_PREPOSITION = starting(PREPOSITION);
const PLACE_NAME = ending("(?:in|across|from) NAME (?:at|on)");

/** The places of the tokens that stand in one list with the token at `index`. */
function listAround(tokens: Token[], index: number): number[] {
  const { symbol } = tokens[index]!;
  const inList = (at: number): boolean => [symbol, ",", "and"].includes(tokens[at]?.symbol ?? "");
  let at = index;
  while (inList(at - 1)) at--;
  const places: number[] = [];
  for (; inList(at); at++) if (tokens[at]!.symbol === symbol) places.push(at);
  return places;
}

/** "Alder, Birch and Cedar score 1410, 1398 and 1371": names and figures pair off in order. */
function respectively({ tokens, index }: Mention, cast: Name[]): Name | undefined {
  const figures = listAround(tokens, index);
  const last = cast.findLast((name) => name.index < figures[0]!);
  const names = last && figures.length > 1 ? listAround(tokens, last.index) : [];
  return names.length === figures.length
    ? cast.find((name) => name.index === names[figures.indexOf(index)])
    : undefined;
}

/** "Pylon leads Gantry (1388 vs. 1369)" */
function sideOfScoreline({ tokens, index }: Mention, cast: Name[]): Name | undefined {
  const opens = (at: number): boolean =>
    at > 0 && /^(?:[(,:—]|rating|elo) (NUM|PCT) (?:vs|versus|to) \1$/.test(sketchOf(tokens.slice(at - 1, at + 3)));
  const first = [index, index - 2].find(opens) ?? 0;
  const sides = cast.filter((name) => name.index < first && name.part !== "aside").slice(-2);
  return sides.length === 2 ? sides[first === index ? 0 : 1] : undefined;
}

function ownerAfter({ kind, after, index }: Mention, cast: Name[]): Name | undefined {
  const owned =
    OWNER_FOLLOWS.test(after) ||
    (kind === "rating" && OF_OWNER.test(after)) ||
    (kind === "rank" && PLACE_HOLDER.test(after));
  const later = cast.filter((name) => name.index > index);
  // "Oriole 2 places 3rd for English"
  if (/^for NAME/.test(after) && kind === "rank" && cast[0]!.index < index && !/\d/.test(later[0]!.text))
    return undefined;
  return owned ? (later.find(({ part }) => part !== "aside") ?? later[0]) : undefined;
}

function ownerBefore({ kind, before, after, index }: Mention, cast: Name[]): Name | undefined {
  const last = cast.findLast((name) => name.index < index);
  if (kind === "gap" || kind === "size" || !OWNER_PRECEDES.test(before) || PLACE_NAME.test(before)) return undefined;
  // "beat Rook in 57% of pairs" and "overtakes Rook at #1" give Rook nothing.
  const lost =
    kind === "win-rate"
      ? !/(?:'s|\(|at)$/.test(before) || after.startsWith("of")
      : kind === "rank" && OVERTAKEN.test(before);
  return last?.part === "rival" && lost ? undefined : last;
}

/** "Northlight sent Aurora 6 to the arena, where it came second": the name with a version is the row. */
function objectOfMaker({ index, tokens }: Mention, cast: Name[]): Name | undefined {
  const [maker, object] = cast.filter((name) => name.index < index && name.part !== "aside").slice(-2);
  if (maker?.part !== "subject" || object?.part !== "other" || /\d/.test(maker.text)) return undefined;
  return /\d/.test(object.text) && !IS_PREPOSITION.test(tokens[object.index - 1]!.symbol) ? object : undefined;
}

function subjectOfClause({ index }: Mention, cast: Name[]): Name | undefined {
  const [earlier, later] = [cast.filter((name) => name.index < index), cast.filter((name) => name.index > index)];
  const is = (wanted: Name["part"]) => (name: Name) => name.part === wanted;
  return (
    earlier.findLast(is("subject")) ?? earlier.find(is("other")) ?? later.find(is("subject")) ?? later.find(is("other"))
  );
}

/** The most particular first. */
const RULES = [respectively, ownerAfter, sideOfScoreline, ownerBefore, objectOfMaker, subjectOfClause];

export function subjectOf(mention: Mention, cast: Name[]): string | null {
  return RULES.reduce<Name | undefined>((found, rule) => found ?? rule(mention, cast), undefined)?.text ?? null;
}
