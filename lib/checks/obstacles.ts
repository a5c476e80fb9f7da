import { spokenDay } from "../base/days.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { type Claim, isAboutAGap, isScoped } from "./claim.ts";
import { howFar } from "./decision.ts";
import { type ClaimRows, namesNeeded, rowsNamed } from "./rows.ts";
import { isTimely, type ReadingsNearDay } from "./timing.ts";
import { absence, categoryName, theBoard } from "./wording.ts";

/** Why no board can decide a claim. */
export interface Obstacle {
  name: string;
  clause: string;
  /** What a table says in place of the board's figure. */
  cell?: string;
}

/** What no reading can make up for, in the order in which it is given as the reason. */
const IN_THE_CLAIM: (Obstacle & { applies: (claim: Claim) => boolean })[] = [
  {
    name: "no-actual",
    applies: ({ kind }) => kind === "size",
    clause: "a leaderboard does not measure size, and the audit gives no other figure to compare with",
  },
  {
    name: "internal-pool",
    applies: ({ pool, kind }) => pool === "internal" && kind !== "size",
    clause: "the figure comes from the claimant’s own tests, which no public leaderboard can confirm or refute",
    cell: "Own tests only",
  },
  {
    name: "unstated-pool",
    applies: ({ pool, kind }) => pool === "unstated" && kind !== "size",
    clause: "the claim does not say which leaderboard or test its figure comes from, so none can confirm or refute it",
    cell: "No leaderboard named",
  },
  {
    name: "no-subject",
    applies: ({ kind, subject }) => subject === null && kind !== "votes" && kind !== "size",
    clause: "it is not clear which entry on the leaderboard the claim is about",
  },
  {
    name: "no-rival",
    applies: (claim) => isAboutAGap(claim) && (claim.rival === null || claim.rival === claim.subject),
    clause:
      "the claim names no rival, and one leaderboard cannot show a rise over time or a rate against the whole field",
    cell: "No rival named",
  },
  {
    name: "no-field",
    applies: (claim) => claim.scope !== null && !isScoped(claim),
    clause: "the claim is about only part of the field, and who belongs to that part is not stated",
  },
  {
    name: "observed-rate",
    applies: ({ kind, basis }) => kind === "win-rate" && basis === "observed",
    clause:
      "a win rate counted from results has its own noise and its own rule for ties, so ratings cannot confirm or refute it",
  },
];

export const claimObstacles = (claim: Claim): Obstacle[] => IN_THE_CLAIM.filter(({ applies }) => applies(claim));

function timeObstacles(claim: Claim, readings: ReadingsNearDay | null): Obstacle[] {
  if (!readings) {
    const clause = "the claim is about a leaderboard or test that was not read";
    return claim.pool === "internal" || claim.pool === "unstated" || claim.kind === "size"
      ? []
      : [{ name: "other-board", clause, cell: "Not read" }];
  }
  const {
    day,
    nearby: [nearest],
  } = readings;
  if (!nearest) {
    const category = categoryName(claim);
    const clause = `there is no usable copy of the leaderboard${category ? ` with a “${category}” category` : ""}`;
    return [{ name: "no-reading", clause, cell: "Not read" }];
  }
  if (day === null)
    return [{ name: "undated", clause: "the claim has no date, and a leaderboard changes from day to day" }];
  if (isTimely(nearest)) return [];
  if (nearest.stale) {
    const copy = `the copy of the leaderboard saved for ${spokenDay(nearest.at.reading.observed)}`;
    return [
      {
        name: "stale-reading",
        clause: `${copy} only repeats an earlier one, so nothing shows how it stood on ${spokenDay(day)}`,
      },
    ];
  }
  const clause = `no copy of the leaderboard is from within two days of ${spokenDay(day)}: the nearest is from ${howFar(nearest.offset)}`;
  return [{ name: "no-timely-reading", clause }];
}

function rowObstacles(claim: Claim, at: BoardReading, gone: string[]): Obstacle[] {
  const cell = at.board.partial ? "Not among those shown" : "Not listed";
  return namesNeeded(claim).flatMap((name) => {
    const passed = gone.includes(name) && rowsNamed(at.board, name).length === 1;
    const why = passed
      ? `lists another entry under the name ${name}, and not the one that the claim was about`
      : absence(at, name, !gone.includes(name));
    return why ? [{ name: "not-listed", clause: `${theBoard(at, claim)} ${why}`, cell }] : [];
  });
}

/** `own` is the nearest reading of the claim's board, and `gone` the rows of the claim's day that have left it. */
export function obstaclesTo(
  claim: Claim,
  readings: ReadingsNearDay | null,
  own: ClaimRows | null,
  gone: string[],
): Obstacle[] {
  const obstacles = [
    ...claimObstacles(claim),
    ...timeObstacles(claim, readings),
    ...(own ? rowObstacles(claim, own.at, gone) : []),
  ];
  const hasRows = own?.subject && (own.rival || !isAboutAGap(claim));
  if (!claim.doubt || hasRows) return obstacles;
  // Where there is no board or no row, the drafter's doubt is the true reason, and the general ones are only guesses.
  const guesses = ["unstated-pool", "other-board", "no-subject", "no-rival"];
  return [{ name: "doubt", clause: claim.doubt }, ...obstacles.filter(({ name }) => !guesses.includes(name))];
}
