// A reading is one synchronous look at the page. The page can't change during it, so what is learned can be kept.

/** How much a reading takes in, which decides what is worth preparing for it. */
export type Extent = 'element' | 'view' | 'page';

let current: Extent | undefined;

/** Runs a reading, or joins the one that is running. */
export function inOneReading<T>(read: () => T, extent: Extent = 'view'): T {
  if (current) return read();
  current = extent;
  try {
    return read();
  } finally {
    current = undefined;
    for (const forget of keepers) forget();
  }
}

export function extentOfReading(): Extent | undefined {
  return current;
}

const keepers: (() => void)[] = [];

/** Gives a map that lasts as long as the reading; outside one, none. */
export function keptForReading<Key, Value>(): () => Map<Key, Value> | undefined {
  const values = new Map<Key, Value>();
  keepers.push(() => values.clear());
  return () => (current ? values : undefined);
}

/** Works a value out once in each reading, and each time outside one. */
export function oncePerReading<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const kept = keptForReading<Key, Value>();
  return (key) => {
    const value = kept()?.get(key) ?? make(key);
    kept()?.set(key, value);
    return value;
  };
}
