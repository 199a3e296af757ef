// What the charts of several models share.
import { FIT_KEYS } from "../state/controller.js";
import { modelName } from "../state/params.js";

export const VARIANT_KEYS = Object.freeze(/** @type {const} */ ([...FIT_KEYS, "variants"]));

/**
 * The variants, after the experiment's own model if the chart's `own` is set or there are none.
 * @param {import("./chart-element.js").ChartElement} chart
 * @returns {import("../engine/worker/variants.js").ComparedModel[]}
 */
export function comparedModels({ controller, options }) {
  const { experiment, variants } = controller;
  /** @type {{ label: string, variant?: number }[]} */
  const models = variants.map(
    (/** @type {{ label: string }} */ { label }, /** @type {number} */ variant) => ({ label, variant }),
  );
  if (options.own || models.length === 0) models.unshift({ label: modelName(experiment.steps) });
  return models.map((model) => {
    const view = controller.viewOf(model.variant);
    // One look opens one model, not the epochs on the way to it.
    const unsealed =
      view.epoch === undefined ? controller.isUnsealed(model) : controller.view.sealed === false;
    return { ...model, ...view, unsealed };
  });
}

/** Orange and blue are left to the classes for as long as possible. @param {number} index */
export const seriesToken = (index) => (index === 0 ? "accent" : `class-${(index + 1) % 8}`);

/**
 * @param {import("./theme.js").Theme} theme
 * @param {number} index
 */
export const seriesColour = (theme, index) => (index === 0 ? theme.accent : theme.colour(index + 1));

/** Lines differ by their dashes too. @param {number} index */
export const seriesDash = (index) => [[], [7, 3], [2, 2], [8, 3, 2, 3]][index % 4];

/**
 * The kind of chart that best shows a fit in a small space.
 * @param {string | null} goal The task or, without labels, "projection" or "detection".
 * @param {number} width The number of features, once each category has become columns of its own.
 */
export function pictureKind(goal, width) {
  if (goal === "projection") return "components";
  if (goal === "detection") return width === 1 ? "outlier-scores" : "outliers";
  return width === 1 ? "curve" : goal === "regression" && width > 2 ? "predicted" : "boundary";
}
