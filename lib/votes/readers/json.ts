import { present } from "../../base/collections.ts";
import { messageOf } from "../../base/errors.ts";
import { isObject, type JsonObject, parseJsonOrNull } from "../../base/json.ts";
import type { Intake } from "../intake.ts";
import { couldBeHeader } from "../mapping.ts";
import { faultAt } from "../sheet.ts";
import { pathsOf, recordSheet } from "./records.ts";
import { faultIn, linesBetween, type Scanner, scanAll, type TextFile } from "./scan.ts";

const DEEPEST = 200;
const DEEPEST_LIST = 2;
const MOST_FIELDS = 30;
const NOT_AN_OBJECT = "each vote must be a JSON object with named fields.";

/** The first quote after `open` that has an even number of backslashes before it, or the text's end. */
function endOfString(text: string, open: number): number {
  for (let quote = text.indexOf('"', open + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text.charCodeAt(before) === 0x5c) before--;
    if ((quote - before) % 2 === 1) return quote;
  }
  return text.length;
}

/** Where an object's closing brace is, or −1 if that is past the text. */
function endOfObject(file: TextFile, text: string, start: number): number {
  for (let at = start, depth = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 0x22) at = endOfString(text, at);
    else if (code === 0x7b || code === 0x5b) {
      if (++depth > DEEPEST) throw faultIn(file, `the JSON is nested over the limit of ${DEEPEST} levels.`);
    } else if ((code === 0x7d || code === 0x5d) && --depth === 0) return at;
  }
  return -1;
}

function parsed(file: TextFile, object: string): unknown {
  try {
    return JSON.parse(object);
  } catch (error) {
    // Python writes a missing number as a bare NaN.
    const mended = object.replace(/(?<=": ?)NaN(?=\s*[,}])/g, "null");
    if (mended !== object) return parsed(file, mended);
    throw faultIn(file, `the vote that starts here is not valid JSON (${messageOf(error).slice(0, 100)}). Correct it.`);
  }
}

/** Finds where each object ends, in JSON Lines or in a list of any length, and leaves the rest to `JSON.parse`. */
function objectScanner(file: TextFile, take: (value: unknown) => void): Scanner {
  let inList = false;
  return (text, last) => {
    // Until a line of this piece fails to parse by itself, each is tried whole, which is quicker than finding its end.
    let oneALine = true;
    for (let at = 0; at < text.length; at++) {
      const character = text[at]!;
      if (character === "{") {
        const lineEnd: number = oneALine && !inList ? text.indexOf("\n", at) : -1;
        const line = lineEnd < 0 ? null : parseJsonOrNull(text.slice(at, lineEnd));
        oneALine = line !== null;
        const end = oneALine ? lineEnd - 1 : endOfObject(file, text, at);
        if (end < 0 && !last) return at;
        if (end < 0) throw faultIn(file, "the JSON stops in the middle of a vote. The file may be cut short.");
        take(line ?? parsed(file, text.slice(at, end + 1)));
        if (!oneALine) file.line += linesBetween(text, at, end);
        at = end;
      } else if (character === "\n") file.line++;
      else if (character === (inList ? "]" : "[")) inList = !inList;
      else if (!" \t\r,".includes(character)) throw faultIn(file, NOT_AN_OBJECT);
    }
    if (last && inList) throw faultIn(file, "the JSON list is never closed. The file may be cut short.");
    return text.length;
  };
}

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
function recordsWithin(value: unknown, intake: Intake, depth = 0): unknown[] | null {
  const areOfVotes = (fields: string[]): boolean => couldBeHeader(fields, intake.options.columns);
  const isVote = (record: unknown): boolean => isObject(record) && areOfVotes([...pathsOf([record]).keys()]);
  if (Array.isArray(value)) return isVote(value[0]) ? value : null;
  if (!isObject(value) || depth === DEEPEST_LIST) return null;
  if (areOfVotes(Object.keys(value).filter((key) => typeof value[key] !== "object"))) return null;

  // Votes may also be keyed by their ids.
  const inner = Object.values(value);
  if (isVote(inner[0]) && isVote(inner.at(-1)) && inner.every(isObject)) return inner;
  const lists = inner.slice(0, MOST_FIELDS).map((field) => recordsWithin(field, intake, depth + 1));
  const found = present(lists);
  if (found.length > 1)
    throw faultAt(intake.label, "the JSON holds several lists of votes. Save the one to fit by itself.");
  const list = found[0] ?? fromRows(value) ?? fromColumns(value);
  return list && isVote(list[0]) ? list : null;
}

export async function read(file: TextFile, intake: Intake): Promise<void> {
  // A whole list is often on one line, where only its number finds a vote. A negative place is such a number.
  let [votes, lastLine] = [0, 0];
  const where = (place: number): string => (place > 0 ? `${file.label}:${place}` : `${file.label}: vote ${-place}`);
  const records = recordSheet(intake, { where });
  let wrapped: boolean | undefined;
  const take = (value: unknown): void => {
    const within = wrapped === false ? null : recordsWithin(value, intake);
    wrapped ??= within !== null;
    for (const record of within ?? [value]) {
      votes++;
      if (!isObject(record)) throw faultAt(where(-votes), NOT_AN_OBJECT);
      records.take(record, !within && file.line > lastLine ? file.line : -votes);
    }
    lastLine = file.line;
  };
  await scanAll(file, objectScanner(file, take));
  records.close();
}
