// What Open in lab hands over.
import { withUsualModel } from "../state/presets.js";

/**
 * The lab's view that is nearest to the figure.
 * @param {import("../state/controller.js").Experiment} experiment
 * @param {boolean} isRow Whether the figure shows several variants side by side.
 */
function tabFor({ steps, search }, isRow) {
  if (steps.length === 0) return "data";
  if (isRow) return "compare";
  return search ? "tune" : "fit";
}

/**
 * The figure as it stands, without what only a figure reads. The test rows are sealed again.
 * @param {import("./lazy-controller.js").LazyController} controller
 */
export function forLab(controller) {
  const { charts, controls, layout, variant, scenes, sealed, ...view } = controller.view;
  const shown = controller.shownVariants;
  const isRow = shown.length > 1;
  const experiment = isRow ? controller.experiment : controller.variant(shown[0]);
  return { ...withUsualModel(experiment), expect: {}, view: { tab: tabFor(experiment, isRow), ...view } };
}
