import { EloAuditError } from "../base/errors.ts";
import { needFraction, needNumber, needOpenFraction, needPositive } from "./inputs.ts";
import { ELO_SCALE, gapFor, gapForOdds, odds, score } from "./score.ts";
import { step, type Worked, workedBy } from "./working.ts";

function needGap(gap: number, scale: number): void {
  needNumber(gap, "The gap");
  needPositive(scale, "The scale");
}

export function expectedScore(gap: number, scale = ELO_SCALE): Worked<number> {
  needGap(gap, scale);
  return workedBy(step("Expected score", "1 / (1 + 10^(-gap / scale))", { gap, scale }, score(gap, scale)));
}

export function expectedOdds(gap: number, scale = ELO_SCALE): Worked<number> {
  needGap(gap, scale);
  return workedBy(step("Odds, to one", "10^(gap / scale)", { gap, scale }, odds(gap, scale)));
}

export function gapFromScore(score: number, scale = ELO_SCALE): Worked<number> {
  needOpenFraction(score, "The score");
  needPositive(scale, "The scale");
  return workedBy(step("Gap", "scale * log10(score / (1 - score))", { score, scale }, gapFor(score, scale)));
}

export function gapFromOdds(odds: number, scale = ELO_SCALE): Worked<number> {
  needPositive(odds, "The odds");
  needPositive(scale, "The scale");
  return workedBy(step("Gap", "scale * log10(odds)", { odds, scale }, gapForOdds(odds, scale)));
}

/** The head-to-head votes at which a gap just clears its 95% margin. */
export function votesNeeded(gap: number, scale = ELO_SCALE): Worked<number> {
  needGap(gap, scale);
  const expected = score(gap, scale);
  if (expected === 0.5) throw new EloAuditError("No number of votes can show a gap of 0. Give a gap above or below 0.");
  const margin = step("95% margin of one even vote: 1.96 standard errors of 0.5", "1.96 * 0.5", {}, 0.98);
  const votes = (margin.result / (expected - 0.5)) ** 2;
  const working = step("Votes needed, before rounding up", "(0.98 / (score - 0.5))^2", { score: expected }, votes);
  return { value: Math.ceil(votes), steps: [margin, working] };
}

/** The 95% margin, in points, from independent votes between even rivals. 681 is 1.96 × 800 / ln 10. */
export function evenMargin(votes: number, tieRate = 0, scale = ELO_SCALE): Worked<number> {
  needPositive(votes, "The number of votes");
  needFraction(tieRate, "The tie rate");
  needPositive(scale, "The scale");
  const label = "95% margin from that many even votes";
  const formula = "681 * sqrt((1 - tieRate) / votes)";
  const margin = 681 * Math.sqrt((1 - tieRate) / votes);
  if (scale === ELO_SCALE) return workedBy(step(label, formula, { tieRate, votes }, margin));
  return workedBy(step(label, `${formula} * scale / 400`, { tieRate, votes, scale }, (margin * scale) / ELO_SCALE));
}
