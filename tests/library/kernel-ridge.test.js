import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import {
  geomspace,
  KernelRidge,
  KernelRidgeClassifier,
  kernelMatrix,
  loadDataset,
  Matrix,
  Ridge,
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

const KERNELS = [
  { kernel: "linear" },
  { kernel: "poly", degree: 3, gamma: 0.3 },
  { kernel: "rbf", gamma: 0.5 },
  { kernel: "rbf", gamma: 1e-6 },
  { kernel: "rbf", gamma: 1e4 },
  { kernel: "laplacian", gamma: 0.5 },
  { kernel: "sigmoid", gamma: 0.5, coef0: -1 },
];
const rbf = { kernel: "rbf", gamma: 0.5 };
const column = (values) => values.map((value) => [value]);
const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

testReference("kernel_ridge", ({ threshold, ...params }, data, item) => {
  if (threshold)
    return planeResults(new KernelRidgeClassifier({ ...params, coding: "zero-one" }), data, item.data);
  const model = new KernelRidge(params).fit(data.X, data.y);
  const predict = model.predict(data.XTest);
  return { predict, dual_coef: model.dualCoef, test_rmse: data.yTest && rmse(predict, data.yTest) };
});

/** (K + alpha I) a = y must hold to within the rounding of its own terms. */
function assertSolves(kernel, alpha, X, y) {
  const { dualCoef } = new KernelRidge({ ...kernel, alpha }).fit(X, y);
  const K = kernelMatrix(X, null, kernel).toArray();
  const residuals = K.map((row, i) =>
    row.reduce((sum, k, j) => sum + k * dualCoef[j], alpha * dualCoef[i] - y[i]),
  );
  const norm = alpha + largest(K.map((row) => row.reduce((sum, k) => sum + Math.abs(k), 0)));
  const error = largest(residuals) / (norm * largest(dualCoef));
  assert.ok(error < 1e-14, `${JSON.stringify(kernel)} at alpha ${alpha}: backward error ${error}`);
}

test("the coefficients solve their equations, at any size", () => {
  const alphas = fc.constantFrom(1e-6, 0.01, 1e3);
  const sizes = fc.integer({ min: 1, max: 70 });
  const property = fc.property(
    fc.constantFrom(...KERNELS),
    alphas,
    sizes,
    fc.nat(),
    (kernel, alpha, rows, seed) => {
      const X = normalRows(rows, 3, seed);
      assertSolves(kernel, alpha, X, smoothTarget(X));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("on many rows, where iteration takes over from Cholesky, they do so as well", () => {
  const X = normalRows(701, 3, 2);
  for (const kernel of KERNELS.slice(0, -1)) {
    for (const alpha of [1e-4, 0.3, 1e3]) assertSolves(kernel, alpha, X, smoothTarget(X));
  }
  assert.equal(largest(new KernelRidge(rbf).fit(X, Array(701).fill(0)).dualCoef), 0);
});

test("the linear kernel is ridge without an intercept", () => {
  const [X, XTest] = [normalRows(30, 4, 1), normalRows(5, 4, 2)];
  const predictions = (model) => model.fit(X, smoothTarget(X)).predict(XTest);
  assertClose(predictions(new KernelRidge()), predictions(new Ridge({ fitIntercept: false })), 1e-13);
});

test("a named, a precomputed and a function kernel give the same bits", () => {
  const [X, XTest] = [normalRows(30, 4, 1), normalRows(5, 4, 2)];
  const y = smoothTarget(X);
  const named = new KernelRidge(rbf).fit(X, y).predict(XTest);
  const precomputed = new KernelRidge({ kernel: "precomputed" }).fit(kernelMatrix(X, null, rbf), y);
  assert.deepEqual(precomputed.predict(kernelMatrix(XTest, X, rbf)), named);
  assert.deepEqual(
    new KernelRidge({ kernel: (A, B) => kernelMatrix(A, B, rbf) }).fit(X, y).predict(XTest),
    named,
  );
});

test("the classifier is a regression for each class, and returns the labels as given", () => {
  const { X, y } = loadDataset("iris");
  const model = new KernelRidgeClassifier(rbf).fit(X, y);
  const decisions = model.decisionFunction(X).toArray();
  plain(model.classes).forEach((label, code) => {
    const signs = Array.from(y, (other) => (other === label ? 1 : -1));
    assertClose(
      decisions.map((row) => row[code]),
      new KernelRidge(rbf).fit(X, signs).predict(X),
      1e-13,
    );
  });
  assert.deepEqual(
    plain(model.predict(X)),
    decisions.map((row) => model.classes[row.indexOf(Math.max(...row))]),
  );
});

test("every point of the path along alpha is an ordinary fit", () => {
  const alphas = [...geomspace(1e-3, 100, 9)];
  for (const rows of [1, 2, 5, 33, 130]) {
    const X = normalRows(rows, 3, rows);
    const data = { X, y: smoothTarget(X), XHeldOut: normalRows(7, 3, 0) };
    for (const kernel of KERNELS) {
      assertPathMatchesFits(new KernelRidge(kernel), data, alphas, 1e-9);
      assertPathMatchesFits(new KernelRidge(kernel), data, [1, 0.01], 0);
    }
  }
});

test("the path serves classes, repeated rows, tiny alphas and odd targets", () => {
  const alphas = [1, 0, 1e-14, 0.1, 1, 1e-3, 10, 1e-9, 0.01];
  const distinct = normalRows(40, 2, 3);
  const [X, XHeldOut] = [[...distinct, ...distinct.slice(0, 5)], normalRows(7, 2, 0)];
  for (const scale of [1, 0, 1e-200, 1e100]) {
    const y = smoothTarget(X).map((value) => value * scale);
    assertPathMatchesFits(
      new KernelRidge({ kernel: "rbf", gamma: "scale" }),
      { X, y, XHeldOut },
      alphas,
      1e-10,
    );
  }
  for (const classes of [2, 3]) {
    const y = X.map((_, i) => "abc"[i % classes]);
    assertPathMatchesFits(
      new KernelRidgeClassifier({ ...rbf, coding: "zero-one" }),
      { X, y, XHeldOut },
      alphas,
      1e-10,
    );
  }
  const given = {
    X: kernelMatrix(X, null, rbf),
    y: smoothTarget(X),
    XHeldOut: kernelMatrix(XHeldOut, X, rbf),
  };
  assertPathMatchesFits(new KernelRidge({ kernel: "precomputed" }), given, alphas, 1e-10);
});

test("Unix times as a feature lose no digits", () => {
  const X = column([0, 1, 2, 3, 4, 5].map((second) => 1.7e9 + second));
  const model = new KernelRidge({ ...rbf, alpha: 0.01 }).fit(X, [0, 1, 0, -1, 0, 1]);
  assertClose(model.predict([[1.7e9 + 1.5], [1.7e9 + 3]]), [0.7340380852824775, -0.9874312575438403], 1e-12);
});

test("repeated rows at alpha 0 give the minimum-norm fit, and a warning", () => {
  const model = new KernelRidge({ kernel: "rbf", gamma: 1, alpha: 0 }).fit(
    column([0, 1, 1, 2]),
    [0, 1, 3, 0],
  );
  assertClose(model.predict(column([0, 1, 0.5])), [0, 2, 1.2513585110035121], 1e-12);
  assert.deepEqual(warningCodes(model), ["ill-conditioned"]);
  assert.match(model.warnings[0].message, /rank 3 of 4.*Raise alpha/);
});

test("a kernel that rounding or its nature makes indefinite gives a warning", () => {
  const x = Array.from({ length: 41 }, (_, i) => i / 4 - 5);
  const warningsOf = (options) => warningCodes(new KernelRidge(options).fit(column(x), x.map(Math.sin)));
  assert.deepEqual(warningsOf({ kernel: "poly", degree: 12, gamma: 1, alpha: 1e-10 }), ["ill-conditioned"]);
  assert.deepEqual(warningsOf({ kernel: "sigmoid", gamma: 1, coef0: -2, alpha: 0.01 }), [
    "not-positive-definite",
  ]);
  assert.deepEqual(warningsOf({ ...rbf, alpha: 1e-6 }), []);
});

test("a fit by any route stays within 5 n^2 bytes, and leaves earlier results alive", () => {
  const small = new KernelRidge(rbf).fit(column([0, 1, 2]), [1, 2, 3]);
  const kept = small.predict(column([0.5, 1.5]));
  const copies = [plain(kept), plain(small.dualCoef)];
  const X = normalRows(1800, 2, 1);
  for (const alpha of [1e-6, 1e-3, 1]) {
    dropInstance();
    new KernelRidge({ ...rbf, alpha }).fit(X, smoothTarget(X));
    const bytes = currentInstance().memory.buffer.byteLength;
    assert.ok(bytes > 4 * 1800 ** 2 && bytes < 5 * 1800 ** 2 + 2 ** 20, `${bytes} bytes`);
  }
  assert.deepEqual([plain(kept), plain(small.dualCoef)], copies);
});

test("a large fit solves its equations to rounding at any alpha, with or without weights", () => {
  const X = normalRows(801, 2, 1);
  const y = smoothTarget(X);
  const uneven = Array.from(y, (_, i) => 1 + (i % 7));
  for (const sampleWeight of [null, uneven]) {
    // From where single precision serves as a start to where it cannot.
    for (const alpha of [1e-2, 1e-4, 1e-5, 1e-6, 1e-8]) {
      const model = new KernelRidge({ ...rbf, alpha }).fit(X, y, { sampleWeight });
      const a = model.dualCoef;
      const left = model
        .predict(X)
        .map((fitted, i) => fitted + (alpha * a[i]) / (sampleWeight?.[i] ?? 1) - y[i]);
      const size = a.reduce((sum, value) => sum + Math.abs(value), 0);
      assert.ok(Math.max(...left.map(Math.abs)) < 4 * Number.EPSILON * size, `alpha ${alpha}`);
      assert.deepEqual(warningCodes(model), []);
    }
  }
});

test("the model keeps its own copy of the training rows", () => {
  const X = new Matrix(3, 1, [0, 1, 2]);
  const model = new KernelRidge(rbf).fit(X, [1, 2, 3]);
  const before = model.predict([[0.5]]);
  X.data.fill(9);
  assert.deepEqual(model.predict([[0.5]]), before);
});

const manyRows = (n) => [
  new Matrix(
    n,
    1,
    Float64Array.from({ length: n }, (_, i) => i),
  ),
  Int32Array.from({ length: n }, (_, i) => i % 2),
];
const [X, y] = [
  [
    [0, 1],
    [1, 0],
    [2, 2],
  ],
  [0, 1, 1],
];

for (const Model of [KernelRidge, KernelRidgeClassifier]) {
  for (const [name, misuse, code, message] of [
    ["ragged rows", (model) => model.fit([[0, 1], [1], [2, 2]], y), "ragged-rows", /X\[1\] has 1 value/],
    [
      "NaN in X",
      (model) =>
        model.fit(
          [
            [0, 1],
            [1, Number.NaN],
            [2, 2],
          ],
          y,
        ),
      "not-finite",
      /X\[1\]\[1\] is NaN/,
    ],
    ["NaN in y", (model) => model.fit(X, [0, Number.NaN, 1]), "not-finite", /y\[1\] is NaN/],
    ["a length mismatch", (model) => model.fit(X, [0, 1]), "length-mismatch", /2 values.*3 rows/],
    ["no rows", (model) => model.fit([], []), "invalid-input", /0 rows/],
    ["an unknown option", () => new Model({ gama: 1 }), "unknown-option", /"gama".*"gamma"/],
    ["an unknown kernel", () => new Model({ kernel: "gauss" }), "invalid-option", /"gauss".*"rbf"/],
    ["a negative alpha", () => new Model({ alpha: -1 }), "invalid-option", /alpha.*-1/],
    ["a gamma of 0", () => new Model({ gamma: 0 }), "invalid-option", /gamma.*0/],
    ["predicting before fitting", (model) => model.clone().predict(X), "not-fitted", /Call fit/],
    ["other columns", (model) => model.predict([[1]]), "shape-mismatch", /1 column.*expects 2/],
    [
      "overflow",
      (model) => model.clone({ kernel: "poly", degree: 900, gamma: 9 }).fit(X, y),
      "overflow",
      /Scale/,
    ],
    [
      "a kernel that is not square",
      (model) => model.clone({ kernel: "precomputed" }).fit(X, y),
      "shape-mismatch",
      /3 x 2/,
    ],
    ...[16384, 23171, 32768].map((n) => [
      `${n} rows`,
      (model) => model.fit(...manyRows(n)),
      "too-large",
      new RegExp(`${n.toLocaleString("en-US")} rows`),
    ]),
  ]) {
    test(`${Model.name}: ${name} gets a clear error, and the next call works`, () => {
      const model = new Model(rbf).fit(X, y);
      const before = model.predict(X);
      assert.throws(() => misuse(model), { name: "KernelscopeError", code, message });
      assert.deepEqual(model.predict(X), before);
      assert.deepEqual(model.fit(X, y).predict(X), before);
    });
  }
}
