export type DecimalMark = "." | ",";

const [ZERO, POINT] = [0x30, 0x2e];
/** Up to this many digits make an exact integer, so that one division rounds as `Number` does. */
const EXACT_DIGITS = 15;
const WRITTEN: Record<DecimalMark, RegExp> = {
  ".": /^[+-]?(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|(?=\.\d))(?:\.\d+)?(?:e[+-]?\d+)?$/i,
  ",": /^[+-]?(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+|(?=,\d))(?:,\d+)?(?:e[+-]?\d+)?$/i,
};

/** Reads `1503` and `1503.5`, and gives NaN for all else. Nearly every cell is one, and this is much faster than `Number`. */
export function quickNumber(text: unknown): number {
  if (typeof text !== "string" || text.length === 0 || text.length > EXACT_DIGITS) return Number.NaN;
  let digits = 0;
  let divisor = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = digits * 10 + (code - ZERO);
      divisor *= 10;
    } else if (code === POINT && divisor === 0 && at < text.length - 1) divisor = 1;
    else return Number.NaN;
  }
  return divisor === 0 ? digits : digits / divisor;
}

/** Reads `1,503.5`, `1 503,5` or `−12`. Null if it is no number when written with that decimal mark. */
export function readNumber(written: string, mark: DecimalMark = "."): number | null {
  const quick = mark === "." ? quickNumber(written) : Number.NaN;
  if (quick >= 0) return quick;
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
