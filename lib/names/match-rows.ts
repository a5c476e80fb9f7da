import { groupBy, oncePer, unique } from "../base/collections.ts";
import type { Board, Row } from "../boards/board.ts";

export interface RowPair {
  before: Row;
  after: Row;
}

export interface RowMatch {
  /** In the later board's order. */
  pairs: RowPair[];
  /** Those of the pairs whose names differ. */
  renamed: RowPair[];
  onlyBefore: Row[];
  onlyAfter: Row[];
  /** Names that both boards hold, but repeated or under another id, so that the rows cannot be paired. In no other list. */
  ambiguous: string[];
}

const byId = ({ id }: Row): string | null => id;
const byName = ({ name }: Pick<Row, "name">): string => name;
const byFoldedName: typeof byName = ({ name }) => name.toLowerCase();

/** An export's `id` may be a line number. Then rows seem to trade names with each other, which real rows do not. */
function idsAreStable(renames: readonly RowPair[]): boolean {
  const given = new Set(renames.map(({ before }) => before.name));
  const traded = renames.filter(({ after }) => given.has(after.name)).length;
  return traded < 2 || traded < renames.length / 2;
}

/** The name at the end of a row's chain of aliases, ignoring case. */
function byAlias(aliases: Board["aliases"] = {}): typeof byName {
  const next = new Map(Object.entries(aliases).map(([from, to]) => [from.toLowerCase(), to.toLowerCase()]));
  return (row) => {
    const chain = [byFoldedName(row)];
    for (let name = next.get(chain[0]!); name !== undefined; name = next.get(name)) {
      if (chain.includes(name)) return chain.slice(chain.indexOf(name)).sort()[0]!;
      chain.push(name);
    }
    return chain.at(-1)!;
  };
}

const NONE = -1;
const SEVERAL = -2;

/** Matches by id, else by exact name, else by name ignoring case, else by alias. A key that two rows share matches neither. */
function matchRows(before: Row[], after: Row[], aliases: Board["aliases"], useIds: boolean): RowMatch {
  // For each row, the index of its other self.
  const later = new Int32Array(before.length).fill(NONE);
  const earlier = new Int32Array(after.length).fill(NONE);
  const pairAt = (index: number): RowPair => ({ before: before[earlier[index]!]!, after: after[index]! });
  const renamedAt: number[] = [];
  let paired = 0;

  /** Pairs the free rows whose key occurs once on each board. With `for` loops, V8 would compile it over and over. */
  function join(key: (row: Row) => string | null, mayPair: (was: Row, is: Row) => boolean): void {
    const holders = new Map<string | null, number>();
    before.forEach((row, index) => {
      const value = later[index] === NONE ? key(row) : null;
      const known = holders.size;
      if (value !== null && holders.set(value, index).size === known) holders.set(value, SEVERAL);
    });
    if (holders.size === 0) return;
    const suitors = new Int32Array(before.length).fill(NONE);
    after.forEach((row, index) => {
      const holder = earlier[index] === NONE ? (holders.get(key(row)) ?? NONE) : NONE;
      if (holder >= 0) suitors[holder] = suitors[holder] === NONE ? index : SEVERAL;
    });
    suitors.forEach((suitor, holder) => {
      if (suitor < 0 || !mayPair(before[holder]!, after[suitor]!)) return;
      later[holder] = suitor;
      earlier[suitor] = holder;
      paired++;
      if (key !== byName && before[holder]!.name !== after[suitor]!.name) renamedAt.push(suitor);
    });
  }

  if (useIds) join(byId, () => true);
  if (!idsAreStable(renamedAt.map(pairAt))) return matchRows(before, after, aliases, false);
  // Where most rows kept their ids, an old name under a new id has passed to another row.
  const idsDecide = paired > Math.min(before.length, after.length) / 2;
  const idsAllow = (was: Row, is: Row): boolean => !idsDecide || was.id === null || is.id === null;
  join(byName, idsAllow);
  join(byFoldedName, idsAllow);
  if (aliases) join(byAlias(aliases), (was, is) => byFoldedName(was) !== byFoldedName(is));
  const [pairs, freeAfter]: [RowPair[], Row[]] = [[], []];
  after.forEach((row, index) => {
    if (earlier[index] === NONE) freeAfter.push(row);
    else pairs.push(pairAt(index));
  });
  const freeBefore = before.filter((_, index) => later[index] === NONE);
  const [namesBefore, namesAfter] = [new Set(freeBefore.map(byFoldedName)), new Set(freeAfter.map(byFoldedName))];
  return {
    pairs,
    renamed: renamedAt.sort((a, b) => a - b).map(pairAt),
    onlyBefore: freeBefore.filter((row) => !namesAfter.has(byFoldedName(row))),
    onlyAfter: freeAfter.filter((row) => !namesBefore.has(byFoldedName(row))),
    ambiguous: unique(freeAfter.filter((row) => namesBefore.has(byFoldedName(row))).map(byName)),
  };
}

/** Works a thing out once for a pair of boards. */
export function oncePerPair<Result>(work: (before: Board, after: Board) => Result): typeof work {
  const since = oncePer((before: Board) => oncePer((after: Board) => work(before, after)));
  return (before, after) => since(before)(after);
}

/** Which row is which in two readings of a board. */
export const matchBoards: (before: Board, after: Board) => RowMatch = oncePerPair((before, after) => {
  const aliases = (before.aliases ?? after.aliases) && { ...before.aliases, ...after.aliases };
  return matchRows(
    before.rows,
    after.rows,
    aliases,
    before.rows.some(({ id }) => id !== null),
  );
});

/** A row of `from` as `to` lists it, earlier or later. Null if it is not listed there, or cannot be told from a namesake. */
export function sameRow(row: Row, from: Board, to: Board): Row | null {
  if (from === to) return row;
  return matchBoards(from, to).pairs.find(({ before }) => before === row)?.after ?? null;
}

/** Finds the one row that goes by a name, as a diff would: exactly, else ignoring case, else by alias. */
export function rowFinder(board: Board, aliases: Board["aliases"] = board.aliases): (name: string) => Row | null {
  const keys = [byName, byFoldedName, byAlias(aliases)];
  const indexes: Map<string, Row[]>[] = [];
  return (name) => {
    for (const [at, key] of keys.entries()) {
      indexes[at] ??= groupBy(board.rows, key);
      const found = indexes[at].get(key({ name }));
      if (found) return found.length === 1 ? found[0]! : null;
    }
    return null;
  };
}
