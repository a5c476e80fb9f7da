import { describeFigure } from "../../claims/describe.ts";
import { findClaims } from "../../claims/find.ts";
import type { FoundClaim } from "../../claims/found.ts";
import { fence } from "../../report/markdown-text.ts";
import type { PageText } from "../../text/page.ts";
import { findPassages } from "../../text/passages.ts";
import { claimBlock, type DraftedClaim } from "./claim-block.ts";
import { literal } from "./literal.ts";
import type { DraftBoard } from "./pools.ts";

const MOST_CLAIMS = 100;
const TOP_ROWS = 10;

export interface DraftSource {
  name: string;
  url: string;
  board?: string | undefined;
  render?: boolean | undefined;
}

export interface AuditText {
  text: string;
  /** How many claim blocks it has. */
  claims: number;
  /** How many finds were only listed in a comment. */
  leftOut: number;
  /** How many notes ask the author to decide something. */
  doubts: number;
}

const comment = (...lines: string[]): string => `<!--\n${lines.join("\n")}\n-->`;

const INTRODUCTION = comment(
  "This is a draft. Comments like this one are left out of the report.",
  "Read each claim against its quote and settle each TODO: a verdict rests on the fields, not on the sentence.",
  "Delete the claims that do not matter, write your own text between the blocks, then run: elo-audit build",
);
const UNDATED = comment(
  "TODO The post states no date, so its claims can be held only against the latest reading.",
  "Add the day on which it was published to each claim, as in: date: 2026-10-15",
);
const NO_CLAIMS = comment(
  "TODO No rating claim was found in the post's sentences. Tables and pictures are not read. To add one, write a block",
  "named claim with the fields id, source, quote (or transcribed, for a picture), kind, value, subject and pool.",
);

function frontMatter(title: string | null, sources: readonly DraftSource[]): string {
  const entries = sources.flatMap(({ name, url, board, render }) => {
    const more = [board && `    board: ${literal(board)}`, render && "    render: true"].filter(Boolean);
    return more.length > 0 ? [`  ${name}:`, `    url: ${literal(url)}`, ...more] : `  ${name}: ${literal(url)}`;
  });
  const heading = title ? `The rating claims in “${title.slice(0, 200)}”` : "The rating claims in a post";
  return ["---", `title: ${literal(heading)}`, "sources:", ...entries, "---"].join("\n");
}

/** It names no row, so that it still builds when a later reading has lost one. */
function boardSection({ source }: DraftBoard, alone: boolean): string {
  const table = fence(`board: ${source.replaceAll("-", "_")}\nrows: ${TOP_ROWS}`, "table");
  return `## The top of ${alone ? "the board" : source}\n\n${table}`;
}

function whyLeftOut(claim: FoundClaim, post: PageText): string | null {
  if (claim.past) return "it reads as a figure of an earlier day, so it needs a date of its own";
  return claim.quote.includes("{}") || findPassages(post, claim.quote).length === 0
    ? "its sentence cannot be quoted whole"
    : null;
}

/** An audit of a post's claims, which builds as it stands. */
export function auditText(post: PageText, sources: readonly DraftSource[], boards: readonly DraftBoard[]): AuditText {
  const found = findClaims(post, { names: boards.flatMap(({ board }) => board.rows.map(({ name }) => name)) });
  const drafted: DraftedClaim[] = [];
  const leftOut: string[] = [];
  const counts = new Map<string, number>();
  for (const claim of found.slice(0, MOST_CLAIMS)) {
    const why = whyLeftOut(claim, post);
    if (why) {
      leftOut.push(`The ${claim.kind} ${describeFigure(claim)} was not drafted: ${why}.`, `  ${literal(claim.quote)}`);
      continue;
    }
    counts.set(claim.kind, (counts.get(claim.kind) ?? 0) + 1);
    drafted.push(claimBlock(`${claim.kind.replace("-", "_")}_${counts.get(claim.kind)}`, claim, boards));
  }
  if (found.length > MOST_CLAIMS)
    leftOut.push(`Only the first ${MOST_CLAIMS} finds are here. "elo-audit claims" lists all ${found.length}.`);
  const undated = drafted.length > 0 && post.published === null;
  const parts = [
    frontMatter(post.title, sources),
    INTRODUCTION,
    undated && UNDATED,
    found.length === 0 && NO_CLAIMS,
    ...drafted.map(({ markdown }) => markdown),
    leftOut.length > 0 && comment(...leftOut),
    ...boards.map((board) => boardSection(board, boards.length === 1)),
  ];
  return {
    text: `${parts.filter(Boolean).join("\n\n")}\n`,
    claims: drafted.length,
    leftOut: found.length - drafted.length,
    doubts: drafted.reduce((sum, { doubts }) => sum + doubts, Number(undated || found.length === 0)),
  };
}
