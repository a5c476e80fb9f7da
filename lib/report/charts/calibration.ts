import { counted, fixed, trimmed } from "../../base/format.ts";
import type { ChartOf } from "../../notebook/content.ts";
import type { Chart } from "./chart.ts";
import { axisOver } from "./layout.ts";

/** The score that ratings predict against the score in the votes, by rating gap. */
export function calibrationChart(allBins: ChartOf<"calibration">["bins"]): Chart {
  const bins = allBins.filter(({ votes }) => votes > 0);
  const mostVotes = Math.max(...bins.map(({ votes }) => votes));
  const described = bins.map(
    ({ gap, predicted, observed, votes }) =>
      `at ${trimmed(gap, 0)} points, ${fixed(predicted, 3)} predicted and ${fixed(observed, 3)} observed in ${counted(votes, "vote")}`,
  );
  return {
    alt: `Predicted and observed scores by rating gap: ${described.join("; ")}.`,
    plot: {
      height: 250,
      margin: { top: 40, right: 24, bottom: 56, left: 50 },
      x: axisOver([0, ...bins.map(({ gap }) => gap)], "Rating gap, in points", { count: 5, slack: 0.04 }),
      y: axisOver(
        bins.flatMap(({ predicted, observed }) => [predicted, observed]),
        "Score predicted (line) and observed (dots)",
        { count: 5, format: (value) => fixed(value, 2) },
      ),
      lines: bins.map(({ gap, predicted }) => ({ x: gap, y: predicted, series: "curve", colour: "ink" })),
      dots: bins.map(({ gap, observed, votes }) => ({
        x: gap,
        y: observed,
        colour: "blue",
        size: Math.max(16, Math.round((220 * votes) / mostVotes)),
      })),
    },
  };
}
