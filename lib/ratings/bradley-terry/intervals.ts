import { ELO_SCALE } from "../score.ts";
import { type Bounds, middleOf } from "./bootstrap.ts";
import { type Covariance, multiplierFor, NORMAL_95 } from "./covariance.ts";
import type { Design } from "./design.ts";

export const ELO_PER_LOG_ODDS = ELO_SCALE / Math.LN10;

export const CENTRE = 1000;

/** The rating of one player, or with no anchor the mean rating. */
export interface Scale {
  anchor: number | undefined;
  rating: number;
}

export function ratingsOf(strengths: Float64Array, { anchor, rating }: Scale): Float64Array {
  const mean = strengths.reduce((sum, strength) => sum + strength, 0) / strengths.length;
  const origin = anchor === undefined ? mean : strengths[anchor]!;
  return strengths.map((strength) => rating + (strength - origin) * ELO_PER_LOG_ODDS);
}

/** With fewer decisive votes, or votes from fewer clusters, a player's own scatter says too little of its noise. */
export const ENOUGH_DECISIVE = 30;
export const ENOUGH_CLUSTERS_EACH = 5;

/** The votes that one player's rating rests on. */
export interface PlayerVotes {
  votes: number;
  fewDecisive: boolean;
  fewClusters: boolean;
}

export function votesByPlayer({ players, first, second, pair, wins, ties, losses, clusters }: Design): PlayerVotes[] {
  const [decisive, tied] = [new Float64Array(players), new Float64Array(players)];
  const seen = Array.from({ length: clusters ? players : 0 }, () => new Set<number>());
  for (const player of [first, second]) {
    for (let index = 0; index < player.length; index++) {
      decisive[player[index]!]! += wins[index]! + losses[index]!;
      tied[player[index]!]! += ties[index]!;
    }
    clusters?.of.forEach((cluster, cell) => {
      const own = cluster >= 0 && seen[player[pair[cell]!]!]!;
      if (own && own.size < ENOUGH_CLUSTERS_EACH) own.add(cluster);
    });
  }
  return Array.from(decisive, (votes, player) => ({
    votes: votes + tied[player]!,
    fewDecisive: votes < ENOUGH_DECISIVE,
    fewClusters: clusters !== null && seen[player]!.size < ENOUGH_CLUSTERS_EACH,
  }));
}

function isThin({ fewDecisive, fewClusters }: PlayerVotes): boolean {
  return fewDecisive || fewClusters;
}

/** 95% intervals, in rating points, of a player's lead over a rival, or with no rival over the reference's mean. */
export interface Intervals {
  /** The half-width, from the covariance. */
  margin(player: number, rival: number): number;
  /** How far each player's interval reaches below and above the estimate: by the bootstrap if there was one. */
  reaches(rival?: number): Bounds[];
  /** The half-width for a covariate's effect. */
  effectMargin(covariate: number): number;
}

/** `moves` are a bootstrap's. Where either player's votes are few, no interval is narrower than the model's. */
export function intervalsOf(
  design: Design,
  { sandwich, model }: Covariance,
  players: PlayerVotes[],
  moves: Float64Array[] | null,
): Intervals {
  const hasFloor = (player: number, rival?: number): boolean =>
    isThin(players[player]!) || (rival !== undefined && isThin(players[rival]!));
  const widest = (floored: boolean, parameter: number, rival?: number): number =>
    Math.max(sandwich.exact(parameter, rival), floored ? model.exact(parameter, rival) : 0) * ELO_PER_LOG_ODDS;
  // Resampling few clusters understates their scatter just as the sandwich does, and takes the same correction.
  const stretch = multiplierFor(design.clusters?.count) / NORMAL_95;
  const reaches = (rival?: number): Bounds[] => {
    const everyone = [...players.keys()];
    const bounds = moves
      ? moves.map((own) => {
          const draws = rival === undefined ? own : own.map((move, round) => move - moves[rival]![round]!);
          return middleOf(draws).map((end) => end * stretch);
        })
      : sandwich.each(everyone, rival).map((half) => [-half, half]);
    const floored = everyone.filter((player) => hasFloor(player, rival));
    const floors = new Map(model.each(floored, rival).map((floor, index) => [floored[index]!, floor]));
    return bounds.map(([low, high], player) => {
      const floor = floors.get(player) ?? 0;
      if (player === rival) return [0, 0];
      return [Math.min(low!, -floor) * ELO_PER_LOG_ODDS, Math.max(high!, floor) * ELO_PER_LOG_ODDS];
    });
  };
  return {
    margin: (player, rival) => widest(hasFloor(player, rival), player, rival),
    reaches,
    effectMargin: (covariate) => widest(players.every(isThin), design.players + covariate),
  };
}
