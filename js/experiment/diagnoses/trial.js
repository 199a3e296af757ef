// Small fits on a sample of the training rows, which tell whether a cure would help before anyone is told to try it.
import { KernelscopeError } from "../../core/errors.js";
import { RandomState } from "../../core/random-state.js";
import { tagsOf } from "../format/steps.js";
import { fitModel } from "../stages/fit.js";
import { foldsOf } from "../stages/folds.js";
import { take } from "../stages/split.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { Label } from "../../core/labels.js"
 * @import { Step } from "../format/steps.js"
 * @import { Dataset } from "../stages/load.js"
 * @import { Part, Sample } from "../stages/split.js"
 * @import { Reading } from "./yardstick.js"
 * @typedef {{ train: Part, test: Part }[]} Folds
 */

/** On fewer rows than this, a trial's score is mostly noise. */
const FEWEST_ROWS = 20;
export const TRIAL_ROWS = 450;
/** Up to this many rows, a fit is so quick that each can afford to keep more of them. */
const FEW_ROWS = 150;
/** An SVM has no limit of its own, and a bad setting can take it minutes. */
const STEPS_PER_ROW = 500;

/** Whether a fit ended too soon for its scores to say anything about the model. @param {{ warnings: Warning[] }} model */
export const isUnfinished = ({ warnings }) =>
  warnings.some(({ code }) => code === "diverged" || code === "not-converged");

/**
 * Some of the rows, in a random order that is always the same.
 * @param {Sample} part
 * @param {number} most
 */
export const sampleOf = (part, most) =>
  /** @type {Part} */ (take(part, new RandomState(0).permutation(part.y.length).subarray(0, most)));

/**
 * Bad luck with few rows, or a setting that cannot be fitted, only means that there is nothing to say.
 * @template T
 * @param {() => T} work
 */
export function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof KernelscopeError) return null;
    throw error;
  }
}

/**
 * Shuffled folds of at most `most` of the rows. They keep any groups whole.
 * @param {Sample} part
 * @param {Dataset} dataset
 * @param {number} most
 * @returns {Folds}
 */
export function trialFolds(part, { classes }, most) {
  if (part.y.length < FEWEST_ROWS) return [];
  const sample = sampleOf(part, most);
  const isSample = sample.y.length > FEW_ROWS && most === TRIAL_ROWS;
  const type = classes ? "StratifiedKFold" : "KFold";
  const folds = unlessRefused(() =>
    foldsOf({ type, nSplits: isSample ? 3 : 5, shuffle: false, randomState: 0 }, sample),
  );
  /** @param {Int32Array} positions */
  const cut = (positions) => /** @type {Part} */ (take(sample, positions));
  return Array.from(folds ?? [], ({ train, test }) => ({ train: cut(train), test: cut(test) }));
}

/**
 * @param {Step} step
 * @param {number} rows
 * @returns {Step} One that sees no row but those it is given, and ends soon.
 */
const confined = ({ fitOn: _, ...step }, rows) =>
  tagsOf(step).margin && step.maxIter === -1 ? { ...step, maxIter: STEPS_PER_ROW * rows } : step;

/**
 * What the steps predict for the rows that each fold holds out.
 * @param {Step[]} steps
 * @param {Dataset} dataset
 * @param {Folds} folds
 * @param {Label} usual
 * @returns {Reading | null} Null if a fit fails or does not finish.
 */
export function tryOut(steps, dataset, folds, usual) {
  /** @type {Label[][]} */
  const answers = [];
  for (const { train, test } of folds) {
    const predicted = unlessRefused(() => {
      const safe = steps.map((step) => confined(step, train.y.length));
      const model = fitModel(safe, dataset, { train, validation: null });
      return isUnfinished(model) ? null : model.predict(test.X);
    });
    if (!predicted) return null;
    answers.push([...predicted]);
  }
  const y = folds.flatMap(({ test }) => [...test.y]);
  const weights =
    folds[0]?.test.weights && Float64Array.from(folds.flatMap(({ test }) => [...(test.weights ?? [])]));
  return folds.length > 0 ? { source: "trial", y, predicted: answers.flat(), weights, usual } : null;
}
