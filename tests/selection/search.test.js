import assert from "node:assert/strict";
import { test } from "node:test";
import * as ks from "../../js/index.js";
import { assertClose, camelKeys, plain, testReference } from "../support/reference.js";
import { warningCodes } from "../support/ridge.js";
import { searchResults, splitterOf } from "../support/search.js";

const { GridSearchCV, KernelRidge, Pipeline, RandomizedSearchCV, Ridge, StandardScaler, SVC } = ks;
const moons = ks.makeMoons({ nSamples: 80, noise: 0.3, randomState: 1 });
const line = { X: [[0], [1], [2], [3], [7], [8], [9], [10]], y: [0, 0, 0, 0, 1, 1, 1, 1] };
const scaled = (model) => new Pipeline([new StandardScaler(), model]);
const paramsOf = (search) => search.results.map(({ params }) => params);

testReference("grid_search", ({ estimator, fixed, grid, cv }, { X, y, XTest, yTest }) => {
  const Model = { svc: SVC, kernel_ridge: KernelRidge, ridge: Ridge }[estimator];
  const search = new GridSearchCV(scaled(new Model(camelKeys(fixed))), grid, { cv: splitterOf(cv) }).fit(
    X,
    y,
  );
  return { ...searchResults(search), refit_test_score: search.score(XTest, yTest) };
});

test("candidates run in the order of the keys as written, the last varying fastest", () => {
  const search = new GridSearchCV(new SVC(), { gamma: [2, 1], C: [3, 4] }).fit(moons.X, moons.y);
  assert.equal(
    JSON.stringify(paramsOf(search)),
    '[{"gamma":2,"C":3},{"gamma":2,"C":4},{"gamma":1,"C":3},{"gamma":1,"C":4}]',
  );
});

test("a failed candidate is recorded and ranks last, and a tie goes to the first", () => {
  const search = new GridSearchCV(new SVC({ kernel: "linear" }), { C: [-1, 1, 10] }, { cv: 2 });
  const { results, tied, bestParams, warnings } = search.fit(line.X, line.y);
  assert.deepEqual(
    results.map(({ meanScore, rank }) => [meanScore, rank]),
    [
      [Number.NaN, 3],
      [1, 1],
      [1, 1],
    ],
  );
  assert.deepEqual([tied, bestParams], [[1, 2], { C: 1 }]);
  assert.match(results[0].error.message, /C is -1/);
  assert.match(warnings[0].message, /^2 of 6 fits got no score/);
});

test("means that differ only by rounding tie", () => {
  const scores = { 1: [0.3, 0.2, 0.1], 2: [0.1, 0.2, 0.3] };
  const scoring = (model) => scores[model.params.C].shift();
  const search = new GridSearchCV(new SVC(), { C: [1, 2] }, { cv: 3, scoring }).fit(moons.X, moons.y);
  assert.ok(search.results[1].meanScore > search.results[0].meanScore);
  assert.deepEqual([search.bestIndex, search.tied], [0, [0, 1]]);
});

test("a search in which every fit fails says why, and keeps its last result", () => {
  const search = new GridSearchCV(new KernelRidge({ kernel: "poly" }), { degree: [8, 9] }, { cv: 2 });
  const { results } = search.fit(line.X, line.y);
  const huge = line.X.map(([x]) => [(x + 1) * 1e100]);
  assert.throws(() => search.fit(huge, line.y), { code: "overflow", message: /No fit got a score/ });
  assert.equal(search.results, results);
});

// One row for each model with a path. A scoring function forces clone-and-fit.
const curve = ks.makeCurve({ nSamples: 60, randomState: 2 });
const iris = ks.loadDataset("iris");
const alpha = [10, 0.001, 0.1];
for (const [model, grid, { X, y }] of [
  [new Ridge(), { alpha }, curve],
  [new ks.RidgeClassifier(), { alpha }, iris],
  [new KernelRidge({ kernel: "rbf" }), { alpha, gamma: [0.5, "scale"] }, curve],
  [new ks.KernelRidgeClassifier({ kernel: "laplacian" }), { alpha, gamma: [0.1, 1] }, iris],
  [new SVC({ tol: 1e-10, classWeight: "balanced" }), { C: [10, 0.1, 1], gamma: [0.5, "scale"] }, iris],
  [new ks.SVR({ tol: 1e-10 }), { C: [10, 0.1, 1], epsilon: [0.01, 0.2] }, curve],
  [new ks.ElasticNet({ tol: 1e-14 }), { alpha, l1Ratio: [0.2, 1] }, curve],
  [new ks.LogisticRegression({ tol: 1e-10 }), { C: [10, 0.1, 1] }, iris],
  [new ks.KernelLogisticRegression({ tol: 1e-10 }), { C: [10, 0.1, 1] }, iris],
  [new ks.DescentLogisticRegression({ epochs: 50 }), { learningRate: [0.1, 1], l1: [0, 0.05] }, iris],
]) {
  test(`${model.constructor.name}: shared work gives the scores of clone-and-fit`, () => {
    const isRegression = y === curve.y;
    const response = "predictProba" in model ? "predictProba" : "decisionFunction";
    const byHand = isRegression
      ? (fitted, rows, truth) => fitted.score(rows, truth)
      : (fitted, rows, truth) => ks.rocAucScore(truth, fitted[response](rows));
    const [shared, separate] = [isRegression ? "r2" : "roc_auc_ovr", byHand].map((scoring) => {
      const wide = { ...grid, withMean: [true, false] };
      const cv = new ks.KFold({ nSplits: 3, shuffle: true });
      return searchResults(new GridSearchCV(scaled(model), wide, { cv, scoring }).fit(X, y));
    });
    assertClose(shared.fold_scores, separate.fold_scores, 1e-7);
  });
}

test("preprocessing sees only a fold's training rows", () => {
  const seen = [];
  class Spy extends StandardScaler {
    fitTransform(X) {
      seen.push(plain(X).flat());
      return super.fitTransform(X);
    }
  }
  ks.crossValScore(new Pipeline([new Spy(), new SVC()]), line.X, line.y, { cv: 2 });
  assert.deepEqual(seen, [
    [2, 3, 9, 10],
    [0, 1, 7, 8],
  ]);
});

test("a user's own estimator can be searched", () => {
  class Cut {
    constructor(at = 0) {
      this.params = { at };
    }
    clone = ({ at = this.params.at } = {}) => new Cut(at);
    fit = () => this;
    predict = (X) => plain(X).map(([x]) => Number(x > this.params.at));
  }
  const cv = new ks.StratifiedKFold({ nSplits: 2 });
  const search = new GridSearchCV(new Cut(), { at: [1, 5, 9] }, { cv, scoring: "accuracy" }).fit(
    line.X,
    line.y,
  );
  assert.deepEqual([search.bestParams, search.bestScore], [{ at: 5 }, 1]);
  assert.deepEqual(plain(search.predict([[4], [6]])), [0, 1]);
});

test("a precomputed kernel is cut by rows and by columns", () => {
  const K = ks.kernelMatrix(moons.X, null, { kernel: "rbf", gamma: 2 });
  const scores = (model, X) =>
    searchResults(new GridSearchCV(model, { alpha }, { scoring: "roc_auc" }).fit(X, moons.y)).fold_scores;
  const precomputed = new ks.KernelRidgeClassifier({ kernel: "precomputed" });
  assertClose(scores(precomputed, K), scores(precomputed.clone({ kernel: "rbf", gamma: 2 }), moons.X), 1e-9);
  assert.throws(() => scores(precomputed, moons.X), { code: "shape-mismatch" });
});

test("the winner is refitted from cold, and the model given is left unfitted", () => {
  const model = scaled(new SVC());
  const search = new GridSearchCV(model, { svc__C: [0.1, 1, 10] }).fit(moons.X, moons.y);
  assert.deepEqual(
    search.bestEstimator.toJSON(),
    model.clone(search.bestParams).fit(moons.X, moons.y).toJSON(),
  );
  assert.throws(() => model.predict(moons.X), { code: "not-fitted" });
  const kept = search.clone({ refit: false }).fit(moons.X, moons.y);
  assert.deepEqual(kept.results, search.results);
  assert.throws(() => kept.predict(moons.X), { code: "not-fitted", message: /refit: false/ });
});

test("a random search of a small grid tries each setting once, and says so", () => {
  const search = new RandomizedSearchCV(new SVC(), { C: [1, 2, 3] }).fit(moons.X, moons.y);
  assert.deepEqual(new Set(paramsOf(search).map(({ C }) => C)), new Set([1, 2, 3]));
  assert.deepEqual(warningCodes(search), ["small-grid"]);
});

test("mistakes are refused before any fit, with the remedy", () => {
  const many = Array.from({ length: 1000 }, (_, i) => i + 1);
  const fit = (grid, options, { X, y } = moons) =>
    new GridSearchCV(scaled(new SVC()), grid, options).fit(X, y);
  for (const [run, code, message] of [
    [() => fit({ gama: [1] }), "unknown-option", /gamma/],
    [() => fit({ C: 1 }), "invalid-option", /C in the grid is 1\. Give a list/],
    [() => fit({ C: [] }), "invalid-option", /empty/],
    [() => fit({ C: [1], svc__C: [2] }), "invalid-option", /same parameter/],
    [() => fit({ C: many, gamma: many, coef0: many }), "too-large", /1,000,000,000 settings/],
    [() => fit({}, { scoring: "acuracy" }), "unknown-option", /"accuracy"/],
    [() => fit({}, { scoring: "log_loss" }), "unknown-option", /neg_log_loss/],
    [() => fit({}, { scoring: "neg_log_loss" }), "invalid-option", /SVC gives none/],
    [() => fit({}, { scoring: "r2" }), "invalid-option", /SVC is a classifier/],
    [() => fit({}, { scoring: "f1" }, iris), "invalid-option", /f1_macro/],
    [() => fit({}, { cv: 1 }), "invalid-option", /at least 2/],
    [() => fit({}, { cv: 81 }), "invalid-split", /80 rows into 81 folds/],
    [() => fit({}, { cv: [{ train: [0, 80], test: [1] }] }), "invalid-split", /cv\[0\]\.train holds 80/],
    [() => new GridSearchCV(SVC, {}), "invalid-input", /new SVC\(\)/],
    [() => new RandomizedSearchCV(new SVC(), { C: { loguniform: [0, 1] } }), "invalid-option", /above 0/],
  ]) {
    assert.throws(run, { code, message });
  }
});

test("a fold with one class has no ROC area: NaN and a warning, never a zero", () => {
  const X = Array.from({ length: 9 }, (_, i) => [i]);
  const y = [0, 0, 0, 0, 0, 0, 0, 1, 1];
  const scores = ks.crossValScore(new ks.LogisticRegression(), X, y, { cv: 3, scoring: "roc_auc" });
  assert.deepEqual(plain(scores), [Number.NaN, 1, 1]);
  assert.match(
    scores.warnings.map(({ message }) => message).join(" "),
    /1 of 3 fits got no score .* every row is 0/,
  );
});
