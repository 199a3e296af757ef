// Scores by scikit-learn's names. Higher is always better.
import { counted, KernelscopeError, show, suggest } from "../core/errors.js";
import { isRecord } from "../core/input.js";
import { classesOf } from "../core/labels.js";
import { other } from "../core/schema.js";
import { answersAt, offers, typeOf } from "../estimators/compose/delegate.js";
import { unwrapped } from "../estimators/compose/wrapper.js";
import { invalidOption, positiveClass, posLabelParam } from "../metrics/common.js";
import * as metrics from "../metrics/index.js";

/**
 * @import { Label, Labels } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Param } from "../core/schema.js"
 * @import { Weights } from "../core/weights.js"
 * @import { Answers, Model } from "../estimators/compose/delegate.js"
 */

/**
 * @typedef {object} Scorer
 * @property {"classification" | "regression"} task
 * @property {string} title
 * @property {(answers: Answers, y: any, weighting: Weighting, posLabel: Label | null) => number} score
 * @property {string} [forManyClasses] Marks a score of two classes, and names the one to use for more.
 * @property {boolean} [needsProbabilities]
 *
 * @typedef {{ sampleWeight: Weights }} Weighting
 * @typedef {{ name: string, posLabel?: Label | null }} NamedScoring
 * @typedef {(model: any, X: Matrix, y: any, options?: { sampleWeight: Float64Array }) => number} ScoringFunction It gets
 *   `options` only if the rows have weights.
 * @typedef {string | NamedScoring | ScoringFunction | null} Scoring
 * @typedef {Scoring | readonly string[] | Record<string, NonNullable<Scoring>>} Scorings One metric, or several.
 * @typedef {Required<NamedScoring> | ScoringFunction} ResolvedScoring
 */

/**
 * @param {string} title
 * @param {Scorer["score"]} score
 * @param {Partial<Scorer>} [traits]
 * @returns {Scorer}
 */
const ofClasses = (title, score, traits) => ({ task: "classification", title, score, ...traits });

/**
 * @param {string} title
 * @param {(y: any, predicted: any, weighting: Weighting) => number} metric
 * @returns {Scorer}
 */
const ofNumbers = (title, metric) => ({
  task: "regression",
  title,
  score: (answers, y, weighting) => metric(y, answers.predict(), weighting),
});

/**
 * @param {string} name
 * @param {string} title
 * @param {typeof metrics.f1Score} metric
 * @returns {Record<string, Scorer>}
 */
const withAverages = (name, title, metric) => ({
  [name]: ofClasses(
    title,
    (answers, y, weighting, posLabel) => metric(y, answers.predict(), { posLabel, ...weighting }),
    {
      forManyClasses: `${name}_macro`,
    },
  ),
  ...Object.fromEntries(
    /** @type {const} */ (["macro", "weighted", "micro"]).map((average) => [
      `${name}_${average}`,
      ofClasses(`${title} (${average})`, (answers, y, weighting) =>
        metric(y, answers.predict(), { average, ...weighting }),
      ),
    ]),
  ),
});

/**
 * @param {string} title
 * @param {"macro" | "weighted"} average
 */
const oneVersusRestArea = (title, average) =>
  ofClasses(title, ({ classes, predictProba, _classScores }, y, weighting) =>
    metrics.rocAucScore(y, (predictProba ?? _classScores)(), { labels: classes, average, ...weighting }),
  );

/**
 * @param {string} title
 * @param {typeof metrics.logLoss} loss
 */
const negatedLoss = (title, loss) =>
  ofClasses(
    title,
    ({ classes, predictProba }, y, weighting) =>
      0 - loss(y, predictProba?.(), { labels: classes, ...weighting }),
    {
      needsProbabilities: true,
    },
  );

/** @type {Scorer["score"]} */
function averagePrecision({ classes, _classScores }, y, weighting, posLabel) {
  const scores = _classScores();
  // A single column of decision values speaks for the second class.
  const isReversed = scores instanceof Float64Array && posLabel === classes[0];
  const ranked = isReversed ? scores.map((value) => -value) : scores;
  return metrics.averagePrecisionScore(y, ranked, { labels: classes, posLabel, ...weighting });
}

/** @returns {Readonly<Record<string, Scorer>>} */
const listScorers = () => ({
  accuracy: ofClasses("Accuracy", (answers, y, weighting) =>
    metrics.accuracyScore(y, answers.predict(), weighting),
  ),
  balanced_accuracy: ofClasses("Balanced accuracy", (answers, y, weighting) =>
    metrics.balancedAccuracyScore(y, answers.predict(), weighting),
  ),
  ...withAverages("f1", "F1", metrics.f1Score),
  ...withAverages("precision", "Precision", metrics.precisionScore),
  ...withAverages("recall", "Recall", metrics.recallScore),
  matthews_corrcoef: ofClasses("Matthews correlation", (answers, y, weighting) =>
    metrics.matthewsCorrcoef(y, answers.predict(), weighting),
  ),
  roc_auc: ofClasses(
    "ROC AUC",
    (answers, y, weighting) => metrics.rocAucScore(y, answers._classScores(), weighting),
    {
      forManyClasses: "roc_auc_ovr",
    },
  ),
  roc_auc_ovr: oneVersusRestArea("ROC AUC (each class against the rest)", "macro"),
  roc_auc_ovr_weighted: oneVersusRestArea("ROC AUC (each class against the rest, weighted)", "weighted"),
  average_precision: ofClasses("Average precision", averagePrecision),
  neg_log_loss: negatedLoss("Log loss, negated", metrics.logLoss),
  neg_brier_score: negatedLoss("Brier score, negated", metrics.brierScoreLoss),
  r2: ofNumbers("R²", metrics.r2Score),
  neg_mean_squared_error: ofNumbers(
    "Mean squared error, negated",
    (y, predicted, weighting) => 0 - metrics.meanSquaredError(y, predicted, weighting),
  ),
  neg_root_mean_squared_error: ofNumbers(
    "Root mean squared error, negated",
    (y, predicted, weighting) => 0 - Math.sqrt(metrics.meanSquaredError(y, predicted, weighting)),
  ),
  neg_mean_absolute_error: ofNumbers(
    "Mean absolute error, negated",
    (y, predicted, weighting) => 0 - metrics.meanAbsoluteError(y, predicted, weighting),
  ),
});

export const scorers = /* @__PURE__ */ listScorers();

/** @type {Param<Scoring>} */
export const scoringParam = other({
  default: null,
  help: "What to maximise. By default the model's own score: accuracy or R².",
  expected: 'a name such as "accuracy", { name, posLabel }, or a function of (model, X, y)',
  accepts: (value) =>
    value === null ||
    typeof value === "string" ||
    typeof value === "function" ||
    (isRecord(value) &&
      typeof value.name === "string" &&
      posLabelParam.accepts(value.posLabel ?? null) &&
      Object.keys(value).every((key) => key === "name" || key === "posLabel")),
});

/**
 * Each of several metrics under its name; null if there is just one.
 * @param {Scorings} scoring
 * @returns {Record<string, Scoring> | null}
 */
export function severalMetrics(scoring) {
  if (Array.isArray(scoring)) return Object.fromEntries(scoring.map((name) => [name, name]));
  return scoringParam.accepts(scoring) ? null : /** @type {Record<string, Scoring>} */ (scoring);
}

/** @type {Param<Scorings>} */
export const scoringsParam = other({
  default: null,
  help: "One metric or several. By default the model's own score: accuracy or R².",
  expected: `${scoringParam.expected}; or, for several, a list of different names or { label: scoring }`,
  accepts(value) {
    if (scoringParam.accepts(value)) return true;
    if (Array.isArray(value))
      return (
        value.length > 0 && value.every((name, at) => typeof name === "string" && value.indexOf(name) === at)
      );
    const each = isRecord(value) && !("posLabel" in value) ? Object.values(value) : [];
    return each.length > 0 && each.every((one) => one !== null && scoringParam.accepts(one));
  },
});

/** @type {(scoring: string, problem: string, cause: string, better: string) => KernelscopeError} */
const unsuited = (scoring, problem, cause, better) =>
  new KernelscopeError("invalid-option", `The scoring "${scoring}" ${problem}`, {
    values: { cause, scoring },
    remedies: [{ action: "use-scoring", to: better }],
  });

/**
 * Refuses a name that is unknown or does not suit the model.
 * @param {Scoring} scoring
 * @param {Model} model
 */
export function checkScoring(scoring, model) {
  if (Object.values(metrics).some((metric) => metric === scoring)) {
    throw invalidOption(
      'The scoring is a metric of (yTrue, yPred). Give a name such as "accuracy", or a function of (model, X, y).',
    );
  }
  if (scoring === null || typeof scoring === "function") return;
  const name = typeof scoring === "string" ? scoring : scoring.name;
  if (!Object.hasOwn(scorers, name)) {
    const negated = Object.hasOwn(scorers, `neg_${name}`);
    const hint = negated ? `Higher must be better: use "neg_${name}".` : suggest(name, Object.keys(scorers));
    throw new KernelscopeError("unknown-option", `There is no scoring ${show(name)}. ${hint}`);
  }
  const { task, needsProbabilities } = scorers[name];
  const type = typeOf(unwrapped(model._last ?? model));
  if (model._role === (task === "regression" ? "classifier" : "regressor")) {
    const usual = task === "regression" ? "accuracy" : "r2";
    throw unsuited(name, `is for ${task}, but ${type} is a ${model._role}.`, "scoring-task", usual);
  }
  if (needsProbabilities && !offers(model, "predictProba")) {
    throw unsuited(
      name,
      `needs probabilities, and ${type} gives none.`,
      "scoring-probabilities",
      "roc_auc_ovr",
    );
  }
}

/**
 * Settles the name and the positive class on all the labels, so that every fold means the same by them.
 * @param {Scoring} scoring
 * @param {Model} model
 * @param {Labels} y
 * @returns {Required<NamedScoring> | ScoringFunction}
 */
export function resolveScoring(scoring, model, y) {
  checkScoring(scoring, model);
  if (typeof scoring === "function") return scoring;
  if (scoring === null) {
    if (offers(model, "score")) return (fitted, ...given) => fitted.score(...given);
    throw invalidOption(
      `${typeOf(model._last ?? model)} has no score. Use a model that predicts, or give scoring.`,
    );
  }
  const { name, posLabel = null } = typeof scoring === "string" ? { name: scoring } : scoring;
  const { task, forManyClasses } = scorers[name];
  const classes = task === "classification" ? classesOf(y) : [];
  if (classes.length > 2 && forManyClasses) {
    const problem = `is for two classes, but y has ${counted(classes.length, "class", "classes")}.`;
    throw unsuited(name, problem, "scoring-classes", forManyClasses);
  }
  return { name, posLabel: classes.length === 2 ? positiveClass("scoring", classes, posLabel) : posLabel };
}

/**
 * @param {Required<NamedScoring>} scoring
 * @param {Answers} answers
 * @param {Labels} y
 * @param {Weights} sampleWeight
 */
export const scoreAnswers = ({ name, posLabel }, answers, y, sampleWeight) =>
  scorers[name].score(answers, y, { sampleWeight }, posLabel);

/**
 * Scores a model on some rows by any number of metrics, and asks it about those rows only once.
 * @param {Model} model
 * @param {Matrix} X
 * @param {Labels} y
 * @param {Weights} sampleWeight
 * @returns {(scoring: ResolvedScoring) => number}
 */
export function scorerOf(model, X, y, sampleWeight) {
  /** @type {Answers | undefined} */
  let answers;
  /** @type {Labels | undefined} */
  let predicted;
  const ofRegressor = /** @type {Answers} */ ({ predict: () => (predicted ??= model.predict(X)) });
  return (scoring) => {
    if (typeof scoring === "function")
      return sampleWeight ? scoring(model, X, y, { sampleWeight }) : scoring(model, X, y);
    if (scorers[scoring.name].task === "regression")
      return scoreAnswers(scoring, ofRegressor, y, sampleWeight);
    answers ??= answersAt(model, X);
    return scoreAnswers(scoring, answers, y, sampleWeight);
  };
}

/**
 * @param {ResolvedScoring} scoring
 * @param {Model} model
 * @param {Matrix} X
 * @param {Labels} y
 * @param {Weights} [sampleWeight]
 */
export const scoreModel = (scoring, model, X, y, sampleWeight = null) =>
  scorerOf(model, X, y, sampleWeight)(scoring);
