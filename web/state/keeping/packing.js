// An experiment is stored again at every change, so a large table is stored apart, once, and its key takes its place.
import { KernelscopeError } from "../../../js/inspect/index.js";

/** @typedef {Record<string, any>} Sections An experiment, or one of its variants. */

const MOST_CELLS_INLINE = 5000;

/** @type {WeakMap<object, string>} Tables are never changed in place, so identity is enough. */
const keys = new WeakMap();

export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join("-");

/**
 * @param {Sections} experiment
 * @param {(table: any) => unknown} change
 */
function withTables(experiment, change) {
  /** @type {(source: Sections) => Sections} The data, or its own validation or test rows. */
  const inSource = (source) =>
    Object.fromEntries(
      Object.entries(source).map(([name, value]) => [
        name,
        name === "table" ? change(value) : value?.table ? inSource(value) : value,
      ]),
    );
  const changed = (/** @type {Sections} */ one) => (one.data ? { ...one, data: inSource(one.data) } : one);
  return { ...changed(experiment), variants: experiment.variants?.map(changed) };
}

/** @param {import("../controller.js").Experiment} whole */
export function pack(whole) {
  /** @type {Map<string, object>} */
  const large = new Map();
  const experiment = withTables(whole, (table) => {
    if (table.rows.length * table.columns.length <= MOST_CELLS_INLINE) return table;
    const key = keys.get(table) ?? newKey();
    keys.set(table, key);
    large.set(key, table);
    return key;
  });
  return {
    packed: { experiment, tables: [...large.keys()] },
    textOf: (/** @type {string} */ key) => JSON.stringify(large.get(key)),
  };
}

/**
 * @param {ReturnType<typeof pack>["packed"] | import("./database.js").StoredExperiment} packed
 * @param {import("./database.js").Database} database
 * @returns {Promise<unknown>} The experiment, not yet checked.
 */
export async function unpack({ experiment, tables }, database) {
  const large = new Map();
  for (const [key, text] of await database.tables(tables)) {
    large.set(key, JSON.parse(text));
    keys.set(large.get(key), key);
  }
  if (large.size < tables.length)
    throw new KernelscopeError("storage", "Its table is not in this browser's storage.");
  return withTables(experiment, (table) => large.get(table) ?? table);
}
