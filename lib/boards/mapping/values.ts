// What a column's cells look like, judged by a sample. A heading proposes a field, and these must agree.
import { cached } from "../../base/collections.ts";
import { type Cell, textOf } from "../../text/documents/document.ts";
import { quickNumber, readNumber } from "../cell-numbers.ts";
import type { RecordList } from "../records.ts";
import { isBlank, PRELIMINARY_WORD } from "./cells.ts";
import { LETTERS, spreadIn, VAGUE_RATING, wordsOf } from "./column-words.ts";
import { rankIn } from "./ranks.ts";

const LETTER = new RegExp(`[${LETTERS}]`);
const PUNCTUATION = new RegExp(`[^${LETTERS}\\d]`, "g");
const NO_WORD = /^(?:https?:|[-\d.,]+e[+-]\d+$|\d{4}-\d\d-\d\d|[\da-f]{8}-?[\da-f]{4}[\da-f-]{12,}$|true$|false$)/i;
const GRADE = /^\d+ ?(?:(?:[pdk]|dan|kyu|pro)\b|[段級级단급])|^(?!no\b|rank|tie|top|new)[a-z]{3,} ?\d/i;
const SAMPLE = 100;
/** Ranks are compared in pairs, so fewer of them. */
const RANKS_COMPARED = 24;
/** The share of rows that must agree. Published ranks and bounds are not always in step with the ratings. */
const MOST = 0.8;

export interface Column {
  list: RecordList;
  index: number;
  heading: string;
  /** The first records in which it is filled, and its cells in them. */
  sample: Cell[][];
  texts: string[];
}

/** Gives a list's columns by their positions. Each is sampled when it is first asked for. */
export function sampler(list: RecordList): (index: number) => Column {
  const columns = new Map<number, Column>();
  const sampled = (index: number): Column => {
    const sample: Cell[][] = [];
    for (const record of list.records) {
      const cell = record[index];
      if (Number.isNaN(quickNumber(cell)) && isBlank(cell)) continue;
      // A note that spans the table fills every column.
      const wasText = typeof cell === "string" || list.untyped;
      const isNote = wasText && record[0] === record.at(-1) && record.every((other) => other === cell);
      if (!isNote && sample.push(record) === SAMPLE) break;
    }
    return { list, index, heading: list.columns[index]!, sample, texts: sample.map((record) => textOf(record[index])) };
  };
  return (index) => cached(columns, index, () => sampled(index));
}

function mostly<Item>(items: readonly Item[], test: (item: Item) => boolean, share = 0.5): boolean {
  let needed = Math.max(items.length * share, 1);
  return items.some((item) => test(item) && --needed <= 0);
}

/** The number that a cell starts with, near enough to compare. NaN if there is none. */
function figureIn(cell: Cell | undefined): number {
  if (typeof cell === "number") return cell;
  const written = /^[-−]?(?:\d{1,3}(?:[\s'’]\d{3}(?!\d))+|\d)[\d.,]*/.exec(textOf(cell))?.[0] ?? "";
  return readNumber(written, ".") ?? readNumber(written, ",") ?? Number.NaN;
}

/** Of equal columns, such as a figure and its formatted copy, those with typed numbers. None that is empty. */
export function preferTyped(columns: readonly Column[]): Column[] {
  const filled = columns.filter(({ sample }) => sample.length > 0);
  const typed = filled.filter(({ list, sample, index }) => !list.untyped && typeof sample[0]![index] === "number");
  return typed.length > 0 ? typed : filled;
}

/** Words, and not figures, dates, flags or addresses. */
export function areWords({ texts }: Column): boolean {
  return mostly(texts, (text) => LETTER.test(text.toLowerCase()) && !NO_WORD.test(text));
}

/** Such as `7B` or `20k`, which have a letter but seldom name a row. */
export function areAmounts({ texts }: Column): boolean {
  return texts.every((text) => /^[\d.,]+ ?[kmb]$/i.test(text));
}

/** Not `1.503`, which may be in thousands. */
export function areSmall({ texts }: Column): boolean {
  return texts.every((text) => /^[+\-−]?(?:0[.,]\d+|\d(?:\.(?!\d{3}$)\d+)?)$/.test(text));
}

/** The share of rows that these columns together tell apart. */
export function distinctness({ sample, texts }: Column, others: readonly Column[] = []): number {
  const keys = texts.map((text, at) =>
    others.reduce((key, { index }) => `${key}\n${textOf(sample[at]![index])}`, text),
  );
  return new Set(keys).size / (keys.length || 1);
}

/** Whether one column mostly spells the other out, as "Lumen 3 Pro" does "lumen". */
export function spellsOut({ sample, index }: Column, other: Column): boolean {
  const bare = (cell: Cell | undefined): string => textOf(cell).toLowerCase().replace(PUNCTUATION, "");
  return mostly(sample, (record) => bare(record[index]).includes(bare(record[other.index]) || "?"));
}

export function enclose(low: Column, high: Column, { index }: Column): boolean {
  const liesWithin = (record: Cell[]): boolean =>
    figureIn(record[low.index]) <= figureIn(record[index]) && figureIn(record[index]) <= figureIn(record[high.index]);
  return mostly(low.sample, liesWithin, MOST);
}

/** Tells ratings from the percentages, stars and league points that go by the same headings. */
export function areRatings({ texts, heading }: Column): boolean {
  const words = wordsOf(heading.split(/\.(?=\w+$)/).at(-1)!);
  if (!mostly(texts, (text) => /^\W{0,3}[\d０-９]/.test(text) && !/^[^\s±]*\d ?%|\d ?(?:→|->) ?\W?\d/.test(text)))
    return false;
  // "Elo (95% CI)" may head the interval alone.
  if (mostly(texts, (text) => /^[([±]|^\+[\d.]+ ?\/|^[\d.,]+ ?(?:[–-]|to) ?[\d.,]+$/.test(text), MOST)) return false;
  // "Elo (SE)" heads either a rating with its error, or the error alone.
  if (spreadIn(heading) !== undefined && !/\b(?:ci|95)\b/.test(words))
    return mostly(texts, (text) => /\d ?[±(+[]/.test(text));
  if (VAGUE_RATING.test(words) && !/elo|rating/i.test(heading.split(".").at(-2) ?? ""))
    return mostly(texts, (text) => /^\W?(?:[1-4]\D?\d{3}|[3-9]\d\d)(?!\d)|^[\d.,]+e\+?0?[23]$/i.test(text));
  return /elo/.test(words) || !texts.every((text) => /^(?:\d|10)(?:[.,]\d\d?)?(?: ?\/ ?\d+| stars?)?$/.test(text));
}

/** Not a mean or a cost, as under "$/game". */
export function areCounts({ texts }: Column): boolean {
  return !mostly(texts, (text) => /^(?:0[.,]0*[1-9]|\d+\.(?!0*$|\d{3}$)\d+$)/.test(text));
}

/** An `id` that only counts the rows would pair the wrong ones in a diff. */
export function areIds({ texts }: Column): boolean {
  return !texts.every((id, at) => [at, at + 1].includes(Number(id)));
}

/** A "Status" or a "Note" must say so of some row. */
export function markPreliminary({ list, index, heading }: Column): boolean {
  return /prelim|prov|release/i.test(heading) || list.records.some((row) => PRELIMINARY_WORD.test(textOf(row[index])));
}

/** A "Range" may be the rating's, and a "Spread" a bookmaker's. */
export function areRankRanges({ sample, index }: Column, rating: Column): boolean {
  return !mostly(sample, (record) => {
    const text = textOf(record[index]);
    const [low = 0, high = 0] = text.match(/\d[\d,]*\d/g)?.map(figureIn) ?? [];
    const figure = figureIn(record[rating.index]);
    return /^[+\-−]\d|\d\.\d?[1-9](?!\d\d)/.test(text) || (low >= 100 && low <= figure && figure <= high);
  });
}

/** Whole numbers that rise as the ratings fall, within each board: no grades (`3p`), mean ranks or seats. */
export function arePlaces({ sample, texts, index }: Column, rating: Column, parting: readonly Column[]): boolean {
  // Tied rows may share a 2.5, and 1.125 may be the place after 1.124.
  const isMean = (text: string): boolean =>
    /^\d+[.,]50*$/.test(text) ? texts.indexOf(text) === texts.lastIndexOf(text) : /^\d+[.,](?!0*$|\d{3}$)\d/.test(text);
  const areThousandths =
    texts.every((text) => /^\d+\.\d{3}$/.test(text)) && Math.abs(Number(texts[1]) - Number(texts[0])) > 0.01;
  if (areThousandths || mostly(texts, (text) => GRADE.test(text) || isMean(text), 1 - MOST)) return false;
  const rows = sample
    .filter((_, at) => at % Math.ceil(sample.length / RANKS_COMPARED) === 0)
    .map((record) => ({
      rank: rankIn(record[index]),
      rating: figureIn(record[rating.index]),
      board: parting.map((column) => textOf(record[column.index])).join(),
    }));
  let [agree, disagree] = [0, 0];
  for (const upper of rows) {
    for (const lower of rows) {
      if (!upper.rank || !lower.rank || upper.rank >= lower.rank || upper.board !== lower.board) continue;
      if (upper.rating > lower.rating) agree++;
      else if (upper.rating < lower.rating) disagree++;
    }
  }
  return rows.some(({ rank }) => rank !== null) && (disagree < 2 || agree >= MOST * (agree + disagree));
}

export function riseFromOne({ texts }: Column): boolean {
  return Number(texts[0]) === 1 && texts.every((text, at) => at === 0 || Number(text) >= Number(texts[at - 1]));
}

/** A `+/-` column may hold each row's gain or loss, and a `95% CI` may belong to the win rate beside it. */
export function areIntervals({ list, index, heading, texts }: Column, rating: Column): boolean {
  const left = list.printed && index - 1 !== rating.index ? wordsOf(list.columns[index - 1] ?? "") : "";
  if (/\brate\b|winrate|accuracy|%$|\bscore\b/.test(left) || mostly(texts, (text) => text.endsWith("%"))) return false;
  // Alone, "confidence" is as often a probability or a word.
  if (/^\W*conf(?:idence)?\W*$/i.test(heading)) return mostly(texts, (text) => /±|\+\/?-|\d[^\d.]+\d/.test(text));
  if (!/^(?:(?:elo|rating) )?(?:±|plus minus|margin)$/.test(wordsOf(heading))) return true;
  const hasChange = list.records.some((record) => /^[+\-−▲▼↑↓] ?[\d.,]+$/.test(textOf(record[index])));
  return !hasChange && !mostly(texts, (text) => text === "0");
}
