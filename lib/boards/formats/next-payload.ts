import { parseJsonOrNull } from "../../base/json.ts";
import { mayHoldRatings } from "../mapping/column-words.ts";
import type { PageContext } from "../records.ts";

const PUSH = "self.__next_f.push(";
/** A short row may be a part that another refers to. A long one with no word of ratings is the site's own furniture. */
const SHORT_ROW = 20_000;
const NEWLINE = 0x0a;
const ROW_HEAD = /^([0-9a-f]*):(?:T([0-9a-f]+),)?/;

/** The stream's rows by id. A row is `id:JSON` and a line break, or `id:Tlength,` and that many bytes of text. */
function rowsIn(stream: Buffer, isWanted: (json: string) => boolean): Map<string, unknown> {
  const rows = new Map<string, unknown>();
  for (let at = 0; at < stream.length; ) {
    const [head = "", id = "", length] = ROW_HEAD.exec(stream.toString("latin1", at, at + 24)) ?? [];
    const start = at + head.length;
    const lineEnd = length ? -1 : stream.indexOf(NEWLINE, start);
    const end = length ? start + Number.parseInt(length, 16) : lineEnd < 0 ? stream.length : lineEnd;
    const json = length ? "" : stream.toString("utf8", start, end);
    if (/^[[{]/.test(json) && (json.length < SHORT_ROW || isWanted(json))) rows.set(id, parseJsonOrNull(json));
    at = length ? end : end + 1;
  }
  return rows;
}

/** A string that starts with `$` is absent, escaped, a date, a map (`$Q70`), or a reference such as `$1f:props:rows:0`. */
function meaningOf(text: string, rows: ReadonlyMap<string, unknown>): unknown {
  if (text === "$undefined" || text === "$NaN") return null;
  if (text[1] === "$") return text.slice(1);
  if (text[1] === "D") return text.slice(2);
  const [id = "", ...path] = text.slice(text[1] === "Q" ? 2 : 1).split(":");
  let value = rows.get(id);
  for (const key of path) {
    const step = Array.isArray(value) && key === "props" ? "3" : key;
    value =
      typeof value === "object" && value !== null && Object.hasOwn(value, step) ? Reflect.get(value, step) : undefined;
  }
  return value ?? text;
}

export const isStreamed = (script: string): boolean => script.includes(PUSH);

/** What a Next.js page streams in its scripts. The scripts are read as text, and never run. */
export function streamIn(scripts: readonly string[]): string {
  return scripts
    .flatMap((script) => script.split(PUSH).slice(1))
    .map((call) => parseJsonOrNull(call.slice(0, call.lastIndexOf("]") + 1)))
    .flatMap((pushed) => (Array.isArray(pushed) && pushed[0] === 1 && typeof pushed[1] === "string" ? [pushed[1]] : []))
    .join("");
}

/** Next.js also serves the stream bare, when a visitor moves between pages. */
export function isNextStream(text: string): boolean {
  return /^[0-9a-f]{1,4}:(?:"\$S|I\[|\["|\{")/.test(text);
}

/** The data in a Next.js stream. */
export function nextPayload(stream: string, { given }: PageContext): unknown[] {
  const rows = rowsIn(Buffer.from(stream), (json) => mayHoldRatings(json, given) || json.includes('"$Q'));
  const maps = new Set<unknown>();
  const pending = [...rows.values()].reverse();
  for (let value = pending.pop(); value !== undefined; value = pending.pop()) {
    const holder = value as Record<string, unknown>;
    for (const key in holder) {
      const inner = holder[key];
      if (typeof inner === "object") pending.push(inner);
      else if (typeof inner === "string" && inner.length > 1 && inner[0] === "$") {
        holder[key] = meaningOf(inner, rows);
        if (inner[1] === "Q") maps.add(holder[key]);
      }
    }
  }
  // A map is found through the key that refers to it, which names it. Last, in case nothing else leads there.
  return [...rows.values()].sort((a, b) => Number(maps.has(a)) - Number(maps.has(b)));
}
