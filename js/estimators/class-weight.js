import { compute, output, updated } from "../core/compute.js";
import { KernelscopeError, show, suggest } from "../core/errors.js";
import { isRecord } from "../core/input.js";
import { other } from "../core/schema.js";

/** @import { ClassTarget } from "./classifier.js" */

/** @typedef {"balanced" | null | Record<string | number, number>} ClassWeight */

/** @param {unknown} weight */
const isWeight = (weight) => typeof weight === "number" && weight > 0 && Number.isFinite(weight);

export const classWeightParam = other({
  default: /** @type {ClassWeight} */ (null),
  choices: [null, "balanced"],
  help: "How much an error on each class counts. Balanced gives every class the same total weight.",
  expected: 'null, "balanced", or a plain object that gives labels weights above 0',
  accepts: (value) =>
    value === null ||
    value === "balanced" ||
    (isRecord(value) && !(value instanceof Map) && Object.values(value).every(isWeight)),
  encode: (value) => structuredClone(value),
  decode: (saved) => saved,
});

/**
 * The weight of each class.
 * @param {ClassWeight} classWeight
 * @param {ClassTarget} target
 */
function classWeights(classWeight, { classes, codes, weights: ofRows }) {
  const weights = new Float64Array(classes.length).fill(1);
  if (classWeight === "balanced") {
    compute("balanced_weights", codes.length, codes, ofRows, classes.length, output(weights));
  } else if (classWeight !== null) {
    const names = Array.from(/** @type {ArrayLike<unknown>} */ (classes), String);
    const unknown = Object.keys(classWeight).find((name) => !names.includes(name));
    // A fold may lack a class, so an unknown label is a mistake only if some class is left without a weight.
    if (unknown !== undefined && !names.every((name) => Object.hasOwn(classWeight, name))) {
      const message = `classWeight names ${show(unknown)}, which is not a class of y. ${suggest(unknown, names)}`;
      throw new KernelscopeError("invalid-option", message);
    }
    names.forEach((name, code) => {
      if (Object.hasOwn(classWeight, name)) weights[code] = classWeight[name];
    });
  }
  return weights;
}

/**
 * The weight of each row: its own, times that of its class. Null if there is neither.
 * @param {ClassWeight} classWeight
 * @param {ClassTarget} target
 */
export function rowWeights(classWeight, target) {
  if (classWeight === null) return target.weights;
  const { codes } = target;
  const weights = target.weights?.slice() ?? new Float64Array(codes.length).fill(1);
  compute("weigh_by_class", codes.length, codes, classWeights(classWeight, target), updated(weights));
  return weights;
}
