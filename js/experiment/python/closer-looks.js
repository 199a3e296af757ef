// The lines of a Python script that report on held-out rows, and test the winner against the model as it is set.
import { closerLooks } from "../closer-looks.js";
import { modelTakesGroups } from "../row-plan.js";
import { call } from "./code.js";
import { foldsLines } from "./folds.js";
import { isWeighted, paramsCode } from "./weights.js";

/**
 * @param {import("../format/index.js").Experiment} experiment
 * @param {import("../stages/load.js").Dataset} dataset
 * @param {import("./data.js").Rows} rows Those that are searched on.
 * @returns {{ before: string[], after: string[][] }} Lines for before the search, and paragraphs that use its `cv`, its
 *   `scoring` and its best `model`.
 */
export function closerLines(experiment, dataset, { X, y }) {
  const { reports, testsEachOnce, pairedFolds } = closerLooks(experiment, dataset);
  const hasGroups = dataset.roleValues.groups !== undefined;
  /** @param {string} splitter */
  const folds = (splitter) =>
    `folds = list(${splitter}.split(${X}, ${y}${hasGroups ? ", groups_train" : ""}))`;
  const ofFolds = { cv: "folds", params: paramsCode(dataset, modelTakesGroups(experiment, dataset)) };
  const after = [];
  if (reports) {
    const tested = testsEachOnce ? "" : "[tested]";
    const answers = testsEachOnce
      ? [call("predicted = cross_val_predict", ["model", X, y], ofFolds)]
      : [
          `${call("fits = cross_validate", ["model", X, y], { ...ofFolds, scoring: "scoring", return_estimator: "True" })}["estimator"]`,
          "tested = np.concatenate([test for _, test in folds])",
          `predicted = np.concatenate([fit.predict(${X}[test]) for fit, (_, test) in zip(fits, folds)])`,
        ];
    const options = { sample_weight: isWeighted(dataset) && `weights_train${tested}`, zero_division: "0" };
    after.push([
      "# What it says of the rows that each fold holds out.",
      folds("cv"),
      ...answers,
      call("report = classification_report", [y + tested, "predicted"], options),
      "print(report)",
    ]);
  }
  if (!pairedFolds) return { before: [], after };
  const options = { ...ofFolds, scoring: "scoring" };
  after.push([
    "# Is the best setting really better than the model as it is set?",
    ...foldsLines("shared", pairedFolds, hasGroups),
    folds("shared"),
    call("leads = cross_val_score", ["model", X, y], options),
    call("leads -= cross_val_score", ["as_set", X, y], options),
    'print(f"lead over the model as set {leads.mean():.4f}")',
    'print(f"corrected t-test p-value {corrected_p_value(leads, folds):.4f}")',
  ]);
  return { before: ["as_set = clone(model)"], after };
}
