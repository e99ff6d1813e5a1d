// A reading is one synchronous look at the page. The page can't change during it, so what is learned can be kept.

let current: { wholePage: boolean } | undefined;

/** Runs a reading, or joins the one that is running. */
export function inOneReading<T>(read: () => T, wholePage = false): T {
  if (current) return read();
  current = { wholePage };
  try {
    return read();
  } finally {
    current = undefined;
    for (const forget of keepers) forget();
  }
}

export function isReadingWholePage(): boolean {
  return current?.wholePage ?? false;
}

const keepers: (() => void)[] = [];

/** Gives a map that lasts as long as the reading; outside one, none. */
export function keptForReading<Key, Value>(): () => Map<Key, Value> | undefined {
  const values = new Map<Key, Value>();
  keepers.push(() => values.clear());
  return () => current && values;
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
