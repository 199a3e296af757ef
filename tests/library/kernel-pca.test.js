import assert from "node:assert/strict";
import { test } from "node:test";
import { KernelPCA, kernelMatrix, makeCircles, PCA, Pipeline, RidgeClassifier } from "../../js/index.js";
import { assertClose, testReference } from "../support/reference.js";
import { normalRows, warningCodes } from "../support/ridge.js";

const X = normalRows(40, 3, 0);
const sizes = (matrix) => matrix.toArray().map((row) => row.map(Math.abs));

testReference("kernel_pca", (params, data) => {
  const model = new KernelPCA(params).fit(data.X);
  const components = model.transform(data.XTest.slice(0, 5));
  return {
    eigenvalues: model.eigenvalues,
    transform_head: components,
    inverse_head: params.fitInverseTransform && model.inverseTransform(components),
  };
});

test("with the linear kernel it is PCA, up to signs", () => {
  const [kernel, plain] = [new KernelPCA(), new PCA()];
  assertClose(sizes(kernel.fitTransform(X)), sizes(plain.fitTransform(X)), 1e-12);
  assertClose(kernel.explainedVarianceRatio, plain.explainedVarianceRatio, 1e-12);
});

test("fitTransform gives the bits of transform, and a zero or negative eigenvalue gives zeros", () => {
  const cases = [
    [{ nComponents: 5 }, X],
    [{ kernel: "sigmoid", gamma: 2, nComponents: 40 }, X],
    [{ kernel: "-sum((x - z)^2)^2", nComponents: 39 }, X],
    [{ kernel: "rbf" }, X.map(() => X[0])],
    [{ nComponents: 2 }, Array(200).fill([0.1, 7.3])],
    [{ nComponents: 3, fitInverseTransform: true }, [X[0]]],
  ];
  for (const [params, rows] of cases) {
    const model = new KernelPCA(params);
    const components = model.fitTransform(rows);
    assert.deepEqual(components, model.transform(rows));
    assert.equal(model.eigenvalues.at(-1), 0);
    assert.ok(components.toArray().every((row) => row.at(-1) === 0 && row.every(Number.isFinite)));
    assert.ok(warningCodes(model).includes("empty-components"));
  }
});

test("a default gamma is fixed by the training rows, for the way back too", () => {
  for (const gamma of [null, "scale"]) {
    const options = { kernel: "rbf", nComponents: 5, fitInverseTransform: true };
    const model = new KernelPCA({ ...options, gamma }).fit(X);
    const fixed = new KernelPCA({ ...options, gamma: model.gamma }).fit(X);
    const [got, wanted] = [model, fixed].map((one) => one.inverseTransform(one.transform([[9, 0, -1]])));
    assert.deepEqual(got, wanted);
    if (gamma === null) assert.equal(model.gamma, 1 / 3);
  }
});

test("a few components of many rows are those of the full decomposition, repeated eigenvalues too", () => {
  const ring = Array.from({ length: 240 }, (_, i) => [Math.cos, Math.sin].map((f) => f((Math.PI * i) / 120)));
  const cloud = normalRows(240, 3, 1);
  const cases = [
    [{ kernel: "rbf", gamma: 2 }, ring],
    [{ kernel: "rbf", gamma: 1e6 }, cloud],
    [{ kernel: "rbf", gamma: 30 }, cloud],
    [{ kernel: "sigmoid" }, cloud],
    [{ kernel: "poly" }, cloud],
  ];
  for (const [params, rows] of cases) {
    const [few, all] = [4, 240].map((nComponents) => new KernelPCA({ ...params, nComponents }).fit(rows));
    assertClose(few.eigenvalues, all.eigenvalues.slice(0, 4), 1e-12);
    const scaled = few.eigenvectors
      .toArray()
      .map((row) => row.map((v, k) => v * Math.sqrt(few.eigenvalues[k])));
    assertClose(few.transform(rows), scaled, 1e-10);
  }
});

test("a precomputed kernel gives the same components, but no way back", () => {
  const K = kernelMatrix(X, null, { kernel: "rbf" });
  const given = new KernelPCA({ kernel: "precomputed", nComponents: 3 });
  assertClose(given.fitTransform(K), new KernelPCA({ kernel: "rbf", nComponents: 3 }).fitTransform(X), 1e-12);
  assert.throws(() => given.inverseTransform([[0, 0, 0]]), /fitInverseTransform: true/);
  assert.throws(() => given.clone({ fitInverseTransform: true }).fit(K), { code: "invalid-option" });
});

test("in a pipeline it lets a linear model part two circles", () => {
  const { X: rows, y } = makeCircles({ nSamples: 200, factor: 0.3, noise: 0.05, randomState: 0 });
  const model = new Pipeline([
    new KernelPCA({ kernel: "rbf", gamma: 2, nComponents: 3 }),
    new RidgeClassifier(),
  ]);
  assert.equal(model.fit(rows, y).score(rows, y), 1);
});
