// An experiment may hold a table of millions of cells. Keys and messages carry a number in its place, so that
// their cost does not grow with the data. Experiments are never changed in place, so identity is enough.

/** @type {WeakMap<object, number>} */
const ids = new WeakMap();
let lastId = 0;

/** @param {object} table */
export function tableId(table) {
  if (!ids.has(table)) ids.set(table, ++lastId);
  return /** @type {number} */ (ids.get(table));
}

/**
 * JSON with each inline table replaced by its number.
 * @param {unknown} value
 * @param {(table: object) => void} [onTable]
 */
export const keyOf = (value, onTable) =>
  JSON.stringify(value, (name, part) => {
    if (name !== "table" || !Array.isArray(part?.rows)) return part;
    onTable?.(part);
    return { tableId: tableId(part) };
  });

/**
 * Undoes `keyOf`.
 * @param {string} key
 * @param {Map<number, object>} tables
 */
export const fromKey = (key, tables) =>
  JSON.parse(key, (name, part) => (name === "table" && part?.tableId ? tables.get(part.tableId) : part));
