import { EloAuditError } from "../base/errors.ts";
import { grouped, percent, roundTo, trimmed } from "../base/format.ts";
import type { CalculatorInputs } from "../notebook/content.ts";
import { exactly } from "../notebook/display.ts";
import { printExpression } from "../notebook/expressions/print.ts";
import { eloUpdate } from "../ratings/elo.ts";
import { splitByTies } from "../ratings/ties.ts";
import type { Worked } from "../ratings/working.ts";

const RESULTS: Record<number, string> = { 1: "A wins", 0.5: "they draw", 0: "A loses" };
const LARGEST = 100_000;

/** One game, in a sentence and step by step. The build and the reader's browser both run this. */
export function calculate({ ratingA, ratingB, k, result, tieRate }: CalculatorInputs): Worked<string> {
  if (![ratingA, ratingB, k].every((figure) => Math.abs(figure) <= LARGEST) || k <= 0) {
    throw new EloAuditError(`Give ratings within ${grouped(LARGEST)} of zero, and a K above 0 and no larger.`);
  }
  if (tieRate < 0 || tieRate > 1) throw new EloAuditError("Give a tie rate from 0 to 1.");
  const update = eloUpdate({ a: ratingA, b: ratingB }, result, { a: k, b: k });
  const { expected, a, b } = update.value;
  // The weaker side scores half a point for each tie, so a wide gap leaves room for few.
  const possible = Math.min(tieRate, 2 * Math.min(expected, 1 - expected));
  const split = splitByTies(expected, possible);
  // The largest share takes up the rounding, so that the three make 100%.
  const shares = [split.value.wins, possible, split.value.losses].map((share) => roundTo(share, 3));
  shares[shares.indexOf(Math.max(...shares))]! += 1 - shares.reduce((sum, share) => sum + share);
  const [wins, ties, losses] = shares.map((share) => percent(share, 1));
  const typed = (figure: number): string => printExpression(exactly(figure));
  const sentences = [
    `A is rated ${typed(ratingA)} and B ${typed(ratingB)}. K, the most that one game can move a rating, is ${typed(k)}.`,
    `A’s expected score is ${trimmed(expected, 3)}: A wins ${wins} of games, ties ${ties} and loses ${losses}.`,
    ...(possible < tieRate ? ["A gap this wide leaves room for no more ties than that."] : []),
    `If ${RESULTS[result]}, A moves to ${trimmed(a, k < 1 ? 6 : 2)} and B to ${trimmed(b, k < 1 ? 6 : 2)}.`,
  ];
  const [expectation, ...moves] = update.steps;
  return { value: sentences.join(" "), steps: [expectation!, ...split.steps, ...moves] };
}
