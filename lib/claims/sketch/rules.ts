import type { Absent } from "../../base/collections.ts";

/** What the first rule that fits gives. */
export function firstOf<Given extends unknown[], Found>(
  rules: Record<string, (...given: Given) => Found | Absent>,
  ...given: Given
): Found | undefined {
  for (const name in rules) {
    const found = rules[name]!(...given);
    if (found) return found;
  }
}
