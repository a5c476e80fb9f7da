import type { TopLevelSpec } from "vega-lite";
import { COLOURS, CONFIG, type Colour, LINE_HEIGHT, light } from "./theme.ts";

const expr = (expression: string): { expr: string } => ({ expr: expression });

const PALETTE = Object.fromEntries(Object.keys(COLOURS).map((name) => [name, light(name as Colour)]));
const colour = expr("palette[datum.colour]");

function position(name: "x" | "y"): object {
  const scale = { domain: expr(`${name}Domain`), nice: false, zero: false };
  return { field: name, type: "quantitative", scale, axis: null };
}

const series = { detail: { field: "series", type: "nominal" } };

/** The spec of every built-in chart. Data and sizes are its inputs, so it is compiled once, when the package is built. */
export const PLOT_SPEC = {
  width: 1,
  height: 1,
  autosize: "none",
  config: { ...CONFIG, mark: { invalid: "show" } },
  params: [
    { name: "palette", value: PALETTE },
    { name: "xDomain", value: [0, 1] },
    { name: "yDomain", value: [0, 1] },
  ],
  encoding: { x: position("x"), y: position("y") },
  layer: [
    {
      data: { name: "bands" },
      mark: { type: "area", color: colour, opacity: 0.16 },
      encoding: { y2: { field: "y2" }, ...series },
    },
    {
      data: { name: "rules" },
      mark: {
        type: "rule",
        color: colour,
        strokeWidth: expr("datum.width || 1"),
        strokeDash: expr("datum.dashed ? [4, 4] : null"),
      },
      encoding: { x2: { field: "x2" }, y2: { field: "y2" } },
    },
    {
      data: { name: "lines" },
      mark: { type: "line", color: colour, strokeWidth: 2, strokeJoin: "round" },
      encoding: series,
    },
    {
      data: { name: "dots" },
      mark: {
        type: "point",
        stroke: colour,
        fill: colour,
        strokeWidth: 1.5,
        opacity: 1,
        shape: expr("datum.shape || 'circle'"),
        size: expr("datum.size || 70"),
      },
    },
    {
      data: { name: "labels" },
      mark: {
        type: "text",
        color: colour,
        text: expr("datum.lines"),
        align: expr("datum.align"),
        fontWeight: expr("datum.bold ? 600 : null"),
        dx: expr("datum.dx || 0"),
        dy: expr(`(datum.dy || 0) - (length(datum.lines) - 1) * ${LINE_HEIGHT / 2}`),
      },
    },
  ],
} as TopLevelSpec;
