import { counted, fixed, percent, signed, trimmed } from "../../base/format.ts";
import type { ChartOf } from "../../notebook/content.ts";
import { score } from "../../ratings/score.ts";
import type { Chart, Rule } from "./chart.ts";
import { axisOver, noMarks, plotNaming } from "./layout.ts";
import { seriesColour } from "./theme.ts";

const STEPS = 60;

/** The expected score at each gap, with the marked gaps read off it. */
export function curveChart({ scale, marks }: ChartOf<"curve">): Chart {
  const reach = Math.max(scale, ...marks.map(({ gap }) => Math.abs(gap) * 1.1));
  const twoSided = marks.some(({ gap }) => gap < 0);
  const x = axisOver([twoSided ? -reach : 0, reach], "Lead, in rating points", { slack: 0 });
  const y = axisOver([twoSided ? 0 : 0.5, 1], "Share won, with a tie as half", { slack: 0, count: 5, format: percent });
  const dots = marks.map(({ label: name, gap }, index) => {
    const share = score(gap, scale);
    return { x: gap, y: share, colour: seriesColour(index), name, note: `${signed(gap, 0)}: ${percent(share)}` };
  });
  const plot = { ...plotNaming(dots, x, y), dots };
  plot.rules.unshift(...dots.map((dot): Rule => ({ ...dot, y2: y.domain[0], dashed: true })));
  const [from, to] = x.domain;
  for (let step = 0; step <= STEPS; step++) {
    const gap = from + ((to - from) * step) / STEPS;
    plot.lines.push({ x: gap, y: score(gap, scale), series: "curve", colour: "ink" });
  }
  const general = `The expected score rises with the rating gap, from 0.5 at no gap to ${fixed(score(scale, scale), 3)} at ${trimmed(scale)} points.`;
  const readings = dots.map((dot) => `${dot.name}: ${signed(dot.x)} gives ${fixed(dot.y, 3)}.`);
  return { alt: [general, ...readings].join(" "), plot };
}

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
      ...noMarks(),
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
