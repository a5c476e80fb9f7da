import { oncePer, present, unique } from "../base/collections.ts";
import type { Day } from "../base/days.ts";
import type { Board, Row } from "../boards/board.ts";
import { aliasesAcross } from "../compare/diff-boards.ts";
import type { BoardReading, Timeline } from "../compare/timeline.ts";
import { rowFinder, sameRow } from "../names/match-rows.ts";
import type { Gap } from "../ratings/gap.ts";
import type { Worked } from "../ratings/working.ts";
import type { Claim } from "./claim.ts";
import { claimedPlace, fieldOf, labOf, type RowPlace } from "./places.ts";
import { gapOn, rowsNamed, soleRow } from "./rows.ts";
import { isTimely, readingsNear } from "./timing.ts";

/** A claim on one reading. A row is null if the claim names none, or the board has not exactly one so named. */
export interface ClaimRows {
  /** With the names that this reading gives its rows. */
  claim: Claim;
  at: BoardReading;
  board: Board;
  subject: Row | null;
  rival: Row | null;
  /** Those of the two that are there. */
  rows: Row[];
  /** Subject minus rival. Null on a board whose ratings are another setting's. */
  gap: Worked<Gap> | null;
  /** Where the subject of a rank claim stands. */
  place: RowPlace | null;
}

/** On a board other than the claim's own. */
export type OtherRows = ClaimRows & { timely: boolean; find(name: string): Row | null };

/** In place of the rows of a claim that has no board, or one that was not read. */
export const NO_ROWS = { at: null, board: null, subject: null, rival: null, rows: [] as Row[], gap: null, place: null };

/** All that a caveat or a note may look at: the claim on its own board, and on the others. */
export type CheckInput = (ClaimRows | typeof NO_ROWS) & {
  claim: Claim;
  /** Each compare board, and the site's default board. */
  others: OtherRows[];
  usual: OtherRows | null;
  /** Whether the claim was measured on its own board, rather than stopped by an obstacle. */
  decided: boolean;
};

/** For a place among labs, the row that stands for this one's lab. It may be another on each reading. */
function bestOfLab(claim: Claim, board: Board, { maker }: Row): Row | undefined {
  return claim.per && fieldOf(claim, board).rows.find((row) => labOf(row.maker) === labOf(maker));
}

export function pairedOn(claim: Claim, at: BoardReading, subject: Row | null, rival: Row | null): ClaimRows {
  const { board } = at;
  const best = subject && bestOfLab(claim, board, subject);
  if (best && best !== subject) return pairedOn({ ...claim, subject: best.name }, at, best, rival);
  const rated = subject && rival && subject.name !== rival.name && !board.ranksOnly;
  const gap = rated ? gapOn(board, subject, rival) : null;
  const place = subject && claimedPlace(claim, at, subject);
  return { claim, at, board, subject, rival, rows: present(unique([subject, rival])), gap, place };
}

/** The claim with other names for its rows. It keeps the post's own, to speak of them by. */
function withNames(claim: Claim, rename: (name: string) => string): Claim {
  return {
    ...claim,
    subject: claim.subject && rename(claim.subject),
    rival: claim.rival && rename(claim.rival),
    released: claim.released && rename(claim.released),
    among: claim.among?.map(rename) ?? null,
    named: claim.named ?? claim.subject ?? undefined,
    rivalNamed: claim.rivalNamed ?? claim.rival ?? undefined,
  };
}

/** A claim spells a row exactly as its board does, unless an alias says what else the row has been called. */
const listedName = oncePer((board: Board) => {
  const spellings = Object.entries(board.aliases ?? {}).flat();
  const aliased = new Set(spellings.map((name) => name.toLowerCase()));
  const find = rowFinder(board);
  return (name: string): string => (aliased.has(name.toLowerCase()) && find(name)?.name) || name;
});

export function claimRowsOn(stated: Claim, at: BoardReading): ClaimRows {
  const claim = at.board.aliases ? withNames(stated, listedName(at.board)) : stated;
  return pairedOn(claim, at, soleRow(at.board, claim.subject), soleRow(at.board, claim.rival));
}

/** The rows without which there is no verdict. `released` is not one: a board may never list what shipped. */
export function namesNeeded({ subject, rival, among }: Claim): string[] {
  return unique([subject, rival, ...(among ?? [])]).filter((name) => name !== null);
}

/** `gone` are the rows of an earlier reading that this one no longer lists. */
export type FollowedRows = ClaimRows & { gone: string[] };

/** The rows that a claim was about on its `first` reading, as a later one names them. */
export function followRows(claim: Claim, first: BoardReading | null, at: BoardReading): FollowedRows {
  const later = (name: string): string | null => {
    const row = first && soleRow(first.board, listedName(first.board)(name));
    return row ? ((bestOfLab(claim, at.board, row) ?? sameRow(row, first.board, at.board))?.name ?? null) : name;
  };
  const followed = withNames(claim, (name) => later(name) ?? name);
  const gone = namesNeeded(claim).filter((name) => later(name) === null);
  // A name that has passed to another row must not lend that row's figures to the claim.
  return { ...(gone.length > 0 ? pairedOn(followed, at, null, null) : claimRowsOn(followed, at)), gone };
}

/** Another board on `day`. Its rows are followed from its own reading nearest to the claim, since ids are each board's own. */
export async function rowsElsewhere(
  stated: Claim,
  own: ClaimRows | null,
  timeline: Timeline,
  day: Day | null,
): Promise<OtherRows | null> {
  const [nearest] = (await readingsNear(timeline, day)).nearby;
  if (!nearest) return null;
  const [first] = (await readingsNear(timeline, stated.date)).nearby;
  const followed = followRows(stated, first?.at ?? null, nearest.at);
  const { at, board, gone } = followed;
  if (gone.some((name) => rowsNamed(board, name).length > 0)) return null;
  const find = rowFinder(board, own ? aliasesAcross(own.board, board) : board.aliases);
  const spelledHere = (name: string): string => find(name)?.name ?? name;
  // A board that has listed a row only since it was renamed knows it by the new name.
  const respelled = [followed.claim, own?.claim ?? stated].map((claim) =>
    claimRowsOn(withNames(claim, spelledHere), at),
  );
  const [fullest] = [followed, ...respelled].sort((a, b) => b.rows.length - a.rows.length);
  return { ...fullest!, timely: isTimely(nearest), find };
}
