// What every fit of a cross-validation shares: the model, the checked data and the scoring.

import { KernelscopeError, show } from "../core/errors.js";
import { toGroups } from "../core/groups.js";
import { toMatrix } from "../core/input.js";
import { toLabels } from "../core/labels.js";
import { requireWeightable, toWeights, whereCounted } from "../core/weights.js";
import { isOurs } from "../estimators/compose/delegate.js";
import { resolveScoring, severalMetrics } from "./scoring.js";

/**
 * @import { Labels } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Weights } from "../core/weights.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { ResolvedScoring, Scoring, Scorings } from "./scoring.js"
 *
 * @typedef {object} Problem
 * @property {Model} model
 * @property {Model[]} [variants] The model with other steps, for a search over whole steps.
 * @property {Matrix} X
 * @property {Labels} y
 * @property {Labels | null} groups
 * @property {Weights} weights
 * @property {ResolvedScoring} scoring The metric that decides.
 * @property {Record<string, ResolvedScoring>} [metrics] All of them, if several were asked for.
 * @property {string[]} [asks] Methods whose answers about the held-out rows are wanted, in place of a score.
 * @property {boolean} [keepsModels] Whether each outcome has its fitted model.
 */

/** @param {Problem} problem */
export const scoresByFunction = ({ scoring, metrics = {} }) =>
  [scoring, ...Object.values(metrics)].some((metric) => typeof metric === "function");

/**
 * @param {string} owner
 * @param {any} model
 */
export function checkModel(owner, model) {
  if (typeof model?.fit === "function" && typeof model.clone === "function") return;
  throw new KernelscopeError(
    "invalid-input",
    `${owner}: the model is ${show(model)}. Give an estimator with fit and clone, such as new SVC().`,
  );
}

/**
 * The name of what a model's `score` computes, where that is known: a named score can use paths and workers.
 * @param {Model} model
 * @returns {Scoring}
 */
function ownScoring(model) {
  if (!isOurs(model)) return null;
  const inner = model._wrapped ? null : (model._last ?? model.estimator);
  if (inner) return model._scoring ?? ownScoring(inner);
  return { classifier: "accuracy", regressor: "r2" }[/** @type {string} */ (model._role)] ?? null;
}

/**
 * @param {string} owner
 * @param {Model} model
 * @param {unknown} X
 * @param {unknown} y
 * @param {{ scoring: Scorings, deciding?: string, groups?: unknown, sampleWeight?: unknown }} options Of several
 *   metrics the first decides, unless `deciding` names another.
 * @returns {Problem}
 */
export function toProblem(owner, model, X, y, { scoring, deciding, groups = null, sampleWeight }) {
  checkModel(owner, model);
  const rows = toMatrix(X, { allowMissing: model._acceptsMissing ?? true });
  const labels = toLabels(y, { length: rows.rows });
  requireWeightable(model, sampleWeight);
  const weights = toWeights(sampleWeight, { length: rows.rows });
  const counted = whereCounted(labels, weights);
  // Refuses a target that no fold could use, naming its place in y rather than in a fold.
  (model._last ?? model)._target?.(counted, counted.length, whereCounted(weights, weights));
  if (model._isPairwise && rows.rows !== rows.cols) {
    throw new KernelscopeError(
      "shape-mismatch",
      `X is ${rows.rows} x ${rows.cols}, but a precomputed kernel is square. Give kernelMatrix(X, null, options).`,
    );
  }
  /** @param {Scoring} one */
  const resolve = (one) => resolveScoring(one ?? ownScoring(model), model, counted);
  const several = severalMetrics(scoring);
  const metrics =
    several && Object.fromEntries(Object.entries(several).map(([name, one]) => [name, resolve(one)]));
  return {
    model,
    X: rows,
    y: labels,
    groups: groups === null ? null : toGroups(groups, rows.rows),
    weights,
    scoring: metrics
      ? metrics[deciding ?? Object.keys(metrics)[0]]
      : resolve(/** @type {Scoring} */ (scoring)),
    ...(metrics && { metrics }),
  };
}
