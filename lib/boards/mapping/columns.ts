import { groupBy, oncePerText, unique } from "../../base/collections.ts";
import { option } from "../../base/errors.ts";
import { COLUMN_FIELDS, type ColumnField, type ColumnNames } from "../../profiles/profile.ts";
import { COLUMN_WORDS, mayHoldRatings, wordsOf } from "./column-words.ts";

/** A nested object that describes something other than the row: its `name` and `id` are not the row's. */
const OTHER_THING = /creator|organi[sz]ation|^org$|provider|vendor|maker|family|owner|author|licen[sc]e|opponent|pric/i;

/** The ways to read a heading: `values.ciLower` by its last key, `ci.lower` by its last two, "Elo (95% CI)" bare. */
const readingsOf = oncePerText((heading): readonly string[] => {
  const keys = /^[^\s.]+(?:\.[^\s.]+)+$/.test(heading) ? heading.split(".") : [heading];
  if (keys.slice(0, -1).some((key) => OTHER_THING.test(key)))
    return keys.at(-1) === "name" ? [wordsOf(keys.slice(-2).join(" "))] : [];
  const lastTwo = keys.slice(-2).join(" ");
  const bare = heading.replace(/ ?(?:[([][^()]{0,9}(?:95|±|CI|↑|\bS[ED]\b|[Ss]td)[^()]{0,9}[)\]]|(?<=\w )± ?.+)$/, "");
  return unique([lastTwo.replace(/^(rating|elo)s /i, "$1 "), keys.at(-1)!, bare]).map(wordsOf);
});

/** How surely a heading means a field: 0 is surest. A nested field is less sure than one beside it. */
function doubtOf(heading: string, field: ColumnField): number {
  if (field === "rating" && !mayHoldRatings(heading)) return Number.POSITIVE_INFINITY;
  const readings = readingsOf(heading);
  const tier = COLUMN_WORDS[field].findIndex((pattern) => readings.some((words) => pattern.test(words)));
  if (tier < 0) return Number.POSITIVE_INFINITY;
  const depth = heading.includes(" ") ? 0 : heading.split(".").length - 1;
  return field === "name" && tier < 7 ? depth + tier / 10 : tier + depth / 10 + (field === "name" ? 10 : 0);
}

const DOUBTS = new Map(COLUMN_FIELDS.map((field) => [field, oncePerText((heading) => doubtOf(heading, field))]));

function namedColumn(columns: readonly string[], named: string | number): number[] {
  if (typeof named === "number") return named <= columns.length ? [named - 1] : [];
  const exact = columns.indexOf(named);
  if (exact >= 0) return [exact];
  const words = wordsOf(named);
  return columns.flatMap((heading, index) => (words && readingsOf(heading).includes(words) ? [index] : [])).slice(0, 1);
}

/** The columns whose headings may mean a field, in tiers of equal doubt, the surest first. */
export function candidatesFor(field: ColumnField, columns: readonly string[], given: ColumnNames): number[][] {
  const named = given[field];
  if (named !== undefined) return named === "none" ? [] : [namedColumn(columns, named)];
  const taken = Object.values(given).flatMap((other) => namedColumn(columns, other));
  const doubts = columns.map(DOUBTS.get(field)!);
  const possible = [...doubts.keys()].filter((index) => Number.isFinite(doubts[index]) && !taken.includes(index));
  const tiers = groupBy(possible, (index) => doubts[index]!);
  return [...tiers.keys()].sort((a, b) => a - b).map((doubt) => tiers.get(doubt)!);
}

export function columnsFor(field: ColumnField, columns: readonly string[], given: ColumnNames = {}): number[] {
  return candidatesFor(field, columns, given)[0] ?? [];
}

/** Whether these headings could be a board's. Formats use it to find the header row, or the list of rows. */
export function isHeader(columns: readonly string[], given: ColumnNames): boolean {
  const [rating] = columnsFor("rating", columns, given);
  if (rating === undefined || new Set(columns).size < 2) return false;
  const fields: ColumnField[] = ["name", "rank", "votes", "interval", "low"];
  // A data frame's index has no heading.
  if (columns[0] === "" && columns.slice(1).every((heading) => /^[\w.]{1,30}$/.test(heading))) return true;
  return fields.some((field) => columnsFor(field, columns, given).some((index) => index !== rating));
}

/** The fields that were given a column which the list does not have. */
export function missingFields(columns: readonly string[], given: ColumnNames): ColumnField[] {
  const isGiven = (field: ColumnField): boolean => given[field] !== undefined && given[field] !== "none";
  return COLUMN_FIELDS.filter((field) => isGiven(field) && columnsFor(field, columns, given).length === 0);
}

/** For messages. */
export function whereToName(): string {
  return `with ${option("columns", "--column FIELD=COLUMN")}, or under "columns" in the audit or a profile`;
}
