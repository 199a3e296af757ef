// What LogisticRegression and KernelLogisticRegression share: their options, a fit, and a path of fits along C.
import { compute, enumValue, LARGEST_CONDITION } from "../../core/compute.js";
import { counted } from "../../core/errors.js";
import { Matrix } from "../../core/matrix.js";
import { lower, raise, readable, SCALE_FEATURES } from "../../core/remedies.js";
import { integer, number } from "../../core/schema.js";
import { Batch, outputCount } from "../batch.js";
import { classWeightParam, rowWeights } from "../class-weight.js";
import { kernelCode, reviewKernel, trainingInput, traitsOf } from "../kernels/index.js";
import { fitInterceptParam } from "../linear/solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Params } from "../../core/schema.js"
 * @import { Fields, Member } from "../../wasm/structs.js"
 * @import { ClassTarget } from "../classifier.js"
 * @import { Kernel } from "../kernels/traits.js"
 * @import { PathPoint } from "../predictor.js"
 */

export const newtonSchema = {
  C: number({
    default: 1,
    above: 0,
    slider: { min: 0.001, max: 10000, log: true },
    simpler: "lower",
    help: "The price of an error: larger values fit the training rows more closely.",
  }),
  fitIntercept: fitInterceptParam,
  classWeight: classWeightParam,
  tol: number({
    default: 1e-4,
    min: 0,
    slider: { min: 1e-12, max: 0.1, log: true },
    advanced: true,
    help: "The solver stops after a step that changes no decision value by more than this.",
  }),
  maxIter: integer({
    default: 100,
    min: 0,
    slider: { min: 0, max: 200 },
    advanced: true,
    help: "The most Newton steps.",
  }),
};

/** Newton's method ends at the optimum whatever `tol` says; scikit-learn's has to be told to. */
export const PYTHON_TOL = "1e-10";
/** @param {string} name */
export const tolInPython = (name) => (name === "tol" ? PYTHON_TOL : undefined);

/**
 * @typedef {Params<typeof newtonSchema>} Setting
 * @typedef {Fields<"ks_logistic_report">} Report
 * @typedef {{ X: Matrix, target: ClassTarget, kernel?: Kernel }} Problem Without a kernel the model is linear.
 */

/** @type {(report: Report, end: Member<"ks_newton_end">) => boolean} */
const endsIn = (report, end) => report.end === enumValue("ks_newton_end", end);

/**
 * Fits the settings in turn, each starting from the one before.
 * @param {Problem} problem
 * @param {Setting[]} settings
 */
function fitAll({ X, target, kernel }, settings) {
  const [{ classWeight, fitIntercept, tol, maxIter }] = settings;
  const batch = new Batch("ks_logistic_report", {
    fits: settings.length,
    outputs: outputCount(target),
    width: kernel ? X.rows : X.cols,
  });
  const rows = kernel ? trainingInput(kernel, X) : X;
  const labels = /** @type {const} */ ([
    target.codes,
    rowWeights(classWeight, target),
    target.classes.length,
  ]);
  const prices = Float64Array.from(settings, ({ C }) => C);
  const options = /** @type {const} */ ([fitIntercept, tol, maxIter, new Matrix(prices.length, 1, prices)]);
  compute("logistic_fit", rows, kernel ? kernelCode(kernel) : null, ...labels, ...options, ...batch.results);
  return { batch, reviewed: kernel && reviewKernel(kernel, rows) };
}

/**
 * @param {Setting} setting
 * @param {Report} report
 * @param {Warn} warn
 */
function warnOfDoubts({ C, maxIter }, report, warn) {
  const remedies = [SCALE_FEATURES, lower("C", C)];
  if (endsIn(report, "KS_NEWTON_OUT_OF_STEPS")) {
    warn("not-converged", `The solver stopped at its limit of ${counted(maxIter, "step")}.`, {
      values: { cause: "step-limit", steps: maxIter },
      remedies: [raise("maxIter", maxIter, newtonSchema.maxIter.default), ...remedies],
    });
  } else if (endsIn(report, "KS_NEWTON_STUCK")) {
    warn("not-converged", "Rounding errors stopped the solver short of the minimum.", {
      values: { cause: "rounding" },
      remedies,
    });
  }
  if (report.indefinite) {
    warn(
      "not-positive-definite",
      "The kernel matrix has negative eigenvalues, along which the objective has no minimum, so the fit leaves " +
        "those directions out.",
      {
        values: { cause: "directions-left-out" },
        remedies: ["kernel", "gamma", "coef0"].map((param) => ({ action: "change", param })),
      },
    );
  }
  const { condition } = report;
  if (condition > LARGEST_CONDITION) {
    const problem = `The problem is ill-conditioned (about ${readable(condition)}), so the fit may be inaccurate.`;
    warn("ill-conditioned", problem, { values: { cause: "condition", condition }, remedies });
  }
}

/**
 * @param {Problem} problem
 * @param {Setting} setting
 * @param {Warn} warn
 */
export function solveNewton(problem, setting, warn) {
  const { batch, reviewed } = fitAll(problem, [setting]);
  const report = batch.report(0);
  reviewed?.(warn);
  warnOfDoubts(setting, report, warn);
  return {
    weights: batch.weights,
    intercepts: batch.intercepts,
    objective: report.objective,
    nIter: report.iterations,
    converged: endsIn(report, "KS_NEWTON_CONVERGED"),
  };
}

/**
 * @param {Problem} problem
 * @param {Matrix} XHeldOut
 * @param {Setting[]} settings
 * @returns {PathPoint[]}
 */
export function newtonPath(problem, XHeldOut, settings) {
  // A warm start must end where a cold one does, which a fit that is cut short would not.
  const [{ maxIter, tol }] = settings;
  if (maxIter < newtonSchema.maxIter.default || tol > newtonSchema.tol.default)
    return settings.map(() => null);

  const { X, kernel } = problem;
  const ascending = [...settings].sort((a, b) => a.C - b.C);
  const { batch, reviewed } = fitAll(problem, ascending);
  /** @type {(fit: number, warn: Warn) => boolean} */
  const review = (fit, warn) => {
    const report = batch.report(fit);
    reviewed?.(warn);
    warnOfDoubts(ascending[fit], report, warn);
    return endsIn(report, "KS_NEWTON_CONVERGED") && report.condition <= LARGEST_CONDITION;
  };
  const basis = kernel && { kernel, centers: traitsOf(kernel).isGiven ? null : X };
  const points = batch.points(XHeldOut, review, basis);
  return settings.map((setting) => points[ascending.indexOf(setting)]);
}
