import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import {
  decisionSurface,
  KernelFeatures,
  LinearRegression,
  loadDataset,
  Matrix,
  Pipeline,
  PolynomialFeatures,
  RandomState,
  Ridge,
  RidgeClassifier,
} from "../../js/index.js";
import { currentInstance, dropInstance } from "../../js/wasm/instance.js";
import { assertClose, plain, testReference } from "../support/reference.js";
import {
  assertPathMatchesFits,
  normalRows,
  planeResults,
  rmse,
  smoothTarget,
  warningCodes,
} from "../support/ridge.js";

function regressionResults(model, { X, y, XTest, yTest }) {
  const predict = model.fit(X, y).predict(XTest);
  const { coef, intercept, rank } = model.steps?.at(-1) ?? model;
  return { predict, coef, intercept, rank, test_rmse: yTest && rmse(predict, yTest) };
}

testReference("linear_regression", (params, data) => regressionResults(new LinearRegression(params), data));

testReference("ridge", (params, data) => regressionResults(new Ridge(params), data));

testReference("least_squares_on_kernel_matrix", ({ tol, fitIntercept, ...kernel }, data) =>
  regressionResults(
    new Pipeline([new KernelFeatures(kernel), new LinearRegression({ tol, fitIntercept })]),
    data,
  ),
);

testReference("polynomial_least_squares", ({ inputScale, fitIntercept, ...features }, data) => {
  const scaled = (X) => X.map(([x]) => [x * inputScale]);
  const model = new Pipeline([new PolynomialFeatures(features), new LinearRegression({ fitIntercept })]);
  return regressionResults(model, { ...data, X: scaled(data.X), XTest: scaled(data.XTest) });
});

testReference("polynomial_ridge", ({ degree, includeBias, fitIntercept, alpha }, data, item) => {
  const ridge = new RidgeClassifier({ alpha, fitIntercept, coding: "zero-one" });
  return planeResults(
    new Pipeline([new PolynomialFeatures({ degree, includeBias }), ridge]),
    data,
    item.data,
  );
});

/** The gradient of half the ridge objective: for each weight, and last for the intercept. */
function gradient(X, residuals, coef, alpha) {
  const along = (of) => residuals.reduce((sum, residual, i) => sum + residual * of(X[i]), 0);
  return [...Array.from(coef, (weight, j) => along((row) => row[j]) + alpha * weight), along(() => 1)];
}

test("a ridge fit is the minimum of its objective, tall or wide", () => {
  const sizes = fc.integer({ min: 1, max: 23 });
  const alphas = fc.constantFrom(0, 1e-12, 1e-3, 1, 1e4);
  const property = fc.property(sizes, sizes, alphas, fc.nat(), (rows, cols, alpha, seed) => {
    const X = normalRows(rows, cols, seed);
    const y = smoothTarget(X);
    const model = new Ridge({ alpha }).fit(X, y);
    const residuals = model.predict(X).map((value, i) => value - y[i]);
    assertClose(gradient(X, residuals, model.coef, alpha), Array(cols + 1).fill(0), 1e-9);
    assert.deepEqual(model.warnings, []);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("the ridge classifier minimises each class's weighted squared error", () => {
  const { X, y } = loadDataset("wine");
  const rows = X.toArray();
  const classWeight = Object.fromEntries([...new Set(y)].map((label, k) => [label, 1 + 2 * k]));
  const model = new RidgeClassifier({ alpha: 3, classWeight }).fit(X, y);
  const decisions = model.decisionFunction(X).toArray();
  model.coef.toArray().forEach((coef, k) => {
    const residuals = decisions.map(
      (row, i) => classWeight[y[i]] * (row[k] - (y[i] === model.classes[k] ? 1 : -1)),
    );
    assertClose(gradient(rows, residuals, coef, 3), Array(X.cols + 1).fill(0), 1e-7);
  });
  assert.ok(model.score(X, y) > 0.98);
});

test("with an intercept, zero-one coding halves the decision values", () => {
  const { X, y } = loadDataset("iris");
  const halved = new RidgeClassifier()
    .fit(X, y)
    .decisionFunction(X)
    .data.map((value) => value / 2);
  assertClose(new RidgeClassifier({ coding: "zero-one" }).fit(X, y).decisionFunction(X).data, halved, 1e-12);
});

test("moving the features far from the origin changes no weight", () => {
  for (const [rows, cols] of [
    [30, 4],
    [5, 9],
  ]) {
    const X = normalRows(rows, cols, 3).map((row) => row.map((value) => Math.round(8 * value)));
    const moved = X.map((row) => row.map((value) => value + 1.7e9));
    const y = smoothTarget(X);
    for (const model of [new LinearRegression(), new Ridge({ alpha: 0.1 })]) {
      const [near, far] = [model.clone().fit(X, y), model.clone().fit(moved, y)];
      assertClose(far.coef, near.coef, 1e-11);
      assert.equal(far.rank, near.rank);
    }
  }
});

test("repeated and constant columns share the weight, without a warning", () => {
  const X = [0, 1, 2, 5].map((x) => [x, x, 0.1]);
  const y = [1, 5, 9, 21];
  for (const model of [new LinearRegression(), new Ridge({ alpha: 0 }), new Ridge({ alpha: 1e-20 })]) {
    model.fit(X, y);
    assertClose([...model.coef, model.intercept], [2, 2, 0, 1], 1e-12);
    assert.deepEqual(model.warnings, []);
  }
  const { rank, singular } = new LinearRegression().fit(X, y);
  assert.equal(rank, 1);
  assertClose(singular, [Math.sqrt(28), 0, 0], 1e-14);
});

test("a feature that the rank cutoff drops is reported, and ridge keeps it", () => {
  const X = normalRows(40, 2, 5).map(([large, small]) => [1e18 * large, small]);
  const y = X.map(([, small]) => 3 * small);
  const model = new LinearRegression().fit(X, y);
  assert.deepEqual(warningCodes(model), ["ill-conditioned"]);
  assert.match(model.warnings[0].message, /rank 1 of 2.*Scale the features/);
  assertClose(new Ridge({ alpha: 1e-9 }).fit(X, y).predict(X), y, 1e-9);
});

test("an unscaled polynomial kernel shows its rank and a warning", () => {
  const X = Array.from({ length: 100 }, (_, i) => [i / 10 - 5]);
  const features = new KernelFeatures({ kernel: "poly", degree: 12, gamma: 1, coef0: 1 }).fitTransform(X);
  const model = new LinearRegression({ tol: 1e-6 }).fit(features, smoothTarget(X));
  assert.deepEqual(warningCodes(model), ["ill-conditioned"]);
  assert.match(model.warnings[0].message, /rank \d of 100.*lower tol/);
});

test("features whose squares overflow or vanish still give the line", () => {
  for (const unit of [1e200, 1e-200]) {
    const X = [[unit], [2 * unit], [4 * unit]];
    for (const model of [new LinearRegression(), new Ridge({ alpha: unit > 1 ? 1 : 0 })]) {
      assertClose(model.fit(X, [3, 5, 9]).predict([[3 * unit]]), [7], 1e-12);
      assert.deepEqual(model.warnings, []);
    }
  }
});

test("the path along alpha gives the bits of ordinary fits", () => {
  for (const [rows, cols] of [
    [41, 6],
    [9, 14],
  ]) {
    const X = normalRows(rows, cols, 7).map((row) => [...row, row[0]]);
    const XHeldOut = normalRows(5, cols + 1, 8);
    const alphas = [10, 0, 1e-14, 0.01];
    assertPathMatchesFits(new Ridge(), { X, y: smoothTarget(X), XHeldOut }, alphas, 0);
    const classifier = new RidgeClassifier({ classWeight: "balanced", coding: "zero-one" });
    assertPathMatchesFits(classifier, { X, y: X.map((_, i) => "abca"[i % 4]), XHeldOut }, alphas, 0);
  }
});

test("a surface holds the decision values at the grid's points", () => {
  const X = normalRows(30, 2, 9);
  const model = new RidgeClassifier().fit(
    X,
    X.map(([a, b]) => (a > b ? "above" : "below")),
  );
  const surface = decisionSurface(model, { x: [0, 1], y: [2, 3], width: 2, height: 2 });
  assertClose(
    surface.data,
    model.decisionFunction([
      [0, 2],
      [1, 2],
      [0, 3],
      [1, 3],
    ]),
    1e-14,
  );
});

test("a saved least-squares fit comes back whole, or is refused", () => {
  const X = normalRows(9, 3, 10);
  const model = new LinearRegression().fit(X, smoothTarget(X));
  const saved = JSON.parse(JSON.stringify(model));
  const restored = LinearRegression._restore(saved);
  for (const name of ["coef", "intercept", "rank", "singular"]) {
    assert.deepEqual(plain(restored[name]), plain(model[name]));
  }
  for (const damage of [{ rank: 4 }, { singular: [4, 3, 2, 1] }, { intercepts: [] }]) {
    const state = { ...saved.state, ...damage };
    assert.throws(() => LinearRegression._restore({ ...saved, state }), { code: "damaged-model" });
  }
});

test("least squares on many features is accurate on both sides of the limit for the normal equations", () => {
  // Column j is sign pattern j + 1 of a Hadamard matrix. These are orthogonal, centred, and of length 16.
  const sign = (i, j) => ([...(i & (j + 1)).toString(2)].filter((bit) => bit === "1").length % 2 ? -1 : 1);
  const coef = Array.from({ length: 70 }, (_, j) => j - 30);
  for (const gap of [1, 2 ** -5, 2 ** -7, 2 ** -20]) {
    // Turning the first two columns toward each other gives them the singular values 16 sqrt(2) (1, gap).
    const entry = (i, j) => (j < 2 ? sign(i, 0) + (j ? gap : -gap) * sign(i, 1) : sign(i, j));
    const X = Array.from({ length: 256 }, (_, i) => coef.map((_, j) => entry(i, j)));
    const y = X.map((row) => row.reduce((sum, value, j) => sum + value * coef[j], 3));
    const model = new LinearRegression().fit(X, y);
    const singular = [16 * Math.SQRT2, 16 * Math.SQRT2 * gap, ...Array(68).fill(16)].sort((a, b) => b - a);
    assertClose(model.singular, singular, 1e-12);
    assertClose(model.coef, coef, 1e-12 / gap);
    assert.equal(model.rank, 70);
    assert.equal(new LinearRegression({ tol: 0.1 }).fit(X, y).rank, gap < 0.1 ? 69 : 70);
  }
});

test("ridge on a large table holds no copy of it, unless its sums would lose digits", () => {
  const [n, p] = [70_001, 30];
  const random = new RandomState(0);
  const X = new Matrix(n, p, random.normal(0, 1, n * p));
  const y = random.normal(5, 1, n).map((noise, i) => noise + X.data[i * p] - 2 * X.data[i * p + 7]);
  const uneven = y.map((_, i) => 1 + (i % 3));
  // LinearRegression takes the SVD of all the rows, and this alpha is too small to count.
  const bytesOfFit = (fitIntercept, sampleWeight) => {
    const want = new LinearRegression({ fitIntercept }).fit(X, y, { sampleWeight });
    dropInstance();
    const got = new Ridge({ alpha: 1e-30, fitIntercept }).fit(X, y, { sampleWeight });
    const bytes = currentInstance().memory.buffer.byteLength;
    assertClose(got.coef, want.coef, 1e-11);
    assertClose([got.intercept], [want.intercept], 1e-9);
    return bytes;
  };
  assert.ok(bytesOfFit(false, null) < X.data.byteLength / 2);
  for (let i = 0; i < n; i++) X.data[i * p] += 1.7e9;
  assert.ok(bytesOfFit(true, uneven) < X.data.byteLength / 2);
  // The first rows, which set the origin of the sums, lie far off and weigh nothing.
  for (let i = 0; i < n / 2; i++) [X.data[i * p + 7], uneven[i]] = [1e6, 1e-20];
  assert.ok(bytesOfFit(true, uneven) > X.data.byteLength);
});
