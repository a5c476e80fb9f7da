import { option, UnusableError } from "../base/errors.ts";
import { grouped } from "../base/format.ts";
import { type Covariance, covarianceOf } from "../ratings/bradley-terry/covariance.ts";
import {
  type Design,
  designOf,
  isMirrored,
  type Pairings,
  pairingsOf,
  pointsOf,
} from "../ratings/bradley-terry/design.ts";
import { estimatorOf } from "../ratings/bradley-terry/estimate.ts";
import { reasonsUnrated } from "../ratings/bradley-terry/groups.ts";
import { type PlayerVotes, votesByPlayer } from "../ratings/bradley-terry/intervals.ts";
import { OPPONENT } from "./fields.ts";
import type { Fit, OnProgress } from "./fit.ts";
import { keyOf } from "./header.ts";
import type { Intake } from "./intake.ts";
import { faultAt } from "./sheet.ts";

/** A bootstrap keeps a figure for each player and round. */
const MOST_DRAWS = 100_000_000;

interface Membership {
  /** The rated players' names in order, which is how `pairings` numbers them. */
  rated: string[];
  pairings: Pairings;
  unrated: Fit["unrated"];
}

export interface Solution {
  design: Design;
  /** The rated players' strengths, then the controls' effects, then the advantage, in log-odds. */
  parameters: Float64Array;
  covariance: Covariance;
  players: (PlayerVotes & { name: string })[];
}

export function membershipOf({ label, tally, mapping, skipped, players: { names } }: Intake): Membership {
  tally.merge();
  if (tally.cells === 0 && skipped.unblinded + skipped.unsampled > 0) {
    const fix = `To count them, take no column for anony and sampled, with ${option("columns", "--column anony= --column sampled=")}.`;
    throw new UnusableError(label, `Arena would count none of these votes. ${fix}`);
  }
  if (tally.cells === 0) throw new UnusableError(label, "it holds no vote with a result between two players.");
  const among = (members: string[]): Pairings => {
    const numbers = new Map(members.map((name, number) => [name, number]));
    const renumbered = Int32Array.from(names, (name) => numbers.get(name) ?? -1);
    return pairingsOf(tally, renumbered, members.length);
  };
  const everyone = names.toSorted();
  const all = among(everyone);
  if (OPPONENT.test(keyOf(mapping.columns.b ?? "")) && isMirrored(all))
    throw faultAt(
      label,
      "each game is listed twice, once for each player, and would count twice. Keep one row of each.",
    );
  const reasons = reasonsUnrated(all);
  const rated = everyone.filter((_, player) => reasons[player] === null);
  const unrated = everyone.flatMap((name, player) => (reasons[player] ? [{ name, reason: reasons[player] }] : []));
  if (rated.length > 1) return { rated, unrated, pairings: unrated.length > 0 ? among(rated) : all };
  const example = unrated.slice(0, 2).map(({ name, reason }) => `${name}: ${reason}`);
  throw faultAt(
    label,
    `no finite ratings exist, because no two players have each taken a win or a tie from the other, even through others (${example.join("; ")}). More votes are needed.`,
  );
}

/** Fits the model, or says what in the votes or the options prevents that. */
export function solve(intake: Intake, { rated, pairings }: Membership, onProgress: OnProgress): Solution {
  const { cluster, control = [], advantage, bootstrap = 0 } = intake.options;
  const refusal = (reason: string): Error => faultAt(intake.label, reason);
  if (advantage && intake.mapping.layout === "winner and loser")
    throw refusal("an advantage cannot be fitted, because the file does not say which side was first. Leave it out.");
  const design = designOf(intake.tally, pairings, intake.options, intake.clusters.names.length);
  if (design.clusters?.count === 1)
    throw refusal(
      `every vote has the same "${cluster}", and one cluster gives no interval. Cluster by another column.`,
    );
  if (bootstrap * design.players > MOST_DRAWS)
    throw refusal(`the rounds times the players are over the limit of ${grouped(MOST_DRAWS)}. Ask for fewer rounds.`);
  onProgress("Fitting");
  const parameters = estimatorOf(design)({ ...design, ...pointsOf(design) });
  if (!parameters)
    throw refusal(
      "no finite fit exists: the advantage or a control decides votes outright. Leave it out, or add votes.",
    );
  const players = votesByPlayer(design).map((votes, player) => ({ ...votes, name: rated[player]! }));
  const fewDecisive = players.map((player) => player.fewDecisive);
  const onShare = (share: number): void => onProgress("Working out the intervals", share);
  const covariance = covarianceOf(design, parameters, fewDecisive, onShare);
  if (typeof covariance !== "number") return { design, parameters, covariance, players };
  if (covariance < design.players)
    throw refusal("the counts differ too greatly in size for intervals to be worked out. Check them.");
  const name = control[covariance - design.players];
  const effect = name === undefined ? "the advantage" : `the control "${name}"`;
  throw refusal(
    `${effect} cannot be told apart from the ratings and any other controls, as it does not vary enough. Leave it out.`,
  );
}
