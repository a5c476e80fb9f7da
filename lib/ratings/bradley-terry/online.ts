import { score } from "../score.ts";
import { middleOf } from "./bootstrap.ts";
import type { Pairings } from "./design.ts";
import type { Scale } from "./intervals.ts";
import { Random } from "./random.ts";

export const SHUFFLES = 100;

/** Classic Elo after the votes in the file's order, and the middle 95% of what shuffled orders give. */
export interface OnlineRating {
  rating: number;
  low: number;
  high: number;
}

export interface OnlineOptions {
  k: number;
  seed: number;
  scale: Scale;
  onProgress: (share: number) => void;
}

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

/** Everyone starts level. The tally must hold its votes one by one, in order. */
export function onlineElo(pairings: Pairings, options: OnlineOptions): OnlineRating[] {
  const { k, seed, scale, onProgress } = options;
  // A vote is one integer, so that a shuffle moves a single array: its pair, then two bits for the result.
  const votes = pairings.pair.map((pair, cell) => (pair << 2) | pairings.halves[cell]!).filter((vote) => vote >= 0);
  const random = new Random(seed);
  const run = (): Float64Array => {
    const ratings = play(votes, pairings, k);
    const shift = scale.rating - (scale.anchor === undefined ? 0 : ratings[scale.anchor]!);
    return ratings.map((rating) => rating + shift);
  };
  const inOrder = run();
  const shuffled = Array.from({ length: SHUFFLES }, (_, done) => {
    onProgress(done / SHUFFLES);
    random.shuffle(votes);
    return run();
  });
  return Array.from(inOrder, (rating, player) => {
    const [low, high] = middleOf(Float64Array.from(shuffled, (ratings) => ratings[player]!));
    return { rating, low, high };
  });
}
