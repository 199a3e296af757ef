import { KernelscopeError, show } from "../../core/errors.js";
import { readable } from "../../core/remedies.js";
import { rowWeights } from "../class-weight.js";
import { KERNEL_SHAPE, SVM_SHARES } from "../usual-grids.js";
import { classesSchema, layout, SupportVectorClassifier } from "./classifier.js";
import { svmInPython } from "./python.js";
import { nuParam, solverSchema, svmKernelSchema } from "./schemas.js";

/**
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Params } from "../../core/schema.js"
 * @import { ClassTarget } from "../classifier.js"
 * @import { Pairs } from "./classifier.js"
 */

const schema = {
  ...svmKernelSchema,
  nu: nuParam(
    "higher",
    "At most this share of the rows break the margin, and at least this share are support vectors.",
  ),
  ...classesSchema,
  ...solverSchema,
};

/** Rounding in the sums of weights must not forbid nu = 1 for balanced classes. */
const SLACK = 1e-12;

/**
 * Each class of a pair carries half of nu, so the lightest class beside the heaviest sets its limit.
 * @param {Params<typeof schema>} params
 * @param {ClassTarget} target
 */
function limitOfNu({ classWeight }, target) {
  const weights = rowWeights(classWeight, target);
  const totals = new Float64Array(target.classes.length);
  target.codes.forEach((code, row) => {
    totals[code] += weights?.[row] ?? 1;
  });
  const [least, most] = [Math.min(...totals), Math.max(...totals)];
  return { limit: 2 / (1 + most / least) + SLACK, label: target.classes[totals.indexOf(least)] };
}

/**
 * The support vector classifier, set by the share of rows that may break its margin in place of their price.
 * @extends {SupportVectorClassifier<typeof schema>}
 */
export class NuSVC extends SupportVectorClassifier {
  /** @type {Definition} */
  static _definition = {
    type: "NuSVC",
    title: "SVM by nu",
    role: "classifier",
    schema,
    layout,
    pathParams: ["nu"],
    tags: { kernel: true, margin: true, weights: true },
    counterpart: "NuSVR",
    usualGrid: { shape: KERNEL_SHAPE, penalty: SVM_SHARES },
    python: {
      ...svmInPython,
      // scikit-learn's takes class weights, and ignores them.
      lacks: (params) => params.classWeight !== null || Boolean(svmInPython.lacks?.(params)),
      substitute: "AnyKernelNuSVC",
      keywords: { decision_function_shape: false },
    },
  };

  /**
   * @param {ClassTarget} target
   * @param {Pairs} [pairs]
   */
  _task(target, pairs) {
    const { nu } = this.params;
    const { limit, label } = limitOfNu(this.params, target);
    if (nu <= limit) return super._task(target, pairs);
    throw new KernelscopeError(
      "invalid-option",
      `The class ${show(label)} is too small for nu = ${readable(nu)}: these rows allow at most about ${readable(limit)}.`,
      {
        values: { cause: "nu-too-large", nu, limit, label },
        remedies: [
          { action: "lower", param: "nu", from: limit, to: Number((limit / 2).toPrecision(1)) },
          { action: "set", param: "classWeight", to: "balanced" },
        ],
      },
    );
  }

  /**
   * A nu that is too large is left to an ordinary fit, which says so.
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Matrix} XHeldOut
   * @param {Params<typeof schema>[]} settings
   */
  _solvePath(X, target, XHeldOut, settings) {
    const { limit } = limitOfNu(settings[0], target);
    const feasible = settings.filter(({ nu }) => nu <= limit);
    const points = feasible.length > 0 ? super._solvePath(X, target, XHeldOut, feasible) : [];
    return settings.map((setting) => points[feasible.indexOf(setting)] ?? null);
  }
}
