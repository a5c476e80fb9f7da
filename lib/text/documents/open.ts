import { stripVTControlCharacters } from "node:util";
import { UnusableError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import { decodeText, unpacked, whyBinary } from "../decode.ts";
import type { Page } from "../page.ts";
import { type Document, MOST_CELLS, overLimit } from "./document.ts";

/** Memory goes by lines and cells more than by bytes. This is about twice what a million rows need. */
const MOST_LINES = 2_000_000;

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
  return holdsMore(text, "\n,;\t|<", MOST_CELLS) ? overLimit(MOST_CELLS, "cells, tags and lines") : null;
}

/** A workbook, or the one file that a zip archive holds. */
async function openZip(bytes: Uint8Array, page: Page): Promise<string | Document> {
  const files = (await import("./zip.ts")).unzipped(bytes, page.label);
  if (files.has("xl/workbook.xml")) return (await import("./workbook.ts")).readWorkbook(files, page.label);
  const [only] = files.values();
  if (files.size === 1 && only && only[0] !== 0x1f && only.toString("latin1", 0, 2) !== "PK")
    return openBody(only, page);
  const fault = `it is a zip archive of ${counted(files.size, "file")}, and no XLSX workbook.`;
  if (files.has("content.xml")) throw new UnusableError(page.label, `${fault} Save the sheet as XLSX or CSV.`);
  throw new UnusableError(page.label, `${fault} Unpack it, and give the one that you need.`);
}

/** The page in a browser's single-file copy. */
async function openMhtml(bytes: Uint8Array, label: string): Promise<string> {
  const { default: mime } = await import("postal-mime");
  const saved = await mime.parse(bytes).catch(() => null);
  if (!saved?.html) throw new UnusableError(label, "the MHTML file holds no page. Save it again.");
  return saved.html;
}

/** A body as text or, if it is not text, as a document. Each format's reader is loaded when it is needed. */
export async function openBody(body: Uint8Array, page: Page): Promise<string | Document> {
  const { label, contentType } = page;
  const bytes = unpacked(body, label);
  const head = Buffer.from(bytes.subarray(0, 2000)).toString("latin1");
  if (head.startsWith("%PDF-")) return (await import("./pdf.ts")).readPdf(bytes, label);
  if (head.startsWith("PAR1")) return (await import("./parquet.ts")).readParquet(bytes, label);
  if (head.startsWith("PK\u0003\u0004")) return openZip(bytes, page);
  const isMhtml =
    /^[\w-]+: /.test(head) && /^MIME-Version: /im.test(head) && /^Content-Type: (?:multipart|text\/html)/im.test(head);
  const text = isMhtml ? await openMhtml(bytes, label) : decodeText(bytes, contentType);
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
