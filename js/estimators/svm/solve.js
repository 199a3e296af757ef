// What the SVMs share: a fit, and a path of fits along C, epsilon or nu.
import { fromStruct, output, toStruct, toStructs } from "../../core/compute.js";
import { collectWarnings } from "../../core/errors.js";
import { Matrix, takeColumns, takeRows } from "../../core/matrix.js";
import { allFinite } from "../../core/state.js";
import { evaluate } from "../expansion.js";
import { kernelCode, resolveGamma, reviewKernel, trainingInput, traitsOf } from "../kernels/index.js";
import { columnMeans, kernelValues, linearWeights, pairCount, shifted, startsOf } from "./machines.js";
import { stepLimit, summarise } from "./outcome.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Params } from "../../core/schema.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { Struct, Written } from "../../wasm/call.js"
 * @import { PathPoint } from "../predictor.js"
 * @import { Machines } from "./machines.js"
 * @import { solverSchema, svmKernelSchema } from "./schemas.js"
 */

/**
 * @typedef {Params<typeof svmKernelSchema & typeof solverSchema> & { C?: number, epsilon?: number, nu?: number }} Setting
 *
 * @typedef {Struct<"ks_smo_report">} Reports For each setting, one for each pair of classes.
 * @typedef {[settings: Matrix, options: Struct<"ks_smo_code">, coefs: Written<Matrix>, reports: Written<Reports>]} Run
 *
 * @typedef {object} Task What tells one kind of machine from another.
 * @property {(X: Matrix, kernel: ReturnType<typeof kernelCode>, run: Run) => void} solve Calls the core.
 * @property {Int32Array} order The training rows in order of class.
 * @property {Int32Array} counts How many rows each class has.
 * @property {Weights} weights The rows' own, without those of their classes.
 * @property {boolean} [isOneClass]
 * @property {boolean} [findsMargin] A classifier by nu, whose margin may come out as zero.
 *
 * @typedef {{ coefs: Float64Array, reports: Reports }} Part What the core gives for some of the pairs of classes,
 *   with zeros for the others.
 */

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
  const options = toStruct("ks_smo_code", {
    tol: params.tol,
    most_steps: stepLimit(params.maxIter, input.rows),
    cache_bytes: Math.min(params.cacheSize, 1024) * 2 ** 20,
    shrinking: Number(params.shrinking),
    warm: Number(mayStartWarm(params)),
  });
  const values = settings.flatMap(({ C = 1, epsilon = 0, nu }) => [C, nu ?? epsilon]);
  const coefs = new Matrix(settings.length * (task.counts.length - 1), input.rows);
  const reports = toStructs("ks_smo_report", settings.length * pairCount(task.counts.length));
  const table = new Matrix(settings.length, 2, values);
  task.solve(input, kernelCode(kernel), [table, options, output(coefs), output(reports)]);
  return { coefs: coefs.data, reports };
}

/**
 * Solves the pairs of classes that the task names.
 * @param {Setting} params
 * @param {Task} task
 * @param {Matrix} X
 */
export const solvePart = (params, task, X) => runSolver([params], task, prepare(params, task, X));

/**
 * Adds a part to the whole. No two parts have a value other than zero in the same place.
 * @param {Part} whole It is changed.
 * @param {Part} part
 */
export function joinParts(whole, part) {
  for (const name of /** @type {const} */ (["coefs", "reports"])) {
    for (let i = 0; i < whole[name].length; i++) whole[name][i] += part[name][i];
  }
  return whole;
}

/**
 * @param {Setting[]} settings
 * @param {Task} task
 * @param {Matrix} X
 * @param {Part} [solved] If workers have solved them already.
 */
function solveSettings(settings, task, X, solved) {
  const prepared = prepare(settings[0], task, X);
  const { kernel, origin, rows, input } = prepared;
  const review = reviewKernel(kernel, input);
  const { coefs, reports } = solved ?? runSolver(settings, task, prepared);
  const found = findSupport(task, new Matrix(coefs.length / X.rows, X.rows, coefs));
  const intercepts = new Float64Array(settings.length * pairCount(task.counts.length));
  /** @type {Machines} */
  const machines = {
    ...found,
    kernel,
    supportVectors: traitsOf(kernel).isGiven ? null : takeRows(rows, found.support),
    intercepts: intercepts.map((_, at) => fromStruct("ks_smo_report", reports, at).intercept),
  };
  return { machines, reports, origin, review };
}

/**
 * @param {Setting} params
 * @param {Task} task
 * @param {Matrix} X
 * @param {Warn} warn
 * @param {Part} [solved] What `solvePart` gave for each pair, joined.
 */
export function fitMachines(params, task, X, warn, solved) {
  const { machines, reports, origin, review } = solveSettings([params], task, X, solved);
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
    state: { gamma: kernel.gamma, ...shared, ...summarise(params, task, reports, 0, warn) },
    nSupport,
    epsilon: fromStruct("ks_smo_report", reports).epsilon,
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
  const share = values.data.length / settings.length;
  const places = new Map(ascending.map((setting, place) => [setting, place]));
  return settings.map((setting) => {
    const place = Number(places.get(setting));
    const raw = new Matrix(
      XHeldOut.rows,
      values.cols,
      values.data.subarray(place * share, (place + 1) * share),
    );
    const { warnings, warn } = collectWarnings();
    review(warn);
    const { converged } = summarise(setting, task, reports, place, warn);
    // Where an unfinished solve stops depends on where it began.
    const reliable = converged || place === 0 || !mayStartWarm(setting);
    return reliable && allFinite(raw.data) ? { raw, warnings } : null;
  });
}
