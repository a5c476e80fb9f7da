import { distance } from "fastest-levenshtein";
import { byEach } from "./collections.ts";
import { listOf } from "./format.ts";

function plain(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

/** The names most like `wanted`, best first. For suggestions only: never pick one on the user's behalf. */
export function nearestNames(wanted: string, names: Iterable<string>, most = 3): string[] {
  const target = plain(wanted);
  const digitsOf = (name: string): string => name.replace(/\D/g, "");
  const scored: { name: string; order: number[] }[] = [];
  for (const name of names) {
    const candidate = plain(name);
    const edits = distance(target, candidate);
    const shorter = Math.min(target.length, candidate.length);
    const nested = shorter >= 3 && (candidate.includes(target) || target.includes(candidate));
    if (!nested && edits > Math.max(1, target.length * 0.4)) continue;
    // "Gemini 3.1 Pro" is nearer to gemini-3.1-pro-preview than to gemini-3-pro, whatever the count of edits.
    scored.push({ name, order: [Number(!digitsOf(candidate).startsWith(digitsOf(target))), Number(!nested), edits] });
  }
  scored.sort(byEach(({ order }) => order));
  return scored.slice(0, most).map(({ name }) => name);
}

/** ` Did you mean "a" or "b"?`, to end a message with, or nothing. */
export function didYouMean(wanted: string, names: Iterable<string>): string {
  const quoted = nearestNames(wanted, names).map((name) => `"${name}"`);
  return quoted.length > 0 ? ` Did you mean ${listOf(quoted, "or")}?` : "";
}
