import { stripVTControlCharacters } from "node:util";
import { UnusableError } from "../../base/errors.ts";
import { decodeText, unpacked, whyBinary } from "../decode.ts";
import type { Page } from "../page.ts";
import { type Document, overLimit } from "./document.ts";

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
function whyTooLarge(text: string): string | null {
  const isLong = !/^\s*[<[{]/.test(text) && [..."\n\r"].some((end) => holdsMore(text, end, MOST_LINES));
  if (isLong) return overLimit(MOST_LINES, "lines");
  return holdsMore(text, "\n,;\t|<", MOST_SEPARATORS) ? overLimit(MOST_SEPARATORS, "cells, tags and lines") : null;
}

/** A body as text or, if it is not text, as a document. */
export async function openBody(body: Uint8Array, { label, contentType }: Page): Promise<string | Document> {
  const bytes = unpacked(body, label);
  if (String.fromCharCode(...bytes.subarray(0, 5)) === "%PDF-") return (await import("./pdf.ts")).readPdf(bytes, label);
  const text = decodeText(bytes, contentType);
  const fault = whyBinary(text) ?? whyTooLarge(text);
  if (fault) throw new UnusableError(label, fault);
  // A program's output may have been saved with its colours.
  return text.includes("\u001b") ? stripVTControlCharacters(text) : text;
}

/** The reader of each markup, loaded when it is first needed. */
export const READERS = {
  html: async () => (await import("./html.ts")).readHtml,
  markdown: async () => (await import("./markdown.ts")).readMarkdown,
  plain: async () => (await import("./plain.ts")).readPlain,
};
