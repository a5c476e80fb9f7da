import { COLUMN_FIELDS, type ColumnField, type ColumnNames } from "../../profiles/profile.ts";
import type { PageContext, RecordList } from "../records.ts";
import { CENTRE, NAME_PARTS, qualifiersIn, VAGUE_NAME, wordsOf } from "./column-words.ts";
import { candidatesFor, missingFields } from "./columns.ts";
import { ColumnValues } from "./values.ts";

/** Which column holds each field. */
export type Layout = Partial<Record<ColumnField, number>> & {
  name: number;
  rating: number;
  /** Another column that fits the names as well. */
  rivalName?: number;
};

const MOST_RATING_COLUMNS = 50;
/** These describe the row, and so go with each of its ratings. */
const OF_THE_ROW: ColumnField[] = ["id", "board", "date", "maker", "licence", "open"];
const SPREADS: ColumnField[] = ["low", "high", "interval", "plus", "minus", "standardError"];

/** Chooses a list's columns: the surest heading for each field, among those whose values fit it. */
class ColumnChoice {
  readonly #list: RecordList;
  readonly #given: ColumnNames;
  readonly #values: ColumnValues;

  constructor(list: RecordList, given: ColumnNames) {
    this.#list = list;
    this.#given = given;
    this.#values = new ColumnValues(list);
  }

  #isGiven(field: ColumnField): boolean {
    return this.#given[field] !== undefined;
  }

  #tiers(field: ColumnField, headings = this.#list.columns): number[][] {
    return candidatesFor(field, headings, this.#given).map((tier) => this.#values.preferTyped(tier));
  }

  /** The columns that may part the list into boards. */
  #parting(): number[] {
    return (["board", "date"] as const)
      .flatMap((field) => this.#tiers(field).flat().slice(0, 1))
      .filter((column) => this.#values.distinctness(column) < 1);
  }

  ratings(): number[] {
    const fits = (column: number): boolean => {
      if (this.#isGiven("rating")) return true;
      const isCentre = CENTRE.test(wordsOf(this.#list.columns[column]!));
      return this.#values.areRatings(column) && (!isCentre || this.#tiers("low").length > 0);
    };
    // So many are a matrix, or a row for each date with the players across the top.
    const tiers = candidatesFor("rating", this.#list.columns, this.#given);
    if ((tiers[0]?.length ?? 0) > MOST_RATING_COLUMNS) return [];
    const isElo = (column: number): boolean => /elo/i.test(this.#list.columns[column]!);
    let strengths: number[] | undefined;
    for (const tier of tiers.slice(0, 4)) {
      const fitting = this.#values.preferTyped(tier).filter((column) => (!strengths || isElo(column)) && fits(column));
      // A fit's raw strengths yield to the same on the Elo scale.
      if (fitting.some((column) => isElo(column) || !this.#values.areSmall(column))) return fitting;
      if (fitting.length > 0) strengths = fitting;
    }
    return strengths ?? [];
  }

  /** Names are words that tell the rows apart: not a member's number, and not a team or a family that recurs. */
  names(ratings: readonly number[]): Pick<Layout, "name" | "variant" | "rivalName"> | null {
    const values = this.#values;
    const tiers = candidatesFor("name", this.#list.columns, this.#given).map((tier) =>
      tier.filter((column) => !ratings.includes(column)),
    );
    const headed = tiers.flat();
    if (this.#isGiven("name")) return headed.length > 0 ? { name: headed[0]!, ...this.#variant(headed[0]!, []) } : null;
    const parting = this.#parting();
    const isKey = (column: number): boolean => /\b(?:id|key|slug)$/.test(wordsOf(this.#list.columns[column]!));
    const words = headed.filter((column) => values.areWords(column));
    // Namesakes have keys of their own, which are no better names for that.
    const distinctness = (column: number): number => values.distinctness(column, parting);
    const best = Math.max(...words.filter((column) => !isKey(column)).map(distinctness));
    const fitting = words.filter((column) => distinctness(column) >= 0.8 * best);
    const unheaded = (): number[] =>
      this.#list.columns.flatMap((_, column) =>
        !headed.includes(column) && values.areWords(column) && values.distinctness(column) === 1 ? [column] : [],
      );
    const [first] = fitting;
    const isDoubtful =
      first === undefined || (distinctness(first) < 0.8 && VAGUE_NAME.test(wordsOf(this.#list.columns[first]!)));
    const others = isDoubtful && this.#list.printed ? unheaded().filter((column) => !values.areAmounts(column)) : [];
    const name = others.length === 1 ? others[0] : (first ?? headed[0]);
    if (name === undefined) return null;
    const isRival = (column: number): boolean =>
      column !== name &&
      this.#list.printed &&
      distinctness(column) >= distinctness(name) &&
      !values.includes(column, name) &&
      !values.includes(name, column) &&
      this.#list.columns[column] !== this.#list.columns[name] &&
      this.#list.records.length > 2;
    const rivalName = tiers
      .find((tier) => tier.includes(name))
      ?.find((column) => fitting.includes(column) && isRival(column));
    if (rivalName !== undefined && !isKey(name)) return { name, rivalName };
    const [given, family] = NAME_PARTS.map((part) => this.#list.columns.findIndex((each) => part.test(wordsOf(each))));
    if (name === given && family! >= 0 && !this.#isGiven("variant")) return { name, variant: family! };
    const fuller =
      distinctness(name) < 1 ? unheaded().find((column) => values.includes(column, name) && !isKey(column)) : undefined;
    return fuller === undefined ? { name, ...this.#variant(name, parting) } : { name: fuller };
  }

  /** Where a name recurs, a column such as "size" or "effort" may hold the rest of it. */
  #variant(name: number, parting: readonly number[]): Pick<Layout, "variant"> {
    const values = this.#values;
    const [rank] = this.#tiers("rank").flat();
    // Ranks that never start again are of one board, whatever the columns beside them.
    const others = rank !== undefined && values.distinctness(rank) === 1 ? [] : parting;
    const completes = (column: number): boolean =>
      this.#isGiven("variant") ||
      (!this.#isGiven("name") &&
        column !== name &&
        values.distinctness(name, [...others, column]) > values.distinctness(name, others));
    const variant = this.#tiers("variant").flat().find(completes);
    return variant === undefined ? {} : { variant };
  }

  /** Beside "Blitz rating", "Blitz games" is its votes. Beside several ratings, plain "Games" is nobody's. */
  #candidates(field: ColumnField, rating: number, alone: boolean): number[] {
    const { columns } = this.#list;
    const plain = alone || this.#isGiven(field) || OF_THE_ROW.includes(field) ? this.#tiers(field).flat() : [];
    const qualifiers = qualifiersIn(columns[rating]!);
    if (qualifiers.length === 0 || this.#isGiven(field) || OF_THE_ROW.includes(field)) return plain;
    const unqualified = columns.map((heading) => {
      const words = wordsOf(heading).split(" ");
      return qualifiers.every((word) => words.includes(word))
        ? words.filter((word) => !qualifiers.includes(word)).join(" ")
        : "";
    });
    const own = this.#tiers(field, unqualified).flat();
    return SPREADS.includes(field) ? [...own, ...plain] : [...plain, ...own];
  }

  /** The pair that encloses the ratings. Failing that, a plainly headed pair holds offsets, if it encloses nothing else. */
  #bounds(rating: number, alone: boolean): Pick<Layout, "low" | "high"> {
    const [values, { columns }] = [this.#values, this.#list];
    const [lows, highs] = [this.#candidates("low", rating, alone), this.#candidates("high", rating, alone)];
    const pairs = lows.slice(0, 5).flatMap((low) => highs.slice(0, 5).map((high) => ({ low, high })));
    const [first] = pairs;
    if (!first || (this.#isGiven("low") && this.#isGiven("high"))) return first ?? {};
    const isPlain = (column: number): boolean => qualifiersIn(columns[column]!.split(".").at(-1)!).length === 0;
    const isAnothers = (column: number): boolean =>
      column !== first.low &&
      column !== first.high &&
      columns.length < 50 &&
      values.enclose(first.low, first.high, column);
    return (
      pairs.find(({ low, high }) => values.enclose(low, high, rating)) ??
      (isPlain(first.low) &&
      values.areIntervals(first.low, rating) &&
      !columns.some((_, at) => at !== rating && values.distinctness(at) > 0.5 && isAnothers(at))
        ? first
        : {})
    );
  }

  #fits(field: ColumnField, column: number, { rating }: Layout): boolean {
    const values = this.#values;
    if (this.#isGiven(field)) return true;
    if (SPREADS.includes(field)) return values.areIntervals(column, rating);
    if (field === "rank") return values.arePlaces(column, rating, this.#parting());
    if (field === "rankRange") return values.areRankRanges(column, rating);
    if (field === "votes") return values.areCounts(column);
    if (field === "id") return !values.countTheRows(column);
    const isRemark = field === "preliminary" && !/prelim|prov|release/i.test(this.#list.columns[column]!);
    return !isRemark || values.sayPreliminary(column);
  }

  layout(names: Pick<Layout, "name">, rating: number, alone: boolean): Layout {
    const layout: Layout = { ...names, rating, ...this.#bounds(rating, alone) };
    for (const field of COLUMN_FIELDS) {
      if (["name", "rating", "low", "high", "variant"].includes(field)) continue;
      const isFree = (column: number): boolean => ![layout.name, layout.variant, rating].includes(column);
      const column = this.#candidates(field, rating, alone).find((at) => isFree(at) && this.#fits(field, at, layout));
      if (column !== undefined) layout[field] = column;
    }
    if (
      alone &&
      layout.rank === undefined &&
      !this.#isGiven("rank") &&
      this.#values.startWithRanks() &&
      this.#fits("rank", 0, layout)
    )
      layout.rank = 0;
    return layout;
  }
}

function choose(list: RecordList, given: ColumnNames): Layout[] {
  if (missingFields(list.columns, given).length > 0) return [];
  const choice = new ColumnChoice(list, given);
  const ratings = choice.ratings();
  const names = ratings.length > 0 && choice.names(ratings);
  return names ? ratings.map((rating) => choice.layout(names, rating, ratings.length === 1)) : [];
}

const chosen = new WeakMap<RecordList, Layout[]>();

/** One layout for each column of ratings: a table of blitz and rapid ratings is two boards. None if it is no board. */
export function layoutsOf(list: RecordList, { columns }: PageContext): Layout[] {
  if (!chosen.has(list)) chosen.set(list, choose(list, columns));
  return chosen.get(list)!;
}
