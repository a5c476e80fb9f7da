import { transforms } from "vega-dataflow";
import * as encodings from "vega-encode";
import * as dataTransforms from "vega-transforms";
import { View } from "vega-view";
import * as viewTransforms from "vega-view-transforms";
import type { Label, Plot, Rule } from "./chart.ts";
import dataflow from "./plot-dataflow.ts";
import { EDGE, WIDTH } from "./theme.ts";

Object.assign(transforms, dataTransforms, viewTransforms, encodings);

/** Grid lines, tick labels and titles as ordinary marks, which Vega draws several times faster than its own axes. */
function axisMarks({ x, y, margin }: Plot): { rules: Rule[]; labels: Label[] } {
  const [[left, right], [bottom, top]] = [x.domain, y.domain];
  const grid = { colour: "grid", width: 1 } as const;
  const below = { y: bottom, align: "center", colour: "muted" } as const;
  const beside = { x: left, colour: "muted" } as const;
  const labels: Label[] = [
    ...x.ticks.map(({ value, label }): Label => ({ ...below, x: value, dy: 15, lines: [label] })),
    ...y.ticks.map(({ value, label }): Label => ({ ...beside, y: value, dx: -7, align: "right", lines: [label] })),
    { ...below, x: (left + right) / 2, dy: 39, lines: [x.title] },
    // Level, above the tick labels, so that nobody has to turn their head.
    { ...beside, y: top, dx: EDGE - margin.left, dy: -23, align: "left", lines: [y.title] },
  ];
  return {
    rules: [
      // Rows of words have no grid, which would run through them.
      ...(y.ticks.length > 0 ? x.ticks : []).map(({ value }) => ({ x: value, x2: value, y: bottom, y2: top, ...grid })),
      ...y.ticks.map(({ value }) => ({ x: left, x2: right, y: value, y2: value, ...grid })),
    ],
    labels: labels.filter(({ lines }) => lines[0] !== ""),
  };
}

/** Making a view takes longer than drawing with one, so one is kept between charts. */
let idle: View | null = null;

export async function drawPlot(plot: Plot): Promise<string> {
  const { margin, height, x, y, bands = [], rules = [], lines = [], dots = [], labels = [] } = plot;
  const view = idle ?? new View(dataflow, { renderer: "none" });
  idle = null;
  view
    .padding(margin)
    .width(WIDTH - margin.left - margin.right)
    .height(height);
  view.signal("xDomain", x.domain).signal("yDomain", y.domain);
  const axes = axisMarks(plot);
  const layers = { bands, rules: [...axes.rules, ...rules], lines, dots, labels: [...axes.labels, ...labels] };
  // Copies, since Vega tags the objects that it is given.
  for (const [name, marks] of Object.entries(layers))
    view.data(
      name,
      marks.map((mark) => ({ ...mark })),
    );
  const svg = await view.toSVG();
  // A view remembers the order of the series that it has drawn, which would change a later chart's bytes.
  if (bands.length + lines.length === 0) idle = view;
  return svg;
}
