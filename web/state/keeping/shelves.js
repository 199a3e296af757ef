// Where a reader's work on the lessons is kept: in the browser, or by the host that shows the page (docs/teaching.md).

/**
 * @typedef {object} Shelf Small JSON values by name.
 * @property {() => string[]} names
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set `undefined` removes it.
 * @property {() => string[]} unsaved Those that would not outlast the page.
 *
 * @typedef {object} Report
 * @property {number | null} points Null in an assignment, which holds no answers.
 * @property {number} possible
 * @property {boolean} isComplete
 *
 * @typedef {object} Host A script that runs before the page's may leave one in `globalThis.kernelscopeHost`.
 * @property {() => Record<string, unknown> | undefined} restore What `keep` was last given.
 * @property {(state: Record<string, unknown>) => boolean} keep Returns whether all of it was kept.
 * @property {(report: Report) => void} report
 */

/** The 1 is the version of the names and values under it. */
export const PREFIX = "kernelscope.lessons.1/";

/**
 * Each value has a key of its own and is read afresh, so a tab never writes back what another has changed.
 * @param {() => Storage} storage Even naming it can throw.
 * @returns {Shelf}
 */
export function browserShelf(storage) {
  /** @type {Map<string, unknown>} */
  const refused = new Map();
  /**
   * @template T
   * @param {() => T} use
   */
  const tried = (use) => {
    try {
      return use();
    } catch {
      return undefined;
    }
  };
  /** @type {(name: string, value: unknown) => true | undefined} */
  const write = (name, value) =>
    tried(() => {
      if (value === undefined) storage().removeItem(PREFIX + name);
      else storage().setItem(PREFIX + name, JSON.stringify(value));
      return /** @type {const} */ (true);
    });
  return {
    names() {
      const keys = tried(() => Object.keys(storage()).filter((key) => key.startsWith(PREFIX))) ?? [];
      return [...new Set([...keys.map((key) => key.slice(PREFIX.length)), ...refused.keys()])];
    },
    get: (name) => refused.get(name) ?? tried(() => JSON.parse(storage().getItem(PREFIX + name) ?? "")),
    set(name, value) {
      refused.set(name, value);
      for (const [waiting, its] of refused)
        if (write(waiting, its) || its === undefined) refused.delete(waiting);
    },
    unsaved: () => [...refused.keys()],
  };
}

/**
 * The browser keeps nothing then, since the next learner may use the same one.
 * @param {Host} host
 * @returns {Shelf}
 */
export function hostShelf(host) {
  const values = new Map(Object.entries(host.restore() ?? {}));
  let isKept = true;
  return {
    names: () => [...values.keys()],
    get: (name) => values.get(name),
    set(name, value) {
      if (value === undefined) values.delete(name);
      else values.set(name, value);
      isKept = host.keep(Object.fromEntries(values));
    },
    unsaved: () => (isKept ? [] : [...values.keys()]),
  };
}
