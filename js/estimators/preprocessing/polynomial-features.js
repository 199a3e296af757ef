import { compute, output } from "../../core/compute.js";
import { counted, KernelscopeError } from "../../core/errors.js";
import { Matrix } from "../../core/matrix.js";
import { boolean, choice, integer, number } from "../../core/schema.js";
import { Transformer } from "../../core/transformer.js";
import { DEGREES } from "../usual-grids.js";

/**
 * @import { Definition } from "../../core/estimator.js"
 * @import { Param, Params } from "../../core/schema.js"
 */

const MOST_TERMS = 100_000;

const degree = integer({
  default: 2,
  min: 0,
  max: 100,
  slider: { min: 1, max: 12 },
  simpler: "lower",
  help: "The highest degree of a term, or [lowest, highest].",
});
const ofKernel = { when: { weighting: ["kernel"] }, sklearn: null };

const schema = {
  /** @type {Param<number | readonly number[]>} */
  degree: {
    ...degree,
    expected: `${degree.expected}, or two such as [lowest, highest]`,
    accepts: (value) =>
      Array.isArray(value)
        ? value.length === 2 && value.every(degree.accepts) && value[0] <= value[1]
        : degree.accepts(value),
  },
  interactionOnly: boolean({
    default: false,
    advanced: true,
    help: "Leave out the terms that repeat a feature.",
  }),
  includeBias: boolean({ default: true, help: "Start with the constant term." }),
  weighting: choice({
    default: "none",
    choices: ["none", "kernel"],
    sklearn: null,
    help: 'With "kernel", the dot product of two full rows of terms is (gamma x·z + coef0)^degree.',
  }),
  gamma: number({
    default: 1,
    above: 0,
    slider: { min: 0.01, max: 100, log: true },
    simpler: "lower",
    help: "That kernel's scale.",
    ...ofKernel,
  }),
  coef0: number({
    default: 1,
    min: 0,
    slider: { min: 0, max: 5 },
    help: "That kernel's constant.",
    ...ofKernel,
  }),
};

/**
 * The number of terms of degree 0 to `highest`. Each step is the next binomial coefficient.
 * @param {number} features
 * @param {number} highest
 * @param {boolean} distinct
 */
function countTerms(features, highest, distinct) {
  let total = 1;
  for (let d = 1, ofDegree = 1; d <= highest && total <= MOST_TERMS; d++) {
    ofDegree = (ofDegree * (distinct ? features - d + 1 : features + d - 1)) / d;
    total += ofDegree;
  }
  return total;
}

/**
 * The fields of a `ks_terms`, and the terms that become columns.
 * @param {number} features
 * @param {Params<typeof schema>} params
 */
function listTerms(features, { degree, interactionOnly, includeBias }) {
  const [lowest, highest] = typeof degree === "number" ? [0, degree] : degree;
  const job = `PolynomialFeatures: degree ${highest} on ${counted(features, "feature")}`;
  const count = countTerms(features, highest, interactionOnly);
  if (count > MOST_TERMS) {
    throw new KernelscopeError(
      "too-large",
      `${job} makes more than the limit of ${counted(MOST_TERMS, "term")}. A model with kernel: "poly" never forms them.`,
      {
        values: { cause: "terms", degree: highest, features, most: MOST_TERMS },
        remedies: [{ action: "lower", param: "degree", from: highest }],
      },
    );
  }
  const first = countTerms(features, lowest - 1, interactionOnly);
  const chosen = Int32Array.from({ length: count }, (_, t) => t).filter((t) =>
    t === 0 ? includeBias : t >= first,
  );
  if (chosen.length === 0) {
    throw new KernelscopeError("invalid-option", `${job} leaves no terms.`, {
      values: { cause: "no-terms", degree: highest },
      remedies: [
        { action: "set", param: "includeBias", to: true },
        { action: "change", param: "degree" },
      ],
    });
  }
  const [parent, feature] = [new Int32Array(count), new Int32Array(count)];
  compute("polynomial_terms", features, highest, interactionOnly, count, output(parent), output(feature));
  return { count, parent, feature, chosen, highest };
}

/**
 * Replaces a row by the products of its features up to a degree: (a, b) becomes (1, a, b, a², ab, b²).
 * @extends {Transformer<typeof schema, {}>}
 */
export class PolynomialFeatures extends Transformer {
  /** @type {Definition} */
  static _definition = {
    type: "PolynomialFeatures",
    title: "Polynomial features",
    role: "transformer",
    tags: { stateless: true },
    schema,
    layout: {},
    usualGrid: { shape: DEGREES },
    python: {
      module: "sklearn.preprocessing",
      substitute: "WeightedPolynomialFeatures",
      lacks: ({ weighting }) => weighting === "kernel",
    },
  };

  /** The exponent of each feature (a column here) in each term (a row). */
  get powers() {
    const terms = this._factors();
    const powers = new Matrix(terms.length, this.nFeaturesIn);
    terms.forEach((factors, row) => {
      for (const [feature, power] of factors) powers.data[row * powers.cols + feature] = power;
    });
    return powers;
  }

  /** For each column of the result, a map from the features in it to their exponents. */
  _factors() {
    const { parent, feature, chosen } = listTerms(this.nFeaturesIn, this.params);
    return Array.from(chosen, (term) => {
      /** @type {Map<number, number>} */
      const factors = new Map();
      for (let t = term; t > 0; t = parent[t]) factors.set(feature[t], (factors.get(feature[t]) ?? 0) + 1);
      return factors;
    });
  }

  /** @param {readonly string[]} names */
  _featureNames(names) {
    return this._factors().map((factors) =>
      factors.size === 0
        ? "1"
        : Array.from(factors, ([j, power]) => (power > 1 ? `${names[j]}^${power}` : names[j])).join(" "),
    );
  }

  /** @param {Matrix} X */
  _learn(X) {
    // Nothing depends on the values, but a job past the limit should fail here and not at the first transform.
    listTerms(X.cols, this.params);
    return {};
  }

  /** @param {Matrix} X */
  _transform(X) {
    const { weighting, gamma, coef0 } = this.params;
    const { count, parent, feature, chosen, highest } = listTerms(X.cols, this.params);
    const weights = new Float64Array(count).fill(1);
    if (weighting === "kernel")
      compute("polynomial_weights", count, parent, feature, highest, gamma, coef0, output(weights));
    const expanded = new Matrix(X.rows, chosen.length);
    compute("polynomial_expand", count, parent, feature, weights, chosen, X, output(expanded));
    return expanded;
  }
}
