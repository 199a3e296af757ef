import { collectWarnings, KernelscopeError, show } from "../../core/errors.js";
import { classesOf } from "../../core/labels.js";
import { Matrix, takeColumns } from "../../core/matrix.js";
import { StandardScaler } from "../../estimators/index.js";
import * as metrics from "../../metrics/index.js";
import { commonest } from "../../tables/table.js";
import { detectionMetrics, detections, projectionMetrics, projections } from "./unlabelled.js";

/**
 * @import { Label, Labels } from "../../core/labels.js"
 * @import { Remedy } from "../../core/remedies.js"
 * @import { WeightOptions } from "../../core/weights.js"
 * @import { Pipeline } from "../../estimators/index.js"
 * @import { Dataset } from "./load.js"
 * @import { Parts } from "./split.js"
 */

/**
 * @typedef {object} Answers What a model says about some rows.
 * @property {"detection" | "projection"} [goal] If it learns without labels.
 * @property {Labels} predicted Empty for a projection.
 * @property {Label[]} [classes] Those that it was trained on.
 * @property {Float64Array | Matrix} [decisions] With two classes a vector, positive for the second.
 * @property {Matrix} [probabilities]
 * @property {Matrix} [components]
 * @property {() => number} [reconstructionError] For a projection that has a way back.
 *
 * @typedef {Record<string, number>} Metrics NaN, with a warning, where one is undefined.
 * @typedef {Record<"train" | "validation" | "test" | "fresh" | "truth", Metrics | null>} Scores
 */

export const SCORED_PARTS = /** @type {const} */ (["train", "validation", "test", "fresh", "truth"]);

/** The metrics of each goal and their titles, the main one first. */
export const METRICS = {
  classification: {
    accuracy: "Accuracy",
    balancedAccuracy: "Balanced accuracy",
    precision: "Precision",
    recall: "Recall",
    f1: "F1",
    matthews: "Matthews correlation",
    rocAuc: "ROC AUC",
    averagePrecision: "Average precision",
    logLoss: "Log loss",
  },
  regression: { r2: "R²", rmse: "RMSE", mse: "MSE", mae: "MAE" },
  detection: {
    outlierShare: "Share of outliers",
    precision: "Precision",
    recall: "Recall",
    rocAuc: "ROC AUC",
  },
  projection: { variance: "Summed variance", reconstructionError: "Reconstruction error" },
};

/**
 * Predictions, decision values and probabilities, from one pass over the rows.
 * @param {Pipeline} model
 * @param {Matrix} X
 * @returns {Answers}
 */
export function answersOf(model, X) {
  if (model._role === "detector") return detections(/** @type {Float64Array} */ (model.decisionFunction(X)));
  if (model._role === "transformer") return projections(model, X, model.transform(X));
  if (model._role !== "classifier") return { predicted: model.predict(X) };
  const answers = model._answersAt(X);
  return {
    predicted: answers.predict(),
    classes: [...model.classes],
    decisions: answers._classScores(),
    probabilities: answers.predictProba?.(),
  };
}

/**
 * How strongly each row speaks for one class: what its ROC curve ranks.
 * @param {Answers} answers Of a classifier.
 * @param {Label} label
 * @returns {Float64Array}
 */
export function evidenceFor({ classes = [], decisions, probabilities }, label) {
  const column = classes.indexOf(label);
  if (column < 0 || !decisions) {
    throw new KernelscopeError("undefined-metric", `No training row is ${show(label)}.`);
  }
  if (decisions instanceof Matrix) return takeColumns(probabilities ?? decisions, [column]).data;
  return column === 1 ? decisions : decisions.map((value) => -value);
}

/**
 * With a positive class, the metrics of that class against the rest; otherwise their mean over the classes.
 * @param {Labels} y
 * @param {Answers} answers
 * @param {Pick<Dataset, "task" | "positiveClass">} dataset
 * @param {WeightOptions} weighting
 * @returns {Record<string, () => number>}
 */
function classMetrics(y, answers, { positiveClass }, weighting) {
  const { predicted, classes = [], decisions, probabilities } = answers;
  const byClass = /** @type {const} */ ({
    average: "macro",
    labels: positiveClass === null ? null : [positiveClass],
    ...weighting,
  });
  /** @param {typeof metrics.rocAucScore} area */
  const ranking = (area) => () => {
    if (positiveClass !== null) {
      const isPositive = Float64Array.from(/** @type {ArrayLike<Label>} */ (y), (label) =>
        Number(label === positiveClass),
      );
      return area(isPositive, evidenceFor(answers, positiveClass), weighting);
    }
    requireTrained(y, classes);
    return area(y, probabilities ?? decisions ?? [], { labels: classes, ...weighting });
  };
  return {
    accuracy: () => metrics.accuracyScore(y, predicted, weighting),
    balancedAccuracy: () => metrics.balancedAccuracyScore(y, predicted, weighting),
    precision: () => Number(metrics.precisionScore(y, predicted, byClass)),
    recall: () => Number(metrics.recallScore(y, predicted, byClass)),
    f1: () => Number(metrics.f1Score(y, predicted, byClass)),
    matthews: () => metrics.matthewsCorrcoef(y, predicted, weighting),
    ...(decisions && {
      rocAuc: ranking(metrics.rocAucScore),
      averagePrecision: ranking(metrics.averagePrecisionScore),
    }),
    ...(probabilities && {
      logLoss: () => {
        requireTrained(y, classes);
        return metrics.logLoss(y, probabilities, { labels: classes, ...weighting });
      },
    }),
  };
}

/**
 * @param {Iterable<Label>} y
 * @param {Label[]} classes
 */
function requireTrained(y, classes) {
  const stranger = [...new Set(y)].find((label) => !classes.includes(label));
  if (stranger !== undefined)
    throw new KernelscopeError("undefined-metric", `No training row is ${show(stranger)}.`);
}

/**
 * @param {Float64Array} y
 * @param {Float64Array} predicted
 * @param {WeightOptions} weighting
 * @returns {Record<string, () => number>}
 */
const amountMetrics = (y, predicted, weighting) => ({
  r2: () => metrics.r2Score(y, predicted, weighting),
  rmse: () => Math.sqrt(metrics.meanSquaredError(y, predicted, weighting)),
  mse: () => metrics.meanSquaredError(y, predicted, weighting),
  mae: () => metrics.meanAbsoluteError(y, predicted, weighting),
});

/**
 * Every metric of the task, for one set of rows.
 * @param {Labels} y
 * @param {Answers} answers
 * @param {Pick<Dataset, "task" | "positiveClass">} dataset
 * @param {Float64Array} [sampleWeight]
 * @returns {Metrics} NaN where these rows leave one undefined.
 */
export function scoreAnswers(y, answers, dataset, sampleWeight) {
  const wanted = {
    classification: () => classMetrics(y, answers, dataset, { sampleWeight }),
    regression: () =>
      amountMetrics(/** @type {Float64Array} */ (y), /** @type {Float64Array} */ (answers.predicted), {
        sampleWeight,
      }),
    detection: () => detectionMetrics(y, answers, dataset.positiveClass, { sampleWeight }),
    projection: () => projectionMetrics(answers),
  }[answers.goal ?? dataset.task]();
  /** @param {() => number} measure */
  const orNaN = (measure) => {
    try {
      return measure();
    } catch (error) {
      if (error instanceof KernelscopeError && error.code === "undefined-metric") return NaN;
      throw error;
    }
  };
  return Object.fromEntries(Object.entries(wanted).map(([name, measure]) => [name, orNaN(measure)]));
}

/**
 * @param {(X: Matrix) => Answers} answer
 * @param {Dataset} dataset
 * @param {Parts} parts
 */
function scoreParts(answer, dataset, parts) {
  const { warnings, warn } = collectWarnings();
  const isClassed = dataset.task === "classification";
  const reason = isClassed ? "a class is missing from them or from the training rows" : "there is only one";
  /** @type {Remedy[]} */
  const remedies = isClassed
    ? [{ action: "stratify", to: true }, { action: "more-rows" }]
    : [{ action: "more-rows" }];
  const scores = /** @type {Scores} */ ({});
  const answers = /** @type {Record<keyof Scores, Answers | null>} */ ({});
  for (const name of SCORED_PARTS) {
    const part = parts[name];
    const said = part && answer(part.X);
    answers[name] = said;
    scores[name] = part && said && scoreAnswers(part.y, said, dataset, part.weights);
    const gaps = Object.entries(scores[name] ?? {}).flatMap(([metric, value]) =>
      Number.isNaN(value) ? metric : [],
    );
    if (gaps.length === 0) continue;
    warn("undefined-metric", `The ${name} rows have no ${gaps.join(" or ")}: ${reason}.`, {
      values: { cause: isClassed ? "missing-class" : "one-row", part: name, metrics: gaps },
      remedies,
    });
  }
  return { scores, answers, warnings };
}

/**
 * Scores a fitted model on every part that is not null.
 * @param {Pipeline} model
 * @param {Dataset} dataset
 * @param {Parts} parts
 * @param {Map<Matrix, Answers>} [known] What it has already said about some parts' rows.
 */
export const scoreModel = (model, dataset, parts, known) =>
  scoreParts((X) => known?.get(X) ?? answersOf(model, X), dataset, parts);

/** @typedef {{ strategy: "majority" | "mean" | "none", prediction: Label } & Scores} Baseline */

/**
 * That of a model that learns without labels.
 * @returns {Baseline}
 */
export const noBaseline = () => ({
  strategy: "none",
  prediction: NaN,
  .../** @type {Scores} */ (Object.fromEntries(SCORED_PARTS.map((name) => [name, null]))),
});

/**
 * The scores of always answering with the training rows' commonest class (the first, in a tie) or their mean.
 * Both count the rows' weights.
 * @param {Dataset} dataset
 * @param {Parts} parts
 * @returns {Baseline}
 */
export function scoreBaseline(dataset, parts) {
  const strategy = dataset.task === "classification" ? "majority" : "mean";
  const prediction = baselinePrediction(dataset, parts.train);
  const { scores } = scoreParts((X) => ({ predicted: new Array(X.rows).fill(prediction) }), dataset, parts);
  return { strategy, prediction, ...scores };
}

/**
 * The commonest class of some rows, or their mean.
 * @param {Dataset} dataset
 * @param {Pick<Parts["train"], "y" | "weights">} rows
 */
export function baselinePrediction({ task }, { y, weights: sampleWeight }) {
  if (task === "classification") return majority(y, sampleWeight);
  const column = new Matrix(y.length, 1, /** @type {Float64Array} */ (y));
  return new StandardScaler().fit(column, null, { sampleWeight }).mean[0];
}

/**
 * @param {Labels} y
 * @param {Float64Array} [sampleWeight]
 */
function majority(y, sampleWeight) {
  const { data: totals, cols } = metrics.confusionMatrix(y, y, { sampleWeight });
  const classes = /** @type {Label[]} */ ([...classesOf(y)]);
  return /** @type {Label} */ (commonest(classes.map((label, code) => [label, totals[code * cols + code]])));
}
