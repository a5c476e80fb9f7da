import MarkdownIt, { type StateBlock } from "markdown-it";
import footnotes from "markdown-it-footnote";
import { EloAuditError } from "../base/errors.ts";
import { type Fields, lineBreaks, printable, splitComment } from "./fields.ts";
import { FRONT_MATTER_FIELDS, type FrontMatter, readFrontMatter } from "./front-matter.ts";
import {
  unclosedComment,
  withKnownFields,
  withOnlyTitles,
  withoutHtmlComments,
  withoutLinkNotes,
  withoutYamlComments,
} from "./private-notes.ts";
import { Problems } from "./problems.ts";

const BLOCK_KINDS = ["calc", "claim", "table", "chart", "diff", "story", "calculator"] as const;

/** A stretch of an audit. Joined in order, the pieces are its whole text after the front matter. */
export type AuditPiece =
  /** `prose` is false for code and for other text that holds no sentences. */
  | { type: "markdown"; text: string; line: number; prose: boolean }
  | { type: "inline"; expression: string; line: number; inLink: boolean }
  | (Fields & { type: "block"; kind: (typeof BLOCK_KINDS)[number]; options: string[]; indent: string });

/** An audit file, read but not yet worked out. */
export interface Audit {
  name: string;
  /** For messages: `audits/x.md`. */
  file: string;
  /** As it is pinned and published: without the author's private notes, and with every line where it was. */
  text: string;
  frontMatter: Fields;
  head: FrontMatter;
  pieces: AuditPiece[];
  /** The lines of the TODO notes, which a draft leaves for its author. */
  todo: number[];
}

/** A comment may span paragraphs and blocks, which then are no part of the audit. */
function commentRule(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const lineAt = (line: number): string =>
    state.src.slice(state.bMarks[line]! + state.tShift[line]!, state.eMarks[line]);
  if (!lineAt(start).startsWith("<!--")) return false;
  if (silent) return true;
  let last = start;
  while (last < end - 1 && !lineAt(last).includes("-->")) last++;
  state.line = last + 1;
  state.push("inline", "", 0).map = [start, state.line];
  return true;
}

const parser = new MarkdownIt().use(footnotes);
parser.core.ruler.enableOnly(["normalize", "block"]);
parser.block.ruler.before("fence", "comment", commentRule, { alt: ["paragraph", "reference", "blockquote"] });

// In order: an escape, a code span, a comment, an autolink, and what is or could become the start of an HTML tag.
const INLINE = /\\.|(?<!`)(`{1,9})(?!`)(.*?[^`])\1(?!`)|<!--.*?(?:-->|$)|<https?:[^\s<>]*>|<(?=[a-z/!?<`])/gis;

/** Splits running text at its inline values. Raw HTML is escaped, since the report is pasted where it would run. */
function splitProse(text: string, file: string, firstLine: number, pieces: AuditPiece[]): string {
  let [line, position, pending] = [firstLine, 0, ""];
  const flush = (): void => {
    if (pending) pieces.push({ type: "markdown", text: pending, line, prose: true });
    line += lineBreaks(pending).length;
    pending = "";
  };
  const kept = text.replace(INLINE, (found: string, _ticks: string, span: string | undefined, index: number) => {
    pending += text.slice(position, index);
    position = index + found.length;
    const isValue = span !== undefined && /^ ?= ?[^=>]/.test(span);
    if (!isValue && !found.startsWith("<!--")) {
      pending += found === "<" ? "\\<" : found;
      return found;
    }
    flush();
    const [start, breaks] = [line, lineBreaks(found)];
    line += breaks.length;
    if (!isValue) {
      if (found.endsWith("-->")) return `<!--${breaks}-->`;
      throw unclosedComment(file, start);
    }
    const { code, comment } = splitComment(span.replace(/^ ?=/, "").replace(/\n[\s>]*/g, " "));
    const inLink = /^[^[\]]*\][([]/.test(text.slice(position, position + 500));
    pieces.push({ type: "inline", expression: code, line: start, inLink });
    return comment === undefined ? found : `\`=${code}${breaks}\``;
  });
  pending += text.slice(position);
  flush();
  return kept;
}

const TEXT_TOKENS = ["inline", "tr_open", "reference_definition"];

/** Whether any link uses a label. A definition or footnote that none uses shows nowhere, so it is a note. */
function citedIn(body: string): (label: string) => boolean {
  const used = body.includes("]:") ? body.match(/(?<=\[)[^[\]]{1,200}(?=\](?!:))/g) : null;
  const labels = new Set(used?.map(parser.utils.normalizeReference));
  return (label) => labels.has(parser.utils.normalizeReference(label));
}

/** A block's lines as written, which may stand in a list or a quote, with `kept` in place of its content. */
function rewriteBlock(written: string, content: string, kept: string): string {
  const [was, now] = [content.split("\n"), kept.split("\n")];
  const lines = written.split("\n").map((line, index) => {
    if (index === 0) return line.replace(/\s*(#|<!--).*/, "");
    const [before = "", after = ""] = [was[index - 1], now[index - 1]];
    if (before === after) return line;
    const margin = line.slice(0, Math.max(0, line.length - before.length));
    return (margin + after).trimEnd();
  });
  return lines.join("\n");
}

/** Finds an audit's front matter, its inline values and its blocks, and takes its private notes out. */
export function splitAudit(written: string, file: string): Omit<Audit, "name" | "file" | "head"> {
  const source = `${printable(written.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n")).trimEnd()}\n`;
  const [head = "", opening = "", yaml = "", closing = ""] =
    /^(\s*---[ \t]*\n)((?:.*\n)*?)((?:---|\.\.\.)[ \t]*\n)/.exec(source) ?? [];
  if (!head && /^\s*---[ \t]*\n/.test(source))
    throw new EloAuditError(`${file}:1: the front matter has no closing "---".`);
  const frontMatter = { text: yaml, line: lineBreaks(opening).length + 1 };
  frontMatter.text = withKnownFields(withoutYamlComments(withoutHtmlComments(frontMatter, file)), FRONT_MATTER_FIELDS);
  const body = source.slice(head.length);
  const lines = body.split(/(?<=\n)/);
  const firstLine = lineBreaks(head).length + 1;
  const pieces: AuditPiece[] = [];
  let [done, text] = [0, opening + frontMatter.text + closing];
  const copyUpTo = (end: number, clean = (plain: string): string => plain): void => {
    const plain = clean(lines.slice(done, end).join(""));
    if (plain) pieces.push({ type: "markdown", text: plain, line: firstLine + done, prose: false });
    text += plain;
    done = end;
  };
  const isCited = citedIn(body);
  let inUnusedFootnote = false;
  for (const { type, map, info, content, markup, meta } of parser.parse(body, {})) {
    const [word, ...options] = info.trim().toLowerCase().split(/\s+/);
    const kind = type === "fence" && BLOCK_KINDS.find((each) => each === word);
    if (type === "fence" && map![1] === lines.length && lineBreaks(content).length > map![1] - map![0] - 2) {
      throw new EloAuditError(`${file}:${firstLine + map![0]}: this block is never closed. End it with ${markup}.`);
    }
    if (type.startsWith("footnote_reference")) inUnusedFootnote = type.endsWith("open") && !isCited(`^${meta!.label}`);
    const unused = inUnusedFootnote || (type === "reference_definition" && !isCited(`${meta!.label}`));
    if (!map || map[0] < done || !(kind || unused || TEXT_TOKENS.includes(type))) continue;
    copyUpTo(map[0]);
    if (unused) {
      copyUpTo(map[1], lineBreaks);
      continue;
    }
    const own = lines.slice(map[0], map[1]).join("");
    const line = firstLine + map[0];
    if (kind) {
      const bare = withoutHtmlComments({ text: content, line: line + 1 }, file);
      const kept = kind === "calc" ? withOnlyTitles(bare) : withoutYamlComments(bare);
      const indent = own.slice(0, own.indexOf(markup));
      pieces.push({ type: "block", kind, options, indent, text: kept, line: line + 1 });
      text += rewriteBlock(own, content, kept);
    } else if (type === "reference_definition") {
      copyUpTo(map[1], (plain) => withoutHtmlComments({ text: plain, line }, file));
    } else text += splitProse(withoutLinkNotes(own), file, line, pieces);
    done = map[1];
  }
  copyUpTo(lines.length);
  const todo = source
    .split("\n")
    .flatMap((line, index) => (/(?:(?:^|\s)#|<!--)[\s("]*TODO\b/.test(line) ? [index + 1] : []));
  return { text: `${text.trimEnd()}\n`, frontMatter, pieces, todo };
}

/** A heading that opens the text serves as the title, where the front matter gives none. */
function withHeadingAsTitle(audit: Audit): Audit {
  const first = audit.pieces.find((piece) => piece.type !== "markdown" || piece.text.trim() !== "");
  if (first?.type !== "markdown" || !first.prose || !first.text.startsWith("# ") || audit.head.title) return audit;
  const heading = audit.pieces.filter((piece) => piece.line === first.line);
  const words = heading.map((piece) => {
    if (piece.type === "inline") return `\`=${piece.expression}\``;
    return piece.text.replace(/\\(.)|[*`]/g, "$1");
  });
  const head = { ...audit.head, title: words.join("").slice(2).trim() };
  return { ...audit, head, pieces: audit.pieces.filter((piece) => !heading.includes(piece)) };
}

export async function readAudit(name: string, text: string): Promise<Audit> {
  const file = `audits/${name}.md`;
  if (text.trim() === "")
    throw new EloAuditError(`${file}:1: the audit is empty. docs/audits.md shows what one holds.`);
  const document = splitAudit(text, file);
  const problems = new Problems(file);
  const head = await problems.attempt(1, () => readFrontMatter(document.frontMatter, problems));
  problems.throwIfAny();
  return withHeadingAsTitle({ ...document, name, file, head: head! });
}
