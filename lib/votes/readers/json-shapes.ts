import { isObject, type JsonObject } from "../../base/json.ts";
import { faultAt, type Receiver } from "../sheet.ts";
import { pathsOf } from "./records.ts";

const DEEPEST_LIST = 2;
const MOST_FIELDS = 30;

/** `{ columns, data }`, as pandas writes with `orient="split"`. */
function fromRows({ columns, data }: JsonObject): unknown[] | null {
  if (!Array.isArray(columns) || !Array.isArray(data) || !data.every(Array.isArray)) return null;
  return data.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
}

/** Each field a list, or an object by row number, as pandas writes by default. */
function fromColumns(table: JsonObject): unknown[] | null {
  const columns = Object.entries(table);
  const rows = Object.keys(columns[0]?.[1] ?? {});
  const isColumn = (cells: unknown): boolean =>
    typeof cells === "object" && cells !== null && Object.keys(cells).length === rows.length && rows[0]! in cells;
  if (columns.length < 2 || !columns.every(([, cells]) => isColumn(cells))) return null;
  return rows.map((row) => Object.fromEntries(columns.map(([name, cells]) => [name, (cells as JsonObject)[row]])));
}

/** The votes in an object that wraps them, such as `{ "battles": [...] }`. Null if it is no such object. */
export function recordsWithin(value: unknown, receiver: Receiver, depth = 0): unknown[] | null {
  const isVote = (record: unknown): boolean => isObject(record) && receiver.recognises([...pathsOf([record]).keys()]);
  if (Array.isArray(value)) return isVote(value[0]) ? value : null;
  if (!isObject(value) || depth === DEEPEST_LIST) return null;
  if (receiver.recognises(Object.keys(value).filter((key) => typeof value[key] !== "object"))) return null;

  // Votes may also be keyed by their ids.
  const inner = Object.values(value);
  if (isVote(inner[0]) && isVote(inner.at(-1)) && inner.every(isObject)) return inner;
  const lists = inner.slice(0, MOST_FIELDS).map((field) => recordsWithin(field, receiver, depth + 1));
  const found = lists.filter((list) => list !== null);
  if (found.length > 1)
    throw faultAt(receiver.label, "the JSON holds several lists of votes. Save the one to fit by itself.");
  const list = found[0] ?? fromRows(value) ?? fromColumns(value);
  return list && isVote(list[0]) ? list : null;
}
