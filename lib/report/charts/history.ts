import { extent, range } from "d3-array";
import { addDays, DAY_MS, dayOf, MONTHS, type Moment, spokenDay } from "../../base/days.ts";
import { counted, trimmed } from "../../base/format.ts";
import { withInterval } from "../../notebook/display.ts";
import { hasInterval, type Rated } from "../../ratings/gap.ts";
import type { Axis, Chart, Dot, Plot, Rule } from "./chart.ts";
import { labelsBeside } from "./labels-beside.ts";
import { axisOver, decimalsFor } from "./layout.ts";
import { seriesColour } from "./theme.ts";

export interface HistorySeries {
  name: string;
  /** Oldest first. The line is broken before a point that is on a `newScale`. */
  points: readonly (Rated & { at: Moment; newScale: boolean })[];
}

type SeriesMarks = Required<Pick<Plot, "bands" | "rules" | "lines" | "dots">>;

const SHAPES = ["circle", "square", "triangle-up", "diamond", "triangle-down"];
/** With more readings than this, a band takes the place of dots and bars. */
const MOST_DOTS = 12;
const MOST_BREAKS_DESCRIBED = 5;

export const daysOf = (moment: Moment): number => Date.parse(moment) / DAY_MS;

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
export function timeAxis(days: readonly number[], title: string, most = 2): Axis {
  const [start = 0, end = 0] = extent(days);
  const [first, last] = [Math.floor(start), Math.floor(end)];
  const hasMiddle = most > 2 && (last - first > 9 || (last - first) % 2 === 0);
  const room = Math.max(end - first, 1) * 0.08;
  const months = monthTicks(first, last, most);
  const dates = [...new Set([first, hasMiddle ? Math.round((first + last) / 2) : first, last])].map((value) => {
    return { value, label: spokenDay(addDays("1970-01-01", value)).replace(/(?<= \w{3})\w+(?= )/, "") };
  });
  return { domain: [first - room, end + room], ticks: most > 2 && months.length >= 3 ? months : dates, title };
}

function marksOf({ points }: HistorySeries, index: number): SeriesMarks {
  const marks: SeriesMarks = { bands: [], rules: [], lines: [], dots: [] };
  const [colour, shape] = [seriesColour(index), SHAPES[index % SHAPES.length]!];
  const isDense = points.length > MOST_DOTS;
  let series = "";
  points.forEach((point, place) => {
    const x = daysOf(point.at);
    const starts = place === 0 || point.newScale;
    const isDotted = !isDense || starts || place === points.length - 1;
    if (starts) series = `${index}.${place}`;
    marks.lines.push({ x, y: point.rating, colour, series });
    if (isDotted) marks.dots.push({ x, y: point.rating, colour, shape, size: 50 });
    if (!hasInterval(point)) return;
    if (isDense) marks.bands.push({ x, y: point.low, y2: point.high, colour, series });
    if (isDotted) marks.rules.push({ x, x2: x, y: point.low, y2: point.high, colour, width: 1.5 });
  });
  return marks;
}

function describe({ name, points }: HistorySeries, decimals: number): string {
  const ends = [...new Set([points[0]!, points.at(-1)!])];
  const figures = ends.map((point) => `${withInterval(point, decimals)} on ${dayOf(point.at)}`).join(" and ");
  return `${name} read ${figures}${points.length > 2 ? `, the first and last of ${counted(points.length, "reading")}` : ""}`;
}

/** Ratings over time, with their intervals. */
export function historyChart(allSeries: readonly HistorySeries[]): Chart {
  const series = allSeries.filter(({ points }) => points.length > 0);
  const points = series.flatMap((one) => one.points);
  const decimals = decimalsFor(points.map(({ rating }) => rating));
  const breaks = [...new Set(points.filter(({ newScale }) => newScale).map(({ at }) => at))];
  const x = timeAxis(
    points.map(({ at }) => daysOf(at)),
    breaks.length > 0 ? "A dashed upright marks a new scale" : "",
  );
  const y = axisOver(
    points.flatMap(({ rating, low, high }) => [low ?? rating, high ?? rating]),
    points.some(hasInterval) ? "Rating and 95% interval" : "Rating",
    { count: 5 },
  );
  const marks = series.map(marksOf);
  const lastDots = marks.map(({ dots }): Dot => dots.at(-1)!);
  const beside = labelsBeside(
    lastDots.map((dot, index) => ({ ...dot, name: series[index]!.name, note: trimmed(dot.y, decimals) })),
    x,
    y,
  );
  const [bottom, top] = y.domain;
  const walls = breaks
    .map(daysOf)
    .map((x): Rule => ({ x, x2: x, y: bottom, y2: top, colour: "ink", width: 1, dashed: true }));
  const changes = breaks.slice(0, MOST_BREAKS_DESCRIBED).map((at) => `The scale had changed by ${dayOf(at)}`);
  return {
    alt: `${["Ratings over time", ...series.map((one) => describe(one, decimals)), ...changes].join(". ")}.`,
    plot: {
      ...beside,
      x,
      y,
      bands: marks.flatMap(({ bands }) => bands),
      rules: [...walls, ...beside.rules, ...marks.flatMap(({ rules }) => rules)],
      lines: marks.flatMap(({ lines }) => lines),
      dots: marks.flatMap(({ dots }) => dots),
    },
  };
}
