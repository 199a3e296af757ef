// Class labels are numbers or strings. The core sees only codes: each label's index among the sorted classes.
import { show } from "./errors.js";
import { invalidInput, toList, toVector } from "./input.js";

/**
 * @typedef {number | string} Label
 * @typedef {Float64Array | string[]} Labels
 * @typedef {ArrayLike<number> | ArrayLike<string> | ArrayLike<Label>} LabelsLike
 */

/**
 * A fresh, checked list of all numbers or all strings.
 * @param {unknown} values
 * @param {{ name?: string, length?: number, lengthOf?: string }} [options]
 * @returns {Labels}
 */
export function toLabels(values, { name = "y", ...expected } = {}) {
  const list = toList(values, { name, ...expected });
  const type = typeof list[0];
  for (let i = 0; i < list.length; i++) {
    if (typeof list[i] === type && (type === "number" || type === "string")) continue;
    const unlike = i > 0 ? `, but ${name}[0] is ${show(list[0])}` : "";
    const how = typeof list[i] === "boolean" ? `, as from ${name}.map(Number)` : "";
    throw invalidInput(`${name}[${i}] is ${show(list[i])}${unlike}. Use all numbers or all strings${how}.`);
  }
  return type === "string" ? Array.from(/** @type {ArrayLike<string>} */ (list)) : toVector(list, { name });
}

/**
 * The distinct labels, in ascending order.
 * @param {Labels} labels
 * @returns {Labels}
 */
export function classesOf(labels) {
  if (Array.isArray(labels)) return [...new Set(labels)].sort();
  // A search does this for every score, and iterating over a typed array is several times slower than indexing.
  const seen = new Set();
  for (let i = 0; i < labels.length; i++) seen.add(labels[i]);
  return new Float64Array([...seen]).sort();
}

/**
 * Each label's index in `classes`, or -1.
 * @param {Labels} labels
 * @param {Labels} classes
 */
export function encodeLabels(labels, classes) {
  /** @type {Map<Label, number>} */
  const codeOf = new Map();
  for (let code = 0; code < classes.length; code++) codeOf.set(classes[code], code);
  const codes = new Int32Array(labels.length);
  for (let i = 0; i < labels.length; i++) codes[i] = codeOf.get(labels[i]) ?? -1;
  return codes;
}

/**
 * The labels at the given positions. With classes and codes, this undoes `encodeLabels`.
 * @template {Labels} L
 * @param {L} labels
 * @param {ArrayLike<number>} positions
 * @returns {L}
 */
export function takeLabels(labels, positions) {
  const taken = Array.isArray(labels) ? new Array(positions.length) : new Float64Array(positions.length);
  for (let i = 0; i < positions.length; i++) taken[i] = labels[positions[i]];
  return /** @type {L} */ (taken);
}
