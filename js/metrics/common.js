// What the metrics share: the options that name classes, and the way to a number from the core.
import { compute, output } from "../core/compute.js";
import { KernelscopeError, show } from "../core/errors.js";
import { isList } from "../core/input.js";
import { toLabels } from "../core/labels.js";
import { other } from "../core/schema.js";

/**
 * @import { Leading } from "../core/compute.js"
 * @import { Warning } from "../core/errors.js"
 * @import { Label, Labels, LabelsLike } from "../core/labels.js"
 * @import { Param } from "../core/schema.js"
 * @import { Signatures } from "../generated/bindings.js"
 */

/** @param {string} message */
export const undefinedMetric = (message) => new KernelscopeError("undefined-metric", message);

/** @param {string} message */
export const invalidOption = (message) => new KernelscopeError("invalid-option", message);

/**
 * Runs a function of the core whose last argument receives one number.
 * @template {keyof Signatures} Name
 * @param {Name} name
 * @param {Leading<Signatures[Name]>} args
 */
export function computeNumber(name, ...args) {
  const result = new Float64Array(1);
  compute(name, .../** @type {any} */ ([...args, output(result)]));
  return result[0];
}

/** @type {Param<Label | null>} */
export const posLabelParam = other({
  default: null,
  help: "The positive class. By default the last in sorted order.",
  expected: "a number or a string",
  accepts: (value) => value === null || typeof value === "string" || Number.isFinite(value),
});

/** @type {Param<LabelsLike | null>} */
export const labelsParam = other({
  default: null,
  help: "The classes. By default those that occur, in sorted order.",
  expected: "a list of distinct labels",
  accepts: (value) => value === null || (isList(value) && new Set(Array.from(value)).size === value.length),
});

/**
 * The first few values, as a message lists them.
 * @param {Labels | number[]} values
 */
export const showList = (values) =>
  [...values.slice(0, 6)].map(show).join(", ") + (values.length > 6 ? ", …" : "");

/**
 * Checked labels of the same type as the true ones, since "1" would silently never equal 1.
 * @param {unknown} values
 * @param {Labels} truth
 * @param {{ name: string, length?: number }} options
 */
export function toLabelsLike(values, truth, { name, length }) {
  const labels = toLabels(values, { name, length, lengthOf: "yTrue" });
  if (typeof labels[0] === typeof truth[0]) return labels;
  throw new KernelscopeError(
    "invalid-input",
    `${name} holds ${show(labels[0])}, but yTrue holds ${show(truth[0])}. Use numbers in both, or strings in both.`,
  );
}

/**
 * The positive one of at most two sorted classes. A lone class gives no order to go by, so it must be
 * one of the usual codes, -1, 0 and 1, unless the caller has chosen.
 * @param {string} owner
 * @param {Labels} classes
 * @param {Label | null} posLabel
 * @returns {Label}
 */
export function positiveClass(owner, classes, posLabel) {
  const [first, second] = classes;
  if (posLabel === null) {
    if (second !== undefined) return second;
    if (first === -1 || first === 0 || first === 1) return 1;
    throw undefinedMetric(
      `${owner} sees only the class ${show(first)}, and cannot tell whether it is the positive one. Give posLabel.`,
    );
  }
  if (posLabel === first || posLabel === second) return posLabel;
  if (second === undefined && typeof posLabel === typeof first) return posLabel;
  throw invalidOption(`${owner}: posLabel is ${show(posLabel)}. Choose from ${showList(classes)}.`);
}

/**
 * Attaches warnings to a result without disturbing its iteration, comparison or JSON.
 * @template {object} T
 * @param {T} result
 * @param {Warning[]} warnings
 */
export const withWarnings = (result, warnings) =>
  /** @type {T & { warnings: Warning[] }} */ (Object.defineProperty(result, "warnings", { value: warnings }));
