import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import { LESSON_DATA, lessonFile } from "../../scripts/lesson-data.js";
import { fixed, mean, openLesson } from "./support.js";

const { figure, run, says } = await openLesson("8-how-scores-lie.md");

/** Runs a figure with some keys of its `data` or `split` changed. */
const runWith = (experiment, section, changes) =>
  runExperiment({ ...experiment, [section]: { ...experiment[section], ...changes } }, { workers: 0 });
const validationOf = async (...which) => (await run(...which)).scores.validation;

test("the data files are what their script writes", () => {
  for (const [name, make] of Object.entries(LESSON_DATA))
    assert.equal(readFileSync(lessonFile(name), "utf8"), make(), name);
});

test("among many features of noise, the best look significant", async () => {
  const best = async (nFeatures) => {
    const [selector] = (await runWith(figure(1), "data", { nFeatures })).model.steps;
    return Array.from(selector.scores).sort((a, b) => b - a);
  };
  const [many, few] = [await best(2000), await best(20)];
  assert.ok(many[19] > 4);
  assert.equal(few.filter((score) => score > 4).length, 1);
});

test("choosing features before the split flatters noise at other seeds too", async () => {
  const fair = [];
  for (let randomState = 0; randomState < 3; randomState++) {
    const accuracyOf = async (variant) =>
      (await runWith(figure(2, variant), "data", { randomState })).scores.validation.accuracy;
    fair.push(await accuracyOf(1));
    assert.ok((await accuracyOf(2)) > fair.at(-1) + 0.1);
  }
  // The standard error of 120 guesses is 0.046.
  assert.ok(Math.abs(mean(fair) - 0.5) < 0.09);
  const { split } = await run(2);
  says(`hold out ${split.validation} rows`);
  says(`the ${split.train} training rows`);
});

test("folds of samples reward a narrow kernel, and folds of patients do not", async () => {
  const scoreOf = async (variant, gamma) => (await run(4, variant, { gamma })).search.bestScore;
  assert.ok((await scoreOf(1, 10)) > (await scoreOf(1, 0.03)) + 0.1);
  assert.ok((await scoreOf(2, 30)) < (await scoreOf(2, 0.03)) - 0.1);
  for (const gamma of [5, 10]) assert.ok((await scoreOf(2, gamma)) <= (await scoreOf(2, 0.03)));
  const [samples, patients] = [await run(3, 1), await run(3, 2)];
  assert.deepEqual([samples.data.features, samples.split], [patients.data.features, patients.split]);
  says(`Here are ${samples.data.rows / 5} made-up patients`);
});

test("filling gaps is easier than forecasting, and likes another gamma", async () => {
  const errorOf = async (variant, gamma) => (await validationOf(5, variant, { gamma })).rmse;
  assert.ok((await errorOf(2, 0.1)) > 10 * (await errorOf(1, 0.1)));
  assert.ok((await errorOf(1, 0.1)) < (await errorOf(1, 0.001)));
  assert.ok((await errorOf(2, 0.1)) > (await errorOf(2, 0.001)));
  const { data, search } = await run(6, 2);
  says(`:answer: ${data.rows / (search.foldScores.length + 1)} With folds that go forward`);
});

test("the balanced model catches most faults, with a lower accuracy", async () => {
  const [plain, balanced] = [await validationOf(7), await validationOf(7, 1, { classWeight: "balanced" })];
  says(fixed(0)`it gets ${100 * plain.accuracy}% of the other half right`);
  assert.equal(plain.balancedAccuracy, 0.5);
  assert.ok(balanced.recall > 0.5 && balanced.accuracy < plain.accuracy);
});

test("no threshold catches half of the faults with half of its alarms true", async () => {
  const experiment = figure(8);
  const scoresAt = async (threshold) => {
    const steps = [{ ...experiment.steps[0], threshold }];
    return (await runExperiment({ ...experiment, steps }, { workers: 0 })).scores.validation;
  };
  // A higher threshold catches no more faults, and a lower one raises no fewer false alarms.
  const { recall, precision } = await scoresAt(0.12);
  const [faults, caught] = [15, 15 * recall];
  assert.ok(recall < 0.5 && caught / precision - caught > faults);
  const { split, baseline } = await run(8);
  says(`just ${Math.round(split.validation * (1 - baseline.validation.accuracy))} faulty parts`);
});

test("either model wins at some seed", async () => {
  const leadAt = async (randomState) => {
    const accuracyOf = async (variant) =>
      (await runWith(figure(9, variant), "split", { randomState })).scores.validation.accuracy;
    return (await accuracyOf(1)) - (await accuracyOf(2));
  };
  const first = await leadAt(0);
  assert.ok(first > 0 && (await leadAt(3)) < -first);
});

test("the chance of being fooled", () => {
  const chance = (p, looks) => 1 - (1 - p) ** looks;
  says(`only ${Math.ceil(Math.log(0.5) / Math.log(0.95))} looks`);
  assert.equal(chance(0.001, 50).toFixed(2), "0.05");
});
