import type { Row } from "../../boards/board.ts";
import { gapOn, type Listing, soleRow } from "../case.ts";
import type { Claim } from "../claim.ts";
import { isTimely } from "../sightings.ts";
import { fieldOf } from "../standing.ts";
import { lead, sentence, theOtherBoard } from "../wording.ts";
import type { Caveat } from "./caveat.ts";

/** The named rival. A claim of first place that names none is a claim to lead them all. */
function rivalsOf(claim: Claim, { at, rival }: Listing): Row[] {
  if (rival) return [rival];
  return claim.kind === "rank" && claim.value === 1
    ? fieldOf(claim, at.board).filter((row) => row.name !== claim.subject)
    : [];
}

export const reversal: Caveat = ({ claim, own, others }) => {
  if (!own?.subject || claim.kind === "votes" || own.at.board.ranksOnly) return null;
  const { name, rating } = own.subject;
  const here = new Map(rivalsOf(claim, own).map((row) => [row.name, rating - row.rating]));
  for (const { at } of others.filter(isTimely)) {
    const subject = soleRow(at.board, name);
    if (!subject || at.board.ranksOnly) continue;
    const rival = at.board.rows.find(
      (row) => (here.get(row.name) ?? 0) * (subject.rating - row.rating) < 0 && soleRow(at.board, row.name),
    );
    if (!rival) continue;
    const { value: gap, steps } = gapOn(at.board, subject, rival);
    const there = `${theOtherBoard(at)} puts ${lead(name, rival.name, gap, claim)}`;
    return {
      but: `the order reverses on the “${at.source}” board`,
      sentence: sentence(`the order reverses: ${there}`),
      steps,
    };
  }
  return null;
};
