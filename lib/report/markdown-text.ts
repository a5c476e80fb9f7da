import { UNPRINTABLE } from "./html/escape.ts";

const FIGURE = /^[−+]?\d[\d,]*(?:\.\d+)?%?$/;

/** Makes any text inert in Markdown, in a table cell too: GitHub's dialect and ours show it as typed. */
export function escapeText(text: string): string {
  if (FIGURE.test(text)) return text;
  return text
    .replace(/\s{2,}|[^\S ]/g, " ")
    .replace(UNPRINTABLE, "")
    .replace(/[\\`*[\]<>|~$]|&(?=#?\w+;)|_(?<![a-zA-Z\d]_(?=[a-zA-Z\d]))|:(?=\/\/|[a-z_+-]+:)|\.(?<=www\.)/g, "\\$&")
    .replace(/^( ?)([#=]|[+-](?!\d))/, "$1\\$2")
    .replace(/^( ?\d+)([.)])(?= |$)/, "$1\\$2");
}

/** `label` is Markdown already. */
export function link(label: string, target: string): string {
  const inert = target
    .replace(/[\s<>|\\"`]/g, encodeURI)
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
  return `[${label}](${inert})`;
}

/** A code block that no content can close early. */
export function fence(content: string, info = "text"): string {
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const marks = "`".repeat(longest + 1);
  return `${marks}${info}\n${content.replace(UNPRINTABLE, "")}\n${marks}`;
}

export interface Column {
  title: string;
  align?: "left" | "right";
}

export const rightAligned = (title: string): Column => ({ title, align: "right" });

/** Titles and cells are Markdown already. */
export function table(columns: readonly Column[], rows: readonly (readonly string[])[]): string {
  const titles = columns.map(({ title }) => title);
  const rules = columns.map(({ align }) => (align === "right" ? "--:" : "---"));
  return [titles, rules, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
