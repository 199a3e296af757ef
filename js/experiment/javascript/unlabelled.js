// The lines of a JavaScript script that measure a model that learns without labels.
import { goalOf } from "../format/steps.js";
import { literal } from "./code.js";

/** @import { Script } from "./index.js" */

/**
 * For each metric, an expression in X and y and, if the rows have weights, sampleWeight.
 * @param {Script} script
 * @returns {Record<string, string>}
 */
export function unlabelledCodes({ experiment: { steps }, dataset: { positiveClass, roleValues }, use }) {
  if (goalOf(steps) === "projection") {
    const seen = `model.steps.slice(0, -1).reduce((rows, step) => step.transform(rows), X)`;
    const rebuilt = "model.steps.at(-1).inverseTransform(model.transform(X))";
    return {
      variance: "model.transform(X).data.reduce((sum, value) => sum + value * value, 0) / y.length",
      ...(steps[steps.length - 1].fitInverseTransform === true && {
        reconstructionError: `Math.sqrt(${use("meanSquaredError")}(\n  [...${seen}].flatMap((row) => [...row]),\n  ${rebuilt}.data,\n))`,
      }),
    };
  }
  const weighted = roleValues.weights ? ", { sampleWeight }" : "";
  const truth = `Array.from(y, (label) => (label === ${literal(positiveClass)} ? -1 : 1))`;
  const ofOutliers = (/** @type {string} */ score) =>
    `${use(score)}(${truth}, model.predict(X), { posLabel: -1${weighted && ", sampleWeight"} })`;
  return {
    outlierShare: `${use("accuracyScore")}(Array(y.length).fill(-1), model.predict(X)${weighted})`,
    ...(positiveClass !== null && {
      precision: ofOutliers("precisionScore"),
      recall: ofOutliers("recallScore"),
      rocAuc: `${use("rocAucScore")}(${truth}, model.decisionFunction(X)${weighted})`,
    }),
  };
}
