import type { Day } from "../base/days.ts";
import type { Timeline } from "../compare/timeline.ts";
import { isPlaceholder } from "../snapshots/address.ts";
import { judgeByActual } from "./actual.ts";
import type { Claim } from "./claim.ts";
import { type Beside, findingOn } from "./finding.ts";
import { claimObstacles } from "./obstacles.ts";
import { coversTheDay, latestView, type Sighting, type View, viewOn } from "./sightings.ts";
import type { Judgement } from "./verdict.ts";

export interface Evidence {
  /** The board that the figure comes from. Null for an internal or unstated pool, or a claim with `actual`. */
  pool: Timeline | null;
  compare: Timeline[];
  /** The site's default board, for a claim with `usual`. */
  usual?: Timeline | null | undefined;
}

/** With no day to go by, the latest reading is shown and decides nothing. */
async function viewFor(timeline: Timeline, day: Day | null): Promise<View> {
  return day ? viewOn(timeline, day) : { ...(await latestView(timeline)), day: null };
}

async function nearestOfEach({ pool, compare, usual }: Evidence, day: Day | null): Promise<Beside> {
  const others: Sighting[] = [];
  for (const timeline of compare.filter(({ source }) => source !== pool?.source)) {
    others.push(...(await viewFor(timeline, day)).sightings.slice(0, 1));
  }
  return { others, usual: (usual && (await viewFor(usual, day)).sightings[0]) ?? null };
}

/** Judges a claim on its own day and on the latest reading, by the rules in docs/checks.md. */
export async function judgeClaim(claim: Claim, evidence: Evidence): Promise<Judgement> {
  if (claim.actual !== null) {
    const finding = judgeByActual(claim, claim.actual);
    return { onTheDay: finding, now: finding, wanted: null };
  }
  const { pool } = evidence;
  const then = pool && (await viewFor(pool, claim.date));
  const latest = pool && (await latestView(pool));
  const onTheDay = findingOn(claim, then, await nearestOfEach(evidence, claim.date));
  const now = findingOn(claim, latest, await nearestOfEach(evidence, latest?.day ?? null));
  const lacksAReading =
    onTheDay.verdict === "unknown" && claimObstacles(claim).length === 0 && !then?.sightings.some(coversTheDay);
  return {
    onTheDay,
    now,
    wanted: lacksAReading && pool && !isPlaceholder(pool.url) && claim.date ? { url: pool.url, day: claim.date } : null,
  };
}
