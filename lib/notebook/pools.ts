import { describeMoment } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import type { BoardReading } from "../compare/timeline.ts";
import type { Reading } from "../snapshots/reading.ts";
import { leavesOf, type OriginAndPools, type Value } from "./values.ts";

/** The figures that were rated together: one board in one reading, or what one page says. */
export interface Pool {
  reading: string;
  /** Null for a page's text. */
  board: string | null;
  label: string;
}

const boardPools = new WeakMap<BoardReading, Pool>();

export function boardPool(on: BoardReading): Pool {
  if (!boardPools.has(on)) boardPools.set(on, poolOf(on));
  return boardPools.get(on)!;
}

function poolOf({ source, reading, board }: BoardReading): Pool {
  const key = JSON.stringify([board.name, board.settings, board.anchor, board.columns]);
  return {
    reading: reading.id,
    board: key,
    label: `the board ${source} as read on ${describeMoment(reading.observed)}`,
  };
}

export function pagePool(source: string, reading: Reading | null): Pool {
  return { reading: reading?.id ?? source, board: null, label: `the page ${source}` };
}

/** A page's text goes with a board printed on that very page. */
function differ(a: Pool, b: Pool): boolean {
  return a.reading !== b.reading || (a.board !== null && b.board !== null && a.board !== b.board);
}

/** What a result inherits from the values that go into it. Refuses to mix a rating with another pool's figure. */
export function combine(values: readonly Value[]): OriginAndPools {
  const numbers = values.flatMap(leavesOf).filter((leaf) => leaf.type === "number");
  const rated = numbers.some((number) => number.rated);
  const pools = [...new Set(numbers.flatMap(({ pools }) => pools))];
  for (const pool of rated ? pools : []) {
    const other = pools.find((candidate) => differ(pool, candidate));
    if (!other) continue;
    throw new EloAuditError(
      `this mixes two pools: ${pool.label}, and ${other.label}. A rating or gap means nothing outside its own pool. ` +
        "Print the figures side by side, or use change(then, now) for one row on two dates.",
    );
  }
  return { origin: null, pools, rated };
}
