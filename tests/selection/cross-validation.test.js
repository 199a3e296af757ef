import assert from "node:assert/strict";
import { test } from "node:test";
import * as ks from "../../js/index.js";
import { assertClose, plain, testReference } from "../support/reference.js";

const column = (n) => Array.from({ length: n }, (_, i) => [i]);
const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const iris = ks.loadDataset("iris");

testReference("splitter", ({ type, y, groups, ...options }) => {
  const splitter = new (Reflect.get(ks, type))(options);
  const folds = splitter.split(column(y.length), y, groups);
  const search = new ks.GridSearchCV(new ks.SVC(), { C: [1] }, { cv: splitter }).fit(column(y.length), y, {
    groups,
  });
  const reopened = ks.modelFromJSON(JSON.parse(JSON.stringify(search))).params.cv;
  assert.deepEqual(reopened.split(column(y.length), y, groups), folds);
  assert.equal(
    search.warnings.some(({ code }) => code === "groups-ignored"),
    !type.includes("Group"),
  );
  return { train_folds: folds.map(({ train }) => train), test_folds: folds.map((fold) => fold.test) };
});

testReference("cross_val_predict", ({ type, X, y, cv, method, ...params }) => ({
  values: ks.crossValPredict(new (Reflect.get(ks, type))(params), X, y, {
    cv: cv ?? new ks.LeaveOneOut(),
    method: camel(method),
  }),
}));

testReference("cross_validate", ({ X, y, ...options }, _, { expected }) => {
  const found = ks.crossValidate(new ks.Ridge(), X, y, { ...options, returnTrainScore: true });
  return Object.fromEntries(Object.keys(expected).map((key) => [key, found[camel(key)]]));
});

testReference("classification_report", ({ truth, predicted, names, text, ...options }) => {
  // scikit-learn writes a total weight as 9.0 where JavaScript writes 9.
  const expected = text.replace(/ (\d+)\.0$/gm, "   $1");
  assert.equal(ks.classificationReport(truth, predicted, options), expected);
  const report = ks.classificationReport(truth, predicted, { ...options, outputDict: true });
  assert.deepEqual(Object.keys(report).sort(), names.toSorted());
  return { numbers: names.map((name) => (name === "accuracy" ? report[name] : Object.values(report[name]))) };
});

testReference("corrected_t_test", ({ a, b, ...sizes }) => {
  const { statistic, pvalue, confidenceInterval } = ks.correctedTTest(a, b, sizes);
  return { statistic, log_pvalue: Math.log(pvalue), interval: confidenceInterval };
});

test("the t-test of scores without any spread, and of bad input", () => {
  const sizes = { trainSize: 4, testSize: 1 };
  assert.equal(ks.correctedTTest([1, 2], [1, 2], sizes).pvalue, 1);
  assert.equal(ks.correctedTTest([2, 3], [1, 2], sizes).pvalue, 0);
  assert.throws(() => ks.correctedTTest([1, 2], [1, 2]), /sizes of a fold/);
  assert.throws(() => ks.correctedTTest([1], [1], sizes), /two or more/);
  assert.throws(() => ks.correctedTTest([1, 2], [1], sizes), /scoresB/);
  assert.throws(() => ks.correctedTTest([1, NaN], [1, 2], sizes), /scoresA\[1\]/);
});

test("a splitter refuses rows that it cannot cut, and more folds than fit in memory", () => {
  for (const [splitter, n, message] of [
    [new ks.LeaveOneOut(), 1, /only row/],
    [new ks.LeaveOneOut(), 9000, /limit/],
    [new ks.RepeatedKFold({ nRepeats: 10_000 }), 9000, /limit/],
    [new ks.ShuffleSplit({ nSplits: 100_000 }), 9000, /limit/],
    [new ks.ShuffleSplit({ testSize: 9 }), 9, /cannot be split/],
    [new ks.LeaveOneGroupOut(), 9, /needs each row's group/],
    [new ks.TimeSeriesSplit(), 5, /none of the 5 rows/],
    [new ks.TimeSeriesSplit({ nSplits: 2, gap: 3 }), 9, /gap of 3/],
  ]) {
    assert.throws(() => splitter.split(column(n)), message);
  }
});

test("crossValidate keeps the models, the rows and the times, when asked", () => {
  const { X, y } = iris;
  const model = new ks.SVC();
  assert.deepEqual(Object.keys(ks.crossValidate(model, X, y)), [
    "fitTime",
    "scoreTime",
    "testScore",
    "warnings",
  ]);
  const pipeline = new ks.Pipeline([new ks.StandardScaler(), model]);
  const found = ks.crossValidate(pipeline, X, y, { cv: 3, returnEstimator: true, returnIndices: true });
  assert.deepEqual(plain(found.testScore), plain(ks.crossValScore(pipeline, X, y, { cv: 3 })));
  for (const [fold, fitted] of found.estimator.entries()) {
    const rows = [...found.indices.test[fold]];
    const score = fitted.score(
      rows.map((row) => X.toArray()[row]),
      rows.map((row) => y[row]),
    );
    assert.equal(score, found.testScore[fold]);
    assert.ok(found.fitTime[fold] > 0);
  }
  const scoring = { f_score: "f1_macro", fScore: "f1_micro" };
  assert.throws(() => ks.crossValidate(model, X, y, { scoring }), /both be testFScore/);
});

test("crossValPredict takes any labels and a user's own model, and says what it cannot do", () => {
  const X = column(9);
  const y = [..."aaabbbccc"];
  const cv = new ks.KFold({ nSplits: 3 });
  const own = {
    fit(_, labels) {
      this.first = labels[0];
    },
    predict(rows) {
      return Array(rows.rows).fill(this.first);
    },
    clone: () => ({ ...own }),
  };
  assert.deepEqual(ks.crossValPredict(own, X, y, { cv }), [..."bbbaaaaaa"]);
  const logistic = new ks.LogisticRegression();
  const probabilities = ks.crossValPredict(logistic, X, y, { cv, method: "predictProba" }).toArray();
  for (const [row, shares] of probabilities.entries()) {
    assert.deepEqual(
      shares.map((share) => share === 0),
      [..."abc"].map((label) => label === y[row]),
    );
  }
  assert.throws(
    () => ks.crossValPredict(logistic, X, y, { cv, method: "decisionFunction" }),
    /no row of "a"/,
  );
  assert.throws(
    () => ks.crossValPredict(new ks.SVC(), X, y, { cv, method: "predictProba" }),
    /no predictProba/,
  );
  assert.throws(
    () => ks.crossValPredict(logistic, X, y, { cv: new ks.TimeSeriesSplit() }),
    /row 0 is tested 0 times/,
  );
  assert.throws(() => ks.crossValPredict(logistic, X, [..."aaabbbbbb"], { cv }), /Fold 1 of 3 gave no/);
});

const random = new ks.RandomState(1);
const rowsOf = (n, d) => Array.from({ length: n }, () => [...random.normal(3, 1, d)]);
const [tall, wide] = [rowsOf(24, 3), rowsOf(24, 40)];
const amounts = tall.map(([a, b]) => a * b);
const labels = amounts.map((amount, row) => (row === 5 ? "rare" : amount > 9 ? "high" : "low"));
const twoLabels = amounts.map((amount) => Number(amount > 9));
const weights = random.uniform(0.5, 3, 24);
const rbf = { kernel: "rbf", gamma: 0.4, alpha: 0.01 };
const behind = (step, model) => new ks.Pipeline([step, model]);

/** Each has the number of ordinary fits that leave-one-out should take. */
const LEFT_OUT = {
  ridge: [new ks.Ridge(), tall, amounts, 0],
  "weighted ridge": [new ks.Ridge({ alpha: 3 }), tall, amounts, 0, weights],
  "no intercept or penalty": [new ks.Ridge({ alpha: 0, fitIntercept: false }), tall, amounts, 0],
  "more features than rows": [new ks.Ridge(), wide, amounts, 0],
  interpolation: [new ks.Ridge({ alpha: 0 }), wide, amounts, 24],
  "polynomial terms": [behind(new ks.PolynomialFeatures(), new ks.Ridge()), tall, amounts, 0],
  "a scaler": [behind(new ks.StandardScaler(), new ks.Ridge()), tall, amounts, 24],
  "a class of one row": [new ks.RidgeClassifier(), tall, labels, 1],
  "fixed class weights": [
    new ks.RidgeClassifier({ classWeight: { 0: 1, 1: 3 }, coding: "zero-one" }),
    tall,
    twoLabels,
    0,
    weights,
  ],
  "balanced classes": [new ks.RidgeClassifier({ classWeight: "balanced" }), tall, twoLabels, 24],
  "kernel ridge": [new ks.KernelRidge(rbf), tall, amounts, 0, weights],
  "a weight of 0": [new ks.KernelRidge(rbf), tall, amounts, 24, weights.with(3, 0)],
  precomputed: [
    new ks.KernelRidge({ kernel: "precomputed" }),
    ks.kernelMatrix(tall, null, { kernel: "rbf" }),
    amounts,
    0,
  ],
  "a learned gamma": [new ks.KernelRidge({ ...rbf, gamma: "scale" }), tall, amounts, 24],
  "a singular kernel": [new ks.KernelRidge({ alpha: 1e-12 }), tall, amounts, 24],
  "kernel classes": [new ks.KernelRidgeClassifier({ ...rbf, coding: "zero-one" }), tall, labels, 1],
  "decisions far below rounding": [new ks.KernelRidgeClassifier({ ...rbf, gamma: 1 }), wide, twoLabels, 24],
};

for (const [name, [model, X, y, fits, sampleWeight]] of Object.entries(LEFT_OUT)) {
  test(`leave-one-out equals refitting, and refits only where it must: ${name}`, (t) => {
    const cv = new ks.LeaveOneOut().split(X);
    const method = y === twoLabels ? "decisionFunction" : "predict";
    // Training rows in another order are the same fit, which the closed form does not recognise.
    const reversed = cv.map((fold) => ({ ...fold, train: fold.train.toReversed() }));
    const solve = t.mock.method((model.steps?.at(-1) ?? model).constructor.prototype, "_solve");
    const found = ks.crossValPredict(model, X, y, { cv, method, sampleWeight });
    assert.equal(solve.mock.callCount(), fits);
    if (fits === 24) return;
    const refitted = ks.crossValPredict(model, X, y, { cv: reversed, method, sampleWeight });
    assert.equal(solve.mock.callCount(), fits + 24);
    if (y === labels) assert.deepEqual(found, refitted);
    else assertClose(found, refitted, 1e-9);
  });
}

test("a leave-one-out search agrees with refitting, and gives the same bits on workers", async () => {
  const grid = { alpha: [0.01, 0.1, 1], gamma: [0.1, 1] };
  const search = (scoring) =>
    new ks.GridSearchCV(new ks.KernelRidge(rbf), grid, { cv: new ks.LeaveOneOut(), scoring });
  const scoresOf = ({ results }) => results.map(({ foldScores }) => [...foldScores]);
  const scores = scoresOf(search("neg_mean_absolute_error").fit(tall, amounts));
  const byHand = (model, X, y) => -Math.abs(model.predict(X)[0] - y[0]);
  assertClose(scores, scoresOf(search(byHand).fit(tall, amounts)), 1e-9);
  assert.deepEqual(
    scoresOf(await search("neg_mean_absolute_error").fitAsync(tall, amounts, { workers: 2 })),
    scores,
  );
});

test("leave-one-out solves each shuffle of the labels anew", () => {
  const run = (scoring) =>
    ks.permutationTestScore(new ks.RidgeClassifier(), tall, twoLabels, {
      cv: new ks.LeaveOneOut(),
      nPermutations: 4,
      scoring,
    });
  assert.deepEqual(
    run("accuracy"),
    run((model, X, y) => model.score(X, y)),
  );
});

test("a report needs no table of every pair of classes", () => {
  const labels = Float64Array.from({ length: 12_000 }, (_, row) => row);
  assert.equal(ks.classificationReport(labels, labels, { outputDict: true })["macro avg"].support, 12_000);
});
