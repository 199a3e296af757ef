import assert from "node:assert/strict";
import { test } from "node:test";
import {
  KernelLogisticRegression,
  kernelMatrix,
  LogisticRegression,
  loadDataset,
  makeMoons,
} from "../../js/index.js";
import { dot, overlappingClasses, pathAndFits, rowLoss, sum } from "../support/logistic.js";
import { assertClose, plain } from "../support/reference.js";
import { normalRows, warningCodes } from "../support/ridge.js";

const columns = (rows) => rows[0].map((_, j) => rows.map((row) => row[j]));
const mapCells = (X, change) => plain(X).map((row) => row.map(change));
const largest = (values) => Math.max(...values.map(Math.abs));

/**
 * At the minimum the residuals of the loss sum to zero, and the weights are their combination of the rows. With a
 * kernel they are the dual coefficients themselves.
 */
function assertOptimal(model, data, tolerance = 1e-5) {
  const [X, labels] = [plain(data.X), plain(data.y)];
  const { C, classWeight, fitIntercept } = model.params;
  const what = `${JSON.stringify(model.params)} on ${X.length} x ${X[0].length}`;
  assert.deepEqual([model.warnings, model.converged], [[], true], what);
  const scores = plain(model.decisionFunction(X)).map((row) => [row].flat());
  const rows = scores.map((row, i) => rowLoss(row, model.classes.indexOf(labels[i])));
  const prices = labels.map((label) => C * (classWeight?.[label] ?? 1));
  const residuals = columns(rows.map(({ slopes }, i) => slopes.map((slope) => -prices[i] * slope)));
  const assertSmall = (errors, size) => assert.ok(largest(errors) <= tolerance * size, what);
  let penalty = 0;
  residuals.forEach((residual, o) => {
    const size = sum(residual.map(Math.abs));
    assertSmall([fitIntercept ? sum(residual) : model.intercept[o]], size);
    if (model.coef) {
      const w = plain(model.coef)[o];
      columns(X).forEach((x, j) => {
        assertSmall([w[j] - dot(x, residual)], size * largest(x));
      });
      penalty += dot(w, w) / 2;
    } else {
      const a = columns(plain(model.dualCoef))[o];
      const errors = a.map((value, i) => value - residual[i]);
      assertSmall(errors, size);
      penalty += sum(a.map((value, i) => value * (scores[i][o] - model.intercept[o]))) / 2;
    }
  });
  const objective = penalty + sum(rows.map(({ loss }, i) => prices[i] * loss));
  assertClose(model.objective / objective, 1, 1e-7, `the objective of ${what}`);
}

const assertFitsOptimally = (model, data) => assertOptimal(model.fit(data.X, data.y), data);

const OPTIONS = [
  { C: 1e-6 },
  { C: 1 },
  { C: 1e5 },
  { C: 30, fitIntercept: false },
  { C: 3, classWeight: { 0: 0.01, 1: 20 } },
];

for (const classes of [2, 3, 5]) {
  test(`with ${classes} classes the linear fit is optimal on tall, square and wide rows`, () => {
    for (const [rows, cols] of [
      [6, 1],
      [301, 3],
      [30, 29],
      [13, 150],
    ]) {
      const data = overlappingClasses(rows, cols, classes);
      for (const options of OPTIONS) assertFitsOptimally(new LogisticRegression(options), data);
    }
  });

  test(`with ${classes} classes the kernel fit is optimal for wide and narrow kernels`, () => {
    const data = overlappingClasses(83, 2, classes);
    const kernels = [
      ...[1e-5, 0.5, 20, 1e5].map((gamma) => ({ gamma })),
      { kernel: "laplacian" },
      { kernel: "poly" },
      { kernel: "linear" },
    ];
    for (const kernel of kernels) {
      for (const options of OPTIONS) {
        assertFitsOptimally(new KernelLogisticRegression({ ...kernel, ...options }), data);
      }
    }
  });

  test(`with ${classes} classes a path along C agrees with ordinary fits`, () => {
    const overrides = [10, 0.001, 1e4, 1, 10].map((C) => ({ C }));
    for (const cols of [2, 90]) {
      const data = overlappingClasses(45, cols, classes);
      for (const Model of [LogisticRegression, KernelLogisticRegression]) {
        const model = new Model({ classWeight: "balanced" });
        for (const { point, fit } of pathAndFits(model, overrides, data, normalRows(7, cols, 1))) {
          assertClose(point.raw, fit.raw, 1e-6);
          assert.deepEqual(point.warnings, fit.warnings);
        }
      }
    }
  });

  test(`with ${classes} classes, linear, precomputed and hand-written kernels give the linear model`, () => {
    const [{ X, y }, XTest] = [overlappingClasses(40, 3, classes), normalRows(6, 3, 1)];
    const want = new LogisticRegression().fit(X, y).predictProba(XTest);
    const fit = (kernel, rows) => new KernelLogisticRegression({ kernel }).fit(rows, y);
    assertClose(fit("linear", X).predictProba(XTest), want, 1e-7);
    assertClose(fit((A, B) => kernelMatrix(A, B), X).predictProba(XTest), want, 1e-7);
    assertClose(fit("precomputed", kernelMatrix(X)).predictProba(kernelMatrix(XTest, X)), want, 1e-7);
  });
}

test("with many classes the linear fit is optimal", () => {
  const { X, y } = overlappingClasses(250, 20, 40);
  const scaled = mapCells(X, (value, j) => (j === 0 ? value / 10 : value));
  for (const options of OPTIONS) assertFitsOptimally(new LogisticRegression(options), { X: scaled, y });
});

test("a linear kernel on unscaled features keeps three digits for as long as it does not warn", () => {
  const { X, y } = loadDataset("breast-cancer");
  const fit = (C) => new KernelLogisticRegression({ kernel: "linear", C }).fit(X, y);
  assert.deepEqual(fit(1e4).warnings, []);
  assertClose(
    fit(1e4).decisionFunction(X),
    new LogisticRegression({ C: 1e4 }).fit(X, y).decisionFunction(X),
    1e-3,
  );
  assert.ok(warningCodes(fit(1e5)).includes("ill-conditioned"));
});

test("the unscaled datasets are solved, however weak the penalty", () => {
  for (const name of ["breast-cancer", "wine", "iris"]) {
    for (const C of [1, 1e4, 1e8]) assertFitsOptimally(new LogisticRegression({ C }), loadDataset(name));
  }
});

test("separable rows on a large scale give the exact weight, and saturate without NaN", () => {
  const [X, y] = [[-2000, -1000, 1000, 2000].map((x) => [x]), [0, 0, 1, 1]];
  const linear = new LogisticRegression().fit(X, y);
  assertClose(linear.coef, [[0.012021931170192063]], 1e-10);
  for (const model of [linear, new KernelLogisticRegression({ kernel: "linear" }).fit(X, y)]) {
    assertClose(model.intercept, [0], 1e-8);
    assertClose(
      columns(plain(model.predictProba([[-1e6], [100], [1e6]])))[1],
      [0, 0.7689146970456063, 1],
      1e-8,
    );
  }
});

test("features far from the origin give the same probabilities", () => {
  const { X, y } = overlappingClasses(50, 2, 3);
  const near = mapCells(X, (value) => Math.round(8 * value) / 8);
  const far = mapCells(near, (value) => value + 1.7e9);
  for (const model of [new LogisticRegression(), new KernelLogisticRegression({ gamma: 0.5 })]) {
    assertClose(model.fit(far, y).predictProba(far), model.clone().fit(near, y).predictProba(near), 1e-6);
  }
});

test("huge repeated columns share their weight", () => {
  for (const [rows, copies] of [
    [40, 2],
    [10, 60],
  ]) {
    const { X, y } = overlappingClasses(rows, 1, 2);
    const repeated = X.map(([x]) => Array(copies).fill(1e7 * x));
    const single = new LogisticRegression({ C: 1e14 }).fit(X, y);
    assertClose(
      new LogisticRegression().fit(repeated, y).predictProba(repeated),
      single.predictProba(X),
      1e-6,
    );
  }
});

test("identical rows give the share of each class", () => {
  for (const Model of [LogisticRegression, KernelLogisticRegression]) {
    const fit = (params) => new Model(params).fit(Array(4).fill([3, 3]), ["b", "a", "b", "c"]);
    assertClose(fit({}).predictProba([[3, 3]]), [[0.25, 0.5, 0.25]], 1e-7);
    assertClose(fit({ classWeight: "balanced" }).predictProba([[3, 3]]), [[1 / 3, 1 / 3, 1 / 3]], 1e-7);
  }
});

test("a fit that is cut short says so, and its path is left to ordinary fits", () => {
  const data = overlappingClasses(40, 3, 2);
  for (const Model of [LogisticRegression, KernelLogisticRegression]) {
    const model = new Model({ maxIter: 1 }).fit(data.X, data.y);
    assert.deepEqual([warningCodes(model), model.converged, model.nIter], [["not-converged"], false, 1]);
    for (const { point } of pathAndFits(model, [{ C: 1 }, { C: 2 }], data, data.X)) assert.equal(point, null);
  }
});

test("an indefinite kernel warns, and still classifies", () => {
  const { X, y } = makeMoons({ nSamples: 80, noise: 0.1 });
  const sigmoid = { kernel: "sigmoid", gamma: 1, coef0: -1 };
  const [named, given] = [sigmoid, { kernel: (A, B) => kernelMatrix(A, B, sigmoid) }].map((params) =>
    new KernelLogisticRegression(params).fit(X, y),
  );
  assert.deepEqual(warningCodes(named), ["not-positive-definite"]);
  assert.deepEqual(warningCodes(given).sort(), ["indefinite-kernel", "not-positive-definite"]);
  assertClose(given.predictProba(X), named.predictProba(X), 1e-7);
  assert.ok(named.score(X, y) > 0.8);
});

test("a polynomial kernel on unscaled features warns that it is ill-conditioned", () => {
  const { X, y } = overlappingClasses(40, 2, 2);
  const unscaled = mapCells(X, (value, j) => value + 50000 * j);
  const model = new KernelLogisticRegression({ kernel: "poly", gamma: 1 }).fit(unscaled, y);
  assert.ok(warningCodes(model).includes("ill-conditioned"));
  assert.ok(model.predictProba(unscaled).data.every(Number.isFinite));
});
