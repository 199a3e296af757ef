import { compute } from "../../core/compute.js";
import { counted } from "../../core/errors.js";
import { Matrix } from "../../core/matrix.js";
import { lower, raise, SCALE_FEATURES } from "../../core/remedies.js";
import { choice, integer, number } from "../../core/schema.js";
import { count, flag, scalar } from "../../core/state.js";
import { Batch, outputCount } from "../batch.js";
import { classWeightParam, rowWeights } from "../class-weight.js";
import { Classifier } from "../classifier.js";
import { fitInterceptParam, linearLayout } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Params } from "../../core/schema.js"
 * @import { ClassTarget } from "../classifier.js"
 * @typedef {Params<typeof schema>} Setting
 */

const schema = {
  C: number({
    default: 1,
    above: 0,
    slider: { min: 0.001, max: 1000, log: true },
    simpler: "lower",
    help: "The price of a row inside the margin: larger values make the margin narrower.",
  }),
  loss: choice({
    default: "squared_hinge",
    choices: ["squared_hinge", "hinge"],
    help: "What a row pays: the square of how far it is inside the margin, or that distance itself.",
  }),
  fitIntercept: fitInterceptParam,
  interceptScaling: number({
    default: 1,
    above: 0,
    slider: { min: 0.1, max: 100, log: true },
    when: { fitIntercept: [true] },
    advanced: true,
    help: "The intercept is penalised as the weight of a feature with this value. Larger values set it free.",
  }),
  classWeight: classWeightParam,
  tol: number({
    default: 1e-4,
    min: 0,
    slider: { min: 1e-12, max: 0.1, log: true },
    advanced: true,
    help: "The solver stops when no decision value is further than this from meeting the optimum's conditions.",
  }),
  maxIter: integer({
    default: 1000,
    min: 0,
    slider: { min: 0, max: 2000 },
    advanced: true,
    help: "The most Newton steps for each machine.",
  }),
};

const layout = {
  ...linearLayout("outputs"),
  objective: scalar(),
  nIter: count(),
  converged: flag(),
};

/**
 * Fits the settings in turn, each starting from the one before.
 * @param {Matrix} X
 * @param {ClassTarget} target
 * @param {Setting[]} settings
 */
function fitAll(X, target, settings) {
  const [{ loss, classWeight, fitIntercept, interceptScaling, tol, maxIter }] = settings;
  const fits = settings.length;
  const batch = new Batch("ks_linear_svc_report", { fits, outputs: outputCount(target), width: X.cols });
  const prices = settings.map(({ C }) => C);
  compute(
    "linear_svc_fit",
    X,
    target.codes,
    rowWeights(classWeight, target),
    target.weights,
    target.classes.length,
    loss === "squared_hinge",
    fitIntercept ? interceptScaling : 0,
    tol,
    maxIter,
    new Matrix(fits, 1, prices),
    ...batch.results,
  );
  return batch;
}

/**
 * A support vector machine without a kernel, whose time and memory grow only in step with the rows. With more than
 * two classes it has one machine for each against the rest.
 * @extends {Classifier<typeof schema, typeof layout>}
 */
export class LinearSVC extends Classifier {
  /** @type {Definition} */
  static _definition = {
    type: "LinearSVC",
    title: "Linear SVM",
    role: "classifier",
    schema,
    layout,
    pathParams: ["C"],
    tags: { hinge: true, weights: true },
    usualGrid: { penalty: { C: { geomspace: [0.001, 100, 6] } } },
    python: {
      module: "sklearn.svm",
      // LIBLINEAR has to be told to go on to the optimum.
      keywords: { tol: "1e-8", max_iter: "1_000_000", random_state: "0" },
    },
  };

  /** A row for each decision value, and a column for each feature. */
  get coef() {
    return this._fitted.weights;
  }

  /** The constant of each decision value. */
  get intercept() {
    return this._fitted.intercepts;
  }

  /** The value reached of what the fit minimises, summed over the machines. */
  get objective() {
    return this._fitted.objective;
  }

  /** The most steps that a machine took. */
  get nIter() {
    return this._fitted.nIter;
  }

  /** Whether every machine ended at its minimum. */
  get converged() {
    return this._fitted.converged;
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Warn} warn
   */
  _solve(X, target, warn) {
    const batch = fitAll(X, target, [this.params]);
    const report = batch.report(0);
    const converged = report.converged === 1;
    if (!converged) {
      const { C, maxIter } = this.params;
      warn("not-converged", `The solver stopped at its limit of ${counted(maxIter, "step")}.`, {
        values: { cause: "step-limit", steps: maxIter },
        remedies: [raise("maxIter", maxIter, schema.maxIter.default), SCALE_FEATURES, lower("C", C)],
      });
    }
    const { weights, intercepts } = batch;
    return { weights, intercepts, objective: report.objective, nIter: report.iterations, converged };
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Matrix} XHeldOut
   * @param {Setting[]} settings
   */
  _solvePath(X, target, XHeldOut, settings) {
    // A warm start must end where a cold one does. Only the squared hinge, run to its end, ends exactly.
    const [{ loss, maxIter, tol }] = settings;
    if (loss === "hinge" || maxIter < schema.maxIter.default || tol > schema.tol.default)
      return settings.map(() => null);
    const ascending = settings.toSorted((a, b) => a.C - b.C);
    const batch = fitAll(X, target, ascending);
    const points = batch.points(XHeldOut, (fit) => batch.report(fit).converged === 1);
    return settings.map((setting) => points[ascending.indexOf(setting)]);
  }
}
