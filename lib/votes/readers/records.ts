import { isObject, type JsonObject } from "../../base/json.ts";
import type { Intake } from "../intake.ts";
import { afterSample, type Heading, MOST_COLUMNS, type Sheet } from "../sheet.ts";

const DEEPEST_FIELD = 4;

export function valueAt(record: unknown, path: readonly string[], from = 0): unknown {
  let value = record;
  for (let depth = from; depth < path.length; depth++) value = (value as JsonObject | null | undefined)?.[path[depth]!];
  return value;
}

function addPaths(record: JsonObject, above: string[], paths: Map<string, string[]>): void {
  for (const [key, value] of Object.entries(record)) {
    if (paths.size >= MOST_COLUMNS) return;
    const path = [...above, key];
    paths.set(path.join("."), path);
    if (isObject(value) && path.length < DEEPEST_FIELD) addPaths(value, path, paths);
  }
}

/** The fields of some records, nested ones too, by their dotted names. */
export function pathsOf(records: JsonObject[]): Map<string, string[]> {
  const paths = new Map<string, string[]>();
  for (const record of records) addPaths(record, [], paths);
  return paths;
}

/** Passes records with named fields on as rows. The fields of the first ones make the columns. */
export function recordSheet(intake: Intake, heading: Omit<Heading, "columns">): Sheet<JsonObject> {
  return afterSample((sample) => {
    if (sample.length === 0) return { take() {}, close() {} };
    const fields = pathsOf(sample);
    const paths = [...fields.values()];
    const { sheet, wanted } = intake.open({ ...heading, columns: [...fields.keys()] });
    const cells: unknown[] = [];
    const take = (record: JsonObject, place: number): void => {
      for (const column of wanted) cells[column] = valueAt(record, paths[column]!);
      sheet.take(cells, place);
    };
    return { take, close: () => sheet.close() };
  });
}
