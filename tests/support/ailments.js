// Experiments that each have one thing wrong with them.
import { RandomState } from "../../js/index.js";
import { frauds, houses, sorted } from "./first-tables.js";

export const SCALER = { type: "StandardScaler" };
export const svm = (more) => ({ type: "SVC", ...more });
const rbf = (more) => ({ type: "KernelRidge", kernel: "rbf", ...more });

/** The last column is the target. */
export const dataOf = (table, features = table.columns.slice(0, -1)) => ({
  table,
  target: table.columns.at(-1),
  features,
});

export function drawn(columns, count, rowOf) {
  const random = new RandomState(count);
  return dataOf({ columns, rows: Array.from({ length: count }, () => rowOf(random.normal(0, 1, 4))) });
}

export const prices = (count) => dataOf(houses(count), ["area", "built", "district"]);

/** Two weak features, and a third that is made from the class. */
export const patients = (third) =>
  drawn(["age", "weight", "ward", "ill"], 200, ([a, b, c, d]) => {
    const isIll = a + b + c > 0;
    return [a, b, third(Number(isIll), d), isIll ? "yes" : "no"];
  });

export const taxed = (tax) =>
  drawn(["area", "age", "tax", "price"], 200, ([a, b, c, d]) => {
    const price = 300 + 40 * a - 20 * b + 25 * c;
    return [a, b, tax(price, d), price];
  });

const MOONS = { generator: "moons", noise: 0.3, nSamples: 240 };
const moons = (model, more) => ({ data: MOONS, steps: [SCALER, model], ...more });
const standardised = rbf({ targetTransform: "standardize" });
const ridge = [SCALER, { type: "Ridge" }];

/** The code, the remedy's action, how the lab's button begins, and the experiment. */
export const AILMENTS = [
  ["unscaled-target", "scale-target", "Standardise", { data: prices(200), steps: [SCALER, { type: "SVR" }] }],
  ["unscaled-target", "scale-target", "Standardise", { data: dataOf(sorted(200)), steps: [SCALER, rbf()] }],
  [
    "unscaled-target",
    "scale-features-and-target",
    "Scale both",
    { data: prices(200), steps: [{ type: "SVR", gamma: 0.1 }] },
  ],
  [
    "unscaled-features",
    "scale-features",
    "Scale the features",
    { data: { dataset: "wine" }, steps: [svm()] },
  ],
  ["kernel-too-narrow", "lower", "Set gamma", moons(svm({ gamma: 1e4 }))],
  ["kernel-too-wide", "raise", "Set gamma", moons(svm({ gamma: 1e-5 }))],
  [
    "kernel-too-narrow",
    "lower",
    "Set gamma",
    { data: MOONS, steps: [{ type: "Nystroem", gamma: 1e5, nComponents: 40 }, { type: "RidgeClassifier" }] },
  ],
  [
    "kernel-too-narrow",
    "raise",
    "Set length scale",
    {
      data: { dataset: "diabetes" },
      steps: [
        SCALER,
        { type: "GaussianProcessRegressor", lengthScale: 0.1, noiseVariance: 1, normalizeY: true },
      ],
    },
  ],
  [
    "kernel-too-narrow",
    "add-to-grid",
    "Search gamma",
    moons(svm(), { search: { grid: { gamma: [1e4, 1e5] } } }),
  ],
  [
    "kernel-too-narrow",
    "add-to-grid",
    "Search gamma",
    moons(svm(), { search: { grid: { gamma: { loguniform: [1e4, 1e5] } }, nIter: 8 } }),
  ],
  ["constant-predictions", "raise", "Set C", moons(svm({ C: 1e-4 }))],
  ["constant-predictions", "remove-threshold", "Remove the threshold", moons(svm({ threshold: 9 }))],
  [
    "constant-predictions",
    "lower",
    "Set alpha",
    { data: { dataset: "diabetes" }, steps: [SCALER, { type: "ElasticNet", alpha: 1e4 }] },
  ],
  [
    "overfitting",
    "lower",
    "Set gamma",
    { data: { dataset: "diabetes" }, steps: [SCALER, rbf({ gamma: 0.7, targetTransform: "standardize" })] },
  ],
  [
    "overfitting",
    "lower",
    "Set degree",
    {
      data: { dataset: "diabetes" },
      steps: [SCALER, { type: "PolynomialFeatures", degree: 3 }, { type: "Ridge", alpha: 0.01 }],
    },
  ],
  [
    "below-baseline",
    "use-model",
    "Use ",
    { data: { generator: "circles", nSamples: 200, noise: 0.05 }, steps: [{ type: "LogisticRegression" }] },
  ],
  [
    "below-baseline",
    "use-model",
    "Use ",
    { data: { generator: "curve", nSamples: 150 }, steps: [{ type: "Ridge" }] },
  ],
  [
    "sorted-rows",
    "shuffle-folds",
    "Shuffle the folds",
    { data: dataOf(sorted(200)), split: { testSize: 0 }, steps: [SCALER, standardised], search: {} },
  ],
  [
    "sorted-rows",
    "shuffle-folds",
    "Shuffle the folds",
    {
      data: { dataset: "iris" },
      split: { testSize: 0 },
      steps: [svm()],
      search: { cv: { type: "KFold", nSplits: 3 } },
    },
  ],
  [
    "sorted-rows",
    "shuffle-split",
    "Shuffle the split",
    { data: dataOf(sorted(200)), split: { shuffle: false }, steps: [SCALER, standardised] },
  ],
  ["rare-class", "balance-classes", "Balance", { data: dataOf(frauds(600)), steps: [SCALER, svm()] }],
  [
    "rare-class",
    "balance-classes",
    "Balance",
    {
      data: dataOf(frauds(400)),
      steps: [SCALER, { type: "KernelRidgeClassifier", kernel: "rbf" }],
      search: { grid: { alpha: [1, 10], gamma: [0.1, 0.3] } },
    },
  ],
  ...[
    { data: taxed((price, chance) => price / 100 + chance / 50), steps: ridge },
    { data: taxed((price) => price ** 4), steps: ridge },
    { data: patients((isIll) => isIll), steps: [SCALER, svm()] },
    {
      data: patients((isIll, chance) => (isIll ? "east" : chance > 0 ? "west" : "north")),
      steps: [SCALER, svm()],
    },
    { data: patients((isIll, chance) => isIll * (5 + chance)), steps: [SCALER, svm()] },
  ].map((changes) => ["giveaway-feature", "leave-out-feature", "Leave it out", changes]),
];
