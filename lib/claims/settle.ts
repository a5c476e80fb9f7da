import { cached, unique } from "../base/collections.ts";
import type { Day } from "../base/days.ts";
import type { Claim } from "../checks/claim.ts";
import { judgeClaim } from "../checks/judge.ts";
import type { Judgement } from "../checks/verdict.ts";
import type { TextBlock } from "../text/page.ts";
import { type Choice, choiceAmong, choicesIn, type Tried, tryOut } from "./choice.ts";
import type { FoundClaim } from "./found.ts";
import type { Statement } from "./grammar/statements.ts";
import { interpretationsOf } from "./interpretations.ts";
import { type Leaderboard, poolsAt } from "./pools.ts";
import { BENCHMARK } from "./sketch/board-phrases.ts";
import { undecidable, wordsFor } from "./undecidable.ts";

/** A statement with its rows and its board decided: the fields of a claim block, and their verdict. */
export interface SettledClaim extends Choice {
  found: FoundClaim;
  /** The words for its category or setting. */
  topic: string | null;
  compare: string[];
  judgement: Judgement;
}

export interface LeftOut {
  found: FoundClaim;
  /** As a clause. */
  why: string;
}

function whyLeftOut(
  { claim, place, sentence }: Statement,
  leaderboards: readonly Leaderboard[],
  day: Day | null,
): string | null {
  if (claim.past) return "it is a figure of an earlier day, so it needs a date of its own";
  if (poolsAt(place, sentence, leaderboards, day).length > 0) return null;
  const other = place.terms.find(({ type }) => type === "other");
  return other && (claim.kind === "order" || BENCHMARK.test(other.text)) ? `it is about ${other.text}` : null;
}

/** The other sources that show the same models: the same board under another setting, or any for a claim with none. */
function comparableTo(claim: Claim, own: Leaderboard | undefined, leaderboards: readonly Leaderboard[]): Leaderboard[] {
  if (claim.pool === "elsewhere" || claim.category || claim.usual) return [];
  return leaderboards.filter((other) => {
    const { ranksOnly, rows } = other.boards.get(null)!;
    const isSameBoard = other.entry?.board === own?.entry?.board && (!other.entry || other.site === own?.site);
    return other !== own && !ranksOnly && (!own || (isSameBoard && rows.some(({ name }) => name === claim.subject)));
  });
}

async function settled(
  { claim: found }: Statement,
  choice: Choice,
  leaderboards: readonly Leaderboard[],
): Promise<SettledClaim> {
  const { claim, place } = choice;
  const named = (source: string | undefined): Leaderboard | undefined =>
    leaderboards.find((each) => each.source === source);
  const compare = comparableTo(claim, named(claim.pool), leaderboards);
  const hasPart = claim.category !== undefined || claim.pool === "elsewhere";
  const parts = place.terms.filter(({ type }) => type === "setting" || (type === "part" && hasPart));
  const hasSeveral = new Set(leaderboards.map(({ entry, timeline }) => entry?.board ?? timeline(null).url)).size > 1;
  const board = hasSeveral ? [named(claim.pool)?.title.replace(/ with(?:out)? style control$/, "") ?? []].flat() : [];
  const topic = unique([...board, ...parts.map((term) => wordsFor(term).toLowerCase())]).join(", ") || null;
  const judgement = await judgeClaim(
    { ...claim, topic: topic ?? undefined },
    {
      pool: named(claim.pool)?.timeline(claim.category ?? null) ?? null,
      compare: compare.map((other) => other.timeline(null)),
      usual: named(claim.usual)?.timeline(claim.category ?? null),
    },
  );
  return { ...choice, found, topic, compare: compare.map(({ source }) => source), judgement };
}

const isDisputed = (tried: Tried[]): boolean => new Set(tried.map(({ result }) => result === "fails")).size > 1;

function sameness({ kind, value, subject, rival, pool, category, only, maker, scope, doubt }: Claim): string {
  return JSON.stringify([
    kind,
    value,
    subject,
    rival,
    pool,
    category,
    only ?? maker ?? scope,
    pool === "elsewhere" && doubt,
  ]);
}

/** Judges each statement under every way of reading it, and writes down the one that the results support. */
export async function settle(
  statements: readonly Statement[],
  leaderboards: readonly Leaderboard[],
  day: Day | null,
): Promise<{ claims: SettledClaim[]; leftOut: LeftOut[] }> {
  const leftOut: LeftOut[] = [];
  const tries = new Map<Statement, Tried[]>();
  const triesIn = new Map<TextBlock | undefined, Tried[][]>();
  for (const statement of statements) {
    const { claim: found, sentence, place, bare } = statement;
    const isOfBoard = !found.past && !found.internal && found.kind !== "size";
    const interpretations = isOfBoard ? interpretationsOf(statement, leaderboards, day) : [];
    const why = interpretations.length === 0 ? whyLeftOut(statement, leaderboards, day) : null;
    if (why) leftOut.push({ found, why });

    // "The top comment, with 400 votes": no row, no board, and a figure that anything may have.
    const isAstray =
      leaderboards.length > 0 &&
      interpretations.length === 0 &&
      place.terms.length === 0 &&
      !found.internal &&
      (bare || found.kind === "votes" || found.kind === "order");
    if (why || isAstray) continue;
    const tried = await Promise.all(interpretations.map(tryOut));
    tries.set(statement, tried);
    cached(triesIn, sentence?.block, () => []).push(tried);
  }
  const claims = new Map<string, SettledClaim>();
  for (const [statement, tried] of tries) {
    const { sentence } = statement;
    const passage = new Set(sentence ? [sentence, ...sentence.lead].map(({ block }) => block) : []);
    const around = [...passage].flatMap((block) => triesIn.get(block) ?? []);
    const chosen = choiceAmong(tried, statement, around);
    // An order has no figure. Without its rows there is nothing left of it.
    if (!chosen && tried.length > 0 && statement.claim.kind === "order") continue;
    const choice = chosen ?? {
      claim: undecidable(statement, leaderboards, day),
      place: statement.place,
      choices: isDisputed(tried) ? choicesIn(tried) : [],
    };
    const repeated = claims.get(sameness(choice.claim));
    // Of a claim that is made twice, the surer wording is kept.
    if (repeated && (choice.claim.doubt || !repeated.claim.doubt)) continue;
    claims.set(sameness(choice.claim), await settled(statement, choice, leaderboards));
  }
  // A model's overall standing is the news, and its categories are detail.
  const isDetail = ({ claim }: SettledClaim): number => Number(claim.category !== undefined);
  return { claims: [...claims.values()].sort((a, b) => isDetail(a) - isDetail(b)), leftOut };
}
