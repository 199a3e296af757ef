import { withSteps } from "../presets.js";

/**
 * @param {import("../controller.js").Controller} controller
 * @param {import("../../../js/inspect/index.js").Step[]} steps
 * @param {number | null} [variant] Null for the experiment's own model.
 */
export function setSteps(controller, steps, variant = null) {
  const { experiment } = controller;
  const variants = variant === null ? experiment.variants : controller.variants;
  controller.update(withSteps({ ...experiment, variants }, steps, variant));
}
