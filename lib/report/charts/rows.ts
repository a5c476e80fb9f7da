import { best, present, unique } from "../../base/collections.ts";
import { counted, signed, spaced, trimmed } from "../../base/format.ts";
import type { Row } from "../../boards/board.ts";
import type { BoardDiff, RowChange } from "../../compare/diff-boards.ts";
import type { ChartOf } from "../../notebook/content.ts";
import { withInterval } from "../../notebook/display.ts";
import { hasInterval, type Rated } from "../../ratings/gap.ts";
import { describeRange } from "../../ratings/rank-range.ts";
import { notableChanges } from "../diff-board-prose.ts";
import type { Chart, Plot } from "./chart.ts";
import { axisOver, decimalsFor, downwards, noMarks, pixelOf, reachOf, textWidth, wrap } from "./layout.ts";
import { EDGE, LINE_HEIGHT, WIDTH } from "./theme.ts";

/** A line of words (name, figure and rank), and under it the figure as a dot in its interval. */
interface PlottedRow extends Rated {
  name: string;
  figure: string;
  rank: string;
  bold: boolean;
}

interface RowsPlot {
  rows: readonly PlottedRow[];
  axisTitle: string;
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

/** Rows down the page against one axis. Each has the whole width. */
function rowsPlot({ rows, axisTitle, note, reference, format }: RowsPlot): Plot {
  const ranks = present(rows.map(({ rank }) => rank));
  const rankWidth = ranks.length > 0 ? GUTTER + Math.ceil(Math.max(...["Rank", ...ranks].map(textWidth)) * BOLD) : 0;
  const width = WIDTH - 2 * EDGE;
  const room = (width - rankWidth) / BOLD;
  const figures = rows.flatMap(reachOf);
  const x = axisOver(reference ? [...figures, reference.value] : figures, axisTitle, { count: 5, format });
  x.ticks = x.ticks.filter(
    ({ value, label }) => Math.abs(pixelOf(value, x, width) - width / 2) < (WIDTH - textWidth(label)) / 2,
  );
  const [left, right] = x.domain;
  const marks = noMarks();
  const { rules, dots, labels } = marks;
  let height = 0;
  for (const row of rows) {
    const { bold } = row;
    const lines = wrap(`${row.name}:`, room);
    const withFigure = `${lines.at(-1)} ${row.figure}`;
    if (textWidth(withFigure) <= room) lines[lines.length - 1] = withFigure;
    else lines.push(row.figure);
    const words = { y: height + (lines.length * LINE_HEIGHT) / 2 + 2, colour: bold ? "blue" : "ink", bold } as const;
    labels.push({ ...words, x: left, lines, align: "left" });
    if (row.rank) labels.push({ ...words, x: right, lines: [row.rank], align: "right" });
    height += lines.length * LINE_HEIGHT + TRACK;
    const y = height - TRACK + DOT + 2;
    const colour = bold ? "blue" : "muted";
    rules.push({ x: left, x2: right, y, colour: "grid" });
    // Each row has its own piece of the line, which would otherwise run through the words.
    if (reference) rules.push({ x: reference.value, y: y - DOT, y2: y + DOT, colour: "orange", width: 2 });
    if (hasInterval(row)) {
      rules.push({ x: row.low, x2: row.high, y, colour, width: bold ? 3 : 2 });
      for (const end of [row.low, row.high]) rules.push({ x: end, y: y - CAP, y2: y + CAP, colour, width: 1.5 });
    }
    dots.push({ x: row.rating, y, colour, size: 36 });
  }
  if (ranks.length > 0) labels.push({ x: right, y: 0, dy: -13, lines: ["Rank"], align: "right", colour: "muted" });
  if (reference) {
    const half = textWidth(reference.label) / 2;
    const at = pixelOf(reference.value, x, width);
    const dx = Math.round(Math.max(half, Math.min(at, width - half)) - at);
    labels.push({ x: reference.value, y: height, dx, lines: [reference.label], align: "center", colour: "orange" });
    height += LINE_HEIGHT;
  }
  if (note) labels.push({ x: left, y: height, dy: 62, lines: [note], align: "left", colour: "muted" });
  rules.push({ x: left, x2: right, y: height, colour: "muted" });
  for (const { value } of x.ticks) rules.push({ x: value, y: height - 5, y2: height, colour: "muted" });
  const margin = { top: ranks.length > 0 ? 28 : EDGE, right: EDGE, bottom: note ? 78 : 56, left: EDGE };
  return { ...marks, height, margin, x, y: downwards(height) };
}

const MOST_ROWS = 60;
const MOST_DESCRIBED = 8;

function rankOf({ rank, rankRange }: Row): string {
  return rankRange ? describeRange(rankRange, "–") : String(rank ?? "");
}

/** Ratings with their intervals, and rank ranges beside them. */
export function intervalsChart({ rows, highlight, claimed }: ChartOf<"intervals">): Chart {
  const highlighted = new Set(highlight);
  // A highlighted row is never left out for another.
  const favour = ({ name }: Row): number => Number(highlighted.has(name));
  const shown = best(rows, MOST_ROWS, favour);
  const decimals = decimalsFor(shown.map(({ rating }) => rating));
  const withIntervals = shown.some(hasInterval);
  const note = shown.length < rows.length ? `Only ${shown.length} of ${counted(rows.length, "row")} are drawn.` : "";
  const described = best(shown, MOST_DESCRIBED, favour).map(
    (row) => `${row.name} ${withInterval(row, decimals)}${rankOf(row) && `, rank ${rankOf(row)}`}`,
  );
  if (shown.length > MOST_DESCRIBED) described.push(`and ${counted(shown.length - MOST_DESCRIBED, "more row")}`);
  const claim = claimed !== undefined && `A line marks the claimed ${trimmed(claimed)}.`;
  return {
    alt: spaced(`Ratings${withIntervals ? " with margins of error" : ""}: ${described.join("; ")}.`, claim, note),
    plot: rowsPlot({
      rows: shown.map((row) => ({
        ...row,
        // The line shows a lopsided interval better than its two ends in figures would.
        figure: withInterval(row, decimals).replace(/ \(.*/, ""),
        rank: rankOf(row),
        bold: highlighted.has(row.name),
      })),
      axisTitle: withIntervals ? "Rating (dot) and margin of error (line)" : "Rating, with no margin of error given",
      note,
      reference: claimed === undefined ? null : { value: claimed, label: `Claimed ${trimmed(claimed)}` },
    }),
  };
}

const MOST_MOVES = 10;

function plottedMove({ name, before, after, move, leftInterval }: RowChange): PlottedRow {
  return {
    name,
    rating: move,
    low: hasInterval(before) ? before.low - before.rating : null,
    high: hasInterval(before) ? before.high - before.rating : null,
    figure: signed(move, 1),
    rank: before.rank === null || after.rank === null ? "" : unique([before.rank, after.rank]).join("→"),
    bold: leftInterval === true,
  };
}

/** The largest own moves, each against the row's earlier interval. */
export function diffChart(diff: BoardDiff): Chart {
  const rows = notableChanges(diff).slice(0, MOST_MOVES).map(plottedMove);
  rows.sort((a, b) => b.rating - a.rating);
  const shift = signed(diff.shift ?? 0);
  const moves = rows.map(
    ({ name, figure, bold }) => `${name} ${figure}${bold ? ", outside its earlier interval" : ""}`,
  );
  return {
    alt:
      rows.length === 0
        ? "No row made a move of its own."
        : `The own moves of ${counted(rows.length, "row")}, after a whole-board shift of ${shift}: ${moves.join("; ")}.`,
    plot: rowsPlot({
      rows,
      axisTitle: rows.some(hasInterval) ? "Own move (dot) and earlier interval (line)" : "Own move, in points",
      reference: { value: 0, label: shift === "0" ? "No change" : `Moved with the board (${shift})` },
      format: (value) => signed(value, 4),
    }),
  };
}
