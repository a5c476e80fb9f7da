import { present, unique } from "../base/collections.ts";
import type { Day } from "../base/days.ts";
import { spaced } from "../base/format.ts";
import type { Board } from "../boards/board.ts";
import type { Claim } from "../checks/claim.ts";
import { rowsSpelled } from "../names/spellings.ts";
import type { Term } from "./dictionary.ts";
import type { Statement } from "./grammar/statements.ts";
import { bareClaim } from "./interpretations.ts";
import { type Leaderboard, poolsAt, UNNAMED } from "./pools.ts";

export const wordsFor = ({ text, key, on }: Term): string =>
  text.startsWith("@") ? key : on === undefined ? text : `${on ? "with" : "without"} ${text}`;

/** "Math on Chatbot Arena with style control". */
function placeInWords(terms: Term[]): string {
  const words = (...types: Term["type"][]): string[] =>
    unique(terms.filter(({ type }) => types.includes(type)).map(wordsFor));
  const [parts, boards, sites] = [words("part"), words("board", "other"), words("site")];
  const board =
    boards.length > 0 && sites[0] !== "Arena" && sites.length > 0
      ? `${sites[0]}’s ${boards[0]}`
      : (boards[0] ?? sites[0]);
  return spaced(present([parts.join(" "), board]).join(" on "), ...words("setting"));
}

/** The fields of a claim that cannot be held against a board, with the true reason. */
export function undecidable(statement: Statement, leaderboards: readonly Leaderboard[], day: Day | null): Claim {
  const { claim: found, place, sentence } = statement;
  const { kind, subject, rival, internal, value } = found;
  const rowOn = (board: Board, name: string): string | undefined =>
    rowsSpelled(board, name, day).find(({ loose }) => !loose)?.row.name;
  const names = [subject, rival].filter((name) => name !== null);
  const pools =
    internal || kind === "size"
      ? []
      : poolsAt(place, sentence, leaderboards, day)
          .filter(({ unhinted }) => !unhinted)
          .sort((a, b) => Number(a.board.ranksOnly ?? 0) - Number(b.board.ranksOnly ?? 0));
  const pool = pools.find(({ board }) => names.some((name) => rowOn(board, name))) ?? pools[0];
  const boards = pool ? [pool.board] : leaderboards.map((leaderboard) => leaderboard.boards.get(null)!);
  const rowFor = (name: string | null): string | null =>
    name && (boards.map((board) => rowOn(board, name)).find(Boolean) ?? name);
  const claim = {
    ...bareClaim(statement, day, internal ? "internal" : "unstated"),
    subject: rowFor(subject),
    rival: rowFor(rival),
  };
  if (claim.subject !== subject) claim.named = subject!;
  if (claim.rival !== rival) claim.rivalNamed = rival!;

  const said = place.terms.filter(({ type }) => type !== "overall");
  if (internal || kind === "size" || (pool ? pool.doubt === UNNAMED : said.length === 0)) return claim;
  const missing = pool && names.find((name) => !rowOn(pool.board, name));
  if (!pool || (pool.board.ranksOnly && !missing))
    return {
      ...claim,
      pool: "elsewhere",
      doubt: `the claim is about ${placeInWords(said)}, which is not among the leaderboards that were read`,
    };
  if (statement.quantifiers?.labs)
    return {
      ...claim,
      pool: "elsewhere",
      doubt: `the claim is a place among labs, and the leaderboard names no lab for ${subject}`,
    };
  // With no subject a count is held against the board's total, which only a count of that size can be.
  const isTotal = Math.abs(Math.log(value! / (pool.board.totalVotes ?? 0))) < 1;
  if (kind === "votes" && !missing && !isTotal)
    return { ...claim, doubt: "the post does not say whose votes it counts" };
  const placed: Claim = {
    ...claim,
    ...((place.only || place.maker) &&
      claim.scope === null && { scope: place.scope, only: place.only, maker: place.maker }),
    ...(pool.category && { category: pool.category }),
    pool: pool.leaderboard.source,
  };
  // Where the rows are listed, it is the words that could not be settled, and any row named would get a verdict.
  if (!missing)
    return { ...placed, subject: null, named: undefined, doubt: "the post does not make plain which model it means" };
  // The check says that a row is missing, since another reading may list it. A doubt must be true of them all.
  const doubt =
    pool.doubt ??
    (place.nearby && `the post may mean ${place.nearby}`) ??
    (statement.unsigned && "the post does not say which of the two is ahead");
  return { ...placed, ...(doubt && { doubt }) };
}
