import { gapOn, listingOf, soleRow } from "../case.ts";
import { measure } from "../measures/index.ts";
import { absence, lead, rating, sentence, theBoard } from "../wording.ts";
import type { Caveat } from "./caveat.ts";

export const otherVariant: Caveat = ({ claim, own }) => {
  const { subject, variant } = claim;
  const released = claim.released === subject ? null : claim.released;
  if (subject === null || !(released || variant)) return null;
  const unsaid = variant && `the ${variant} variant, which the post does not mention`;
  const opening = `The figure is for ${subject}, ${unsaid || `and what was released is ${released}`}.`;
  const but = unsaid ? `that is ${unsaid}` : `what was released is ${released}`;
  if (!own || !released) return { but, sentence: opening, steps: [] };
  const { at } = own;
  const row = soleRow(at.board, released);
  const plain = { ...claim, subject: released };
  const measured = row && measure(plain, listingOf(plain, at));
  const gap = row && own.subject && !at.board.ranksOnly ? gapOn(at.board, row, own.subject) : null;
  const says = gap
    ? `rates ${released} at ${rating(row!, claim)}, which puts ${lead("it", subject, gap.value, claim)}`
    : (measured?.says ?? absence(at, released));
  return {
    but: variant && measured ? `${but}: it ${measured.says}` : but,
    sentence: says ? `${opening} ${sentence(`${theBoard(at)} ${says}`)}` : opening,
    steps: gap?.steps ?? [],
  };
};
