import { randomStateParam, toRandomState } from "../core/random-state.js";
import { integer } from "../core/schema.js";
import { SettingSpace } from "./bayes-space.js";
import { sampleSettings } from "./candidates.js";
import { Search } from "./search.js";
import { searchSchema } from "./search-options.js";
import { warnOfSmallGrid } from "./searches.js";
import { fitSurrogate, mostPromising } from "./surrogate.js";

/**
 * @import { Definition } from "../core/estimator.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { Rounds, RoundsContext } from "./rounds.js"
 */

/** It chooses among this many random settings. */
const DRAWS = 2000;
/** Each trial refits the surrogate, at a cost that grows with the cube of their number. */
export const MOST_TRIALS = 300;

const schema = {
  nIter: integer({ default: 25, min: 1, max: MOST_TRIALS, help: "The number of settings to try." }),
  nInitialPoints: integer({
    default: 6,
    min: 1,
    max: MOST_TRIALS,
    help: "How many of them are drawn at random, before the scores guide the rest.",
  }),
  randomState: randomStateParam("The seed of the draws."),
  ...searchSchema,
};

/**
 * Tries one setting after another, each where a Gaussian process fitted to the scores so far expects the greatest
 * improvement. Its grid is written as for `RandomizedSearchCV`.
 * @template {Model} [M=Model]
 * @extends {Search<typeof schema, M>}
 */
export class BayesSearchCV extends Search {
  /** @type {Definition} */
  static _definition = {
    type: "BayesSearchCV",
    title: "Bayesian search",
    role: "composite",
    schema,
    layout: {},
  };

  static _draws = true;

  _drawSpace() {
    return new SettingSpace(
      sampleSettings(this.estimator, this.grid, DRAWS, toRandomState(this.params.randomState)),
    );
  }

  /**
   * @param {RoundsContext} context
   * @returns {Rounds}
   */
  *_rounds({ warn }) {
    const { nIter, nInitialPoints } = this.params;
    const space = this._drawSpace();
    warnOfSmallGrid(nIter, space.settings.length, warn);
    const planned = Math.min(nIter, space.settings.length);
    const tried = Array.from({ length: Math.min(nInitialPoints, planned) }, (_, place) => place);
    /** @type {number[]} */
    const scores = [];
    for (;;) {
      const results = yield {
        settings: tried.slice(scores.length).map((place) => space.settings[place]),
        planned,
      };
      scores.push(...results.map(({ meanScore }) => meanScore));
      if (scores.length === planned) return;
      tried.push(mostPromising(space, tried, fitSurrogate(space, tried, scores)));
    }
  }
}
