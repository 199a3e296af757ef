import { MEMORY_LIMIT } from "../wasm/instance.js";
import { outOfMemory, tooLarge } from "./compute.js";
import { counted, KernelscopeError, show } from "./errors.js";

/** A table of doubles, stored row by row in `data`. */
export class Matrix {
  /**
   * @param {number} rows
   * @param {number} cols
   * @param {ArrayLike<number>} [data] Row-major values; zeros if left out. A Float64Array is used, not copied.
   */
  constructor(rows, cols, data) {
    if (![rows, cols].every((size) => Number.isInteger(size) && size >= 0)) {
      throw new KernelscopeError(
        "invalid-input",
        `A Matrix cannot have ${show(rows)} rows and ${show(cols)} columns. Call new Matrix(rows, cols, data).`,
      );
    }
    if (data !== undefined && data?.length !== rows * cols) {
      throw new KernelscopeError(
        "shape-mismatch",
        `A Matrix of ${rows} x ${cols} needs ${counted(rows * cols, "value")}, but data has ${show(data?.length)}.`,
      );
    }
    /** @readonly */
    this.rows = rows;
    /** @readonly */
    this.cols = cols;
    /** @readonly @type {Float64Array} */
    this.data = data instanceof Float64Array ? data : allocate(rows, cols);
    if (data && data !== this.data) this.data.set(data);
  }

  /** @returns {number[][]} */
  toArray() {
    return Array.from({ length: this.rows }, (_, row) => Array.from(rowOf(this, row)));
  }

  /**
   * A copy of each row in turn.
   * @returns {Generator<number[], void, undefined>}
   */
  *[Symbol.iterator]() {
    for (let row = 0; row < this.rows; row++) yield Array.from(rowOf(this, row));
  }
}

/**
 * @param {number} rows
 * @param {number} cols
 */
function allocate(rows, cols) {
  if (rows * cols * Float64Array.BYTES_PER_ELEMENT > MEMORY_LIMIT) {
    throw tooLarge(`A table of ${counted(rows, "row")} and ${counted(cols, "column")}`);
  }
  try {
    return new Float64Array(rows * cols);
  } catch (cause) {
    throw outOfMemory(cause);
  }
}

/**
 * A view of one row.
 * @param {Matrix} matrix
 * @param {number} row
 */
export const rowOf = ({ data, cols }, row) => data.subarray(row * cols, (row + 1) * cols);

/** @param {Float64Array} values */
export const asRow = (values) => new Matrix(1, values.length, values);

/** @param {Matrix} matrix */
export const copyOf = ({ rows, cols, data }) => new Matrix(rows, cols, data.slice());

/**
 * @param {Matrix} matrix
 * @param {ArrayLike<number>} rows
 */
export function takeRows({ data, cols }, rows) {
  const taken = new Matrix(rows.length, cols);
  for (let i = 0, to = 0; i < rows.length; i++) {
    for (let from = rows[i] * cols, end = from + cols; from < end; ) taken.data[to++] = data[from++];
  }
  return taken;
}

/**
 * @param {Matrix} matrix
 * @param {ArrayLike<number>} columns
 */
export function takeColumns({ data, rows, cols }, columns) {
  const taken = new Matrix(rows, columns.length);
  for (let i = 0, to = 0; i < rows; i++) {
    for (let j = 0; j < columns.length; j++) taken.data[to++] = data[i * cols + columns[j]];
  }
  return taken;
}

/** @param {Matrix} matrix */
export function transposed({ data, rows, cols }) {
  const result = new Matrix(cols, rows);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++) result.data[j * rows + i] = data[i * cols + j];
  }
  return result;
}
