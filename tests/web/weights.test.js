// With data.weight, the views show the numbers that runExperiment gives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { runExperiment } from "../../js/index.js";
import { Run } from "../../web/engine/worker/run.js";
import { survey } from "../experiment/weighted.js";
import { assertSame } from "../support/weights.js";
import { tasks } from "./tasks.js";

const work = { signal: new AbortController().signal, report() {}, async pause() {} };

async function open(target, model, changes) {
  const given = {
    kernelscope: 1,
    data: { table: survey(120), features: ["a", "b"], target, weight: "share" },
    split: { validationSize: 0.25 },
    steps: [{ type: "StandardScaler" }, model],
    ...changes,
  };
  const run = new Run(normalizeExperiment(given), true);
  const view = (name, options = {}) => tasks.get(name)(run, options, work);
  return { run, view, result: await runExperiment(given, { workers: 0 }) };
}

test("the scores, the confusion matrix, the ranking curves and the losses", async () => {
  const { view, result } = await open("votes", { type: "LogisticRegression" });
  for (const { name, model, baseline } of view("scores").parts) {
    assert.deepEqual([model, baseline], [result.scores[name], result.baseline[name]]);
  }
  const { accuracy, rocAuc, averagePrecision, precision, recall, logLoss } = result.scores.validation;
  const [[rejections, alarms], [misses, hits]] = view("confusion", { part: "validation" }).counts;
  const total = rejections + alarms + misses + hits;
  const [roc, ranked] = [true, false].map((isRoc) => view("ranking", { isRoc, part: "validation" }));
  assertSame(
    [
      (hits + rejections) / total,
      roc.curves[0].area,
      ranked.curves[0].area,
      ranked.point,
      roc.point,
      ranked.curves[0].prevalence,
    ],
    [
      accuracy,
      rocAuc,
      averagePrecision,
      [recall, precision],
      [alarms / (alarms + rejections), recall],
      (hits + misses) / total,
    ],
    1e-12,
  );
  const path = await view("loss-path", { param: "C", min: 1, max: 10 });
  assertSame(
    path.curves.map(({ ys }) => ys[0]),
    [result.scores.train.logLoss, logLoss],
    1e-12,
  );
});

test("the history of descent ends at the log losses", async () => {
  const { run, result } = await open("votes", { type: "DescentLogisticRegression", epochs: 10 });
  const { train, validation } = result.scores;
  assertSame(
    Object.values(run.model.history).map((losses) => losses.at(-1)),
    [train.logLoss, validation.logLoss],
    1e-12,
  );
});

test("the curves of Tune, and the winner's test score", async () => {
  const { view, result } = await open(
    "income",
    { type: "KernelRidge", kernel: "rbf" },
    { split: {}, search: { cv: 3 } },
  );
  const validation = await view("validation-curve", { param: "alpha", min: 1, max: 10, cv: 3 });
  const learning = await view("learning-curve", { cv: 3 });
  const { bestScore } = result.search;
  assertSame(
    [validation.curves[1].ys[0], learning.curves[1].ys.at(-1), view("test-score").score],
    [bestScore, bestScore, result.scores.test.r2],
    1e-10,
  );
});

test("leave-one-out and the spectrum are those of the weighted fit", async () => {
  const { run, view } = await open("income", { type: "KernelRidge", kernel: "rbf" });
  const { X, y, weights } = run.allParts.train;
  const [scaler, ridge] = run.model.steps;
  const rows = scaler.transform(X).toArray();
  const predicted = (target, sampleWeight, at) =>
    ridge.clone().fit(rows, target, { sampleWeight }).predict([rows[at]])[0];
  const sum = (term) => rows.reduce((total, _, at) => total + term(at), 0);
  const error =
    sum((at) => weights[at] * (y[at] - predicted(y, weights.with(at, 0), at)) ** 2) /
    sum((at) => weights[at]);
  const freedom = sum((at) =>
    predicted(
      y.map((_, row) => Number(row === at)),
      weights,
      at,
    ),
  );
  assertSame(
    [view("leave-one-out", { min: 1, max: 10 }).curves[0].ys[0], view("spectrum").degreesOfFreedom],
    [error, freedom],
    1e-9,
  );
});
