import MarkdownIt from "markdown-it";
import { type Cell, type Document, newTable } from "./document.ts";
import { readHtml, readHtmlCell } from "./html.ts";

const markdown = new MarkdownIt({ html: true }).disable("table");

const FRONT_MATTER = /^---\n((?:.*\n){1,500}?)(?:---|\.\.\.) *(?:\n|$)|^\+\+\+\n((?:.*\n){1,500}?)\+\+\+ *(?:\n|$)/;
const RULE_CELL = /^:?-+:?$/;
/** The lines of a box that a program draws around its table. */
const BORDER = /^\s*\+?[-=]{3}[-=+]*\s*$/;

function splitRow(line: string): string[] {
  const cells = line.trim().split(/(?<!\\)\|/);
  return cells.slice(cells[0] === "" ? 1 : 0, cells.at(-1) === "" ? -1 : undefined).map((cell) => cell.trim());
}

function isRule(line = ""): boolean {
  return line.includes("|") && /^[\s|:-]+$/.test(line) && splitRow(line).every((cell) => RULE_CELL.test(cell));
}

/** A table that is typed by hand may lack the rule under its header. */
function startsTable(line: string, next = ""): boolean {
  return (
    line.includes("|") && (isRule(next) || (/^ {0,3}\|/.test(line) && (/^ {0,3}\|/.test(next) || BORDER.test(next))))
  );
}

/** The keys of interest are plain lines, so a slip elsewhere in a stranger's front matter does no harm. */
function frontValue(front: string, key: string): string | null {
  const value = new RegExp(`^(?:${key}) ?[:=] *(\\S.*)`, "im").exec(front)?.[1]?.trim();
  return value && !/^[|>][+-]?$/.test(value) ? value.replace(/^(["'])(.*)\1$/, "$2") : null;
}

/** A passage cut from inside a list starts with an indented bullet, which Markdown would take for code. */
function outdented(lines: string[]): string[] {
  if (!/^\s+(?:[-*+]|\d+[.)])\s/.test(lines.find((line) => line.trim()) ?? "")) return lines;
  let least = Number.POSITIVE_INFINITY;
  return lines.map((line) => {
    if (line.trim()) least = Math.min(least, line.search(/\S/));
    return line.slice(least);
  });
}

/** Tables are split here, and only cells with markup go to markdown-it, whose tokens for a long board would fill memory. */
export function readMarkdown(written: string, label: string): Document {
  const text = written.replace(/\r\n?/g, "\n");
  const [head = "", yaml, toml] = FRONT_MATTER.exec(text) ?? [];
  const front = /^\w+ ?[:=]/m.test(yaml ?? toml ?? "") ? head : "";
  const lines = outdented(text.slice(front.length).split("\n"));
  // Link definitions may stand anywhere, so each stretch of prose is given all of them.
  const links = {};
  markdown.parse(lines.filter((line) => /^ {0,3}\[[^\]^]+\]:/.test(line)).join("\n"), links);
  const readCell = (cell: string): Cell =>
    /[[<*_`&\\~]/.test(cell) ? readHtmlCell(markdown.renderInline(cell, links), label) : cell;

  const parts: Document["items"][] = [];
  let proseStart = 0;
  const endProse = (end: number): void => {
    const prose = lines
      .slice(proseStart, end)
      .join("\n")
      .replace(/\[\^[\w-]{1,40}\]:?/g, "");
    parts.push(readHtml(markdown.render(prose, links), label).items);
  };
  let fence: string | null = null;
  for (let at = 0; at < lines.length; at++) {
    const marks = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(lines[at]!)?.[1];
    if (marks && (!fence || marks.startsWith(fence))) fence = fence ? null : marks;
    if (fence || marks || !startsTable(lines[at]!, lines[at + 1])) continue;
    endProse(at);
    const table = newTable([]);
    for (; lines[at]?.includes("|") || (BORDER.test(lines[at] ?? "") && lines[at + 1]?.includes("|")); at++) {
      if (lines[at]!.includes("|") && !isRule(lines[at])) table.rows.push(splitRow(lines[at]!).map(readCell));
    }
    parts.push([table]);
    proseStart = at--;
  }
  endProse(lines.length);
  const date = frontValue(front, "date|pubDate|published(?:_?at)?|publishDate");
  return { title: frontValue(front, "title"), dates: date ? [date] : [], items: parts.flat() };
}
