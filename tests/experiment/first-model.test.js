import assert from "node:assert/strict";
import { test } from "node:test";
import { planSearch } from "../../js/experiment/first-model/plan.js";
import { searchFirstModel } from "../../js/experiment/first-model/search.js";
import { soundSteps, usualSplit } from "../../js/experiment/first-model/start.js";
import { normalizeExperiment } from "../../js/experiment/format/index.js";
import { loadDataSync } from "../../js/experiment/stages/load.js";
import { splitData } from "../../js/experiment/stages/split.js";
import { RandomState, runExperiment } from "../../js/index.js";
import { JOURNAL, Journal } from "../../js/selection/journal.js";
import { frauds, houses, sorted } from "../support/first-tables.js";
import { visits } from "./visits.js";

function opened(data, split = usualSplit(data.task)) {
  const experiment = normalizeExperiment({ kernelscope: 1, data, split, steps: soundSteps(data.task, 0) });
  const dataset = loadDataSync(experiment.data);
  return { experiment, dataset, parts: splitData(dataset, experiment) };
}

async function search(data, { split, workers = 0 } = {}) {
  const { experiment, dataset, parts } = opened(data, split);
  const found = await searchFirstModel(dataset, parts, { workers });
  const scores = async () => (await runExperiment({ ...experiment, steps: found.steps })).scores.test;
  return { ...found, model: found.steps?.at(-1), scores };
}

const amounts = (table) => ({ table, target: table.columns.at(-1), task: "regression" });
const classes = (table) => ({ table, target: table.columns.at(-1), task: "classification" });

test("the sound model suits prices and a target far from zero, before any search", async () => {
  for (const table of [houses(300), sorted(300)]) {
    assert.ok((await runExperiment(opened(amounts(table)).experiment)).scores.test.r2 > 0.7);
  }
});

test("skewed prices get the logarithm, unless any row lacks one", async () => {
  const table = houses(300);
  const { model, sentence, scores } = await search(amounts(table));
  assert.equal(model.targetTransform, "log");
  assert.match(
    sentence,
    /^Tried \d+ settings of linear and kernel models .* the 180 training rows, .*logarithm/,
  );
  assert.ok((await scores()).r2 > 0.93);

  table.rows[opened(amounts(table)).parts.test.rows[0]][4] = 0;
  const { dataset, parts } = opened(amounts(table));
  assert.deepEqual(planSearch(dataset, parts.train).treatments, [{ targetTransform: "standardize" }]);
});

test("sorted rows are shuffled into folds, and neither held-out rows nor workers change the outcome", async () => {
  const table = sorted(150);
  const split = { testSize: 0.2, validationSize: 0.25, shuffle: false };
  const { steps, sentence } = await search(amounts(table), { split });
  const spoilt = { ...table, rows: table.rows.map((row, i) => (i < 90 ? row : [1e6, -i, 1 + i ** 3])) };
  const other = await search(amounts(spoilt), { split, workers: 2 });
  assert.deepEqual([other.steps, other.sentence], [steps, sentence]);
  const { scores } = await search(amounts(sorted(300)));
  assert.ok((await scores()).r2 > 0.93);
});

test("a search that is cancelled and resumed ends as it would have", async () => {
  const { dataset, parts } = opened(amounts(sorted(60)));
  const [journal, stopper] = [new Journal(), new AbortController()];
  const run = (options) => searchFirstModel(dataset, parts, { workers: 0, ...options });
  const onProgress = ({ done }) => done === 3 && stopper.abort();
  await assert.rejects(run({ [JOURNAL]: journal, signal: stopper.signal, onProgress }), {
    name: "AbortError",
  });
  assert.deepEqual(await run({ [JOURNAL]: journal.rewind() }), await run());
});

test("a rare class is found, though ignoring it would be more accurate", async () => {
  const { scores, sentence } = await search(classes(frauds(600)));
  assert.match(sentence, /A class is rare/);
  assert.ok((await scores()).recall >= 0.5);
});

test("a linear model wins where the classes lie apart, and a kernel where they wind", async () => {
  const apart = await search({ generator: "blobs", centers: 2, clusterStd: 0.1, task: "classification" });
  assert.equal(apart.model.type, "LogisticRegression");
  assert.match(apart.sentence, /chose the linear model/);
  const wound = await search({ generator: "spiral", nSamples: 300, task: "classification" });
  assert.ok((await wound.scores()).accuracy > 0.9);
});

test("folds keep groups whole, so a kernel gains nothing by recognising patients", async () => {
  const table = visits(60);
  // A label that follows `a`, but for every fifth patient.
  for (const [i, row] of table.rows.entries()) row[4] = row[1] > 0 === (i >> 2) % 5 > 0 ? "yes" : "no";
  const data = { table, target: "ill", features: ["a", "b"], task: "classification" };
  const [mixed, whole] = [await search(data), await search({ ...data, group: "patient" })];
  assert.ok(mixed.model.gamma >= 1);
  assert.ok((whole.model.gamma ?? 0) < mixed.model.gamma);
});

test("a few rows, or a class of one row, give a model or say why not", async () => {
  assert.ok((await search(amounts(houses(20)))).steps);
  const split = { testSize: 0 };
  for (const data of [amounts(houses(8)), classes(frauds(20))]) {
    const { steps, sentence } = await search(data, { split });
    assert.equal(steps, null);
    assert.match(sentence, /too few/);
  }
  const table = frauds(100);
  table.rows[1][2] = "unknown";
  assert.ok((await search(classes(table), { split })).steps);
});

test("wide data get a linear model that is quick on them", async () => {
  const random = new RandomState(0);
  const rows = Array.from({ length: 50 }, (_, i) => [...random.normal(0.4 * (i % 2), 1, 400), i % 2]);
  const { model, scores } = await search(classes({ columns: rows[0].map((_, j) => `gene ${j}`), rows }));
  assert.equal(model.type, "RidgeClassifier");
  assert.ok((await scores()).accuracy >= 0.9);
});

test("many rows are sampled, keep their rare class, and get a model that can be fitted on them all", () => {
  for (const [data, types] of [
    [amounts(sorted(10_000)), ["SVR"]],
    [classes(frauds(10_000)), ["SVC"]],
    [classes(frauds(60_000)), ["Nystroem", "RidgeClassifier"]],
  ]) {
    const { dataset, parts } = opened(data);
    const { sample, kernel } = planSearch(dataset, parts.train);
    assert.deepEqual(
      kernel.steps({}).map(({ type }) => type),
      types,
    );
    assert.ok(sample.rows.length > 1000 && sample.rows.length < parts.train.rows.length);
    const training = new Set(parts.train.rows);
    assert.ok(sample.rows.every((row) => training.has(row)));
    if (dataset.classes) {
      assert.ok(Math.abs(sample.y.filter((label) => label === "fraud").length - sample.y.length / 20) < 2);
    }
  }
});
