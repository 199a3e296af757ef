import { tagsOf, traitsOf } from "../../../js/inspect/index.js";
import { modelOf } from "../../shared/steps.js";
import { withSteps } from "../carried.js";
import { newStep } from "../presets.js";
import { withTargetTransform } from "../target-units.js";

/** @import { Controller } from "../controller.js" */

export const SCALER = "StandardScaler";
export const APPROXIMATE_COMPONENTS = 300;

/**
 * @param {Controller} controller
 * @param {import("../../../js/inspect/index.js").Step[]} steps
 * @param {number | null} [variant] Null for the experiment's own model.
 * @param {string} [gesture] Names a drag, which is one step to undo.
 */
export function setSteps(controller, steps, variant = null, gesture = undefined) {
  const { experiment } = controller;
  const variants = variant === null ? experiment.variants : controller.variants;
  controller.update(withSteps({ ...experiment, variants }, steps, variant), { gesture });
}

/**
 * @param {Controller} controller
 * @param {boolean} isOn
 * @param {number | null} [variant]
 */
export function setScaling(controller, isOn, variant) {
  const { steps } = controller.variant(variant ?? undefined);
  const rest = steps.slice(Number(steps[0].type === SCALER));
  setSteps(controller, isOn ? [{ type: SCALER }, ...rest] : rest, variant);
}

/**
 * @param {Controller} controller
 * @param {import("../../../js/inspect/index.js").Step["targetTransform"]} transform Undefined for none.
 * @param {number | null} [variant]
 */
export function setTargetTransform(controller, transform, variant) {
  const { steps, data } = controller.variant(variant ?? undefined);
  setSteps(controller, steps.with(-1, withTargetTransform(modelOf({ steps }), transform, data)), variant);
}

/**
 * Turns a kernel model into a ridge model on a fixed number of features, whose cost grows only linearly with the rows.
 * @param {Controller} controller
 * @param {"Nystroem" | "RBFSampler"} type
 * @param {number | null} [variant]
 */
export function approximateKernel(controller, type, variant) {
  const { steps, data } = controller.variant(variant ?? undefined);
  const source = steps.findLast((step) => step.kernel);
  const approximate = [
    ...steps.slice(0, -1).filter((step) => !step.kernel),
    { ...newStep(type, data, source), nComponents: APPROXIMATE_COMPONENTS },
    newStep(data.task === "classification" ? "RidgeClassifier" : "Ridge", data, modelOf({ steps })),
  ];
  setSteps(controller, approximate, variant);
}

/**
 * The steps with a scaler to the range 0 to 1 before one of them, in place of any scaler that is there.
 * @param {import("../../../js/inspect/index.js").Step[]} steps
 * @param {number} at
 */
export function withUnitRangeBefore(steps, at) {
  const replaces = at > 0 && tagsOf(steps[at - 1]).scales ? 1 : 0;
  return steps.toSpliced(at - replaces, replaces, { type: "MinMaxScaler", clip: true });
}

/**
 * Gives the kernel that needs them features of 0 or more, whatever the rows.
 * @param {Controller} controller
 * @param {number | null} [variant]
 */
export function scaleToUnitRange(controller, variant) {
  const { steps } = controller.variant(variant ?? undefined);
  const at = steps.findIndex((step) => step.kernel && traitsOf(step).needsNonNegative);
  setSteps(controller, withUnitRangeBefore(steps, at), variant);
}

/**
 * Kernel PCA as it cleans the built-in pictures. A scaler would magnify the noise in pixels that are nearly always blank.
 * @param {Controller} controller
 */
export const learnToDenoise = (controller) =>
  setSteps(controller, [
    {
      type: "KernelPCA",
      kernel: "rbf",
      gamma: 0.0002,
      nComponents: 24,
      fitInverseTransform: true,
      alpha: 0.001,
    },
  ]);
