import type { Comparison } from "./comparisons.ts";
import { runAt, sketchOf, type Token } from "./tokens.ts";
import { AGAINST, anyOf, ending, PREPOSITION, starting, VERB } from "./words.ts";

/** A name, and what it does in its sentence. An aside is a maker, a reporter or a name in brackets. */
export interface Actor {
  token: Token;
  /** Its place among the sentence's tokens. */
  index: number;
  part: "subject" | "rival" | "aside" | "other";
}

const REPORTS = anyOf(`
  says? said reports? reported claims announce[sd] release[sd] launche[sd] unveil(?:s|ed) ship(?:s|ped) introduce[sd] lists? rates ranks
  scores puts? places has gives? gave shows? found finds measure[sd] pegs? note[sd] confirm(?:s|ed) shared? points_out pointed_out adds? added`);
/** "Northlight's new Aurora 6", "Easel lists Pigment Mini" */
const PRESENTS_ANOTHER = starting(
  `NAME|'s (?:(?!${PREPOSITION} |lead |rating |elo |score |win |vs |versus )[a-z]+ |NUM ){0,4}(?:, )?NAME|(?:has )?${REPORTS} (?:that |its |their |new )*NAME`,
);
const MADE_IT = ending(
  "NAME (?:, )?(?:[a-z]+ ){0,3}(?:(?<!followed |trailed |preferred |beaten )by|from)|\\((?: [^)]*)?|(?:(?:built|based|trained|distilled) (?:on|from)|(?:fine ?tune|successor|update|upgrade|sibling|follow up) (?:of|to))",
);
const COMPARED_WITH = `${AGAINST}|${anyOf(`
  (?:prefer(?:s|red)?|favou?red)_(?:NAME_|it_|PCT_of_[a-z]+_)?to between_NAME_and (?:up|down|jumps|gains|rises|improves)_NUM_(?:elo_|points_)?from separates?_NAME_(?:and|from)
  (?:match(?:es|_?ups)|battles|heads|duels|games|comparisons|spot|place|ORD|it|even|neck)_with alongside (?:close|next|similar|comparable|equal)_to replac(?:es|ing) unlike (?:spot|place|ORD|lead|crown)_from`)}`;
/** "ahead of its larger sibling, Rook" */
const IS_RIVAL = ending(
  `(?:${COMPARED_WITH})(?: (?:(?!(?:${PREPOSITION}|and|but|it|while)\\b)[a-z]+|such as|ORD|NUM|(?<=[a-z] )'s)){0,5}(?: NAME 's| ,| \\()?`,
);
const ACTS = starting(`(?:\\( [^()]*\\) )?(?:, [^,]+ , )?(?:[a-z]+ly )?(?!vs |versus )${VERB}|'s|:`);
const IS_OBJECT = ending(`(?!for|as|after|before)${PREPOSITION}`);
/** "Listeners picked Cadence", "that puts Cobble 2" */
const IS_SINGLED_OUT = ending(
  anyOf(`
  ${REPORTS} placed ranked rated judged prefer(?:s|red)? favou?r(?:s|ed)? pick(?:s|ed)? cho(?:se|oses?) for gives? gave puts? putting leaves? leaving left lift(?:s|ed) mak(?:es|ing) took takes
  moves? push(?:es|ed|ing) from_NAME_to`),
);
const FIGURE_NEXT = starting("(?:at |in at |in )?ORD|(?:at|on|with) NUM");

function partOf(tokens: Token[], index: number, last: Actor | undefined): Actor["part"] {
  const before = sketchOf(tokens.slice(Math.max(0, index - 8), index));
  const { names } = tokens[index]!;
  // "Gemma 3 adds Gemini's tokenizer" is about Gemma.
  const presents = runAt(tokens, index + 1, PRESENTS_ANOTHER);
  if (presents && (names !== "model" || presents.length === 1 || presents[0]!.symbol === "'s")) return "aside";
  const acts = runAt(tokens, index + 1, ACTS) !== null;
  // In "Against the field, Lumen wins" the comparison ends at the comma.
  if (IS_RIVAL.test(before) && !(acts && before.endsWith(","))) return "rival";
  if (
    last?.part === "rival" &&
    !acts &&
    /^(?:\( [^()]* \) )?(?:, )?(?:,|and|or|\/)(?: NAME 's)?$/.test(sketchOf(tokens.slice(last.index + 1, index)))
  )
    return "rival";
  if (/(?:^| )from$/.test(before) && runAt(tokens, index + 1, /^to NAME/)) return "rival";
  const placed = runAt(tokens, index + 1, FIGURE_NEXT) !== null;
  if (MADE_IT.test(before) && !(names === "model" && (acts || placed) && /\([^)]*$/.test(before))) return "aside";
  return ((acts || placed) && !IS_OBJECT.test(before)) || IS_SINGLED_OUT.test(before) ? "subject" : "other";
}

/** A sentence's names, in order. */
export function castOf(tokens: Token[], comparisons: Comparison[]): Actor[] {
  const rivals = new Set(comparisons.flatMap((comparison) => comparison.rivals));
  const cast: Actor[] = [];
  tokens.forEach((token, index) => {
    const last = cast.findLast(({ part }) => part !== "aside");
    if (token.symbol === "NAME")
      cast.push({ token, index, part: rivals.has(token) ? "rival" : partOf(tokens, index, last) });
  });
  return cast;
}
