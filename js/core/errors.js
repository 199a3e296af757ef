import { distance } from "fastest-levenshtein";

/**
 * A doubt about a result, which every front end shows.
 * @typedef {{ code: string, message: string }} Warning
 * @typedef {(code: string, message: string) => void} Warn
 */

/** Every error that the library raises on purpose. `code` is stable; the message names the value and the remedy. */
export class KernelscopeError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {{ cause?: unknown }} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    this.name = "KernelscopeError";
    this.code = code;
  }
}

/**
 * @param {any} value
 * @returns {value is Warning}
 */
export const isWarning = (value) => typeof value?.code === "string" && typeof value.message === "string";

const LONGEST_QUOTE = 60;

/**
 * A value as a message quotes it.
 * @param {unknown} value
 * @returns {string}
 */
export function show(value) {
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/**
 * "1 row", "2,000 rows".
 * @param {number} count
 * @param {string} noun
 * @param {string} [plural]
 */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${count.toLocaleString("en-US")} ${count === 1 ? noun : plural}`;

/**
 * What a name's spellings in camelCase, snake_case and kebab-case have in common.
 * @param {string} name
 */
export const plainName = (name) =>
  name
    .slice(0, LONGEST_QUOTE)
    .toLowerCase()
    .replace(/[_\s-]/g, "");

/**
 * The sentence that follows an unknown name: the nearest known one, or else all of them.
 * @param {string} name
 * @param {readonly string[]} known
 */
export function suggest(name, known) {
  if (known.length === 0) return "There are none to choose from.";
  const distances = known.map((candidate) => distance(plainName(name), plainName(candidate)));
  const least = Math.min(...distances);
  return least <= Math.max(1, plainName(name).length / 2.5)
    ? `Did you mean ${show(known[distances.indexOf(least)])}?`
    : `Choose from ${known.map(show).join(", ")}.`;
}

/**
 * A list of warnings, and the function that adds to it without repeats.
 * @returns {{ warnings: Warning[], warn: Warn }}
 */
export function collectWarnings() {
  /** @type {Warning[]} */
  const warnings = [];
  /** @type {Warn} */
  const warn = (code, message) => {
    if (!warnings.some((warning) => warning.message === message)) warnings.push({ code, message });
  };
  return { warnings, warn };
}
