// A step's "calibration", "threshold" and "targetTransform", from the format to the command.
import assert from "node:assert/strict";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { changeFor } from "../../js/experiment/remedies.js";
import { fitModel, withThreshold } from "../../js/experiment/stages/fit.js";
import { loadDataSync } from "../../js/experiment/stages/load.js";
import { splitData } from "../../js/experiment/stages/split.js";
import * as ks from "../../js/index.js";
import { toCsv } from "../../js/tables/csv.js";
import { kernelscope, scratch } from "../cli/support.js";
import { experiment, mixedTable, refusal } from "./support.js";
import { visits } from "./visits.js";

const scaler = { type: "StandardScaler" };
const MOONS = { generator: "moons", noise: 0.4 };
const run = (changes) => ks.runExperiment(experiment(changes), { workers: 0 });

test("a lower threshold finds more of the positive class, whichever that is, and leaves the ranking alone", async () => {
  for (const positiveClass of [0, 1]) {
    const scores = async (more) =>
      (await run({ data: { ...MOONS, positiveClass }, steps: [{ type: "SVC", ...more }] })).scores.train;
    const [usual, low] = [await scores({}), await scores({ threshold: -0.9 })];
    assert.ok(low.recall > usual.recall && low.precision < usual.precision);
    assert.equal(low.rocAuc, usual.rocAuc);
  }
});

test("a threshold in the view, or a null one, changes nothing", async () => {
  const { scores } = await run({ data: MOONS, steps: [{ type: "SVC" }] });
  const other = await run({
    data: MOONS,
    steps: [{ type: "SVC", threshold: null }],
    view: { threshold: -0.9 },
  });
  assert.deepEqual(other.scores, scores);
  assert.ok(!("threshold" in other.fit));
});

test("a search scores at the threshold, under the grid's own keys", async () => {
  const search = { grid: { svc__C: [0.1, 1], gamma: [1] }, scoring: "recall", cv: 3 };
  const result = await run({ data: MOONS, steps: [scaler, { type: "SVC", threshold: -50 }], search });
  assert.deepEqual(result.search.bestParams, { svc__C: 0.1, gamma: 1 });
  assert.deepEqual([result.search.bestScore, result.scores.test.recall], [1, 1]);
  assert.deepEqual([result.fit.steps, result.fit.threshold], [["StandardScaler", "SVC"], -50]);
  assert.ok(result.fit.supportVectors > 0);
});

test("moving a fitted model's threshold gives what a new fit would", () => {
  const given = normalizeExperiment(
    experiment({ data: MOONS, steps: [scaler, { type: "LogisticRegression" }] }),
  );
  const dataset = loadDataSync(given.data);
  const fitted = (threshold) =>
    fitModel(given.steps.with(1, { ...given.steps[1], threshold }), dataset, splitData(dataset, given));
  assert.deepEqual(withThreshold(fitted(0.2), 0.9, dataset).toJSON(), fitted(0.9).toJSON());
  assert.deepEqual(withThreshold(fitted(0.2), undefined, dataset).toJSON(), fitted(undefined).toJSON());
});

test("a standardised target makes an SVM's scores independent of its units", async () => {
  const r2 = async (factor, targetTransform) => {
    const { X, y } = ks.loadDataset("diabetes");
    const rows = X.toArray().map((row, i) => [row[2], row[8], 1e6 + factor * y[i]]);
    const data = { table: { columns: ["a", "b", "price"], rows }, target: "price" };
    const { scores, search } = await run({
      data,
      steps: [scaler, { type: "SVR", tol: 1e-9, targetTransform }],
      search: { grid: { C: [0.3, 1] }, cv: 3 },
    });
    return [scores.test.r2, search.bestScore, scores.test.rmse / factor].map((score) => score.toFixed(5));
  };
  assert.deepEqual(await r2(1000, "standardize"), await r2(1, "standardize"));
  assert.ok((await r2(1000, "standardize"))[1] > 0.4 && (await r2(1000, null))[1] < 0.01);
});

test("a formula's own parameter can be searched through a wrapper", async () => {
  const search = { grid: { w: [0.01, 1] }, cv: 3 };
  const given = { data: { generator: "curve" }, search };
  const model = { type: "KernelRidge", targetTransform: "standardize" };
  const formula = { ...model, kernel: "exp(-w * sum((x - z)^2))", kernelParams: { w: 5 } };
  const written = await run({ ...given, steps: [formula] });
  const named = await run({
    ...given,
    steps: [{ ...model, kernel: "rbf" }],
    search: { ...search, grid: { gamma: search.grid.w } },
  });
  assert.deepEqual(written.search.bestParams, { w: 1 });
  assert.equal(written.search.bestScore.toFixed(9), named.search.bestScore.toFixed(9));
});

test("a costly miss lowers the threshold, which the result reports beside the calibration", async () => {
  const costing = (costs) =>
    run({ data: MOONS, steps: [{ type: "SVC", calibration: "sigmoid", threshold: { costs } }] });
  const [low, high] = [await costing({ falseNegative: 20 }), await costing({ falsePositive: 20 })];
  assert.ok(low.fit.threshold < 0.5 && high.fit.threshold > 0.5);
  assert.ok(low.scores.train.recall > high.scores.train.recall);
  assert.deepEqual([low.fit.calibration, low.scores.test.logLoss], ["sigmoid", high.scores.test.logLoss]);
});

test("a calibration keeps groups whole, and so does not trust a model that only knows its patients", async () => {
  const { scores } = await run({
    data: { table: visits(100), target: "ill", features: ["a", "b"], group: "patient" },
    steps: [{ type: "SVC", gamma: 100, calibration: "sigmoid" }],
  });
  // There is nothing to learn, and an even chance for every row loses log 2.
  assert.ok(scores.test.logLoss < Math.LN2 + 0.05, `${scores.test.logLoss}`);
});

test("features that are selected on all rows make pure noise look learnable, and warn", async () => {
  const selecting = (fitOn) =>
    run({
      data: { generator: "noise", nSamples: 60, nFeatures: 500 },
      split: { testSize: 0 },
      steps: [{ type: "SelectKBest", k: 20, fitOn }, { type: "LinearSVC" }],
      search: {},
    });
  const [leaky, honest] = [await selecting("all-rows"), await selecting("training-rows")];
  assert.ok(leaky.search.bestScore > honest.search.bestScore + 0.2);
  assert.deepEqual(
    [leaky, honest].map(({ warnings }) => warnings.some(({ code }) => code === "leak")),
    [true, false],
  );
});

test("each key is refused where it cannot apply", () => {
  for (const [steps, message] of [
    [[{ type: "LogisticRegression", threshold: 5 }], /steps\[0\]\.threshold is 5\. It must be from 0 to 1/],
    [[{ type: "SVC", threshold: "high" }], /threshold is "high"/],
    [[{ type: "SVC", calibration: "sigmoid", threshold: -1 }], /must be from 0 to 1/],
    [[{ type: "SVR", calibration: "sigmoid" }], /calibration is for a classifier/],
    [[{ type: "SVC", threshold: { scoring: "roc_auc" } }], /threshold\.scoring is "roc_auc"/],
    [[{ type: "SVC", threshold: { scoring: "f1", costs: {} } }], /both scoring and costs/],
    [[{ type: "SVC", threshold: { costs: { falsePositive: 0 } } }], /falsePositive is 0/],
    [[{ type: "SVR", threshold: 0 }], /threshold is for a classifier/],
    [[{ ...scaler, targetTransform: "log" }, { type: "SVR" }], /targetTransform is for a regressor/],
    [[{ type: "SVR", targetTransform: "sqrt" }], /"standardize", "log" or null/],
  ]) {
    assert.throws(() => normalizeExperiment(experiment({ steps })), refusal(message));
  }
});

test("three classes, or a target below zero, come with the change that cures them", async () => {
  for (const changes of [
    { data: { dataset: "iris" }, steps: [{ type: "SVC", threshold: 1 }] },
    { data: { dataset: "iris" }, steps: [{ type: "SVC", threshold: 1 }], search: {} },
    { data: { generator: "curve" }, steps: [{ type: "SVR", targetTransform: "log" }] },
    { data: { generator: "curve" }, steps: [{ type: "SVR", targetTransform: "log" }], search: {} },
  ]) {
    const { remedies } = await run(changes).then(assert.fail, (error) => error);
    const given = normalizeExperiment(experiment(changes));
    assert.ok((await run({ ...given, ...changeFor(given, remedies[0]) })).scores.test);
  }
});

for (const [target, model, line] of [
  ["ripe", { type: "LogisticRegression", threshold: 0.9 }, /LogisticRegression, threshold 0\.9/],
  ["price", { type: "Ridge", targetTransform: "log" }, /Ridge, fitted on the target's logarithm/],
]) {
  test(`run saves, and predict honours, ${JSON.stringify(model)}`, async () => {
    const given = experiment({
      data: { file: "fruit.csv", target, features: ["size", "weight"] },
      steps: [scaler, model],
    });
    const cwd = scratch({ "a.json": given, "fruit.csv": toCsv(mixedTable) });
    assert.match((await kernelscope(["run", "a.json", "--save-model", "m.json"], { cwd })).stdout, line);
    const { columns } = await ks.readTable(
      (await kernelscope(["predict", "m.json", "fruit.csv"], { cwd })).stdout,
    );
    const predictions = async (last) => {
      const result = await ks.runExperiment({ ...given, steps: [scaler, last] }, { baseDir: cwd });
      const at = ["size", "weight"].map((name) => mixedTable.columns.indexOf(name));
      return [...result.model.predict(mixedTable.rows.map((row) => at.map((j) => row[j] ?? Number.NaN)))];
    };
    const written = [...columns.find(({ name }) => name === "prediction").values];
    assert.deepEqual(written, await predictions(model));
    assert.notDeepEqual(written, await predictions({ type: model.type }));
  });
}

test("halving gives a calibration and a tuned threshold enough rows of each class in every round", async () => {
  const [calibration, threshold] = ["sigmoid", { scoring: "f1" }];
  for (const keys of [{ calibration }, { threshold }, { calibration, threshold }]) {
    const { warnings } = await run({
      data: MOONS,
      steps: [scaler, { type: "RidgeClassifier", ...keys }],
      search: { method: "halving", cv: 2, grid: { alpha: { geomspace: [0.01, 100, 9] } } },
    });
    assert.deepEqual(warnings, []);
  }
});
