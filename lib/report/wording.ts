import { describeMoment } from "../base/days.ts";
import type { Verdict } from "../checks/verdict.ts";
import { isPlaceholder } from "../snapshots/address.ts";
import type { Reading, Origin as ReadingOrigin } from "../snapshots/reading.ts";
import type { Passage } from "../text/passages.ts";
import { escapeText, link } from "./markdown-text.ts";

/** A sign and a word, so that no verdict rests on colour. */
export const VERDICT_LABELS: Record<Verdict, string> = {
  holds: "✓ Holds",
  caveat: "△ Caveat",
  fails: "✗ Fails",
  unknown: "? Unknown",
};

export const ORIGIN_WORDS: Record<ReadingOrigin, string> = {
  fetched: "fetched",
  rendered: "rendered in a browser",
  archive: "from a web archive",
  git: "from a git history",
  imported: "imported from a saved copy",
  transcribed: "transcribed",
};

export function shortHash(sha256: string): string {
  return `\`${sha256.slice(0, 16)}\``;
}

/** "2026-10-15 09:30:00 UTC, fetched". */
export function describeReading({ observed, origin }: Reading): string {
  return `${describeMoment(observed)}, ${ORIGIN_WORDS[origin]}`;
}

/** Someone's own words, with a full stop unless they have an ending already. */
export function asSentence(words: string): string {
  return words.trim().replace(/(?<![.!?][”")]?)$/, ".");
}

export function quoted(words: string): string {
  return `“${escapeText(words)}”`;
}

/** A quotation that ends its sentence. */
export function quotedLast(words: string): string {
  return quoted(words) + (/[.!?]$/.test(words) ? "" : ".");
}

export function anchor(id: string): string {
  return `<a id="${id}"></a>`;
}

export function blockquote(...paragraphs: (string | null | false | undefined)[]): string {
  return joinParagraphs(paragraphs).replace(/^.*$/gm, (line) => (line ? `> ${line}` : ">"));
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item.replace(/\n(?=.)/g, "\n  ")}`).join("\n");
}

export function joinParagraphs(paragraphs: readonly (string | null | false | undefined)[]): string {
  return paragraphs.filter(Boolean).join("\n\n");
}

/** A heading and its paragraphs, or nothing if there are none. */
export function section(title: string, ...paragraphs: (string | null | false | undefined)[]): string {
  const body = joinParagraphs(paragraphs);
  return body && `## ${title}\n\n${body}`;
}

export function linkOut(label: string, url: string): string {
  return isPlaceholder(url) ? label : link(label, url);
}

/** The address of a passage: a PDF's page, or a text fragment whose terms each lie within one block. */
export function passageAddress({ url, origin, parts }: Reading, { exact, page }: Passage): string {
  const address = origin === "archive" ? (parts[0]?.reached ?? url) : url;
  if (page !== null) return `${address}#page=${page}`;
  const blocks = exact.split("\n");
  const terms = blocks.length > 1 ? [blocks[0]!, blocks.at(-1)!] : blocks;
  const encoded = terms.map((term) => encodeURIComponent(term.trim()).replaceAll("-", "%2D"));
  return `${address}#:~:text=${encoded.join(",")}`;
}
