import { trimmed } from "../base/format.ts";
import type { Board } from "../boards/board.ts";
import { matchRows } from "../names/match-rows.ts";
import { hasInterval } from "../ratings/gap.ts";

type Anchor = NonNullable<Board["anchor"]>;

const describe = ({ name, rating }: Anchor): string => `${name} at ${trimmed(rating)}`;

/** A board that names no anchor may only be silent, unless it shows the other's anchor with an interval of its own. */
function floats({ name }: Anchor, board: Board): boolean {
  return board.rows.some((row) => row.name === name && hasInterval(row) && row.high > row.low);
}

function isSameAnchor(before: Board, was: Anchor, after: Board, is: Anchor): boolean {
  const rowsOf = (board: Board, anchor: Anchor): Board["rows"] => board.rows.filter(({ name }) => name === anchor.name);
  const sameRow = was.name === is.name || matchRows(rowsOf(before, was), rowsOf(after, is)).pairs.length > 0;
  return sameRow && Math.abs(was.rating - is.rating) <= 0.5 * 10 ** -Math.min(before.decimals, after.decimals);
}

function anchorChanges(before: Board, after: Board): string[] {
  const [was, is] = [before.anchor, after.anchor];
  if (was && is && !isSameAnchor(before, was, after, is)) {
    return [`The anchor changed from ${describe(was)} to ${describe(is)}.`];
  }
  if (was && !is && floats(was, after)) return [`The anchor was ${describe(was)}, and that row is no longer fixed.`];
  if (!was && is && floats(is, before)) return [`The anchor is now ${describe(is)}, a row that was not fixed before.`];
  return [];
}

function statedChange(what: string, was: unknown, is: unknown): string[] {
  return (was ?? is) === (is ?? was) ? [] : [`The ${what} changed from ${was} to ${is}.`];
}

/** A sentence for each change that puts two readings on different scales. What only one of them states is no change. */
export function scaleChanges(before: Board, after: Board): string[] {
  return [
    ...anchorChanges(before, after),
    ...statedChange("version", before.version, after.version),
    ...statedChange("number of points that multiply the odds by ten", before.scale, after.scale),
    ...Object.entries(before.settings).flatMap(([name, was]) =>
      statedChange(`setting ${name}`, was, after.settings[name]),
    ),
  ];
}
