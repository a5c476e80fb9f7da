import type { Day } from "../base/days.ts";
import type { Row } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import type { ValueOrigin } from "./origins.ts";
import type { Pool } from "./pools.ts";
import type { Source } from "./source.ts";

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

export interface RecordValue extends Traced {
  type: "record";
  fields: ReadonlyMap<string, Value>;
  /** How the record reads in a sentence, if it does. */
  shown?: string;
  /** Set on a board's row. */
  place?: { on: BoardReading; row: Row };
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
export type OriginAndPools = Pick<NumberValue, "origin" | "pools" | "rated">;

export const AUTHORS_OWN: OriginAndPools = { origin: null, pools: [], rated: false };

export function numberValue(value: number, provenance: OriginAndPools, shown: string | null = null): NumberValue {
  return { type: "number", value, shown, origin: provenance.origin, pools: provenance.pools, rated: provenance.rated };
}

/** `lacking` says why a part that is null is not there. */
export function fromPlain(plain: unknown, provenance: OriginAndPools, lacking = "there is no such figure here"): Value {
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
