// `view.epoch` shows a model as it was early in its training, wherever that model appears. Without it, at the end.

import { modelOf } from "../shared/steps.js";
import { patchOf } from "./params.js";

/** @import { Controller } from "./controller.js" */

/**
 * @param {Controller} controller
 * @param {number} [variant]
 * @returns {{ epoch: number, last: number }}
 */
export function epochOf(controller, variant) {
  const last = modelOf(controller.variant(variant)).epochs ?? 0;
  return { epoch: controller.viewOf(variant).epoch ?? last, last };
}

/**
 * @param {Controller} controller
 * @param {number} epoch
 * @param {number} [variant]
 */
export function showEpoch(controller, epoch, variant) {
  const isEarly = epoch < epochOf(controller, variant).last;
  controller.setView({ epoch: isEarly ? epoch : undefined }, { gesture: "epoch", minor: true });
}

/**
 * Makes the epoch on show the model's last.
 * @param {Controller} controller
 */
export function stopAtEpoch(controller) {
  const { experiment } = controller;
  const { epoch: _, ...view } = experiment.view;
  controller.update({ ...patchOf(experiment, { epochs: epochOf(controller).epoch }, null), view });
}

/**
 * Only a model at the end of its training has a test score.
 * @param {Controller} controller
 * @param {import("../catalog/tasks.js").Subject} subject
 */
export function revealAtEnd(controller, { variant, model }) {
  if (controller.viewOf(variant).epoch !== undefined)
    controller.setView({ epoch: undefined }, { minor: true });
  controller.reveal({ variant, model });
}
