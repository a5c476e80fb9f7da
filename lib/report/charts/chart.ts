import type { ChartOf } from "../../notebook/content.ts";
import type { Colour } from "./theme.ts";

/** Plain data, which `renderChart` turns into SVG. `alt` states in figures what the chart shows. */
export type Chart = { alt: string; plot: Plot } | ChartOf<"custom">;

export interface Axis {
  domain: [number, number];
  ticks: { value: number; label: string }[];
  title: string;
}

/** Its place is in the axes' own units. */
interface Mark {
  x: number;
  y: number;
  colour: Colour;
}

/** A straight stroke, a pixel wide unless it says otherwise. With no `y2` it is level, and with no `x2` upright. */
export interface Rule extends Mark {
  x2?: number;
  y2?: number;
  width?: number;
  dashed?: boolean;
}

/** A point of a line, or with `y2` of the band around one. Points of one `series` are joined. */
interface Vertex extends Mark {
  series: string;
  y2?: number;
}

export interface Dot extends Mark {
  shape?: string;
  /** In square pixels. */
  size?: number;
}

/** Lines of text, centred vertically on their place, which `dx` and `dy` offset in pixels. */
export interface Label extends Mark {
  lines: string[];
  align: "left" | "center" | "right";
  dx?: number;
  dy?: number;
  bold?: boolean;
}

export interface Marks {
  bands: Vertex[];
  rules: Rule[];
  lines: Vertex[];
  dots: Dot[];
  labels: Label[];
}

/** What a built-in chart puts into the one vega-lite spec that they share (plot-spec.ts). */
export interface Plot extends Marks {
  /** Of the area inside the margins, in pixels. */
  height: number;
  margin: { top: number; right: number; bottom: number; left: number };
  x: Axis;
  y: Axis;
}
