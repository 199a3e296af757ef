// Checks what callers pass as X and y, and brings it to one form. Nothing here changes its argument.
import { counted, KernelscopeError, show } from "./errors.js";
import { Matrix } from "./matrix.js";

/** @typedef {Matrix | ArrayLike<ArrayLike<number>>} MatrixLike */

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
export const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isRecord = (value) => typeof value === "object" && value !== null && !isList(value);

/** @param {string} message */
export const invalidInput = (message) => new KernelscopeError("invalid-input", message);

const REMEDIES = {
  vector: { missing: "Leave that row out, or fill it in.", label: "Give numbers here, not labels." },
  matrix: {
    missing: "Write a missing value as NaN and fill it in with a SimpleImputer, or leave that row out.",
    label: "Write a category as a number, 0, 1, 2 and so on, and pass that column through a OneHotEncoder.",
  },
};

/**
 * @param {string} place
 * @param {unknown} value
 * @param {{ missing: string, label: string }} remedies
 */
function notANumber(place, value, { missing, label }) {
  const isBlank = value === null || value === undefined || (typeof value === "string" && !value.trim());
  const isConvertible =
    ["string", "boolean", "bigint"].includes(typeof value) && Number.isFinite(Number(value));
  let remedy = "Use finite numbers only.";
  if (isBlank || Number.isNaN(value)) remedy = missing;
  else if (isConvertible) remedy = `Convert each ${typeof value} with Number().`;
  else if (typeof value === "string") remedy = label;
  const code = typeof value === "number" ? "not-finite" : "invalid-input";
  return new KernelscopeError(code, `${place} is ${show(value)}. ${remedy}`);
}

/**
 * @param {ArrayLike<unknown>} rows
 * @param {string} name
 */
function fromRows(rows, name) {
  const cols = isList(rows[0]) ? rows[0].length : 0;
  const matrix = new Matrix(rows.length, cols);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!isList(row)) {
      throw invalidInput(
        `${name}[${i}] is ${show(row)}, not a row. Give an array of rows: [[1], [2]] for one feature, ` +
          "[[1, 2]] for one row.",
      );
    }
    if (row.length !== cols) {
      throw new KernelscopeError(
        "ragged-rows",
        `${name}[${i}] has ${counted(row.length, "value")}, but ${name}[0] has ${cols}. ` +
          "Give every row the same length.",
      );
    }
    for (let j = 0; j < cols; j++) {
      const value = row[j];
      if (typeof value !== "number") throw notANumber(`${name}[${i}][${j}]`, value, REMEDIES.matrix);
      matrix.data[i * cols + j] = value;
    }
  }
  return matrix;
}

/**
 * @param {unknown} X
 * @param {string} name
 */
function fromAnyTable(X, name) {
  if (isList(X)) return fromRows(X, name);
  // By shape, not by class: a Matrix that has crossed to a worker is a plain object.
  if (isRecord(X) && X.data instanceof Float64Array)
    return new Matrix(Number(X.rows), Number(X.cols), X.data);
  throw invalidInput(`${name} is ${show(X)}. Give an array of rows, or a Matrix.`);
}

/**
 * A checked Matrix. It may share its values with `X`: copy it before keeping it.
 * @param {unknown} X
 * @param {{ name?: string, allowMissing?: boolean }} [options] `allowMissing` lets NaN through.
 */
export function toMatrix(X, { name = "X", allowMissing = false } = {}) {
  const matrix = fromAnyTable(X, name);
  const { rows, cols, data } = matrix;
  if (data.length === 0) {
    throw invalidInput(
      `${name} has ${counted(rows, "row")} and ${counted(cols, "column")}. Give at least one of each.`,
    );
  }
  for (let at = 0; at < data.length; at++) {
    if (Number.isFinite(data[at]) || (allowMissing && Number.isNaN(data[at]))) continue;
    throw notANumber(`${name}[${Math.floor(at / cols)}][${at % cols}]`, data[at], REMEDIES.matrix);
  }
  return matrix;
}

/**
 * Checks that `values` is a list, and of `length` entries if that is given.
 * @param {unknown} values
 * @param {{ name: string, length?: number, lengthOf?: string }} options
 * @returns {ArrayLike<unknown>}
 */
export function toList(values, { name, length, lengthOf = "X" }) {
  if (values instanceof Matrix) {
    const remedy =
      values.cols === 1 ? "Give its data, a flat array." : "Give one of its columns, as a flat array.";
    throw invalidInput(`${name} is a Matrix of ${values.rows} x ${values.cols}. ${remedy}`);
  }
  if (!isList(values))
    throw invalidInput(`${name} is ${show(values)}. Give an array with one value for each row.`);
  if (isList(values[0])) {
    throw invalidInput(`${name}[0] is an array. Give one value for each row: [1, 2], not [[1], [2]].`);
  }
  if (length !== undefined && values.length !== length) {
    throw new KernelscopeError(
      "length-mismatch",
      `${name} has ${counted(values.length, "value")}, but ${lengthOf} has ${counted(length, "row")}. ` +
        "Give one value for each row.",
    );
  }
  if (values.length === 0) throw invalidInput(`${name} is empty. Give at least one value.`);
  return values;
}

/**
 * A fresh vector of finite numbers.
 * @param {unknown} values
 * @param {{ name?: string, length?: number, lengthOf?: string }} [options]
 */
export function toVector(values, { name = "y", ...expected } = {}) {
  const list = toList(values, { name, ...expected });
  const vector = new Float64Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const value = list[i];
    if (typeof value !== "number" || !Number.isFinite(value))
      throw notANumber(`${name}[${i}]`, value, REMEDIES.vector);
    vector[i] = value;
  }
  return vector;
}
