import { messageOf } from "../../base/errors.ts";
import { isObject } from "../../base/json.ts";
import { faultAt, type Receiver } from "../sheet.ts";
import { recordsWithin } from "./json-shapes.ts";
import { Records } from "./records.ts";
import { linesBetween, type Scanner, scanAll, type TextSource } from "./scan.ts";

const DEEPEST = 200;
const UNFINISHED = -1;

/** Finds where each object ends, in JSON Lines or in a list of any length, and leaves the rest to `JSON.parse`. */
class ObjectScanner implements Scanner {
  line = 1;
  readonly #label: string;
  readonly #take: (value: unknown, line: number) => void;
  #inList = false;
  /** Until a line of this piece fails to parse by itself, each is tried whole, which is quicker than finding its end. */
  #oneALine = true;

  constructor(label: string, take: (value: unknown, line: number) => void) {
    this.#label = label;
    this.#take = take;
  }

  scan(text: string, last: boolean): number {
    this.#oneALine = true;
    for (let at = 0; at < text.length; at++) {
      const character = text[at]!;
      if (character === "{") {
        const end = this.#readLine(text, at) ?? this.#readObject(text, at);
        if (end === UNFINISHED && last)
          throw this.#fault("the JSON stops in the middle of a vote. The file may be cut short.");
        if (end === UNFINISHED) return at;
        at = end - 1;
      } else if (character === "\n") this.line++;
      else if (character === (this.#inList ? "]" : "[")) this.#inList = !this.#inList;
      else if (!" \t\r,".includes(character)) throw this.#fault("each vote must be a JSON object with named fields.");
    }
    if (last && this.#inList) throw this.#fault("the JSON list is never closed. The file may be cut short.");
    return text.length;
  }

  #readLine(text: string, start: number): number | undefined {
    const end = this.#oneALine && !this.#inList ? text.indexOf("\n", start) : -1;
    if (end < 0) return undefined;
    let value: unknown;
    try {
      value = JSON.parse(text.slice(start, end));
    } catch {
      return undefined;
    }
    this.#take(value, this.line);
    return end;
  }

  #readObject(text: string, start: number): number {
    this.#oneALine = false;
    const end = this.#endOfObject(text, start);
    if (end === UNFINISHED) return end;
    this.#take(this.#parse(text.slice(start, end)), this.line);
    this.line += linesBetween(text, start, end);
    return end;
  }

  #parse(object: string): unknown {
    try {
      return JSON.parse(object);
    } catch (error) {
      // Python writes a missing number as a bare NaN.
      const mended = object.replace(/(?<=": ?)NaN(?=\s*[,}])/g, "null");
      if (mended !== object) return this.#parse(mended);
      throw this.#fault(`the vote that starts here is not valid JSON (${messageOf(error).slice(0, 100)}). Correct it.`);
    }
  }

  #endOfObject(text: string, start: number): number {
    for (let at = start, depth = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === 0x22) at = endOfString(text, at);
      else if (code === 0x7b || code === 0x5b) {
        if (++depth > DEEPEST) throw this.#fault(`the JSON is nested over the limit of ${DEEPEST} levels.`);
      } else if ((code === 0x7d || code === 0x5d) && --depth === 0) return at + 1;
    }
    return UNFINISHED;
  }

  #fault(reason: string): Error {
    return faultAt(`${this.#label}:${this.line}`, reason);
  }
}

/** The first quote after `open` that has an even number of backslashes before it, or the text's end. */
function endOfString(text: string, open: number): number {
  for (let quote = text.indexOf('"', open + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text.charCodeAt(before) === 0x5c) before--;
    if ((quote - before) % 2 === 1) return quote;
  }
  return text.length;
}

export async function read(source: TextSource, receiver: Receiver): Promise<void> {
  const { label } = source;
  // A whole list is often on one line, where only its number finds a vote. A negative place is such a number.
  let [votes, lastLine] = [0, 0];
  const where = (place: number): string => (place > 0 ? `${label}:${place}` : `${label}: vote ${-place}`);
  const records = new Records(receiver, { where });
  const add = (value: unknown, line: number): void => {
    votes++;
    if (!isObject(value))
      throw faultAt(`${label}: vote ${votes}`, "each vote must be a JSON object with named fields.");
    records.add(value, line > lastLine ? line : -votes);
    lastLine = line;
  };
  let wrapped: boolean | undefined;
  const take = (value: unknown, line: number): void => {
    const within = wrapped === false ? null : recordsWithin(value, receiver);
    wrapped ??= within !== null;
    if (within) lastLine = line;
    for (const record of within ?? [value]) add(record, line);
  };
  await scanAll(source, new ObjectScanner(label, take));
  records.close();
}
