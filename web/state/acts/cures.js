// The cures of diagnoses that change several things at once, each as one step of undo.
import { changeFor } from "../../../js/inspect/index.js";
import { withSearch, withSteps } from "../carried.js";

/** @import { Controller, Experiment } from "../controller.js" */

/**
 * A person's model keeps its settings. The lab's own was chosen with that feature, so it is sought anew. A plane or a
 * probe that was chosen among the old features goes.
 * @param {Controller} controller
 * @param {string} feature
 */
export function leaveOutFeature(controller, feature) {
  const { features, ranges, probe, ...view } = controller.view;
  const change = changeFor(controller.experiment, { action: "leave-out-feature", feature });
  const firstModel = view.firstModel && { isPending: true };
  controller.update({ ...change, view: { ...view, firstModel } });
}

/**
 * Accuracy would make the result look worse, so the scores change to balanced accuracy with it.
 * @param {Controller} controller
 * @param {Experiment["search"]} shown The search on show, if the diagnosis was of that.
 * @param {string} [type] The model to change to.
 */
export function balanceClasses(controller, shown, type) {
  const { experiment } = controller;
  const tuning = { ...experiment, search: shown ?? experiment.search };
  const { steps = experiment.steps, search } = changeFor(tuning, { action: "balance-classes", type }) ?? {};
  const patch = /** @type {Experiment} */ (withSteps(experiment, steps, null));
  controller.update({
    ...patch,
    ...(search && withSearch({ ...experiment, ...patch, search: experiment.search }, search)),
    view: { ...patch.view, metric: "balancedAccuracy" },
  });
}
