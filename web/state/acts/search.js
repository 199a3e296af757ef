import { withSearch } from "../presets.js";

/** @import { Controller, Experiment } from "../controller.js" */

/**
 * Changes a search, and so makes one that was on offer the experiment's own.
 * @param {Controller} controller
 * @param {Record<string, unknown>} patch
 * @param {number} [variant] It has a search of its own, or else shares the experiment's.
 */
export function changeSearch(controller, patch, variant) {
  const { experiment } = controller;
  const search = /** @type {Experiment["search"]} */ ({ ...controller.tuning(variant).search, ...patch });
  if (variant === undefined) return controller.update(withSearch(experiment, search));
  const own = experiment.variants[variant];
  controller.update(
    own.search ? { variants: experiment.variants.with(variant, { ...own, search }) } : { search },
  );
}
