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
  const heading = first?.type === "markdown" && first.prose && /^# (.+)\n$/.exec(first.text)?.[1];
  if (!heading || audit.head.title !== undefined) return audit;
  const title = heading.replace(/\\(.)|[*`]/g, "$1").trim();
  return { ...audit, head: { ...audit.head, title }, pieces: audit.pieces.filter((piece) => piece !== first) };
}
