// A kernel formula as NumPy code. It is written from the syntax tree, so none of its text is ever code.
import { formulaForPython } from "../../estimators/kernels/traits.js";
import { parseFormula } from "../../formula/parse.js";
import { needsBrackets } from "../../formula/print.js";
import { KERNELS, smoothnessNames } from "../../formula/vocabulary.js";
import { call, literal } from "./code.js";

/** @import { Syntax } from "../../formula/parse.js" */

/** A number keeps a last axis of length 1, so that it combines with rows feature by feature. */
const ALONG_FEATURES = "axis=-1, keepdims=True";

/** @type {Record<string, (u: string, v: string) => string>} Any other function is NumPy's of the same name. */
const CALLS = {
  min: (u, v) => `np.minimum(${u}, ${v})`,
  max: (u, v) => `np.maximum(${u}, ${v})`,
  sum: (v) => `np.sum(${v}, ${ALONG_FEATURES})`,
  prod: (v) => `np.prod(${v}, ${ALONG_FEATURES})`,
  norm: (v) => `np.linalg.norm(${v}, ${ALONG_FEATURES})`,
  dot: (u, v) => `np.sum(np.multiply(${u}, ${v}), ${ALONG_FEATURES})`,
  // scikit-learn's takes no list of lengths.
  RationalQuadratic: (l, alpha) => `RationalQuadratic(1, ${alpha})(np.divide(z, ${l}), np.divide(x, ${l}))`,
  WhiteKernel: (noise) => `np.where(p["same row"], ${noise}, 0.0)`,
};

/** @type {Record<string, string>} */
const NAMES = { x: "x", z: "z", pi: "np.pi" };

/** @param {Syntax} syntax @returns {string} */
function code(syntax) {
  if (syntax.type === "number") return literal(syntax.value);
  if (syntax.type === "name")
    return Object.hasOwn(NAMES, syntax.name) ? NAMES[syntax.name] : `p[${literal(syntax.name)}]`;
  const args = syntax.args.map(code);
  if (syntax.type === "index")
    return `${syntax.args[0].type === "operator" ? `(${args[0]})` : args[0]}[..., [${syntax.index}]]`;
  if (syntax.type === "operator") {
    const [left, right] = args.map((arg, place) => (needsBrackets(syntax, place) ? `(${arg})` : arg));
    return syntax.name === "negate"
      ? `-${left}`
      : `${left} ${syntax.name === "^" ? "**" : syntax.name} ${right}`;
  }
  const { name } = syntax;
  if (Object.hasOwn(CALLS, name)) return CALLS[name](args[0], args[1]);
  if (!Object.hasOwn(KERNELS, name)) return `np.${name}(${args[0]})`;
  return `${name}(${args.map((arg, place) => (KERNELS[name].args[place] === "nu" ? `nu=${arg}` : arg)).join(", ")})(z, x)`;
}

/** @param {string} formula A function of x alone. */
export const functionCode = (formula) => `lambda x: ${code(parseFormula(formula))}`;

/** @param {unknown} values A `kernelParams`. */
export function kernelParamsCode(values) {
  const entries = Object.entries(Object(values)).map(
    ([name, value]) => `${literal(name)}: ${literal(value)}`,
  );
  return `KernelParams(${entries.length > 0 ? `{${entries.join(", ")}}` : ""})`;
}

/**
 * @param {string} kernel A formula, or a name that scikit-learn lacks or that has to stand where a formula could.
 * @param {unknown} values
 */
export function formulaCode(kernel, values) {
  const formula = formulaForPython(kernel);
  const body = formula ? `lambda x, z, p: ${code(parseFormula(formula))}` : "None";
  const fixed = formula ? smoothnessNames(formula) : [];
  return call("Formula", [literal(kernel), body, kernelParamsCode(values)], {
    fixed: fixed.length > 0 && literal(fixed),
  });
}
