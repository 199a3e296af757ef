// What all searches share: everything but the choice of candidates, which each makes in its `_rounds`.

import { fitWhereBest } from "../background/fit.js";
import { collectWarnings, KernelscopeError } from "../core/errors.js";
import { fitOptionsFor } from "../core/groups.js";
import { toMatrix } from "../core/input.js";
import { toLabels } from "../core/labels.js";
import { resolveOptions } from "../core/schema.js";
import { weightsIn, whereCounted } from "../core/weights.js";
import { Delegate, offers } from "../estimators/compose/delegate.js";
import { runSchema } from "../parallel/run.js";
import { makeFolds } from "./cv.js";
import { bestSoundIndex } from "./doubts.js";
import { fitWith } from "./fold-task.js";
import { gridsOf, modelsIn, toSpace } from "./grids.js";
import { JOURNAL } from "./journal.js";
import { runPlan, runPlanAsync } from "./plan.js";
import { checkModel, toProblem } from "./problem.js";
import { planRounds } from "./rounds.js";
import { restoreSearch, saveSearch } from "./saved-search.js";
import { checkScoring, resolveScoring, scoreModel, severalMetrics } from "./scoring.js";
import { fitSchema } from "./search-options.js";
import { repeatsOf } from "./simplest.js";
import { pickWinner } from "./winner.js";

/**
 * @import { AnyEstimator, SavedModel } from "../core/estimator.js"
 * @import { MatrixLike } from "../core/input.js"
 * @import { Labels, LabelsLike } from "../core/labels.js"
 * @import { Params } from "../core/schema.js"
 * @import { Field } from "../core/state.js"
 * @import { WeightOptions } from "../core/weights.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { RunOptions } from "../parallel/run.js"
 * @import { Space } from "./grids.js"
 * @import { Plan } from "./plan.js"
 * @import { Problem } from "./problem.js"
 * @import { SearchResult } from "./ranking.js"
 * @import { Findings, Rounds, RoundsContext, Times } from "./rounds.js"
 * @import { Scoring } from "./scoring.js"
 * @import { searchSchema } from "./search-options.js"
 */

/**
 * @typedef {object} SearchProgress
 * @property {number} done Fits finished.
 * @property {number} total
 * @property {readonly (SearchResult | null)[]} results Null for a candidate with folds still to come.
 *
 * @typedef {{ results: Field<SearchResult[]>, tied: Field<number[]>, bestIndex: Field<number>,
 *   best: Field<Model | null> }} SearchLayout
 * @typedef {Partial<Params<typeof fitSchema>>} FitOptions
 */

/**
 * @template {typeof searchSchema} S
 * @template {Model} M
 * @extends {Delegate<S, SearchLayout>}
 */
export class Search extends Delegate {
  /** Whether its grid may hold distributions. */
  static _draws = false;

  /** @type {Times[] | null} */
  #times = null;
  #repeats = 1;
  #refits = true;
  #isCold = false;

  /**
   * @param {M} estimator It is cloned for every fit, and never changed.
   * @param {Space} grid
   * @param {Partial<Params<S>>} [options]
   */
  constructor(estimator, grid, options) {
    super(options);
    const { type } = this._definition;
    checkModel(type, estimator);
    /** @readonly */
    this.estimator = estimator;
    /** @readonly */
    this.grid = toSpace(type, estimator, grid, { distributions: new.target._draws });
    const metrics = Object.values(severalMetrics(this.params.scoring) ?? [this._scoring]);
    for (const model of this.#models) for (const metric of metrics) checkScoring(metric, model);
  }

  /** The estimator or, in a search over whole steps, what they make of it. */
  get #models() {
    return gridsOf(this.grid).flatMap((grid) => modelsIn(this.estimator, grid).map(({ model }) => model));
  }

  /** The name of the metric that decides, if there are several. */
  get #deciding() {
    const names = Object.keys(severalMetrics(this.params.scoring) ?? {});
    return names.find((name) => name === this.params.refit) ?? names.at(0);
  }

  /** The metric that decides. */
  get _scoring() {
    const { scoring } = this.params;
    return /** @type {Scoring} */ (severalMetrics(scoring)?.[String(this.#deciding)] ?? scoring);
  }

  get _role() {
    return this.#models[0]._role;
  }

  get _acceptsMissing() {
    return this.#models.some((model) => model._acceptsMissing ?? true);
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
   * What each of `results` took. Times differ from run to run, so they are kept apart, and a saved search has none.
   * @returns {Times[] | null}
   */
  get times() {
    return this._fitted && this.#times;
  }

  /** How many times over its last fit's folds tested the rows, which a standard error needs. */
  get _repeats() {
    return this.#repeats;
  }

  /**
   * The places in `results` of all that share the best mean score.
   * @returns {number[]}
   */
  get tied() {
    return this._fitted.tied;
  }

  /**
   * The first of `tied`, unless the one-standard-error rule took another.
   * @returns {number}
   */
  get bestIndex() {
    return this._fitted.bestIndex;
  }

  /** The place of the best candidate without a `doubt`: `bestIndex`, unless the winner has one. Null if all do. */
  get bestSoundIndex() {
    return this.results[this.bestIndex].doubt ? bestSoundIndex(this.results) : this.bestIndex;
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
    const { problem, plans } = this.#start(X, y, resolveOptions("fit", fitSchema, options));
    let next = plans.next();
    for (; !next.done; next = plans.next()) runPlan(next.value);
    const { refit, adopt } = this.#choose(problem, next.value);
    if (refit) fitWith(refit.model, refit.X, refit.y, refit.options);
    return adopt();
  }

  /**
   * `fit` on a pool of workers, with the same result to the last bit.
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
    const { problem, plans } = this.#start(X, y, { groups, sampleWeight });
    let next = plans.next();
    for (; !next.done; next = plans.next()) {
      await runPlanAsync("fitAsync", next.value, { ...run, [JOURNAL]: Object(options)[JOURNAL] });
    }
    const { refit, adopt } = this.#choose(problem, next.value);
    if (refit) await fitWhereBest(refit, run);
    return adopt();
  }

  /**
   * The refitted model's score, by the metric that decided.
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
    return scoreModel(resolveScoring(this._scoring, model, classes), model, rows, labels, weights);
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

  /** Makes it choose as `refit` says but fit nothing after, for a caller that wants only the results. */
  _withoutRefit() {
    this.#refits = false;
    return this;
  }

  /** Makes it fit each candidate on its own, so that `times` are what each would take outside a search. */
  _withoutPaths() {
    this.#isCold = true;
    return this;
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
    return method !== "inverseTransform" && offers(this._state?.best ?? this.#models[0], method);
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
   * @param {RoundsContext} _context
   * @returns {Rounds}
   */
  _rounds(_context) {
    throw new TypeError("A search must define _rounds.");
  }

  /**
   * @param {unknown} X
   * @param {unknown} y
   * @param {FitOptions} options
   * @returns {{ problem: Problem, plans: Generator<Plan<void>, Findings & { repeats: number }> }}
   */
  #start(X, y, options) {
    const { cv, scoring, returnTrainScore } = this.params;
    const models = this.#models;
    const mostLenient = models.find((model) => model._acceptsMissing) ?? models[0];
    const problem = toProblem(this._definition.type, mostLenient, X, y, {
      ...options,
      scoring,
      deciding: this.#deciding,
    });
    const { warnings, warn } = collectWarnings();
    const folds = makeFolds(cv, problem);
    const rounds = this._rounds({ problem, folds, warn });
    const job = {
      problem,
      model: this.estimator,
      folds,
      scoresTrain: returnTrainScore,
      isCold: this.#isCold,
    };

    function* plans() {
      const findings = yield* planRounds(rounds, job);
      return {
        ...findings,
        repeats: repeatsOf(folds, problem.y.length),
        warnings: [...warnings, ...folds.warnings, ...findings.warnings],
      };
    }
    return { problem, plans: plans() };
  }

  /**
   * The refit that is still to do. The search changes only with `adopt`, once that has succeeded.
   * @param {Problem} problem
   * @param {Findings & { repeats: number }} findings
   */
  #choose(problem, { results: unranked, times, warnings, repeats }) {
    const { refit } = this.params;
    const { doubts, ...ranked } = pickWinner(this.estimator, unranked, { refit, repeats });
    /** @type {Model | null} */
    const best = refit && this.#refits ? this.estimator.clone(ranked.results[ranked.bestIndex].params) : null;
    const { X, y } = problem;
    const adopt = () => {
      this._state = { nFeaturesIn: X.cols, ...ranked, best };
      this.#times = times;
      this.#repeats = repeats;
      this.warnings = [...doubts, ...warnings, ...(best?.warnings ?? [])];
      return this;
    };
    return { refit: best && { model: best, X, y, options: fitOptionsFor(best, problem) }, adopt };
  }
}
