// The keys by which grids and controls name parameters. An entry of one, such as `l` in `kernelParams`, has the key
// `kernelParams__l`.

/** @import { Schema } from "./schema.js" */

/**
 * A schema with the entries that these parameters have. Those come first: where a bare name could mean either, the
 * last match wins, and that must be the model's own.
 * @param {Schema} schema
 * @param {Record<string, unknown>} params
 * @returns {Schema}
 */
export function keyedSchema(schema, params) {
  const entries = Object.entries(schema).flatMap(([name, param]) =>
    Object.entries(param.entries?.(params) ?? {}).map(([entry, described]) => [
      `${name}__${entry}`,
      described,
    ]),
  );
  return { ...Object.fromEntries(entries), ...schema };
}

/**
 * A key without what leads to it: `l` for `svc__kernelParams__l`.
 * @param {string} key
 */
export const bareName = (key) => key.replace(/.*__/, "");

/**
 * The key in full that is meant by a key or by the end of one.
 * @param {string[]} keys
 * @param {string} key
 */
export const findKey = (keys, key) =>
  keys.includes(key) ? key : keys.findLast((known) => known.endsWith(`__${key}`));

/**
 * @param {Record<string, any>} params
 * @param {string} key
 * @returns {any}
 */
export const valueAt = (params, key) => key.split("__").reduce((owner, name) => owner?.[name], params);

/**
 * Parameters with some changed. Entries are set last, so that replacing their whole object does not undo them.
 * @template {Record<string, any>} P
 * @param {P} params
 * @param {Record<string, unknown>} changes By keys in full.
 * @returns {P}
 */
export function withValues(params, changes) {
  const pairs = Object.entries(changes);
  /** @type {Record<string, any>} */
  const changed = { ...params, ...Object.fromEntries(pairs.filter(([key]) => !key.includes("__"))) };
  for (const [key, value] of pairs.filter(([key]) => key.includes("__"))) {
    const [name, entry] = key.split("__");
    changed[name] = { ...changed[name], [entry]: value };
  }
  return /** @type {P} */ (changed);
}
