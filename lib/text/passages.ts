import { oncePer } from "../base/collections.ts";
import { visible } from "./documents/document.ts";
import { figuresIn } from "./numerals.ts";
import type { PageText } from "./page.ts";
import { sentencesIn } from "./sentences.ts";

/** Words as a page has them. */
export interface Passage {
  /** With a line break wherever they run from one block into the next. */
  exact: string;
  /** The sentence that they stand in. */
  sentence: string;
  /** In a PDF. */
  page: number | null;
  /** What stands at each `{}`. */
  figures: { printed: string; value: number }[];
}

const MOST_PASSAGES = 20;
const CONTEXT = 1000;

const SPACE = "[\\s*`]";
const FIGURE =
  "([-+−#]?\\d(?:[\\d,.]*\\d)?(?:st|nd|rd|th|\\s?(?:%|[kKMB]\\b|percent|thousand|million|billion))?|[A-Za-z]+)";
const TYPOGRAPHIC = ["'‘’‚′", '"“”„″«»'];
// "1 Elo" is not in "91 Elo", "5 Elo" not in "−5 Elo", and "rated 150" not in "rated 150.3".
// Where a quoted post has lost a line break, a word ends at a capital: "1244Above".
const LOST_BREAK = "(?<=[a-z\\d])(?=[A-Z][a-z]{2}|(?:It|At|In|On|We) )";
const STARTS = {
  word: new RegExp(String.raw`(?<![\p{L}\p{N}])|${LOST_BREAK}`, "uy"),
  figure: /(?<![\p{L}\p{N}−-]|\d[.,])/uy,
  sign: /(?:)/y,
};
const WORD_END = new RegExp(String.raw`(?![\p{L}\p{N}]|(?<=\d)[.,]\d)|${LOST_BREAK}`, "uy");

const comparable = (text: string): string => visible(text.normalize("NFC"));

function kindOf(token: string | undefined): "word" | "figure" | "sign" {
  if (token === "{}" || /^\d/.test(token ?? "")) return "figure";
  return /^\p{L}/u.test(token ?? "") ? "word" : "sign";
}

function holdsAt(edge: RegExp, text: string, index: number): boolean {
  edge.lastIndex = index;
  return edge.test(text);
}

/** Matches the words whatever their white space, markup and typographic quotes, and with no other difference. */
function* matchesIn(text: string, words: string): Generator<RegExpExecArray> {
  const unmarked = comparable(words).replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1");
  const tokens = unmarked.match(/\{\}|\d+(?:[.,]\d+)*|\p{L}+|[^\s*`]/gu);
  if (!tokens) return;
  const body = tokens.map((token, index) => {
    const kind = kindOf(token);
    const gap = index === 0 ? "" : SPACE + (kind !== "sign" && kind === kindOf(tokens[index - 1]) ? "+" : "*");
    const quotes = TYPOGRAPHIC.find((marks) => marks.includes(token));
    return gap + (token === "{}" ? FIGURE : quotes ? `[${quotes}]` : token.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  });
  // The edges are tested apart, since a pattern with Unicode classes takes a millisecond to compile.
  const [start, end] = [STARTS[kindOf(tokens[0])], kindOf(tokens.at(-1)) === "sign" ? STARTS.sign : WORD_END];
  const pattern = new RegExp(body.join(""), "g");
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (holdsAt(start, text, match.index) && holdsAt(end, text, pattern.lastIndex)) yield match;
    else pattern.lastIndex = match.index + 1;
  }
}

/** The sentences that the stretch from `start` to `end` touches. */
function sentenceAround(text: string, start: number, end: number): string {
  let at = Math.max(start - CONTEXT, text.lastIndexOf("\n", start) + 1);
  const lines = text.slice(at, end + CONTEXT).split("\n");
  const touched = lines.flatMap(sentencesIn).filter((sentence) => {
    const from = text.indexOf(sentence, at);
    at = from + sentence.length;
    return from < end && at > start;
  });
  return touched.join(" ").replace(/\s+/g, " ");
}

const joined = oncePer(({ blocks }: PageText) => blocks.map(({ text }) => comparable(text)).join("\n"));

function pageAt({ blocks }: PageText, offset: number): number | null {
  let end = 0;
  for (const { text, page } of blocks) {
    end += comparable(text).length + 1;
    if (page === null || offset < end) return page;
  }
  return null;
}

/** Where a page has these words, with a figure at each `{}`: the first place for each different set of figures. */
export function findPassages(text: PageText, words: string): Passage[] {
  const whole = joined(text);
  const passages = new Map<string, Passage>();
  for (const { 0: exact, index, ...match } of matchesIn(whole, words)) {
    const printed = Array.from({ length: words.split("{}").length - 1 }, (_, hole) => match[hole + 1]!);
    const read = printed.map((each) => figuresIn(each).find(({ start, end }) => end - start === each.length));
    const key = read.map((figure) => figure?.value).join();
    if (read.includes(undefined) || passages.has(key)) continue;
    passages.set(key, {
      exact,
      sentence: sentenceAround(whole, index, index + exact.length),
      page: pageAt(text, index),
      figures: printed.map((each, hole) => ({ printed: each, value: read[hole]!.value })),
    });
    if (printed.length === 0 || passages.size === MOST_PASSAGES) break;
  }
  return [...passages.values()];
}

const sentencesOf = (text: PageText): string[] => joined(text).split("\n").flatMap(sentencesIn);
const wordsOf = (text: string): Set<string> =>
  new Set(text.toLowerCase().match(/[\p{L}\p{N}]+(?:[.,-][\p{L}\p{N}]+)*/gu));

/**
 * The sentence most like `wording`, if any is much like it. It never stands in for a match. To show what an edited
 * passage now says, pass the text `before` the edit: a sentence that stood there too is not its new wording.
 */
export function closestSentence(text: PageText, wording: string, before?: PageText): string | null {
  const wanted = wordsOf(comparable(wording));
  const unchanged = new Set(before && sentencesOf(before));
  let best = { sentence: null as string | null, likeness: 0 };
  for (const sentence of sentencesOf(text)) {
    const words = wordsOf(sentence);
    const shared = [...words].filter((word) => wanted.has(word)).length;
    const likeness = shared / (words.size + wanted.size);
    const alike = shared >= 2 && shared >= 0.6 * Math.min(words.size, wanted.size);
    if (alike && likeness > best.likeness && !unchanged.has(sentence)) best = { sentence, likeness };
  }
  return best.sentence;
}
