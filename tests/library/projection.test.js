import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { kernelMatrix, PCA, StandardScaler } from "../../js/index.js";
import { assertClose, plain, testReference } from "../support/reference.js";
import { normalRows } from "../support/ridge.js";

const mapCells = (X, change) => X.map((row) => row.map(change));
const columnsOf = (X) => X[0].map((_, j) => X.map((row) => row[j]));
const fromColumns = (...columns) => columnsOf(columns);
const diagonal = (values) => values.map((value, i) => values.map((_, j) => (i === j ? value : 0)));

testReference("standard_scaler", (options, { X, XTest }) => {
  const scaler = new StandardScaler(options).fit(X);
  return { mean: scaler.mean, scale: scaler.scale, transform_head: scaler.transform(XTest.slice(0, 5)) };
});

testReference("pca", ({ standardize, ...options }, { X, XTest }) => {
  const pca = new PCA(options).fit(standardize ? new StandardScaler().fitTransform(X) : X);
  const scores = pca.transform(XTest.slice(0, 5));
  return {
    components: pca.components,
    explained_variance: pca.explainedVariance,
    explained_variance_ratio: pca.explainedVarianceRatio,
    transform_head: scores,
    inverse_transform_head: pca.inverseTransform(scores),
  };
});

test("the scaler tells a constant column from a tiny one and from a distant one", () => {
  const tiny = [0, 1e-12, 2e-12, 3e-12, 4e-12, 5e-12, 6e-12];
  const X = tiny.map((value, i) => [0.1, value, 1e9 + i, i % 2 ? 0.3 : 0.1 + 0.2]);
  const scaler = new StandardScaler().fit(X);
  const ratios = [1, 2e-12, 2, 1].map((scale, j) => scaler.scale[j] / scale);
  assertClose(ratios, [1, 1, 1, 1], 1e-15);
  assertClose(scaler.transform([X[0]]).data, [0, -1.5, -1.5, 0], 1e-15);
  assertClose(scaler.transform([[0.2, 3e-12, 1e9 + 3, 0.3]]).data, [0.1, 0, 0, 0], 1e-15);
});

test("the scaler's output does not depend on the unit, even where squares overflow or vanish", () => {
  const X = normalRows(21, 3, 1);
  for (const unit of [1e-300, 1e-170, 1e170, 1e300]) {
    const scaled = new StandardScaler().fitTransform(mapCells(X, (value) => value * unit));
    assertClose(scaled, new StandardScaler().fitTransform(X), 1e-15);
  }
});

test("the scaler can leave out either step, and is undone by inverseTransform", () => {
  const X = fromColumns([1, 5], [7, 7], [-6, 0]);
  for (const [withMean, withStd, firstRow] of [
    [true, true, [-1, 0, -1]],
    [true, false, [-2, 0, -3]],
    [false, true, [0.5, 7, -2]],
    [false, false, X[0]],
  ]) {
    const scaler = new StandardScaler({ withMean, withStd });
    const scaled = scaler.fitTransform(X);
    assert.deepEqual(plain(scaled)[0], firstRow);
    assert.deepEqual(plain(scaler.inverseTransform(scaled)), X);
  }
});

test("components are orthonormal, and scores uncorrelated and complete, at any shape and rank", () => {
  const size = fc.integer({ min: 1, max: 40 });
  const property = fc.property(size, size, size, fc.nat(), (rows, cols, rank, seed) => {
    const X = plain(kernelMatrix(normalRows(rows, rank, seed), normalRows(cols, rank, seed + 1)));
    const pca = new PCA();
    const scores = pca.fitTransform(X);
    const variances = plain(pca.explainedVariance);
    assertClose(kernelMatrix(pca.components), diagonal(variances.map(() => 1)), 1e-13);
    const squares = variances.map((variance) => variance * (rows - 1));
    assertClose(kernelMatrix(columnsOf(plain(scores))), diagonal(squares), 1e-13);
    assert.deepEqual(
      variances,
      variances.toSorted((a, b) => b - a),
    );
    assertClose(pca.inverseTransform(scores), X, 1e-13);
    assert.deepEqual(pca.transform(X), scores);
    for (const row of plain(pca.components)) assert.ok(Math.max(...row) > -Math.min(...row) - 1e-12);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a few components are the first of all of them, tall or wide, however small their variance", () => {
  for (const [rows, cols] of [
    [50, 9],
    [9, 50],
  ]) {
    for (const decay of [1, 0.3, 1e-3]) {
      const turn = new PCA().fit(normalRows(cols + 1, cols, 2)).components;
      const X = kernelMatrix(
        mapCells(normalRows(rows, cols, 1), (value, j) => value * decay ** j),
        turn,
      );
      const all = new PCA().fit(X);
      for (const nComponents of [1, 2, 3]) {
        const few = new PCA({ nComponents }).fit(X);
        assertClose(few.components, plain(all.components).slice(0, nComponents), 1e-12);
        const ratios = few.explainedVarianceRatio.map((share, k) => share / all.explainedVarianceRatio[k]);
        assertClose(ratios, Array(nComponents).fill(1), 1e-12);
      }
    }
  }
});

test("PCA far from the origin finds the same axes", () => {
  const second = [0, 3, 6, 6, 9, 2, 2, 5, 8, 8, 1, 4, 4, 7, 10];
  const pca = new PCA().fit([...second, ...second].map((value, i) => [1e9 + (i % 5), 1e9 + value]));
  assertClose(pca.explainedVariance, [10.903620466142526, 0.13086229247816933], 1e-12);
  const [c, s] = [0.42415539624972365, 0.9055894212236801];
  assertClose(pca.components.data, [c, s, s, -c], 1e-12);
});

test("PCA copes with zero and constant columns, and with no variance at all", () => {
  const pca = new PCA({ nComponents: 2 });
  const scores = pca.fitTransform(fromColumns([3, 5, 10], [0, 0, 0], [1, 1, 1]));
  assertClose(pca.explainedVarianceRatio, [1, 0], 1e-15);
  assertClose(plain(pca.components)[0], [1, 0, 0], 1e-15);
  assertClose(scores, fromColumns([-3, -1, 4], [0, 0, 0]), 1e-15);

  pca.fit(Array(3).fill([0.1, 0.7]));
  assert.deepEqual([plain(pca.explainedVariance), plain(pca.explainedVarianceRatio)].flat(), [0, 0, 0, 0]);
  assertClose(kernelMatrix(pca.components), diagonal([1, 1]), 1e-15);
});

test("a component's largest entry is positive, whatever the order of the rows", () => {
  const X = fromColumns([1, 4, 2, -3], [2, 1, 7, 0]);
  const [c, s] = [0.6525563374413565, 0.7577402104053357];
  for (const rows of [X, X.toReversed()]) {
    const pca = new PCA().fit(rows);
    assertClose(pca.components.data, [c, s, s, -c], 1e-14);
    assertClose(pca.transform([X[0]]).data, [-0.3788701052026675, 0.32627816872067805], 1e-14);
  }
  // Two scaled columns always give entries of equal size.
  for (let seed = 0; seed < 20; seed++) {
    const scaled = plain(new StandardScaler().fitTransform(normalRows(12, 2, seed)));
    assertClose(new PCA().fit(scaled).components, new PCA().fit(scaled.toReversed()).components, 1e-11);
  }
});

test("PCA's axes and shares do not depend on the unit", () => {
  const X = normalRows(15, 4, 1);
  const usual = new PCA().fit(X);
  for (const unit of [1e-200, 1e150]) {
    const pca = new PCA().fit(mapCells(X, (value) => value * unit));
    assertClose(pca.components, usual.components, 1e-13);
    assertClose(pca.explainedVarianceRatio, usual.explainedVarianceRatio, 1e-14);
  }
});

const X = normalRows(3, 4, 1);
const huge = fromColumns([-1.7e308, 1.7e308], [0, 1], [0, 1], [0, 1]);
for (const [name, model, misuse, code, message] of [
  [
    "more components than rows",
    new PCA({ nComponents: 3 }),
    (m) => m.fit(X.slice(1)),
    "invalid-option",
    /at most 2/,
  ],
  [
    "scores of another width",
    new PCA({ nComponents: 2 }),
    (m) => m.inverseTransform(X),
    "shape-mismatch",
    /4 columns.*2/,
  ],
  ["a variance that overflows", new PCA(), (m) => m.fit([[-1e200], [1e200]]), "overflow", /Scale/],
  ["a range that overflows", new StandardScaler(), (m) => m.fit(huge), "overflow", /overflowed/],
  ["a result that overflows", new StandardScaler(), (m) => m.transform(huge), "overflow", /overflowed/],
  [
    "an inverse before a fit",
    new StandardScaler(),
    (m) => m.clone().inverseTransform(X),
    "not-fitted",
    /Call fit/,
  ],
]) {
  test(`${model.constructor.name}: ${name} gets a clear error, and the fit is kept`, () => {
    const before = model.fitTransform(X);
    assert.throws(() => misuse(model), { name: "KernelscopeError", code, message });
    assert.deepEqual(model.transform(X), before);
  });
}
