import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { toMatrix } from "../../js/core/input.js";
import { GridSearchCV, kernelMatrix, makeMoons, Pipeline, StandardScaler, SVC, SVR } from "../../js/index.js";
import { currentInstance, dropInstance } from "../../js/wasm/instance.js";
import { assertClose } from "../support/reference.js";
import { normalRows, warningCodes } from "../support/ridge.js";
import { assertClassifierOptimal, assertRegressorOptimal, noisyProblem } from "../support/svm.js";

const KERNELS = [
  { kernel: "rbf", gamma: 0.5 },
  { kernel: "rbf", gamma: 1e-4 },
  { kernel: "rbf", gamma: 300 },
  { kernel: "laplacian", gamma: 0.5 },
  { kernel: "linear" },
  { kernel: "poly", gamma: 0.3, degree: 3, coef0: 1 },
  { kernel: "sigmoid", gamma: 0.3, coef0: -0.5 },
];

const problems = fc.record({
  rows: fc.oneof(fc.integer({ min: 4, max: 40 }), fc.integer({ min: 41, max: 300 })),
  cols: fc.integer({ min: 1, max: 7 }),
  classes: fc.integer({ min: 2, max: 4 }),
  seed: fc.nat(1e6),
  repeats: fc.constantFrom(0, 2),
});
const options = fc.record({
  C: fc.constantFrom(0.001, 0.3, 1, 20),
  tol: fc.constantFrom(1e-3, 1e-7),
  cacheSize: fc.constantFrom(200, 0.1, 1e-6),
  shrinking: fc.boolean(),
});
const kernels = fc.constantFrom(...KERNELS);

test("SVC meets the optimality conditions on random problems", () => {
  const weightings = fc.array(fc.constantFrom(1, 0.2, 5), { minLength: 4, maxLength: 4 });
  const property = fc.property(problems, kernels, options, weightings, (problem, kernel, more, weights) => {
    const { X, labels } = noisyProblem(problem);
    const model = new SVC({ ...kernel, ...more, classWeight: { ...weights } }).fit(X, labels);
    assertClassifierOptimal(model, X, labels, weights);
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test("SVR meets the optimality conditions on random problems", () => {
  const tubes = fc.constantFrom(0, 0.1, 1, 100);
  const property = fc.property(problems, kernels, options, tubes, (problem, kernel, more, epsilon) => {
    const { X, target } = noisyProblem(problem);
    assertRegressorOptimal(new SVR({ ...kernel, ...more, epsilon }).fit(X, target), X, target);
  });
  fc.assert(property, { seed: 2, numRuns: 80 });
});

for (const kernel of KERNELS) {
  test(`a problem of many working sets is solved with any cache: ${JSON.stringify(kernel)}`, () => {
    const { X, labels, target } = noisyProblem({ rows: 801 });
    for (const more of [{}, { cacheSize: 0.5 }, { cacheSize: 0.5, shrinking: false }]) {
      assertClassifierOptimal(new SVC({ ...kernel, ...more }).fit(X, labels), X, labels);
    }
    assertRegressorOptimal(new SVR({ ...kernel, cacheSize: 0.5 }).fit(X, target), X, target);
  });
}

test("a large precomputed kernel is solved with any cache", () => {
  const { X, labels } = noisyProblem({ rows: 801 });
  const K = kernelMatrix(X, null, { kernel: "rbf", gamma: 2 }).toArray();
  for (const cacheSize of [200, 0.5]) {
    assertClassifierOptimal(new SVC({ kernel: "precomputed", cacheSize }).fit(K, labels), K, labels);
  }
});

function assertPathMatchesFits(model, X, y, changes) {
  const XHeldOut = normalRows(25, X[0].length, 99);
  const models = changes.map((change) => model.clone(change));
  const settings = models.map(({ params }) => params);
  const points = model._solvePath(toMatrix(X), model._target(y, y.length), toMatrix(XHeldOut), settings);
  models.forEach((cold, k) => {
    cold.fit(X, y);
    assertClose(points[k].raw, cold._raw(XHeldOut), 1e-6, `the path at ${JSON.stringify(changes[k])}`);
    assert.deepEqual(points[k].warnings, cold.warnings);
  });
}

test("the path along C, in any order, gives what separate fits do", () => {
  const prices = fc.array(fc.constantFrom(0.01, 0.1, 0.5, 1, 3, 10), { minLength: 2, maxLength: 5 });
  const weightings = fc.constantFrom(null, "balanced");
  const property = fc.property(problems, kernels, prices, weightings, (problem, kernel, Cs, classWeight) => {
    // On one feature, SMO needs millions of steps to reach this tolerance.
    const { X, labels, target } = noisyProblem({ ...problem, cols: problem.cols + 2 });
    const changes = Cs.map((C) => ({ C }));
    assertPathMatchesFits(new SVC({ ...kernel, tol: 1e-10, classWeight }), X, labels, changes);
    const tubes = Cs.map((C, k) => ({ C, epsilon: [0.1, 0.5, 0][k % 3] }));
    assertPathMatchesFits(new SVR({ ...kernel, tol: 1e-10 }), X, target, tubes);
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test("the path of a large problem gives what separate fits do, with a full cache too", () => {
  const { X, labels } = noisyProblem({ rows: 801 });
  for (const cacheSize of [200, 0.5]) {
    assertPathMatchesFits(new SVC({ tol: 1e-10, cacheSize }), X, labels, [{ C: 3 }, { C: 0.1 }, { C: 1 }]);
  }
});

test("a path from a tiny C does not magnify rounding", () => {
  const { X, labels } = noisyProblem({ rows: 150 });
  const changes = Array.from({ length: 17 }, (_, k) => ({ C: 10 ** (k - 15) }));
  assertPathMatchesFits(new SVC({ tol: 1e-10 }), X, labels, changes);
});

test("under maxIter, each point of a path stops where a separate fit does", () => {
  for (const rows of [100, 500, 801]) {
    const { X, labels } = noisyProblem({ rows });
    assertPathMatchesFits(new SVC({ maxIter: 20 }), X, labels, [{ C: 1 }, { C: 10 }]);
  }
});

test("a search scores as clone-and-fit does, with a scaler, gamma and weights worked out in each fold", () => {
  const { X, labels } = noisyProblem({ rows: 200, classes: 3 });
  const model = new Pipeline([new StandardScaler(), new SVC({ classWeight: "balanced", tol: 1e-9 })]);
  const grid = { C: [10, 0.1, 1], gamma: ["scale", 2], kernel: ["rbf", "linear"] };
  const scores = (scoring) =>
    new GridSearchCV(model, grid, { cv: 3, scoring }).fit(X, labels).results.map((row) => row.foldScores);
  assert.deepEqual(
    scores("accuracy"),
    scores((fitted, rows, y) => fitted.score(rows, y)),
  );
});

test("maxIter stops the solver at exactly that step, with a warning and a usable model", () => {
  for (const rows of [100, 500, 801]) {
    const { X, labels, target } = noisyProblem({ rows });
    for (const maxIter of [0, 1, Math.floor(rows / 3)]) {
      const params = { C: 100, maxIter, cacheSize: maxIter === 1 ? 0.1 : 200 };
      for (const model of [new SVC(params).fit(X, labels), new SVR(params).fit(X, target)]) {
        assert.deepEqual([model.nIter, model.converged], [maxIter, false]);
        assert.deepEqual(warningCodes(model), ["not-converged"]);
        assert.match(model.warnings[0].message, /StandardScaler.*raise maxIter/);
        assert.ok(model.predict(X).every(Number.isFinite));
      }
    }
  }
});

test("a fit that needs exactly maxIter steps has converged", () => {
  const { X, labels } = noisyProblem({ rows: 100 });
  const free = new SVC().fit(X, labels);
  const capped = new SVC({ maxIter: free.nIter }).fit(X, labels);
  assert.deepEqual([capped.converged, capped.warnings], [true, []]);
});

test("memory stays within cacheSize, and a smaller cache finds the same optimum", () => {
  const { X, y } = makeMoons({ nSamples: 6000, noise: 0.3 });
  const [small, large] = [2, 24].map((cacheSize) => {
    dropInstance();
    const { objective } = new SVC({ gamma: 100, cacheSize }).fit(X, y);
    return { objective, mebibytes: currentInstance().memory.buffer.byteLength / 2 ** 20 };
  });
  assert.ok(small.mebibytes < 2 + 4, `${small.mebibytes} MiB`);
  assert.ok(large.mebibytes > 12 && large.mebibytes < 24 + 4, `${large.mebibytes} MiB`);
  assertClose(small.objective, large.objective, 1e-6, "the objective");
});
