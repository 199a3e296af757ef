import { distance } from "fastest-levenshtein";
import { withAdvice } from "./remedies.js";

/** @import { Remedy } from "./remedies.js" */

/**
 * What a front end needs in order to write a sentence of its own.
 * @typedef {object} Details
 * @property {Record<string, any>} [values] The evidence. Where a code has several causes, `cause` tells them apart.
 * @property {readonly Remedy[]} [remedies] Alternatives to try.
 *
 * @typedef {Details & { code: string, message: string, problem?: string }} Warning A doubt about a result, which every
 *   front end shows. With details, `message` is `problem` and then the remedies in the library's words.
 * @typedef {(code: string, problem: string, details?: Details) => void} Warn
 */

/** Every error that the library raises on purpose. `code` is stable; the message names the value and the remedy. */
export class KernelscopeError extends Error {
  /**
   * @param {string} code
   * @param {string} message With `values` or `remedies`, the problem alone.
   * @param {{ cause?: unknown } & Details} [options]
   */
  constructor(code, message, options) {
    const report = warning(code, message, (options?.values ?? options?.remedies) && options);
    super(report.message, options);
    this.name = "KernelscopeError";
    this.code = code;
    this.problem = report.problem;
    this.values = report.values;
    this.remedies = report.remedies;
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
 * "2,000". A small count is spared the locale, whose first use would hold up the page's first picture.
 * @param {number} count
 */
export const formatCount = (count) =>
  Number.isInteger(count) && Math.abs(count) < 1000 ? String(count) : count.toLocaleString("en-US");

/**
 * "1 row", "2,000 rows".
 * @param {number} count
 * @param {string} noun
 * @param {string} [plural]
 */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${formatCount(count)} ${count === 1 ? noun : plural}`;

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
 * The known name that this one is most likely a slip for, if any is near.
 * @param {string} name
 * @param {readonly string[]} known
 */
export function nearest(name, known) {
  const distances = known.map((candidate) => distance(plainName(name), plainName(candidate)));
  const least = Math.min(...distances);
  return least <= Math.max(1, plainName(name).length / 2.5) ? known[distances.indexOf(least)] : undefined;
}

/**
 * The sentence that follows an unknown name: the nearest known one, or else all of them.
 * @param {string} name
 * @param {readonly string[]} known
 */
export function suggest(name, known) {
  if (known.length === 0) return "There are none to choose from.";
  const guess = nearest(name, known);
  return guess === undefined ? `Choose from ${known.map(show).join(", ")}.` : `Did you mean ${show(guess)}?`;
}

/**
 * @param {string} code
 * @param {string} problem What is wrong. With `details`, the advice is added from its remedies.
 * @param {Details} [details]
 * @returns {Warning}
 */
export function warning(code, problem, details) {
  if (!details) return { code, message: problem };
  const { values = {}, remedies = [] } = details;
  return { code, message: withAdvice(problem, remedies), problem, values, remedies };
}

/**
 * An error as plain data, which can be kept in a result or sent from a worker.
 * @param {Warning} error
 * @returns {Warning}
 */
export const toWarning = ({ code, message, problem, values, remedies }) =>
  problem === undefined ? { code, message } : { code, message, problem, values, remedies };

/**
 * Undoes `toWarning`.
 * @param {Warning} report
 * @param {unknown} [cause]
 */
export const toError = ({ code, message, problem, values, remedies }, cause) =>
  new KernelscopeError(code, problem ?? message, { cause, values, remedies });

/**
 * A warning or an error, as part of something larger.
 * @param {string} lead It goes before the sentence, as in "3 of 5 fits had a warning: ".
 * @param {Warning} report
 * @param {Record<string, unknown>} [context] The same as data, to add to its values.
 * @returns {Warning}
 */
export function within(lead, { code, message, problem, values, remedies }, context) {
  if (problem === undefined && !context) return warning(code, lead + message);
  return warning(code, lead + (problem ?? message), { values: { ...values, ...context }, remedies });
}

/**
 * A list of warnings, and the functions that add to it without repeats: `warn` a new one, `pass` some made elsewhere.
 * @returns {{ warnings: Warning[], warn: Warn, pass: (others: readonly Warning[]) => void }}
 */
export function collectWarnings() {
  /** @type {Warning[]} */
  const warnings = [];
  /** @param {readonly Warning[]} others */
  const pass = (others) => {
    for (const other of others) {
      if (!warnings.some(({ message }) => message === other.message)) warnings.push(other);
    }
  };
  return { warnings, warn: (code, problem, details) => pass([warning(code, problem, details)]), pass };
}
