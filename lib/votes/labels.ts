import { keyOf, wordsOf } from "./header.ts";
import type { Meaning } from "./options.ts";

const USUAL: [Meaning, RegExp][] = [
  ["a", /^(?:(?:model|player|team|response|option|system|assistant)?(?:a|1)|left|first|home|white)$/],
  ["b", /^(?:(?:model|player|team|response|option|system|assistant)?(?:b|2)|right|second|away|black)$/],
  ["tie", /^(?:(?:tie|tied|draw|drawn)?(?:both(?:are)?(?:bad|good))?|equal|same|d|x)$/],
];

/** Under a heading such as `result`, a label speaks for the first player. Under `winner`, 0 and 1 could go either way. */
const FOR_FIRST: [Meaning, RegExp][] = [
  ["a", /^(?:1(?:[.,]0+)?|w|win|won)$/],
  ["b", /^(?:0(?:[.,]0+)?|l|loss|lose|lost)$/],
  ["tie", /^(?:0?[.,]50*|½|1\/2|t)$/],
];

/** Labels whose punctuation matters. */
const ANYWHERE: [Meaning, RegExp][] = [
  ["tie", /^(?:=|(?:tie|draw) ?\(.*\)|(?:½|1\/2|0?[.,]5) ?[-–:] ?(?:½|1\/2|0?[.,]5)|a ?= ?b)$/],
  ["a", /^a ?>>? ?b$/],
  ["b", /^b ?>>? ?a$/],
  ["skip", /^\*$/],
];

interface LabelContext {
  /** The names of the two players' columns. */
  sides: string[];
  /** The column is headed `result` or the like. */
  forFirst: boolean;
  /** The labels in the first rows, in lower case. */
  seen: ReadonlySet<string>;
}

function firstMatch(rules: [Meaning, RegExp][], text: string): Meaning | undefined {
  return rules.find(([, pattern]) => pattern.test(text))?.[0];
}

/** A label that is, or is a word of, one side's column and not the other's: `model_b`, `away`. */
function sideNamed(key: string, sides: string[]): Meaning | undefined {
  const [first, second] = sides.map((side) => key === keyOf(side) || wordsOf(side).includes(key));
  return first === second ? undefined : first ? "a" : "b";
}

/** Where a side is at home, A is "away" beside an H, the first side beside a B, and otherwise in doubt. */
function spelledOut(key: string, { sides, seen }: LabelContext): string {
  if (sideNamed("home", sides) && key === "h") return "home";
  if (sideNamed("home", sides) && key === "a" && !seen.has("b")) return seen.has("h") ? "away" : "";
  return sideNamed("white", sides) && key === "w" ? "white" : key;
}

/** `1-0`, `2:3`. */
function byScoreline(text: string): Meaning | undefined {
  const [, first, second] = /^(\d{1,3}) ?[-–:] ?(\d{1,3})$/.exec(text) ?? [];
  return first === undefined ? undefined : (["b", "tie", "a"] as const)[Math.sign(Number(first) - Number(second)) + 1];
}

/** What a winner label, in lower case, usually means. Undefined if it is unknown: it is never taken for a tie. */
export function usualMeaning(text: string, context: LabelContext): Meaning | undefined {
  const { sides, seen } = context;
  // Only a score can be a half.
  const forFirst = context.forFirst || seen.has("0.5");
  const written =
    firstMatch(ANYWHERE, text) ?? byScoreline(text) ?? (forFirst ? firstMatch(FOR_FIRST, text) : undefined);
  // Reducing -1 or 0.1 to its letters and digits would change what it says.
  if (written || /^[-−+.,]|\d[.,]\d/.test(text)) return written;
  const key = spelledOut(keyOf(text).replace(/^winner(?=.)|(?<=.)(?:wins?|won|(?:is)?better|vote)$/, ""), context);
  if (key === "" || (forFirst && /^\d+$/.test(key))) return undefined;
  return sideNamed(key, sides) ?? firstMatch(USUAL, key);
}
