import { compute, output } from "../core/compute.js";
import { counted, KernelscopeError } from "../core/errors.js";
import { invalidInput, toVector } from "../core/input.js";
import { number, resolveOptions } from "../core/schema.js";

/**
 * @typedef {object} PairedTest
 * @property {Float64Array} differences A minus B, on each fold.
 * @property {number} meanDifference
 * @property {number} standardError Of that mean, corrected for the training rows that folds share.
 * @property {number} statistic Student's t.
 * @property {number} df
 * @property {number} pvalue Two-sided.
 * @property {[number, number]} confidenceInterval Of the mean difference, at 95%.
 */

/** @param {string} part */
const sizeParam = (part) =>
  number({ default: Number.NaN, above: 0, help: `The ${part} rows of a fold, as a count or a share.` });

const schema = { trainSize: sizeParam("training"), testSize: sizeParam("test") };

/**
 * Nadeau and Bengio's corrected t-test of whether two models differ, from their scores on the same folds.
 * @param {ArrayLike<number>} scoresA
 * @param {ArrayLike<number>} scoresB
 * @param {{ trainSize: number, testSize: number }} options Only their ratio matters: for k folds, k - 1 and 1.
 * @returns {PairedTest}
 */
export function correctedTTest(scoresA, scoresB, options) {
  if (options?.trainSize === undefined || options.testSize === undefined) {
    throw invalidInput(
      "correctedTTest needs the sizes of a fold. For 5 folds, give { trainSize: 4, testSize: 1 }.",
    );
  }
  const { trainSize, testSize } = resolveOptions("correctedTTest", schema, options);
  const a = toVector(scoresA, { name: "scoresA" });
  const b = toVector(scoresB, { name: "scoresB", length: a.length, lengthOf: "scoresA" });
  if (a.length < 2)
    throw invalidInput(`correctedTTest has ${counted(a.length, "fold")}. Give the scores of two or more.`);
  const differences = a.map((score, fold) => score - b[fold]);
  const test = new Float64Array(5);
  compute("corrected_t_test", a.length, differences, testSize / trainSize, output(test));
  const [meanDifference, standardError, statistic, pvalue, margin] = test;
  if (!Number.isFinite(Math.abs(meanDifference) + margin)) {
    throw new KernelscopeError(
      "overflow",
      "correctedTTest: the scores are too large to compute with. Scale them down.",
    );
  }
  return {
    differences,
    meanDifference,
    standardError,
    statistic,
    df: a.length - 1,
    pvalue,
    confidenceInterval: [meanDifference - margin, meanDifference + margin],
  };
}
