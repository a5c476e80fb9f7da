import { oncePer, unique } from "../base/collections.ts";
import { type Day, describeMoment } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import type { Row } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { ValueOrigin } from "./origins.ts";
import type { Source } from "./source.ts";

/** The figures that were rated together: one board in one reading, or what one page says. */
interface Pool {
  reading: string;
  /** Null for a page's text. */
  board: string | null;
  label: string;
}

/** A row, and the board that it is on. */
export type Place = { on: BoardReading; row: Row };

interface Traced {
  /** Null for the author's own input, and while a result is still being worked out. */
  origin: ValueOrigin | null;
  fields?: ReadonlyMap<string, Value>;
}

interface NumberValue extends Traced {
  type: "number";
  value: number;
  /** As its source prints it, or as the author chose to. Null leaves the precision to the report. */
  shown: string | null;
  pools: readonly Pool[];
  /** A rating or a gap, or worked out from one: it means nothing outside its pool. */
  rated: boolean;
}

interface RecordValue extends Traced {
  type: "record";
  fields: ReadonlyMap<string, Value>;
  /** How the record reads in a sentence, if it does. */
  shown?: string;
  /** Set on a board's row. */
  place?: Place;
}

export interface SourceValue extends Traced {
  type: "source";
  source: Source;
  /** Readings after this day are ignored. */
  day: Day | null;
}

export type Value =
  | NumberValue
  | RecordValue
  | SourceValue
  | (Traced & { type: "text"; value: string })
  | (Traced & { type: "truth"; value: boolean })
  | (Traced & { type: "list"; items: readonly Value[]; shown?: string })
  /** A figure that the source does not give. Using it is an error that says so. */
  | (Traced & { type: "absent"; reason: string });

export type Plain = number | string | boolean | null | readonly Plain[] | { readonly [name: string]: Plain };

/** What every number in a result shares. */
type Provenance = Pick<NumberValue, "origin" | "pools" | "rated">;

export const AUTHORS_OWN: Provenance = { origin: null, pools: [], rated: false };

export function numberValue(value: number, provenance: Provenance, shown: string | null = null): NumberValue {
  if (!Number.isFinite(value)) throw new EloAuditError("the result is too large to work with.");
  return { type: "number", value, shown, origin: provenance.origin, pools: provenance.pools, rated: provenance.rated };
}

export const truthValue = (value: boolean): Value => ({ type: "truth", value, origin: null });

/** `lacking` says why a part that is null is not there. */
export function fromPlain(plain: unknown, provenance: Provenance, lacking = "there is no such figure here"): Value {
  const { origin } = provenance;
  if (typeof plain === "number" && Number.isFinite(plain)) return numberValue(plain, provenance);
  if (typeof plain === "string") return { type: "text", value: plain, origin };
  if (typeof plain === "boolean") return { type: "truth", value: plain, origin };
  if (Array.isArray(plain))
    return { type: "list", items: plain.map((item) => fromPlain(item, provenance, lacking)), origin };
  if (!plain || typeof plain !== "object") return { type: "absent", reason: lacking, origin };
  const fields = Object.entries(plain).map(([name, field]) => [name, fromPlain(field, provenance, lacking)] as const);
  return { type: "record", fields: new Map(fields), origin };
}

export function toPlain(value: Value): Plain {
  switch (value.type) {
    case "list":
      return value.items.map(toPlain);
    case "record":
      return Object.fromEntries([...value.fields].map(([name, field]) => [name, toPlain(field)]));
    case "source":
      return value.source.source;
    case "absent":
      return null;
    default:
      return value.value;
  }
}

/** The values that are not lists or records, however deep they lie. */
export function leavesOf(value: Value): Value[] {
  if (value.type === "list") return value.items.flatMap(leavesOf);
  return value.type === "record" ? [...value.fields.values()].flatMap(leavesOf) : [value];
}

/** The same value, with `origin` on every part of it that has none. */
export function withOrigin<Kind extends Value>(value: Kind, origin: ValueOrigin): Kind {
  if (value.origin) return value;
  const fields = value.fields && new Map([...value.fields].map(([name, field]) => [name, withOrigin(field, origin)]));
  const items = value.type === "list" && { items: value.items.map((item) => withOrigin(item, origin)) };
  return { ...value, origin, ...(fields && { fields }), ...items };
}

const WORDS: Record<Value["type"], string> = {
  number: "a number",
  text: "text",
  truth: "true or false",
  list: "a list",
  record: "a record",
  source: "a source",
  absent: "nothing",
};

/** The value, if it is of the type that `what` needs. */
export function need<Type extends Value["type"]>(type: Type, value: Value, what: string): Value & { type: Type } {
  if (value.type === type) return value as Value & { type: Type };
  if (value.type === "absent") throw new EloAuditError(`${value.reason}.`);
  const hint = value.type === "record" ? ` Its parts are ${[...value.fields.keys()].join(", ")}.` : "";
  throw new EloAuditError(`${what} must be ${WORDS[type]}, not ${WORDS[value.type]}.${hint}`);
}

export const boardPool: (on: BoardReading) => Pool = oncePer(({ source, reading, board }) => ({
  reading: reading.id,
  board: JSON.stringify([board.name, board.settings, board.anchor, board.columns]),
  label: `the board ${source} as read on ${describeMoment(reading.observed)}`,
}));

export function pagePool(source: string, reading: Reading | null): Pool {
  return { reading: reading?.id ?? source, board: null, label: `the page ${source}` };
}

/** A page's text goes with a board printed on that very page. */
function differ(a: Pool, b: Pool): boolean {
  return a.reading !== b.reading || (a.board !== null && b.board !== null && a.board !== b.board);
}

/** What a result inherits from the values that go into it. Refuses to mix a rating with another pool's figure. */
export function combine(values: readonly Value[]): Provenance {
  const numbers = values.flatMap(leavesOf).filter((leaf) => leaf.type === "number");
  const rated = numbers.some((number) => number.rated);
  const pools = unique(numbers.flatMap(({ pools }) => pools));
  for (const pool of rated ? pools : []) {
    const other = pools.find((candidate) => differ(pool, candidate));
    if (!other) continue;
    throw new EloAuditError(
      `this mixes two pools: ${pool.label}, and ${other.label}. A rating or gap means nothing outside its own pool. ` +
        "Print the figures side by side, or use change(then, now) for one row on two dates.",
    );
  }
  return { origin: null, pools, rated };
}
