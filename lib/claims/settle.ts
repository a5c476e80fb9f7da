import type { Day } from "../base/days.ts";
import { listOf } from "../base/format.ts";
import type { Claim } from "../checks/claim.ts";
import { judgeClaim } from "../checks/judge.ts";
import type { Judgement } from "../checks/verdict.ts";
import { nearestRows, rowsSpelled } from "../names/spellings.ts";
import { BENCHMARK } from "./board-phrases.ts";
import type { FoundClaim } from "./found.ts";
import { bareClaim, type Interpretation, interpretationsOf } from "./interpretations.ts";
import { type Leaderboard, poolsAt, UNNAMED } from "./pools.ts";
import type { Statement } from "./statements.ts";

/** A statement with its rows and its board decided: the fields of a claim block, and their verdict. */
export interface SettledClaim {
  found: FoundClaim;
  claim: Claim;
  /** The words for its category or setting. */
  topic: string | null;
  compare: string[];
  /** Ways of reading it that disagree, for the author to choose between. */
  choices: string[];
  judgement: Judgement;
}

export interface LeftOut {
  found: FoundClaim;
  /** As a clause. */
  why: string;
}

/** How the figure itself fares, whatever the caveats, best first. */
const RESULTS = ["holds", "caveat", "unknown", "fails"] as const;

interface Tried extends Interpretation {
  result: (typeof RESULTS)[number];
}

async function resultOf(claim: Claim, { pool }: Interpretation): Promise<Tried["result"]> {
  const { doubt: _, ...undoubted } = claim;
  const { onTheDay } = await judgeClaim(undoubted, { pool: pool.leaderboard.timeline(pool.category), compare: [] });
  const outcome = onTheDay.checks.find(({ name }) => name === claim.kind)?.outcome;
  return outcome === "holds" || outcome === "caveat" || outcome === "fails" ? outcome : "unknown";
}

const isTrue = ({ result }: Tried): boolean => result === "holds" || result === "caveat";

/** A rating or a gap that matches to the digit says which row and board it is of, better than any words. */
const isSignature = ({ claim: { kind, hedge }, result }: Tried): boolean =>
  (kind === "rating" || kind === "gap") && !hedge && result === "holds";

/** What a passage's ratings have shown of its names and its board. */
interface Known {
  rows: Set<string>;
  leaderboards: Set<Leaderboard>;
}

function choose(tried: Tried[], known: Known): Tried {
  const pinned = tried.filter(
    ({ party, strays, pool }) => !strays && pool.is === "plain" && known.rows.has(party.row.name),
  );
  const at = (is: Tried["is"]): Tried[] => tried.filter((each) => each.is === is);
  const plain = at("plain").length > 0 ? at("plain") : at("variant");
  const inOrder = [
    ...pinned.filter(({ is, party }) => is !== "possible" || party.is === "possible"),
    ...at("plain"),
    ...at("variant"),
    ...at("setting"),
  ];
  const signed = [...inOrder, ...at("possible").filter(({ strays, claim }) => !strays || claim.kind === "rating")].find(
    isSignature,
  );
  const fitting = inOrder.find(isTrue);
  const better = fitting && inOrder.find(({ is, result }) => is === fitting.is && result === "holds");
  return (
    signed ??
    better ??
    fitting ??
    plain.find(({ result }) => result === "unknown") ??
    pinned[0] ??
    plain[0] ??
    tried[0]!
  );
}

function describe({ claim, pool, result }: Tried): string {
  const rows = claim.rival ? `${claim.subject} against ${claim.rival}` : claim.subject;
  const where = [pool.leaderboard.title, claim.category, claim.scope].filter(Boolean).join(", ");
  return `${rows} (${where}): ${result === "fails" ? "false" : result === "unknown" ? "cannot tell" : "true"}`;
}

/** The interpretation's fields, with what sets it apart from the plain one. */
function fieldsOf(
  chosen: Tried,
  tried: Tried[],
  { claim: found, subjectIsBehind }: Statement,
  known: Known,
): Pick<SettledClaim, "claim" | "choices"> {
  const claim = { ...chosen.claim };
  const { pool, party } = chosen;
  const names = chosen.strays ? { subject: null, rival: found.rival } : found;
  if (names.subject && names.subject !== claim.subject) claim.named = names.subject;
  if (names.rival && claim.rival && names.rival !== claim.rival) claim.rivalNamed = names.rival;
  if (claim.doubt === UNNAMED && known.leaderboards.has(pool.leaderboard)) delete claim.doubt;
  const plain = tried.find(({ is }) => is === "plain");
  if (isTrue(chosen)) {
    const isNoneTrue = !tried.some((each) => each.is === "plain" && each.result === "holds");
    if (party.variant && isNoneTrue && !subjectIsBehind)
      Object.assign(claim, {
        variant: party.variant,
        released: plain && plain.party.row.name !== party.row.name ? plain.party.row.name : null,
      });
    const usual = tried.find((each) => each.pool.is === "plain")?.pool.leaderboard.source;
    if (pool.is === "setting" && usual && isNoneTrue) claim.usual = usual;
    return { claim, choices: [] };
  }
  if (chosen.result === "unknown") return { claim, choices: [] };
  const contrary = tried.filter(isTrue);
  if (contrary.length > 0) {
    claim.doubt = `it is true if the post means ${describe(contrary[0]!).replace(/: true$/, "")}`;
    return { claim, choices: [chosen, ...contrary.slice(0, 4)].map(describe) };
  }
  return { claim, choices: [] };
}

/** The fields of a claim that cannot be held against a board, with the true reason. */
function undecidable(statement: Statement, leaderboards: readonly Leaderboard[], day: Day | null): Claim {
  const { claim: found, place, sentence } = statement;
  const pools = found.internal || found.kind === "size" ? [] : poolsAt(place, sentence, leaderboards, day);
  const names = [found.subject, found.rival].filter((name) => name !== null);
  const pool = pools.find(({ board }) => names.some((name) => rowsSpelled(board, name).length > 0)) ?? pools[0];
  const boards = pool ? [pool.board] : leaderboards.map(({ boards }) => boards.get(null)!);
  const rowFor = (name: string | null): string | null =>
    name &&
    (boards.flatMap((board) => rowsSpelled(board, name, day).filter(({ loose }) => !loose))[0]?.row.name ?? name);
  const claim = {
    ...bareClaim(statement, day, "unstated"),
    subject: rowFor(found.subject),
    rival: rowFor(found.rival),
  };
  if (claim.subject !== found.subject) claim.named = found.subject!;
  if (claim.rival !== found.rival) claim.rivalNamed = found.rival!;
  if (found.internal) return { ...claim, pool: "internal" };
  const said = place.terms.filter(({ type }) => type !== "overall");
  if (found.kind === "size" || (pool ? pool.doubt === UNNAMED : said.length === 0)) return claim;
  if (!pool || (pool.board.ranksOnly && names.every((name) => rowsSpelled(pool.board, name).length > 0))) {
    const words = said.map(({ type, text, on }) =>
      type === "setting" ? `${on ? "with" : "without"} ${text}` : `“${text}”`,
    );
    return {
      ...claim,
      pool: "elsewhere",
      doubt: `the post's figure is for ${[...new Set(words)].join(", ")}, and no leaderboard that was read shows that`,
    };
  }
  const missing = names.find((name) => rowsSpelled(pool.board, name).length === 0);
  const nearest = missing ? nearestRows(pool.board, missing, 2) : [];
  const hint = nearest.length > 0 ? ` (the nearest ${nearest.length > 1 ? "are" : "is"} ${listOf(nearest)})` : "";
  const doubt = missing
    ? `no row on the leaderboard is spelled like “${missing}”${hint}`
    : "the post does not say which model it means";
  const scope = place.only && claim.scope === null ? { scope: place.scope, only: place.only } : {};
  const isTotal =
    found.kind === "votes" &&
    found.subject === null &&
    Math.abs(Math.log(found.value! / (pool.board.totalVotes ?? 0))) < 1;
  const subject = found.kind === "votes" && !isTotal ? (claim.subject ?? "") : claim.subject;
  if (subject === "") return { ...claim, doubt: "the post does not say whose votes it counts" };
  return {
    ...claim,
    ...scope,
    pool: pool.leaderboard.source,
    ...(pool.category && { category: pool.category }),
    doubt,
  };
}

function whyLeftOut({ claim, place }: Statement): string | null {
  if (claim.past) return "it is a figure of an earlier day, so it needs a date of its own";
  const other = place.terms.find(({ type }) => type === "other");
  if (other && (claim.kind === "order" || BENCHMARK.test(other.text)))
    return `it is about ${other.text}, which is not among the leaderboards`;
  return null;
}

async function judged(
  claim: Claim,
  leaderboards: readonly Leaderboard[],
): Promise<Pick<SettledClaim, "compare" | "judgement">> {
  const named = (source: string | undefined): Leaderboard | undefined =>
    leaderboards.find((each) => each.source === source);
  const own = named(claim.pool);
  const isAlike = ({ entry, site, boards }: Leaderboard): boolean =>
    !boards.get(null)!.ranksOnly &&
    (!own || (!claim.category && !claim.usual && entry?.board === own.entry?.board && (!entry || site === own.site)));
  const lists = ({ boards }: Leaderboard): boolean => boards.get(null)!.rows.some(({ name }) => name === claim.subject);
  const compare =
    claim.pool === "elsewhere"
      ? []
      : leaderboards.filter((other) => other !== own && isAlike(other) && (lists(other) || !own));
  const category = claim.category ?? null;
  const judgement = await judgeClaim(claim, {
    pool: own?.timeline(category) ?? null,
    compare: compare.map((other) => other.timeline(null)),
    usual: named(claim.usual)?.timeline(category),
  });
  return { compare: compare.map(({ source }) => source), judgement };
}

const passageOf = ({ sentence }: Statement): unknown[] =>
  sentence ? [sentence, ...sentence.lead].map(({ block }) => block) : [];

/** Judges each statement under every way of reading it, and writes down the one that the results support. */
export async function settle(
  statements: readonly Statement[],
  leaderboards: readonly Leaderboard[],
  day: Day | null,
): Promise<{ claims: SettledClaim[]; leftOut: LeftOut[] }> {
  const leftOut: LeftOut[] = [];
  const triedFor = new Map<Statement, Tried[]>();
  const signatures = new Map<unknown, Tried[]>();
  for (const statement of statements) {
    const { claim: found, sentence } = statement;
    const interpretations =
      found.past || found.internal || found.kind === "size" ? [] : interpretationsOf(statement, leaderboards, day);
    const why = interpretations.length === 0 ? whyLeftOut(statement) : null;
    if (why) {
      leftOut.push({ found, why });
      continue;
    }
    const tried: Tried[] = [];
    for (const each of interpretations) tried.push({ ...each, result: await resultOf(each.claim, each) });
    triedFor.set(statement, tried);
    const signed = found.kind === "rating" && tried.find(isSignature);
    if (signed) signatures.set(sentence?.block, [...(signatures.get(sentence?.block) ?? []), signed]);
  }
  const claims = new Map<string, SettledClaim>();
  for (const [statement, tried] of triedFor) {
    const signed = passageOf(statement).flatMap((block) => signatures.get(block) ?? []);
    const known = {
      rows: new Set(signed.map(({ party }) => party.row.name)),
      leaderboards: new Set(signed.map(({ pool }) => pool.leaderboard)),
    };
    const { claim, choices } =
      tried.length > 0
        ? fieldsOf(choose(tried, known), tried, statement, known)
        : { claim: undecidable(statement, leaderboards, day), choices: [] };
    const parts = statement.place.terms.filter(
      ({ type }) => type === "setting" || (type === "part" && (claim.category || claim.pool === "elsewhere")),
    );
    const topic =
      parts
        .map(({ text, on }) => (on === undefined ? text : `${on ? "with" : "without"} ${text}`).toLowerCase())
        .join(", ") || null;
    const { kind, value, subject, rival, pool, category, only, maker, scope } = claim;
    const key = JSON.stringify([
      kind,
      value,
      subject,
      rival,
      pool,
      category,
      only ?? maker ?? scope,
      pool === "elsewhere" && claim.doubt,
    ]);
    // Of a claim that is made twice, the surer wording is kept.
    if (claims.has(key) && (claim.doubt || !claims.get(key)!.claim.doubt)) continue;
    claims.set(key, { found: statement.claim, claim, topic, choices, ...(await judged(claim, leaderboards)) });
  }
  // A model's overall standing is the news, and its categories are detail.
  const isDetail = ({ claim }: SettledClaim): number => Number(claim.category !== undefined);
  return { claims: [...claims.values()].sort((a, b) => isDetail(a) - isDetail(b)), leftOut };
}
