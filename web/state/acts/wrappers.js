// What stands between a classifier's scores and its answers: a calibration, and a threshold that is chosen for it.
import { modelOf, withModelThreshold } from "../../shared/steps.js";
import { setSteps } from "./model.js";

/**
 * @import { Step, ThresholdAim } from "../../../js/inspect/index.js"
 * @import { Controller } from "../controller.js"
 */

/**
 * A threshold that was set by hand is dropped, since the scores change their scale.
 * @param {Controller} controller
 * @param {Step["calibration"]} calibration Undefined for none.
 * @param {number | null} [variant]
 */
export function setCalibration(controller, calibration, variant) {
  const { steps } = controller.variant(variant ?? undefined);
  const { calibration: _, threshold, ...model } = modelOf({ steps });
  const calibrated = steps.with(-1, { ...model, ...(calibration && { calibration }) });
  setSteps(
    controller,
    withModelThreshold(calibrated, typeof threshold === "object" ? threshold : undefined),
    variant,
  );
}

/**
 * @param {Controller} controller
 * @param {ThresholdAim | undefined} aim Undefined for the usual threshold.
 * @param {number | null} [variant]
 * @param {string} [gesture] Names a drag, which is one step to undo.
 */
export function setThresholdAim(controller, aim, variant, gesture) {
  const { steps } = controller.variant(variant ?? undefined);
  setSteps(controller, withModelThreshold(steps, aim), variant, gesture);
}
