import { describeFigure } from "../../claims/found.ts";
import type { PageText } from "../../text/page.ts";
import { claimSections, headlineOf, leadingClaim, movementSection, openingOf, topSection } from "./article-text.ts";
import { type DraftedClaim, literal } from "./claim-block.ts";
import type { Opened } from "./inputs.ts";
import type { JudgedPost } from "./judge-post.ts";
import type { DraftSource } from "./leaderboards.ts";

const MOST_CLAIMS = 100;
const LONGEST_TITLE = 200;

export interface Article {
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
  "Read each claim against its quote: a verdict rests on the fields, not on the sentence.",
  "Text in backticks is worked out from the claim that it names, at every build. Replace any of it with your own.",
  "Delete the claims that do not matter, with whatever names them, then run: elo-audit build",
);
const UNDATED = comment(
  "TODO The post states no date, so its claims can be held only against the latest reading.",
  "Add the day on which it was published to each claim, as in: date: 2026-10-15",
);
const NO_CLAIMS = comment(
  "TODO No rating claim was found in the post's sentences. Tables and pictures are not read. To add one, write a block",
  "named claim with the fields id, source, quote (or transcribed, for a picture), kind, value, subject and pool.",
);

function sourceLines(name: string, { reading }: Opened<unknown>, fields: Record<string, string | null> = {}): string[] {
  const more = Object.entries(fields).flatMap(([field, text]) => (text ? `    ${field}: ${literal(text)}` : []));
  // A stored reading may have needed a browser too, and so will the next.
  if (reading.origin === "rendered") more.push("    render: true");
  return more.length > 0
    ? [`  ${name}:`, `    url: ${literal(reading.url)}`, ...more]
    : [`  ${name}: ${literal(reading.url)}`];
}

function frontMatter(post: Opened<PageText>, sources: readonly DraftSource[], lead: DraftedClaim | undefined): string {
  // A title is worked out, so a post's own must hold no code span.
  const title = post.content.title?.replaceAll("`", "").slice(0, LONGEST_TITLE) ?? null;
  const head = lead
    ? [`title: ${literal(headlineOf(lead))}`, `summary: ${literal(openingOf(lead, sources))}`]
    : [`title: ${literal(`The rating claims in ${title ? `“${title}”` : "a post"}`)}`];
  const boards = sources.flatMap(({ source, opened, title, board }) => sourceLines(source, opened, { title, board }));
  return ["---", ...head, "sources:", ...sourceLines("post", post, { title }), ...boards, "---"].join("\n");
}

/** An article on a post's claims, which builds as it stands. */
export function articleOf(post: Opened<PageText>, judged: JudgedPost): Article {
  const counts = new Map<string, number>();
  const drafted = judged.claims.slice(0, MOST_CLAIMS).map((settled): DraftedClaim => {
    const { kind } = settled.claim;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return { ...settled, id: `${kind.replace("-", "_")}_${counts.get(kind)}` };
  });
  const lead = leadingClaim(drafted);
  const date = judged.day === post.content.published ? null : judged.day;
  const leftOut = judged.leftOut.flatMap(({ found, why }) => [
    `The ${found.kind} ${describeFigure(found)} was not drafted: ${literal(why).slice(1, -1)}.`,
    `  ${literal(found.quote)}`,
  ]);
  if (judged.claims.length > MOST_CLAIMS)
    leftOut.push(
      `Only the first ${MOST_CLAIMS} claims are here. "elo-audit check" judges all ${judged.claims.length}.`,
    );
  const used = new Set(drafted.flatMap(({ claim, compare }) => [claim.pool, claim.usual, ...compare]));
  const sources = judged.sources.filter(({ source, extra }) => !extra || used.has(source));
  const undated = drafted.length > 0 && judged.day === null;
  const parts = [
    frontMatter(post, sources, lead),
    INTRODUCTION,
    undated && UNDATED,
    drafted.length === 0 && NO_CLAIMS,
    ...claimSections(drafted, sources, date),
    leftOut.length > 0 && comment(...leftOut),
    ...sources.filter(({ extra }) => !extra).map(topSection),
    lead && movementSection(lead, sources),
  ];
  return {
    text: `${parts.filter(Boolean).join("\n\n")}\n`,
    claims: drafted.length,
    leftOut: judged.leftOut.length + judged.claims.length - drafted.length,
    doubts: drafted.filter(({ choices }) => choices.length > 0).length + Number(undated || drafted.length === 0),
  };
}
