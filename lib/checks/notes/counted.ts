import { grouped, listOf } from "../../base/format.ts";
import { claimedStanding, describeScope, fieldOf, scopeFact } from "../standing.ts";
import type { Note } from "./note.ts";

const MOST_NAMED = 12;

export const whoWasCounted: Note = ({ claim, own }) => {
  if (!scopeFact(claim) || own?.at.board.ranksOnly || claimedStanding(claim, own)?.blind !== false) return [];
  const field = fieldOf(claim, own!.at.board);
  const names = field.slice(0, Math.max(MOST_NAMED, field.indexOf(own!.subject!) + 2)).map(({ name }) => name);
  if (field.length > names.length) names.push(`${grouped(field.length - names.length)} more below them`);
  return [{ sentence: `Counted as ${describeScope(claim)}, from the top: ${listOf(names)}.` }];
};
