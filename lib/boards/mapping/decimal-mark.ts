import { UnusableError } from "../../base/errors.ts";
import { textOf } from "../../text/documents/document.ts";
import { type DecimalMark, decimalMarkOf } from "../cell-numbers.ts";
import type { Listing, Source } from "../records.ts";
import { withPairSpaced } from "./intervals.ts";
import type { Layout } from "./layout.ts";

function* figuresIn({ records }: Listing, columns: readonly (number | undefined)[]): Generator<string> {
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
export function decimalMarkFor(listing: Listing, layout: Layout, { label }: Source): DecimalMark {
  const { rating, low, high, interval, plus, minus, votes } = layout;
  const own = decimalMarkOf(figuresIn(listing, [rating]));
  if (own) return own;
  const [doubtful] = figuresIn(listing, [rating]);
  const shown = decimalMarkOf(figuresIn(listing, [low, high, interval, plus, minus]));
  // Beside a plain 1503, an interval that ends at 1.511 marks its thousands.
  if (doubtful === undefined)
    return shown ?? (/^\d\./.test(figuresIn(listing, [low, high]).next().value ?? "") ? "," : ".");

  // Every rating reads both ways. Elo ratings have three or four digits before their decimals.
  const separator = doubtful.at(-4) as DecimalMark;
  const isSmall = /^\d\D/.test(doubtful);
  if (!isSmall && (shown === separator || separator === "." || /^\d{3}/.test(doubtful))) return separator;
  const [count] = figuresIn(listing, [votes]);
  const groupsCounts = count !== undefined && /^\d{1,3}(?:\D\d{3})+$/.test(count) && count.at(-4) === separator;
  const hasHundreds = listing.records.some((record) => /^\d{3}(?![\d.,])/.test(textOf(record[rating])));
  if (shown === otherThan(separator) || (!shown && (groupsCounts || hasHundreds || (isSmall && separator === ",")))) {
    return otherThan(separator);
  }
  if (shown === "." && listing.records.some((record) => /^-?0\./.test(textOf(record[rating])))) return ".";
  const at = listing.records.findIndex((record) => textOf(record[rating]).includes(doubtful));
  throw new UnusableError(
    label,
    `${listing.place(at)}: the rating "${doubtful}" is ambiguous, as its "${separator}" may mark thousands or decimals. ` +
      "Save the figures without a thousands separator, or with other than three decimals.",
  );
}
