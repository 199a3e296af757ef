// What the page reads from the private members of estimators, so that only the library names those.

/** @import { Model } from "../estimators/compose/delegate.js" */

/**
 * A pipeline's classifier or regressor.
 * @param {import("../estimators/index.js").Pipeline} pipeline
 */
export const lastStep = (pipeline) => pipeline._last;

/**
 * A fitted model as weights over features or kernel values.
 * @param {Model} predictor
 * @returns {import("../estimators/expansion.js").Expansion}
 */
export const expansionOf = (predictor) => predictor._expansion();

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
