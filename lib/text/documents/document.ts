import { grouped } from "../../base/format.ts";
import type { Page, TextBlock } from "../page.ts";

/** A cell with markup, whose `label` is the part that names its row: the link, without the logo and the small print. */
export interface LabelledCell {
  text: string;
  label: string;
  maker?: string;
}

export type Cell = string | number | boolean | null | LabelledCell;

export function textOf(cell: Cell | undefined): string {
  if (typeof cell === "string") return cell.trim();
  if (cell === null || cell === undefined) return "";
  return typeof cell === "object" ? cell.text : String(cell);
}

/** A typed value of a workbook, a Parquet file or JSON. A pair of numbers is an interval; no other list is a cell. */
export function cellOfValue(value: unknown): Cell {
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object") return value === undefined || Number.isNaN(value) ? null : (value as Cell);
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? null;
  const isPair =
    Array.isArray(value) &&
    value.length === 2 &&
    value.every((end) => typeof end === "number" || typeof end === "bigint");
  return isPair ? `[${value[0]}, ${value[1]}]` : null;
}

/** About twice what a million rows need. */
export const MOST_CELLS = 25_000_000;

export interface Table {
  kind: "table";
  id: string;
  caption: string;
  /** A merged cell is repeated in each place that it covers. */
  rows: Cell[][];
  /** In a closed tab, say: a board, but not text that a reader sees. */
  hidden: boolean;
}

export function newTable(rows: Cell[][], caption = "", hidden = false): Table {
  return { kind: "table", id: "", caption, rows, hidden };
}

/** HTML, Markdown, plain text and PDF are all read into this, for their text and their tables alike. */
export interface Document {
  title: string | null;
  /** The publication dates that it states, as written, the most trustworthy first. */
  dates: string[];
  items: (TextBlock | Table)[];
}

export type Markup = "html" | "markdown" | "plain";

const WHOLE_HTML = /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta|title)\b/i;
const MARKDOWN_SIGNS =
  /^---\r?\n\w+:|^#{1,6} \S|^```|^ {0,3}\|.*\||^ {0,3}:?-{3,}:? ?\||^={3,}\r?$|\]\((?:https?:|[/#.])|\*\*\w[^*\n]{0,200}\*\*/m;
const HTML_TAG = /<\/(?:p|div|table|h[1-6]|li|pre|script|body|article)>/i;

/** Judged mostly by the content, since servers and saved files often give a wrong type or none. */
export function markupOf(text: string, { url, label, contentType }: Page): Markup {
  if (WHOLE_HTML.test(text)) return "html";
  const named = [url ?? "", label].some((name) => /\.(?:md|mdx|markdown)(?:\.gz)?(?:$|\?)/i.test(name));
  if (named || contentType?.includes("markdown")) return "markdown";
  const startsWithTag = /^\s*<[a-z!]/i.test(text);
  if (startsWithTag && /<\/(?:html|body)>/i.test(text)) return "html";
  if (MARKDOWN_SIGNS.test(text) && !(startsWithTag && />\s*$/.test(text.slice(-99)))) return "markdown";
  return startsWithTag || HTML_TAG.test(text) ? "html" : "plain";
}

/** Without the characters that no one sees: controls, marks of direction, and what XML cannot hold. */
export function visible(text: string): string {
  return text
    .replace(/[^\P{Cc}\s]|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff\p{Cs}]/gu, "")
    .replace(/[\v\f]/g, " ");
}

export function collapsed(text: string): string {
  return /[^ -~]| {2}/.test(text) ? visible(text).replace(/\s+/g, " ").trim() : text.trim();
}

/** So that `10<sup>2</sup>` and a footnote's number never join the figure before them. */
export function raised(text: string): string {
  return text.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]!);
}

export function overLimit(most: number, what: string): string {
  return `it is over the limit of ${grouped(most)} ${what}. Keep only the part that you need.`;
}
