import { RandomState } from "../../js/index.js";

/** People in a survey. `share` is fractional and follows the class, so that balancing by rows would differ; `times` is whole. */
export function survey(count, seed = 0) {
  const random = new RandomState(seed);
  const rows = Array.from({ length: count }, (_, row) => {
    const [a, b, noise] = random.normal(0, 1, 3);
    const votes = a + b * b + noise > 1.2;
    const share = row % 11 === 5 ? 0 : Math.round((votes ? 50 : 10) * (0.2 + a * a)) / 20;
    const size = ["small", "middle", "large"][Number(a + noise > -0.5) + Number(b > 0.5)];
    const town = row % 13 === 0 ? null : ["north", "south"][row % 2];
    const income = 100 + 10 * a + 5 * b * b + 3 * noise;
    return [
      `H${seed}-${row >> 1}`,
      a,
      3 * b + 5,
      town,
      votes ? "yes" : "no",
      size,
      income,
      share,
      (row * row) % 5,
    ];
  });
  return { columns: ["house", "a", "b", "town", "votes", "size", "income", "share", "times"], rows };
}

const about = (target, more) => ({
  table: survey(120),
  features: ["a", "b"],
  target,
  weight: "share",
  ...more,
});
const scaler = { type: "StandardScaler" };
const of = (target, model, more) => ({ data: about(target), steps: [scaler, model], ...more });
const balanced = { classWeight: "balanced" };
const svc = { type: "SVC", tol: 1e-8 };
const svr = { type: "SVR", tol: 1e-8 };
const ridge = { type: "KernelRidgeClassifier", kernel: "rbf", gamma: "scale" };
const honest = { grid: { alpha: [0.1, 30] }, cv: 3, nested: 2, permutations: 2 };

/** Each model, wrapper, kind of score and kind of fold that a script has to give weights to. */
export const WEIGHTED = Object.fromEntries(
  Object.entries({
    "a plain SVM": of("votes", { ...svc, gamma: 0.5 }, { split: { validationSize: 0.2 } }),
    "a balanced SVM on unscaled categories": {
      data: about("votes", { features: ["a", "b", "town"] }),
      steps: [{ ...svc, ...balanced }],
    },
    "a balanced SVM with a formula": of("votes", {
      ...svc,
      ...balanced,
      kernel: "exp(-gamma * sum(abs(x - z)))",
    }),
    "a threshold": of(
      "votes",
      { type: "LogisticRegression", ...balanced, threshold: 0.3 },
      { search: { cv: 3, scoring: "f1" } },
    ),
    "a calibrated linear SVM": of("size", { type: "LinearSVC", ...balanced, calibration: "isotonic" }),
    "a tuned threshold": of(
      "votes",
      { type: "LinearSVC", calibration: "sigmoid", threshold: { costs: { falseNegative: 3 } } },
      { search: { cv: 2 } },
    ),
    "kernel logistic": of(
      "size",
      { type: "KernelLogisticRegression", ...balanced },
      { search: { cv: 3, scoring: "neg_brier_score" } },
    ),
    descent: of(
      "size",
      { type: "DescentLogisticRegression", epochs: 30 },
      { search: { cv: 3, scoring: "average_precision" } },
    ),
    "searched class weights": of(
      "size",
      { type: "RidgeClassifier" },
      { search: { grid: { classWeight: [null, "balanced"] }, cv: 3, scoring: "roc_auc_ovr" } },
    ),
    "coded ridge": of("votes", { type: "RidgeClassifier", coding: "zero-one", ...balanced }),
    "honesty checks": of("votes", ridge, { search: { ...honest, scoring: "roc_auc" } }),
    "groups too": of("votes", ridge, { data: about("votes", { group: "house" }), search: honest }),
    "held-out tables": of("votes", ridge, {
      data: about("votes", {
        group: "house",
        validation: { table: survey(30, 1) },
        test: { table: survey(30, 2) },
      }),
      search: { grid: honest.grid, cv: "validation" },
    }),
    "a standardised target": of(
      "income",
      { ...svr, targetTransform: "standardize" },
      { search: { grid: { C: [1, 10] }, cv: 3 } },
    ),
    "a logarithm": of("income", { type: "KernelRidge", kernel: "rbf", targetTransform: "log" }),
    "least squares": of("income", { type: "LinearRegression" }, { search: { cv: 3, permutations: 2 } }),
    "an elastic net after PCA": {
      data: about("income"),
      steps: [scaler, { type: "PCA" }, { type: "ElasticNet", alpha: 0.1, tol: 1e-10 }],
    },
    "a scaler that leaks": {
      data: about("income"),
      steps: [
        { ...scaler, fitOn: "all-rows" },
        { type: "Ridge", alpha: 20 },
      ],
    },
  }).map(([name, changes]) => [name, { kernelscope: 1, ...changes }]),
);
