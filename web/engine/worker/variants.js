import { KernelscopeError, toWarning } from "../../../js/inspect/index.js";
import { Run } from "./run.js";

/**
 * @typedef {object} ComparedModel One of the models that a chart compares.
 * @property {string} label
 * @property {number} [variant] Left out for the experiment's own model.
 * @property {boolean} unsealed
 * @property {number} [epoch]
 * @property {number} [threshold]
 */

/**
 * Something of each model, or why it failed, so that one failure does not hide the others.
 * @template T
 * @param {Run} run With `variants` among its needs.
 * @param {ComparedModel[]} models
 * @param {(run: Run) => T} measure
 * @returns {(ComparedModel & { result?: T, problem?: import("../../../js/inspect/index.js").Warning })[]}
 */
export const ofEach = ({ experiment }, models, measure) =>
  models.map((model) => {
    try {
      const own = { ...experiment, ...experiment.variants[model.variant ?? -1] };
      return { ...model, result: measure(new Run(own, model.unsealed).as(model)) };
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      return { ...model, problem: toWarning(error) };
    }
  });
