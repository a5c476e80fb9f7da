// Chooses a list's columns: the surest heading for each field, among those whose values fit it.
import { oncePer } from "../../base/collections.ts";
import { COLUMN_FIELDS, type ColumnField, type ColumnNames } from "../../profiles/profile.ts";
import type { RecordList } from "../records.ts";
import { CENTRE, NAME_PARTS, qualifiersIn, VAGUE_NAME, wordsOf } from "./column-words.ts";
import { candidatesFor, missingFields } from "./columns.ts";
import type { Column } from "./values.ts";
import * as values from "./values.ts";

/** `rivalName` is another column that fits the names as well. */
type ByField<Value> = Partial<Record<ColumnField | "rivalName", Value>>;

/** Which column holds each field. */
export type Layout = ByField<number> & { name: number; rating: number };

interface Choice {
  list: RecordList;
  given: ColumnNames;
  columnAt: (index: number) => Column;
}

const MOST_RATING_COLUMNS = 50;
/** These are chosen first, each in its own way. */
const CHOSEN_APART: ColumnField[] = ["name", "variant", "rating", "low", "high"];
/** These describe the row, and so go with each of its ratings. */
const OF_THE_ROW: ColumnField[] = ["id", "board", "date", "maker", "licence", "open"];
const SPREADS: ColumnField[] = ["low", "high", "interval", "plus", "minus", "standardError"];

const FITS: ByField<(column: Column, rating: Column, parting: readonly Column[]) => boolean> = {
  ...Object.fromEntries(SPREADS.map((field) => [field, values.areIntervals])),
  rank: values.arePlaces,
  rankRange: values.areRankRanges,
  votes: values.areCounts,
  id: values.areIds,
  preliminary: values.markPreliminary,
};

/** The filled columns whose headings may mean a field, the surest first. */
function headedAs(field: ColumnField, { list, given, columnAt }: Choice, headings = list.columns): Column[] {
  return candidatesFor(field, headings, given).flatMap((tier) => values.preferTyped(tier.map(columnAt)));
}

function ratingsOf(choice: Choice): Column[] {
  const { list, given, columnAt } = choice;
  const tiers = candidatesFor("rating", list.columns, given);
  // So many are a matrix, or a row for each date with the players across the top.
  if (!tiers[0] || tiers[0].length > MOST_RATING_COLUMNS) return [];
  if (given.rating !== undefined) return headedAs("rating", choice);
  const isElo = ({ heading }: Column): boolean => /elo/i.test(heading);
  const fits = (column: Column): boolean =>
    values.areRatings(column) &&
    (!CENTRE.test(wordsOf(column.heading)) || candidatesFor("low", list.columns, given).length > 0);
  let strengths: Column[] | undefined;
  for (const tier of tiers.slice(0, 4)) {
    const fitting = values.preferTyped(tier.map(columnAt)).filter((each) => (!strengths || isElo(each)) && fits(each));
    // A fit's raw strengths yield to the same on the Elo scale.
    if (fitting.some((column) => isElo(column) || !values.areSmall(column))) return fitting;
    if (fitting.length > 0) strengths = fitting;
  }
  return strengths ?? [];
}

/** Where a name recurs, a column such as "size" or "effort" may hold the rest of it. */
function variantOf(name: Column, parting: readonly Column[], choice: Choice): Column | undefined {
  const variants = headedAs("variant", choice);
  if (choice.given.variant !== undefined || variants.length === 0) return variants[0];
  if (choice.given.name !== undefined) return undefined;
  const [rank] = headedAs("rank", choice);
  // Ranks that never start again are of one board, whatever the columns beside them.
  const others = rank && values.distinctness(rank) === 1 ? [] : parting;
  return variants.find((column) => values.distinctness(name, [...others, column]) > values.distinctness(name, others));
}

/** Names are words that tell the rows apart: not a member's number, and not a team or a family that recurs. */
function namesOf(ratings: readonly Column[], parting: readonly Column[], choice: Choice): ByField<Column> {
  const { list, given, columnAt } = choice;
  const tiers = candidatesFor("name", list.columns, given).map((tier) =>
    tier.map(columnAt).filter((column) => !ratings.includes(column)),
  );
  const headed = tiers.flat();
  if (given.name !== undefined) return { name: headed[0], variant: headed[0] && variantOf(headed[0], [], choice) };
  const isKey = ({ heading }: Column): boolean => /\b(?:id|key|slug)$/.test(wordsOf(heading));
  const distinctness = oncePer((column: Column) => values.distinctness(column, parting));
  const unheaded = (): Column[] =>
    list.columns
      .map((_, index) => columnAt(index))
      .filter((column) => !headed.includes(column) && values.areWords(column) && values.distinctness(column) === 1);

  const words = headed.filter(values.areWords);
  // Namesakes have keys of their own, which are no better names for that.
  const best = Math.max(...words.filter((column) => !isKey(column)).map(distinctness));
  const fitting = words.filter((column) => distinctness(column) >= 0.8 * best);
  const [first] = fitting;
  const isDoubtful = !first || (distinctness(first) < 0.8 && VAGUE_NAME.test(wordsOf(first.heading)));
  const others = isDoubtful && list.printed ? unheaded().filter((column) => !values.areAmounts(column)) : [];
  const name = others.length === 1 ? others[0] : (first ?? headed[0]);
  if (!name) return {};

  const isRival = (column: Column): boolean =>
    column.heading !== name.heading &&
    fitting.includes(column) &&
    distinctness(column) >= distinctness(name) &&
    !values.spellsOut(column, name) &&
    !values.spellsOut(name, column);
  const rivalName = tiers.find((tier) => tier.includes(name))?.find(isRival);
  if (rivalName && list.printed && list.records.length > 2 && !isKey(name)) return { name, rivalName };

  const [forename, surname] = NAME_PARTS.map((part) => list.columns.findIndex((each) => part.test(wordsOf(each))));
  if (name.index === forename && surname! >= 0 && given.variant === undefined)
    return { name, variant: columnAt(surname!) };
  const fuller =
    distinctness(name) < 1 && unheaded().find((column) => values.spellsOut(column, name) && !isKey(column));
  return fuller ? { name: fuller } : { name, variant: variantOf(name, parting, choice) };
}

/** Beside "Blitz rating", "Blitz games" is its votes. Beside several ratings, plain "Games" is nobody's. */
function besideRating(field: ColumnField, rating: Column, alone: boolean, choice: Choice): Column[] {
  if (choice.given[field] !== undefined || OF_THE_ROW.includes(field)) return headedAs(field, choice);
  const plain = alone ? headedAs(field, choice) : [];
  const qualifiers = qualifiersIn(rating.heading);
  if (qualifiers.length === 0) return plain;
  const unqualified = choice.list.columns.map((heading) => {
    const words = wordsOf(heading).split(" ");
    const isOwn = qualifiers.every((word) => words.includes(word));
    return isOwn ? words.filter((word) => !qualifiers.includes(word)).join(" ") : "";
  });
  const own = headedAs(field, choice, unqualified);
  return SPREADS.includes(field) ? [...own, ...plain] : [...plain, ...own];
}

/** The pair that encloses the ratings. Failing that, a plainly headed pair holds offsets, if it encloses nothing else. */
function boundsOf(rating: Column, alone: boolean, choice: Choice): ByField<Column> | undefined {
  const { list, given, columnAt } = choice;
  const [lows, highs] = [besideRating("low", rating, alone, choice), besideRating("high", rating, alone, choice)];
  const pairs = lows.slice(0, 5).flatMap((low) => highs.slice(0, 5).map((high) => ({ low, high })));
  if (!pairs[0] || (given.low !== undefined && given.high !== undefined)) return pairs[0];
  const enclosing = pairs.find(({ low, high }) => values.enclose(low, high, rating));
  if (enclosing) return enclosing;
  const { low, high } = pairs[0];
  if (qualifiersIn(low.heading.split(".").at(-1)!).length > 0 || !values.areIntervals(low, rating)) return undefined;
  const isEnclosed = (column: Column): boolean =>
    ![low, high, rating].includes(column) && values.distinctness(column) > 0.5 && values.enclose(low, high, column);
  return list.columns.length < 50 && list.columns.some((_, at) => isEnclosed(columnAt(at))) ? undefined : pairs[0];
}

/** One layout for each column of ratings: a table of blitz and rapid ratings is two boards. None if it is no board. */
export const layoutsOf: (list: RecordList) => Layout[] = oncePer((list) => {
  const { given } = list.context;
  if (missingFields(list.columns, given).length > 0) return [];
  const choice = { list, given, columnAt: values.sampler(list) };
  const ratings = ratingsOf(choice);
  if (ratings.length === 0) return [];
  const alone = ratings.length === 1;
  // The columns that may part the list into boards.
  const parting = (["board", "date"] as const)
    .flatMap((field) => headedAs(field, choice).slice(0, 1))
    .filter((column) => values.distinctness(column) < 1);
  const names = namesOf(ratings, parting, choice);
  if (!names.name) return [];
  return ratings.map((rating) => {
    const chosen: ByField<Column> = { ...names, rating, ...boundsOf(rating, alone, choice) };
    for (const field of COLUMN_FIELDS.filter((field) => !CHOSEN_APART.includes(field))) {
      const fits = given[field] === undefined ? FITS[field] : undefined;
      const column = besideRating(field, rating, alone, choice).find(
        (each) => ![names.name, names.variant, rating].includes(each) && (!fits || fits(each, rating, parting)),
      );
      if (column) chosen[field] = column;
    }
    // A first column of ranks may have no heading but a sort arrow.
    if (alone && !chosen.rank && given.rank === undefined && list.printed && wordsOf(list.columns[0]!) === "") {
      const first = choice.columnAt(0);
      if (values.riseFromOne(first) && values.arePlaces(first, rating, parting)) chosen.rank = first;
    }
    const positions = Object.entries(chosen).flatMap(([field, column]) => (column ? [[field, column.index]] : []));
    return Object.fromEntries(positions) as Layout;
  });
});

export const isBoard = (list: RecordList): boolean => layoutsOf(list).length > 0;
