import type { Day } from "../base/days.ts";
import type { Timeline } from "../compare/timeline.ts";
import { isPlaceholder } from "../snapshots/address.ts";
import { judgeByActual } from "./actual.ts";
import { caveatsOf } from "./caveats.ts";
import type { Claim } from "./claim.ts";
import { type Decision, decide } from "./decision.ts";
import { measure } from "./measures.ts";
import { notesOn } from "./notes.ts";
import { claimObstacles, doubtObstacles, noReading, rowObstacles, timeObstacles } from "./obstacles.ts";
import { type CheckInput, type ClaimRows, claimRowsOn, rowsOf } from "./rows.ts";
import { coversTheDay, type NearbyReading, type ReadingsNearDay, readingsNear, readingsNearLatest } from "./timing.ts";
import type { Check, Judgement, VerdictOnDay } from "./verdict.ts";
import { sentence, theOtherBoard } from "./wording.ts";

type Beside = Pick<CheckInput, "others" | "usual">;

/** A caveat can spoil only a claim that would otherwise stand. Beside any other verdict it is a note. */
function caveatChecks(input: CheckInput, outcome: "caveat" | "note"): Check[] {
  return caveatsOf(input).map(({ name, sentence, steps }) => ({ name, outcome, sentence, steps }));
}

function decided(claim: Claim, decision: Decision, beside: Beside): VerdictOnDay {
  const { rows, clause, steps } = decision;
  const input: CheckInput = { claim, own: rows, ...beside, decided: true };
  const stands = decision.verdict === "holds" || decision.verdict === "caveat";
  const [spoiler] = decision.verdict === "holds" ? caveatsOf(input) : [];
  return {
    verdict: spoiler ? "caveat" : decision.verdict,
    reason: sentence(spoiler ? `${clause}, but ${spoiler.but}` : clause),
    checks: [
      { name: claim.kind, outcome: decision.verdict, sentence: sentence(clause), steps },
      ...caveatChecks(input, stands ? "caveat" : "note"),
      ...notesOn(input),
    ],
    shown: rows.at,
    rows: rowsOf(rows),
  };
}

/** A claim with no board of its own has another's figure as its best evidence, so the reason gives it. */
function withOtherPool(reason: string, claim: Claim, other: ClaimRows): string {
  const measurement = other.subject && measure(claim, other);
  if (!measurement || measurement.closeness === "undecided") return reason;
  return `${reason} In another pool, ${theOtherBoard(other.at)} ${measurement.says}.`;
}

function undecided(claim: Claim, view: ReadingsNearDay | null, beside: Beside): VerdictOnDay {
  const nearest = view?.nearby[0];
  const own = nearest ? claimRowsOn(claim, nearest.at) : null;
  const input: CheckInput = { claim, own, ...beside, decided: false };
  const obstacles = [
    ...doubtObstacles(claim, own),
    ...claimObstacles(claim),
    ...(view ? timeObstacles(claim, view) : []),
    ...(own ? rowObstacles(claim, own.at) : []),
  ];
  if (obstacles.length === 0) obstacles.push(noReading(claim, view));
  const elsewhere = beside.others.map(({ at }) => claimRowsOn(claim, at));
  const shown = own ?? elsewhere.find(({ subject }) => subject) ?? elsewhere[0];
  return {
    verdict: "unknown",
    reason: own || !shown ? obstacles[0]!.sentence : withOtherPool(obstacles[0]!.sentence, claim, shown),
    checks: [...obstacles, ...caveatChecks(input, "note"), ...notesOn(input)],
    shown: shown?.at ?? null,
    rows: shown ? rowsOf(shown) : [],
  };
}

/** The verdict on one day. `view` is of the claim's own board, and null if it has none. */
function verdictOn(claim: Claim, view: ReadingsNearDay | null, beside: Beside): VerdictOnDay {
  const decision = view?.day && claimObstacles(claim).length === 0 ? decide(claim, view.nearby) : null;
  return decision ? decided(claim, decision, beside) : undecided(claim, view, beside);
}

export interface ClaimBoards {
  /** The board that the figure comes from. Null for an internal or unstated pool, or a claim with `actual`. */
  pool: Timeline | null;
  compare: Timeline[];
  /** The site's default board, for a claim with `usual`. */
  usual?: Timeline | null | undefined;
}

/** With no day to go by, the latest reading is shown and decides nothing. */
async function readingsFor(timeline: Timeline, day: Day | null): Promise<ReadingsNearDay> {
  return day ? readingsNear(timeline, day) : { ...(await readingsNearLatest(timeline)), day: null };
}

async function nearestOfEach({ pool, compare, usual }: ClaimBoards, day: Day | null): Promise<Beside> {
  const others: NearbyReading[] = [];
  for (const timeline of compare.filter(({ source }) => source !== pool?.source)) {
    others.push(...(await readingsFor(timeline, day)).nearby.slice(0, 1));
  }
  return { others, usual: (usual && (await readingsFor(usual, day)).nearby[0]) ?? null };
}

/** Judges a claim on its own day and on the latest reading, by the rules in docs/checks.md. */
export async function judgeClaim(claim: Claim, boards: ClaimBoards): Promise<Judgement> {
  if (claim.actual !== null) {
    const result = judgeByActual(claim, claim.actual);
    return { onTheDay: result, now: result, wanted: null };
  }
  const { pool } = boards;
  const then = pool && (await readingsFor(pool, claim.date));
  const latest = pool && (await readingsNearLatest(pool));
  const onTheDay = verdictOn(claim, then, await nearestOfEach(boards, claim.date));
  const now = verdictOn(claim, latest, await nearestOfEach(boards, latest?.day ?? null));
  const lacksAReading =
    onTheDay.verdict === "unknown" && claimObstacles(claim).length === 0 && !then?.nearby.some(coversTheDay);
  return {
    onTheDay,
    now,
    wanted: lacksAReading && pool && !isPlaceholder(pool.url) && claim.date ? { url: pool.url, day: claim.date } : null,
  };
}
