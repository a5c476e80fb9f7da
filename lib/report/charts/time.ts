import { extent, range, sum } from "d3-array";
import { groupBy, unique } from "../../base/collections.ts";
import { addDays, DAY_MS, dayOf, MONTHS, type Moment, spokenDay } from "../../base/days.ts";
import { counted, spaced, trimmed } from "../../base/format.ts";
import type { Reign, Story } from "../../compare/story.ts";
import { withInterval } from "../../notebook/display.ts";
import { hasInterval, type Rated } from "../../ratings/gap.ts";
import { daysIn, isExact } from "../story-prose.ts";
import type { Axis, Chart, Marks, Rule } from "./chart.ts";
import { axisOver, decimalsFor, downwards, noMarks, pixelOf, plotNaming, reachOf, textWidth, wrap } from "./layout.ts";
import { EDGE, LINE_HEIGHT, seriesColour, WIDTH } from "./theme.ts";

interface HistorySeries {
  name: string;
  /** Oldest first. The line is broken before a point that is on a `newScale`. */
  points: readonly (Rated & { at: Moment; newScale: boolean })[];
}

const SHAPES = ["circle", "square", "triangle-up", "diamond", "triangle-down"];
/** With more readings than this, a band takes the place of dots and bars. */
const MOST_DOTS = 12;
const MOST_BREAKS_DESCRIBED = 5;

const daysOf = (moment: Moment): number => Date.parse(moment) / DAY_MS;

/** The firsts of every month, or of every second, third and so on, whichever gives at most `most`. */
function monthTicks(first: number, last: number, most: number): Axis["ticks"] {
  const [start, end] = [first, last]
    .map((day) => new Date(day * DAY_MS))
    .map((date) => date.getUTCFullYear() * 12 + date.getUTCMonth());
  const dayAt = (month: number): number => Date.UTC(2000, month - 2000 * 12) / DAY_MS;
  const months = range(start!, end! + 1).filter((month) => dayAt(month) >= first);
  const step =
    [1, 2, 3, 6, 12].find((every) => months.length <= every * most) ?? 12 * Math.ceil(months.length / most / 12);
  return months
    .filter((month) => month % step === 0)
    .map((month) => ({ value: dayAt(month), label: `${MONTHS[month % 12]!.slice(0, 3)} ${Math.floor(month / 12)}` }));
}

/** Up to `most` ticks: on the firsts of months, or for a short span on its first day, its last and one halfway. */
function timeAxis(days: readonly number[], title: string, most = 2): Axis {
  const [start = 0, end = 0] = extent(days);
  const [first, last] = [Math.floor(start), Math.floor(end)];
  const hasMiddle = most > 2 && (last - first > 9 || (last - first) % 2 === 0);
  const room = Math.max(end - first, 1) * 0.08;
  const months = monthTicks(first, last, most);
  const dates = unique([first, hasMiddle ? Math.round((first + last) / 2) : first, last]).map((value) => {
    return { value, label: spokenDay(addDays("1970-01-01", value)).replace(/(?<= \w{3})\w+(?= )/, "") };
  });
  return { domain: [first - room, end + room], ticks: most > 2 && months.length >= 3 ? months : dates, title };
}

function drawSeries(marks: Marks, { points }: HistorySeries, index: number): void {
  const isDense = points.length > MOST_DOTS;
  let series = "";
  for (const [place, point] of points.entries()) {
    const mark = { x: daysOf(point.at), y: point.rating, colour: seriesColour(index) };
    const starts = place === 0 || point.newScale;
    const isDotted = !isDense || starts || place === points.length - 1;
    if (starts) series = `${index}.${place}`;
    marks.lines.push({ ...mark, series });
    if (isDotted) marks.dots.push({ ...mark, shape: SHAPES[index % SHAPES.length], size: 50 });
    if (!hasInterval(point)) continue;
    if (isDense) marks.bands.push({ ...mark, y: point.low, y2: point.high, series });
    if (isDotted) marks.rules.push({ ...mark, y: point.low, y2: point.high, width: 1.5 });
  }
}

function describeSeries({ name, points }: HistorySeries, decimals: number): string {
  const ends = unique([points[0]!, points.at(-1)!]);
  const figures = ends.map((point) => `${withInterval(point, decimals)} on ${dayOf(point.at)}`).join(" and ");
  return `${name} read ${figures}${points.length > 2 ? `, the first and last of ${counted(points.length, "reading")}` : ""}.`;
}

/** Ratings over time, with their intervals. */
export function historyChart(allSeries: readonly HistorySeries[]): Chart {
  const series = allSeries.filter(({ points }) => points.length > 0);
  const points = series.flatMap((one) => one.points);
  const decimals = decimalsFor(points.map(({ rating }) => rating));
  const breaks = unique(points.filter(({ newScale }) => newScale).map(({ at }) => at));
  const days = points.map(({ at }) => daysOf(at));
  const x = timeAxis(days, breaks.length > 0 ? "A dashed upright marks a new scale" : "");
  const title = points.some(hasInterval) ? "Rating and 95% interval" : "Rating";
  const y = axisOver(points.flatMap(reachOf), title, { count: 5 });
  const ends = series.map(({ name, points }, index) => {
    const { at, rating } = points.at(-1)!;
    return { x: daysOf(at), y: rating, colour: seriesColour(index), name, note: trimmed(rating, decimals) };
  });
  const plot = plotNaming(ends, x, y);
  const [bottom, top] = y.domain;
  plot.rules.unshift(...breaks.map((at): Rule => ({ x: daysOf(at), y: bottom, y2: top, colour: "ink", dashed: true })));
  for (const [index, one] of series.entries()) drawSeries(plot, one, index);
  const changes = breaks.slice(0, MOST_BREAKS_DESCRIBED).map((at) => `The scale had changed by ${dayOf(at)}.`);
  return { alt: spaced("Ratings over time.", ...series.map((one) => describeSeries(one, decimals)), ...changes), plot };
}

const MOST_LANES = 16;
const MARGIN = { top: EDGE, right: 3 * EDGE, bottom: 56, left: 3 * EDGE };
const PLOT_WIDTH = WIDTH - MARGIN.left - MARGIN.right;
/** In pixels, so that a day in a year still shows. */
const SHORTEST_BAR = 3;

/** A lane for each leader. If they are too many, those who led least share the last. */
function lanesOf(reigns: readonly Reign[]): [string, Reign[]][] {
  const leaders = [...groupBy(reigns, ({ name }) => name)];
  if (leaders.length <= MOST_LANES) return leaders;
  const weight = ([, own]: [string, Reign[]]): number => (own.includes(reigns.at(-1)!) ? 1e9 : sum(own, daysIn));
  const least = leaders.toSorted((a, b) => weight(b) - weight(a)).slice(MOST_LANES - 1);
  const theirs = least.flatMap(([, own]) => own);
  return [...leaders.filter((one) => !least.includes(one)), [`${least.length} others`, theirs]];
}

/** Who led when: a bar for each run in first place, under its holder's name. */
export function storyChart({ from, to, reigns }: Story): Chart {
  const exact = reigns.every(isExact);
  const someClose = reigns.some(({ stretches }) => stretches.some(({ clear }) => clear === false));
  const key = spaced(someClose && "Thin: a lead within noise.", !exact && "Dashed: not read.");
  const x = timeAxis([daysOf(from), daysOf(to) + 0.999], key || "Days in first place", 4);
  const shortest = (SHORTEST_BAR / PLOT_WIDTH) * (x.domain[1] - x.domain[0]);
  const marks = noMarks();
  const { rules, labels } = marks;
  let height = 0;
  const titles = lanesOf(reigns).map(([name, own]) => {
    const title = exact ? `${name}, ${counted(sum(own, daysIn), "day")}` : name;
    const lines = wrap(title, PLOT_WIDTH);
    const start = Math.min(...own.map((reign) => daysOf(reign.from)));
    const overhang = pixelOf(start, x, PLOT_WIDTH) + Math.max(...lines.map(textWidth)) - PLOT_WIDTH;
    const textHeight = lines.length * LINE_HEIGHT;
    // A name starts with its first bar, unless it would then pass the right edge.
    const place = overhang > 0 ? ({ x: x.domain[1], align: "right" } as const) : ({ x: start, align: "left" } as const);
    labels.push({ ...place, y: height + textHeight / 2 + 4, lines, colour: "ink" });
    const y = height + textHeight + 11;
    for (const reign of own) {
      const [end, next] = [daysOf(reign.until) + 1, daysOf(reigns[reigns.indexOf(reign) + 1]?.from ?? reign.until)];
      if (next > end) rules.push({ x: end, x2: next, y, colour: "muted", width: 1.5, dashed: true });
    }
    for (const { from, until, clear } of own.flatMap(({ stretches }) => stretches)) {
      const bar = { x: daysOf(from), x2: Math.max(daysOf(until) + 1, daysOf(from) + shortest), y };
      rules.push(clear === false ? { ...bar, colour: "orange", width: 4 } : { ...bar, colour: "blue", width: 11 });
    }
    height = y + 9;
    return title;
  });
  rules.unshift(...x.ticks.map(({ value }): Rule => ({ x: value, y: 0, y2: height, colour: "grid" })));
  return {
    alt: `Who was first from ${from} to ${to}: ${titles.join("; ")}.`,
    plot: { ...marks, height, margin: MARGIN, x, y: downwards(height) },
  };
}
