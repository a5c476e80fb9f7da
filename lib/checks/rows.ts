import { groupBy, oncePer } from "../base/collections.ts";
import type { Board, Row } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { rowFinder, sameRow } from "../names/match-rows.ts";
import { type Gap, gapBetween, hasInterval } from "../ratings/gap.ts";
import type { Worked } from "../ratings/working.ts";
import type { Claim } from "./claim.ts";

/** A claim's rows on one reading. A row is null if the claim names none, or the board has not exactly one so named. */
export interface ClaimRows {
  /** With the names that this reading gives its rows. */
  claim: Claim;
  at: BoardReading;
  subject: Row | null;
  rival: Row | null;
  /** Subject minus rival. Null on a board whose ratings are another setting's. */
  gap: Worked<Gap> | null;
}

/** A board's rows by some key of theirs, so that no claim has to go through them all. */
export function indexBy<Key>(keyOf: (row: Row) => Key): (rows: Row[]) => Map<Key, Row[]> {
  return oncePer((rows) => groupBy(rows, keyOf));
}

const byName = indexBy(({ name }): string | null => name);
const byRank = indexBy(({ rank }) => rank);

export const rowsNamed = ({ rows }: Board, name: string | null): Row[] => byName(rows).get(name) ?? [];

/** The rows with the same printed rank as this one, itself included. */
export const rowsRanked = ({ rows }: Board, { rank }: Row): Row[] => byRank(rows).get(rank) ?? [];

/** What a board gives for at least one of its rows. */
export const figuresGiven: (board: Board) => Record<"ranks" | "votes" | "intervals", boolean> = oncePer(({ rows }) => ({
  ranks: rows.some(({ rank }) => rank !== null),
  votes: rows.some(({ votes }) => votes !== null),
  intervals: rows.some(hasInterval),
}));

/** A name's words in lower case, each between spaces. */
export function wordsIn(name: string): string {
  return ` ${name.toLowerCase()} `.replace(/[^\p{L}\p{N}.]+/gu, " ");
}

export function soleRow(board: Board, name: string | null): Row | null {
  const rows = rowsNamed(board, name);
  return rows.length === 1 ? rows[0]! : null;
}

export function gapOn(board: Board, subject: Row, rival: Row): Worked<Gap> {
  return gapBetween(subject, rival, board.gapMargin?.(subject.name, rival.name));
}

export function pairedOn(claim: Claim, at: BoardReading, subject: Row | null, rival: Row | null): ClaimRows {
  const rated = subject && rival && subject.name !== rival.name && !at.board.ranksOnly;
  return { claim, at, subject, rival, gap: rated ? gapOn(at.board, subject, rival) : null };
}

/** The claim with other names for its rows. It keeps the post's own, to speak of them by. */
export function withNames(claim: Claim, rename: (name: string) => string): Claim {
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
  const aliased = new Set(
    Object.entries(board.aliases ?? {}).flatMap((pair) => pair.map((name) => name.toLowerCase())),
  );
  const find = rowFinder(board, board.aliases ?? {});
  return (name: string): string => (aliased.has(name.toLowerCase()) && find(name)?.name) || name;
});

export function claimRowsOn(stated: Claim, at: BoardReading): ClaimRows {
  const claim = at.board.aliases ? withNames(stated, listedName(at.board)) : stated;
  return pairedOn(claim, at, soleRow(at.board, claim.subject), soleRow(at.board, claim.rival));
}

export function rowsOf({ subject, rival }: ClaimRows): Row[] {
  return [...new Set([subject, rival])].filter((row) => row !== null);
}

/** The rows without which there is no verdict. `released` is not one: a board may never list what shipped. */
export function namesNeeded({ subject, rival, among }: Claim): string[] {
  return [...new Set([subject, rival, ...(among ?? [])])].filter((name) => name !== null);
}

/** The rows that a claim was about, as a later reading names them. `gone` are those that it no longer lists. */
export function followRows(claim: Claim, first: BoardReading | null, at: BoardReading): ClaimRows & { gone: string[] } {
  const later = (name: string): string | null => {
    const row = first && soleRow(first.board, listedName(first.board)(name));
    return row ? (sameRow(row, first.board, at.board)?.name ?? null) : name;
  };
  const followed = withNames(claim, (name) => later(name) ?? name);
  const gone = namesNeeded(claim).filter((name) => later(name) === null);
  // A name that has passed to another row must not lend that row's figures to the claim.
  return { ...(gone.length > 0 ? pairedOn(followed, at, null, null) : claimRowsOn(followed, at)), gone };
}
