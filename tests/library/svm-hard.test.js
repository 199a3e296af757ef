// Problems on which SMO alone stalls: unscaled features, a large C, a polynomial kernel.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { toMatrix } from "../../js/core/input.js";
import { hingeLoss, kernelMatrix, makeCurve, NuSVC, NuSVR, SVC, SVR } from "../../js/index.js";
import { assertClose } from "../support/reference.js";
import { assertClassifierOptimal, assertRegressorOptimal, noisyProblem } from "../support/svm.js";

// Rows of the breast cancer and wine datasets, and moons. The objectives come from a dense solver in NumPy, at a
// relative duality gap below 1e-7.
const { data, cases } = JSON.parse(
  readFileSync(new URL("../fixtures/hard-svm.json", import.meta.url), "utf8"),
);

/** Far fewer than SMO alone takes on any of these. */
const FEW_STEPS = 150_000;

/** |f|^2 / 2 + C times the hinge loss, from the decision values. It is never below the optimum. */
function primalOf(model, X, y) {
  const values = model.decisionFunction(X);
  const terms = Array.from(
    model.support,
    (row, i) => model.dualCoef.data[i] * (values[row] - model.intercept[0]),
  );
  return terms.reduce((sum, term) => sum + term / 2, model.params.C * y.length * hingeLoss(y, values));
}

for (const { data: name, params, expected } of cases) {
  test(`${name} with ${JSON.stringify(params)} reaches its optimum`, () => {
    const { X, y } = data[name];
    const model = new SVC(params).fit(X, y);
    assert.deepEqual([model.converged, model.warnings], [true, []]);
    assert.ok(model.nIter < FEW_STEPS, `${model.nIter} steps`);
    assertClose(model.objective, expected.objective, 1e-4);
    assertClose(primalOf(model, X, y), expected.objective, 1e-4);
    assertClose(model.score(X, y), expected.train_accuracy, 1e-12);
    // The support vectors are exact: a row beyond the margin has no coefficient, and one within it has all of C.
    const sizes = new Map(Array.from(model.support, (row, i) => [row, Math.abs(model.dualCoef.data[i])]));
    model.decisionFunction(X).forEach((value, row) => {
      const margin = y[row] === model.classes[1] ? value : -value;
      if (Math.abs(margin - 1) > 1e-3) assert.equal(sizes.get(row) ?? 0, margin > 1 ? 0 : params.C);
    });
  });
}

const curve = makeCurve({ nSamples: 40 });
const CUBIC = { kernel: "poly", gamma: 10, coef0: 1, C: 1000 };

test("a polynomial SVR and NuSVR converge, to the same function", () => {
  const [X, y] = [curve.X.toArray(), [...curve.y]];
  const byNu = new NuSVR({ ...CUBIC, nu: 0.43 }).fit(X, y);
  const model = new SVR({ ...CUBIC, epsilon: byNu.epsilon }).fit(X, y);
  assert.ok(byNu.converged && byNu.nIter < FEW_STEPS && model.nIter < FEW_STEPS);
  assertClose(byNu.predict(X), model.predict(X), 1e-4);
});

test("NuSVC finds a narrow margin on unscaled features", () => {
  const { X, y } = data.cancer;
  const model = new NuSVC({ kernel: "linear", nu: 0.05 }).fit(X, y);
  const twin = new SVC({ kernel: "linear", C: Math.max(...model.dualCoef.data) }).fit(X, y);
  assert.ok(model.converged && model.nIter < FEW_STEPS);
  assertClose(model.decisionFunction(X), twin.decisionFunction(X), 1e-5);
});

test("repeated rows, class weights and a precomputed kernel leave the solution exact", () => {
  const { X, labels, target } = noisyProblem({ rows: 150, classes: 3, repeats: 40 });
  const params = { kernel: "poly", degree: 2, gamma: 1, coef0: 1, C: 1000, tol: 1e-7 };
  const weights = [1, 0.01, 5];
  const model = new SVC({ ...params, classWeight: { ...weights } }).fit(X, labels);
  assertClassifierOptimal(model, X, labels, weights);
  const K = kernelMatrix(X, null, { kernel: "poly", degree: 2, gamma: 1, coef0: 1 }).toArray();
  const given = new SVR({ ...params, kernel: "precomputed" }).fit(K, target);
  assertRegressorOptimal(given, K, target);
  assert.ok(model.nIter < FEW_STEPS && given.nIter < FEW_STEPS);
});

test("the low rank of a linear kernel serves more rows than a dense factor could", () => {
  const { X, labels } = noisyProblem({ rows: 30_000 });
  const rows = X.map(([a, b, c]) => [1000 * a, b * b, c * c]);
  const model = new SVC({ kernel: "linear", C: 100 }).fit(rows, labels);
  assert.ok(model.converged && model.nIter < FEW_STEPS);
  assertClose(primalOf(model, rows, labels), model.objective, 1e-5);
});

test("a search's path through hard settings gives what separate fits do", () => {
  const { X, y } = data.cancer;
  const models = [1000, 1, 100].map((C) => new SVC({ kernel: "linear", C }));
  const [rows, settings] = [toMatrix(X), models.map(({ params }) => params)];
  const points = models[0]._solvePath(rows, models[0]._target(y, y.length), rows, settings);
  for (const [k, model] of models.entries()) assertClose(points[k].raw, model.fit(X, y)._raw(X), 1e-5);
});

test("a fit that stops early is no worse than its start, and gains from more steps", () => {
  const { X, y } = data.cancer;
  const primals = [0, 30, 300, 3000].map((maxIter) => {
    const model = new SVC({ kernel: "linear", C: 1000, maxIter }).fit(X, y);
    assert.deepEqual([model.converged, model.warnings[0].values.cause], [false, "step-limit"]);
    return primalOf(model, X, y);
  });
  assert.ok(primals.every((primal) => primal <= primals[0]) && primals[3] < primals[0] / 3, String(primals));
});

test("a fit that rounding defeats ends soon, and says so", () => {
  const { X, y } = data.moons;
  const model = new SVC({ kernel: "poly", gamma: 1e4, C: 1e6 }).fit(X, y);
  assert.deepEqual([model.converged, model.warnings[0].values.cause], [false, "rounding"]);
  assert.ok(model.nIter < FEW_STEPS);
});
