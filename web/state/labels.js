// What the controls are called, and where the lab keeps them. Messages use the same names.
import { formatNumber } from "../shared/format.js";
import { choiceName } from "./params.js";

export { labelOf } from "../shared/format.js";

/**
 * @typedef {object} Control An entry of `view.controls` in its long form.
 * @property {string} name
 * @property {string} [label]
 * @property {string} [help]
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [log]
 * @property {unknown[]} [choices] A menu of these, in place of a slider.
 */

/** With these among the further settings, the usual ones fit on the screen. */
const RARELY_SET = ["classWeight", "fitIntercept", "l1Method", "normalizeY"];

/** A parameter's value in a sentence. @param {unknown} value */
export const valueName = (value) => (typeof value === "number" ? formatNumber(value) : choiceName(value));

/**
 * Such as "gamma 1, C 10".
 * @param {{ axes: { key: string, name: string }[] }} found
 * @param {Record<string, unknown>} params
 */
export const settingName = ({ axes }, params) =>
  [
    ...new Set(
      axes
        .filter(({ key }) => params[key] !== undefined)
        .map(({ key, name }) => `${name} ${valueName(params[key])}`),
    ),
  ].join(", ");

/**
 * Whether the Model panel has it under "More settings and steps".
 * @param {string} name
 * @param {{ advanced?: boolean }} param
 */
export const isTuckedAway = (name, param) => Boolean(param.advanced) || RARELY_SET.includes(name);

/** @param {string | Control} entry @returns {Control} */
export const longForm = (entry) => (typeof entry === "string" ? { name: entry } : entry);
