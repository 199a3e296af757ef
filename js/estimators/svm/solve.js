// What SVC and SVR share: their options, a fit, and a path of fits along C.
import { output } from "../../core/compute.js";
import { collectWarnings, counted } from "../../core/errors.js";
import { Matrix, takeColumns, takeRows } from "../../core/matrix.js";
import { lower, raise, readable, SCALE_FEATURES } from "../../core/remedies.js";
import { boolean, integer, number } from "../../core/schema.js";
import { allFinite } from "../../core/state.js";
import { evaluate } from "../expansion.js";
import {
  kernelCode,
  kernelSchema,
  resolveGamma,
  reviewKernel,
  trainingInput,
  traitsOf,
} from "../kernels/index.js";
import { columnMeans, kernelValues, linearWeights, pairCount, shifted, startsOf } from "./machines.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Remedy } from "../../core/remedies.js"
 * @import { Params } from "../../core/schema.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { Written } from "../../wasm/call.js"
 * @import { PathPoint } from "../predictor.js"
 * @import { Machines } from "./machines.js"
 */

export const modelSchema = {
  ...kernelSchema({ kernel: "rbf", gamma: "scale", coef0: 0 }),
  C: number({
    default: 1,
    above: 0,
    slider: { min: 0.01, max: 1000, log: true },
    simpler: "lower",
    help: "The price of an error: larger values fit the training rows more closely.",
  }),
};

export const solverSchema = {
  tol: number({
    default: 1e-3,
    above: 0,
    slider: { min: 1e-9, max: 0.1, log: true },
    advanced: true,
    help: "The solver stops when no pair of rows breaks the optimality conditions by this much.",
  }),
  maxIter: integer({
    default: -1,
    min: -1,
    slider: { min: -1, max: 10000 },
    advanced: true,
    help: "The most steps for one machine, or -1 for ten million or 100 a row, whichever is more.",
  }),
  shrinking: boolean({
    default: true,
    advanced: true,
    help: "Whether to set settled rows aside once the cache is full, which saves time.",
  }),
  cacheSize: number({
    default: 200,
    above: 0,
    slider: { min: 10, max: 700, log: true },
    advanced: true,
    help: "The most memory for kernel rows, in MiB.",
  }),
};

/**
 * @typedef {Params<typeof modelSchema & typeof solverSchema> & { epsilon?: number }} Setting
 *
 * @typedef {[settings: Matrix, options: Float64Array, coefs: Written<Matrix>, reports: Written<Float64Array>]} Run
 *
 * @typedef {object} Task What tells classification from regression.
 * @property {(X: Matrix, kernel: ReturnType<typeof kernelCode>, run: Run) => void} solve Calls the core.
 * @property {Int32Array} order The training rows in order of class.
 * @property {Int32Array} counts How many rows each class has.
 * @property {Weights} weights The rows' own, without those of their classes.
 */

/** The fields of `ks_smo_report`. */
const [INTERCEPT, OBJECTIVE, STEPS, GAP, ROUNDING, REPORT_SIZE] = [0, 1, 2, 3, 4, 5];

/** Past this, fewer than three digits of a decision value can be trusted. */
const LARGEST_ROUNDING = 1e-3;

/**
 * A warm start must end where a cold one does. That takes a convex problem, and no step limit of the user's.
 * @param {Setting} setting
 */
const mayStartWarm = (setting) => setting.maxIter < 0 && traitsOf(setting).isDefinite(setting) === true;

/**
 * Keeps the training rows that have a coefficient at any setting.
 * @param {Task} task
 * @param {Matrix} coefs A column for each entry of `task.order`.
 */
function findSupport({ order, counts }, coefs) {
  const { data, cols } = coefs;
  /** @param {number} column */
  function isUsed(column) {
    for (let at = column; at < data.length; at += cols) if (data[at] !== 0) return true;
    return false;
  }
  const starts = startsOf(counts);
  /** @type {number[]} */
  const columns = [];
  const nSupport = counts.map((_, code) => {
    const before = columns.length;
    for (let i = starts[code]; i < starts[code + 1]; i++) if (isUsed(i)) columns.push(i);
    return columns.length - before;
  });
  const support = new Int32Array(columns).map((column) => order[column]);
  return { support, nSupport, dualCoef: takeColumns(coefs, columns) };
}

/**
 * Fits the settings in turn. With the linear kernel, the machines are for rows from which `origin` is subtracted:
 * that leaves the problem as it is, and keeps the digits of features that lie far from zero.
 * @param {Setting[]} settings
 * @param {Task} task
 * @param {Matrix} X
 */
function solveSettings(settings, task, X) {
  const [params] = settings;
  const kernel = { ...params, gamma: resolveGamma(params, X, task.weights) };
  const origin = traitsOf(kernel).isLinear ? columnMeans(X) : null;
  const rows = origin ? shifted(X, origin) : X;
  const options = Float64Array.of(
    params.tol,
    params.maxIter < 0 ? Math.min(Math.max(1e7, 100 * X.rows), 1e9) : params.maxIter,
    Math.min(params.cacheSize, 1024) * 2 ** 20,
    Number(params.shrinking),
    Number(mayStartWarm(params)),
  );
  const values = settings.flatMap(({ C, epsilon = 0 }) => [C, epsilon]);
  const coefs = new Matrix(settings.length * (task.counts.length - 1), X.rows);
  const reports = new Matrix(settings.length * pairCount(task.counts.length), REPORT_SIZE);
  const table = new Matrix(settings.length, 2, values);
  const input = trainingInput(kernel, rows);
  const review = reviewKernel(kernel, input);
  task.solve(input, kernelCode(kernel), [table, options, output(coefs), output(reports.data)]);

  const found = findSupport(task, coefs);
  /** @type {Machines} */
  const machines = {
    ...found,
    kernel,
    supportVectors: traitsOf(kernel).isGiven ? null : takeRows(rows, found.support),
    intercepts: takeColumns(reports, [INTERCEPT]).data,
  };
  return { machines, reports, origin, review };
}

/**
 * Adds up the reports of one setting's machines, and warns of what is doubtful.
 * @param {Setting} setting
 * @param {Float64Array} reports
 * @param {Warn} warn
 */
function summarise({ kernel, C, tol, maxIter }, reports, warn) {
  let [objective, nIter, mostSteps, gap, rounding] = [0, 0, 0, 0, 0];
  for (let at = 0; at < reports.length; at += REPORT_SIZE) {
    objective += reports[at + OBJECTIVE];
    nIter += reports[at + STEPS];
    mostSteps = Math.max(mostSteps, reports[at + STEPS]);
    gap = Math.max(gap, reports[at + GAP]);
    rounding = Math.max(rounding, reports[at + ROUNDING]);
  }
  const converged = gap < tol;
  /** @type {Remedy[]} */
  const ofKernel = traitsOf({ kernel }).params.includes("degree")
    ? [
        { action: "lower", param: "gamma" },
        { action: "lower", param: "degree" },
      ]
    : [];
  const remedies = [SCALE_FEATURES, lower("C", C), ...ofKernel];
  if (!converged) {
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
    warn("ill-conditioned", "The kernel values are so large that rounding may have spoilt the fit.", {
      values: { cause: "large-kernel-values" },
      remedies,
    });
  }
  return { objective, nIter, converged };
}

/**
 * @param {Setting} params
 * @param {Task} task
 * @param {Matrix} X
 * @param {Warn} warn
 */
export function fitMachines(params, task, X, warn) {
  const { machines, reports, origin, review } = solveSettings([params], task, X);
  review(warn);
  const { kernel, ...state } = machines;
  if (origin) {
    state.supportVectors = takeRows(X, state.support);
    const weights = linearWeights({ ...state, kernel });
    const zero = shifted(new Matrix(1, X.cols), origin);
    state.intercepts = evaluate({ weights, intercepts: state.intercepts }, zero).data;
  }
  return { gamma: kernel.gamma, ...state, ...summarise(params, reports.data, warn) };
}

/**
 * Fits from the smallest C to the largest, each from the solution before it and all with one kernel cache.
 * @param {Setting[]} settings
 * @param {Task} task
 * @param {Matrix} X
 * @param {Matrix} XHeldOut
 * @returns {PathPoint[]}
 */
export function solveMachinePath(settings, task, X, XHeldOut) {
  const ascending = [...settings].sort((a, b) => a.C - b.C || (b.epsilon ?? 0) - (a.epsilon ?? 0));
  const { machines, reports, origin, review } = solveSettings(ascending, task, X);
  const values = kernelValues(machines, origin ? shifted(XHeldOut, origin) : XHeldOut);
  /** @type {(all: Matrix, place: number) => Float64Array} */
  const share = ({ data }, place) =>
    data.subarray((place * data.length) / settings.length, ((place + 1) * data.length) / settings.length);

  const places = new Map(ascending.map((setting, place) => [setting, place]));
  return settings.map((setting) => {
    const place = Number(places.get(setting));
    const raw = new Matrix(XHeldOut.rows, values.cols, share(values, place));
    const { warnings, warn } = collectWarnings();
    review(warn);
    const { converged } = summarise(setting, share(reports, place), warn);
    // Where an unfinished solve stops depends on where it began.
    const reliable = converged || place === 0 || !mayStartWarm(setting);
    return reliable && allFinite(raw.data) ? { raw, warnings } : null;
  });
}
