import { modelOf, usualThreshold, withModelThreshold } from "../../shared/steps.js";

/** @import { Controller } from "../controller.js" */

/**
 * The one at which a model is shown.
 * @param {Controller} controller
 * @param {number} [variant]
 * @param {number} [tuned] What cross-validation chose, if the model leaves it to that.
 * @returns {number}
 */
export function thresholdOf(controller, variant, tuned) {
  const model = modelOf(controller.variant(variant));
  if (typeof model.threshold === "object") return tuned ?? usualThreshold(model);
  return model.threshold ?? controller.viewOf(variant).threshold ?? usualThreshold(model);
}

/**
 * Gives a model its threshold. It is then another model, whose test score is sealed.
 * @param {Controller} controller
 * @param {number} threshold
 * @param {number} [variant] It has a model of its own, or else shares the experiment's.
 */
export function setThreshold(controller, threshold, variant = -1) {
  const { variants, experiment } = controller;
  const own = variants[variant]?.steps;
  const before = own ?? experiment.steps;
  // The usual one needs no key, unless it must overrule a `view.threshold` that other models still follow.
  const isUsual = threshold === usualThreshold(modelOf({ steps: before }));
  const overrules = own && controller.view.threshold !== undefined;
  const steps = withModelThreshold(before, isUsual && !overrules ? undefined : threshold);
  const { threshold: _, ...view } = controller.view;
  const patch = own ? { variants: variants.with(variant, { ...variants[variant], steps }) } : { steps, view };
  controller.update(patch, { gesture: `threshold ${variant}` });
}
