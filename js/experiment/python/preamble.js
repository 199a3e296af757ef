// Finds the names that a script's code uses, and writes the imports and definitions that they call for.
import { bracketed } from "./code.js";
import { definitions } from "./definitions.js";

const STANDARD = { dataclasses: "dataclass", functools: "partial", itertools: "product" };
const SCIENTIFIC = {
  "scipy.special": "factorial softmax",
  "scipy.stats": "loguniform uniform",
  "sklearn.base": "BaseEstimator ClassifierMixin RegressorMixin TransformerMixin clone",
  "sklearn.compose": "ColumnTransformer",
  "sklearn.datasets":
    "load_breast_cancer load_diabetes load_iris load_wine make_blobs make_circles make_moons",
  "sklearn.decomposition": "PCA",
  "sklearn.gaussian_process": "GaussianProcessRegressor",
  "sklearn.gaussian_process.kernels": "RBF ConstantKernel Matern WhiteKernel",
  "sklearn.impute": "SimpleImputer",
  "sklearn.kernel_approximation": "Nystroem RBFSampler",
  "sklearn.kernel_ridge": "KernelRidge",
  "sklearn.linear_model": "ElasticNet LinearRegression LogisticRegression Ridge RidgeClassifier",
  "sklearn.metrics":
    "accuracy_score average_precision_score brier_score_loss f1_score make_scorer pairwise_kernels " +
    "precision_score r2_score recall_score roc_auc_score root_mean_squared_error",
  "sklearn.model_selection":
    "GridSearchCV KFold RandomizedSearchCV StratifiedKFold cross_val_score train_test_split",
  "sklearn.pipeline": "Pipeline make_pipeline",
  "sklearn.preprocessing":
    "FunctionTransformer LabelBinarizer OneHotEncoder PolynomialFeatures StandardScaler label_binarize",
  "sklearn.svm": "SVC SVR",
  "sklearn.utils.class_weight": "compute_sample_weight",
};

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
  const known = definitions();
  const used = new Set(namesIn(code));
  // A loop over a set also visits what is added on the way.
  for (const name of used) for (const needed of namesIn(known.get(name) ?? "")) used.add(needed);
  /** @param {Record<string, string>} modules */
  const importsFrom = (modules) =>
    Object.entries(modules).flatMap(([module, offered]) => {
      const names = offered.split(" ").filter((name) => used.has(name));
      return names.length > 0
        ? bracketed(`from ${module} import (`, names, ")").replace(/\((.*)\)/, "$1")
        : [];
    });
  const groups = [
    [...(used.has("json") ? ["import json"] : []), ...importsFrom(STANDARD)],
    [...(used.has("np") ? ["import numpy as np"] : []), ...importsFrom(SCIENTIFIC)],
  ];
  return [
    groups.flatMap((lines) => lines.join("\n") || []).join("\n\n"),
    ...[...known].flatMap(([name, source]) => (used.has(name) ? source : [])),
  ];
}
