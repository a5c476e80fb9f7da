import type { Notebook } from "../../notebook/notebook.ts";
import { Problems } from "../../notebook/problems.ts";
import { blockMarkdown } from "../exhibits.ts";
import type { Ledger } from "../ledger.ts";

/** The author's text, with its values linked and its blocks drawn. A fault in a chart is blamed on its block. */
export async function authorsText({ content, audit }: Notebook, ledger: Ledger): Promise<string> {
  const problems = new Problems(audit.file);
  const parts: string[] = [];
  let afterBlankLine = true;
  for (const [index, part] of content.entries()) {
    let text: string;
    if (part.type === "value") text = ledger.linked(part.cell);
    else if (part.type === "claim") continue;
    else if (part.type === "block") text = (await problems.attempt(part.line, () => blockMarkdown(part, ledger))) ?? "";
    // "!" before a link would make it an image.
    else text = content[index + 1]?.type === "value" ? part.text.replace(/(?<!\\)!$/, "\\!") : part.text;
    // Blocks and comments that print nothing leave no run of blank lines behind.
    if (afterBlankLine) text = text.replace(/^\n+/, "");
    if (text === "") continue;
    afterBlankLine = `${parts.at(-1)?.slice(-1) ?? "\n"}${text}`.endsWith("\n\n");
    parts.push(text);
  }
  problems.throwIfAny();
  return parts.join("").trimEnd();
}
