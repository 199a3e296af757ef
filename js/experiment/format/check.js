// What every section of an experiment is checked with. A message starts with the path of the value at fault.

import * as v from "valibot";
import { KernelscopeError, show, suggest, toError, within } from "../../core/errors.js";
import { isRecord } from "../../core/input.js";
import { settled } from "../../core/schema.js";

/** @import { Schema } from "../../core/schema.js" */

/**
 * `steps` and 1 give `steps[1]`; `steps[1]` and "gamma" give `steps[1].gamma`.
 * @param {string} path
 * @param {unknown} key
 */
export function pathTo(path, key) {
  if (typeof key !== "string" || !/^[A-Za-z_]\w{0,59}$/.test(key)) return `${path}[${show(key)}]`;
  return path ? `${path}.${key}` : key;
}

/**
 * @param {string} path
 * @param {string} problem The rest of the sentence, and the remedy unless `details` has it.
 * @param {import("../../core/errors.js").Details} [details]
 */
export const invalid = (path, problem, details) =>
  new KernelscopeError("invalid-experiment", `${path || "The experiment"} ${problem}`, {
    ...details,
    values: { path, ...details?.values },
  });

/**
 * @param {string} path
 * @param {unknown} value
 * @param {string} expected Finishes "It must be ...".
 */
export const wrong = (path, value, expected) =>
  invalid(path, `is ${value === undefined ? "missing" : show(value)}. It must be ${expected}.`, {
    values: { cause: "bad-value", ...(isData(value) && { value }) },
  });

/**
 * Does some work, and names the place in any complaint that does not name it already.
 * @template T
 * @param {string} place A path in the experiment, or a file.
 * @param {() => T | Promise<T>} work
 */
export async function about(place, work) {
  try {
    return await work();
  } catch (cause) {
    if (!(cause instanceof KernelscopeError)) throw cause;
    if ([" ", ".", "["].some((next) => cause.message.startsWith(place + next))) throw cause;
    throw toError(within(`${place}: `, cause), cause);
  }
}

/**
 * Checks a value against a valibot schema, whose messages finish "It must be ...".
 * @template {v.GenericSchema} S
 * @param {string} path
 * @param {S} schema
 * @param {unknown} value
 * @returns {v.InferOutput<S>}
 */
export function parse(path, schema, value) {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const place = (issue.path ?? []).reduce((parent, { key }) => pathTo(parent, key), path);
  throw wrong(place, issue.input, issue.message);
}

/** @param {string} expected */
export const record = (expected = "an object, { ... }") =>
  /** @type {v.GenericSchema<Record<string, unknown>>} */ (v.custom(isRecord, expected));

/**
 * Checks an object with known keys, and fills in its defaults.
 * @template {v.ObjectEntries} E
 * @param {string} path
 * @param {E} entries
 * @param {unknown} value
 * @returns {v.InferOutput<v.ObjectSchema<E, string>>}
 */
export function section(path, entries, value) {
  // Before the values, so that a misspelt key is reported as that, and not as the right one missing.
  for (const key of Object.keys(parse(path, record(), value))) {
    if (Object.hasOwn(entries, key)) continue;
    throw invalid(pathTo(path, key), `is not a known setting. ${suggest(key, Object.keys(entries))}`);
  }
  return parse(path, v.object(entries, "given"), value);
}

/**
 * @template {string} Name
 * @param {string} path
 * @param {unknown} value
 * @param {readonly Name[]} known
 * @returns {Name}
 */
export function oneOf(path, value, known) {
  const found = known.find((name) => name === value);
  if (found !== undefined) return found;
  const hint = suggest(typeof value === "string" ? value : "", known);
  throw invalid(
    path,
    `is ${value === undefined ? "missing" : `${show(value)}, which is not known`}. ${hint}`,
  );
}

/**
 * A parameter schema of the library as entries for `section`.
 * @template {Schema} S
 * @param {S} schema
 * @returns {{ [Name in keyof S]: v.GenericSchema<unknown, S[Name]["default"]> }}
 */
export const entriesOf = (schema) =>
  /** @type {any} */ (
    Object.fromEntries(
      Object.entries(schema).map(([name, param]) => [
        name,
        v.optional(
          v.custom((value) => isData(value) && param.accepts(value), param.expected),
          () => param.default,
        ),
      ]),
    )
  );

/**
 * Checks a section's parameters against each other, as a formula's names against `kernelParams`.
 * @param {string} path
 * @param {Schema} schema
 * @param {Record<string, unknown>} params
 */
export function checkTogether(path, schema, params) {
  try {
    settled(path, schema, params);
  } catch (error) {
    if (!(error instanceof KernelscopeError)) throw error;
    const values = { path, ...error.values, cause: error.code };
    throw new KernelscopeError("invalid-experiment", error.problem ?? error.message, {
      values,
      cause: error,
    });
  }
}

const DEEPEST = 32;

/**
 * Whether JSON holds this value as it is.
 * @param {unknown} value
 * @param {number} [depth]
 * @returns {boolean}
 */
export function isData(value, depth = 0) {
  if (typeof value !== "object") {
    return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  }
  if (value === null) return true;
  const plain = Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));
  return (
    plain &&
    depth < DEEPEST &&
    Object.values(value).every((item) => item === undefined || isData(item, depth + 1))
  );
}

export const text = v.string("text in quotes");
export const finiteNumber = v.pipe(v.number("a number"), v.finite("a finite number"));

export const seed = /** @type {const} */ ({ default: 0, min: 0, max: 2 ** 32 - 1, help: "The seed." });
