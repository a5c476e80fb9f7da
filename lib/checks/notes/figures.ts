import { listOf } from "../../base/format.ts";
import type { BoardReading } from "../../compare/timeline.ts";
import { isAboutAGap, listingOf, namesNeeded, rowsOf } from "../case.ts";
import type { Claim } from "../claim.ts";
import { measure } from "../measures/index.ts";
import { absence, rating, sentence, theBoard, theOtherBoard } from "../wording.ts";
import type { Note, Remark } from "./note.ts";

/** What a board says of a claim's rows, to follow "the board": the claim's own figure, else their ratings. */
function figuresOn(claim: Claim, at: BoardReading): Required<Remark> | null {
  const listing = listingOf(claim, at);
  const measurement = measure(claim, listing);
  if (measurement) return { sentence: measurement.says, steps: measurement.steps };
  if (at.board.ranksOnly) return null;
  const ratings = rowsOf(listing).map((row) => `${row.name} at ${rating(row, claim)}`);
  return ratings.length > 0 ? { sentence: `rates ${listOf(ratings)}`, steps: [] } : null;
}

/** A verdict of unknown still shows what the board does say. */
export const nearestFigure: Note = ({ claim, own, decided }) => {
  const figures = own && !decided && figuresOn(claim, own.at);
  return figures ? [{ ...figures, sentence: sentence(`${theBoard(own.at)} ${figures.sentence}`) }] : [];
};

export const otherPool: Note = ({ claim, others }) =>
  others.flatMap(({ at }) => {
    const figures = figuresOn(claim, at);
    const missing = namesNeeded(claim).flatMap((name) => absence(at, name) ?? []);
    const says = [...(figures ? [figures.sentence] : []), ...missing];
    if (says.length === 0) return [];
    const warning = figures ? " That is another pool, so it neither confirms nor refutes the claim." : "";
    // A claim is never subtracted from another pool's figure, so only a gap has working to show.
    const steps = figures && isAboutAGap(claim) ? figures.steps : [];
    return [{ sentence: sentence(`${theOtherBoard(at)} ${listOf(says)}`) + warning, steps }];
  });
