import { sum } from "d3-array";
import type { Tally } from "./tally.ts";

/** Arena's reweighting counts a pair with fewer votes than this as if it had this many. */
export const LEAST_PAIR_VOTES = 50;

/** The pairs that met, in order, and each cell of a tally from the side of its pair's first player. */
export interface Pairings {
  players: number;
  /** By player: where the pairs in which it is first end. */
  ends: Int32Array;
  /** By pair. */
  first: Uint16Array;
  second: Uint16Array;
  wins: Float64Array;
  ties: Float64Array;
  losses: Float64Array;
  /** By cell. `pair` is −1 for one that is left out, and `side` is 1 if the first player was named first, or −1. */
  pair: Int32Array;
  side: Int8Array;
  halves: Uint8Array;
  count: Float64Array;
}

/**
 * The votes among rated players, laid out for fitting. A cell's log-odds for its pair's first player are the gap in
 * strength plus each covariate times its effect. The parameters are the strengths, then the effects.
 */
export interface Design extends Pairings {
  /** By pair. */
  weight: Float64Array;
  /** By cell: the controls, then the advantage. */
  covariates: Float32Array[];
  /** By control: its effect squared, times half of this, is taken off the log-likelihood. 0 with no ridge. */
  penalties: number[];
  /** Null where every vote is taken to be independent. */
  clusters: { count: number; of: Int32Array } | null;
}

/** `arena` sets a penalty of 1 on the controls' effects, against the mean log-likelihood of a vote. */
type Model = Partial<Record<"advantage" | "reweight" | "arena", boolean | undefined>>;

/** What each side of each pair scored, a tie counting half. */
export interface Points {
  won: Float64Array;
  lost: Float64Array;
}

/** The votes that one fit is to count: all of a design's, or a bootstrap round's. The points are weighted. */
export type Sample = Points & Pick<Design, "count" | "weight">;

/** Sorts items by a small whole number. Those with key k are `sorted[starts[k]]` up to `sorted[starts[k + 1]]`. */
export function sortByKey(keys: Int32Array, size: number): { starts: Int32Array; sorted: Int32Array } {
  const starts = new Int32Array(size + 1);
  for (let item = 0; item < keys.length; item++) if (keys[item]! >= 0) starts[keys[item]! + 1]!++;
  for (let key = 0; key < size; key++) starts[key + 1]! += starts[key]!;
  const [next, sorted] = [starts.slice(), new Int32Array(starts[size]!)];
  for (let item = 0; item < keys.length; item++) if (keys[item]! >= 0) sorted[next[keys[item]!]!++] = item;
  return { starts, sorted };
}

/**
 * `numbers` renumbers the tally's players, with −1 for those to leave out. Having the pairs in order keeps memory
 * access local, and makes a bootstrap independent of the file's order.
 */
export function pairingsOf(tally: Tally, numbers: Int32Array, players: number): Pairings {
  const { cells } = tally;
  const [pair, side, halves] = [new Int32Array(cells), new Int8Array(cells), new Uint8Array(cells)];
  const other = new Uint16Array(cells);
  for (let cell = 0; cell < cells; cell++) {
    const a = numbers[tally.a(cell)]!;
    const b = numbers[tally.b(cell)]!;
    pair[cell] = Math.min(a, b);
    other[cell] = Math.max(a, b);
    side[cell] = a < b ? 1 : -1;
    halves[cell] = a < b ? tally.halves(cell) : 2 - tally.halves(cell);
  }
  const { starts, sorted } = sortByKey(pair, players);
  const [first, second] = [new Uint16Array(sorted.length), new Uint16Array(sorted.length)];
  const pairWith = new Int32Array(players).fill(-1);
  const ends = new Int32Array(players);
  let pairs = 0;
  for (let player = 0; player < players; player++) {
    const [from, own] = [pairs, sorted.subarray(starts[player], starts[player + 1])];
    for (let index = 0; index < own.length; index++) {
      const rival = other[own[index]!]!;
      if (pairWith[rival]! >= from) continue;
      pairWith[rival] = pairs;
      second[pairs++] = rival;
    }
    ends[player] = pairs;
    first.fill(player, from, pairs);
    second.subarray(from, pairs).sort();
    for (let index = from; index < pairs; index++) pairWith[second[index]!] = index;
    for (let index = 0; index < own.length; index++) pair[own[index]!] = pairWith[other[own[index]!]!]!;
  }
  const byHalves = [new Float64Array(pairs), new Float64Array(pairs), new Float64Array(pairs)] as const;
  const count = tally.count.subarray(0, cells);
  for (let cell = 0; cell < cells; cell++) if (pair[cell]! >= 0) byHalves[halves[cell]!]![pair[cell]!]! += count[cell]!;
  const [losses, ties, wins] = byHalves;
  const met = { first: first.subarray(0, pairs), second: second.subarray(0, pairs) };
  return { players, ends, ...met, wins, ties, losses, pair, side, halves, count };
}

/** In place, to mean 0 and variance 1 over the votes. A contrast that never varies becomes 0. */
function standardise(contrasts: Float32Array, { pair, side, count }: Pairings): Float32Array {
  let [votes, mean, squares] = [0, 0, 0];
  for (let cell = 0; cell < pair.length; cell++) {
    if (pair[cell]! < 0) continue;
    const surprise = contrasts[cell]! - mean;
    votes += count[cell]!;
    mean += (surprise * count[cell]!) / votes;
    squares += surprise * (contrasts[cell]! - mean) * count[cell]!;
  }
  const scale = squares > 1e-24 * votes ? Math.sqrt(votes / squares) : 0;
  for (let cell = 0; cell < pair.length; cell++) contrasts[cell] = (contrasts[cell]! - mean) * scale * side[cell]!;
  return contrasts.subarray(0, pair.length);
}

function clustersOf(tally: Tally, { pair }: Pairings, inTally: number): Design["clusters"] {
  const numbers = new Int32Array(inTally);
  let count = 0;
  const of = pair.map((index, cell) => {
    if (index < 0) return -1;
    numbers[tally.cluster(cell)] ||= ++count;
    return numbers[tally.cluster(cell)]! - 1;
  });
  return { count, of };
}

/** Takes over the tally's contrasts, which are too large to copy. `inTally` counts its clusters, and may be 0. */
export function designOf(tally: Tally, pairings: Pairings, model: Model, inTally: number): Design {
  const { wins, ties, losses, side } = pairings;
  const covariates = tally.contrasts.map((contrasts) => standardise(contrasts, pairings));
  if (model.advantage) covariates.push(new Float32Array(side).map((sign, cell) => (tally.isNeutral(cell) ? 0 : sign)));
  const votesOf = (pair: number): number => wins[pair]! + ties[pair]! + losses[pair]!;
  const weight = model.reweight
    ? wins.map((_, pair) => 1 / Math.max(votesOf(pair), LEAST_PAIR_VOTES))
    : new Float64Array(wins.length).fill(1);
  const penalty = model.arena ? sum(weight, (each, pair) => each * votesOf(pair)) : 0;
  const clusters = inTally > 0 ? clustersOf(tally, pairings, inTally) : null;
  return { ...pairings, weight, covariates, penalties: tally.contrasts.map(() => penalty), clusters };
}

export function pointsOf({ wins, ties, losses, weight }: Pairings & { weight?: Float64Array }): Points {
  const [won, lost] = [new Float64Array(wins.length), new Float64Array(wins.length)];
  for (let pair = 0; pair < wins.length; pair++) {
    won[pair] = (wins[pair]! + ties[pair]! / 2) * (weight?.[pair] ?? 1);
    lost[pair] = (losses[pair]! + ties[pair]! / 2) * (weight?.[pair] ?? 1);
  }
  return { won, lost };
}

/** Whether some pair met with each of its players first. */
export function hasBothOrders({ first, pair, side }: Pairings): boolean {
  const seen = new Int8Array(first.length);
  return pair.some((index, cell) => {
    if (index < 0) return false;
    seen[index] ||= side[cell]!;
    return seen[index] !== side[cell];
  });
}

/** Whether each vote has a twin with the sides swapped, as when a game is listed once for each player. */
export function isMirrored({ first, wins, ties, losses, pair, side, halves, count }: Pairings): boolean {
  // One pair may well mirror itself by chance.
  if (first.length < 2 || [wins, ties, losses].some((counts) => counts.some((votes) => votes % 2 === 1))) return false;
  const unmatched = new Float64Array(3 * first.length);
  for (let cell = 0; cell < pair.length; cell++)
    if (pair[cell]! >= 0) unmatched[3 * pair[cell]! + halves[cell]!]! += side[cell]! * count[cell]!;
  return unmatched.every((votes) => votes === 0);
}
