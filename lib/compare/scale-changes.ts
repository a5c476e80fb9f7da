import { tidy, trimmed } from "../base/format.ts";
import type { Board } from "../boards/board.ts";
import { matchBoards, oncePerPair, sameRow } from "../names/match-rows.ts";
import { hasInterval, type Rated } from "../ratings/gap.ts";

/** A typed array sorts faster than d3 selects. */
function median(figures: Float64Array): number | null {
  const middle = (figures.sort().length - 1) / 2;
  return middle < 0 ? null : tidy((figures[Math.floor(middle)]! + figures[Math.ceil(middle)]!) / 2);
}

/** The change of each pair of `matchBoards`. The rows of a long board lie all over memory, and these do not. */
export const ratingChanges: (before: Board, after: Board) => Float64Array = oncePerPair((before, after) => {
  const { pairs } = matchBoards(before, after);
  const changes = new Float64Array(pairs.length);
  for (let at = 0; at < pairs.length; at++) changes[at] = pairs[at]!.after.rating - pairs[at]!.before.rating;
  return changes;
});

/** The median change of the rows on both boards. Null if there are none. */
export const medianChange: (before: Board, after: Board) => number | null = oncePerPair((before, after) =>
  median(ratingChanges(before, after).slice()),
);

/** On a partial board, fewer shared rows than this say nothing of how the whole board moved. */
const FEWEST_FOR_A_SHIFT = 10;

/** How far the whole board moved: the median change of the rows on both. Null if they are too few to tell. */
export function boardShift(before: Board, after: Board): number | null {
  const tooFew = (before.partial || after.partial) && matchBoards(before, after).pairs.length < FEWEST_FOR_A_SHIFT;
  return tooFew ? null : medianChange(before, after);
}

/** Half the width of a row's interval. Null if it has none, or is the anchor. */
export const marginOf = (row: Rated): number | null =>
  hasInterval(row) && row.high > row.low ? (row.high - row.low) / 2 : null;

/** A thousand rows from all down a long board give it closely enough. */
function medianMargin({ rows }: Board): number | null {
  const step = Math.ceil(rows.length / 1000);
  const margins = rows.filter((_, at) => at % step === 0).map(marginOf);
  return median(new Float64Array(margins.filter((margin) => margin !== null)));
}

/** What stands in for a margin where a board gives none: 10 points on Elo's scale. */
export const assumedMargin = ({ scale }: Board): number => scale / 40;

/** The board's shift, if it is more than its median margin. Ratings on either side then cannot be compared as printed. */
export function largeShift(before: Board, after: Board): number | null {
  const shift = boardShift(before, after);
  if (!shift) return null;
  return Math.abs(shift) > (medianMargin(after) ?? medianMargin(before) ?? assumedMargin(after)) ? shift : null;
}

type Anchor = NonNullable<Board["anchor"]>;

const describe = ({ name, rating }: Anchor): string => `${name} at ${trimmed(rating)}`;

/** A sentence, if both readings name an anchor and it is not the same. */
export function anchorChange(before: Board, after: Board): string | null {
  const [was, is] = [before.anchor, after.anchor];
  if (!was || !is) return null;
  const row = was.name !== is.name && before.rows.find(({ name }) => name === was.name);
  const name = row ? sameRow(row, before, after)?.name : was.name;
  const rounding = 0.5 * 10 ** -Math.min(before.decimals, after.decimals);
  if (name === is.name && Math.abs(was.rating - is.rating) <= rounding) return null;
  return `The anchor changed from ${describe(was)} to ${describe(is)}.`;
}

/** A board that names no anchor may only be silent, unless it shows the other's anchor with an interval of its own. */
function anchorFreed(before: Board, after: Board): string | null {
  const floats = ({ name }: Anchor, { rows }: Board): boolean => rows.some((row) => row.name === name && marginOf(row));
  const [was, is] = [before.anchor, after.anchor];
  if (was && !is && floats(was, after)) return `The anchor was ${describe(was)}, and that row is no longer fixed.`;
  if (!was && is && floats(is, before)) return `The anchor is now ${describe(is)}, a row that was not fixed before.`;
  return null;
}

/** A sentence for each change in how ratings are worked out. What only one reading states is no change. */
export function methodChanges(before: Board, after: Board): string[] {
  const stated = (what: string, was: unknown, is: unknown): string[] =>
    (was ?? is) === (is ?? was) ? [] : [`The ${what} changed from ${was} to ${is}.`];
  return [
    ...stated("version", before.version, after.version),
    ...stated("number of points that multiply the odds by ten", before.scale, after.scale),
    ...Object.entries(before.settings).flatMap(([name, was]) => stated(`setting ${name}`, was, after.settings[name])),
  ];
}

/** A sentence for each change that puts two readings on different scales. A new anchor that moved nothing is none. */
export function scaleChanges(before: Board, after: Board): string[] {
  const anchor = anchorChange(before, after) ?? anchorFreed(before, after);
  const mayHaveMoved = anchor && (boardShift(before, after) === null || largeShift(before, after) !== null);
  return [...(mayHaveMoved ? [anchor] : []), ...methodChanges(before, after)];
}
