// Answers for many rows are worked out a block at a time, so that nothing but the answers grows with the rows.
import { KernelscopeError, toError, within } from "./errors.js";
import { Matrix } from "./matrix.js";

/** Enough rows that handing the model to the core costs little beside them. */
export const BLOCK_ROWS = 1024;
/** A block is shorter where its rows would need more values than this: 16 MiB. */
const BLOCK_VALUES = 2 ** 21;

/**
 * @param {Matrix} X
 * @param {number} size The rows in each block but the last.
 * @returns {Generator<{ first: number, rows: Matrix }>} Views of X.
 */
export function* blocksOf({ rows, cols, data }, size) {
  for (let first = 0; first < rows; first += size) {
    const end = Math.min(first + size, rows);
    yield { first, rows: new Matrix(end - first, cols, data.subarray(first * cols, end * cols)) };
  }
}

/**
 * Puts a block's answer in its place in the whole, which it makes if there is none yet.
 * @param {any} whole
 * @param {any} part A Matrix, a list with an entry for each row, or a record of those.
 * @param {{ first: number, total: number }} place
 * @returns {any}
 */
export function withBlock(whole, part, place) {
  const { first, total } = place;
  if (part === undefined) return undefined;
  if (part.data) {
    const matrix = whole ?? new Matrix(total, part.cols);
    matrix.data.set(part.data, first * part.cols);
    return matrix;
  }
  if (part.length === undefined) {
    return Object.fromEntries(
      Object.keys(part).map((key) => [key, withBlock(whole?.[key], part[key], place)]),
    );
  }
  const list = whole ?? new part.constructor(total);
  for (let i = 0; i < part.length; i++) list[first + i] = part[i];
  return list;
}

/**
 * An error may name a row by its place in its block, so it must say where that begins.
 * @template Answer
 * @param {number} first
 * @param {() => Answer} answer
 */
export function fromRow(first, answer) {
  try {
    return answer();
  } catch (error) {
    if (first === 0 || !(error instanceof KernelscopeError)) throw error;
    throw toError(within(`Counting rows from X[${first}]: `, error), error.cause);
  }
}

/**
 * @template Answer
 * @param {number} size The rows in a block.
 * @param {Matrix} X
 * @param {(rows: Matrix) => Answer} answer It must treat each row by itself.
 * @returns {Answer}
 */
export function inBlocksOf(size, X, answer) {
  if (X.rows <= size) return answer(X);
  let whole;
  for (const { first, rows } of blocksOf(X, size)) {
    const part = fromRow(first, () => answer(rows));
    whole = withBlock(whole, part, { first, total: X.rows });
  }
  return whole;
}

/**
 * The same, in blocks of the usual size.
 * @template Answer
 * @param {Matrix} X
 * @param {(rows: Matrix) => Answer} answer
 * @param {number} [width] How many values it holds for each row while it works.
 */
export const inBlocks = (X, answer, width = 1) =>
  inBlocksOf(Math.min(BLOCK_ROWS, Math.ceil(BLOCK_VALUES / width)), X, answer);
