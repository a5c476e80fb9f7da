import { load } from "cheerio";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { diffBoards } from "../../lib/compare/diff-boards.ts";
import { renderChart } from "../../lib/report/charts/render.ts";
import { diffChart, intervalsChart } from "../../lib/report/charts/rows.ts";
import { calibrationChart, curveChart } from "../../lib/report/charts/scores.ts";
import { historyChart } from "../../lib/report/charts/time.ts";
import { serve } from "../support/site.ts";
import { board, row } from "./boards.ts";

const ROWS = [row("Lumen 3", 1040, { margin: 10, rankRange: [1, 2] }), row("Lumen 2", 1000, { margin: 20, rank: 3 })];
const daily = (count, base) =>
  Array.from({ length: count }, (_, day) => ({ at: `2026-10-${10 + day}`, ...row("", base + day, { margin: 5 }) }));

const CHARTS = {
  intervals: intervalsChart({ rows: ROWS, highlight: ["Lumen 3"], claimed: 1060 }),
  bare: intervalsChart({ rows: [row("Alone", 1112)], highlight: [] }),
  curve: curveChart({ scale: 400, marks: [{ label: "Launch", gap: 91 }] }),
  history: historyChart([
    { name: "Few", points: daily(2, 900) },
    { name: "Many", points: daily(15, 1000) },
  ]),
  instant: historyChart([{ name: "Once", points: daily(1, 900) }]),
  diff: diffChart(
    diffBoards(board([...ROWS, row("C", 900)]), board([row("Lumen 3", 1070), row("Lumen 2", 1010), row("C", 910)])),
  ),
  calibration: calibrationChart([{ gap: 50, predicted: 0.571, observed: 0.55, votes: 1200 }]),
};

const parsed = async (chart) => load(await renderChart(chart), { xml: true });
const labelsOf = ($) =>
  $("text")
    .map((_, text) => $(text).text())
    .get();

test("the text alternatives give the figures", () => {
  expect(CHARTS.intervals.alt).toBe(
    "Ratings with margins of error: Lumen 3 1040 ± 10, rank 1–2; Lumen 2 1000 ± 20, rank 3. A line marks the claimed 1060.",
  );
  expect(CHARTS.curve.alt).toContain("Launch: +91 gives 0.628");
  expect(CHARTS.history.alt).toContain("Few read 900 ± 5 on 2026-10-10 and 901 ± 5 on 2026-10-11");
  expect(CHARTS.diff.alt).toContain("shift of +10: Lumen 3 +20, outside its earlier interval");
  expect(CHARTS.calibration.alt).toContain("0.571 predicted and 0.550 observed in 1,200 votes");
});

test.each(Object.keys(CHARTS))("the %s chart stands alone", async (name) => {
  const $ = await parsed(CHARTS[name]);
  expect([$("svg").attr("width"), $("title").text()]).toEqual(["400", CHARTS[name].alt]);
  expect($("style").text()).toContain('[fill="#fdfcfa"]{fill:#16181b}');
  expect($.xml()).not.toMatch(/NaN|undefined|Infinity|<script|href/);
});

test("marks lie in proportion to their figures", async () => {
  const $ = await parsed(CHARTS.intervals);
  const xOf = (mark) => Number(/translate\(([\d.]+)/.exec($(mark).attr("transform"))[1]);
  const [at1040, at1000] = $(".mark-symbol path").get().map(xOf);
  const perPoint = (at1040 - at1000) / 40;
  expect(xOf($('line[stroke="#b34d0a"]'))).toBeCloseTo(at1040 + 20 * perPoint, 1);
  const interval = $('line[stroke="#636a72"][stroke-width="2"][y2="0"]');
  expect(xOf(interval)).toBeCloseTo(at1000 - 20 * perPoint, 1);
  expect(Number(interval.attr("x2"))).toBeCloseTo(40 * perPoint, 1);
});

test("a line is broken where the scale changed", async () => {
  const points = daily(4, 900).map((point, day) => ({ ...point, newScale: day === 2 }));
  const $ = await parsed(historyChart([{ name: "A", points }]));
  expect($(".mark-line path")).toHaveLength(2);
  expect($("title").text()).toContain("The scale had changed by 2026-10-12");
});

test("a long name is wrapped whole, and markup in it stays text", async () => {
  const name = '<script>"&\u0001</script> lumen-3.1-flash-image-preview [web-search]';
  const $ = await parsed(intervalsChart({ rows: [row(name, 1)], highlight: [] }));
  expect($("script")).toHaveLength(0);
  expect(labelsOf($).map((label) => label.replaceAll(" ", ""))).toContainEqual(
    expect.stringContaining(name.replaceAll(" ", "").replace("\u0001", "\ufffd")),
  );
});

test("a chart of too many rows keeps the highlighted one and says that it is cut", async () => {
  const rows = Array.from({ length: 300 }, (_, index) => row(`m${index}`, 1500 - index));
  const labels = labelsOf(await parsed(intervalsChart({ rows, highlight: ["m299"] })));
  expect(labels).toEqual(expect.arrayContaining(["m0: 1500", "m299: 1201", "Only 60 of 300 rows are drawn."]));
});

test("the bytes do not depend on what was drawn before or meanwhile", async () => {
  const fresh = {};
  for (const [name, chart] of Object.entries(CHARTS)) {
    vi.resetModules();
    fresh[name] = await (await import("../../lib/report/charts/render.ts")).renderChart(chart);
  }
  const orders = fc.sample(fc.array(fc.constantFrom(...Object.keys(CHARTS)), { minLength: 6 }), {
    seed: 4,
    numRuns: 8,
  });
  for (const order of orders) {
    for (const name of order) expect(await renderChart(CHARTS[name])).toBe(fresh[name]);
    expect(await Promise.all(order.map((name) => renderChart(CHARTS[name])))).toEqual(order.map((name) => fresh[name]));
  }
});

describe("an author's chart", () => {
  const data = [
    { day: "2026-10-15", rating: 932, link: "x" },
    { day: "2026-10-21", rating: 929, link: "x" },
  ];
  const encoding = { x: { field: "day", type: "temporal" }, y: { field: "rating", type: "quantitative" } };
  const draw = async (spec) => renderChart({ spec: { mark: "point", encoding, ...spec }, data, alt: "Two ratings" });

  test("draws its data and expressions alike in every time zone", async () => {
    const spec = {
      transform: [{ calculate: "datum.rating + 1", as: "next" }],
      mark: "text",
      encoding: { ...encoding, text: { field: "next" } },
    };
    const svg = await draw(spec);
    expect(labelsOf(load(svg, { xml: true }))).toEqual(expect.arrayContaining(["933", "930"]));
    vi.stubEnv("TZ", "Pacific/Kiritimati");
    expect(await draw(spec)).toBe(svg);
    vi.unstubAllEnvs();
  });

  test("stays light if it has a colour of its own", async () => {
    expect(await draw({ mark: { type: "point", color: "black" } })).not.toContain("#16181b");
  });

  test("loads nothing", async () => {
    const { origin, requests } = await serve({ "/data.json": "[]" });
    const url = `${origin}/data.json`;
    for (const spec of [
      { data: { url } },
      { transform: [{ lookup: "day", from: { data: { url }, key: "day" } }] },
      { mark: "image" },
      { encoding: { ...encoding, href: { field: "link" } } },
      { mark: { type: "point", fill: `url(${url})` } },
    ]) {
      await expect(draw(spec)).rejects.toThrow("outside the audit");
    }
    expect(requests).toEqual([]);
  });

  test.each([
    [{ data: { sequence: { start: 0, stop: 1e12 } } }, "at data.sequence. A sequence may have at most 20,000 steps"],
    [{ width: 1e9 }, "at most 2,000 pixels"],
    [{ transform: [{ calculate: "random()", as: "r" }] }, "random numbers"],
    [{ transform: [{ calculate: "now()", as: "r" }] }, "reads the clock"],
    [{ transform: [{ calculate: "nonsense(1)", as: "r" }] }, "nonsense"],
    [{ transform: [{ calculate: "sequence(1e8)", as: "r" }] }, "256 MB of memory"],
    [
      { encoding: { ...encoding, y: { field: "ratng", type: "quantitative" } } },
      'no field "ratng". Did you mean "rating"?',
    ],
  ])("refuses %j", async (spec, message) => {
    await expect(draw(spec)).rejects.toThrow(message);
  });
});
