// Every estimator, each with data that suits it. A new class appears here by being exported.
import { estimatorClasses } from "../../js/estimators/catalog.js";
import * as ks from "../../js/index.js";
import { plain } from "./reference.js";
import { normalRows, smoothTarget } from "./ridge.js";

const columns = () =>
  new ks.ColumnTransformer(
    [
      ["scaled", new ks.StandardScaler(), [0]],
      ["squared", new ks.PolynomialFeatures(), [0]],
    ],
    { remainder: "passthrough" },
  );

const composites = {
  ColumnTransformer: columns,
  Pipeline: () => new ks.Pipeline([columns(), new ks.KernelRidgeClassifier({ kernel: "rbf" })]),
  FixedThresholdClassifier: () => new ks.FixedThresholdClassifier(new ks.SVC(), { threshold: 0.1 }),
  TunedThresholdClassifierCV: () =>
    new ks.TunedThresholdClassifierCV(new ks.RidgeClassifier(), { cv: 3, thresholds: 7 }),
  CalibratedClassifierCV: () => new ks.CalibratedClassifierCV(new ks.LinearSVC(), { cv: 2 }),
  TransformedTargetRegressor: () =>
    new ks.TransformedTargetRegressor(new ks.SVR(), { transformer: "standardize" }),
  GridSearchCV: () =>
    new ks.GridSearchCV(
      new ks.Pipeline([new ks.StandardScaler(), new ks.SVC()]),
      { C: [-1, 1, 10] },
      { cv: new ks.StratifiedKFold({ nSplits: 2, shuffle: true }) },
    ),
  HalvingGridSearchCV: () =>
    new ks.HalvingGridSearchCV(
      new ks.Pipeline([new ks.StandardScaler(), new ks.Ridge()]),
      [{ alpha: [0.1, 10] }, { standardscaler: ["passthrough"], ridge: [new ks.LinearRegression()] }],
      { cv: 2, scoring: ["neg_mean_absolute_error", "r2"], refit: "one-standard-error" },
    ),
  BayesSearchCV: () =>
    new ks.BayesSearchCV(
      new ks.Ridge(),
      { alpha: { loguniform: [0.1, 10] } },
      { nIter: 4, nInitialPoints: 2, cv: 2 },
    ),
  HalvingRandomSearchCV: () =>
    new ks.HalvingRandomSearchCV(
      new ks.Ridge(),
      { alpha: { loguniform: [0.1, 10] } },
      { nCandidates: 3, cv: 2 },
    ),
  RandomizedSearchCV: () =>
    new ks.RandomizedSearchCV(new ks.Ridge(), { alpha: { loguniform: [0.1, 10] } }, { nIter: 3, cv: 2 }),
};

/** By type name, a function that makes an unfitted one. */
export const makers = {
  ...Object.fromEntries([...estimatorClasses].map(([type, Class]) => [type, () => new Class()])),
  SelectKBest: () => new ks.SelectKBest({ k: 2 }),
  ...composites,
  // The default is too large for classes of unequal weight.
  NuSVC: () => new ks.NuSVC({ nu: 0.3 }),
};

export const roleOf = (model) => (model._role === "composite" ? "transformer" : model._role);

export const takesTwoClasses = (model) =>
  model instanceof ks.FixedThresholdClassifier || model instanceof ks.TunedThresholdClassifierCV;
const classesFor = (model) => (takesTwoClasses(model) ? ["b", "a"] : ["b", "c", "a"]);

/** `{ X, y }` as plain arrays. A classifier gets three classes if it can take them, named by strings. */
export function dataFor(model, { rows = 24, cols = 3, seed = 0, classes = classesFor(model) } = {}) {
  let X = normalRows(rows, cols, seed);
  if (model instanceof ks.OneHotEncoder) X = X.map((row) => row.map((value) => Math.round(Math.abs(value))));
  if (roleOf(model) !== "classifier" && !(model instanceof ks.SelectKBest)) return { X, y: smoothTarget(X) };
  X = X.map(([first, ...rest], i) => [first + 2 * (i % classes.length), ...rest]);
  return { X, y: X.map((_, i) => classes[i % classes.length]) };
}

/** Everything that a fitted estimator says about some rows, as plain arrays. */
export function answers(model, X) {
  const offered = ["predict", "decisionFunction", "predictProba", "transform"].filter(
    (method) => model._offers?.(method) ?? method in model,
  );
  return Object.fromEntries(offered.map((method) => [method, plain(model[method](X))]));
}

/** The same, without a detector's verdicts: some of its training rows lie on its boundary, where rounding decides. */
export function firmAnswers(model, X) {
  const said = answers(model, X);
  return roleOf(model) === "detector" ? { decisionFunction: said.decisionFunction } : said;
}
