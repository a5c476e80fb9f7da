import { textOf } from "../../text/documents/document.ts";
import { type DecimalMark, decimalMarkOf } from "../cell-numbers.ts";
import { faultAt, type RecordList } from "../records.ts";
import { withPairSpaced } from "./intervals.ts";
import type { Layout } from "./layout.ts";

function* figuresIn({ records }: RecordList, columns: readonly (number | undefined)[]): Generator<string> {
  for (const column of columns) {
    if (column === undefined) continue;
    for (const record of records) {
      const text = typeof record[column] === "number" ? "" : textOf(record[column]);
      if (/[.,]/.test(text)) yield* withPairSpaced(text).match(/\d+(?:[.,]\d+)+(?:e[+-]?\d+)?/gi) ?? [];
    }
  }
}

const otherThan = (separator: string): DecimalMark => (separator === "." ? "," : ".");

/** The decimal mark of a list's figures. Refuses a list in which `1.503` could be a rating of one and a half. */
export function decimalMarkFor(list: RecordList, layout: Layout): DecimalMark {
  const { rating, low, high, interval, plus, minus, standardError, votes } = layout;
  const own = decimalMarkOf(figuresIn(list, [rating]));
  if (own) return own;
  const [doubtful] = figuresIn(list, [rating]);
  const shown = decimalMarkOf(figuresIn(list, [low, high, interval, plus, minus, standardError]));
  // Beside a plain 1503, an interval that ends at 1.511 marks its thousands.
  if (doubtful === undefined)
    return shown ?? (/^\d\./.test(figuresIn(list, [low, high]).next().value ?? "") ? "," : ".");

  // Every rating reads both ways. Elo ratings have three or four digits before their decimals.
  const separator = doubtful.at(-4) as DecimalMark;
  const isSmall = /^\d\D/.test(doubtful);
  if (!isSmall && (shown === separator || separator === "." || /^\d{3}/.test(doubtful))) return separator;
  const [count] = figuresIn(list, [votes]);
  const groupsCounts = count !== undefined && /^\d{1,3}(?:\D\d{3})+$/.test(count) && count.at(-4) === separator;
  const hasHundreds = list.records.some((record) => /^\d{3}(?![\d.,])/.test(textOf(record[rating])));
  if (shown === otherThan(separator) || (!shown && (groupsCounts || hasHundreds || (isSmall && separator === ","))))
    return otherThan(separator);
  if (shown === "." && list.records.some((record) => /^-?0\./.test(textOf(record[rating])))) return ".";
  const record = list.records.find((record) => textOf(record[rating]).includes(doubtful))!;
  const fault = `the rating "${doubtful}" is ambiguous, as its "${separator}" may mark thousands or decimals.`;
  const fix = "Save the figures without a thousands separator, or with other than three decimals.";
  throw faultAt(list, record, `${fault} ${fix}`);
}
