// Values as JavaScript source. Users' text enters a script only through `literal`.
import { isRecord } from "../../core/input.js";
import { applies } from "../../core/schema.js";

/** @import { Schema } from "../../core/schema.js" */

const LINE_WIDTH = 100;

/**
 * @param {unknown} value
 * @returns {string}
 */
export function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (!isRecord(value)) return typeof value === "number" ? String(value) : JSON.stringify(value);
  return object(Object.entries(value).map(([key, item]) => [key, literal(item)]));
}

/** @param {string[][]} entries Each is a key and the code of its value. */
export function object(entries) {
  /** @param {string} key */
  const keyOf = (key) =>
    key === "__proto__" ? '["__proto__"]' : /^[A-Za-z_][\w]*$/.test(key) ? key : literal(key);
  return entries.length > 0
    ? `{ ${entries.map(([key, code]) => `${keyOf(key)}: ${code}`).join(", ")} }`
    : "{}";
}

/**
 * A list on one line if it fits, and otherwise filled into several.
 * @param {string[]} items
 * @param {number} [width] 0 puts each item on a line of its own.
 */
export function list(items, width = LINE_WIDTH) {
  if (items.join(", ").length < LINE_WIDTH - 30) return `[${items.join(", ")}]`;
  const lines = [" "];
  for (const item of items) {
    const line = lines[lines.length - 1];
    if (line !== " " && line.length + item.length + 2 > width) lines.push(`  ${item},`);
    else lines[lines.length - 1] = `${line} ${item},`;
  }
  return `[\n${lines.join("\n")}\n]`;
}

/**
 * The options that differ from their defaults, as an argument.
 * @param {Schema} schema
 * @param {Record<string, unknown>} params
 * @param {boolean} [keepsIdle] Keep those that have no effect at present.
 */
export function options(schema, params, keepsIdle = true) {
  const changed = Object.entries(params).filter(
    ([name, value]) =>
      literal(value) !== literal(schema[name].default) && (keepsIdle || applies(schema[name], params)),
  );
  return changed.length > 0 ? literal(Object.fromEntries(changed)) : "";
}
