import { counted } from "../core/errors.js";
import { randomStateParam, toRandomState } from "../core/random-state.js";
import { integer } from "../core/schema.js";
import { allSettings, MOST_CANDIDATES, sampleSettings } from "./candidates.js";
import { Search } from "./search.js";
import { searchSchema } from "./search-options.js";

/**
 * @import { Warn } from "../core/errors.js"
 * @import { Definition } from "../core/estimator.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { RandomState } from "../core/random-state.js"
 * @import { Rounds, RoundsContext } from "./rounds.js"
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

  /** @returns {Rounds} */
  *_rounds() {
    yield { settings: allSettings(this.grid) };
  }
}

/**
 * @param {number} nIter
 * @param {number} settings How many there are to try.
 * @param {Warn} warn
 */
export function warnOfSmallGrid(nIter, settings, warn) {
  if (settings >= nIter) return;
  warn(
    "small-grid",
    `The search is for ${counted(nIter, "setting")}, but the grid has only ${counted(settings, "setting")}. Each was tried once.`,
    { values: { nIter, settings } },
  );
}

/**
 * Settings drawn from a search's grid: as many as were asked for, or as it has.
 * @param {Search<any, any>} search
 * @param {number} nIter
 * @param {number | RandomState} randomState
 * @param {Warn} warn
 */
export function drawSettings({ estimator, grid }, nIter, randomState, warn) {
  const settings = sampleSettings(estimator, grid, nIter, toRandomState(randomState));
  warnOfSmallGrid(nIter, settings.length, warn);
  return settings;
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

  static _draws = true;

  /**
   * @param {RoundsContext} context
   * @returns {Rounds}
   */
  *_rounds({ warn }) {
    yield { settings: drawSettings(this, this.params.nIter, this.params.randomState, warn) };
  }
}
