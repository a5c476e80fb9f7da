import { sum } from "d3-array";
import { type Absent, present } from "../base/collections.ts";
import { counted, grouped, listOf } from "../base/format.ts";
import type { Row } from "../boards/board.ts";
import { isMirrored, LEAST_PAIR_VOTES } from "../ratings/bradley-terry/design.ts";
import { ENOUGH_CLUSTERS_EACH, ENOUGH_DECISIVE } from "../ratings/bradley-terry/intervals.ts";
import type { Diagnostics } from "./fit.ts";
import type { Intake } from "./intake.ts";
import { CENTRE, DEFAULT_SEED, type FitOptions } from "./options.ts";
import type { Solution } from "./solve.ts";

/** Below this, clustered intervals are known to run narrow (Cameron and Miller 2015). */
const ENOUGH_CLUSTERS = 30;

export function methodOf(
  options: FitOptions,
  { covariance, players }: Solution,
  { votes, clusters }: Diagnostics,
): string {
  const { anchor, cluster, bootstrap, seed = DEFAULT_SEED, control = [], advantage, reweight, arena } = options;
  const outside = players.filter((_, player) => covariance.reference[player] === 0).length;
  const terms = present([
    "ties as half a win",
    control.length > 0 && `controlling for ${listOf(control)}`,
    arena && "with Arena's ridge penalty on those effects",
    advantage && "with an advantage for the side that is first or at home",
    reweight && `each vote weighted by one over its pair's votes (or over ${LEAST_PAIR_VOTES}, if they are fewer)`,
    anchor ? `with ${anchor.name} fixed at ${anchor.rating}` : `centred on ${CENTRE}`,
  ]);
  const intervals = present([
    bootstrap ? `percentiles of ${grouped(bootstrap)} bootstrap rounds (seed ${seed})` : "sandwich estimates",
    clusters ? `clustered by ${cluster} (${counted(clusters, "cluster")})` : "taking the votes to be independent",
    covariance.estimated && "worked out to within 1% of their width",
    anchor
      ? `and measure the gap to ${anchor.name}`
      : outside > 0 && `and measure the gap to the mean of all but ${counted(outside, "player")} with very few votes`,
  ]);
  return `Bradley-Terry ratings by ${arena ? "penalised " : ""}maximum likelihood from ${counted(votes, "vote")}, ${terms.join(", ")}. The 95% intervals are ${intervals.join(", ")}.`;
}

/** The first few names, or "" if there are none. */
function few(items: { name: string }[]): string {
  const names = items.map(({ name }) => name);
  return listOf(names.length > 4 ? [...names.slice(0, 3), `${grouped(names.length - 3)} more`] : names);
}

function lookAlikes(names: string[]): string | Absent {
  const spellings = new Map<string, string>();
  for (const name of names) {
    const plain = name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s\p{Cf}]|\.$/gu, "");
    const other = spellings.get(plain);
    if (other) return `"${other}" and "${name}" are counted as two players. If they are one, spell them alike.`;
    spellings.set(plain, name);
  }
  return null;
}

export function warningsOf(
  intake: Intake,
  { design, players }: Solution,
  rows: Row[],
  { votes, clusters }: Diagnostics,
): string[] {
  const { undecided, againstSelf, unblinded, unsampled } = intake.skipped;
  const unrated = intake.players.names.length - players.length;
  const inFewClusters = few(players.filter(({ fewClusters }) => fewClusters));
  const rough = few(players.filter(({ fewDecisive }) => fewDecisive));
  const open = few(rows.filter(({ low, high }) => low === null || high === null));
  const skipped = present([
    undecided > 0 && `${counted(undecided, "row")} with no result`,
    againstSelf > 0 && `${counted(againstSelf, "vote")} of a player against itself`,
  ]);
  const excluded = present([
    unblinded > 0 && `${counted(unblinded, "vote")} not marked as anonymous`,
    unsampled > 0 && `${counted(unsampled, "vote")} dropped by its sampling of repeated prompts`,
  ]);
  return present([
    isMirrored(design) &&
      "Every result is also there with its sides swapped. If each vote is listed twice, the intervals are too narrow: keep one of each.",
    clusters &&
      clusters < ENOUGH_CLUSTERS &&
      `Only ${clusters} clusters: too few to trust the intervals, which may be too narrow with under ${ENOUGH_CLUSTERS}.`,
    inFewClusters &&
      `The votes on ${inFewClusters} come from fewer than ${ENOUGH_CLUSTERS_EACH} clusters, so their intervals cannot show how much clusters differ.`,
    lookAlikes(intake.players.names),
    open && `Too many bootstrap rounds gave no finite rating to bound the interval of ${open}.`,
    rough &&
      `With fewer than ${ENOUGH_DECISIVE} decisive votes, intervals are rough, and at least as wide as the model's own: ${rough}.`,
    unrated > 0 &&
      `Left out: ${counted(unrated, "player")} with no finite rating, and ${counted(sum(design.count) - votes, "vote")} on them.`,
    skipped.length > 0 && `Skipped ${listOf(skipped)}.`,
    excluded.length > 0 && `Left out, as Arena does: ${listOf(excluded)}.`,
  ]);
}
