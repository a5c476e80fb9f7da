import { type Step, step, type Worked } from "./working.ts";

/** A rating with the ends of its 95% interval, if it has one. */
export interface Rated {
  rating: number;
  low: number | null;
  high: number | null;
}

/** How far one rating leads another, with the ends of the 95% interval if it can be known. */
export interface Gap {
  gap: number;
  low: number | null;
  high: number | null;
}

export function hasInterval<T extends { low: number | null; high: number | null }>(
  figure: T,
): figure is T & { low: number; high: number } {
  return figure.low !== null && figure.high !== null;
}

/** Whether the interval leaves out 0. Null if there is none to tell by. */
export function clearOfNoise(gap: Gap): boolean | null {
  return hasInterval(gap) ? gap.low > 0 || gap.high < 0 : null;
}

function marginStep(label: string, subjectMargin: number, rivalMargin: number): Step {
  const margin = Math.hypot(subjectMargin, rivalMargin);
  return step(label, "sqrt(subjectMargin^2 + rivalMargin^2)", { subjectMargin, rivalMargin }, margin);
}

/** The margin below the gap and the one above it; one step if they are the same, none if a row has no interval. */
function marginSteps(subject: Rated, rival: Rated): Step[] {
  if (!hasInterval(subject) || !hasInterval(rival)) return [];
  // A gap shrinks when the subject is lower or the rival higher, so each end takes the halves that face that way.
  const below = marginStep("95% margin below the gap", subject.rating - subject.low, rival.high - rival.rating);
  const above = marginStep("95% margin above the gap", subject.high - subject.rating, rival.rating - rival.low);
  return Math.abs(below.result - above.result) < 1e-6 ? [{ ...below, label: "95% margin of the gap" }] : [below, above];
}

/**
 * Subject minus rival. The interval takes the two errors to be independent, unless a fit's covariance supplies the
 * `fittedMargin`.
 */
export function gapBetween(subject: Rated, rival: Rated, fittedMargin?: number): Worked<Gap> {
  const gap = subject.rating - rival.rating;
  const margins =
    fittedMargin === undefined
      ? marginSteps(subject, rival)
      : [step("95% margin of the gap, from the fit's covariance", null, {}, fittedMargin)];
  const steps = [step("Gap", "subject - rival", { subject: subject.rating, rival: rival.rating }, gap), ...margins];
  if (margins.length === 0) return { value: { gap, low: null, high: null }, steps };
  return { value: { gap, low: gap - margins[0]!.result, high: gap + margins.at(-1)!.result }, steps };
}
