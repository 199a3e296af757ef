// What a person set in Tune stays, whatever else they change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import { axesOf } from "../../web/engine/tuning.js";
import { chooseData } from "../../web/state/acts/data.js";
import { setSteps } from "../../web/state/acts/model.js";
import { changeSearch, searchParam, setMethod, setValues } from "../../web/state/acts/search.js";
import { adoptVariant } from "../../web/state/acts/variants.js";
import { searchable, usualGrid } from "../../web/state/grids.js";
import { LabController } from "../../web/state/lab-controller.js";
import { OPENING, SOURCES } from "../../web/state/presets.js";

const SCALER = { type: "StandardScaler" };
const GRID = { svc__gamma: { geomspace: [0.1, 10, 4] }, svc__C: { linspace: [1, 3, 2] } };

const labWith = (search, more) =>
  new LabController({
    ...OPENING,
    steps: [SCALER, { type: "SVC" }],
    search: { grid: GRID, cv: { nSplits: 3 }, scoring: "f1", ...search },
    ...more,
  });
const source = (name) => SOURCES.find((one) => one.name === name).data;

test("scaling off and on leaves the search whole, but for the scaler's own parameters", () => {
  const controller = labWith({ nested: 2 });
  const { search, steps } = controller.experiment;
  setSteps(controller, steps.slice(1));
  assert.deepEqual(controller.experiment.search, search);
  setSteps(controller, steps);
  changeSearch(controller, { grid: { ...GRID, withMean: [true, false] } });
  setSteps(controller, steps.slice(1));
  assert.deepEqual(controller.experiment.search, search);
});

test("another model takes the folds, the metric and each range that it can", () => {
  const controller = labWith(
    { scoring: "neg_log_loss" },
    { variants: [{ label: "A", steps: [{ type: "SVC" }] }] },
  );
  const { cv } = controller.experiment.search;
  const after = (type) => {
    setSteps(controller, [SCALER, { type }]);
    const { grid, scoring, cv: kept } = controller.experiment.search;
    assert.deepEqual(kept, cv);
    return [grid, scoring];
  };
  assert.deepEqual(after("LogisticRegression"), [{ logisticregression__C: GRID.svc__C }, "neg_log_loss"]);
  assert.deepEqual(after("KernelRidgeClassifier"), [usualGrid(controller.experiment), "accuracy"]);
  assert.deepEqual(after("SVC"), [usualGrid(controller.experiment), "accuracy"]);
  assert.deepEqual(controller.variant(0).search.grid, GRID);
});

test("a formula's own parameters can be searched, and stay so when scaling is toggled", () => {
  const model = { type: "SVC", kernel: "exp(-norm(x - z) / width)", kernelParams: { width: 2 } };
  const controller = labWith({ grid: {} }, { steps: [SCALER, model] });
  const { key } = searchable(controller.experiment).find(({ name }) => name.endsWith("width"));
  searchParam(controller, key);
  setSteps(controller, [model]);
  assert.deepEqual(
    axesOf(controller.experiment).map(({ name }) => name),
    ["width"],
  );
});

test("a regression keeps the number of folds, and folds that need a validation part go with it", () => {
  const controller = labWith();
  chooseData(controller, source("curve"));
  const { cv, scoring } = controller.experiment.search;
  assert.deepEqual([cv.type, cv.nSplits, scoring], ["KFold", 3, "r2"]);
  changeSearch(controller, { cv: "validation" });
  chooseData(controller, source("diabetes"));
  assert.equal(controller.experiment.search.cv.type, "validation");
});

test("Grid and Random each keep their sizes, across a reload too", () => {
  let controller = labWith();
  setMethod(controller, "random");
  changeSearch(controller, { nIter: 7 });
  controller = new LabController(JSON.parse(JSON.stringify(controller.experiment)));
  setMethod(controller, "grid");
  assert.deepEqual(controller.experiment.search.grid, GRID);
  setMethod(controller, "random");
  assert.equal(controller.experiment.search.nIter, 7);
  setValues(controller, "svc__gamma", { loguniform: [1, 1000] });
  setMethod(controller, "grid");
  assert.deepEqual(controller.experiment.search.grid.svc__gamma, { geomspace: [1, 1000, 4] });
});

test("a metric of two classes follows the data to three, and back", async () => {
  for (const [two, many] of [
    ["f1", "f1_macro"],
    ["roc_auc", "roc_auc_ovr"],
    ["average_precision", "average_precision"],
  ]) {
    const controller = labWith({ scoring: two });
    chooseData(controller, source("iris"));
    assert.equal((await runExperiment(controller.experiment, { workers: 0 })).search.scoring, many);
    chooseData(controller, source("moons"));
    assert.equal(controller.experiment.search.scoring, two);
  }
});

test("the metric follows a slider, a drawn class, and a model that was put aside in Compare", () => {
  const controller = labWith({}, { data: { generator: "blobs", centers: 2 } });
  const scoring = () => controller.experiment.search.scoring;
  adoptVariant(controller, 0);
  controller.setParams({ "data.centers": 3 });
  adoptVariant(controller, 0);
  assert.equal(scoring(), "f1_macro");
  for (const [labels, expected] of [
    [["A", "B", null], "f1"],
    [["A", "B", "C"], "f1_macro"],
  ]) {
    const table = { columns: ["x", "class"], rows: labels.map((label, x) => [x, label]) };
    controller.update({ data: { table, target: "class", task: "classification" }, split: { testSize: 0 } });
    assert.equal(scoring(), expected);
  }
});
