import { hasInterval, type Rated } from "../../ratings/gap.ts";
import type { Dot, Label, Plot, Rule } from "./chart.ts";
import { axisOver, pixelOf, textWidth, wrap } from "./layout.ts";
import { type Colour, EDGE, LINE_HEIGHT, WIDTH } from "./theme.ts";

/** A line of words (name, figure and an aside), and under it the figure as a dot in its interval. */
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
/** Under a row's words: the room for its dot, and where in that the dot stands. */
const [TRACK, DOT] = [27, 9];
/** Half the height of the strokes that end an interval. They stand clear of the dot, however near they are. */
const CAP = 6;
/** Bold text is wider. */
const BOLD = 1.08;

/** Rows down the page against one axis: the layout of the intervals and diff charts. Each has the whole width. */
export function rowsPlot({ rows, axisTitle, asideTitle, note, reference, format }: RowsPlot): Plot {
  const widest = (texts: string[]): number => Math.ceil(Math.max(0, ...texts.map(textWidth)) * BOLD);
  const asides = rows.map(({ aside }) => aside).filter(Boolean);
  const asideWidth = asides.length > 0 ? GUTTER + widest([asideTitle, ...asides]) : 0;
  const margin = { top: asides.length > 0 ? 28 : EDGE, right: EDGE, bottom: 56, left: EDGE };
  const width = WIDTH - 2 * EDGE;
  const figures = rows.flatMap(({ rating, low, high }) => [rating, low ?? rating, high ?? rating]);
  const x = axisOver(reference ? [...figures, reference.value] : figures, axisTitle, { count: 5, format });
  x.ticks = x.ticks.filter(
    ({ value, label }) => Math.abs(pixelOf(value, x, width) - width / 2) < (WIDTH - textWidth(label)) / 2,
  );
  const [left, right] = x.domain;

  const [rules, dots, labels]: [Rule[], Dot[], Label[]] = [[], [], []];
  let height = 0;
  for (const row of rows) {
    const bold = row.emphasised;
    const [colour, text]: [Colour, Colour] = bold ? ["blue", "blue"] : ["muted", "ink"];
    const room = (width - asideWidth) / BOLD;
    const lines = wrap(`${row.name}:`, room);
    const withFigure = `${lines.at(-1)} ${row.figure}`;
    if (textWidth(withFigure) <= room) lines[lines.length - 1] = withFigure;
    else lines.push(row.figure);
    const words = { y: height + (lines.length * LINE_HEIGHT) / 2 + 2, colour: text, bold };
    labels.push({ ...words, x: left, lines, align: "left" });
    if (row.aside) labels.push({ ...words, x: right, lines: [row.aside], align: "right" });
    height += lines.length * LINE_HEIGHT + TRACK;
    const y = height - TRACK + DOT + 2;
    rules.push({ x: left, x2: right, y, y2: y, colour: "grid", width: 1 });
    // Each row has its own piece of the line, which would otherwise run through the words.
    if (reference)
      rules.push({ x: reference.value, x2: reference.value, y: y - DOT, y2: y + DOT, colour: "orange", width: 2 });
    if (hasInterval(row)) {
      rules.push({ x: row.low, x2: row.high, y, y2: y, colour, width: bold ? 3 : 2 });
      for (const end of [row.low, row.high])
        rules.push({ x: end, x2: end, y: y - CAP, y2: y + CAP, colour, width: 1.5 });
    }
    dots.push({ x: row.rating, y, colour, size: 36 });
  }
  if (asides.length > 0) labels.push({ x: right, y: 0, dy: -13, lines: [asideTitle], align: "right", colour: "muted" });
  if (reference) {
    const half = textWidth(reference.label) / 2;
    const at = pixelOf(reference.value, x, width);
    const dx = Math.round(Math.max(half, Math.min(at, width - half)) - at);
    labels.push({ x: reference.value, y: height, dx, lines: [reference.label], align: "center", colour: "orange" });
    height += LINE_HEIGHT;
  }
  if (note) {
    labels.push({ x: left, y: height, dy: 62, lines: [note], align: "left", colour: "muted" });
    margin.bottom += 22;
  }
  rules.push({ x: left, x2: right, y: height, y2: height, colour: "muted", width: 1 });
  for (const { value } of x.ticks)
    rules.push({ x: value, x2: value, y: height - 5, y2: height, colour: "muted", width: 1 });
  return { height, margin, x, y: { domain: [height, 0], ticks: [], title: "" }, rules, dots, labels };
}
