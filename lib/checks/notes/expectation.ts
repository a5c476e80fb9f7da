import { percent, trimmed } from "../../base/format.ts";
import { expectedOdds, expectedScore } from "../../ratings/expectation.ts";
import { type Gap, hasInterval } from "../../ratings/gap.ts";
import { ELO_SCALE, score } from "../../ratings/score.ts";
import { canTie, splitByTies } from "../../ratings/ties.ts";
import type { Claim } from "../claim.ts";
import { distance, interval } from "../wording.ts";
import type { Note, Remark } from "./note.ts";

function meaning(whose: string, gap: Gap, scale: number, claim: Claim): Remark {
  const expected = expectedScore(gap.gap, scale);
  const odds = expectedOdds(Math.abs(gap.gap), scale);
  const shown = (points: number): string => percent(score(points, scale), 1);
  const ends = hasInterval(gap) ? interval(shown(gap.low), shown(gap.high)) : "";
  const { tieRate } = claim;
  const split = tieRate && canTie(expected.value, tieRate) ? splitByTies(expected.value, tieRate) : null;
  const wins = split
    ? `: if ${percent(split.value.ties)} of votes are ties, it wins ${percent(split.value.wins, 1)}`
    : "";
  return {
    sentence:
      `${whose} gap of ${distance(gap.gap, claim)} gives ${claim.subject ?? "its subject"} an expected score of ` +
      `${shown(gap.gap)}${ends}, or odds of ${trimmed(odds.value)} to 1${gap.gap < 0 ? " against" : ""}. ` +
      `That counts a tie as half a win${wins}.`,
    steps: [...expected.steps, ...odds.steps, ...(split?.steps ?? [])],
  };
}

/** Of the board's gap if there is one, else of the claim's. */
export const expectation: Note = ({ claim, own }) => {
  if (claim.kind !== "gap" && !(claim.kind === "order" && own?.gap)) return [];
  const scale = own?.at.board.scale ?? ELO_SCALE;
  if (own?.gap) return [meaning("The board's", own.gap.value, scale, claim)];
  const [low, high] = claim.interval ?? [null, null];
  return [meaning("The claimed", { gap: claim.value, low, high }, scale, claim)];
};
