// With two classes, a row is called positive when its score reaches a threshold. The score is the probability of the
// positive class if the model gives one, and otherwise its decision value.
import { evidenceFor, levelOf } from "../../../js/inspect/index.js";

/**
 * @import { Answers, Label } from "../../../js/inspect/index.js"
 * @import { PartName, Run } from "./run.js"
 */

/** @param {Run} run */
export function cutOf({ dataset: { classes, positiveClass }, model, predictor }) {
  if (classes?.length !== 2 || positiveClass === null) return null;
  return {
    positive: positiveClass,
    isProbability: typeof predictor.predictProba === "function",
    /** The threshold as a decision value, which is positive for the second class. */
    level: levelOf(model),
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
