import type { Day } from "../base/days.ts";
import { spaced } from "../base/format.ts";
import type { Claim } from "../checks/claim.ts";
import { bestOfEachLab } from "../checks/places.ts";
import { doubtAbout } from "./doubts.ts";
import type { Place } from "./grammar/places.ts";
import type { Statement } from "./grammar/statements.ts";
import { labNamed, type Party, partiesNamed, rivalsOf, rowsOfGroup } from "./parties.ts";
import { type Leaderboard, OTHER_SETTING, type Pool, poolsAt, termsAround } from "./pools.ts";
import { figureStating } from "./stated-value.ts";

/** One way of reading a statement: whose figure it is, against whom, and on which board. */
export interface Interpretation {
  claim: Claim;
  place: Place;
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
/** Open models as a group, and not one model's licence. */
const OPEN_FIELD =
  /\bopen(?:[- ](?:source|weights?))? (?:models|llms|podium|tier|race|field|leader|rank|categor)|(?:best|top|leading|#\d+) open\b/i;
const MOST_PARTIES = 8;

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

function interpretationsOn(
  statement: Statement,
  place: Place,
  pool: Pool,
  name: string,
  day: Day | null,
): Interpretation[] {
  const { claim: said, subjectIsBehind, unsigned, quantifiers } = statement;
  const { kind, quote } = said;
  const { board, leaderboard, category } = pool;
  if (board.ranksOnly && (place.only || place.maker || quantifiers?.labs || (kind !== "rank" && kind !== "order")))
    return [];
  const otherName = subjectIsBehind ? said.subject : said.rival;
  const base = bareClaim(statement, day, leaderboard.source);
  const labs = quantifiers?.labs && bestOfEachLab(rowsOfGroup(board, place));
  return (labs ? labNamed(labs, board, name) : partiesNamed(board, name, quote, day))
    .filter(({ isLab }) => !isLab || labs || (kind !== "votes" && !place.maker))
    .slice(0, MOST_PARTIES)
    .flatMap((party) => {
      const rivals = rivalsOf(statement, name, party.row, board, day).slice(0, MOST_PARTIES);
      const sides = rivals.length > 0 ? rivals : otherName === null && kind !== "order" ? [null] : [];
      return sides.map((rival): Interpretation => {
        const [own, other] = [party.row.name, rival?.row.name ?? null];
        const sign =
          unsigned && rival ? Math.sign(base.value) * Math.sign(party.row.rating - rival.row.rating) || 1 : 1;
        const doubt =
          sides[0] === null && WITH_RIVAL.includes(kind)
            ? null
            : (pool.doubt ??
              party.doubt ??
              rival?.doubt ??
              doubtAbout(statement, party, rival ?? undefined, board, day));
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
            base.scope === null && {
              scope: place.scope,
              only: place.only,
              maker: place.maker && (party.row.maker ?? place.maker),
            }),
          ...(labs &&
            base.scope === null && {
              per: "maker",
              named: party.row.maker,
              scope: spaced("among", place.only, "labs"),
            }),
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
        return { claim, place, pool, is, party, rivalIs, strays: false };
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
    if (
      pools.has("plain") ||
      each.pool.is === "plain" ||
      each.pool.unhinted ||
      (each.pool.is === "possible" && pools.has("setting"))
    )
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
    claim.kind === "rank" && !place.only && isWholeBoard && (/\bopen\b/i.test(label) || OPEN_FIELD.test(claim.quote));
  const narrower = [
    ...(mayBeOpen ? at({ ...place, only: "open", scope: "among open models" }, name) : []),
    ...inCategories.filter(({ terms }) => terms.at(-1)!.text === place.nearby).flatMap((other) => at(other, name)),
  ];
  // A figure may show itself to be of the site's main board, whatever board was named last.
  const mayBeOfMain = place.carried && (claim.kind === "rating" || claim.kind === "gap");
  if (promoted.length === 0 && mayBeOfMain && place.terms.every(({ type }) => type !== "other")) {
    const site = place.terms.filter(({ type }) => type === "site");
    return at({ ...place, terms: site }, name).map((each) => ({ ...each, is: "possible" }));
  }
  return promoted.length > 0 ? [...promoted, ...narrower.map((each) => ({ ...each, second: true })), ...strays] : [];
}
