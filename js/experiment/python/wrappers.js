// The composites around a step's model, as scikit-learn's.
import { compositesOf } from "../format/wrappers.js";
import { call, literal } from "./code.js";
import { labelCode } from "./data.js";
import { askingForWeights, isWeighted, weightedScoring } from "./weights.js";

/**
 * @import { Step } from "../format/steps.js"
 * @import { ThresholdAim } from "../format/wrappers.js"
 * @import { Dataset } from "../stages/load.js"
 */

/**
 * scikit-learn cuts the score of the class that its scorer calls positive, or else that of the second.
 * @param {ThresholdAim} aim
 * @param {Dataset} dataset
 */
function aimCode({ scoring = "", costs }, dataset) {
  const { classes, positiveClass } = dataset;
  const ofPositive = { pos_label: positiveClass !== null && labelCode(positiveClass, dataset) };
  if (costs) {
    const prices = {
      false_positive: literal(costs.falsePositive),
      false_negative: literal(costs.falseNegative),
    };
    return call("make_scorer", ["neg_mean_cost"], { ...prices, ...ofPositive });
  }
  if (scoring === "f1") return call("make_scorer", ["f1_score"], ofPositive);
  if (positiveClass !== classes?.[0]) return literal(scoring);
  const metric = scoring.replace("accuracy", "accuracy_score");
  return call("make_scorer", ["symmetric_score"], { metric, ...ofPositive });
}

/** @type {Record<string, (inner: string, options: any, dataset: Dataset) => string>} */
const CODES = {
  CalibratedClassifierCV(inner, { method, cv, weighsLabels }, dataset) {
    const own = (cv ? "OnGroups" : "") + (weighsLabels ? "ByLabel" : "");
    const type = `Calibrated${own || "ClassifierCV"}`;
    const code = call(type, [inner], { method: literal(method), cv, ensemble: "False" });
    return isWeighted(dataset) ? askingForWeights(code) : code;
  },
  FixedThresholdClassifier: (inner, { threshold, posLabel }, dataset) =>
    call("FixedThresholdClassifier", [inner], {
      threshold: literal(threshold),
      pos_label: posLabel !== null && labelCode(posLabel, dataset),
    }),
  TunedThresholdClassifierCV(inner, { cv, ...aim }, dataset) {
    const scoring = aimCode(aim, dataset);
    return call("TunedThresholdClassifierCV", [inner], {
      scoring: isWeighted(dataset) ? weightedScoring(scoring) : scoring,
      cv,
    });
  },
  TransformedTargetRegressor(inner, { transformer }, dataset) {
    const isLog = transformer === "log";
    if (isWeighted(dataset))
      return askingForWeights(call("WeightedTargetRegressor", [inner], { log: isLog && "True" }));
    return call("TransformedTargetRegressor", [inner], {
      transformer: isLog
        ? "make_pipeline(FunctionTransformer(np.log, np.exp), StandardScaler())"
        : "StandardScaler()",
    });
  },
};

/**
 * @param {Step} step
 * @param {string} code Of its own model.
 * @param {Dataset} dataset
 * @param {boolean} weighsLabels Whether that model is ever given class weights by label.
 * @returns {{ type: string, code: string }} Of the outermost.
 */
export const wrappedStep = (step, code, dataset, weighsLabels) =>
  compositesOf(step, dataset).reduce(
    (inner, { type, options, keepsGroups }) => ({
      type,
      code: CODES[type](
        inner.code,
        { ...options, cv: keepsGroups && "StratifiedGroupKFold()", weighsLabels },
        dataset,
      ),
    }),
    { type: step.type, code },
  );
