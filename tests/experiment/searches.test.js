// Each kind of search in an experiment: its format, its run, and both scripts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { toJavaScript } from "../../js/experiment/javascript/index.js";
import { runExperiment, toPython } from "../../js/index.js";
import { oldestPython, python } from "../../scripts/lib/tools.js";
import { assertSameScores, runScripts } from "./python.js";
import { logOf } from "./scripts.js";
import { experiment, mixedTable, refusal, run } from "./support.js";
import { survey } from "./weighted.js";

const data = { generator: "moons", nSamples: 160, noise: 0.3 };
const steps = [{ type: "StandardScaler" }, { type: "SVC", tol: 1e-9, gamma: 2 }];
const grid = { gamma: { geomspace: [0.1, 10, 3] }, C: [0.3, 3, 30] };
const ridge = { type: "KernelRidgeClassifier", kernel: "rbf", gamma: 1 };
const checks = { cv: 3, nested: 2, permutations: 2 };

const CASES = {
  "a grid for each kernel": {
    search: {
      grid: [{ kernel: ["linear"], C: [1, 10] }, { C: [1, 10] }, { kernel: ["poly"], gamma: [1] }],
      cv: 3,
    },
  },
  "whole steps": {
    search: {
      grid: [
        { C: [0.01] },
        { standardscaler: ["passthrough", { type: "MinMaxScaler" }], svc: [ridge], alpha: [0.01, 1] },
      ],
      ...checks,
    },
  },
  "draws among whole steps of a table": {
    data: { table: mixedTable, target: "price", exclude: ["ripe"] },
    steps: [{ type: "StandardScaler" }, { type: "Ridge", targetTransform: "standardize" }],
    search: {
      grid: [
        {
          alpha: { loguniform: [10, 100] },
          standardscaler: [{ type: "StandardScaler" }, null],
        },
        { ridge: [{ type: "KernelRidge", kernel: "poly" }], alpha: { loguniform: [0.1, 1] } },
      ],
      method: "random",
      cv: 3,
    },
  },
  "several metrics": {
    search: { grid, scoring: ["accuracy", "f1"], refit: "f1", returnTrainScore: true, ...checks },
  },
  "several metrics and no grid": { search: { scoring: ["roc_auc", "recall"] } },
  "the simplest": {
    search: { grid: { kernel: ["linear", "rbf"], ...grid }, refit: "one-standard-error", ...checks },
  },
  "the simplest, on repeated folds": {
    search: {
      grid: { C: { geomspace: [0.01, 10, 10] } },
      refit: "one-standard-error",
      cv: { type: "RepeatedKFold", nSplits: 2, nRepeats: 4 },
    },
  },
  "Bayes over a model with and without a threshold": {
    search: {
      grid: [
        { C: { loguniform: [0.01, 10] } },
        { svc: [{ ...steps[1], threshold: 0.2 }], C: { loguniform: [0.01, 10] } },
      ],
      method: "bayes",
      nIter: 9,
      cv: 2,
    },
  },
  halving: { search: { grid, method: "halving", ...checks } },
  "halving of a rare class": {
    data: { dataset: "wine" },
    search: {
      grid,
      method: "halving",
      factor: 2,
      cv: 2,
      scoring: ["f1_macro", "accuracy"],
      refit: "one-standard-error",
    },
    steps: [steps[0], { ...steps[1], gamma: 0.1 }],
  },
  "halving of draws": {
    data: { generator: "curve", nSamples: 150 },
    steps: [{ type: "KernelRidge", kernel: "rbf" }],
    search: {
      grid: { alpha: { loguniform: [0.01, 1] } },
      method: "halving",
      nIter: 10,
      cv: { nSplits: 3, shuffle: true },
    },
  },
  bayes: {
    search: {
      grid: { gamma: { loguniform: [0.01, 100] }, C: grid.C },
      method: "bayes",
      nIter: 10,
      ...checks,
    },
  },
  "bayes over a list of grids": {
    data: { generator: "curve", nSamples: 60 },
    steps: [steps[0], { type: "KernelRidge", kernel: "rbf" }],
    search: {
      grid: [
        { kernel: ["rbf", "laplacian"], gamma: { loguniform: [0.1, 100] }, alpha: { uniform: [0.01, 1] } },
        { standardscaler: [null, { type: "MinMaxScaler" }], alpha: [0.1, 1] },
      ],
      method: "bayes",
      nIter: 16,
      cv: 3,
    },
  },
  "several metrics, where the first class is the positive one": {
    data: { ...data, positiveClass: 0 },
    steps: [{ type: "LogisticRegression" }],
    search: { scoring: ["roc_auc", "average_precision", "neg_brier_score", "neg_log_loss"], cv: 3 },
  },
  "the same with weights": {
    data: { table: survey(120), features: ["a", "b"], target: "votes", weight: "share", positiveClass: "no" },
    steps: [ridge],
    search: { scoring: ["average_precision", "roc_auc"], cv: 3 },
  },
  "halving with weights": {
    data: { table: survey(120), features: ["a", "b"], target: "votes", weight: "share" },
    steps: [steps[0], ridge],
    search: { grid: { alpha: [0.1, 1, 10, 100] }, method: "halving", factor: 2, cv: 2 },
  },
};
const cases = Object.entries(CASES).map(([name, own]) => [name, experiment({ data, steps, ...own })]);
const results = [];
for (const [, given] of cases) results.push(await runExperiment(given, { workers: 0 }));

test("each search means the same once saved, and its JavaScript gives the same bits", async () => {
  for (const [at, [name, given]] of cases.entries()) {
    const saved = JSON.parse(JSON.stringify(normalizeExperiment(given)));
    assert.deepEqual(normalizeExperiment(saved), saved, name);
    const { search, scores, task } = results[at];
    assert.deepEqual((await runExperiment(saved, { workers: 0 })).scores, scores, name);
    const log = await logOf(toJavaScript(given));
    const metric = task === "regression" ? "r2" : "accuracy";
    assert.deepEqual(
      [log["cross-validation"][0], log[`test ${metric}`][0], log.nested, log["shuffled labels"]],
      [search.bestScore, scores.test[metric], search.nested?.foldScores, search.permutations?.scores],
      name,
    );
  }
});

for (const [version, interpreter] of Object.entries({ newest: python, oldest: oldestPython })) {
  test(`the ${version} scikit-learn prints the same scores for each search`, async () => {
    const outputs = await runScripts(
      cases.map(([, given]) => toPython(given)),
      interpreter,
    );
    for (const [at, [name]] of cases.entries()) assertSameScores(outputs[at], results[at], name);
  });
}

test("the winner's own steps are refitted, and times stay out of the result's JSON", () => {
  const resultOf = (name) => results[Object.keys(CASES).indexOf(name)];
  const { search, fit } = resultOf("whole steps");
  assert.equal(search.bestParams.svc.type, ridge.type);
  assert.deepEqual(fit.steps, [search.bestParams.standardscaler.type ?? [], ridge.type].flat());
  assert.equal(search.times.length, 5);
  assert.doesNotMatch(JSON.stringify(search), /fitTime/i);
  const simplest = resultOf("the simplest").search;
  assert.ok(simplest.bestScore < simplest.results[simplest.tied[0]].meanScore);
});

test("a search that cannot be meant is refused, with the place", () => {
  const many = { C: { linspace: [1, 2, 6000] } };
  for (const [search, message] of [
    [{ grid, method: "halve" }, /search.method.*"halving"/],
    [{ grid, method: "grid", nIter: 5 }, /search.nIter is for a search that draws/],
    [{ grid, method: "bayes", nIter: 301 }, /search.nIter is 301.*300/],
    [{ method: "halving" }, /search.method has nothing/],
    [{ grid, factor: 2 }, /factor/],
    [{ grid: [] }, /search.grid/],
    [{ grid: [grid, { gama: [1] }] }, /search.grid\[1\].gama.*gamma/],
    [{ grid: [many, { ...many, gamma: [1] }] }, /12,000 candidates/],
    [{ grid: { svc: [{ type: "SVR" }] } }, /svc\[0\] is SVR, but takes the place of a classifier/],
    [{ grid: { svc: ["passthrough"] } }, /svc\[0\]/],
    [
      { grid: { svc: [{ type: "SVC" }, ridge], C: [1] } },
      /not a parameter of KernelRidgeClassifier.*list of grids/,
    ],
    [{ grid: { standardscaler: [{ type: "SimpleImputer" }] } }, /imputer/],
    [{ grid: { standardscaler: ["passthrough"], withMean: [true] } }, /some candidates leave out/],
    [{ grid, scoring: ["accuracy", "r2"] }, /search.scoring\[1\]/],
    [{ grid, scoring: ["accuracy", "f1"], refit: "recall" }, /search.refit/],
  ]) {
    assert.throws(() => normalizeExperiment(experiment({ search })), refusal(message));
  }
});

test("a sound setting that only scores the baseline is not offered in place of a doubtful winner", async () => {
  const winnerDoubt = async (C) => {
    const search = { grid: [{ C: [100], maxIter: [3] }, { C: [C] }] };
    const { warnings } = await run({
      data: { dataset: "breast-cancer" },
      steps: [steps[0], { type: "LogisticRegression" }],
      search,
    });
    return warnings.find(({ code }) => code === "doubtful-winner");
  };
  const [useless, useful] = [await winnerDoubt(1e-7), await winnerDoubt(1e-3)];
  assert.match(useless.message, /no better than the baseline/);
  const offers = ({ remedies }) => remedies.some(({ action }) => action === "use-setting");
  assert.deepEqual([offers(useless), offers(useful)], [false, true]);
});
