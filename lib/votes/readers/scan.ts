import { faultAt } from "../sheet.ts";

const LONGEST_RECORD_MB = 64;

/** A text file on its way in. */
export interface TextFile {
  label: string;
  /** Its first part, to recognise it by, and all that follows. */
  head: string;
  rest: AsyncIterable<string>;
  /** The line on which the text that is still unread starts. Its scanner keeps count. */
  line: number;
}

export function faultIn({ label, line }: TextFile, reason: string): Error {
  return faultAt(`${label}:${line}`, reason);
}

/** Reads the whole records at the start of `text`, and says where they end. `last`: no more text will come. */
export type Scanner = (text: string, last: boolean) => number;

/** Feeds a scanner, carrying each unfinished record over to the next piece. */
export async function scanAll(file: TextFile, scan: Scanner, start = 0): Promise<void> {
  let pending = [file.head.slice(start)];
  let [length, carried] = [pending[0]!.length, 0];
  for await (const piece of file.rest) {
    pending.push(piece);
    length += piece.length;
    // Waiting for a long record's text to double keeps the work of rescanning it linear.
    if (length < 2 * carried && length <= LONGEST_RECORD_MB * 2 ** 20) continue;
    const text = pending.join("");
    pending = [text.slice(scan(text, false))];
    length = carried = pending[0]!.length;
    if (carried <= LONGEST_RECORD_MB * 2 ** 20) continue;
    const fix = "Look for a quote or a bracket that is never closed, or save one vote a line.";
    throw faultIn(file, `one record is over the limit of ${LONGEST_RECORD_MB} MB. ${fix}`);
  }
  scan(pending.join(""), true);
}

export function linesBetween(text: string, start: number, end: number, newline = "\n"): number {
  const part = text.slice(start, end);
  let count = 0;
  for (let at = part.indexOf(newline); at >= 0; at = part.indexOf(newline, at + 1)) count++;
  return count;
}
