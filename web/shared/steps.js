import { tagsOf } from "../../js/inspect/index.js";
import { clamp } from "./numbers.js";

/** @import { Step } from "../../js/inspect/index.js" */

/**
 * The last of an experiment's steps, which is its model. There always is one.
 * @param {{ steps: Step[] }} experiment
 * @returns {{ type: string, [param: string]: any }}
 */
export const modelOf = ({ steps }) => steps[steps.length - 1];

/** @param {Step} model */
export const usualThreshold = (model) => (tagsOf(model).probabilities ? 0.5 : 0);

/**
 * @param {Step[]} steps
 * @param {Step["threshold"]} threshold Undefined for none.
 * @returns {Step[]}
 */
export function withModelThreshold(steps, threshold) {
  const { threshold: _, ...model } = modelOf({ steps });
  return steps.with(-1, threshold === undefined ? model : { ...model, threshold });
}

/**
 * A `view.threshold` or a chart's, which may be any number, as one that the model takes.
 * @param {Step} model
 * @param {number} threshold
 */
export const possibleThreshold = (model, threshold) =>
  tagsOf(model).probabilities ? clamp(threshold, 0, 1) : threshold;
