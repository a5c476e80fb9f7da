import type { Board, Row } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { sameRow } from "../names/match-rows.ts";
import { type Gap, gapBetween } from "../ratings/gap.ts";
import type { Worked } from "../ratings/working.ts";
import type { Claim } from "./claim.ts";

/** A claim's rows on one reading. A row is null if the claim names none, or the board has not exactly one so named. */
export interface ClaimRows {
  at: BoardReading;
  subject: Row | null;
  rival: Row | null;
  /** Subject minus rival. Null on a board whose ratings are another setting's. */
  gap: Worked<Gap> | null;
}

/** `work`, done once for each object however many claims ask. */
export function oncePer<Key extends object, Result>(work: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => (results.has(key) ? results : results.set(key, work(key))).get(key)!;
}

const indexOf = oncePer((rows: Row[]) => {
  const index = new Map<string | null, Row[]>();
  for (const row of rows) (index.get(row.name) ?? index.set(row.name, []).get(row.name)!).push(row);
  return index;
});

export function rowsNamed({ rows }: Board, name: string | null): Row[] {
  return indexOf(rows).get(name) ?? [];
}

export function soleRow(board: Board, name: string | null): Row | null {
  const rows = rowsNamed(board, name);
  return rows.length === 1 ? rows[0]! : null;
}

export function gapOn(board: Board, subject: Row, rival: Row): Worked<Gap> {
  return gapBetween(subject, rival, board.gapMargin?.(subject.name, rival.name));
}

export function pairedOn(at: BoardReading, subject: Row | null, rival: Row | null): ClaimRows {
  const rated = subject && rival && subject.name !== rival.name && !at.board.ranksOnly;
  return { at, subject, rival, gap: rated ? gapOn(at.board, subject, rival) : null };
}

export function claimRowsOn(claim: Claim, at: BoardReading): ClaimRows {
  return pairedOn(at, soleRow(at.board, claim.subject), soleRow(at.board, claim.rival));
}

export function rowsOf({ subject, rival }: ClaimRows): Row[] {
  return [...new Set([subject, rival])].filter((row) => row !== null);
}

/** The rows without which there is no verdict. `released` is not one: a board may never list what shipped. */
export function namesNeeded({ subject, rival, among }: Claim): string[] {
  return [...new Set([subject, rival, ...(among ?? [])])].filter((name) => name !== null);
}

/** The same claim about the same rows, as a later board names them. `gone` are those that it no longer lists. */
export function followRows(claim: Claim, from: Board, to: Board): { claim: Claim; gone: string[] } {
  const later = (name: string): string | null => {
    const row = soleRow(from, name);
    return row ? (sameRow(row, from, to)?.name ?? null) : name;
  };
  const [subject, rival] = [claim.subject, claim.rival].map((name) => name && (later(name) ?? name));
  const followed: Claim = {
    ...claim,
    subject: subject ?? null,
    rival: rival ?? null,
    released: claim.released && (later(claim.released) ?? claim.released),
    among: claim.among?.map((name) => later(name) ?? name) ?? null,
    named: claim.named ?? claim.subject ?? undefined,
    rivalNamed: claim.rivalNamed ?? claim.rival ?? undefined,
  };
  return { claim: followed, gone: namesNeeded(claim).filter((name) => later(name) === null) };
}
