// What GridSearchCV and RandomizedSearchCV share: all but the choice of candidates.

import { collectWarnings, KernelscopeError } from "../core/errors.js";
import { toMatrix } from "../core/input.js";
import { toLabels } from "../core/labels.js";
import { boolean, resolveOptions } from "../core/schema.js";
import { sampleWeightParam, weightsIn, whereCounted } from "../core/weights.js";
import { Delegate, offers } from "../estimators/compose/delegate.js";
import { runSchema } from "../parallel/run.js";
import { toGrid } from "./candidates.js";
import { cvParam, makeFolds } from "./cv.js";
import { bestSoundIndex, winnerDoubts } from "./doubts.js";
import { settingEntries } from "./grouping.js";
import { groupsParam } from "./groups.js";
import { JOURNAL } from "./journal.js";
import { runPlan, runPlanAsync } from "./plan.js";
import { checkModel, toProblem } from "./problem.js";
import { rankResults, toResult } from "./ranking.js";
import { restoreSearch, saveSearch } from "./saved-search.js";
import { ScoreTable, tallyWarnings } from "./score-table.js";
import { checkScoring, resolveScoring, scoreModel, scoringParam } from "./scoring.js";

/**
 * @import { Warn, Warning } from "../core/errors.js"
 * @import { AnyEstimator, SavedModel } from "../core/estimator.js"
 * @import { MatrixLike } from "../core/input.js"
 * @import { Labels, LabelsLike } from "../core/labels.js"
 * @import { Params } from "../core/schema.js"
 * @import { Field } from "../core/state.js"
 * @import { WeightOptions } from "../core/weights.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { RunOptions } from "../parallel/run.js"
 * @import { Distributions } from "./candidates.js"
 * @import { Setting } from "./fold-task.js"
 * @import { Plan } from "./plan.js"
 * @import { Problem } from "./problem.js"
 * @import { SearchResult } from "./ranking.js"
 */

/**
 * @typedef {object} SearchProgress
 * @property {number} done Fits finished.
 * @property {number} total
 * @property {readonly (SearchResult | null)[]} results Null for a candidate with folds still to come.
 *
 * @typedef {{ results: Field<SearchResult[]>, tied: Field<number[]>, best: Field<Model | null> }} SearchLayout
 * @typedef {Partial<Params<typeof fitSchema>>} FitOptions
 */

/** What `fit` takes besides X and y. */
const fitSchema = { groups: groupsParam, sampleWeight: sampleWeightParam };

export const searchSchema = {
  cv: cvParam,
  scoring: scoringParam,
  refit: boolean({
    default: true,
    help: "Fit the best setting on all the rows, so that the search can predict.",
  }),
};

/**
 * @template {typeof searchSchema} S
 * @template {Model} M
 * @extends {Delegate<S, SearchLayout>}
 */
export class Search extends Delegate {
  /**
   * @param {M} estimator It is cloned for every fit, and never changed.
   * @param {Distributions} grid
   * @param {Partial<Params<S>>} [options]
   */
  constructor(estimator, grid, options) {
    super(options);
    const { type, schema } = this._definition;
    checkModel(type, estimator);
    checkScoring(this.params.scoring, estimator);
    /** @readonly */
    this.estimator = estimator;
    /** @readonly */
    this.grid = toGrid(type, estimator, grid, { distributions: "nIter" in schema });
  }

  get _role() {
    return this.estimator._role;
  }

  get _acceptsMissing() {
    return this.estimator._acceptsMissing ?? true;
  }

  /** Cross-validation gives a search the groups of its rows, for its own folds. */
  get _takesGroups() {
    return true;
  }

  get _takesWeights() {
    return this.estimator._takesWeights ?? true;
  }

  get _weighedType() {
    return this.estimator._weighedType;
  }

  get _isPairwise() {
    return this.estimator._isPairwise ?? false;
  }

  /**
   * One for each candidate, in the order tried.
   * @returns {SearchResult[]}
   */
  get results() {
    return this._fitted.results;
  }

  /**
   * The places in `results` of all that share the best mean score, the winner first.
   * @returns {number[]}
   */
  get tied() {
    return this._fitted.tied;
  }

  get bestIndex() {
    return this.tied[0];
  }

  /** The place of the best candidate without a `doubt`: `bestIndex`, unless the winner has one. Null if all do. */
  get bestSoundIndex() {
    return bestSoundIndex(this.results);
  }

  get bestParams() {
    return this.results[this.bestIndex].params;
  }

  /** Chosen for being the highest, so it flatters the model. Report a test score, or nested cross-validation. */
  get bestScore() {
    return this.results[this.bestIndex].meanScore;
  }

  /** The best setting, fitted on all the rows. */
  get bestEstimator() {
    if (this._fitted.best) return /** @type {M} */ (this._fitted.best);
    throw new KernelscopeError(
      "not-fitted",
      `This ${this._definition.type} has refit: false, so it kept no model. Fit estimator.clone(bestParams).`,
    );
  }

  /** @returns {Model} */
  get _refitted() {
    return this.bestEstimator;
  }

  /** @returns {Labels} */
  get classes() {
    return this.bestEstimator.classes;
  }

  /**
   * @param {MatrixLike} X
   * @param {LabelsLike} y
   * @param {FitOptions} [options]
   * @returns {this}
   */
  fit(X, y, options) {
    return runPlan(this.#plan(X, y, resolveOptions("fit", fitSchema, options)));
  }

  /**
   * `fit` on a pool of workers, with the same result to the last bit. The final refit runs on this thread.
   * @param {MatrixLike} X
   * @param {LabelsLike} y
   * @param {RunOptions<SearchProgress> & FitOptions} [options]
   * @returns {Promise<this>}
   */
  async fitAsync(X, y, options) {
    const { groups, sampleWeight, ...run } = resolveOptions(
      "fitAsync",
      { ...runSchema, ...fitSchema },
      options,
    );
    const journal = Object(options)[JOURNAL];
    return runPlanAsync("fitAsync", this.#plan(X, y, { groups, sampleWeight }), {
      ...run,
      [JOURNAL]: journal,
    });
  }

  /**
   * The refitted model's score, by this search's `scoring`.
   * @param {MatrixLike} X
   * @param {LabelsLike} y
   * @param {WeightOptions} [options]
   * @returns {number}
   */
  score(X, y, options) {
    const model = this.bestEstimator;
    const rows = toMatrix(X, { allowMissing: this._acceptsMissing });
    const labels = toLabels(y, { length: rows.rows });
    const weights = weightsIn("score", options, { length: rows.rows });
    const classes = this._role === "classifier" ? this.classes : whereCounted(labels, weights);
    return scoreModel(resolveScoring(this.params.scoring, model, classes), model, rows, labels, weights);
  }

  /**
   * An unfitted copy, with some of the search's own options changed.
   * @param {Partial<Params<S>>} [overrides]
   * @returns {this}
   */
  clone(overrides = {}) {
    const Class = /** @type {new (...args: unknown[]) => this} */ (this.constructor);
    return new Class(this.estimator.clone(), this.grid, this._paramsWith(overrides));
  }

  /** @returns {SavedModel} */
  toJSON() {
    return saveSearch(this);
  }

  /**
   * @param {SavedModel} saved
   * @param {(saved: unknown) => AnyEstimator} restore
   * @returns {AnyEstimator}
   */
  static _restore(saved, restore) {
    // biome-ignore lint/complexity/noThisInStatic: `this` is the subclass.
    return restoreSearch(this, saved, restore);
  }

  /** @param {string} method */
  _offers(method) {
    return method !== "inverseTransform" && offers(this.estimator, method);
  }

  /**
   * @param {MatrixLike} X
   * @returns {[Model, MatrixLike]}
   */
  _delegate(X) {
    return [this.bestEstimator, X];
  }

  /**
   * @abstract
   * @param {Warn} _warn
   * @returns {Setting[]}
   */
  _settings(_warn) {
    throw new TypeError("A search must define _settings.");
  }

  /**
   * @param {unknown} X
   * @param {unknown} y
   * @param {FitOptions} options
   * @returns {Plan<this>}
   */
  #plan(X, y, options) {
    const problem = toProblem(this._definition.type, this.estimator, X, y, {
      ...options,
      scoring: this.params.scoring,
    });
    const { warnings, warn } = collectWarnings();
    const settings = this._settings(warn);
    const folds = makeFolds(this.params.cv, problem);
    const table = new ScoreTable(settings.length, folds.length);
    const entries = settingEntries(problem, { settings, folds, table });

    /** @param {number} row */
    const resultAt = (row) => {
      const outcomes = table.outcomes(row);
      return toResult({
        params: settings[row],
        foldScores: Float64Array.from(outcomes, ({ score }) => score),
        error: outcomes.find(({ error }) => error)?.error ?? null,
        warnings: tallyWarnings(outcomes),
      });
    };
    /** @param {number} row */
    const resultSoFar = (row) => (table.isComplete(row) ? resultAt(row) : null);
    const results = settings.map((_, row) => resultSoFar(row));
    return {
      problem,
      table,
      entries,
      settings,
      progress(rows) {
        for (const row of rows) results[row] = resultSoFar(row);
        return { results };
      },
      finish: () =>
        this.#adopt(
          problem,
          results.map((result, row) => result ?? resultAt(row)),
          [...warnings, ...folds.warnings, ...table.conclude()],
        ),
    };
  }

  /**
   * Picks the winner and refits it. The search changes only if that succeeds.
   * @param {Problem} problem
   * @param {SearchResult[]} unranked
   * @param {Warning[]} warnings
   */
  #adopt({ X, y, weights }, unranked, warnings) {
    const { results, tied } = rankResults(unranked);
    if (tied.length === 0) {
      const { code, message, problem = message, values } = /** @type {Warning} */ (results[0].error);
      throw new KernelscopeError(
        code,
        `No candidate has a score on every fold, so none can win. ${problem}`,
        {
          values: { ...values, noWinner: true },
          remedies: [
            ...(results[0].error?.remedies ?? []),
            { action: "fewer-folds" },
            { action: "shuffle-folds" },
          ],
        },
      );
    }
    /** @type {Model | null} */
    const best = this.params.refit ? this.estimator.clone(results[tied[0]].params) : null;
    if (weights) best?.fit(X, y, { sampleWeight: weights });
    else best?.fit(X, y);
    this._state = { nFeaturesIn: X.cols, results, tied, best };
    this.warnings = [...winnerDoubts(results, tied[0]), ...warnings, ...(best?.warnings ?? [])];
    return this;
  }
}
