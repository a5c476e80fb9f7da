// An author's notes are taken out before anything else sees the audit. Every line stays where it was, for messages.

import { EVENT_ID, parseEvents, YAMLException } from "js-yaml";
import { EloAuditError, expected } from "../base/errors.ts";
import { isTitled, writtenLines } from "./blocks/calc.ts";
import { asYaml, type Fields, lineBreaks, splitComment } from "./fields.ts";

const HTML_COMMENT = /<!--.*?(?:-->|$)/gs;

export function unclosedComment(file: string, line: number): EloAuditError {
  return new EloAuditError(`${file}:${line}: this comment is never closed. End it with -->.`);
}

/** What follows a comment of several lines joins the line on which it began, since indentation matters in a field. */
export function withoutHtmlComments({ text, line }: Fields, file: string): string {
  const marked = text.replace(HTML_COMMENT, (comment, offset: number) => {
    if (comment.endsWith("-->")) return "\0".repeat(lineBreaks(comment).length);
    throw unclosedComment(file, line + lineBreaks(text.slice(0, offset)).length);
  });
  return marked.replace(/\0.*/g, (rest) => rest.replaceAll("\0", "") + "\n".repeat(rest.split("\0").length - 1));
}

/** The YAML with every value masked, so that any # left starts a comment. Null if it cannot be read. */
function masked(yaml: string): string | null {
  try {
    let [kept, position] = ["", 0];
    for (const event of parseEvents(yaml, { maxDepth: 50 })) {
      if (event.type !== EVENT_ID.SCALAR || event.valueStart < position) continue;
      kept +=
        yaml.slice(position, event.valueStart) + yaml.slice(event.valueStart, event.valueEnd).replaceAll("#", "x");
      position = event.valueEnd;
    }
    return kept + yaml.slice(position);
  } catch (error) {
    expected(error, YAMLException);
    return null;
  }
}

/** Without its comments. Text that is not YAML is left as it is, to be refused when its fields are read. */
export function withoutYamlComments(text: string): string {
  if (!text.includes("#")) return text;
  const { lines, yaml } = asYaml(text);
  const marks = masked(yaml)?.split("\n") ?? [];
  return lines.map((line, index) => line.slice(0, marks[index]?.match(/[ \t]*#/)?.index)).join("\n");
}

/** Front matter without the fields that no report shows, such as a blog's tags or an editor's remarks. */
export function withKnownFields(yaml: string, known: readonly string[]): string {
  const indent = /^( *)[^\s#]/m.exec(yaml)?.[1] ?? "";
  const field = new RegExp(
    `^${indent}["']?([^\\s"'{:][^"':\\n]*)["']?:(?=\\s).*\\n(?:(?:${indent}[ \\t\\]}-].*| *)\\n)*`,
    "gm",
  );
  return yaml.replace(field, (lines, key: string) =>
    known.includes(key.trim().toLowerCase()) ? lines : lineBreaks(lines),
  );
}

/** A calc block with only the comments that a report shows: the titles of its workings and typed figures. */
export function withOnlyTitles(text: string): string {
  if (!text.includes("#")) return text;
  const titles = new Set(writtenLines(text, 0).flatMap((written) => (isTitled(written) ? [written.titleLine] : [])));
  const lines = text.split("\n").map((line, index) => (titles.has(index) ? line : splitComment(line).code.trimEnd()));
  return lines.join("\n");
}

/** `[//]: # (a note)`, and its like: a link definition that leads nowhere. */
const LINK_NOTE = /^([ \t>]*(?:[-*+] +)?)\[[^\]\n]{0,100}\]: *(?:#|<>)(?![\w-])(?: *\((?:[^)\n]|\n(?!\s*\n))*\))?.*/gm;

export function withoutLinkNotes(prose: string): string {
  return prose.replace(LINK_NOTE, (note, margin: string) => `${margin}<!--${lineBreaks(note)}-->`);
}
