import type { CalculatorInputs, ChartData, Exhibit } from "../notebook/content.ts";
import { stepEquations } from "../notebook/equations.ts";
import { parseExpression } from "../notebook/expressions/parse.ts";
import type { Notebook } from "../notebook/notebook.ts";
import { Problems } from "../notebook/problems.ts";
import { calculate } from "./calculator.ts";
import type { Chart } from "./charts/chart.ts";
import { diffChart, intervalsChart } from "./charts/rows.ts";
import { calibrationChart, curveChart } from "./charts/scores.ts";
import { historyChart, storyChart } from "./charts/time.ts";
import { describeBoardDiff } from "./diff-board-prose.ts";
import { describeTextDiff } from "./diff-text-prose.ts";
import type { Ledger } from "./ledger.ts";
import { escapeText, table } from "./markdown-text.ts";
import { proseMarkdown } from "./prose.ts";
import { workingMarkdown } from "./sections/arithmetic.ts";
import { claimCard } from "./sections/claim-card.ts";
import { describeStory } from "./story-prose.ts";
import { anchor, blockquote, joinParagraphs } from "./wording.ts";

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
      return plot;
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
    case "workings":
      return joinParagraphs(exhibit.workings.map((working) => workingMarkdown(working, ledger)));
    case "table":
      return table(
        exhibit.columns.map(({ title, numeric }) => ({ title: escapeText(title), align: numeric ? "right" : "left" })),
        exhibit.rows.map((cells) => cells.map((cell) => ledger.linked(cell))),
      );
    case "chart":
      return ledger.chart(chartOf(exhibit.plot));
    case "board-diff":
      return joinParagraphs([
        proseMarkdown(describeBoardDiff(exhibit.diff, exhibit.most)),
        exhibit.chart && (await ledger.chart(diffChart(exhibit.diff))),
      ]);
    case "text-diff":
      return proseMarkdown(describeTextDiff(exhibit.diff));
    case "story": {
      const { opening, rest } = describeStory(exhibit.story, exhibit.most);
      const chart = exhibit.chart && (await ledger.chart(storyChart(exhibit.story)));
      return joinParagraphs([proseMarkdown(opening), chart, proseMarkdown(rest)]);
    }
    case "calculator":
      return calculatorMarkdown(exhibit.inputs, ledger);
  }
}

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
      const draw = async (): Promise<string> =>
        part.type === "block"
          ? joinParagraphs([await exhibitMarkdown(part.exhibit, ledger), ledger.caption(part.caption, part.basis)])
          : claimCard(part.checked, /(^|\n)#+ .*\s*$/.test(parts.slice(-9).join("").slice(-500)), ledger);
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
