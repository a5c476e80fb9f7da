import type { Absent } from "../base/collections.ts";
import { spokenDay } from "../base/days.ts";
import { isFit } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { type Claim, isAboutAGap, isScoped } from "./claim.ts";
import { type FollowedRows, namesNeeded } from "./claim-rows.ts";
import { soleRow } from "./rows.ts";
import { isTimely, type ReadingsNearDay } from "./timing.ts";
import { absence, categoryName, howFar, redirected, settingInWords, theBoard } from "./wording.ts";

/** Why no board can decide a claim. */
export interface Obstacle {
  name: string;
  clause: string;
  /** The same in a few words, for a table. */
  cell: string;
}

const CELLS = {
  "no-actual": "No sizes to compare",
  "internal-pool": "Own tests only",
  "unstated-pool": "No leaderboard named",
  "no-subject": "Unclear which entry",
  "no-rival": "No rival named",
  "no-field": "Unclear who counts",
  "observed-rate": "Ratings cannot show it",
  "other-board": "Its leaderboard was not read",
  "no-reading": "Its leaderboard was not read",
  undated: "The claim has no date",
  "stale-reading": "That day’s copy may be stale",
  "no-timely-reading": "No copy from that day",
  "no-anchor": "The refit has no anchor",
  moved: "Address has moved",
  "new-setting": "Setting has changed",
};
type Name = keyof typeof CELLS;

/** Those that are given a clause, in order. The first is the verdict's reason. */
function obstacles(clauses: { [name in Name]?: string | Absent }): Obstacle[] {
  const applying = (Object.keys(clauses) as Name[]).filter((name) => clauses[name]);
  return applying.map((name) => ({ name, clause: clauses[name] as string, cell: CELLS[name] }));
}

/** What a figure with no rival must be, which a board cannot show. */
const WITHOUT_A_RIVAL: Partial<Record<Claim["kind"], string>> = {
  gap: ", and one leaderboard cannot show a rise over time",
  "win-rate": ", and ratings cannot show a win rate against the whole field",
};

/** What no reading can make up for. */
export function claimObstacles(claim: Claim): Obstacle[] {
  const { kind, pool, subject, rival, scope, basis } = claim;
  const noActual = "a leaderboard does not measure size, and the audit gives no other figure to compare with";
  if (kind === "size") return obstacles({ "no-actual": noActual });
  const lacksRival = isAboutAGap(claim) && (rival === null || rival === subject);
  const lacksField = scope !== null && !isScoped(claim);
  const isCounted = kind === "win-rate" && basis === "observed";
  return obstacles({
    "internal-pool":
      pool === "internal" &&
      "the figure comes from the claimant’s own tests, which no public leaderboard can confirm or refute",
    "unstated-pool": pool === "unstated" && "the claim does not say which leaderboard or test its figure comes from",
    "no-subject": subject === null && kind !== "votes" && "it is not clear which entry the claim is about",
    "no-rival": lacksRival && `the claim names no rival${WITHOUT_A_RIVAL[kind] ?? ""}`,
    "no-field": lacksField && "the claim is about only part of the field, and does not say who is in it",
    "observed-rate":
      isCounted && "ratings cannot confirm or refute a counted win rate, which has its own noise and rule for ties",
  });
}

function timeObstacles(claim: Claim, readings: ReadingsNearDay | null): Obstacle[] {
  if (!readings) {
    const namesABoard = claim.pool !== "internal" && claim.pool !== "unstated" && claim.kind !== "size";
    return obstacles({ "other-board": namesABoard && "the claim is about a leaderboard or test that was not read" });
  }
  const [nearest] = readings.nearby;
  if (!nearest) {
    const category = claim.category ? ` with a “${categoryName(claim)}” category` : "";
    return obstacles({ "no-reading": `there is no usable copy of the leaderboard${category}` });
  }
  if (!readings.day) return obstacles({ undated: "the claim has no date, and a leaderboard changes from day to day" });
  if (isTimely(nearest)) return [];
  const [day, saved] = [spokenDay(readings.day), spokenDay(nearest.at.reading.observed)];
  const stale = `the copy of the leaderboard saved for ${saved} only repeats earlier ones, so nothing shows how it stood on ${day}`;
  const untimely = `no copy of the leaderboard is from within two days of ${day}: the nearest is from ${howFar(nearest.offset)}`;
  return obstacles(nearest.stale ? { "stale-reading": stale } : { "no-timely-reading": untimely });
}

/** Votes give only gaps. Where the ratings sit is a choice, which an anchor makes. */
export function unanchored({ claim, board }: FollowedRows): Obstacle[] {
  const clause =
    "a refit with no anchor gives gaps, and can neither confirm nor refute a rating: that takes “anchor”, set to one row’s published rating";
  return obstacles({ "no-anchor": claim.kind === "rating" && isFit(board) && !board.anchor && clause });
}

function rowObstacles({ claim, at, board, gone }: FollowedRows): Obstacle[] {
  const cell = board.partial ? "Not among those shown" : "Name not found";
  return namesNeeded(claim).flatMap((name) => {
    const passed = `lists another entry under the name ${name}, and not the one that the claim was about`;
    const why = gone.includes(name) && soleRow(board, name) ? passed : absence(board, name, !gone.includes(name));
    return why ? { name: "not-listed", clause: `${theBoard(at, claim)} ${why}`, cell } : [];
  });
}

/** `own` is the nearest reading of the claim's board. */
export function obstaclesTo(claim: Claim, readings: ReadingsNearDay | null, own: FollowedRows | null): Obstacle[] {
  const found = [...claimObstacles(claim), ...timeObstacles(claim, readings)];
  if (own) found.push(...rowObstacles(own), ...unanchored(own));
  const hasRows = own?.subject && (own.rival || !isAboutAGap(claim));
  if (!claim.doubt || hasRows) return found;
  // Where no board or no row is named, the drafter's doubt is the true reason, and the general ones are only guesses.
  const guesses = ["unstated-pool", "other-board", "no-subject", "no-rival"];
  const sure = found.filter(({ name }) => !guesses.includes(name));
  const doubt = { name: "doubt", clause: claim.doubt, cell: found[0]?.cell ?? "Its meaning is unclear" };
  return sure.length === found.length ? [...sure, doubt] : [doubt, ...sure];
}

/** Why the latest reading may not be of the same contest as the one of the claim's day. */
export function changeOfBoard(first: BoardReading, at: BoardReading): Obstacle[] {
  if (redirected(at) && redirected(at) !== redirected(first)) return obstacles({ moved: redirected(at) });
  const changed = Object.entries(at.board.settings).find(([key, is]) => (first.board.settings[key] ?? is) !== is);
  const setting = changed && settingInWords(changed);
  return obstacles({ "new-setting": setting && `the leaderboard is now rated ${setting}, so it is another contest` });
}
