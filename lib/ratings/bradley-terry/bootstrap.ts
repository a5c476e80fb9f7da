import { type Design, pointsOf, type Sample } from "./design.ts";
import { estimatorOf, type Precision } from "./estimate.ts";
import { networkOf, sidesOfLargest } from "./groups.ts";
import type { Random } from "./random.ts";

/** Leaves a round about a hundredth of a point out, far below the noise in a percentile. */
const ROUND_PRECISION: Precision = { step: 0.02, solve: 0.003 };

/** What a round says of a player outside its largest group. NaN: it could be anywhere. */
const UNBOUNDED = { above: Infinity, below: -Infinity, apart: Number.NaN };

/** [low, high]. An end may be infinite. */
export type Bounds = [number, number];

/** The middle 95% of some draws. An unknown (NaN) draw counts against both ends. */
export function middleOf(draws: Float64Array): Bounds {
  const beyond = Math.max(0, Math.floor((draws.length + 1) * 0.025) - 1);
  const known = draws.filter((draw) => !Number.isNaN(draw)).sort();
  const within = beyond - (draws.length - known.length);
  return within < 0 ? [-Infinity, Infinity] : [known[within]!, known.at(-1 - within)!];
}

/** Each vote is taken a Poisson(1) number of times, so all of a pair's like votes are redrawn at once. */
function redrawPairs({ weight, wins, ties, losses }: Design, random: Random, { won, lost }: Sample): void {
  for (let pair = 0; pair < wins.length; pair++) {
    const halves = random.poisson(ties[pair]!) / 2;
    won[pair] = (random.poisson(wins[pair]!) + halves) * weight[pair]!;
    lost[pair] = (random.poisson(losses[pair]!) + halves) * weight[pair]!;
  }
}

/** The same cell by cell, or whole clusters with replacement. */
function redrawCells(design: Design, random: Random, { won, lost, count }: Sample): void {
  const { pair, halves, weight, clusters } = design;
  const taken = new Int32Array(clusters?.count ?? 0);
  for (let draw = 0; draw < taken.length; draw++) taken[random.below(taken.length)]!++;
  won.fill(0);
  lost.fill(0);
  for (let cell = 0; cell < pair.length; cell++) {
    if (pair[cell]! < 0) continue;
    count[cell] = clusters ? design.count[cell]! * taken[clusters.of[cell]!]! : random.poisson(design.count[cell]!);
    const half = (count[cell]! * weight[pair[cell]!]!) / 2;
    won[pair[cell]!]! += half * halves[cell]!;
    lost[pair[cell]!]! += half * (2 - halves[cell]!);
  }
}

/** For each player, how far each round moved its strength. Those of the `reference` that it rates move by 0 on average. */
export function bootstrap(
  design: Design,
  fitted: Float64Array,
  reference: Float64Array,
  rounds: number,
  random: Random,
  onProgress: (share: number) => void,
): Float64Array[] {
  const { players, first, second, weight } = design;
  const network = networkOf(design);
  const estimate = estimatorOf(design, ROUND_PRECISION);
  const byPair = !design.clusters && design.covariates.length === 0;
  const drawn: Sample = { ...pointsOf(design), count: new Float64Array(byPair ? 0 : design.count.length), weight };
  const members = reference.filter((share) => share > 0).length;
  const moves = Array.from({ length: players }, () => new Float64Array(rounds).fill(Number.NaN));
  for (let round = 0; round < rounds; round++) {
    onProgress(round / rounds);
    (byPair ? redrawPairs : redrawCells)(design, random, drawn);
    const sides = sidesOfLargest(network, drawn);
    const inside = [...sides.keys()].filter((player) => sides[player] === "inside");
    const aligned = inside.filter((player) => reference[player]! > 0);
    // A round that rates half of the reference or fewer has no scale in common with the fit.
    if (aligned.length * 2 <= members) continue;
    drawn.weight = inside.length < players ? weight.slice() : weight;
    for (let pair = 0; inside.length < players && pair < first.length; pair++)
      if (sides[first[pair]!] !== "inside" || sides[second[pair]!] !== "inside")
        drawn.won[pair] = drawn.lost[pair] = drawn.weight[pair] = 0;
    const found = estimate(drawn, fitted);
    if (!found) continue;
    const shift = aligned.reduce((sum, player) => sum + found[player]! - fitted[player]!, 0) / aligned.length;
    sides.forEach((side, player) => {
      moves[player]![round] = side === "inside" ? found[player]! - fitted[player]! - shift : UNBOUNDED[side];
    });
  }
  return moves;
}
