import { dayOf } from "../base/days.ts";
import { counted } from "../base/format.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { type Claim, isScoped } from "./claim.ts";
import { type ClaimRows, isAboutAGap, namesNeeded } from "./rows.ts";
import { isTimely, type ReadingsNearDay } from "./timing.ts";
import type { Check } from "./verdict.ts";
import { absence, sentence, theBoard } from "./wording.ts";

/** What no reading can make up for, in the order in which it is given as the reason. */
const IN_THE_CLAIM: { name: string; applies: (claim: Claim) => boolean; clause: string }[] = [
  {
    name: "no-actual",
    applies: ({ kind }) => kind === "size",
    clause: "a leaderboard does not measure size, and the audit gives no other figure to compare with",
  },
  {
    name: "internal-pool",
    applies: ({ pool, kind }) => pool === "internal" && kind !== "size",
    clause: "the figure comes from the claimant's own evaluation, which no public board can confirm or refute",
  },
  {
    name: "unstated-pool",
    applies: ({ pool, kind }) => pool === "unstated" && kind !== "size",
    clause: "the claim does not say which board or evaluation its figure comes from, so none can confirm or refute it",
  },
  {
    name: "no-subject",
    applies: ({ kind, subject }) => subject === null && kind !== "votes" && kind !== "size",
    clause: "the claim does not say which row of the board it is about",
  },
  {
    name: "no-rival",
    applies: (claim) => isAboutAGap(claim) && (claim.rival === null || claim.rival === claim.subject),
    clause: "the claim names no rival, and one board cannot show a rise over time or a rate against the whole field",
  },
  {
    name: "no-field",
    applies: (claim) => claim.scope !== null && !isScoped(claim),
    clause: "the claim is about only part of the field, and which rows belong to that part is not stated",
  },
  {
    name: "observed-rate",
    applies: ({ kind, basis }) => kind === "win-rate" && basis === "observed",
    clause:
      "a win rate counted from votes has its own noise and its own rule for ties, so ratings cannot confirm or refute it",
  },
];

function obstacle(name: string, clause: string): Check {
  return { name, outcome: "unknown", sentence: sentence(clause), steps: [] };
}

export function noReading({ pool, category }: Claim, view: ReadingsNearDay | null): Check {
  if (pool === "elsewhere" && !view) return obstacle("other-board", "the claim is about a board that was not read");
  const clause = category
    ? `no reading of the board has a “${category}” category`
    : "there is no usable reading of the board";
  return obstacle("no-reading", clause);
}

/** Where there is no board or no row, a doubt is the truest reason. */
export function doubtObstacles(claim: Claim, own: ClaimRows | null): Check[] {
  const hasRows = own?.subject && (own.rival || !isAboutAGap(claim));
  return claim.doubt && !hasRows ? [obstacle("doubt", claim.doubt)] : [];
}

export function claimObstacles(claim: Claim): Check[] {
  return IN_THE_CLAIM.filter(({ applies }) => applies(claim)).map(({ name, clause }) => obstacle(name, clause));
}

export function rowObstacles(claim: Claim, at: BoardReading): Check[] {
  return namesNeeded(claim).flatMap((name) => {
    const why = absence(at, name);
    return why ? [obstacle("not-listed", `${theBoard(at)} ${why}`)] : [];
  });
}

/** "3 days after the claim". */
export function howFar(offset: number): string {
  return `${counted(Math.abs(offset), "day")} ${offset < 0 ? "before" : "after"} the claim`;
}

export function timeObstacles(claim: Claim, view: ReadingsNearDay): Check[] {
  const { day } = view;
  const nearest = view.nearby[0];
  if (!nearest) return [noReading(claim, view)];
  if (day === null) return [obstacle("undated", "the claim has no date, and a board changes from day to day")];
  if (isTimely(nearest)) return [];
  if (nearest.stale) {
    const copy = `the copy of the board imported for ${dayOf(nearest.at.reading.observed)}`;
    return [obstacle("stale-reading", `${copy} only repeats an earlier one, so nothing shows how it stood on ${day}`)];
  }
  const clause = `no reading shows the board within two days of ${day}: the nearest is from ${howFar(nearest.offset)}`;
  return [obstacle("no-timely-reading", clause)];
}
