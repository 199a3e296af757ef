// All that the library, the lab and the exports know about a kind of estimator. None of them knows one by name.

/**
 * @import { Schema } from "./schema.js"
 * @import { Layout } from "./state.js"
 */

/**
 * @typedef {object} Definition
 * @property {string} type The class's name, which a minifier would otherwise change.
 * @property {string} title What a menu calls it.
 * @property {"classifier" | "regressor" | "detector" | "transformer" | "composite"} role A detector finds outliers,
 *   without a target.
 * @property {"classifier" | "regressor"} [wraps] For a composite around one model, the role of both.
 * @property {Schema} schema
 * @property {Layout} layout What a fit leaves behind, besides `nFeaturesIn` and a classifier's `classes`.
 * @property {readonly Migration[]} [migrations] One for each change of `layout` since its release, oldest first.
 * @property {readonly string[]} [pathParams] The parameters along which `_solvePath` shares work.
 * @property {Tags} [tags]
 * @property {string} [counterpart] The most similar model for the other task.
 * @property {Record<string, unknown>} [usualParams] The lab's first values, where the defaults make a poor picture.
 * @property {Record<string, Record<string, unknown>>} [taskParams] By task, the values that a step takes if it gives none.
 * @property {UsualGrid} [usualGrid]
 * @property {PythonForm} [python] Without it, js/experiment/python/definitions has a class of the same name.
 */

/**
 * Returns a saved state in the next version's layout. Both arguments are JSON.
 * @typedef {(state: Record<string, any>, params: Record<string, any>) => Record<string, unknown>} Migration
 */

/**
 * @typedef {object} Tags
 * @property {boolean} [kernel] It compares each row with every training row.
 * @property {boolean} [epochs] It is trained for a number of epochs, and keeps a `history`.
 * @property {boolean} [margin] It has support vectors, and a margin or a tube.
 * @property {boolean} [hinge] It has a margin, but keeps no support vectors.
 * @property {boolean} [probabilities] It has `predictProba`, and minimises the log loss.
 * @property {boolean} [likelihood] It has a marginal likelihood, and error bars.
 * @property {boolean} [weights] Its `fit` takes `sampleWeight`.
 * @property {readonly string[]} [targetUnits] The parameters that are in the units of the target.
 * @property {boolean} [scales] It brings the features to a common scale.
 * @property {boolean} [scalesTarget]
 * @property {boolean} [projects] A transformer whose components are a result in themselves, so that it may end an experiment.
 * @property {boolean} [stateless] It learns nothing from the rows but their width.
 * @property {boolean} [selects] It keeps the features that say most about the target.
 * @property {boolean} [imputes] It fills in missing values.
 * @property {boolean} [encodes] It turns categories into numbers.
 */

/**
 * What a first search varies: the first parameter of each part that applies, over a range as an experiment writes it.
 * That of `gamma` is in units of a gamma that suits the data.
 * @typedef {Partial<Record<"shape" | "penalty", Record<string, Record<string, number[]>>>>} UsualGrid
 */

/**
 * @typedef {object} PythonForm
 * @property {string} [module] Where scikit-learn has a class of the same name.
 * @property {string} [substitute] The class in js/experiment/python/definitions that does what scikit-learn's cannot.
 * @property {(params: Record<string, any>) => boolean} [lacks] Whether these parameters call for the substitute.
 * @property {readonly string[]} [ownDefaults] The parameters whose defaults are not scikit-learn's.
 * @property {Record<string, string | false>} [keywords] Arguments that are always given, as code; false for never.
 * @property {(name: string, value: unknown) => string | undefined} [valueCode] A value that Python spells otherwise.
 */

/** @param {Definition} definition */
export const stateVersionOf = ({ migrations = [] }) => migrations.length + 1;
