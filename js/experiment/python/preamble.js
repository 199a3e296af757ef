// Finds the names that a script's code uses, and writes the imports and definitions that they call for.

import { estimatorClasses } from "../../estimators/catalog.js";
import { PYTHON_MODULES, PYTHON_SOURCES } from "../../generated/python.js";
import { bracketed } from "./code.js";

/** What a script's own lines use, besides the steps' classes. */
const SCRIPT_NAMES = {
  functools: "partial",
  "scipy.stats": "loguniform uniform",
  sklearn: "config_context",
  "sklearn.base": "clone",
  "sklearn.calibration": "CalibratedClassifierCV",
  "sklearn.compose": "ColumnTransformer",
  "sklearn.datasets":
    "load_breast_cancer load_diabetes load_digits load_iris load_wine make_blobs make_circles make_moons",
  "sklearn.feature_selection": "f_classif f_regression",
  "sklearn.gaussian_process.kernels": "DotProduct ExpSineSquared RationalQuadratic",
  "sklearn.metrics":
    "classification_report " +
    "accuracy_score average_precision_score brier_score_loss f1_score get_scorer make_scorer precision_score r2_score " +
    "balanced_accuracy_score matthews_corrcoef recall_score roc_auc_score root_mean_squared_error",
  "sklearn.model_selection":
    "GridSearchCV GroupKFold GroupShuffleSplit KFold PredefinedSplit RandomizedSearchCV StratifiedGroupKFold " +
    "LeaveOneGroupOut LeaveOneOut RepeatedKFold RepeatedStratifiedKFold ShuffleSplit StratifiedShuffleSplit " +
    "TimeSeriesSplit StratifiedKFold cross_val_predict cross_val_score cross_validate train_test_split TunedThresholdClassifierCV",
  "sklearn.pipeline": "Pipeline make_pipeline",
  "sklearn.preprocessing": "FunctionTransformer",
};

/** The module of every name that a script may import. */
function knownModules() {
  const modules = new Map(Object.entries(PYTHON_MODULES));
  for (const [module, names] of Object.entries(SCRIPT_NAMES)) {
    for (const name of names.split(" ")) modules.set(name, module);
  }
  for (const [type, { _definition }] of estimatorClasses) {
    if (_definition.python?.module) modules.set(type, _definition.python.module);
  }
  return modules;
}

/** Comments, attributes, and strings other than the f-strings that we write. */
const NOT_NAMES = /#.*|\.\w+|f"[^"]*"|"(?:[^"\\]|\\.)*"/g;

/** @param {string} code */
const namesIn = (code) =>
  code.replace(NOT_NAMES, (text) => (text.startsWith('f"') ? text : " ")).match(/\w+/g) ?? [];

/**
 * @param {string} code
 * @returns {string[]} The imports, and then each definition.
 */
export function preambleFor(code) {
  const known = new Map(Object.entries(PYTHON_SOURCES));
  const used = new Set(namesIn(code));
  // A loop over a set also visits what is added on the way.
  for (const name of used) for (const needed of namesIn(known.get(name) ?? "")) used.add(needed);
  const definitions = [...known].flatMap(([name, source]) => (used.has(name) ? source : []));
  const wanted = [...knownModules()].filter(([name]) => used.has(name));
  /** @param {boolean} isScientific */
  const importLines = (isScientific) =>
    [...new Set(wanted.map(([, module]) => module))]
      .filter((module) => /^(scipy|sklearn)\b/.test(module) === isScientific)
      .sort()
      .map((module) => {
        const names = wanted.flatMap(([name, from]) => (from === module ? name : [])).sort();
        return bracketed(`from ${module} import (`, names, ")").replace(/\((.*)\)/, "$1");
      });
  const groups = [
    definitions.length > 0 ? ["from __future__ import annotations"] : [],
    [...(used.has("json") ? ["import json"] : []), ...importLines(false)],
    [...(used.has("np") ? ["import numpy as np"] : []), ...importLines(true)],
  ];
  return [groups.flatMap((lines) => lines.join("\n") || []).join("\n\n"), ...definitions];
}
