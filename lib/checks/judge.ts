import { present } from "../base/collections.ts";
import type { Day } from "../base/days.ts";
import { spaced } from "../base/format.ts";
import type { BoardReading, Timeline } from "../compare/timeline.ts";
import { isPlaceholder } from "../snapshots/address.ts";
import { caveatsOf, checkOf } from "./caveats.ts";
import type { Claim } from "./claim.ts";
import { type CheckInput, claimRowsOn, followRows, NO_ROWS, rowsElsewhere } from "./claim-rows.ts";
import { type Decision, decide } from "./decision.ts";
import { measure } from "./measures.ts";
import { notesOn } from "./notes.ts";
import { changeOfBoard, claimObstacles, type Obstacle, obstaclesTo, unanchored } from "./obstacles.ts";
import { PLAIN, spoiled, verdictOf } from "./outcomes.ts";
import { judgeByActual, judgeByRecord, withRecord } from "./own-figures.ts";
import { judgementOf, verdictNow } from "./summary.ts";
import { coversTheDay, latestReading, type ReadingsNearDay, readingsNear } from "./timing.ts";
import type { Judgement, VerdictOnDay } from "./verdict.ts";
import { dayOfBoard, sentence, theBoard, theOtherBoard } from "./wording.ts";

interface ClaimBoards {
  /** The board that the figure comes from. Null if that is not among the sources, or the claim has `actual`. */
  pool: Timeline | null;
  compare: Timeline[];
  /** The site's default board, for a claim with `usual`. */
  usual?: Timeline | null | undefined;
}

/** A caveat can spoil only a claim that would otherwise stand. Beside any other verdict it is a note. */
function decided(input: CheckInput & Decision): VerdictOnDay {
  const { claim, at, rows, verdict } = input;
  const found = { ...verdictOf(claim.kind, input, theBoard(at, claim)), shown: at, rows };
  const stands = verdict === "holds" || verdict === "caveat";
  const caveats = caveatsOf(input);
  found.checks.push(...caveats.map((caveat) => checkOf(caveat, stands ? "caveat" : "note")), ...notesOn(input));
  const spoiler = caveats.find(({ foremost }) => verdict === "holds" || (stands && foremost));
  if (!spoiler) return found;
  return spoiled(found, spoiler, !spoiler.implied && `${verdict === "holds" ? "But" : "Also,"} ${spoiler.clause}.`);
}

/** It still shows the nearest figures: the claim's own board's, else another's. */
function undecided(input: CheckInput, obstacles: Obstacle[]): VerdictOnDay {
  const { claim, at, others } = input;
  const { name, clause, cell } = obstacles[0]!;
  const shown = at ? input : (others.find(({ subject }) => subject) ?? others[0]);
  const measured = shown?.subject && measure(shown);
  const nearest = measured && measured.closeness !== "undecided" ? measured : null;
  const ownBoard = at && (name === "stale-reading" ? "that copy" : theBoard(at, claim));
  const board = ownBoard ?? (shown && `in a separate contest, ${theOtherBoard(shown.at)}`);
  const figure = (at && nearest?.figure) ?? null;
  const when = at && (name === "no-timely-reading" || name === "undated") ? ` on ${dayOfBoard(at)}` : "";
  return {
    ...PLAIN.unknown,
    verdict: "unknown",
    reason: spaced(sentence(clause), nearest && sentence(`${board} ${nearest.says}`)),
    cell: figure ? `${cell}; shown as ${figure}${when}` : cell,
    figure,
    checks: [
      ...obstacles.map((obstacle) => checkOf(obstacle, "unknown")),
      ...caveatsOf(input).map((caveat) => checkOf(caveat, "note")),
      ...notesOn(input),
    ],
    shown: shown?.at ?? null,
    rows: shown?.rows ?? [],
  };
}

/** The verdict on one day. For `now`, `first` is the claim's own reading, whose rows are followed to the latest. */
async function verdictOn(
  stated: Claim,
  { pool, compare, usual }: ClaimBoards,
  day: Day | null,
  readings: ReadingsNearDay | null,
  first: BoardReading | null,
): Promise<VerdictOnDay> {
  const at = readings?.nearby[0]?.at;
  const own = at ? followRows(stated, first, at) : null;
  const claim = own?.claim ?? stated;
  const others = [];
  for (const timeline of compare)
    if (timeline.source !== pool?.source) others.push(await rowsElsewhere(stated, own, timeline, day));
  const byDefault = usual ? await rowsElsewhere(stated, own, usual, day) : null;
  const context = { claim, others: present(others), usual: byDefault, decided: false };
  const changes = first && at ? changeOfBoard(first, at) : [];
  if (changes.length > 0) return undecided({ ...context, ...NO_ROWS }, changes);
  const isClear = own && [...own.gone, ...claimObstacles(claim), ...unanchored(own)].length === 0;
  const decision = isClear && readings?.day && (await decide(claim, readings, first));
  if (decision) return decided(Object.assign(context, decision, { decided: true }));
  return undecided({ ...context, ...(own ?? NO_ROWS) }, obstaclesTo(claim, readings, own));
}

/** Judges a claim on its own day and on the latest reading, by the rules in docs/checks.md. */
export async function judgeClaim(claim: Claim, boards: ClaimBoards): Promise<Judgement> {
  const { pool } = boards;
  const { actual, record, date } = claim;
  const alone = actual !== null ? judgeByActual(claim, actual) : record && !pool && judgeByRecord(claim, record);
  if (alone) return judgementOf(claim, alone, alone, null);

  const blocked = claimObstacles(claim).length > 0;
  const settles = (at: BoardReading): boolean => blocked || measure(claimRowsOn(claim, at))?.closeness === "matches";
  const then = pool && (await readingsNear(pool, date, settles));
  const onTheDay = withRecord(claim, await verdictOn(claim, boards, date, then, null));
  const latest = pool && (await latestReading(pool));
  const first = then?.nearby.find(({ at }) => at === onTheDay.shown)?.at ?? null;
  const found = withRecord(claim, await verdictOn(claim, boards, latest?.day ?? null, latest, first));
  const lacksAReading = onTheDay.verdict === "unknown" && !blocked && !then?.nearby.some(coversTheDay);
  const wanted = lacksAReading && pool && !isPlaceholder(pool.url) && date ? { url: pool.url, day: date } : null;
  return judgementOf(claim, onTheDay, verdictNow(claim, onTheDay, found, latest?.nearby[0]?.stale), wanted);
}
