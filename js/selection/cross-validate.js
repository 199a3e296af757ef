// Cross-validation by several metrics, with the training scores and the times.
import { show } from "../core/errors.js";
import { boolean, resolveOptions } from "../core/schema.js";
import { invalidOption } from "../metrics/common.js";
import { crossValSchema, foldEntries } from "./cross-val-score.js";
import { makeFolds } from "./cv.js";
import { runPlan } from "./plan.js";
import { toProblem } from "./problem.js";
import { ScoreTable } from "./score-table.js";
import { scoringsParam } from "./scoring.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Params } from "../core/schema.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { Procedure } from "./cross-val-score.js"
 *
 * @typedef {{
 *   [scores: `${"test" | "train"}${string}`]: Float64Array,
 *   fitTime: Float64Array,
 *   scoreTime: Float64Array,
 *   estimator?: (Model | null)[],
 *   indices?: { train: Int32Array[], test: Int32Array[] },
 *   warnings: Warning[],
 * }} Validation Each list has an entry for each fold. The times are in seconds.
 */

// Frozen so that the type declarations keep the options that are spread in.
export const crossValidateSchema = Object.freeze({
  ...crossValSchema,
  scoring: scoringsParam,
  returnTrainScore: boolean({ default: false, help: "Score each fold's training rows too." }),
  returnEstimator: boolean({ default: false, help: "Keep each fold's fitted model." }),
  returnIndices: boolean({ default: false, help: "Keep each fold's row numbers." }),
});

/**
 * Each metric by what follows "test" in its key: "RocAuc" for "roc_auc".
 * @param {string[]} metrics
 */
function bySuffix(metrics) {
  /** @type {Map<string, string>} */
  const named = new Map();
  for (const metric of metrics) {
    const suffix = metric.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
    if (named.has(suffix)) {
      throw invalidOption(
        `crossValidate: the metrics ${show(named.get(suffix))} and ${show(metric)} would both be test${suffix}. Rename one.`,
      );
    }
    named.set(suffix, metric);
  }
  return named;
}

/**
 * The scores of a fresh clone on each fold: `testScore` or, for several metrics, `testAccuracy`, `testRocAuc` and so on.
 * @type {Procedure<Params<typeof crossValidateSchema>, Validation>}
 */
export function crossValidate(model, X, y, options) {
  const params = resolveOptions("crossValidate", crossValidateSchema, options);
  const { cv, returnTrainScore, returnEstimator, returnIndices } = params;
  const problem = { ...toProblem("crossValidate", model, X, y, params), keepsModels: returnEstimator };
  const metrics = problem.metrics ? bySuffix(Object.keys(problem.metrics)) : new Map([["Score", undefined]]);
  const folds = makeFolds(cv, problem);
  const table = new ScoreTable(1, folds.length);
  const entries = foldEntries(folds, 0, { scoresTrain: returnTrainScore });
  const warnings = runPlan({
    problem,
    table,
    entries,
    finish: () => [...folds.warnings, ...table.conclude()],
  });
  const scores = [...metrics].flatMap(([suffix, metric]) => [
    [`test${suffix}`, table.scores("score", metric).data],
    ...(returnTrainScore ? [[`train${suffix}`, table.scores("trainScore", metric).data]] : []),
  ]);
  return {
    fitTime: table.scores("fitTime").data,
    scoreTime: table.scores("scoreTime").data,
    ...Object.fromEntries(scores),
    ...(returnEstimator && { estimator: table.outcomes(0).map((outcome) => outcome.model ?? null) }),
    ...(returnIndices && {
      indices: { train: folds.map(({ train }) => train), test: folds.map(({ test }) => test) },
    }),
    warnings,
  };
}
