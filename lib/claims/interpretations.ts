import type { Day } from "../base/days.ts";
import type { Row } from "../boards/board.ts";
import type { Claim } from "../checks/claim.ts";
import { partsOf } from "../names/parts.ts";
import { ageOf, type Party, partiesDescribed, partiesNamed } from "./parties.ts";
import type { Place } from "./places.ts";
import { type Leaderboard, type Pool, poolsAt } from "./pools.ts";
import { figureStating } from "./stated-value.ts";
import type { Statement } from "./statements.ts";

/** One way of reading a statement: whose figure it is, against whom, and on which board. */
export interface Interpretation {
  claim: Claim;
  pool: Pool;
  /**
   * `plain` is what the words mean. `variant` and `setting` make a true claim a caveat. `possible` decides nothing: if
   * it is true where the plain one is false, the author must choose.
   */
  is: "plain" | "variant" | "setting" | "possible";
  /** The row that the text's own subject is read as. */
  party: Party;
  /** Read from another name or place in the passage than the one that the sentence points to. */
  strays: boolean;
}

const MOST_PARTIES = 8;
/** A debut so long ago may have been at another place. */
const SETTLED_DAYS = 21;
const DEBUT = /\b(?:debuted|entered|launched|arrived|opened|started)\b/i;
const NOT_ITS_TOTAL =
  /\b(?:new|more|additional|another|total|in all|so far|this week|past week|per day|daily|platform)\b/i;

/** A statement's fields before any board is chosen. */
export function bareClaim({ claim }: Statement, day: Day | null, pool: string): Claim {
  const { kind, value, interval, subject, rival, hedge, quote, expected, unexplained } = claim;
  const precision = kind === "order" ? 1 : figureStating(quote, kind, value!)!.precision;
  return {
    ...{ kind, value: value ?? 0, precision, interval, date: day, subject, rival, pool, hedge },
    ...{ scope: unexplained[0] ?? null, basis: expected ? "expected" : "observed" },
    ...{ released: null, among: null, actual: null, votes: null, tieRate: null },
  };
}

function makerOf({ maker }: Place, row: Row): Pick<Claim, "maker"> {
  return maker ? { maker: row.maker ?? maker } : {};
}

/** Why a figure that differs from the board's may not be false. */
function doubtAbout(
  { claim, otherSubjects }: Statement,
  { row }: Party,
  { board }: Pool,
  day: Day | null,
): string | null {
  const { kind, quote, value, impliedSubject } = claim;
  if (kind === "votes") {
    const isTooMany = board.rows.every(({ votes }) => (votes ?? 0) < value!);
    if (isTooMany || NOT_ITS_TOTAL.test(quote.replace(/more than/gi, "")))
      return "the post may be counting other votes than all of this model's";
  }
  if (DEBUT.test(quote) && (ageOf(row, day) ?? 0) > SETTLED_DAYS)
    return "the post may mean the day on which the model was first listed";
  const isListed = (name: string): boolean => partiesNamed(board, name, quote, day).length > 0;
  return impliedSubject && !otherSubjects.every(isListed) ? "the post does not say which model it means" : null;
}

function interpretationsOn(
  statement: Statement,
  place: Place,
  pool: Pool,
  name: string,
  day: Day | null,
): Interpretation[] {
  const { claim: found, described, subjectIsBehind, unsigned } = statement;
  const { kind, quote } = found;
  const { board, leaderboard, category } = pool;
  if (board.ranksOnly && (place.only || place.maker || (kind !== "rank" && kind !== "order"))) return [];
  const otherName = subjectIsBehind ? found.subject : found.rival;
  const base = bareClaim(statement, day, leaderboard.source);
  return partiesNamed(board, name, quote, day)
    .slice(0, MOST_PARTIES)
    .flatMap((party) => {
      const isAnother = ({ row }: Party): boolean => row !== party.row;
      const named = otherName === null ? [] : partiesNamed(board, otherName, "", day).filter(isAnother);
      const isVague =
        otherName === null ||
        (described?.is === "earlier" &&
          (described.stamp ||
            partsOf(otherName).versions.length === 0 ||
            partsOf(otherName).versions[0] === partsOf(name).versions[0]));
      const rivals = described && isVague ? partiesDescribed(board, described, party.row, day) : named;
      const sides =
        rivals.length > 0 ? rivals.slice(0, MOST_PARTIES) : otherName === null && kind !== "order" ? [null] : [];
      return sides.map((rival): Interpretation => {
        const [own, other] = [party.row.name, rival?.row.name ?? null];
        const sign =
          unsigned && rival ? Math.sign(base.value) * Math.sign(party.row.rating - rival.row.rating) || 1 : 1;
        const doubt = pool.doubt ?? party.doubt ?? rival?.doubt ?? doubtAbout(statement, party, pool, day);
        const claim: Claim = {
          ...base,
          ...(subjectIsBehind ? { subject: other, rival: own } : { subject: own, rival: other }),
          ...(sign < 0 && { value: -base.value, interval: base.interval && [-base.interval[1], -base.interval[0]] }),
          ...(category && { category }),
          ...((place.only || place.maker) &&
            base.scope === null && { scope: place.scope, only: place.only, ...makerOf(place, party.row) }),
          ...(doubt && { doubt }),
        };
        // A rival's variant is no caveat on the subject. It counts only where a figure picks it out.
        const rivalIs =
          !rival || rival.is === "plain" || (rival.is === "variant" && rivals.every(({ is }) => is !== "plain"))
            ? "plain"
            : "possible";
        const kinds = [pool.is, party.is, rivalIs];
        const is = (["possible", "setting", "variant"] as const).find((each) => kinds.includes(each)) ?? "plain";
        return { claim, pool, is, party, strays: false };
      });
    });
}

/** Every way of reading a statement on the boards at hand, the likeliest first. */
export function interpretationsOf(
  statement: Statement,
  leaderboards: readonly Leaderboard[],
  day: Day | null,
): Interpretation[] {
  const { claim, sentence, place, otherPlaces, otherSubjects, subjectIsBehind } = statement;
  const name = subjectIsBehind ? claim.rival : claim.subject;
  if (name === null) return [];
  const at = (where: Place, who: string): Interpretation[] =>
    poolsAt(where, sentence, leaderboards, day).flatMap((pool) => interpretationsOn(statement, where, pool, who, day));
  const own = at(place, name);
  // With no main board at hand, a board that the passage hints at is the one meant.
  const pools = new Set(own.map(({ pool }) => pool.is));
  const promoted = own.map((each): Interpretation => {
    if (pools.has("plain") || each.pool.is === "plain" || (each.pool.is === "possible" && pools.has("setting")))
      return each;
    const why =
      each.pool.is === "setting" && claim.kind !== "votes"
        ? "the site showed another setting by default that day"
        : undefined;
    const doubt = each.claim.doubt ?? why;
    return {
      ...each,
      is: each.party.is,
      pool: { ...each.pool, is: "plain" },
      claim: { ...each.claim, ...(doubt && { doubt }) },
    };
  });
  const amongOpen =
    claim.kind === "rank" &&
    !place.only &&
    /\bopen\b/i.test(claim.quote) &&
    !place.terms.some(({ type }) => type === "overall");
  const strays = [
    ...otherSubjects.slice(0, MOST_PARTIES).flatMap((other) => at(place, other)),
    ...[
      ...otherPlaces,
      ...(amongOpen ? [{ ...place, only: "open" as const, scope: "among open models" }] : []),
    ].flatMap((other) => at(other, name)),
  ];
  return [
    ...promoted,
    ...(promoted.length > 0 ? strays : []).map((each) => ({ ...each, is: "possible" as const, strays: true })),
  ];
}
