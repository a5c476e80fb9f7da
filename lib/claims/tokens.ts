import type { Figure } from "../text/numerals.ts";
import { type Interval, intervalAfter } from "./intervals.ts";
import { MONTH } from "./words.ts";

export interface Token {
  /** What rules see: a word in lower case, a mark, or NAME, BOARD, DATE, NUM, PCT, ORD or TIMES. */
  symbol: string;
  text: string;
  start: number;
  end: number;
  figure?: Figure;
  interval?: [number, number] | undefined;
}

const SYMBOLS = { number: "NUM", percent: "PCT", fraction: "PCT", ordinal: "ORD", multiple: "TIMES" } as const;
const MARKS: Record<string, string> = {
  "’s": "'s",
  "->": "→",
  "=>": "→",
  "–": "-",
  "--": "—",
  "a/b": "ab",
  "[": "(",
  "]": ")",
};
const WORD_OR_MARK =
  /https?:\/\/\S+|[Tt]op(?=-\d)|A\/B\b|['’]s\b|[-=]>|--|\[[a-z]+\]|[\p{L}\p{N}]+(?:(?:[-‑._]|['’](?!s\b)|\/(?=\p{L}[\w.-]*\d))[\p{L}\p{N}]+)*|[^\s*`"“”'‘’@~≈\p{Extended_Pictographic}\p{M}]/gu;
/** "Tops", "lead" and "best" mean first place only now and then, so rules need to see the word. */
const COUNTING = /\d|st$|nd$|rd$|th$|one|two|three|four|five|six|seven|eight|nine|ten|runner/i;

function figureSymbol(figure: Figure, text: string): string {
  const counts = figure.form !== "ordinal" || (COUNTING.test(text) && !/est$|throne/i.test(text));
  return counts ? SYMBOLS[figure.form] : text.toLowerCase();
}

function wordSymbol(text: string): string {
  const lower = text.toLowerCase();
  if (/^\d{4}-\d\d-\d\d/.test(text) || text === "May" || (text !== lower && MONTH.test(lower))) return "DATE";
  return MARKS[lower] ?? (text.length > 1 ? lower.replace(/[-‑]/g, " ") : lower);
}

/** Words, marks and figures. An interval is folded into its figure; quotation marks and emoji are left out. */
export function tokensOf(sentence: string, printed: Figure[]): Token[] {
  const figures = new Map(printed.map((figure) => [figure.start, figure]));
  const tokens: Token[] = [];
  let folded: Interval | null = null;
  for (let position = 0; ; ) {
    if (folded && position >= folded.start) [position, folded] = [Math.max(position, folded.end), null];
    WORD_OR_MARK.lastIndex = position;
    const match = WORD_OR_MARK.exec(sentence);
    if (!match) return tokens;
    const start = match.index;
    const figure = figures.get(start);
    position = figure?.end ?? start + match[0].length;
    const text = sentence.slice(start, position);
    if (figure) {
      // While an interval lies ahead, the figures on the way to it are parts of names.
      const interval: Interval | null = folded ? null : intervalAfter(sentence, figure);
      folded ??= interval;
      tokens.push({
        symbol: figureSymbol(figure, text),
        text,
        start,
        end: position,
        figure,
        interval: interval?.bounds,
      });
    } else if (!isJoiner(sentence, start, text)) {
      tokens.push({ symbol: wordSymbol(text), text, start, end: position });
    }
  }
}

/** The hyphen of "100-point", and the dot of "vs.". */
function isJoiner(sentence: string, start: number, mark: string): boolean {
  if (mark === ".") return start < sentence.length - 1;
  return /^[-‑]$/.test(mark) && /^\S.\p{L}|^\p{L}.\d/u.test(sentence.slice(Math.max(0, start - 1), start + 2));
}

/** Tokens as one line, for patterns to match: "NAME is rated NUM on BOARD ." */
export function sketchOf(tokens: readonly Token[]): string {
  return tokens.map(({ symbol }) => symbol).join(" ");
}
