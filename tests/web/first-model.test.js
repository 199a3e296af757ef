import assert from "node:assert/strict";
import { test } from "node:test";
import { soundSteps, withParams } from "../../js/inspect/index.js";
import { leaveOutFeature } from "../../web/state/acts/cures.js";
import { changeColumns, chooseData, importTable } from "../../web/state/acts/data.js";
import { setScaling, setSteps, setTargetTransform } from "../../web/state/acts/model.js";
import { addVariant } from "../../web/state/acts/variants.js";
import { FirstModelSearch, keepModel } from "../../web/state/first-model.js";
import { usualGrid } from "../../web/state/grids.js";
import { LabController } from "../../web/state/lab-controller.js";
import { newStep, OPENING, SOURCES, splitFor } from "../../web/state/presets.js";
import { endsInUnits } from "../../web/state/target-units.js";
import { houses } from "../support/first-tables.js";
import { fakeLanes } from "./lanes.js";
import { Browser } from "./walk/browser.js";

const data = { table: houses(60), target: "price", task: "regression", features: ["area", "district"] };
const split = splitFor("regression", 60);
const FOUND = { steps: [{ type: "Ridge", alpha: 3, targetTransform: "log" }], sentence: "Tried some." };
const modelIn = (tab) => tab.controller.experiment.steps.at(-1);

/** A tab that has just opened the table, and whose search ends when the test says so. */
async function opening(t) {
  const { slow, pass } = fakeLanes(t);
  const browser = new Browser();
  const follow = async (tab) => {
    tab.search = new FirstModelSearch(tab.session);
    await pass();
    return tab;
  };
  const tab = await follow(await browser.newTab());
  importTable(tab.controller, { data, split, label: "homes" });
  await tab.session.save();
  await pass();
  const finish = async (job) => {
    await pass();
    await (job ?? slow.at(-1)).answer(FOUND);
    await tab.session.save();
  };
  return { browser, tab, slow, pass, follow, finish };
}

test("a table opens with the sound model, and the better one is no step of undo", async (t) => {
  const { tab, finish } = await opening(t);
  assert.deepEqual(modelIn(tab), { ...modelIn(tab), ...soundSteps("regression", 60).at(-1) });
  assert.ok(tab.search.isRunning);
  await finish();
  assert.equal(modelIn(tab).alpha, 3);
  assert.deepEqual(tab.controller.view.firstModel, { sentence: "Tried some." });
  tab.session.history.undo();
  assert.equal(tab.controller.experiment.data.generator, "moons");
  tab.session.history.redo();
  assert.equal(modelIn(tab).alpha, 3);
  tab.controller.setParams({ alpha: 4 });
  assert.equal(tab.controller.view.firstModel, undefined);
});

test("leaving out a feature that gave the target away seeks the lab's model anew, but not a person's", async (t) => {
  const { tab, pass, finish } = await opening(t);
  await finish();
  leaveOutFeature(tab.controller, "area");
  await pass();
  assert.ok(tab.search.isRunning);
  tab.session.history.undo();
  tab.controller.setParams({ alpha: 4 });
  leaveOutFeature(tab.controller, "area");
  await pass();
  assert.deepEqual([tab.search.isRunning, modelIn(tab).alpha], [false, 4]);
});

for (const [name, act] of Object.entries({
  "a slider that is moved and moved back": (controller) => {
    for (const alpha of [2, 1]) controller.setParams({ alpha });
  },
  "a half-typed value": keepModel,
  "the scaling": (controller) => setScaling(controller, false),
  "the target's transformation": (controller) => setTargetTransform(controller, "log"),
  "a comparison": (controller) => addVariant(controller, "SVR"),
  "a revealed test score": (controller) => controller.reveal(),
  "other data": (controller) => chooseData(controller, SOURCES.find((one) => one.name === "diabetes").data),
})) {
  test(`the search does not override ${name}`, async (t) => {
    const { tab, finish } = await opening(t);
    act(tab.controller);
    const { experiment } = tab.controller;
    await finish();
    assert.equal(tab.controller.experiment, experiment);
    assert.ok(!tab.search.isRunning);
  });
}

test("the search outlasts a look, an undone change and a reload, and leaves a second tab's copy alone", async (t) => {
  const { browser, tab, slow, pass, follow, finish } = await opening(t);
  tab.controller.setView({ tab: "tune" }, { minor: true });
  await pass();
  assert.equal(slow.length, 1);
  const other = await follow(await browser.newTab());
  assert.ok(other.controller.view.firstModel.isPending && !other.search.isRunning);
  tab.controller.setParams({ alpha: 2 });
  tab.session.history.undo();
  assert.ok(tab.search.isRunning);
  await tab.session.save();
  await follow(await tab.reload());
  await finish();
  assert.equal(modelIn(tab).alpha, 3);
  assert.equal((await tab.reload()).controller.view.firstModel.sentence, "Tried some.");
  assert.deepEqual([tab.said, (await browser.stored()).size], [[], 1]);
});

test("other columns are searched anew, unless the model is a person's own", async (t) => {
  const { tab, slow, finish } = await opening(t);
  const use = (features) => changeColumns(tab.controller, { data: { ...data, features }, split });
  use(["area"]);
  await finish(slow[0]);
  assert.equal(modelIn(tab).type, "KernelRidge");
  await finish();
  assert.deepEqual(slow.at(-1).requests[0].experiment.data.features, ["area"]);
  tab.controller.setParams({ "split.randomState": 1 });
  assert.deepEqual([modelIn(tab).alpha, tab.controller.view.firstModel], [3, {}]);
  use(["built"]);
  assert.ok(tab.search.isRunning);
  await finish();
  tab.controller.setParams({ alpha: 7 });
  use(["area"]);
  assert.deepEqual(
    [modelIn(tab).alpha, modelIn(tab).targetTransform, tab.search.isRunning],
    [7, "log", false],
  );
});

test("a stored SVM keeps its numbers and its sliders in the target's units, until that is standardised", () => {
  const steps = [{ type: "SVR", C: 1e5, epsilon: 1e4, tol: 100 }];
  const controller = new LabController({ ...OPENING, data, split, steps });
  const model = () => controller.experiment.steps[0];
  const numbers = () => [model().C, model().epsilon, model().tol, model().targetTransform];
  assert.deepEqual(numbers(), [1e5, 1e4, 100, undefined]);
  assert.equal(endsInUnits(model(), "epsilon", data).max, 1e7);
  const [first, last] = usualGrid(controller.experiment).svr__C.geomspace;
  assert.ok(first < 1e5 && 1e5 < last);

  setTargetTransform(controller, "standardize");
  assert.deepEqual(numbers(), [1, 0.1, 0.001, "standardize"]);
  assert.deepEqual(endsInUnits(model(), "epsilon", data), {});
  setSteps(controller, withParams(controller.experiment.steps, { C: 30 }));
  for (const transform of [undefined, "log"]) setTargetTransform(controller, transform);
  assert.deepEqual(numbers(), [30, 0.1, 0.001, "log"]);
  assert.equal(newStep("Ridge", data, model()).targetTransform, "log");
  assert.equal(newStep("KernelRidge", data, { type: "SVR" }).targetTransform, undefined);
});
