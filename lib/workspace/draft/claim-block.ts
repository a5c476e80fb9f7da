import { listOf } from "../../base/format.ts";
import { nearestNames } from "../../base/nearest.ts";
import type { FoundClaim } from "../../claims/found.ts";
import { fence } from "../../report/markdown-text.ts";
import { literal } from "./literal.ts";
import { boardCalled, type DraftBoard, describes } from "./pools.ts";

/** "An experimental build of Tarn 4 reached 1409" is not a claim about the row called Tarn 4. */
const VARIANT =
  /\b(?:experimental|unreleased|pre-?release|variant|edition|(?:version|build|checkpoint) of|(?:thinking|reasoning) (?:mode|on|off|switched|enabled|disabled))\b/i;

const LIKE_COUNT = 0.05;

export interface DraftedClaim {
  markdown: string;
  /** How many of its fields the author is asked to look at. */
  doubts: number;
}

/** The lines of one claim block. A note for the author stands above the field that it is about. */
class Block {
  readonly lines: string[] = [];
  doubts = 0;

  set(field: string, value: string | number | null): void {
    if (value !== null) this.lines.push(`${field}: ${value}`);
  }

  ask(question: string): void {
    this.lines.push(`# TODO ${question}`);
    this.doubts++;
  }
}

/** The one row of that name, or of that name in another case. */
function rowCalled(name: string, rows: readonly string[]): string | null {
  if (rows.includes(name)) return name;
  const alike = new Set(rows.filter((row) => row.toLowerCase() === name.toLowerCase()));
  return alike.size === 1 ? [...alike][0]! : null;
}

function setName(block: Block, field: string, name: string, rows: readonly string[]): void {
  const row = rowCalled(name, rows);
  const candidates = row ? [] : nearestNames(name, new Set(rows)).map(literal);
  if (candidates.length > 0) block.ask(`No row has this name. Is it ${listOf(candidates, "or")}?`);
  block.set(field, literal(row ?? name));
}

function setParties(block: Block, claim: FoundClaim, rows: readonly string[]): void {
  const { kind, subject, rival, impliedSubject, quote } = claim;
  if (subject && (impliedSubject || (VARIANT.test(quote) && rowCalled(subject, rows)))) {
    block.ask(
      impliedSubject
        ? "The sentence does not name its subject. This is a guess:"
        : "The sentence may be about a variant of this row:",
    );
    block.set("# subject", literal(rowCalled(subject, rows) ?? subject));
  } else if (subject) setName(block, "subject", subject, rows);
  else if (kind !== "votes") block.ask("No subject was found in the sentence. Add: subject: NAME");
  if (rival) setName(block, "rival", rival, rows);
  else if (kind === "gap") block.ask("No rival was found in the sentence. If there is one, add: rival: NAME");
}

/** A board is the pool only when the text names it. */
function poolOf({ board, scope, internal }: FoundClaim, boards: readonly DraftBoard[]): DraftBoard | null {
  if (!board || internal) return null;
  return (scope ? boardCalled(`${board} ${scope}`, boards) : null) ?? boardCalled(board, boards);
}

/** Why a claim that names its board is not yet held against it. */
function doubtAbout(claim: FoundClaim, pool: DraftBoard): string | null {
  if (pool.guessedDay)
    return `The board's file has no date. If it stood so on ${pool.guessedDay}, make the pool ${pool.source}. If not, draft again with --board-at.`;
  const unexplained = claim.unexplained.filter((words) => !describes(words, pool)).map(literal);
  if (unexplained.length > 0)
    return `The text also says ${listOf(unexplained, "and")}. If the figure is still this row's, on the whole board, on the post's day, make the pool ${pool.source}.`;
  if (claim.kind !== "votes") return null;
  // The same words give a row's count, the board's total and a week's new votes. Only a likeness tells them apart.
  const row = pool.board.rows.find(({ name }) => name.toLowerCase() === claim.subject?.toLowerCase());
  if (row?.votes && !claim.impliedSubject && Math.abs(claim.value / row.votes - 1) < LIKE_COUNT) return null;
  return `If this is all of one row's votes (with its subject) or the whole board's (with none), make the pool ${pool.source}.`;
}

function setPool(block: Block, claim: FoundClaim, pool: DraftBoard | null, boards: readonly DraftBoard[]): void {
  const { kind, internal, board } = claim;
  if (kind === "size") {
    block.ask("No board measures size. To check it, add the two sizes, as in: actual: 5.6 / 9 - 1");
    block.set("pool", "unstated");
    return;
  }
  const doubt = pool && doubtAbout(claim, pool);
  const chosen = doubt ? null : pool;
  const choices =
    listOf(
      boards.map(({ source }) => source),
      "or",
    ) || "a board that you add under sources";
  if (internal) block.lines.push(`# The text says ${literal(internal)}.`);
  else if (doubt) block.ask(doubt);
  else if (!pool)
    block.ask(
      `The sentence names ${board ? literal(board) : "no board"}. If the figure is from ${choices}, make that the pool.`,
    );
  block.set("pool", chosen?.source ?? (internal ? "internal" : "unstated"));
  const others = boards.filter((other) => other !== chosen).map(({ source }) => source);
  if (others.length > 0) block.set("compare", `[${others.join(", ")}]`);
}

export function claimBlock(id: string, claim: FoundClaim, boards: readonly DraftBoard[]): DraftedClaim {
  const { kind, value, interval, hedge, scope, expected, quote } = claim;
  const pool = poolOf(claim, boards);
  const block = new Block();
  block.set("id", id);
  block.set("source", "post");
  block.set("quote", literal(quote));
  block.set("kind", kind);
  block.set("value", value);
  block.set("interval", interval && `[${interval.join(", ")}]`);
  block.set("hedge", hedge);
  block.set("basis", expected ? "expected" : null);
  setParties(
    block,
    claim,
    (pool ? [pool] : boards).flatMap(({ board }) => board.rows.map(({ name }) => name)),
  );
  if (scope && !(pool && describes(scope, pool))) {
    block.ask("List the rows in this scope (among: [NAME, NAME]), or remove it if the pool is just that.");
    block.set("scope", literal(scope));
  }
  setPool(block, claim, pool, boards);
  return { markdown: fence(block.lines.join("\n"), "claim"), doubts: block.doubts };
}
