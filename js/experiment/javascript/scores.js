// The lines of a JavaScript script that print a metric other than the model's own `score`.
import { generators } from "../../data/generators.js";
import { tagsOf, taskOf } from "../format/steps.js";
import { METRICS } from "../stages/score.js";
import { truthOf } from "../stages/split.js";
import { list, literal } from "./code.js";
import { weighting, withOptions } from "./rows.js";
import { unlabelledCodes } from "./unlabelled.js";

/** @import { Script } from "./index.js" */

/** @type {Record<string, string>} */
const OF_PREDICTIONS = {
  balancedAccuracy: "balancedAccuracyScore",
  precision: "precisionScore",
  recall: "recallScore",
  f1: "f1Score",
  matthews: "matthewsCorrcoef",
  mse: "meanSquaredError",
  mae: "meanAbsoluteError",
};

/**
 * An expression in X and y and, if the rows have weights, sampleWeight.
 * @param {string} metric
 * @param {string} model The fitted model's variable.
 * @param {Script} script
 */
function metricCode(
  metric,
  model,
  { experiment: { steps }, dataset: { classes, positiveClass, roleValues }, use },
) {
  /** @param {string[]} entries */
  const options = (...entries) => withOptions([...entries, ...(roleValues.weights ? ["sampleWeight"] : [])]);
  const predicted = `y, ${model}.predict(X)`;
  const labels = options(`labels: ${model}.classes`);
  if (metric === "rmse") return `Math.sqrt(${use("meanSquaredError")}(${predicted}${options()}))`;
  if (metric === "logLoss") return `${use("logLoss")}(y, ${model}.predictProba(X)${labels})`;
  if (["precision", "recall", "f1"].includes(metric)) {
    const average = positiveClass === null ? 'average: "macro"' : `posLabel: ${literal(positiveClass)}`;
    return `${use(OF_PREDICTIONS[metric])}(${predicted}${options(average)})`;
  }
  if (metric in OF_PREDICTIONS) return `${use(OF_PREDICTIONS[metric])}(${predicted}${options()})`;
  const area = use(`${metric}Score`);
  if (positiveClass === null) {
    const method = tagsOf(steps[steps.length - 1]).probabilities ? "predictProba" : "decisionFunction";
    return `${area}(y, ${model}.${method}(X)${labels})`;
  }
  const sign = positiveClass === classes?.[1] ? "" : ".map((value) => -value)";
  return `${area}(Array.from(y, (label) => Number(label === ${literal(positiveClass)})), ${model}.decisionFunction(X)${sign}${options()})`;
}

/**
 * They leave `truth`, the generator's curve without its noise; none if it has no such curve.
 * @param {Script} script
 */
export function truthLines({ experiment: { data }, use }) {
  const truth = truthOf(data);
  if (!truth) return [];
  const { truthCode } = generators[data.generator ?? ""];
  const along = truth.X.data;
  return [
    `const along = Array.from(${use("linspace")}(${along[0]}, ${along.at(-1)}, ${along.length}));`,
    "const truth = {",
    "  X: along.map((x) => [x]),",
    `  y: ${truthCode ? `along.map((x) => ${truthCode})` : list([...truth.y].map(literal))},`,
    "};",
  ];
}

/**
 * @param {Script} script
 * @param {[string, string][]} parts Each one's name, and its X and y.
 * @param {readonly string[]} metrics Keys of `METRICS`. One that the model lacks is left out.
 */
export function scoreLines(script, parts, metrics) {
  const { steps, search } = script.experiment;
  const model = search ? "model.bestEstimator" : "model";
  const [usual, ...others] = Object.keys(METRICS[script.dataset.task]);
  const printed = (/** @type {string} */ metric, /** @type {string} */ measure) =>
    parts.map(
      ([name, rows]) =>
        `console.log("${name} ${metric}", ${measure}(${rows}${withOptions(weighting(name, script.dataset))}));`,
    );
  /** A function of the metric's own name may have been imported. @type {(metric: string, code: string) => string[]} */
  const defined = (metric, code) => [
    `const ${metric}Of = (X, y${script.dataset.roleValues.weights ? ", { sampleWeight }" : ""}) => ${code};`,
    ...printed(metric, `${metric}Of`),
  ];
  if (!taskOf(steps)) return Object.entries(unlabelledCodes(script)).flatMap((entry) => defined(...entry));
  const hasProbabilities = tagsOf(steps[steps.length - 1]).probabilities;
  const wanted = others.filter((name) => metrics.includes(name) && (name !== "logLoss" || hasProbabilities));
  return [
    ...(wanted.length === 0 || metrics.includes(usual) ? printed(usual, `${model}.score`) : []),
    ...wanted.flatMap((metric) => defined(metric, metricCode(metric, model, script))),
  ];
}
