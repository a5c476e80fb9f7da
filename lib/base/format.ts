import { type Absent, present } from "./collections.ts";

const MINUS = "−";

/** Rounds halves away from zero, on the decimal figure that a reader sees: 1.005 becomes 1.01. */
export function roundTo(value: number, decimals = 0): number {
  const shifted = Math.abs(value) * 10 ** decimals;
  // Binary error matters only beside a half, and taking it out is slow.
  const nearHalf = Math.abs((shifted % 1) - 0.5) < shifted * 1e-14;
  return (Math.sign(value) * Math.round(nearHalf ? Number(shifted.toPrecision(15)) : shifted)) / 10 ** decimals + 0;
}

/** With exactly `decimals` places and a true minus sign. */
export function fixed(value: number, decimals = 0): string {
  return roundTo(value, decimals).toFixed(decimals).replace("-", MINUS);
}

/** With at most `decimals` places. */
export function trimmed(value: number, decimals = 2): string {
  const text = fixed(value, decimals);
  // From 1e21 a figure has an exponent, whose zeros must stay.
  return text.includes(".") && !text.includes("e") ? text.replace(/\.?0+$/, "") : text;
}

/** As `trimmed`, with a plus sign on a gain. */
export function signed(value: number, decimals = 2): string {
  return (roundTo(value, decimals) > 0 ? "+" : "") + trimmed(value, decimals);
}

/** As `fixed`, with a plus sign on a gain. */
export function signedFixed(value: number, decimals = 0): string {
  return (roundTo(value, decimals) > 0 ? "+" : "") + fixed(value, decimals);
}

/** With commas between thousands, as counts are written. */
export function grouped(value: number, decimals = 0): string {
  return fixed(value, decimals).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

export function percent(fraction: number, decimals = 0): string {
  return `${fixed(fraction * 100, decimals)}%`;
}

/** "1 row", "3 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** "3rd", "11th", "1,002nd". */
export function ordinal(place: number): string {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return grouped(place) + ((!isTeen && ["th", "st", "nd", "rd"][place % 10]) || "th");
}

/** "a, b and c". */
export function listOf(items: readonly string[], conjunction = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** Drops the error of binary addition, so that 1001.1 − 1000 is 1.1. */
export function tidy(points: number): number {
  return Math.round(points * 1e9) / 1e9 + 0;
}

/** A sum of `terms`, or 0 where they cancel and only binary error is left: 0.3 − 0.1 − 0.2. */
export function cancelled(sum: number, terms: readonly number[]): number {
  return terms.some((term) => Math.abs(sum) <= 1e-12 * Math.abs(term)) ? 0 : sum;
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Sentences or phrases with a space between, less any that a condition left out. */
export function spaced(...parts: (string | Absent)[]): string {
  return present(parts).join(" ");
}
