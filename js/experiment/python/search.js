// The lines of a Python script that search or cross-validate, check the search's honesty, and refit.

import { valuesOf } from "../format/grid.js";
import { methodOf, SEARCH_METHODS, searcherOf } from "../format/methods.js";
import { pipelineKey, resolveKey, tagsOf } from "../format/steps.js";
import { bracketed, call, literal, snakeCase } from "./code.js";
import { labelCode } from "./data.js";
import { foldsLines } from "./folds.js";
import { groupShuffleLines } from "./rows.js";
import { pythonName, searchedIn, valueCode } from "./steps.js";
import { isWeighted, weightedScoring, weighting } from "./weights.js";

/**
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
  average_precision: ["average_precision_score", 'response_method="decision_function"'],
  neg_brier_score: ["brier_score_loss", 'response_method="predict_proba"', "greater_is_better=False"],
};

/** @type {Record<string, string>} For more than two classes, where an older scikit-learn would score NaN. */
const OF_MANY_CLASSES = { average_precision: "mean_average_precision", neg_brier_score: "neg_brier_score" };

/**
 * @param {Tuning} experiment
 * @param {Dataset} dataset
 */
function scoringCode({ steps, search: { scoring } }, dataset) {
  const { classes, positiveClass } = dataset;
  if (classes?.length === 2 && positiveClass !== null && scoring in OF_ONE_CLASS) {
    const label = labelCode(positiveClass, dataset);
    // scikit-learn's calibrated classifier has no decision values.
    const ranking = steps[steps.length - 1].calibration ? "predict_proba" : "decision_function";
    const given = OF_ONE_CLASS[scoring].map((code) => code.replace("decision_function", ranking));
    if (label !== "1") return call("make_scorer", given, { pos_label: label });
  }
  if (Number(classes?.length) > 2 && scoring in OF_MANY_CLASSES) return OF_MANY_CLASSES[scoring];
  if (!scoring.startsWith("roc_auc_ovr")) return literal(scoring);
  if (classes?.length === 2) return '"roc_auc"';
  if (tagsOf(steps[steps.length - 1]).probabilities) return literal(scoring);
  return `partial(area_against_rest, average=${literal(scoring.endsWith("weighted") ? "weighted" : "macro")})`;
}

/**
 * @param {Tuning} experiment
 * @param {string[]} names Of the pipeline's steps.
 * @param {Dataset} dataset
 */
function gridLine({ steps, search }, names, dataset) {
  const entries = Object.entries(search.grid).map(([written, entry]) => {
    const { index, name, param } = resolveKey(steps, written);
    const key = literal(pipelineKey(steps, names, index, pythonName(name)));
    const [kind, bounds] = /** @type {[string, number[]]} */ (Object.entries(entry)[0]);
    if (kind === "uniform")
      return `${key}: uniform(${literal(bounds[0])}, ${literal(bounds[1] - bounds[0])})`;
    if (kind === "loguniform") return `${key}: ${call(kind, bounds.map(literal))}`;
    if (kind.endsWith("space") && param.type !== "integer")
      return `${key}: ${call(`np.${kind}`, bounds.map(literal))}`;
    const values = (valuesOf(entry, param) ?? []).map((value) =>
      valueCode(steps[index], name, value, { dataset, searched: searchedIn({ steps, search }, index) }),
    );
    return `${key}: [${values.join(", ")}]`;
  });
  return bracketed("grid = {", entries, "}");
}

/**
 * @param {Search} search
 * @param {Rows} rows
 * @param {string} ofRows The arguments that give their groups and weights, or nothing.
 */
function tuningLines(search, { X, y }, ofRows) {
  const { Class, options } = searcherOf(search);
  const { type } = Class._definition;
  const own = Object.entries(options).map(([name, value]) => [snakeCase(name), literal(value)]);
  const isReordered = search.nIter === null && Object.keys(search.grid).length > 1;
  return [
    call(
      `search = ${SEARCH_METHODS[methodOf(search)].python?.[type] ?? type}`,
      ["model", isReordered ? "in_written_order(grid)" : "grid"],
      {
        cv: "cv",
        scoring: "scoring",
        refit: "first_best",
        ...Object.fromEntries(own),
      },
    ),
    `model = search.fit(${X}, ${y}${ofRows}).best_estimator_`,
    "for name, value in search.best_params_.items():",
    '    print(f"best {name} = {value}")',
    'print(f"cross-validation {best_score(search):.4f}")',
  ];
}

/**
 * The last arguments of a search's `fit` and of `cross_val_score`, which give the rows' groups and weights.
 * @param {Search} search
 * @param {Dataset} dataset
 */
function rowArguments({ grid, cv }, dataset) {
  // Routing refuses groups that no splitter asks for.
  const hasGroups = dataset.roleValues.groups && !(isWeighted(dataset) && cv.type === "validation");
  const [groups, entry] = hasGroups ? [", groups=groups_train", '"groups": groups_train'] : ["", ""];
  const ofFit = groups + weighting(dataset);
  if (isWeighted(dataset))
    return { ofFit, ofFolds: `, params={${entry && `${entry}, `}"sample_weight": weights_train}` };
  return {
    ofFit,
    ofFolds: hasGroups && Object.keys(grid).length > 0 ? `${groups}, params={${entry}}` : groups,
  };
}

/**
 * They leave `model` fitted, with the best settings.
 * @param {Tuning} experiment
 * @param {{ names: string[], dataset: Dataset, rows: Rows, plan: RowPlan | null }} context
 * @returns {string[][]} Paragraphs.
 */
export function searchLines(experiment, { names, dataset, rows, plan }) {
  const { grid, cv, nested, permutations, randomState } = experiment.search;
  const { X, y } = rows;
  const isTuned = Object.keys(grid).length > 0;
  const hasGroups = dataset.roleValues.groups !== undefined;
  const { ofFit, ofFolds } = rowArguments(experiment.search, dataset);
  const scoring = scoringCode(experiment, dataset);
  /** @param {string} labels @param {string} [folds] */
  const meanScore = (labels, folds = "cv") =>
    `cross_val_score(${isTuned ? "search" : "model"}, ${X}, ${labels}, cv=${folds}, scoring=scoring${ofFolds}).mean()`;
  const plain = [
    `score = ${meanScore(y)}`,
    'print(f"cross-validation {score:.4f}")',
    `model.fit(${X}, ${y}${weighting(dataset)})`,
  ];
  const paragraphs = [
    [
      ...(isTuned ? [gridLine(experiment, names, dataset)] : []),
      ...foldsLines("cv", cv, hasGroups),
      `scoring = ${isWeighted(dataset) ? weightedScoring(scoring) : scoring}`,
      ...(isTuned ? tuningLines(experiment.search, rows, ofFit) : plain),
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
    const score = isTuned ? `best_score(clone(search).fit(${X}, labels${ofFit}))` : meanScore("labels");
    paragraphs.push([
      "# What it reaches when there is nothing to learn.",
      `random = np.random.RandomState(${randomState})`,
      ...(plan && hasGroups
        ? groupShuffleLines(permutations, plan.labelsGroups)
        : [`shuffles = [random.permutation(${y}) for _ in range(${permutations})]`]),
      `chance = np.array([${score} for labels in shuffles])`,
      `as_good = np.sum(chance >= ${isTuned ? "best_score(search)" : "score"} - 1e-12)`,
      'print(f"shuffled labels {chance.mean():.4f}")',
      'print(f"p-value {(as_good + 1) / (len(chance) + 1):.4f}")',
    ]);
  }
  return paragraphs;
}
