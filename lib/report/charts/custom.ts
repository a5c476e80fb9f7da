import { execFile } from "node:child_process";
import { EloAuditError } from "../../base/errors.ts";
import { grouped, listOf } from "../../base/format.ts";
import type { JsonObject } from "../../base/json.ts";
import { didYouMean } from "../../base/nearest.ts";
import { packaged } from "../../base/package.ts";
import type { ChartOf } from "../../notebook/content.ts";

const MOST_ROWS = 20_000;
const MOST_PARTS = 50_000;
const DEEPEST = 30;
const LARGEST_SIDE = 2000;
const MOST_SECONDS = 15;
const MOST_MEMORY_MB = 256;
const LARGEST_SVG_MB = 8;

/** The exit code with which custom-process.ts reports a fault in the spec. */
export const SPEC_FAULT = 65;

const isObject = (value: unknown): value is JsonObject => typeof value === "object" && value !== null;

const OUTSIDE = "A chart may load and link to nothing outside the audit";

function sequenceLength({ start, stop, step }: JsonObject): number {
  return Math.abs((Number(stop) - Number(start ?? 0)) / Number(step ?? 1));
}

/** Why a property is refused, if it is. These give a quick, exact message; the drawing process has limits of its own. */
function faultOf(key: string, value: unknown): string | null {
  if (key === "url" || key === "href") return `${OUTSIDE}: remove it`;
  if ((key === "mark" || key === "type") && value === "image") return `${OUTSIDE}: use another mark than image`;
  if (key === "sequence" && isObject(value) && !(sequenceLength(value) <= MOST_ROWS))
    return `A sequence may have at most ${grouped(MOST_ROWS)} steps`;
  if ((key === "width" || key === "height") && typeof value === "number" && value > LARGEST_SIDE)
    return `A side may be at most ${grouped(LARGEST_SIDE)} pixels`;
  return null;
}

function checkSpec(spec: JsonObject): void {
  const waiting: [JsonObject, string[]][] = [[spec, []]];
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
function checkFields({ encoding, transform }: JsonObject, data: readonly object[]): void {
  if (!isObject(encoding) || transform || data.length === 0) return;
  const known = new Set(data.flatMap(Object.keys));
  for (const channel of Object.values(encoding)) {
    const field = isObject(channel) && channel.field;
    if (typeof field !== "string" || known.has(field) || /[.[\\]/.test(field)) continue;
    const hint = didYouMean(field, known) || ` It has ${listOf([...known])}.`;
    throw new EloAuditError(`The chart's data has no field "${field}".${hint}`);
  }
}

/**
 * A stranger's spec is drawn in a process of its own, which can be stopped, cannot compile code from text, sees none
 * of our environment, and has one time zone and locale on every machine.
 */
function drawApart(spec: JsonObject): Promise<string> {
  const flags = [`--max-old-space-size=${MOST_MEMORY_MB}`, "--disallow-code-generation-from-strings"];
  return new Promise((resolve, reject) => {
    const child = execFile(
      process.execPath,
      [...flags, packaged("dist/custom-chart.js")],
      { env: { TZ: "UTC", LC_ALL: "en_US.UTF-8" }, timeout: MOST_SECONDS * 1000, maxBuffer: LARGEST_SVG_MB * 2 ** 20 },
      (error, svg, fault) => {
        if (!error) return resolve(svg);
        const limits = `${MOST_SECONDS} seconds, ${MOST_MEMORY_MB} MB of memory or ${LARGEST_SVG_MB} MB of SVG`;
        const cause = error.code === SPEC_FAULT ? fault.trim() : `it needs more than ${limits}. Simplify it.`;
        reject(new EloAuditError(`The chart cannot be drawn: ${cause}`));
      },
    );
    // If the process ends before it has read the spec, the callback above says why.
    child.stdin?.on("error", () => {}).end(JSON.stringify(spec));
  });
}

/** An author's own vega-lite spec over an audit's data, as SVG. */
export function drawCustom({ spec, data, alt }: ChartOf<"custom">): Promise<string> {
  if (!isObject(spec) || Array.isArray(spec))
    throw new EloAuditError("The chart's spec must be a vega-lite object, with a mark and an encoding.");
  if (!alt.trim()) throw new EloAuditError("The chart needs an alt text that says what it shows.");
  const count = data.length;
  if (count > MOST_ROWS)
    throw new EloAuditError(`The chart has ${grouped(count)} rows of data. Choose at most ${grouped(MOST_ROWS)}.`);
  checkSpec(spec);
  checkFields(spec, data);
  return drawApart(count > 0 || !spec.data ? { ...spec, data: { values: data } } : spec);
}
