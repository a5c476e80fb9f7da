import { counted, grouped, listOf } from "../../base/format.ts";
import type { RankRule } from "../../ratings/rank-range.ts";
import { explainRanges } from "../published-ranges.ts";
import type { Note } from "./note.ts";

const RULE_WORDS: Record<RankRule, string> = {
  intervals: "Setting each row's interval against its rivals' intervals",
  ratings: "Setting each row's interval against its rivals' ratings",
};

const NAMES_SHOWN = 3;

export const rankRule: Note = ({ claim, own }) => {
  // Only a fit has a covariance, and its ranges are our own.
  const [best] =
    claim.kind === "rank" && own && !own.at.board.gapMargin && !own.at.board.ranksOnly
      ? explainRanges(own.at.board)
      : [];
  if (!best) return [];
  const { rule, tested, exact, inconsistent } = best;
  const share = exact === tested ? `all ${grouped(tested)}` : `${grouped(exact)} of the ${grouped(tested)}`;
  const rounded = tested - exact - inconsistent.length;
  const rounding = rounded > 0 ? `, and ${grouped(rounded)} more within rounding` : "";
  const names = listOf(inconsistent.slice(0, NAMES_SHOWN));
  const which = inconsistent.length > NAMES_SHOWN ? `among them those of ${names}` : `for ${names}`;
  const rest = inconsistent.length > 0 ? ` It cannot explain ${counted(inconsistent.length, "range")}, ${which}.` : "";
  return [{ sentence: `${RULE_WORDS[rule]} gives ${share} rank ranges that the board prints${rounding}.${rest}` }];
};
