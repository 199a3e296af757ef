// A way to provoke each wording of web/state/advice/problems.js. advice.test.js runs them.
import { changeSearch } from "../../web/state/acts/search.js";

export const scaler = { type: "StandardScaler" };
export const svm = (more) => ({ type: "SVC", ...more });
export const descent = (learningRate, more) => ({ type: "DescentLogisticRegression", learningRate, ...more });
export const ridge = (more) => ({ type: "KernelRidge", kernel: "rbf", ...more });
const gaussian = (more) => ({ type: "GaussianProcessRegressor", ...more });
export const CANCER = { dataset: "breast-cancer" };
export const CURVE = { generator: "curve", nSamples: 40 };
export const tableOf = (ys, x = (row) => ((row * 7) % 11) + row / 100) => ({
  table: { columns: ["x", "y"], rows: ys.map((y, row) => [x(row), y]) },
  target: "y",
  features: ["x"],
});
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const rare = (count) => tableOf([..."ab".repeat(15), ..."c".repeat(count)]);
const wide = (columns, make, more) => ({ table: { columns, rows: times(40, make) }, ...more });
export const whole = (changes) => ({
  kernelscope: 1,
  data: { generator: "moons", noise: 0.3 },
  steps: [svm()],
  ...changes,
});
const NO_SPLIT = { testSize: 0 };

/** A wording's key, an experiment that provokes it, and the button that cures it. */
export const RESULTS = [
  ["diverged/overflow", { data: CANCER, steps: [scaler, descent(1e6, { l2: 10 })] }],
  ["diverged/swinging", { data: CANCER, steps: [descent(0.25)] }, "Scale the features"],
  ["diverged/overshoot", { data: CANCER, steps: [scaler, descent(1e12)] }, "Set learning rate to"],
  ["not-converged/step-limit", { steps: [scaler, svm({ maxIter: 2 })] }, "Set max iter to 1000"],
  [
    "not-converged/step-limit",
    { steps: [svm({ maxIter: 2 })], search: { cv: 2, nested: 2, permutations: 1 } },
    "Set max iter",
  ],
  [
    "unknown-option/no-weights",
    {
      data: wide(["x", "w", "y"], (row) => [row % 7, 1 + (row % 2), row / 3], { target: "y", weight: "w" }),
      steps: [gaussian()],
    },
  ],
  ["all-features-kept", { steps: [{ type: "SelectKBest", k: 3 }, svm()] }, "Set k to"],
  [
    "invalid-option/score-function",
    { data: CURVE, steps: [{ type: "SelectKBest", k: 1, scoreFunc: "f_classif" }, ridge()] },
    "Set score func to",
  ],
  ["invalid-split/class-not-in-fold", { data: rare(3), steps: [svm({ calibration: "sigmoid" })] }],
  [
    "idle-threshold",
    {
      data: tableOf([..."ab".repeat(10)], () => 1),
      split: NO_SPLIT,
      steps: [{ type: "RidgeClassifier", threshold: {} }],
    },
  ],
  ["ill-conditioned/no-margin", { steps: [{ type: "NuSVC", kernel: "linear", nu: 0.05 }] }],
  [
    "invalid-option/nu-too-large",
    { data: rare(3), split: NO_SPLIT, steps: [{ type: "NuSVC" }] },
    "Set nu to",
  ],
  ["ill-conditioned/singular", { data: CURVE, steps: [ridge({ alpha: 0 })] }, "Set alpha to"],
  ["ill-conditioned/condition", { data: CURVE, steps: [ridge({ alpha: 1e-12 })] }],
  [
    "ill-conditioned/noise-added",
    { data: CURVE, steps: [gaussian({ noiseVariance: 0 })] },
    "Set noise variance to",
  ],
  [
    "ill-conditioned/dependent-features",
    { data: CURVE, steps: [{ type: "PolynomialFeatures", degree: 30 }, { type: "LinearRegression" }] },
  ],
  [
    "not-positive-definite/not-a-minimum",
    { data: CURVE, steps: [ridge({ kernel: "sigmoid", gamma: 3, coef0: -2, alpha: 0.01 })] },
  ],
  [
    "not-positive-definite/directions-left-out",
    { steps: [{ type: "KernelLogisticRegression", kernel: "sigmoid", gamma: 3, coef0: -2, C: 100 }] },
  ],
  ["doubtful-winner", { steps: [svm()], search: { grid: { maxIter: [1, 2] }, cv: 2 } }],
  [
    "no-likelihood-maximum/constant-target",
    { data: { ...tableOf(times(20, () => 0)), task: "regression" }, steps: [gaussian({ optimize: true })] },
  ],
  [
    "no-likelihood-maximum/flat-target",
    {
      data: { ...tableOf(times(20, (i) => 1000 + (i % 2) / 1e6)), task: "regression" },
      steps: [gaussian({ optimize: true })],
    },
  ],
  [
    "no-likelihood-maximum/unrelated-rows",
    {
      data: {
        ...tableOf(
          times(30, (i) => (-1) ** i),
          (i) => i,
        ),
        task: "regression",
      },
      split: NO_SPLIT,
      steps: [gaussian({ optimize: true })],
    },
  ],
  [
    "too-many-components",
    { data: CURVE, steps: [{ type: "Nystroem" }, { type: "Ridge" }] },
    "Set components to 30",
  ],
  ["empty-components", { steps: [{ type: "KernelPCA", nComponents: 3 }, svm()] }, "Set components to 2"],
  [
    "empty-column",
    {
      data: wide(["a", "b", "y"], (i) => [i, i < 35 ? null : i, i % 2], {
        target: "y",
        features: ["a", "b"],
      }),
      split: { shuffle: false },
    },
  ],
  [
    "unseen-label",
    {
      data: rare(1),
      split: { testSize: 0, validationSize: 5, shuffle: false },
      steps: [scaler, descent(0.1)],
    },
  ],
  ["small-class", { data: rare(3), split: NO_SPLIT, search: {} }, "Use 3 folds"],
  ["nothing-simpler", { search: { grid: { kernel: ["rbf", "linear"] }, refit: "one-standard-error" } }],
  ["small-grid", { search: { grid: { C: [1, 2] }, nIter: 5 } }],
  ["idle-parameter", { search: { grid: { degree: [1, 2] } } }, "Stop searching degree"],
  [
    "idle-parameter",
    { steps: [{ type: "PolynomialFeatures" }, svm()], search: { grid: { degree: [1, 2] } } },
    "Search that of Polynomial features",
  ],
  ["leak/all-rows", { steps: [{ ...scaler, fitOn: "all-rows" }, svm()] }, "Fit on training rows"],
  ["leak/same-seed", { split: { fresh: { randomState: 0 } } }, "Draw new points"],
  ["numbers-as-levels", { steps: [{ type: "OneHotEncoder" }, svm()] }, "Remove One-hot encoding"],
  [
    "undefined-metric/missing-class",
    { data: tableOf([..."ab".repeat(10), ..."aaaa"]), split: { testSize: 4, shuffle: false } },
    "Shuffle and stratify",
  ],
  ["undefined-metric/one-row", { data: CURVE, split: { testSize: 1 }, steps: [ridge()] }],
  [
    "undefined-metric/in-folds",
    { data: { ...CURVE, nSamples: 5 }, split: NO_SPLIT, steps: [ridge()], search: {} },
  ],
  [
    "one-class",
    { data: tableOf([..."aaaaaaaaaabbbbbbbbbb"]), split: { testSize: 0.5, shuffle: false } },
    "Shuffle and stratify",
  ],
  ["too-many-classes", { data: { ...tableOf(times(600, (i) => i % 300)), task: "classification" } }],
  [
    "invalid-split/more-folds-than-rows",
    { data: { ...CURVE, nSamples: 4 }, split: NO_SPLIT, steps: [ridge()], search: {} },
    "Use 4 folds",
  ],
  [
    "invalid-split/more-folds-than-class-rows",
    { data: tableOf([..."ababab"]), split: NO_SPLIT, search: {} },
    "Use 3 folds",
  ],
  [
    "leak/shuffled-time",
    { search: { cv: { type: "TimeSeriesSplit", nSplits: 2 } } },
    "Keep the rows in order",
  ],
  ["invalid-split/no-past", { search: { cv: { type: "TimeSeriesSplit", gap: 500 } } }],
  [
    "invalid-split/nothing-left",
    {
      data: wide(["x", "g", "y"], (i) => [i, 0, i % 2], { target: "y", group: "g" }),
      split: NO_SPLIT,
      search: { cv: { type: "LeaveOneOut" } },
    },
  ],
  [
    "invalid-split/too-few-groups",
    {
      data: wide(["x", "g", "y"], (i) => [i, i % 3, i % 2], { target: "y", group: "g" }),
      split: NO_SPLIT,
      steps: [svm({ calibration: "sigmoid" })],
    },
  ],
  [
    "invalid-split/more-folds-than-groups",
    {
      data: wide(["x", "g", "y"], (i) => [i, i % 3, i % 2], { target: "y", group: "g" }),
      split: NO_SPLIT,
      search: {},
    },
    "Use 3 folds",
  ],
  ["invalid-split/empty-part", { split: { testSize: 100 } }],
  ["invalid-split/class-of-one", { data: rare(1), split: { stratify: true } }, "Turn stratify off"],
  [
    "invalid-split/part-smaller-than-classes",
    { split: { testSize: 1, stratify: true } },
    "Turn stratify off",
  ],
  [
    "invalid-input/negative-features",
    { data: { dataset: "iris" }, steps: [scaler, svm({ kernel: "chi2" })] },
    "Add Min-max scaler",
  ],
  ["invalid-option/scoring-probabilities", { search: { scoring: "neg_log_loss" } }, "Search by"],
  ["invalid-option/scoring-classes", { data: { dataset: "iris" }, search: { scoring: "f1" } }, "Search by"],
  [
    "invalid-option/too-many-components",
    { steps: [{ type: "PCA", nComponents: 9 }, { type: "Nystroem", nComponents: 20 }, svm()] },
    "Set components to 2",
  ],
  [
    "invalid-option/no-terms",
    { steps: [{ type: "PolynomialFeatures", degree: 0, includeBias: false }, svm()] },
    "Turn include bias on",
  ],
  [
    "invalid-option/no-way-back",
    { steps: [{ type: "KernelPCA", kernel: "chi2", fitInverseTransform: true }, svm()] },
  ],
  ["too-large/memory", { data: { ...CURVE, nSamples: 30000 }, steps: [ridge()] }, "Use Nystroem features"],
  ["too-large/terms", { data: CANCER, steps: [{ type: "PolynomialFeatures", degree: 9 }, svm()] }],
  [
    "too-large/levels",
    { data: { ...CURVE, nSamples: 30000 }, steps: [{ type: "OneHotEncoder" }, { type: "Ridge" }] },
    "Remove One-hot",
  ],
  [
    "invalid-option/threshold-classes",
    { data: { dataset: "iris" }, steps: [svm({ threshold: 1 })] },
    "Remove the threshold",
  ],
  [
    "invalid-input/not-positive",
    { data: CURVE, steps: [ridge({ targetTransform: "log" })] },
    "Standardise the target",
  ],
  ["overflow", { steps: [scaler, svm({ kernel: "poly", degree: 900, gamma: 100 })] }],
  ["guessed-target", { data: { table: rare(9).table } }],
  ["left-out", { data: wide(["x", "same", "y"], (i) => [i % 7, 1, i % 2], { target: "y" }) }],
];

const grid = (values) => (lab) => changeSearch(lab, { grid: values });
const thousands = { linspace: [1, 2, 1000] };

/** A wording's key, an experiment, and an act that it refuses. */
export const REFUSALS = [
  ["invalid-experiment/fractional-rows", {}, (lab) => lab.setParams({ "split.testSize": 1.5 })],
  [
    "invalid-experiment/unshuffled",
    { split: { stratify: true } },
    (lab) => lab.setParams({ "split.shuffle": false }),
  ],
  [
    "invalid-experiment/too-much-data",
    { data: { generator: "blobs", nFeatures: 50 } },
    (lab) => lab.setParams({ "data.nSamples": 1e6 }),
  ],
  ["invalid-experiment/too-many-candidates", {}, grid({ C: thousands, gamma: thousands })],
  [
    "invalid-experiment/too-many-fits",
    {},
    (lab) => changeSearch(lab, { grid: { C: thousands }, permutations: 1000 }),
  ],
  [
    "invalid-experiment/empty-range",
    {},
    (lab) => changeSearch(lab, { grid: { C: { uniform: [2, 1] } }, nIter: 5 }),
  ],
  [
    "invalid-experiment/searched-leak",
    { steps: [{ type: "PCA", fitOn: "all-rows" }, svm()] },
    grid({ nComponents: [1, 2] }),
  ],
  [
    "invalid-experiment/no-validation-rows",
    { split: { validationSize: 0.2 }, search: { cv: "validation" } },
    (lab) => lab.setParams({ "split.validationSize": 0 }),
  ],
  [
    "invalid-experiment/nested-validation",
    { split: { validationSize: 0.2 }, search: { cv: "validation" } },
    (lab) => changeSearch(lab, { nested: 3 }),
  ],
  [
    "invalid-experiment/too-many-folds",
    {},
    (lab) => changeSearch(lab, { cv: { type: "RepeatedKFold", nRepeats: 999 } }),
  ],
  [
    "invalid-experiment/one-row-scoring",
    {},
    (lab) => changeSearch(lab, { cv: { type: "LeaveOneOut" }, scoring: "roc_auc" }),
  ],
  [
    "invalid-experiment/parts-groups",
    { data: wide(["x", "g", "y"], (i) => [i, i % 9, i % 2], { target: "y", group: "g" }) },
    (lab) => changeSearch(lab, { cv: { type: "TimeSeriesSplit" } }),
  ],
  ["invalid-experiment/no-groups", {}, (lab) => changeSearch(lab, { cv: { type: "GroupKFold" } })],
];

/** These depend on the device or on luck in the last bits, or take a million fits, so they are made by hand. */
export const RARE = [
  ["too-large", { cause: "folds", rows: 9000, folds: 9000 }],
  ["out-of-memory", {}, [{ action: "less-data" }, { action: "free-memory" }]],
  ["no-likelihood-maximum", { cause: "still-rising" }, []],
  ["no-convergence", {}, [{ action: "scale-features" }]],
  ["invalid-input", { cause: "asymmetric" }, []],
  ["invalid-input", { cause: "unseen-class", label: "high" }, []],
  ["not-converged", { cause: "rounding" }, [{ action: "lower", param: "C", from: 1, to: 0.1 }]],
  ["ill-conditioned", { cause: "large-kernel-values" }, [{ action: "lower", param: "gamma" }]],
  ["too-large", { cause: "fits", fits: 2e6, most: 1e6 }, []],
];
