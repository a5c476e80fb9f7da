import { groupBy } from "../base/collections.ts";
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

type Key = (row: Row) => string | null;

const byId: Key = (row) => row.id;
const byName: Key = (row) => row.name;
const byFoldedName = (row: Pick<Row, "name">): string => row.name.toLowerCase();

const NONE = -1;
const SEVERAL = -2;

/** For each later row, the index of its earlier self. */
class Partners {
  readonly before: readonly Row[];
  readonly after: readonly Row[];
  readonly earlier: Int32Array;
  readonly later: Int32Array;

  constructor(before: readonly Row[], after: readonly Row[]) {
    this.before = before;
    this.after = after;
    this.earlier = new Int32Array(after.length).fill(NONE);
    this.later = new Int32Array(before.length).fill(NONE);
  }

  /** Pairs the free rows whose key occurs once on each board. */
  join(key: Key, mayPair: (before: Row, after: Row) => boolean = () => true): this {
    const { before, after, earlier, later } = this;
    const holders = new Map<string, number>();
    for (let index = 0; index < before.length; index++) {
      const value = later[index] === NONE ? key(before[index]!) : null;
      const known = holders.size;
      if (value !== null && holders.set(value, index).size === known) holders.set(value, SEVERAL);
    }
    if (holders.size === 0) return this;
    const suitors = new Int32Array(before.length).fill(NONE);
    after.forEach((row, index) => {
      const value = earlier[index] === NONE ? key(row) : null;
      const holder = value === null ? NONE : (holders.get(value) ?? NONE);
      if (holder >= 0) suitors[holder] = suitors[holder] === NONE ? index : SEVERAL;
    });
    suitors.forEach((suitor, holder) => {
      if (suitor < 0 || !mayPair(before[holder]!, after[suitor]!)) return;
      later[holder] = suitor;
      earlier[suitor] = holder;
    });
    return this;
  }

  pairs(): RowPair[] {
    const pairs: RowPair[] = [];
    const { before, after, earlier } = this;
    for (let index = 0; index < after.length; index++) {
      const partner = earlier[index]!;
      if (partner !== NONE) pairs.push({ before: before[partner]!, after: after[index]! });
    }
    return pairs;
  }
}

/** An export's `id` may be a line number. Then rows seem to trade names with each other, which real rows do not. */
function idsAreStable(pairs: readonly RowPair[]): boolean {
  const renames = pairs.filter(({ before, after }) => before.name !== after.name);
  const given = new Set(renames.map(({ before }) => before.name));
  const traded = renames.filter(({ after }) => given.has(after.name)).length;
  return traded < 2 || traded < renames.length / 2;
}

/** The name at the end of a row's chain of aliases, ignoring case. */
function byAlias(aliases: Board["aliases"] = {}): typeof byFoldedName {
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

/** Matches by id, else by exact name, else by name ignoring case, else by alias. A key that two rows share matches neither. */
function matchRows(before: readonly Row[], after: readonly Row[], aliases: Record<string, string>): RowMatch {
  const identified = new Partners(before, after).join(byId);
  const byIds = identified.pairs();
  const stable = idsAreStable(byIds);
  // Where most rows kept their ids, an old name under a new id has passed to another row.
  const idsDecide = stable && byIds.length > Math.min(before.length, after.length) / 2;
  const idsAllow = (was: Row, is: Row): boolean => !idsDecide || was.id === null || is.id === null;
  const partners = (stable ? identified : new Partners(before, after))
    .join(byName, idsAllow)
    .join(byFoldedName, idsAllow)
    .join(byAlias(aliases), (was, is) => byFoldedName(was) !== byFoldedName(is));
  const pairs = partners.pairs();
  const freeBefore = before.filter((_, index) => partners.later[index] === NONE);
  const freeAfter = after.filter((_, index) => partners.earlier[index] === NONE);
  const freeNames = new Set(freeBefore.map(byFoldedName));
  const contested = freeAfter.filter((row) => freeNames.has(byFoldedName(row)));
  const contestedNames = new Set(contested.map(byFoldedName));
  const isClear = (row: Row): boolean => !contestedNames.has(byFoldedName(row));
  return {
    pairs,
    renamed: pairs.filter((pair) => pair.before.name !== pair.after.name),
    onlyBefore: freeBefore.filter(isClear),
    onlyAfter: freeAfter.filter(isClear),
    ambiguous: [...new Set(contested.map(({ name }) => name))],
  };
}

/** Works a thing out once for a pair of boards. */
export function oncePerPair<Result>(work: (before: Board, after: Board) => Result): typeof work {
  const results = new WeakMap<Board, WeakMap<Board, Result>>();
  return (before, after) => {
    const known = results.get(before) ?? results.set(before, new WeakMap()).get(before)!;
    if (!known.has(after)) known.set(after, work(before, after));
    return known.get(after)!;
  };
}

/** Which row is which in two readings of a board. */
export const matchBoards: (before: Board, after: Board) => RowMatch = oncePerPair((before, after) =>
  matchRows(before.rows, after.rows, { ...before.aliases, ...after.aliases }),
);

/** A row of `from` as `to` lists it, earlier or later. Null if it is not listed there, or cannot be told from a namesake. */
export function sameRow(row: Row, from: Board, to: Board): Row | null {
  if (from === to) return row;
  return matchBoards(from, to).pairs.find(({ before }) => before === row)?.after ?? null;
}

/** Finds the one row that goes by a name, as a diff would: exactly, else ignoring case, else by alias. */
export function rowFinder(board: Board, aliases: Board["aliases"] = board.aliases): (name: string) => Row | null {
  const keys = [({ name }: Pick<Row, "name">) => name, byFoldedName, byAlias(aliases)];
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
