// What the page reads from the private members of estimators, so that only the library names those.

import { unwrapped } from "../estimators/compose/wrapper.js";
import { expansionInUnits } from "../estimators/inside.js";
import { standardError } from "../selection/simplest.js";

/** @import { Model } from "../estimators/compose/delegate.js" */

/**
 * A pipeline's classifier or regressor, without any threshold or target transformation around it.
 * @param {import("../estimators/index.js").Pipeline} pipeline
 */
export const lastStep = (pipeline) => unwrapped(pipeline._last);

/**
 * A fitted model as weights over features or kernel values, in the units that `unitsOf` gives.
 * @param {import("../estimators/index.js").Pipeline} pipeline
 * @returns {import("../estimators/expansion.js").Expansion}
 */
export const expansionOf = (pipeline) => expansionInUnits(pipeline, lastStep(pipeline)._expansion());

/**
 * The names of a fitted transformer's outputs.
 * @param {Model} transformer
 * @param {string[]} names Of its inputs.
 * @returns {string[]}
 */
export const namesAfter = (transformer, names) => transformer._featureNames?.(names) ?? names;

/**
 * Whether a transformer maps every plane to a plane.
 * @param {Model} transformer
 */
export const isAffine = (transformer) => Boolean(transformer._mapDirections);

/**
 * What a pipeline with a threshold predicts, from scores that are known already.
 * @param {import("../estimators/index.js").Pipeline} pipeline
 * @param {import("../experiment/stages/score.js").Answers} answers Of the same fit.
 * @returns {import("../core/labels.js").Labels}
 */
export const predictedBy = ({ _last, classes }, { decisions, probabilities }) =>
  _last._cut({ classes, predictProba: () => probabilities, _classScores: () => decisions }).predict();

/**
 * The standard error of one of a search's mean scores.
 * @param {import("../experiment/stages/search.js").SearchSummary} search
 * @param {number} index
 */
export const standardErrorAt = ({ results, _repeats = 1 }, index) => standardError(results[index], _repeats);
