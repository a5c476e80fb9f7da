import { isObject, type JsonObject } from "../../base/json.ts";
import { type Cell, cellOfValue } from "../../text/documents/document.ts";
import { columnsFor, isHeader } from "../mapping/columns.ts";
import { isOverall } from "../mapping/names.ts";
import type { PageContext, RecordList } from "../records.ts";

export type Records = Pick<RecordList, "columns" | "records"> & { objects?: JsonObject[] };

/** Finds records in a JSON value that stands under `key`, if the value has one shape. */
type Shape = (value: object, key: string, context: PageContext) => Records | null;

const SAMPLE = 5;
const DEEPEST_FIELD = 3;
const MOST_COLUMNS = 200;
const PART_OF_ONE_RATING = /^(?:min|max|mean|value|lower|upper|low|high|current|rating)$/i;

/** Objects as records, with nested fields under dotted names. */
export function flatten(objects: readonly JsonObject[]): { columns: string[]; records: Cell[][] } {
  const positions = new Map<string, number>();
  const fill = (record: Cell[], object: JsonObject, prefix: string, depth: number): Cell[] => {
    let fields = 0;
    for (const key in object) {
      if (++fields > MOST_COLUMNS) break;
      const value = object[key];
      const cell = cellOfValue(value);
      if (cell === null && typeof value === "object" && value !== null) {
        if (isObject(value) && depth < DEEPEST_FIELD) fill(record, value, `${prefix}${key}.`, depth + 1);
        continue;
      }
      const column = prefix + key;
      // A wide nested object must not crowd out the row's own fields.
      if (!positions.has(column) && positions.size < MOST_COLUMNS * (depth === 1 ? 2 : 1))
        positions.set(column, positions.size);
      const position = positions.get(column);
      if (position !== undefined) record[position] = cell;
    }
    return record;
  };
  const records = objects.map((object) => fill([], object, "", 1));
  return { columns: [...positions.keys()], records };
}

export const objectsIn = (list: unknown): JsonObject[] => (Array.isArray(list) ? list.filter(isObject) : []);
const isScalar = (value: unknown): boolean => typeof value !== "object" || value === null;
const cellsOf = (row: unknown[]): Cell[] => row.map(cellOfValue);
const isHeadings = (row: unknown): row is string[] =>
  Array.isArray(row) && row.length > 1 && row.every((cell) => typeof cell === "string");

/** Enough to rule most objects out of a shape, at no cost. */
function firstValueOf(object: object): unknown {
  for (const key in object) return (object as JsonObject)[key];
  return undefined;
}

/** Only a sample is flattened until the fields prove to be a board's. */
function ofObjects(objects: JsonObject[], { given }: PageContext): Records {
  const sample = flatten([...objects.slice(0, SAMPLE), ...objects.slice(SAMPLE).slice(-1)]);
  return isHeader(sample.columns, given) ? { ...flatten(objects), objects } : sample;
}

/** `[{ "name": "a", "rating": 1500 }, …]` */
const listOfObjects: Shape = (value, _key, context) => {
  const objects = objectsIn(value);
  return Array.isArray(value) && objects.length > value.length / 2 ? ofObjects(objects, context) : null;
};

/** `[["name", "rating"], ["a", 1500], …]` */
const rowsUnderHeadings: Shape = (value) => {
  if (!Array.isArray(value) || value.length < 2 || !isHeadings(value[0]) || !value.every(Array.isArray)) return null;
  return { columns: value[0], records: value.slice(1).map(cellsOf) };
};

/** `{ "headers": ["name", "rating"], "data": [["a", 1500], …] }`, as Gradio and pandas write. */
const rowsBesideHeadings: Shape = (value) => {
  if (!isObject(value)) return null;
  const [headings, rows, index] = [value.headers ?? value.columns ?? value.cols, value.data ?? value.rows, value.index];
  const columns = Array.isArray(headings) && headings.map((each) => each?.label ?? each?.title ?? each?.name ?? each);
  if (!isHeadings(columns) || !Array.isArray(rows) || !rows.every(Array.isArray)) return null;
  return Array.isArray(index) && typeof index[0] === "string"
    ? { columns: ["key", ...columns], records: rows.map((row, at) => cellsOf([index[at], ...row])) }
    : { columns, records: rows.map(cellsOf) };
};

/** `{ "name": ["a", …], "rating": [1500, …] }`, or with `{ "a": 1500, … }` for each column. */
const columnsOfValues: Shape = (value, _key, { given }) => {
  if (!isObject(value) || isScalar(firstValueOf(value))) return null;
  const columns = Object.keys(value).filter((key) => !isScalar(value[key]));
  if (columns.length < 2 || columns.length > 100 || !isHeader(columns, given)) return null;
  const lists = columns.map((key) => value[key] as JsonObject);
  const keys = Object.keys(lists[0]!);
  if (!lists.every((list) => Object.keys(list).length === keys.length && keys[0]! in list && isScalar(list[keys[0]!])))
    return null;
  const records = keys.map((key) => cellsOf(lists.map((list) => list[key])));
  return keys[0] === "0"
    ? { columns, records }
    : { columns: [...columns, "key"], records: records.map((record, at) => [...record, keys[at]!]) };
};

/** `{ "a": { "rating": 1500 }, … }` */
const objectsByName: Shape = (value, _key, context) => {
  if (!isObject(value) || !isObject(firstValueOf(value))) return null;
  const names = Object.keys(value).filter((name) => isObject(value[name]));
  if (names.length < 2 || names.length < Object.keys(value).length * 0.9) return null;
  // Under any other key, a nested rating is a row's within a category.
  const isOwn = (column: string): boolean =>
    !column.includes(".") || /^(?:\w*(?:elo|rating|score|stat|metric|glicko)s?2?|values)\./i.test(column);
  const isRated = (name: string): boolean =>
    columnsFor("rating", flatten([value[name] as JsonObject]).columns.filter(isOwn), context.given).length > 0;
  if (!names.slice(0, 2).every(isRated)) return null;
  const objects = names.map((key) => ({ key, ...(value[key] as JsonObject) }));
  return ofObjects(objects, context);
};

/** `{ "a": { "overall": { "rating": 1500 }, "coding": … }, … }`, whose inner keys would otherwise pass for names. */
const categoriesByName: Shape = (value, _key, context) => {
  const first = isObject(value) && firstValueOf(value);
  if (!isObject(first) || !isObject(firstValueOf(first))) return null;
  const [outer, inner] = [Object.keys(value), Object.keys(first)];
  // There are more players than categories.
  if (!inner.some(isOverall) && (outer.some(isOverall) || outer.length < 2 * inner.length)) return null;
  const objects = Object.entries(value).flatMap(([key, categories]) =>
    Object.entries(isObject(categories) ? categories : {}).flatMap(([board, entry]) =>
      isObject(entry) ? { board, key, ...entry } : [],
    ),
  );
  return ofObjects(objects, context);
};

/** The entries of `{ "a": 1500, … }`, of `[["a", 1500], …]` or of `[{ "a": 1500 }, …]`. */
function pairsIn(value: object): [string, unknown][] {
  if (!Array.isArray(value)) return typeof firstValueOf(value) === "number" ? Object.entries(value) : [];
  if (value.every((map) => isObject(map) && Object.keys(map).length === 1))
    return pairsIn(Object.fromEntries(value.flatMap(Object.entries)));
  return Array.isArray(value[0]) && value.every((pair) => pair?.length === 2 && typeof pair[0] === "string")
    ? value
    : [];
}

/** `"elo": { "a": 1500, … }`, or such a map alone in its file. */
const ratingsByName: Shape = (value, key, context) => {
  const pairs = pairsIn(value);
  const fewest = pairs !== value && Number.isInteger(pairs[0]?.[1]) ? 3 : 2;
  if (pairs.length < fewest || !pairs.every(([, rating]) => typeof rating === "number")) return null;
  if (pairs.some(([name]) => PART_OF_ONE_RATING.test(name))) return null;
  const columns = ["key", key.replace(/(?<=rating|score|elo)s$/i, "")];
  return isHeader(columns, context.given) ? { columns, records: pairs as Cell[][] } : null;
};

export const SHAPES: Shape[] = [
  listOfObjects,
  rowsUnderHeadings,
  rowsBesideHeadings,
  columnsOfValues,
  objectsByName,
  categoriesByName,
  ratingsByName,
];
