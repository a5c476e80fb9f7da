import { faultAt, type Receiver } from "../sheet.ts";

const LONGEST_RECORD_MB = 64;

/** A text file on its way in. */
export interface TextSource {
  label: string;
  /** Its first part, to recognise it by. */
  head: string;
  /** All of it, from the start. */
  pieces: AsyncIterable<string>;
}

export type TextReader = (source: TextSource, receiver: Receiver) => Promise<void>;

export interface Scanner {
  /** The line on which the text that is still unread starts. */
  readonly line: number;
  /** Reads the whole records at the start of `text`, and says where they end. `last`: no more text will come. */
  scan(text: string, last: boolean): number;
}

/** Feeds a scanner, carrying each unfinished record over to the next piece. */
export async function scanAll({ label, pieces }: TextSource, scanner: Scanner): Promise<void> {
  let pending: string[] = [];
  let [length, carried] = [0, 0];
  for await (const piece of pieces) {
    pending.push(piece);
    length += piece.length;
    // Waiting for a long record's text to double keeps the work of rescanning it linear.
    if (length < 2 * carried && length <= LONGEST_RECORD_MB * 2 ** 20) continue;
    const text = pending.join("");
    pending = [text.slice(scanner.scan(text, false))];
    length = carried = pending[0]!.length;
    if (carried <= LONGEST_RECORD_MB * 2 ** 20) continue;
    const fix = "Look for a quote or a bracket that is never closed, or save one vote a line.";
    throw faultAt(`${label}:${scanner.line}`, `one record is over the limit of ${LONGEST_RECORD_MB} MB. ${fix}`);
  }
  scanner.scan(pending.join(""), true);
}

export function linesBetween(text: string, start: number, end: number, newline = "\n"): number {
  const part = text.slice(start, end);
  let count = 0;
  for (let at = part.indexOf(newline); at >= 0; at = part.indexOf(newline, at + 1)) count++;
  return count;
}
