// The way on from an exact kernel fit that is slow or too large.

import { html, nothing } from "lit";
import { taskOf, traitsOf } from "../../../../js/inspect/index.js";
import { formatCount } from "../../../shared/format.js";
import { APPROXIMATE_COMPONENTS, approximateKernel } from "../../../state/acts/model.js";
import { attempt } from "../../../state/notices.js";

/**
 * @import { Step } from "../../../../js/inspect/index.js"
 * @import { Controller } from "../../../state/controller.js"
 */

/** @param {{ code: string } | null | undefined} error */
export const isTooLarge = (error) => error?.code === "too-large" || error?.code === "out-of-memory";

/** The step that needs a kernel matrix, if a ridge model could stand in. @param {Step[]} steps */
export const exactKernelStep = (steps) =>
  taskOf(steps) ? steps.find((step) => step.kernel && !step.nComponents) : undefined;

/**
 * @param {Controller} controller
 * @param {{ variant: number | null, rows: number, isRefused: boolean }} fit
 */
export function approximationOffer(controller, { variant, rows, isRefused }) {
  const experiment = controller.variant(variant ?? undefined);
  const exact = exactKernelStep(experiment.steps);
  if (!exact) return nothing;
  const offer = (/** @type {"Nystroem" | "RBFSampler"} */ type, /** @type {string} */ label) => {
    const use = () => approximateKernel(controller, type, variant);
    return html`<button @click=${() => attempt(use)}>${label}</button>`;
  };
  return html`<div class="warning stack" role=${isRefused ? "alert" : nothing}>
    An exact kernel fit on ${formatCount(rows)} rows is ${isRefused ? "too large" : "slow"}: it compares
    every row with every other. A ridge model on ${APPROXIMATE_COMPONENTS} features that approximate the kernel takes a moment.
    <div class="row" style="color:var(--ks-text)">
      ${offer("Nystroem", "Use Nystroem")}${traitsOf(exact).isGaussian ? offer("RBFSampler", "Use random features") : nothing}
    </div>
  </div>`;
}
