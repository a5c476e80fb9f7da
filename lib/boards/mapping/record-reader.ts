import { type Cell, textOf } from "../../text/documents/document.ts";
import type { Row } from "../board.ts";
import type { DecimalMark } from "../cell-numbers.ts";
import type { RecordList } from "../records.ts";
import { CellFault, countIn, isBlank, isMarked, numberIn, ratingIn } from "./cells.ts";
import { MARGIN_IN_ERRORS, spreadIn } from "./column-words.ts";
import { around, type Ends, endsFrom, intervalIn } from "./intervals.ts";
import type { Layout } from "./layout.ts";
import { addMakerAndLicence } from "./makers.ts";
import { rangeFrom, rangeIn, rankIn } from "./ranks.ts";

const MOST_REMEMBERED = 10_000;

function scaled(ends: Ends | null, rating: number, factor: number | null): Ends | null {
  if (ends === null || factor === null) return null;
  return factor === 1 ? ends : around(rating, (rating - ends[0]) * factor, (ends[1] - rating) * factor);
}

/** Makes rows of one list's records. */
export class RecordReader {
  /** Ranges written as bare digits, which only the whole board can settle. */
  readonly bareRanges = new Map<Row, string>();
  readonly styleRanks = new Map<Row, number | null>();
  readonly decimals: number[] = [];
  /** The column last read, for the message if its cell is bad. */
  column = 0;
  #record: Cell[] = [];
  readonly #layout: Layout;
  readonly #mark: DecimalMark;
  /** What turns the reach of the interval in the rating's cell, or in its own, into a 95% margin. Null if nothing does. */
  readonly #factors: Record<"inline" | "apart", number | null>;
  /** A long board has few different intervals, so each is parsed once. */
  readonly #intervals = new Map<string, (rating: number) => Ends | null>();

  constructor({ columns, facts }: RecordList, layout: Layout, mark: DecimalMark) {
    const factorOf = (column = -1): number | null => {
      const [heading = "", { spread = 1 }] = [columns[column], facts];
      const stated = spreadIn(heading);
      return stated !== undefined ? stated : /\bCI\b/i.test(heading) ? 1 : spread;
    };
    this.#factors = { inline: factorOf(layout.rating), apart: factorOf(layout.interval) };
    this.#layout = layout;
    this.#mark = mark;
  }

  /** Null if the record has no rating. */
  rowOf(record: Cell[], name: string): Row | null {
    const layout = this.#layout;
    this.#record = record;
    const rated = ratingIn(this.#cell(layout.rating), this.#mark);
    if (!rated) return null;
    const { rating } = rated;
    const inline = rated.interval
      ? scaled(this.#inlineInterval(rated.interval, rating), rating, this.#factors.inline)
      : null;
    const ends = this.#intervalColumns(rating) ?? inline;
    const nameCell = record[layout.name];
    const badged = nameCell !== name && /\b(?:preliminary|provisional)\b/i.test(textOf(nameCell));
    const row: Row = {
      name,
      id: this.#read(layout.id, textOf) || null,
      rating,
      low: ends?.[0] ?? null,
      high: ends?.[1] ?? null,
      votes: this.#read(layout.votes, countIn),
      rank: this.#read(layout.rank, rankIn),
      rankRange: rangeFrom(this.#read(layout.bestRank, rankIn), this.#read(layout.worstRank, rankIn)),
      preliminary: rated.preliminary || badged || this.#read(layout.preliminary, isMarked) === true,
    };
    if (
      this.#read(layout.estimated, isMarked) ||
      (rated.preliminary && /auto ?eval/i.test(textOf(record[layout.rating])))
    )
      Object.assign(row, { preliminary: true, estimated: true });
    addMakerAndLicence(row, record, layout);
    if (layout.styleRank !== undefined) this.styleRanks.set(row, this.#read(layout.styleRank, rankIn));
    const range = this.#read(layout.rankRange, rangeIn);
    if (typeof range === "string") this.bareRanges.set(row, range);
    else row.rankRange ??= range;
    this.decimals.push(rated.decimals);
    return row;
  }

  #cell(column: number | undefined): Cell {
    if (column === undefined) return null;
    this.column = column;
    const cell = this.#record[column] ?? null;
    // Only full-width forms are folded: NFKC would also make 102 of 10².
    const isWide = typeof cell === "string" && cell !== "" && cell.charCodeAt(cell.length - 1) > 0xff00;
    return isWide ? cell.replace(/[！-～]/g, (sign) => sign.normalize("NFKC")) : cell;
  }

  #read<Value>(column: number | undefined, read: (cell: Cell) => Value): Value | null {
    const cell = this.#cell(column);
    return cell === null ? null : read(cell);
  }

  #figure(column: number | undefined): number | null {
    const cell = this.#cell(column);
    if (cell === null || typeof cell === "number") return cell;
    return isBlank(cell) ? null : numberIn(textOf(cell), this.#mark);
  }

  #interval(written: string, rating: number): Ends | null {
    const known = this.#intervals.get(written);
    const endsAround = known ?? intervalIn(written, this.#mark);
    if (!known && this.#intervals.size < MOST_REMEMBERED) this.#intervals.set(written, endsAround);
    return endsAround(rating);
  }

  /** A lone figure after a rating, as in `1503 +12` or `1503 (24)`, may be a change or a count. */
  #inlineInterval(written: string, rating: number): Ends | null {
    if (/^[\d.,]+$|^[%km]$/i.test(written)) throw new CellFault("is not a rating");
    if (this.#factors.inline === MARGIN_IN_ERRORS) return this.#interval(written, rating);
    return /^[+\-−]\d{1,3}$|^\([\d.,]+\)$/.test(written) ? null : this.#interval(written, rating);
  }

  #intervalColumns(rating: number): Ends | null {
    const layout = this.#layout;
    const low = this.#figure(layout.low);
    const high = this.#figure(layout.high);
    if (low !== null && high !== null) return endsFrom(rating, low, high);
    const minus = this.#figure(layout.minus);
    const plus = this.#figure(layout.plus);
    if (minus !== null && plus !== null) return around(rating, minus, plus);
    const cell = this.#cell(layout.interval);
    const ends =
      typeof cell === "number" && cell >= 0
        ? around(rating, cell, cell)
        : cell === null
          ? null
          : this.#interval(textOf(cell), rating);
    if (ends || layout.standardError === undefined) return scaled(ends, rating, this.#factors.apart);
    return scaled(this.#interval(textOf(this.#cell(layout.standardError)), rating), rating, MARGIN_IN_ERRORS);
  }
}
