import type { ColumnField } from "../../profiles/profile.ts";
import { type Cell, textOf } from "../../text/documents/document.ts";
import type { PageContext, RecordList } from "../records.ts";
import { isBlank } from "./cells.ts";
import { FIELDS, type Field, VAGUE_RATING, wordsOf } from "./column-words.ts";
import { columnsFor, missingFields } from "./columns.ts";

/** Which column holds each field. */
export type Layout = Partial<Record<Field, number>> & { name: number; rating: number };

const SAMPLE = 200;
const MOST_RATING_COLUMNS = 50;
const INTERVAL_FIELDS = ["low", "high", "interval", "plus", "minus"] as const;

function sampleOf({ records }: RecordList, column: number): Cell[] {
  const cells: Cell[] = [];
  for (let at = 0; at < records.length && cells.length < SAMPLE; at++) {
    const cell = records[at]![column];
    // A note that spans the table fills every column.
    if (!isBlank(cell) && !(typeof cell === "string" && records[at]!.every((other) => other === cell)))
      cells.push(cell!);
  }
  return cells;
}

function mostly(cells: readonly Cell[], test: (text: string) => boolean): boolean {
  return cells.filter((cell) => test(textOf(cell))).length >= Math.max(cells.length / 2, 1);
}

/** Tells ratings from the percentages, stars and league points that go by the same headings. */
function holdsRatings(list: RecordList, column: number): boolean {
  const cells = sampleOf(list, column);
  const words = wordsOf(list.columns[column]!.split(/\.(?=\w+$)/).at(-1)!);
  if (!mostly(cells, (text) => /^\W{0,3}\d/.test(text) && !/^[^\s±]*\d ?%/.test(text))) return false;
  if (VAGUE_RATING.test(words))
    return mostly(cells, (text) => /^\W?(?:[1-4]\D?\d{3}|[3-9]\d\d)(?!\d)|^[\d.,]+e\+?0?[23]$/i.test(text));
  return (
    /elo/.test(words) || !cells.every((cell) => /^(?:\d|10)(?:[.,]\d\d?)?(?: ?\/ ?\d+| stars?)?$/.test(textOf(cell)))
  );
}

/** Of equal columns, such as a figure and its formatted copy, those with typed numbers. */
function preferTyped(list: RecordList, columns: readonly number[]): number[] {
  const filled = columns.filter((column) => sampleOf(list, column).length > 0);
  const typed = filled.filter((column) => typeof sampleOf(list, column)[0] === "number");
  return typed.length > 0 ? typed : filled;
}

/** A `+/-` column may hold each row's gain or loss, and a `95% CI` may belong to the win rate beside it. */
function holdsIntervals(list: RecordList, column: number, { rating }: Layout): boolean {
  const texts = sampleOf(list, column).map(textOf);
  const left = list.printed && column - 1 !== rating ? wordsOf(list.columns[column - 1] ?? "") : "";
  if (/\brate\b|winrate|accuracy|%$|\bscore\b/.test(left) || mostly(texts, (text) => text.endsWith("%"))) return false;
  if (!/^(?:(?:elo|rating) )?(?:±|plus minus)$/.test(wordsOf(list.columns[column]!))) return true;
  const isChange = (cell: Cell | undefined): boolean => /^[+\-−▲▼↑↓] ?[\d.,]+$/.test(textOf(cell));
  return !list.records.some((record) => isChange(record[column])) && !mostly(texts, (text) => /^0$/.test(text));
}

/** Under no known heading, the names are the one column of text that never repeats. */
function unheadedNames(list: RecordList): number[] {
  const fitting = list.columns.flatMap((_, column) => {
    const texts = sampleOf(list, column).map(textOf);
    return mostly(texts, (text) => /\p{L}{2}/u.test(text)) && new Set(texts).size === texts.length ? [column] : [];
  });
  return list.printed && fitting.length === 1 ? fitting : [];
}

/** A first column with no heading but a sort arrow, which rises from 1. */
function startsWithRanks(list: RecordList): boolean {
  const ranks = sampleOf(list, 0).map((cell) => Number(textOf(cell)));
  const rising = ranks[0] === 1 && ranks.every((rank, at) => at === 0 || rank >= ranks[at - 1]!);
  return list.printed && wordsOf(list.columns[0]!) === "" && rising;
}

function layoutFor(list: RecordList, context: PageContext, name: number, rating: number, alone: boolean): Layout {
  const layout: Layout = { name, rating };
  for (const field of FIELDS) {
    const given = context.columns[field as ColumnField] !== undefined;
    // Beside several ratings, nothing tells which one an interval or a rank belongs to.
    if (field in layout || !(alone || given || ["id", "board", "date", "maker", "licence", "open"].includes(field)))
      continue;
    const [column] = preferTyped(list, columnsFor(field, list.columns, context.columns));
    if (column !== undefined && column !== rating && column !== name) layout[field] = column;
  }
  for (const field of INTERVAL_FIELDS) {
    const column = layout[field];
    if (column !== undefined && !context.columns[field] && !holdsIntervals(list, column, layout)) delete layout[field];
  }
  if (alone && layout.rank === undefined && !context.columns.rank && startsWithRanks(list)) layout.rank = 0;
  // An `id` that only counts the rows would pair the wrong ones in a diff.
  const counts =
    layout.id !== undefined && sampleOf(list, layout.id).every((id, at) => [at, at + 1].includes(Number(id)));
  if (counts && !context.columns.id) delete layout.id;
  return layout;
}

/** One layout for each column of ratings: a table of blitz and rapid ratings is two boards. None if it is no board. */
export function layoutsOf(list: RecordList, context: PageContext): Layout[] {
  const { columns } = list;
  if (missingFields(columns, context.columns).length > 0) return [];
  const headed = columnsFor("rating", columns, context.columns);
  // So many are a matrix, or a row for each date with the players across the top.
  if (headed.length > MOST_RATING_COLUMNS) return [];
  const ratings = preferTyped(list, headed).filter(
    (column) => context.columns.rating !== undefined || holdsRatings(list, column),
  );
  if (ratings.length === 0) return [];
  const [name] = [...columnsFor("name", columns, context.columns), ...unheadedNames(list)];
  if (name === undefined || ratings.includes(name)) return [];
  return ratings.map((rating) => layoutFor(list, context, name, rating, ratings.length === 1));
}
