import { BLOCK_ROWS, inBlocksOf } from "../../core/blocks.js";
import { KernelscopeError, show, suggest } from "../../core/errors.js";
import { isRecord, toMatrix } from "../../core/input.js";
import { bareName, findKey } from "../../core/keys.js";
import { resolveOptions } from "../../core/schema.js";
import { damaged } from "../../core/state.js";
import { weightSchema } from "../../core/weights.js";
import { advising, withPossibleRemedies } from "./advice.js";
import { answersInBlocks } from "./answers.js";
import { Delegate, isOurs, offers, saveHeld, typeOf, withHeld } from "./delegate.js";
import { fitStep, fitTransform, takesWeights, undoOnFailure } from "./fit-step.js";
import { nameSteps, replaceSteps } from "./replace-steps.js";

/**
 * @import { AnyEstimator, Definition, SavedModel } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Labels, LabelsLike } from "../../core/labels.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { WeightOptions } from "../../core/weights.js"
 * @import { FitOptions } from "../predictor.js"
 * @import { GroupOptions, Model } from "./delegate.js"
 */

/** A Gaussian process factors its matrix anew for each block of error bars, so those blocks are long. */
const ERROR_BAR_ROWS = 16 * BLOCK_ROWS;

/** @param {string} problem */
const badSteps = (problem) => new KernelscopeError("invalid-option", `Pipeline: ${problem}`);

/** @param {unknown} steps */
function checkSteps(steps) {
  if (!Array.isArray(steps) || steps.length === 0) {
    throw badSteps(
      "give a list of one or more estimators, as in new Pipeline([new StandardScaler(), new SVC()]).",
    );
  }
  for (const [i, step] of steps.entries()) {
    if (typeof step?.fit !== "function" || typeof step.clone !== "function") {
      const slip = Array.isArray(step) ? ", without a name: each step is named after its class" : "";
      throw badSteps(`steps[${i}] is ${show(step)}. Give an estimator, such as new StandardScaler()${slip}.`);
    }
    if (i < steps.length - 1 && !offers(step, "transform")) {
      throw badSteps(`steps[${i}] is ${typeOf(step)}, which has no transform. Put the model last.`);
    }
    if (steps.indexOf(step) < i)
      throw badSteps(`steps[${i}] is the same object as an earlier step. Use a clone.`);
  }
}

/**
 * Transformers followed by a model, fitted and used as one. As in scikit-learn, it fits the very objects that it
 * was given. Its `params` are those of its steps, under keys like `svc__C`.
 * @extends {Delegate<any, {}>}
 */
export class Pipeline extends Delegate {
  /** @type {Definition} */
  static _definition = { type: "Pipeline", title: "Pipeline", role: "composite", schema: {}, layout: {} };

  /** @param {readonly Model[]} steps */
  constructor(steps) {
    super();
    checkSteps(steps);
    const names = nameSteps(steps.map(typeOf));
    /** @readonly @type {readonly Model[]} */
    this.steps = Object.freeze([...steps]);
    /** @readonly @type {Readonly<Record<string, Model>>} */
    this.namedSteps = Object.freeze(Object.fromEntries(steps.map((step, i) => [names[i], step])));
    const params = steps.flatMap((step, i) =>
      Object.entries(step.params ?? {}).map(([name, value]) => [`${names[i]}__${name}`, value]),
    );
    /** @type {Readonly<Record<string, any>>} */
    this.params = Object.freeze(Object.fromEntries(params));
  }

  get _last() {
    return this.steps[this.steps.length - 1];
  }

  get _keys() {
    return Object.entries(this.namedSteps).flatMap(([name, step]) =>
      /** @type {string[]} */ (step._keys ?? Object.keys(step.params ?? {})).map((key) => `${name}__${key}`),
    );
  }

  get _role() {
    return this._last._role;
  }

  get _acceptsMissing() {
    return this.steps[0]._acceptsMissing ?? true;
  }

  /** Its model must take them. If it has none, any step will do. */
  get _takesWeights() {
    return this._role === "transformer" ? this.steps.some(takesWeights) : takesWeights(this._last);
  }

  get _takesGroups() {
    return this._last._takesGroups ?? false;
  }

  get _weighedType() {
    return this._last._weighedType;
  }

  get _isPairwise() {
    return this.steps[0]._isPairwise ?? false;
  }

  /** The number of columns that it was fitted on. */
  get nFeaturesIn() {
    return this.steps[0].nFeaturesIn;
  }

  /**
   * The labels of the last step.
   * @returns {Labels}
   */
  get classes() {
    return this._last.classes;
  }

  /** The loss curves of the last step, if it has them. */
  get history() {
    return this._last.history;
  }

  /**
   * @param {MatrixLike} X
   * @param {LabelsLike} [y]
   * @param {FitOptions & GroupOptions} [options] Every step that takes `sampleWeight` is given it.
   * @returns {this}
   */
  fit(X, y, options = {}) {
    const weights = this.#weightsOf(X, options?.sampleWeight);
    return this.#fitAtomically(() => {
      const rows = this.steps.slice(0, -1).reduce((input, step) => fitTransform(step, input, y, weights), X);
      if (weights && !takesWeights(this._last)) {
        resolveOptions("fit", weightSchema, options);
        fitStep(this._last, rows, y, weights);
      } else this._last.fit(rows, y, this._optionsForLast(options));
      return this;
    });
  }

  /**
   * @param {MatrixLike} X
   * @param {LabelsLike} [y]
   * @param {WeightOptions} [options]
   * @returns {Matrix}
   */
  fitTransform(X, y, options) {
    if (!this._offers("transform")) {
      throw new KernelscopeError(
        "not-supported",
        `${typeOf(this._last)} has no transform. Use fit and predict.`,
      );
    }
    const weights = this.#weightsOf(X, resolveOptions("fit", weightSchema, options).sampleWeight);
    return this.#fitAtomically(
      () =>
        /** @type {Matrix} */ (this.steps.reduce((input, step) => fitTransform(step, input, y, weights), X)),
    );
  }

  /**
   * @param {MatrixLike} X
   * @returns {Matrix}
   */
  inverseTransform(X) {
    const oneWay = this.steps.find((step) => !offers(step, "inverseTransform"));
    if (oneWay) {
      const message = `${typeOf(oneWay)} has no inverseTransform. Call it on the steps that have one.`;
      throw new KernelscopeError("not-supported", message);
    }
    return /** @type {Matrix} */ (this.steps.reduceRight((rows, step) => step.inverseTransform(rows), X));
  }

  /**
   * An unfitted copy. A key is `svc__C`, or a bare name, which goes to the last step that has it. A
   * step's own name takes another estimator, or "passthrough" to leave the step out.
   * @param {Record<string, unknown>} [overrides]
   * @returns {this}
   */
  clone(overrides = {}) {
    if (!isRecord(overrides)) throw badSteps(`the overrides are ${show(overrides)}. Give { name: value }.`);
    const { model, params } = replaceSteps(this, overrides);
    if (model !== this) return model.clone(params);
    /** @type {Record<string, unknown>[]} */
    const perStep = this.steps.map(() => ({}));
    for (const [key, value] of Object.entries(overrides)) {
      const { index, name } = this._locate(key);
      perStep[index][name] = value;
    }
    const Class = /** @type {new (steps: Model[]) => this} */ (this.constructor);
    return new Class(this.steps.map((step, i) => step.clone(perStep[i])));
  }

  /** @returns {SavedModel} */
  toJSON() {
    return this._saved({ steps: this.steps.map(saveHeld) }, null);
  }

  /**
   * @param {SavedModel} saved
   * @param {(saved: unknown) => AnyEstimator} restore
   */
  static _restore({ params: { steps } }, restore) {
    if (!Array.isArray(steps)) throw damaged(`params.steps is ${show(steps)}`);
    return new Pipeline(steps.map((step) => /** @type {any} */ (restore(step))));
  }

  /**
   * The step that a key belongs to, the parameter's name within it, and the key in full.
   * @param {string} key
   */
  _locate(key) {
    const keys = this._keys;
    const fullKey = findKey(keys, key);
    if (fullKey === undefined) {
      const known = key.includes("__") ? keys : [...new Set(keys.map(bareName))];
      throw new KernelscopeError(
        "unknown-option",
        `No step of the Pipeline has ${show(key)}. ${suggest(key, known)}`,
      );
    }
    const cut = fullKey.indexOf("__");
    return {
      index: Object.keys(this.namedSteps).indexOf(fullKey.slice(0, cut)),
      name: fullKey.slice(cut + 2),
      fullKey,
    };
  }

  /** @param {string} method */
  _offers(method) {
    return method === "inverseTransform"
      ? this.steps.every((step) => offers(step, method))
      : offers(this._last, method);
  }

  /**
   * @param {MatrixLike} X
   * @returns {[Model, MatrixLike]}
   */
  _delegate(X) {
    return [this._last, this.steps.slice(0, -1).reduce((rows, step) => step.transform(rows), X)];
  }

  /**
   * @param {string} method
   * @param {MatrixLike} X
   * @param {...any} rest
   */
  _pass(method, X, ...rest) {
    const pass = (/** @type {MatrixLike} */ rows) => super._pass(method, rows, ...rest);
    const [options] = rest;
    // A score belongs to all the rows, and so does a covariance.
    const isRowByRow = method !== "score" && !options?.returnCov && this.#isAllOurs;
    const size = options?.returnStd ? ERROR_BAR_ROWS : BLOCK_ROWS;
    return advising(this, () => (isRowByRow ? inBlocksOf(size, this._trainingRows(X), pass) : pass(X)));
  }

  /** @param {MatrixLike} X */
  _answersAt(X) {
    if (!this.#isAllOurs) return super._answersAt(X);
    return answersInBlocks(this._trainingRows(X), (rows) => super._answersAt(rows));
  }

  /** A user's own step may take other input than a Matrix, or look at several rows at once. */
  get #isAllOurs() {
    return this._held.every(isOurs);
  }

  /**
   * The names of the columns after its last transformer.
   * @param {string[]} names
   * @returns {string[]}
   */
  _featureNames(names) {
    return this.steps.reduce((current, step) => step._featureNames?.(current) ?? current, names);
  }

  /** The estimators that a fit changes, at any depth. */
  get _held() {
    return this.steps.flatMap(withHeld);
  }

  /**
   * @param {MatrixLike} X
   * @param {unknown} sampleWeight
   */
  #weightsOf(X, sampleWeight = null) {
    return sampleWeight === null
      ? null
      : this._trainingWeights(sampleWeight, toMatrix(X, { allowMissing: true }).rows);
  }

  /**
   * @template Result
   * @param {() => Result} fit
   */
  #fitAtomically(fit) {
    const result = advising(this, () => undoOnFailure(this._held, fit));
    this._gatherWarnings();
    return result;
  }

  _gatherWarnings() {
    this.warnings = this.steps
      .flatMap((step) => step.warnings ?? [])
      .map((doubt) => withPossibleRemedies(doubt, this));
  }

  /**
   * The options of a fit as its last step gets them, once the others are fitted.
   * @param {FitOptions} options
   */
  _optionsForLast(options) {
    const validation = options?.validation;
    return validation
      ? { ...options, validation: { ...validation, X: this._delegate(validation.X)[1] } }
      : options;
  }
}
