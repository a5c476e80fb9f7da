import { counted, listOf } from "../../base/format.ts";
import { claimedStanding, describePlaces, describeScope, isInScope, scopeFact } from "../standing.ts";
import type { Caveat } from "./caveat.ts";

export const outOfScope: Caveat = ({ claim, own }) => {
  if (!claimedStanding(claim, own) || isInScope({ ...claim, among: null }, own!.subject!) !== false) return null;
  const but = `the board does not list it among ${describeScope(claim)}`;
  return { but, sentence: `The board does not list ${claim.subject} among ${describeScope(claim)}.`, steps: [] };
};

export const unsureScope: Caveat = ({ claim, own }) => {
  const standing = claimedStanding(claim, own);
  const span = standing?.range ?? standing?.places;
  if (!span || !standing?.unsure.length) return null;
  const { unsure } = standing;
  const names = unsure.length > 3 ? counted(unsure.length, "row") : listOf(unsure.map(({ name }) => name));
  const but = `it gives no ${scopeFact(claim)} for ${names}, which could be above it`;
  const places = describePlaces([span[0], span[1] + unsure.length]);
  return {
    but,
    sentence: `The board gives no ${scopeFact(claim)} for ${names}, so the place could be anywhere from ${places}.`,
    steps: [],
  };
};
