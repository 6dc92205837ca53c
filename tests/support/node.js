/** For tests under Node: a stand-in for the browser storage, and seeded random numbers. */

/** An empty storage. Writes that would take it past `quota` characters throw, as a browser's do. */
export function installStorage() {
  const limits = { quota: Number.POSITIVE_INFINITY, used: () => sizeOf(storage) };
  const sizeOf = (items) =>
    Object.entries(items).reduce((sum, [key, text]) => sum + key.length + text.length, 0);
  const storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    removeItem: (key) => delete storage[key],
    setItem(key, text) {
      const grows = text.length > (storage[key]?.length ?? 0);
      if (grows && sizeOf({ ...storage, [key]: text }) > limits.quota) throw new Error("QuotaExceededError");
      storage[key] = text;
    },
  });
  Object.defineProperty(globalThis, "localStorage", { value: storage, configurable: true });
  globalThis.document = new EventTarget();
  return limits;
}

/** A seeded source of whole numbers below a limit. */
export function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}
