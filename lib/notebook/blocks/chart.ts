import * as v from "valibot";
import { EloAuditError } from "../../base/errors.ts";
import { ELO_SCALE } from "../../ratings/score.ts";
import type { ChartData } from "../content.ts";
import { day, type Given, oneOf, oneOrMany, words } from "../fields.ts";
import { type ValueOrigin, wholeBoard } from "../origins.ts";
import { fitOf, rowValue } from "../rows.ts";
import { historyOf } from "../source-history.ts";
import { leavesOf, need, type Plain, toPlain, type Value } from "../values.ts";
import { type BlockContext, type ExhibitBlock, exhibitBlock, expression, rowChoice } from "./context.ts";

const MOST_ROWS = 60;

const FIELDS = {
  type: v.optional(oneOf(["intervals", "curve", "history", "calibration", "custom"])),
  board: v.optional(expression),
  rows: v.optional(rowChoice),
  highlight: v.optional(oneOrMany(words), []),
  from: v.optional(day("from")),
  marks: v.optional(v.record(v.string(), expression), {}),
  scale: v.optional(expression, String(ELO_SCALE)),
  spec: v.optional(v.record(v.string(), v.unknown())),
  data: v.optional(expression),
  alt: v.optional(words, ""),
};

type ChartFields = Given<typeof FIELDS>;
type Plotted = { plot: ChartData; basis: ValueOrigin[] };

const originsOf = (values: readonly Value[]): ValueOrigin[] =>
  values.flatMap(leavesOf).flatMap(({ origin }) => origin ?? []);

async function curve(given: ChartFields, block: BlockContext): Promise<Plotted> {
  const { value: scale } = await block.need("number", "scale", given.scale);
  if (scale <= 0) throw new EloAuditError("the scale must be above 0.");
  const gaps: Value[] = [];
  const marks: { label: string; gap: number }[] = [];
  for (const [label, written] of Object.entries(given.marks)) {
    const gap = need("number", await block.value(label, written), `the mark "${label}"`);
    gaps.push(gap);
    marks.push({ label, gap: gap.value });
  }
  return { plot: { type: "curve", scale, marks }, basis: originsOf(gaps).filter(({ type }) => type !== "typed") };
}

async function custom({ spec, alt, board, rows, data }: ChartFields, block: BlockContext): Promise<Plotted> {
  if (!spec) throw new EloAuditError('a custom chart needs "spec", a vega-lite spec.');
  const plotOf = (items: readonly Value[]): ChartData => {
    const records = items.map((item) => toPlain(need("record", item, "each item of data")) as Record<string, Plain>);
    return { type: "custom", spec, alt, data: records };
  };
  if (board === undefined) {
    const items = data === undefined ? [] : need("list", await block.value("data", data), "data").items;
    return { plot: plotOf(items), basis: originsOf(items) };
  }
  const on = await block.board(board);
  const chosen = await block.rows(on, rows ?? on.board.rows.length);
  return { plot: plotOf(chosen.map((row) => rowValue(on, row))), basis: [wholeBoard(on)] };
}

async function plotted(given: ChartFields, block: BlockContext): Promise<Plotted> {
  const { board, highlight } = given;
  const type = given.type ?? (given.spec ? "custom" : board === undefined ? "curve" : "intervals");
  if (type === "curve") return curve(given, block);
  if (type === "custom") return custom(given, block);
  if (board === undefined) throw new EloAuditError('this chart needs "board", naming a source.');
  const on = await block.board(board);
  const basis = [wholeBoard(on)];
  if (type === "calibration") return { plot: { type, bins: fitOf(on).diagnostics.calibration }, basis };
  if (type === "history") {
    const source = await block.need("source", "board", board);
    const choice = given.rows ?? 5;
    const names = typeof choice === "number" ? on.board.rows.slice(0, choice).map(({ name }) => name) : choice;
    const { series, first } = await block.at("rows", () => historyOf(source, names, given.from));
    return { plot: { type, series }, basis: [wholeBoard(first), ...basis] };
  }
  const rows = await block.rows(on, given.rows ?? 10);
  if (rows.length > MOST_ROWS) throw new EloAuditError(`a chart can show ${MOST_ROWS} rows at most. Use a table.`);
  await block.rows(on, highlight, "highlight");
  return { plot: { type, rows, highlight }, basis };
}

export const chartBlock: ExhibitBlock = exhibitBlock(FIELDS, async (given, block) => {
  const { plot, basis } = await plotted(given, block);
  return { exhibit: { type: "chart", plot }, basis };
});
