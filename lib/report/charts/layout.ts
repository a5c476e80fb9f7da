import { extent, sum, ticks } from "d3-array";
import { cached } from "../../base/collections.ts";
import { trimmed } from "../../base/format.ts";
import type { Rated } from "../../ratings/gap.ts";
import type { Axis, Dot, Marks, Plot } from "./chart.ts";
import { EDGE, FONT_SIZE, LINE_HEIGHT, WIDTH } from "./theme.ts";

export const noMarks = (): Marks => ({ bands: [], rules: [], lines: [], dots: [], labels: [] });

/** For rows that run down the page: an axis of pixels, with nothing drawn for it. */
export const downwards = (height: number): Axis => ({ domain: [height, 0], ticks: [], title: "" });

/** The figures that an axis must hold to show a rating and its interval. */
export const reachOf = ({ rating, low, high }: Rated): number[] => [rating, low ?? rating, high ?? rating];

/** An axis that holds all the figures, with room of `slack` times their spread on each side. */
export function axisOver(
  figures: readonly number[],
  title: string,
  { slack = 0.08, count = 4, format = (value: number): string => trimmed(value, 4) } = {},
): Axis {
  const [least = 0, most = 0] = extent(figures);
  const room = most > least ? (most - least) * slack : 1;
  const domain: Axis["domain"] = [least - room, most + room];
  return { domain, title, ticks: ticks(...domain, count).map((value) => ({ value, label: format(value) })) };
}

/** For each class of character, a width in ems that common sans-serif fonts seldom pass. The reader's is not known. */
const CHARACTER_WIDTHS: [RegExp, number][] = [
  [/[ijlI.,:;'|! ]/, 0.32],
  [/[frt()[\]/-]/, 0.42],
  [/[mwMW@%+−]/, 0.95],
  [/[A-Z]/, 0.72],
  [/[\0-\u052f]/, 0.63],
];

const known = new Map<string, number>();

function emsOf(character: string): number {
  return cached(known, character, () => CHARACTER_WIDTHS.find(([kind]) => kind.test(character))?.[1] ?? 1);
}

/** In pixels. */
export function textWidth(text: string): number {
  return Math.ceil(sum(text, (character) => FONT_SIZE * emsOf(character)));
}

const MOST_LINES = 5;
const MOST_CHARACTERS = 200;

/** Breaks at spaces, after hyphens, or failing those anywhere. Only text that would fill five lines is cut. */
export function wrap(text: string, width: number): string[] {
  const pieces = text
    .slice(0, MOST_CHARACTERS)
    .replace(/\s+/g, " ")
    .split(/(?<=[ _/-])/)
    .flatMap((piece) => (textWidth(piece.trim()) > width ? [...piece] : [piece]));
  const lines = [""];
  for (const piece of pieces) {
    if (textWidth((lines.at(-1) + piece).trim()) > width) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  const kept = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines;
  return kept.map((line) => line.trim());
}

/** How far along an axis of `length` pixels a value lies. */
export function pixelOf(value: number, { domain: [least, most] }: Axis, length: number): number {
  return ((value - least) / (most - least)) * length;
}

/** Whole points for ratings in the hundreds, and about as many digits for those on a smaller scale. */
export function decimalsFor(ratings: readonly number[]): number {
  return ratings.some((rating) => Math.abs(rating) >= 100) ? 0 : 2;
}

/** Moves things along a line as little as it takes for none to overlap or leave `0..length`. All in pixels. */
function spreadOut(things: readonly { at: number; size: number }[], length: number): void {
  const inOrder = things.toSorted((a, b) => a.at - b.at);
  let edge = 0;
  for (const thing of inOrder) {
    thing.at = Math.max(thing.at, edge + thing.size / 2);
    edge = thing.at + thing.size / 2;
  }
  edge = length;
  for (const thing of inOrder.reverse()) {
    thing.at = Math.min(thing.at, edge - thing.size / 2);
    edge = thing.at - thing.size / 2;
  }
}

const WIDEST_NAME = 112;
const ELBOW = 14;
const LEFT_MARGIN = 48;
const LEAST_HEIGHT = 210;

/** A plot that names some places in its right margin, each joined to its name, so that no legend has to be matched. */
export function plotNaming(places: readonly (Dot & { name: string; note: string })[], x: Axis, y: Axis): Plot {
  const texts = places.map(({ name, note, ...place }) => {
    const lines = [...wrap(name, WIDEST_NAME), ...wrap(note, WIDEST_NAME)];
    return { place, lines, size: lines.length * LINE_HEIGHT + 8 };
  });
  const height = Math.max(LEAST_HEIGHT, sum(texts.map(({ size }) => size)));
  const names = texts.map((text) => ({ ...text, at: pixelOf(text.place.y, y, height) }));
  spreadOut(names, height);
  const width = ELBOW + EDGE + 4 + Math.max(0, ...names.flatMap(({ lines }) => lines.map(textWidth)));
  const margin = { top: 40, right: width, bottom: x.title ? 56 : 32, left: LEFT_MARGIN };
  const plot = { ...noMarks(), height, margin, x, y };
  const [[left, right], [bottom, top]] = [x.domain, y.domain];
  const x2 = right + (ELBOW / (WIDTH - LEFT_MARGIN - width)) * (right - left);
  for (const { place, lines, at } of names) {
    const y2 = bottom + (at / height) * (top - bottom);
    plot.labels.push({ x: x2, y: y2, dx: 4, lines, align: "left", colour: place.colour });
    // Level inside the plot, where a slope would be read as data.
    plot.rules.push({ ...place, x2: right, dashed: true }, { ...place, x: right, x2, y2 });
  }
  return plot;
}
