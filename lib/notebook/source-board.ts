import { EloAuditError } from "../base/errors.ts";
import type { Board } from "../boards/board.ts";
import { pickBoard } from "../boards/pick-board.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { Fit } from "../votes/fit.ts";
import type { Contents, Evidence } from "./evidence.ts";
import type { SourceEntry } from "./front-matter.ts";

export type FitFacts = Pick<Fit, "method" | "warnings" | "unrated" | "diagnostics" | "headToHead">;

/** A reading's board, or why none of the boards that it holds can be taken. */
type BoardOrRefusal = { board: Board; fit: FitFacts | null } | { refusal: string };

/** Straight from the bodies, with nothing recorded. */
export async function pickFrom(contents: Contents, reading: Reading, entry: SourceEntry): Promise<BoardOrRefusal> {
  if (entry.votes) {
    const fit = await contents.fit(reading, entry.votes);
    return { board: fit.board, fit };
  }
  const boards = await contents.boards(reading, entry.columns);
  try {
    return { board: pickBoard(boards, entry.board ?? null, reading.url), fit: null };
  } catch (error) {
    if (!(error instanceof EloAuditError)) throw error;
    return { refusal: error.message };
  }
}

/** The same, through the evidence. */
export async function pickRecorded(evidence: Evidence, reading: Reading, entry: SourceEntry): Promise<BoardOrRefusal> {
  const { board, columns, votes } = entry;
  if (!votes) {
    return evidence.answer(reading, ["board", board ?? null, columns ?? null], (contents) =>
      pickFrom(contents, reading, entry),
    );
  }
  // A covariance matrix is too large to record, so only the pairs that the audit asks about are.
  let live: Fit;
  const recorded = await evidence.answer(reading, ["fit", votes], async (contents) => {
    live = await contents.fit(reading, votes);
    const { gapMargin, ...board } = live.board;
    const { method, warnings, unrated, diagnostics } = live;
    return { board, covariance: gapMargin !== undefined, method, warnings, unrated, diagnostics };
  });
  const gapMargin = (a: string, b: string): number =>
    evidence.answerNow(reading, ["margin", votes, a, b], () => live.board.gapMargin!(a, b));
  const headToHead: Fit["headToHead"] = (a, b) =>
    evidence.answerNow(reading, ["head-to-head", votes, a, b], () => live.headToHead(a, b));
  return { board: { ...recorded.board, ...(recorded.covariance && { gapMargin }) }, fit: { ...recorded, headToHead } };
}
