import { counted, grouped, listOf } from "../base/format.ts";
import type { Row } from "../boards/board.ts";
import type { Covariance } from "../ratings/bradley-terry/covariance.ts";
import { type Design, isMirrored, LEAST_PAIR_VOTES } from "../ratings/bradley-terry/design.ts";
import { CENTRE, ENOUGH_CLUSTERS_EACH, ENOUGH_DECISIVE, type PlayerVotes } from "../ratings/bradley-terry/intervals.ts";
import type { Intake } from "./intake.ts";
import type { FitOptions } from "./options.ts";
import type { Diagnostics } from "./result.ts";

/** Below this, clustered intervals are known to run narrow (Cameron and Miller 2015). */
const ENOUGH_CLUSTERS = 30;

export function methodOf(
  options: FitOptions,
  { votes, clusters }: Diagnostics,
  covariance: Covariance,
  seed: number,
): string {
  const { anchor, cluster, bootstrap, control = [], advantage, reweight, arena } = options;
  const outside = covariance.reference.filter((share) => share === 0).length - control.length - Number(!!advantage);
  const terms = [
    "ties as half a win",
    control.length > 0 && `controlling for ${listOf(control)}`,
    arena && "with Arena's ridge penalty on those effects",
    advantage && "with an advantage for the side that is first or at home",
    reweight && `each vote weighted by one over its pair's votes (or over ${LEAST_PAIR_VOTES}, if they are fewer)`,
    anchor ? `with ${anchor.name} fixed at ${anchor.rating}` : `centred on ${CENTRE}`,
  ];
  const intervals = [
    bootstrap ? `percentiles of ${grouped(bootstrap)} bootstrap rounds (seed ${seed})` : "sandwich estimates",
    clusters === null
      ? "taking the votes to be independent"
      : `clustered by ${cluster} (${counted(clusters, "cluster")})`,
    covariance.estimated && "worked out to within 1% of their width",
    anchor
      ? `and measure the gap to ${anchor.name}`
      : outside > 0 && `and measure the gap to the mean of all but ${counted(outside, "player")} with very few votes`,
  ];
  const list = (parts: unknown[]): string => parts.filter(Boolean).join(", ");
  return `Bradley-Terry ratings by ${arena ? "penalised " : ""}maximum likelihood from ${counted(votes, "vote")}, ${list(terms)}. The 95% intervals are ${list(intervals)}.`;
}

export type Player = PlayerVotes & { name: string };

interface FitParts {
  intake: Intake;
  design: Design;
  diagnostics: Diagnostics;
  rows: Row[];
  players: Player[];
  unrated: number;
}

function few(items: { name: string }[]): string {
  const names = items.map(({ name }) => name);
  return listOf(names.length > 4 ? [...names.slice(0, 3), `${grouped(names.length - 3)} more`] : names);
}

function tooFewClusters({ diagnostics: { clusters } }: FitParts): string | false {
  return (
    clusters !== null &&
    clusters < ENOUGH_CLUSTERS &&
    `Only ${clusters} clusters: too few to trust the intervals, which may be too narrow with under ${ENOUGH_CLUSTERS}.`
  );
}

function inFewClusters({ players }: FitParts): string | false {
  const thin = players.filter(({ fewClusters }) => fewClusters);
  return (
    thin.length > 0 &&
    `The votes on ${few(thin)} come from fewer than ${ENOUGH_CLUSTERS_EACH} clusters, so their intervals cannot show how much clusters differ.`
  );
}

function fewDecisive({ players }: FitParts): string | false {
  const thin = players.filter((player) => player.fewDecisive);
  return (
    thin.length > 0 &&
    `With fewer than ${ENOUGH_DECISIVE} decisive votes, intervals are rough, and at least as wide as the model's own: ${few(thin)}.`
  );
}

function openEnds({ rows }: FitParts): string | false {
  const open = rows.filter(({ low, high }) => low === null || high === null);
  return open.length > 0 && `Too many bootstrap rounds gave no finite rating to bound the interval of ${few(open)}.`;
}

function leftOut({ design, diagnostics, unrated }: FitParts): string | false {
  if (unrated === 0) return false;
  const votes = design.count.reduce((sum, count) => sum + count, -diagnostics.votes);
  return `Left out: ${counted(unrated, "player")} with no finite rating, and ${counted(votes, "vote")} on them.`;
}

function skipped({ intake: { skipped } }: FitParts): string | false {
  const kinds = [
    skipped.undecided > 0 && `${counted(skipped.undecided, "row")} with no result`,
    skipped.againstSelf > 0 && `${counted(skipped.againstSelf, "vote")} of a player against itself`,
  ].filter((kind) => kind !== false);
  return kinds.length > 0 && `Skipped ${listOf(kinds)}.`;
}

function excluded({ intake: { skipped } }: FitParts): string | false {
  const kinds = [
    skipped.unblinded > 0 && `${counted(skipped.unblinded, "vote")} not marked as anonymous`,
    skipped.unsampled > 0 && `${counted(skipped.unsampled, "vote")} dropped by its sampling of repeated prompts`,
  ].filter((kind) => kind !== false);
  return kinds.length > 0 && `Left out, as Arena does: ${listOf(kinds)}.`;
}

function lookAlikes({ intake: { players } }: FitParts): string | false {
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

function listedTwice({ design }: FitParts): string | false {
  return (
    isMirrored(design) &&
    "Every result is also there with its sides swapped. If each vote is listed twice, the intervals are too narrow: keep one of each."
  );
}

const WARNINGS = [
  listedTwice,
  tooFewClusters,
  inFewClusters,
  lookAlikes,
  openEnds,
  fewDecisive,
  leftOut,
  skipped,
  excluded,
];

export function warningsOf(parts: FitParts): string[] {
  return WARNINGS.map((warning) => warning(parts)).filter((sentence) => sentence !== false);
}
