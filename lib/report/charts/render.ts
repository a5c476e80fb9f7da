import { unique } from "../../base/collections.ts";
import { escapeMarkup } from "../html/escape.ts";
import type { Chart } from "./chart.ts";
import { COLOURS, FONT } from "./theme.ts";

const DARK: ReadonlyMap<string, string> = new Map(Object.values(COLOURS));
const PAINT = / (?:fill|stroke|stop-color)="(?!none|transparent)([^"]*)"/g;
const NOT_XML = /[^\t\n\r\u0020-\ufffd]/g;

const [PAPER, DARK_PAPER] = COLOURS.paper;

/** A rim of paper keeps a label clear of the lines that pass behind it. */
const HALO = `text{paint-order:stroke;stroke:${PAPER};stroke-width:4px;stroke-linejoin:round}`;

/** A chart with a colour of its author's stays light, since that colour may not show on a dark ground. */
function darkRules(svg: string): string[] {
  const used = unique(Array.from(svg.matchAll(PAINT), ([, colour]) => colour!));
  if (!used.every((colour) => DARK.has(colour))) return [];
  return used.flatMap((colour) =>
    ["fill", "stroke"].map((paint) => `[${paint}="${colour}"]{${paint}:${DARK.get(colour)}}`),
  );
}

function style(svg: string, halo: boolean): string {
  const dark = darkRules(svg).join("") + (halo ? `text{stroke:${DARK_PAPER}}` : "");
  return `<style>[font-family="sans-serif"]{font-family:${FONT}}${halo ? HALO : ""}@media screen and (prefers-color-scheme:dark){${dark}}</style>`;
}

/** A well-formed SVG file with no script, a text alternative and a dark scheme. One chart always gives the same bytes. */
export async function renderChart(chart: Chart): Promise<string> {
  const svg =
    "plot" in chart
      ? await (await import("./draw-plot.ts")).drawPlot(chart.plot)
      : await (await import("./custom.ts")).drawCustom(chart);
  // Maths libraries differ in the last digit, which must not reach the bytes.
  const rounded = svg.replace(/<[^>]*>/g, (tag) =>
    tag.replace(/-?\d+\.\d{3,}(?:e-\d+)?/g, (figure) => String(Math.round(Number(figure) * 100) / 100)),
  );
  const opening = ` role="img"><title>${escapeMarkup(chart.alt)}</title>${style(svg, "plot" in chart)}`;
  return `${rounded.replace(">", () => opening).replace(NOT_XML, "\ufffd")}\n`;
}
