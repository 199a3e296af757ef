// Kernel matrices.
import { blocksOf } from "../../core/blocks.js";
import { compute, output, outputPart } from "../../core/compute.js";
import { counted, KernelscopeError } from "../../core/errors.js";
import { invalidInput, isRecord, toMatrix } from "../../core/input.js";
import { Matrix, takeRows } from "../../core/matrix.js";
import { resolveOptions } from "../../core/schema.js";
import { inDomain, kernelCode, kernelInput, trainingInput } from "./input.js";
import { pairwiseSchema, resolveGamma } from "./options.js";
import { isComputedInCore, traitsOf } from "./traits.js";

/**
 * @import { MatrixLike } from "../../core/input.js"
 * @import { KernelOptions } from "./options.js"
 * @import { Kernel } from "./traits.js"
 */

/** A block this many rows square stays in cache until it is copied out, and is worth a call. */
const BLOCK_ROWS = 384;
/** Up to this size, one call and one long copy are faster than blocks. */
const WHOLE_BYTES = 2 ** 26;

/**
 * Fills K a block at a time, so that the core never holds a second copy of it.
 * @param {Matrix} K
 * @param {ReturnType<typeof kernelCode>} code
 * @param {Matrix} X
 * @param {Matrix | null} Z
 * @param {number} jitter
 */
function fillByBlocks(K, code, X, Z, jitter) {
  for (const { first: top, rows: A } of blocksOf(X, BLOCK_ROWS)) {
    for (const { first: left, rows: B } of blocksOf(Z ?? X, BLOCK_ROWS)) {
      const block = outputPart(K, { top, left, rows: A.rows, cols: B.rows });
      if (Z) compute("gram", A, B, code, block);
      else if (left === top) compute("gram_symmetric", A, code, jitter, block);
      else if (left < top) {
        const mirrored = outputPart(K, { top: left, left: top, rows: B.rows, cols: A.rows });
        compute("gram_both_ways", A, B, code, block, mirrored);
      }
    }
  }
}

/**
 * The kernel values of X against Z, or against itself with `jitter` on the diagonal if Z is null.
 * @param {Kernel} kernel
 * @param {Matrix} X
 * @param {Matrix | null} Z
 * @param {number} [jitter]
 */
export function gram(kernel, X, Z, jitter = 0) {
  if (Z) inDomain(kernel, Z);
  const K = new Matrix(X.rows, (Z ?? X).rows);
  if (isComputedInCore(kernel) && K.data.byteLength > WHOLE_BYTES)
    fillByBlocks(K, kernelCode(kernel), Z ? inDomain(kernel, X) : trainingInput(kernel, X), Z, jitter);
  else if (Z) compute("gram", kernelInput(kernel, X, Z), Z, kernelCode(kernel), output(K));
  else compute("gram_symmetric", trainingInput(kernel, X), kernelCode(kernel), jitter, output(K));
  return K;
}

/**
 * The diagonal of `gram(kernel, X, null)`.
 * @param {Kernel} kernel
 * @param {Matrix} X
 */
export function gramDiagonal(kernel, X) {
  const diagonal = new Float64Array(X.rows);
  if (isComputedInCore(kernel)) {
    compute("gram_diagonal", inDomain(kernel, X), kernelCode(kernel), output(diagonal));
    return diagonal;
  }
  return diagonal.map((_, i) => {
    const row = takeRows(X, [i]);
    return kernelInput(kernel, row, row).data[0];
  });
}

/**
 * The kernel value of each row of X against each row of Z, or of X itself if Z is null.
 * @param {MatrixLike} X
 * @param {MatrixLike | null} [Z]
 * @param {Partial<KernelOptions>} [options] Gamma "scale" is worked out on Z, as for a model fitted on Z.
 * @returns {Matrix}
 */
export function kernelMatrix(X, Z = null, options = {}) {
  if (isRecord(Z) && Object.keys(pairwiseSchema).some((name) => name in Z)) {
    throw invalidInput("Z holds options, not rows. Call kernelMatrix(X, null, options).");
  }
  const params = resolveOptions("kernelMatrix", pairwiseSchema, options);
  const rows = toMatrix(X);
  const others = Z === null ? null : toMatrix(Z, { name: "Z" });
  const width = traitsOf(params).isGiven ? others?.rows : others?.cols;
  if (width !== undefined && rows.cols !== width) {
    throw new KernelscopeError(
      "shape-mismatch",
      `X has ${counted(rows.cols, "column")}, but Z calls for ${width}. Give both the same features.`,
    );
  }
  return gram({ ...params, gamma: resolveGamma(params, others ?? rows) }, rows, others);
}
