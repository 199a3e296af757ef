// The lines of a Python script that search or cross-validate, check the search's honesty, and refit.

import { gridsOf } from "../../selection/grids.js";
import { methodOf, SEARCH_METHODS, searcherOf } from "../format/methods.js";
import { isTuned, modelsTried } from "../format/searched.js";
import { tagsOf } from "../format/steps.js";
import { modelTakesGroups } from "../row-plan.js";
import { bracketed, call, literal, snakeCase } from "./code.js";
import { labelCode } from "./data.js";
import { foldsLines } from "./folds.js";
import { gridLine, refitCode } from "./grid.js";
import { groupShuffleLines } from "./rows.js";
import { fitArguments, isRouted, isWeighted, paramsCode, weightedScoring } from "./weights.js";

/**
 * @import { Single } from "../format/index.js"
 * @import { Search } from "../format/search.js"
 * @import { RowPlan } from "../row-plan.js"
 * @import { Dataset } from "../stages/load.js"
 * @import { Tuning } from "../stages/search.js"
 * @import { Rows } from "./data.js"
 */

/**
 * The scores that depend on the positive class, which scikit-learn's names take to be 1.
 * @type {Record<string, string[]>}
 */
const OF_ONE_CLASS = {
  f1: ["f1_score"],
  precision: ["precision_score"],
  recall: ["recall_score"],
  // scikit-learn's calibrated classifier has no decision values.
  average_precision: ["average_precision_score", 'response_method=["decision_function", "predict_proba"]'],
  neg_brier_score: ["brier_score_loss", 'response_method="predict_proba"', "greater_is_better=False"],
};

/** @type {Record<string, string>} For more than two classes, where an older scikit-learn would score NaN. */
const OF_MANY_CLASSES = { average_precision: "mean_average_precision", neg_brier_score: "neg_brier_score" };

/**
 * @param {Tuning} experiment
 * @param {string} scoring
 * @param {Dataset} dataset
 */
function scorerCode(experiment, scoring, dataset) {
  const { classes, positiveClass } = dataset;
  if (classes?.length === 2 && positiveClass !== null && scoring in OF_ONE_CLASS) {
    const label = labelCode(positiveClass, dataset);
    if (label !== "1") return call("make_scorer", OF_ONE_CLASS[scoring], { pos_label: label });
  }
  if (Number(classes?.length) > 2 && scoring in OF_MANY_CLASSES) return OF_MANY_CLASSES[scoring];
  if (!scoring.startsWith("roc_auc_ovr")) return literal(scoring);
  if (classes?.length === 2) return '"roc_auc"';
  if (modelsTried(experiment).every((model) => tagsOf(model).probabilities)) return literal(scoring);
  return `partial(area_against_rest, average=${literal(scoring.endsWith("weighted") ? "weighted" : "macro")})`;
}

/** @type {typeof scorerCode} */
function scoringCode(experiment, scoring, dataset) {
  const plain = scorerCode(experiment, scoring, dataset);
  const code =
    experiment.search.alsoScoring && plain.includes("response_method") ? `unshared(${plain})` : plain;
  return isWeighted(dataset) ? weightedScoring(code) : code;
}

/**
 * Whether the script needs a search, and not just `cross_val_score`.
 * @param {Search} search
 */
const needsSearch = (search) => isTuned(search) || Boolean(search.alsoScoring ?? search.returnTrainScore);

/**
 * @param {Single & Tuning} experiment
 * @param {{ names: string[], dataset: Dataset, rows: Rows }} context
 * @param {string} ofRows The arguments that give their groups and weights, or nothing.
 */
function tuningLines(experiment, { names, dataset, rows: { X, y } }, ofRows) {
  const { search } = experiment;
  const { grid, nIter, alsoScoring = [], returnTrainScore = false } = search;
  const { Class, options } = searcherOf(search);
  const { type, schema } = Class._definition;
  const own = Object.entries(options).map(([name, value]) => [snakeCase(name), literal(value)]);
  const isReordered = nIter === null && gridsOf(grid).some((one) => Object.keys(one).length > 1);
  const candidates = isReordered ? `in_written_order(${Array.isArray(grid) ? "*" : ""}grid)` : "grid";
  const others = alsoScoring.map((name) => `${literal(name)}: ${scoringCode(experiment, name, dataset)}`);
  /** @type {(title: string, column: string) => string} */
  const printed = (title, column) =>
    `print(f"${title} {search.cv_results_['${column}'][search.best_index_]:.4f}")`;
  return [
    call(`search = ${SEARCH_METHODS[methodOf(search)].python?.[type] ?? type}`, ["model", candidates], {
      cv: "cv",
      // Under the name "score", the metric that decides has the columns that it would have alone.
      scoring: others.length > 0 ? bracketed("{", ['"score": scoring', ...others], "}") : "scoring",
      refit: refitCode(experiment, { names, dataset }),
      return_train_score: returnTrainScore !== schema.returnTrainScore.default && literal(returnTrainScore),
      ...Object.fromEntries(own),
    }),
    `model = search.fit(${X}, ${y}${ofRows}).best_estimator_`,
    "for name, value in search.best_params_.items():",
    '    print(f"best {name} = {value}")',
    'print(f"cross-validation {best_score(search):.4f}")',
    ...alsoScoring.map((name) => printed(`cross-validated ${name}`, `mean_test_${name}`)),
    ...(returnTrainScore ? [printed("training folds", "mean_train_score")] : []),
  ];
}

/**
 * The last arguments of a search's `fit` and of `cross_val_score`, which give the rows' groups and weights.
 * @param {Tuning} experiment
 * @param {Dataset} dataset
 */
function rowArguments(experiment, dataset) {
  const { search } = experiment;
  const hasGroups = dataset.roleValues.groups !== undefined;
  if (isRouted(experiment, dataset)) {
    // Routing refuses groups that nothing asks for.
    const isAsked = modelTakesGroups(experiment, dataset) || (hasGroups && search.cv.type !== "validation");
    return { ofFit: fitArguments(dataset, isAsked), ofFolds: `, params=${paramsCode(dataset, isAsked)}` };
  }
  const ofFit = fitArguments(dataset, hasGroups);
  const ofSearch = hasGroups && needsSearch(search) ? `, params=${paramsCode(dataset, true)}` : "";
  return { ofFit, ofFolds: ofFit + ofSearch };
}

/**
 * They leave `model` fitted, with the best settings.
 * @param {Single & Tuning} experiment
 * @param {{ names: string[], dataset: Dataset, rows: Rows, plan: RowPlan | null }} context
 * @returns {string[][]} Paragraphs.
 */
export function searchLines(experiment, { names, dataset, rows, plan }) {
  const { cv, nested, permutations, randomState } = experiment.search;
  const { X, y } = rows;
  const searches = needsSearch(experiment.search);
  const hasGroups = dataset.roleValues.groups !== undefined;
  const { ofFit, ofFolds } = rowArguments(experiment, dataset);
  const scoring = scoringCode(experiment, experiment.search.scoring, dataset);
  /** @param {string} labels @param {string} [folds] */
  const meanScore = (labels, folds = "cv") =>
    `cross_val_score(${searches ? "search" : "model"}, ${X}, ${labels}, cv=${folds}, scoring=scoring${ofFolds}).mean()`;
  const plain = [
    `score = ${meanScore(y)}`,
    'print(f"cross-validation {score:.4f}")',
    `model.fit(${X}, ${y}${fitArguments(dataset, modelTakesGroups(experiment, dataset))})`,
  ];
  const paragraphs = [
    [
      ...(searches ? [gridLine(experiment, { names, dataset })] : []),
      ...foldsLines("cv", cv, hasGroups),
      `scoring = ${scoring}`,
      ...(searches ? tuningLines(experiment, { names, dataset, rows }, ofFit) : plain),
    ],
  ];
  if (nested) {
    paragraphs.push([
      "# The whole search, scored on rows that it never saw.",
      ...foldsLines("outer", nested, hasGroups),
      `nested = ${meanScore(y, "outer")}`,
      'print(f"nested {nested:.4f}")',
    ]);
  }
  if (permutations > 0) {
    const score = searches ? `best_score(clone(search).fit(${X}, labels${ofFit}))` : meanScore("labels");
    paragraphs.push([
      "# What it reaches when there is nothing to learn.",
      `random = np.random.RandomState(${randomState})`,
      ...(plan && hasGroups
        ? groupShuffleLines(permutations, plan.labelsGroups)
        : [`shuffles = [random.permutation(${y}) for _ in range(${permutations})]`]),
      `chance = np.array([${score} for labels in shuffles])`,
      `as_good = np.sum(chance >= ${searches ? "best_score(search)" : "score"} - 1e-12)`,
      'print(f"shuffled labels {chance.mean():.4f}")',
      'print(f"p-value {(as_good + 1) / (len(chance) + 1):.4f}")',
    ]);
  }
  return paragraphs;
}
