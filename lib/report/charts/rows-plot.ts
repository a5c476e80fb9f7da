import { hasInterval, type Rated } from "../../ratings/gap.ts";
import type { Dot, Label, Plot, Rule } from "./chart.ts";
import { axisOver, pixelOf, textWidth, wrap } from "./layout.ts";
import { type Colour, EDGE, LINE_HEIGHT, WIDTH } from "./theme.ts";

/** A name, a dot with its figure above it, the interval behind the dot, and an aside at the right. */
export interface PlottedRow extends Rated {
  name: string;
  figure: string;
  aside: string;
  emphasised: boolean;
}

interface RowsPlot {
  rows: readonly PlottedRow[];
  axisTitle: string;
  asideTitle: string;
  /** A line at the foot. */
  note?: string;
  /** A dashed line down the chart. */
  reference: { value: number; label: string } | null;
  format?: (value: number) => string;
}

const GUTTER = 14;
const WIDEST_NAME = 175;
const ROW_HEIGHT = 42;
/** Bold text is wider. */
const BOLD = 1.08;

/** Rows down the page against one axis: the layout of the intervals and diff charts. */
export function rowsPlot({ rows, axisTitle, asideTitle, note, reference, format }: RowsPlot): Plot {
  const names = rows.map(({ name }) => wrap(name, WIDEST_NAME / BOLD));
  const widest = (texts: string[]): number => Math.ceil(Math.max(0, ...texts.map(textWidth)) * BOLD);
  const asides = rows.map(({ aside }) => aside).filter(Boolean);
  const margin = {
    top: reference || asides.length > 0 ? 30 : EDGE,
    right: EDGE + GUTTER + (asides.length > 0 ? widest([asideTitle, ...asides]) : 0),
    bottom: note ? 78 : 56,
    left: EDGE + GUTTER + widest(names.flat()),
  };
  const width = WIDTH - margin.left - margin.right;
  const figures = rows.flatMap(({ rating, low, high }) => [rating, low ?? rating, high ?? rating]);
  const x = axisOver(reference ? [...figures, reference.value] : figures, axisTitle, { count: width / 75, format });
  const [left, right] = x.domain;

  /** Centred on its value, unless that would take it past the plot's side. */
  function above(value: number, y: number, text: string, colour: Colour, bold = false): Label {
    const [at, half] = [pixelOf(value, x, width), textWidth(text) / 2 - EDGE];
    const dx = Math.round(Math.max(half, Math.min(at, width - half)) - at);
    return { x: value, y, dx, dy: -14, lines: [text], align: "center", colour, bold };
  }
  const atRight = { x: right, dx: margin.right - EDGE, align: "right" } as const;

  const [rules, dots, labels]: [Rule[], Dot[], Label[]] = [[], [], []];
  let height = 0;
  rows.forEach((row, index) => {
    const lines = names[index]!;
    const rowHeight = Math.max(ROW_HEIGHT, lines.length * LINE_HEIGHT + 12);
    const y = height + rowHeight / 2 + 6;
    height += rowHeight;
    const bold = row.emphasised;
    const [colour, text]: [Colour, Colour] = bold ? ["blue", "blue"] : ["muted", "ink"];
    if (hasInterval(row)) rules.push({ x: row.low, x2: row.high, y, y2: y, colour, width: bold ? 3 : 2 });
    dots.push({ x: row.rating, y, colour, hollow: !bold });
    labels.push({ x: left, y, dx: EDGE - margin.left, lines, align: "left", colour: text, bold });
    labels.push(above(row.rating, y, row.figure, text, bold));
    if (row.aside) labels.push({ ...atRight, y, lines: [row.aside], colour: text, bold });
  });
  height += EDGE;
  if (asides.length > 0) labels.push({ ...atRight, y: 0, dy: -14, lines: [asideTitle], colour: "muted" });
  if (note)
    labels.push({ x: left, y: height, dx: EDGE - margin.left, dy: 62, lines: [note], align: "left", colour: "muted" });
  if (reference) {
    const { value, label } = reference;
    rules.unshift({ x: value, x2: value, y: 0, y2: height, colour: "orange", width: 1.5, dashed: true });
    labels.push(above(value, 0, label, "orange"));
  }
  return { height, margin, x, y: { domain: [height, 0], ticks: [], title: "" }, rules, dots, labels };
}
