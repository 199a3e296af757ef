// Kernel options, and their translation for the core.
import { compute, output, outputPart } from "../core/compute.js";
import { counted, KernelscopeError, show } from "../core/errors.js";
import { invalidInput, isRecord, toMatrix } from "../core/input.js";
import { copyOf, Matrix } from "../core/matrix.js";
import { choice, integer, number, resolveOptions } from "../core/schema.js";

/**
 * @import { MatrixLike } from "../core/input.js"
 * @import { Param } from "../core/schema.js"
 */

const KERNEL_NAMES = /** @type {const} */ (["linear", "poly", "rbf", "laplacian", "sigmoid", "precomputed"]);
/** In the order of `ks_kernel_kind`. Only the Gaussian process uses the last. */
const KERNEL_KINDS = [...KERNEL_NAMES, "matern"];

/**
 * @typedef {(X: Matrix, Z: Matrix) => MatrixLike} KernelFunction
 * @typedef {(typeof KERNEL_NAMES)[number]} KernelName
 * @typedef {{ kernel: KernelName | "matern" | KernelFunction, gamma: number, degree: number, coef0: number }} Kernel
 * @typedef {Omit<Kernel, "kernel" | "gamma"> & {
 *   kernel: KernelName | KernelFunction,
 *   gamma: number | "scale" | "auto" | null,
 * }} KernelOptions
 */

/**
 * The four kernel parameters. scikit-learn's defaults differ from model to model.
 * @param {{ kernel: KernelName, gamma: KernelOptions["gamma"], coef0: number }} defaults
 */
export function kernelSchema(defaults) {
  const named = choice({
    default: defaults.kernel,
    choices: KERNEL_NAMES,
    help: "How the similarity of two rows is measured.",
  });
  /** @type {Param<KernelName | KernelFunction>} */
  const kernel = {
    ...named,
    expected: `${named.expected}, or a function from two matrices to a matrix`,
    accepts: (value) => typeof value === "function" || named.accepts(value),
  };
  return {
    kernel,
    gamma: number({
      default: defaults.gamma,
      above: 0,
      choices: /** @type {const} */ (["scale", "auto", null]),
      slider: { min: 0.001, max: 1000, log: true },
      when: { kernel: ["poly", "rbf", "laplacian", "sigmoid"] },
      help: "How fast similarity changes with distance: larger values give a more local, wigglier fit.",
    }),
    degree: integer({
      default: 3,
      min: 0,
      max: 1000,
      slider: { min: 1, max: 12 },
      when: { kernel: ["poly"] },
      help: "The degree of the polynomial.",
    }),
    coef0: number({
      default: defaults.coef0,
      slider: { min: -2, max: 2 },
      when: { kernel: ["poly", "sigmoid"] },
      help: "The constant added to the scaled dot product.",
    }),
  };
}

/**
 * The number that gamma stands for on these training rows.
 * @param {KernelOptions} options
 * @param {Matrix} X
 */
export function resolveGamma({ kernel, gamma }, X) {
  if (typeof gamma === "number") return gamma;
  if (gamma !== "scale" || kernel === "linear" || !isBuiltIn(kernel)) return 1 / X.cols;
  const result = new Float64Array(1);
  compute("scale_gamma", X, output(result));
  return result[0];
}

/**
 * Whether the core computes this kernel from the rows.
 * @param {Kernel["kernel"]} kernel
 */
const isBuiltIn = (kernel) => typeof kernel === "string" && kernel !== "precomputed";

/**
 * The `ks_kernel`. A function's values reach the core as a precomputed matrix.
 * @param {Kernel} kernel
 */
export const kernelCode = ({ kernel, gamma, degree, coef0 }) =>
  Float64Array.of(
    KERNEL_KINDS.indexOf(typeof kernel === "string" ? kernel : "precomputed"),
    gamma,
    degree,
    coef0,
  );

/**
 * What the core takes in place of X: the rows themselves, or a kernel function's values against `centers`.
 * @param {Kernel} kernel
 * @param {Matrix} X
 * @param {Matrix} centers
 */
export function kernelInput({ kernel }, X, centers) {
  if (typeof kernel === "string") return X;
  const K = toMatrix(kernel(copyOf(X), copyOf(centers)), { name: "kernel(X, Z)" });
  if (K.rows === X.rows && K.cols === centers.rows) return K;
  throw new KernelscopeError(
    "shape-mismatch",
    `The kernel function returned a ${K.rows} x ${K.cols} matrix. It must return ${X.rows} x ${centers.rows}: ` +
      "a row for each row of its first argument, and a column for each row of its second.",
  );
}

/**
 * `kernelInput` for the training rows against themselves, which must be square and symmetric.
 * @param {Kernel} kernel
 * @param {Matrix} X
 */
export function trainingInput(kernel, X) {
  if (isBuiltIn(kernel.kernel)) return X;
  const K = kernelInput(kernel, X, X);
  if (K.rows !== K.cols) {
    throw new KernelscopeError(
      "shape-mismatch",
      `X is ${K.rows} x ${K.cols}, but a precomputed kernel is square. Fit on kernelMatrix(X, null, options).`,
    );
  }
  const place = new Int32Array(2);
  compute("find_asymmetry", K, output(place));
  const [i, j] = place;
  if (i < 0) return K;
  throw new KernelscopeError(
    "invalid-input",
    `The kernel matrix has ${show(K.data[i * K.cols + j])} at [${i}][${j}] but ${show(K.data[j * K.cols + i])} ` +
      `at [${j}][${i}]. Use a symmetric kernel.`,
  );
}

/** A block this many rows square stays in cache until it is copied out, and is worth a call. */
const BLOCK_ROWS = 384;
/** Up to this size, one call and one long copy are faster than blocks. */
const WHOLE_BYTES = 2 ** 26;

/**
 * Fills K a block at a time, so that the core never holds a second copy of it.
 * @param {Matrix} K
 * @param {Float64Array} code
 * @param {Matrix} X
 * @param {Matrix | null} Z
 * @param {number} jitter
 */
function fillByBlocks(K, code, X, Z, jitter) {
  const blocksOf = (/** @type {Matrix} */ { rows, cols, data }) =>
    Array.from({ length: Math.ceil(rows / BLOCK_ROWS) }, (_, k) => {
      const values = data.subarray(k * BLOCK_ROWS * cols, (k + 1) * BLOCK_ROWS * cols);
      return new Matrix(values.length / cols, cols, values);
    });
  const others = blocksOf(Z ?? X);
  for (const [i, A] of blocksOf(X).entries()) {
    for (const [j, B] of others.entries()) {
      const [top, left] = [i * BLOCK_ROWS, j * BLOCK_ROWS];
      const block = outputPart(K, { top, left, rows: A.rows, cols: B.rows });
      if (Z) compute("gram", A, B, code, block);
      else if (j === i) compute("gram_symmetric", A, code, jitter, block);
      else if (j < i) {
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
  const K = new Matrix(X.rows, (Z ?? X).rows);
  if (isBuiltIn(kernel.kernel) && K.data.byteLength > WHOLE_BYTES)
    fillByBlocks(K, kernelCode(kernel), X, Z, jitter);
  else if (Z) compute("gram", kernelInput(kernel, X, Z), Z, kernelCode(kernel), output(K));
  else compute("gram_symmetric", trainingInput(kernel, X), kernelCode(kernel), jitter, output(K));
  return K;
}

/** The defaults of scikit-learn's `pairwise_kernels`. */
export const pairwiseSchema = kernelSchema({ kernel: "linear", gamma: null, coef0: 1 });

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
  const width = params.kernel === "precomputed" ? others?.rows : others?.cols;
  if (width !== undefined && rows.cols !== width) {
    throw new KernelscopeError(
      "shape-mismatch",
      `X has ${counted(rows.cols, "column")}, but Z calls for ${width}. Give both the same features.`,
    );
  }
  return gram({ ...params, gamma: resolveGamma(params, others ?? rows) }, rows, others);
}
