// Procedures that have no stored reference case are compared with scikit-learn as it runs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as ks from "../../js/index.js";
import { scorers } from "../../js/selection/scoring.js";
import { python } from "../../scripts/lib/tools.js";
import { assertClose, plain } from "../support/reference.js";

const data = {
  two: ks.makeMoons({ nSamples: 91, noise: 1.5, randomState: 1 }),
  three: ks.makeBlobs({ nSamples: 92, centers: 3, clusterStd: 5, randomState: 2 }),
  curve: ks.makeCurve({ nSamples: 70, randomState: 3 }),
};
const namesWhere = (applies) => Object.keys(scorers).filter((name) => applies(scorers[name]));
const scorings = {
  two: namesWhere(({ task }) => task === "classification"),
  three: namesWhere(({ task, forManyClasses }) => task === "classification" && !forManyClasses),
  curve: namesWhere(({ task }) => task === "regression"),
};
const job = { datasets: Object.keys(data), scorings };
for (const [name, { X, y }] of Object.entries(data)) job[name] = { X: plain(X), y: plain(y) };
const script = fileURLToPath(new URL("scikit_learn.py", import.meta.url));
const want = JSON.parse(execFileSync(await python(), [script], { input: JSON.stringify(job) }));

const ridge = new ks.Pipeline([new ks.StandardScaler(), new ks.KernelRidge({ kernel: "rbf" })]);
const cv = new ks.KFold({ nSplits: 4, shuffle: true, randomState: 3 });
const { X, y } = data.curve;

for (const [name, names] of Object.entries(scorings)) {
  test(`every scoring name, on the data "${name}"`, () => {
    const model = name === "curve" ? ridge : new ks.LogisticRegression({ tol: 1e-13 });
    for (const scoring of names) {
      const scores = ks.crossValScore(model, data[name].X, data[name].y, { cv: 3, scoring });
      assertClose(scores, want[name][scoring], 1e-9, scoring);
    }
  });
}

test("nested cross-validation", () => {
  const search = new ks.GridSearchCV(ridge, { alpha: [1e-3, 0.1, 10] }, { cv });
  assertClose(ks.crossValScore(search, X, y, { cv }), want.nested, 1e-9);
});

test("validationCurve", () => {
  const curve = ks.validationCurve(ridge, X, y, { paramName: "gamma", paramRange: [0.1, 1, 10], cv });
  assertClose([curve.trainScores, curve.testScores], want.validation, 1e-9);
});

test("learningCurve", () => {
  const curve = ks.learningCurve(ridge, X, y, { cv, shuffle: true, randomState: 5 });
  assertClose([curve.trainSizes, curve.trainScores, curve.testScores], want.learning, 1e-11);
});

test("permutationTestScore", () => {
  const options = { nPermutations: 20, randomState: 9, scoring: "roc_auc" };
  const result = ks.permutationTestScore(new ks.RidgeClassifier(), data.two.X, data.two.y, options);
  assertClose([result.score, result.permutationScores, result.pvalue], want.permutation, 1e-12);
});

test("RandomizedSearchCV draws the same settings", () => {
  const draws = (grid, nIter) =>
    new ks.RandomizedSearchCV(ridge, grid, { nIter, randomState: 7, cv: 2 })
      .fit(X, y)
      .results.map(({ params }) => [params.alpha, params.gamma]);
  const values = ks.linspace(1, 20, 20);
  // The three counts reach the three methods of sampling without replacement.
  const fromLists = [3, 40, 399].map((count) => draws({ gamma: values, alpha: values }, count));
  assert.deepEqual(fromLists, want.fromLists);
  const gamma = { loguniform: [0.01, 100] };
  assertClose(draws({ gamma, alpha: { uniform: [1, 3] } }, 6), want.fromRanges, 1e-14);
  assertClose(draws({ gamma, alpha: [1, 2, 3] }, 6), want.fromBoth, 1e-14);
});
