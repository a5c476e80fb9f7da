import { InvalidArgumentError, Option } from "commander";
import { present } from "../base/collections.ts";
import { writeAtomically } from "../base/files.ts";
import type { Span } from "../compare/diff-texts.ts";
import type { Chart } from "../report/charts/chart.ts";
import { escapeText, link } from "../report/markdown-text.ts";
import type { Prose, ProsePart } from "../report/prose.ts";
import { textTable, warn } from "./output.ts";

/** As in git's word diff. */
const marked = ({ kind, text }: Span): string => ({ same: text, removed: `[-${text}-]`, added: `{+${text}+}` })[kind];

function partText(part: ProsePart): string {
  if (typeof part === "string") return part;
  if ("heading" in part) return `${part.heading}\n${"-".repeat(part.heading.length)}`;
  if ("items" in part) return part.items.join("\n");
  if ("edits" in part)
    return part.edits.map(({ label, spans }) => `${label}:\n  ${spans.map(marked).join(" ")}`).join("\n\n");
  return textTable(part.columns, part.rows);
}

export const proseText = (prose: Prose): string => present(prose).map(partText).join("\n\n");

/** `--chart FILE`. The ending is required, so that a slip cannot overwrite a board or an audit. */
export function chartOption(help: string): Option {
  return new Option("--chart <file.svg>", help).argParser((file) => {
    if (!/\.svg$/i.test(file)) throw new InvalidArgumentError("A chart is SVG: give a name that ends in .svg.");
    return file;
  });
}

/** Returns the Markdown that shows the file. */
export async function writeChart(file: string, chart: Chart): Promise<string> {
  const { renderChart } = await import("../report/charts/render.ts");
  writeAtomically(file, await renderChart(chart));
  warn(`Wrote ${file}`);
  return `!${link(escapeText(chart.alt), file)}`;
}
