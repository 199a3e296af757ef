// How a solve went, and what may be wrong with it.
import { fromStruct } from "../../core/compute.js";
import { counted } from "../../core/errors.js";
import { lower, raise, readable, SCALE_FEATURES } from "../../core/remedies.js";
import { traitsOf } from "../kernels/index.js";
import { pairCount } from "./machines.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Remedy } from "../../core/remedies.js"
 * @import { Reports, Setting, Task } from "./solve.js"
 */

/** Past this, fewer than three digits of a decision value can be trusted. */
const LARGEST_ROUNDING = 1e-3;

/** @type {(maxIter: number, rows: number) => number} */
export const stepLimit = (maxIter, rows) =>
  maxIter < 0 ? Math.min(Math.max(1e7, 100 * rows), 1e9) : maxIter;

/**
 * @param {number} nu
 * @returns {Remedy}
 */
const raiseNu = (nu) => ({ action: "raise", param: "nu", from: nu });

/**
 * Adds up the reports of one setting's machines, and warns of what is doubtful.
 * @param {Setting} setting
 * @param {Task} task
 * @param {Reports} reports Of all the settings.
 * @param {number} place This setting's among them.
 * @param {Warn} warn
 */
export function summarise({ kernel, C, nu, tol, maxIter }, task, reports, place, warn) {
  let [objective, nIter, mostSteps, gap, rounding] = [0, 0, 0, 0, 0];
  let [converged, lacksMargin] = [true, false];
  const pairs = pairCount(task.counts.length);
  for (let pair = 0; pair < pairs; pair++) {
    const report = fromStruct("ks_smo_report", reports, place * pairs + pair);
    objective += report.objective;
    nIter += report.steps;
    mostSteps = Math.max(mostSteps, report.steps);
    gap = Math.max(gap, report.gap);
    rounding = Math.max(rounding, report.rounding);
    converged &&= report.converged === 1;
    lacksMargin ||= task.findsMargin === true && report.epsilon === 0;
  }
  /** @type {Remedy[]} */
  const ofKernel = traitsOf({ kernel }).params.includes("degree")
    ? [
        { action: "lower", param: "gamma" },
        { action: "lower", param: "degree" },
      ]
    : [];
  const remedies = [SCALE_FEATURES, C === undefined ? raiseNu(Number(nu)) : lower("C", C), ...ofKernel];
  if (lacksMargin) {
    warn(
      "ill-conditioned",
      `Two classes overlap too much to leave a margin at nu = ${readable(Number(nu))}, so no boundary parts them.`,
      {
        values: { cause: "no-margin", nu },
        remedies: [raiseNu(Number(nu)), { action: "change", param: "kernel" }],
      },
    );
  } else if (!converged && mostSteps < stepLimit(maxIter, task.order.length)) {
    warn("not-converged", "Rounding errors stopped the solver short of the minimum.", {
      values: { cause: "rounding", steps: mostSteps, gap, tol },
      remedies,
    });
  } else if (!converged) {
    warn(
      "not-converged",
      `The solver stopped after ${counted(mostSteps, "step")} without converging: the optimality gap is ` +
        `${readable(gap)}, and tol is ${readable(tol)}.`,
      {
        values: { cause: "step-limit", steps: mostSteps, gap, tol },
        remedies: [...remedies, mostSteps === maxIter ? raise("maxIter", maxIter, 1000) : raise("tol", tol)],
      },
    );
  } else if (rounding > LARGEST_ROUNDING) {
    warn(
      "ill-conditioned",
      "The kernel values are so large, or the margin so narrow, that rounding may have spoilt the fit.",
      {
        values: { cause: "large-kernel-values" },
        remedies,
      },
    );
  }
  return { objective, nIter, converged };
}
