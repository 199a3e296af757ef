// FixedThresholdClassifier and TransformedTargetRegressor. to-python.test.js holds both against scikit-learn.
import assert from "node:assert/strict";
import { test } from "node:test";
import { likelihoodGrid } from "../../js/estimators/gaussian-process/inside.js";
import { contributions, leaveOneOut } from "../../js/estimators/inside.js";
import * as ks from "../../js/index.js";
import { assertClose, plain } from "../support/reference.js";

const { FixedThresholdClassifier: Threshold, TransformedTargetRegressor: Transformed } = ks;
const moons = ks.makeMoons({ nSamples: 80, noise: 0.3 });
const { X } = moons;
const labels = Array.from(moons.y, (label) => ["no", "yes"][label]);
const prices = X.toArray().map(([a, b]) => 1e5 * Math.exp(Math.sin(2 * a) + b));
const frame = { x: [-1, 2], y: [-1, 1], width: 13, height: 9 };
const gridPoints = plain(ks.linspace(-1, 1, 9)).flatMap((b) =>
  plain(ks.linspace(-1, 2, 13)).map((a) => [a, b]),
);

for (const [Class, threshold, scoresOf] of [
  [ks.SVC, -0.4, (model, code) => model.decisionFunction(X).map((value) => (code ? value : -value))],
  [
    ks.KernelLogisticRegression,
    0.3,
    (model, code) =>
      model
        .predictProba(X)
        .toArray()
        .map((row) => row[code]),
  ],
]) {
  for (const [code, posLabel] of ["no", "yes"].entries()) {
    test(`${Class.name} cut at ${threshold} for "${posLabel}": predictions, the surface and the sum agree`, () => {
      const bare = new Class().fit(X, labels);
      const model = new Threshold(new Class(), { threshold, posLabel }).fit(X, labels);
      const other = code ? "no" : "yes";
      assert.deepEqual(
        model.predict(X),
        Array.from(scoresOf(bare, code), (score) => (score >= threshold ? posLabel : other)),
      );
      assert.notDeepEqual(model.predict(X), bare.predict(X));
      assert.equal(model.score(X, labels), ks.accuracyScore(labels, model.predict(X)));
      assert.deepEqual(model.decisionFunction(X), bare.decisionFunction(X));

      const sideOf = (value) => (value > 0 ? "yes" : "no");
      const piped = new ks.Pipeline([new ks.StandardScaler(), model.clone()]).fit(X, labels);
      for (const one of [model, piped, new Threshold(piped.steps[1].estimator, { threshold, posLabel })]) {
        assert.deepEqual(Array.from(ks.decisionSurface(one, frame).data, sideOf), one.predict(gridPoints));
      }
      const explained = gridPoints.map((point) => contributions(piped, point));
      assert.deepEqual(
        explained.map(({ totals, level }) => sideOf(totals[0] - level)),
        piped.predict(gridPoints),
      );
    });
  }
}

test("a score on the threshold is positive, and the model that was given stays unfitted", () => {
  const given = new ks.SVC();
  const [threshold] = given.clone().fit(X, labels).decisionFunction(X);
  const model = new Threshold(given, { threshold }).fit(X, labels);
  assert.equal(model.predict(X)[0], "yes");
  assert.throws(() => given.predict(X), { code: "not-fitted" });
  assert.ok(model.estimator.support.length > 0);
});

test("the usual threshold changes nothing, and a logistic model can be cut on its decision value", () => {
  const bare = new ks.LogisticRegression().fit(X, labels);
  assert.deepEqual(new Threshold(bare).predict(X), bare.predict(X));
  assert.deepEqual(
    new Threshold(bare, { threshold: Math.log(4), responseMethod: "decision_function" }).predict(X),
    new Threshold(bare, { threshold: 0.8 }).predict(X),
  );
  for (const threshold of [0, 1]) {
    assert.ok(ks.decisionSurface(new Threshold(bare, { threshold }), frame).data.every(Number.isFinite));
  }
});

for (const transformer of ["standardize", "log"]) {
  test(`"${transformer}" is the model on that target, and every view of it is in the target's units`, () => {
    const [there, back] = transformer === "log" ? [Math.log, Math.exp] : [Number, Number];
    const scaler = new ks.StandardScaler();
    const target = scaler.fitTransform(prices.map((price) => [there(price)])).data;
    const inner = new ks.KernelRidge({ kernel: "rbf", alpha: 0.1 });
    const byHand = inner.clone().fit(X, target).predict(gridPoints);
    const wanted = byHand.map((value) => back(value * scaler.scale[0] + scaler.mean[0]));
    const model = new Transformed(inner, { transformer }).fit(X, prices);
    assertClose(model.predict(gridPoints), wanted, 1e-12);
    assertClose(ks.decisionSurface(model, frame).data, wanted, 1e-10);
    assert.equal(model.score(X, prices), ks.r2Score(prices, model.predict(X)));
    assert.deepEqual(ks.modelFromJSON(JSON.stringify(model)).predict(X), model.predict(X));

    const { values, intercepts, totals, isLog } = contributions(model, gridPoints[7]);
    assert.equal(isLog, transformer === "log");
    assertClose(
      [values.data.reduce((sum, value) => sum + value, intercepts[0]), totals[0]].map(back),
      [wanted[7], wanted[7]],
      1e-10,
    );

    const { values: leftOut, meanSquaredErrors } = leaveOneOut(model, X, prices, [0.1]);
    const [first, ...rest] = X.toArray();
    const [alone] = inner.clone().fit(rest, target.slice(1)).predict([first]);
    assertClose(leftOut[0].data[0], back(alone * scaler.scale[0] + scaler.mean[0]), 1e-9);
    assert.equal(meanSquaredErrors[0], ks.meanSquaredError(prices, leftOut[0].data));
  });
}

test("a transformer, a pair of functions, or neither", () => {
  const predictions = (options) => new Transformed(new ks.Ridge(), options).fit(X, prices).predict(X);
  const own = new Transformed(new ks.Ridge(), { transformer: new ks.StandardScaler() }).fit(X, prices);
  assert.deepEqual(
    ks.modelFromJSON(JSON.stringify(own)).predict(X),
    predictions({ transformer: "standardize" }),
  );
  assertClose(
    predictions({ func: Math.log, inverseFunc: Math.exp }),
    predictions({ transformer: "log" }),
    1e-12,
  );
  assert.deepEqual(predictions({}), new ks.Ridge().fit(X, prices).predict(X));
  const mismatched = new Transformed(new ks.Ridge(), { func: Math.log10, inverseFunc: Math.exp }).fit(
    X,
    prices,
  );
  assert.equal(mismatched.warnings[0].code, "not-inverse");
  assert.throws(() => mismatched.toJSON(), { code: "not-saveable" });
});

test("a Gaussian process's spread is in the target's units, and its likelihood is of what it was fitted on", () => {
  const process = new ks.GaussianProcessRegressor({ noiseVariance: 0.1 });
  const asked = { returnStd: true, returnCov: true };
  const got = new Transformed(process, { transformer: "standardize" })
    .fit(X, prices)
    .predict(gridPoints, asked);
  const wanted = process.clone({ normalizeY: true }).fit(X, prices).predict(gridPoints, asked);
  for (const key of ["mean", "std", "cov"]) assertClose(got[key], wanted[key], 1e-10, key);
  const logged = new Transformed(process, { transformer: "log" }).fit(X, prices);
  assert.throws(() => logged.predict(X, asked), { code: "not-supported" });
  const axes = { across: { key: "lengthScale", values: [1] }, up: { key: "noiseVariance", values: [0.1] } };
  assertClose(likelihoodGrid(logged, X, prices, axes).data, [logged.regressor.logMarginalLikelihood], 1e-12);
});

for (const [wrapper, grid, y] of [
  [
    new Threshold(new ks.KernelRidgeClassifier({ kernel: "rbf" })),
    { threshold: [-0.5, 0.5], alpha: [0.1, 1] },
    labels,
  ],
  [
    new Transformed(new ks.KernelRidge({ kernel: "rbf" }), { transformer: "log" }),
    { alpha: [0.01, 0.1, 1] },
    prices,
  ],
]) {
  test(`a search through ${wrapper._definition.type} shares work, and agrees with clone-and-fit and with workers`, async (t) => {
    const model = new ks.Pipeline([new ks.StandardScaler(), wrapper]);
    const search = new ks.GridSearchCV(model, grid, { cv: 3, refit: false });
    const scoresOf = ({ results }) => results.map(({ foldScores }) => plain(foldScores));
    const fits = t.mock.method(Object.getPrototypeOf(wrapper._wrapped), "_solve");
    const shared = scoresOf(search.fit(X, y));
    assert.equal(fits.mock.callCount(), 0);
    const scoring = (fitted, rows, answers) => fitted.score(rows, answers);
    assertClose(shared, scoresOf(search.clone({ scoring }).fit(X, y)), 1e-9);
    assert.equal(fits.mock.callCount(), 3 * shared.length);
    assert.equal(new Set(shared.map(String)).size, shared.length);
    assert.deepEqual(scoresOf(await search.clone().fitAsync(X, y, { workers: 1 })), shared);
  });
}

test("the target is transformed inside each fold", () => {
  const model = new Transformed(new ks.KernelRidge({ kernel: "rbf", alpha: 10 }), {
    transformer: "standardize",
  });
  const cv = [{ train: [...prices.keys()].slice(0, 60), test: [60, 61, 62] }];
  const scoresWith = (y) => new ks.GridSearchCV(model, { alpha: [1, 10] }, { cv }).fit(X, y).results;
  assert.deepEqual(scoresWith(prices.with(79, 1e12)), scoresWith(prices));
});

test("a wrapper may hold a pipeline, whose keys it passes on", () => {
  const pipeline = new ks.Pipeline([new ks.StandardScaler(), new ks.SVC()]);
  const search = new ks.GridSearchCV(new Threshold(pipeline, { threshold: 0.5 }), { C: [1, 10] }).fit(
    X,
    labels,
  );
  assert.equal(search.bestEstimator.params.estimator__svc__C, search.bestParams.C);
  const sides = Array.from(ks.decisionSurface(search, frame).data, (value) => (value > 0 ? "yes" : "no"));
  assert.deepEqual(sides, search.predict(gridPoints));
});

test("what cannot work is refused by name", () => {
  const iris = ks.loadDataset("iris");
  const logged = new Transformed(new ks.Ridge(), { transformer: "log" });
  for (const [attempt, message] of [
    [() => new Threshold(new ks.LogisticRegression(), { threshold: 5 }), /threshold is 5.*from 0 to 1/],
    [() => new Threshold(new ks.SVC(), { responseMethod: "predict_proba" }), /SVC gives no such score/],
    [() => new Threshold(new ks.SVC()).fit(iris.X, iris.y), /two classes, but there are 3/],
    [() => new Threshold(new ks.SVC(), { posLabel: "maybe" }).fit(X, labels), /posLabel is "maybe"/],
    [() => new Threshold(new ks.SVR()), /the estimator is SVR\. Give a classifier/],
    [
      () => new Transformed({ regressor: new ks.SVR() }),
      /the regressor is an object\. Give a regressor, and then/,
    ],
    [() => new Transformed(new ks.SVR(), { func: Math.log }), /both func and inverseFunc/],
    [() => logged.fit(X, prices.with(3, 0)), /the value 0.*logarithm\. Use "standardize"/],
    [() => logged.fit(X, prices).predict([[1e9, 1e9]]), /overflowed/],
  ]) {
    assert.throws(attempt, { name: "KernelscopeError", message });
  }
});
