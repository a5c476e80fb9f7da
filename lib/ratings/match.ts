import { EloAuditError } from "../base/errors.ts";
import { gapFromScore } from "./expectation.ts";
import { needCount } from "./inputs.ts";
import { total } from "./period.ts";
import { type Step, step, type Worked } from "./working.ts";

/** The gap that a match implies, with its 95% interval. */
export interface MatchGap {
  gap: number;
  low: number;
  high: number;
  /** Half the interval's width, as engine testers print it. */
  margin: number;
  score: number;
}

const Z95 = 1.959964;

/** The mean and variance of the score, from how often each of some evenly spaced scores from 0 to 1 came up. */
function moments(counts: readonly number[]): { played: number; score: number; variance: number } {
  for (const count of counts) needCount(count, "A count of results");
  const played = total(counts);
  if (played === 0) throw new EloAuditError("The match has no games. Give at least one count above 0.");
  const worth = (index: number): number => index / (counts.length - 1);
  const score = total(counts.map((count, index) => count * worth(index))) / played;
  return { played, score, variance: total(counts.map((count, index) => count * (worth(index) - score) ** 2)) / played };
}

function matchGap({ played, score, variance }: ReturnType<typeof moments>, opening: Step[]): Worked<MatchGap> {
  const error = Z95 * Math.sqrt(variance / played);
  if (error === 0 || score - error <= 0 || score + error >= 1) {
    throw new EloAuditError("These results are too few or too alike to put an interval on the gap. Use the sign test.");
  }
  const gapAt = (label: string, at: number): Step => ({ ...gapFromScore(at).steps[0]!, label });
  const gaps = [
    gapAt("Gap", score),
    gapAt("Gap at the score less its margin", score - error),
    gapAt("Gap at the score plus its margin", score + error),
  ];
  const [gap, low, high] = gaps.map(({ result }) => result) as [number, number, number];
  const margin = (high - low) / 2;
  return {
    value: { gap, low, high, margin, score },
    steps: [
      ...opening,
      step(
        "95% margin of the score",
        "standardErrors * sqrt(variance / played)",
        { standardErrors: Z95, variance, played },
        error,
      ),
      ...gaps,
      step("95% margin of the gap", "(high - low) / 2", { high, low }, margin),
    ],
  };
}

/** From a record of independent games. */
export function gapFromRecord(wins: number, draws: number, losses: number): Worked<MatchGap> {
  const sample = moments([losses, draws, wins]);
  const { played, score, variance } = sample;
  return matchGap(sample, [
    step("Score", "(wins + draws / 2) / played", { wins, draws, played }, score),
    step("Variance of one game", "(wins + draws / 4) / played - score^2", { wins, draws, played, score }, variance),
  ]);
}

/** From pairs of games with sides swapped: how many pairs scored 0, ½, 1, 1½ and 2 points (the pentanomial). */
export function gapFromPairs(pairs: readonly number[]): Worked<MatchGap> {
  if (pairs.length !== 5) {
    throw new EloAuditError(
      `Give five counts, of the pairs that scored 0, ½, 1, 1½ and 2 points, not ${pairs.length}.`,
    );
  }
  const sample = moments(pairs);
  const { played, score, variance } = sample;
  const counts = { halves: pairs[1]!, ones: pairs[2]!, oneAndHalves: pairs[3]!, twos: pairs[4]!, played };
  return matchGap(sample, [
    step("Score", "(halves + 2 * ones + 3 * oneAndHalves + 4 * twos) / (4 * played)", counts, score),
    step(
      "Variance of one pair",
      "(halves + 4 * ones + 9 * oneAndHalves + 16 * twos) / (16 * played) - score^2",
      { ...counts, score },
      variance,
    ),
  ]);
}
