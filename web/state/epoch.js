// `view.epoch` stops a model's training early, in every chart. Without it they show the last epoch.

import { modelOf } from "../shared/steps.js";

/** @import { Controller } from "./controller.js" */

/**
 * @param {Controller} controller
 * @param {number} [variant]
 * @returns {{ epoch: number, last: number }}
 */
export function epochOf(controller, variant) {
  const last = modelOf(controller.variant(variant)).epochs ?? 0;
  return { epoch: Math.min(controller.view.epoch ?? last, last), last };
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
