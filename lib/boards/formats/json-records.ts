import { isObject, type JsonObject } from "../../base/json.ts";
import type { Cell } from "../../text/documents/document.ts";

const DEEPEST_FIELD = 3;
const MOST_COLUMNS = 200;

/** A pair of numbers is an interval or a range. Any other list or object is no cell. */
export function cellOfValue(value: unknown): Cell | undefined {
  if (typeof value !== "object" || value === null) return value as Cell;
  const isPair = Array.isArray(value) && value.length === 2 && value.every((end) => typeof end === "number");
  return isPair ? `[${value[0]}, ${value[1]}]` : undefined;
}

/** Objects as records, with nested fields under dotted names. */
export function flatten(objects: readonly JsonObject[]): { columns: string[]; records: Cell[][] } {
  const positions = new Map<string, number>();
  const fill = (record: Cell[], object: JsonObject, prefix: string, depth: number): Cell[] => {
    let fields = 0;
    for (const key in object) {
      if (++fields > MOST_COLUMNS) break;
      const value = object[key];
      const cell = cellOfValue(value);
      if (cell === undefined) {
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
