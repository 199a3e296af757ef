import { counted, KernelscopeError } from "../core/errors.js";

/** The sizes past which a table is refused. docs/data-files.md states them. */
export const LIMITS = Object.freeze({
  bytes: 100_000_000,
  unpackedBytes: 300_000_000,
  lines: 3_000_000,
  lineLength: 2_000_000,
  rows: 1_000_000,
  columns: 10_000,
  cells: 10_000_000,
  levels: 1_000,
});

/**
 * @param {string} problem
 * @param {string} remedy
 */
export const pastLimit = (problem, remedy) => new KernelscopeError("too-large", `${problem}. ${remedy}.`);

/** @param {number} bytes */
export function checkBytes(bytes) {
  if (bytes <= LIMITS.bytes) return;
  throw pastLimit(
    `The file has ${counted(bytes, "byte")}, and the limit is ${LIMITS.bytes / 1e6} MB`,
    "Save a sample of its rows and read that",
  );
}

/**
 * @param {number} rows As many as have been seen so far.
 * @param {number} columns
 */
export function checkShape(rows, columns) {
  if (columns > LIMITS.columns) {
    throw pastLimit(
      `The table has more than ${counted(LIMITS.columns, "column")}, which is the limit`,
      "Keep only the columns that you need",
    );
  }
  if (rows > LIMITS.rows || rows * columns > LIMITS.cells) {
    const limit = rows > LIMITS.rows ? counted(LIMITS.rows, "row") : counted(LIMITS.cells, "cell");
    throw pastLimit(`The table has more than ${limit}, which is the limit`, "Keep a sample of its rows");
  }
}
