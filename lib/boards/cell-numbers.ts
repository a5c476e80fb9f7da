export type DecimalMark = "." | ",";

const WRITTEN: Record<DecimalMark, RegExp> = {
  ".": /^[+-]?(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|(?=\.\d))(?:\.\d+)?(?:e[+-]?\d+)?$/i,
  ",": /^[+-]?(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+|(?=,\d))(?:,\d+)?(?:e[+-]?\d+)?$/i,
};

/** Reads `1,503.5`, `1 503,5` or `−12`. Null if it is no number when written with that decimal mark. */
export function readNumber(written: string, mark: DecimalMark = "."): number | null {
  // Nearly every cell is this plain.
  if (mark === "." && /^\d{1,15}(?:\.\d+)?$/.test(written)) return Number(written);
  const text = written.trim().replace(/[−–]/g, "-").replace(/\s/g, " ").replace(/’/g, "'");
  // No one groups thousands before an exponent.
  if (!WRITTEN[mark].test(text) || (/e/i.test(text) && text.includes(mark === "." ? "," : "."))) return null;
  const value = Number(text.replace(mark === "." ? /[, ']/g : /[. ']/g, "").replace(",", "."));
  return Number.isFinite(value) ? value : null;
}

/** The mark shown by the first number that reads only one way (`7,5`; `1,503.2`). Null if all read both ways (`1.503`). */
export function decimalMarkOf(numbers: Iterable<string>): DecimalMark | null {
  for (const written of numbers) {
    if (!/[.,]/.test(written)) continue;
    const [withPoint, withComma] = [readNumber(written, ".") !== null, readNumber(written, ",") !== null];
    if (withPoint !== withComma) return withPoint ? "." : ",";
  }
  return null;
}
