import { sum } from "d3-array";
import { counted } from "../../base/format.ts";
import type { Reign, Story } from "../../compare/story.ts";
import { daysIn, isExact, leadersOf } from "../story-prose.ts";
import type { Chart, Label, Rule } from "./chart.ts";
import { daysOf, timeAxis } from "./history.ts";
import { pixelOf, textWidth, wrap } from "./layout.ts";
import { EDGE, LINE_HEIGHT, WIDTH } from "./theme.ts";

const MOST_LANES = 16;
const MARGIN = { top: EDGE, right: 3 * EDGE, bottom: 56, left: 3 * EDGE };
const PLOT_WIDTH = WIDTH - MARGIN.left - MARGIN.right;
/** In pixels, so that a day in a year still shows. */
const SHORTEST_BAR = 3;

/** A lane for each leader. If they are too many, those who led least share the last. */
function lanesOf(reigns: readonly Reign[]): [string, Reign[]][] {
  const leaders = leadersOf(reigns);
  if (leaders.length <= MOST_LANES) return leaders;
  const weight = ([, own]: [string, Reign[]]): number => (own.includes(reigns.at(-1)!) ? 1e9 : sum(own, daysIn));
  const least = leaders.toSorted((a, b) => weight(b) - weight(a)).slice(MOST_LANES - 1);
  return [
    ...leaders.filter((one) => !least.includes(one)),
    [`${least.length} others`, least.flatMap(([, own]) => own)],
  ];
}

/** Who led when: a bar for each run in first place, under its holder's name. */
export function storyChart({ from, to, reigns }: Story): Chart {
  const exact = reigns.every(isExact);
  const someClose = reigns.some(({ stretches }) => stretches.some(({ clear }) => clear === false));
  const key = [someClose && "Thin: a lead within noise.", !exact && "Dashed: not read."].filter(Boolean).join(" ");
  const x = timeAxis([daysOf(from), daysOf(to) + 0.999], key || "Days in first place", 4);
  const shortest = (SHORTEST_BAR / PLOT_WIDTH) * (x.domain[1] - x.domain[0]);
  const [rules, labels]: [Rule[], Label[]] = [[], []];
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
      if (next > end) rules.push({ x: end, x2: next, y, y2: y, colour: "muted", width: 1.5, dashed: true });
    }
    for (const stretch of own.flatMap(({ stretches }) => stretches)) {
      const left = daysOf(stretch.from);
      const style =
        stretch.clear === false ? ({ colour: "orange", width: 4 } as const) : ({ colour: "blue", width: 11 } as const);
      rules.push({ x: left, x2: Math.max(daysOf(stretch.until) + 1, left + shortest), y, y2: y, ...style });
    }
    height = y + 9;
    return title;
  });
  rules.unshift(
    ...x.ticks.map(({ value }): Rule => ({ x: value, x2: value, y: 0, y2: height, colour: "grid", width: 1 })),
  );
  return {
    alt: `Who was first from ${from} to ${to}: ${titles.join("; ")}.`,
    plot: { height, margin: MARGIN, x, y: { domain: [height, 0], ticks: [], title: "" }, rules, labels },
  };
}
