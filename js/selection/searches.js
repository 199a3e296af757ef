import { counted } from "../core/errors.js";
import { randomStateParam, toRandomState } from "../core/random-state.js";
import { integer } from "../core/schema.js";
import { allSettings, MOST_CANDIDATES, sampleSettings } from "./candidates.js";
import { Search, searchSchema } from "./search.js";

/**
 * @import { Warn } from "../core/errors.js"
 * @import { Definition } from "../core/estimator.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { Grid } from "./candidates.js"
 */

/**
 * Cross-validates every combination of the grid's values, in the order of its keys, the last varying fastest.
 * @template {Model} [M=Model]
 * @extends {Search<typeof searchSchema, M>}
 */
export class GridSearchCV extends Search {
  /** @type {Definition} */
  static _definition = {
    type: "GridSearchCV",
    title: "Grid search",
    role: "composite",
    schema: searchSchema,
    layout: {},
  };

  _settings() {
    return allSettings(/** @type {Grid} */ (this.grid));
  }
}

const randomSchema = {
  nIter: integer({ default: 10, min: 1, max: MOST_CANDIDATES, help: "The number of settings to try." }),
  randomState: randomStateParam("The seed of the draws."),
  ...searchSchema,
};

/**
 * Cross-validates settings drawn at random. Each entry of its grid is a list, `{ uniform: [low, high] }` or
 * `{ loguniform: [low, high] }`.
 * @template {Model} [M=Model]
 * @extends {Search<typeof randomSchema, M>}
 */
export class RandomizedSearchCV extends Search {
  /** @type {Definition} */
  static _definition = {
    type: "RandomizedSearchCV",
    title: "Random search",
    role: "composite",
    schema: randomSchema,
    layout: {},
  };

  /** @param {Warn} warn */
  _settings(warn) {
    const { nIter, randomState } = this.params;
    const settings = sampleSettings(this.estimator, this.grid, nIter, toRandomState(randomState));
    if (settings.length < nIter) {
      warn(
        "small-grid",
        `nIter is ${nIter}, but the grid has only ${counted(settings.length, "setting")}. Each was tried once.`,
        { values: { nIter, settings: settings.length } },
      );
    }
    return settings;
  }
}
