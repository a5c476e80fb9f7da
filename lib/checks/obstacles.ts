import { spokenDay } from "../base/days.ts";
import { isFit } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { type Claim, isAboutAGap, isScoped } from "./claim.ts";
import { type ClaimRows, namesNeeded, rowsNamed } from "./rows.ts";
import { isTimely, type ReadingsNearDay } from "./timing.ts";
import { absence, categoryName, howFar, theBoard } from "./wording.ts";

/** Why no board can decide a claim. */
export interface Obstacle {
  name: string;
  clause: string;
  /** The same in a few words, for a table. */
  cell: string;
}

/** What a figure with no rival must be, which a board cannot show. */
const WITHOUT_A_RIVAL: Partial<Record<Claim["kind"], string>> = {
  gap: ", and one leaderboard cannot show a rise over time",
  "win-rate": ", and ratings cannot show a win rate against the whole field",
};

/** What no reading can make up for, in the order in which it is given as the reason. */
export function claimObstacles(claim: Claim): Obstacle[] {
  const { kind, pool, subject, rival } = claim;
  if (kind === "size") {
    const clause = "a leaderboard does not measure size, and the audit gives no other figure to compare with";
    return [{ name: "no-actual", clause, cell: "No sizes to compare" }];
  }
  return [
    pool === "internal" && {
      name: "internal-pool",
      clause: "the figure comes from the claimant’s own tests, which no public leaderboard can confirm or refute",
      cell: "Own tests only",
    },
    pool === "unstated" && {
      name: "unstated-pool",
      clause: "the claim does not say which leaderboard or test its figure comes from",
      cell: "No leaderboard named",
    },
    subject === null &&
      kind !== "votes" && {
        name: "no-subject",
        clause: "it is not clear which entry the claim is about",
        cell: "Unclear which entry",
      },
    isAboutAGap(claim) &&
      (rival === null || rival === subject) && {
        name: "no-rival",
        clause: `the claim names no rival${WITHOUT_A_RIVAL[kind] ?? ""}`,
        cell: "No rival named",
      },
    claim.scope !== null &&
      !isScoped(claim) && {
        name: "no-field",
        clause: "the claim is about only part of the field, and does not say who is in it",
        cell: "Unclear who counts",
      },
    kind === "win-rate" &&
      claim.basis === "observed" && {
        name: "observed-rate",
        clause: "ratings cannot confirm or refute a counted win rate, which has its own noise and rule for ties",
        cell: "Ratings cannot show it",
      },
  ].filter((obstacle) => obstacle !== false);
}

function timeObstacles(claim: Claim, readings: ReadingsNearDay | null): Obstacle[] {
  if (!readings) {
    const clause = "the claim is about a leaderboard or test that was not read";
    return claim.pool === "internal" || claim.pool === "unstated" || claim.kind === "size"
      ? []
      : [{ name: "other-board", clause, cell: "Its leaderboard was not read" }];
  }
  const {
    day,
    nearby: [nearest],
  } = readings;
  if (!nearest) {
    const category = categoryName(claim);
    const clause = `there is no usable copy of the leaderboard${category ? ` with a “${category}” category` : ""}`;
    return [{ name: "no-reading", clause, cell: "Its leaderboard was not read" }];
  }
  if (day === null)
    return [
      {
        name: "undated",
        clause: "the claim has no date, and a leaderboard changes from day to day",
        cell: "The claim has no date",
      },
    ];
  if (isTimely(nearest)) return [];
  if (nearest.stale) {
    const copy = `the copy of the leaderboard saved for ${spokenDay(nearest.at.reading.observed)}`;
    const clause = `${copy} only repeats earlier ones, so nothing shows how it stood on ${spokenDay(day)}`;
    return [{ name: "stale-reading", clause, cell: "That day’s copy may be stale" }];
  }
  const clause = `no copy of the leaderboard is from within two days of ${spokenDay(day)}: the nearest is from ${howFar(nearest.offset)}`;
  return [{ name: "no-timely-reading", clause, cell: "No copy from that day" }];
}

/** Votes give only gaps. Where the ratings sit is a choice, which an anchor makes. */
export function unanchored({ kind }: Claim, at: BoardReading | undefined): Obstacle | null {
  if (kind !== "rating" || !at || !isFit(at.board) || at.board.anchor) return null;
  const clause =
    "a refit with no anchor gives gaps, and can neither confirm nor refute a rating: that takes “anchor”, set to one row’s published rating";
  return { name: "no-anchor", clause, cell: "The refit has no anchor" };
}

function rowObstacles(claim: Claim, at: BoardReading, gone: string[]): Obstacle[] {
  const cell = at.board.partial ? "Not among those shown" : "Name not found";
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
    unanchored(claim, own?.at) ?? [],
  ].flat();
  const hasRows = own?.subject && (own.rival || !isAboutAGap(claim));
  if (!claim.doubt || hasRows) return obstacles;
  // Where no board or no row is named, the drafter's doubt is the true reason, and the general ones are only guesses.
  const guesses = ["unstated-pool", "other-board", "no-subject", "no-rival"];
  const sure = obstacles.filter(({ name }) => !guesses.includes(name));
  const doubt = { name: "doubt", clause: claim.doubt, cell: obstacles[0]?.cell ?? "Its meaning is unclear" };
  return sure.length === obstacles.length ? [...sure, doubt] : [doubt, ...sure];
}
