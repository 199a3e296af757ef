import { KernelscopeError } from "../../../js/inspect/index.js";
import { Run } from "./run.js";

/**
 * @typedef {object} Entrant One of the models that a chart compares.
 * @property {string} label
 * @property {number} [variant] Left out for the experiment's own model.
 * @property {boolean} unsealed
 */

/**
 * Something of each model, or why it failed, so that one failure does not hide the others.
 * @template T
 * @param {Run} run With `variants` among its needs.
 * @param {Entrant[]} entrants
 * @param {(run: Run) => T} measure
 * @returns {(Entrant & { result?: T, problem?: string })[]}
 */
export const ofEach = ({ experiment }, entrants, measure) =>
  entrants.map((entrant) => {
    try {
      const own = { ...experiment, ...experiment.variants[entrant.variant ?? -1] };
      return { ...entrant, result: measure(new Run(own, entrant.unsealed)) };
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      return { ...entrant, problem: error.message };
    }
  });
