import { score } from "../score.ts";
import { middleOf } from "./bootstrap.ts";
import type { Pairings } from "./design.ts";
import type { Random } from "./random.ts";

export const SHUFFLES = 100;

function play(votes: Int32Array, { players, first, second }: Pairings, k: number): Float64Array {
  const ratings = new Float64Array(players);
  for (let index = 0; index < votes.length; index++) {
    const vote = votes[index]!;
    const a = first[vote >> 2]!;
    const b = second[vote >> 2]!;
    const change = k * ((vote & 3) / 2 - score(ratings[a]! - ratings[b]!));
    ratings[a]! += change;
    ratings[b]! -= change;
  }
  return ratings;
}

/**
 * Classic Elo after the votes in the file's order, and the middle 95% of what shuffled orders give. Everyone starts at
 * 0, and `onScale` moves a run's ratings from there. The tally must hold its votes one by one, in order.
 */
export function onlineElo(
  pairings: Pairings,
  k: number,
  onScale: (ratings: Float64Array) => Float64Array,
  random: Random,
  onProgress: (share: number) => void,
): Record<"rating" | "low" | "high", number>[] {
  // A vote is one integer, so that a shuffle moves a single array: its pair, then two bits for the result.
  const votes = pairings.pair.map((pair, cell) => (pair << 2) | pairings.halves[cell]!).filter((vote) => vote >= 0);
  const inOrder = onScale(play(votes, pairings, k));
  const shuffled = Array.from({ length: SHUFFLES }, (_, done) => {
    onProgress(done / SHUFFLES);
    random.shuffle(votes);
    return onScale(play(votes, pairings, k));
  });
  return Array.from(inOrder, (rating, player) => {
    const [low, high] = middleOf(Float64Array.from(shuffled, (ratings) => ratings[player]!));
    return { rating, low, high };
  });
}
