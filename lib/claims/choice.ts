import { present, unique } from "../base/collections.ts";
import type { Claim } from "../checks/claim.ts";
import { judgeClaim } from "../checks/judge.ts";
import type { Verdict } from "../checks/verdict.ts";
import type { Place } from "./grammar/places.ts";
import type { Statement } from "./grammar/statements.ts";
import type { Interpretation } from "./interpretations.ts";
import { OTHER_SETTING, UNNAMED } from "./pools.ts";
import { withRiders } from "./riders.ts";

/** An interpretation, and how the figure itself fares under it, whatever the caveats and doubts. */
export interface Tried extends Interpretation {
  result: Verdict;
}

export async function tryOut(interpretation: Interpretation): Promise<Tried> {
  const {
    claim: { doubt: _, ...claim },
    pool,
  } = interpretation;
  const { onTheDay } = await judgeClaim(claim, { pool: pool.leaderboard.timeline(pool.category), compare: [] });
  const outcome = onTheDay.checks.find(({ name }) => name === claim.kind)?.outcome ?? "unknown";
  return { ...interpretation, result: outcome === "note" ? "unknown" : outcome };
}

const isTrue = ({ result }: Tried): boolean => result === "holds" || result === "caveat";

/** A rating or a gap that matches to the digit says which row and board it is of, better than any words. */
const isExact = ({ claim: { kind, hedge }, result, strays }: Tried): boolean =>
  (kind === "rating" || (kind === "gap" && !strays)) && !hedge && result === "holds";

/** Of all the rows that a vague name may mean, only one is printed in the claimed place. */
function isPrintedPlace({
  claim: { kind, value, hedge, only },
  party: { row },
  pool: { board },
  strays,
  result,
}: Tried): boolean {
  const field = only ? board.rows.filter(({ open }) => open === (only === "open")) : board.rows;
  const place = (only ? null : row.rank) ?? field.indexOf(row) + 1;
  return kind === "rank" && !hedge && !strays && result === "holds" && place === value;
}

const SURENESS: Interpretation["is"][] = ["plain", "variant", "setting", "possible"];
const surestFirst = (tried: Tried[]): Tried[] =>
  tried.toSorted((a, b) => SURENESS.indexOf(a.is) - SURENESS.indexOf(b.is));

/** The interpretation that the results support. `passage` has the tries of the statements around it. */
function choose(tried: Tried[], exact: Tried[]): Tried | undefined {
  const isPinned = ({ party, pool, strays, rivalIs }: Tried): boolean =>
    !strays &&
    pool.is === "plain" &&
    rivalIs === "plain" &&
    exact.some(
      (each) =>
        each.party.row.name === party.row.name && (each.party.spelling === party.spelling || party.is !== "variant"),
    );
  const pinned = tried.filter(isPinned);
  const meant = [...pinned, ...surestFirst(tried).filter(({ is }) => is !== "possible")].filter(
    (each) => !each.second || isPrintedPlace(each),
  );
  const fitting = meant.find(isTrue);
  const plainest = meant.filter(({ is }) => is === meant[0]!.is);
  return (
    [...meant, ...tried].find(isExact) ??
    tried.find((each) => each.party.isLab && isPrintedPlace(each)) ??
    (fitting && (meant.find(({ is, result }) => is === fitting.is && result === "holds") ?? fitting)) ??
    plainest.find(({ result }) => result === "unknown") ??
    meant[0] ??
    tried.find(isPrintedPlace)
  );
}

function describe({ claim, pool }: Tried): string {
  const rows = claim.rival ? `${claim.subject} against ${claim.rival}` : claim.subject;
  return `${rows} (${present([pool.leaderboard.title, claim.category, claim.scope]).join(", ")})`;
}

/** What users most want to hear: that a claim is true only of a variant, or only under a setting. */
function conditionsOf({ party, pool }: Tried, tried: Tried[], statement: Statement): Partial<Claim> {
  if (tried.some(({ is, result }) => is === "plain" && result === "holds")) return {};
  const released = tried.find((each) => each.party.is === "plain" && !each.strays)?.party.row.name ?? null;
  const usual = tried.find((each) => each.pool.is === "plain")?.pool.leaderboard.source;
  return {
    ...(party.variant && !statement.subjectIsBehind && { variant: party.variant, released }),
    ...(pool.is === "setting" && usual && { usual }),
  };
}

/** A post does not give one model two places on one board, so the one that does not fit was not understood. */
function isSaidOtherwise({ claim }: Tried, passage: Tried[]): boolean {
  const fields = ["kind", "subject", "rival", "pool", "category", "only"] as const;
  const isSame = (other: Claim): boolean => fields.every((field) => other[field] === claim[field]);
  return passage.some((other) => other.is === "plain" && isTrue(other) && !other.claim.hedge && isSame(other.claim));
}

/** The ways of reading a statement, with their results, for its author to choose between. */
export function choicesIn(tried: Tried[]): string[] {
  const said = { holds: "True of", caveat: "True of", fails: "False of", unknown: "Cannot tell of" };
  return unique(tried.map((each) => `${said[each.result]} ${describe(each)}`)).slice(0, 5);
}

export interface Choice {
  claim: Claim;
  place: Place;
  /** Ways of reading it that disagree, for the author to choose between. */
  choices: string[];
}

/** The fields of a statement's claim. Null if no interpretation is more than possible. `passage` are the tries around it. */
export function choiceAmong(tried: Tried[], statement: Statement, passage: Tried[][]): Choice | null {
  const exact = passage.flatMap(
    (each) => surestFirst(each).find((one) => one.claim.kind === "rating" && isExact(one)) ?? [],
  );
  const chosen = choose(tried, statement.guessed ? [] : exact);
  if (!chosen) return null;
  const claim = { ...chosen.claim };
  const { subject, rival } = statement.claim;
  if (subject && subject !== claim.subject && !chosen.strays && !chosen.party.isLab) claim.named = subject;
  const isSpelled = statement.described?.is !== "best" && !chosen.party.isLab;
  if (rival && claim.rival && rival !== claim.rival && isSpelled) claim.rivalNamed = rival;
  if (
    (claim.doubt === UNNAMED || claim.doubt === OTHER_SETTING) &&
    exact.some(({ pool }) => pool.leaderboard === chosen.pool.leaderboard)
  )
    delete claim.doubt;
  const isPinned = exact.some(
    ({ party }) => party.row === chosen.party.row && party.spelling === chosen.party.spelling,
  );
  if (isPinned && claim.doubt === chosen.party.doubt) delete claim.doubt;
  if (statement.unread && !isTrue(chosen)) claim.doubt ??= `the words “${statement.unread}” may change its meaning`;
  if (isTrue(chosen)) {
    const conditioned = { ...claim, ...conditionsOf(chosen, tried, statement) };
    return { claim: withRiders(conditioned, statement.quantifiers ?? {}, chosen), place: chosen.place, choices: [] };
  }
  const contrary =
    chosen.result === "fails"
      ? tried.filter((each) => isTrue(each) && !each.second && !(each.strays && claim.kind === "rating"))
      : [];
  if (contrary.length > 0) claim.doubt = `it is true if the post means ${describe(contrary[0]!)}`;
  else if (isSaidOtherwise(chosen, passage.flat()))
    claim.doubt ??= "the post also gives a figure that fits, so this one may be of something else";
  return { claim, place: chosen.place, choices: contrary.length > 0 ? choicesIn([chosen, ...contrary]) : [] };
}
