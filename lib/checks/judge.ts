import type { Day } from "../base/days.ts";
import { aliasesAcross } from "../compare/diff-boards.ts";
import type { BoardReading, Timeline } from "../compare/timeline.ts";
import { rowFinder } from "../names/match-rows.ts";
import { isPlaceholder } from "../snapshots/address.ts";
import { type CheckInput, caveatsOf, type Objection, type OtherRows } from "./caveats.ts";
import type { Claim } from "./claim.ts";
import { type Decision, decide } from "./decision.ts";
import { measure } from "./measures.ts";
import { notesOn } from "./notes.ts";
import { claimObstacles, type Obstacle, obstaclesTo, unanchored } from "./obstacles.ts";
import { judgeByActual, judgeByRecord } from "./own-figures.ts";
import { claimedPlace } from "./places.ts";
import { type ClaimRows, claimRowsOn, followRows, rowsNamed, rowsOf, withNames } from "./rows.ts";
import { GONE, headlineOf, labelNow, meaningOf, movementOf, summaryOf } from "./summary.ts";
import { coversTheDay, isTimely, latestReading, type ReadingsNearDay, readingsNear } from "./timing.ts";
import type { Check, Gist, Judgement, VerdictOnDay } from "./verdict.ts";
import { dayOfBoard, describeSetting, redirected, sentence, theBoard, theOtherBoard } from "./wording.ts";

interface ClaimBoards {
  /** The board that the figure comes from. Null if that is not among the sources, or the claim has `actual`. */
  pool: Timeline | null;
  compare: Timeline[];
  /** The site's default board, for a claim with `usual`. */
  usual?: Timeline | null | undefined;
}

const UNSETTLED: Gist = { label: "Not settled", predicate: "is not settled by the leaderboard" };

/** A caveat can spoil only a claim that would otherwise stand. Beside any other verdict it is a note. */
function caveatChecks(caveats: (Objection & { name: string })[], outcome: "caveat" | "note"): Check[] {
  return caveats.map(({ name, clause, detail = "", steps = [] }) => {
    return { name, outcome, sentence: `${sentence(clause)} ${detail}`.trim(), steps };
  });
}

function decided(
  input: CheckInput,
  { verdict, at, rows, says, clause, gist, cell, figure, steps }: Decision,
): VerdictOnDay {
  const { claim } = input;
  const stands = verdict === "holds" || verdict === "caveat";
  const caveats = caveatsOf(input);
  const spoiler = caveats.find(({ foremost }) => verdict === "holds" || (stands && foremost));
  const measured = sentence(`${theBoard(at, claim)} ${says}, ${clause}`);
  const checks = [
    { name: claim.kind, outcome: verdict, sentence: measured, steps },
    ...caveatChecks(caveats, stands ? "caveat" : "note"),
  ];
  return {
    ...summaryOf(spoiler ? "caveat" : verdict, spoiler ?? gist ?? (verdict === "unknown" ? UNSETTLED : undefined)),
    reason:
      spoiler && !spoiler.implied
        ? `${measured} ${verdict === "holds" ? "But" : "Also,"} ${spoiler.clause}.`
        : measured,
    ...{ cell, figure, checks: [...checks, ...notesOn(input)], shown: at, rows: rowsOf(rows) },
  };
}

/** It still shows the nearest figures: the claim's own board's, else another's. */
function undecided(input: CheckInput, obstacles: Obstacle[]): VerdictOnDay {
  const { claim, own, others } = input;
  const shown = own ?? others.find(({ subject }) => subject) ?? others[0];
  const measured = shown?.subject && measure(shown);
  const nearest = measured && measured.closeness !== "undecided" ? measured : null;
  const [{ name, clause, cell }] = obstacles as [Obstacle];
  const ownBoard = own && (name === "stale-reading" ? "that copy" : theBoard(own.at, claim));
  const board = shown && (ownBoard ?? `in a separate contest, ${theOtherBoard(shown.at)}`);
  const beside = nearest && sentence(`${board} ${nearest.says}`);
  const figure = (own && nearest?.figure) ?? null;
  const checks = obstacles.map(
    ({ name, clause }): Check => ({ name, outcome: "unknown", sentence: sentence(clause), steps: [] }),
  );
  return {
    ...summaryOf("unknown"),
    reason: beside ? `${sentence(clause)} ${beside}` : sentence(clause),
    cell: figure
      ? `${cell}; shown as ${figure}${name === "no-timely-reading" || name === "undated" ? ` on ${dayOfBoard(own!.at)}` : ""}`
      : cell,
    figure,
    checks: [...checks, ...caveatChecks(caveatsOf(input), "note"), ...notesOn(input)],
    shown: shown?.at ?? null,
    rows: shown ? rowsOf(shown) : [],
  };
}

/** Another board on `day`. Its rows are followed from its own reading nearest to the claim, since ids are each board's own. */
async function otherRows(
  stated: Claim,
  own: ClaimRows | null,
  timeline: Timeline,
  day: Day | null,
): Promise<OtherRows[]> {
  const [nearest] = (await readingsNear(timeline, day)).nearby;
  if (!nearest) return [];
  const [first] = (await readingsNear(timeline, stated.date)).nearby;
  const rows = followRows(stated, first?.at ?? null, nearest.at);
  if (rows.gone.some((name) => rowsNamed(nearest.at.board, name).length > 0)) return [];
  const { board } = nearest.at;
  const find = rowFinder(board, own ? aliasesAcross(own.at.board, board) : (board.aliases ?? {}));
  const spelledHere = (claim: Claim): ClaimRows =>
    claimRowsOn(
      withNames(claim, (name) => find(name)?.name ?? name),
      nearest.at,
    );
  // A board that has listed a row only since it was renamed knows it by the new name.
  const found = [rows, spelledHere(rows.claim), spelledHere(own?.claim ?? stated)];
  return [{ ...found.sort((a, b) => rowsOf(b).length - rowsOf(a).length)[0]!, timely: isTimely(nearest), find }];
}

/** Why the latest reading may not be of the same contest as the one of the claim's day. */
function changeOfBoard(first: BoardReading, at: BoardReading): Obstacle | null {
  const moved = redirected(at) !== redirected(first) && redirected(at);
  if (moved) return { name: "moved", clause: moved, cell: "Address has moved" };
  const differs = ([key, value]: [string, unknown]): boolean => (first.board.settings[key] ?? value) !== value;
  const settings = Object.fromEntries(Object.entries(at.board.settings).filter(differs));
  if (Object.keys(settings).length === 0) return null;
  const clause = `the leaderboard is now rated ${describeSetting({ ...at.board, settings })}, so it is another contest`;
  return { name: "new-setting", clause, cell: "Setting has changed" };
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
  const others: OtherRows[] = [];
  for (const timeline of compare)
    if (timeline.source !== pool?.source) others.push(...(await otherRows(stated, own, timeline, day)));
  const [byDefault = null] = usual ? await otherRows(stated, own, usual, day) : [];
  const inputOn = (own: ClaimRows | null, decided: boolean): CheckInput => {
    return { claim: own?.claim ?? claim, own, place: own && claimedPlace(own), others, usual: byDefault, decided };
  };
  const change = first && at && changeOfBoard(first, at);
  if (change) return undecided(inputOn(null, false), [change]);
  const decidable = readings?.day && !own?.gone.length && claimObstacles(claim).length === 0 && !unanchored(claim, at);
  const decision = decidable && (await decide(claim, readings, first));
  if (decision) return decided(inputOn(decision.rows, true), decision);
  return undecided(inputOn(own, false), obstaclesTo(claim, readings, own, own?.gone ?? []));
}

/** A board decides the verdict, but games that do not give the post's own figure are a caveat. */
function withRecord(claim: Claim, byBoard: VerdictOnDay): VerdictOnDay {
  if (!claim.record) return byBoard;
  const { verdict, reason, checks: ofGames } = judgeByRecord(claim, claim.record);
  const spoils = verdict === "fails" && byBoard.verdict === "holds";
  const checks = [...byBoard.checks, { ...ofGames[0]!, outcome: spoils ? ("caveat" as const) : ("note" as const) }];
  if (!spoils) return { ...byBoard, checks };
  const gist = { label: "Games disagree", predicate: "does not follow from the games that the post reports" };
  return { ...byBoard, ...summaryOf("caveat", gist), reason: `${byBoard.reason} ${reason}`, checks };
}

/** Judges a claim on its own day and on the latest reading, by the rules in docs/checks.md. */
export async function judgeClaim(claim: Claim, boards: ClaimBoards): Promise<Judgement> {
  const { pool } = boards;
  const { actual, record, date } = claim;
  const alone = actual !== null ? judgeByActual(claim, actual) : record && !pool && judgeByRecord(claim, record);
  if (alone) {
    const movement = movementOf(claim, alone, alone);
    return {
      onTheDay: alone,
      now: alone,
      headline: headlineOf(claim, alone, alone),
      meaning: meaningOf(claim, alone),
      movement,
      wanted: null,
    };
  }

  const blocked = claimObstacles(claim).length > 0;
  const settles = (at: BoardReading): boolean => blocked || measure(claimRowsOn(claim, at))?.closeness === "matches";
  const then = pool && (await readingsNear(pool, date, settles));
  const onTheDay = withRecord(claim, await verdictOn(claim, boards, date, then, null));
  const latest = pool && (await latestReading(pool));
  const first = then?.nearby.find(({ at }) => at === onTheDay.shown)?.at ?? null;
  const found = withRecord(claim, await verdictOn(claim, boards, latest?.day ?? null, latest, first));
  const label = labelNow(claim, onTheDay, found);
  const isRepeat = latest?.nearby[0]?.stale && found.figure && found.reason !== onTheDay.reason;
  const now = {
    ...found,
    label,
    reason: found.reason + (isRepeat ? " That copy only repeats earlier ones, so it may be out of date." : ""),
    cell: label === GONE ? null : found.verdict === "unknown" ? found.cell : (found.figure ?? found.cell),
  };
  const lacksAReading = onTheDay.verdict === "unknown" && !blocked && !then?.nearby.some(coversTheDay);
  return {
    onTheDay,
    now,
    headline: headlineOf(claim, onTheDay, now),
    meaning: meaningOf(claim, onTheDay),
    movement: movementOf(claim, onTheDay, now),
    wanted: lacksAReading && pool && !isPlaceholder(pool.url) && date ? { url: pool.url, day: date } : null,
  };
}
