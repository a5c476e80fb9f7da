import { ELO_SCALE } from "../score.ts";
import { type Bounds, middleOf } from "./bootstrap.ts";
import { type Covariance, multiplierFor, NORMAL_95 } from "./covariance.ts";
import type { Design } from "./design.ts";

export const ELO_PER_LOG_ODDS = ELO_SCALE / Math.LN10;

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

/** 95% intervals, in rating points, of a player's lead over a rival, or with no rival over the reference's mean. */
export interface Intervals {
  /** The half-width, from the covariance. The parameter may also be an effect. */
  margin(parameter: number, rival?: number): number;
  /** How far each player's interval reaches below and above the estimate: by the bootstrap if there was one. */
  reaches(rival?: number): Bounds[];
}

/** `moves` are a bootstrap's. Where either player's votes are few, no interval is narrower than the model's. */
export function intervalsOf(
  design: Design,
  { sandwich, model }: Covariance,
  players: PlayerVotes[],
  moves: Float64Array[] | null,
): Intervals {
  const thin = players.map(({ fewDecisive, fewClusters }) => fewDecisive || fewClusters);
  // An effect rests on everyone's votes.
  const hasFloor = (parameter: number, rival?: number): boolean =>
    (thin[parameter] ?? thin.every(Boolean)) || (rival !== undefined && thin[rival]!);
  const margin: Intervals["margin"] = (...gap) =>
    Math.max(sandwich.exact(...gap), hasFloor(...gap) ? model.exact(...gap) : 0) * ELO_PER_LOG_ODDS;
  // Resampling few clusters understates their scatter just as the sandwich does, and takes the same correction.
  const stretch = multiplierFor(design.clusters?.count) / NORMAL_95;
  const reaches: Intervals["reaches"] = (rival) => {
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
  return { margin, reaches };
}
