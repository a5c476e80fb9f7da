import type { Absent } from "../../base/collections.ts";

/** What the first rule that fits gives. */
export function firstOf<Given extends unknown[], Found>(
  rules: Record<string, (...given: Given) => Found | Absent>,
  ...given: Given
): Found | undefined {
  return Object.values(rules).reduce<Found | undefined>(
    (found, rule) => found ?? (rule(...given) || undefined),
    undefined,
  );
}
