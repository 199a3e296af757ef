import assert from "node:assert/strict";
import { test } from "node:test";
import {
  crossValScore,
  decisionSurface,
  GridSearchCV,
  kernelMatrix,
  modelFromJSON,
  Pipeline,
  rocAucScore,
  StandardScaler,
  SVC,
  SVR,
} from "../../js/index.js";
import { currentInstance } from "../../js/wasm/instance.js";
import { assertClose } from "../support/reference.js";
import { normalRows, warningCodes } from "../support/ridge.js";
import { assertClassifierOptimal, noisyProblem } from "../support/svm.js";

const tol = 1e-10;
const unscaledLabels = [0, 1, 0, 0, 1, 1, 0, 1, 1, 0];
const unscaledRows = (factor) =>
  unscaledLabels.map((_, i) => [i * factor, (50_000 + 1000 * ((2 * i) % 5)) * factor]);
const reloaded = (model) => modelFromJSON(JSON.parse(JSON.stringify(model)));

test("a polynomial kernel on unscaled rows ends, and says to scale them", () => {
  for (const [degree, factor] of [
    [3, 1],
    [4, 100],
  ]) {
    const X = unscaledRows(factor);
    const model = new SVC({ kernel: "poly", degree, gamma: 1 }).fit(X, unscaledLabels);
    assert.equal(model.warnings.length, 1);
    assert.match(model.warnings[0].message, /StandardScaler/);
    assert.ok(model.decisionFunction(X).every(Number.isFinite));
    const scaled = new Pipeline([new StandardScaler(), model.clone()]).fit(X, unscaledLabels);
    assert.deepEqual(scaled.warnings, []);
  }
});

test("kernel values that overflow give an error that says to scale", () => {
  const params = { kernel: "poly", degree: 40, gamma: 1 };
  for (const model of [new SVC(params), new SVR(params)]) {
    assert.throws(() => model.fit(unscaledRows(100), unscaledLabels), { code: "overflow", message: /Scale/ });
  }
});

test("the sign of a decision follows the sorted labels, whatever the order of the rows", () => {
  const X = [[3], [0], [4], [1]];
  const y = [10, 2, 10, 2];
  for (const order of ["0123", "1032", "3210", "2013"]) {
    const pick = (values) => Array.from(order, (i) => values[i]);
    const model = new SVC({ kernel: "linear", C: 100 }).fit(pick(X), pick(y));
    assert.deepEqual([...model.classes], [2, 10]);
    assertClose(model.decisionFunction(X), [1, -2, 2, -1], 1e-12, "the decisions");
  }
});

test("two rows are told apart by predictions and decision values, and there are no probabilities", () => {
  const X = [[0], [3]];
  const model = new SVC().fit(X, [0, 1]);
  assert.deepEqual([...model.predict(X)], [0, 1]);
  assert.equal(rocAucScore([0, 1], model.decisionFunction(X)), 1);
  assert.equal(model.predictProba, undefined);
});

test("a negative C never wins a search, and a tie goes to the first", () => {
  const X = [0, 1, 2, 3, 7, 8, 9, 10].map((x) => [x]);
  const search = new GridSearchCV(new SVC({ kernel: "linear" }), { C: [-1, 1, 10] }, { cv: 2 });
  const { results, bestParams } = search.fit(X, [0, 0, 0, 0, 1, 1, 1, 1]);
  assert.deepEqual(
    results.flatMap(({ meanScore, rank }) => [meanScore, rank]),
    [Number.NaN, 3, 1, 1, 1, 1],
  );
  assert.deepEqual(bestParams, { C: 1 });
});

test("20,000 fits, some of which throw, use no more memory than the first", () => {
  const X = [[3], [0], [4], [1]];
  const fit = (params) => new SVC({ C: 100, ...params }).fit(X, [10, 2, 10, 2]).predict(X);
  fit({ kernel: "linear" });
  const { memory } = currentInstance();
  const bytes = memory.buffer.byteLength;
  for (let i = 0; i < 20_000; i++) {
    if (i % 10) fit({ kernel: "linear" });
    else assert.throws(() => fit({ kernel: "poly", gamma: 1, degree: 999 }), { code: "overflow" });
  }
  assert.equal(currentInstance().memory, memory);
  assert.equal(memory.buffer.byteLength, bytes);
});

test("features and targets far from zero lose no digits", () => {
  const problem = noisyProblem({ rows: 60 });
  const round = (value) => Math.round(64 * value) / 64;
  const [X, target] = [problem.X.map((row) => row.map(round)), problem.target.map(round)];
  const far = X.map((row) => row.map((value) => value + 1.7e9));
  for (const kernel of ["rbf", "laplacian", "linear"]) {
    const params = { kernel, gamma: 0.5, tol };
    const decisions = (rows) => new SVC(params).fit(rows, problem.labels).decisionFunction(rows);
    // A linear model's intercept is then near 1e9, where doubles lie 2e-7 apart.
    assertClose(decisions(far), decisions(X), kernel === "linear" ? 1e-6 : 1e-9, kernel);
  }
  const coefs = (y) => new SVR({ tol }).fit(X, y).dualCoef;
  assertClose(coefs(target.map((value) => value + 1.7e9)), coefs(target), 1e-7, "the coefficients");
});

test("a class weight of 3 is the same as three copies of that class's rows", () => {
  const { X, labels } = noisyProblem({ rows: 90, classes: 3 });
  const y = labels.map((label) => ["ash", "birch", "cedar"][label]);
  const thrice = (values) => values.flatMap((value, i) => Array(labels[i] === 1 ? 3 : 1).fill(value));
  const model = new SVC({ gamma: 0.5, tol, decisionFunctionShape: "ovo" });
  const weighted = model.clone({ classWeight: { birch: 3 } }).fit(X, y);
  assertClose(weighted.decisionFunction(X), model.fit(thrice(X), thrice(y)).decisionFunction(X), 1e-8, "f");
  assert.throws(() => model.clone({ classWeight: { brich: 3 } }).fit(X, y), /"brich".*"birch"/);
});

test("balanced weights are the rows over the classes times the class's rows", () => {
  const { X, labels } = noisyProblem({ rows: 90, classes: 3 });
  const weights = [0, 1, 2].map((code) => 90 / (3 * labels.filter((label) => label === code).length));
  assertClassifierOptimal(new SVC({ classWeight: "balanced" }).fit(X, labels), X, labels, weights);
});

test("precomputed and user-written kernels give what the built-in one does", () => {
  const { X, labels, target } = noisyProblem({ rows: 80, classes: 3 });
  const XTest = normalRows(9, 3, 5);
  const kernel = (A, B) => kernelMatrix(A, B, { kernel: "rbf", gamma: 0.5 }).toArray();
  for (const [builtIn, y] of [
    [new SVC({ gamma: 0.5, tol }), labels],
    [new SVR({ gamma: 0.5, tol }), target],
  ]) {
    const values = (model, rows) => (model.decisionFunction ?? model.predict).call(model, rows);
    const want = values(builtIn.fit(X, y), XTest);
    const written = builtIn.clone({ kernel }).fit(X, y);
    const given = builtIn.clone({ kernel: "precomputed" }).fit(kernel(X, X), y);
    assertClose(values(written, XTest), want, 1e-9, "a function");
    assertClose(values(reloaded(given), kernel(XTest, X)), want, 1e-9, "a matrix");
    assert.deepEqual(given.support, builtIn.support);
    assert.equal(given.supportVectors.rows, 0);
    assertClose(crossValScore(given, kernel(X, X), y), crossValScore(builtIn, X, y), 1e-8, "the folds");
    const best = (model, rows) => new GridSearchCV(model, { C: [0.1, 1, 10] }).fit(rows, y).bestScore;
    assertClose([best(given, kernel(X, X)), best(written, X)], Array(2).fill(best(builtIn, X)), 1e-8, "best");
  }
});

test("a kernel of the wrong shape, or that is not symmetric, is refused", () => {
  const { X, labels } = noisyProblem({ rows: 6 });
  const fit = (kernel, rows) => () => new SVC({ kernel }).fit(rows, labels);
  assert.throws(fit("precomputed", X), /6 x 3.*square/);
  assert.throws(fit("precomputed", normalRows(6, 6, 1)), /symmetric/);
  assert.throws(
    fit(() => [[1]], X),
    /1 x 1.*6 x 6/,
  );
  const model = fit("precomputed", kernelMatrix(X))();
  assert.throws(() => model.predict(X), /one column for each training row/);
});

test("one-versus-rest decisions are the votes of the pairs, and a tied vote goes to the first class", () => {
  const { X, labels } = noisyProblem({ rows: 120, classes: 4, cols: 2 });
  const XTest = normalRows(2000, 2, 7);
  const model = new SVC({ C: 100, gamma: 3 }).fit(X, labels);
  const pairs = ["01", "02", "03", "12", "13", "23"];
  const byPair = model.clone({ decisionFunctionShape: "ovo" }).fit(X, labels).decisionFunction(XTest);
  const votes = byPair
    .toArray()
    .map((row) =>
      ["0", "1", "2", "3"].map((c) => pairs.filter((pair, p) => pair[Number(row[p] < 0)] === c).length),
    );
  const winners = votes.map((row) => row.indexOf(Math.max(...row)));
  assert.ok(votes.some((row, i) => row.lastIndexOf(row[winners[i]]) !== winners[i]));
  assert.deepEqual([...model.predict(XTest)], winners);
  const rounded = Array.from(model.decisionFunction(XTest).data, (value) => Math.abs(Math.round(value)));
  assert.deepEqual(rounded, votes.flat());
});

test("support vectors are training rows, class by class, and only the linear kernel has coef", () => {
  const { X, labels } = noisyProblem({ rows: 70, classes: 3 });
  const model = new SVC({ kernel: "linear", decisionFunctionShape: "ovo" }).fit(X, labels);
  const support = [...model.support];
  assert.deepEqual(
    model.supportVectors.toArray(),
    support.map((row) => X[row]),
  );
  assert.deepEqual(
    support.map((row) => labels[row]),
    [...model.nSupport].flatMap((count, code) => Array(count).fill(code)),
  );
  const byWeights = model.coef.toArray().map((weights, pair) => weights[1] + model.intercept[pair]);
  assertClose(model.decisionFunction([[0, 1, 0]]).data, byWeights, 1e-12, "a unit row");
  assert.throws(() => new SVC().fit(X, labels).coef, { code: "not-supported" });
});

test("a tube that holds every target leaves no support vector, and predicts the middle of their range", () => {
  const X = normalRows(3, 2, 0);
  for (const kernel of ["rbf", "linear", "poly"]) {
    const model = reloaded(new SVR({ kernel, epsilon: 10 }).fit(X, [1, 2, 7]));
    assert.deepEqual([model.support.length, warningCodes(model)], [0, []]);
    assertClose(model.predict(X), [4, 4, 4], 1e-15, kernel);
    const surface = decisionSurface(model, { x: [0, 1], y: [0, 1], width: 2, height: 2 });
    assertClose(surface.data, [4, 4, 4, 4], 1e-15, "the surface");
  }
});

test("identical rows with different labels go to the larger class", () => {
  for (const kernel of ["rbf", "linear", "poly", "sigmoid", "laplacian"]) {
    const model = new SVC({ kernel }).fit(Array(5).fill([2, 2]), ["a", "b", "b", "a", "b"]);
    assert.deepEqual([model.predict([[2, 2]]), model.warnings], [["b"], []]);
  }
});
