// The evidence about one fitted model. Each piece is worked out when first asked for, and none from the test rows.
import { Matrix } from "../../core/matrix.js";
import { tally } from "../../tables/table.js";
import { changeFor } from "../remedies.js";
import { foldsOf } from "../stages/folds.js";
import { scoreBaseline } from "../stages/score.js";
import { take } from "../stages/split.js";
import { TRIAL_ROWS, trialFolds, tryOut, unlessRefused } from "./trial.js";
import { effectiveRows, isAtBaseline, METRICS, markOf, notable, withSkill } from "./yardstick.js";

/**
 * @import { Remedy } from "../../core/remedies.js"
 * @import { Pipeline } from "../../estimators/index.js"
 * @import { Step } from "../format/steps.js"
 * @import { Inputs } from "../remedies.js"
 * @import { Dataset } from "../stages/load.js"
 * @import { Answers } from "../stages/score.js"
 * @import { Parts, Sample } from "../stages/split.js"
 * @import { Mark, Metric, Reading } from "./yardstick.js"
 *
 * @typedef {object} Subject
 * @property {Inputs} experiment After a search, with the winner's values in its steps.
 * @property {Dataset} dataset
 * @property {Pick<Parts, "train" | "validation" | "development">} parts As the model was fitted on them.
 * @property {Pipeline} model
 * @property {Record<"train" | "validation", Answers | null>} answers
 * @property {number} [searchScore] The winner's.
 */

/** A score on fewer rows than this is mostly noise. */
const FEWEST_ROWS = 10;
/** Where one class has more than this share of the rows, accuracy says little. */
const LOPSIDED = 0.75;
/** A gap between training and held-out skill below this is the usual price of fitting. */
const LARGE_GAP = 0.2;

/**
 * @template T
 * @param {() => T} make
 * @returns {() => T}
 */
function once(make) {
  /** @type {[T] | undefined} */
  let made;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

/**
 * @param {Dataset} dataset
 * @param {Sample} train
 * @param {Sample} [validation]
 */
const baselineOf = (dataset, train, validation) =>
  scoreBaseline(dataset, /** @type {Parts} */ ({ train, validation }));

export class Examination {
  /** @param {Subject} subject */
  constructor({ experiment, dataset, parts, model, answers, searchScore }) {
    const { train, validation, development } = parts;
    this.experiment = experiment;
    this.dataset = dataset;
    this.train = train;
    this.development = development;
    this.model = model;
    this.searchScore = searchScore;
    const isLopsided = dataset.classes && Math.max(...tally(train.y).values()) > LOPSIDED * train.y.length;
    /** @type {Metric} */
    this.metric = !dataset.classes ? "r2" : isLopsided ? "balancedAccuracy" : "accuracy";
    const usual = baselineOf(dataset, train).prediction;
    /** @type {Reading} */
    this.onTraining = {
      source: "train",
      y: train.y,
      predicted: answers.train?.predicted,
      weights: train.weights,
      usual,
    };
    /** @type {Reading | null} */
    this.onValidation =
      validation && validation.y.length >= FEWEST_ROWS
        ? {
            source: "validation",
            y: validation.y,
            predicted: answers.validation?.predicted,
            weights: validation.weights,
            usual,
          }
        : null;
  }

  get lastStep() {
    return /** @type {Step} */ (this.experiment.steps.at(-1));
  }

  #folds = once(() => trialFolds(this.train, this.dataset, TRIAL_ROWS));

  /** The model as it is, in a trial. */
  inTrial = once(() => tryOut(this.experiment.steps, this.dataset, this.#folds(), this.onTraining.usual));

  /** @param {Reading | null} reading */
  mark(reading) {
    return reading && markOf(reading, this.metric);
  }

  /** The search's score, if it is in this metric, beside the baseline's on the same folds. */
  #inSearch = once(() => {
    const { metric, searchScore: score, development } = this;
    const { search } = this.experiment;
    if (score === undefined || search?.scoring !== METRICS[metric].scoring) return null;
    /** @type {{ train: Int32Array, test: Int32Array }[]} */
    const folds = foldsOf(search.cv, development);
    if (folds.some(({ test }) => test.length < FEWEST_ROWS)) return null;
    const { y, weights } = development;
    const targets = { X: new Matrix(y.length, 0), y, weights };
    const baselines = folds.map(({ train, test }) =>
      Number(baselineOf(this.dataset, take(targets, train), take(targets, test)).validation?.[metric]),
    );
    const baseline = baselines.reduce((sum, one) => sum + one) / folds.length;
    const tested = folds.length > 1 ? y : take(targets, folds[0].test).y;
    const source = folds.length > 1 ? "search" : "validation";
    return withSkill({ source, metric, score, baseline, rows: effectiveRows(metric, tested) });
  });

  /** The score that its author sees, if that is on rows which the fit did not use. */
  shown = once(() => this.mark(this.onValidation) ?? this.#inSearch());

  /**
   * Predictions for rows that the fit did not use. A sample of a large table can be too small to learn from, so a poor
   * trial of one is checked by a fit on four fifths of the training rows.
   */
  unseen = once(() => {
    if (this.onValidation) return this.onValidation;
    const reading = this.inTrial();
    const mark = this.mark(reading);
    const isDoubtful =
      mark && this.train.y.length > 2 * TRIAL_ROWS && (isAtBaseline(mark) || this.isGap(mark));
    if (!isDoubtful) return reading;
    if (isAtBaseline(this.training())) return this.onTraining;
    const folds = trialFolds(this.train, this.dataset, Infinity).slice(0, 1);
    return tryOut(this.experiment.steps, this.dataset, folds, this.onTraining.usual);
  });

  training = once(() => markOf(this.onTraining, this.metric));

  heldOut = once(() => this.shown() ?? this.mark(this.unseen()));

  /** Whether a score falls far short of that on the training rows. @param {Mark} mark */
  isGap(mark) {
    return this.training().skill - mark.skill >= Math.max(LARGE_GAP, notable(mark));
  }

  /**
   * The score in a trial after following all of some remedies.
   * @param {Remedy[]} remedies
   */
  after(remedies) {
    let { steps } = this.experiment;
    for (const remedy of remedies)
      steps = changeFor({ ...this.experiment, steps, search: null }, remedy)?.steps ?? steps;
    if (steps === this.experiment.steps) return null;
    return unlessRefused(() => this.mark(tryOut(steps, this.dataset, this.#folds(), this.onTraining.usual)));
  }

  /**
   * Whether a trial's score is notably better than the model's own, both in a trial and on the rows held out.
   * @param {Mark} mark
   * @param {number} [share] Of a notable gain.
   */
  isCure(mark, share = 1) {
    const before = this.mark(this.inTrial());
    if (!before || !(mark.skill - before.skill >= share * notable(mark))) return false;
    return !(mark.skill - (this.heldOut()?.skill ?? NaN) < notable(mark) / 2);
  }
}
