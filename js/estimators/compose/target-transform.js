// The map between a regression's target and what its model is fitted on.

import { compute, updated } from "../../core/compute.js";
import { KernelscopeError, show } from "../../core/errors.js";
import { toMatrix } from "../../core/input.js";
import { Matrix } from "../../core/matrix.js";
import { readable } from "../../core/remedies.js";
import { finite } from "../../core/transformer.js";
import { StandardScaler } from "../projection/standard-scaler.js";
import { fitStep } from "./fit-step.js";

/**
 * @import { Weights } from "../../core/weights.js"
 * @import { Model } from "./delegate.js"
 *
 * @typedef {object} TargetOptions
 * @property {"standardize" | "log" | Model | null} transformer
 * @property {((value: number) => number) | null} func
 * @property {((value: number) => number) | null} inverseFunc
 */

/** The core's logarithm takes no subnormal number. */
const LEAST_POSITIVE = 2.2250738585072014e-308;

/** @param {Float64Array} values */
const asColumn = (values) => new Matrix(values.length, 1, values);

/**
 * @param {string} name
 * @param {(value: number) => number} func
 * @param {Float64Array} values
 */
const mapped = (name, func, values) =>
  values.map((value) => {
    const result = func(value);
    if (Number.isFinite(result)) return result;
    throw new KernelscopeError(
      "not-finite",
      `${name}(${value}) is ${show(result)}. It must give a finite number.`,
    );
  });

/**
 * The part of the map that needs no fit.
 * @param {TargetOptions} options
 * @param {Float64Array} y
 */
export function linked({ transformer, func }, y) {
  if (func) return mapped("func", func, y);
  if (transformer !== "log") return y;
  const value = y.find((one) => one < LEAST_POSITIVE);
  if (value !== undefined) {
    throw new KernelscopeError(
      "invalid-input",
      `The target has the value ${readable(value)}, and only a positive number has a logarithm.`,
      { values: { cause: "not-positive", value }, remedies: [{ action: "no-logarithm" }] },
    );
  }
  const logarithms = y.slice();
  compute("logarithms", y.length, updated(logarithms));
  return logarithms;
}

/**
 * The target, in which a row of weight 0 borrows the value of another: its own may have no logarithm.
 * @param {Float64Array} y
 * @param {Weights} weights
 */
export function countedTarget(y, weights) {
  if (!weights) return y;
  const borrowed = y[weights.findIndex((weight) => weight > 0)];
  return y.map((value, row) => (weights[row] > 0 ? value : borrowed));
}

/**
 * @param {TargetOptions} options
 * @param {Float64Array} y
 * @param {Weights} weights
 * @returns {{ scaler: Model | null, target: Float64Array }} The fitted part of the map, and what the model is to fit.
 */
export function fitTarget(options, y, weights) {
  const { transformer } = options;
  const values = linked(options, y);
  if (transformer === null) return { scaler: null, target: values };
  /** @type {Model} */
  const scaler = typeof transformer === "string" ? new StandardScaler() : transformer.clone();
  fitStep(scaler, asColumn(values), undefined, weights);
  return { scaler, target: scaled(scaler, values) };
}

/**
 * @param {Model | null} scaler From `fitTarget`.
 * @param {Float64Array} values From `linked`.
 */
export const scaled = (scaler, values) => (scaler ? oneColumn(scaler.transform(asColumn(values))) : values);

/** @param {unknown} result Of a transformer. */
function oneColumn(result) {
  const { cols, data } = toMatrix(result, { name: "The transformed target" });
  if (cols === 1) return data;
  throw new KernelscopeError(
    "shape-mismatch",
    `The transformer made ${cols} columns of the target. Use one that keeps it in one.`,
  );
}

/**
 * Brings the model's values back to the target's units.
 * @param {TargetOptions} options
 * @param {Model | null} scaler From `fitTarget`.
 * @param {Float64Array} values
 */
export function inTargetUnits({ transformer, inverseFunc }, scaler, values) {
  if (inverseFunc) return mapped("inverseFunc", inverseFunc, values);
  if (!scaler) return values;
  const unscaled = oneColumn(scaler.inverseTransform(asColumn(values)));
  if (transformer === "log") compute("exponentials", unscaled.length, updated(unscaled));
  return finite(asColumn(unscaled)).data;
}
