// What a fit leaves behind, described once, so that saving, loading and checking need no code per model.
//
// A layout maps each field to its kind and shape. A dimension is a number or a name; a name must mean the same
// size wherever it appears. "features" is the width of X. For a classifier "classes" is their count and
// "outputs" is 1 for two classes and that count otherwise.
import { KernelscopeError, show } from "./errors.js";
import { isRecord } from "./input.js";
import { classesOf, toLabels } from "./labels.js";
import { Matrix } from "./matrix.js";

/** @import { Labels } from "./labels.js" */

/**
 * @typedef {number | string} Dimension
 * @typedef {(dimension: Dimension, size: unknown) => boolean} Agrees Binds a name to a size, or compares them.
 */
/**
 * @template T
 * @typedef {object} Field
 * @property {(value: any) => unknown} encode
 * @property {(saved: any, agrees: Agrees) => T | undefined} decode Undefined when `saved` is not of this kind.
 * @property {(value: any) => boolean} [isFinite]
 */
/** @typedef {Record<string, Field<any>>} Layout */
/**
 * @template {Layout} L
 * @typedef {{ [Name in keyof L]: L[Name] extends Field<infer T> ? T : never }} State
 */

/** @param {string} problem */
export const damaged = (problem) =>
  new KernelscopeError(
    "damaged-model",
    `The saved model is damaged: ${problem}. Save it again, or refit it.`,
  );

/** @param {Float64Array} values */
export function allFinite(values) {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}

/**
 * @param {unknown} saved
 * @param {(value: unknown) => boolean} accepts
 * @returns {saved is number[]}
 */
const isArrayOf = (saved, accepts) => Array.isArray(saved) && saved.findIndex((value) => !accepts(value)) < 0;

/** @param {unknown} value */
const isIndex = (value) =>
  typeof value === "number" && Number.isInteger(value) && value >= 0 && value < 2 ** 31;

/** @param {unknown} value */
const unchanged = (value) => value;

/** @returns {Field<number>} */
export const scalar = () => ({
  encode: unchanged,
  decode: (saved) => (Number.isFinite(saved) ? saved : undefined),
  isFinite: Number.isFinite,
});

/**
 * A whole number that is not negative.
 * @param {string} [dimension] The name that it gives a size to.
 * @returns {Field<number>}
 */
export const count = (dimension) => ({
  encode: unchanged,
  decode: (saved, agrees) => (isIndex(saved) && agrees(dimension ?? saved, saved) ? saved : undefined),
});

/** @returns {Field<boolean>} */
export const flag = () => ({
  encode: unchanged,
  decode: (saved) => (typeof saved === "boolean" ? saved : undefined),
});

/**
 * @param {Dimension} length
 * @returns {Field<Float64Array>}
 */
export const vector = (length) => ({
  encode: (values) => Array.from(values),
  decode: (saved, agrees) =>
    isArrayOf(saved, Number.isFinite) && agrees(length, saved.length) ? Float64Array.from(saved) : undefined,
  isFinite: allFinite,
});

/**
 * Whole numbers that are not negative. The model's `_checkState` tests their upper bound.
 * @param {Dimension} length
 * @returns {Field<Int32Array>}
 */
export const indices = (length) => ({
  encode: (values) => Array.from(values),
  decode: (saved, agrees) =>
    isArrayOf(saved, isIndex) && agrees(length, saved.length) ? Int32Array.from(saved) : undefined,
});

/**
 * @param {Dimension} rows
 * @param {Dimension} cols
 * @returns {Field<Matrix>}
 */
export const matrix = (rows, cols) => ({
  encode: (value) => ({ rows: value.rows, cols: value.cols, data: Array.from(value.data) }),
  decode: (saved, agrees) =>
    isRecord(saved) &&
    agrees(rows, saved.rows) &&
    agrees(cols, saved.cols) &&
    isArrayOf(saved.data, Number.isFinite) &&
    saved.data.length === Number(saved.rows) * Number(saved.cols)
      ? new Matrix(Number(saved.rows), Number(saved.cols), saved.data)
      : undefined,
  isFinite: (value) => allFinite(value.data),
});

/** @returns {Field<Labels>} */
export const sortedClasses = () => ({
  encode: (classes) => Array.from(classes),
  decode(saved, agrees) {
    const usable =
      isArrayOf(saved, Number.isFinite) || isArrayOf(saved, (label) => typeof label === "string");
    if (!usable || saved.length < 2) return undefined;
    const classes = classesOf(toLabels(saved));
    const sorted = saved.every((label, code) => label === classes[code]);
    const outputs = classes.length === 2 ? 1 : classes.length;
    return sorted && agrees("classes", classes.length) && agrees("outputs", outputs) ? classes : undefined;
  },
});

/**
 * @template T
 * @param {Field<T>} field
 * @returns {Field<T | null>}
 */
export const optional = (field) => ({
  encode: (value) => (value === null ? null : field.encode(value)),
  decode: (saved, agrees) => (saved === null ? null : field.decode(saved, agrees)),
  isFinite: (value) => value === null || (field.isFinite?.(value) ?? true),
});

/**
 * @param {Layout} layout
 * @param {Record<string, unknown>} state
 */
export const isFiniteState = (layout, state) =>
  Object.entries(layout).every(([name, field]) => field.isFinite?.(state[name]) ?? true);

/**
 * @param {Layout} layout
 * @param {Record<string, unknown>} state
 */
export const encodeState = (layout, state) =>
  Object.fromEntries(Object.entries(layout).map(([name, field]) => [name, field.encode(state[name])]));

/**
 * @template {Layout} L
 * @param {L} layout
 * @param {unknown} saved
 * @returns {State<L>}
 */
export function decodeState(layout, saved) {
  if (!isRecord(saved)) throw damaged(`its state is ${show(saved)}`);
  /** @type {Map<string, unknown>} */
  const sizes = new Map();
  /** @type {Agrees} */
  const agrees = (dimension, size) => {
    if (typeof dimension === "number") return size === dimension;
    if (!sizes.has(dimension)) sizes.set(dimension, size);
    return isIndex(size) && sizes.get(dimension) === size;
  };
  const entries = Object.entries(layout).map(([name, field]) => {
    const value = field.decode(saved[name], agrees);
    if (value === undefined)
      throw damaged(`state.${name} is missing, or has the wrong size or kind of values`);
    return [name, value];
  });
  return Object.fromEntries(entries);
}
