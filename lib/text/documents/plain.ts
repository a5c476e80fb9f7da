import type { TextBlock } from "../page.ts";
import { collapsed, type Document } from "./document.ts";

const MARKER = String.raw`(?:[-*+•◦▪‣]|\d\d?[.)])[ \t]+`;
const BULLET = new RegExp(String.raw`^([ \t]*)${MARKER}`);
const BEFORE_BULLET = new RegExp(String.raw`\n(?=[ \t]*${MARKER})`);

/** A program's output lines up its columns, or gives a label and a figure on each line. */
function isPreformatted(lines: readonly string[]): boolean {
  const laidOut = lines.filter((line) => /\S(?: {3}|\t)|^[^.:]{1,80}: +[-+[\d]|^\w+ +\| /.test(line));
  return lines.length > 1 && laidOut.length >= lines.length / 2;
}

export function readPlain(text: string): Document {
  /** The indents of the list items that are open. */
  let indents: number[] = [];
  const blockOf = (written: string): TextBlock => {
    const [bullet = "", indent] = BULLET.exec(written) ?? [];
    indents = indent === undefined ? [] : [...indents.filter((outer) => outer < indent.length), indent.length];
    const text = collapsed(written.slice(bullet.length));
    return { kind: "paragraph", text, page: null, ...(bullet && { depth: indents.length }) };
  };
  const items = text
    .replace(/\r\n?/g, "\n")
    .split(/\n[ \t]*\n/)
    .flatMap((paragraph): TextBlock[] => {
      const lines = paragraph.replace(/^\n+/, "").trimEnd();
      if (isPreformatted(lines.split("\n").map((line) => line.replace(BULLET, ""))))
        return [{ kind: "code", text: lines, page: null }];
      return lines.split(BEFORE_BULLET).map(blockOf);
    })
    .filter((block) => collapsed(block.text));
  return { title: null, dates: [], items };
}
