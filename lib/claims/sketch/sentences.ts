import { present, unique } from "../../base/collections.ts";
import type { PageText, TextBlock } from "../../text/page.ts";
import { sentencesIn } from "../../text/sentences.ts";
import type { Dictionary } from "../dictionary.ts";
import { LIST_NUMBER } from "../stated-value.ts";
import { withBoards, withTerms } from "./board-phrases.ts";
import { withNames } from "./name-phrases.ts";
import { withWholeNames } from "./short-names.ts";
import { runAt, sketchOf, type Token, tokensOf } from "./tokens.ts";
import { anyOf, FILLER, starting } from "./words.ts";

/** A sentence as rules see it, with the text that it leans on. */
export interface Sentence {
  text: string;
  block: TextBlock;
  tokens: Token[];
  /** What leads up to it, nearest first: its paragraph so far, its parent bullets or lead-in, their other bullets, and its heading. */
  lead: Sentence[];
  /** The rest of its paragraph. */
  rest: Sentence[];
  /** Looser context, nearest first: the block before, the paragraphs since the last heading, and the title. */
  beyond: Sentence[];
}

const FARTHEST_LEAD = 12;
const HEDGE =
  /(?:^| )((?:well )?over|(?:more|less|fewer) than|at least|as (?:much|many|high) as|close to|up to|like|(?<=just )(?:under|below|(?:shy|short) of)|[<>])$/;

/** "is, surprisingly, third", "and, the poster says, Rook" */
const REMARK = starting(", (?:[a-z]+ly|however|of course|(?:[a-z]+ ){1,2}(?:says?|said|notes?|adds?)) ,");

/** The words of hedges. The "over" of "gains over 50 Elo" would read as a comparison. */
function hedgesIn(tokens: Token[]): Token[] {
  return tokens.flatMap(({ figure }, index) => {
    if (!figure || figure.form === "ordinal") return [];
    const lead = tokens.slice(Math.max(0, index - 3), index);
    const hedge = HEDGE.exec(sketchOf(lead))?.[1];
    // "+180 over 1.2" compares with a version.
    if (hedge === "like" && lead.at(-2)?.symbol !== "by") return [];
    if (hedge === "over" && lead.at(-2)?.figure?.signed) return [];
    // "moved up to 1490" says where to.
    return !hedge || (hedge === "up to" && figure.value >= 600) ? [] : lead.slice(-hedge.split(" ").length);
  });
}

/** Whether a sentence is an item of a list whose lead-in says so. */
export const leadInOf = ({ lead, block }: Sentence, words: RegExp): boolean =>
  Boolean(block.depth) && words.test(lead.find(({ text }) => text.endsWith(":"))?.text ?? "");

const NAME_ALONE = /^(?:ORD )?(?:\) )?(?:NAME 's )?NAME(?: (?:[(),.;:—-]|NAME|NUM|elo|at|with|by|and|@\w+))*$/;
const RANKING = /^(?!.*\b(?:my|our|new|cheap\w*|fast\w*)\b).*\b(?:top|standings|rankings?|podium|leaders)\b/i;

/** For an item that is only a name and its figures, its list's lead-in, if that calls the list a ranking. */
export function rankingOf({ tokens, lead }: Sentence): Sentence | undefined {
  const leadIn = lead.find(({ text }) => text.endsWith(":"));
  return leadIn && RANKING.test(leadIn.text) && NAME_ALONE.test(sketchOf(tokens)) ? leadIn : undefined;
}

export const spellingOf = ({ spelling, text }: Token): string => spelling ?? text;

/** The models that these sentences name, in their order. */
export const modelsIn = (sentences: Sentence[]): string[] =>
  sentences.flatMap(({ tokens }) => tokens.filter(({ names }) => names === "model").map(spellingOf));

/** The dictionary's words first, then names, then what is left that must be a board. Hedges, remarks and fillers go. */
function read(text: string, context: Sentence[], dictionary: Dictionary): Token[] {
  const named = withNames(text, withTerms(text, tokensOf(text), dictionary), dictionary);
  const remarks = named.flatMap((_, index) => (named[index]!.symbol === "," && runAt(named, index, REMARK)) || []);
  const dropped = new Set([...hedgesIn(named), ...remarks]);
  const kept = named.filter((token) => !dropped.has(token) && !FILLER.test(token.symbol));
  return withWholeNames(text, withBoards(text, kept, dictionary), modelsIn(context), dictionary);
}

const LINE_OPENER = anyOf(`
  Thanks? Congrat\\w+ Huge Big Check More The This That It Its We Our Both Try Stay Highlights Overall Also With Now Full
  See Key And Some Let What Here Top Ahead Based Come Above Beats Still Score At In On For`);

/** Quoted posts often lose their line breaks. */
const LOST_BREAK = new RegExp(
  [
    // "12K votes.It now"
    String.raw`(?<=[a-z\d)][.!])(?=[A-Z][a-z]*[ '’]|@)|(?<=(?: [a-z]{2,}|\dB?|[A-Z]{3}| Arena)[.!])(?=[A-Z][a-z]|[A-Z]{3}-)`,
    String.raw`(?<=\p{Extended_Pictographic}\ufe0f?) ?(?!Overall (?:with|in|on) )(?=[A-Z]\w|[a-z]+-?\d|[#+\d])(?<=\w.{0,6})`,
    // "Highlights:- #1 in math- #2"
    String.raw`(?<=[\w:)!])(?=- (?:[A-Z#+@]|\S*\d\S*:))`,
    // "Math: #2 Vision: #1"
    String.raw`(?<=#\d\d?|\b1\d{3}|\)) (?=[A-Z][a-z]+(?: \(?[A-Z]\w+\)?)?: [#+\d])`,
    // "Grok-2Thanks to", "1264With", "on the boardTry it"
    String.raw`(?<=[a-z\d])(?=${LINE_OPENER}[ ,:!'’])|(?<= [a-z]{4,}| 1\d{3}|Update|News|Results|board)(?=[A-Z][a-z]{2})`,
  ].join("|"),
  "u",
);

const linesOf = (sentence: string): string[] => present(sentence.split(LOST_BREAK).map((line) => line.trim()));

/** "Top 3: 1. Rook 2. Saga 3. Tarn" is cut before each number, and not after it. Only numbers that count up from 1 are. */
function itemsOf(text: string): string[] {
  const starts = [0];
  for (const { index, 1: number } of text.matchAll(/(?<=^|\s)(\d\d?)[.)] (?=\p{L})/gu))
    if (Number(number) === starts.length && (starts.length > 1 || /^$|: $/.test(text.slice(0, index))))
      starts.push(index);
  return starts.length > 2 ? starts.map((start, at) => text.slice(start, starts[at + 1])) : [text];
}

function sentencesOf(item: string): string[] {
  const [number = ""] = LIST_NUMBER.exec(item) ?? [];
  return sentencesIn(item.slice(number.length))
    .flatMap(linesOf)
    .map((line, at) => (at === 0 ? number + line : line));
}

function paragraphOf(block: TextBlock, above: Sentence[], beyond: Sentence[], dictionary: Dictionary): Sentence[] {
  const sentences: Sentence[] = [];
  for (const text of block.kind === "code" ? [] : itemsOf(block.text).flatMap(sentencesOf)) {
    const lead = [...sentences.slice(-FARTHEST_LEAD).reverse(), ...above];
    sentences.push({ text, block, tokens: read(text, lead, dictionary), lead, rest: [], beyond });
  }
  sentences.forEach((sentence, index) => {
    sentence.rest = sentences.slice(index + 1, index + FARTHEST_LEAD);
  });
  return sentences;
}

/** "Highlights:", or lines with emoji for bullets, go on from the paragraphs before them. */
const LEANS_BACK = /^(?:\S+ ){0,5}\S+:$|^[\p{Extended_Pictographic}•→➤].*\s[\p{Extended_Pictographic}•→➤] ?\S/u;

/** Each block's sentences. A line that ends in a colon heads the list after it, as a bullet heads those beneath it. */
export function* paragraphsOf({ blocks, title }: PageText, dictionary: Dictionary): Generator<[TextBlock, Sentence[]]> {
  const titled = paragraphOf({ text: title?.slice(0, 300) ?? "", kind: "heading", page: null }, [], [], dictionary);
  let heading: Sentence[] = [];
  let previous: Sentence[] = [];
  /** A lead-in, or a short line that is a heading in all but markup, also heads the next paragraph and its list. */
  let caption: Sentence[] = [];
  /** The paragraphs since the last heading, nearest first. */
  let section: Sentence[] = [];
  /** The lead-in at 0, and then the open bullet of each depth. */
  const parents: Sentence[][] = [];
  /** The sentences so far of the open list of each depth, nearest first. */
  const lists: Sentence[][] = [];
  for (const block of blocks) {
    const depth = block.depth ?? 0;
    // Bullets under one parent are one passage. Bullets at the top are as many stories.
    const siblings = depth > 1 || parents[0] ? (lists[depth] ?? []) : [];
    if (depth === 0) caption = LEANS_BACK.test(block.text) ? section : parents[0] === previous ? previous : [];
    parents.length = Math.min(parents.length, depth);
    const above =
      block.kind === "heading"
        ? []
        : [...parents.toReversed().flatMap((each) => each ?? []), ...siblings, ...caption, ...heading];
    const sentences = paragraphOf(block, above, [...unique([...previous, ...section]), ...titled], dictionary);
    yield [block, sentences];
    previous = sentences.slice(-FARTHEST_LEAD).reverse();
    lists.length = depth;
    if (depth > 0) lists[depth] = [...previous, ...siblings].slice(0, FARTHEST_LEAD);
    if (depth === 0) section = block.kind === "heading" ? [] : [...previous, ...section].slice(0, FARTHEST_LEAD);
    if (block.kind === "heading") heading = previous;
    else if (depth > 0 || /:\W{0,3}$/.test(block.text) || !/[.!?] \w|[.?]$/.test(block.text)) parents[depth] = previous;
  }
}
