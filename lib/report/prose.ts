import { type Absent, present } from "../base/collections.ts";
import type { Span } from "../compare/diff-texts.ts";
import { type Column, escapeText, table } from "./markdown-text.ts";

/** A part of a diff or a story in plain text, which the terminal and Markdown escape and lay out in their own ways. */
export type ProsePart =
  | string
  | { columns: Column[]; rows: string[][] }
  | { heading: string }
  | { items: string[] }
  | { edits: { label: string; spans: Span[] }[] };

/** Parts in turn, some of which a condition may have left out. */
export type Prose = (ProsePart | Absent)[];

const MARKS: Record<Span["kind"], string> = { same: "", removed: "~~", added: "**" };

/** Old words are struck out and new ones bold, unless the whole passage came or went. */
function editedWords(spans: readonly Span[]): string {
  const mark = (kind: Span["kind"]): string => (spans.length > 1 ? MARKS[kind] : "");
  return spans.map(({ kind, text }) => mark(kind) + escapeText(text) + mark(kind)).join(" ");
}

function partMarkdown(part: ProsePart): string {
  if (typeof part === "string") return escapeText(part);
  if ("heading" in part) return `**${escapeText(part.heading)}**`;
  if ("items" in part) return part.items.map((item) => `- ${escapeText(item)}`).join("\n");
  if ("edits" in part)
    return part.edits.map(({ label, spans }) => `- ${escapeText(label)}: ${editedWords(spans)}`).join("\n");
  const rows = part.rows.map((cells) => cells.map(escapeText));
  return table(part.columns, rows);
}

export const proseMarkdown = (prose: Prose): string => present(prose).map(partMarkdown).join("\n\n");
