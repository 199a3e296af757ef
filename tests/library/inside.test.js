import assert from "node:assert/strict";
import { test } from "node:test";
import {
  contributions,
  gramOf,
  hasKernel,
  hasLeaveOneOut,
  leaveOneOut,
  spectrumOf,
} from "../../js/estimators/inside.js";
import {
  KernelFeatures,
  KernelRidge,
  KernelRidgeClassifier,
  kernelMatrix,
  makeBlobs,
  makeMoons,
  Pipeline,
  Ridge,
  RidgeClassifier,
  StandardScaler,
  SVC,
  SVR,
} from "../../js/index.js";
import { assertClose, plain } from "../support/reference.js";
import { normalRows, smoothTarget, warningCodes } from "../support/ridge.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const without = (list, left) => list.filter((_, i) => i !== left);
const asArrays = ({ X, y }) => ({ X: plain(X), y: plain(y) });

const moons = asArrays(makeMoons({ nSamples: 41, noise: 0.3 }));
const blobs = asArrays(makeBlobs({ nSamples: 45, centers: 3, clusterStd: 4 }));
const wave = { X: normalRows(37, 2, 1), y: smoothTarget(normalRows(37, 2, 1)) };
const rbf = { kernel: "rbf", gamma: 0.7 };
const squaredDot = (A, B) => kernelMatrix(A, B, { kernel: "poly", degree: 2, gamma: 1 });
const ALPHAS = [1e-4, 0.01, 1, 100];

/** The outputs that contributions add up to. */
const outputsOf = (model, rows) =>
  plain(model[model._role === "classifier" ? "decisionFunction" : "predict"](rows));

for (const [name, model, { X, y }] of [
  ["RBF", new KernelRidge(rbf), wave],
  ["linear", new KernelRidge(), wave],
  ["indefinite sigmoid", new KernelRidge({ kernel: "sigmoid", gamma: 2, coef0: -1 }), wave],
  ["a kernel function", new KernelRidge({ kernel: squaredDot }), wave],
  ["two classes", new KernelRidgeClassifier(rbf), moons],
  ["zero-one coding", new KernelRidgeClassifier({ ...rbf, coding: "zero-one" }), moons],
  ["three classes", new KernelRidgeClassifier({ kernel: "laplacian", gamma: 0.1 }), blobs],
]) {
  test(`leave-one-out equals a fit for each row left out: ${name}`, () => {
    const result = leaveOneOut(model.fit(X, y), X, y, ALPHAS);
    ALPHAS.forEach((alpha, k) => {
      const fits = X.map((_, i) => model.clone({ alpha }).fit(without(X, i), without(y, i)));
      const values = fits.map((fit, i) => outputsOf(fit, [X[i]]).flat());
      assertClose(result.values[k], values, 1e-8, `alpha ${alpha}`);
      if (model instanceof KernelRidge) {
        assertClose(
          result.meanSquaredErrors[k],
          sum(y.map((value, i) => (value - values[i][0]) ** 2)) / y.length,
          1e-8,
        );
        assert.equal(result.accuracies, null);
      } else {
        assert.equal(
          result.accuracies[k],
          sum(fits.map((fit, i) => fit.predict([X[i]])[0] === y[i])) / y.length,
        );
      }
    });
  });
}

test("leave-one-out keeps the fitted scaler and gamma", () => {
  const { X, y } = wave;
  const model = new Pipeline([new StandardScaler(), new KernelRidge({ kernel: "rbf", gamma: "scale" })]);
  const scaled = new StandardScaler().fitTransform(X);
  const bare = new KernelRidge({ kernel: "rbf", gamma: 0.5 }).fit(scaled, y);
  assertClose(
    leaveOneOut(model.fit(X, y), X, y, ALPHAS).values,
    leaveOneOut(bare, scaled, y, ALPHAS).values,
    1e-9,
  );
});

test("a singular alpha gives NaN and a warning, and spares the others", () => {
  const [X, y] = [
    [[0], [1], [1], [2]],
    ["a", "b", "b", "a"],
  ];
  const model = new KernelRidgeClassifier(rbf).fit(X, y);
  const result = leaveOneOut(model, X, y, [0, 1]);
  for (const curve of [result.meanSquaredErrors, result.accuracies, result.degreesOfFreedom]) {
    assert.deepEqual(Array.from(curve, Number.isNaN), [true, false]);
  }
  assert.deepEqual(warningCodes(result), ["ill-conditioned"]);
  assert.deepEqual(leaveOneOut(model, X, y, [1]).warnings, []);
  assert.throws(() => leaveOneOut(model, X, y, [1, -1]), { code: "invalid-option", message: /alpha.*-1/ });
});

test("the degrees of freedom are how far the fitted values follow their own targets", () => {
  const { X, y } = wave;
  const model = new KernelRidge({ ...rbf, alpha: 0.01 });
  const leverages = X.map(
    (row, i) =>
      model
        .fit(
          X,
          y.map((_, j) => Number(i === j)),
        )
        .predict([row])[0],
  );
  assertClose(spectrumOf(model, X).degreesOfFreedom, sum(leverages), 1e-11);
  assertClose(leaveOneOut(model, X, y, [0.01]).degreesOfFreedom, [sum(leverages)], 1e-11);
  assert.equal(spectrumOf(new SVR(rbf).fit(X, y), X).degreesOfFreedom, null);
});

test("points spaced evenly on a circle have the eigenvalues of a circulant matrix", () => {
  for (const n of [1, 2, 5, 70]) {
    const angles = Array.from({ length: n }, (_, i) => (2 * Math.PI * i) / n);
    const X = angles.map((angle) => [Math.cos(angle), Math.sin(angle)]);
    const firstRow = angles.map((angle) => Math.exp(-rbf.gamma * (2 - 2 * Math.cos(angle))));
    const known = angles.map((_, k) => sum(firstRow.map((value, j) => value * Math.cos(k * angles[j]))));
    const model = new KernelRidge(rbf).fit(X, angles);
    assertClose(gramOf(model, X).toArray()[0], firstRow, 1e-14);
    assertClose(
      spectrumOf(model, X).eigenvalues,
      known.sort((a, b) => b - a),
      1e-13,
    );
  }
});

for (const [name, model, { X, y }] of [
  ["KernelRidge", new KernelRidge(rbf), wave],
  ["a kernel function", new KernelRidge({ kernel: squaredDot }), wave],
  ["KernelRidgeClassifier", new KernelRidgeClassifier({ ...rbf, coding: "zero-one" }), blobs],
  ["SVC behind a scaler", new Pipeline([new StandardScaler(), new SVC()]), moons],
  ["a linear SVC", new SVC({ kernel: "linear" }), moons],
  ["a multiclass SVC", new SVC({ decisionFunctionShape: "ovo" }), blobs],
  ["SVR", new SVR({ kernel: "poly" }), wave],
  ["SVR with no support vectors", new SVR({ epsilon: 100 }), wave],
  [
    "KernelFeatures",
    new Pipeline([new StandardScaler(), new KernelFeatures(), new RidgeClassifier()]),
    moons,
  ],
]) {
  test(`contributions add up to the answer, and name their training rows: ${name}`, () => {
    const point = [0.3, -0.2];
    const { rows, similarities, weights, values, intercepts, totals } = contributions(model.fit(X, y), point);
    const answer = outputsOf(model, [point]).flat();
    assertClose(
      values.toArray().map((row, output) => intercepts[output] + sum(row)),
      answer,
      1e-12,
    );
    assertClose(totals, answer, 1e-12);
    const [, ...againstTraining] = gramOf(model, [point, ...X]).toArray()[0];
    assertClose(
      similarities,
      Array.from(rows, (row) => againstTraining[row]),
      0,
    );
    assertClose(
      values,
      weights.toArray().map((row) => row.map((weight, j) => weight * similarities[j])),
      0,
    );
  });
}

test("with a precomputed kernel, a point is its kernel values", () => {
  const { X, y } = moons;
  const model = new SVC({ kernel: "precomputed" }).fit(kernelMatrix(X, null, rbf), y);
  const [point] = kernelMatrix([[0.3, -0.2]], X, rbf).toArray();
  const { rows, values, intercepts } = contributions(model, point);
  assert.deepEqual(plain(rows), [...X.keys()]);
  assertClose([intercepts[0] + sum(values.data)], model.decisionFunction([point]), 1e-12);
});

test("a model without a kernel, or without exact leave-one-out, says so", () => {
  const { X, y } = wave;
  const [ridge, svr, kernelRidge] = [new Ridge(), new SVR(), new KernelRidge()].map((model) =>
    model.fit(X, y),
  );
  assert.deepEqual([ridge, svr, kernelRidge].map(hasKernel), [false, true, true]);
  assert.deepEqual([ridge, svr, kernelRidge].map(hasLeaveOneOut), [false, false, true]);
  assert.throws(() => contributions(ridge, X[0]), { code: "not-supported", message: /Ridge has no kernel/ });
  assert.throws(() => leaveOneOut(svr, X, y, [1]), { code: "not-supported", message: /SVR.*kernel ridge/ });
  assert.throws(() => contributions(svr, [1, 2, 3]), { code: "shape-mismatch" });
  assert.throws(() => spectrumOf(new SVR(), X), { code: "not-fitted" });
});

test("contributions that are each finite, but whose sum overflows, are an error", () => {
  const model = new KernelRidge({ kernel: "rbf", gamma: 1, alpha: 0 }).fit([[0], [1]], [1.7e308, 1.7e308]);
  assert.throws(() => contributions(model, [0.5]), { code: "overflow" });
});
