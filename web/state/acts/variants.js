// Each of these makes the variants that were on offer the experiment's own.

import { modelOf, withModelThreshold } from "../../shared/steps.js";
import { withSearch, withSteps } from "../carried.js";
import { modelName } from "../params.js";
import { variantWith } from "../presets.js";

/** @import { Controller } from "../controller.js" */

/**
 * @param {Controller} controller
 * @param {string} type A model's.
 */
export const addVariant = (controller, type) =>
  controller.update({ variants: [...controller.variants, variantWith(controller.experiment, type)] });

/**
 * @param {Controller} controller
 * @param {number} index
 */
export const removeVariant = (controller, index) =>
  controller.update({ variants: controller.variants.toSpliced(index, 1) });

/**
 * A variant changes places with the experiment's own model, and each takes its search along.
 * @param {Controller} controller
 * @param {number} index
 */
export function adoptVariant(controller, index) {
  const { experiment } = controller;
  const { data, split, steps, search } = controller.variant(index);
  const own = controller.variants[index];
  const former = {
    label: modelName(experiment.steps),
    steps: withModelThreshold(
      experiment.steps,
      controller.viewOf().threshold ?? modelOf(experiment).threshold,
    ),
    search: experiment.search,
    ...(own.data && { data: experiment.data }),
    ...(own.split && { split: experiment.split }),
  };
  const swapped = { ...experiment, variants: controller.variants.with(index, former) };
  controller.update({ ...withSteps(experiment, steps, null), ...withSearch(swapped, search), data, split });
}

/**
 * @param {Controller} controller
 * @param {import("../controller.js").Experiment["split"]} split
 * @param {number} [variant] It has a split of its own, or else shares the experiment's.
 */
export function setSplit(controller, split, variant = -1) {
  const { variants } = controller.experiment;
  const own = variants[variant];
  controller.update(own?.split ? { variants: variants.with(variant, { ...own, split }) } : { split });
}
