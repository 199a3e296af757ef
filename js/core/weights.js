// The `sampleWeight` option. A weight of 2 counts as a repeated row, and 0 as a removed one. The core never sees a 0.
import { KernelscopeError, show } from "./errors.js";
import { invalidInput, isList, toList } from "./input.js";
import { takeLabels } from "./labels.js";
import { checkValue, other, resolveOptions } from "./schema.js";

/**
 * @import { Labels } from "./labels.js"
 * @typedef {Float64Array | null} Weights Checked. Null gives every row the weight 1.
 * @typedef {{ sampleWeight?: ArrayLike<number> | null }} WeightOptions
 */

export const sampleWeightParam = other({
  default: /** @type {ArrayLike<number> | null} */ (null),
  help: "How much each row counts: 2 is as if it were there twice, and 0 as if it were not there.",
  expected: "a list with a number of at least 0 for each row",
  accepts: (value) => value === null || isList(value),
});

export const weightSchema = { sampleWeight: sampleWeightParam };

/**
 * A fresh, checked copy.
 * @param {unknown} values
 * @param {{ length: number, name?: string, lengthOf?: string }} expected
 * @returns {Weights}
 */
export function toWeights(values, { name = "sampleWeight", ...expected }) {
  if (values === null || values === undefined) return null;
  checkValue(name, sampleWeightParam, values);
  const list = toList(values, { name, ...expected });
  const weights = new Float64Array(list.length);
  let total = 0;
  for (let i = 0; i < list.length; i++) {
    const weight = list[i];
    if (typeof weight !== "number" || !(weight >= 0 && weight < Infinity)) {
      throw new KernelscopeError(
        typeof weight === "number" && !Number.isFinite(weight) ? "not-finite" : "invalid-input",
        `${name}[${i}] is ${show(weight)}. Give each row a finite number of at least 0, where 0 leaves it out.`,
      );
    }
    weights[i] = weight;
    total += weight;
  }
  if (total === 0) throw invalidInput(`${name} is 0 for every row. Give at least one a weight above 0.`);
  if (total < Infinity) return weights;
  throw invalidInput(`${name} adds up to more than a number can hold. Divide every weight by the largest.`);
}

/**
 * The weights of a call that has no other option.
 * @param {string} owner
 * @param {unknown} options
 * @param {{ length: number, lengthOf?: string }} expected
 */
export const weightsIn = (owner, options, expected) =>
  options === undefined
    ? null
    : toWeights(resolveOptions(owner, weightSchema, options).sampleWeight, expected);

/**
 * The rows whose weight is above 0, or null if that is all of them.
 * @param {Weights} weights
 */
export const countedRows = (weights) =>
  weights?.includes(0) ? Int32Array.from(weights.keys()).filter((row) => weights[row] > 0) : null;

/**
 * The entries of the rows whose weight is above 0.
 * @template {Labels | null} L
 * @param {L} values
 * @param {Weights} weights
 * @returns {L}
 */
export function whereCounted(values, weights) {
  const rows = countedRows(weights);
  return values && rows ? /** @type {L} */ (takeLabels(values, rows)) : values;
}

/**
 * Refuses weights for an estimator that takes none. A user's own is given them, and answers for itself.
 * @param {Record<string, any>} estimator
 * @param {unknown} sampleWeight
 */
export function requireWeightable({ _takesWeights = true, _weighedType: type }, sampleWeight) {
  if (_takesWeights || sampleWeight === null || sampleWeight === undefined) return;
  throw new KernelscopeError(
    "unknown-option",
    `${type} takes no sampleWeight: it cannot weight rows. Leave the weights out, or use an estimator that can.`,
    { values: { cause: "no-weights", type } },
  );
}
