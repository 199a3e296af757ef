import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { rowOf } from "../../js/core/matrix.js";
import { KernelFeatures, kernelMatrix, Matrix } from "../../js/index.js";
import { currentInstance, dropInstance } from "../../js/wasm/instance.js";
import { assertClose, plain, testReference } from "../support/reference.js";
import { normalRows } from "../support/ridge.js";

const sum = (x, z, term) => x.reduce((total, value, k) => total + term(value, z[k]), 0);
const dot = (x, z) => sum(x, z, (a, b) => a * b);
const FORMULAS = {
  linear: dot,
  poly: (x, z, { gamma, coef0, degree }) => (gamma * dot(x, z) + coef0) ** degree,
  rbf: (x, z, { gamma }) => Math.exp(-gamma * sum(x, z, (a, b) => (a - b) ** 2)),
  laplacian: (x, z, { gamma }) => Math.exp(-gamma * sum(x, z, (a, b) => Math.abs(a - b))),
  sigmoid: (x, z, { gamma, coef0 }) => Math.tanh(gamma * dot(x, z) + coef0),
};
const byFormula = (X, Z, options) => X.map((x) => Z.map((z) => FORMULAS[options.kernel](x, z, options)));
const column = (values) => values.map((value) => [value]);
const rbf = { kernel: "rbf", gamma: 0.5 };

testReference("kernel_matrix", (options, { X, XTest }) => ({
  train: kernelMatrix(X, null, options),
  test: kernelMatrix(XTest, X, options),
}));

testReference("rbf_profiles", ({ distance, gammas }) => ({
  similarity: gammas.map((gamma) => kernelMatrix([[0]], column(distance), { kernel: "rbf", gamma }).data),
}));

test("every kernel follows its formula at any size, and has the same bits by either route", () => {
  const options = fc.record({
    kernel: fc.constantFrom(...Object.keys(FORMULAS)),
    gamma: fc.constantFrom(1e-9, 0.01, 0.7, 30),
    degree: fc.integer({ min: 0, max: 7 }),
    coef0: fc.constantFrom(0, 1, -0.5),
  });
  const size = (max) => fc.integer({ min: 1, max });
  const property = fc.property(options, size(75), size(20), size(9), (kernel, rows, others, cols) => {
    const [X, Z] = [normalRows(rows, cols, 1), normalRows(others, cols, 2)];
    assertClose(kernelMatrix(X, Z, kernel), byFormula(X, Z, kernel), 1e-13);
    assert.deepEqual(kernelMatrix(X, null, kernel), kernelMatrix(X, X, kernel));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a large matrix has the bits of its single rows, and the core never holds all of it", () => {
  const [X, Z] = [normalRows(2999, 3, 1), normalRows(3073, 3, 2)];
  const features = new KernelFeatures({ ...rbf, jitter: 1 });
  dropInstance();
  const [symmetric, general] = [features.fitTransform(X), features.transform(Z)];
  assert.ok(currentInstance().memory.buffer.byteLength < symmetric.data.byteLength / 10);
  X.forEach((row, i) => {
    assert.deepEqual(rowOf(symmetric, i), features.transform([row]).data.with(i, 2));
  });
  for (const [i, row] of Z.entries()) assert.deepEqual(rowOf(general, i), features.transform([row]).data);
});

test("the defaults, and the names of gamma, are scikit-learn's", () => {
  const [X, Z] = [normalRows(3, 4, 1), normalRows(6, 4, 2)];
  assertClose(kernelMatrix(X), byFormula(X, X, { kernel: "linear" }), 1e-15);
  const cubic = { kernel: "poly", gamma: 1 / 4, degree: 3, coef0: 1 };
  assertClose(kernelMatrix(X, Z, { kernel: "poly" }), byFormula(X, Z, cubic), 1e-14);
  const entries = Z.flat();
  const variance = dot(entries, entries) / 24 - (sum(entries, entries, (a) => a) / 24) ** 2;
  for (const [name, gamma] of Object.entries({ auto: 1 / 4, scale: 1 / (4 * variance) })) {
    assertClose(kernelMatrix(X, Z, { ...rbf, gamma: name }), byFormula(X, Z, { ...rbf, gamma }), 1e-14);
  }
  assertClose(
    kernelMatrix([[3]], [[2], [2]], { ...rbf, gamma: "scale" }).data,
    [1 / Math.E, 1 / Math.E],
    1e-15,
  );
});

test("distances lose no digits far from the origin, even in clusters far apart", () => {
  const near = [0, 1, 2.5];
  for (const kernel of [rbf, { kernel: "laplacian", gamma: 0.5 }]) {
    const block = kernelMatrix(column(near), null, kernel).toArray();
    const X = column([1.7e9, -4e12].flatMap((offset) => near.map((value) => offset + value)));
    assert.deepEqual(kernelMatrix(X, null, kernel).toArray(), [
      ...block.map((row) => [...row, 0, 0, 0]),
      ...block.map((row) => [0, 0, 0, ...row]),
    ]);
  }
  assertClose(kernelMatrix([[1.7e9]], [[1.7e9 + 1]], rbf).data, [0.6065306597126334], 2e-16);
});

test("extreme distances and gammas give exact zeros and ones", () => {
  for (const kernel of ["rbf", "laplacian"]) {
    const values = (rows, gamma) => plain(kernelMatrix(column(rows), null, { kernel, gamma }).data);
    assert.deepEqual(values([-1.7e308, 1.7e308], 1), [1, 0, 0, 1]);
    assert.deepEqual(values([0, 1], 1e308), [1, 0, 0, 1]);
    assert.deepEqual(values([0, 1], 1e-308), [1, 1, 1, 1]);
  }
});

test("a kernel function cannot change the caller's rows", () => {
  const X = new Matrix(2, 1, [1, 2]);
  const kernel = (A, B) => {
    const K = kernelMatrix(A, B);
    for (const { data } of [A, B]) data.fill(0);
    return K;
  };
  assert.deepEqual(plain(kernelMatrix(X, null, { kernel }).data), [1, 2, 2, 4]);
  assert.deepEqual(plain(X.data), [1, 2]);
});

const X = column([1, 2]);
for (const [name, args, code, message] of [
  ["other features in Z", [X, [[1, 2]]], "shape-mismatch", /1 column.*2/],
  ["NaN in Z", [X, [[Number.NaN]]], "not-finite", /Z\[0\]\[0\] is NaN/],
  ["options in the place of Z", [X, rbf], "invalid-input", /kernelMatrix\(X, null, options\)/],
  ["an unknown option", [X, null, { sigma: 1 }], "unknown-option", /"sigma"/],
  ["a fractional degree", [X, null, { degree: 1.5 }], "invalid-option", /degree.*1\.5/],
  ["an overflowing product", [[[1e200]]], "overflow", /Scale/],
  ["an overflowing power", [X, X, { kernel: "poly", degree: 900 }], "overflow", /degree/],
  ["a function of the wrong shape", [X, null, { kernel: () => [[1]] }], "shape-mismatch", /1 x 1.*2 x 2/],
  [
    "a function that gives NaN",
    [[[1]], null, { kernel: () => [[Number.NaN]] }],
    "not-finite",
    /kernel\(X, Z\)/,
  ],
  ["an asymmetric function", [X, null, { kernel: () => normalRows(2, 2, 0) }], "invalid-input", /symmetric/],
  ["too many rows", [new Matrix(23171, 1)], "too-large", /23,171 rows/],
]) {
  test(`kernelMatrix: ${name} gets a clear error, and the next call works`, () => {
    assert.throws(() => kernelMatrix(...args), { name: "KernelscopeError", code, message });
    assert.deepEqual(plain(kernelMatrix(X).data), [1, 2, 2, 4]);
  });
}

test("kernel features are the kernel matrix, with jitter in fitTransform only", () => {
  const [train, held] = [normalRows(9, 2, 1), normalRows(3, 2, 2)];
  const features = new KernelFeatures({ gamma: "scale", jitter: 0.25 });
  const options = { kernel: "rbf", gamma: "scale" };
  const K = kernelMatrix(train, null, options).toArray();
  assert.deepEqual(
    features.fitTransform(train).toArray(),
    K.map((row, i) => row.with(i, 1.25)),
  );
  assert.deepEqual(features.transform(train).toArray(), K);
  assert.deepEqual(features.transform(held), kernelMatrix(held, train, options));
  assert.throws(() => new KernelFeatures({ kernel: "precomputed" }).fit(K), { code: "invalid-option" });
});

test("kernel features that cannot be computed leave the earlier fit in place", () => {
  const features = new KernelFeatures({ kernel: "linear" }).fit(X);
  assert.throws(() => features.fitTransform([[1e200]]), { code: "overflow" });
  assert.deepEqual(plain(features.transform([[3]]).data), [3, 6]);
});
