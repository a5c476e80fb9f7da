/** What a condition leaves in a list in place of an item. */
export type Absent = false | null | undefined | "" | 0;

/** The items that are there, of a list in which some stand behind a condition. */
export function present<Item>(items: readonly (Item | Absent)[]): Item[] {
  return items.filter(Boolean) as Item[];
}

/** Each item once, in the order of first appearance. */
export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** A comparison by several figures in turn: a later one only breaks a tie. */
export function byEach<Item>(figuresOf: (item: Item) => number[]): (a: Item, b: Item) => number {
  return (a, b) => {
    const theirs = figuresOf(b);
    const differences = figuresOf(a).map((figure, index) => figure - theirs[index]!);
    return differences.find(Boolean) ?? 0;
  };
}

/** The first index below `length` at which `reached` is true, or `length`. Once true, it must stay true. */
export function firstIndex(length: number, reached: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

interface Cache<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What a map holds for a key, which is made first if it holds nothing. */
export function cached<Key, Value>(cache: Cache<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

/** The same function, but for working once on each object, for as long as that object lives. */
export function oncePer<Key extends object, Result>(work: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => results.get(key) ?? cached(results, key, () => work(key));
}

/** Works a thing out once for each of a few texts that keep coming: a board's headings, an audit's formulas. */
export function oncePerText<Result>(work: (text: string) => Result): typeof work {
  const results = new Map<string, Result>();
  return (text) => {
    if (results.size > 10_000) results.clear();
    return results.get(text) ?? results.set(text, work(text)).get(text)!;
  };
}

/** The `most` items that score highest, still in their own order. Of equals, the earlier is kept. */
export function best<Item>(items: readonly Item[], most: number, score: (item: Item) => number): Item[] {
  const kept = new Set(items.toSorted((a, b) => score(b) - score(a)).slice(0, most));
  return items.filter((item) => kept.has(item));
}
