import type { Board, Row } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { type Gap, gapBetween } from "../ratings/gap.ts";
import type { Worked } from "../ratings/working.ts";
import type { Claim } from "./claim.ts";
import type { NearbyReading } from "./timing.ts";

/** A claim's rows on one reading. A row is null if the claim names none, or the board has not exactly one so named. */
export interface ClaimRows {
  at: BoardReading;
  subject: Row | null;
  rival: Row | null;
  /** Subject minus rival. */
  gap: Worked<Gap> | null;
}

/** All that a caveat or a note may look at. */
export interface CheckInput {
  claim: Claim;
  /** The claim's own board, if it has one that was read. */
  own: ClaimRows | null;
  /** The nearest reading of each compare board. */
  others: NearbyReading[];
  /** The nearest reading of the site's default board. */
  usual: NearbyReading | null;
  /** Whether the claim was measured on `own`, rather than stopped by an obstacle. */
  decided: boolean;
}

const indexes = new WeakMap<Row[], Map<string | null, Row[]>>();

export function rowsNamed({ rows }: Board, name: string | null): Row[] {
  if (!indexes.has(rows)) {
    const index = new Map<string | null, Row[]>();
    for (const row of rows) (index.get(row.name) ?? index.set(row.name, []).get(row.name)!).push(row);
    indexes.set(rows, index);
  }
  return indexes.get(rows)!.get(name) ?? [];
}

export function soleRow(board: Board, name: string | null): Row | null {
  const rows = rowsNamed(board, name);
  return rows.length === 1 ? rows[0]! : null;
}

export function gapOn(board: Board, subject: Row, rival: Row): Worked<Gap> {
  return gapBetween(subject, rival, board.gapMargin?.(subject.name, rival.name));
}

export function claimRowsOn(claim: Claim, at: BoardReading): ClaimRows {
  const subject = soleRow(at.board, claim.subject);
  const rival = soleRow(at.board, claim.rival);
  const rated = subject && rival && subject !== rival && !at.board.ranksOnly;
  return { at, subject, rival, gap: rated ? gapOn(at.board, subject, rival) : null };
}

export function rowsOf({ subject, rival }: ClaimRows): Row[] {
  return [...new Set([subject, rival])].filter((row) => row !== null);
}

/** The rows without which there is no verdict. `released` is not one: a board may never list what shipped. */
export function namesNeeded({ subject, rival, among }: Claim): string[] {
  return [...new Set([subject, rival, ...(among ?? [])])].filter((name) => name !== null);
}

export function isAboutAGap({ kind }: Claim): boolean {
  return kind === "gap" || kind === "order" || kind === "win-rate";
}
