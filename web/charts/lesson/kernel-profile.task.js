import {
  KernelscopeError,
  kernelMatrix,
  linspace,
  Matrix,
  splitAtExpansion,
} from "../../../js/inspect/index.js";
import { formatValue } from "../../shared/format.js";

/**
 * The model's kernel against the offset between two points, at its own gamma and then at some others.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ gammas?: number[] }} options
 */
export default function kernelProfile({ model }, { gammas = [] }) {
  const { kernel, gamma: own = 1 } = splitAtExpansion([...model.steps]).expansion?.kernel ?? {};
  if (kernel !== "rbf" && kernel !== "laplacian") {
    throw new KernelscopeError("not-supported", "A profile needs the RBF or the Laplacian kernel.");
  }
  const xs = linspace(-4, 4, 321);
  const curves = [own].concat(gammas).map((gamma) => ({
    name: `gamma ${formatValue(gamma)}`,
    ys: [...kernelMatrix([[0]], new Matrix(xs.length, 1, xs), { kernel, gamma }).data],
  }));
  return { xs: [...xs], curves, across: "x − z", up: "Similarity", log: false };
}
