import { type Absent, present } from "../base/collections.ts";
import type { Verdict } from "../checks/verdict.ts";
import { escapeText } from "./markdown-text.ts";

/** A sign goes with each verdict's words, so that none rests on colour. */
export const VERDICT_SIGNS: Record<Verdict, string> = { holds: "✓", caveat: "△", fails: "✗", unknown: "?" };

export const VERDICT_LABELS: Record<Verdict, string> = {
  holds: "✓ Holds",
  caveat: "△ Caveat",
  fails: "✗ Fails",
  unknown: "? Unknown",
};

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

export function joinParagraphs(paragraphs: readonly (string | Absent)[]): string {
  return present(paragraphs).join("\n\n");
}

export function blockquote(...paragraphs: (string | Absent)[]): string {
  return joinParagraphs(paragraphs).replace(/^.*$/gm, (line) => (line ? `> ${line}` : ">"));
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item.replace(/\n(?=.)/g, "\n  ")}`).join("\n");
}

/** A heading and its paragraphs, or nothing if there are none. */
export function section(title: string, ...paragraphs: (string | Absent)[]): string {
  const body = joinParagraphs(paragraphs);
  return body && `## ${title}\n\n${body}`;
}

/** Safe to paste into a shell. */
export const shellWord = (url: string): string =>
  /^[\w:/.%@+=,-]+$/.test(url) ? url : `'${url.replaceAll("'", "'\\''")}'`;
