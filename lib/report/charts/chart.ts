import type { Colour } from "./theme.ts";

/** Plain data, which `renderChart` turns into SVG. `alt` states in figures what the chart shows. */
export type Chart = { alt: string; plot: Plot } | { alt: string; spec: Record<string, unknown> };

export interface Axis {
  domain: [number, number];
  ticks: { value: number; label: string }[];
  title: string;
}

/** A place in the axes' own units. */
interface Position {
  x: number;
  y: number;
}

/** A straight stroke. */
export interface Rule extends Position {
  x2: number;
  y2: number;
  colour: Colour;
  width: number;
  dashed?: boolean;
}

/** A point of a line, or with `y2` of the band around one. Points of one `series` are joined. */
export interface Vertex extends Position {
  series: string;
  colour: Colour;
  y2?: number;
}

export interface Dot extends Position {
  colour: Colour;
  shape?: string;
  hollow?: boolean;
  /** In square pixels. */
  size?: number;
}

/** Lines of text, centred vertically on their place, which `dx` and `dy` offset in pixels. */
export interface Label extends Position {
  lines: string[];
  align: "left" | "center" | "right";
  colour: Colour;
  dx?: number;
  dy?: number;
  bold?: boolean;
}

/** What a built-in chart puts into the one vega-lite spec that they share (plot-spec.ts). */
export interface Plot {
  /** Of the area inside the margins, in pixels. */
  height: number;
  margin: { top: number; right: number; bottom: number; left: number };
  x: Axis;
  y: Axis;
  bands?: Vertex[];
  rules?: Rule[];
  lines?: Vertex[];
  dots?: Dot[];
  labels?: Label[];
}
