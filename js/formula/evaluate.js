// A formula as a plain function of x.
import { compute, enumValue, output, toStruct } from "../core/compute.js";
import { compileFormula } from "./compile.js";

/**
 * @param {string} text
 * @param {number} features
 * @param {import("./compile.js").Values} [values]
 */
export function compileFunction(text, features, values = {}) {
  const { program, checkWidth } = compileFormula(text, values, {
    isKernel: false,
    hasOneFeature: features === 1,
  });
  checkWidth(features);
  return program;
}

/**
 * Its value at each row. To the core it is the diagonal of a kernel that has no z.
 * @param {string} text
 * @param {import("../core/matrix.js").Matrix} X
 * @param {import("./compile.js").Values} [values]
 */
export function evaluateFormula(text, X, values) {
  const fields = {
    kind: enumValue("ks_kernel_kind", "KS_FORMULA"),
    definiteness: 0,
    gamma: 0,
    degree: 0,
    coef0: 0,
  };
  const y = new Float64Array(X.rows);
  compute(
    "gram_diagonal",
    X,
    toStruct("ks_kernel_code", fields, compileFunction(text, X.cols, values)),
    output(y),
  );
  return y;
}
