import { compute, output } from "../core/compute.js";
import { counted } from "../core/errors.js";
import { invalidInput, toVector } from "../core/input.js";
import { classesOf, toLabels } from "../core/labels.js";
import { Matrix, rowOf } from "../core/matrix.js";
import { choice, integer, resolveOptions } from "../core/schema.js";
import { sampleWeightParam, toWeights, whereCounted } from "../core/weights.js";
import { positiveClass, posLabelParam, undefinedMetric } from "./common.js";

/**
 * @import { Label, Labels, LabelsLike } from "../core/labels.js"
 * @import { Params } from "../core/schema.js"
 */

const schema = {
  nBins: integer({ default: 5, min: 1, max: 1e6, help: "The number of bins." }),
  strategy: choice({
    default: "uniform",
    choices: ["uniform", "quantile"],
    help: "Whether the bins are equally wide, or hold equally many rows.",
  }),
  posLabel: posLabelParam,
  sampleWeight: sampleWeightParam,
};

/**
 * 1 for each row of the class, and 0 for the rest.
 * @param {Labels} labels
 * @param {Label} label
 */
export function indicatorOf(labels, label) {
  const truth = new Int32Array(labels.length);
  for (let row = 0; row < truth.length; row++) truth[row] = Number(labels[row] === label);
  return truth;
}

/**
 * Whether probabilities mean what they say. For each bin of them that holds a row: the share of its rows that are
 * positive, their mean probability, and their number or weight.
 * @param {LabelsLike} yTrue Of two classes.
 * @param {ArrayLike<number>} yProb The probability of the positive class.
 * @param {Partial<Params<typeof schema>>} [options]
 * @returns {{ probTrue: Float64Array, probPred: Float64Array, counts: Float64Array }}
 */
export function calibrationCurve(yTrue, yProb, options) {
  const { nBins, strategy, posLabel, sampleWeight } = resolveOptions("calibrationCurve", schema, options);
  const labels = toLabels(yTrue, { name: "yTrue" });
  const expected = { length: labels.length, lengthOf: "yTrue" };
  const given = toVector(yProb, { name: "yProb", ...expected });
  const weights = toWeights(sampleWeight, expected);
  const stray = given.findIndex((value) => value < 0 || value > 1);
  if (stray >= 0) {
    throw invalidInput(`yProb[${stray}] is ${given[stray]}. Give probabilities: a column of predictProba.`);
  }
  const classes = classesOf(labels);
  if (classes.length > 2) {
    throw undefinedMetric(
      `calibrationCurve is for two classes, but yTrue has ${counted(classes.length, "class", "classes")}. ` +
        "Give one class against the rest.",
    );
  }
  const truth = indicatorOf(
    whereCounted(labels, weights),
    positiveClass("calibrationCurve", classes, posLabel),
  );
  const sums = new Matrix(nBins, 3);
  const rows = /** @type {const} */ ([whereCounted(given, weights), truth, whereCounted(weights, weights)]);
  compute("reliability", truth.length, ...rows, strategy === "quantile", output(sums));
  const bins = Array.from({ length: nBins }, (_, bin) => rowOf(sums, bin)).filter(([weight]) => weight > 0);
  const [counts, probTrue, probPred] = [0, 1, 2].map((column) =>
    Float64Array.from(bins, (bin) => bin[column]),
  );
  return { probTrue, probPred, counts };
}
