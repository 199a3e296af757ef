import assert from "node:assert/strict";
import { test } from "node:test";
import { stepClasses } from "../../js/experiment/format/steps.js";
import * as library from "../../js/index.js";
import { assertClose } from "../support/reference.js";
import { codesOf, mixedTable, refusal, run } from "./support.js";

const { loadDataset, Pipeline, StandardScaler, SVC, trainTestSplit } = library;
const cancer = { dataset: "breast-cancer" };
const scaledSvc = () => new Pipeline([new StandardScaler(), new SVC()]);

test("every metric is the library's, on the library's split", async () => {
  const { X, y } = loadDataset("breast-cancer");
  const { XTrain, XTest, yTrain, yTest } = trainTestSplit(X, y, {
    testSize: 0.2,
    stratify: true,
    randomState: 3,
  });
  const model = new Pipeline([new StandardScaler(), new library.LogisticRegression()]).fit(XTrain, yTrain);
  const [predicted, decisions] = [model.predict(XTest), model.decisionFunction(XTest)];
  const result = await run({
    data: cancer,
    split: { testSize: 0.2, stratify: true, randomState: 3 },
    steps: [{ type: "StandardScaler" }, { type: "LogisticRegression" }],
  });
  assert.deepEqual(result.scores.test, {
    accuracy: library.accuracyScore(yTest, predicted),
    balancedAccuracy: library.balancedAccuracyScore(yTest, predicted),
    precision: library.precisionScore(yTest, predicted),
    recall: library.recallScore(yTest, predicted),
    f1: library.f1Score(yTest, predicted),
    matthews: library.matthewsCorrcoef(yTest, predicted),
    rocAuc: library.rocAucScore(yTest, decisions),
    averagePrecision: library.averagePrecisionScore(yTest, decisions),
    logLoss: library.logLoss(yTest, model.predictProba(XTest)),
  });
  assert.deepEqual(result.split, { train: 455, validation: 0, test: 114 });
  assert.deepEqual([result.baseline.prediction, result.baseline.test.accuracy], ["B", 72 / 114]);
  assert.deepEqual(result.model.predict(XTest), predicted);
});

test("a regression is scored beside the mean of its training rows", async () => {
  const table = {
    columns: ["x", "y"],
    rows: [
      [0, 1],
      [1, 3],
      [2, 5],
      [3, 8],
      [4, 6],
    ],
  };
  const { scores, baseline } = await run({
    data: { table, target: "y", features: ["x"] },
    split: { testSize: 2, shuffle: false },
    steps: [{ type: "LinearRegression" }],
  });
  // The line 2x + 1 misses by 1 and 3; the mean, 3, by 5 and 3.
  assertClose(Object.values(scores.test), [-4, Math.sqrt(5), 5, 2], 1e-12);
  assert.deepEqual([baseline.strategy, baseline.prediction, baseline.test.mse], ["mean", 3, 17]);
});

for (const [type, { _definition }] of stepClasses) {
  // No search takes a detector. unlabelled.test.js runs it alone.
  if (_definition.role === "detector") continue;
  test(`${type} runs as a step, alone and in a search`, async () => {
    const steps = _definition.role === "transformer" ? [{ type }, { type: "RidgeClassifier" }] : [{ type }];
    const data = { generator: _definition.role === "regressor" ? "curve" : "moons", nSamples: 40 };
    const single = await run({ data, steps, split: { validationSize: 0.2 } });
    const searched = await run({ data, steps, search: { cv: 3 } });
    assert.deepEqual(
      single.fit.steps,
      steps.map((step) => step.type),
    );
    const scores = [...Object.values(single.scores.validation), searched.search.bestScore];
    assert.ok(scores.every(Number.isFinite), String(scores));
  });
}

test("the positive class decides what precision and a search's f1 mean", async () => {
  const result = await run({ data: { ...cancer, positiveClass: "B" }, search: { scoring: "f1" } });
  const { X, y } = loadDataset("breast-cancer");
  const { XTrain, XTest, yTrain, yTest } = trainTestSplit(X, y, { randomState: 0 });
  const scoring = { name: "f1", posLabel: "B" };
  assert.deepEqual(result.search.foldScores, [
    ...library.crossValScore(scaledSvc(), XTrain, yTrain, { scoring }),
  ]);
  const predicted = result.model.predict(XTest);
  assert.equal(result.scores.test.precision, library.precisionScore(yTest, predicted, { posLabel: "B" }));
  assertClose(
    result.scores.test.rocAuc,
    library.rocAucScore(yTest, result.model.decisionFunction(XTest)),
    1e-15,
  );
});

// The expected values are NumPy's, from tests/reference/lessons.json.
const twoSplits = { data: cancer, split: { testSize: 0.2, validationSize: 0.2, randomState: 42 } };
const accuracies = ({ scores }) =>
  [scores.train, scores.validation, scores.test].map(({ accuracy }) => accuracy);

test("a single fit leaves the validation rows out, and tracks its loss on them", async () => {
  const steps = [{ type: "StandardScaler" }, { type: "DescentLogisticRegression", l1: 0.1 }];
  const result = await run({ ...twoSplits, steps });
  assert.deepEqual(result.split, { train: 364, validation: 91, test: 114 });
  assertClose(accuracies(result), [0.94, 0.956, 0.956], 5e-4);
  assert.equal(result.fit.zeroWeights, 25);
  assert.equal(result.model.history.validationLoss.length, result.model.history.trainLoss.length);
  assert.ok(!codesOf(result).includes("leak"));
});

test("fitOn all-rows leaks, in a fit and in folds, and says so once", async () => {
  const descent = { type: "DescentLogisticRegression", l1Method: "subgradient", lossDivisor: 569 };
  const scaler = { type: "StandardScaler", fitOn: "all-rows" };
  const single = await run({ ...twoSplits, steps: [scaler, { ...descent, l1: 0.1 }] });
  assertClose(accuracies(single), [0.912, 0.945, 0.939], 5e-4);
  assert.deepEqual(single.model.steps[0].mean, new StandardScaler().fit(loadDataset("breast-cancer").X).mean);
  const cv = { type: "KFold", shuffle: true, randomState: 42 };
  const folded = await run({ ...twoSplits, steps: [scaler, descent], search: { cv } });
  assertClose(folded.search.foldScores, [0.967, 0.989, 0.967, 0.967, 0.989], 5e-4);
  for (const result of [single, folded])
    assert.equal(codesOf(result).filter((code) => code === "leak").length, 1);
});

test("a search and its refit use the training and validation rows, never the test rows", async () => {
  const grid = { C: [0.1, 10], gamma: [0.01, 0.1] };
  const result = await run({ ...twoSplits, search: { grid } });
  const { X, y } = loadDataset("breast-cancer");
  const { XTrain, XTest, yTrain, yTest } = trainTestSplit(X, y, { testSize: 0.2, randomState: 42 });
  const search = new library.GridSearchCV(scaledSvc(), grid).fit(XTrain, yTrain);
  assert.deepEqual(result.search.bestParams, search.bestParams);
  assert.deepEqual(
    result.search.results.map((r) => r.meanScore),
    search.results.map((r) => r.meanScore),
  );
  assert.equal(result.scores.test.accuracy, search.score(XTest, yTest));
  assert.deepEqual(
    [result.split, result.scores.validation],
    [{ train: 455, validation: 0, test: 114 }, null],
  );
});

test("categories and gaps are handled by the model, from its training rows alone", async () => {
  const data = { table: mixedTable, target: "ripe", exclude: ["price"] };
  const split = { testSize: 8, shuffle: false };
  const result = await run({ data, split });
  assert.deepEqual(
    [result.fit.steps, result.fit.nFeatures],
    [["ColumnTransformer", "StandardScaler", "SVC"], 5],
  );
  const rows = mixedTable.rows.map((row, i) => (i < 40 ? row : [1000, ...row.slice(1)]));
  const changed = await run({ data: { ...data, table: { ...mixedTable, rows } }, split });
  assert.deepEqual(changed.model.toJSON(), result.model.toJSON());
});

test("an experiment's own imputer is used, and can be searched over", async () => {
  const { search } = await run({
    data: { table: mixedTable, target: "price", exclude: ["ripe"] },
    steps: [{ type: "SimpleImputer" }, { type: "Ridge" }],
    search: { grid: { strategy: ["mean", "constant"] } },
  });
  assert.notEqual(search.results[0].meanScore, search.results[1].meanScore);
});

test("fresh points come from the same distribution, even for blobs", async () => {
  const data = { generator: "blobs", clusterStd: 0.1 };
  assert.equal((await run({ data, split: { fresh: {} } })).scores.fresh.accuracy, 1);
  assert.ok(codesOf(await run({ data, split: { fresh: { randomState: 0 } } })).includes("leak"));
});

test("settings that cannot do what they seem to are warned of", async () => {
  const steps = [{ type: "PolynomialFeatures" }, { type: "SVC" }];
  const idle = await run({ steps, search: { grid: { degree: [1, 2] } } });
  assert.match(idle.warnings[0].message, /no effect while its kernel is "rbf".*"polynomialfeatures__degree"/);
  const active = await run({ search: { grid: { degree: [1, 2], kernel: ["rbf", "poly"] } } });
  assert.deepEqual(active.warnings, []);
  assert.ok(
    codesOf(await run({ steps: [{ type: "OneHotEncoder" }, { type: "SVC" }] })).includes("numbers-as-levels"),
  );
});

test("a score that the rows leave undefined is NaN, with a warning", async () => {
  const result = await run({ split: { testSize: 1 } });
  assert.ok(Number.isNaN(result.scores.test.rocAuc));
  assert.match(result.warnings.at(-1).message, /The test rows have no rocAuc/);
});

test("a failure after the format's checks names its section", async () => {
  const failures = [
    [{ split: { testSize: 60 } }, /^split: 60 rows cannot be split/],
    [{ search: { cv: 100 } }, /^search: /],
    [{ search: { scoring: "neg_log_loss" } }, /^search: .*needs probabilities/],
    [{ search: { nested: 100 } }, /^search\.nested: /],
    [{ steps: [{ type: "PCA", nComponents: 5 }, { type: "SVC" }] }, /^steps: .*nComponents/],
    [{ data: { file: "absent.csv" } }, /^data\.file "absent.csv": .*no such file/],
    [{ data: { table: mixedTable, target: "rip" } }, /^data: target: .*Did you mean "ripe"/],
    [{ data: { dataset: "iris" }, steps: [{ type: "Ridge" }] }, /^data is Iris.*Choose a classifier/],
    [{ variants: [{ label: "a", split: { testSize: 60 } }] }, /^variants\[0\] \("a"\): split: /],
  ];
  for (const [changes, message] of failures) await assert.rejects(run(changes), refusal(message));
  await assert.rejects(run({}, { worker: 1 }), refusal(/Did you mean "workers"/));
});

test("each variant gives what it would as an experiment of its own", async () => {
  const changes = [{ steps: [{ type: "RidgeClassifier" }] }, { data: { dataset: "iris" }, search: {} }, {}];
  const result = await run({ variants: changes.map((change) => ({ label: "v", ...change })) });
  for (const [i, change] of changes.entries()) {
    assert.deepEqual(result.variants[i], await run({ label: "v", ...change }));
  }
});

test("expect holds bounds, values and paths against the result", async () => {
  const cases = [
    ["scores.test.accuracy", { min: 0.5, max: 1 }, true],
    ["scores.train.accuracy", { max: 0.5 }, false],
    ["scores.test.rocAuc", { equals: 2, tolerance: 1.5 }, true],
    ["scores.validation.accuracy", { min: 0 }, false],
    ["scores.test.r2", { min: -9 }, false],
    ["search.bestParams.svc__C", 2, true],
    ["search.bestParams", { equals: { C: 3 } }, false],
    ["search.bestScores", { min: 0 }, false],
    ["data.classes", [0, 1], true],
    ["warnings.length", 0, true],
    ["task", { min: 0 }, false],
    ["variants[0].split.test", 6, true],
  ];
  const result = await run({
    search: { grid: { C: [2] } },
    variants: [{ label: "a", split: { testSize: 6 } }],
    expect: Object.fromEntries(cases),
  });
  assert.deepEqual(
    result.checks.map(({ path, passed }) => [path, passed]),
    cases.map(([path, , passed]) => [path, passed]),
  );
  assert.match(result.checks[7].message, /Did you mean "bestScore"/);
  assert.equal(result.passed, false);
});

test("a NaN meets no bound, and a variant's failure fails the whole", async () => {
  const expect = { "scores.test.rocAuc": { max: 1 } };
  const result = await run({ expect, variants: [{ label: "a", split: { testSize: 1 }, expect }] });
  assert.deepEqual([result.checks[0].passed, result.variants[0].passed, result.passed], [true, false, false]);
});

test("a misspelt score is refused before any file is read", async () => {
  await assert.rejects(
    run({ data: { file: "absent.csv" }, expect: { "scores.test.acuracy": 1 } }),
    refusal(/Did you mean "accuracy"/, "invalid-experiment"),
  );
});

test("readFile supplies a file in place of the disk", async () => {
  const text = `x;y\n${Array.from({ length: 20 }, (_, i) => `${i},5;${i < 10 ? "a" : "b"}`).join("\n")}`;
  const { data } = await run({ data: { file: "a.csv", features: ["x"] } }, { readFile: () => text });
  assert.deepEqual([data.rows, data.classes], [20, ["a", "b"]]);
});

test("a formula in one feature is scored against its true curve", async () => {
  const truthOf = async (data) => {
    const given = {
      data: { generator: "formula", noise: 0, ...data },
      steps: [{ type: "LinearRegression" }],
    };
    return (await run(given)).scores.truth;
  };
  assert.ok((await truthOf({ y: "2 * x + 1", range: [3, 9] })).rmse < 1e-12);
  assert.equal(await truthOf({ y: "x[0] + x[1]", nFeatures: 2 }), null);
  assert.equal(await truthOf({ y: "log(x)", range: [0, 1] }), null);
});

test("a grid takes what geomspace returns", async () => {
  const { search } = await run({ steps: [{ type: "SVC" }], search: { grid: { C: Float64Array.of(1, 10) } } });
  assert.deepEqual(
    search.results.map(({ params }) => params.C),
    [1, 10],
  );
});
