import { oncePer } from "../../base/collections.ts";
import { type Figure, figuresIn } from "../../text/numerals.ts";
import type { Term } from "../dictionary.ts";
import { LIST_NUMBER } from "../stated-value.ts";
import { type Interval, intervalAfter } from "./intervals.ts";
import { MONTH } from "./words.ts";

export interface Token {
  /** What rules see: a word in lower case, a mark, or NAME, BOARD, part, DATE, NUM, PCT, ORD or TIMES. */
  symbol: string;
  text: string;
  start: number;
  end: number;
  figure?: Figure;
  interval?: [number, number] | undefined;
  /** For a BOARD or a part: what it says of where a figure is from. */
  terms?: Term[];
  /** For a NAME: what it names, and its whole spelling where the text has only "5.2" or "the thinking variant". */
  names?: "model" | "maker" | "other";
  spelling?: string;
}

const SYMBOLS = { number: "NUM", percent: "PCT", fraction: "PCT", ordinal: "ORD", multiple: "TIMES" } as const;
const MARKS = new Map(
  Object.entries({
    "’s": "'s",
    "->": "→",
    "=>": "→",
    "–": "-",
    "--": "—",
    "a/b": "ab",
    "[": "(",
    "]": ")",
    "&": "and",
  }),
);
const WORD_OR_MARK =
  /https?:\/\/\S+|@\w+|[Tt]op(?=-\d)|[Nn]on(?=-[A-Z])|A\/B\b|['’]s\b|[-=]>|--|\[[a-z]+\]|[\p{L}\p{N}]+(?:(?:[-‑._]|['’](?!s\b)|\/(?=\p{L}[\w.-]*\d)(?<!\d[\w.-]{0,20}\/))[\p{L}\p{N}]+)*(?:(?<=\bR)\+)?|[^\s*`"“”'‘’@~≈\p{Extended_Pictographic}\p{M}]/gu;
const MONTH_AND_DAY = /^(?:0\d|1[0-2])-[0-3]\d$/;
/** "Tops", "lead" and "best" mean first place only now and then, so rules need to see the word. */
const COUNTING = /\d|st$|nd$|rd$|th$|one|two|three|four|five|six|seven|eight|nine|ten|runner/i;

function figureSymbol(figure: Figure, text: string): string {
  const counts = figure.form !== "ordinal" || (COUNTING.test(text) && !/est$|throne/i.test(text));
  return counts ? SYMBOLS[figure.form] : text.toLowerCase();
}

function wordSymbol(text: string): string {
  const lower = text.toLowerCase();
  if (/^\d{4}-\d\d-\d\d/.test(text) || text === "May" || (text !== lower && MONTH.test(lower))) return "DATE";
  return MARKS.get(lower) ?? (text.length > 1 ? lower.replace(/[-‑]/g, " ").replace("’", "'") : lower);
}

/** The hyphen of "100-point", and the dot of "vs.". */
function isJoiner(sentence: string, start: number, mark: string): boolean {
  if (mark === ".") return start < sentence.length - 1;
  return /^[-‑]$/.test(mark) && /^\S.\p{L}|^\p{L}.\d/u.test(sentence.slice(Math.max(0, start - 1), start + 2));
}

/** Words, marks and figures. An interval is folded into its figure; quotation marks and emoji are left out. */
export function tokensOf(sentence: string): Token[] {
  const figures = new Map(figuresIn(sentence).map((figure) => [figure.start, figure]));
  if (LIST_NUMBER.test(sentence)) figures.set(0, { ...figures.get(0)!, form: "ordinal" });
  const tokens: Token[] = [];
  let folded: Interval | null = null;
  for (let position = 0; ; ) {
    if (folded && position >= folded.start) [position, folded] = [Math.max(position, folded.end), null];
    WORD_OR_MARK.lastIndex = position;
    const match = WORD_OR_MARK.exec(sentence);
    if (!match) return tokens;
    const start = match.index;
    const figure = MONTH_AND_DAY.test(match[0]) ? undefined : figures.get(start);
    position = figure?.end ?? start + match[0].length;
    const text = sentence.slice(start, position);
    if (figure) {
      // While an interval lies ahead, the figures on the way to it are parts of names.
      const interval: Interval | null = folded ? null : intervalAfter(sentence, figure);
      folded ??= interval;
      const symbol = figureSymbol(figure, text);
      tokens.push({ symbol, text, start, end: position, figure, interval: interval?.bounds });
    } else if (!isJoiner(sentence, start, text)) {
      tokens.push({ symbol: wordSymbol(text), text, start, end: position });
    }
  }
}

/** One token for a run of them. */
export function joined(sentence: string, run: readonly Token[], fields: Pick<Token, "symbol"> & Partial<Token>): Token {
  const [start, end] = [run[0]!.start, run.at(-1)!.end];
  return { text: sentence.slice(start, end), start, end, ...fields };
}

export const textOf = (sentence: string, run: readonly Token[]): string =>
  run.length > 0 ? sentence.slice(run[0]!.start, run.at(-1)!.end) : "";

/** Tokens as one line, for patterns to match: "NAME is rated NUM on BOARD ." */
export function sketchOf(tokens: readonly Token[]): string {
  return tokens.map(({ symbol }) => symbol).join(" ");
}

const REACH = 40;

/** Many patterns are tried at each place, so a sentence is sketched once. `starts` has each token's place in the line. */
const sketched = oncePer((tokens: readonly Token[]) => {
  const starts = [0];
  for (const { symbol } of tokens) starts.push(starts.at(-1)! + symbol.length + 1);
  return { line: sketchOf(tokens), starts };
});

/** The tokens from `index` on that a pattern made with `starting` covers. Null if it does not match there. */
export function runAt(tokens: readonly Token[], index: number, pattern: RegExp): Token[] | null {
  const { line, starts } = sketched(tokens);
  const start = starts[index] ?? line.length;
  const match = pattern.exec(line.slice(start, (starts[index + REACH] ?? starts.at(-1)!) - 1));
  if (!match) return null;
  const end = start + match[0].trimEnd().length;
  let last = index;
  while (starts[last]! < end) last++;
  return tokens.slice(index, last);
}
