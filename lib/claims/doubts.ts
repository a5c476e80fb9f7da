import { sum } from "d3-array";
import type { Day } from "../base/days.ts";
import type { Board } from "../boards/board.ts";
import { couldTop } from "../checks/places.ts";
import { keyOf } from "../names/parts.ts";
import { isTie } from "./found.ts";
import type { Statement } from "./grammar/statements.ts";
import { ageOf, type Party } from "./parties.ts";
import { figureStating } from "./stated-value.ts";

const ROUGHLY = 0.25;
/** A debut so long ago, or so many votes ago, may have been at another place. */
const SETTLED_DAYS = 21;
const SETTLED_VOTES = 20_000;
const DEBUT = /\b(?<!\b(?:has|have|just) )(?:debuted|entered|launched|arrived|opened|started)\b/i;
const NOT_ITS_TOTAL =
  /\b(?:new|more(?! than)|additional|another|total|in all|this week|(?:last|past)(?: \w+)? (?:days|weeks?|month)|per day|daily|platform)\b/i;

function doubtAboutVotes({ claim }: Statement, { row, spelling = row.name }: Party, { rows }: Board): string | null {
  const [quote, value] = [claim.quote, claim.value!];
  const excess = (row.votes ?? 0) - value;
  if (excess > 0 && excess < figureStating(quote, "votes", value)!.precision) return "the post may have rounded down";
  const isTooMany = rows.every(({ votes }) => (votes ?? 0) < value);
  const isNobodys = claim.impliedSubject && !/\bits?\b/i.test(quote);
  // "Rook results are in, with 6K votes" may count those of Rook Pro and Rook Mini together.
  const kin = rows.filter(({ name }) => keyOf(name).startsWith(keyOf(spelling)));
  const isShared = kin.length > 1 && Math.abs(sum(kin, ({ votes }) => votes) / value - 1) < ROUGHLY;
  return isTooMany || isNobodys || isShared || NOT_ITS_TOTAL.test(quote)
    ? "the post may be counting other votes than all of this model’s"
    : null;
}

/** Why a figure that differs from the board's may not be false, as a clause. */
export function doubtAbout(
  statement: Statement,
  party: Party,
  other: Party | undefined,
  board: Board,
  day: Day | null,
): string | null {
  const { claim, place } = statement;
  const rival = other?.row;
  const aboutVotes = claim.kind === "votes" && doubtAboutVotes(statement, party, board);
  if (aboutVotes) return aboutVotes;
  if (
    party.isLab &&
    !statement.quantifiers?.labs &&
    claim.kind !== "order" &&
    !(claim.kind === "rank" && (claim.value === 1 || claim.hedge))
  )
    return "the post names a lab, and may mean another of its models or a place among labs";
  if (other?.isLab && claim.kind !== "order") return "the post names a lab, and may mean another of its models";
  if (
    isTie(claim) &&
    rival &&
    (rival.rank === party.row.rank || (couldTop(rival, party.row) && couldTop(party.row, rival)))
  )
    return "their ranks or their margins meet, which the post may call a tie";

  const age = ageOf(party.row, day);
  if (DEBUT.test(claim.quote) && (age === null ? (party.row.votes ?? 0) > SETTLED_VOTES : age > SETTLED_DAYS))
    return "the post may mean the day on which the model was first listed";
  return place.nearby ? `the post may mean ${place.nearby}` : null;
}
