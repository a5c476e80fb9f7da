import type { Verdict } from "../checks/verdict.ts";
import { isPlaceholder, withoutSecrets } from "../snapshots/address.ts";
import { dataSetOf, type Reading } from "../snapshots/reading.ts";
import type { Passage } from "../text/passages.ts";
import { escapeText, link } from "./markdown-text.ts";

/** A sign goes with each verdict's words, so that none rests on colour. */
export const VERDICT_SIGNS: Record<Verdict, string> = { holds: "✓", caveat: "△", fails: "✗", unknown: "?" };

export const VERDICT_LABELS: Record<Verdict, string> = {
  holds: "✓ Holds",
  caveat: "△ Caveat",
  fails: "✗ Fails",
  unknown: "? Unknown",
};

const HOW_OBTAINED: Record<Reading["origin"], string> = {
  fetched: "from the site",
  rendered: "from the site, in a browser",
  archive: "from a web archive",
  git: "from a git history",
  imported: "from a saved copy",
  transcribed: "typed out, not saved from the site",
};

export function howObtained(reading: Reading): string {
  return dataSetOf(reading) ? "from the site’s data set" : HOW_OBTAINED[reading.origin];
}

export function shortHash(sha256: string): string {
  return `\`${sha256.slice(0, 16)}\``;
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
  return isPlaceholder(url) ? label : link(label, withoutSecrets(url));
}

/** The address of a passage: a PDF's page, or a text fragment whose terms each lie within one block. */
export function passageAddress({ url, origin, parts }: Reading, { exact, page }: Passage): string {
  const address = withoutSecrets(origin === "archive" ? (parts[0]?.reached ?? url) : url);
  if (page !== null) return `${address}#page=${page}`;
  const blocks = exact.split("\n");
  const terms = blocks.length > 1 ? [blocks[0]!, blocks.at(-1)!] : blocks;
  const encoded = terms.map((term) => encodeURIComponent(term.trim()).replaceAll("-", "%2D"));
  return `${address}#:~:text=${encoded.join(",")}`;
}

/** Safe to paste into a shell. */
export const shellWord = (url: string): string =>
  /^[\w:/.%@+=,-]+$/.test(url) ? url : `'${url.replaceAll("'", "'\\''")}'`;
