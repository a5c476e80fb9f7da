import { figuresIn } from "../text/numerals.ts";
import type { AuditPiece } from "./audit.ts";

/** A number typed in the prose that looks like a rating figure, and that no claim accounts for. */
export interface UntracedNumber {
  line: number;
  text: string;
}

const NOT_PROSE = /(`+)[^`]*\1|\]\([^)]*\)|https?:\S+|\d{4}-\d\d-\d\d\S*/g;
const UNIT = /^[\s-]?(?:elo|p(?:oin)?ts?|rating|votes|samples|battles|games)\b|^\s?±/i;
const LEAD_IN = /(?:±|\+\/-|\b(?:elo|rating|rated|gap|score)(?: of| is| was| at)?)\s?$/i;

export function untracedNumbers(pieces: readonly AuditPiece[], claimed: readonly number[]): UntracedNumber[] {
  const accounted = new Set(claimed.map(Math.abs));
  return pieces.flatMap((piece) => {
    if (piece.type !== "markdown" || !piece.prose || !/\d/.test(piece.text)) return [];
    return piece.text.split("\n").flatMap((written, offset) => {
      const text = written.replace(NOT_PROSE, " ");
      return figuresIn(text).flatMap(({ value, start, end }) => {
        const printed = text.slice(start, end);
        if (!/\d/.test(printed) || accounted.has(Math.abs(value))) return [];
        const unit = UNIT.exec(text.slice(end, end + 12))?.[0] ?? "";
        const year = /^\d{4}$/.test(printed) && value >= 1900 && value <= 2100;
        const ratingSized = /^\d[\d,.]*$/.test(printed) && value >= 600 && value <= 4000 && !year;
        const marked = /^[#+]|%$/.test(printed) || LEAD_IN.test(text.slice(Math.max(0, start - 12), start));
        return unit || ratingSized || marked ? [{ line: piece.line + offset, text: printed + unit }] : [];
      });
    });
  });
}
