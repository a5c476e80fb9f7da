import { counted, grouped, listOf } from "../base/format.ts";
import type { Row } from "../boards/board.ts";
import { LEAST_PAIR_VOTES } from "../ratings/bradley-terry/design.ts";
import { ENOUGH_CLUSTERS_EACH, ENOUGH_DECISIVE } from "../ratings/bradley-terry/evidence.ts";
import { isMirrored } from "../ratings/bradley-terry/pairings.ts";
import { CENTRE } from "../ratings/bradley-terry/scale.ts";
import type { Intake } from "./intake.ts";
import type { FitOptions } from "./options.ts";
import type { Diagnostics } from "./result.ts";
import type { Player } from "./rows.ts";

/** Below this, clustered intervals are known to run narrow (Cameron and Miller 2015). */
const ENOUGH_CLUSTERS = 30;

export function methodOf(options: FitOptions, { votes, clusters }: Diagnostics, seed: number): string {
  const { anchor, cluster, bootstrap, control = [], advantage, reweight } = options;
  const terms = [
    "ties as half a win",
    control.length > 0 && `controlling for ${listOf(control)}`,
    advantage && "with an advantage for the side that is first or at home",
    reweight && `each vote weighted by one over its pair's votes (or over ${LEAST_PAIR_VOTES}, if they are fewer)`,
    anchor ? `with ${anchor.name} fixed at ${anchor.rating}` : `centred on ${CENTRE}`,
  ];
  const intervals = [
    bootstrap ? `percentiles of ${grouped(bootstrap)} bootstrap rounds (seed ${seed})` : "sandwich estimates",
    clusters === null
      ? "taking the votes to be independent"
      : `clustered by ${cluster} (${counted(clusters, "cluster")})`,
    anchor && `and measure the gap to ${anchor.name}`,
  ];
  const list = (parts: unknown[]): string => parts.filter(Boolean).join(", ");
  return `Bradley-Terry ratings by maximum likelihood from ${counted(votes, "vote")}, ${list(terms)}. The 95% intervals are ${list(intervals)}.`;
}

export interface Findings {
  intake: Intake;
  diagnostics: Diagnostics;
  rows: Row[];
  players: Player[];
  unrated: number;
}

function few(items: { name: string }[]): string {
  const names = items.map(({ name }) => name);
  return listOf(names.length > 4 ? [...names.slice(0, 3), `${grouped(names.length - 3)} more`] : names);
}

function tooFewClusters({ diagnostics: { clusters } }: Findings): string | false {
  return (
    clusters !== null &&
    clusters < ENOUGH_CLUSTERS &&
    `Only ${clusters} clusters: too few to trust the intervals, which may be too narrow with under ${ENOUGH_CLUSTERS}.`
  );
}

function inFewClusters({ players }: Findings): string | false {
  const thin = players.filter(({ fewClusters }) => fewClusters);
  return (
    thin.length > 0 &&
    `The votes on ${few(thin)} come from fewer than ${ENOUGH_CLUSTERS_EACH} clusters, so their intervals cannot show how much clusters differ.`
  );
}

function fewDecisive({ players }: Findings): string | false {
  const thin = players.filter(({ decisive }) => decisive < ENOUGH_DECISIVE);
  return (
    thin.length > 0 &&
    `With fewer than ${ENOUGH_DECISIVE} decisive votes, intervals are rough, and at least as wide as the model's own: ${few(thin)}.`
  );
}

function openEnds({ rows }: Findings): string | false {
  const open = rows.filter(({ low, high }) => low === null || high === null);
  return open.length > 0 && `Too many bootstrap rounds gave no finite rating to bound the interval of ${few(open)}.`;
}

function leftOut({ intake: { tally }, diagnostics, unrated }: Findings): string | false {
  let votes = -diagnostics.votes;
  for (let cell = 0; cell < tally.cells; cell++) votes += tally.votesIn(cell);
  return (
    unrated > 0 &&
    `Left out: ${counted(unrated, "player")} with no finite rating, and ${counted(votes, "vote")} on them.`
  );
}

function skipped({ intake: { skipped } }: Findings): string | false {
  const kinds = [
    skipped.undecided > 0 && `${counted(skipped.undecided, "row")} with no result`,
    skipped.againstSelf > 0 && `${counted(skipped.againstSelf, "vote")} of a player against itself`,
  ].filter((kind) => kind !== false);
  return kinds.length > 0 && `Skipped ${listOf(kinds)}.`;
}

function lookAlikes({ intake: { players } }: Findings): string | false {
  const spellings = new Map<string, string>();
  for (const name of players.names) {
    const plain = name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s\p{Cf}]|\.$/gu, "");
    const other = spellings.get(plain);
    if (other) return `"${other}" and "${name}" are counted as two players. If they are one, spell them alike.`;
    spellings.set(plain, name);
  }
  return false;
}

function listedTwice({ intake: { tally } }: Findings): string | false {
  return (
    isMirrored(tally) &&
    "Every result is also there with its sides swapped. If each vote is listed twice, the intervals are too narrow: keep one of each."
  );
}

const WARNINGS = [listedTwice, tooFewClusters, inFewClusters, lookAlikes, openEnds, fewDecisive, leftOut, skipped];

export function warningsOf(findings: Findings): string[] {
  return WARNINGS.map((warning) => warning(findings)).filter((sentence) => sentence !== false);
}
