// With two classes, a row is called positive when its score reaches a threshold. The score is the probability of the
// positive class if the model gives one, and otherwise its decision value.
import {
  evidenceFor,
  levelOf,
  TunedThresholdClassifierCV,
  tagsOf,
  taskOf,
} from "../../../js/inspect/index.js";
import { modelOf } from "../../shared/steps.js";

/**
 * @import { Answers, Label } from "../../../js/inspect/index.js"
 * @import { PartName, Run } from "./run.js"
 */

/** @param {Run} run */
export const givesProbabilities = ({ experiment }) => Boolean(tagsOf(modelOf(experiment)).probabilities);

/**
 * What chose the model's threshold, if cross-validation did.
 * @param {Run} run
 */
export const tunerOf = ({ model }) => model.steps.find((step) => step instanceof TunedThresholdClassifierCV);

/** @param {Run} run */
export function cutOf(run) {
  const { classes, positiveClass } = run.dataset;
  if (classes?.length !== 2 || positiveClass === null || !taskOf(run.experiment.steps)) return null;
  return {
    positive: positiveClass,
    isProbability: givesProbabilities(run),
    tuned: tunerOf(run)?.bestThreshold,
    /** The threshold as a decision value, which is positive for the second class. */
    level: levelOf(run.model),
  };
}

/**
 * Each row's score for one class, on the scale of the threshold.
 * @param {Answers} answers
 * @param {Label} label
 */
export function scoresFor(answers, label) {
  const { probabilities, classes = [] } = answers;
  const evidence = evidenceFor(answers, label);
  if (!probabilities) return evidence;
  return evidence.map((_, row) => probabilities.data[row * classes.length + classes.indexOf(label)]);
}

/**
 * The rows that a chart judges by: those asked for if they may be scored, else the first held out.
 * @param {Run} run
 * @param {unknown} [part]
 * @returns {PartName}
 */
export const judgedPart = ({ partNames }, part) =>
  partNames.find((name) => name === part) ?? partNames[1] ?? "train";
