import { transforms } from "vega-dataflow";
import * as encodings from "vega-encode";
import * as dataTransforms from "vega-transforms";
import { View } from "vega-view";
import * as viewTransforms from "vega-view-transforms";
import type { Label, Plot, Rule } from "./chart.ts";
import dataflow from "./plot-dataflow.ts";
import { EDGE, WIDTH } from "./theme.ts";

Object.assign(transforms, dataTransforms, viewTransforms, encodings);

// Axes are drawn as ordinary marks, which Vega does several times faster than its own.

function gridLines({ x, y }: Plot): Rule[] {
  // Rows of words have no grid, which would run through them.
  if (y.ticks.length === 0) return [];
  const [[left, right], [bottom, top]] = [x.domain, y.domain];
  return [
    ...x.ticks.map(({ value }): Rule => ({ x: value, y: bottom, y2: top, colour: "grid" })),
    ...y.ticks.map(({ value }): Rule => ({ x: left, x2: right, y: value, colour: "grid" })),
  ];
}

function axisLabels({ x, y, margin }: Plot): Label[] {
  const [[left, right], [bottom, top]] = [x.domain, y.domain];
  const below = { y: bottom, align: "center", colour: "muted" } as const;
  const beside = { x: left, colour: "muted" } as const;
  const labels: Label[] = [
    ...x.ticks.map(({ value, label }): Label => ({ ...below, x: value, dy: 15, lines: [label] })),
    ...y.ticks.map(({ value, label }): Label => ({ ...beside, y: value, dx: -7, align: "right", lines: [label] })),
    { ...below, x: (left + right) / 2, dy: 39, lines: [x.title] },
    // Level, above the tick labels, so that nobody has to turn their head.
    { ...beside, y: top, dx: EDGE - margin.left, dy: -23, align: "left", lines: [y.title] },
  ];
  return labels.filter(({ lines }) => lines[0] !== "");
}

/** Making a view takes longer than drawing with one, so one is kept between charts. */
let idle: View | null = null;

export async function drawPlot(plot: Plot): Promise<string> {
  const { margin, height, x, y, bands, lines, dots } = plot;
  const view = idle ?? new View(dataflow, { renderer: "none" });
  idle = null;
  const width = WIDTH - margin.left - margin.right;
  view.padding(margin).width(width).height(height).signal("xDomain", x.domain).signal("yDomain", y.domain);
  const rules = [...gridLines(plot), ...plot.rules].map((rule) => ({ x2: rule.x, y2: rule.y, ...rule }));
  const labels = [...axisLabels(plot), ...plot.labels];
  for (const [name, marks] of Object.entries({ bands, rules, lines, dots, labels })) {
    // Vega tags the objects that it is given.
    const copies = marks.map((mark) => ({ ...mark }));
    view.data(name, copies);
  }
  const svg = await view.toSVG();
  // A view remembers the order of the series that it has drawn, which would change a later chart's bytes.
  if (bands.length + lines.length === 0) idle = view;
  return svg;
}
