import { EloAuditError } from "../base/errors.ts";
import { fixed, listOf, trimmed } from "../base/format.ts";
import type { Board } from "../boards/board.ts";
import type { Rated } from "../ratings/gap.ts";
import type { Expression } from "./expressions/syntax.ts";
import type { Value } from "./values.ts";

/** At least `decimals` places, and more where a small figure would otherwise lose its leading digits. */
function significant(value: number, decimals: number, digits: number): string {
  const needed = value === 0 ? 0 : digits - 1 - Math.floor(Math.log10(Math.abs(value)));
  if (needed > 12 || Math.abs(value) >= 1e21) return value.toExponential(digits - 1).replaceAll("-", "−");
  return trimmed(value, Math.max(decimals, needed));
}

/** A name from code as words: `tieRate` is "tie rate", and `changeA` "change A". */
export function spelledOut(name: string): string {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z])|_+/g, " ");
  return spaced.replace(/\b[A-Z](?=[a-z])/g, (initial) => initial.toLowerCase());
}

/** As a working shows a number: close enough to unrounded for a reader to redo the sum. */
export function exactly(value: number): Expression {
  return { type: "number", value, shown: significant(value, 6, 4) };
}

/** "1486 ± 4", or "1443 (1435 to 1454)" when the halves differ. */
export function withInterval({ rating: value, low, high }: Rated, decimals = 0): string {
  const middle = fixed(value, decimals);
  if (low === null || high === null) return middle;
  const even = Math.abs(high - value - (value - low)) < 0.5 * 10 ** -decimals;
  if (even) return `${middle} ± ${fixed((high - low) / 2, decimals)}`;
  return `${middle} (${fixed(low, decimals)} to ${fixed(high, decimals)})`;
}

/** As a sentence prints a value. */
export function display(value: Value): string {
  switch (value.type) {
    case "number":
      return value.shown ?? significant(value.value, 2, 3);
    case "text":
      return value.value;
    case "truth":
      return value.value ? "yes" : "no";
    case "list":
      return value.shown ?? (listOf(value.items.map(display)) || "none");
    case "record":
      if (value.shown !== undefined) return value.shown;
      throw new EloAuditError(`this has several parts. Print one of them: ${[...value.fields.keys()].join(", ")}.`);
    case "source":
      return value.source.entry.title ?? value.source.source;
    case "absent":
      throw new EloAuditError(`${value.reason}.`);
  }
}

/** As a working prints a value, in place of its name. */
export function putIn(value: Value): Expression {
  switch (value.type) {
    case "number":
      return exactly(value.value);
    case "text":
      return { type: "text", value: value.value };
    case "truth":
      return { type: "truth", value: value.value };
    case "list":
      return { type: "list", items: value.items.map(putIn) };
    case "record":
      if (value.place) return exactly(value.place.row.rating);
      return { type: "record", fields: [...value.fields].map(([name, field]) => [name, putIn(field)]) };
    case "source":
      return { type: "name", name: value.source.source };
    case "absent":
      return { type: "name", name: "none" };
  }
}

/** "style control on". */
export function describeSettings({ settings }: Pick<Board, "settings">): string[] {
  return Object.entries(settings).map(
    ([name, value]) => `${spelledOut(name)} ${value === true ? "on" : value === false ? "off" : value}`,
  );
}
