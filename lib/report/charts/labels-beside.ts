import { sum } from "d3-array";
import type { Axis, Dot, Plot } from "./chart.ts";
import { pixelOf, textWidth, wrap } from "./layout.ts";
import { EDGE, LINE_HEIGHT, WIDTH } from "./theme.ts";

const WIDEST = 112;
const ELBOW = 14;
const LEFT_MARGIN = 48;
const LEAST_HEIGHT = 210;

/** The labels and their leaders, with the room that they need. */
type LabelsBeside = Required<Pick<Plot, "labels" | "rules" | "margin" | "height">>;

/** Moves things along a line as little as it takes for none to overlap or leave `0..length`. All in pixels. */
function spreadOut(things: readonly { at: number; size: number }[], length: number): number[] {
  const order = things.map((_, index) => index).sort((a, b) => things[a]!.at - things[b]!.at);
  const places: number[] = [];
  let edge = 0;
  for (const index of order) {
    const { at, size } = things[index]!;
    places[index] = Math.max(at, edge + size / 2);
    edge = places[index] + size / 2;
  }
  edge = length;
  for (const index of order.toReversed()) {
    const { size } = things[index]!;
    places[index] = Math.min(places[index]!, edge - size / 2);
    edge = places[index] - size / 2;
  }
  return places;
}

/** Names dots in the right margin, each joined to its name, so that no legend or colour has to be matched. */
export function labelsBeside(dots: readonly (Dot & { name: string; note: string })[], x: Axis, y: Axis): LabelsBeside {
  const texts = dots.map(({ name, note }) => [...wrap(name, WIDEST), ...wrap(note, WIDEST)]);
  const sizes = texts.map((lines) => lines.length * LINE_HEIGHT + 8);
  const height = Math.max(LEAST_HEIGHT, sum(sizes));
  const places = spreadOut(
    dots.map((dot, index) => ({ at: pixelOf(dot.y, y, height), size: sizes[index]! })),
    height,
  );
  const width = ELBOW + EDGE + 4 + Math.max(0, ...texts.flat().map(textWidth));
  const [[left, right], [bottom, top]] = [x.domain, y.domain];
  const labelX = right + (ELBOW / (WIDTH - LEFT_MARGIN - width)) * (right - left);
  const ends = places.map((place) => ({ x: labelX, y: bottom + (place / height) * (top - bottom) }));
  return {
    labels: dots.map(({ colour }, index) => ({ ...ends[index]!, dx: 4, lines: texts[index]!, align: "left", colour })),
    // Level inside the plot, where a slope would be read as data.
    rules: dots.flatMap(({ x, y, colour }, index) => [
      { x, y, x2: right, y2: y, colour, width: 1, dashed: true },
      { x: right, y, x2: labelX, y2: ends[index]!.y, colour, width: 1 },
    ]),
    margin: { top: 40, right: width, bottom: x.title ? 56 : 32, left: LEFT_MARGIN },
    height,
  };
}
