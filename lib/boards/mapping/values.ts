import { type Cell, textOf } from "../../text/documents/document.ts";
import { quickNumber, readNumber } from "../cell-numbers.ts";
import type { RecordList } from "../records.ts";
import { isBlank, PRELIMINARY_WORD } from "./cells.ts";
import { LETTERS, spreadIn, VAGUE_RATING, wordsOf } from "./column-words.ts";
import { rankIn } from "./ranks.ts";

const LETTER = new RegExp(`[${LETTERS}]`);
const PUNCTUATION = new RegExp(`[^${LETTERS}\\d]`, "g");
const GRADE = /^\d+ ?(?:(?:[pdk]|dan|kyu|pro)\b|[段級级단급])|^(?!no\b|rank|tie|top|new)[a-z]{3,} ?\d/i;
const SAMPLE = 100;
/** Ranks are compared in pairs, so fewer of them. */
const RANKS_COMPARED = 24;
/** The share of rows that must agree. Published ranks and bounds are not always in step with the ratings. */
const MOST = 0.8;

function mostly<Item>(items: readonly Item[], test: (item: Item) => boolean, share = 0.5): boolean {
  let needed = Math.max(items.length * share, 1);
  return items.some((item) => test(item) && --needed <= 0);
}

/** The number that a cell starts with, near enough to compare. NaN if there is none. */
function figureIn(cell: Cell | undefined): number {
  if (typeof cell === "number") return cell;
  const written = /^[-−]?\d[\d.,]*/.exec(textOf(cell))?.[0] ?? "";
  return readNumber(written, ".") ?? readNumber(written, ",") ?? Number.NaN;
}

/** What the cells of a list's columns look like, judged by a sample. A heading proposes a field; these must agree. */
export class ColumnValues {
  readonly #list: RecordList;
  readonly #distinctness = new Map<string, number>();
  readonly #samples = new Map<number, Cell[][]>();

  constructor(list: RecordList) {
    this.#list = list;
  }

  /** The first records in which the column is filled. */
  #records(column: number): Cell[][] {
    let sample = this.#samples.get(column);
    if (sample) return sample;
    sample = [];
    for (const record of this.#list.records) {
      const cell = record[column];
      // A note that spans the table fills every column.
      if (
        (Number.isNaN(quickNumber(cell)) && isBlank(cell)) ||
        (typeof cell === "string" && record[0] === record.at(-1) && record.every((other) => other === cell))
      )
        continue;
      if (sample.push(record) === SAMPLE) break;
    }
    this.#samples.set(column, sample);
    return sample;
  }

  texts(column: number): string[] {
    return this.#records(column).map((record) => textOf(record[column]));
  }

  /** Of equal columns, such as a figure and its formatted copy, those with typed numbers. None that is empty. */
  preferTyped(columns: readonly number[]): number[] {
    const filled = columns.filter((column) => this.#records(column).length > 0);
    const typed = filled.filter((column) => typeof this.#records(column)[0]![column] === "number");
    return typed.length > 0 ? typed : filled;
  }

  /** Words, and not figures, dates, flags or addresses. */
  areWords(column: number): boolean {
    return mostly(
      this.texts(column),
      (text) =>
        LETTER.test(text.toLowerCase()) &&
        !/^(?:https?:|[-\d.,]+e[+-]\d+$|\d{4}-\d\d-\d\d|[\da-f]{8}-?[\da-f]{4}[\da-f-]{12,}$|true$|false$)/i.test(text),
    );
  }

  /** Such as `7B` or `20k`, which have a letter but seldom name a row. */
  areAmounts(column: number): boolean {
    return this.texts(column).every((text) => /^[\d.,]+ ?[kmb]$/i.test(text));
  }

  areSmall(column: number): boolean {
    // Not `1.503`, which may be in thousands.
    return this.texts(column).every((text) => /^[+\-−]?(?:0[.,]\d+|\d(?:\.(?!\d{3}$)\d+)?)$/.test(text));
  }

  /** Not a mean or a cost, as under "$/game". */
  areCounts(column: number): boolean {
    return !mostly(this.texts(column), (text) => /^(?:0[.,]0*[1-9]|\d+\.(?!0*$|\d{3}$)\d+$)/.test(text));
  }

  /** A "Range" may be the rating's, and a "Spread" a bookmaker's. */
  areRankRanges(column: number, rating: number): boolean {
    const isOther = (record: Cell[]): boolean => {
      const text = textOf(record[column]);
      const [low = 0, high = 0] = text.match(/\d[\d,]*\d/g)?.map((figure) => figureIn(figure)) ?? [];
      const figure = figureIn(record[rating]);
      return /^[+\-−]\d|\d\.\d?[1-9](?!\d\d)/.test(text) || (low >= 100 && low <= figure && figure <= high);
    };
    return !mostly(this.#records(column), isOther);
  }

  /** The share of rows that these columns together tell apart. */
  distinctness(column: number, others: readonly number[] = []): number {
    const asked = [column, ...others].join();
    if (this.#distinctness.has(asked)) return this.#distinctness.get(asked)!;
    const records = this.#records(column);
    const keyOf = (record: Cell[]): string =>
      others.reduce((key, at) => `${key}\n${textOf(record[at])}`, textOf(record[column]));
    return this.#distinctness.set(asked, new Set(records.map(keyOf)).size / (records.length || 1)).get(asked)!;
  }

  /** Whether one column mostly spells the other out, as "Lumen 3 Pro" does "lumen". */
  includes(column: number, other: number): boolean {
    const bare = (cell: Cell | undefined): string => textOf(cell).toLowerCase().replace(PUNCTUATION, "");
    return mostly(this.#records(column), (record) => bare(record[column]).includes(bare(record[other]) || "?"));
  }

  /** Tells ratings from the percentages, stars and league points that go by the same headings. */
  areRatings(column: number): boolean {
    const [texts, heading] = [this.texts(column), this.#list.columns[column]!];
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

  /** Whole numbers that rise as the ratings fall, within each board: no grades (`3p`), mean ranks or seats. */
  arePlaces(column: number, rating: number, parting: readonly number[]): boolean {
    const texts = this.texts(column);
    // Tied rows may share a 2.5, and 1.125 may be the place after 1.124.
    const isMean = (text: string): boolean =>
      /^\d+[.,]50*$/.test(text)
        ? texts.indexOf(text) === texts.lastIndexOf(text)
        : /^\d+[.,](?!0*$|\d{3}$)\d/.test(text);
    const areThousandths =
      texts.every((text) => /^\d+\.\d{3}$/.test(text)) && Math.abs(Number(texts[1]) - Number(texts[0])) > 0.01;
    if (areThousandths || mostly(texts, (text) => GRADE.test(text) || isMean(text), 1 - MOST)) return false;
    const sample = this.#records(column);
    const rows = sample
      .filter((_, at) => at % Math.ceil(sample.length / RANKS_COMPARED) === 0)
      .map((record) => ({
        rank: rankIn(record[column]),
        rating: figureIn(record[rating]),
        board: parting.map((at) => textOf(record[at])).join(),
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

  /** A first column with no heading but a sort arrow, which rises from 1. */
  startWithRanks(): boolean {
    const ranks = this.texts(0).map(Number);
    const rising = ranks[0] === 1 && ranks.every((rank, at) => at === 0 || rank >= ranks[at - 1]!);
    return this.#list.printed && wordsOf(this.#list.columns[0]!) === "" && rising;
  }

  enclose(low: number, high: number, column: number): boolean {
    const liesWithin = (record: Cell[]): boolean =>
      figureIn(record[low]) <= figureIn(record[column]) && figureIn(record[column]) <= figureIn(record[high]);
    return mostly(this.#records(low), liesWithin, MOST);
  }

  /** A `+/-` column may hold each row's gain or loss, and a `95% CI` may belong to the win rate beside it. */
  areIntervals(column: number, rating: number): boolean {
    const { printed, columns, records } = this.#list;
    const texts = this.texts(column);
    const left = printed && column - 1 !== rating ? wordsOf(columns[column - 1] ?? "") : "";
    if (/\brate\b|winrate|accuracy|%$|\bscore\b/.test(left) || mostly(texts, (text) => text.endsWith("%")))
      return false;
    // Alone, "confidence" is as often a probability or a word.
    if (/^\W*conf(?:idence)?\W*$/i.test(columns[column]!))
      return mostly(texts, (text) => /±|\+\/?-|\d[^\d.]+\d/.test(text));
    if (!/^(?:(?:elo|rating) )?(?:±|plus minus|margin)$/.test(wordsOf(columns[column]!))) return true;
    const isChange = (cell: Cell | undefined): boolean => /^[+\-−▲▼↑↓] ?[\d.,]+$/.test(textOf(cell));
    return !records.some((record) => isChange(record[column])) && !mostly(texts, (text) => text === "0");
  }

  /** An `id` that only counts the rows would pair the wrong ones in a diff. */
  countTheRows(column: number): boolean {
    return this.texts(column).every((id, at) => [at, at + 1].includes(Number(id)));
  }

  sayPreliminary(column: number): boolean {
    return this.#list.records.some((record) => PRELIMINARY_WORD.test(textOf(record[column])));
  }
}
