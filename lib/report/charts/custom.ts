import { EloAuditError } from "../../base/errors.ts";
import { grouped, listOf } from "../../base/format.ts";
import { didYouMean } from "../../base/nearest.ts";
import type { ChartOf } from "../../notebook/content.ts";
import type { Chart } from "./chart.ts";

const MOST_ROWS = 20_000;
const MOST_PARTS = 50_000;
const DEEPEST = 30;
const LARGEST_SIDE = 2000;

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

const OUTSIDE = "A chart may load and link to nothing outside the audit";

function sequenceLength(sequence: Record<string, unknown>): number {
  return Math.abs((Number(sequence.stop) - Number(sequence.start ?? 0)) / Number(sequence.step ?? 1));
}

/** Why a property is refused, if it is. These give a quick, exact message; the drawing process has limits of its own. */
function faultOf(key: string, value: unknown): string | null {
  if (key === "url" || key === "href") return `${OUTSIDE}: remove it`;
  if ((key === "mark" || key === "type") && value === "image") return `${OUTSIDE}: use another mark than image`;
  if (key === "sequence" && isObject(value) && !(sequenceLength(value) <= MOST_ROWS)) {
    return `A sequence may have at most ${grouped(MOST_ROWS)} steps`;
  }
  if ((key === "width" || key === "height") && typeof value === "number" && value > LARGEST_SIDE) {
    return `A side may be at most ${grouped(LARGEST_SIDE)} pixels`;
  }
  return null;
}

function checkSpec(spec: Record<string, unknown>): void {
  const waiting: [Record<string, unknown>, string[]][] = [[spec, []]];
  let parts = 0;
  for (const [node, path] of waiting) {
    for (const [key, value] of Object.entries(node)) {
      const place = [...path, key];
      if (++parts > MOST_PARTS || place.length > DEEPEST) {
        throw new EloAuditError(
          `The chart's spec has over ${grouped(MOST_PARTS)} parts or ${DEEPEST} levels. Simplify it.`,
        );
      }
      // Inside inline data, a key is only a column's name.
      const fault = path.includes("values") ? null : faultOf(key, value);
      if (fault) throw new EloAuditError(`The chart's spec is refused at ${place.join(".")}. ${fault}.`);
      if (isObject(value)) waiting.push([value, place]);
    }
  }
}

/** Vega draws an empty chart for a misspelt field. Only a spec that makes no fields of its own can be checked. */
function checkFields({ encoding, transform }: Record<string, unknown>, data: readonly object[]): void {
  if (!isObject(encoding) || transform || data.length === 0) return;
  const known = new Set(data.flatMap(Object.keys));
  for (const channel of Object.values(encoding)) {
    const field = isObject(channel) && channel.field;
    if (typeof field !== "string" || known.has(field) || /[.[\\]/.test(field)) continue;
    const hint = didYouMean(field, known) || ` It has ${listOf([...known])}.`;
    throw new EloAuditError(`The chart's data has no field "${field}".${hint}`);
  }
}

/** An author's own vega-lite spec over an audit's data. */
export function customChart({ spec, data, alt }: ChartOf<"custom">): Chart {
  if (!isObject(spec) || Array.isArray(spec)) {
    throw new EloAuditError("The chart's spec must be a vega-lite object, with a mark and an encoding.");
  }
  if (!alt.trim()) throw new EloAuditError("The chart needs an alt text that says what it shows.");
  if (data.length > MOST_ROWS) {
    throw new EloAuditError(
      `The chart has ${grouped(data.length)} rows of data. Choose at most ${grouped(MOST_ROWS)}.`,
    );
  }
  checkSpec(spec);
  checkFields(spec, data);
  return { alt, spec: data.length > 0 || !spec.data ? { ...spec, data: { values: data } } : spec };
}
