import { oncePerText } from "../../base/collections.ts";
import { type Cell, textOf } from "../../text/documents/document.ts";
import type { Row } from "../board.ts";
import type { DecimalMark } from "../cell-numbers.ts";
import type { RecordList } from "../records.ts";
import { CellFault, countIn, isBlank, isMarked, nameIn, numberIn, ratingIn } from "./cells.ts";
import { MARGIN_IN_ERRORS, spreadIn } from "./column-words.ts";
import { around, type Ends, endsFrom, intervalIn } from "./intervals.ts";
import type { Layout } from "./layout.ts";
import { rangeFrom, rangeIn, rankIn } from "./ranks.ts";

// Arena has also written "Propretary".
const CLOSED = /^\W*(?:propr\w*|closed\b.*|private|commercial|api(?:[ -]only)?|not open\b.*)\W*$|^propri/i;
const DENIED = /^(?:false|no?|non|nein|não|нет|否|0)(?:$|[ ,;(])|^[✗✘✖×❌🔒🚫]/iu;
const HOSTED_TIER = /^(?!.*\db\b)([a-z]+)[\d.]*[- ](?:max|plus|turbo)\b/i;
const UNSTATED = /^(?:unknown|undisclosed|unspecified|other|custom|tba)$/i;

function stated(cell: Cell | undefined): string {
  return cell === undefined || isBlank(cell) || /^unknown$/i.test(textOf(cell)) ? "" : nameIn(cell);
}

/** What follows the name in "model-2 Maker · Licence", or else the maker that the cell's markup names. */
function bylineIn(cell: Cell | undefined, name: string): (string | undefined)[] {
  const text = textOf(cell);
  const dot = text.indexOf(" · ");
  const start = dot < 0 ? -1 : text.lastIndexOf(name, dot - name.length);
  if (start >= 0) return [text.slice(start + name.length, dot), text.slice(dot + 3)];
  return typeof cell === "object" ? [cell?.maker] : [];
}

/** A hosted tier with only its family's name for a licence, as `Qwen-Max` has "Qwen", may or may not be open. */
function isOpenBy(licence: string, name: string): boolean | null {
  const isHosted = HOSTED_TIER.exec(name)?.[1]?.toLowerCase() === licence.toLowerCase();
  return isHosted || UNSTATED.test(licence) ? null : !CLOSED.test(licence);
}

/** Adds who made a row, its licence and whether its weights are open, so far as the record says. */
function addMakerAndLicence(row: Row, record: readonly Cell[], layout: Layout): void {
  const byline = bylineIn(record[layout.name], row.name);
  const maker = stated(layout.maker === undefined ? byline[0] : record[layout.maker]);
  const licence = stated(layout.licence === undefined ? byline[1] : record[layout.licence]);
  if (maker) row.maker = maker;
  if (licence) row.licence = licence;
  if (layout.open !== undefined) {
    const flag = stated(record[layout.open]);
    row.open = flag !== "" && !DENIED.test(flag) && !CLOSED.test(flag);
  } else if (licence) {
    const open = isOpenBy(licence.normalize("NFKC"), row.name);
    if (open !== null) row.open = open;
  }
}

/** What turns the reach of a column's intervals into a 95% margin. Null if nothing does. */
function factorOf({ columns, facts: { spread = 1 } }: RecordList, column = -1): number | null {
  const heading = columns[column] ?? "";
  const factor = spreadIn(heading);
  if (factor !== undefined) return factor;
  return /\bCI\b/i.test(heading) ? 1 : spread;
}

function scaled(ends: Ends | null, rating: number, factor: number | null): Ends | null {
  if (ends === null || factor === null) return null;
  return factor === 1 ? ends : around(rating, (rating - ends[0]) * factor, (ends[1] - rating) * factor);
}

/** Makes rows of one board's records. It runs for each of a million, so a column that is absent costs one test. */
export class RecordReader {
  /** Ranges written as bare digits, which only the whole board can settle. */
  readonly bareRanges = new Map<Row, string>();
  /** Each row's rank under style control, where a column gives it. */
  readonly styleRanks = new Map<Row, number | null>();
  readonly decimals: number[] = [];
  /** The column last read, for the message if its cell is bad. */
  column = 0;
  readonly #layout: Layout;
  readonly #mark: DecimalMark;
  /** For an interval in the rating's cell, and for one in its own. */
  readonly #factors: Record<"inline" | "apart", number | null>;
  /** A long board has few different intervals, so each is parsed once. */
  readonly #interval = oncePerText((written) => intervalIn(written, this.#mark));

  constructor(list: RecordList, layout: Layout, mark: DecimalMark) {
    this.#factors = { inline: factorOf(list, layout.rating), apart: factorOf(list, layout.interval) };
    this.#layout = layout;
    this.#mark = mark;
  }

  /** Null if the record has no rating. */
  rowOf(record: Cell[], name: string): Row | null {
    const layout = this.#layout;
    const rated = ratingIn(this.#cell(record, layout.rating), this.#mark);
    if (!rated) return null;
    const { rating } = rated;
    const inline = rated.interval ? this.#inlineInterval(rated.interval, rating) : null;
    const ends = this.#intervalColumns(record, rating) ?? inline;
    const isBare = record[layout.name] === name;
    const badged = !isBare && /\b(?:preliminary|provisional)\b/i.test(textOf(record[layout.name]));
    const row: Row = {
      name,
      id: textOf(this.#cell(record, layout.id)) || null,
      rating,
      low: ends ? ends[0] : null,
      high: ends ? ends[1] : null,
      votes: countIn(this.#cell(record, layout.votes)),
      rank: rankIn(this.#cell(record, layout.rank)),
      rankRange: rangeFrom(rankIn(this.#cell(record, layout.bestRank)), rankIn(this.#cell(record, layout.worstRank))),
      preliminary: rated.preliminary || badged || isMarked(this.#cell(record, layout.preliminary)),
    };
    if (rated.estimated || isMarked(this.#cell(record, layout.estimated))) row.preliminary = row.estimated = true;
    if (!isBare || (layout.maker ?? layout.licence ?? layout.open) !== undefined)
      addMakerAndLicence(row, record, layout);
    if (layout.styleRank !== undefined) this.styleRanks.set(row, rankIn(this.#cell(record, layout.styleRank)));
    const range = rangeIn(this.#cell(record, layout.rankRange));
    if (typeof range === "string") this.bareRanges.set(row, range);
    else row.rankRange ??= range;
    this.decimals.push(rated.decimals);
    return row;
  }

  #cell(record: Cell[], column: number | undefined): Cell {
    if (column === undefined) return null;
    this.column = column;
    const cell = record[column] ?? null;
    // Only full-width forms are folded: NFKC would also make 102 of 10².
    const isWide = typeof cell === "string" && cell !== "" && cell.charCodeAt(cell.length - 1) > 0xff00;
    return isWide ? cell.replace(/[！-～]/g, (sign) => sign.normalize("NFKC")) : cell;
  }

  #figure(record: Cell[], column: number | undefined): number | null {
    const cell = this.#cell(record, column);
    if (cell === null || typeof cell === "number") return cell;
    return isBlank(cell) ? null : numberIn(textOf(cell), this.#mark);
  }

  /** A lone figure after a rating, as in `1503 +12` or `1503 (24)`, may be a change or a count. */
  #inlineInterval(written: string, rating: number): Ends | null {
    if (/^[\d.,]+$|^[%km]$/i.test(written)) throw new CellFault("is not a rating");
    if (this.#factors.inline !== MARGIN_IN_ERRORS && /^[+\-−]\d{1,3}$|^\([\d.,]+\)$/.test(written)) return null;
    return scaled(this.#interval(written)(rating), rating, this.#factors.inline);
  }

  #intervalColumns(record: Cell[], rating: number): Ends | null {
    const layout = this.#layout;
    const low = this.#figure(record, layout.low);
    const high = this.#figure(record, layout.high);
    if (low !== null && high !== null) return endsFrom(rating, low, high);
    const minus = this.#figure(record, layout.minus);
    const plus = this.#figure(record, layout.plus);
    if (minus !== null && plus !== null) return around(rating, minus, plus);
    const ends = this.#ends(this.#cell(record, layout.interval), rating);
    if (ends) return scaled(ends, rating, this.#factors.apart);
    return scaled(this.#ends(this.#cell(record, layout.standardError), rating), rating, MARGIN_IN_ERRORS);
  }

  #ends(cell: Cell, rating: number): Ends | null {
    if (cell === null) return null;
    const isReach = typeof cell === "number" && cell >= 0 && Number.isFinite(cell);
    return isReach ? around(rating, cell, cell) : this.#interval(textOf(cell))(rating);
  }
}
