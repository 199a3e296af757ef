import { mixedTable } from "./support.js";
import { survey } from "./weighted.js";

const scaler = { type: "StandardScaler" };
const svc = { type: "SVC", tol: 1e-9 };
const ridge = { type: "KernelRidgeClassifier", kernel: "rbf" };
const TWO = { generator: "moons", nSamples: 90, noise: 0.35 };
const THREE = { dataset: "iris", features: [0, 1] };
const FIRST = { table: mixedTable, target: "ripe", exclude: ["price"], positiveClass: "no" };
const of = (data, model, search) => ({
  data,
  steps: [scaler, model],
  ...(search && { search: { cv: 2, ...search } }),
});

/** Each way in which a script spells a calibration, a tuned threshold or a selection that leaks. */
export const WRAPPED = {
  "a calibrated SVM, searched by its log loss": of(
    TWO,
    { ...svc, calibration: "sigmoid" },
    { grid: { C: [0.3, 3] }, scoring: "neg_log_loss" },
  ),
  "a calibrated SVM that reports pairs of classes": of(
    THREE,
    { ...svc, decisionFunctionShape: "ovo", calibration: "sigmoid" },
    { scoring: "neg_log_loss" },
  ),
  "a calibrated model, halved": of(
    TWO,
    { ...ridge, calibration: "sigmoid" },
    { method: "halving", factor: 5, grid: { alpha: [0.01, 0.1, 1, 3, 10] }, scoring: "neg_log_loss" },
  ),
  "three calibrated classes": of(
    THREE,
    { ...ridge, calibration: "isotonic" },
    { scoring: "neg_brier_score" },
  ),
  "three calibrated classes, ranked": of(
    THREE,
    { ...svc, calibration: "sigmoid" },
    { scoring: "average_precision" },
  ),
  "a threshold on a calibrated first class": of(
    FIRST,
    { ...ridge, calibration: "sigmoid", threshold: 0.3 },
    { grid: { alpha: [0.3, 3] }, scoring: "average_precision" },
  ),
  "a calibrated model that weights a class by its name": of(FIRST, {
    ...svc,
    classWeight: { no: 4 },
    calibration: "sigmoid",
    threshold: 0.4,
  }),
  "the same in a grid, with groups and weights": of(
    { table: survey(120), features: ["a", "b"], target: "votes", weight: "share", group: 0 },
    { type: "RidgeClassifier", calibration: "sigmoid" },
    { grid: { classWeight: [null, { yes: 0.3 }] }, scoring: "neg_log_loss" },
  ),
  "a tuned threshold": of(TWO, { ...svc, threshold: {} }, { grid: { C: [0.3, 3] } }),
  "a threshold tuned for F1": of(FIRST, { ...ridge, threshold: { scoring: "f1" } }),
  "a threshold tuned for the first class": of(FIRST, {
    ...ridge,
    threshold: { scoring: "matthews_corrcoef" },
  }),
  "a threshold tuned for costs": of(TWO, {
    ...ridge,
    calibration: "sigmoid",
    threshold: { costs: { falsePositive: 2, falseNegative: 7 } },
  }),
  "a selection that leaks": {
    data: { generator: "noise" },
    steps: [{ type: "SelectKBest", k: 2, fitOn: "all-rows" }, { type: "LinearSVC" }],
    search: { grid: { C: [0.01, 1] }, cv: 3 },
  },
  "a searched selection": {
    data: { dataset: "diabetes" },
    steps: [{ type: "SelectKBest" }, { type: "Ridge" }],
    search: { grid: { k: [1, 4, "all"] }, cv: 3 },
  },
};
