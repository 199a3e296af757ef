import {
  gram,
  KernelscopeError,
  linspace,
  Matrix,
  splitAtExpansion,
  traitsOf,
} from "../../../js/inspect/index.js";
import { formatValue } from "../../shared/format.js";

/**
 * The model's kernel against the offset between two points, at its own gamma and then at some others.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ gammas?: number[] }} options
 */
export default function kernelProfile({ model }, { gammas = [] }) {
  const kernel = splitAtExpansion([...model.steps]).expansion?.kernel;
  if (!kernel || traitsOf(kernel).dependsOn !== "distance") {
    throw new KernelscopeError(
      "not-supported",
      "A profile needs a kernel that falls with distance, such as RBF.",
    );
  }
  const xs = linspace(-4, 4, 321);
  const curves = [kernel.gamma].concat(gammas).map((gamma) => ({
    name: `gamma ${formatValue(gamma)}`,
    ys: [...gram({ ...kernel, gamma }, new Matrix(1, 1), new Matrix(xs.length, 1, xs)).data],
  }));
  return { xs: [...xs], curves, across: "x − z", up: "Similarity", log: false };
}
