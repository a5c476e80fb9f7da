import { grouped } from "../base/format.ts";

/** Memory goes by lines and cells more than by bytes. Each limit is about twice what a million rows need. */
const MOST_LINES = 2_000_000;
const MOST_SEPARATORS = 25_000_000;

function holdsMore(text: string, signs: string, most: number): boolean {
  if (text.length <= most) return false;
  let count = 0;
  for (const sign of signs) {
    for (let at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + 1)) if (++count > most) return true;
  }
  return false;
}

/** Why a text would not fit in memory once parsed, or null. JSON and HTML may spread a row over many lines. */
export function whyTooLarge(text: string): string | null {
  const overLimit = (most: number, what: string): string =>
    `it is over the limit of ${grouped(most)} ${what}. Keep only the part that you need.`;
  const isLong = !/^\s*[<[{]/.test(text) && [..."\n\r"].some((end) => holdsMore(text, end, MOST_LINES));
  if (isLong) return overLimit(MOST_LINES, "lines");
  return holdsMore(text, "\n,;\t|<", MOST_SEPARATORS) ? overLimit(MOST_SEPARATORS, "cells, tags and lines") : null;
}
