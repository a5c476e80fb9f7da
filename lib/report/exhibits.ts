import type { Block, CalculatorInputs, ChartData, Exhibit } from "../notebook/content.ts";
import { stepEquations } from "../notebook/equations.ts";
import { parseExpression } from "../notebook/expressions/parse.ts";
import { calculate } from "./calculator.ts";
import { calibrationChart } from "./charts/calibration.ts";
import type { Chart } from "./charts/chart.ts";
import { curveChart } from "./charts/curve.ts";
import { customChart } from "./charts/custom.ts";
import { diffChart } from "./charts/diff.ts";
import { historyChart } from "./charts/history.ts";
import { intervalsChart } from "./charts/intervals.ts";
import { storyChart } from "./charts/story.ts";
import { captionOf } from "./citations.ts";
import { describeBoardDiff } from "./diff-board-prose.ts";
import { describeTextDiff } from "./diff-text-prose.ts";
import type { Ledger } from "./ledger.ts";
import { escapeText, table } from "./markdown-text.ts";
import { proseMarkdown } from "./prose.ts";
import { describeStory } from "./story-prose.ts";
import { anchor, blockquote, joinParagraphs } from "./wording.ts";
import { workingMarkdown } from "./workings.ts";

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
    case "workings":
      return joinParagraphs(exhibit.workings.map((working) => workingMarkdown(working, ledger)));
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

export async function blockMarkdown({ exhibit, caption, basis }: Block, ledger: Ledger): Promise<string> {
  return joinParagraphs([await exhibitMarkdown(exhibit, ledger), captionOf(caption, basis, ledger)]);
}
