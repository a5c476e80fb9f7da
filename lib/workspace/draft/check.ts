import type { Day } from "../../base/days.ts";
import type { Claim } from "../../checks/claim.ts";
import type { Check, Verdict } from "../../checks/verdict.ts";
import type { SettledClaim } from "../../claims/settle.ts";
import type { PageText, TextBlock } from "../../text/page.ts";
import { extractText } from "../../text/text.ts";
import { Workspace } from "../workspace.ts";
import { type Input, openPost } from "./inputs.ts";
import { judgePost, type PostOptions } from "./judge-post.ts";
import type { DraftSource } from "./leaderboards.ts";

export type CheckOptions = PostOptions & ({ text: string } | { post: Input });

export interface CheckedSentence {
  kind: Claim["kind"];
  /** Null for an order. */
  value: number | null;
  /** Rows, or the text's own spelling where no row fits. */
  subject: string | null;
  rival: string | null;
  verdict: Verdict;
  reason: string;
  /** On the latest reading. */
  now: Verdict;
  nowReason: string;
  quote: "found";
  sentence: string;
  /** The title of the leaderboard that it was held against, and its category. */
  board: string | null;
  category: string | null;
  /** Ways of reading it that disagree. */
  choices: string[];
  checks: Check[];
}

export interface CheckResult {
  date: Day | null;
  claims: CheckedSentence[];
  /** Figures that were passed over: of another day, or of a benchmark. */
  leftOut: { kind: Claim["kind"]; value: number | null; sentence: string; why: string }[];
  /** Which boards were chosen, and which could not be found. */
  notices: string[];
}

function checked({ claim, found, choices, judgement }: SettledClaim, sources: DraftSource[]): CheckedSentence {
  const { onTheDay, now } = judgement;
  return {
    kind: claim.kind,
    value: claim.kind === "order" ? null : claim.value,
    subject: claim.subject,
    rival: claim.rival,
    verdict: onTheDay.verdict,
    reason: onTheDay.reason,
    now: now.verdict,
    nowReason: now.reason,
    quote: "found",
    sentence: found.quote,
    board: sources.find(({ source }) => source === claim.pool)?.title ?? null,
    category: claim.category ?? null,
    choices,
    checks: onTheDay.checks,
  };
}

async function typedText(text: string): Promise<PageText> {
  // Pasted text often has Markdown's marks, but plain words need no parser.
  const plain: TextBlock = { text: text.replace(/\s+/g, " ").trim(), kind: "paragraph", page: null };
  if (!/[\n*`<[_]/.test(text)) return { title: null, published: null, blocks: [plain] };
  const bodies = [Buffer.from(text)];
  return extractText({ bodies, contentType: "text/markdown", url: null, label: "The text", transcribed: false });
}

/** Finds and judges the claims in a text or a post, as a draft would. It writes no audit, and stores no file. */
export async function checkClaims(options: CheckOptions): Promise<CheckResult> {
  const workspace = new Workspace(options.workspace);
  const post =
    "text" in options ? await typedText(options.text) : (await openPost(workspace, options.post, options)).content;
  const { day, sources, claims, leftOut, notices } = await judgePost(workspace, post, options, "text" in options);
  return {
    date: day,
    claims: claims.map((claim) => checked(claim, sources)),
    leftOut: leftOut.map(({ found: { kind, value, quote }, why }) => ({ kind, value, sentence: quote, why })),
    notices,
  };
}
