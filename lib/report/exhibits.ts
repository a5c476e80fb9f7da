import { listOf } from "../base/format.ts";
import type { CalculatorInputs, ChartData, Content, Exhibit } from "../notebook/content.ts";
import { stepEquations } from "../notebook/equations.ts";
import { parseExpression } from "../notebook/expressions/parse.ts";
import type { ValueOrigin } from "../notebook/origins.ts";
import { calculate } from "./calculator.ts";
import { calibrationChart } from "./charts/calibration.ts";
import type { Chart } from "./charts/chart.ts";
import { curveChart } from "./charts/curve.ts";
import { customChart } from "./charts/custom.ts";
import { diffChart } from "./charts/diff.ts";
import { historyChart } from "./charts/history.ts";
import { intervalsChart } from "./charts/intervals.ts";
import { boardDiffMarkdown, textDiffMarkdown } from "./diff-markdown.ts";
import type { Ledger } from "./ledger.ts";
import { escapeText, table } from "./markdown-text.ts";
import { anchor, blockquote, joinParagraphs } from "./wording.ts";
import { provenance, workingMarkdown } from "./workings.ts";

/** The line under a table or chart: the author's words, and what it draws on. */
export function captionOf(caption: string | null, basis: readonly ValueOrigin[], ledger: Ledger): string {
  const links = new Set(basis.map((origin) => ledger.linked({ shown: provenance(origin, ledger), origin })));
  const text = [caption && escapeText(caption).trim(), links.size > 0 && `From ${listOf([...links])}.`].filter(Boolean);
  return text.length > 0 ? `*${text.join(" ")}*` : "";
}

function chartOf(plot: ChartData): Chart {
  switch (plot.type) {
    case "intervals":
      return intervalsChart(plot);
    case "curve":
      return curveChart(plot);
    case "history":
      return historyChart(plot.series);
    case "calibration":
      return calibrationChart(plot.bins);
    case "custom":
      return customChart(plot);
  }
}

/** A worked example, which the HTML page turns into a form. */
function calculatorMarkdown(inputs: CalculatorInputs, ledger: Ledger): string {
  const { value, steps } = calculate(inputs);
  const id = `calculator-${ledger.calculators.size + 1}`;
  const formulas = steps.flatMap(({ formula }) => (formula === null ? [] : [[formula, parseExpression(formula)]]));
  ledger.calculators.set(id, { inputs, formulas: Object.fromEntries(formulas) });
  const equations = stepEquations(steps, parseExpression);
  return blockquote(`${anchor(id)}**One game, step by step**`, escapeText(value), ledger.arithmetic(equations));
}

async function exhibitMarkdown(exhibit: Exhibit, ledger: Ledger): Promise<string> {
  switch (exhibit.type) {
    case "workings": {
      const fresh = exhibit.workings.filter((working) => ledger.place(working));
      return joinParagraphs(fresh.map((working) => workingMarkdown(working, ledger)));
    }
    case "table":
      return table(
        exhibit.columns.map(({ title, numeric }) => ({
          title: escapeText(title),
          ...(numeric && { align: "right" as const }),
        })),
        exhibit.rows.map((cells) => cells.map((cell) => ledger.linked(cell))),
      );
    case "chart":
      return ledger.chart(chartOf(exhibit.plot));
    case "board-diff":
      return joinParagraphs([
        boardDiffMarkdown(exhibit.diff, exhibit),
        exhibit.chart && (await ledger.chart(diffChart(exhibit.diff))),
      ]);
    case "text-diff":
      return textDiffMarkdown(exhibit.diff);
    case "calculator":
      return calculatorMarkdown(exhibit.inputs, ledger);
  }
}

/** A block's Markdown, set apart by blank lines and kept inside any list or quote that holds it. */
export async function blockMarkdown(
  { exhibit, caption, basis, indent }: Content & { type: "block" },
  ledger: Ledger,
): Promise<string> {
  const text = joinParagraphs([await exhibitMarkdown(exhibit, ledger), captionOf(caption, basis, ledger)]);
  const margin = indent.replace(/[^>\s]/g, " ");
  const lines = text.split("\n").map((line, index) => ((index === 0 ? indent : margin) + line).trimEnd());
  return `${[margin.trimEnd(), ...lines, margin.trimEnd()].join("\n")}\n`;
}
