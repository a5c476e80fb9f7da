import { EloAuditError } from "../base/errors.ts";
import { type AuditDocument, splitAudit } from "./document.ts";
import { type FrontMatter, readFrontMatter } from "./front-matter.ts";
import { Problems } from "./problems.ts";

/** An audit file, read but not yet worked out. */
export interface Audit extends AuditDocument {
  name: string;
  /** For messages: `audits/x.md`. */
  file: string;
  head: FrontMatter;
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
