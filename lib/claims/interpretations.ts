import { sum } from "d3-array";
import type { Day } from "../base/days.ts";
import type { Board, Row } from "../boards/board.ts";
import type { Claim } from "../checks/claim.ts";
import { partsOf } from "../names/parts.ts";
import { keyOf } from "./dictionary.ts";
import type { Place } from "./grammar/places.ts";
import type { Statement } from "./grammar/statements.ts";
import { ageOf, type Party, partiesDescribed, partiesNamed, rivalsNamed } from "./parties.ts";
import { type Leaderboard, OTHER_SETTING, type Pool, poolsAt, termsAround } from "./pools.ts";
import { figureStating } from "./stated-value.ts";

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
  rivalIs: "plain" | "possible";
  /** Read from another name or place in the passage than the one that the sentence points to. */
  strays: boolean;
  /** It counts only if it puts the row in exactly the claimed place. */
  second?: boolean;
}

const WITH_RIVAL = ["gap", "win-rate"];
/** A model is often in one of the first places on several boards, so those show nothing. */
const TOO_COMMON = 5;
const MOST_PARTIES = 8;
const ROUGHLY = 0.25;
/** A debut so long ago may have been at another place. */
const SETTLED_DAYS = 21;
const DEBUT = /\b(?<!\b(?:has|have|just) )(?:debuted|entered|launched|arrived|opened|started)\b/i;
const NOT_ITS_TOTAL = /\b(?:new|more|additional|another|total|in all|this week|past week|per day|daily|platform)\b/i;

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
  { claim, place }: Statement,
  { row, spelling = row.name }: Party,
  { board }: Pool,
  day: Day | null,
): string | null {
  const { kind, quote, value } = claim;
  if (kind === "votes") {
    const isTooMany = board.rows.every(({ votes }) => (votes ?? 0) < value!);
    const isNobodys = claim.impliedSubject && !/\bits?\b/i.test(quote);
    const excess = (row.votes ?? 0) - value!;
    if (excess > 0 && excess < figureStating(quote, kind, value!)!.precision) return "the post may have rounded down";
    // "Rook results are in, with 6K votes" may count those of Rook Pro and Rook Mini together.
    const kin = board.rows.filter(({ name }) => keyOf(name).startsWith(keyOf(spelling)));
    const isShared = kin.length > 1 && Math.abs(sum(kin, ({ votes }) => votes) / value! - 1) < ROUGHLY;
    if (isTooMany || isNobodys || isShared || NOT_ITS_TOTAL.test(quote.replace(/more than/gi, "")))
      return "the post may be counting other votes than all of this model’s";
  }
  if (DEBUT.test(quote) && (ageOf(row, day) ?? 0) > SETTLED_DAYS)
    return "the post may mean the day on which the model was first listed";
  if (place.proviso) return `the post adds “${place.proviso}”`;
  return place.nearby ? `the post may mean ${place.nearby}` : null;
}

/** Whether "three places behind" has the right order and the wrong count. No kind of claim holds the count. */
function miscounts({ placesApart, subjectIsBehind }: Statement, { rows }: Board, own: Row, other: Row): boolean {
  if (placesApart === undefined || own.rating < other.rating !== subjectIsBehind) return false;
  const counts = [rows.indexOf(own) - rows.indexOf(other), own.rank! - other.rank!];
  return !counts.some((count) => Math.abs(count) === placesApart);
}

/** For a gap to a rival that the words did not give: the one model of the passage or the family that is just so far off. */
function rivalsShown(
  { claim, mayBeRivals = [], unsigned }: Statement,
  board: Board,
  own: Row,
  day: Day | null,
): Party[] {
  if (mayBeRivals.length === 0 || claim.hedge) return [];
  const line = ({ name }: Row): string => [partsOf(name).words[0], partsOf(name).versions[0]].join();
  const named = mayBeRivals.flatMap((name) => rivalsNamed(board, name, day).map(({ row }) => row));
  const isSoFar = ({ rating }: Row): boolean => {
    const lead = Math.round(own.rating) - Math.round(rating);
    return unsigned ? Math.abs(lead) === Math.abs(claim.value!) : lead === claim.value;
  };
  const rows = board.rows.filter((row) => isSoFar(row) && (named.includes(row) || line(row) === line(own)));
  return rows.length === 1 ? [{ row: rows[0]!, is: "plain", variant: null, doubt: null }] : [];
}

function interpretationsOn(
  statement: Statement,
  place: Place,
  pool: Pool,
  name: string,
  day: Day | null,
): Interpretation[] {
  const { claim: said, described, subjectIsBehind, unsigned } = statement;
  const { kind, quote } = said;
  const { board, leaderboard, category } = pool;
  if (board.ranksOnly && (place.only || place.maker || (kind !== "rank" && kind !== "order"))) return [];
  const otherName = subjectIsBehind ? said.subject : said.rival;
  const base = bareClaim(statement, day, leaderboard.source);
  return partiesNamed(board, name, quote, day)
    .slice(0, MOST_PARTIES)
    .flatMap((party) => {
      const isAnother = ({ row }: Party): boolean => row !== party.row;
      const named = otherName === null ? [] : rivalsNamed(board, otherName, day).filter(isAnother);
      const isVague =
        otherName === null ||
        (described?.is === "earlier" &&
          (described.stamp ||
            partsOf(otherName).versions.length === 0 ||
            partsOf(otherName).versions[0] === partsOf(name).versions[0]));
      const meant = described && isVague ? partiesDescribed(board, described, party.row, day) : [];
      const rivals = (meant.length > 0 ? meant : named).filter(
        ({ row }) => !miscounts(statement, board, party.row, row),
      );
      const shown = rivals.length === 0 && otherName === null ? rivalsShown(statement, board, party.row, day) : [];
      const found = [...rivals, ...shown].slice(0, MOST_PARTIES);
      const sides = found.length > 0 ? found : otherName === null && kind !== "order" ? [null] : [];
      return sides.map((rival): Interpretation => {
        const [own, other] = [party.row.name, rival?.row.name ?? null];
        const sign =
          unsigned && rival ? Math.sign(base.value) * Math.sign(party.row.rating - rival.row.rating) || 1 : 1;
        const doubt =
          sides[0] === null && WITH_RIVAL.includes(kind)
            ? null
            : (pool.doubt ?? party.doubt ?? rival?.doubt ?? doubtAbout(statement, party, pool, day));
        const shownFigure =
          kind === "rating" ? party.row.rating : kind === "gap" && rival ? party.row.rating - rival.row.rating : NaN;
        const claim: Claim = {
          ...base,
          ...(subjectIsBehind ? { subject: other, rival: own } : { subject: own, rival: other }),
          ...(sign < 0 && { value: -base.value, interval: base.interval && [-base.interval[1], -base.interval[0]] }),
          ...(category && { category }),
          // Words that might have meant another board do not, if this one has the very figure.
          ...(Math.abs(shownFigure - sign * base.value) < 1 && { scope: null }),
          ...((place.only || place.maker) &&
            base.scope === null && { scope: place.scope, only: place.only, ...makerOf(place, party.row) }),
          ...(doubt && { doubt }),
        };
        // A rival's variant is no caveat on the subject. It counts only where a figure picks it out.
        const rivalIs =
          !rival || rival.is === "plain" || (rival.is === "variant" && rivals.every(({ is }) => is !== "plain"))
            ? "plain"
            : "possible";
        const isOutOfScope = place.only !== undefined && party.row.open === (place.only !== "open");
        const kinds = [pool.is, party.is, rivalIs, statement.guessed || isOutOfScope ? "possible" : "plain"];
        const is = (["possible", "setting", "variant"] as const).find((each) => kinds.includes(each)) ?? "plain";
        return { claim, pool, is, party, rivalIs, strays: false };
      });
    });
}

/** Every way of reading a statement on the boards at hand, the likeliest first. */
export function interpretationsOf(
  statement: Statement,
  leaderboards: readonly Leaderboard[],
  day: Day | null,
): Interpretation[] {
  const { claim, sentence, place, otherPlaces = [], otherSubjects = [], subjectIsBehind } = statement;
  const name = subjectIsBehind ? claim.rival : claim.subject;
  // "The board has logged 5M votes" is about no row.
  const isTotal = ({ boards }: Leaderboard): boolean =>
    claim.value! > boards.get(null)!.totalVotes! / 2 && boards.get(null)!.totalVotes !== null;
  if (name === null || (claim.kind === "votes" && leaderboards.some(isTotal))) return [];
  const at = (where: Place, who: string): Interpretation[] =>
    poolsAt(where, sentence, leaderboards, day).flatMap((pool) => interpretationsOn(statement, where, pool, who, day));
  const own = at(place, name);
  // With no main board at hand, a board that the passage hints at is the one meant.
  const pools = new Set(own.map(({ pool }) => pool.is));
  const promoted = own.map((each): Interpretation => {
    if (pools.has("plain") || each.pool.is === "plain" || (each.pool.is === "possible" && pools.has("setting")))
      return each;
    const why =
      each.pool.is === "setting" && claim.kind !== "votes" && (each.claim.rival || claim.kind !== "gap")
        ? OTHER_SETTING
        : undefined;
    const doubt = each.claim.doubt ?? why;
    return {
      ...each,
      is: each.rivalIs === "possible" || statement.guessed ? "possible" : each.party.is,
      pool: { ...each.pool, is: "plain" },
      claim: { ...each.claim, ...(doubt && { doubt }) },
    };
  });
  const isWholeBoard = !place.terms.some(({ type, category }) => type === "overall" || category);
  const categories = isWholeBoard ? termsAround(sentence).filter(({ category }) => category) : [];
  const inCategories = [...new Map(categories.map((term) => [term.key, term])).values()].map((term) => ({
    ...place,
    terms: [...place.terms, term],
  }));
  const strays = [
    ...otherSubjects.slice(0, MOST_PARTIES).flatMap((other) => at(place, other)),
    ...[...otherPlaces, ...inCategories].flatMap((other) => at(other, name)),
  ].map((each): Interpretation => ({ ...each, is: "possible", strays: true }));
  // "The open podium: A (#1), B (#2)", "Filter for math and A is first". These are taken only if the whole board does not fit.
  const label =
    sentence?.lead.find(({ tokens }) => tokens.length <= 8 && tokens.every(({ symbol }) => symbol !== "NAME"))?.text ??
    "";
  const mayBeOpen =
    claim.kind === "rank" &&
    !place.only &&
    isWholeBoard &&
    [claim.quote, label].some((words) => /\bopen\b/i.test(words));
  const narrower = [
    ...(mayBeOpen ? at({ ...place, only: "open", scope: "among open models" }, name) : []),
    ...inCategories.filter(({ terms }) => terms.at(-1)!.text === place.nearby).flatMap((other) => at(other, name)),
  ];
  // A figure may show itself to be of the site's main board, whatever board was named last.
  const isInPoints = claim.kind === "rating" || claim.kind === "gap";
  const isTelling = claim.kind === "rating" || (claim.kind === "rank" && claim.value! > TOO_COMMON);
  const onMain =
    (isInPoints && place.carried) || (isTelling && !sentence?.tokens.some(({ terms }) => terms))
      ? at({ ...place, terms: place.terms.filter(({ type }) => type === "site") }, name)
      : [];
  if (promoted.length === 0 && place.terms.every(({ type }) => type !== "other"))
    return onMain.map((each) => ({ ...each, is: "possible" }));
  return promoted.length > 0 ? [...promoted, ...narrower.map((each) => ({ ...each, second: true })), ...strays] : [];
}
