import { sketchOf, type Token } from "../tokens.ts";
import { AGAINST, anyOf, ending, PREPOSITION, starting, VERB } from "../words.ts";

/** A name, and what it does in its sentence. An aside is a maker, a reporter or a name in brackets. */
export interface Name {
  text: string;
  /** Its place among the sentence's tokens. */
  index: number;
  part: "subject" | "rival" | "aside" | "other";
}

const REPORTS = anyOf(`
  says? said reports? reported claims announce[sd] release[sd] launche[sd] unveil(?:s|ed) ship(?:s|ped) introduce[sd] lists? rates ranks
  scores puts? places has gives? gave shows? found finds measure[sd] pegs?`);
/** "Northlight's new Aurora 6", "Easel lists Pigment Mini" */
const PRESENTS_ANOTHER = starting(
  `'s (?:(?!${PREPOSITION} |lead |rating |elo |score |win |vs |versus )[a-z]+ |NUM ){0,4}(?:, )?NAME|(?:has )?${REPORTS} (?:that |its |their |new )*NAME`,
);
const MADE_IT = ending(
  "NAME (?:, )?(?:[a-z]+ ){0,3}(?:(?<!followed |trailed |preferred |beaten )by|from)|\\((?: [^)]*)?",
);
const COMPARED_WITH = `${AGAINST}|${anyOf(`
  (?:prefer(?:s|red)?|favou?red)_(?:NAME_|it_|PCT_of_[a-z]+_)?to between_NAME_and (?:up|down|jumps|gains|rises|improves)_NUM_(?:elo_|points_)?from separates?_NAME_(?:and|from)
  (?:match(?:es|_?ups)|battles|heads|duels|games|comparisons)_with`)}`;
/** "ahead of its larger sibling, Rook" */
const IS_RIVAL = ending(
  `(?:${COMPARED_WITH})(?: (?:(?!(?:${PREPOSITION}|and|but|it)\\b)[a-z]+|ORD|NUM|(?<=[a-z] )'s)){0,5}(?: NAME 's| ,| \\()?`,
);
const ACTS = starting(`(?:\\( [^()]*\\) )?(?:, [^,]+ , )?(?:[a-z]+ly )?(?!vs |versus )${VERB}|'s|:`);
const IS_OBJECT = ending(`(?!for|as|after|before)${PREPOSITION}`);
/** "Listeners picked Cadence", "that puts Cobble 2" */
const IS_SINGLED_OUT = ending(
  anyOf(`
  ${REPORTS} placed ranked rated judged prefer(?:s|red)? favou?r(?:s|ed)? pick(?:s|ed)? cho(?:se|oses?) for gives? gave puts? leaves? left lift(?:s|ed) mak(?:es|ing) took takes
  moves? push(?:es|ed) from_NAME_to`),
);

function partOf(tokens: Token[], index: number): Name["part"] {
  const before = sketchOf(tokens.slice(Math.max(0, index - 8), index));
  const after = sketchOf(tokens.slice(index + 1, index + 16));
  if (PRESENTS_ANOTHER.test(after)) return "aside";
  const acts = ACTS.test(after);
  // In "Against the field, Lumen wins" the comparison ends at the comma.
  if (IS_RIVAL.test(before) && !(acts && before.endsWith(","))) return "rival";
  if (/(?:^| )from$/.test(before) && after.startsWith("to NAME")) return "rival";
  if (MADE_IT.test(before)) return "aside";
  return (acts && !IS_OBJECT.test(before)) || IS_SINGLED_OUT.test(before) ? "subject" : "other";
}

/** A rival, or the maker in "Northlight's Aurora 6": a name that narrows no claim. */
export function isBystander({ part, index }: Name, tokens: Token[]): boolean {
  return part === "rival" || (part === "aside" && tokens[index + 1]?.symbol === "'s");
}

/** A sentence's names, in order. */
export function castOf(tokens: Token[]): Name[] {
  return tokens.flatMap(({ symbol, text }, index) =>
    symbol === "NAME" ? { text, index, part: partOf(tokens, index) } : [],
  );
}
