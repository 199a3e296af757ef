// What the SVMs share: a fit, and a path of fits along C, epsilon or nu.
import { output } from "../../core/compute.js";
import { collectWarnings, counted } from "../../core/errors.js";
import { Matrix, takeColumns, takeRows } from "../../core/matrix.js";
import { lower, raise, readable, SCALE_FEATURES } from "../../core/remedies.js";
import { allFinite } from "../../core/state.js";
import { evaluate } from "../expansion.js";
import { kernelCode, resolveGamma, reviewKernel, trainingInput, traitsOf } from "../kernels/index.js";
import { columnMeans, kernelValues, linearWeights, pairCount, shifted, startsOf } from "./machines.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Remedy } from "../../core/remedies.js"
 * @import { Params } from "../../core/schema.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { Written } from "../../wasm/call.js"
 * @import { PathPoint } from "../predictor.js"
 * @import { Machines } from "./machines.js"
 * @import { solverSchema, svmKernelSchema } from "./schemas.js"
 */

/**
 * @typedef {Params<typeof svmKernelSchema & typeof solverSchema> & { C?: number, epsilon?: number, nu?: number }} Setting
 *
 * @typedef {[settings: Matrix, options: Float64Array, coefs: Written<Matrix>, reports: Written<Float64Array>]} Run
 *
 * @typedef {object} Task What tells one kind of machine from another.
 * @property {(X: Matrix, kernel: ReturnType<typeof kernelCode>, run: Run) => void} solve Calls the core.
 * @property {Int32Array} order The training rows in order of class.
 * @property {Int32Array} counts How many rows each class has.
 * @property {Weights} weights The rows' own, without those of their classes.
 * @property {boolean} [isOneClass]
 * @property {boolean} [findsMargin] A classifier by nu, whose margin may come out as zero.
 *
 * @typedef {{ coefs: Float64Array, reports: Float64Array }} Part What the core gives for some of the pairs of classes,
 *   with zeros for the others.
 */

/** The fields of `ks_smo_report`. */
const [INTERCEPT, OBJECTIVE, STEPS, GAP, ROUNDING, EPSILON, CONVERGED, REPORT_SIZE] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];

/** Past this, fewer than three digits of a decision value can be trusted. */
const LARGEST_ROUNDING = 1e-3;

/** @type {(maxIter: number, rows: number) => number} */
const stepLimit = (maxIter, rows) => (maxIter < 0 ? Math.min(Math.max(1e7, 100 * rows), 1e9) : maxIter);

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
 * The part of a task that says that all rows form one group.
 * @param {number} rows
 */
export const withoutClasses = (rows) => ({
  order: new Int32Array(rows).map((_, row) => row),
  counts: Int32Array.of(rows, 0),
});

/**
 * The kernel, and the rows as the solver gets them. With the linear kernel, `origin` is subtracted from them: that
 * leaves the problem as it is, and keeps the digits of features that lie far from zero.
 * @param {Setting} params
 * @param {Task} task
 * @param {Matrix} X
 */
function prepare(params, task, X) {
  const kernel = { ...params, gamma: resolveGamma(params, X, task.weights) };
  const origin = traitsOf(kernel).isLinear && !task.isOneClass ? columnMeans(X) : null;
  const rows = origin ? shifted(X, origin) : X;
  return { kernel, origin, rows, input: trainingInput(kernel, rows) };
}

/**
 * Fits the settings in turn.
 * @param {Setting[]} settings
 * @param {Task} task
 * @param {ReturnType<typeof prepare>} prepared
 * @returns {Part}
 */
function runSolver(settings, task, { kernel, input }) {
  const [params] = settings;
  const options = Float64Array.of(
    params.tol,
    stepLimit(params.maxIter, input.rows),
    Math.min(params.cacheSize, 1024) * 2 ** 20,
    Number(params.shrinking),
    Number(mayStartWarm(params)),
  );
  const values = settings.flatMap(({ C = 1, epsilon = 0, nu }) => [C, nu ?? epsilon]);
  const coefs = new Matrix(settings.length * (task.counts.length - 1), input.rows);
  const reports = new Float64Array(settings.length * pairCount(task.counts.length) * REPORT_SIZE);
  const table = new Matrix(settings.length, 2, values);
  task.solve(input, kernelCode(kernel), [table, options, output(coefs), output(reports)]);
  return { coefs: coefs.data, reports };
}

/**
 * Solves the pairs of classes that the task names, for `fitMachines` to join with the others.
 * @param {Setting} params
 * @param {Task} task
 * @param {Matrix} X
 */
export const solvePart = (params, task, X) => runSolver([params], task, prepare(params, task, X));

/** @param {Float64Array[]} arrays No two have a value other than zero in the same place. */
const joined = (arrays) => arrays.reduce((sum, array) => sum.map((value, i) => value + array[i]));

/**
 * @param {Setting[]} settings
 * @param {Task} task
 * @param {Matrix} X
 * @param {Part[]} [parts] If they are solved already.
 */
function solveSettings(settings, task, X, parts) {
  const prepared = prepare(settings[0], task, X);
  const { kernel, origin, rows, input } = prepared;
  const review = reviewKernel(kernel, input);
  const solved = parts ?? [runSolver(settings, task, prepared)];
  /** @type {(name: keyof Part, cols: number) => Matrix} */
  const tableOf = (name, cols) =>
    new Matrix(solved[0][name].length / cols, cols, joined(solved.map((part) => part[name])));
  const reports = tableOf("reports", REPORT_SIZE);
  const found = findSupport(task, tableOf("coefs", X.rows));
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
 * @param {number} nu
 * @returns {Remedy}
 */
const raiseNu = (nu) => ({ action: "raise", param: "nu", from: nu });

/**
 * Adds up the reports of one setting's machines, and warns of what is doubtful.
 * @param {Setting} setting
 * @param {Task} task
 * @param {Float64Array} reports
 * @param {Warn} warn
 */
function summarise({ kernel, C, nu, tol, maxIter }, task, reports, warn) {
  let [objective, nIter, mostSteps, gap, rounding] = [0, 0, 0, 0, 0];
  let [converged, lacksMargin] = [true, false];
  for (let at = 0; at < reports.length; at += REPORT_SIZE) {
    objective += reports[at + OBJECTIVE];
    nIter += reports[at + STEPS];
    mostSteps = Math.max(mostSteps, reports[at + STEPS]);
    gap = Math.max(gap, reports[at + GAP]);
    rounding = Math.max(rounding, reports[at + ROUNDING]);
    converged &&= reports[at + CONVERGED] === 1;
    lacksMargin ||= task.findsMargin === true && reports[at + EPSILON] === 0;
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
 * @param {Part[]} [parts] What `solvePart` gave, for ranges of pairs that cover each pair once.
 */
export function fitMachines(params, task, X, warn, parts) {
  const { machines, reports, origin, review } = solveSettings([params], task, X, parts);
  review(warn);
  const { kernel, ...state } = machines;
  if (origin) {
    state.supportVectors = takeRows(X, state.support);
    const weights = linearWeights({ ...state, kernel });
    const zero = shifted(new Matrix(1, X.cols), origin);
    state.intercepts = evaluate({ weights, intercepts: state.intercepts }, zero).data;
  }
  const { nSupport, ...shared } = state;
  return {
    state: { gamma: kernel.gamma, ...shared, ...summarise(params, task, reports.data, warn) },
    nSupport,
    epsilon: reports.data[EPSILON],
  };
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
  const ascending = [...settings].sort(
    (a, b) => (a.C ?? 1) - (b.C ?? 1) || (b.epsilon ?? 0) - (a.epsilon ?? 0) || (a.nu ?? 0) - (b.nu ?? 0),
  );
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
    const { converged } = summarise(setting, task, share(reports, place), warn);
    // Where an unfinished solve stops depends on where it began.
    const reliable = converged || place === 0 || !mayStartWarm(setting);
    return reliable && allFinite(raw.data) ? { raw, warnings } : null;
  });
}
