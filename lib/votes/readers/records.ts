import { isObject, type JsonObject } from "../../base/json.ts";
import { type Heading, MOST_COLUMNS, type Receiver, type Sheet } from "../sheet.ts";

/** The records whose fields make the columns. */
const HEADING_RECORDS = 1000;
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

/** Passes records with named fields on as rows. */
export class Records {
  readonly #receiver: Receiver;
  readonly #heading: Omit<Heading, "columns">;
  readonly #held: { record: JsonObject; place: number }[] = [];
  readonly #cells: unknown[] = [];
  #paths: string[][] = [];
  #sheet: Sheet | undefined;

  constructor(receiver: Receiver, heading: Omit<Heading, "columns">) {
    this.#receiver = receiver;
    this.#heading = heading;
  }

  add(record: JsonObject, place: number): void {
    if (!this.#sheet) {
      if (this.#held.push({ record, place }) === HEADING_RECORDS) this.#release();
      return;
    }
    for (const column of this.#sheet.wanted) this.#cells[column] = valueAt(record, this.#paths[column]!);
    this.#sheet.take(this.#cells, place);
  }

  close(): void {
    if (this.#held.length > 0) this.#release();
    this.#sheet?.close();
  }

  #release(): void {
    const paths = pathsOf(this.#held.map(({ record }) => record));
    this.#paths = [...paths.values()];
    this.#sheet = this.#receiver.open({ ...this.#heading, columns: [...paths.keys()] });
    for (const { record, place } of this.#held.splice(0)) this.add(record, place);
  }
}
