/** The value for a key, made and kept on first asking. */
export function cached<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item, index: number) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  let index = 0;
  for (const item of items) cached(groups, keyOf(item, index++), () => []).push(item);
  return groups;
}

/** The first item with the least score. There must be one. */
export function leastBy<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item {
  if (items.length === 1) return items[0];
  const scores = items.map(scoreOf);
  return items[scores.reduce((best, score, i) => (score < scores[best] ? i : best), 0)];
}

/** By code unit, so that the order is the same in every locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
