import {
  gram,
  gramOf,
  isFormula,
  KernelscopeError,
  linspace,
  Matrix,
  rowOf,
  splitAtExpansion,
  traitsOf,
} from "../../../js/inspect/index.js";
import { lineThrough } from "../../engine/worker/line.js";
import { formatNumber, formatValue } from "../../shared/format.js";

/** Where z is put, as shares of the feature's range. A formula may depend on more than x - z. */
const PLACES = [0.5, 0.2, 0.8];

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {string} [feature]
 */
function formulaProfile(run, feature) {
  const { X, ...line } = lineThrough(run, feature);
  const K = gramOf(run.model, X);
  // Values far from zero, such as years, need more digits to be told apart.
  const [first, last] = [line.xs[0], line.xs[X.rows - 1]];
  const digits = 2 + Math.max(0, Math.round(Math.log10(Math.abs(first) / (last - first))));
  const curves = PLACES.map((share) => Math.round(share * (X.rows - 1))).map((at) => ({
    name: `z = ${formatNumber(line.xs[at], digits)}`,
    ys: [...rowOf(K, at)],
  }));
  return { ...line, curves, up: "k(x, z)", log: false };
}

/**
 * The model's kernel against the offset between two points, at its own gamma and then at some others.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ gammas?: number[], feature?: string }} options
 */
export default function kernelProfile(run, { gammas = [], feature }) {
  const kernel = splitAtExpansion([...run.model.steps]).expansion?.kernel;
  if (isFormula(kernel?.kernel)) return formulaProfile(run, feature);
  if (!kernel || traitsOf(kernel).dependsOn !== "distance") {
    throw new KernelscopeError(
      "not-supported",
      "A profile needs a kernel that falls with distance, such as RBF, or a formula.",
    );
  }
  const xs = linspace(-4, 4, 321);
  const curves = [kernel.gamma].concat(gammas).map((gamma) => ({
    name: `gamma ${formatValue(gamma)}`,
    ys: [...gram({ ...kernel, gamma }, new Matrix(1, 1), new Matrix(xs.length, 1, xs)).data],
  }));
  return { xs: [...xs], curves, across: "x − z", up: "Similarity", log: false };
}
