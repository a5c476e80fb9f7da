import type { TextBlock } from "../page.ts";
import { collapsed, type Document } from "./document.ts";

/** A program's output lines up its columns, or gives a label and a figure on each line. */
function isPreformatted(lines: readonly string[]): boolean {
  const laidOut = lines.filter((line) => /\S(?: {3}|\t)|^[^.:]{1,80}: +[-+[\d]|^\w+ +\| /.test(line));
  return lines.length > 1 && laidOut.length >= lines.length / 2;
}

export function readPlain(text: string): Document {
  const items = text
    .replace(/\r\n?/g, "\n")
    .split(/\n[ \t]*\n/)
    .filter((paragraph) => collapsed(paragraph))
    .map(
      (paragraph): TextBlock =>
        isPreformatted(paragraph.trim().split("\n"))
          ? { kind: "code", text: paragraph.replace(/^\n+/, "").trimEnd(), page: null }
          : { kind: "paragraph", text: collapsed(paragraph), page: null },
    );
  return { title: null, dates: [], items };
}
