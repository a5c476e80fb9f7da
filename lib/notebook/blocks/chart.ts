import * as v from "valibot";
import { EloAuditError } from "../../base/errors.ts";
import { ELO_SCALE } from "../../ratings/score.ts";
import type { Block, ChartData } from "../content.ts";
import { need } from "../expressions/operators.ts";
import { day, type Given, oneOf, oneOrMany, readFields, words } from "../fields.ts";
import type { ValueOrigin } from "../origins.ts";
import { fitOf, rowValue } from "../rows.ts";
import { historyOf } from "../source-history.ts";
import { leavesOf, type Plain, toPlain, type Value } from "../values.ts";
import {
  atField,
  type BlockContext,
  boardAt,
  chosenRows,
  expression,
  numberAt,
  rowChoice,
  sourceAt,
  valueAt,
} from "./context.ts";

const MOST_ROWS = 60;
const TYPES = ["intervals", "curve", "history", "calibration", "custom"] as const;

const FIELDS = {
  type: v.optional(oneOf(TYPES)),
  board: v.optional(expression),
  rows: v.optional(rowChoice),
  highlight: v.optional(oneOrMany(words), []),
  from: v.optional(day("from")),
  marks: v.optional(v.record(v.string(), expression), {}),
  scale: v.optional(expression, String(ELO_SCALE)),
  spec: v.optional(v.record(v.string(), v.unknown())),
  data: v.optional(expression),
  alt: v.optional(words, ""),
  caption: v.optional(words),
};

type ChartFields = Given<typeof FIELDS>;
type ChartMaker = (given: ChartFields, context: BlockContext) => Promise<{ plot: ChartData; basis: ValueOrigin[] }>;

function boardField({ board }: ChartFields): string {
  if (board !== undefined) return board;
  throw new EloAuditError('this chart needs "board", naming a source.');
}

const originsOf = (values: Value[]): ValueOrigin[] => values.flatMap(leavesOf).flatMap(({ origin }) => origin ?? []);

const CHARTS: Record<(typeof TYPES)[number], ChartMaker> = {
  async intervals(given, context) {
    const on = await boardAt(context, "board", boardField(given));
    const rows = await chosenRows(context, on, given.rows ?? 10);
    if (rows.length > MOST_ROWS) throw new EloAuditError(`a chart can show ${MOST_ROWS} rows at most. Use a table.`);
    await chosenRows(context, on, given.highlight, "highlight");
    return {
      plot: { type: "intervals", rows, highlight: given.highlight },
      basis: [{ type: "lookup", on, row: null }],
    };
  },

  async curve(given, context) {
    const scale = await numberAt(context, "scale", given.scale);
    if (scale <= 0) throw new EloAuditError("the scale must be above 0.");
    const values: Value[] = [];
    const marks: { label: string; gap: number }[] = [];
    for (const [label, source] of Object.entries(given.marks)) {
      values.push(await valueAt(context, label, source));
      marks.push({ label, gap: need("number", values.at(-1)!, `the mark "${label}"`).value });
    }
    return { plot: { type: "curve", scale, marks }, basis: originsOf(values).filter(({ type }) => type !== "typed") };
  },

  async history(given, context) {
    const value = await sourceAt(context, "board", boardField(given));
    const latest = await boardAt(context, "board", boardField(given));
    const choice = given.rows ?? 5;
    const names = typeof choice === "number" ? latest.board.rows.slice(0, choice).map(({ name }) => name) : choice;
    const { series, first } = await atField(context, "rows", () => historyOf(value, names, given.from ?? null));
    return {
      plot: { type: "history", series },
      basis: [first, latest].map((on) => ({ type: "lookup", on, row: null })),
    };
  },

  async calibration(given, context) {
    const on = await boardAt(context, "board", boardField(given));
    const bins = fitOf(on).diagnostics.calibration;
    return { plot: { type: "calibration", bins }, basis: [{ type: "lookup", on, row: null }] };
  },

  async custom(given, context) {
    const { spec, alt } = given;
    if (!spec) throw new EloAuditError('a custom chart needs "spec", a vega-lite spec.');
    const plain = (records: readonly Value[]): Record<string, Plain>[] =>
      records.map((record) => toPlain(need("record", record, "each item of data")) as Record<string, Plain>);
    if (given.board === undefined) {
      const items =
        given.data === undefined ? [] : need("list", await valueAt(context, "data", given.data), "data").items;
      return { plot: { type: "custom", spec, alt, data: plain(items) }, basis: originsOf([...items]) };
    }
    const on = await boardAt(context, "board", given.board);
    const rows = await chosenRows(context, on, given.rows ?? on.board.rows.length);
    const data = plain(rows.map((row) => rowValue(on, row)));
    return { plot: { type: "custom", spec, alt, data }, basis: [{ type: "lookup", on, row: null }] };
  },
};

export async function chartBlock(context: BlockContext): Promise<Block> {
  const given = readFields(context.fields, FIELDS, context.problems);
  const type = given.type ?? (given.spec ? "custom" : given.board === undefined ? "curve" : "intervals");
  const { plot, basis } = await CHARTS[type](given, context);
  return { exhibit: { type: "chart", plot }, caption: given.caption ?? null, basis };
}
