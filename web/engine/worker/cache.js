/** Remembers the most recently used values by key. */
export class Cache {
  /** @type {Map<string, any>} */
  #values = new Map();
  #size;

  /** @param {number} size */
  constructor(size) {
    this.#size = size;
  }

  /**
   * A failure is remembered too, so that six charts do not each wait for the same refusal.
   * @template T
   * @param {string} key
   * @param {() => T} make
   * @returns {T}
   */
  get(key, make) {
    let outcome = this.#values.get(key);
    try {
      outcome ??= { value: make() };
    } catch (error) {
      outcome = { error };
    }
    this.#values.delete(key);
    this.#values.set(key, outcome);
    if (this.#values.size > this.#size) this.delete(/** @type {string} */ (this.#values.keys().next().value));
    if ("error" in outcome) throw outcome.error;
    return outcome.value;
  }

  /** @param {string} key */
  has(key) {
    return this.#values.has(key);
  }

  /** @param {string} key */
  delete(key) {
    this.#values.delete(key);
  }

  /** @param {string} key */
  keepOnly(key) {
    for (const other of this.#values.keys()) if (other !== key) this.delete(other);
  }
}

/** @type {WeakMap<object, Cache>} */
const derivations = new WeakMap();

/**
 * A value that follows from another (a dataset, its parts, a fitted model) and is forgotten with it.
 * @template T
 * @param {object} source
 * @param {string} key
 * @param {() => T} make
 */
export function derived(source, key, make) {
  const cache = derivations.get(source) ?? new Cache(16);
  derivations.set(source, cache);
  return cache.get(key, make);
}

/**
 * The same, for a value that takes a while. Once this has ended, `derived` gives the value at once.
 * @template T
 * @param {object} source
 * @param {string} key
 * @param {() => Promise<T>} make
 * @returns {Promise<T>}
 */
export async function derivedAhead(source, key, make) {
  if (derivations.get(source)?.has(key)) return derived(source, key, make);
  // Two jobs may ask at once, and then share the work.
  const [outcome] = await Promise.allSettled([derived(source, `ahead of ${key}`, make)]);
  derivations.get(source)?.delete(`ahead of ${key}`);
  return derived(source, key, () => {
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  });
}
