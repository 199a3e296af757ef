import assert from "node:assert/strict";
import { test } from "node:test";
import { estimatorClasses } from "../../js/estimators/catalog.js";
import * as ks from "../../js/index.js";
import { scorers } from "../../js/selection/scoring.js";
import { dataFor, makers } from "../support/estimators.js";
import { assertSame, counts, repeated } from "../support/weights.js";

const ROWS = 45;
const sampleWeight = counts(ROWS);
const testFold = sampleWeight.map((_, row) => Math.floor(row / 15));
const cv = new ks.PredefinedSplit({ testFold });
/** The same folds for the repeated rows. */
const cvRepeated = new ks.PredefinedSplit({ testFold: repeated(testFold, sampleWeight) });
const foldScores = (search) => search.results.map((result) => result.foldScores);
const byOwnScore = (model, X, y, options) => model.score(X, y, options);

const withPaths = [...estimatorClasses]
  .filter(([, { _definition }]) => _definition.tags?.weights && _definition.pathParams)
  .map(([type]) => type);

for (const type of [...withPaths, "FixedThresholdClassifier", "TransformedTargetRegressor"]) {
  test(`a search of ${type} shares work, and agrees with clone-and-fit and with repeated rows`, () => {
    const last = makers[type]();
    const { X, y } = dataFor(last, { rows: ROWS });
    const names = last._keys.map((key) => key.split("__").at(-1));
    const tight = Object.entries({ tol: 1e-11, kernel: "rbf", gamma: "scale", classWeight: "balanced" });
    const model = new ks.Pipeline([new ks.StandardScaler(), last]).clone(
      Object.fromEntries(tight.filter(([name]) => names.includes(name))),
    );
    const [key] = (last._wrapped ?? last)._definition.pathParams;
    // nu is a share of the rows.
    const grid = { [key]: [0.01, 0.03, 0.1, 0.3, ...(key === "nu" ? [0.5, 0.8] : [1, 2])] };
    const shared = new ks.GridSearchCV(model, grid, { cv }).fit(X, y, { sampleWeight });
    const apart = shared.clone({ scoring: byOwnScore }).fit(X, y, { sampleWeight });
    const rows = [repeated(X, sampleWeight), repeated(y, sampleWeight)];
    const want = shared.clone({ cv: cvRepeated }).fit(...rows);
    assert.ok(shared.results.every(({ error }) => error === null));
    for (const search of [shared, apart]) {
      assertSame(foldScores(search), foldScores(want), 1e-7);
      assertSame(search.predict(X), want.predict(X), 1e-7);
      assertSame(search.score(X, y, { sampleWeight }), want.score(...rows), 1e-7);
    }
  });
}

test("a path over a precomputed kernel", () => {
  const { X, y } = dataFor(new ks.SVR(), { rows: ROWS });
  const search = (kernel, rows) =>
    new ks.GridSearchCV(new ks.KernelRidge({ kernel }), { alpha: [0.1, 1] }, { cv }).fit(rows, y, {
      sampleWeight,
    });
  const K = ks.kernelMatrix(X, null, { kernel: "rbf" });
  assertSame(foldScores(search("precomputed", K)), foldScores(search("rbf", X)), 1e-10);
});

test("every named score is weighted", () => {
  for (const [scoring, { task }] of Object.entries(scorers)) {
    const model = task === "regression" ? new ks.Ridge() : new ks.LogisticRegression({ tol: 1e-11 });
    const { X, y } = dataFor(model, { rows: ROWS, classes: ["a", "b"] });
    assertSame(
      ks.crossValScore(model, X, y, { cv, scoring, sampleWeight }),
      ks.crossValScore(model, repeated(X, sampleWeight), repeated(y, sampleWeight), {
        cv: cvRepeated,
        scoring,
      }),
      1e-9,
      scoring,
    );
  }
});

const { X, y } = dataFor(new ks.Ridge(), { rows: ROWS });
const model = new ks.Pipeline([new ks.StandardScaler(), new ks.Ridge()]);

test("workers give the same bits", async () => {
  const search = new ks.RandomizedSearchCV(model, { alpha: { loguniform: [0.1, 10] } }, { cv, nIter: 4 });
  const here = search.clone().fit(X, y, { sampleWeight });
  await search.fitAsync(X, y, { sampleWeight, workers: 2 });
  assert.deepEqual(search.results, here.results);
  assert.deepEqual(search.predict(X), here.predict(X));
  assert.notDeepEqual(search.results, here.fit(X, y).results);
});

test("curves, shuffled labels and nested searches", () => {
  const options = { cv, sampleWeight };
  const scores = ks.crossValScore(model, X, y, options);
  const range = { paramName: "alpha", paramRange: [1] };
  const curve = ks.validationCurve(model, X, y, { ...options, ...range });
  const rows = [repeated(X, sampleWeight), repeated(y, sampleWeight)];
  assertSame(curve, ks.validationCurve(model, ...rows, { cv: cvRepeated, ...range }), 1e-12);
  const learning = ks.learningCurve(model, X, y, { ...options, trainSizes: [1] });
  assertSame([learning.trainScores, learning.testScores], [curve.trainScores, curve.testScores], 0);
  assertSame(
    ks.crossValScore(new ks.GridSearchCV(model, { alpha: [1] }, { cv: 2 }), X, y, options),
    scores,
    0,
  );

  const chance = (target) => ks.permutationTestScore(model, X, target, { ...options, nPermutations: 3 });
  assertSame(chance(y).score, (scores[0] + scores[1] + scores[2]) / 3, 1e-12);
  assert.deepEqual(chance(y.map((value, row) => (sampleWeight[row] > 0 ? value : 1e6))), chance(y));
});

test("a fold of weight 0 has no score, and says why", () => {
  const scores = ks.crossValScore(model, X, y, { cv, sampleWeight: testFold });
  assert.deepEqual([...scores].map(Number.isNaN), [true, false, false]);
  assert.match(scores.warnings[0].message, /sampleWeight is 0 for every row/);
});
