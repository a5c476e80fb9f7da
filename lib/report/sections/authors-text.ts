import type { Notebook } from "../../notebook/notebook.ts";
import { Problems } from "../../notebook/problems.ts";
import { blockMarkdown } from "../exhibits.ts";
import type { Ledger } from "../ledger.ts";
import { claimCard } from "./verdicts.ts";

/** Set apart by blank lines, and kept inside any list or quote that holds it. */
function setApart(text: string, indent: string): string {
  const margin = indent.replace(/[^>\s]/g, " ");
  const lines = text.split("\n").map((line, index) => ((index === 0 ? indent : margin) + line).trimEnd());
  return `${[margin.trimEnd(), ...lines, margin.trimEnd()].join("\n")}\n`;
}

/** The author's text, with its values linked and its claims and blocks drawn. A fault in a chart is blamed on its block. */
export async function authorsText({ content, audit }: Notebook, ledger: Ledger): Promise<string> {
  const problems = new Problems(audit.file);
  const parts: string[] = [];
  let afterBlankLine = true;
  for (const [index, part] of content.entries()) {
    let text: string;
    if (part.type === "value") text = ledger.linked(part.cell);
    else if (part.type === "markdown") {
      // "!" before a link would make it an image.
      text = content[index + 1]?.type === "value" ? part.text.replace(/(?<!\\)!$/, "\\!") : part.text;
    } else {
      const draw = (): Promise<string> => {
        if (part.type === "block") return blockMarkdown(part, ledger);
        return claimCard(part.checked, /(^|\n)#+ .*\s*$/.test(parts.slice(-9).join("").slice(-500)), ledger);
      };
      text = setApart((await problems.attempt(part.line, draw)) ?? "", part.indent);
    }
    // Blocks and comments that print nothing leave no run of blank lines behind.
    if (afterBlankLine) text = text.replace(/^\n+/, "");
    if (text === "") continue;
    afterBlankLine = `${parts.at(-1)?.slice(-1) ?? "\n"}${text}`.endsWith("\n\n");
    parts.push(text);
  }
  problems.throwIfAny();
  return parts.join("").trimEnd();
}
