import assert from "node:assert/strict";
import { test } from "node:test";
import { OneHotEncoder, PolynomialFeatures, RandomState, SimpleImputer } from "../../js/index.js";
import { assertClose, plain, testReference } from "../support/reference.js";

const _ = Number.NaN;
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

testReference("polynomial_features", (params, { X }) => {
  const model = new PolynomialFeatures(params).fit(X);
  return { powers: model.powers, transform: model.transform(X) };
});

test("weighted polynomial features have the polynomial kernel as their dot product", () => {
  const random = new RandomState(1);
  for (const features of [1, 2, 5]) {
    const X = [0, 1, 2].map(() => plain(random.uniform(-1, 1, features)));
    for (const degree of [0, 1, 2, 3, 10]) {
      for (const [gamma, coef0] of [
        [1, 1],
        [0.3, 2],
        [2, 0],
      ]) {
        const rows = new PolynomialFeatures({ degree, weighting: "kernel", gamma, coef0 })
          .fitTransform(X)
          .toArray();
        const kernel = X.map((x) => X.map((z) => (gamma * dot(x, z) + coef0) ** degree));
        assertClose(
          rows.map((x) => rows.map((z) => dot(x, z))),
          kernel,
          1e-13,
        );
      }
    }
  }
});

test("a range of degrees gives the quadratic kernel's three features", () => {
  const model = new PolynomialFeatures({ degree: [2, 2], includeBias: false, weighting: "kernel", coef0: 0 });
  assertClose(model.fitTransform([[2, 3]]), [[4, 6 * Math.SQRT2, 9]], 1e-15);
  assert.deepEqual(model._featureNames(["a", "b"]), ["a^2", "a b", "b^2"]);
});

test("interactions stop at the number of features", () => {
  const model = new PolynomialFeatures({ degree: 9, interactionOnly: true }).fit([[2, 3]]);
  assert.deepEqual(model._featureNames(["a", "b"]), ["1", "a", "b", "a b"]);
});

test("each imputing strategy learns from the known training values", () => {
  const X = [
    [1, 7, _],
    [_, 7, 4],
    [2, 5, 4],
    [9, 5, 1],
    [_, _, _],
  ];
  for (const [strategy, statistics] of Object.entries({
    mean: [4, 6, 3],
    median: [2, 6, 4],
    most_frequent: [1, 5, 4],
    constant: [-1, -1, -1],
  })) {
    const model = new SimpleImputer({ strategy, fillValue: -1 }).fit(X);
    assert.deepEqual(plain(model.statistics), statistics);
    assert.deepEqual(
      plain(
        model.transform([
          [_, _, _],
          [0, 8, 0],
        ]),
      ),
      [statistics, [0, 8, 0]],
    );
    assert.deepEqual(model.warnings, []);
  }
});

test("imputing leaves a constant column exactly constant", () => {
  assert.deepEqual(
    plain(new SimpleImputer().fitTransform([[0.1], [0.1], [0.1], [_]]).data),
    Array(4).fill(0.1),
  );
});

test("a column with no known value is dropped or filled, with a warning", () => {
  const X = [
    [_, 1],
    [_, 3],
  ];
  const dropping = new SimpleImputer().fit(X);
  assert.deepEqual(plain(dropping.transform([[5, _]])), [[2]]);
  assert.deepEqual(plain(dropping.statistics), [_, 2]);
  assert.deepEqual(dropping._featureNames(["a", "b"]), ["b"]);
  assert.match(dropping.warnings[0].message, /Column 0 has no known value.*drops it/);
  assert.deepEqual(plain(new SimpleImputer({ keepEmptyFeatures: true }).fitTransform(X)), [
    [0, 1],
    [0, 3],
  ]);
  const lone = new SimpleImputer();
  assert.deepEqual(plain(lone.fitTransform([[_]])), [[0]]);
  assert.match(lone.warnings[0].message, /fills in 0/);
});

const CATEGORIES = [
  [10, 1],
  [2, 0],
  [-1, 1],
];

test("levels are encoded in numeric order, and an unseen one as zeros", () => {
  const model = new OneHotEncoder().fit(CATEGORIES);
  assert.deepEqual(plain(model.categories), [
    [-1, 2, 10],
    [0, 1],
  ]);
  assert.deepEqual(
    plain(
      model.transform([
        [10, 0],
        [3, 1],
        [-1, 2],
      ]),
    ),
    [
      [0, 0, 1, 1, 0],
      [0, 0, 0, 0, 1],
      [1, 0, 0, 0, 0],
    ],
  );
});

test("drop leaves out a first level", () => {
  for (const [drop, names, row] of [
    ["first", ["a_2", "a_10", "b_1"], [1, 0, 1]],
    ["if_binary", ["a_-1", "a_2", "a_10", "b_1"], [0, 1, 0, 1]],
  ]) {
    const model = new OneHotEncoder({ drop }).fit(CATEGORIES);
    assert.deepEqual(model._featureNames(["a", "b"]), names);
    assert.deepEqual(plain(model.transform([[2, 1]])), [row]);
  }
});

test("the limits are met exactly", () => {
  const levels = Array.from({ length: 1001 }, (_, i) => [i]);
  assert.equal(new OneHotEncoder().fitTransform(levels.slice(1)).cols, 1000);
  assert.throws(() => new OneHotEncoder().fit(levels), {
    code: "too-large",
    message: /1,001 distinct values/,
  });
  const linear = new PolynomialFeatures({ degree: 1 });
  assert.equal(linear.fitTransform([Array(99_999).fill(1)]).cols, 100_000);
  assert.throws(() => linear.fit([Array(100_000).fill(1)]), { code: "too-large", message: /100,000 terms/ });
});

test("bad input to a transformer is named", () => {
  const wide = [Array(30).fill(1)];
  for (const [call, code, message] of [
    [
      () => new PolynomialFeatures({ degree: 100 }).fit(wide),
      "too-large",
      /degree 100 on 30 features.*"poly"/,
    ],
    [() => new PolynomialFeatures({ degree: [3, 2] }), "invalid-option", /lowest, highest/],
    [() => new PolynomialFeatures({ degree: 0, includeBias: false }).fit(wide), "invalid-option", /no terms/],
    [() => new PolynomialFeatures().fitTransform([[1e200]]), "overflow", /Scale the features/],
    [() => new PolynomialFeatures().fit([[_]]), "not-finite", /SimpleImputer/],
    [() => new PolynomialFeatures().powers, "not-fitted", /fit first/],
    [() => new SimpleImputer({ strategy: "mode" }), "invalid-option", /"most_frequent"/],
    [() => new SimpleImputer().fit([[Infinity]]), "not-finite", /X\[0\]\[0\] is Infinity/],
    [() => new SimpleImputer().fit([[null]]), "invalid-input", /missing value as NaN/],
    [() => new OneHotEncoder().fit([[_]]), "not-finite", /SimpleImputer/],
    [() => new OneHotEncoder().fit(CATEGORIES).transform([[1]]), "shape-mismatch", /expects 2/],
    [
      () =>
        new OneHotEncoder({ handleUnknown: "error" }).fit(CATEGORIES).transform([
          [2, 0],
          [2, 5],
        ]),
      "unknown-level",
      /X\[1\]\[1\] is 5/,
    ],
  ]) {
    assert.throws(call, { name: "KernelscopeError", code, message });
  }
});

test("a saved state whose parts disagree is refused", () => {
  for (const [Class, damage] of [
    [SimpleImputer, { kept: [0, 2] }],
    [SimpleImputer, { kept: [1, 0] }],
    [OneHotEncoder, { counts: [3, 3] }],
    [OneHotEncoder, { counts: [4, 1] }],
  ]) {
    const saved = new Class().fit(CATEGORIES).toJSON();
    assert.deepEqual(Class._restore(saved).toJSON(), saved);
    assert.throws(() => Class._restore({ ...saved, state: { ...saved.state, ...damage } }), {
      code: "damaged-model",
    });
  }
});
