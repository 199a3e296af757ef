// With two classes, a row is called positive when its score is above a threshold. The score is the probability of the
// positive class if the model gives one, and otherwise its decision value.
import { evidenceFor } from "../../../js/inspect/index.js";
import { clamp } from "../../shared/numbers.js";
import { modelOf } from "../../shared/steps.js";

/**
 * @import { Answers, Label } from "../../../js/inspect/index.js"
 * @import { PartName, Run } from "./run.js"
 */

/** Keeps the logit of a threshold of 0 or 1 finite. */
const EDGE = 1e-15;

/**
 * @param {Run} run
 * @param {unknown} [threshold]
 */
export function cutOf({ dataset: { classes, positiveClass }, predictor, experiment }, threshold) {
  if (classes?.length !== 2 || positiveClass === null) return null;
  const isProbability = typeof predictor.predictProba === "function";
  const usual = modelOf(experiment).threshold ?? (isProbability ? 0.5 : 0);
  const value = typeof threshold === "number" ? threshold : usual;
  const p = clamp(value, EDGE, 1 - EDGE);
  const evidence = isProbability ? Math.log(p / (1 - p)) : value;
  return {
    positive: positiveClass,
    isProbability,
    threshold: value,
    isUsual: value === usual,
    /** The threshold as a decision value, which is positive for the second class. */
    level: positiveClass === classes[1] ? evidence : -evidence,
  };
}

/**
 * @param {Answers} answers
 * @param {ReturnType<typeof cutOf>} cut
 * @returns {ArrayLike<Label>}
 */
export function predictionsAt({ predicted, decisions, classes = [] }, cut) {
  if (!cut || cut.isUsual) return predicted;
  return Array.from(/** @type {Float64Array} */ (decisions), (value) => classes[Number(value > cut.level)]);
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
