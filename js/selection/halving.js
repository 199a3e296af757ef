// Successive halving: all candidates on a few rows, and the better ones on ever more.
import { show } from "../core/errors.js";
import { classesOf } from "../core/labels.js";
import { randomStateParam } from "../core/random-state.js";
import { boolean, integer, number, other } from "../core/schema.js";
import { invalidOption } from "../metrics/common.js";
import { allSettings, MOST_CANDIDATES } from "./candidates.js";
import { fullKey, gridsOf, keyInGrid } from "./grids.js";
import { halvingSchedule, sampledFolds } from "./halving-plan.js";
import { Search } from "./search.js";
import { searchSchema } from "./search-options.js";
import { drawSettings } from "./searches.js";

/**
 * @import { Definition } from "../core/estimator.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { Setting } from "./fold-task.js"
 * @import { SearchResult } from "./ranking.js"
 * @import { Rounds, RoundsContext } from "./rounds.js"
 */

const ROWS = "n_samples";

export const factorParam = /* @__PURE__ */ number({
  default: 3,
  min: 1.1,
  max: 1000,
  help: "Each round keeps one candidate in this many, and gives it this many times the resources.",
});

/** @param {"exhaust" | "smallest"} minResources */
const halvingSchema = (minResources) => ({
  factor: factorParam,
  resource: other({
    default: ROWS,
    help: "What grows from round to round: the rows, or a parameter such as `epochs`.",
    expected: `"${ROWS}", or the name of a parameter that takes whole numbers`,
    accepts: (value) => typeof value === "string",
  }),
  minResources: integer({
    default: minResources,
    choices: /** @type {const} */ (["exhaust", "smallest"]),
    min: 1,
    help: 'What the first round gets. "smallest" is two rows for each fold and class; "exhaust" is enough for the last round to get nearly all.',
  }),
  maxResources: integer({
    default: "auto",
    choices: /** @type {const} */ (["auto"]),
    min: 1,
    help: 'The most that a round gets. "auto" is all the rows.',
    settle({ resource, maxResources }) {
      if (resource === ROWS || maxResources !== "auto") return maxResources;
      throw invalidOption(
        `resource is ${show(resource)}, so maxResources must say how far it may go. Give a number.`,
      );
    },
  }),
  aggressiveElimination: boolean({
    default: false,
    help: "If the resources run out before the candidates do, repeat the first size until they no longer will.",
  }),
  randomState: randomStateParam("The seed of the samples of rows, and of any draws."),
  ...searchSchema,
  returnTrainScore: { ...searchSchema.returnTrainScore, default: true },
});

const gridSchema = /* @__PURE__ */ halvingSchema("exhaust");

/**
 * The best few, in the order in which scikit-learn passes them on: the best last, and of equals the later.
 * @param {SearchResult[]} results
 * @param {number} count
 */
function survivors(results, count) {
  const height = (/** @type {SearchResult} */ { meanScore }) =>
    Number.isNaN(meanScore) ? -Number.MAX_VALUE : meanScore;
  return results
    .toSorted((a, b) => height(a) - height(b))
    .slice(-count)
    .map(({ params }) => params);
}

/**
 * Its `results` have an entry for each candidate in each round that it reached.
 * @template {typeof gridSchema} S
 * @template {Model} M
 * @extends {Search<S, M>}
 */
class Halving extends Search {
  /** The first result of each round. */
  get #firsts() {
    return this.results.filter(({ iter }, at, all) => iter !== all[at - 1]?.iter);
  }

  /** How many rounds it took. */
  get nIterations() {
    return this.#firsts.length;
  }

  /** For each round, what it could spend. */
  get nResources() {
    return this.#firsts.map(({ nResources }) => Number(nResources));
  }

  /** For each round, how many candidates were in it. */
  get nCandidates() {
    return this.#firsts.map((first) => this.results.filter(({ iter }) => iter === first.iter).length);
  }

  /**
   * The least and the most that a round may spend.
   * @param {RoundsContext} context
   */
  _limits({ problem: { model, y }, folds }) {
    const { resource, minResources, maxResources } = /** @type {Record<string, any>} */ (this.params);
    const { type } = this._definition;
    const most = maxResources === "auto" ? y.length : Number(maxResources);
    if (resource === ROWS && most > y.length) {
      throw invalidOption(
        `${type}: maxResources is ${most}, but there are ${y.length} rows. Lower it, or give "auto".`,
      );
    }
    if (typeof minResources === "number") {
      if (minResources <= most) return { least: minResources, most };
      throw invalidOption(
        `${type}: minResources is ${minResources}, but a round can have at most ${most}. Lower it.`,
      );
    }
    const classes = model._role === "classifier" ? classesOf(y).length : 1;
    return { least: resource === ROWS ? Math.min(most, 2 * folds.length * classes) : 1, most };
  }

  #checkResource() {
    const { estimator, params } = this;
    if (params.resource === ROWS) return;
    const full = fullKey(estimator, params.resource);
    const isSearched = gridsOf(this.grid).some((grid) =>
      Object.keys(grid).some((key) => keyInGrid(estimator, grid, key) === full),
    );
    if (!isSearched) return;
    throw invalidOption(
      `${this._definition.type}: ${show(params.resource)} is both the resource and in the grid. Take it out of the grid.`,
    );
  }

  /**
   * @param {Setting[]} candidates
   * @param {RoundsContext} context
   * @returns {Rounds}
   */
  *_halve(candidates, context) {
    const { problem, folds } = context;
    const { resource, factor, minResources, aggressiveElimination, randomState } = this.params;
    this.#checkResource();
    const budget = {
      ...this._limits(context),
      factor,
      aggressiveElimination,
      exhausts: minResources === "exhaust",
    };
    const schedule = halvingSchedule(candidates.length, budget);
    const planned = schedule.reduce((sum, { nCandidates }) => sum + nCandidates, 0);
    /** @type {SearchResult[] | undefined} */
    let results;
    for (const [iter, { nCandidates, nResources }] of schedule.entries()) {
      const settings = results ? survivors(results, nCandidates) : candidates;
      const share = nResources / problem.y.length;
      const spending =
        resource === ROWS
          ? { settings, folds: sampledFolds(folds, problem, { share, settings, randomState }) }
          : { settings: settings.map((setting) => ({ ...setting, [resource]: nResources })) };
      results = yield { ...spending, planned, level: { iter, nResources } };
    }
  }
}

/**
 * Successive halving of every combination of the grid's values.
 * @template {Model} [M=Model]
 * @extends {Halving<typeof gridSchema, M>}
 */
export class HalvingGridSearchCV extends Halving {
  /** @type {Definition} */
  static _definition = {
    type: "HalvingGridSearchCV",
    title: "Halving grid search",
    role: "composite",
    schema: gridSchema,
    layout: {},
  };

  /** @param {RoundsContext} context */
  _rounds(context) {
    return this._halve(allSettings(this.grid), context);
  }
}

const randomSchema = {
  nCandidates: integer({
    default: "exhaust",
    choices: /** @type {const} */ (["exhaust"]),
    min: 1,
    max: MOST_CANDIDATES,
    help: 'How many settings to draw. "exhaust" is enough for the last round to get nearly all the resources.',
    settle({ nCandidates, minResources }) {
      if (nCandidates !== "exhaust" || minResources !== "exhaust") return nCandidates;
      throw invalidOption(
        'nCandidates and minResources are both "exhaust", and each needs the other. Set one.',
      );
    },
  }),
  ...halvingSchema("smallest"),
};

/**
 * Successive halving of settings drawn at random, from a grid that is written as for `RandomizedSearchCV`.
 * @template {Model} [M=Model]
 * @extends {Halving<typeof randomSchema, M>}
 */
export class HalvingRandomSearchCV extends Halving {
  /** @type {Definition} */
  static _definition = {
    type: "HalvingRandomSearchCV",
    title: "Halving random search",
    role: "composite",
    schema: randomSchema,
    layout: {},
  };

  static _draws = true;

  /** @param {RoundsContext} context */
  _rounds(context) {
    const { nCandidates, randomState } = this.params;
    const { least, most } = this._limits(context);
    const count =
      nCandidates === "exhaust" ? Math.min(MOST_CANDIDATES, Math.floor(most / least)) : nCandidates;
    return this._halve(drawSettings(this, count, randomState, context.warn), context);
  }
}
