// The machines that are set by nu, held to the ones that they are equivalent to.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  crossValScore,
  GridSearchCV,
  makeMoons,
  NuSVC,
  NuSVR,
  OneClassSVM,
  Pipeline,
  StandardScaler,
  SVC,
  SVR,
} from "../../js/index.js";
import { assertClose } from "../support/reference.js";
import { noisyProblem } from "../support/svm.js";

const tol = 1e-9;
const sum = (values) => values.reduce((total, value) => total + value, 0);

// Solved whole, by working sets, and with a cache so small that the problem is shrunk.
for (const [rows, cacheSize] of [
  [60, 200],
  [300, 200],
  [900, 0.2],
]) {
  const { X, target, labels } = noisyProblem({ rows, seed: rows, repeats: 4 });
  const shared = { gamma: 0.5, tol, cacheSize };

  test(`NuSVC on ${rows} rows is the SVC whose C is its largest coefficient`, () => {
    const model = new NuSVC({ ...shared, nu: 0.45 }).fit(X, labels);
    const sizes = model.dualCoef.data.map(Math.abs);
    const C = Math.max(...sizes);
    const twin = new SVC({ ...shared, C }).fit(X, labels);
    assert.ok(model.converged);
    assertClose(sum(sizes) / C, 0.45 * rows, 1e-10);
    assertClose(model.decisionFunction(X), twin.decisionFunction(X), 1e-7);
    assertClose(model.objective, twin.objective, 1e-7);
  });

  test(`NuSVR on ${rows} rows is the SVR with the epsilon that it found`, () => {
    const model = new NuSVR({ ...shared, C: 2, nu: 0.3 }).fit(X, target);
    const twin = new SVR({ ...shared, C: 2, epsilon: model.epsilon }).fit(X, target);
    assert.ok(model.converged);
    assertClose(sum(model.dualCoef.map(Math.abs)), 2 * 0.3 * rows, 1e-10);
    assertClose(model.predict(X), twin.predict(X), 1e-7);
  });

  test(`OneClassSVM on ${rows} rows meets the optimality conditions`, () => {
    const model = new OneClassSVM({ ...shared, nu: 0.21 }).fit(X);
    const coefs = new Map(Array.from(model.support, (row, column) => [row, model.dualCoef[column]]));
    assertClose(sum(model.dualCoef), 0.21 * rows, 1e-12);
    model.decisionFunction(X).forEach((value, row) => {
      if (coefs.has(row)) assert.ok(value < 2 * tol && coefs.get(row) <= 1);
      if (coefs.get(row) !== 1) assert.ok(value > -2 * tol);
    });
  });
}

const { X, target, labels } = noisyProblem({ rows: 40 });

test("nu may be 1", () => {
  const halves = X.map((_, row) => row % 2);
  assert.equal(new NuSVC({ nu: 1 }).fit(X, halves).support.length, 40);
  assert.equal(new NuSVR({ nu: 1 }).fit(X, target).support.length, 40);
  const detector = new OneClassSVM({ nu: 1 }).fit(X);
  assertClose(Math.max(...detector.decisionFunction(X)), 0, 1e-12);
});

test("a nu that a small class cannot carry is refused, unless the classes are balanced", () => {
  const rare = X.map((_, row) => (row < 4 ? "rare" : "usual"));
  assert.throws(() => new NuSVC().fit(X, rare), {
    code: "invalid-option",
    message: /"rare".*at most about 0\.2/,
  });
  assert.ok(new NuSVC({ nu: 0.2 }).fit(X, rare).converged);
  assert.ok(new NuSVC({ classWeight: "balanced" }).fit(X, rare).converged);
  const { results } = new GridSearchCV(new NuSVC(), { nu: [0.9, 0.1] }, { cv: 2 }).fit(X, rare);
  assert.deepEqual(
    results.map(({ error }) => error !== null),
    [true, false],
  );
});

test("a nu that leaves no margin gives a warning", () => {
  const model = new NuSVC({ kernel: "linear", nu: 0.05 }).fit(
    X,
    X.map((_, row) => row % 2),
  );
  assert.deepEqual(
    model.warnings.map(({ values }) => values.cause),
    ["no-margin"],
  );
});

test("a lack of margin is found quickly where the kernel is smooth and every slope is rounding", () => {
  for (const [nSamples, noise, gamma, nu] of [
    [100, 0.5, 0.01, 0.05],
    [200, 0.5, 0.1, 0.1],
    [200, 0.4, 0.1, 0.02],
  ]) {
    const moons = makeMoons({ nSamples, noise });
    const model = new NuSVC({ gamma, nu, maxIter: 100_000 }).fit(moons.X, moons.y);
    assert.deepEqual([model.converged, model.warnings[0].values.cause], [true, "no-margin"]);
    assert.ok(model.decisionFunction(moons.X).every((value) => value === 0));
  }
});

test("a margin far smaller than the intercept is found, and gives the SVC of the same C", () => {
  const moons = makeMoons({ nSamples: 15, noise: 0.5 });
  const model = new NuSVC({ gamma: 0.001, nu: 0.5, maxIter: 100_000 }).fit(moons.X, moons.y);
  assert.ok(model.converged);
  const C = Math.max(...model.dualCoef.data.map(Math.abs));
  const expected = new SVC({ gamma: 0.001, C }).fit(moons.X, moons.y).decisionFunction(moons.X);
  assert.ok(model.decisionFunction(moons.X).every((value, row) => Math.abs(value - expected[row]) < 1e-3));
});

test("a search along nu and C scores as separate fits do", () => {
  for (const [model, grid, y] of [
    [new NuSVC({ tol }), { nu: [0.5, 0.2, 0.35] }, labels],
    [new NuSVR({ tol }), { C: [10, 1], nu: [0.5, 0.2, 0.9] }, target],
    [new NuSVR({ tol }), { C: [10, 0.01, 0.1, 1] }, target],
  ]) {
    for (const { params, meanScore } of new GridSearchCV(model, grid, { cv: 2 }).fit(X, y).results) {
      assertClose(meanScore, sum(crossValScore(model.clone(params), X, y, { cv: 2 })) / 2, 1e-7);
    }
  }
});

test("a detector needs no target, in a pipeline either, and counts a weight as a repeat", () => {
  const detector = new OneClassSVM({ nu: 0.3, tol });
  assert.deepEqual([...new Pipeline([new StandardScaler(), detector]).fit(X).predict([[9, 9, 9]])], [-1]);
  const sampleWeight = X.map((_, row) => row % 3);
  const repeated = X.flatMap((row, i) => Array(i % 3).fill(row));
  assertClose(
    detector.clone().fit(X, null, { sampleWeight }).scoreSamples(X),
    detector.clone().fit(repeated).scoreSamples(X),
    1e-7,
  );
  assert.throws(() => detector.fit(X, { sampleWeight }), { message: /options third/ });
});

test("pairs of classes that are solved apart join to the same bits", () => {
  const many = noisyProblem({ rows: 120, classes: 4 });
  // One class has no weight, and so no pairs.
  const sampleWeight = many.labels.map((label, row) => label * (1 + (row % 2)));
  for (const model of [new SVC({ kernel: "linear" }), new NuSVC({ nu: 0.1 })]) {
    assert.equal(model._partCount(many.labels), 6);
    for (const [parts, options] of [
      [4, {}],
      [6, { sampleWeight }],
    ]) {
      const given = [many.X, many.labels, options];
      const shares = Array.from({ length: parts }, (_, part) => model._fitPart(...given, { part, parts }));
      const solved = shares.reduceRight((whole, share) => model._joinPart(whole, share), undefined);
      assert.deepEqual(
        model
          .clone()
          ._fitFromParts(...given, solved)
          .toJSON(),
        model
          .clone()
          .fit(...given)
          .toJSON(),
      );
    }
  }
});
