import assert from "node:assert/strict";
import { test } from "node:test";
import { ElasticNet, LinearRegression, loadDataset, Ridge } from "../../js/index.js";
import { assertClose, testReference } from "../support/reference.js";
import { assertPathMatchesFits, normalRows, smoothTarget, warningCodes } from "../support/ridge.js";

const TIGHT = { tol: 1e-14, maxIter: 1_000_000 };
const X = normalRows(40, 7, 0);
const y = smoothTarget(X);

testReference("elastic_net", (params, data) => {
  const model = new ElasticNet({ ...params, ...TIGHT }).fit(data.X, data.y);
  assert.ok(model.converged);
  return { coef: model.coef, intercept: model.intercept, predict: model.predict(data.XTest) };
});

testReference("elastic_net_path", ({ l1Ratio, ...options }, data) =>
  new ElasticNet({ l1Ratio, ...TIGHT }).path(data.X, data.y, options),
);

test("without the l1 term it is ridge, and without any penalty least squares", () => {
  const coef = (params) => new ElasticNet({ ...params, ...TIGHT }).fit(X, y).coef;
  assertClose(coef({ alpha: 0.5, l1Ratio: 0 }), new Ridge({ alpha: 0.5 * X.length }).fit(X, y).coef, 1e-7);
  assertClose(coef({ alpha: 0 }), new LinearRegression().fit(X, y).coef, 1e-7);
});

test("the objective is as stated, and within the gap of its minimum", () => {
  const [alpha, l1Ratio] = [0.05, 0.7];
  const model = new ElasticNet({ alpha, l1Ratio, tol: 0.05 }).fit(X, y);
  const loss = model.predict(X).reduce((sum, value, i) => sum + (value - y[i]) ** 2, 0) / (2 * X.length);
  const penalty = model.coef.reduce((sum, w) => sum + l1Ratio * Math.abs(w) + ((1 - l1Ratio) * w * w) / 2, 0);
  assertClose(model.objective, loss + alpha * penalty, 1e-12);
  const excess = model.objective - model.clone(TIGHT).fit(X, y).objective;
  assert.ok(excess > 0 && excess <= model.dualGap);
});

test("the path starts where every weight is zero, and passes through the ordinary fits", () => {
  const model = new ElasticNet({ l1Ratio: 0.9, ...TIGHT });
  const { alphas, coefs, intercepts, warnings } = model.path(X, y);
  const rows = coefs.toArray();
  assert.equal(alphas.length, 100);
  assert.deepEqual(warnings, []);
  assert.deepEqual(rows[0], Array(7).fill(0));
  assert.ok(rows[1].some(Boolean));
  const single = model.clone({ alpha: alphas[30] }).fit(X, y);
  assertClose([rows[30], intercepts[30]], [single.coef, single.intercept], 1e-9);
  assert.throws(() => model.coef, { code: "not-fitted" });
});

test("the path takes a list of alphas in any order, and refuses a bad one", () => {
  assertClose(new ElasticNet().path(X, y, { alphas: [0.1, 10, 2] }).alphas, [10, 2, 0.1], 0);
  for (const alphas of [0, 2.5, [], [1, -1], [Number.NaN], "10"]) {
    assert.throws(() => new ElasticNet().path(X, y, { alphas }), { code: "invalid-option" });
  }
});

test("a search's path gives the very bits of ordinary fits, on tall and wide data", () => {
  for (const rows of [X, X.slice(0, 5)]) {
    const data = { X: rows, y: smoothTarget(rows), XHeldOut: normalRows(6, 7, 1) };
    assertPathMatchesFits(new ElasticNet({ maxIter: 20 }), data, [0.1, 1e-4, 3, 0.1], 0);
  }
});

test("running out of sweeps is reported", () => {
  const diabetes = loadDataset("diabetes");
  const model = new ElasticNet({ alpha: 1e-3, maxIter: 3 }).fit(diabetes.X, diabetes.y);
  assert.deepEqual([model.converged, model.nIter, warningCodes(model)], [false, 3, ["not-converged"]]);
});

test("a constant column and a constant target get zero weights", () => {
  const withConstant = X.map((row) => [0.1, ...row]);
  assert.equal(new ElasticNet({ alpha: 0 }).fit(withConstant, y).coef[0], 0);
  const flat = new ElasticNet().fit(X, Array(X.length).fill(3));
  assertClose([flat.intercept, ...flat.coef], [3, ...Array(7).fill(0)], 0);
  assert.ok(flat.converged);
});
