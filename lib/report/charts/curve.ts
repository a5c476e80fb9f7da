import { range } from "d3-array";
import { fixed, percent, signed, trimmed } from "../../base/format.ts";
import type { ChartOf } from "../../notebook/content.ts";
import { score } from "../../ratings/score.ts";
import type { Axis, Chart, Rule, Vertex } from "./chart.ts";
import { labelsBeside } from "./labels-beside.ts";
import { axisOver } from "./layout.ts";
import { seriesColour } from "./theme.ts";

const STEPS = 60;

/** The formula's curve from one side of an axis to the other. */
function scoreCurve({ domain: [from, to] }: Axis, scale: number): Vertex[] {
  const gaps = range(STEPS + 1).map((step) => from + ((to - from) * step) / STEPS);
  return gaps.map((gap) => ({ x: gap, y: score(gap, scale), series: "curve", colour: "ink" }));
}

/** The expected score at each gap, with the marked gaps read off it. */
export function curveChart({ scale, marks }: ChartOf<"curve">): Chart {
  const gaps = marks.map(({ gap }) => gap);
  const reach = Math.max(scale, ...gaps.map((gap) => Math.abs(gap) * 1.1));
  const twoSided = gaps.some((gap) => gap < 0);
  const x = axisOver([twoSided ? -reach : 0, reach], "Lead, in rating points", { slack: 0 });
  const y = axisOver([twoSided ? 0 : 0.5, 1], "Share won, with a tie as half", {
    slack: 0,
    count: 5,
    format: (value) => percent(value),
  });
  const dots = marks.map(({ gap }, index) => ({
    x: gap,
    y: score(gap, scale),
    colour: seriesColour(index),
  }));
  const readings = marks.map(({ label, gap }) => `${label}: ${signed(gap)} gives ${fixed(score(gap, scale), 3)}`);
  const beside = labelsBeside(
    dots.map((dot, index) => ({
      ...dot,
      name: marks[index]!.label,
      note: `${signed(dot.x, 0)}: ${percent(dot.y)}`,
    })),
    x,
    y,
  );
  const drops = dots.map((dot): Rule => ({ ...dot, x2: dot.x, y2: y.domain[0], width: 1, dashed: true }));
  const general = `The expected score rises with the rating gap, from 0.5 at no gap to ${fixed(score(scale, scale), 3)} at ${trimmed(scale)} points`;
  return {
    alt: `${[general, ...readings].join(". ")}.`,
    plot: { ...beside, x, y, rules: [...drops, ...beside.rules], lines: scoreCurve(x, scale), dots },
  };
}
