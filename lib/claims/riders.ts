// A true figure does not make its sentence true. These hold what the sentence adds against the same board.
import { greatest } from "d3-array";
import { unique } from "../base/collections.ts";
import { counted, listOf } from "../base/format.ts";
import type { Board, Row } from "../boards/board.ts";
import type { Claim } from "../checks/claim.ts";
import type { Quantifiers } from "./grammar/quantifiers.ts";
import type { Interpretation } from "./interpretations.ts";
import { bestPlace, modelOf, rowsOfGroup } from "./parties.ts";

/** A reading whose figure is true. In an order, `own` is the row ahead. */
interface Standing {
  claim: Claim;
  said: Quantifiers;
  board: Board;
  /** The same leaderboard's categories. */
  categories: [string, Board][];
  own: Row;
  rival: Row | undefined;
}

/** The claim that takes the true one's place, if the rider is not borne out. */
type Rider = (standing: Standing) => Claim | null;

/** More places and points than these are not "just behind" or "just over". */
const CLOSE_PLACES = 6;
const CLOSE_POINTS = 30;

/** For what no claim's fields can hold: on no board, a claim is `unknown`, and its doubt is the reason. */
const withheld = (claim: Claim, scope: string, doubt: string): Claim => ({ ...claim, pool: "elsewhere", scope, doubt });

const rowOn = ({ rows }: Board, name: string | null): Row | undefined => rows.find((row) => row.name === name);

const alone: Rider = ({ claim, said, board, own, rival }) => {
  const { kind, value, hedge } = claim;
  if (!said.alone || (kind !== "order" && (hedge !== "over" || (kind !== "rank" && kind !== "rating")))) return null;
  const { most, group } = said.alone;
  const passes = (row: Row): boolean => {
    if (rival) return board.rows.indexOf(row) < board.rows.indexOf(rival) && modelOf(row) !== modelOf(rival);
    return kind === "rating" ? row.rating > value : (row.rank ?? board.rows.indexOf(row) + 1) <= value;
  };
  // A model's own variants do not make it less alone.
  const others = rowsOfGroup(board, group).filter((row) => passes(row) && modelOf(row) !== modelOf(own));
  if (unique(others.map(modelOf)).length < most) return null;
  if (kind === "rating" && most === 1 && !group.unsure)
    return { ...claim, subject: others[0]!.name, named: undefined, variant: undefined, released: null, hedge: "under" };
  const names = others.slice(0, 3).map(({ name }) => name);
  const doubt = group.unsure
    ? `the leaderboard does not show whether another “${group.words}” does the same`
    : `the post says “only”, but the leaderboard shows the same of ${listOf(others.length > 3 ? [...names, counted(others.length - 3, "other")] : names)}`;
  return withheld(claim, `as the only ${group.words}`, doubt);
};

/** It is as true as it is in its worst category. */
const everywhere: Rider = ({ claim, said, categories }) => {
  if (!said.everywhere || claim.category || (claim.kind !== "rank" && claim.kind !== "order")) return null;
  if (categories.length === 0)
    return withheld(
      claim,
      "in every category",
      "the claim is about every category, and only the overall leaderboard was read",
    );
  const shortfall = ([, board]: [string, Board]): number => {
    const [own, rival] = [rowOn(board, claim.subject), rowOn(board, claim.rival)];
    if (!own || claim.kind === "order") return own && rival ? rival.rating - own.rating : 0;
    return bestPlace(own, board.rows) - claim.value;
  };
  const worst = greatest(categories, shortfall)!;
  if (shortfall(worst) <= 0 || claim.scope !== null) return null;
  const doubt = said.everywhere === "loosely" ? "the post may not mean every category" : claim.doubt;
  return { ...claim, category: worst[0], doubt };
};

const spacing: Rider = ({ claim, said: { close, places }, board: { rows }, own, rival }) => {
  if (claim.kind !== "order" || !rival || own.rating < rival.rating) return null;
  const apart = [rows.indexOf(rival) - rows.indexOf(own), rival.rank! - own.rank!];
  const isFar = close && apart[0]! > CLOSE_PLACES && own.rating - rival.rating > CLOSE_POINTS;
  if (!isFar && (places === undefined || apart.includes(places))) return null;
  const doubt = `the order is right, but the leaderboard has them ${counted(apart[0]!, "place")} apart`;
  return withheld(claim, places === undefined ? "narrowly" : `by ${counted(places, "place")}`, doubt);
};

/** "Just over 1400" is about 1400 as well. */
const barely: Rider = ({ claim, said, own, rival }) => {
  const { kind, value, hedge } = claim;
  const shown = kind === "votes" ? own.votes : own.rating - (rival?.rating ?? 0);
  const leeway = kind === "rating" ? CLOSE_POINTS : Math.max(CLOSE_POINTS / 3, Math.abs(value) / 2);
  const isFar = said.close && hedge && shown !== null && Math.abs(shown - value) > leeway;
  return isFar && ["rating", "gap", "votes"].includes(kind) ? { ...claim, hedge: "about" } : null;
};

const RIDERS = [alone, everywhere, spacing, barely];

/** What a claim whose figure is true comes to, with all that its sentence adds. */
export function withRiders(claim: Claim, said: Quantifiers, { pool }: Interpretation): Claim {
  const { board, leaderboard } = pool;
  const categories = [...leaderboard.boards].filter((entry): entry is [string, Board] => entry[0] !== null);
  const standing = {
    claim,
    said,
    board,
    categories,
    own: rowOn(board, claim.subject)!,
    rival: rowOn(board, claim.rival),
  };
  return RIDERS.map((rider) => rider(standing)).find(Boolean) ?? claim;
}
