import type { Mention } from "../mention.ts";
import { sketchOf } from "../tokens.ts";
import { anyOf, CONTESTS, holding } from "../words.ts";

const WORD = String.raw`\w[\w-]*`;
const ENDS_PHRASE = anyOf(
  "on in at with by and but to for as after behind ahead over against according while from than is was has",
);
const PHRASE = String.raw`${WORD}(?: (?!${ENDS_PHRASE}\b)${WORD}){0,4}`;

const GROUP = new RegExp(String.raw`\b(?:among(?:st)?|out of all|of all|from an?) ${PHRASE}`, "i");
const KIND_OF_ROW = new RegExp(
  String.raw`^[- ](?:(?:rated|ranked|ranking|best|highest)[- ])*(?!${ENDS_PHRASE}\b|spot|place|position|rank|rated|overall|AI |the )((?:${WORD} ){1,3}?(?:models?|LLMs?|engines?|players?|clubs?|teams?|entry|labs?)|junior|wom[ae]n)\b`,
);
const PART = new RegExp(String.raw`\b(?:[Ii]n|[Ff]or|[Oo]n) (?:the )?${PHRASE}`, "g");
const NO_PART = holding(
  `NAME|BOARD|DATE|NUM|(?<!hard |long |[a-z]ing )${CONTESTS}|${anyOf(`
  leaderboards? boards? arena table rankings? list world overall self_play testing average it its our their them this that these us you
  model front total row place week month day year elo ratings? points scale fact short`)}`,
);
/** Arenas' own categories and settings, wherever they stand. */
const CATEGORY = new RegExp(
  String.raw`\b${anyOf(`
  (?:with(?:out)?_|no_)?style.control(?:led)? coding maths? creative.writing hard.prompts instruction.following multi.turn longer.quer(?:y|ies)
  english expert blitz rapid bullet chinese japanese korean french german spanish russian`)}\b`,
  "i",
);

const OTHER_PART =
  /\b(?:vision|web ?dev|categor(?:y|ies)|open[- ](?:source|weights?|models?)|(?:text|image)[- ]to[- ]\w+|image edit\w*)\b/i;

/** The parts of a board that a heading names, as in "Coding results". */
export function categoriesIn(heading: string): string[] {
  return [CATEGORY, OTHER_PART].flatMap((part) => part.exec(heading)?.[0] ?? []);
}

function partIn({ sentence, tokens }: Mention, from: number, to: number): string | undefined {
  const clause = sentence.slice(from, to).split(/[,;(—]/)[0]!;
  const isPart = ({ 0: phrase, index }: RegExpExecArray): boolean => {
    const start = from + index;
    const sketch = sketchOf(tokens.filter((token) => token.start >= start && token.start < start + phrase.length));
    return sketch.endsWith("category") || !NO_PART.test(sketch);
  };
  return [...clause.matchAll(PART)].find(isPart)?.[0];
}

/**
 * The part of a board that a figure is about: "among open models", "in coding". A missed scope would have the claim
 * held against the whole board, so this errs towards finding one. `first` and `limit` are the places of the
 * sentence's first claim and of the one after this.
 */
export function scopeOf(mention: Mention, first: number, limit: number): string | null {
  const { sentence, figure, tokens, kind, after } = mention;
  if (kind === "size" || /^overall(?! among| for)/.test(after)) return null;
  const end = tokens[limit]?.start ?? sentence.length;
  const own = sentence.slice(figure.end, end);
  const opening = sentence.slice(0, tokens[first]!.start);
  const scope =
    GROUP.exec(own)?.[0] ??
    GROUP.exec(opening)?.[0] ??
    (kind === "rank" ? KIND_OF_ROW.exec(own)?.[1] : undefined) ??
    partIn(mention, figure.end, end) ??
    (/^(?:In|For|On) [^,]+,/.test(opening) ? partIn(mention, 0, opening.length) : undefined) ??
    (CATEGORY.exec(own) ?? CATEGORY.exec(opening) ?? (kind === "rank" ? null : CATEGORY.exec(sentence)))?.[0];
  return scope?.replace(/^(?:Among|In|For|On|With)/, (word) => word.toLowerCase()) ?? null;
}
